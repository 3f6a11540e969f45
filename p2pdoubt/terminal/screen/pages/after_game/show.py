"""The show that ends a game: the winner, a shot of the reel, or an award."""

from p2pdoubt.session.game_state import Reveal
from p2pdoubt.session.lobby_state import Award, Results, Show
from p2pdoubt.session.state import State
from p2pdoubt.terminal.screen.game import felt_view
from p2pdoubt.terminal.screen.toolkit import art
from p2pdoubt.terminal.screen.toolkit.canvas import Canvas
from p2pdoubt.terminal.screen.toolkit.theme import seat_ink

_STAGE_ROWS = 16
_TALL_REEL_ROWS = art.LARGE.height + 5


def draw(canvas: Canvas, state: State, results: Results, show: Show) -> None:
    stage = art.felt(canvas.middle(canvas.width, _STAGE_ROWS), 6)
    if show.shot:
        _shot(stage, show.shot)
    elif show.award:
        _award(stage, state, show.award)
    else:
        _winner(stage, state, results)


def _winner(canvas: Canvas, state: State, results: Results) -> None:
    winner = state.seats[results.winners[0]]
    name = f"TEAM {winner.team}" if winner.team else winner.name.upper()
    verb = "WIN!" if winner.me and not winner.team else "WINS!"
    canvas = canvas.middle(canvas.width, 2 * art.BIG_HEIGHT + 3)
    if canvas.height > 2 * art.BIG_HEIGHT + 1:
        art.big(canvas.rows(0, art.BIG_HEIGHT), name, seat_ink(winner.colour))
        art.big(canvas.rows(art.BIG_HEIGHT + 1, art.BIG_HEIGHT), verb, "accent")
        canvas = canvas.rows(canvas.height - 1)
    canvas.centre(0, f"★ {results.headline} ★", "accent")


def _shot(canvas: Canvas, shot: Reveal) -> None:
    size = art.LARGE if canvas.height >= _TALL_REEL_ROWS else art.SMALL
    gap = 1 if size is art.LARGE else 0
    canvas = canvas.middle(canvas.width, size.height + 3 + 2 * gap)
    canvas.centre(0, shot.title, "loud")
    canvas.centre(1, felt_view.claim_line(shot.claim))
    felt_view.turned(canvas.rows(2 + gap, size.height), shot, size)
    if shot.lied is not None:
        verdict = felt_view.verdict_word(shot)
        canvas.centre(canvas.height - 1, [verdict, ("strong", f" {shot.outcome}")])


def _award(canvas: Canvas, state: State, award: Award) -> None:
    player = state.seats[award.seat]
    canvas = canvas.middle(canvas.width, art.BIG_HEIGHT + 4)
    canvas.centre(0, player.name, seat_ink(player.colour))
    art.big(canvas.rows(2, art.BIG_HEIGHT), award.title.upper(), "accent")
    canvas.centre(canvas.height - 1, award.sentence, "strong")
