"""Who holds the game up, and for how long they have.

A laptop is timed only while it owes something that it is free to give. Seats go with their laptop,
so here a laptop is named by the seat of its person.
"""

from collections import Counter
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from p2pdoubt.ledger.chain import Block, Proposal
from p2pdoubt.ledger.ledger import Ledger

STALLED_AFTER_S = 20.0  # beyond the time allowed
_TIME_TO_VOTE_S = 60.0
# An honest laptop says no now and then, when a rival proposal got there first.
_REFUSALS_THAT_OBSTRUCT = 3

# A laptop, what it owes, and the seconds allowed for that.
_Debt = tuple[int, Hashable, float]


@dataclass(frozen=True)
class Duties:
    """What the removal policy needs to know of the game. All are seats."""

    laptop_of: Sequence[int]
    awaited: Callable[[Block[Any]], Collection[int]]
    playing: Callable[[], Collection[int]]
    clocks_s: float = 0.0
    awaited_soon: Callable[[Block[Any]], Collection[int]] = lambda block: ()

    def laptops(self, seats: Iterable[int]) -> set[int]:
        return {self.laptop_of[seat] for seat in seats}


class Stalls:
    def __init__(self, ledger: Ledger[Any], duties: Duties) -> None:
        self._ledger = ledger
        self._duties = duties
        self._round: Block[Any] | None = None
        self._waited: dict[_Debt, float] = {}
        self._running: set[_Debt] = set()
        self._forgiven: set[int] = set()
        self._timed_at = 0.0

    def forgive(self, laptops: Collection[int]) -> None:
        """A fresh start for those who come back: one a round, or a staller could flicker."""
        fresh = set(laptops) - self._forgiven
        self._forgiven |= fresh
        self._waited = {debt: s for debt, s in self._waited.items() if debt[0] not in fresh}
        self._running = {debt for debt in self._running if debt[0] not in fresh}

    def restart(self) -> None:
        self._waited, self._running = {}, set()

    def since(self, away: Collection[int], now: float) -> dict[int, float]:
        """Runs the clocks up to now, and gives each stalled laptop with when it became so."""
        block = self._ledger.tip
        # Removing nobody starts a round again, but not its clocks.
        while block.removed == frozenset() and block.parent:
            block = block.parent
        if block is not self._round:
            self._round, self._forgiven = block, set()
            self.restart()
        for debt in self._running:
            self._waited[debt] = self._waited.get(debt, 0.0) + now - self._timed_at
        self._running, self._timed_at = set(self._debts(away)), now
        stalled: dict[int, float] = {}
        for debt in self._running:
            laptop, _, allowed = debt
            late = self._waited.get(debt, 0.0) - allowed - STALLED_AFTER_S
            if late >= 0:
                stalled[laptop] = min(now - late, stalled.get(laptop, now))
        return stalled

    def _debts(self, away: Collection[int]) -> Iterator[_Debt]:
        ledger, duties = self._ledger, self._duties
        movers = duties.laptops(duties.awaited(ledger.tip))
        if ledger.proposals:
            movers -= self._bound(away)
            if binding := ledger.binding:
                voters = duties.laptops(ledger.silent_voters(binding))
                yield from ((laptop, binding, _TIME_TO_VOTE_S) for laptop in voters)
            if ledger.farewells and duties.laptops(ledger.farewells).issuperset(away):
                yield from ((laptop, "consent", _TIME_TO_VOTE_S) for laptop in self._obstructing())
        yield from ((laptop, "move", duties.clocks_s) for laptop in movers)

    def _bound(self, away: Collection[int]) -> set[int]:
        """Who may not move here, since a yes of theirs has carried, or waits for someone else.

        Only a yes that could hold an honest laptop counts, or a staller would sign its own excuse.
        """
        ledger, duties = self._ledger, self._duties
        carried = (p for p in ledger.proposals.values() if p.outcome and p.head == ledger.tip.head)
        bound = duties.laptops(s for p in carried if not ledger.is_superseded(p) for s in p.votes)
        # Nobody waits for a laptop that is away and has no more cards to play.
        napping = set(away) - duties.laptops(duties.playing())
        needed = duties.laptops(ledger.tip.state.remaining) - napping
        for proposal in (p for p in ledger.undecided() if not ledger.is_superseded(p)):
            silent = duties.laptops(ledger.silent_voters(proposal))
            # Elsewhere a proposer can have two faces unpunished, so that no answer reaches me.
            is_awaited = silent & needed and ledger.is_in_line(proposal.head)
            # Any other vote is undone by a new one, which needs everyone.
            if is_awaited or (silent and needed.intersection(away)):
                bound |= duties.laptops(proposal.votes) - silent
        return bound

    def _obstructing(self) -> list[int]:
        """Who keeps refusing to go on without those that have left for good."""
        ledger, duties = self._ledger, self._duties
        left = duties.laptops(ledger.farewells)

        def is_plain(proposal: Proposal) -> bool:
            agreed = ledger.mine <= proposal.votes.keys() - proposal.noes
            at_tip = proposal.head == ledger.tip.head
            return agreed and at_tip and set() < duties.laptops(proposal.seats) <= left

        plain = filter(is_plain, ledger.proposals.values())
        noes = Counter(laptop for proposal in plain for laptop in duties.laptops(proposal.noes))
        return [laptop for laptop, count in noes.items() if count >= _REFUSALS_THAT_OBSTRUCT]
