"""The best moments of a game, one after another, with their cards turning over."""

from typing import NamedTuple

from p2pdoubt.session.words import story
from p2pdoubt.session.words.outcome import false_cards
from p2pdoubt.session.words.story import Highlight
from p2pdoubt.session.words.voice import Voice, claim
from p2pdoubt.terminal.screen.game import felt
from p2pdoubt.terminal.screen.toolkit import art
from p2pdoubt.terminal.screen.toolkit.canvas import Canvas, Frame, Span

ROWS = art.SMALL.height + 2
TALL_ROWS = art.LARGE.height + 4
_FACE_DOWN_S = 1.1  # to read the claim, and to guess
_TURNING_S = 0.6
_SHOT_S = 3.5


class Shot(NamedTuple):
    highlight: Highlight
    starts_at: float


class Reel:
    def __init__(self, starts_at: float) -> None:
        self._starts_at = starts_at
        self._shots: list[Shot] = []
        self._skipped = False

    def feed(self, highlights: list[Highlight], now: float, *, final: bool) -> None:
        """It plays what is known when it starts, and then whatever the final story adds."""
        if self._skipped or now < self._starts_at or (self._shots and not final):
            return
        shown = {shot.highlight.play.play for shot in self._shots}
        for highlight in highlights:
            if highlight.play.play not in shown:
                self._shots.append(Shot(highlight, max(now, self._ends_at)))

    def skip(self) -> None:
        self._shots, self._skipped = [], True

    def is_over(self, now: float) -> bool:
        return self._skipped or now >= self._ends_at

    def showing(self, frame: Frame) -> Shot | None:
        frame.redraw_at(self._starts_at)
        for shot in self._shots:
            if shot.starts_at <= frame.now < shot.starts_at + _SHOT_S:
                frame.redraw_at(shot.starts_at + _SHOT_S)
                return shot
        return None

    @property
    def _ends_at(self) -> float:
        return self._shots[-1].starts_at + _SHOT_S if self._shots else self._starts_at


def draw(canvas: Canvas, shot: Shot, voice: Voice) -> None:
    play, tall = shot.highlight.play, canvas.height >= TALL_ROWS
    canvas = canvas.middle(canvas.width, TALL_ROWS if tall else ROWS)
    canvas.on_click(" ")
    said: list[Span] = [("", f"{voice.does(play.seat, 'say')}: ")]
    said += [("accent", claim(play.count, play.rank).upper())]
    canvas.centre(0, canvas.best_fit([("dim", f"{shot.highlight.title}.  "), *said], said))
    cards = play.cards or ()
    turn_at = [
        shot.starts_at + _FACE_DOWN_S + _TURNING_S * place / len(cards)
        for place in range(len(cards) + 1)
    ]
    for moment in turn_at:
        canvas.frame.redraw_at(moment)
    turned = sum(moment <= canvas.frame.now for moment in turn_at)
    faces = [card if place < turned else None for place, card in enumerate(cards)]
    art.spread(canvas.rows(1 + tall), faces, art.LARGE if tall else art.SMALL)
    if turned > len(cards):
        verdict = felt.verdict(false_cards(play) > 0)
        canvas.centre(canvas.height - 1, [verdict, ("strong", f" {story.aftermath(play, voice)}")])
