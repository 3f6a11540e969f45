"""The other nodes: who is at the table, and which part each of their frames is for."""

from collections.abc import Sequence
from typing import Any

from p2pdoubt.api.commands import RemarkCommand
from p2pdoubt.api.events import Event
from p2pdoubt.api.views import Onlooker, SeatNote
from p2pdoubt.node.effects import Credentials
from p2pdoubt.node.exchange import GAME_FRAMES, Exchange
from p2pdoubt.node.game.match import Match
from p2pdoubt.node.later_games import LaterGames
from p2pdoubt.node.lobby.hosting import Features
from p2pdoubt.node.lobby.lobby import Lobby
from p2pdoubt.node.presence import Presence
from p2pdoubt.node.role import Role
from p2pdoubt.node.talk.relay import Audience
from p2pdoubt.node.talk.remarks import Remarks, Room
from p2pdoubt.protocol.wire import codec
from p2pdoubt.protocol.wire.addresses import Address, spelled
from p2pdoubt.protocol.wire.codec import Send
from p2pdoubt.protocol.wire.features import RESIGN
from p2pdoubt.protocol.wire.notices import Board, Join
from p2pdoubt.protocol.wire.roster import NewerRoster


class Peers:
    def __init__(self, credentials: Credentials, key: bytes, contacts: Sequence[bytes]) -> None:
        """`contacts` vouch for the table until its first board has come."""
        self.presence = Presence()
        self.own_address = ""
        self._key = key
        self._table_id, self._number = credentials.table_id, credentials.number
        self._contacts = frozenset(contacts)
        self._exchange = Exchange(credentials.table_id, resumed=credentials.incarnation > 0)
        self.remarks = Remarks(credentials)
        self._later_games = LaterGames()
        self._lobby: Lobby | None = None
        self._started: tuple[Board, Match] | None = None  # the latest game

    @property
    def board(self) -> Board | None:
        return (self._lobby and self._lobby.board) or (self._started and self._started[0])

    @property
    def match(self) -> Match | None:
        return self._started and self._started[1]

    @property
    def members(self) -> frozenset[bytes]:
        if self._lobby:
            return frozenset(self._lobby.members or self._contacts)
        return frozenset(self.match.roster.laptops if self.match else ())

    @property
    def onlookers(self) -> tuple[Onlooker, ...]:
        return self.remarks.bulletins.onlookers(self.members)

    @property
    def notes(self) -> dict[str, SeatNote]:
        """By name, for everyone in the latest game or in the lobby of the next."""
        notes = self.remarks.bulletins.notes
        boards = self._started and self._started[0], self.board
        return {
            player.name: notes[key]
            for roster in (board.roster for board in boards if board)
            for player, key in zip(roster.people, roster.keys, strict=True)
            if key in notes
        }

    @property
    def is_catching_up(self) -> bool:
        return self._exchange.is_catching_up

    def gather_in(self, lobby: Lobby, number: int) -> None:
        self._lobby, self._number = lobby, number
        self._exchange.ask_to_follow(self._exchange.links)

    def play_in(self, match: Match, board: Board, epoch: bytes, now: float) -> None:
        self._lobby, self._started = None, (board, match)
        self._exchange.serve(match, epoch)
        match.hear(self.presence, now)

    def listen_at(self, address: Address) -> None:
        self.own_address = spelled(address)

    def turned_away(self, address: str, now: float) -> None:
        if self._lobby:
            self._lobby.turned_away(address, now)

    def link_up(self, peer: bytes, knows: frozenset[str] = frozenset()) -> None:
        self.remarks.link_down(peer)
        self._exchange.link_up(peer, knows)
        if peer in self._contacts and self._lobby:
            # Its own request may have come while this laptop was still choosing a table.
            self._exchange.follow(peer, self._lobby.frames())

    def link_down(self, peer: bytes) -> None:
        self._exchange.link_down(peer)
        self.remarks.link_down(peer)

    def hear(self, presence: Presence, now: float) -> None:
        self.presence = presence
        if self.match:
            self.match.hear(presence, now)

    def receive(self, peer: bytes, frame: Sequence[Any], now: float) -> None:
        """Raises Malformed. A frame of an unknown kind is ignored, for later releases' sake."""
        (kind, *values), lobby = frame, self._lobby
        if kind in GAME_FRAMES:
            self._exchange.receive(peer, kind, values, now)
        elif kind == "follow" and _only_field(values) == self._table_id:
            started = [self._started[0].frame] if self._started else []
            self._exchange.follow(peer, lobby.frames() if lobby else started)
        elif kind == "join":
            join = Join.read(_only_field(values))
            if lobby and (join.key == peer or peer in self.members):
                lobby.learn(self.features())
                lobby.on_join(join, now, first_hand=join.key == peer)
        elif kind == "board":
            self._on_board(peer, _only_field(values), now)
        elif kind == "talk":
            self.remarks.receive(peer, _only_field(values), self._room(), now)

    def remark(self, command: RemarkCommand, bot: int | None, now: float) -> None:
        self.remarks.command(command, bot, self._room(), now)

    def catch_up(self, now: float) -> bool:
        """Tells the match who takes no part. False while it must not sign, after a resume."""
        may_sign = self._exchange.catch_up(self.presence, now)
        if self.match:
            self.match.miss(self.in_later_games(now) | self._exchange.unread, now)
        return may_sign

    def stop_catching_up(self) -> None:
        self._exchange.stop_catching_up()

    def pump(self, role: Role, now: float, hurry: bool = False) -> None:
        """Sends whatever is due. In a `hurry`, all that there is."""
        if self._lobby:
            # Every release answers that at once, so it serves to take attendance.
            self._exchange.ask_to_follow(self._lobby.to_ask(now))
        self.remarks.tick(self._room(), role, now)
        self._exchange.pump(self.presence, now, hurry)

    def take(self) -> tuple[list[Send], list[Event]]:
        frames, events = self._lobby.take() if self._lobby else ([], [])
        self._exchange.spread(frames)
        remarks, said = self.remarks.take()
        return [*self._exchange.take(), *remarks], [*events, *said]

    def deadline(self, now: float) -> float:
        later = self._later_games.deadline(self._number, now)
        return min(later, self._exchange.deadline(now), self.remarks.deadline(now))

    def features(self) -> Features:
        return self._exchange.features(self.remarks.bulletins.features(), self.members)

    def why_no_resigning(self, match: Match) -> str:
        known, roster = self.features(), match.roster
        if match.others and match.others <= self.presence.away.keys():
            return "Nobody else is in reach to hear you resign: wait for them, or leave."
        # Whoever was dealt in by a roster with features knows resigning too.
        unsure = {*(() if roster.features else match.others), *self._exchange.followers}
        lacking = [key for key in unsure if RESIGN not in known.get(key, ())]
        if any(key in known for key in lacking):
            return "Someone here has an older p2pdoubt, which knows no resigning."
        return "Nobody can resign until whoever is away is back." if lacking else ""

    def in_later_games(self, now: float) -> set[bytes]:
        return self._later_games.went_on(self._number, now)

    def seem_to_have_gone_on(self, now: float) -> bool:
        """All whom I hear say so. It proves nothing, since the rest may only be out of reach."""
        match = None if self._lobby else self.match
        went_on = self.in_later_games(now) | (match.removers if match else set())
        heard = (match.others if match else self.members - {self._key}) - self.presence.away.keys()
        return bool(went_on & heard) and went_on >= heard

    def memory(self) -> bytes:
        return self.remarks.memory(self._room())

    def remember(self, memory: bytes, now: float) -> None:
        self.remarks.remember(memory, self._room(), now)

    def an_address(self) -> str | None:
        """Of a laptop that answers now, and so leads to the table."""
        addresses = self.presence.addresses
        found = (at for peer in self._exchange.links for at in addresses.get(peer, ()))
        return next(map(spelled, found), None)

    def _on_board(self, peer: bytes, signed: bytes, now: float) -> None:
        lobby = self._lobby
        try:
            board = Board.read(signed)
        except NewerRoster:
            if lobby and (peer == lobby.board.host if lobby.board else peer in self._contacts):
                lobby.on_newer_board()
            return
        if peer in self.members | self._contacts and board.roster.table_id == self._table_id:
            self._later_games.note(peer, board.roster.number, now)
            if lobby:
                lobby.on_board(board, now)

    def _room(self) -> Room:
        match, board, members = self.match, self.board, self.members
        private = bool(board and board.roster.private)
        listeners = self._exchange.listeners(members, private)
        audience = Audience(members, listeners, self.presence.deaf, private)
        roster = match.roster if match else board.roster if board else None
        playing = match if match and not match.result else None
        return Room(audience, roster, playing, board.host if board else None, self.features())


def _only_field(values: Sequence[Any]) -> bytes:
    return codec.blob(codec.fields(values, 1)[0])
