"""A row for each player of a finished game: their place, what they did, and their wins."""

from p2pdoubt.api.views import LobbyView, Result
from p2pdoubt.session.words import outcome
from p2pdoubt.session.words.voice import ordinal, team_letter
from p2pdoubt.terminal.screen.game.scene import Scene
from p2pdoubt.terminal.screen.toolkit import widgets
from p2pdoubt.terminal.screen.toolkit.bubbles import Bubbles
from p2pdoubt.terminal.screen.toolkit.canvas import Canvas, Span, length
from p2pdoubt.terminal.screen.toolkit.text import fit
from p2pdoubt.terminal.screen.toolkit.theme import seat_ink

_COLUMNS = ("Wins", "Plays", "Lies", "Caught", "Doubts", "Right")
_PLAYER_CELLS = 31  # a place, a name, and the cards left
_STATE_CELLS = 6


def draw(
    canvas: Canvas, scene: Scene, result: Result, lobby: LobbyView | None, bubbles: Bubbles
) -> None:
    view, teams = scene.view, scene.view.game.rules.teams
    widgets.heading(canvas, 0, "Places")
    titles = list(_COLUMNS)
    while titles[1:] and _PLAYER_CELLS + sum(map(_cells, titles)) + _STATE_CELLS > canvas.width:
        titles.pop()
    spare = canvas.width - _PLAYER_CELLS - sum(map(_cells, titles)) - _STATE_CELLS
    rooms = [_cells(title) + min(max(spare, 0) // 8, 3) for title in titles]
    figures_at = canvas.width - sum(rooms) - _STATE_CELLS
    canvas.put(figures_at, 0, "".join(map(str.rjust, titles, rooms)) + " ", "accent")
    wins = outcome.tally(view, lobby)
    for place, seat in enumerate(result.places, 1):
        row, player = canvas.rows(place, 1), view.players[seat]
        lead: list[Span] = [
            ("accent" if seat in result.winners else "dim", f"{ordinal(place):>4} ")
        ]
        lead += [("team", f"[{team_letter(seat, teams)}] ")] if teams else []
        standing = "cheated" if seat == result.cheat else outcome.standing(view.game, seat)
        name = fit(scene.voice.name(seat), figures_at - length(lead) - len(standing) - 1)
        after_name = row.put(0, 0, [*lead, (seat_ink(seat), name)])
        x = row.put(figures_at - len(standing), 0, standing, "dim")
        for (ink, figure), room in zip(_figures(result, seat, wins[seat]), rooms, strict=False):
            x = row.put(x, 0, figure.rjust(room), ink)
        row.right(0, [_state(player.name, lobby)])
        bubbles.draw(row.part(after_name + 1, 0, row.width, 1), player.name)


def _cells(title: str) -> int:
    return len(title) + 1


def _figures(result: Result, seat: int, wins: int) -> list[Span]:
    """One for each of the columns."""
    score = outcome.score(result, seat)
    lies = f"{score.lies}+" if score.lies else "?"
    return [
        ("accent", str(wins)) if wins else ("faint", "·"),
        ("", str(score.plays)),
        ("dim", lies) if score.unseen else ("", str(score.lies)),
        *(("", str(count)) for count in (score.caught, score.doubts, score.right_doubts)),
    ]


def _state(name: str, lobby: LobbyView | None) -> Span:
    if lobby is None:
        return "", ""
    for player in lobby.players:
        if player.name == name:
            return "true", "ready" * player.ready
    return "dim", "gone"
