"""When this laptop proposes, or agrees, to go on without another.

The ledger keeps any answer safe. This decides which answer the people here would want:

- Only a laptop is removed, and only one that has left, is out of reach, or is late and beyond
  help. A slow person gets a stand-in first, and their laptop is beyond help if it ignores that.
- A laptop with someone awake waits for their word. One with nobody follows the people elsewhere.
- Bots and programs act unasked only where the blame is clear, and after `--drop-after`.

A laptop is called a node here, and is named by its lead seat. Times are on the game's clock.
"""

import math
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from p2pdoubt.api.views import Vote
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

# One vote for each of this node's seats: where it stands, its slot, and yes or no.
Ballots = list[tuple[Place, Slot, bool]]


@dataclass(frozen=True)
class Stance:
    """Who is at this laptop, as far as a vote is concerned."""

    can_be_asked: bool = True
    acts_alone: bool = False  # no person is expected back, so it must not wait for one
    drop_after: float | None = None


class RemovalPolicy:
    def __init__(self, ledger: Ledger[Any], facts: GameFacts, stance: Stance) -> None:
        self.stance = stance
        self.left_behind = False  # the table went on without me, and nobody is left to play with
        self._ledger = ledger
        self._facts = facts
        self._nodes = facts.nodes
        self.waiting = Waiting(ledger, facts)
        self.stand_ins = StandInRequests(self.waiting)
        self._me = facts.node_of[min(ledger.mine)]
        self._away: Mapping[int, float] = {}
        self._unattended: Collection[int] = ()
        self._scripted: Collection[int] = ()
        self._consent: set[int] = set()
        self._told_to_wait_at: dict[int, float] = {}
        self._unanswered: list[Proposal] = []
        self._seen = 0
        self._progress = (ledger.tip, ledger.tip)
        self._retry_at = 0.0
        self._tries = 0

    @property
    def late(self) -> set[int]:
        """Whom people are shown that the table waits for, and may go on without. Perhaps me."""
        here = self._others().difference(self._away) - self._gone()
        return self.waiting.late.keys() & {self._me, *here}

    @property
    def removers(self) -> set[int]:
        """Who has gone on without me, as their own signed votes prove."""
        return self._nodes(self._ledger.left_behind_by()) if self._ledger.proposals else set()

    def hear(
        self,
        away: Mapping[int, float],
        unattended: Collection[int],
        scripted: Collection[int],
        now: float,
    ) -> None:
        if back := self._away.keys() - away.keys():
            self._retry_at = now
            self._tries = 0
            self.waiting.welcome_back(back, i_was_alone=self._is_alone())
        self._away = away
        self._unattended = unattended
        self._scripted = scripted
        self._catch_up(now)

    def absent_among(self, seats: Iterable[int], now: float) -> set[int]:
        """The nodes of these seats that the table may come to go on without."""
        self._catch_up(now)
        return self._nodes(seats) & self._absent()

    def answer(self, seats: Iterable[int], agree: bool, now: float) -> None:
        """Takes the word of the people here."""
        for node in self.absent_among(seats, now):
            if agree:
                self._consent.add(node)
                self._told_to_wait_at.pop(node, None)
            else:
                self._consent.discard(node)
                self._told_to_wait_at[node] = now
        self._retry_at = now

    def decide(self, now: float) -> Ballots:
        """The next votes to sign, if any."""
        self._catch_up(now)
        ledger = self._ledger
        if self.left_behind:
            return []
        for proposal in list(self._unanswered):
            silent = sorted(ledger.mine - proposal.seats - proposal.votes.keys())
            # A no to what is known to be dead would add nothing, and might be held against me.
            if not silent or (ledger.is_dead(proposal) and proposal.head in ledger.blocks):
                self._unanswered.remove(proposal)
            elif (agree := self._verdict(proposal, now)) is not None:
                self._unanswered.remove(proposal)
                places = (Place(ledger.game, proposal.round, proposal.head, s) for s in silent)
                return [(place, proposal.slot, agree) for place in places]
        return self._propose(now) if self._absent() or ledger.binding else []

    def question(self, now: float) -> Vote | None:
        ledger = self._ledger
        if ledger.over:
            return None
        self._catch_up(now)
        absent = self._absent()
        due = (n for n in absent if now >= self.asks_at(n) and self._is_beyond_help(n, now))
        unasked = {node for node in due if not self._agreed(node, now)}
        if unasked and self.stance.can_be_asked and not self._leaders(absent):
            about = unasked | (absent & self._away.keys()) - self._needing_no_word()
            return Vote(self._seats(about), not about & self._away.keys(), True)
        agreed = {node for node in self._consent if self._is_beyond_help(node, now)}
        about = self._nodes(ledger.binding.seats) if ledger.binding else agreed
        if about := about - self._needing_no_word():
            waiting_for = self.silent_voters() or self._seats(self.waiting.refusers(about))
            return Vote(self._seats(about), not about & self._away.keys(), False, waiting_for)
        return None

    def asks_at(self, node: int) -> float:
        """When people are asked about it without having raised the question."""
        is_proposed = any(node in self._nodes(proposal.seats) for proposal in self._unanswered)
        if is_proposed and (node in self._away or node in self._scripted):
            due = -math.inf
        elif node in self._away:
            due = self._away[node] + ASK_ABOUT_THE_AWAY_AFTER_S
        elif node in self.waiting.refusers(self._consent):
            due = math.inf  # it is a person's right to keep waiting
        else:
            due = self.waiting.asks_at(node)
        return max(due, self._snoozed_until(node))

    def silent_voters(self) -> tuple[int, ...]:
        binding = self._ledger.binding
        return self._ledger.silent_voters(binding) if binding else ()

    def deadline(self, now: float) -> float:
        urgent = self._unanswered or self._others() & (self._away.keys() | self._gone())
        return now + 0.25 if urgent and not self._ledger.over else math.inf

    def _catch_up(self, now: float) -> None:
        ledger = self._ledger
        round_before = self.waiting.round
        if len(ledger.proposals) > self._seen:
            self._unanswered += list(ledger.proposals.values())[self._seen :]
            self._seen = len(ledger.proposals)
        if self._progress != (progress := (ledger.tip, self._where_to_propose())):
            self._progress = progress
            self._retry_at = now
            self._tries = 0
        self.waiting.run({*self._away, *self._gone(), *self._consent}, self._unattended, now)
        if self._consent:
            # It holds while they are away, or for as long as this round has waited for them.
            same_round = self.waiting.round is round_before
            overdue = self.waiting.overdue() if same_round else set()
            self._consent &= self._others() & (self._away.keys() | overdue)
        self.stand_ins.follow(now)
        self.stand_ins.ask(self._in_need_of_a_stand_in(now), now)
        if (removers := self.removers) and not ledger.over:
            # Those removed with me may go on apart. One node's word alone never ends my game.
            rest = self._others() - self._gone()
            self.left_behind |= not rest or (len(removers) > 1 and rest <= self._away.keys())

    def _in_need_of_a_stand_in(self, now: float) -> Iterator[int]:
        """The late nodes that someone is about to go on without, which first get this chance."""
        for node in self.late.difference(self._scripted) - {self._me}:
            is_proposed = any(node in self._nodes(each.seats) for each in self._unanswered)
            if is_proposed or node in self._consent or now >= self._drops_at(node) - OBEYS_WITHIN_S:
                yield node

    def _is_beyond_help(self, node: int, now: float) -> bool:
        """Whether no stand-in could get the table moving."""
        if node in self._away or node in self._scripted or node in self._gone():
            return True
        return self.stand_ins.is_ignored_by(node, now)

    def _snoozed_until(self, node: int) -> float:
        """A "Wait" holds longer once nobody is awake to say it again."""
        holds_s = (
            _SNOOZE_S
            if self.stance.can_be_asked or self.stance.acts_alone
            else SLEEPERS_WAIT_HOLDS_S
        )
        return self._told_to_wait_at.get(node, -math.inf) + holds_s

    def _verdict(self, proposal: Proposal, now: float) -> bool | None:
        """Yes, no, or None while the person has yet to say."""
        ledger = self._ledger
        for seat in ledger.mine & proposal.votes.keys():
            return seat not in proposal.noes
        if ledger.is_dead(proposal) or not ledger.may_agree(proposal):
            return False
        nodes = self._nodes(proposal.seats)
        if not nodes:
            # Removing nobody only restarts the round, which is for a seat that nothing else frees.
            block = ledger.blocks[proposal.head]
            yeses = (p for p in self._perhaps_undecided(block) if proposal.proposer in p.votes)
            return any(self._silent_and_removed(yes, block) for yes in yeses)
        if set(self._seats(nodes)) != proposal.seats or not nodes <= self._absent():
            return False
        if any(now < self._snoozed_until(node) for node in nodes - self._gone()):
            return False
        undecided = {node for node in nodes if not self._agreed(node, now)}
        is_beyond_help = all(self._is_beyond_help(node, now) for node in nodes)
        if not undecided or (is_beyond_help and self._follows(proposal, nodes, now)):
            return True
        # With no word to wait for and no clock running, silence would only bind the proposer.
        has_a_clock = undecided <= self._away.keys() | self.waiting.stalled.keys()
        return None if has_a_clock or not self.stance.acts_alone or self._leaders(nodes) else False

    def _follows(self, proposal: Proposal, nodes: set[int], now: float) -> bool:
        """A leader may be the only person there: so not on a blip, nor if it is under suspicion."""
        leaders = self._leaders(nodes)
        away_since = (self._away[node] for node in (nodes & self._away.keys()) - self._gone())
        is_a_blip = any(now < since + ASK_ABOUT_THE_AWAY_AFTER_S for since in away_since)
        have_agreed = bool(leaders) and leaders <= proposal.votes.keys()
        wanted = self._ledger.latest_yes
        suspects = set(self.waiting.late)
        if wanted and wanted.head == self._ledger.tip.head:
            suspects |= self._nodes(wanted.seats)
        return have_agreed and not is_a_blip and leaders.isdisjoint(suspects)

    def _propose(self, now: float) -> Ballots:
        ledger = self._ledger
        absent = self._absent()
        if ledger.over or now < self._retry_at or not ledger.may_propose(self._me):
            return []
        binding = ledger.binding
        block = self._where_to_propose()
        kept = self._nodes(block.state.remaining) & absent
        nodes = {node for node in kept if self._agreed(node, now)}
        # A node that is away cannot vote, so nothing carries while it is kept.
        if (kept & self._away.keys()) - nodes:
            return []
        seats = set(self._seats(nodes))
        if binding:
            useful = bool(
                seats - binding.seats or self._silent_and_removed(binding, block) & absent
            )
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

    def _where_to_propose(self) -> Block[Any]:
        return self._ledger.furthest() if self._ledger.binding else self._ledger.tip

    def _needed(self) -> set[int]:
        """The seats worth removing. One that is out may nap until the rematch, if nothing waits."""
        facts = self._facts
        tip = self._ledger.tip
        waited_for = (*facts.awaited(tip), *facts.awaited_soon(tip))
        return {*facts.playing(), *waited_for, *self._ledger.farewells}

    def _perhaps_undecided(self, block: Block[Any]) -> Iterator[Proposal]:
        """At a head that I never verified, a removed seat's no may count for nothing."""
        ledger = self._ledger
        yield from ledger.undecided()
        unverified = (p for p in ledger.proposals.values() if p.head not in ledger.blocks)
        yield from (p for p in unverified if p.noes.isdisjoint(block.state.remaining))

    def _silent_and_removed(self, proposal: Proposal, block: Block[Any]) -> set[int]:
        """The voters whom a proposal waits for, and whom a crossed removal has dropped there."""
        silent = self._ledger.silent_voters(proposal)
        return self._nodes(seat for seat in silent if seat not in block.state.remaining)

    def _absent(self) -> set[int]:
        """All whom the table may go on without."""
        return self._others() & {*self._away, *self._gone(), *self.waiting.late, *self._consent}

    def _agreed(self, node: int, now: float) -> bool:
        """By the person's word, or unasked where the blame is clear."""
        if not self._is_beyond_help(node, now):
            return False
        if node in self._consent or node in self._needing_no_word():
            return True
        return not self._is_alone() and now >= self._drops_at(node)

    def _drops_at(self, node: int) -> float:
        """When this node would go on without that one unasked."""
        wait = self.stance.drop_after
        if wait is None:
            wait = UNATTENDED_DROP_AFTER_S if self.stance.acts_alone else math.inf
        since = self._away.get(node, self.waiting.stalled.get(node, math.inf))
        return max(since + wait, self._snoozed_until(node))

    def _needing_no_word(self) -> set[int]:
        """Those who have left, and those who are away and have no more cards to play."""
        if not self._away or self._is_alone():
            return self._gone()
        return self._gone() | (self._away.keys() - self._nodes(self._facts.playing()))

    def _leaders(self, without: Collection[int]) -> set[int]:
        """Whom I follow if I am out or cannot be asked: the people, and first those playing."""
        playing = self._facts.nodes_with_a_person_playing()
        others = self._others().difference(without)
        people = others.difference(self._unattended)
        if self._me in playing:
            return set() if self.stance.can_be_asked else people & playing or people
        # With no person among them, those still playing go by their clocks.
        by_the_clock = (
            set() if self.stance.can_be_asked else others & self._nodes(self._facts.playing())
        )
        return people & playing or by_the_clock

    def _is_alone(self) -> bool:
        return self._others() <= self._away.keys() | self._gone()

    def _gone(self) -> set[int]:
        return self._nodes(self._ledger.farewells) | self.removers

    def _others(self) -> set[int]:
        return self._nodes(self._ledger.tip.state.remaining) - {self._me}

    def _seats(self, nodes: Collection[int]) -> tuple[int, ...]:
        remaining = self._ledger.tip.state.remaining
        return tuple(seat for seat in remaining if self._facts.node_of[seat] in nodes)
