"""My hand: a fan of cards while they fit, and otherwise a stack for each rank."""

from collections import Counter

from p2pdoubt.rules.cards import RANK_LABELS, RANKS, WILD, Rank, rank_of
from p2pdoubt.session.game_state import CardFace, Hand
from p2pdoubt.session.words.voice import counted
from p2pdoubt.terminal.screen.toolkit import art
from p2pdoubt.terminal.screen.toolkit.canvas import Canvas, Span, length

_HIDDEN = "Your hand is hidden. H shows it."
_CURSOR = "►"  # On a card, an upright triangle would pass for a spade.


def height(size: art.CardSize) -> int:
    """Gives the rows of a hand: its title, a row for picked cards to rise into, and the cards."""
    return size.height + 2


def draw(
    canvas: Canvas, hand: Hand, cursor: Rank | None, size: art.CardSize, *, my_turn: bool
) -> None:
    canvas = canvas.fill("shelf").inset(1)
    x = canvas.put(
        0, 0, [("strong", "Your hand"), ("dim", f"  {counted(len(hand.cards), 'card')}")]
    )
    if hand.coming:
        first, *later = hand.coming
        when = " now" if my_turn else " next"
        line = [("dim", "You play "), ("accent", first), ("dim", when)]
        then = [("dim", ", then " + ", ".join(later))]
        if later and x + length(line + then) < canvas.width:
            line += then
        canvas.right(0, line)
    cards = canvas.rows(1, size.height + 1)
    if hand.hidden:
        cards.centre(size.height // 2, _HIDDEN, "dim")
    elif size.width + art.CORNER * (len(hand.cards) - 1) <= cards.width:
        _fan(cards, hand, cursor, size)
    else:
        _stacks(cards, hand, cursor, size)


def _labels(hand: Hand) -> tuple[str, ...]:
    return RANK_LABELS if hand.jokers else RANKS


def _ground(face: CardFace) -> str:
    if face.picked:
        return "picked"
    return "truth" if face.marked else "card"


def _fan(canvas: Canvas, hand: Hand, cursor: Rank | None, size: art.CardSize) -> None:
    gaps = max(len(hand.cards) - 1, 1)
    step = min(size.width + 1, (canvas.width - size.width) // gaps)
    left = (canvas.width - size.width - step * (len(hand.cards) - 1)) // 2
    for place, face in enumerate(hand.cards):
        x = left + place * step
        area = canvas.part(x, 0 if face.picked else 1, *size)
        covered = step < size.width and place < gaps
        art.face(area, face.card, _ground(face), covered=covered)
        area.on_click(f"{'drop' if face.picked else 'pick'}-card:{face.key}")
        if rank_of(face.card) == cursor:
            area.put(1, size.height - 1, _CURSOR, "black")
        if face.marked and not face.picked:
            canvas.put(x + 1, 0, "▼", "true")


def _stacks(canvas: Canvas, hand: Hand, cursor: Rank | None, size: art.CardSize) -> None:
    labels = _labels(hand)
    due = hand.true_ranks
    step = min((canvas.width + 1) // len(labels), size.width + 2)
    columns = min(size.width, step - 1)
    margin = 1 if columns > 4 else 0
    canvas = canvas.middle(step * (len(labels) - 1) + columns)
    for rank, name in enumerate(labels):
        faces = [face for face in hand.cards if rank_of(face.card) == rank]
        held = [face.card for face in faces]
        picked = sum(face.picked for face in faces)
        tab = canvas.part(rank * step, 0, columns, 1)
        stack = canvas.part(rank * step, 1, columns, size.height)
        if picked:
            tab.fill("picked").centre(0, f"▲{picked}", "black")
            tab.on_click(f"drop:{rank}")
        elif rank in due and (held or rank != WILD):
            tab.centre(0, "▼", "true")
        if not held:
            stack.outline()
            stack.centre(size.height // 2, name, "dim")
            continue
        stack.fill("truth" if rank in due else "card").on_click(f"pick:{rank}")
        stack.put(margin, 0, name, "black")
        suits = [(art.suit_ink(card), art.suit(card)) for card in held]
        if size is art.LARGE:
            stack.centre(1, suits[:4])
            stack.centre(2, suits[4:])
        else:
            distinct_suits = list(dict.fromkeys(suits))
            stack.put(margin, 1, distinct_suits[:columns])
        stack.inset(margin).right(size.height - 1, f"×{len(held)}", "black")
        if rank == cursor:
            stack.put(0, size.height - 1, _CURSOR, "black")


def summary(canvas: Canvas, hand: Hand, cursor: Rank | None) -> None:
    """Draws the hand for the smallest windows, as a row of ranks over a row of counts."""
    if hand.hidden:
        canvas.put(0, 0, _HIDDEN, "dim")
        return
    held = Counter(rank_of(face.card) for face in hand.cards)
    due = hand.true_ranks
    labels = _labels(hand)
    step = max(min(canvas.width // len(labels), 4), 2)
    for rank, name in enumerate(labels):
        column = canvas.part(rank * step, 0, step, 2)
        column.on_click(f"pick:{rank}")
        label: Span = ("key" if rank in due or rank == cursor else "strong", name)
        column.right(0, [label])
        if held[rank]:
            column.right(1, str(held[rank]))
        else:
            column.right(1, "·", "faint")
