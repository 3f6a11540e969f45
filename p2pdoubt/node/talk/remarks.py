"""What remarks mean at this table: who said what, who lifts, who pauses, and who looks on."""

import math
from dataclasses import astuple, dataclass

from p2pdoubt.api.commands import AskForBot, Lift, Pause, RemarkCommand, Say, SetCustoms, StillHere
from p2pdoubt.api.events import BotAsked, Event, Said
from p2pdoubt.api.limits import LONGEST_SAYING, MOST_FIRST_TO
from p2pdoubt.api.rate_limit import RateLimit
from p2pdoubt.api.views import Customs, SeatNote
from p2pdoubt.node.effects import Credentials
from p2pdoubt.node.game.match import Match
from p2pdoubt.node.lobby.hosting import Features
from p2pdoubt.node.role import Role
from p2pdoubt.node.talk.bulletins import REPEAT_EVERY_S, Bulletins
from p2pdoubt.node.talk.pauses import Pauses
from p2pdoubt.node.talk.relay import Audience, Relay
from p2pdoubt.protocol.wire import codec, features
from p2pdoubt.protocol.wire.codec import Send
from p2pdoubt.protocol.wire.remarks import (
    Body,
    BotWanted,
    Choosing,
    Here,
    Lifting,
    PauseChange,
    Remark,
    Saying,
)
from p2pdoubt.protocol.wire.roster import Roster
from p2pdoubt.rules.cards import IllegalMove
from p2pdoubt.rules.names import clean_name, distinct_names

_LIFT_EVERY_S = 0.1


@dataclass(frozen=True)
class Room:
    """The table as it stands, for one remark."""

    audience: Audience
    roster: Roster | None  # whose seat numbers the player sees
    match: Match | None  # while a game is on
    host: bytes | None
    features: Features


class Remarks:
    def __init__(self, credentials: Credentials) -> None:
        self.relay = Relay(credentials)
        self.bulletins = Bulletins()
        self.customs = Customs()
        self._events: list[Event] = []
        # A listener allows more than a speaker does, since the network bunches frames up.
        self._my_sayings = RateLimit(burst=5, each_s=1.0)
        self._their_sayings = RateLimit(burst=8, each_s=0.9)
        self._my_lifts = RateLimit(burst=20, each_s=_LIFT_EVERY_S)
        self._unsent_lift: Lifting | None = None
        self._greeted: set[bytes] = set()
        self._pauses: Pauses | None = None
        self._repeat_pause_at = math.inf
        self._has_a_note = False

    def deadline(self, now: float) -> float:
        lift_at = now + _LIFT_EVERY_S if self._unsent_lift else math.inf
        return min(self.bulletins.deadline, self._repeat_pause_at, lift_at)

    def take(self) -> tuple[list[Send], list[Event]]:
        events, self._events = self._events, []
        return self.relay.take(), events

    def memory(self, room: Room) -> bytes:
        """What must outlast a crash: the customs, the pauses used, and one that runs."""
        pauses = self._pauses_of(room.match) if room.match else None
        spent = list(pauses.spent_s.items()) if pauses else []
        running = pauses.running.signed if pauses and pauses.running else None
        is_news = spent or self.customs != Customs()
        return codec.pack([astuple(self.customs), spent, running]) if is_news else b""

    def remember(self, memory: bytes, room: Room, now: float) -> None:
        if not memory:
            return
        customs, spent, running = codec.unpack(memory)
        self.customs = Customs(*customs)
        if room.match:
            if running:
                self._heed(Remark.read(running), room, now)
            self._pauses_of(room.match).spent_s = dict(spent)

    def link_down(self, peer: bytes) -> None:
        self._greeted.discard(peer)
        self.bulletins.link_down(peer)

    def command(self, command: RemarkCommand, bot: int | None, room: Room, now: float) -> None:
        """Raises IllegalMove."""
        match = room.match
        match command:
            case Say(text):
                self._announce(self._saying(text, bot, room, now), room, now)
            case SetCustoms(customs):
                if room.host != self.relay.key:
                    raise IllegalMove("Only the host can do that.")
                if not 0 < (customs.first_to or 1) <= MOST_FIRST_TO:
                    raise IllegalMove(f"A match is to at most {MOST_FIRST_TO} wins.")
                self.customs = customs
            case Lift(count) if match:
                seat = match.me if bot is None else bot
                if seat is not None and match.lift(seat, count, now):
                    self._unsent_lift = Lifting(match.roster.number, match.game.plays, seat, count)
                    self._send_lift(room, now)
            case StillHere() if match:
                self._announce(Choosing(match.roster.number), room, now)
            case AskForBot(seats) if match:
                for seat in sorted(set(seats) & set(match.game.active)):
                    self._announce(BotWanted(match.roster.number, seat), room, now)
            case Pause(paused):
                if match is None:
                    raise IllegalMove("There is no game to pause.")
                self._announce(self._pauses_of(match).ask(paused), room, now)

    def receive(self, peer: bytes, signed: bytes, room: Room, now: float) -> None:
        """Raises Malformed."""
        if remark := self.relay.hear(peer, signed, room.audience, now):
            self._heed(remark, room, now, peer)

    def tick(self, room: Room, role: Role, now: float) -> None:
        me, members, listeners = self.relay.key, room.audience.members, room.audience.listeners
        self.bulletins.forget(members, listeners, now)
        has_newcomers = not self._greeted.issuperset(listeners)
        self._greeted.update(listeners)
        self._send_lift(room, now)
        self._keep_the_pause(room, has_newcomers, now)
        mine: list[Body] = []
        # A member that is linked to all the others has told them everything in its hellos.
        if role.listed and not (me in members and members <= {me, *listeners}):
            mine.append(Here(tuple(sorted(features.KNOWN)), role.wants_seat))
        self._has_a_note |= role.listed and role.note != SeatNote()
        mine += [role.note] if self._has_a_note else []
        mine += [self.customs] if room.host == me else []
        self.bulletins.notes[me] = role.note
        for body in self.bulletins.due(mine if listeners else (), at_once=has_newcomers, now=now):
            self.relay.announce(body, room.audience)

    def _send_lift(self, room: Room, now: float) -> None:
        """Of a flurry only the latest matters, so it waits and the others are dropped."""
        if self._unsent_lift and self._my_lifts.take(None, now):
            self.relay.announce(self._unsent_lift, room.audience)
            self._unsent_lift = None

    def _keep_the_pause(self, room: Room, at_once: bool, now: float) -> None:
        pauses = self._pauses_of(room.match) if room.match else None
        if pauses:
            self._announce(pauses.run_out(now), room, now)
        if not (pauses and pauses.running and pauses.match.seats):
            self._repeat_pause_at = math.inf
        elif at_once or now >= self._repeat_pause_at:
            self._repeat_pause_at = now + REPEAT_EVERY_S
            self.relay.pass_on(pauses.running, room.audience.listeners)

    def _saying(self, text: str, bot: int | None, room: Room, now: float) -> Saying:
        if len(text) > LONGEST_SAYING:
            raise IllegalMove(f"A line of talk has at most {LONGEST_SAYING} characters.")
        if not (text := clean_name(text, LONGEST_SAYING)):
            raise IllegalMove("There is nothing to say in that line.")
        me, audience = self.relay.key, room.audience
        if room.roster is None or (audience.private and me not in audience.members):
            raise IllegalMove("Nobody can hear you until you are at the table.")
        if not self._my_sayings.take(bot, now):
            raise IllegalMove("That is too much talk at once: wait a moment.")
        return Saying(me if bot is None else room.roster.keys[bot], text)

    def _announce(self, body: Body | None, room: Room, now: float) -> None:
        """I hear my own remarks as the others do."""
        if body:
            self._heed(self.relay.announce(body, room.audience), room, now)

    def _heed(self, remark: Remark, room: Room, now: float, peer: bytes | None = None) -> None:
        body, match, author = remark.body, room.match, remark.key
        if isinstance(body, Saying):
            self._heed_saying(remark, body, room.roster, now)
        elif isinstance(body, Here | SeatNote):
            self.bulletins.heed(author, remark.name, body, author in room.audience.members, now)
        elif isinstance(body, Customs):
            self.customs = body if author == room.host else self.customs
        elif body is None or match is None or body.game != match.roster.number:
            return
        elif isinstance(body, PauseChange):
            self._heed_pause(remark, body, self._pauses_of(match), room, now, peer)
        elif isinstance(body, Lifting):
            if body.seat in match.roster.seats_on(author) and body.plays == match.game.plays:
                match.lift(body.seat, body.count, now)
        elif author in match.roster.laptops:
            seat = match.roster.keys.index(author)
            if isinstance(body, Choosing):
                match.hear_of_choosing(seat, now)
            elif body.seat == match.me and seat in match.game.remaining:
                self._events.append(BotAsked(seat))

    def _heed_pause(
        self,
        remark: Remark,
        change: PauseChange,
        pauses: Pauses,
        room: Room,
        now: float,
        peer: bytes | None,
    ) -> None:
        vouched = peer in pauses.match.others and peer != remark.key
        if pauses.heed(remark, change, vouched=vouched, knows=room.features, now=now):
            self._repeat_pause_at = now + REPEAT_EVERY_S
            if peer and pauses.match.seats:
                self.relay.pass_on(remark, [p for p in room.audience.listeners if p != peer])
        elif peer and (end := pauses.end_of(change)):
            self.relay.pass_on(end, [peer])

    def _heed_saying(self, remark: Remark, said: Saying, roster: Roster | None, now: float) -> None:
        if roster is None or not said.text:
            return
        seats = roster.seats_on(remark.key)
        seat = next((seat for seat in seats if roster.keys[seat] == said.speaker), None)
        mine = said.speaker == remark.key == self.relay.key
        # A watcher who takes a player's name gets a number, as a second player would.
        names = distinct_names([*(player.name for player in roster.people), remark.name])
        if mine or self._their_sayings.take(seat, now):
            self._events.append(Said(seat, names[-1 if seat is None else seat], said.text, mine))

    def _pauses_of(self, match: Match) -> Pauses:
        if self._pauses is None or self._pauses.match is not match:
            self._pauses = Pauses(match)
        return self._pauses
