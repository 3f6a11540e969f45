"""Where the parts of a game go, in a large, an ordinary and a small window."""

from collections.abc import Sequence

from p2pdoubt.session.game_state import Beat, Felt
from p2pdoubt.session.state import State
from p2pdoubt.session.words.narration import LogLine
from p2pdoubt.terminal.screen.game import felt_view, hand, prompts, seats, tracking_panel
from p2pdoubt.terminal.screen.game.local import LocalState
from p2pdoubt.terminal.screen.toolkit import art, widgets
from p2pdoubt.terminal.screen.toolkit.canvas import Canvas, Line
from p2pdoubt.terminal.screen.toolkit.text import wrap
from p2pdoubt.terminal.tips import PRESSED, spelt_out

_ROUND_TABLE_COLUMNS = 112
_ROUND_TABLE_ROWS = 36
_LARGE_CARDS_COLUMNS = 92
_LARGE_CARDS_ROWS = 29
_NARROWEST = 60
_NARROWEST_WITH_PANEL = 72
_PROMPT_ROWS = 2
_WIDER_PANEL = 8  # The panel has this many more columns in a wide window.
_WIDEST_TIP = 90


def header(canvas: Canvas, state: State) -> None:
    widgets.header(canvas, state.table, *state.facts, helps=True, game=state.game)


def draw(canvas: Canvas, state: State, felt: Felt, local: LocalState) -> None:
    """Draws a game. From the top come the seats and the felt, the log, my hand and the prompts."""
    header(canvas, state)
    widgets.footer(canvas, *prompts.keys(state))
    body = canvas.rows(1, canvas.height - 2)

    has_large_cards = canvas.width >= _LARGE_CARDS_COLUMNS and canvas.height >= _LARGE_CARDS_ROWS
    size = art.LARGE if has_large_cards else art.SMALL
    has_a_hand = state.hand or (felt.shuffle and not state.is_watching)
    hand_rows = hand.height(size) if has_a_hand else 0
    strip_rows = seats.strip_height(canvas.width - 2, len(state.seats))
    top = body.rows(0, body.height - hand_rows - _PROMPT_ROWS).inset(1)
    narrowest = _NARROWEST_WITH_PANEL if local.keeping_track else _NARROWEST
    if canvas.width < narrowest or top.height < strip_rows + felt_view.HEIGHT:
        _small(body, state, felt, local)
        return

    panel_width = tracking_panel.WIDTH + _WIDER_PANEL if local.keeping_track else 0
    if canvas.width - panel_width >= _ROUND_TABLE_COLUMNS and canvas.height >= _ROUND_TABLE_ROWS:
        log = _round(top, state, local)
    else:
        log = _strip(top, state, local, strip_rows)
    if felt.shuffle:
        _before_play(log.inset(1), state)
    else:
        widgets.recent(log.inset(1), _not_on_the_felt(state.log, felt))
    _tip(log, state)

    shelf = body.rows(top.height, hand_rows).fill("shelf")
    if state.hand:
        hand.draw(shelf, state.hand, local.cursor, size, my_turn=felt.my_turn)
    below = body.rows(body.height - _PROMPT_ROWS)
    if has_a_hand:
        below.fill("shelf")
    prompts.draw(below, state, local)


def _round(canvas: Canvas, state: State, local: LocalState) -> Canvas:
    """Draws the seats round the felt. Returns the room left for the log."""
    canvas = _beside_panel(canvas, state, local)
    table = canvas.rows(1, min(canvas.height - 4, 27)).middle(140)
    room_for_felt, speech = seats.round_table(table, state.seats)
    felt_view.draw(room_for_felt, state)
    seats.draw_talk(speech, state.seats)
    return canvas.rows(table.height + 1).middle(118)


def _strip(canvas: Canvas, state: State, local: LocalState, strip_rows: int) -> Canvas:
    """Draws the seats above the felt. Returns the room left for the log."""
    spare = canvas.height - strip_rows - felt_view.HEIGHT
    if spare > 3:
        canvas = canvas.rows(1)
    speech = seats.strip(canvas, state.seats)
    below = _beside_panel(canvas.rows(strip_rows), state, local)
    rows = felt_view.TALL_HEIGHT if spare >= 12 else felt_view.HEIGHT
    felt_view.draw(below.rows(0, rows), state)
    seats.draw_talk(speech, state.seats)
    return below.rows(rows)


def _beside_panel(canvas: Canvas, state: State, local: LocalState) -> Canvas:
    """Draws the keeping-track panel, if it is on. Returns the room beside it."""
    if not local.keeping_track:
        return canvas
    left = canvas.width - tracking_panel.WIDTH
    if canvas.width > 100:
        left -= _WIDER_PANEL
    tracking_panel.draw(canvas.part(left, 0, canvas.width, canvas.height), state)
    return canvas.part(0, 0, left - 1, canvas.height)


def _tip(canvas: Canvas, state: State) -> None:
    """Draws the expert's advice or the lesson's next step, in place of the log."""
    if text := spelt_out(state.tip, PRESSED):
        box = canvas.fill("page").middle(_WIDEST_TIP)
        box = box.middle(box.width, len(wrap(text, box.width - 2))).fill("bubble")
        box.inset(1).paragraph(0, text, "strong", centred=True)


def _before_play(canvas: Canvas, state: State) -> None:
    y = 0
    for line in state.in_brief:
        y = canvas.paragraph(y, line, "strong", centred=True)
    canvas.paragraph(y, state.tonight, "dim", centred=True)


def _not_on_the_felt(log: Sequence[LogLine], felt: Felt) -> Sequence[LogLine]:
    """Leaves a verdict out of the log until the felt has moved on, so that it shows only once."""
    if felt.reveal is None:
        return log
    return [line for line in log if line.play != felt.reveal.claim.play]


def _small(canvas: Canvas, state: State, felt: Felt, local: LocalState) -> None:
    """Draws a game as lines of text. As the window shrinks, the least needed are first to go."""
    prompt_rows = _PROMPT_ROWS if canvas.height > 10 else 1
    hand_rows = 2 if state.hand else 0
    y = canvas.height - prompt_rows - hand_rows - 2
    above = canvas.rows(0, y)
    seat_rows = seats.in_a_line(above, state.seats)
    log = above.rows(seat_rows)
    if felt.reveal and felt.reveal.lied is not None:
        cards = " ".join(art.card_text(face.card) for face in felt.reveal.cards if face)
        told = [felt_view.verdict_word(felt.reveal), ("", f" {cards}. {felt.reveal.outcome}")]
        above.rows(y - 1).fill("page").put(0, 0, told)
        log = log.rows(0, log.height - 1)
    if local.keeping_track:
        tracking_panel.draw(log, state)
    else:
        widgets.recent(log, _not_on_the_felt(state.log, felt))
    _tip(above, state)
    _band(canvas.rows(y, 2), felt)
    if state.hand:
        hand.summary(canvas.rows(y + 2, hand_rows), state.hand, local.cursor)
    prompts.draw(canvas.rows(canvas.height - prompt_rows), state, local)


def _band(canvas: Canvas, felt: Felt) -> None:
    """Draws the two rows that stand in for the felt in a small window."""
    canvas.fill("felt").centre(0, _headline(felt))
    turn = felt_view.turn_line(canvas, felt)
    canvas.centre(1, [*turn, ("", " "), *felt_view.clock(canvas, felt, 4)])


def _headline(felt: Felt) -> Line:
    pile = ("dim", f"Pile: {felt.pile}")
    if felt.shuffle:
        return f"{felt.shuffle.step}…"
    if felt.claim is None:
        return [pile]
    last = [("alarm", " LAST CARD ")] if felt.claim.last else []
    return [*last, *felt_view.claim_line(felt.claim), ("", "  "), pile]


def reminder(canvas: Canvas, state: State, local: LocalState) -> Canvas:
    """Keeps what the game asks of me in sight under the help, the log or a dialog.

    Returns the rows that are left above it.
    """
    felt = state.felt
    if felt is None or not (felt.asks_doubt or felt.my_turn):
        return canvas
    band = canvas.rows(canvas.height - 2).fill("felt")
    if state.notice.text:
        band.centre(0, state.notice.text, "loud")
    elif felt.beat is Beat.TURN:
        band.centre(0, felt_view.turn_line(band, felt))
    else:
        band.centre(0, _headline(felt))
    prompts.moves(band.rows(1), state, local)
    return canvas.rows(0, canvas.height - 2)
