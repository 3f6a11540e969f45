"""The keeping-track panel: the claims in the pile, and the shown cards that each player took."""

from p2pdoubt.session.words.voice import claim
from p2pdoubt.terminal.screen.game.scene import Scene
from p2pdoubt.terminal.screen.toolkit.canvas import Canvas, Span
from p2pdoubt.terminal.screen.toolkit.text import wrap
from p2pdoubt.terminal.screen.toolkit.theme import seat_ink

WIDTH = 24
_MORE: Span = ("dim", "… L shows it all")


def draw(canvas: Canvas, scene: Scene) -> None:
    """Where room is short, the two parts share it, and the oldest claims go first."""
    inside = canvas.fill("shelf").inset(1)
    pile, took = _pile(scene, inside.width), _took(scene, inside.width)
    took_rows = min(len(took), max(inside.height // 2, inside.height - len(pile)))
    pile_rows = inside.height - took_rows
    if len(pile) > pile_rows:
        pile = [pile[0], _MORE, *pile[len(pile) - pile_rows + 2 :]][:pile_rows]
    if len(took) > took_rows:
        took = [*took[: took_rows - 1], _MORE]
    gap = [("", "")] * (len(pile) + len(took) < inside.height)
    for y, line in enumerate([*pile, *gap, *took]):
        inside.put(0, y, [line])


def lines(scene: Scene, room: int) -> list[Span]:
    return [*_pile(scene, room), ("", ""), *_took(scene, room)]


def _pile(scene: Scene, room: int) -> list[Span]:
    voice, told = scene.voice, []
    for played in scene.tracker.pile(scene.view.game):
        text = f"{voice.name(played.seat)}: {claim(played.count, played.rank)}"
        if played.cards and not scene.hand_hidden:
            text += f" ({voice.cards(played.cards)})"
        told.append((played.seat, text))
    return _part("In this pile", told, room)


def _took(scene: Scene, room: int) -> list[Span]:
    voice, took = scene.voice, scene.tracker.took(scene.view.game, scene.view.me)
    told = [(seat, f"{voice.name(seat)}: {voice.cards(cards)}") for seat, cards in took.items()]
    return _part("Seen to take", told, room)


def _part(title: str, told: list[tuple[int, str]], room: int) -> list[Span]:
    rows = [
        (seat_ink(seat), " " * (place > 0) + line)
        for seat, text in told
        for place, line in enumerate(wrap(text, room - (len(text) > room)))
    ]
    return [("accent", title), *(rows or [("dim", "Nothing yet.")])]
