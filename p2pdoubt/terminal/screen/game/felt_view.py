"""The middle of the table: the shuffle, the claim, the turn, or a doubt and its cards.

Each is drawn in the same rows: a line above, the large thing, a line below, and whose turn it is.
"""

from typing import NamedTuple

from p2pdoubt.rules.cards import Cards
from p2pdoubt.session.game_state import Beat, Felt, LatestPlay, Reveal, Shuffling
from p2pdoubt.session.state import State
from p2pdoubt.session.words.voice import counted
from p2pdoubt.terminal.screen.toolkit import art, widgets
from p2pdoubt.terminal.screen.toolkit.canvas import Canvas, Span, length
from p2pdoubt.terminal.screen.toolkit.theme import seat_ink

HEIGHT = 8
_TALL_ROWS = 13
TALL_HEIGHT = _TALL_ROWS + 3
_PILE_CARDS_DRAWN = 4
_WIDEST_CLOCK = 40
_GAP = 3
_ROOM_FOR_THE_PILE = 12


class _Rows(NamedTuple):
    """The parts of the felt, in the order in which the module's docstring names them."""

    above: Canvas
    cards: Canvas
    letters: Canvas | None  # None where they must share the cards' rows
    below: Canvas
    last: Canvas
    size: art.CardSize


def draw(canvas: Canvas, state: State, *, face_up: Cards | None = None) -> None:
    """Draws the felt. `face_up` gives the cards of the claim, where a replay knows them."""
    corner_radius = 3 if canvas.height <= HEIGHT else 6
    rows = _rows_of(art.felt(canvas, corner_radius))
    felt = state.felt
    if felt is None:
        return
    if felt.shuffle:
        _shuffle(rows, felt.shuffle)
        return
    if felt.reveal:
        _reveal(rows, felt.reveal)
    elif felt.claim and felt.beat is not Beat.TURN:
        _claim(rows, state, felt, felt.claim, face_up)
    else:
        _turn(rows, state, felt)
    _last_line(rows.last, felt)


def _rows_of(canvas: Canvas) -> _Rows:
    if canvas.height >= _TALL_ROWS:
        canvas = canvas.middle(canvas.width, _TALL_ROWS)
        return _Rows(
            above=canvas.rows(0, 1),
            letters=canvas.rows(1, art.BIG_HEIGHT),
            cards=canvas.rows(5, art.LARGE.height),
            below=canvas.rows(11, 1),
            last=canvas.rows(12),
            size=art.LARGE,
        )
    canvas = canvas.middle(canvas.width, HEIGHT - 2)
    return _Rows(
        above=canvas.rows(0, 1),
        letters=None,
        cards=canvas.rows(1, art.SMALL.height),
        below=canvas.rows(4, 1),
        last=canvas.rows(5),
        size=art.SMALL,
    )


def turn_line(canvas: Canvas, felt: Felt) -> list[Span]:
    """Gives the line that says whose turn it is, or comes next, and with which rank."""
    if not felt.next_up:
        return []
    who: list[Span] = [("strong" if felt.beat is Beat.TURN else "dim", f"{felt.next_up}: ")]
    if felt.my_turn:
        who = [("key", f" {felt.next_up} "), ("", " Play ")]
    in_words = [*who, ("accent", felt.due.upper())]
    if felt.due_figures and length(in_words) > canvas.width:
        return [*who, ("accent", felt.due_figures)]
    return in_words


def claim_line(claim: LatestPlay) -> list[Span]:
    return [("", f"{claim.who}: "), ("accent", claim.text.upper())]


def verdict_word(reveal: Reveal) -> Span:
    return ("alarm", " LIE! ") if reveal.lied else ("safe", " TRUE! ")


def turned(canvas: Canvas, reveal: Reveal, size: art.CardSize) -> None:
    """Draws the doubted cards, with those that have been turned over so far face up."""
    cards = [face.card if face else None for face in reveal.cards]
    art.spread(canvas, cards, size, reveal.claim.figure)


def clock(canvas: Canvas, felt: Felt, cells: int) -> list[Span]:
    if felt.clock is None:
        return []
    return widgets.countdown(canvas, felt.clock.ends_at, felt.clock.total_s, cells)


def _last_line(canvas: Canvas, felt: Felt) -> None:
    pile = [("dim", "Pile: "), ("strong", counted(felt.pile, "card"))]
    beside = canvas.inset(length(pile) + 2)
    line = turn_line(beside, felt)
    if length(line) <= beside.width:
        canvas.put(1, 0, pile)
        canvas.centre(0, line)
    else:
        canvas.centre(0, [("dim", f"Pile: {felt.pile}  "), *turn_line(canvas.inset(5), felt)])


def _shuffle(rows: _Rows, shuffle: Shuffling) -> None:
    rows.above.centre(0, f"{shuffle.step}…", "strong")
    if rows.letters:
        art.big(rows.letters, "SHUFFLE", "accent")
    backs = [None] * (1 + round(shuffle.progress * 11))
    art.spread(rows.cards.middle(48), backs, rows.size)
    rows.last.centre(0, widgets.meter(shuffle.progress, 30))


def _share(rows: _Rows, text: str, ink: str, cards_width: int) -> Canvas:
    """Draws the large text, and returns the room for the cards, which yield to it if they must."""
    if rows.letters:
        art.big(rows.letters, text, ink)
        return rows.cards
    canvas = rows.cards
    letters_width = art.big_width(text) if art.can_be_big(canvas, text) else len(text)
    room = min(cards_width, canvas.width - letters_width - _GAP)
    if room < rows.size.width:
        art.big(canvas, text, ink)
        return canvas.part(0, 0, 0, 0)
    both = canvas.middle(room + _GAP + letters_width)
    art.big(both.part(room + _GAP, 0, letters_width, both.height), text, ink)
    return both.part(0, 0, room, both.height)


def _claim(rows: _Rows, state: State, felt: Felt, claim: LatestPlay, face_up: Cards | None) -> None:
    rows.above.centre(0, claim_line(claim))
    wanted = art.spread_width(claim.count, rows.size, rows.cards.width)
    cards = _share(rows, claim.text.upper(), "accent", wanted)
    if cards.width:
        art.spread(cards, face_up or [None] * claim.count, rows.size, claim.figure)
    below = rows.below
    if felt.doubter is not None:
        shout = ("alarm", f" {state.shout.upper()} ")
        below.centre(0, [("strong", f"{state.seats[felt.doubter].name}: "), shout])
        return
    aside = ("alarm", " LAST CARD! ") if claim.last else ("dim", state.holding)
    cells = min(below.width - length([aside]) - 8, _WIDEST_CLOCK)
    if cells < _GAP * 3:
        aside = ("", "")
        cells = min(below.width - 8, _WIDEST_CLOCK)
    draining = clock(below, felt, cells)
    gap = "  " if draining and aside[1] else ""
    below.centre(0, [*draining, ("", gap), aside])


def _turn(rows: _Rows, state: State, felt: Felt) -> None:
    if felt.claim:
        said = [("dim", f"{felt.claim.who}: {felt.claim.text}. "), ("dim", state.holding)]
        rows.above.centre(0, rows.above.best_fit(said, said[:1]))
    else:
        rows.above.centre(0, rows.above.best_fit(felt.cleared, "All passed."), "loud")
    words, ink = _whose_turn(rows.cards.inset(_ROOM_FOR_THE_PILE // 2), state, felt)
    heap = min(felt.pile, _PILE_CARDS_DRAWN)
    lifts = felt.lifted + felt.put_back
    wanted = rows.size.width + heap
    if lifts:
        wanted += rows.size.width + 2 * lifts
    cards = _share(rows, words, ink, wanted)
    _pile(cards.middle(wanted), felt, heap, rows.size)
    if felt.compare:
        rows.below.centre(0, [("dim", "Every screen should show: "), ("accent", felt.compare)])
    else:
        rows.below.centre(0, clock(rows.below, felt, _WIDEST_CLOCK // 2))


def _whose_turn(canvas: Canvas, state: State, felt: Felt) -> tuple[str, str]:
    """Gives the large words of a turn, and their ink. The rank stands in for an awkward name."""
    if felt.my_turn:
        return "YOUR TURN", "accent"
    player = next((seat for seat in state.seats if seat.turn and not seat.me), None)
    if player and art.can_be_big(canvas, f"{player.name.upper()}'S TURN"):
        return f"{player.name.upper()}'S TURN", seat_ink(player.colour)
    if felt.due_figures and not art.can_be_big(canvas, felt.due.upper()):
        return felt.due_figures.upper(), "strong"
    return felt.due.upper(), "strong"


def _pile(canvas: Canvas, felt: Felt, heap: int, size: art.CardSize) -> None:
    """Draws the pile, the cards that the player on turn has lifted, and a gap for each put back."""
    if canvas.width < size.width + heap:
        return
    for place in range(heap):
        art.back(canvas.part(place, 0, *size))
    if not heap:
        canvas.part(0, 0, *size).outline()
    beside = canvas.part(size.width + heap + 1, 0, canvas.width, size.height)
    places = range(min(felt.lifted + felt.put_back, (beside.width - size.width) // 2 + 1))
    for place in reversed(places):
        card = beside.part(2 * place, 0, *size)
        if place < felt.lifted:
            art.back(card)
        else:
            card.fill("felt").outline("dim")


def _reveal(rows: _Rows, reveal: Reveal) -> None:
    """Draws a doubt. The cards stay in the middle, so that no shift gives the verdict away."""
    rows.above.centre(0, rows.above.best_fit(reveal.title, reveal.brief), "strong")
    turned(rows.cards, reveal, rows.size)
    width = art.spread_width(len(reveal.cards), rows.size, rows.cards.width)
    margin = (rows.cards.width - width) // 2
    if reveal.proven and any(reveal.cards) and margin > 10:
        rows.cards.part(0, 0, margin - 2, rows.cards.height).right(1, "✓ proven", "true")
    if reveal.lied is None:
        return
    word, ink = ("LIE!", "lie") if reveal.lied else ("TRUE!", "true")
    letters = rows.letters or rows.cards.part(margin + width + 1, 0, margin - 1, art.BIG_HEIGHT)
    told: list[Span] = [("strong", reveal.outcome)]
    if art.can_be_big(letters, word):
        art.big(letters, word, ink)
    else:
        told = [verdict_word(reveal), ("strong", f" {reveal.outcome}")]
    with_aside = [*told, ("dim", f" {reveal.aside}".rstrip())]
    rows.below.centre(0, rows.below.best_fit(with_aside, told))
