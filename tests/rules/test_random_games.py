"""Random games under random house rules, judged against a model that shares no code with Game."""

import random
from collections import Counter

import pytest

from p2pdoubt.programs.bot_game import BotGame
from p2pdoubt.rules import events
from p2pdoubt.rules.game import Phase
from tests.random_games import RandomPlayer, random_table, remove_somebody

ANY = set(range(13))
STEPS = {"up": [1], "down": [-1], "near": [-1, 0, 1], "same": [0]}


class Model:
    """Follows the events alone, and says what the rules make of them."""

    def __init__(self, seats, rules):
        self.seats = seats
        self.rules = rules
        self.decks = rules.decks or (2 if seats >= 7 else 1)
        self.playing = set(range(seats))
        self.size = self.decks * (54 if rules.jokers else 52)
        self.out = []
        self.quitters = []
        self.ranks = {rules.start_rank} if rules.ranks in ("up", "down") else ANY
        self.last_player = None
        self.passed = set()
        self.plays = 0
        self.lost = 0  # how many cards are undealt, or have left the game
        self.claim = None  # the latest play, while it is face down and unsettled
        self.leaders = ()  # who plays next, if not the next seat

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
    def all_passed(self):
        return self.rules.ranks == "same" and self.playing <= {self.last_player, *self.passed}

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
                self.dealer = dealer
                self.last = dealer
                sizes = [len(table.hands[seat]) for seat in self.left_of(dealer)]
                assert sizes == sorted(sizes, reverse=True)
                assert sizes[0] - sizes[-1] <= 1
                each = self.rules.hand_size or (17 if self.seats == 2 else None)
                assert sum(sizes) == (each * len(sizes) if each else self.size)
                self.lost = self.size - sum(sizes)
            case events.Led():
                assert self.rules.first == "ace"
                self.leaders = [s for s in self.left_of(self.dealer) if 0 in table.hands[s]]
                assert event.seat == self.turn
            case events.Played() | events.Skipped():
                assert event.seat == self.turn
                assert event.rank in self.ranks
                self.ranks = {(event.rank + step) % 13 for step in STEPS[self.rules.ranks]}
                self.last = event.seat
                self.leaders = ()
                self.passed.add(event.seat)
                if isinstance(event, events.Played):
                    self.last_player = event.seat
                    self.passed = set()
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
                assert event.lied == any(c < 52 and c // 4 != self.claim.rank for c in event.cards)
                assert event.picker == (self.claim.seat if event.lied else event.by)
                if self.rules.lead == "winner":
                    self.last = (event.by if event.lied else self.claim.seat) - 1
                self.claim = None
            case events.PickedUp() if self.rules.sequence == "flexible":
                self.ranks = ANY
            case events.Cleared():
                assert self.all_passed and event.count
                self.last = self.last_player - 1
                self.passed = set()
                self.lost += event.count
            case events.Resigned():
                assert (event.seat, event.place) == (self.turn, self.seats - len(self.quitters))
                self.playing.remove(event.seat)
                self.quitters.append(event.seat)
            case events.Out():
                assert not table.hands[event.seat]
                self.playing.remove(event.seat)
                self.out.append(event.seat)
                assert event.place == len(self.out)
            case events.Removed():
                if event.seat in self.playing:
                    self.playing.remove(event.seat)
                    self.quitters.append(event.seat)
                self.lost += event.cards
                if self.claim and self.claim.seat == event.seat:
                    if self.rules.ranks != "near":
                        self.ranks = {self.claim.rank}
                    self.claim = None

    def check(self, table):
        game = table.game
        assert sum(game.counts) + game.pile_size + self.lost == self.size
        cards = Counter(card for hand in table.hands for card in hand)
        cards.update(card for play in table.pile for card in play.cards)
        assert cards.total() + self.lost == self.size
        assert max(cards.values(), default=0) <= self.decks
        if game.phase is not Phase.OVER:
            assert game.counts == tuple(map(len, table.hands))
        if game.phase is Phase.PLAY:
            if self.rules.ranks == "same" and not table.pile:
                self.ranks = ANY
            assert not (table.pile and self.all_passed)
            assert (game.turn, set(game.ranks)) == (self.turn, self.ranks)
            assert game.rank == (min(self.ranks) if len(self.ranks) == 1 else None)
            assert table.hands[game.turn]
            assert not self.decided
        if game.phase is Phase.CALL:
            mine = self.team(self.claim.seat)
            assert set(game.callers) == {s for s in self.playing if self.team(s) != mine}

    def check_places(self, game):
        assert self.decided
        by_cards = sorted(self.left_of(self.dealer), key=game.counts.__getitem__)
        assert list(game.places) == self.out + by_cards + self.quitters[::-1]
        ranked = self.out + by_cards if self.out or len(game.remaining) > 1 else []
        assert list(game.winners) == [s for s in ranked if self.team(s) == self.team(ranked[0])]
        assert sorted(game.places) == list(range(self.seats))


def play_checked(seed, removal_chance):
    """Plays one game to its end, and gives the phases in which seats were removed."""
    rng = random.Random(seed)
    seats, rules = random_table(rng)
    table = BotGame([RandomPlayer(rng) for _ in range(seats)], rules)
    model = Model(seats, rules)
    phases = set()
    while table.game.phase is not Phase.OVER:
        phase = table.game.phase
        if rng.random() < removal_chance * (1 if phase in (Phase.PLAY, Phase.CALL) else 5):
            phases.add(phase)
            remove_somebody(table, rng)
        elif phase is Phase.DEAL:
            table.deal(rng.choice(table.game.remaining), rng)
        elif phase is Phase.PLAY and table.game.plays and rng.random() < removal_chance:
            table.advance(table.game.resign(table.game.turn))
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


@pytest.mark.long
@pytest.mark.parametrize("first_seed", range(1000, 1600, 100))
def test_games_follow_the_model_with_resigning_and_removals_in_every_phase(first_seed):
    games = [play_checked(seed, 0.03) for seed in range(first_seed, first_seed + 100)]
    assert set().union(*games) == set(Phase) - {Phase.OVER}
