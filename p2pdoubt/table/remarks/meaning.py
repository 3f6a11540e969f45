"""What remarks mean at this table: who said what, who looks on, who lifts and who pauses."""

import math
from collections.abc import Collection
from dataclasses import dataclass

from p2pdoubt.api.commands import LONGEST_SAYING, Lift, RemarkCommand, Say
from p2pdoubt.api.events import Said
from p2pdoubt.api.views import Onlooker
from p2pdoubt.rules.cards import IllegalMove
from p2pdoubt.rules.names import clean_name, distinct_names
from p2pdoubt.table.effects import Credentials
from p2pdoubt.table.match import Match
from p2pdoubt.table.rate_limit import RateLimit
from p2pdoubt.table.remarks.pauses import Pauses
from p2pdoubt.table.remarks.relay import Audience, Relay
from p2pdoubt.wire import features
from p2pdoubt.wire.codec import Send
from p2pdoubt.wire.remarks import Body, Here, Lifting, PauseChange, Remark, Saying
from p2pdoubt.wire.roster import Roster

_HERE_EVERY_S = 4.0
_HERE_LASTS_S = 10.0
_RELINKS_WITHIN_S = 2.0
_MOST_ONLOOKERS = 32


@dataclass(frozen=True)
class Room:
    """The table as it stands, for one remark."""

    audience: Audience
    roster: Roster | None  # whose seat numbers the player sees
    match: Match | None  # while a game is on


class Remarks:
    def __init__(self, credentials: Credentials) -> None:
        self._relay = Relay(credentials)
        self._said: list[Said] = []
        # A listener allows more than a speaker does, since the network bunches frames up.
        self._my_sayings = RateLimit(burst=5, each_s=1.0)
        self._their_sayings = RateLimit(burst=8, each_s=0.9)
        self._here: dict[bytes, tuple[str, Here, float]] = {}  # each with when it lapses
        self._my_here: tuple[Here, float] | None = None  # with when it is next due
        self._greeted: set[bytes] = set()
        self._unlinked: set[bytes] = set()
        self._pauses: Pauses | None = None

    @property
    def deadline(self) -> float:
        lapses = [until for _, _, until in self._here.values()]
        return min([self._my_here[1] if self._my_here else math.inf, *lapses])

    def take(self) -> tuple[list[Send], list[Said]]:
        said, self._said = self._said, []
        return self._relay.take(), said

    def features(self) -> dict[bytes, frozenset[str]]:
        """What laptops say that they know, for those that I have no link to."""
        return {key: frozenset(here.features) for key, (_, here, _) in self._here.items()}

    def onlookers(self, members: Collection[bytes]) -> tuple[Onlooker, ...]:
        outside = (each for key, each in self._here.items() if key not in members)
        return tuple(Onlooker(name or "Player", here.waiting) for name, here, _ in outside)

    def link_down(self, peer: bytes) -> None:
        self._greeted.discard(peer)
        self._unlinked.add(peer)

    def command(self, command: RemarkCommand, bot: int | None, room: Room, now: float) -> None:
        """Raises IllegalMove."""
        match = room.match
        if isinstance(command, Say):
            self._announce(self._saying(command.text, bot, room, now), room, now)
        elif isinstance(command, Lift):
            seat = match.me if match and bot is None else bot
            if match and seat is not None and match.lift(seat, command.count, now):
                lifting = Lifting(match.roster.number, match.game.plays, seat, command.count)
                self._relay.announce(lifting, room.audience)
        elif match is None:
            raise IllegalMove("There is no game to pause.")
        else:
            self._announce(self._pauses_of(match).ask(command.paused), room, now)

    def receive(self, peer: bytes, signed: bytes, room: Room, now: float) -> None:
        """Raises Malformed."""
        if remark := self._relay.hear(peer, signed, room.audience, now):
            self._heed(remark, room, now)

    def tick(self, room: Room, waiting: bool, now: float) -> None:
        """`waiting` if I have asked for a seat."""
        members, listeners = room.audience.members, room.audience.listeners
        self._forget_the_absent(listeners, now)
        newcomers = [peer for peer in listeners if peer not in self._greeted]
        self._greeted.update(newcomers)
        if room.match:
            pauses = self._pauses_of(room.match)
            self._announce(pauses.run_out(now), room, now)
            if pauses.latest and room.match.seats:
                self._relay.pass_on(pauses.latest, newcomers)
        # A member that is linked to all the others has told them everything in its hellos.
        is_known = self._relay.key in members and members <= {self._relay.key, *listeners}
        here = Here(tuple(sorted(features.KNOWN)), waiting)
        if is_known or not listeners:
            self._my_here = None
        elif newcomers or not self._my_here or self._my_here[0] != here or now >= self._my_here[1]:
            self._my_here = here, now + _HERE_EVERY_S
            self._relay.announce(here, room.audience)

    def _forget_the_absent(self, listeners: Collection[bytes], now: float) -> None:
        for key in self._unlinked.difference(listeners) & self._here.keys():
            name, here, until = self._here[key]
            self._here[key] = name, here, min(until, now + _RELINKS_WITHIN_S)
        self._unlinked = set()
        self._here = {key: each for key, each in self._here.items() if now < each[2]}

    def _saying(self, text: str, bot: int | None, room: Room, now: float) -> Saying:
        if len(text) > LONGEST_SAYING:
            raise IllegalMove(f"A line of talk has at most {LONGEST_SAYING} characters.")
        if not (text := clean_name(text, LONGEST_SAYING)):
            raise IllegalMove("There is nothing to say in that line.")
        me, audience = self._relay.key, room.audience
        if room.roster is None or (audience.private and me not in audience.members):
            raise IllegalMove("Nobody can hear you until you are at the table.")
        if not self._my_sayings.take(bot, now):
            raise IllegalMove("That is too much talk at once: wait a moment.")
        return Saying(me if bot is None else room.roster.keys[bot], text)

    def _announce(self, body: Body | None, room: Room, now: float) -> None:
        """I hear my own remarks as the others do."""
        if body:
            self._heed(self._relay.announce(body, room.audience), room, now)

    def _heed(self, remark: Remark, room: Room, now: float) -> None:
        body, match = remark.body, room.match
        if isinstance(body, Saying):
            self._heed_saying(remark, body, room.roster, now)
        elif isinstance(body, Here):
            is_known = remark.key in room.audience.members or remark.key in self._here
            if is_known or len(self._here) < _MOST_ONLOOKERS:
                self._here[remark.key] = remark.name, body, now + _HERE_LASTS_S
        elif body is None or match is None or body.game != match.roster.number:
            return
        elif isinstance(body, PauseChange):
            self._pauses_of(match).heed(remark, body, now)
        elif body.seat in match.roster.seats_on(remark.key) and body.plays == match.game.plays:
            match.lift(body.seat, body.count, now)

    def _heed_saying(self, remark: Remark, said: Saying, roster: Roster | None, now: float) -> None:
        if roster is None or not said.text:
            return
        seat = next(
            (s for s in roster.seats_on(remark.key) if roster.keys[s] == said.speaker), None
        )
        mine = said.speaker == remark.key == self._relay.key
        # A watcher who takes a player's name gets a number, as a second player would.
        names = distinct_names([*(player.name for player in roster.people), remark.name])
        if mine or self._their_sayings.take(seat, now):
            self._said.append(Said(seat, names[-1 if seat is None else seat], said.text, mine))

    def _pauses_of(self, match: Match) -> Pauses:
        if self._pauses is None or self._pauses.match is not match:
            self._pauses = Pauses(match)
        return self._pauses
