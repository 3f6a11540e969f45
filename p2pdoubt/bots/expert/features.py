"""Each option becomes a row of numbers: what it risks, and where it would leave everyone."""

import math
from typing import Final

from p2pdoubt.bots.expert.odds import at_least
from p2pdoubt.bots.expert.plan import PATIENT, Planner, best_exit
from p2pdoubt.bots.expert.race import Runner
from p2pdoubt.bots.expert.situation import Situation
from p2pdoubt.bots.hands import CYCLE, loneliest, most_true, needed_last, ranks_due, tally
from p2pdoubt.rules.cards import WILD, Cards, Rank, rank_of
from p2pdoubt.rules.events import Played
from p2pdoubt.rules.moves import SeatView

Row = list[float]

_BRIEFLY: Final = 7  # Only so many features of a way out matter for a hand that is guessed.


def move_rows(now: Situation) -> list[tuple[Rank, Cards, Row]]:
    """Lists each move worth weighing, with its row. A move with no cards is a skip."""
    view = now.view
    follower = now.others[0]
    pile = now.memory.cards.likeliest_pile()
    moves = []
    for rank in now.game.ranks:
        following = (rank + now.rank_step) % CYCLE
        in_time, race = now.race(follower, following)
        my_next = now.due(follower, following, view.seat)
        if_caught = now.way_out(_joined(now.hand, pile), my_next, in_time)[:_BRIEFLY]
        next_up = now.prospects(now.runner(follower), follower, following)[1][1:5]
        shared = now.features + race + if_caught + next_up + _hearsay(now, view.seat, rank)
        plays = _plays_of(view, rank, now.planner)
        if view.may_skip:
            plays.append(())
        for cards in plays:
            hand = now.hand[:]
            for card in cards:
                hand[rank_of(card)] -= 1
            row = shared + _of_play(now, rank, hand) + now.way_out(hand, my_next, in_time)
            moves.append((rank, cards, row))
    return moves


def _plays_of(view: SeatView, rank: Rank, planner: Planner) -> list[Cards]:
    """Lists the plays worth weighing: some true cards, and a few that are least missed."""
    rules = view.game.rules
    most = min(view.most_cards, most_true(rules))
    true = view.holding(rank)[:most]
    jokers = view.jokers
    plays = [true]
    if jokers:
        plays += [true + jokers, true + jokers[:1]]
    if len(true) > 1 and (len(view.hand) <= 6 or not planner.step):
        plays.append(true[1:])  # A card kept in hand may fill a gap, or be the last play.
    if len(view.game.ranks) == CYCLE:
        extras = [1, 2]
    elif rules.deck_count == 1:
        extras = [1, 2, 3]
    else:
        extras = [1, 2, 3, 5]
    for spare in _discard_orders(view, rank, planner):
        plays += [true + spare[:count] for count in extras]
        if true and not planner.step:
            plays += [spare[:1], spare[:2]]
    return [cards for cards in dict.fromkeys(plays) if 0 < len(cards) <= most]


def _discard_orders(view: SeatView, rank: Rank, planner: Planner) -> list[Cards]:
    if not planner.step:
        return [tuple(loneliest(view, rank))]
    late = needed_last(view, rank)
    turn, _ = best_exit(planner.exits(tally(view.hand), rank), PATIENT)
    # One card of each rank that is due on the way out saves a lie, so those go last.
    on_the_way = ranks_due(rank, planner.step)[: turn + 1]
    kept = list({rank_of(card): card for card in late if rank_of(card) in on_the_way}.values())
    spare = late[:]
    for card in kept:
        spare.remove(card)
    other = loneliest(view, rank) if view.game.rules.sequence == "flexible" else late
    return [(*spare, *kept[1:], *kept[:1]), tuple(other)]


def _of_play(now: Situation, rank: Rank, hand: list[int]) -> Row:
    """Returns the features of the play that leaves me with `hand`."""
    left = sum(hand)
    count = len(now.view.hand) - left
    jokers = now.hand[WILD] - hand[WILD]
    false = count - jokers - (now.hand[rank] - hand[rank])
    lie = float(false > 0)
    by_hand = 0.0
    by_memory = 0.0
    enough = now.copies - count + 1
    if false:
        for seat in now.rivals:
            by_hand += at_least(now.memory.cards.holding(seat, rank), enough)
            by_memory += at_least(now.memory.cards.knowing(seat, rank), enough)
    margin = now.game.counts[now.rivals[0]] - left
    hunches = now.memory.habits.hunches(max(count, 1), left, margin >= 0, now.pile + count)
    return [
        lie,
        false / 2,
        count / now.copies,
        float(count == 0),
        float(count == 1),
        float(hand[rank] > 0),
        float(jokers),
        float(left == 0),
        2 / (2 + left),
        math.tanh(margin / 3),
        min(1.0, by_hand),
        min(1.0, by_memory),
        now.known[rank] / now.copies,
        now.hand[rank] / now.copies,
        lie * (1 - now.planner.gets_by(rank, count)),
        lie * max(hunches),
        lie * math.sqrt(now.pile) / 5,
        float(len(now.game.ranks) == CYCLE),
        *hunches,
    ]


def doubt_row(now: Situation, claim: Played) -> Row:
    """Sums up my prospects if I let the claim go, doubt it rightly, or doubt it wrongly."""
    game = now.game
    me = now.view.seat
    player = claim.seat
    rank = (claim.rank + now.rank_step) % CYCLE
    runner = now.runner(player)
    runner.played_its(claim.rank)
    in_time, race = now.race(game.turn, rank)
    burdened = Runner(now.memory, player, runner.size + now.pile, with_pile=True)
    pile = now.memory.cards.likeliest_pile()
    pile[claim.rank] = min(now.copies - now.hand[claim.rank], pile[claim.rank] + claim.count)
    by_winner = now.rules.lead == "winner"
    first_if_right = me if by_winner else game.turn
    first_if_wrong = player if by_winner else game.turn
    next_opponent = player if game.turn == me else game.turn
    return [
        *now.features,
        *race,
        *_of_claim(now, claim),
        *_hearsay(now, player, claim.rank),
        *now.prospects(runner, game.turn, rank)[1][:5],
        now.prospects(burdened, game.turn, rank)[1][0],
        *now.way_out(now.hand, now.due(game.turn, rank, me), in_time),
        *_after_doubt(now, now.hand, first_if_right, rank, in_time)[:3],
        *_after_doubt(now, _joined(now.hand, pile), first_if_wrong, rank, in_time),
        *now.prospects(now.runner(next_opponent), game.turn, rank)[1][1:4],
    ]


def _of_claim(now: Situation, claim: Played) -> Row:
    game = now.game
    memory = now.memory
    me = now.view.seat
    reading = memory.read(claim, len(game.pile) == 1)
    lie = 1 - reading.true[-1]
    mine = now.hand[claim.rank] + now.hand[WILD]
    left = game.counts[claim.seat]
    size = len(now.view.hand)
    other_hands = [game.counts[seat] for seat in now.rivals if seat != claim.seat]
    nearest = min(other_hands, default=size + 9)
    return [
        lie,
        math.log((lie + 0.002) / (1.002 - lie)) / 6,
        lie * math.sqrt(now.pile) / 5,
        (1 - lie) * math.sqrt(now.pile) / 5,
        float(claim.count + mine > most_true(now.rules)),
        (claim.count + now.hand[claim.rank]) / now.copies,
        claim.count / now.copies,
        float(claim.count == 1),
        float(len(game.pile) == 1),
        1 - now.runner(claim.seat).blanks[WILD],
        reading.liar.boldness,
        memory.habits.shown_lying[claim.seat].guess(0.5, 2),
        float(left == 0),
        math.tanh((left - size) / 4),
        math.tanh((nearest - left) / 4),
        math.tanh((nearest - size) / 4),
        now.wait(claim.seat, me) / len(now.others),
        float(game.turn == me),
    ]


def _after_doubt(
    now: Situation, hand: list[int], first: int, rank: Rank, in_time: list[float]
) -> Row:
    """Returns the features of my way out with this hand, if `first` plays next."""
    due = now.due(first, rank, now.view.seat)
    if first == now.view.seat and now.rules.sequence == "flexible" and now.planner.step:
        due = max([(best_exit(now.planner.exits(hand, r), PATIENT)[1], r) for r in range(CYCLE)])[1]
    return now.way_out(hand, due, in_time)


def _hearsay(now: Situation, seat: int, rank: Rank) -> Row:
    return [min(1.5, count / now.copies) for count in now.memory.hearsay.about(seat, rank)]


def _joined(hand: list[int], pile: list[int]) -> list[int]:
    return [held + pile[rank] for rank, held in enumerate(hand)]
