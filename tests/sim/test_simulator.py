"""A quick seeded slice of the simulator, and proof that it notices what is broken."""

import inspect
from collections import Counter
from dataclasses import replace

import pytest

from p2pdoubt.app import step
from p2pdoubt.ledger.ledger import Ledger
from p2pdoubt.table.removal import RemovalPolicy
from tests.sim import games, ledgers, removals
from tests.sim.world import World

ONCE_FAILED = (8607, 17299, 17984, 21219, 61177, 67557, 275562, 284259, 493819, 510114, 937774)


@pytest.mark.parametrize("seed", range(10))
def test_a_faulty_game_ends_soundly(seed):
    game = games.FaultyGame(seed).run()
    assert game.faults
    assert all(m.result or not m.alive for m in game.honest)


def test_a_step_that_sends_before_it_journals_is_noticed():
    lines = inspect.getsource(step).splitlines()
    (at,) = (at for at, line in enumerate(lines) if "outside.store(" in line)
    assert "outside.send_frames(" in lines[at + 1]
    lines[at : at + 2] = lines[at + 1], lines[at]
    swapped = {}
    exec("\n".join(lines), swapped)

    class HastyWorld(World):
        stepper_class = swapped["Stepper"]

    with pytest.raises(AssertionError, match="before it was on the disk"):
        games.FaultyGame(0, HastyWorld).run()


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
    ],
)
def test_a_broken_ledger_is_noticed(broken, complaint):
    with pytest.raises(AssertionError, match=complaint):
        for seed in range(3000):
            ledgers.Schedule(seed, broken).run()


class TimesTheWholeRound(RemovalPolicy):
    """As 0.1.0 did: a laptop's stall clock runs before anyone waits for it."""

    def __init__(self, ledger, duties, drop_after):
        def silent(block):
            return [seat for seat in block.state.authors if seat not in block.moves]

        super().__init__(ledger, replace(duties, awaited=silent), drop_after)


class NeverRemovesNobody(RemovalPolicy):
    """As 0.1.0 did: nothing frees a seat that two crossed removals have bound."""

    def _silent_and_removed(self, proposal, block):
        return set()


@pytest.mark.parametrize(
    ("broken", "seeds"),
    [
        ({"ledger_class": NeverLetsAProposalDie}, range(3000)),
        ({"policy_class": TimesTheWholeRound}, range(3000)),
        ({"policy_class": NeverRemovesNobody}, range(3000)),
    ],
)
def test_a_table_that_sticks_or_throws_out_the_innocent_is_noticed(broken, seeds):
    with pytest.raises(AssertionError, match=r"does not end|owes nothing"):
        for seed in seeds:
            removals.TimedSchedule(seed, **broken).run()
