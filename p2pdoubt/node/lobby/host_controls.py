"""Which person holds the host's controls. They need not sit at the laptop that hosts."""

import math
from collections.abc import Mapping

from p2pdoubt.protocol.wire import notices
from p2pdoubt.protocol.wire.notices import Applicant, Board

PASS_AFTER_S = 20.0


def holds_the_controls(board: Board, laptop: bytes, person_id: bytes) -> bool:
    """Whether that person is the host. An empty id is a big screen's, as at a party's laptop."""
    if not person_id:
        return laptop == board.evening.party_laptop
    return person_id == board.evening.host and board.roster.seat_of(laptop, person_id) is not None


class HostControls:
    """Passes the controls on when their holder cannot use them."""

    def __init__(self, laptop: bytes) -> None:
        self._laptop = laptop
        self._missed_since = math.inf

    @property
    def is_waiting(self) -> bool:
        return self._missed_since < math.inf

    def holder(
        self, host: bytes, seated: Mapping[bytes, Applicant], *, has_left: bool, now: float
    ) -> bytes:
        """The same person as before, unless they have left, or been asleep or away for a while."""
        awake = [person for person, each in seated.items() if each.state == notices.AWAKE]
        scripted = [person for person, each in seated.items() if each.state == notices.SCRIPTED]
        # A program that opened the table keeps it, but one that only came first gives way.
        program_keeps_them = host in scripted and (seated[host].laptop == self._laptop or not awake)
        if host in awake or program_keeps_them:
            self._missed_since = math.inf
            return host
        self._missed_since = min(self._missed_since, now)
        may_come_back = not has_left and host not in scripted
        if may_come_back and (now < self._missed_since + PASS_AFTER_S or not awake):
            return host
        self._missed_since = math.inf
        return next(iter([*awake, *scripted, *seated]), b"")
