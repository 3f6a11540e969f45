"""Whose board counts: that of the first heir who is still here."""

import math
from collections.abc import Collection

from p2pdoubt.node.presence import Presence
from p2pdoubt.protocol.wire import notices
from p2pdoubt.protocol.wire.notices import Board

LOST_AFTER_S = 6.0
# Laptops notice an absence at slightly different times, and its end too.
_NEARLY_LOST_AFTER_S = 4.0
_LATELY_S = 15.0


class Boards:
    def __init__(self, heirs: tuple[bytes, ...], back_at: float) -> None:
        """With no `heirs`, the first board names them. `back_at` is when I resumed, if I did."""
        self.heirs = heirs
        self._latest: dict[bytes, tuple[Board, float]] = {}  # each heir's, and when it came
        self._missed_at: dict[bytes, float] = {}  # when each heir was last as good as lost
        self._back_at = back_at

    def add(self, board: Board, now: float) -> bool:
        """Whether it is news from an heir."""
        self.heirs = self.heirs or board.heirs
        known = self.of(board.host)
        if board.host not in self.heirs or (known and board.count <= known.count):
            return False
        self._latest[board.host] = board, now
        return True

    def of(self, host: bytes) -> Board | None:
        return self._latest[host][0] if host in self._latest else None

    def all(self) -> list[Board]:
        """Each heir's latest, the one that came last at the end."""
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
        return [k for k in self.heirs if k not in gone and silent_s.get(k, 0) < LOST_AFTER_S]

    def current(self, here: list[bytes], gone: Collection[bytes]) -> Board | None:
        """A start stands even if its host has since been lost, since others may be playing."""
        for host in self.heirs:
            board = self.of(host)
            if board and board.status == notices.STARTED and self._was_its_turn(board, gone):
                return board
        return self.of(here[0]) if here else None

    def _was_its_turn(self, board: Board, gone: Collection[bytes]) -> bool:
        came_at = self.came_at(board)
        place = self.heirs.index(board.host)
        earlier = [key for key in self.heirs[:place] if key not in gone]
        if any(key in board.roster.laptops for key in earlier):
            return False  # whoever is here to be dealt in is here to host
        if abs(came_at - self._back_at) <= _LATELY_S:
            return True  # I was out of touch, and cannot know who was here
        missed_at = (self._missed_at.get(key, -math.inf) for key in earlier)
        return all(at >= came_at - _LATELY_S for at in missed_at)
