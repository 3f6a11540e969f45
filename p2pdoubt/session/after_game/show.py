"""The show that ends a game: the winner, then the reel, then an award for each player.

Every screen starts it when the game ends and keeps to the same times, so all play it together.
"""

from collections.abc import Sequence

from p2pdoubt.session.after_game.reel import SHOT_S, shot
from p2pdoubt.session.lobby_state import Award, Part, Show
from p2pdoubt.session.now import Now
from p2pdoubt.session.words.story import Highlight
from p2pdoubt.session.words.voice import Voice

PARTS = tuple(Part)
_WINNER_S = 4.0  # This wait also gives the hands time to open.
_AWARD_S = 2.8


class ClosingShow:
    """One playing of the show, which works out from the time what is on the screen."""

    def __init__(self, starts_at: float, parts: Sequence[Part] = PARTS) -> None:
        self._parts = list(parts)  # those that are not over, the current one first
        self._part_began_at = starts_at
        self._reel: Sequence[Highlight] | None = None

    @property
    def next_part(self) -> int:
        """The place in PARTS of the part that comes next. One past the last means the end."""
        return PARTS.index(self._parts[0]) + 1 if self._parts else len(PARTS)

    def skip_to(self, part: int, now: float) -> None:
        """Moves on to this part, unless it is there already, so that a double tap skips once."""
        later = [each for each in self._parts if PARTS.index(each) >= part]
        if later != self._parts:
            self._parts = later
            self._part_began_at = now

    def showing(
        self, reel: Sequence[Highlight], awards: Sequence[Award], voice: Voice, now: Now
    ) -> Show | None:
        """Gives what is on the screen now, or None once the show is over."""
        while self._parts:
            part = self._parts[0]
            if part is Part.REEL and self._reel is None:
                self._reel = reel  # A hand that opens later must not move the shots.
            shots = self._reel or ()
            count, each_s = {
                Part.WINNER: (1, _WINNER_S),
                Part.REEL: (len(shots), SHOT_S),
                Part.AWARDS: (len(awards), _AWARD_S),
            }[part]
            for place in range(count):
                begins_at = self._part_began_at + place * each_s
                if not now.is_before(begins_at + each_s):
                    continue
                if part is Part.REEL:
                    return Show(part, shot=shot(shots[place], begins_at, voice, now))
                return Show(part, award=awards[place] if part is Part.AWARDS else None)
            self._part_began_at += count * each_s
            del self._parts[0]
        return None
