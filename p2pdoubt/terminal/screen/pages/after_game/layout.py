"""Where the parts of the results go: the show, and then the players, the story and the rematch."""

from p2pdoubt.session import intents as do
from p2pdoubt.session.lobby_state import Results
from p2pdoubt.session.state import State
from p2pdoubt.terminal.screen.chat import TALK
from p2pdoubt.terminal.screen.game import table_layout
from p2pdoubt.terminal.screen.pages.after_game import scoreboard, show
from p2pdoubt.terminal.screen.toolkit import art, widgets
from p2pdoubt.terminal.screen.toolkit.canvas import Canvas
from p2pdoubt.terminal.screen.toolkit.text import wrap
from p2pdoubt.terminal.screen.toolkit.widgets import Button

_STORY_ROWS = 7  # a heading, five highlights, and who has yet to open
_STATUS_ROWS = 2
_BANNER_ROWS = 4
_NUMBER_CELLS = 5
_ROWS_FOR_THE_REST = 20


def draw(canvas: Canvas, state: State, results: Results, *, with_figures: bool) -> None:
    table_layout.header(canvas, state)
    widgets.footer(canvas, *_keys(state, with_figures=with_figures))
    body = canvas.rows(1, canvas.height - 2)
    body = body.middle(104, len(results.places) + _ROWS_FOR_THE_REST).inset(1)
    above = body.rows(0, body.height - _STATUS_ROWS)
    if state.show and not with_figures:
        show.draw(above, state, results, state.show)
    else:
        _summary(above, state, results, with_figures=with_figures)
    status = body.rows(above.height).fill("page")
    if state.tip.text:
        status.paragraph(0, state.notice.text or state.tip.text, "accent", centred=True)
    else:
        _rematch(status, state, results.status)


def _keys(state: State, *, with_figures: bool) -> list[Button]:
    offers = {
        Button("Space", "skip ahead", " "): state.action(do.SkipShow),
        Button("Space", "skip" if state.show else "reel", " "): state.action(do.Reel),
        Button("O", "open my cards"): state.action(do.OpenCards),
        Button("I", "back" if with_figures else "figures"): True,
        Button("V", "replay"): state.record,
        TALK: not state.is_practice,
        Button("Q", "phones"): state.action(do.InvitePhones),
        Button("P", "podium"): state.action(do.ShowPodium),
    }
    keys = [key for key, applies in offers.items() if applies]
    if state.is_lesson and state.main_action:
        keys.insert(0, Button("Enter", state.main_action.label.lower()))
    return [*keys, Button("L", "log"), Button("Esc", "leave", "escape")]


def _summary(canvas: Canvas, state: State, results: Results, *, with_figures: bool) -> None:
    board_rows = len(results.places) + 1
    spare = canvas.height - board_rows - _STORY_ROWS
    banner_rows = _BANNER_ROWS if spare >= _BANNER_ROWS else 1
    gap = 1 if spare - banner_rows >= 2 else 0
    _banner(canvas.rows(0, banner_rows), results)
    board = canvas.rows(banner_rows + gap, board_rows).inset(1)
    scoreboard.draw(board, results, state.seats, with_figures=with_figures)
    _story(canvas.rows(banner_rows + board_rows + 2 * gap).inset(1), results)


def _banner(canvas: Canvas, results: Results) -> None:
    text = f"★ {results.headline} ★" if results.winners else results.headline
    inside = art.felt(canvas) if canvas.height > 1 else canvas.fill("felt")
    if inside.height == 1:
        inside.centre(0, text, "accent")
    elif inside.paragraph(0, text, "accent", centred=True) == 1:
        inside.centre(1, results.checked, "dim")


def _story(canvas: Canvas, results: Results) -> None:
    widgets.heading(canvas, 0, results.story_title)
    told = results.story[: max(canvas.height - 2, 0)]
    text = canvas.part(_NUMBER_CELLS, 0, canvas.width, canvas.height)
    y = 1
    spare = canvas.height - len(told) - 2
    for number, highlight in enumerate(told, 1):
        line = f"{highlight.title}: {highlight.sentence}"
        rows = len(wrap(line, text.width))
        if rows - 1 <= spare:
            text.paragraph(y, line)
        else:
            rows = 1
            text.put(0, y, line)
        text.put(0, y, f"{highlight.title}:", "loud")
        canvas.put(1, y, f" {number} ", "key")
        canvas.rows(y, rows).on_click(str(number))
        y = y + rows
        spare = spare - (rows - 1)
    text.paragraph(y, results.closed_hands, "dim")


def _rematch(canvas: Canvas, state: State, status: str) -> None:
    """The countdown is not here, since it shows over every page."""
    ink = "loud" if state.notice.text else "dim"
    if canvas.paragraph(0, state.notice.text or status or state.onlookers, ink, centred=True) > 1:
        return
    rematch = state.action(do.Rematch)
    if rematch and rematch.why_not and not (state.lobby and state.lobby.problem):
        canvas.centre(1, "You are ready for the rematch.", "true")
    elif rematch:
        keys = [] if rematch.why_not else [Button("R", rematch.label.lower())]
        keys += [Button("S", "sit one out")] if state.action(do.SitOut) else []
        keys += [Button("Tab", "seats and rules")] if state.lobby else []
        widgets.buttons(canvas, 1, widgets.quieted(keys, but=1))
