"""When this laptop proposes, or agrees, to go on without someone.

The ledger keeps any answer safe; this decides which answer the player would want. Seats go with
their laptop, so here a laptop is named by the seat of its person. Times are on the game's clock.
"""

import math
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Any

from p2pdoubt.api.views import Vote
from p2pdoubt.ledger.chain import Block, Proposal, seat_mask
from p2pdoubt.ledger.ledger import Ledger
from p2pdoubt.table.stalls import Duties, Stalls
from p2pdoubt.wire.messages import VOTE, Place, Slot

UNATTENDED_DROP_AFTER_S = 60.0
ASK_AFTER_S = 10.0
ASK_STALLED_AFTER_S = 25.0
_SNOOZE_S = 30.0
_LONGEST_RETRY_S = 20.0
_ROLL_CALL_S = 4.0

# One vote for each of this laptop's seats: where it stands, its slot, and yes or no.
Ballots = list[tuple[Place, Slot, bool]]
# Each laptop that could be removed, and since when.
_Absences = Mapping[int, float]


class RemovalPolicy:
    def __init__(self, ledger: Ledger[Any], duties: Duties, drop_after: float | None) -> None:
        self.left_behind = False  # the table went on without me, and nobody is left to play with
        self._ledger = ledger
        self._duties = duties
        self._laptops = duties.laptops
        self._stalls = Stalls(ledger, duties)
        self._me = duties.laptop_of[min(ledger.mine)]
        self._drop_after = drop_after
        self._attended = True
        self._away: Mapping[int, float] = {}
        self._unattended: Collection[int] = ()
        self._consent: set[int] = set()
        self._snoozed: dict[int, float] = {}
        self._removed_me: set[int] = set()
        self._in_later_game: set[int] = set()
        self._roll_call_ends: float | None = None
        self._unanswered: list[Proposal] = []
        self._seen = 0
        self._progress = (0, 0)
        self._retry_at = 0.0
        self._tries = 0

    @property
    def is_voted_on(self) -> bool:
        return self._ledger.is_voted_on()

    def attend(self, attended: bool) -> None:
        """Whether a person is here to answer questions."""
        self._attended = attended

    def hear(self, away: Mapping[int, float], unattended: Collection[int], now: float) -> None:
        if back := self._away.keys() - away.keys():
            self._retry_at, self._tries = now, 0
            self._consent -= back
            self._stalls.forgive(back)
            if self._is_alone():
                self._stalls.restart()  # I may be the one who was cut off
        self._away, self._unattended = away, unattended

    def went_on(self, laptop: int) -> None:
        """That laptop has moved on to a later game at this table."""
        self._in_later_game.add(laptop)

    def answer(self, seats: Iterable[int], agree: bool, now: float) -> bool:
        """The person's answer. False if none of those seats can be removed now."""
        laptops = self._laptops(seats) & self._absences(now).keys()
        for laptop in laptops:
            self._snoozed[laptop] = now if agree else now + _SNOOZE_S
        self._consent = self._consent | laptops if agree else self._consent - laptops
        self._retry_at = now
        return bool(laptops)

    def decide(self, now: float) -> Ballots:
        """The next votes to sign, if any."""
        self._follow_the_ledger(now)
        ledger, absences = self._ledger, self._absences(now)
        for proposal in list(self._unanswered):
            silent = sorted(ledger.mine - proposal.seats - proposal.votes.keys())
            agree = self._verdict(proposal, absences, now) if silent else False
            if agree is not None:
                self._unanswered.remove(proposal)
            if agree is not None and silent:
                places = (Place(ledger.game, proposal.round, proposal.head, s) for s in silent)
                return [(place, proposal.slot, agree) for place in places]
        return self._propose(absences, now) if absences or ledger.binding else []

    def question(self, now: float) -> Vote | None:
        ledger = self._ledger
        if ledger.over:
            return None
        absences = self._absences(now)
        proposed = self._laptops(seat for p in self._unanswered for seat in p.seats)
        unasked = {
            laptop
            for laptop, since in absences.items()
            if not self._agreed(laptop, since, now) and now >= self._snoozed.get(laptop, now)
            if laptop in proposed or now >= since + self._ask_after(laptop)
        }
        if unasked and self._attended and not self._leaders(absences.keys()):
            about = unasked | (absences.keys() & self._away.keys()) - self._needing_no_word()
            return Vote(self._seats(about), not about & self._away.keys(), True)
        about = self._laptops(ledger.binding.seats) if ledger.binding else self._consent
        if about := about - self._needing_no_word():
            stalled = not about & self._away.keys()
            return Vote(self._seats(about), stalled, False, self.silent_voters())
        return None

    def silent_voters(self) -> tuple[int, ...]:
        binding = self._ledger.binding
        return self._ledger.silent_voters(binding) if binding else ()

    def deadline(self, now: float) -> float:
        missing = self._others() & (self._away.keys() | self._gone())
        urgent = self._unanswered or self._roll_call_ends or missing
        return now + 0.25 if urgent and not self._ledger.over else math.inf

    def _follow_the_ledger(self, now: float) -> None:
        ledger = self._ledger
        if len(ledger.proposals) > self._seen:
            self._unanswered += list(ledger.proposals.values())[self._seen :]
            self._seen = len(ledger.proposals)
        # A head that I cannot move to yet counts too, since it is where I would propose.
        if self._progress != (progress := (ledger.tip.round, len(ledger.blocks))):
            self._progress, self._retry_at, self._tries = progress, now, 0
            if self._consent:
                self._consent &= self._away.keys() & self._others()
        if ledger.proposals or self._in_later_game:
            self._notice_own_removal(now)

    def _notice_own_removal(self, now: float) -> None:
        """Those removed with me may go on apart, or one seat alone could end any game."""
        ledger = self._ledger
        removed_me = self._laptops(ledger.left_behind_by())
        self._removed_me &= removed_me  # one that has joined me in a later yes is back
        went_on = (removed_me - self._removed_me) | (self._in_later_game & self._others())
        if ledger.over or not went_on:
            self._roll_call_ends = None
        elif not self._others() - went_on - self._gone() - self._away.keys():
            self.left_behind = True
        elif not removed_me <= self._removed_me:
            self._roll_call_ends = self._roll_call_ends or now + _ROLL_CALL_S
            if now >= self._roll_call_ends:
                self._removed_me |= removed_me

    def _verdict(self, proposal: Proposal, absences: _Absences, now: float) -> bool | None:
        """Yes, no, or None while the person has yet to say."""
        ledger = self._ledger
        for seat in ledger.mine & proposal.votes.keys():
            return seat not in proposal.noes
        if ledger.is_dead(proposal) or not ledger.may_agree(proposal):
            return False
        laptops = self._laptops(proposal.seats)
        if not laptops:
            # Removing nobody only restarts the round, which is for a seat that nothing else frees.
            block = ledger.blocks[proposal.head]
            yeses = (p for p in self._perhaps_undecided(block) if proposal.proposer in p.votes)
            return any(self._silent_and_removed(yes, block) for yes in yeses)
        if set(self._seats(laptops)) != proposal.seats or not laptops <= absences.keys():
            return False
        if any(now < self._snoozed.get(laptop, now) for laptop in laptops - self._gone()):
            return False
        leaders = self._leaders(laptops)
        follows = bool(leaders) and leaders <= proposal.votes.keys()
        agreed = all(self._agreed(laptop, absences[laptop], now) for laptop in laptops)
        return True if agreed or follows else None

    def _propose(self, absences: _Absences, now: float) -> Ballots:
        ledger = self._ledger
        if ledger.over or now < self._retry_at or not ledger.may_propose(self._me):
            return []
        binding = ledger.binding
        block = ledger.furthest() if binding else ledger.tip
        kept = self._laptops(block.state.remaining) & absences.keys()
        laptops = {laptop for laptop in kept if self._agreed(laptop, absences[laptop], now)}
        # A laptop that is away cannot vote, so nothing carries while it is kept.
        if (kept & self._away.keys()) - laptops:
            return []
        seats = set(self._seats(laptops))
        if binding:
            stranded = self._silent_and_removed(binding, block) & absences.keys()
            useful = bool(seats - binding.seats or stranded)
        else:
            useful = bool(seats & self._needed())
        if not useful:
            return []
        # Rivals wait unequal times, so that one proposal gets through.
        self._retry_at = now + min(2**self._tries, _LONGEST_RETRY_S) * (0.5 + self._me / 10)
        self._tries = min(self._tries + 1, 10)
        slot = (VOTE, ledger.last_attempt + 1, self._me, seat_mask(seats))
        proposer_first = sorted(ledger.mine, key=lambda seat: seat != self._me)
        return [(ledger.place(seat, block), slot, True) for seat in proposer_first]

    def _needed(self) -> set[int]:
        """The seats worth removing. One that is out may nap until the rematch, if nothing waits."""
        duties, tip = self._duties, self._ledger.tip
        waited_for = (*duties.awaited(tip), *duties.awaited_soon(tip))
        return {*duties.playing(), *waited_for, *self._ledger.farewells}

    def _perhaps_undecided(self, block: Block[Any]) -> Iterator[Proposal]:
        """At a head that I never verified, a removed seat's no may count for nothing."""
        ledger = self._ledger
        yield from ledger.undecided()
        unverified = (p for p in ledger.proposals.values() if p.head not in ledger.blocks)
        yield from (p for p in unverified if p.noes.isdisjoint(block.state.remaining))

    def _silent_and_removed(self, proposal: Proposal, block: Block[Any]) -> set[int]:
        """The voters whom a proposal waits for, and whom a crossed removal has dropped there."""
        silent = self._ledger.silent_voters(proposal)
        return self._laptops(seat for seat in silent if seat not in block.state.remaining)

    def _absences(self, now: float) -> _Absences:
        found = self._stalls.since(self._away.keys(), now)
        found |= {**self._away, **dict.fromkeys(self._gone(), now)}
        return {laptop: found[laptop] for laptop in self._others() & found.keys()} if found else {}

    def _agreed(self, laptop: int, since: float, now: float) -> bool:
        if laptop in self._consent or laptop in self._needing_no_word():
            return True
        if self._is_alone() or now < self._snoozed.get(laptop, now):
            return False
        wait = self._drop_after
        if wait is None and not self._attended:
            wait = UNATTENDED_DROP_AFTER_S
        return wait is not None and now >= since + wait

    def _needing_no_word(self) -> set[int]:
        """Those who have left, and those who are away and have no more cards to play."""
        if not self._away or self._is_alone():
            return self._gone()
        return self._gone() | (self._away.keys() - self._laptops(self._duties.playing()))

    def _leaders(self, without: Collection[int]) -> set[int]:
        """Whom I follow if I am out or unattended: the people still playing."""
        playing = set(self._duties.playing())
        others = self._others().difference(without)
        people = (others & playing).difference(self._unattended)
        if self._me not in playing:
            return people or others & self._laptops(playing)
        return set() if self._attended else people

    def _ask_after(self, laptop: int) -> float:
        return ASK_AFTER_S if laptop in self._away else ASK_STALLED_AFTER_S

    def _is_alone(self) -> bool:
        return self._others() <= self._away.keys() | self._gone()

    def _gone(self) -> set[int]:
        gone = self._laptops(self._ledger.farewells) | self._removed_me
        if self._in_later_game:
            # They reached an end where I cannot follow, and will neither move nor agree again.
            binding, tip = self._ledger.binding, self._ledger.tip
            in_the_way = binding.seats if binding else self._duties.awaited(tip)
            if self._in_later_game & self._laptops(in_the_way):
                gone |= self._in_later_game
        return gone

    def _others(self) -> set[int]:
        return self._laptops(self._ledger.tip.state.remaining) - {self._me}

    def _seats(self, laptops: Collection[int]) -> tuple[int, ...]:
        remaining = self._ledger.tip.state.remaining
        return tuple(seat for seat in remaining if self._duties.laptop_of[seat] in laptops)
