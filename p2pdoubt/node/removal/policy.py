"""When this laptop proposes, or agrees, to go on without another.

Each round needs a message from certain seats, so one closed lid can stop the whole table. The way
out is a vote, which carries only if every laptop that would stay says yes. The ledger makes any
vote safe. This module chooses the vote that the people here would want, from three ideas:

1. Removal is the last resort, since it takes all of a laptop's seats. The laptop must be beyond
   help: gone, away, or late with no stand-in to be had. A slow person gets a bot instead.
2. People decide. A laptop with a player awake waits for their word. Any other follows its
   leaders, which are the laptops whose people can be asked.
3. A clock decides only where the blame is clear, and only after `--drop-after`.

So a vote asks two things about each laptop that it would remove: could the table do without it
(`_absent`), and has someone with a say agreed (`_agreed`)? `_verdict` asks them of another's
proposal, `_propose` asks them before making one, and `question` puts the second to the people.

A laptop is named here by its lead seat. Times are on the game's clock.
"""

import math
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

from p2pdoubt.api.views import Vote
from p2pdoubt.node.removal.others import OtherLaptops
from p2pdoubt.node.removal.poll import SLEEPERS_WAIT_HOLDS_S
from p2pdoubt.node.removal.stand_ins import OBEYS_WITHIN_S, StandInRequests
from p2pdoubt.node.removal.waiting import GameFacts, Waiting
from p2pdoubt.protocol.ledger.chain import Block, Proposal, seat_mask
from p2pdoubt.protocol.ledger.ledger import Ledger
from p2pdoubt.protocol.wire.messages import VOTE, Place, Slot

UNATTENDED_DROP_AFTER_S = 60.0
ASK_ABOUT_THE_AWAY_AFTER_S = 10.0
_SNOOZE_S = 30.0
_LONGEST_RETRY_S = 20.0

# Ballots are one vote for each of this laptop's seats: where it stands, its slot, and yes or no.
Ballots = list[tuple[Place, Slot, bool]]


@dataclass(frozen=True)
class VotingMode:
    """How this laptop comes by its votes: by asking a person, by following, or by a clock."""

    can_be_asked: bool = True  # someone here is awake
    acts_alone: bool = False  # no person is expected back, so it must not wait for one
    drop_after: float | None = None


class VoteAnswer(Enum):
    """This laptop's answer to a proposal."""

    YES = auto()
    NO = auto()
    NOT_YET = auto()  # a person, a leader or a clock may still say yes


class RemovalPolicy:
    """The votes of one laptop in one game."""

    def __init__(self, ledger: Ledger[Any], facts: GameFacts, voting_mode: VotingMode) -> None:
        self.voting_mode = voting_mode
        self.left_behind = False  # the table went on without me, and nobody is left to play with
        self.waiting = Waiting(ledger, facts)
        self.stand_ins = StandInRequests(self.waiting)
        self._ledger = ledger
        self._facts = facts
        self._laptops_of = facts.laptops_of
        self._me = facts.laptop_of[min(ledger.mine)]
        self._others = OtherLaptops(ledger, facts, self._me)
        self._consent: set[int] = set()  # whom the people here have agreed to go on without
        self._told_to_wait_at: dict[int, float] = {}
        self._unanswered: list[Proposal] = []
        self._proposals_seen = 0
        self._progress = (ledger.tip, ledger.tip)  # the tip, and where I would propose
        self._retry_at = 0.0
        self._tries = 0

    @property
    def late(self) -> set[int]:
        """The laptops that are in reach but hold the table up, which may include this one."""
        others = self._others
        in_reach = others.remaining().difference(others.away) - others.gone()
        return self.waiting.late.keys() & {self._me, *in_reach}

    @property
    def removers(self) -> set[int]:
        return self._others.removers()

    def hear(
        self,
        away: Mapping[int, float],
        unattended: Collection[int],
        scripted: Collection[int],
        now: float,
    ) -> None:
        """Takes what the heartbeats say of the other laptops."""
        others = self._others
        if back := others.away.keys() - away.keys():
            self._retry_at = now
            self._tries = 0
            self.waiting.welcome_back(back, i_was_alone=others.none_is_in_reach())
        others.away = away
        others.unattended = unattended
        others.scripted = scripted
        self._catch_up(now)

    def absent_among(self, seats: Iterable[int], now: float) -> set[int]:
        """The laptops of these seats that the table may come to go on without."""
        self._catch_up(now)
        return self._laptops_of(seats) & self._absent()

    def answer(self, seats: Iterable[int], agree: bool, now: float) -> None:
        """Takes the word of the people here."""
        for laptop in self.absent_among(seats, now):
            if agree:
                self._consent.add(laptop)
                self._told_to_wait_at.pop(laptop, None)
            else:
                self._consent.discard(laptop)
                self._told_to_wait_at[laptop] = now
        self._retry_at = now

    def decide(self, now: float) -> Ballots:
        """The next votes to sign: an answer to a proposal, or else a proposal of my own."""
        self._catch_up(now)
        ledger = self._ledger
        if self.left_behind:
            return []
        for proposal in list(self._unanswered):
            to_vote = sorted(ledger.mine - proposal.seats - proposal.votes.keys())
            # A no to what is known to be dead would add nothing, and might be held against me.
            if not to_vote or (ledger.is_dead(proposal) and proposal.head in ledger.blocks):
                self._unanswered.remove(proposal)
            elif (verdict := self._verdict(proposal, now)) is not VoteAnswer.NOT_YET:
                self._unanswered.remove(proposal)
                places = (Place(ledger.game, proposal.round, proposal.head, s) for s in to_vote)
                return [(place, proposal.slot, verdict is VoteAnswer.YES) for place in places]
        return self._propose(now) if self._absent() or ledger.binding else []

    def question(self, now: float) -> Vote | None:
        """What the people here are shown: a question to answer, or a vote that waits for others."""
        if self._ledger.over:
            return None
        self._catch_up(now)
        return self._vote_to_ask_about(now) or self._vote_under_way(now)

    def asks_at(self, laptop: int) -> float:
        """When the people here are asked about that laptop without having raised the question."""
        others = self._others
        if self._is_proposed(laptop) and (laptop in others.away or laptop in others.scripted):
            due = -math.inf
        elif laptop in others.away:
            due = others.away[laptop] + ASK_ABOUT_THE_AWAY_AFTER_S
        elif laptop in self.waiting.refusers(self._consent):
            due = math.inf  # It is a person's right to keep waiting.
        else:
            due = self.waiting.asks_at(laptop)
        return max(due, self._snoozed_until(laptop))

    def silent_voters(self) -> tuple[int, ...]:
        """The seats that have yet to answer the proposal that binds me."""
        binding = self._ledger.binding
        return self._ledger.silent_voters(binding) if binding else ()

    def deadline(self, now: float) -> float:
        others = self._others
        urgent = self._unanswered or others.remaining() & (others.away.keys() | others.gone())
        return now + 0.25 if urgent and not self._ledger.over else math.inf

    def _catch_up(self, now: float) -> None:
        """Takes in what the ledger has learned since the last call, and runs the clocks."""
        ledger = self._ledger
        others = self._others
        round_before = self.waiting.round
        if len(ledger.proposals) > self._proposals_seen:
            self._unanswered += list(ledger.proposals.values())[self._proposals_seen :]
            self._proposals_seen = len(ledger.proposals)
        progress = (ledger.tip, self._where_to_propose())
        if progress != self._progress:
            self._progress = progress
            self._retry_at = now
            self._tries = 0
        self.waiting.run({*others.away, *others.gone(), *self._consent}, others.unattended, now)
        if self._consent:
            # Consent holds while a laptop is away, or for the round that it has held up.
            overdue = self.waiting.overdue() if self.waiting.round is round_before else set()
            self._consent &= others.remaining() & (others.away.keys() | overdue)
        self.stand_ins.follow(now)
        self.stand_ins.ask(self._in_need_of_a_stand_in(now), now)
        if (removers := self.removers) and not ledger.over:
            # Those removed with me may go on apart. One laptop's word alone never ends my game.
            companions = others.remaining() - others.gone()
            if not companions or (len(removers) > 1 and companions <= others.away.keys()):
                self.left_behind = True

    # These methods judge one laptop: whether it may be removed, and on whose word.

    def _absent(self) -> set[int]:
        """All the laptops that the table may come to go on without."""
        others = self._others
        missed = {*others.away, *others.gone(), *self.waiting.late, *self._consent}
        return others.remaining() & missed

    def _agreed(self, laptop: int, now: float) -> bool:
        """Whether I would remove it: on the people's word, or unasked where the blame is clear."""
        if not self._is_beyond_help(laptop, now):
            return False
        if laptop in self._consent or laptop in self._others.needing_no_word():
            return True
        return not self._others.none_is_in_reach() and now >= self._drops_at(laptop)

    def _is_beyond_help(self, laptop: int, now: float) -> bool:
        """Whether no stand-in could get the table moving."""
        others = self._others
        if laptop in others.away or laptop in others.scripted or laptop in others.gone():
            return True
        return self.stand_ins.is_ignored_by(laptop, now)

    def _in_need_of_a_stand_in(self, now: float) -> Iterator[int]:
        """The late laptops that someone is about to go on without, which first get this chance."""
        for laptop in self.late.difference(self._others.scripted) - {self._me}:
            is_dropped_soon = now >= self._drops_at(laptop) - OBEYS_WITHIN_S
            if self._is_proposed(laptop) or laptop in self._consent or is_dropped_soon:
                yield laptop

    def _is_proposed(self, laptop: int) -> bool:
        return any(laptop in self._laptops_of(proposal.seats) for proposal in self._unanswered)

    def _drops_at(self, laptop: int) -> float:
        """When I would go on without that laptop unasked."""
        wait = self.voting_mode.drop_after
        if wait is None:
            wait = UNATTENDED_DROP_AFTER_S if self.voting_mode.acts_alone else math.inf
        since = self._others.away.get(laptop, self.waiting.stalled.get(laptop, math.inf))
        return max(since + wait, self._snoozed_until(laptop))

    def _snoozed_until(self, laptop: int) -> float:
        """When a "Wait" for that laptop lapses. It holds longer if nobody is awake to repeat it."""
        all_are_asleep = not (self.voting_mode.can_be_asked or self.voting_mode.acts_alone)
        holds_s = SLEEPERS_WAIT_HOLDS_S if all_are_asleep else _SNOOZE_S
        return self._told_to_wait_at.get(laptop, -math.inf) + holds_s

    def _leaders(self, without: Collection[int]) -> set[int]:
        return self._others.leaders(without, can_be_asked=self.voting_mode.can_be_asked)

    # These methods say what the people are shown.

    def _vote_to_ask_about(self, now: float) -> Vote | None:
        absent = self._absent()
        due = (each for each in absent if now >= self.asks_at(each))
        beyond_help = (laptop for laptop in due if self._is_beyond_help(laptop, now))
        unasked = {laptop for laptop in beyond_help if not self._agreed(laptop, now)}
        if not unasked or not self.voting_mode.can_be_asked or self._leaders(absent):
            return None
        # Nothing carries while a laptop that is away is kept, so one question covers them all.
        away = self._others.away.keys()
        about = unasked | ((absent & away) - self._others.needing_no_word())
        return Vote(self._seats_of(about), stalled=about.isdisjoint(away), asking=True)

    def _vote_under_way(self, now: float) -> Vote | None:
        if binding := self._ledger.binding:
            about = self._laptops_of(binding.seats)
        else:
            about = {laptop for laptop in self._consent if self._is_beyond_help(laptop, now)}
        about -= self._others.needing_no_word()
        if not about:
            return None
        waiting_for = self.silent_voters() or self._seats_of(self.waiting.refusers(about))
        stalled = about.isdisjoint(self._others.away)
        return Vote(self._seats_of(about), stalled, asking=False, waiting_for=waiting_for)

    # These methods answer a proposal.

    def _verdict(self, proposal: Proposal, now: float) -> VoteAnswer:
        ledger = self._ledger
        if have_voted := ledger.mine & proposal.votes.keys():
            # A laptop has one answer, so the rest of its seats repeat it.
            return VoteAnswer.NO if next(iter(have_voted)) in proposal.noes else VoteAnswer.YES
        if ledger.is_dead(proposal) or not ledger.may_agree(proposal):
            return VoteAnswer.NO
        laptops = self._laptops_of(proposal.seats)
        if not laptops:
            return VoteAnswer.YES if self._frees_its_proposer(proposal) else VoteAnswer.NO
        takes_whole_laptops = set(self._seats_of(laptops)) == proposal.seats
        if not takes_whole_laptops or not laptops <= self._absent():
            return VoteAnswer.NO
        if any(now < self._snoozed_until(laptop) for laptop in laptops - self._others.gone()):
            return VoteAnswer.NO
        undecided = {laptop for laptop in laptops if not self._agreed(laptop, now)}
        if not undecided or self._follows_the_leaders(proposal, laptops, now):
            return VoteAnswer.YES
        has_a_clock = undecided <= self._others.away.keys() | self.waiting.stalled.keys()
        if has_a_clock or not self.voting_mode.acts_alone or self._leaders(laptops):
            return VoteAnswer.NOT_YET
        # With no word to wait for and no clock running, silence would only bind the proposer.
        return VoteAnswer.NO

    def _follows_the_leaders(self, proposal: Proposal, laptops: set[int], now: float) -> bool:
        """Whether my leaders have said yes, and can be trusted in that.

        One person may be the only leader. So they are not followed over a short silence, nor while
        they are late or I have just voted to remove them.
        """
        if not all(self._is_beyond_help(laptop, now) for laptop in laptops):
            return False
        away = self._others.away
        away_since = (away[laptop] for laptop in (laptops & away.keys()) - self._others.gone())
        is_a_blip = any(now < since + ASK_ABOUT_THE_AWAY_AFTER_S for since in away_since)
        leaders = self._leaders(laptops)
        have_agreed = bool(leaders) and leaders <= proposal.votes.keys()
        suspects = set(self.waiting.late)
        wanted = self._ledger.latest_yes
        if wanted and wanted.head == self._ledger.tip.head:
            suspects |= self._laptops_of(wanted.seats)
        return have_agreed and not is_a_blip and leaders.isdisjoint(suspects)

    def _frees_its_proposer(self, proposal: Proposal) -> bool:
        """Whether a proposal to remove nobody, which only restarts the round, has a fair reason.

        It has if its proposer is bound by a vote that waits for a seat which is no longer there.
        """
        ledger = self._ledger
        block = ledger.blocks[proposal.head]
        unverified = (each for each in ledger.proposals.values() if each.head not in ledger.blocks)
        # At a head that I never verified, a removed seat's no may count for nothing.
        perhaps_open = (each for each in unverified if each.noes.isdisjoint(block.state.remaining))
        votes = (*ledger.undecided(), *perhaps_open)
        its_yeses = (each for each in votes if proposal.proposer in each.votes)
        return any(self._silent_and_removed(yes, block) for yes in its_yeses)

    def _silent_and_removed(self, proposal: Proposal, block: Block[Any]) -> set[int]:
        """The laptops that a proposal waits for, though another removal dropped them by `block`."""
        silent = self._ledger.silent_voters(proposal)
        return self._laptops_of(seat for seat in silent if seat not in block.state.remaining)

    # These methods make a proposal.

    def _propose(self, now: float) -> Ballots:
        ledger = self._ledger
        if ledger.over or now < self._retry_at or not ledger.may_propose(self._me):
            return []
        block = self._where_to_propose()
        candidates = self._laptops_of(block.state.remaining) & self._absent()
        laptops = {laptop for laptop in candidates if self._agreed(laptop, now)}
        # A laptop that is away cannot vote, so nothing carries while it is kept.
        if (candidates & self._others.away.keys()) - laptops:
            return []
        seats = set(self._seats_of(laptops))
        if not self._would_help(seats, block):
            return []
        # Rivals wait unequal times, so that one proposal gets through.
        self._retry_at = now + min(2**self._tries, _LONGEST_RETRY_S) * (0.5 + self._me / 10)
        self._tries = min(self._tries + 1, 10)
        slot = (VOTE, ledger.last_attempt + 1, self._me, seat_mask(seats))
        proposer_first = sorted(ledger.mine, key=lambda seat: seat != self._me)
        return [(ledger.place(seat, block), slot, True) for seat in proposer_first]

    def _would_help(self, seats: set[int], block: Block[Any]) -> bool:
        """Whether removing those seats there would get the table any further."""
        ledger = self._ledger
        if binding := ledger.binding:
            if seats - binding.seats:
                return True
            return bool(self._silent_and_removed(binding, block) & self._absent())
        # A player who is out may nap until the rematch, as long as no round waits for them.
        facts = self._facts
        waited_for = (*facts.awaited(ledger.tip), *facts.awaited_soon(ledger.tip))
        return bool(seats & {*facts.playing(), *waited_for, *ledger.farewells})

    def _where_to_propose(self) -> Block[Any]:
        return self._ledger.furthest() if self._ledger.binding else self._ledger.tip

    def _seats_of(self, laptops: Collection[int]) -> tuple[int, ...]:
        remaining = self._ledger.tip.state.remaining
        return tuple(seat for seat in remaining if self._facts.laptop_of[seat] in laptops)
