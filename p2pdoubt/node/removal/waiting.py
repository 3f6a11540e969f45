"""Whom the table waits for in this round, and for how long it has.

A table that stands still does not always show whose fault that is. A seat that owes a move may
itself be waiting for a vote, and a cheat can start a vote just to have that excuse. So there are
two sets of clocks, one broad and one strict:

- Every laptop that may be the cause is a suspect, and becomes *late* when its time is up. That is
  enough to show a countdown, and to ask people, who can see the room.
- A laptop that plainly owes one thing has a debt, and becomes *stalled* when its time is up. Only
  that is enough for another laptop to act without asking anyone.

A new round starts both again. So does a laptop's return, but only once in a round. A laptop is
named here by its lead seat.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from p2pdoubt.protocol.ledger.chain import Block, Proposal
from p2pdoubt.protocol.ledger.ledger import Ledger

GRACE_S = 20.0  # beyond the time allowed
ASK_ABOUT_THE_LATE_AFTER_S = 25.0
MOST_CHOOSING_S = 120.0
_TIME_TO_VOTE_S = 60.0


class _Debt(NamedTuple):
    """Something that one laptop plainly owes the table."""

    laptop: int
    what: Hashable  # "move", "consent", or the proposal that waits for its vote
    allowed_s: float


@dataclass(frozen=True)
class GameFacts:
    """What the removal policy needs to know of the game, all of it in seat numbers."""

    laptop_of: Sequence[int]  # for each seat, the lead seat of its laptop
    awaited: Callable[[Block[Any]], Collection[int]]
    playing: Callable[[], Collection[int]]
    clocks_s: float = 0.0  # the doubt time and the turn time together
    awaited_soon: Callable[[Block[Any]], Collection[int]] = lambda block: ()
    bots: Collection[int] = ()

    def laptops_of(self, seats: Iterable[int]) -> set[int]:
        return {self.laptop_of[seat] for seat in seats}

    def laptops_with_a_person_playing(self) -> set[int]:
        return self.laptops_of(seat for seat in self.playing() if seat not in self.bots)


class Waiting:
    """The clocks that say which laptops are late, and which are stalled."""

    def __init__(self, ledger: Ledger[Any], facts: GameFacts) -> None:
        self.round: Block[Any] | None = None
        # These two give, for each laptop, when it became late or stalled.
        self.late: dict[int, float] = {}  # the table has waited too long for it
        self.stalled: dict[int, float] = {}  # it is clearly to blame
        self._ledger = ledger
        self._facts = facts
        self._waited_s: defaultdict[int, float] = defaultdict(float)
        self._owed_s: defaultdict[_Debt, float] = defaultdict(float)
        self._suspects: set[int] = set()
        self._refusals: dict[int, tuple[Proposal | None, float]] = {}  # each one's latest, and when
        self._debts: set[_Debt] = set()
        self._forgiven: set[int] = set()
        self._choosing_at: dict[int, float] = {}
        # A yes of mine is outdated by a new round, or by the return of a laptop that it named.
        self._outdated: Proposal | None = None
        self._ran_at = 0.0

    def hear_of_choosing(self, laptop: int, now: float) -> None:
        self._choosing_at[laptop] = now

    def asks_at(self, laptop: int) -> float:
        """When a laptop's countdown ends. Choosing cards puts that off, but not for ever."""
        late_at = self.late.get(laptop, math.inf)
        choosing_until = self._choosing_at.get(laptop, -math.inf) + GRACE_S
        begins_at = min(max(late_at, choosing_until), late_at + MOST_CHOOSING_S)
        return begins_at + ASK_ABOUT_THE_LATE_AFTER_S

    def welcome_back(self, laptops: Collection[int], *, i_was_alone: bool) -> None:
        """Restarts these laptops' clocks, but once a round, or a staller could come and go."""
        wanted = self._ledger.latest_yes
        if wanted and not self._facts.laptops_of(wanted.seats).isdisjoint(laptops):
            self._outdated = wanted
        fresh = set(laptops) - self._forgiven
        self._forgiven |= fresh
        self._suspects -= fresh
        for laptop in fresh:
            self._waited_s[laptop] = 0.0
            self._refusals.pop(laptop, None)
        # If I was alone, I may be the one who was cut off.
        if i_was_alone:
            self._debts = set()
        else:
            self._debts = {debt for debt in self._debts if debt.laptop not in fresh}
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
        for laptop in self._suspects:
            self._waited_s[laptop] += seconds
        for debt in self._debts:
            self._owed_s[debt] += seconds
        refusers = self._time_refusals(self.refusers({*absent, *self.late}), now)
        self._suspects = self._waited_for(unattended) | refusers
        self._debts = set(self._plain_debts())
        allowed_s = self._facts.clocks_s + GRACE_S
        over_s = {laptop: self._waited_s[laptop] - allowed_s for laptop in self._suspects}
        self.late = {laptop: now - over for laptop, over in over_s.items() if over >= 0}
        self.stalled = {}
        for debt in self._debts:
            # A laptop with two debts has been stalled since the first of them fell due.
            due_at = now - (self._owed_s[debt] - debt.allowed_s - GRACE_S)
            if due_at <= self.stalled.get(debt.laptop, now):
                self.stalled[debt.laptop] = due_at

    def overdue(self) -> set[int]:
        """Who has been late in this round, even if for the moment it is another's turn to be."""
        allowed_s = self._facts.clocks_s + GRACE_S
        return {laptop for laptop, seconds in self._waited_s.items() if seconds >= allowed_s}

    def refusers(self, absent: Collection[int]) -> set[int]:
        """The laptops that said no to my own latest try at removing any of these.

        A no to another's proposal does not count, since that proposal may be a sham.
        """
        ledger = self._ledger
        facts = self._facts
        wanted = ledger.latest_yes
        if wanted is None or wanted is self._outdated:
            return set()
        if facts.laptops_of(wanted.seats).isdisjoint(absent):
            return set()
        return facts.laptops_of(wanted.noes.intersection(ledger.voters(wanted)))

    def _time_refusals(self, refusers: set[int], now: float) -> set[int]:
        """Gives those who have refused for too long, from their first no to their latest.

        An honest laptop that has just come back says no until its own clocks have run.
        """
        wanted = self._ledger.latest_yes
        for laptop in refusers - self.overdue():
            refused, at = self._refusals.get(laptop, (None, now))
            if refused is not wanted:
                self._waited_s[laptop] += now - at
                self._refusals[laptop] = wanted, now
        return refusers & self.overdue()

    def _waited_for(self, unattended: Collection[int]) -> set[int]:
        """The laptops that may be why the table stands still."""
        ledger = self._ledger
        facts = self._facts
        if binding := ledger.binding:
            return self._silent(binding, unattended)
        movers = facts.laptops_of(facts.awaited(ledger.tip))
        waited_for = movers
        for proposal in self._open_votes():
            bound = movers & facts.laptops_of(proposal.votes)
            if not bound:
                continue
            # I would have refused a sham, so whoever waits for a vote that I share has an excuse.
            i_have_a_vote = ledger.mine <= set(ledger.voters(proposal))
            if i_have_a_vote and ledger.is_in_line(proposal.head):
                waited_for = waited_for - bound
            waited_for = waited_for | self._silent(proposal, unattended)
        return waited_for

    def _silent(self, proposal: Proposal, unattended: Collection[int]) -> set[int]:
        """The laptops that a vote waits for.

        One with nobody awake is itself waiting for the people elsewhere, so it counts only once
        they have all voted.
        """
        silent = self._facts.laptops_of(self._ledger.silent_voters(proposal))
        return silent.difference(unattended) or silent

    def _plain_debts(self) -> Iterator[_Debt]:
        ledger = self._ledger
        facts = self._facts
        # A laptop may not move while a vote of its own binds it, so then it owes no move.
        votes = (*self._open_votes(), *filter(self._has_carried_here, ledger.proposals.values()))
        bound = facts.laptops_of(seat for proposal in votes for seat in proposal.votes)
        for laptop in facts.laptops_of(facts.awaited(ledger.tip)) - bound:
            yield _Debt(laptop, "move", facts.clocks_s)
        # To go on without those who have left takes no person's word, so it is owed at once.
        leavers = facts.laptops_of(ledger.farewells)
        if binding := ledger.binding:
            to_remove = facts.laptops_of(binding.seats)
            owed = "consent" if to_remove and to_remove <= leavers else binding
            for laptop in facts.laptops_of(ledger.silent_voters(binding)):
                yield _Debt(laptop, owed, _TIME_TO_VOTE_S)
        elif (wanted := ledger.latest_yes) and facts.laptops_of(wanted.seats) <= leavers:
            # Of two noes, one may only answer a proposal that the other had already killed.
            refusers = self.refusers(leavers)
            if len(refusers) == 1:
                yield _Debt(refusers.pop(), "consent", _TIME_TO_VOTE_S)

    def _open_votes(self) -> list[Proposal]:
        ledger = self._ledger
        return [proposal for proposal in ledger.undecided() if not ledger.is_superseded(proposal)]

    def _has_carried_here(self, proposal: Proposal) -> bool:
        is_here = proposal.head == self._ledger.tip.head
        return bool(proposal.outcome) and is_here and not self._ledger.is_superseded(proposal)
