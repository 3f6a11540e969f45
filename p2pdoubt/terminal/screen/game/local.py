"""What only this screen knows, and no other front end would."""

from dataclasses import dataclass
from functools import partial

from p2pdoubt.rules.cards import Rank
from p2pdoubt.session.context import FrontEnd
from p2pdoubt.terminal.screen.toolkit.art import card_text
from p2pdoubt.terminal.screen.toolkit.text import short_names

# This tells the session how the full screen spells cards and shortens names.
SCREEN = FrontEnd(card_text, partial(short_names, room=14))


@dataclass
class LocalState:
    """The part of a game's picture that the session has no say in."""

    cursor: Rank | None = None  # where the arrow keys are in my hand
    keeping_track: bool = False  # whether the keeping-track panel is on
    typing: bool = False  # whether the line of talk is open
