"""Random house rules, players and removals, for tests on the rules alone."""

from p2pdoubt.rules.house import HouseRules
from p2pdoubt.rules.moves import Play, Skip


def random_table(rng, max_plays=(None, None, 1, 9, 40), most_seats=10):
    """A number of seats, and rules that they can play by."""
    seats = rng.randint(2, most_seats)
    teams = [n for n in range(2, seats + 1) if seats % n == 0]
    ranks = rng.choice(("up", "down", "near", "same"))
    by_steps = ranks in ("up", "down")
    return seats, HouseRules(
        ranks=ranks,
        start_rank=rng.choice((0, 1)) if by_steps else 0,
        first=rng.choice(("left", "ace")),
        decks=rng.choice((None, 1, 2)),
        max_cards=rng.choice((None, None, 1, 2, 6, 104)),
        skip=by_steps and rng.random() < 0.5,
        teams=rng.choice((None, rng.choice(teams))),
        sequence=rng.choice(("strict", "flexible")),
        places=rng.random() < 0.5,
        max_plays=rng.choice(max_plays),
        lead=rng.choice(("left", "winner")),
        jokers=rng.random() < 0.5,
        hand_size=rng.choice((None, None, 1, 2, 5)),
    )


class RandomPlayer:
    """Makes any legal move, and keeps what it is told."""

    def __init__(self, rng):
        self.rng = rng
        self.seen = []

    def observe(self, event, view):
        self.seen.append(event)

    def move(self, view):
        if view.may_skip and self.rng.random() < 0.5:
            return Skip()
        rank = self.rng.choice(view.game.ranks) if view.game.rank is None else view.game.rank
        true = (view.holding(rank) + view.jokers)[: view.most_cards]
        if true and self.rng.random() < 0.5:
            return Play(true, rank)
        return Play(tuple(self.rng.sample(view.hand, self.rng.randint(1, view.most_cards))), rank)

    def doubts(self, view):
        return self.rng.random() < 0.3 / len(view.game.callers)


def remove_somebody(table, rng):
    """Takes one or two seats out of an BotGame, and says which."""
    remaining = table.game.remaining
    gone = rng.sample(remaining, min(rng.choice((1, 1, 2)), len(remaining) - 1))
    game = table.game.remove(gone)
    for seat in gone:
        table.hands[seat] = ()
    kept = {play.play for play in game.pile}
    table.pile = [play for play in table.pile if play.play in kept]
    table.advance(game)
    return gone
