"""What the command line says about every table of this run."""

from dataclasses import dataclass
from pathlib import Path

DEFAULT_PACE_S = 1.5


@dataclass(frozen=True)
class RunOptions:
    home: Path
    name: str | None = None
    interface: str | None = None
    auto: str | None = None  # a level, or cmd:COMMAND
    pace: float = DEFAULT_PACE_S
    drop_after: float | None = None
    attended: bool = True  # a person is there to answer questions
    opens_cards: bool = False
    extra_time: float = 0.0
    quiet: bool = False  # hides a `cmd:` player's standard error, which would spoil the screen
    web_port: int | None = None
