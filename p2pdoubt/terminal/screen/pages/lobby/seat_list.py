"""The lobby's list of seats, with what each player has just said and who each bot is."""

from p2pdoubt.api.characters import introduction
from p2pdoubt.api.views import LobbyView
from p2pdoubt.rules.house import MAX_SEATS
from p2pdoubt.session.words.voice import counted, team_letter, voice_of
from p2pdoubt.terminal.screen.toolkit import widgets
from p2pdoubt.terminal.screen.toolkit.bubbles import Bubbles
from p2pdoubt.terminal.screen.toolkit.canvas import Canvas, Span, length
from p2pdoubt.terminal.screen.toolkit.text import fit, short_names
from p2pdoubt.terminal.screen.toolkit.theme import seat_ink


def draw(canvas: Canvas, view: LobbyView, chosen: int | None, bubbles: Bubbles) -> None:
    widgets.heading(canvas, 0, f"Players: {len(view.players)}")
    introduced = _introduced(view, chosen, canvas.height - 1 - len(view.players))
    y = 1
    fits = len(view.players) < canvas.height
    for seat in (
        range(MAX_SEATS) if fits else widgets.window(MAX_SEATS, chosen or 0, canvas.height - 1)
    ):
        row = widgets.menu_row(canvas, y, seat == chosen, f"seat:{seat}")
        if seat >= len(view.players):
            row.put(0, 0, f"{seat + 1:2} ·", "faint")
        else:
            _draw_player(row, view, seat, bubbles)
        if seat in introduced:
            y += 1
            canvas.put(5, y, introduction(view.players[seat]), "dim")
        y += 1


def _introduced(view: LobbyView, chosen: int | None, spare_rows: int) -> list[int]:
    """The bots that get a second row: first the chosen one, and then the newest."""
    bots = [seat for seat, player in enumerate(view.players) if introduction(player)]
    return sorted(bots, key=lambda seat: (seat != chosen, -seat))[: max(spare_rows, 0)]


def _draw_player(row: Canvas, view: LobbyView, seat: int, bubbles: Bubbles) -> None:
    player, voice, teams = view.players[seat], voice_of(view), view.rules.teams
    facts = ["you"] * (seat == view.me) + ["host"] * (seat == view.host)
    facts += [counted(player.wins, "win")] * bool(player.wins) + ["ready"] * player.ready
    lead: list[Span] = [("dim", f"{seat + 1:2} ")]
    lead += [("team", f"[{team_letter(seat, teams)}] ")] if teams else []
    if player.level:
        fits = length(lead) + length(f"{player.name} {voice.bot(player)}") <= row.width
        facts = [voice.bot(player) if fits else f"{player.level} bot"]
    detail = "" if bubbles.read(row, player.name) else fit(", ".join(facts), row.width - 12)
    room = row.width - length(lead) - length(detail) - 1
    x = row.put(0, 0, [*lead, (seat_ink(seat), short_names(voice.names, room)[seat])])
    row.right(0, detail, "dim")
    bubbles.draw(row.part(x + 1, 0, row.width, 1), player.name)
