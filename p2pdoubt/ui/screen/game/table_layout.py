"""Where the parts of a game go, in a large, an ordinary and a small window."""

from p2pdoubt.api.views import GameView, Vote
from p2pdoubt.rules.game import Phase
from p2pdoubt.ui.screen.game import felt, hand, prompts, seats
from p2pdoubt.ui.screen.game.scene import TURN_OVER_S, Scene
from p2pdoubt.ui.screen.toolkit import art, widgets
from p2pdoubt.ui.screen.toolkit.canvas import Canvas, Span
from p2pdoubt.ui.words import narration, table_status

_ROUND_TABLE = (112, 36)
_NARROWEST = 60
_PROMPT_ROWS = 2


def header(canvas: Canvas, view: GameView) -> None:
    widgets.header(canvas, view.table, f"Game {view.number}", aside=view.words, helps=True)


def draw(canvas: Canvas, scene: Scene, vote: Vote | None, cue: str) -> None:
    header(canvas, scene.view)
    widgets.footer(canvas, *prompts.keys(scene))
    body = canvas.rows(1, canvas.height - 2)
    round_table = canvas.width >= _ROUND_TABLE[0] and canvas.height >= _ROUND_TABLE[1]
    size = art.LARGE if canvas.width >= 92 and canvas.height >= 29 else art.SMALL
    has_hand = table_status.is_playing(scene.view) or bool(scene.view.hand)
    hand_rows = hand.height(size) if has_hand and scene.view.game.phase is not Phase.DEAL else 0
    strip_rows = seats.strip_height(canvas.width - 2, scene.view.game.seats)
    top = body.rows(0, body.height - hand_rows - _PROMPT_ROWS).inset(1)
    spare = top.height - strip_rows - felt.HEIGHT
    if canvas.width < _NARROWEST or spare < 0:
        _small(body, scene, vote, cue)
        return
    if round_table:
        table = top.rows(1, min(top.height - 4, 27)).middle(140)
        felt.draw(seats.round_table(table, scene), scene)
        log = top.rows(table.height + 1).middle(118)
    else:
        gap = int(spare > 3)
        seats.strip(top.rows(gap, strip_rows), scene)
        rows = felt.TALL_HEIGHT if spare >= 12 else felt.HEIGHT
        felt.draw(top.rows(gap + strip_rows, rows), scene)
        log = top.rows(gap + strip_rows + rows)
    if scene.view.game.phase is Phase.DEAL:
        _before_play(log.inset(1), scene.view)
    else:
        widgets.recent(log.inset(1), scene.notes(canvas.frame.now))
    if hand_rows:
        hand.draw(body.rows(top.height, hand_rows), scene, size)
    below = body.rows(body.height - _PROMPT_ROWS)
    prompts.draw(below.fill("shelf") if hand_rows else below, scene, vote, cue)


def _before_play(canvas: Canvas, view: GameView) -> None:
    lines = view.game.rules.describe()
    gap = int(canvas.height > len(lines) + 2)
    if view.words:
        canvas.centre(gap, [("dim", "Every screen should show: "), ("accent", view.words)])
    for y, line in enumerate(lines, 1 + 2 * gap):
        canvas.centre(y, line, "dim")


def _small(canvas: Canvas, scene: Scene, vote: Vote | None, cue: str) -> None:
    """Lines only. The least needed are the first to go."""
    game = scene.view.game
    prompt_rows = _PROMPT_ROWS if canvas.height > 10 else 1
    hand_rows = 2 if scene.view.hand else 0
    y = canvas.height - prompt_rows - hand_rows - 2
    above = canvas.rows(0, y)
    log = above.rows(seats.roll_call(above, scene))
    if reveal := scene.reveal(canvas.frame.now):
        event = reveal.event
        canvas.frame.redraw_at(reveal.at + TURN_OVER_S)
        outcome = f" {scene.voice.cards(event.cards)}. {narration.taking(event, scene.voice)}"
        above.rows(y - 1).fill("page").put(0, 0, [felt.verdict(event.lied), ("", outcome)])
        log = log.rows(0, log.height - 1)
    widgets.recent(log, scene.notes(canvas.frame.now))
    middle = canvas.rows(y, 2).fill("felt")
    if game.phase is Phase.DEAL:
        middle.centre(0, f"{table_status.deal_step(scene.view)} {scene.view.progress:.0%}")
    else:
        middle.centre(0, _headline(scene))
    felt.action(middle.rows(1), scene)
    hand.summary(canvas.rows(y + 2, hand_rows), scene)
    prompts.draw(canvas.rows(canvas.height - prompt_rows), scene, vote, cue)


def _headline(scene: Scene) -> list[Span]:
    game = scene.view.game
    pile = ("dim", f"  Pile: {game.pile_size}")
    if game.claim is None:
        return [*felt.due_line(scene), pile]
    last = [("alarm", " LAST CARD ")] if game.counts[game.claim.seat] == 0 else []
    return [*last, *felt.claim_line(scene, game.claim), pile]


def reminder(canvas: Canvas, scene: Scene, vote: Vote | None, cue: str) -> Canvas:
    """Keeps what the game asks of me in sight under the help, the log or a dialog.

    Returns the rows that are left above it.
    """
    asking = bool(vote and vote.asking)
    if not (scene.may_doubt or scene.view.my_turn or asking):
        return canvas
    band = canvas.rows(canvas.height - 2).fill("felt")
    if scene.may_doubt or not asking:
        band.centre(0, cue or _headline(scene), "loud")
        felt.action(band.rows(1), scene)
    else:
        prompts.draw(band, scene, vote, cue)
    return canvas.rows(0, canvas.height - 2)
