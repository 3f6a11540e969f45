"""Where the parts of a game go, in a large, an ordinary and a small window."""

from p2pdoubt.api.views import GameView, Vote
from p2pdoubt.rules.game import Phase
from p2pdoubt.session.words import guide, table_status
from p2pdoubt.terminal.screen.game import felt, hand, prompts, seats, tracking_panel
from p2pdoubt.terminal.screen.game.scene import TURN_OVER_S, Scene
from p2pdoubt.terminal.screen.toolkit import art, widgets
from p2pdoubt.terminal.screen.toolkit.canvas import Canvas, Line
from p2pdoubt.terminal.screen.toolkit.text import wrap

_ROUND_TABLE = (112, 36)
_NARROWEST = 60
_NARROWEST_WITH_PANEL = 72
_PROMPT_ROWS = 2
_WIDER_PANEL = 8  # columns more, in a wide window
_WIDEST_TIP = 90


def header(canvas: Canvas, view: GameView) -> None:
    widgets.header(canvas, view.table, f"Game {view.number}", aside=view.words, helps=True)


def draw(canvas: Canvas, scene: Scene, vote: Vote | None, cue: str) -> None:
    header(canvas, scene.view)
    widgets.footer(canvas, *prompts.keys(scene))
    body = canvas.rows(1, canvas.height - 2)
    panel = (tracking_panel.WIDTH + _WIDER_PANEL) * scene.keeping_track
    round_table = canvas.width - panel >= _ROUND_TABLE[0] and canvas.height >= _ROUND_TABLE[1]
    size = art.LARGE if canvas.width >= 92 and canvas.height >= 29 else art.SMALL
    has_hand = table_status.is_playing(scene.view) or bool(scene.view.hand)
    hand_rows = hand.height(size) if has_hand and scene.view.game.phase is not Phase.DEAL else 0
    strip_rows = seats.strip_height(canvas.width - 2, scene.view.game.seats)
    top = body.rows(0, body.height - hand_rows - _PROMPT_ROWS).inset(1)
    spare = top.height - strip_rows - felt.HEIGHT
    if canvas.width < (_NARROWEST_WITH_PANEL if panel else _NARROWEST) or spare < 0:
        _small(body, scene, vote, cue)
        return
    log = _round(top, scene) if round_table else _strip(top, scene, strip_rows)
    if scene.view.game.phase is Phase.DEAL:
        _before_play(log.inset(1), scene.view)
    else:
        widgets.recent(log.inset(1), scene.log)
    _tip(log, scene)
    if hand_rows:
        hand.draw(body.rows(top.height, hand_rows), scene, size)
    below = body.rows(body.height - _PROMPT_ROWS)
    prompts.draw(below.fill("shelf") if hand_rows else below, scene, vote, cue)


def _round(canvas: Canvas, scene: Scene) -> Canvas:
    """Plates round the felt. Returns the room left for the log."""
    canvas = _beside_panel(canvas, scene)
    table = canvas.rows(1, min(canvas.height - 4, 27)).middle(140)
    middle, speech = seats.round_table(table, scene)
    felt.draw(middle, scene)
    speech.draw_talk(scene)
    return canvas.rows(table.height + 1).middle(118)


def _strip(canvas: Canvas, scene: Scene, strip_rows: int) -> Canvas:
    """Seats above the felt. Returns the room left for the log."""
    spare = canvas.height - strip_rows - felt.HEIGHT
    canvas = canvas.rows(int(spare > 3))
    speech = seats.strip(canvas, scene)
    below = _beside_panel(canvas.rows(strip_rows), scene)
    rows = felt.TALL_HEIGHT if spare >= 12 else felt.HEIGHT
    felt.draw(below.rows(0, rows), scene)
    speech.draw_talk(scene)
    return below.rows(rows)


def _beside_panel(canvas: Canvas, scene: Scene) -> Canvas:
    """Draws the keeping-track panel, if it is on. Returns the room beside it."""
    if not scene.keeping_track:
        return canvas
    left = canvas.width - tracking_panel.WIDTH - _WIDER_PANEL * (canvas.width > 100)
    tracking_panel.draw(canvas.part(left, 0, canvas.width, canvas.height), scene)
    return canvas.part(0, 0, left - 1, canvas.height)


def _tip(canvas: Canvas, scene: Scene) -> None:
    """The expert's advice or the lesson's next step, in place of the log."""
    text = ("" if scene.hand_hidden else scene.coach.advice) or scene.table.tip
    if text:
        box = canvas.fill("page").middle(_WIDEST_TIP)
        box = box.middle(box.width, len(wrap(text, box.width - 2))).fill("bubble")
        box.inset(1).paragraph(0, text, "strong", centred=True)


def _before_play(canvas: Canvas, view: GameView) -> None:
    if view.words:
        canvas.centre(0, [("dim", "Every screen should show: "), ("accent", view.words)])
    y = canvas.paragraph(1, guide.AIM, "strong", centred=True)
    rules = view.game.rules
    lines = rules.describe()
    for line in lines if y + len(lines) <= canvas.height else [rules.differences(view.game.seats)]:
        y = canvas.paragraph(y, line, "dim", centred=True)


def _small(canvas: Canvas, scene: Scene, vote: Vote | None, cue: str) -> None:
    """Lines only. The least needed are the first to go."""
    game = scene.view.game
    prompt_rows = _PROMPT_ROWS if canvas.height > 10 else 1
    hand_rows = 2 if scene.view.hand else 0
    y = canvas.height - prompt_rows - hand_rows - 2
    above = canvas.rows(0, y)
    log = above.rows(seats.in_a_line(above, scene))
    reveal = scene.reveal(canvas.frame.now)
    if reveal and canvas.frame.now >= reveal.at + TURN_OVER_S:
        verdict, taking = felt.outcome(reveal, scene.voice)
        shown = ("", f" {scene.voice.cards(reveal.event.cards)}.")
        above.rows(y - 1).fill("page").put(0, 0, [verdict, shown, taking])
        log = log.rows(0, log.height - 1)
    if scene.keeping_track:
        tracking_panel.draw(log, scene)
    else:
        widgets.recent(log, scene.log)
    _tip(above, scene)
    middle = canvas.rows(y, 2).fill("felt")
    if game.phase is Phase.DEAL:
        middle.centre(0, f"{table_status.deal_step(scene.view)} {scene.view.progress:.0%}")
    else:
        middle.centre(0, _headline(middle, scene))
    felt.action(middle.rows(1), scene)
    hand.summary(canvas.rows(y + 2, hand_rows), scene)
    prompts.draw(canvas.rows(canvas.height - prompt_rows), scene, vote, cue)


def _headline(canvas: Canvas, scene: Scene) -> Line:
    game = scene.view.game
    pile = ("dim", f"  Pile: {game.pile_size}")
    if game.claim is None:
        return [*felt.due_line(canvas.inset(5), scene), pile]
    last = [("alarm", " LAST CARD ")] if game.counts[game.claim.seat] == 0 else []
    return [*last, *felt.claim_line(scene, game.claim), pile]


def reminder(canvas: Canvas, scene: Scene, vote: Vote | None, cue: str) -> Canvas:
    """Keeps what the game asks of me in sight under the help, the log or a dialog.

    Returns the rows that are left above it.
    """
    asking = bool(vote and vote.asking)
    if not (scene.controls.may_doubt or scene.view.my_turn or asking):
        return canvas
    band = canvas.rows(canvas.height - 2).fill("felt")
    if scene.controls.may_doubt or not asking:
        band.centre(0, cue or _headline(band, scene), "loud")
        felt.action(band.rows(1), scene)
    else:
        prompts.draw(band, scene, vote, cue)
    return canvas.rows(0, canvas.height - 2)
