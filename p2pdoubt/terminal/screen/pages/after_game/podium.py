"""The podium, which shows who is winning the evening."""

from collections.abc import Callable
from itertools import pairwise

from p2pdoubt.session import intents as do
from p2pdoubt.session.lobby_state import Podium, Step
from p2pdoubt.session.state import State
from p2pdoubt.session.words.evening import names_on
from p2pdoubt.session.words.voice import counted
from p2pdoubt.terminal.screen.toolkit import art, widgets
from p2pdoubt.terminal.screen.toolkit.canvas import Canvas
from p2pdoubt.terminal.screen.toolkit.navigator import Page
from p2pdoubt.terminal.screen.toolkit.text import fit
from p2pdoubt.terminal.screen.toolkit.theme import seat_ink
from p2pdoubt.terminal.screen.toolkit.widgets import Button

_STAGE_ROWS = 13
_BLOCK_CELLS = 20
_BLOCKS = ((1, 7), (0, 5), (2, 3))  # the column and the height of each, best first


class PodiumPage(Page):
    """The last page of a stay at a table."""

    def __init__(self, podium: Podium, game: str, done: Callable[[], None]) -> None:
        self._game = game
        self._podium = podium
        self._done = done

    def title(self) -> str:
        return "Podium"

    def press(self, key: str) -> None:
        if key in ("enter", "escape", "c-c", " "):
            self._done()

    def draw(self, canvas: Canvas) -> None:
        widgets.header(canvas, self._podium.title, game=self._game)
        widgets.footer(canvas, Button("Enter", "good night"))
        _draw(canvas.rows(1, canvas.height - 2), self._podium)


def draw_at_the_table(canvas: Canvas, body: Canvas, podium: Podium, state: State) -> None:
    widgets.header(canvas, podium.title, game=state.game)
    keys = [Button("R", "rematch")] if state.may(do.Rematch) else []
    widgets.footer(canvas, *keys, Button("Enter", "back"))
    _draw(body, podium)


def _draw(body: Canvas, podium: Podium) -> None:
    body = body.middle(78, 20)
    steps = podium.steps
    stage_width = len(_BLOCKS) * (_BLOCK_CELLS + 1) - 1
    if body.width < stage_width + 5 or body.height < _STAGE_ROWS + 5:
        y = 0
        for sentence in podium.summary[1:]:
            y = body.inset(1).paragraph(y, sentence)
        return
    stage = art.felt(body.rows(0, _STAGE_ROWS)).middle(stage_width)
    for step, (column, height) in zip(steps, _BLOCKS, strict=False):
        _block(stage.part(column * (_BLOCK_CELLS + 1), 0, _BLOCK_CELLS, stage.height), step, height)
    if podium.crowned:
        body.centre(0, f" {podium.title} ", "key")
    rest = [f"{step.place} {names_on(step)}" for step in steps[len(_BLOCKS) :]]
    y = body.paragraph(_STAGE_ROWS, " · ".join(rest), "dim", centred=True)
    if rest:
        y += 1
    for row, award in enumerate(podium.awards, y):
        body.centre(row, [("loud", f"{award.title}: "), ("", award.sentence)])
    if any(ahead.wins == behind.wins > 0 for ahead, behind in pairwise(steps)):
        body.centre(body.height - 1, "Equal wins are ranked by the places taken.", "dim")


def _block(canvas: Canvas, step: Step, height: int) -> None:
    top = canvas.height - height
    is_first = height == _BLOCKS[0][1]
    block = canvas.rows(top).fill("active" if is_first else "bar")
    wins = f"  {counted(step.wins, 'win')}" if step.wins else ""
    block.centre(1, [("strong", step.place), ("dim", wins)])
    names = [(seat_ink(each.colour), fit(each.name, canvas.width)) for each in step.people]
    if len(names) > top:
        names[top - 1 :] = [("strong", f"and {len(names) - top + 1} more")]
    for y, name in enumerate(names, top - len(names)):
        canvas.centre(y, [name])
    if is_first:
        canvas.centre(top - len(names) - 1, "★ ★ ★", "accent")
