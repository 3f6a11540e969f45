"""A quick seeded slice of the simulator, and proof that it notices a broken ledger."""

import pytest

from p2pdoubt.ledger.ledger import Ledger
from tests.sim import games, ledgers


@pytest.mark.parametrize("seed", [*range(10), 73, 146, 242])
def test_a_faulty_game_ends_soundly(seed):
    game = games.FaultyGame(seed).run()
    assert game.faults
    assert all(m.result or not m.alive for m in game.honest)


def test_ledger_schedules():
    removals = 0
    for seed in range(2000):
        print("seed", seed)
        removals += ledgers.run(seed)["removals"]
    assert removals > 500


class AgreesOutOfOrder(Ledger):
    def may_agree(self, proposal):
        self._last_yes = (0, 0)
        return super().may_agree(proposal)


class AgreesBehindItsHead(Ledger):
    def is_ahead(self, node):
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
        (AgreesOutOfOrder, "disagree"),
        (AgreesBehindItsHead, "disagree|accused"),
        (ActsOnAnUndecidedYes, "disagree|accused"),
        (NeedsNotEveryVoter, "disagree|parted"),
        (TakesARepeatForTwoMessages, "accused"),
        (NeverLetsAProposalDie, "does not end"),
    ],
)
def test_a_broken_ledger_is_noticed(broken, complaint):
    with pytest.raises(AssertionError, match=complaint):
        for seed in range(3000):
            ledgers.Schedule(seed, broken).run()
