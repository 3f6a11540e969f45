"""Each house rule through the real protocol, with a record that verifies."""

import itertools

import pytest

from p2pdoubt.api.views import Ending, Stage
from p2pdoubt.node.game.record import read_record
from p2pdoubt.rules.cards import ACE_OF_SPADES, rank_after
from p2pdoubt.rules.events import Cleared, Dealt, Doubted, Led, Out, PickedUp, Played, Skipped
from p2pdoubt.rules.house import PRESETS
from tests.sim.world import World


def play(people=3, bots=0, seed=0, **rules):
    world = World(seed)
    machines = world.table(people, bots=bots, **rules)
    world.play_out(machines)
    replay = read_record(machines[0].record.roster, machines[0].record.messages)
    assert replay.result.ending is Ending.FINISHED
    assert {machine.result.head for machine in machines} == {replay.result.head}
    assert replay.result.confirmed == tuple(range(people + bots))
    assert replay.result.places == machines[0].result.places
    return replay, machines


def events(replay, kind):
    return [moment.event for moment in replay.moments if isinstance(moment.event, kind)]


def test_i_doubt_it():
    replay, _ = play()
    plays = events(replay, Played)
    first = (events(replay, Dealt)[0].dealer + 1) % 3
    assert [(p.seat, p.rank) for p in plays] == [
        ((first + i) % 3, i % 13) for i in range(len(plays))
    ]
    assert [out.seat for out in events(replay, Out)] == list(replay.result.winners)
    assert len(replay.result.winners) == 1


@pytest.mark.long
def test_bs():
    replay, _ = play(4, start_rank=1, places=True, hand_size=3)
    assert events(replay, Played)[0].rank == 1
    assert [out.seat for out in events(replay, Out)] == list(replay.result.places[:3])


@pytest.mark.long
@pytest.mark.parametrize(("decks", "seed"), [(1, 0), (2, 0), (2, 1)])
def test_the_ace_of_spades_starts_and_is_hidden_again(decks, seed):
    replay, machines = play(first="ace", decks=decks, max_plays=3, seed=seed)
    hands = [
        next(u.view.game.hand for u in m.updates if isinstance(u.event, Dealt)) for m in machines
    ]
    assert sum(map(len, hands)) == 52 * decks
    dealer = events(replay, Dealt)[0].dealer
    order = [(dealer + step) % 3 for step in (1, 2, 3)]
    holders = tuple(seat for seat in order if ACE_OF_SPADES in hands[seat])
    assert events(replay, Led) == [Led(holders[0], holders)]
    assert events(replay, Played)[0].seat == holders[0]
    hide = next(block for block in machines[0].ledger.path if block.state.stage is Stage.HIDE)
    assert (hide.state.game.plays, set(hide.state.authors)) == (0, set(holders))


@pytest.mark.long
def test_two_decks_from_seven_players():
    replay, _ = play(2, bots=5, max_plays=2)
    assert sum(replay.moments[0].game.counts) == 104
    assert replay.rules.max_cards == 8


def test_one_card_a_play():
    replay, _ = play(max_cards=1, max_plays=20)
    assert {played.count for played in events(replay, Played)} == {1}


@pytest.mark.long
def test_a_skip_is_true_and_moves_the_rank_on():
    _, machines = play(4, skip=True, max_plays=40)
    skips = [(m, u) for m in machines for u in m.updates if isinstance(u.event, Skipped)]
    own = [update for machine, update in skips if update.event.seat == machine.seat]
    assert own
    for update in own:
        assert not update.view.game.seat_view.holding(update.event.rank)
        assert update.view.game.game.rank == rank_after(update.event.rank)


@pytest.mark.long
@pytest.mark.parametrize("places", [False, True])
def test_teams(places):
    replay, _ = play(4, teams=2, places=places, hand_size=3)
    assert all(doubt.by % 2 != doubt.seat % 2 for doubt in events(replay, Doubted))
    first = events(replay, Out)[0].seat
    assert sorted(replay.result.winners) == sorted([first, (first + 2) % 4])


def test_a_flexible_sequence():
    replay, _ = play(sequence="flexible", max_plays=40)
    expected = 0
    chosen = 0
    for event in events(replay, Played | PickedUp):
        if isinstance(event, Played):
            assert expected in (None, event.rank)
            if expected is None:
                chosen += 1
            expected = rank_after(event.rank)
        else:
            expected = None
    assert chosen


def test_a_limit_on_plays_ranks_by_fewest_cards():
    replay, _ = play(max_plays=5)
    counts = [replay.moments[-1].game.counts[seat] for seat in replay.result.places]
    assert (len(replay.result.plays), counts) == (5, sorted(counts))


def test_ranks_that_fall():
    replay, _ = play(ranks="down", max_plays=3)
    assert [played.rank for played in events(replay, Played)] == [0, 12, 11]


def test_cheat():
    replay, _ = play(**PRESETS["cheat"].values, max_plays=12)
    steps = itertools.pairwise(events(replay, Played | PickedUp))
    pairs = [pair for pair in steps if all(isinstance(event, Played) for event in pair)]
    assert pairs
    assert all((after.rank - before.rank) % 13 in (12, 0, 1) for before, after in pairs)


@pytest.mark.long
def test_bluff():
    replay, _ = play(**PRESETS["bluff"].values, max_plays=20)
    assert sum(replay.moments[0].game.counts) == 54
    assert events(replay, Cleared) and events(replay, Doubted)
    for before, after in itertools.pairwise(events(replay, Played | Doubted)):
        if isinstance(before, Doubted):
            assert after.seat == (before.by if before.lied else before.seat)


def test_two_players():
    replay, _ = play(2, max_plays=6)
    assert replay.moments[0].game.counts == (17, 17)


@pytest.mark.long
def test_everything_at_once():
    rules = {"start_rank": 1, "first": "ace", "decks": 2, "max_cards": 6, "skip": True, "teams": 3}
    rules |= {"sequence": "flexible", "places": True, "max_plays": 25, "turn_time": 5}
    replay, _ = play(3, bots=3, **rules)
    assert all(getattr(replay.rules, name) == value for name, value in rules.items())
