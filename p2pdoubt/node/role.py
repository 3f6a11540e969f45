"""How a node takes part in a table, which its player may change at any time."""

from dataclasses import dataclass, replace
from typing import Self

from p2pdoubt.api.commands import AlwaysOpen, AskMoreTime, Asleep, LetBotPlay, RoleCommand
from p2pdoubt.api.limits import MOST_EXTRA_DOUBT_S
from p2pdoubt.api.views import SeatNote
from p2pdoubt.rules.cards import IllegalMove
from p2pdoubt.rules.house import checked_level


@dataclass(frozen=True)
class Role:
    wants_seat: bool = True
    may_watch: bool = False
    attended: bool = True  # a person answers questions
    bot_level: str | None = None  # a bot plays the person's seat
    drop_after: float | None = None
    opens_cards: bool = False  # with each countersignature
    extra_doubt_s: float = 0.0
    carried_by: str = ""  # for a phone or a big screen: whose laptop runs this node
    listed: bool = True  # among the onlookers, which a big screen is not
    asleep: bool = False
    stand_in: bool = False

    @property
    def can_be_asked(self) -> bool:
        return self.attended and self.bot_level is None and not self.asleep

    @property
    def acts_alone(self) -> bool:
        """No person is expected back, so it must not wait for one."""
        return not (self.can_be_asked or self.asleep or self.stand_in)

    @property
    def note(self) -> SeatNote:
        return SeatNote(self.carried_by, self.asleep, self.stand_in)

    def after(self, command: RoleCommand) -> Self:
        """Raises IllegalMove."""
        match command:
            case LetBotPlay(str(level), stand_in):
                return replace(self, bot_level=checked_level(level), stand_in=stand_in)
            case LetBotPlay():
                return replace(self, bot_level=None, stand_in=False)
            case AskMoreTime(seconds):
                if not 0 <= seconds <= MOST_EXTRA_DOUBT_S:
                    raise IllegalMove(f"Extra time is from 0 to {MOST_EXTRA_DOUBT_S:g} seconds.")
                return replace(self, extra_doubt_s=seconds)
            case AlwaysOpen(on):
                return replace(self, opens_cards=on)
            case Asleep(asleep):
                return replace(self, asleep=asleep)
