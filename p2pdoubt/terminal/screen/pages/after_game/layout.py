"""Where the parts of the results go: the winner, the reel, the players, the story, the rematch."""

from p2pdoubt.session.intents import Do
from p2pdoubt.session.state import Results, Reveal, State
from p2pdoubt.terminal.screen.chat import TALK
from p2pdoubt.terminal.screen.game import felt, table_layout
from p2pdoubt.terminal.screen.pages.after_game import scoreboard
from p2pdoubt.terminal.screen.toolkit import art, widgets
from p2pdoubt.terminal.screen.toolkit.canvas import Canvas
from p2pdoubt.terminal.screen.toolkit.text import wrap
from p2pdoubt.terminal.screen.toolkit.widgets import Button

_STORY_ROWS = 7  # a heading, five highlights, and who has yet to open
_STATUS_ROWS = 2
_REEL_ROWS = art.SMALL.height + 2
_TALL_REEL_ROWS = art.LARGE.height + 4
_RIM_ROWS = 2
_NUMBER_CELLS = 5
_ROWS_FOR_THE_REST = 24


def draw(canvas: Canvas, state: State, results: Results) -> None:
    """The reel plays on the felt at the top or, where that is too low, in the story's place."""
    table_layout.header(canvas, state)
    widgets.footer(canvas, *_keys(state, results))
    body, shot = canvas.rows(1, canvas.height - 2), results.reel
    body = body.middle(104, len(results.places) + _ROWS_FOR_THE_REST).inset(1)
    board_rows = len(results.places) + 1
    spare = body.height - board_rows - _STORY_ROWS - _STATUS_ROWS
    heights = (_TALL_REEL_ROWS + _RIM_ROWS, _REEL_ROWS + _RIM_ROWS, 1 + _RIM_ROWS)
    felt_rows = next((rows for rows in heights if rows <= spare), 1)
    gap = int(spare - felt_rows >= 2)
    on_top = shot if felt_rows > _REEL_ROWS else None
    _banner(body.rows(0, felt_rows), results, on_top)
    y = felt_rows + gap
    scoreboard.draw(body.rows(y, board_rows).inset(1), results, state.seats)
    y += board_rows + gap
    below = body.rows(y, body.height - y - _STATUS_ROWS)
    if shot and not on_top and below.height >= _REEL_ROWS:
        has_rim = below.height >= _REEL_ROWS + _RIM_ROWS
        _reel(art.felt(below) if has_rim else below.fill("felt"), shot)
    else:
        _story(below.inset(1), results)
    status = body.rows(body.height - _STATUS_ROWS).fill("page")
    if state.tip.text:
        status.paragraph(0, state.notice.text or state.tip.text, "accent", centred=True)
    else:
        _rematch(status, state, results.status)


def _keys(state: State, results: Results) -> list[Button]:
    game = state.view.game
    offers = {
        Button("O", "open my cards"): state.action(Do.OPEN),
        Button("Space", "skip" if results.reel else "reel", " "): state.action(Do.REEL),
        Button("V", "replay"): game and game.record,
        TALK: not state.view.practice,
        Button("Q", "phones"): state.action(Do.PHONES),
        Button("P", "podium"): state.action(Do.PODIUM),
    }
    keys = [key for key, applies in offers.items() if applies]
    return [*keys, Button("L", "log"), Button("Esc", "leave", "escape")]


def _banner(canvas: Canvas, results: Results, shot: Reveal | None) -> None:
    text = f"★ {results.headline} ★" if results.has_winner else results.headline
    inside = art.felt(canvas) if canvas.height > _RIM_ROWS else canvas.fill("felt")
    rows = len(wrap(text, inside.width))
    if shot:
        canvas.centre(0, f" {text} ", "key")
        _reel(inside, shot)
    elif results.has_winner and inside.height >= _REEL_ROWS and rows == 1:
        inside = inside.middle(inside.width, _REEL_ROWS)
        words = ("YOU WIN!", "accent") if results.i_won else ("GAME OVER", "dim")
        art.big(inside.rows(1, art.BIG_HEIGHT), *words)
        inside.centre(inside.height - 1, text, "accent")
    elif rows > inside.height:
        inside.centre(0, text, "accent")
    else:
        inside.paragraph((inside.height - rows) // 2, text, "accent", centred=True)


def _reel(canvas: Canvas, shot: Reveal) -> None:
    tall = canvas.height >= _TALL_REEL_ROWS
    canvas = canvas.middle(canvas.width, _TALL_REEL_ROWS if tall else _REEL_ROWS)
    canvas.on_click(" ")
    who, _, claim = shot.brief.rpartition(": ")
    said = [("", f"{who}: "), ("accent", claim.upper())]
    canvas.centre(0, canvas.best_fit([("dim", f"{shot.title}.  "), *said], said))
    felt.turned(canvas.rows(2 if tall else 1), shot, art.LARGE if tall else art.SMALL)
    canvas.centre(canvas.height - 1, felt.verdict(shot))


def _story(canvas: Canvas, results: Results) -> None:
    widgets.heading(canvas, 0, results.story_title)
    told = results.story[: max(canvas.height - 2, 0)]
    text = canvas.part(_NUMBER_CELLS, 0, canvas.width, canvas.height)
    y, spare = 1, canvas.height - len(told) - 2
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
        y, spare = y + rows, spare - (rows - 1)
    text.paragraph(y, results.closed_hands, "dim")


def _rematch(canvas: Canvas, state: State, status: str) -> None:
    """The countdown is not here, since it shows over every page."""
    ink = "loud" if state.notice.text else "dim"
    if canvas.paragraph(0, state.notice.text or status or state.onlookers, ink, centred=True) > 1:
        return
    rematch = state.action(Do.REMATCH)
    if rematch and rematch.why_not and not (state.lobby and state.lobby.problem):
        canvas.centre(1, "You are ready for the rematch.", "true")
    elif rematch:
        keys = [] if rematch.why_not else [Button("R", rematch.label.lower())]
        keys += [Button("S", "sit one out")] if state.action(Do.SIT_OUT) else []
        keys += [Button("Tab", "seats and rules")] if state.lobby else []
        widgets.buttons(canvas, 1, keys)
