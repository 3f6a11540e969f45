"""One of the best moments of a game, with its cards turning over."""

from p2pdoubt.session.state import Reveal
from p2pdoubt.terminal.screen.game import felt
from p2pdoubt.terminal.screen.toolkit import art
from p2pdoubt.terminal.screen.toolkit.canvas import Canvas

ROWS = art.SMALL.height + 2
TALL_ROWS = art.LARGE.height + 4


def draw(canvas: Canvas, shot: Reveal) -> None:
    tall = canvas.height >= TALL_ROWS
    canvas = canvas.middle(canvas.width, TALL_ROWS if tall else ROWS)
    canvas.on_click(" ")
    who, _, claim = shot.brief.rpartition(": ")
    said = [("", f"{who}: "), ("accent", claim.upper())]
    canvas.centre(0, canvas.best_fit([("dim", f"{shot.title}.  "), *said], said))
    felt.turned(canvas.rows(2 if tall else 1), shot, art.LARGE if tall else art.SMALL)
    canvas.centre(canvas.height - 1, felt.verdict(shot))
