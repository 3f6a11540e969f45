"""The best moments of a game, one after another, with their cards turning over."""

from dataclasses import replace

from p2pdoubt.session.now import Now
from p2pdoubt.session.scenes.cards import turned
from p2pdoubt.session.state import Reveal
from p2pdoubt.session.words import story
from p2pdoubt.session.words.outcome import false_cards
from p2pdoubt.session.words.story import Highlight
from p2pdoubt.session.words.voice import Voice, claim

_FACE_DOWN_S = 1.3  # to read the claim, and to guess
_TURNING_S = 0.9
_SHOT_S = 4.2


class Reel:
    def __init__(self, starts_at: float) -> None:
        self.ends_at = starts_at
        self._starts_at = starts_at
        self._shots: list[tuple[Highlight, float]] = []
        self._skipped = False

    def feed(self, highlights: list[Highlight], now: Now, *, final: bool) -> None:
        """It plays what is known when it starts, and then whatever the final story adds."""
        if self._skipped or now.is_before(self._starts_at) or (self._shots and not final):
            return
        # Each screen keeps to the same times, however late it first looks.
        begins_at = max(now.time, self.ends_at) if self._shots else self._starts_at
        shown = {highlight.play.play for highlight, _ in self._shots}
        for highlight in highlights:
            if highlight.play.play not in shown:
                self._shots.append((highlight, begins_at))
                self.ends_at = begins_at = begins_at + _SHOT_S

    def skip(self, now: float) -> None:
        self._shots, self._skipped, self.ends_at = [], True, now

    def showing(self, voice: Voice, now: Now) -> Reveal | None:
        for highlight, begins_at in self._shots:
            if begins_at <= now.time and now.is_before(begins_at + _SHOT_S):
                return _shot(highlight, begins_at + _FACE_DOWN_S, voice, now)
        return None


def _shot(highlight: Highlight, turns_at: float, voice: Voice, now: Now) -> Reveal:
    play, cards = highlight.play, highlight.play.cards or ()
    times = [turns_at + _TURNING_S * place / len(cards) for place in range(len(cards))]
    claimed = f"{voice.does(play.seat, 'say')}: {claim(play.count, play.rank)}"
    faces = turned(cards, play.rank, times, now)
    shot = Reveal(play.play, highlight.title, claimed, faces)
    if now.is_before(turns_at + _TURNING_S):
        return shot
    return replace(shot, lied=false_cards(play) > 0, outcome=story.aftermath(play, voice))
