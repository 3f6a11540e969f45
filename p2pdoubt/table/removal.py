"""When this laptop proposes, or agrees, to go on without someone.

The ledger keeps any answer safe; this decides which answer the player would want. Seats go with
their laptop, so here a laptop is named by the seat of its person.
"""

import math
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from p2pdoubt.api.views import Vote
from p2pdoubt.ledger.chain import Node, Proposal, seat_mask
from p2pdoubt.ledger.ledger import Ledger
from p2pdoubt.wire.messages import VOTE, Place, Slot

UNATTENDED_DROP_AFTER_S = 60.0
ASK_AFTER_S = 10.0
STALLED_AFTER_S = 20.0  # beyond the table's own clocks
ASK_STALLED_AFTER_S = 25.0  # beyond that
_TIME_TO_VOTE_S = 60.0
_SNOOZE_S = 30.0
_LONGEST_RETRY_S = 20.0
_ROLL_CALL_S = 4.0
_ASLEEP_S = 5.0  # nobody has stalled for the time that I slept

# One vote for each of this laptop's seats: where it stands, its slot, and yes or no.
Ballots = list[tuple[Place, Slot, bool]]


@dataclass(frozen=True)
class Duties:
    """What the policy needs to know of the game."""

    laptop_of: Sequence[int]
    awaited: Callable[[Node[Any]], Collection[int]]
    playing: Callable[[], Collection[int]]
    clocks_s: float = 0.0


class RemovalPolicy:
    def __init__(self, ledger: Ledger[Any], duties: Duties, drop_after: float | None) -> None:
        self.attended = True
        self.left_behind = False  # the table went on without me, and nobody is left to play with
        self._ledger = ledger
        self._duties = duties
        self._me = duties.laptop_of[min(ledger.mine)]
        self._drop_after = drop_after
        self._away: Mapping[int, float] = {}
        self._unattended: Collection[int] = ()
        self._consent: set[int] = set()
        self._snoozed: dict[int, float] = {}
        self._moved_on: set[int] = set()
        self._returned: dict[int, float] = {}
        self._roll_call_ends: float | None = None
        self._open: list[Proposal] = []
        self._seen = 0
        self._tip: Node[Any] | None = None
        self._bound_at: dict[Proposal | None, float] = {}
        self._tip_since = self._retry_at = self._watched_at = 0.0
        self._tries = 0

    def hear(self, away: Mapping[int, float], unattended: Collection[int], now: float) -> None:
        back = self._away.keys() - away.keys()
        if back:
            self._retry_at, self._tries = now, 0
        if self._others() and self._others() <= self._away.keys():
            self._tip_since, self._bound_at = now, {}  # I may be the one who was cut off
        # One fresh start a round, or a staller could flicker for ever.
        self._returned = dict.fromkeys(back, now) | self._returned
        self._consent -= back
        self._away, self._unattended = away, unattended

    def answer(self, seats: Iterable[int], agree: bool, now: float) -> bool:
        """The person's answer. False if none of those seats can be removed now."""
        laptops = self._laptops(seats) & self._absences(self._ledger.tip, now).keys()
        for laptop in laptops:
            self._snoozed[laptop] = now if agree else now + _SNOOZE_S
        self._consent = self._consent | laptops if agree else self._consent - laptops
        self._retry_at = now
        return bool(laptops)

    def decide(self, now: float) -> Ballots:
        """The next votes to sign, if any."""
        self._watch(now)
        for proposal in list(self._open):
            silent = sorted(self._ledger.mine - proposal.seats - proposal.votes.keys())
            agree = self._verdict(proposal, now) if silent else False
            if agree is not None:
                self._open.remove(proposal)
            if agree is not None and silent:
                places = (
                    Place(self._ledger.game, proposal.round, proposal.head, s) for s in silent
                )
                return [(place, proposal.slot, agree) for place in places]
        return self._propose(now)

    def question(self, now: float) -> Vote | None:
        ledger = self._ledger
        if ledger.over:
            return None
        absences = self._absences(ledger.tip, now)
        proposed = {laptop for p in self._open for laptop in self._laptops(p.seats)}
        unasked = {
            laptop
            for laptop, since in absences.items()
            if not self._agreed(laptop, since, now) and now >= self._snoozed.get(laptop, now)
            if laptop in proposed or now >= since + self._ask_after(laptop)
        }
        is_asked = self.attended and not self._leaders(absences.keys())
        if unasked and is_asked:
            about = unasked | (absences.keys() & self._away.keys())
            return Vote(self._seats(about), not about & self._away.keys(), True)
        binding = ledger.binding
        about = self._laptops(binding.seats) if binding else self._consent
        if about - self._gone():
            stalled = not about & self._away.keys()
            return Vote(self._seats(about), stalled, False, self.silent_voters())
        return None

    def silent_voters(self) -> tuple[int, ...]:
        binding = self._ledger.binding
        voters = self._ledger.voters(binding) if binding else ()
        return tuple(seat for seat in voters if binding and seat not in binding.votes)

    def deadline(self, now: float) -> float:
        if self._ledger.over or not self._others():
            return math.inf
        urgent = (
            self._open
            or self._roll_call_ends
            or self._others() & (self._away.keys() | self._gone())
        )
        return now + (0.25 if urgent else 2.0)

    def _watch(self, now: float) -> None:
        ledger = self._ledger
        if now > self._watched_at + _ASLEEP_S:
            self._tip_since, self._bound_at = now, {}
        self._watched_at = now
        if len(ledger.proposals) > self._seen:
            self._open += list(ledger.proposals.values())[self._seen :]
            self._seen = len(ledger.proposals)
        if ledger.tip is not self._tip:
            self._tip, self._tip_since, self._retry_at, self._tries = ledger.tip, now, now, 0
            self._returned = {}
            self._consent &= self._away.keys() & self._others()
        self._bound_at.setdefault(ledger.binding, now)
        self._notice_own_removal(now)

    def _notice_own_removal(self, now: float) -> None:
        """Those removed with me may go on apart, or one seat alone could end any game."""
        moved_on = set() if self._ledger.over else self._laptops(self._ledger.left_behind_by())
        if moved_on <= self._moved_on:
            self._roll_call_ends = None
            return
        self._roll_call_ends = self._roll_call_ends or now + _ROLL_CALL_S
        if not self._others() - moved_on - self._gone() - self._away.keys():
            self.left_behind = True
        elif now >= self._roll_call_ends:
            self._moved_on |= moved_on

    def _verdict(self, proposal: Proposal, now: float) -> bool | None:
        """Yes, no, or None while the person has yet to say."""
        ledger = self._ledger
        for seat in ledger.mine & proposal.votes.keys():
            return seat not in proposal.noes
        laptops = self._laptops(proposal.seats)
        if ledger.is_dead(proposal) or not ledger.may_agree(proposal):
            return False
        absences = self._absences(ledger.nodes[proposal.head], now)
        # Removing nobody only restarts the round, which would serve a staller.
        whole = laptops and set(self._seats(laptops)) == proposal.seats
        if not whole or not laptops <= absences.keys():
            return False
        if any(now < self._snoozed.get(laptop, now) for laptop in laptops):
            return False
        leaders = self._leaders(laptops)
        follows = bool(leaders) and leaders <= proposal.votes.keys()
        agreed = all(self._agreed(laptop, absences[laptop], now) for laptop in laptops)
        return True if agreed or follows else None

    def _propose(self, now: float) -> Ballots:
        ledger = self._ledger
        if ledger.over or now < self._retry_at or not ledger.may_propose(self._me):
            return []
        absences = self._absences(ledger.tip, now)
        laptops = {laptop for laptop, since in absences.items() if self._agreed(laptop, since, now)}
        # A laptop that is away cannot vote, so nothing carries while it is kept.
        if not laptops or (self._away.keys() & self._others()) - laptops:
            return []
        node, binding = ledger.furthest(), ledger.binding
        seats = set(self._seats(laptops)) & set(node.state.remaining)
        needed = {*self._duties.playing(), *self._duties.awaited(node), *self.silent_voters()}
        if (binding and seats <= binding.seats) or not (seats & needed or binding):
            return []
        # Rivals wait unequal times, so that one proposal gets through.
        self._retry_at = now + min(2**self._tries, _LONGEST_RETRY_S) * (0.5 + self._me / 10)
        self._tries = min(self._tries + 1, 10)
        slot = (VOTE, ledger.last_attempt + 1, self._me, seat_mask(seats))
        proposer_first = sorted(ledger.mine, key=lambda seat: seat != self._me)
        return [(ledger.place(seat, node), slot, True) for seat in proposer_first]

    def _absences(self, node: Node[Any], now: float) -> dict[int, float]:
        """Each laptop that could be removed there, and since when."""
        awaited, binding = set(self._duties.awaited(node)), self._ledger.binding
        # A voter may not move while its yes is undecided, so that is not held against it.
        movers = awaited & binding.seats if binding else awaited
        found: dict[int, float] = {}
        # A screen may ask before I have noticed a new round, or my own sleep.
        watched = self._tip is self._ledger.tip and now <= self._watched_at + _ASLEEP_S
        for seats, began, allowed in (
            (self.silent_voters(), self._bound_at.get(binding, now), _TIME_TO_VOTE_S),
            (movers, self._tip_since if watched else now, self._duties.clocks_s),
        ):
            for laptop in self._laptops(seats):
                since = max(began, self._returned.get(laptop, began)) + allowed + STALLED_AFTER_S
                if now >= since:
                    found[laptop] = since
        found |= {**self._away, **dict.fromkeys(self._gone(), now)}
        return {laptop: since for laptop, since in found.items() if laptop in self._others()}

    def _agreed(self, laptop: int, since: float, now: float) -> bool:
        if laptop in self._gone() or laptop in self._consent:
            return True
        if self._alone() or now < self._snoozed.get(laptop, now):
            return False
        if laptop in self._away and laptop not in self._laptops(self._duties.playing()):
            return True
        wait = self._drop_after
        if wait is None and not self.attended:
            wait = UNATTENDED_DROP_AFTER_S
        return wait is not None and now >= since + wait

    def _leaders(self, without: Collection[int]) -> set[int]:
        """Whom I follow if I am out or unattended: the people still playing."""
        playing = set(self._duties.playing())
        others = self._others().difference(without)
        people = (others & playing).difference(self._unattended)
        if self._me not in playing:
            return people or others & self._laptops(playing)
        return set() if self.attended else people

    def _ask_after(self, laptop: int) -> float:
        return ASK_AFTER_S if laptop in self._away else ASK_STALLED_AFTER_S

    def _alone(self) -> bool:
        return self._others() <= self._away.keys() | self._gone()

    def _gone(self) -> set[int]:
        return self._laptops(self._ledger.farewells) | self._moved_on

    def _others(self) -> set[int]:
        return self._laptops(self._ledger.tip.state.remaining) - {self._me}

    def _laptops(self, seats: Iterable[int]) -> set[int]:
        return {self._duties.laptop_of[seat] for seat in seats}

    def _seats(self, laptops: Collection[int]) -> tuple[int, ...]:
        remaining = self._ledger.tip.state.remaining
        return tuple(seat for seat in remaining if self._duties.laptop_of[seat] in laptops)
