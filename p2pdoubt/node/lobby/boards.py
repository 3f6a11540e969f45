"""Whose board counts: that of the first heir who is still here."""

import math
from collections.abc import Collection
from dataclasses import replace

from p2pdoubt.api.views import LobbyView
from p2pdoubt.node.lobby.hosting import problem_with
from p2pdoubt.node.presence import Presence
from p2pdoubt.protocol.wire import notices
from p2pdoubt.protocol.wire.addresses import spelled
from p2pdoubt.protocol.wire.notices import Board

LOST_AFTER_S = 6.0
# Laptops notice an absence at slightly different times, and its end too.
_NEARLY_LOST_AFTER_S = 4.0
_LATELY_S = 15.0


class Boards:
    """The latest board of each heir, and the choice among them."""

    def __init__(self, heirs: tuple[bytes, ...], back_at: float) -> None:
        """With no `heirs`, the first board names them. `back_at` is when I resumed, if I did."""
        self.heirs = heirs
        self._latest: dict[bytes, tuple[Board, float]] = {}  # each heir's, and when it came
        self._missed_at: dict[bytes, float] = {}  # when each heir was last as good as lost
        self._back_at = back_at

    def add(self, board: Board, now: float) -> bool:
        """Keeps a board if it is news from an heir, and says whether it was."""
        self.heirs = self.heirs or board.heirs
        known = self.of(board.host)
        if board.host not in self.heirs or (known and board.count <= known.count):
            return False
        self._latest[board.host] = board, now
        return True

    def of(self, host: bytes) -> Board | None:
        return self._latest[host][0] if host in self._latest else None

    def all(self) -> list[Board]:
        """Each heir's latest board, in the order in which they came."""
        return [board for board, _ in sorted(self._latest.values(), key=lambda each: each[1])]

    def came_at(self, board: Board) -> float:
        return self._latest[board.host][1]

    def here(self, gone: Collection[bytes], presence: Presence, now: float) -> list[bytes]:
        """The heirs who could host now, the one whose turn it is first."""
        silent_s = {key: now - since for key, since in presence.away.items()}
        for key in self.heirs:
            if silent_s.get(key, 0) >= _NEARLY_LOST_AFTER_S:
                self._missed_at[key] = now
        self._back_at = max(self._back_at, presence.woke_at)
        staying = (key for key in self.heirs if key not in gone)
        return [key for key in staying if silent_s.get(key, 0) < LOST_AFTER_S]

    def are_most_heard(
        self, here: list[bytes], gone: Collection[bytes], presence: Presence
    ) -> bool:
        """Whether I am with most of the heirs. Of two halves, the one with the first counts."""
        heirs = [key for key in self.heirs if key not in gone]
        heard = [key for key in here if key not in presence.away]
        if 2 * len(heard) == len(heirs):
            return heirs[0] in heard
        return 2 * len(heard) > len(heirs)

    def current(self, here: list[bytes], gone: Collection[bytes]) -> Board | None:
        """The board that counts.

        A start stands even if its host has since been lost, since others may be playing.
        """
        for host in self.heirs:
            board = self.of(host)
            if board and board.status == notices.STARTED and self._was_its_turn(board, gone):
                return board
        return self.of(here[0]) if here else None

    def view_of(self, board: Board, address: str, presence: Presence) -> LobbyView:
        """The lobby on that board, as someone with no seat sees it."""
        roster = board.roster
        starts_at = None
        if board.countdown_ms is not None:
            starts_at = self.came_at(board) + board.countdown_ms / 1000
        people = zip(roster.people, roster.ids, strict=True)
        host = board.evening.host
        return LobbyView(
            roster.table,
            roster.number,
            address,
            players=tuple(replace(player, ready=id in board.ready) for player, id in people),
            me=None,
            host=roster.ids.index(host) if host in roster.ids else None,
            rules=roster.rules,
            private=roster.private,
            seats_wanted=board.seats_wanted,
            knocks=board.knocks,
            problem=problem_with(roster),
            starts_at=starts_at,
            held=board.held_by == notices.EDITING,
            hosts_address=next(map(spelled, presence.addresses.get(board.host, ())), ""),
            out_of_reach=board.held_by == notices.OUT_OF_REACH,
            is_host_away=board.host in presence.away,
        )

    def _was_its_turn(self, board: Board, gone: Collection[bytes]) -> bool:
        """Whether every earlier heir was gone, or lately missed, when that board came."""
        came_at = self.came_at(board)
        place = self.heirs.index(board.host)
        earlier = [key for key in self.heirs[:place] if key not in gone]
        if any(key in board.roster.laptops for key in earlier):
            return False  # Whoever is here to be dealt in is here to host.
        if abs(came_at - self._back_at) <= _LATELY_S:
            return True  # I was out of touch, and cannot know who was here.
        missed_at = (self._missed_at.get(key, -math.inf) for key in earlier)
        return all(at >= came_at - _LATELY_S for at in missed_at)
