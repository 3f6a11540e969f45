"""Random games under random house rules, judged against a model that shares no code with Game."""

import random
from collections import Counter

import pytest

from p2pdoubt.programs.open_game import OpenGame
from p2pdoubt.rules import events
from p2pdoubt.rules.game import Phase
from tests.random_games import RandomPlayer, random_table, remove_somebody


class Model:
    """Follows the events alone, and says what the rules make of them."""

    def __init__(self, seats, rules):
        self.seats, self.rules = seats, rules
        self.decks = rules.decks or (2 if seats >= 7 else 1)
        self.playing = set(range(seats))
        self.out, self.removed = [], []
        self.rank = rules.start_rank
        self.plays = self.lost = 0
        self.claim = None  # the latest play, while it is face down and unsettled
        self.leaders = ()

    def left_of(self, seat):
        around = [(seat + step) % self.seats for step in range(1, self.seats + 1)]
        return [other for other in around if other in self.playing]

    def team(self, seat):
        return seat % self.rules.teams if self.rules.teams else seat

    @property
    def turn(self):
        leaders = [seat for seat in self.leaders if seat in self.playing]
        return (leaders or self.left_of(self.last))[0]

    @property
    def decided(self):
        return (
            len({self.team(seat) for seat in self.playing}) < 2
            or (bool(self.out) and not self.rules.places)
            or self.plays == self.rules.max_plays
        )

    def follow(self, event, table):
        match event:
            case events.Dealt(dealer):
                self.last = self.dealer = dealer
                sizes = [len(table.hands[seat]) for seat in self.left_of(dealer)]
                assert sizes == sorted(sizes, reverse=True)
                assert sizes[0] - sizes[-1] <= 1
            case events.Led():
                assert self.rules.first == "ace"
                self.leaders = [s for s in self.left_of(self.dealer) if 0 in table.hands[s]]
                assert event.seat == self.turn
            case events.Played() | events.Skipped():
                assert event.seat == self.turn
                assert self.rank in (event.rank, None)
                self.last, self.rank, self.leaders = event.seat, (event.rank + 1) % 13, ()
                if isinstance(event, events.Played):
                    self.plays += 1
                    self.claim = event
                    assert event.play == self.plays
                    assert 1 <= event.count <= (self.rules.max_cards or 4 * self.decks)
            case events.DoubtRaised():
                shouters = [event.by, *event.late]
                assert shouters == [s for s in self.left_of(event.seat) if s in shouters]
                assert self.team(event.seat) not in map(self.team, shouters)
            case events.LetGo():
                self.claim = None
            case events.Doubted():
                assert event.lied == any(card // 4 != self.claim.rank for card in event.cards)
                assert event.picker == (self.claim.seat if event.lied else event.by)
                self.claim = None
            case events.PickedUp() if self.rules.sequence == "flexible":
                self.rank = None
            case events.Out():
                assert not table.hands[event.seat]
                self.playing.remove(event.seat)
                self.out.append(event.seat)
                assert event.place == len(self.out)
            case events.Removed():
                self.playing.discard(event.seat)
                self.removed.append(event.seat)
                self.lost += event.cards
                if self.claim and self.claim.seat == event.seat:
                    self.rank, self.claim = self.claim.rank, None

    def check(self, table):
        game = table.game
        assert sum(game.counts) + game.pile_size + self.lost == 52 * self.decks
        cards = Counter(card for hand in table.hands for card in hand)
        cards.update(card for play in table.pile for card in play.cards)
        assert cards.total() + self.lost == 52 * self.decks
        assert max(cards.values(), default=0) <= self.decks
        if game.phase is not Phase.OVER:
            assert game.counts == tuple(map(len, table.hands))
        if game.phase is Phase.PLAY:
            assert (game.turn, game.rank) == (self.turn, self.rank)
            assert table.hands[game.turn]
            assert not self.decided
        if game.phase is Phase.CALL:
            mine = self.team(self.claim.seat)
            assert set(game.callers) == {s for s in self.playing if self.team(s) != mine}

    def check_places(self, game):
        assert self.decided
        by_cards = sorted(self.left_of(self.dealer), key=game.counts.__getitem__)
        leavers = [seat for seat in reversed(self.removed) if seat not in self.out]
        assert list(game.places) == self.out + by_cards + leavers
        assert sorted(game.places) == list(range(self.seats))


def play_checked(seed, removal_chance):
    """Plays one game to its end, and gives the phases in which seats were removed."""
    rng = random.Random(seed)
    seats, rules = random_table(rng)
    table = OpenGame([RandomPlayer(rng) for _ in range(seats)], rules)
    model = Model(seats, rules)
    phases = set()
    while table.game.phase is not Phase.OVER:
        phase = table.game.phase
        if rng.random() < removal_chance * (1 if phase in (Phase.PLAY, Phase.CALL) else 5):
            phases.add(phase)
            remove_somebody(table, rng)
        elif phase is Phase.DEAL:
            table.deal(rng.choice(table.game.remaining), rng)
        else:
            table.step()
        for event in table.game.events:
            model.follow(event, table)
        if phase is not Phase.DEAL:
            model.check(table)
    if any(table.game.counts):
        model.check_places(table.game)
    return phases


@pytest.mark.parametrize("seed", range(40))
def test_a_whole_game_follows_the_model(seed):
    assert play_checked(seed, removal_chance=0) == set()


@pytest.mark.parametrize("first_seed", range(1000, 1600, 100))
def test_games_follow_the_model_with_removals_in_every_phase(first_seed):
    games = [play_checked(seed, 0.03) for seed in range(first_seed, first_seed + 100)]
    assert set().union(*games) == set(Phase) - {Phase.OVER}
