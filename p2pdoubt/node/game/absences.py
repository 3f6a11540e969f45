"""Which laptops are away from one game or late in it, and what this laptop does about that.

Heartbeats name a laptop by its key, and tell the real time. The removal policy names it by its lead
seat, and goes by the game's clock. This module translates from the one to the other.
"""

from collections import Counter
from collections.abc import Collection
from dataclasses import replace

from p2pdoubt.api.views import GameView
from p2pdoubt.node.game import views
from p2pdoubt.node.game.clock import GameClock
from p2pdoubt.node.game.decisions import awaited, awaited_soon
from p2pdoubt.node.presence import Presence
from p2pdoubt.node.removal.policy import RemovalPolicy, VotingMode
from p2pdoubt.node.removal.waiting import GameFacts, Waiting
from p2pdoubt.protocol.ledger.chain import Block
from p2pdoubt.protocol.ledger.ledger import Ledger
from p2pdoubt.protocol.poker.referee import Referee
from p2pdoubt.protocol.wire.roster import Roster


class Absences:
    """A laptop that only watches has no vote and so no `policy`, but it too sees who is late."""

    def __init__(self, ledger: Ledger[Referee], roster: Roster, clock: GameClock) -> None:
        rules = ledger.tip.state.game.rules
        facts = GameFacts(
            laptop_of=[player.run_by for player in roster.people],
            awaited=awaited,
            playing=lambda: ledger.tip.state.game.active,
            clocks_s=rules.doubt_time + (rules.turn_time or 0),
            awaited_soon=awaited_soon,
            bots=roster.bots,
        )
        self.policy = RemovalPolicy(ledger, facts, VotingMode()) if ledger.mine else None
        self.waiting = self.policy.waiting if self.policy else Waiting(ledger, facts)
        self._ledger = ledger
        self._roster = roster
        self._clock = clock
        self._presence = Presence()
        self._unresponsive: dict[int, float] = {}  # laptops that beat but take no part, since when

    @property
    def removers(self) -> set[bytes]:
        """The keys of the laptops that have gone on without this one."""
        seats = self.policy.removers if self.policy else ()
        return {self._roster.laptop_of[seat] for seat in seats}

    def away(self) -> dict[int, float]:
        """The seats whose laptops are silent, each with when it was last heard."""
        away = self._presence.away
        chairs = enumerate(self._roster.chairs)
        return {seat: away[chair.laptop] for seat, chair in chairs if chair.laptop in away}

    def why_no_resigning(self, others: set[bytes]) -> str:
        """Why no seat may resign just now, or "". `others` are the laptops still in the game."""
        if others and others <= self._presence.away.keys():
            return "Nobody else is in reach to hear you resign: wait for them, or leave."
        return ""

    def hear(self, presence: Presence, now: float) -> None:
        self._forgive_restarts(presence)
        before = self.away()
        self._presence = presence
        if self.policy:
            self._tell_the_policy(now)
        else:
            self.waiting.welcome_back(before.keys() - self.away().keys(), i_was_alone=False)

    def count_as_away(self, laptops: Collection[bytes], now: float) -> None:
        """Names the laptops that are heard, but take no part in this game."""
        seats = [self._roster.lead_seat(key) for key in self._roster.laptops if key in laptops]
        if seats != list(self._unresponsive):
            self._unresponsive = {seat: self._unresponsive.get(seat, now) for seat in seats}
            self._tell_the_policy(now)

    def hear_of_choosing(self, seat: int, now: float) -> None:
        self.waiting.hear_of_choosing(seat, self._clock.time(now))

    def may_go_on_without(self, seats: Collection[int], now: float) -> bool:
        return bool(self.policy and self.policy.absent_among(seats, self._clock.time(now)))

    def answer_vote(self, seats: Collection[int], agree: bool, now: float) -> None:
        if self.policy:
            self.policy.answer(seats, agree, self._clock.time(now))

    def ask_for_stand_ins(self, seats: Collection[int], now: float) -> bool:
        """Asks for a bot at each of these seats that really is late, and says whether any is."""
        if self.policy is None:
            return False
        players = enumerate(self._roster.people)
        laptops = {player.run_by for seat, player in players if seat in seats}
        return self.policy.stand_ins.ask(laptops, self._clock.time(now))

    def stand_ins_wanted(self, me: int | None) -> list[int]:
        """The lead seats of the other laptops that must be asked to seat a stand-in."""
        return sorted(self.policy.stand_ins.asked - {me}) if self.policy else []

    def add_to(self, view: GameView, now: float) -> GameView:
        """The view, with who is late and any vote about that."""
        if self.policy is None:
            late = self.waiting.late.keys() - self.away().keys() - self._ledger.farewells
            return views.with_the_late(view, late, self.waiting.asks_at, self._clock)
        policy = self.policy
        vote = policy.question(self._clock.time(now))
        silent = policy.silent_voters() if vote else ()
        view = replace(
            view,
            vote=vote,
            waiting_for=silent or view.waiting_for,
            stand_in_asked=bool(policy.stand_ins.asked & policy.late),
        )
        return views.with_the_late(view, policy.late, policy.asks_at, self._clock)

    def where_most_have_gone(self) -> Block[Referee] | None:
        """The block that the laptops' heartbeats name, if most name one that is off my path."""
        ledger = self._ledger
        heads = [head for key, head in self._presence.heads.items() if key in self._roster.laptops]
        blocks = [ledger.blocks[head] for head in heads if head in ledger.blocks]
        elsewhere = Counter(block for block in blocks if not ledger.on_path(block))
        if 2 * elsewhere.total() <= len(heads):
            return None
        block, _ = elsewhere.most_common(1)[0]
        return block

    def _forgive_restarts(self, presence: Presence) -> None:
        """A laptop that has resumed counts its lateness afresh, even if it was never missed."""
        for key, earlier in self._presence.incarnations.items():
            if key in self._roster.laptops and presence.incarnations.get(key, earlier) > earlier:
                self.waiting.welcome_back([self._roster.lead_seat(key)], i_was_alone=False)

    def _tell_the_policy(self, now: float) -> None:
        if self.policy is None:
            return
        time = self._clock.time(now)
        presence = self._presence
        seats = {key: self._roster.lead_seat(key) for key in self._roster.laptops}
        away = {seats[key]: at for key, at in presence.away.items() if key in seats}
        silent = {seat: self._clock.time_at(at) for seat, at in (self._unresponsive | away).items()}
        unattended = [seats[key] for key in presence.unattended & seats.keys()]
        scripted = [seats[key] for key in presence.scripted & seats.keys()]
        self.policy.hear(silent, unattended, scripted, time)
