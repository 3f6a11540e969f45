"""What only this screen knows, and no other front end would."""

from dataclasses import dataclass
from functools import partial

from p2pdoubt.rules.cards import Rank
from p2pdoubt.session.context import FrontEnd
from p2pdoubt.terminal.screen.toolkit.art import card_text
from p2pdoubt.terminal.screen.toolkit.text import short_names

SCREEN = FrontEnd(card_text, partial(short_names, room=14))


@dataclass
class LocalState:
    cursor: Rank | None = None  # where the arrow keys are in my hand
    keeping_track: bool = False
    typing: bool = False
