"""The other laptops: who is at the table, and which part each of their frames is for."""

import math
from collections.abc import Collection, Sequence
from typing import Any

from p2pdoubt.api.commands import RemarkCommand
from p2pdoubt.node.effects import Credentials, Report
from p2pdoubt.node.game.live_game import LiveGame
from p2pdoubt.node.lobby.lobby import Lobby
from p2pdoubt.node.presence import Presence, Status
from p2pdoubt.node.removal.policy import VotingMode
from p2pdoubt.node.subscriptions import GAME_FRAMES, Subscriptions
from p2pdoubt.node.talk.relay import Audience
from p2pdoubt.node.talk.remarks import Remarks, Room, Speaker
from p2pdoubt.protocol.wire import codec, notices
from p2pdoubt.protocol.wire.addresses import Address, spelled
from p2pdoubt.protocol.wire.codec import Newer, Send
from p2pdoubt.protocol.wire.notices import Board, Join, Order
from p2pdoubt.protocol.wire.remarks import Here

# The game before is still served, and one that I was merely late for ends well within this.
_GRACE_S = 5.0


class Peers:
    """This laptop's dealings with the others: every frame but a heartbeat passes through here.

    It holds the lobby and the latest game, since those are what the frames are for.
    """

    def __init__(self, credentials: Credentials, key: bytes, contacts: Sequence[bytes]) -> None:
        """`contacts` vouch for the table until its first board has come."""
        self.presence = Presence()
        self.own_address = ""
        self._key = key
        self._table_id = credentials.table_id
        self._number = credentials.number
        self._contacts = frozenset(contacts)
        self._subscriptions = Subscriptions(
            credentials.table_id, resumed=credentials.incarnation > 0
        )
        self.remarks = Remarks(credentials)
        self._later_games = LaterGames()
        self.lobby: Lobby | None = None
        self.live_game: LiveGame | None = None  # the latest game
        self._started_board: Board | None = None  # the board that started it

    @property
    def board(self) -> Board | None:
        """The lobby's board, or else the one that started the latest game."""
        if self.lobby and self.lobby.board:
            return self.lobby.board
        return self._started_board

    @property
    def members(self) -> frozenset[bytes]:
        if self.lobby:
            return frozenset(self.lobby.members or self._contacts)
        return self._started_board.laptops if self._started_board else frozenset()

    @property
    def is_catching_up(self) -> bool:
        return self._subscriptions.is_catching_up

    def gather_in(self, lobby: Lobby, number: int) -> None:
        self.lobby = lobby
        self._number = number
        self._subscriptions.ask_to_follow(self._subscriptions.links)

    def play_in(self, live_game: LiveGame, board: Board, epoch: bytes, now: float) -> None:
        self.lobby = None
        self.live_game = live_game
        self._started_board = board
        self._subscriptions.serve(live_game, board.laptops, epoch)
        live_game.hear(self.presence, now)

    def follow_those_who_went_on(self, now: float) -> int:
        """Forgets my own game, and gives the number of theirs."""
        went_on = self._went_on(now)
        self._contacts = frozenset(went_on or self._contacts)
        number = max(self._number, self._later_games.latest_number(self._contacts))
        self._later_games = LaterGames()
        self.live_game = None
        self._started_board = None
        self._subscriptions.forget_games()
        return number

    def listen_at(self, address: Address) -> None:
        self.own_address = spelled(address)

    def turned_away(self, address: str, now: float) -> None:
        if self.lobby:
            self.lobby.turned_away(address, now)

    def link_up(self, peer: bytes) -> None:
        self.remarks.link_down(peer)
        self._subscriptions.link_up(peer)
        if peer in self._contacts and self.lobby:
            # Its own request may have come while this laptop was still choosing a table.
            self._subscriptions.follow(peer, self.lobby.frames())

    def link_down(self, peer: bytes) -> None:
        self._subscriptions.link_down(peer)
        self.remarks.link_down(peer)

    def hear(self, presence: Presence, now: float) -> None:
        self.presence = presence
        if self.live_game:
            self.live_game.hear(presence, now)

    def receive(self, peer: bytes, frame: Sequence[Any], now: float) -> None:
        """Hands a frame to the part that it is for, and raises Malformed for a bad one.

        A frame of an unknown kind is ignored, so that a later release can add kinds.
        """
        kind, *values = frame
        lobby = self.lobby
        if kind in GAME_FRAMES:
            self._subscriptions.receive(peer, kind, values, now)
        elif kind == "follow" and _only_field(values) == self._table_id:
            started = [self._started_board.frame] if self._started_board else []
            self._subscriptions.follow(peer, lobby.frames() if lobby else started)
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
        """Tells the game who takes no part in it, and says whether this laptop may sign yet."""
        may_sign = self._subscriptions.catch_up(self.presence, now)
        if self.live_game:
            self.live_game.absences.count_as_away(
                self.in_later_games(now) | self._subscriptions.unread, now
            )
        return may_sign

    def stop_catching_up(self) -> None:
        self._subscriptions.stop_catching_up()

    def pump(self, here: Here, now: float, hurry: bool = False) -> None:
        """Sends whatever is due. In a `hurry` it also sends what could have waited."""
        if self.lobby:
            # A laptop answers a "follow" at once, so one serves to take attendance.
            self._subscriptions.ask_to_follow(self.lobby.to_ask(now))
        self.remarks.tick(self._room(), here, now)
        self._subscriptions.pump(self.presence, now, hurry)

    def send(self, lobby_frames: Sequence[bytes], remarks: Sequence[Send]) -> list[Send]:
        """Gives all that is due to go out, together with these frames and remarks."""
        self._subscriptions.spread(lobby_frames)
        return [*self._subscriptions.take(), *remarks]

    def deadline(self, now: float) -> float:
        later = self._later_games.deadline(self._number, now)
        return min(later, self._subscriptions.deadline(now), self.remarks.deadline(now))

    def report(self, mine: Credentials, lobby: Lobby | None, voting_mode: VotingMode) -> Report:
        """What the network must know of the table. `lobby` is None unless this laptop is in one."""
        live_game = self.live_game
        status = Status(
            mine.table_id,
            self.members,
            mine.incarnation,
            head=live_game.ledger.tip.head if live_game else b"",
            attended=voting_mode.can_be_asked,
            taking_attendance=bool(lobby and lobby.taking_attendance),
            scripted=voting_mode.acts_alone,
            watching=bool(live_game and not live_game.seats),
        )
        wanted = frozenset(live_game.others) if live_game and not lobby else self.members
        return Report(status, mine.table, mine.number, wanted - {self._key}, self.board)

    def in_later_games(self, now: float) -> set[bytes]:
        return self._later_games.went_on(self._number, now)

    def seem_to_have_gone_on(self, now: float) -> bool:
        """Whether every laptop that I hear says that it has gone on without me.

        That proves nothing, since the rest may only be out of reach.
        """
        live_game = None if self.lobby else self.live_game
        went_on = self._went_on(now)
        heard = (live_game.others if live_game else self.members) - {self._key, *self.presence.away}
        return bool(went_on & heard) and went_on >= heard

    def _went_on(self, now: float) -> set[bytes]:
        removers = self.live_game.absences.removers if self.live_game and not self.lobby else set()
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
            if lobby and self._speaks_for(lobby, peer):
                lobby.on_newer_board()
            return
        if peer in self.members | self._contacts and board.roster.table_id == self._table_id:
            mine = None if lobby else self.live_game
            has_started = board.status == notices.STARTED
            is_a_rival = bool(mine and has_started and board.packed_roster != mine.packed_roster)
            self._later_games.note(peer, board.roster.number, now, is_a_rival=is_a_rival)
            if lobby:
                lobby.on_board(board, now)

    def _speaks_for(self, lobby: Lobby, peer: bytes) -> bool:
        return peer == lobby.board.host if lobby.board else peer in self._contacts

    def _room(self) -> Room:
        live_game = self.live_game
        board = self.board
        members = self.members
        private = bool(board and board.roster.private)
        listeners = self._subscriptions.listeners(members, private)
        audience = Audience(members, listeners, self.presence.deaf, private)
        roster = None
        if live_game:
            roster = live_game.roster
        elif board:
            roster = board.roster
        playing = live_game if live_game and not live_game.result else None
        return Room(audience, roster, playing, board)


def _only_field(values: Sequence[Any]) -> bytes:
    return codec.blob(codec.fields(values, 1)[0])


class LaterGames:
    """Which peers say that they are in a later game. It is a hint, as anyone can sign a board."""

    def __init__(self) -> None:
        self._seen: dict[bytes, tuple[float, float]] = {}  # a peer's game, and since when

    def note(self, peer: bytes, number: int, now: float, *, is_a_rival: bool = False) -> None:
        """A rival has the number of my own game but another roster, so it counts as later."""
        rank = number + 0.5 if is_a_rival else number
        if self._seen.get(peer, (0, now))[0] < rank:
            self._seen[peer] = rank, now

    def latest_number(self, peers: Collection[bytes]) -> int:
        numbers = (number for peer, (number, _) in self._seen.items() if peer in peers)
        return int(max(numbers, default=0))

    def went_on(self, my_number: int, now: float) -> set[bytes]:
        return {
            peer
            for peer, (number, since) in self._seen.items()
            if number > my_number and now >= since + _GRACE_S
        }

    def deadline(self, my_number: int, now: float) -> float:
        due = (since + _GRACE_S for number, since in self._seen.values() if number > my_number)
        return min((at for at in due if at > now), default=math.inf)
