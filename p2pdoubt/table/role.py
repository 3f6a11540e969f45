"""How a laptop takes part in a table, which its player may change at any time."""

from dataclasses import dataclass, replace
from typing import Self

from p2pdoubt.api.commands import (
    MOST_EXTRA_DOUBT_S,
    AlwaysOpen,
    AskMoreTime,
    LetBotPlay,
    RoleCommand,
)
from p2pdoubt.rules.cards import IllegalMove
from p2pdoubt.rules.house import LEVELS


@dataclass(frozen=True)
class Role:
    wants_seat: bool = True
    may_watch: bool = False
    attended: bool = True  # a person answers questions
    bot_level: str | None = None  # a bot plays the person's seat
    drop_after: float | None = None
    opens_cards: bool = False  # with each countersignature
    extra_doubt_s: float = 0.0

    @property
    def can_be_asked(self) -> bool:
        return self.attended and self.bot_level is None

    def after(self, command: RoleCommand) -> Self:
        """Raises IllegalMove."""
        match command:
            case LetBotPlay(level):
                if level not in (None, *LEVELS):
                    raise IllegalMove(f"A bot's level is one of {', '.join(LEVELS)}.")
                return replace(self, bot_level=level)
            case AskMoreTime(seconds):
                if not 0 <= seconds <= MOST_EXTRA_DOUBT_S:
                    raise IllegalMove(f"Extra time is from 0 to {MOST_EXTRA_DOUBT_S:g} seconds.")
                return replace(self, extra_doubt_s=seconds)
            case AlwaysOpen(on):
                return replace(self, opens_cards=on)
