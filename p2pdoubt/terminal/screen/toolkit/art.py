"""Cards, the felt and big letters."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from p2pdoubt.rules.cards import RANK_LABELS, Card, is_joker, rank_of, suit_of
from p2pdoubt.terminal.screen.toolkit.canvas import Canvas
from p2pdoubt.terminal.screen.toolkit.theme import PAINT


class CardSize(NamedTuple):
    width: int
    height: int


SMALL = CardSize(5, 3)
LARGE = CardSize(7, 5)
CORNER = 3  # the columns of a card that must show for it to be read
BIG_HEIGHT = 3

_SUITS = "♠♥♦♣"
_LETTERS = {
    " ": ("", "", ""),
    "!": ("█", "▀", "▀"),
    "A": ("▄▀▀▄", "█▀▀█", "▀  ▀"),
    "B": ("█▀▀▄", "█▀▀▄", "▀▀▀ "),
    "C": ("▄▀▀▀", "█   ", " ▀▀▀"),
    "D": ("█▀▀▄", "█  █", "▀▀▀ "),
    "E": ("█▀▀▀", "█▀▀ ", "▀▀▀▀"),
    "F": ("█▀▀▀", "█▀▀ ", "▀   "),
    "G": ("▄▀▀▀", "█ ▀█", " ▀▀▀"),
    "H": ("█  █", "█▀▀█", "▀  ▀"),
    "I": ("▀█▀", " █ ", "▀▀▀"),
    "J": ("  █", "▄ █", " ▀ "),
    "K": ("█ ▄▀", "█▀▄ ", "▀  ▀"),
    "L": ("█  ", "█  ", "▀▀▀"),
    "M": ("█▄ ▄█", "█ ▀ █", "▀   ▀"),
    "N": ("█▄ █", "█ ▀█", "▀  ▀"),
    "O": ("▄▀▀▄", "█  █", " ▀▀ "),
    "P": ("█▀▀▄", "█▀▀ ", "▀   "),
    "Q": ("▄▀▀▄", "█ ▄█", " ▀▀▀"),
    "R": ("█▀▀▄", "█▀█ ", "▀  ▀"),
    "S": ("▄▀▀▀", " ▀▀▄", "▀▀▀ "),
    "T": ("▀█▀", " █ ", " ▀ "),
    "U": ("█  █", "█  █", " ▀▀ "),
    "V": ("█   █", "▀▄ ▄▀", "  ▀  "),
    "W": ("█   █", "█ █ █", " ▀ ▀ "),
    "X": ("▀▄ ▄▀", " ▄▀▄ ", "▀   ▀"),
    "Y": ("█ █", "▀█▀", " ▀ "),
    "Z": ("▀▀▀█", "▄▄▀ ", "▀▀▀▀"),
    "'": ("█", " ", " "),
    ",": (" ", " ", "█"),
    "0": ("█▀█", "█ █", "▀▀▀"),
    "1": ("▄█ ", " █ ", "▀▀▀"),
    "2": ("▀▀█", "█▀▀", "▀▀▀"),
    "3": ("▀▀█", " ▀█", "▀▀▀"),
    "4": ("█ █", "▀▀█", "  ▀"),
    "5": ("█▀▀", "▀▀█", "▀▀▀"),
    "6": ("█▀▀", "█▀█", "▀▀▀"),
    "7": ("▀▀█", " ▄▀", " ▀ "),
    "8": ("█▀█", "█▀█", "▀▀▀"),
    "9": ("█▀█", "▀▀█", "▀▀▀"),
}


def suit(card: Card) -> str:
    return "★" if is_joker(card) else _SUITS[card % 4]


def card_text(card: Card) -> str:
    return RANK_LABELS[rank_of(card)] + suit(card)


def suit_ink(card: Card) -> str:
    return "red" if suit_of(card) in "HDR" else "black"


def face(canvas: Canvas, card: Card, ground: str = "card", *, covered: bool = False) -> None:
    """Fills the canvas with a card's face. Its left edge keeps overlapping cards apart."""
    canvas.fill(ground)
    rank = RANK_LABELS[rank_of(card)]
    ink = suit_ink(card)
    for y in range(canvas.height):
        canvas.put(0, y, "▏", "edge")
    canvas.put(1, 0, rank, ink)
    canvas.put(1, 1, suit(card), ink)
    if canvas.height >= LARGE.height:
        canvas.put(3, 2, suit(card), ink)
    if is_joker(card) and not covered:
        canvas.put(1, canvas.height - 1, "JOKER" if canvas.width > 5 else "wild", ink)
    elif not covered:
        canvas.put(max(canvas.width - 1 - len(rank), CORNER), canvas.height - 1, rank, ink)


def back(canvas: Canvas, mark: str = "") -> None:
    """Fills the canvas with a card's back. `mark` is the rank that the card is claimed to be."""
    _pattern(canvas)
    if mark:
        canvas.put(1, canvas.height // 2, mark.center(canvas.width - 2), "key")


def _pattern(canvas: Canvas) -> None:
    canvas.fill("card")
    inner = canvas.width - 2
    if not (canvas.frame.blocks and canvas.frame.colour):
        for y in range(canvas.height):
            canvas.put(0, y, "▏" + "▒" * inner, "back")
        return
    canvas.put(0, 0, f"▗{'▄' * inner}▖", "back")
    diamonds = "♦" + " ♦" * inner
    for y in range(1, canvas.height - 1):
        shift = y % 2
        canvas.put(0, y, [("back", "▐"), ("weave", diamonds[shift : shift + inner])])
        canvas.put(inner + 1, y, "▌", "back")
    canvas.put(0, canvas.height - 1, f"▝{'▀' * inner}▘", "back")


def spread_width(count: int, size: CardSize, room: int) -> int:
    return min(room, count * (size.width + 1) - 1)


def spread(canvas: Canvas, cards: Sequence[Card | None], size: CardSize, mark: str = "") -> None:
    """Draws a centred row of cards that overlap as they must. None is a back with the mark."""
    least_step = CORNER if any(card is not None for card in cards) else 2
    most = max((canvas.width - size.width) // least_step + 1, 1)
    if len(cards) > most:
        kept = max(most - 2, 1)
        canvas.right(size.height // 2, f"+{len(cards) - kept}", "strong")
        canvas = canvas.part(0, 0, canvas.width - 4, canvas.height)
        cards = cards[:kept]
    gaps = max(len(cards) - 1, 1)
    step = min(size.width + 1, (canvas.width - size.width) // gaps)
    x = (canvas.width - size.width - step * (len(cards) - 1)) // 2
    for place, card in enumerate(cards):
        area = canvas.part(x + place * step, 0, *size)
        if card is None:
            back(area, mark)
        else:
            face(area, card, covered=step < size.width and place < len(cards) - 1)


def big_width(text: str) -> int:
    return len(_big_rows(text)[0])


def can_be_big(canvas: Canvas, text: str) -> bool:
    has_letters = canvas.frame.blocks and set(text) <= _LETTERS.keys()
    return has_letters and canvas.width >= big_width(text) and canvas.height >= BIG_HEIGHT


def big(canvas: Canvas, text: str, ink: str) -> None:
    """Draws the text in block letters of three rows, or plainly where those cannot be drawn."""
    if not can_be_big(canvas, text):
        canvas.centre(1 if canvas.height > 1 else 0, text, ink)
        return
    for y, row in enumerate(_big_rows(text)):
        canvas.centre(y, row, ink)


def _big_rows(text: str) -> list[str]:
    return [" ".join(_LETTERS[letter][y] or " " for letter in text) for y in range(BIG_HEIGHT)]


def felt(canvas: Canvas, radius: int = 3) -> Canvas:
    """Draws a table with round corners and a wooden rim. Returns the rows inside the rim."""
    if canvas.frame.colour and canvas.frame.blocks:
        for x, y, run, upper, lower in _felt_runs(canvas.width, canvas.height, radius):
            strip = canvas.part(x, y, run, 1).fill(lower)
            if upper != lower:
                strip.put(0, 0, "▀" * run, PAINT + upper)
    else:
        canvas.fill("felt").outline()
    return canvas.inset(2, 1)


@lru_cache(maxsize=8)
def _felt_runs(columns: int, rows: int, radius: int) -> list[tuple[int, int, int, str, str]]:
    """Gives the felt as runs of like cells: the x, y and length of each, and its two grounds.

    A cell is drawn as two square pixels, one above the other, and each pixel has its own ground.
    """

    def pixel(x: int, y: int) -> str:
        across = max(abs(x + 0.5 - columns / 2) - columns / 2 + radius, 0)
        down = max(abs(y + 0.5 - rows) - rows + radius, 0)
        depth = radius - (across**2 + down**2) ** 0.5
        if depth < 0:
            return "page"
        return "rim" if depth < 1.1 else "felt"

    runs = []
    for y in range(rows):
        x = 0
        pairs = ((pixel(column, 2 * y), pixel(column, 2 * y + 1)) for column in range(columns))
        for pair, same in groupby(pairs):
            run = len(list(same))
            runs.append((x, y, run, *pair))
            x += run
    return runs
