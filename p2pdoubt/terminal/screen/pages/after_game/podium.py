"""The last page of a stay at a table: who won the night."""

from collections.abc import Callable
from itertools import pairwise

from p2pdoubt.session.words.evening import Evening, Step
from p2pdoubt.session.words.voice import counted, listed, ordinal
from p2pdoubt.terminal.screen.toolkit import art, widgets
from p2pdoubt.terminal.screen.toolkit.canvas import Canvas
from p2pdoubt.terminal.screen.toolkit.navigator import Page
from p2pdoubt.terminal.screen.toolkit.text import fit
from p2pdoubt.terminal.screen.toolkit.widgets import Button

_STAGE_ROWS = 13
_BLOCK_CELLS = 20
_BLOCKS = ((1, 7), (0, 5), (2, 3))  # the column and the height of each, best first


class Podium(Page):
    def __init__(self, evening: Evening, done: Callable[[], None]) -> None:
        self._evening = evening
        self._done = done

    def title(self) -> str:
        return "Podium"

    def press(self, key: str) -> None:
        if key in ("enter", "escape", "c-c", " "):
            self._done()

    def draw(self, canvas: Canvas) -> None:
        widgets.header(canvas, self._evening.title)
        widgets.footer(canvas, Button("Enter", "good night"))
        body = canvas.rows(1, canvas.height - 2).middle(78, 20)
        if body.width < len(_BLOCKS) * (_BLOCK_CELLS + 1) + 4 or body.height < _STAGE_ROWS + 5:
            y = 0
            for sentence in self._evening.sentences()[1:]:
                y = body.inset(1).paragraph(y, sentence)
            return
        steps = self._evening.steps()
        stage = art.felt(body.rows(0, _STAGE_ROWS)).middle(len(_BLOCKS) * (_BLOCK_CELLS + 1) - 1)
        for step, (column, height) in zip(steps, _BLOCKS, strict=False):
            _block(
                stage.part(column * (_BLOCK_CELLS + 1), 0, _BLOCK_CELLS, stage.height), step, height
            )
        rest = [f"{ordinal(step.place)} {listed(step.names)}" for step in steps[len(_BLOCKS) :]]
        y = body.paragraph(_STAGE_ROWS, " · ".join(rest), "dim", centred=True) + bool(rest)
        for row, (title, sentence) in enumerate(self._evening.awards(), y):
            body.centre(row, [("loud", f"{title}: "), ("", sentence)])
        if any(ahead.wins == behind.wins > 0 for ahead, behind in pairwise(steps)):
            body.centre(body.height - 1, "Equal wins are ranked by the places taken.", "dim")


def _block(canvas: Canvas, step: Step, height: int) -> None:
    top = canvas.height - height
    block = canvas.rows(top).fill("active" if step.place == 1 else "bar")
    wins = f"  {counted(step.wins, 'win')}" if step.wins else ""
    block.centre(1, [("strong", ordinal(step.place)), ("dim", wins)])
    names = [fit(name, canvas.width) for name in step.names]
    if len(names) > top:
        names[top - 1 :] = [f"and {len(names) - top + 1} more"]
    for y, name in enumerate(names, top - len(names)):
        canvas.centre(y, name, "accent" if step.place == 1 else "strong")
    if step.place == 1:
        canvas.centre(top - len(names) - 1, "★ ★ ★", "accent")
