"""The other laptops: who is at the table, and which part each of their frames is for."""

from collections.abc import Sequence
from typing import Any

from p2pdoubt.api.commands import RemarkCommand
from p2pdoubt.node.effects import Credentials
from p2pdoubt.node.exchange import GAME_FRAMES, Exchange
from p2pdoubt.node.game.live_game import LiveGame
from p2pdoubt.node.later_games import LaterGames
from p2pdoubt.node.lobby.lobby import Lobby
from p2pdoubt.node.presence import Presence
from p2pdoubt.node.talk.relay import Audience
from p2pdoubt.node.talk.remarks import Remarks, Room, Speaker
from p2pdoubt.protocol.wire import codec, notices
from p2pdoubt.protocol.wire.addresses import Address, spelled
from p2pdoubt.protocol.wire.codec import Newer, Send
from p2pdoubt.protocol.wire.notices import Board, Join, Order
from p2pdoubt.protocol.wire.remarks import Here


class Peers:
    def __init__(self, credentials: Credentials, key: bytes, contacts: Sequence[bytes]) -> None:
        """`contacts` vouch for the table until its first board has come."""
        self.presence = Presence()
        self.own_address = ""
        self._key = key
        self._table_id = credentials.table_id
        self._number = credentials.number
        self._contacts = frozenset(contacts)
        self._exchange = Exchange(credentials.table_id, resumed=credentials.incarnation > 0)
        self.remarks = Remarks(credentials)
        self._later_games = LaterGames()
        self.lobby: Lobby | None = None
        self._started: tuple[Board, LiveGame] | None = None  # the latest game

    @property
    def board(self) -> Board | None:
        return (self.lobby and self.lobby.board) or (self._started and self._started[0])

    @property
    def live_game(self) -> LiveGame | None:
        return self._started and self._started[1]

    @property
    def members(self) -> frozenset[bytes]:
        if self.lobby:
            return frozenset(self.lobby.members or self._contacts)
        return self._started[0].laptops if self._started else frozenset()

    @property
    def is_catching_up(self) -> bool:
        return self._exchange.is_catching_up

    def gather_in(self, lobby: Lobby, number: int) -> None:
        self.lobby = lobby
        self._number = number
        self._exchange.ask_to_follow(self._exchange.links)

    def play_in(self, live_game: LiveGame, board: Board, epoch: bytes, now: float) -> None:
        self.lobby = None
        self._started = (board, live_game)
        self._exchange.serve(live_game, board.laptops, epoch)
        live_game.hear(self.presence, now)

    def follow_those_who_went_on(self, now: float) -> int:
        """Forgets my own game, and gives the number of theirs."""
        went_on = self._went_on(now)
        self._contacts = frozenset(went_on or self._contacts)
        number = max(self._number, self._later_games.latest_number(self._contacts))
        self._later_games = LaterGames()
        self._started = None
        self._exchange.forget_games()
        return number

    def listen_at(self, address: Address) -> None:
        self.own_address = spelled(address)

    def turned_away(self, address: str, now: float) -> None:
        if self.lobby:
            self.lobby.turned_away(address, now)

    def link_up(self, peer: bytes) -> None:
        self.remarks.link_down(peer)
        self._exchange.link_up(peer)
        if peer in self._contacts and self.lobby:
            # Its own request may have come while this laptop was still choosing a table.
            self._exchange.follow(peer, self.lobby.frames())

    def link_down(self, peer: bytes) -> None:
        self._exchange.link_down(peer)
        self.remarks.link_down(peer)

    def hear(self, presence: Presence, now: float) -> None:
        self.presence = presence
        if self.live_game:
            self.live_game.hear(presence, now)

    def receive(self, peer: bytes, frame: Sequence[Any], now: float) -> None:
        """Raises Malformed. A frame of an unknown kind is ignored, for later releases' sake."""
        (kind, *values), lobby = frame, self.lobby
        if kind in GAME_FRAMES:
            self._exchange.receive(peer, kind, values, now)
        elif kind == "follow" and _only_field(values) == self._table_id:
            started = [self._started[0].frame] if self._started else []
            self._exchange.follow(peer, lobby.frames() if lobby else started)
        elif kind == "join":
            join = Join.read(_only_field(values))
            if lobby and (join.key == peer or peer in self.members):
                lobby.on_join(join, now, first_hand=join.key == peer)
        elif kind == "order":
            order = Order.read(_only_field(values))
            if lobby:
                lobby.on_order(order)
        elif kind == "board":
            self._on_board(peer, _only_field(values), now)
        elif kind == "talk":
            self.remarks.receive(peer, _only_field(values), self._room(), now)

    def remark(self, command: RemarkCommand, speaker: Speaker, now: float) -> None:
        self.remarks.command(command, speaker, self._room(), now)

    def catch_up(self, now: float) -> bool:
        """Tells the match who takes no part. False while it must not sign, after a resume."""
        may_sign = self._exchange.catch_up(self.presence, now)
        if self.live_game:
            self.live_game.miss(self.in_later_games(now) | self._exchange.unread, now)
        return may_sign

    def stop_catching_up(self) -> None:
        self._exchange.stop_catching_up()

    def pump(self, here: Here, now: float, hurry: bool = False) -> None:
        """Sends whatever is due. In a `hurry`, all that there is."""
        if self.lobby:
            # A laptop answers that at once, so it serves to take attendance.
            self._exchange.ask_to_follow(self.lobby.to_ask(now))
        self.remarks.tick(self._room(), here, now)
        self._exchange.pump(self.presence, now, hurry)

    def send(self, lobby_frames: Sequence[bytes], remarks: Sequence[Send]) -> list[Send]:
        """Gives all that is due to go out, with these."""
        self._exchange.spread(lobby_frames)
        return [*self._exchange.take(), *remarks]

    def deadline(self, now: float) -> float:
        later = self._later_games.deadline(self._number, now)
        return min(later, self._exchange.deadline(now), self.remarks.deadline(now))

    def in_later_games(self, now: float) -> set[bytes]:
        return self._later_games.went_on(self._number, now)

    def seem_to_have_gone_on(self, now: float) -> bool:
        """All whom I hear say so. It proves nothing, since the rest may only be out of reach."""
        live_game = None if self.lobby else self.live_game
        went_on = self._went_on(now)
        heard = (live_game.others if live_game else self.members) - {self._key, *self.presence.away}
        return bool(went_on & heard) and went_on >= heard

    def _went_on(self, now: float) -> set[bytes]:
        removers = self.live_game.removers if self.live_game and not self.lobby else set()
        return self.in_later_games(now) | removers

    def memory(self) -> bytes:
        return self.remarks.memory(self._room())

    def remember(self, memory: bytes, now: float) -> None:
        self.remarks.remember(memory, self._room(), now)

    def _on_board(self, peer: bytes, signed: bytes, now: float) -> None:
        lobby = self.lobby
        try:
            board = Board.read(signed)
        except Newer:
            if lobby and (peer == lobby.board.host if lobby.board else peer in self._contacts):
                lobby.on_newer_board()
            return
        if peer in self.members | self._contacts and board.roster.table_id == self._table_id:
            mine = None if lobby else self.live_game
            has_started = board.status == notices.STARTED
            is_a_rival = bool(mine and has_started and board.packed_roster != mine.packed_roster)
            self._later_games.note(peer, board.roster.number, now, is_a_rival=is_a_rival)
            if lobby:
                lobby.on_board(board, now)

    def _room(self) -> Room:
        live_game = self.live_game
        board = self.board
        members = self.members
        private = bool(board and board.roster.private)
        listeners = self._exchange.listeners(members, private)
        audience = Audience(members, listeners, self.presence.deaf, private)
        roster = live_game.roster if live_game else board.roster if board else None
        playing = live_game if live_game and not live_game.result else None
        return Room(audience, roster, playing, board)


def _only_field(values: Sequence[Any]) -> bytes:
    return codec.blob(codec.fields(values, 1)[0])
