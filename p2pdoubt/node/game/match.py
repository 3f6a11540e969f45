"""One game as one node takes part in it: it feeds the ledger, signs, and tells its seats."""

import math
from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import replace

from p2pdoubt.api.commands import AnswerVote, GameCommand, OpenCards
from p2pdoubt.api.events import Away, Back, Ended, Event, Left, Paused, Started, Update
from p2pdoubt.api.views import Ending, GameView, Pausing, Result, Stage, TableView
from p2pdoubt.node.effects import Effect, JournalEntry, Notify
from p2pdoubt.node.game import views
from p2pdoubt.node.game.clock import LOOK_EVERY_S, GameClock
from p2pdoubt.node.game.decisions import Decisions, awaited, awaited_soon
from p2pdoubt.node.game.record import GameRecord, new_ledger
from p2pdoubt.node.presence import Presence
from p2pdoubt.node.removal.policy import RemovalPolicy
from p2pdoubt.node.removal.waiting import GameFacts, Waiting
from p2pdoubt.node.role import Role
from p2pdoubt.node.talk.tells import Tells
from p2pdoubt.protocol.crypto.group import encode_scalar
from p2pdoubt.protocol.ledger.chain import Block
from p2pdoubt.protocol.ledger.checks import Checks
from p2pdoubt.protocol.poker.keys import CardReader
from p2pdoubt.protocol.poker.referee import Referee
from p2pdoubt.protocol.poker.secrets import Secrets
from p2pdoubt.protocol.wire import features
from p2pdoubt.protocol.wire.messages import COUNTERSIGN, FAREWELL, MOVE, OPEN, Message, Place, Slot
from p2pdoubt.protocol.wire.roster import Roster
from p2pdoubt.rules.cards import IllegalMove
from p2pdoubt.rules.events import Removed
from p2pdoubt.rules.game import Game
from p2pdoubt.rules.house import NO_CLOCK_S
from p2pdoubt.rules.moves import Resign

# A deal that takes longer may have stopped at a fault which only another laptop has seen yet.
_AUDIT_AFTER_S = 5.0
OTHERS_MAY_PLAY_ON = "No cards can be opened while someone may still be playing this deal."


class Match:
    def __init__(
        self,
        packed_roster: bytes,
        seats: Mapping[int, Secrets],
        role: Role,
        now: float,
        checks: Checks | None = None,
    ) -> None:
        """`seats` are this laptop's: a person and any bots. A spectator has none."""
        self.packed_roster = packed_roster
        self.roster = roster = Roster.unpack(packed_roster)
        self.ledger = ledger = new_ledger(packed_roster, roster, seats, checks)
        self.game_record = GameRecord(ledger)
        self.seats = seats
        self.me = roster.people[min(seats)].run_by if seats else None
        self.result: Result | None = None
        self.pausing: Pausing | None = None
        clocks_s = self.game.rules.doubt_time + (self.game.rules.turn_time or 0)
        node_of = [player.run_by for player in roster.people]
        facts = GameFacts(node_of, awaited, lambda: self.game.active, clocks_s, awaited_soon)
        self._removal = RemovalPolicy(ledger, facts, role) if seats else None
        self._waiting = self._removal.waiting if self._removal else Waiting(ledger, facts)
        self._decisions = {seat: Decisions(seat) for seat in seats}
        self._clock = GameClock(now)
        self._tells = Tells()
        self._role = role
        self._no_resigning = ""
        self._practice = False
        self._unresponsive: dict[int, float] = {}  # nodes that beat, but take no part in this game
        self._holds_a_resignation = False  # anywhere in the log, which peers are sent whole
        self._presence = Presence()
        self._record_path: str | None = None
        self._effects: list[Effect] = []
        self._told = ledger.tip
        self._result_as_of = 0
        self._audit_at = now + _AUDIT_AFTER_S

    @property
    def game(self) -> Game:
        return self.ledger.tip.state.game

    @property
    def others(self) -> set[bytes]:
        """The other laptops that are neither removed nor gone for good."""
        chairs, left = self.roster.chairs, {self.me, *self.ledger.farewells}
        return {chairs[s].key for s in self.game.remaining if s not in left and not chairs[s].level}

    @property
    def needs(self) -> frozenset[str]:
        """The features without which no laptop can follow this game."""
        return self.roster.features.union([features.RESIGN] if self._holds_a_resignation else [])

    @property
    def removers(self) -> set[bytes]:
        return (
            {self.roster.keys[seat] for seat in self._removal.removers} if self._removal else set()
        )

    @property
    def quitters(self) -> tuple[int, ...]:
        """The people who said farewell while they held cards."""
        game, ledger = self.game, self.ledger
        gave_up = game.forfeited if ledger.over else (*game.forfeited, *game.active)
        return () if ledger.evidence else tuple(sorted(ledger.farewells.intersection(gave_up)))

    @property
    def awaits_openings(self) -> bool:
        """Whether a seat that promised to open its cards is free to, and has yet to."""
        if self._may_play_on():
            return False
        ledger = self.ledger
        promised = (seat for seat in ledger.tip.state.keys if self._has_promised(seat))
        staying = (seat for seat in promised if not self._has_left(seat))
        return any(not ledger.side_message(seat, OPEN) for seat in staying)

    def take(self) -> list[Effect]:
        effects, self._effects = self._effects, []
        return effects

    def adapt(self, role: Role, *, practice: bool, no_resigning: str) -> None:
        self._role, self._no_resigning = role, no_resigning
        self._practice = practice
        if self._removal and self.me is not None:
            self._removal.role = role
            no_clock = practice and self.game.rules.doubt_time == NO_CLOCK_S
            extra_s = math.inf if no_clock else role.extra_doubt_s
            self._decisions[self.me].allow_extra(extra_s, by_hand=not role.acts_alone)

    def receive(self, signed: bytes, now: float, past: bool = False) -> None:
        """Raises Malformed for bytes that no seat signed."""
        message = Message.read(signed, self.roster.keys)
        if self._add(message, now, past) and self.seats:
            self._effects.append(JournalEntry("message", signed))

    def restore(self, signed: bytes, now: float) -> None:
        self._add(Message.read(signed, self.roster.keys), now, past=True)

    def hear(self, presence: Presence, now: float) -> None:
        before, self._presence = self._away(), presence
        away = self._away()
        self._tell_the_policy(now)
        if self._removal is None:
            self._waiting.welcome_back(before.keys() - away.keys(), i_was_alone=False)
        if self.result:
            return
        for seat in self.game.remaining:
            if (seat in away) != (seat in before) and not self._has_left(seat):
                self._tell(self.me, Away(seat) if seat in away else Back(seat), now)

    def miss(self, nodes: Collection[bytes], now: float) -> None:
        """These are heard, but take no part in this game. They count as away."""
        seats = [seat for seat, key in enumerate(self.roster.keys) if key in nodes]
        if seats != list(self._unresponsive):
            self._unresponsive = {seat: self._unresponsive.get(seat, now) for seat in seats}
            self._tell_the_policy(now)

    def command(self, seat: int | None, command: GameCommand, now: float) -> None:
        """Raises IllegalMove, and then changes nothing."""
        tip = self.ledger.tip
        if seat is None or self._removal is None:
            raise IllegalMove("You are only watching.")
        if isinstance(command, OpenCards):
            if tip.state.authors or not tip.state.keys or self.ledger.evidence:
                raise IllegalMove("Cards can be opened only after a game is played to its end.")
            if self._may_play_on():
                raise IllegalMove(OTHERS_MAY_PLAY_ON)
            self._open(list(self.seats), now)
        elif isinstance(command, AnswerVote):
            if not all(0 <= other < len(self.roster.chairs) for other in command.seats):
                raise IllegalMove("There is no such seat.")
            time = self._clock.time(now)
            if not self._removal.answer(command.seats, command.agree, time) and command.agree:
                raise IllegalMove("Only a player who is away or holds the game up can be removed.")
        elif isinstance(command, Resign) and self._no_resigning:
            raise IllegalMove(self._no_resigning)
        else:
            self._decisions[seat].command(tip, self.seats[seat].view(tip.state), command)

    def lift(self, seat: int, count: int, now: float) -> bool:
        """Whether that is news that the table may see."""
        lifted = self._tells.lift(self.game, seat, count) if self.game.rules.tells else None
        if lifted:
            self._tell(self.me, lifted, now)
        return lifted is not None

    def hear_of_choosing(self, seat: int, now: float) -> None:
        self._waiting.hear_of_choosing(seat, self._clock.time(now))

    def pause(self, pausing: Pausing | None, event: Paused, now: float) -> None:
        self.pausing = pausing
        self._clock.run(pausing is None, now)
        for seat in self.seats or [None]:
            self._tell(seat, event, now)

    def saved(self, path: str) -> None:
        self._record_path = path

    def say_farewell(self, now: float) -> None:
        if self.me is not None and self.me not in self.ledger.farewells:
            self._sign(self.ledger.place(self.me, self.ledger.path[0]), (FAREWELL,), None, now)

    def close(self, now: float) -> None:
        """The result stands from here on."""
        if self.ledger.evidence:
            self.say_farewell(now)  # for any seat that removed the cheat in time, and so plays on
        self.ledger.close()

    def work(self, now: float) -> bool:
        """Signs one step's messages, if any are due, so that each goes out before the next."""
        ledger, removal = self.ledger, self._removal
        if now >= self._audit_at:
            ledger.audit()
        self._watch_the_thinker(now)
        if removal is None:
            self._follow_the_table(now)
            self._waiting.run((), (), self._clock.time(now))
        elif self.result is None or ledger.over:
            ballots = removal.decide(self._clock.time(now))
            for place, slot, agree in ballots:
                self._sign(place, slot, agree, now)
            if ballots or (not ledger.over and not removal.left_behind and self._move(now)):
                return True
        if ledger.over or (removal and removal.left_behind):
            self._conclude(now)
        return False

    def deadline(self, now: float) -> float:
        if self.result:
            return math.inf
        times = [each.deadline(self.ledger.tip) for each in self._decisions.values()]
        times += [self._removal.deadline(self._clock.time(now))] if self._removal else []
        due = self.pausing.ends_at if self.pausing else self._clock.real(min(times, default=None))
        return min(now + LOOK_EVERY_S, math.inf if due is None else due)

    def view(self, seat: int | None, now: float, block: Block[Referee] | None = None) -> GameView:
        block = block or self.ledger.tip
        hand = () if seat is None else self.seats[seat].view(block.state).hand
        view = views.of_block(self.roster, block, seat, hand, self._away(), self.ledger.farewells)
        if self.result:
            return replace(view, stage=Stage.OVER, result=self.result, record=self._record_path)
        if block is not self.ledger.tip or self.ledger.over:
            return view
        view = views.at_the_tip(view, block, self._tells, self.pausing, self._clock)
        if seat is not None:
            decisions = self._decisions[seat]
            view = views.with_decisions(view, block, decisions, self._clock, self._no_resigning)
        if self._removal and seat == self.me and self.others:
            view = views.with_votes(view, self._removal, self._clock, now)
        elif seat is None:
            late = self._waiting.late.keys() - self._away().keys() - self.ledger.farewells
            view = views.with_the_late(view, late, self._waiting.asks_at, self._clock)
        return replace(view, voted_on=tuple(sorted(self.ledger.voted_on())))

    def _away(self) -> dict[int, float]:
        away, chairs = self._presence.away, enumerate(self.roster.chairs)
        return {seat: away[chair.laptop] for seat, chair in chairs if chair.laptop in away}

    def _tell_the_policy(self, now: float) -> None:
        if self._removal:
            time, presence = self._clock.time(now), self._presence
            seats = {key: seat for seat, key in enumerate(self.roster.keys)}
            away = {seats[key]: at for key, at in presence.away.items() if key in seats}
            silent = {s: self._clock.time_at(at) for s, at in (self._unresponsive | away).items()}
            unattended = [seats[key] for key in presence.unattended & seats.keys()]
            self._removal.hear(silent, unattended, time)

    def _has_left(self, seat: int) -> bool:
        return self.roster.people[seat].run_by in self.ledger.farewells

    def _watch_the_thinker(self, now: float) -> None:
        tip, game = self.ledger.tip, self.game
        decides = tip.state.stage in (Stage.PLAY, Stage.CALL) and awaited(tip) == (game.turn,)
        thinking = decides and game.rules.tells and game.turn not in self._away()
        self._tells.watch(game, thinking, self._clock.time(now))

    def _move(self, now: float) -> bool:
        tip = self.ledger.tip
        for seat, decisions in self._decisions.items():
            view = self.seats[seat].view(tip.state)
            for event in decisions.tick(tip, view, self._clock.time(now)):
                self._tell(seat, event, now)
        if self.ledger.binding:
            return False
        for seat in (s for s in tip.state.authors if s in self.seats and s not in tip.moves):
            place = self.ledger.place(seat)
            if body := self._decisions[seat].message(tip, self.seats[seat], place.context):
                self._sign(place, (MOVE,), body, now)
                return True
        for secrets in self.seats.values():
            secrets.prepare(tip.state)
        return False

    def _sign(self, place: Place, slot: Slot, body: object, now: float) -> None:
        message = Message.sign(self.seats[place.author].signer, place, slot, body)
        self._effects.append(JournalEntry("message", message.signed, sync=True))
        # The bots' messages are checked like anyone's.
        mine = place.author == self.me
        own = self.seats[place.author].shuffler(self.ledger.tip.state) if mine else None
        self._add(message, now, past=False, own=own)

    def _add(self, message: Message, now: float, past: bool, own: object = None) -> bool:
        block, author = self.ledger.blocks.get(message.place.head), message.author
        had_left = author in self.ledger.farewells
        if not self.ledger.add(message, own):
            return False
        if block and author in self._decisions and block.moves.get(author) is message:
            self._decisions[author].note(block, message)
        if block and block.child and block.child.state.game.resigned:
            self._holds_a_resignation = True
        leaves = author in self.ledger.farewells and not had_left and author != self.me
        if leaves and not self.ledger.over and author in self.game.remaining:
            self._tell(self.me, Left(author), now, past=past)
        self._narrate(now, past)
        return True

    def _narrate(self, now: float, past: bool) -> None:
        """Tells each of my seats what happened at each head that is new on the path."""
        time = self._clock.time(now)
        while not self.ledger.on_path(self._told) and self._told.parent:
            self._told = self._told.parent
        for block in self.ledger.path[self._told.round + 1 :]:
            before, after, self._told = self._told.state, block.state, block
            seen = [late for e in after.events for late in self._tells.observe(e, after.game, time)]
            for seat in self.seats or [None]:
                if after.words and not before.words:
                    self._tell(seat, Started(), now, block, past)
                for event in after.events:
                    told: list[Event] = [event]
                    if seat is not None:
                        mine = self.seats[seat].sees(event, before, after)
                        told = [mine, *self._decisions[seat].observe(event, time)]
                    for each in told:
                        self._tell(seat, each, now, block, past)
            for hesitated in seen:
                self._tell(self.me, hesitated, now, block, past)

    def _tell(
        self,
        seat: int | None,
        event: Event,
        now: float,
        block: Block[Referee] | None = None,
        past: bool = False,
    ) -> None:
        update = Update(TableView(game=self.view(seat, now, block)), event, past)
        self._effects.append(Notify(update, None if seat == self.me else seat))

    def _follow_the_table(self, now: float) -> None:
        """A spectator has no vote to guide it, so it goes where most of the seats say they are."""
        ledger, heads = self.ledger, self._presence.heads.values()
        blocks = [ledger.blocks[head] for head in heads if head in ledger.blocks]
        elsewhere = Counter(block for block in blocks if not ledger.on_path(block))
        if 2 * elsewhere.total() > len(heads) and not self.result:
            ledger.follow(elsewhere.most_common(1)[0][0])
            ledger.settle()
            self._narrate(now, past=False)

    def _conclude(self, now: float) -> None:
        ledger, first = self.ledger, self.result is None
        if ledger.over and not ledger.evidence:
            if first:
                self._countersign(now)
            if not self._may_play_on():
                self._open([seat for seat in self.seats if self._has_promised(seat)], now)
        if first and not ledger.over:
            for seat in self.seats:
                self._tell(self.me, Removed(seat, self.game.counts[seat]), now)
        if first or self._result_as_of != len(ledger.log):
            state, self._result_as_of = ledger.tip.state, len(ledger.log)
            own = (
                {} if self.me is None else {self.me: CardReader(self.seats[self.me].secret(state))}
            )
            result = self.game_record.result(own, Ending.REMOVED)
            self.result = replace(result, may_play_on=self._may_play_on())
        if first:
            self._tell(self.me, Ended(), now)

    def _countersign(self, now: float) -> None:
        """Its body promises an opening, so that the others stay to put that in their records."""
        for seat in self.seats:
            # A bot's hand holds what it picked up from its people, which a watcher must not see.
            opens = self._role.opens_cards or (self._practice and seat != self.me)
            if not self.ledger.side_message(seat, COUNTERSIGN):
                self._sign(self.ledger.place(seat), (COUNTERSIGN,), True if opens else None, now)

    def _has_promised(self, seat: int) -> bool:
        countersignature = self.ledger.side_message(seat, COUNTERSIGN)
        return countersignature is not None and countersignature.body is True

    def _may_play_on(self) -> tuple[int, ...]:
        """The laptops whose live hands could be worked out from an opened key of this deal."""
        dealt_in = {self.roster.people[seat].run_by for seat in self.ledger.tip.state.keys}
        return tuple(self.ledger.may_play_on(dealt_in))

    def _open(self, seats: list[int], now: float) -> None:
        state = self.ledger.tip.state
        for seat in seats:
            if state.keys and not self.ledger.side_message(seat, OPEN):
                secret = encode_scalar(self.seats[seat].secret(state))
                self._sign(self.ledger.place(seat), (OPEN,), secret, now)
