"""Where the parts of the results go: the show, and then the players, the story and the rematch."""

from collections.abc import Sequence

from p2pdoubt.session import intents as do
from p2pdoubt.session.game_state import Seat
from p2pdoubt.session.lobby_state import Finisher, Results
from p2pdoubt.session.state import State
from p2pdoubt.terminal.screen.chat import TALK
from p2pdoubt.terminal.screen.game import table_layout
from p2pdoubt.terminal.screen.pages.after_game import show
from p2pdoubt.terminal.screen.toolkit import art, widgets
from p2pdoubt.terminal.screen.toolkit.canvas import Canvas, Span, length
from p2pdoubt.terminal.screen.toolkit.text import fit, wrap
from p2pdoubt.terminal.screen.toolkit.theme import seat_ink
from p2pdoubt.terminal.screen.toolkit.widgets import Button

_STORY_ROWS = 7  # a heading, five highlights, and who has yet to open
_STATUS_ROWS = 2
_BANNER_ROWS = 4
_NUMBER_CELLS = 5
_ROWS_FOR_THE_REST = 20
_PLAYER_CELLS = 35  # a place, a name, the wins, and the cards left
_STATE_CELLS = 7
_FIGURE_CELLS = 7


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
    keys = []
    if state.is_lesson and state.main_action:
        keys.append(Button("Enter", state.main_action.label.lower()))
    if state.action(do.SkipShow):
        keys.append(Button("Space", "skip ahead", " "))
    if state.action(do.Reel):
        keys.append(Button("Space", "skip" if state.show else "reel", " "))
    if state.action(do.OpenCards):
        keys.append(Button("O", "open my cards"))
    keys.append(Button("I", "back" if with_figures else "figures"))
    if state.record:
        keys.append(Button("V", "replay"))
    if not state.is_practice:
        keys.append(TALK)
    if state.action(do.InvitePhones):
        keys.append(Button("Q", "phones"))
    if state.action(do.ShowPodium):
        keys.append(Button("P", "podium"))
    return [*keys, Button("L", "log"), Button("Esc", "leave", "escape")]


def _summary(canvas: Canvas, state: State, results: Results, *, with_figures: bool) -> None:
    board_rows = len(results.places) + 1
    spare = canvas.height - board_rows - _STORY_ROWS
    banner_rows = _BANNER_ROWS if spare >= _BANNER_ROWS else 1
    gap = 1 if spare - banner_rows >= 2 else 0
    _banner(canvas.rows(0, banner_rows), results)
    board = canvas.rows(banner_rows + gap, board_rows).inset(1)
    _scoreboard(board, results, state.seats, with_figures=with_figures)
    _story(canvas.rows(banner_rows + board_rows + 2 * gap).inset(1), results)


def _banner(canvas: Canvas, results: Results) -> None:
    text = f"★ {results.headline} ★" if results.winners else results.headline
    inside = art.felt(canvas) if canvas.height > 1 else canvas.fill("felt")
    if inside.height == 1:
        inside.centre(0, text, "accent")
        return
    rows_used = inside.paragraph(0, text, "accent", centred=True)
    if rows_used == 1:
        inside.centre(1, results.checked, "dim")


def _scoreboard(
    canvas: Canvas, results: Results, seats: Sequence[Seat], *, with_figures: bool
) -> None:
    """Draws a row for each player: their place, and their award or else their figures."""
    widgets.heading(canvas, 0, "Places")
    player_width = min(_PLAYER_CELLS, canvas.width - _STATE_CELLS)
    rest = canvas.part(
        player_width, 0, canvas.width - player_width - _STATE_CELLS + 2, canvas.height
    )
    columns = rest.width // _FIGURE_CELLS if with_figures else 0
    if columns:
        rest.put(0, 0, _in_columns(results.columns[:columns]) + " ", "accent")
    awards = {award.seat: award.title for award in results.awards}
    for y, place in enumerate(results.places, 1):
        row = canvas.rows(y, 1)
        player = seats[place.seat]
        after_name = _player(row.part(0, 0, player_width, 1), place, player)
        if with_figures:
            rest.put(0, y, _in_columns(place.figures[:columns]))
        else:
            rest.put(3, y, awards.get(place.seat, ""), "loud")
        row.right(0, place.state, "true" if place.state == "ready" else "dim")
        widgets.bubble(row.part(after_name + 1, 0, row.width, 1), player.says)


def _player(row: Canvas, place: Finisher, player: Seat) -> int:
    """Draws a player's place, name, wins and standing. Returns the column after the wins."""
    lead: list[Span] = [("accent" if place.won else "dim", f"{place.place:>4} ")]
    if player.team:
        lead.append(("team", f"[{player.team}] "))
    wins = [("accent", f" ★{place.wins}")] if place.wins else []
    name = fit(player.name, row.width - length([*lead, *wins]) - len(place.standing) - 1)
    row.right(0, place.standing, "dim")
    return row.put(0, 0, [*lead, (seat_ink(player.colour), name), *wins])


def _in_columns(texts: Sequence[str]) -> str:
    return "".join(text.rjust(_FIGURE_CELLS) for text in texts)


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
        y += rows
        spare -= rows - 1
    text.paragraph(y, results.closed_hands, "dim")


def _rematch(canvas: Canvas, state: State, status: str) -> None:
    """Draws how the rematch stands. Its countdown is a banner, which shows over every page."""
    text = state.notice.text or status or state.onlookers
    ink = "loud" if state.notice.text else "dim"
    rows_used = canvas.paragraph(0, text, ink, centred=True)
    if rows_used > 1:
        return
    rematch = state.action(do.Rematch)
    if rematch and rematch.why_not and not (state.lobby and state.lobby.problem):
        canvas.centre(1, "You are ready for the rematch.", "true")
    elif rematch:
        keys = []
        if not rematch.why_not:
            keys.append(Button("R", rematch.label.lower()))
        if state.action(do.SitOut):
            keys.append(Button("S", "sit one out"))
        if state.lobby:
            keys.append(Button("Tab", "seats and rules"))
        widgets.buttons(canvas, 1, widgets.quieted(keys, but=1))
