"""After the game: the winner, the places and the tally, the story, and the rematch."""

from p2pdoubt.api.views import LobbyView, Result
from p2pdoubt.ui.screen.game import table_layout
from p2pdoubt.ui.screen.game.scene import Scene
from p2pdoubt.ui.screen.toolkit import art, widgets
from p2pdoubt.ui.screen.toolkit.canvas import Canvas, Line, Span, length
from p2pdoubt.ui.screen.toolkit.text import fit, wrap
from p2pdoubt.ui.screen.toolkit.widgets import Button
from p2pdoubt.ui.words import story
from p2pdoubt.ui.words.voice import listed, ordinal, team_letter

_TWO_PANES_FROM = 70


def draw(canvas: Canvas, scene: Scene, result: Result, lobby: LobbyView | None, cue: str) -> None:
    view = scene.view
    table_layout.header(canvas, view)
    keys = [Button("V", "replay"), Button("L", "log")]
    if view.me is not None and view.me not in result.opened:
        keys.insert(0, Button("O", "open my cards"))
    if lobby:
        keys.append(Button("Tab", "seats and rules"))
    widgets.footer(canvas, *keys, Button("Esc", "leave", "escape"))
    body = canvas.rows(1, canvas.height - 2).middle(104, 28).inset(1)
    spare = body.height - view.game.seats - 4
    banner_rows = 7 if spare >= 8 else 4 if spare >= 4 else 1
    _banner(body.rows(0, banner_rows), scene, result)
    top = banner_rows + (spare > 10)
    panes = body.rows(top, body.height - top - 2).inset(1)
    if panes.width >= _TWO_PANES_FROM:
        half = panes.width // 2
        _places(panes.part(0, 0, half - 1, panes.height), scene, result, lobby)
        _story(panes.part(half + 2, 0, half, panes.height), scene, result)
    else:
        _places(panes, scene, result, lobby)
        _story(panes.rows(view.game.seats + 1), scene, result)
    _rematch(body.rows(body.height - 2), lobby, cue)


def _banner(canvas: Canvas, scene: Scene, result: Result) -> None:
    text = story.headline(result, scene.view.game.rules.teams, scene.voice)
    if canvas.height == 1:
        canvas.fill("felt").centre(0, text, "accent")
        return
    inside = art.felt(canvas)
    finished = bool(result.winners)
    text = f"★ {text} ★" if finished else text
    rows = len(wrap(text, inside.width))
    y = max((inside.height - rows) // 2, 0)
    if finished and inside.height > art.BIG_HEIGHT and rows == 1:
        y = inside.height - 1
        words = ("YOU WIN!", "accent") if scene.view.me in result.winners else ("GAME OVER", "dim")
        art.big(inside.rows(1, art.BIG_HEIGHT), *words)
    inside.paragraph(y, text, "accent", centred=True)


def _places(canvas: Canvas, scene: Scene, result: Result, lobby: LobbyView | None) -> None:
    view, teams = scene.view, scene.view.game.rules.teams
    widgets.heading(canvas, 0, "Places")
    wins_at = canvas.width - 11
    canvas.put(wins_at - 1, 0, " Wins ", "accent")
    wins = story.tally(view, lobby)
    ready = {person.name for person in lobby.players if person.ready} if lobby else set()
    staying = {person.name for person in lobby.players} if lobby else None
    for place, seat in enumerate(result.places, 1):
        row = canvas.rows(place, 1)
        lead: list[Span] = [
            ("accent" if seat in result.winners else "dim", f"{ordinal(place):>4} ")
        ]
        lead += [("team", f"[{team_letter(seat, teams)}] ")] if teams else []
        standing = "cheated" if seat == result.cheat else story.standing(view.game, seat)
        name = fit(scene.voice.name(seat), wins_at - length(lead) - len(standing) - 2)
        row.put(0, 0, [*lead, ("strong", name)])
        row.put(wins_at - len(standing) - 1, 0, standing, "dim")
        row.put(wins_at, 0, f"{wins[seat] or '·':>3}", "accent" if wins[seat] else "faint")
        if view.players[seat].name in ready:
            row.right(0, "ready", "true")
        elif staying is not None and view.players[seat].name not in staying:
            row.right(0, "gone", "dim")


def _story(canvas: Canvas, scene: Scene, result: Result) -> None:
    widgets.heading(canvas, 0, "The story")
    told = list(story.story(result.plays, scene.voice))
    if result.opened:
        told.append(("Opened", story.openers(result, scene.voice)))
    texts = [f"{title}: {sentence}" for title, sentence in told]
    gap = sum(len(wrap(text, canvas.width)) + 1 for text in texts) <= canvas.height
    y = 1
    for (title, _), text in zip(told, texts, strict=True):
        if y + len(wrap(text, canvas.width)) <= canvas.height:
            start, y = y, canvas.paragraph(y, text) + gap
            canvas.put(0, start, f"{title}:", "loud")


def _rematch(canvas: Canvas, lobby: LobbyView | None, cue: str) -> None:
    if lobby is None:
        canvas.paragraph(0, cue, "loud", centred=True)
        if not cue:
            widgets.buttons(canvas, 1, [Button("R", "rematch")])
        return
    status: Line
    if lobby.problem:
        status = lobby.problem + " Tab changes the table." * (lobby.hosting and canvas.width > 76)
    elif lobby.starts_at is not None:
        status = f"The next deal starts in {widgets.seconds_left(canvas, lobby.starts_at)} s."
    else:
        status = canvas.best_fit(
            f"At the table: {listed([person.name for person in lobby.players])}.",
            f"{len(lobby.players)} players are at the table.",
        )
    canvas.centre(0, cue or status, "loud" if cue or lobby.starts_at or lobby.problem else "dim")
    if lobby.me is not None and lobby.players[lobby.me].ready:
        canvas.centre(1, "You are ready for the rematch.", "true")
    else:
        label = "take a seat in the next game" if lobby.me is None else "rematch"
        widgets.buttons(canvas, 1, [Button("R", label)])
