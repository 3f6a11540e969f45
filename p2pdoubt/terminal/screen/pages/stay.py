"""What the parts of a table's page share, for as long as I stay at that table."""

from collections.abc import Callable
from dataclasses import dataclass

from p2pdoubt.api.commands import Command
from p2pdoubt.api.ports import Services
from p2pdoubt.terminal.screen.toolkit.bubbles import Bubbles
from p2pdoubt.terminal.screen.toolkit.navigator import Cue, Navigator


@dataclass(frozen=True)
class Stay:
    navigator: Navigator
    services: Services
    send: Callable[[Command], None]
    cue: Cue
    bubbles: Bubbles
