"""One game as one laptop takes part in it: it feeds the ledger, signs, and tells its seats.

A player's `command` is only noted, in that seat's `Decisions`. `work` signs it once its round has
come. That message and those that `receive` brings from other laptops go into the ledger alike, and
whatever happens there is told to each seat. `take` hands over what is to be stored and told.
"""

import math
from collections.abc import Iterable, Mapping
from dataclasses import replace

from p2pdoubt.api.commands import GameCommand, OpenCards
from p2pdoubt.api.events import Away, Back, Ended, Event, Left, Paused
from p2pdoubt.api.views import Ending, GameView, Pausing, Result, Stage
from p2pdoubt.node.effects import JournalEntry
from p2pdoubt.node.game import views
from p2pdoubt.node.game.absences import Absences
from p2pdoubt.node.game.clock import LOOK_EVERY_S, GameClock
from p2pdoubt.node.game.decisions import Decisions, awaited
from p2pdoubt.node.game.narrator import Narrator
from p2pdoubt.node.game.openings import Openings
from p2pdoubt.node.game.record import GameRecord, new_ledger
from p2pdoubt.node.game.seats import LocalPeople
from p2pdoubt.node.presence import Presence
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

# A seat is told its view, the event if there was one, and whether that is old history.
Told = tuple[GameView, Event | None, bool]


class LiveGame:
    def __init__(self, packed_roster: bytes, seats: Mapping[int, Secrets], now: float) -> None:
        """`seats` are those of this laptop's people and bots. One that only watches has none."""
        roster = Roster.unpack(packed_roster)
        self.packed_roster = packed_roster
        self.roster = roster
        self.ledger = new_ledger(packed_roster, roster, seats)
        self.game_record = GameRecord(self.ledger)
        self.openings = Openings(self.ledger, roster)
        self.seats = seats
        self.me = roster.people[min(seats)].run_by if seats else None  # this laptop's lead seat
        self.result: Result | None = None  # as anyone can know it
        self.pausing: Pausing | None = None
        self._clock = GameClock(now)
        self.absences = Absences(self.ledger, roster, self._clock)
        self._bots = roster.bots
        self._decisions = {seat: Decisions(seat) for seat in seats}
        self._tells = Tells()
        self._narrator = Narrator(self.ledger, seats, self._decisions, self._tells)
        self._local_people = LocalPeople()
        self._record_path: str | None = None
        self._entries: list[JournalEntry] = []
        self._told: list[Told] = []
        self._own_results: dict[int, Result] = {}
        self._result_as_of = 0  # the length of the ledger's log
        self._answers_told: object = None
        self._audit_at = now + _AUDIT_AFTER_S

    @property
    def game(self) -> Game:
        return self.ledger.tip.state.game

    @property
    def others(self) -> set[bytes]:
        """The other laptops that are neither removed nor gone for good."""
        elsewhere = (seat for seat in self.game.remaining if seat not in self.seats)
        return {self.roster.laptop_of[seat] for seat in elsewhere if not self.has_left(seat)}

    def has_left(self, seat: int) -> bool:
        return self.roster.people[seat].run_by in self.ledger.farewells

    def take(self) -> tuple[list[JournalEntry], list[Told]]:
        """Hands over what is to be stored, and what the seats are to be told."""
        entries = self._entries
        self._entries = []
        told = self._told
        self._told = []
        return entries, told

    def adapt(self, local_people: LocalPeople) -> None:
        self._local_people = local_people
        if self.absences.policy:
            self.absences.policy.voting_mode = local_people.voting_mode
        no_clock = local_people.practice and self.game.rules.doubt_time == NO_CLOCK_S
        for seat, role in local_people.roles.items():
            extra_s = math.inf if no_clock else role.extra_doubt_s
            self._decisions[seat].allow_extra(extra_s, by_hand=not role.acts_alone)

    def receive(self, signed: bytes, now: float, past: bool = False) -> None:
        """Takes another laptop's message, and raises Malformed if no seat signed it."""
        message = Message.read(signed, self.roster.keys)
        if self._add(message, now, past) and self.seats:
            self._entries.append(JournalEntry("message", signed))

    def restore(self, signed: bytes, now: float) -> None:
        """Takes a message from the journal, which may also hold some from the game before."""
        if game_of(signed) == self.ledger.game:
            self._add(Message.read(signed, self.roster.keys), now, past=True)

    def hear(self, presence: Presence, now: float) -> None:
        before = self.absences.away()
        self.absences.hear(presence, now)
        if self.result:
            return
        away = self.absences.away()
        for seat in self.game.remaining:
            if (seat in away) != (seat in before) and not self.has_left(seat):
                self._tell_the_people(Away(seat) if seat in away else Back(seat), now)

    def command(self, seat: int | None, command: GameCommand, now: float) -> None:
        """Takes a player's command, or raises IllegalMove and changes nothing."""
        tip = self.ledger.tip
        if seat is None:
            raise IllegalMove("You are only watching.")
        if isinstance(command, OpenCards):
            self._open(self.openings.asked_for_by(seat), now)
        elif isinstance(command, Resign) and (
            why_not := self.absences.why_no_resigning(self.others)
        ):
            raise IllegalMove(why_not)
        else:
            self._decisions[seat].command(tip, self.seats[seat].view(tip.state), command)

    def late_seats(self, now: float) -> tuple[int, ...]:
        return self.view(None, now).late

    def seats_for_a_stand_in(self, now: float) -> list[int]:
        """My people whose countdown has ended, if a stand-in was asked for or they are asleep."""
        policy = self.absences.policy
        roles = self._local_people.roles
        if policy is None or self.me is None or self._local_people.voting_mode.acts_alone:
            return []
        if not policy.stand_ins.has_run_out(self.me, self._clock.time(now)):
            return []
        late = [seat for seat in self.late_seats(now) if seat in roles]
        late = [seat for seat in late if roles[seat].bot_level is None]
        tip = self.ledger.tip
        if not self.ledger.voted_on() and any(seat in self.seats for seat in awaited(tip)):
            # The laptop is late as a whole, but most of its seats are about to answer unaided.
            late = [seat for seat in late if self._decisions[seat].waits_for_its_player(tip)]
        return [seat for seat in late if self.me in policy.stand_ins.asked or roles[seat].asleep]

    def retell(self, seat: int | None, now: float) -> list[tuple[GameView, Event]]:
        """All that has happened so far, for someone who has only now come to a screen."""
        tellings = self._narrator.retell(seat)
        return [(self.view(seat, now, block), event) for _, event, block in tellings]

    def lift(self, seat: int, count: int, now: float) -> bool:
        """Notes how many cards a player has lifted, and says whether the table sees a change."""
        lifted = self._tells.lift(self.game, seat, count) if self.game.rules.tells else None
        if lifted:
            self._tell_the_people(lifted, now)
        return lifted is not None

    def hear_of_letting_go(self, seat: int, play: int) -> None:
        self._tells.wave_on(seat, play)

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
        """Makes the result final, whatever messages may still come."""
        if self.ledger.evidence:
            # A seat that removed the cheat in time plays on, and must not wait for me.
            self.say_farewell(now)
        self.ledger.close()

    def work(self, now: float) -> bool:
        """Signs only one step's messages, so that each goes out before the next. True if it did."""
        ledger = self.ledger
        policy = self.absences.policy
        if now >= self._audit_at:
            ledger.audit()
        self._watch_the_thinker(now)
        self._tell_the_next_player_of_answers(now)
        if policy is None:
            self._follow_the_table(now)
            self.absences.waiting.run((), (), self._clock.time(now))
        elif self.result is None or ledger.over:
            if ballots := policy.decide(self._clock.time(now)):
                for place, slot, agree in ballots:
                    self._sign(place, slot, agree, now)
                return True
            if not ledger.over and not policy.left_behind and self._sign_a_move(now):
                return True
        if ledger.over or (policy and policy.left_behind):
            self._conclude(now)
        return False

    def deadline(self, now: float) -> float:
        if self.result:
            return math.inf
        times = [each.deadline(self.ledger.tip) for each in self._decisions.values()]
        if policy := self.absences.policy:
            times.append(policy.deadline(self._clock.time(now)))
        due = self.pausing.ends_at if self.pausing else self._clock.real(min(times, default=None))
        return min(now + LOOK_EVERY_S, math.inf if due is None else due)

    def view(self, seat: int | None, now: float, block: Block[Referee] | None = None) -> GameView:
        """The game as that seat may see it, at the tip or at an earlier `block`."""
        block = block or self.ledger.tip
        hand = () if seat is None else self.seats[seat].view(block.state).hand
        away = self.absences.away()
        view = views.of_block(self.roster, block, seat, hand, away, self.ledger.farewells)
        if self.result:
            result = self._result_for(seat, self.result)
            return replace(view, stage=Stage.OVER, result=result, record=self._record_path)
        if block is not self.ledger.tip or self.ledger.over:
            return view
        view = views.at_the_tip(view, block, self._tells, self.pausing, self._clock)
        view = replace(view, voted_on=tuple(sorted(self.ledger.voted_on())))
        if seat is not None:
            decisions = self._decisions[seat]
            no_resigning = self.absences.why_no_resigning(self.others)
            view = views.with_decisions(view, block, decisions, self._clock, no_resigning)
        if seat in self._bots or self._keeps_nobody_waiting():
            return view
        return self.absences.add_to(view, now)

    def _keeps_nobody_waiting(self) -> bool:
        """Whether the laptop's own player is alone with its bots."""
        seated = [self.roster.chairs[seat] for seat in self.seats if seat not in self._bots]
        is_alone = len(seated) == 1 and not seated[0].via
        return is_alone and not (self.others or self._local_people.has_watchers)

    def _result_for(self, seat: int | None, public: Result) -> Result:
        """The result, with the cards that this seat alone knows."""
        if seat is None or seat in public.opened or seat in self._bots:
            return public
        if seat not in self._own_results:
            own = {seat: CardReader(self.seats[seat].secret(self.ledger.tip.state))}
            self._own_results[seat] = replace(public, plays=self.game_record.result(own).plays)
        return self._own_results[seat]

    def _watch_the_thinker(self, now: float) -> None:
        tip = self.ledger.tip
        game = self.game
        decides = tip.state.stage in (Stage.PLAY, Stage.CALL) and awaited(tip) == (game.turn,)
        thinking = decides and game.rules.tells and game.turn not in self.absences.away()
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

    def _sign_a_move(self, now: float) -> bool:
        """Runs my seats' clocks, and signs the first move that is ready. True if one was."""
        tip = self.ledger.tip
        for seat, decisions in self._decisions.items():
            if seat in self._local_people.departed:
                decisions.give_up(tip)
            view = self.seats[seat].view(tip.state)
            for event in decisions.tick(tip, view, self._clock.time(now)):
                self._tell(seat, event, now)
        if self.ledger.binding:
            return False
        for seat in tip.state.authors:
            if seat not in self.seats or seat in tip.moves:
                continue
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
            for seat in self.roster.seats_on(self.roster.laptop_of[author]):
                if seat in self.game.remaining and seat not in (*self.seats, *self._bots):
                    self._tell_the_people(Left(seat), now, past)
        self._narrate(now, past)
        return True

    def _audience(self) -> list[int | None]:
        """The seats that are told of the game. None stands for everyone who only watches."""
        return [*self.seats, None] if self._local_people.has_watchers else [*self.seats]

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
        block = self.absences.where_most_have_gone()
        if block is not None and not self.result:
            self.ledger.follow(block)
            self.ledger.settle()
            self._narrate(now, past=False)

    def _conclude(self, now: float) -> None:
        """Ends the game for this laptop, and then keeps its result up to date."""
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
        """Signs the ending for each seat, with a promise if it will open its cards."""
        local_people = self._local_people
        people = [seat for seat, role in local_people.roles.items() if role.opens_cards]
        has_only_bots = all(seat in self._bots for seat in self.seats)
        alone = local_people.practice or (has_only_bots and local_people.show_hands)
        opening = self.openings.with_their_bots(people, bots_alone_open=alone)
        for seat in self.seats:
            if not self.ledger.side_message(seat, COUNTERSIGN):
                promise = True if seat in opening else None
                self._sign(self.ledger.place(seat), (COUNTERSIGN,), promise, now)

    def _open(self, seats: Iterable[int], now: float) -> None:
        for seat in seats:
            secret = encode_scalar(self.seats[seat].secret(self.ledger.tip.state))
            self._sign(self.ledger.place(seat), (OPEN,), secret, now)
