"""A quick seeded slice of the simulator, and proof that it notices what is broken."""

import inspect
from collections import Counter
from dataclasses import replace

import pytest

from p2pdoubt.api.evening import Evening
from p2pdoubt.node import node
from p2pdoubt.node.game.live_game import LiveGame
from p2pdoubt.node.lobby import lobby
from p2pdoubt.node.reception import Reception
from p2pdoubt.node.removal.policy import RemovalPolicy
from p2pdoubt.protocol.ledger.ledger import Ledger
from tests.sim import evenings, games, ledgers, removals, rogues
from tests.sim.world import World

ONCE_FAILED = (
    8607,
    17299,
    17984,
    21219,
    61177,
    67557,
    275562,
    284259,
    493819,
    510114,
    937774,
    78001053,
    90000368,
    90001607,
    90015498,
    90026885,
    90039256,
    90069378,
    90122023,
    100169220,
)


@pytest.mark.long
@pytest.mark.parametrize("seed", [*range(10), 5487])
def test_a_faulty_game_ends_soundly(seed):
    game = games.FaultyGame(seed).run()
    assert game.faults
    assert all(m.result or m.record or not m.alive for m in game.honest)


@pytest.mark.long
@pytest.mark.parametrize("seed", [0, 1, 2, 3, 11])
def test_an_evening_with_a_rogue_ends_soundly(seed):
    assert any(name.startswith("ended") for name in rogues.run(seed))


def test_a_step_that_sends_before_it_journals_is_noticed():
    lines = inspect.getsource(node).splitlines()
    (at,) = (at for at, line in enumerate(lines) if "outside.store(" in line)
    assert "self._send(" in lines[at + 1]
    lines[at : at + 2] = lines[at + 1], lines[at]
    swapped = {}
    exec("\n".join(lines), swapped)

    class HastyWorld(World):
        node_class = swapped["Node"]

    with pytest.raises(AssertionError, match="before it was on the disk"):
        games.FaultyGame(0, HastyWorld).run()


def test_a_node_that_opens_its_key_early_is_noticed(monkeypatch):
    monkeypatch.setattr(Ledger, "may_play_on", OpensAtOnce.may_play_on)
    with pytest.raises(AssertionError, match="opened early"):
        for seed in range(10):
            games.FaultyGame(seed).run()


@pytest.mark.long
@pytest.mark.parametrize(("run", "seeds"), [(ledgers.run, 1500), (removals.run, 1000)])
def test_ledger_schedules(run, seeds):
    seen = Counter()
    for seed in [*range(seeds), *ONCE_FAILED]:
        print("seed", seed)
        seen += run(seed)
    assert seen["removals"] > seeds / 10


class AgreesOutOfOrder(Ledger):
    def may_agree(self, proposal):
        self._last_yes = (0, 0)
        return super().may_agree(proposal)


class AgreesBehindItsHead(Ledger):
    def is_ahead(self, block):
        return True


class ActsOnAnUndecidedYes(Ledger):
    @property
    def binding(self):
        yes = super().binding
        return yes if yes and yes.outcome else None


class NeedsNotEveryVoter(Ledger):
    def voters(self, proposal):
        voters = super().voters(proposal)
        return [seat for seat in voters if seat in self.mine or seat == proposal.proposer]


class TakesARepeatForTwoMessages(Ledger):
    def add(self, message, own=None):
        self.known.pop(message.ident, None)
        return super().add(message, own)


class OpensAtOnce(Ledger):
    def may_play_on(self, seats):
        return []


class OpensWithoutTheRemoved(Ledger):
    def may_play_on(self, seats):
        return super().may_play_on(self.tip.state.remaining)


class NeverLetsAProposalDie(Ledger):
    @property
    def binding(self):
        return self._yeses[0] if self._yeses else None


@pytest.mark.parametrize(
    ("broken", "complaint"),
    [
        (AgreesOutOfOrder, "disagree|elsewhere"),
        (AgreesBehindItsHead, "disagree|accused"),
        (ActsOnAnUndecidedYes, "disagree|accused"),
        (NeedsNotEveryVoter, "disagree|parted"),
        (TakesARepeatForTwoMessages, "accused"),
        (OpensAtOnce, "opened early"),
        (OpensWithoutTheRemoved, "opened early"),
    ],
)
def test_a_broken_ledger_is_noticed(broken, complaint):
    with pytest.raises(AssertionError, match=complaint):
        for seed in range(3000):
            ledgers.Schedule(seed, broken).run()


class TimesTheWholeRound(RemovalPolicy):
    """A laptop's stall clock runs before anyone waits for it."""

    def __init__(self, ledger, facts, voting_mode):
        def silent(block):
            return [seat for seat in block.state.authors if seat not in block.moves]

        super().__init__(ledger, replace(facts, awaited=silent), voting_mode)


class NeverRemovesNobody(RemovalPolicy):
    """Nothing frees a seat that two crossed removals have bound."""

    def _silent_and_removed(self, proposal, block):
        return set()


class NobodyIsEverStalled(RemovalPolicy):
    def _catch_up(self, now):
        super()._catch_up(now)
        self.waiting.stalled = {}


class AnyProposalExcusesEveryone(RemovalPolicy):
    def _catch_up(self, now):
        super()._catch_up(now)
        if self._ledger.proposals:
            self.waiting.late = {}
            self.waiting.stalled = {}


class RemovesWithoutConsent(RemovalPolicy):
    def _agreed(self, laptop, now):
        return laptop in self._others.away or super()._agreed(laptop, now)


class GivesUpAtAnyProposal(RemovalPolicy):
    def _catch_up(self, now):
        super()._catch_up(now)
        if self._ledger.voted_on() & self._ledger.mine:
            self.left_behind = True


@pytest.mark.long
@pytest.mark.parametrize(
    ("broken", "complaint"),
    [
        ({"ledger_class": NeverLetsAProposalDie}, "does not end|owes nothing"),
        ({"ledger_class": OpensAtOnce}, "opened early"),
        ({"policy_class": TimesTheWholeRound}, "does not end|owes nothing"),
        ({"policy_class": NeverRemovesNobody}, "does not end|owes nothing"),
        ({"policy_class": NobodyIsEverStalled}, "does not end"),
        ({"policy_class": AnyProposalExcusesEveryone}, "does not end"),
        ({"policy_class": RemovesWithoutConsent}, "without consent"),
        ({"policy_class": GivesUpAtAnyProposal}, "without proof"),
    ],
)
def test_a_table_that_sticks_or_throws_out_the_innocent_is_noticed(broken, complaint):
    with pytest.raises(AssertionError, match=complaint):
        for seed in range(3000):
            removals.TimedSchedule(seed, **broken).run()


@pytest.mark.long
@pytest.mark.parametrize("seed", [0, 3, 8, 9])
def test_a_whole_evening_ends_soundly(seed):
    assert evenings.run(seed)["games"] >= 2


def keep_a_private_sum(monkeypatch):
    """Each laptop's evening knows only the games that it saw."""
    published = Reception.evening.fget

    def evening(self):
        return replace(published(self), games=published(self).games[self._laptop[0] % 2 :])

    monkeypatch.setattr(Reception, "evening", property(evening))


def forget_earlier_games(monkeypatch):
    after = Evening.after
    monkeypatch.setattr(Evening, "after", lambda self, *game: after(replace(self, games=()), *game))


def seat_no_stand_in(monkeypatch):
    monkeypatch.setattr(LiveGame, "seats_for_a_stand_in", lambda self, now: [])


def vote_the_slow_out(monkeypatch):
    seat_no_stand_in(monkeypatch)
    monkeypatch.setattr(RemovalPolicy, "_is_beyond_help", lambda self, laptop, now: True)


def let_any_part_deal(monkeypatch):
    reach = lobby.Reach
    monkeypatch.setattr(lobby, "Reach", lambda heirs, lost, _: reach(heirs, lost, True))


@pytest.mark.long
@pytest.mark.parametrize(
    ("breakage", "mishap", "first_seed", "complaint"),
    [
        (keep_a_private_sum, "arrive", 1, "the screens disagree"),
        (forget_earlier_games, "arrive", 0, "not the sum"),
        (seat_no_stand_in, "lock", 10, "nobody who is awake"),
        (vote_the_slow_out, "dawdle", 2, "in reach loses"),
        (let_any_part_deal, "split", 3, "nobody chose"),
    ],
)
def test_a_broken_evening_is_noticed(monkeypatch, breakage, mishap, first_seed, complaint):
    breakage(monkeypatch)
    with pytest.raises(AssertionError, match=complaint):
        for seed in range(first_seed, first_seed + 10):
            evenings.run(seed, [mishap])
