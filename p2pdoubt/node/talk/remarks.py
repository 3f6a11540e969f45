"""What remarks mean at this table: who said what, who lifts, who pauses, and who is asleep."""

import math
from dataclasses import dataclass

from p2pdoubt.api.commands import (
    Lift,
    Pause,
    RemarkCommand,
    Say,
    ShowPodium,
    SkipShow,
    StillHere,
    WaveOn,
)
from p2pdoubt.api.events import Event, PodiumShown, Said, ShowSkipped
from p2pdoubt.api.limits import LONGEST_SAYING
from p2pdoubt.api.rate_limit import RateLimit
from p2pdoubt.node.effects import Credentials
from p2pdoubt.node.game.live_game import LiveGame
from p2pdoubt.node.lobby.host_controls import holds_the_controls
from p2pdoubt.node.talk.pauses import Pauses
from p2pdoubt.node.talk.relay import Audience, Relay
from p2pdoubt.node.talk.who_is_here import REPEAT_EVERY_S, WhoIsHere
from p2pdoubt.protocol.wire import codec
from p2pdoubt.protocol.wire.codec import Send
from p2pdoubt.protocol.wire.notices import Board
from p2pdoubt.protocol.wire.remarks import (
    Body,
    Choosing,
    Here,
    LettingGo,
    Lifting,
    PauseChange,
    PodiumCall,
    Remark,
    Saying,
    SkippingTheShow,
    StandInWanted,
)
from p2pdoubt.protocol.wire.roster import Roster
from p2pdoubt.rules.cards import IllegalMove
from p2pdoubt.rules.names import clean_name, distinct_names

_LIFT_EVERY_S = 0.1
_ASK_FOR_A_STAND_IN_EVERY_S = 2.0

# News is an event, with the id of the person at this laptop whose own doing it is, if any.
News = tuple[Event, bytes]


@dataclass(frozen=True)
class Room:
    """The table as it stands, for one remark."""

    audience: Audience
    roster: Roster | None  # whose seat numbers the players see
    live_game: LiveGame | None  # while a game is on
    board: Board | None


@dataclass(frozen=True)
class Speaker:
    """A person or a bot at this laptop. A party's own big screen has no id."""

    id: bytes
    name: str
    seat: int | None  # in the game that is on


class Remarks:
    """Turns this laptop's commands into remarks, and everyone's remarks into news."""

    def __init__(self, credentials: Credentials) -> None:
        self.who_is_here = WhoIsHere()
        self._relay = Relay(credentials)
        self._news: list[News] = []
        # A listener allows more than a speaker does, since the network bunches frames up.
        self._my_sayings = RateLimit(burst=5, each_s=1.0)
        self._their_sayings = RateLimit(burst=8, each_s=0.9)
        self._my_lifts = RateLimit(burst=20, each_s=_LIFT_EVERY_S)
        self._my_requests = RateLimit(burst=1, each_s=_ASK_FOR_A_STAND_IN_EVERY_S)
        self._unsent_lift: Lifting | None = None
        self._greeted: set[bytes] = set()
        self._pauses: Pauses | None = None
        self._repeat_pause_at = math.inf

    def deadline(self, now: float) -> float:
        lift_at = now + _LIFT_EVERY_S if self._unsent_lift else math.inf
        return min(self.who_is_here.deadline, self._repeat_pause_at, lift_at)

    def take(self) -> tuple[list[Send], list[News]]:
        news = self._news
        self._news = []
        return self._relay.take(), news

    def memory(self, room: Room) -> bytes:
        """What must outlast a crash: the pauses used, and one that runs."""
        pauses = self._pauses_of(room.live_game) if room.live_game else None
        if pauses is None or not pauses.spent_s:
            return b""
        running = pauses.running.signed if pauses.running else None
        return codec.pack([list(pauses.spent_s.items()), running])

    def remember(self, memory: bytes, room: Room, now: float) -> None:
        if memory and room.live_game:
            spent, running = codec.unpack(memory)
            if running:
                self._heed(Remark.read(running), room, now)
            self._pauses_of(room.live_game).spent_s = dict(spent)

    def link_down(self, peer: bytes) -> None:
        self._greeted.discard(peer)
        self.who_is_here.link_down(peer)

    def command(self, command: RemarkCommand, speaker: Speaker, room: Room, now: float) -> None:
        """Makes the remark that someone here asks for, or raises IllegalMove."""
        live_game = room.live_game
        seat = speaker.seat
        match command:
            case Say(text):
                self._announce(self._saying(text, speaker, room, now), room, now, speaker.name)
            case ShowPodium() | SkipShow() if not _is_host(self._relay.key, speaker.id, room):
                raise IllegalMove("Only the host can do that.")
            case ShowPodium():
                self._announce(PodiumCall(speaker.id), room, now)
            case SkipShow(part) if room.roster:
                self._announce(SkippingTheShow(speaker.id, room.roster.number, part), room, now)
            case WaveOn(play) if live_game and seat is not None:
                self._announce(LettingGo(live_game.roster.number, play, seat), room, now)
            case Lift(count) if live_game and seat is not None:
                if live_game.lift(seat, count, now):
                    plays = live_game.game.plays
                    self._unsent_lift = Lifting(live_game.roster.number, plays, seat, count)
                    self._send_lift(room, now)
            case StillHere() if live_game and seat in live_game.late_seats(now):
                self._announce(Choosing(live_game.roster.number), room, now)
            case Pause(paused):
                if live_game is None:
                    raise IllegalMove("There is no game to pause.")
                change = self._pauses_of(live_game).ask(seat, paused)
                self._announce(change, room, now, speaker.name)

    def receive(self, peer: bytes, signed: bytes, room: Room, now: float) -> None:
        """Takes a remark from a peer, and raises Malformed for a bad one."""
        if remark := self._relay.hear(peer, signed, room.audience, now):
            self._heed(remark, room, now, peer)

    def tick(self, room: Room, here: Here, now: float) -> None:
        """Sends the remarks that are due or must be repeated. `here` is everyone at this laptop."""
        listeners = room.audience.listeners
        self.who_is_here.forget(listeners, now)
        has_newcomers = not self._greeted.issuperset(listeners)
        self._greeted.update(listeners)
        self._send_lift(room, now)
        self._keep_the_pause(room, has_newcomers, now)
        if self.who_is_here.is_due(here, is_heard=bool(listeners), at_once=has_newcomers, now=now):
            self._relay.announce(here, room.audience)
        if live_game := room.live_game:
            for laptop in live_game.absences.stand_ins_wanted(live_game.me):
                if self._my_requests.take(laptop, now):
                    request = StandInWanted(live_game.roster.number, laptop)
                    self._relay.announce(request, room.audience)

    def _send_lift(self, room: Room, now: float) -> None:
        """Of a flurry only the latest matters, so it waits and the others are dropped."""
        if self._unsent_lift and self._my_lifts.take(None, now):
            self._relay.announce(self._unsent_lift, room.audience)
            self._unsent_lift = None

    def _keep_the_pause(self, room: Room, at_once: bool, now: float) -> None:
        pauses = self._pauses_of(room.live_game) if room.live_game else None
        if pauses:
            self._announce(pauses.run_out(now), room, now)
        if not (pauses and pauses.running and pauses.live_game.seats):
            self._repeat_pause_at = math.inf
        elif at_once or now >= self._repeat_pause_at:
            self._repeat_pause_at = now + REPEAT_EVERY_S
            self._relay.pass_on(pauses.running, room.audience.listeners)

    def _saying(self, text: str, speaker: Speaker, room: Room, now: float) -> Saying:
        if len(text) > LONGEST_SAYING:
            raise IllegalMove(f"A line of talk has at most {LONGEST_SAYING} characters.")
        if not (text := clean_name(text, LONGEST_SAYING)):
            raise IllegalMove("There is nothing to say in that line.")
        if room.roster is None or not speaker.id or not self._may_speak(speaker, room):
            raise IllegalMove("Nobody can hear you until you are at the table.")
        if not self._my_sayings.take(speaker.id, now):
            raise IllegalMove("That is too much talk at once: wait a moment.")
        return Saying(speaker.id, text)

    def _may_speak(self, speaker: Speaker, room: Room) -> bool:
        """Anyone may speak, except that at a private table the host must have let them in."""
        board = room.board
        if board is None or not board.roster.private:
            return True
        is_seated = board.roster.seat_of(self._relay.key, speaker.id) is not None
        return is_seated or board.evening.person(speaker.id) is not None

    def _announce(self, body: Body | None, room: Room, now: float, name: str = "") -> None:
        """Sends a remark of mine, and then heeds it just as the other laptops do."""
        if body:
            self._heed(self._relay.announce(body, room.audience, name), room, now)

    def _heed(self, remark: Remark, room: Room, now: float, peer: bytes | None = None) -> None:
        body = remark.body
        live_game = room.live_game
        author = remark.key
        if isinstance(body, Saying):
            self._heed_saying(remark, body, room.roster, now)
        elif isinstance(body, Here):
            if author != self._relay.key:
                self.who_is_here.heed(author, body, author in room.audience.members, now)
        elif isinstance(body, PodiumCall):
            if _is_host(author, body.person, room):
                self._news.append((PodiumShown(), b""))
        elif isinstance(body, SkippingTheShow):
            if _is_host(author, body.person, room):
                self._news.append((ShowSkipped(body.game, body.part), b""))
        elif body is None or live_game is None or body.game != live_game.roster.number:
            return
        elif isinstance(body, PauseChange):
            self._heed_pause(remark, body, self._pauses_of(live_game), room, now, peer)
        elif isinstance(body, Lifting):
            is_its_own_seat = body.seat in live_game.roster.seats_on(author)
            if is_its_own_seat and body.plays == live_game.game.plays:
                live_game.lift(body.seat, body.count, now)
        elif isinstance(body, LettingGo):
            if body.seat in live_game.roster.seats_on(author):
                live_game.hear_of_letting_go(body.seat, body.play)
        elif isinstance(body, Choosing):
            if author in live_game.roster.laptops:
                live_game.absences.hear_of_choosing(live_game.roster.lead_seat(author), now)
        elif isinstance(body, StandInWanted) and author in live_game.others:
            live_game.absences.ask_for_stand_ins([body.seat], now)

    def _heed_pause(
        self,
        remark: Remark,
        change: PauseChange,
        pauses: Pauses,
        room: Room,
        now: float,
        peer: bytes | None,
    ) -> None:
        vouched = peer in pauses.live_game.others and peer != remark.key
        if pauses.heed(remark, change, vouched=vouched, now=now):
            self._repeat_pause_at = now + REPEAT_EVERY_S
            if peer and pauses.live_game.seats:
                others = [other for other in room.audience.listeners if other != peer]
                self._relay.pass_on(remark, others)
        elif peer and (end := pauses.end_of(change)):
            self._relay.pass_on(end, [peer])

    def _heed_saying(self, remark: Remark, said: Saying, roster: Roster | None, now: float) -> None:
        if roster is None or not said.text:
            return
        seat = roster.seat_of(remark.key, said.speaker)
        is_from_here = remark.key == self._relay.key
        # A watcher who takes a player's name gets a number, as a second player would.
        names = distinct_names([*(player.name for player in roster.people), remark.name])
        if is_from_here or self._their_sayings.take(seat, now):
            name = names[-1] if seat is None else names[seat]
            event = Said(seat, name, said.text)
            self._news.append((event, said.speaker if is_from_here else b""))

    def _pauses_of(self, live_game: LiveGame) -> Pauses:
        if self._pauses is None or self._pauses.live_game is not live_game:
            self._pauses = Pauses(live_game)
        return self._pauses


def _is_host(laptop: bytes, person_id: bytes, room: Room) -> bool:
    return room.board is not None and holds_the_controls(room.board, laptop, person_id)
