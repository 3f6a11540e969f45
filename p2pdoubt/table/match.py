"""One game as one laptop takes part in it: its ledger, its seats, and what they are told."""

import math
from collections import Counter
from collections.abc import Callable, Mapping

from p2pdoubt.api.commands import AnswerVote, GameCommand, OpenCards
from p2pdoubt.api.events import Away, Back, Ended, Event, Started
from p2pdoubt.api.views import Ending, GameView, Result, Stage
from p2pdoubt.crypto.group import encode_scalar
from p2pdoubt.ledger.chain import Node
from p2pdoubt.poker.referee import DEALING, Referee
from p2pdoubt.poker.secrets import Body, Eyes, Secrets
from p2pdoubt.rules.cards import IllegalMove
from p2pdoubt.rules.events import Removed
from p2pdoubt.rules.moves import Play
from p2pdoubt.table.decisions import Decisions, awaited
from p2pdoubt.table.effects import Effect, JournalEntry
from p2pdoubt.table.presence import Hearing
from p2pdoubt.table.record import GameRecord, new_ledger
from p2pdoubt.table.removal import Duties, RemovalPolicy
from p2pdoubt.wire.messages import COUNTERSIGN, FAREWELL, MOVE, OPEN, Message, Place, Slot
from p2pdoubt.wire.roster import Roster

# Told of each event: the view of the seat that it is for, and whether it is old history.
Audience = Callable[[GameView, Event, bool], None]


class Match:
    def __init__(
        self,
        packed_roster: bytes,
        seats: Mapping[int, Secrets],
        drop_after: float | None,
        effects: list[Effect],
        audience: Audience,
    ) -> None:
        """`seats` are this laptop's: a person and any bots. A spectator has none."""
        self.packed_roster = packed_roster
        self.roster = roster = Roster.unpack(packed_roster)
        self.ledger = ledger = new_ledger(packed_roster, roster, seats)
        self.game_record = GameRecord(ledger)
        self.seats = seats
        self.me = roster.people[min(seats)].run_by if seats else None
        self.result: Result | None = None
        self.record_path: str | None = None
        rules = ledger.tip.state.game.rules
        duties = Duties(
            [person.run_by for person in roster.people],
            awaited,
            lambda: ledger.tip.state.game.active,
            rules.doubt_time + (rules.turn_time or 0),
        )
        self.removal = RemovalPolicy(ledger, duties, drop_after) if seats else None
        self._decisions = {seat: Decisions(seat) for seat in seats}
        self._effects = effects
        self._audience = audience
        self._told = ledger.tip
        self._away: dict[int, float] = {}
        self._heads: list[bytes] = []
        self._result_as_of = 0

    @property
    def seated_laptops(self) -> list[bytes]:
        """Whose logs are heeded. A spectator may have to rewind, so it heeds the removed too."""
        seats = self.ledger.tip.state.remaining if self.seats else range(len(self.roster.keys))
        return [self.roster.chairs[seat].laptop for seat in seats]

    def receive(self, signed: bytes, now: float, past: bool = False) -> None:
        """Raises Malformed for bytes that no seat signed."""
        message = Message.read(signed, self.roster.keys)
        if self._add(message, now, past) and self.seats:
            self._effects.append(JournalEntry("message", signed))

    def restore(self, signed: bytes, now: float) -> None:
        self._add(Message.read(signed, self.roster.keys), now, past=True)

    def hear(self, hearing: Hearing, now: float) -> None:
        chairs, before = self.roster.chairs, self._away
        self._away = {
            s: hearing.away[c.laptop] for s, c in enumerate(chairs) if c.laptop in hearing.away
        }
        self._heads = list(hearing.heads.values())
        if self.removal:
            laptops = {seat: since for seat, since in self._away.items() if not chairs[seat].level}
            unattended = [s for s, chair in enumerate(chairs) if chair.key in hearing.unattended]
            self.removal.hear(laptops, unattended, now)
        for seat in () if self.result else self.ledger.tip.state.remaining:
            if (seat in self._away) != (seat in before) and seat not in self.ledger.farewells:
                self._tell(self.me, Away(seat) if seat in self._away else Back(seat), now)

    def command(self, seat: int | None, command: GameCommand, now: float) -> None:
        """Raises IllegalMove, and then changes nothing."""
        tip = self.ledger.tip
        if seat is None or self.removal is None:
            raise IllegalMove("You are only watching.")
        if isinstance(command, OpenCards):
            if tip.state.authors or not tip.state.keys or self.ledger.evidence:
                raise IllegalMove("Cards can be opened only after a game is played to its end.")
            self._open(list(self.seats), now)
        elif isinstance(command, AnswerVote):
            if not all(0 <= other < len(self.roster.chairs) for other in command.seats):
                raise IllegalMove("There is no such seat.")
            if not self.removal.answer(command.seats, command.agree, now) and command.agree:
                raise IllegalMove("Only a player who is away or holds the game up can be removed.")
        else:
            self._decisions[seat].command(tip, self.seats[seat].view(tip.state), command)

    def work(self, now: float) -> bool:
        """Signs one step's messages, if any are due, so that each goes out before the next."""
        ledger = self.ledger
        if self.removal is None:
            self._follow_the_table(now)
        elif self.result is None or ledger.over:
            ballots = self.removal.decide(now)
            for place, slot, agree in ballots:
                self._sign(place, slot, agree, now)
            if ballots or (not ledger.over and not self.removal.left_behind and self._move(now)):
                return True
        self._conclude(now)
        return False

    def deadline(self, now: float) -> float:
        if self.result or self.removal is None:
            return now + 60
        tip = self.ledger.tip
        clocks = (
            c for t in self._decisions.values() for c in (t.turn_deadline, t.doubt_deadline(tip))
        )
        return min([self.removal.deadline(now), *(clock for clock in clocks if clock is not None)])

    def alone_since(self) -> float:
        """Since when no other laptop has been heard, of those that never said farewell."""
        gone = {self.me, *self.ledger.farewells}
        others = {self.roster.people[seat].run_by for seat in self.ledger.tip.state.remaining}
        return max((self._away.get(seat, math.inf) for seat in others - gone), default=math.inf)

    def say_farewell(self, now: float) -> None:
        if self.me is not None and self.me not in self.ledger.farewells:
            self._sign(self.ledger.place(self.me, self.ledger.path[0]), (FAREWELL,), None, now)

    def view(self, seat: int | None, now: float, node: Node[Referee] | None = None) -> GameView:
        node = node or self.ledger.tip
        state, roster = node.state, self.roster
        live = node is self.ledger.tip and not self.ledger.over and not self.result
        decisions = self._decisions[seat] if live and seat is not None else None
        removal = self.removal if live and seat == self.me else None
        calls = node.said.items() if state.stage is Stage.CALL else ()
        return GameView(
            roster.table,
            roster.number,
            roster.people,
            seat,
            state.game,
            hand=() if seat is None else self.seats[seat].view(state).hand,
            words=state.words,
            dealer=state.dealer,
            stage=Stage.OVER if self.result else state.stage,
            progress=_progress(node),
            waiting_for=(removal and removal.silent_voters()) or (awaited(node) if live else ()),
            away={s: since for s, since in self._away.items() if s in state.remaining},
            passed=tuple(sorted(caller for caller, doubts in calls if not doubts)),
            may_doubt=bool(decisions and decisions.may_doubt(node)),
            doubt_deadline=decisions.doubt_deadline(node) if decisions else None,
            my_turn=bool(decisions and decisions.my_turn(node)),
            turn_deadline=decisions.turn_deadline if decisions else None,
            waiting_play=decisions.move if decisions and isinstance(decisions.move, Play) else None,
            vote=removal.question(now) if removal else None,
            voted_on=bool(removal) and self.ledger.is_voted_on(),
            result=self.result,
            record=self.record_path,
        )

    def _move(self, now: float) -> bool:
        tip = self.ledger.tip
        for index, decisions in self._decisions.items():
            for event in decisions.tick(tip, self.seats[index].view(tip.state), now):
                self._tell(index, event, now)
        if self.ledger.binding:
            return False
        for index in (seat for seat in tip.state.authors if seat in self.seats):
            place = self.ledger.place(index)
            if index not in tip.moves and (body := self._body(self.seats[index], tip, place)):
                self._sign(place, (MOVE,), body, now)
                return True
        for seat in self.seats.values():
            seat.prepare(tip.state)
        return False

    def _body(self, seat: Secrets, node: Node[Referee], place: Place) -> Body | None:
        decisions = self._decisions[seat.index]
        if node.state.stage is Stage.CALL:
            doubts = decisions.decided_call(node)
            return None if doubts is None else ["call", doubts]
        if node.state.stage is Stage.PLAY:
            return seat.move(node.state, place.context, decisions.move) if decisions.move else None
        return seat.answer(node.state, place.context)

    def _sign(self, place: Place, slot: Slot, body: object, now: float) -> None:
        message = Message.sign(self.seats[place.author].signer, place, slot, body)
        self._effects.append(JournalEntry("message", message.signed, sync=True))
        # The bots' messages are checked like anyone's.
        mine = place.author == self.me
        own = self.seats[place.author].shuffler(self.ledger.tip.state) if mine else None
        self._add(message, now, past=False, own=own)

    def _add(self, message: Message, now: float, past: bool, own: object = None) -> bool:
        node = self.ledger.nodes.get(message.place.head)
        if not self.ledger.add(message, own):
            return False
        is_call = (
            node and node.state.stage is Stage.CALL and node.moves.get(message.author) is message
        )
        if node and is_call and message.author in self._decisions:
            self._decisions[message.author].note_call(node, message.body[1])
        self._narrate(now, past)
        return True

    def _narrate(self, now: float, past: bool) -> None:
        while not self.ledger.on_path(self._told) and self._told.parent:
            self._told = self._told.parent
        for node in self.ledger.path[self._told.round + 1 :]:
            before, self._told = self._told.state, node
            for index in self.seats or [None]:
                view = self.view(index, now, node)
                if node.state.words and not before.words:
                    self._audience(view, Started(), past)
                for event in node.state.events:
                    told: list[Event] = [event]
                    if index is not None:
                        seen = self.seats[index].sees(event, before, node.state)
                        told = [seen, *self._decisions[index].observe(event, now)]
                        view = self.view(index, now, node)
                    for each in told:
                        self._audience(view, each, past)

    def _tell(self, seat: int | None, event: Event, now: float) -> None:
        self._audience(self.view(seat, now), event, False)

    def _follow_the_table(self, now: float) -> None:
        """A spectator has no vote to guide it, so it goes where most of the seats say they are."""
        ledger = self.ledger
        nodes = [ledger.nodes[head] for head in self._heads if head in ledger.nodes]
        elsewhere = Counter(node for node in nodes if not ledger.on_path(node))
        if 2 * elsewhere.total() > len(self._heads) and not self.result:
            ledger.follow(elsewhere.most_common(1)[0][0])
            ledger.settle()
            self._narrate(now, past=False)

    def _conclude(self, now: float) -> None:
        ledger, removal = self.ledger, self.removal
        if not ledger.over and not (removal and removal.left_behind):
            return
        first = self.result is None
        if first and ledger.over and not ledger.evidence:
            for seat in self.seats:
                if not ledger.side_message(seat, COUNTERSIGN):
                    self._sign(ledger.place(seat), (COUNTERSIGN,), None, now)
            # With nobody else at the table, the bots' cards give no person away.
            if len(self.roster.laptops) == 1:
                self._open([seat for seat in self.seats if seat != self.me], now)
        if first and not ledger.over and self.me is not None:
            for seat in self.seats:
                self._tell(self.me, Removed(seat, ledger.tip.state.game.counts[seat]), now)
        if first or self._result_as_of != len(ledger.log):
            state, self._result_as_of = ledger.tip.state, len(ledger.log)
            own = {} if self.me is None else {self.me: Eyes(self.seats[self.me].secret(state))}
            self.result = self.game_record.result(own, Ending.REMOVED)
        if first:
            self._tell(self.me, Ended(), now)

    def _open(self, seats: list[int], now: float) -> None:
        for seat in seats:
            if not self.ledger.side_message(seat, OPEN):
                secret = encode_scalar(self.seats[seat].secret(self.ledger.tip.state))
                self._sign(self.ledger.place(seat), (OPEN,), secret, now)


def _progress(node: Node[Referee]) -> float:
    state = node.state
    if state.stage not in DEALING:
        return 1.0
    done = len(state.decks) - 1 if state.stage is Stage.SHUFFLE else len(node.moves)
    return (DEALING.index(state.stage) + done / len(state.remaining)) / len(DEALING)
