"""The bots' table talk. It answers only what everyone has seen, so it gives no card away."""

import random
from typing import NamedTuple

from p2pdoubt.rules.events import Doubted, GameEvent, Out

_AFTER_A_DOUBT = 0.2
_AFTER_A_WIN = 0.7


class Lines(NamedTuple):
    caught: str
    wronged: str  # it was doubted, and had told the truth
    right: str  # its doubt caught a liar
    wrong: str
    won: str


LINES = {
    "Bolt": Lines("Worth it!", "Told you!", "Too slow!", "No regrets.", "Like lightning."),
    "Cog": Lines("Oh dear.", "I did check.", "That did not add up.", "I miscounted.", "Clockwork."),
    "Dynamo": Lines(
        "I will remember that.", "How dare you.", "Now we are even.", "Next time.", "Justice."
    ),
    "Fuse": Lines("Right. That does it.", "Serves you right!", "Boom.", "Grr.", "Ha! Take that."),
    "Gizmo": Lines(
        "Back to the workshop.", "Surprise!", "That is my trick.", "Just testing.", "Ta-da!"
    ),
    "Pixel": Lines(
        "A tiny slip.", "Look closer.", "I noticed.", "My mistake, sorry.", "Picture perfect."
    ),
    "Rivet": Lines(
        "You are on my list.", "Apology accepted.", "Nailed you.", "Still watching.", "Case closed."
    ),
    "Sprocket": Lines(
        "More cards, more fun!", "Keep up!", "Nice try!", "Wheee, cards!", "Again, but faster!"
    ),
    "Widget": Lines(
        "I had no choice!", "I would never.", "Sorry, I had to.", "I knew it.", "Oh! Was that me?"
    ),
}


def remark(name: str, seat: int, event: GameEvent, rng: random.Random) -> str | None:
    """What the character in this seat says to the event: mostly nothing."""
    lines = LINES[name]
    if isinstance(event, Doubted) and seat in (event.seat, event.by):
        if seat == event.seat:
            line = lines.caught if event.lied else lines.wronged
        else:
            line = lines.right if event.lied else lines.wrong
        return line if rng.random() < _AFTER_A_DOUBT else None
    return lines.won if event == Out(seat, 1) and rng.random() < _AFTER_A_WIN else None
