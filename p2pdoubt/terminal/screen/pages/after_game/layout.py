"""Where the parts of the results go: the winner, the reel, the players, the story, the rematch."""

from p2pdoubt.api.views import Result, TableView
from p2pdoubt.session import opening
from p2pdoubt.session.words import outcome, story, table_status
from p2pdoubt.session.words.voice import listed
from p2pdoubt.terminal.screen.game.scene import Scene
from p2pdoubt.terminal.screen.pages.after_game import reel, scoreboard
from p2pdoubt.terminal.screen.toolkit import art, widgets
from p2pdoubt.terminal.screen.toolkit.bubbles import Bubbles
from p2pdoubt.terminal.screen.toolkit.canvas import Canvas, Line
from p2pdoubt.terminal.screen.toolkit.text import wrap
from p2pdoubt.terminal.screen.toolkit.widgets import Button

_STORY_ROWS = 7  # a heading, five highlights, and who has yet to open
_STATUS_ROWS = 2
_RIM_ROWS = 2
_NUMBER_CELLS = 5
_ROWS_FOR_THE_REST = 24


def draw(
    canvas: Canvas,
    scene: Scene,
    result: Result,
    table: TableView,
    *,
    shot: reel.Shot | None,
    bubbles: Bubbles,
    cue: str,
) -> None:
    """The reel plays on the felt at the top or, where that is too low, in the story's place."""
    body = canvas.middle(104, len(result.places) + _ROWS_FOR_THE_REST).inset(1)
    board_rows = len(result.places) + 1
    spare = body.height - board_rows - _STORY_ROWS - _STATUS_ROWS
    heights = (reel.TALL_ROWS + _RIM_ROWS, reel.ROWS + _RIM_ROWS, 1 + _RIM_ROWS)
    felt_rows = next((rows for rows in heights if rows <= spare), 1)
    gap = int(spare - felt_rows >= 2)
    on_top = shot if felt_rows > reel.ROWS else None
    _banner(body.rows(0, felt_rows), scene, result, on_top)
    y = felt_rows + gap
    scoreboard.draw(body.rows(y, board_rows).inset(1), scene, result, table.lobby, bubbles)
    y += board_rows + gap
    below = body.rows(y, body.height - y - _STATUS_ROWS)
    if shot and not on_top and below.height >= reel.ROWS:
        has_rim = below.height >= reel.ROWS + _RIM_ROWS
        reel.draw(art.felt(below) if has_rim else below.fill("felt"), shot, scene.voice)
    else:
        _story(below.inset(1), scene, result)
    status = body.rows(body.height - _STATUS_ROWS).fill("page")
    if table.tip:
        status.paragraph(0, cue or table.tip, "accent", centred=True)
    else:
        _rematch(status, table, cue)


def _banner(canvas: Canvas, scene: Scene, result: Result, shot: reel.Shot | None) -> None:
    text = outcome.headline(result, scene.view.game.rules.teams, scene.voice)
    text = f"★ {text} ★" if result.winners else text
    inside = art.felt(canvas) if canvas.height > _RIM_ROWS else canvas.fill("felt")
    rows = len(wrap(text, inside.width))
    if shot:
        canvas.centre(0, f" {text} ", "key")
        reel.draw(inside, shot, scene.voice)
    elif result.winners and inside.height >= reel.ROWS and rows == 1:
        inside = inside.middle(inside.width, reel.ROWS)
        words = ("YOU WIN!", "accent") if scene.view.me in result.winners else ("GAME OVER", "dim")
        art.big(inside.rows(1, art.BIG_HEIGHT), *words)
        inside.centre(inside.height - 1, text, "accent")
    elif rows > inside.height:
        inside.centre(0, text, "accent")
    else:
        inside.paragraph((inside.height - rows) // 2, text, "accent", centred=True)


def _story(canvas: Canvas, scene: Scene, result: Result) -> None:
    view, voice = scene.view, scene.voice
    widgets.heading(canvas, 0, f"The story of {story.totals(result)}")
    told = story.highlights(result, view.game, voice)[: max(canvas.height - 2, 0)]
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
        canvas.put(1, y, f" {number} " * bool(view.record), "key")
        canvas.rows(y, rows).on_click(str(number))
        y, spare = y + rows, spare - (rows - 1)
    text.paragraph(y, outcome.openings(view, result, voice), "dim")


def _rematch(canvas: Canvas, table: TableView, cue: str) -> None:
    """The countdown is not here, since it shows over every page."""
    lobby = table.lobby
    alert = cue or (lobby and lobby.problem)
    if not alert:
        canvas.centre(0, _aside(canvas, table), "dim")
    elif canvas.paragraph(0, alert, "loud", centred=True) > 1:
        return
    if lobby is None:
        widgets.buttons(canvas, 1, [Button("R", "rematch")] * (not cue))
    elif lobby.me is not None and lobby.players[lobby.me].ready:
        canvas.centre(1, "You are ready for the rematch.", "true")
    else:
        label = "take a seat in the next game" if lobby.me is None else "rematch"
        widgets.buttons(canvas, 1, [Button("R", label), Button("Tab", "seats and rules")])


def _aside(canvas: Canvas, table: TableView) -> Line:
    if table.game and opening.may_open(table.game):
        return opening.what_it_shows(table.game)
    names = [player.name for player in table.lobby.players] if table.lobby else []
    wordings = f"At the table: {listed(names)}.", f"{len(names)} players are at the table."
    onlookers = table_status.onlookers_text(table)
    return canvas.best_fit(*(f"{text * bool(names)} {onlookers}".strip() for text in wordings))
