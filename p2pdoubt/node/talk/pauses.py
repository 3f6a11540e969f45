"""The pauses of one game. Anyone starts the clocks again, and nobody can stop them for ever.

A pause is state, not an event. Whoever obeys one passes it on and repeats it, so it cannot be shown
to one laptop alone. An end names its pause by number, so no order of arrival matters.
"""

from itertools import count

from p2pdoubt.api.events import Paused
from p2pdoubt.api.views import Pausing
from p2pdoubt.node.game.live_game import LiveGame
from p2pdoubt.protocol.wire import remarks
from p2pdoubt.protocol.wire.remarks import PauseChange, Remark
from p2pdoubt.rules.cards import IllegalMove

LONGEST_PAUSE_S = 300.0
ALLOWANCE_S = 600.0  # for each person
_LEAST_COST_S = 60.0  # Each pause costs this much, so that pauses are few, however short.
_MOST_MISSED = 1000  # A greater leap is not followed, or one could use up the numbers.
_LAST_NUMBER = 2**61  # No later pause is obeyed, so that each one's end still has a number.


class Pauses:
    """The pause that runs, those that have ended, and how much time each person has used."""

    def __init__(self, live_game: LiveGame) -> None:
        self.live_game = live_game
        self.running: Remark | None = None
        self.spent_s: dict[int, float] = {}
        self._since = 0.0
        self._running_number = 0
        self._latest_number = 0
        self._ends: dict[int, Remark | None] = {}  # by the pause's number

    def ask(self, me: int | None, paused: bool) -> PauseChange | None:
        """The change that the person in that seat asks for, or None if it is so already.

        It raises IllegalMove if they are no player, or have used all their pauses.
        """
        if me is None:
            raise IllegalMove("Only a player can pause the game, or start it again.")
        if paused == bool(self.running):
            return None
        if not paused:
            return self._change(self._running_number, remarks.RESUMED)
        if not self._left_s(me):
            raise IllegalMove("You have used all your pauses in this game: ask another player.")
        unused = (after for after in count(self._latest_number) if after + 1 not in self._ends)
        return self._change(next(unused), remarks.PAUSED)

    def run_out(self, now: float) -> PauseChange | None:
        """Ends a pause whose time is up. Players say so, for any laptop that slept through it."""
        pausing = self.live_game.pausing
        if pausing is None or now < pausing.ends_at:
            return None
        if self.live_game.me is None:
            self._end(None, Paused(False), now)
            return None
        return self._change(self._running_number, remarks.RAN_OUT)

    def heed(self, remark: Remark, change: PauseChange, *, vouched: bool, now: float) -> bool:
        """Starts or ends a pause as a remark says, and says whether that changed anything.

        The remark is `vouched` for if another laptop has obeyed it.
        """
        roster = self.live_game.roster
        seats = self.live_game.roster.seats_on(remark.key)
        if not set(seats) & set(self.live_game.game.remaining):
            return False
        if change.number <= self._latest_number + _MOST_MISSED:
            self._latest_number = max(self._latest_number, change.number)
        people = (seat for seat in seats if not roster.people[seat].level)
        named = (seat for seat in people if roster.people[seat].name == remark.name)
        seat = next(named, roster.lead_seat(remark.key))
        name = roster.people[seat].name
        if change.state != remarks.PAUSED:
            event = Paused(False, seat, name) if change.state == remarks.RESUMED else Paused(False)
            if change.number != self._running_number + 1:
                return False
            return self._end(remark, event, now)
        # Laptops reckon an allowance a little apart, and must not part over its last seconds.
        is_close = vouched and self.spent_s.get(seat, 0.0) < ALLOWANCE_S + 2 * _LEAST_COST_S
        left_s = self._left_s(seat)
        if not left_s and is_close:
            left_s = _LEAST_COST_S
        has_a_fresh_number = change.number not in self._ends and change.number <= _LAST_NUMBER
        if self.running or not left_s or not has_a_fresh_number:
            return False
        self.running = remark
        self._running_number = change.number
        self._since = now
        self.spent_s[seat] = self.spent_s.get(seat, 0.0) + _LEAST_COST_S
        pausing = Pausing(seat, now + min(left_s, LONGEST_PAUSE_S))
        self.live_game.pause(pausing, Paused(True, seat, name), now)
        return True

    def end_of(self, change: PauseChange) -> Remark | None:
        """What to tell a laptop that still repeats a pause which has ended."""
        is_pause = change.state == remarks.PAUSED
        return self._ends.get(change.number) if is_pause else None

    def _change(self, after: int, state: str) -> PauseChange:
        return PauseChange(self.live_game.roster.number, after + 1, state)

    def _left_s(self, seat: int) -> float:
        left = ALLOWANCE_S - self.spent_s.get(seat, 0.0)
        return left if left >= _LEAST_COST_S else 0.0

    def _end(self, end: Remark | None, event: Paused, now: float) -> bool:
        if self.running is None or self.live_game.pausing is None:
            return False
        self._ends[self._running_number] = end
        self.spent_s[self.live_game.pausing.seat] += max(now - self._since - _LEAST_COST_S, 0)
        self.running = None
        self.live_game.pause(None, event, now)
        return True
