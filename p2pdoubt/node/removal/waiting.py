"""Whom the table waits for in this round, and for how long it has.

People are shown everyone who may be the cause, by a clock that only a new round starts again. A
node acts unasked only where the blame is clear. Seats go with their node, so here a node is named
by its lead seat.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from p2pdoubt.protocol.ledger.chain import Block, Proposal
from p2pdoubt.protocol.ledger.ledger import Ledger

GRACE_S = 20.0  # beyond the time allowed
ASK_ABOUT_THE_LATE_AFTER_S = 25.0
MOST_CHOOSING_S = 120.0
_TIME_TO_VOTE_S = 60.0

# A node, what it clearly owes, and the seconds allowed for that.
_Debt = tuple[int, Hashable, float]


@dataclass(frozen=True)
class GameFacts:
    """What the removal policy needs to know of the game. All are seats."""

    node_of: Sequence[int]
    awaited: Callable[[Block[Any]], Collection[int]]
    playing: Callable[[], Collection[int]]
    clocks_s: float = 0.0
    awaited_soon: Callable[[Block[Any]], Collection[int]] = lambda block: ()
    bots: Collection[int] = ()

    def nodes(self, seats: Iterable[int]) -> set[int]:
        return {self.node_of[seat] for seat in seats}

    def nodes_with_a_person_playing(self) -> set[int]:
        return self.nodes(seat for seat in self.playing() if seat not in self.bots)


class Waiting:
    def __init__(self, ledger: Ledger[Any], facts: GameFacts) -> None:
        self.round: Block[Any] | None = None
        # Each is a node, with when it became so.
        self.late: dict[int, float] = {}  # the table has waited too long for it
        self.stalled: dict[int, float] = {}  # and it is clearly to blame
        self._ledger = ledger
        self._facts = facts
        self._waited_s: defaultdict[int, float] = defaultdict(float)
        self._owed_s: defaultdict[_Debt, float] = defaultdict(float)
        self._suspects: set[int] = set()
        self._refusals: dict[int, tuple[Proposal | None, float]] = {}  # each one's latest, and when
        self._debts: set[_Debt] = set()
        self._forgiven: set[int] = set()
        self._choosing_at: dict[int, float] = {}
        self._outdated: Proposal | None = None  # by a new round, or by its subject's return
        self._ran_at = 0.0

    def hear_of_choosing(self, node: int, now: float) -> None:
        self._choosing_at[node] = now

    def asks_at(self, node: int) -> float:
        """When its countdown ends. Choosing puts that off, but not for ever."""
        late_at = self.late.get(node, math.inf)
        choosing_until = self._choosing_at.get(node, -math.inf) + GRACE_S
        begins_at = min(max(late_at, choosing_until), late_at + MOST_CHOOSING_S)
        return begins_at + ASK_ABOUT_THE_LATE_AFTER_S

    def welcome_back(self, nodes: Collection[int], *, i_was_alone: bool) -> None:
        """A fresh start: one a round, or a staller could flicker."""
        wanted = self._ledger.latest_yes
        if wanted and not self._facts.nodes(wanted.seats).isdisjoint(nodes):
            self._outdated = wanted
        fresh = set(nodes) - self._forgiven
        self._forgiven |= fresh
        self._suspects -= fresh
        for node in fresh:
            self._waited_s[node] = 0.0
            self._refusals.pop(node, None)
        # If I was alone, I may be the one who was cut off.
        self._debts = {debt for debt in self._debts if not (i_was_alone or debt[0] in fresh)}
        self._owed_s = defaultdict(float, {debt: self._owed_s[debt] for debt in self._debts})

    def run(self, absent: Collection[int], unattended: Collection[int], now: float) -> None:
        """Brings `late` and `stalled` up to now."""
        block = self._ledger.tip
        seconds = now - self._ran_at
        self._ran_at = now
        # Removing nobody starts a round again, but not its clock.
        while block.removed == frozenset() and block.parent:
            block = block.parent
        if block is not self.round:
            self.round = block
            self._forgiven = set()
            seconds = 0.0
            self._outdated = self._ledger.latest_yes
            self._waited_s.clear()
            self._refusals.clear()
            self._owed_s.clear()
        for node in self._suspects:
            self._waited_s[node] += seconds
        for debt in self._debts:
            self._owed_s[debt] += seconds
        refusers = self._time_refusals(self.refusers({*absent, *self.late}), now)
        self._suspects = self._waited_for(unattended) | refusers
        self._debts = set(self._clear_debts())
        allowed_s = self._facts.clocks_s + GRACE_S
        over_s = {node: self._waited_s[node] - allowed_s for node in self._suspects}
        self.late = {node: now - over for node, over in over_s.items() if over >= 0}
        over_s = {debt[0]: self._owed_s[debt] - debt[2] - GRACE_S for debt in self._debts}
        self.stalled = {node: now - over for node, over in over_s.items() if over >= 0}

    def overdue(self) -> set[int]:
        """Who has been late in this round, even if for the moment it is another's turn to be."""
        allowed_s = self._facts.clocks_s + GRACE_S
        return {node for node, seconds in self._waited_s.items() if seconds >= allowed_s}

    def refusers(self, absent: Collection[int]) -> set[int]:
        """Who said no to my own latest try at removing any of these. Another's may be a sham."""
        ledger = self._ledger
        facts = self._facts
        wanted = self._ledger.latest_yes
        if wanted is None or wanted is self._outdated:
            return set()
        noes = wanted.noes.intersection(ledger.voters(wanted))
        return set() if facts.nodes(wanted.seats).isdisjoint(absent) else facts.nodes(noes)

    def _time_refusals(self, refusers: set[int], now: float) -> set[int]:
        """Gives those who have refused for too long, from their first no to their latest.

        An honest node that has just come back says no until its own clocks have run.
        """
        wanted = self._ledger.latest_yes
        for node in refusers - self.overdue():
            refused, at = self._refusals.get(node, (None, now))
            if refused is not wanted:
                self._waited_s[node] += now - at
                self._refusals[node] = wanted, now
        return refusers & self.overdue()

    def _waited_for(self, unattended: Collection[int]) -> set[int]:
        ledger = self._ledger
        facts = self._facts
        if binding := ledger.binding:
            return self._silent(binding, unattended)
        waited_for = movers = facts.nodes(facts.awaited(ledger.tip))
        for proposal in self._open_votes():
            # I would have refused a sham, so whoever waits for this vote has a fair excuse.
            is_fair = ledger.mine <= set(ledger.voters(proposal)) and ledger.is_in_line(
                proposal.head
            )
            if bound := movers & facts.nodes(proposal.votes):
                waited_for = waited_for - bound if is_fair else waited_for
                waited_for = waited_for | self._silent(proposal, unattended)
        return waited_for

    def _silent(self, proposal: Proposal, unattended: Collection[int]) -> set[int]:
        """A node with nobody at it waits for the people, so they come first."""
        silent = self._facts.nodes(self._ledger.silent_voters(proposal))
        return silent.difference(unattended) or silent

    def _clear_debts(self) -> Iterator[_Debt]:
        ledger = self._ledger
        facts = self._facts
        votes = (*self._open_votes(), *filter(self._has_carried_here, ledger.proposals.values()))
        bound = facts.nodes(seat for proposal in votes for seat in proposal.votes)
        for node in facts.nodes(facts.awaited(ledger.tip)) - bound:
            yield node, "move", facts.clocks_s
        # To go on without those who have left takes no person's word, so it is owed at once.
        leavers = facts.nodes(ledger.farewells)
        if binding := ledger.binding:
            debt = "consent" if set() < facts.nodes(binding.seats) <= leavers else binding
            silent = facts.nodes(ledger.silent_voters(binding))
            yield from ((node, debt, _TIME_TO_VOTE_S) for node in silent)
        elif (wanted := ledger.latest_yes) and facts.nodes(wanted.seats) <= leavers:
            # A second no may only answer a proposal that the first had already killed.
            refusers = self.refusers(leavers)
            yield from (
                (node, "consent", _TIME_TO_VOTE_S) for node in refusers if len(refusers) == 1
            )

    def _open_votes(self) -> list[Proposal]:
        return [p for p in self._ledger.undecided() if not self._ledger.is_superseded(p)]

    def _has_carried_here(self, proposal: Proposal) -> bool:
        is_here = proposal.head == self._ledger.tip.head
        return bool(proposal.outcome) and is_here and not self._ledger.is_superseded(proposal)
