"""My hand: a fan of cards while they fit, and otherwise a stack for each rank."""

from collections import Counter

from p2pdoubt.rules.cards import RANKS, WILD, Rank, rank_of, rank_plural
from p2pdoubt.session.words import table_status
from p2pdoubt.session.words.voice import counted
from p2pdoubt.terminal.screen.game.hand_keys import true_ranks
from p2pdoubt.terminal.screen.game.scene import Scene
from p2pdoubt.terminal.screen.toolkit import art
from p2pdoubt.terminal.screen.toolkit.canvas import Canvas, Span, length

_HIDDEN = "Your hand is hidden. H shows it."
_CURSOR = "►"  # on a card, an upright triangle would pass for a spade


def height(size: art.CardSize) -> int:
    """With a title, and a row for picked cards to rise into."""
    return size.height + 2


def draw(canvas: Canvas, scene: Scene, size: art.CardSize) -> None:
    view = scene.view
    canvas = canvas.fill("shelf").inset(1)
    x = canvas.put(0, 0, [("strong", "Your hand"), ("dim", f"  {counted(len(view.hand), 'card')}")])
    coming = table_status.coming_ranks(view)
    if coming:
        first, *later = coming
        when = " now" if view.my_turn else " next"
        line = [("dim", "You play "), ("accent", rank_plural(first)), ("dim", when)]
        then = [("dim", ", then " + ", ".join(map(rank_plural, later)))]
        canvas.right(0, line + then if later and x + length(line + then) < canvas.width else line)
    cards = canvas.rows(1, size.height + 1)
    due = _marked(scene)
    if scene.hand_hidden:
        cards.centre(size.height // 2, _HIDDEN, "dim")
    elif size.width + art.CORNER * (len(view.hand) - 1) <= cards.width:
        _fan(cards, scene, size, due)
    else:
        _stacks(cards, scene, size, due)


def _marked(scene: Scene) -> list[Rank]:
    """The ranks that would be true in my next play, unless that is all of them."""
    ranks = true_ranks(scene)
    return [*ranks, WILD] if 0 < len(ranks) < len(RANKS) else []


def _labels(scene: Scene) -> tuple[str, ...]:
    return art.RANK_LABELS if scene.view.game.rules.jokers else RANKS


def _fan(canvas: Canvas, scene: Scene, size: art.CardSize, due: list[Rank]) -> None:
    hand, picks = scene.view.hand, scene.picks
    gaps = max(len(hand) - 1, 1)
    step = min(size.width + 1, (canvas.width - size.width) // gaps)
    left = (canvas.width - size.width - step * (len(hand) - 1)) // 2
    raised = Counter(picks.raised)
    for place, card in enumerate(hand):
        x, rank, picked = left + place * step, rank_of(card), raised[card] > 0
        raised[card] -= 1
        area = canvas.part(x, 0 if picked else 1, *size)
        covered = step < size.width and place < gaps
        art.face(area, card, "picked" if picked else "card", covered=covered)
        area.on_click(f"{'drop' if picked else 'pick'}-card:{card}")
        if rank == picks.cursor:
            area.put(1, size.height - 1, _CURSOR, "black")
        if rank in due and not picked:
            canvas.put(x + 1, 0, "▼", "accent")


def _stacks(canvas: Canvas, scene: Scene, size: art.CardSize, due: list[Rank]) -> None:
    picks, labels = scene.picks, _labels(scene)
    step = min((canvas.width + 1) // len(labels), size.width + 2)
    columns = min(size.width, step - 1)
    canvas = canvas.middle(step * (len(labels) - 1) + columns)
    for rank, name in enumerate(labels):
        held = [card for card in scene.view.hand if rank_of(card) == rank]
        picked = sum(rank_of(card) == rank for card in picks.raised)
        tab = canvas.part(rank * step, 0, columns, 1)
        stack = canvas.part(rank * step, 1, columns, size.height)
        if picked:
            tab.fill("picked").centre(0, f"▲{picked}", "black")
            tab.on_click(f"drop:{rank}")
        elif rank in due and (held or rank != WILD):
            tab.centre(0, "▼", "accent")
        if not held:
            stack.outline()
            stack.centre(size.height // 2, name, "dim")
            continue
        stack.fill("card").on_click(f"pick:{rank}")
        stack.put(columns > 4, 0, name, "black")
        suits = [(art.suit_ink(card), art.suit(card)) for card in held]
        if size is art.LARGE:
            stack.centre(1, suits[:4])
            stack.centre(2, suits[4:])
        else:
            stack.put(columns > 4, 1, list(dict.fromkeys(suits))[:columns])
        stack.inset(columns > 4).right(size.height - 1, f"×{len(held)}", "black")
        if rank == picks.cursor:
            stack.put(0, size.height - 1, _CURSOR, "black")


def summary(canvas: Canvas, scene: Scene) -> None:
    """Ranks over counts, in two rows, for the smallest windows."""
    if scene.hand_hidden:
        canvas.put(0, 0, _HIDDEN, "dim")
        return
    held = Counter(map(rank_of, scene.view.hand))
    due, labels = _marked(scene), _labels(scene)
    step = max(min(canvas.width // len(labels), 4), 2)
    for rank, name in enumerate(labels):
        column = canvas.part(rank * step, 0, step, 2)
        column.on_click(f"pick:{rank}")
        label: Span = ("key" if rank in due or rank == scene.picks.cursor else "strong", name)
        column.right(0, [label])
        column.right(1, str(held[rank] or "·"), "" if held[rank] else "faint")
