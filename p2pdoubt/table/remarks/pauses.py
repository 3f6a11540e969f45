"""The pauses of one game. Anyone starts the clocks again, and nobody can stop them for ever."""

from p2pdoubt.api.events import Paused
from p2pdoubt.api.views import Pausing
from p2pdoubt.rules.cards import IllegalMove
from p2pdoubt.table.match import Match
from p2pdoubt.wire import remarks
from p2pdoubt.wire.remarks import PauseChange, Remark

LONGEST_PAUSE_S = 300.0
ALLOWANCE_S = 600.0  # for each laptop
_LEAST_COST_S = 60.0  # so that pauses are few, however short
_MOST_MISSED = 1000  # or one leap could use up the numbers


class Pauses:
    def __init__(self, match: Match) -> None:
        self.match = match
        self.latest: Remark | None = None  # passed on to whoever links up later
        self._order = (0, b"")  # the latest change's number, and its author to settle a tie
        self._running: tuple[int, float] | None = None  # whose pause, and since when
        self._spent_s: dict[int, float] = {}

    def ask(self, paused: bool) -> PauseChange | None:
        """My player's wish, unless it is so already. Raises IllegalMove."""
        me = self.match.me
        if me is None:
            raise IllegalMove("Only a player can pause the game, or start it again.")
        if paused == bool(self._running):
            return None
        if paused and not self._left_s(me):
            raise IllegalMove("You have used all your pauses in this game: ask another player.")
        return self._next(remarks.PAUSED if paused else remarks.RESUMED)

    def run_out(self, now: float) -> PauseChange | None:
        """Ends a pause whose time is up. Players say so, for any laptop that slept through it."""
        if not self.match.pausing or now < self.match.pausing.ends_at:
            return None
        self._end(Paused(False), now)
        return None if self.match.me is None else self._next(remarks.RAN_OUT)

    def heed(self, remark: Remark, change: PauseChange, now: float) -> None:
        match, order = self.match, (change.number, remark.key)
        is_next = self._order < order and change.number <= self._order[0] + _MOST_MISSED
        if not is_next or remark.key not in match.seated_laptops:
            return
        self.latest, self._order = remark, order
        seat = match.roster.keys.index(remark.key)
        name = match.roster.people[seat].name
        if change.state == remarks.RESUMED:
            self._end(Paused(False, seat, name), now)
        elif change.state == remarks.RAN_OUT:
            self._end(Paused(False), now)
        elif change.state == remarks.PAUSED and not self._running and self._left_s(seat):
            self._running = seat, now
            pausing = Pausing(seat, now + min(self._left_s(seat), LONGEST_PAUSE_S))
            match.pause(pausing, Paused(True, seat, name), now)

    def _next(self, state: str) -> PauseChange:
        return PauseChange(self.match.roster.number, self._order[0] + 1, state)

    def _left_s(self, seat: int) -> float:
        left = ALLOWANCE_S - self._spent_s.get(seat, 0.0)
        return left if left >= _LEAST_COST_S else 0.0

    def _end(self, event: Paused, now: float) -> None:
        if self._running:
            (seat, since), self._running = self._running, None
            self._spent_s[seat] = self._spent_s.get(seat, 0.0) + max(now - since, _LEAST_COST_S)
            self.match.pause(None, event, now)
