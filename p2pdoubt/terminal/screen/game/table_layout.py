"""Where the parts of a game go, in a large, an ordinary and a small window."""

from collections.abc import Sequence

from p2pdoubt.session.game_state import Beat, Felt
from p2pdoubt.session.state import State
from p2pdoubt.session.words.narration import LogLine
from p2pdoubt.terminal.screen.game import felt, hand, prompts, seats, tracking_panel
from p2pdoubt.terminal.screen.game.local import LocalState
from p2pdoubt.terminal.screen.toolkit import art, widgets
from p2pdoubt.terminal.screen.toolkit.canvas import Canvas, Line
from p2pdoubt.terminal.screen.toolkit.text import wrap
from p2pdoubt.terminal.tips import PRESSED, spelt_out

_ROUND_TABLE = (112, 36)
_NARROWEST = 60
_NARROWEST_WITH_PANEL = 72
_PROMPT_ROWS = 2
_WIDER_PANEL = 8  # columns more, in a wide window
_WIDEST_TIP = 90


def header(canvas: Canvas, state: State) -> None:
    widgets.header(canvas, state.table, *state.facts, helps=True, game=state.game)


def draw(canvas: Canvas, state: State, middle: Felt, local: LocalState) -> None:
    header(canvas, state)
    widgets.footer(canvas, *prompts.keys(state))
    body = canvas.rows(1, canvas.height - 2)
    panel = tracking_panel.WIDTH + _WIDER_PANEL if local.keeping_track else 0
    round_table = canvas.width - panel >= _ROUND_TABLE[0] and canvas.height >= _ROUND_TABLE[1]
    size = art.LARGE if canvas.width >= 92 and canvas.height >= 29 else art.SMALL
    has_a_hand = state.hand or (middle.shuffle and not state.is_watching)
    hand_rows = hand.height(size) if has_a_hand else 0
    strip_rows = seats.strip_height(canvas.width - 2, len(state.seats))
    top = body.rows(0, body.height - hand_rows - _PROMPT_ROWS).inset(1)
    spare = top.height - strip_rows - felt.HEIGHT
    if canvas.width < (_NARROWEST_WITH_PANEL if panel else _NARROWEST) or spare < 0:
        _small(body, state, middle, local)
        return
    log = _round(top, state, local) if round_table else _strip(top, state, local, strip_rows)
    if middle.shuffle:
        _before_play(log.inset(1), state)
    else:
        widgets.recent(log.inset(1), _not_on_the_felt(state.log, middle))
    _tip(log, state)
    body.rows(top.height, hand_rows).fill("shelf")
    if state.hand:
        hand.draw(
            body.rows(top.height, hand_rows), state.hand, local.cursor, size, now=middle.my_turn
        )
    below = body.rows(body.height - _PROMPT_ROWS)
    prompts.draw(below.fill("shelf") if hand_rows else below, state, local)


def _round(canvas: Canvas, state: State, local: LocalState) -> Canvas:
    """Plates round the felt. Returns the room left for the log."""
    canvas = _beside_panel(canvas, state, local)
    table = canvas.rows(1, min(canvas.height - 4, 27)).middle(140)
    middle, speech = seats.round_table(table, state.seats)
    felt.draw(middle, state)
    seats.draw_talk(speech, state.seats)
    return canvas.rows(table.height + 1).middle(118)


def _strip(canvas: Canvas, state: State, local: LocalState, strip_rows: int) -> Canvas:
    """Seats above the felt. Returns the room left for the log."""
    spare = canvas.height - strip_rows - felt.HEIGHT
    canvas = canvas.rows(1 if spare > 3 else 0)
    speech = seats.strip(canvas, state.seats)
    below = _beside_panel(canvas.rows(strip_rows), state, local)
    rows = felt.TALL_HEIGHT if spare >= 12 else felt.HEIGHT
    felt.draw(below.rows(0, rows), state)
    seats.draw_talk(speech, state.seats)
    return below.rows(rows)


def _beside_panel(canvas: Canvas, state: State, local: LocalState) -> Canvas:
    """Draws the keeping-track panel, if it is on. Returns the room beside it."""
    if not local.keeping_track:
        return canvas
    left = canvas.width - tracking_panel.WIDTH - (_WIDER_PANEL if canvas.width > 100 else 0)
    tracking_panel.draw(canvas.part(left, 0, canvas.width, canvas.height), state)
    return canvas.part(0, 0, left - 1, canvas.height)


def _tip(canvas: Canvas, state: State) -> None:
    """The expert's advice or the lesson's next step, in place of the log."""
    if text := spelt_out(state.tip, PRESSED):
        box = canvas.fill("page").middle(_WIDEST_TIP)
        box = box.middle(box.width, len(wrap(text, box.width - 2))).fill("bubble")
        box.inset(1).paragraph(0, text, "strong", centred=True)


def _before_play(canvas: Canvas, state: State) -> None:
    y = 0
    for line in state.in_brief:
        y = canvas.paragraph(y, line, "strong", centred=True)
    canvas.paragraph(y, state.tonight, "dim", centred=True)


def _not_on_the_felt(log: Sequence[LogLine], middle: Felt) -> Sequence[LogLine]:
    """A verdict is printed once, so the log has it only when the felt has moved on."""
    if middle.reveal is None:
        return log
    return [line for line in log if line.play != middle.reveal.claim.play]


def _small(canvas: Canvas, state: State, middle: Felt, local: LocalState) -> None:
    """Lines only. The least needed are the first to go."""
    prompt_rows = _PROMPT_ROWS if canvas.height > 10 else 1
    hand_rows = 2 if state.hand else 0
    y = canvas.height - prompt_rows - hand_rows - 2
    above = canvas.rows(0, y)
    log = above.rows(seats.in_a_line(above, state.seats))
    if middle.reveal and middle.reveal.lied is not None:
        cards = " ".join(art.card_text(face.card) for face in middle.reveal.cards if face)
        told = [felt.verdict_word(middle.reveal), ("", f" {cards}. {middle.reveal.outcome}")]
        above.rows(y - 1).fill("page").put(0, 0, told)
        log = log.rows(0, log.height - 1)
    if local.keeping_track:
        tracking_panel.draw(log, state)
    else:
        widgets.recent(log, _not_on_the_felt(state.log, middle))
    _tip(above, state)
    _band(canvas.rows(y, 2), middle)
    if state.hand:
        hand.summary(canvas.rows(y + 2, hand_rows), state.hand, local.cursor)
    prompts.draw(canvas.rows(canvas.height - prompt_rows), state, local)


def _band(canvas: Canvas, middle: Felt) -> None:
    canvas.fill("felt").centre(0, _headline(middle))
    canvas.centre(1, [*felt.turn_line(canvas, middle), ("", " "), *felt.clock(canvas, middle, 4)])


def _headline(middle: Felt) -> Line:
    pile = ("dim", f"Pile: {middle.pile}")
    if middle.shuffle:
        return f"{middle.shuffle.step}…"
    if middle.claim is None:
        return [pile]
    last = [("alarm", " LAST CARD ")] if middle.claim.last else []
    return [*last, *felt.claim_line(middle.claim), ("", "  "), pile]


def reminder(canvas: Canvas, state: State, local: LocalState) -> Canvas:
    """Keeps what the game asks of me in sight under the help, the log or a dialog.

    Returns the rows that are left above it.
    """
    middle = state.felt
    if not (middle and (middle.asks_doubt or middle.my_turn)):
        return canvas
    band = canvas.rows(canvas.height - 2).fill("felt")
    if state.notice.text:
        band.centre(0, state.notice.text, "loud")
    elif middle.beat is Beat.TURN:
        band.centre(0, felt.turn_line(band, middle))
    else:
        band.centre(0, _headline(middle))
    prompts.moves(band.rows(1), state, local)
    return canvas.rows(0, canvas.height - 2)
