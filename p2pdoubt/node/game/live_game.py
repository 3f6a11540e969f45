"""One game as one laptop takes part in it: it feeds the ledger, signs, and tells its seats."""

import math
from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace

from p2pdoubt.api.commands import GameCommand, OpenCards
from p2pdoubt.api.events import Away, Back, Ended, Event, Left, Paused
from p2pdoubt.api.views import Ending, GameView, Pausing, Result, Stage
from p2pdoubt.node.effects import JournalEntry
from p2pdoubt.node.game import views
from p2pdoubt.node.game.clock import LOOK_EVERY_S, GameClock
from p2pdoubt.node.game.decisions import Decisions, awaited, awaited_soon
from p2pdoubt.node.game.narrator import Narrator
from p2pdoubt.node.game.openings import Openings
from p2pdoubt.node.game.record import GameRecord, new_ledger
from p2pdoubt.node.presence import Presence
from p2pdoubt.node.removal.policy import RemovalPolicy, Stance
from p2pdoubt.node.removal.waiting import GameFacts, Waiting
from p2pdoubt.node.role import Role
from p2pdoubt.node.talk.tells import Tells
from p2pdoubt.protocol.crypto.group import encode_scalar
from p2pdoubt.protocol.ledger.chain import Block
from p2pdoubt.protocol.poker.keys import CardReader
from p2pdoubt.protocol.poker.referee import Referee
from p2pdoubt.protocol.poker.secrets import Secrets
from p2pdoubt.protocol.wire.messages import (
    COUNTERSIGN,
    FAREWELL,
    MOVE,
    OPEN,
    Message,
    Place,
    Slot,
    game_of,
)
from p2pdoubt.protocol.wire.roster import Roster
from p2pdoubt.rules.cards import IllegalMove
from p2pdoubt.rules.events import Removed
from p2pdoubt.rules.game import Game
from p2pdoubt.rules.house import NO_CLOCK_S
from p2pdoubt.rules.moves import Resign

# A deal that takes longer may have stopped at a fault which only another laptop has seen yet.
_AUDIT_AFTER_S = 5.0


@dataclass(frozen=True)
class Company:
    """Who is at this laptop for a game, which may change at any time."""

    roles: Mapping[int, Role] = field(default_factory=dict)  # of its people, by seat
    departed: Collection[int] = ()  # the seats of those who have left for good
    stance: Stance = field(default_factory=Stance)
    has_watchers: bool = False
    practice: bool = False
    show_hands: bool = False  # the host's setting, which bots with no person here follow


class LiveGame:
    def __init__(self, packed_roster: bytes, seats: Mapping[int, Secrets], now: float) -> None:
        """`seats` are those of this laptop's people and bots. One that only watches has none."""
        self.packed_roster = packed_roster
        self.roster = roster = Roster.unpack(packed_roster)
        self.ledger = ledger = new_ledger(packed_roster, roster, seats)
        self.game_record = GameRecord(ledger)
        self.openings = Openings(ledger, roster)
        self.seats = seats
        self.me = roster.people[min(seats)].run_by if seats else None  # this laptop's lead seat
        self.result: Result | None = None  # as anyone can know it
        self.pausing: Pausing | None = None
        clocks_s = self.game.rules.doubt_time + (self.game.rules.turn_time or 0)
        node_of = [player.run_by for player in roster.people]
        self._bots = [seat for seat, chair in enumerate(roster.chairs) if chair.level]
        facts = GameFacts(
            node_of, awaited, lambda: self.game.active, clocks_s, awaited_soon, self._bots
        )
        self._removal = RemovalPolicy(ledger, facts, Stance()) if seats else None
        self._waiting = self._removal.waiting if self._removal else Waiting(ledger, facts)
        self._decisions = {seat: Decisions(seat) for seat in seats}
        self._clock = GameClock(now)
        self._tells = Tells()
        self._narrator = Narrator(ledger, seats, self._decisions, self._tells)
        self._company = Company()
        self._unresponsive: dict[int, float] = {}  # nodes that beat, but take no part in this game
        self._presence = Presence()
        self._record_path: str | None = None
        self._entries: list[JournalEntry] = []
        self._told: list[tuple[GameView, Event | None, bool]] = []
        self._own_results: dict[int, Result] = {}
        self._result_as_of = 0
        self._answers_told: object = None
        self._audit_at = now + _AUDIT_AFTER_S

    @property
    def game(self) -> Game:
        return self.ledger.tip.state.game

    @property
    def others(self) -> set[bytes]:
        """The other laptops that are neither removed nor gone for good."""
        staying = (s for s in self.game.remaining if s not in self.seats and not self._has_left(s))
        return {self.roster.nodes[seat] for seat in staying}

    @property
    def removers(self) -> set[bytes]:
        seats = self._removal.removers if self._removal else ()
        return {self.roster.nodes[seat] for seat in seats}

    @property
    def quitters(self) -> tuple[int, ...]:
        """The people whose laptop said farewell while they held cards."""
        if self.ledger.evidence:
            return ()
        game = self.game
        gave_up = game.forfeited if self.ledger.over else (*game.forfeited, *game.active)
        return tuple(sorted(s for s in gave_up if self._has_left(s) and s not in self._bots))

    @property
    def stand_ins_wanted(self) -> list[int]:
        """The lead seats of the other laptops that must be asked for one."""
        return sorted(self._removal.stand_ins.asked - {self.me}) if self._removal else []

    def take(self) -> tuple[list[JournalEntry], list[tuple[GameView, Event | None, bool]]]:
        """What to store, and what to tell: a seat's view, an event, and whether that is past."""
        entries = self._entries
        self._entries = []
        told = self._told
        self._told = []
        return entries, told

    def adapt(self, company: Company) -> None:
        self._company = company
        if self._removal:
            self._removal.stance = company.stance
        no_clock = company.practice and self.game.rules.doubt_time == NO_CLOCK_S
        for seat, role in company.roles.items():
            extra_s = math.inf if no_clock else role.extra_doubt_s
            self._decisions[seat].allow_extra(extra_s, by_hand=not role.acts_alone)

    def receive(self, signed: bytes, now: float, past: bool = False) -> None:
        """Raises Malformed for bytes that no seat signed."""
        message = Message.read(signed, self.roster.keys)
        if self._add(message, now, past) and self.seats:
            self._entries.append(JournalEntry("message", signed))

    def restore(self, signed: bytes, now: float) -> None:
        """A journal may also hold the hands that were opened after the game before."""
        if game_of(signed) == self.ledger.game:
            self._add(Message.read(signed, self.roster.keys), now, past=True)

    def hear(self, presence: Presence, now: float) -> None:
        self._forgive_restarts(presence)
        before = self._away()
        self._presence = presence
        away = self._away()
        self._tell_the_policy(now)
        if self._removal is None:
            self._waiting.welcome_back(before.keys() - away.keys(), i_was_alone=False)
        if self.result:
            return
        for seat in self.game.remaining:
            if (seat in away) != (seat in before) and not self._has_left(seat):
                self._tell_the_people(Away(seat) if seat in away else Back(seat), now)

    def miss(self, nodes: Collection[bytes], now: float) -> None:
        """These are heard, but take no part in this game. They count as away."""
        seats = [self.roster.lead_seat(key) for key in self.roster.laptops if key in nodes]
        if seats != list(self._unresponsive):
            self._unresponsive = {seat: self._unresponsive.get(seat, now) for seat in seats}
            self._tell_the_policy(now)

    def command(self, seat: int | None, command: GameCommand, now: float) -> None:
        """Raises IllegalMove, and then changes nothing."""
        tip = self.ledger.tip
        if seat is None:
            raise IllegalMove("You are only watching.")
        if isinstance(command, OpenCards):
            self._open(self.openings.asked_for_by(seat), now)
        elif isinstance(command, Resign) and (why_not := self._why_no_resigning()):
            raise IllegalMove(why_not)
        else:
            self._decisions[seat].command(tip, self.seats[seat].view(tip.state), command)

    def may_go_on_without(self, seats: Collection[int], now: float) -> bool:
        return bool(self._removal and self._removal.absent_among(seats, self._clock.time(now)))

    def answer_vote(self, seats: Collection[int], agree: bool, now: float) -> None:
        if self._removal:
            self._removal.answer(seats, agree, self._clock.time(now))

    def ask_for_stand_ins(self, seats: Collection[int], now: float) -> bool:
        """Says whether any of them really is late."""
        laptops = {player.run_by for seat, player in enumerate(self.roster.people) if seat in seats}
        return bool(self._removal and self._removal.stand_ins.ask(laptops, self._clock.time(now)))

    def late_seats(self, now: float) -> tuple[int, ...]:
        return self.view(None, now).late

    def seats_for_a_stand_in(self, now: float) -> list[int]:
        """My people whose countdown has ended, if one was asked for or they are asleep."""
        removal = self._removal
        me = self.me
        roles = self._company.roles
        if removal is None or me is None or self._company.stance.acts_alone:
            return []
        if not removal.stand_ins.has_run_out(me, self._clock.time(now)):
            return []
        late = [s for s in self.late_seats(now) if s in roles and roles[s].bot_level is None]
        tip = self.ledger.tip
        if not (self.ledger.voted_on() or set(awaited(tip)).isdisjoint(self.seats)):
            # The laptop is late as a whole, but most of its seats are about to answer unaided.
            late = [seat for seat in late if self._decisions[seat].waits_for_its_player(tip)]
        return [seat for seat in late if me in removal.stand_ins.asked or roles[seat].asleep]

    def retell(self, seat: int | None, now: float) -> list[tuple[GameView, Event]]:
        """All that has happened so far, for someone who has only now come to a screen."""
        tellings = self._narrator.retell(seat)
        return [(self.view(seat, now, block), event) for _, event, block in tellings]

    def lift(self, seat: int, count: int, now: float) -> bool:
        """Whether that is news that the table may see."""
        lifted = self._tells.lift(self.game, seat, count) if self.game.rules.tells else None
        if lifted:
            self._tell_the_people(lifted, now)
        return lifted is not None

    def hear_of_waving(self, seat: int, play: int) -> None:
        self._tells.wave_on(seat, play)

    def hear_of_choosing(self, seat: int, now: float) -> None:
        self._waiting.hear_of_choosing(seat, self._clock.time(now))

    def pause(self, pausing: Pausing | None, event: Paused, now: float) -> None:
        self.pausing = pausing
        self._clock.run(pausing is None, now)
        for seat in self._audience():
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
        ledger = self.ledger
        removal = self._removal
        if now >= self._audit_at:
            ledger.audit()
        self._watch_the_thinker(now)
        self._tell_the_next_player_of_answers(now)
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
            result = self._result_for(seat, self.result)
            return replace(view, stage=Stage.OVER, result=result, record=self._record_path)
        if block is not self.ledger.tip or self.ledger.over:
            return view
        view = views.at_the_tip(view, block, self._tells, self.pausing, self._clock)
        view = replace(view, voted_on=tuple(sorted(self.ledger.voted_on())))
        if seat is not None:
            decisions = self._decisions[seat]
            no_resigning = self._why_no_resigning()
            view = views.with_decisions(view, block, decisions, self._clock, no_resigning)
        if self._removal is None:
            late = self._waiting.late.keys() - self._away().keys() - self.ledger.farewells
            return views.with_the_late(view, late, self._waiting.asks_at, self._clock)
        if seat in self._bots or self._keeps_nobody_waiting():
            return view
        return views.with_votes(view, self._removal, self._clock, now)

    def _keeps_nobody_waiting(self) -> bool:
        """Whether the laptop's own player is alone with its bots."""
        seated = [self.roster.chairs[seat] for seat in self.seats if seat not in self._bots]
        is_alone = len(seated) == 1 and not seated[0].via
        return is_alone and not (self.others or self._company.has_watchers)

    def _result_for(self, seat: int | None, public: Result) -> Result:
        """With the cards that this seat alone knows."""
        if seat is None or seat in public.opened or seat in self._bots:
            return public
        if seat not in self._own_results:
            own = {seat: CardReader(self.seats[seat].secret(self.ledger.tip.state))}
            self._own_results[seat] = replace(public, plays=self.game_record.result(own).plays)
        return self._own_results[seat]

    def _why_no_resigning(self) -> str:
        if self._presence.away and set() < self.others <= self._presence.away.keys():
            return "Nobody else is in reach to hear you resign: wait for them, or leave."
        return ""

    def _away(self) -> dict[int, float]:
        away = self._presence.away
        chairs = enumerate(self.roster.chairs)
        return {seat: away[chair.laptop] for seat, chair in chairs if chair.laptop in away}

    def _forgive_restarts(self, presence: Presence) -> None:
        """A laptop that has resumed counts its lateness afresh, even if it was never missed."""
        for key, earlier in self._presence.incarnations.items():
            if key in self.roster.laptops and presence.incarnations.get(key, earlier) > earlier:
                self._waiting.welcome_back([self.roster.lead_seat(key)], i_was_alone=False)

    def _tell_the_policy(self, now: float) -> None:
        if self._removal:
            time = self._clock.time(now)
            presence = self._presence
            seats = {key: self.roster.lead_seat(key) for key in self.roster.laptops}
            away = {seats[key]: at for key, at in presence.away.items() if key in seats}
            silent = {s: self._clock.time_at(at) for s, at in (self._unresponsive | away).items()}
            unattended = [seats[key] for key in presence.unattended & seats.keys()]
            scripted = [seats[key] for key in presence.scripted & seats.keys()]
            self._removal.hear(silent, unattended, scripted, time)

    def _has_left(self, seat: int) -> bool:
        return self.roster.people[seat].run_by in self.ledger.farewells

    def _watch_the_thinker(self, now: float) -> None:
        tip = self.ledger.tip
        game = self.game
        decides = tip.state.stage in (Stage.PLAY, Stage.CALL) and awaited(tip) == (game.turn,)
        thinking = decides and game.rules.tells and game.turn not in self._away()
        self._tells.watch(game, thinking, self._clock.time(now))

    def _tell_the_next_player_of_answers(self, now: float) -> None:
        """Letting a play go is no event, but a bot that waits out the claim must hear of it."""
        tip = self.ledger.tip
        game = self.game
        answers = tip.head, len(tip.moves), self._tells.waved_on(game)
        is_a_bot_next = tip.state.stage is Stage.CALL and game.turn in self._bots
        if is_a_bot_next and game.turn in self.seats and answers != self._answers_told:
            self._answers_told = answers
            self._tell(game.turn, None, now)

    def _move(self, now: float) -> bool:
        tip = self.ledger.tip
        for seat, decisions in self._decisions.items():
            if seat in self._company.departed:
                decisions.give_up(tip)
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
        self._entries.append(JournalEntry("message", message.signed, sync=True))
        # The messages of this laptop's other seats are checked like anyone's.
        mine = place.author == self.me
        own = self.seats[place.author].shuffler(self.ledger.tip.state) if mine else None
        self._add(message, now, past=False, own=own)

    def _add(self, message: Message, now: float, past: bool, own: object = None) -> bool:
        block = self.ledger.blocks.get(message.place.head)
        author = message.author
        had_left = author in self.ledger.farewells
        if not self.ledger.add(message, own):
            return False
        if block and author in self._decisions and block.moves.get(author) is message:
            self._decisions[author].note(block, message)
        if author in self.ledger.farewells and not had_left and not self.ledger.over:
            for seat in self.roster.seats_on(self.roster.nodes[author]):
                if seat in self.game.remaining and seat not in (*self.seats, *self._bots):
                    self._tell_the_people(Left(seat), now, past)
        self._narrate(now, past)
        return True

    def _audience(self) -> list[int | None]:
        """The seats that are told of the game. None stands for everyone who only watches."""
        return [*self.seats, None] if self._company.has_watchers else [*self.seats]

    def _narrate(self, now: float, past: bool) -> None:
        for seat, event, block in self._narrator.news(self._audience(), self._clock.time(now)):
            self._tell(seat, event, now, block, past)

    def _tell_the_people(self, event: Event, now: float, past: bool = False) -> None:
        for seat in self._audience():
            if seat not in self._bots:
                self._tell(seat, event, now, past=past)

    def _tell(
        self,
        seat: int | None,
        event: Event | None,
        now: float,
        block: Block[Referee] | None = None,
        past: bool = False,
    ) -> None:
        self._told.append((self.view(seat, now, block), event, past))

    def _follow_the_table(self, now: float) -> None:
        """A spectator has no vote to guide it, so it goes where most of the seats say they are."""
        ledger = self.ledger
        heads = [head for key, head in self._presence.heads.items() if key in self.roster.laptops]
        blocks = [ledger.blocks[head] for head in heads if head in ledger.blocks]
        elsewhere = Counter(block for block in blocks if not ledger.on_path(block))
        if 2 * elsewhere.total() > len(heads) and not self.result:
            ledger.follow(elsewhere.most_common(1)[0][0])
            ledger.settle()
            self._narrate(now, past=False)

    def _conclude(self, now: float) -> None:
        ledger = self.ledger
        is_news = self.result is None
        if ledger.over and not ledger.evidence:
            if is_news:
                self._countersign(now)
            self._open(self.openings.owed_by(self.seats), now)
        if is_news and not ledger.over:
            for seat in self.seats:
                self._tell_the_people(Removed(seat, self.game.counts[seat]), now)
        if is_news or self._result_as_of != len(ledger.log):
            self._result_as_of = len(ledger.log)
            result = self.game_record.result({}, Ending.REMOVED)
            self.result = replace(result, may_play_on=self.openings.may_play_on())
            self._own_results = {}
        if is_news:
            self._tell_the_people(Ended(), now)

    def _countersign(self, now: float) -> None:
        """Its body promises an opening, so that the others stay to put that in their records."""
        company = self._company
        people = [seat for seat, role in company.roles.items() if role.opens_cards]
        has_only_bots = all(seat in self._bots for seat in self.seats)
        alone = company.practice or (has_only_bots and company.show_hands)
        opening = self.openings.with_their_bots(people, bots_alone_open=alone)
        for seat in self.seats:
            if not self.ledger.side_message(seat, COUNTERSIGN):
                promise = True if seat in opening else None
                self._sign(self.ledger.place(seat), (COUNTERSIGN,), promise, now)

    def _open(self, seats: Iterable[int], now: float) -> None:
        for seat in seats:
            secret = encode_scalar(self.seats[seat].secret(self.ledger.tip.state))
            self._sign(self.ledger.place(seat), (OPEN,), secret, now)
