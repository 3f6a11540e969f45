"""How someone at this laptop takes part in a table, which they may change at any time."""

from dataclasses import dataclass, replace
from typing import Self

from p2pdoubt.api.commands import AlwaysOpen, AskMoreTime, Asleep, LetBotPlay, RoleCommand
from p2pdoubt.api.limits import MOST_EXTRA_DOUBT_S
from p2pdoubt.rules.cards import IllegalMove
from p2pdoubt.rules.house import checked_level

_STAND_IN_LEVEL = "normal"


@dataclass(frozen=True)
class Role:
    """One viewer's part at the table: whether they play, who answers for them, and how."""

    wants_seat: bool = True
    may_watch: bool = False  # they watch a game that has started, and are not sent away
    attended: bool = True  # a person answers questions
    bot_level: str | None = None  # a bot plays the person's seat
    drop_after: float | None = None  # the seconds after which an absent laptop is removed unasked
    opens_cards: bool = False  # after each game
    extra_doubt_s: float = 0.0
    carried_by: str = ""  # for a phone: whose laptop this is
    runs_the_party: bool = False  # for a party's own big screen, which holds the host's controls
    asleep: bool = False
    stand_in: bool = False  # the bot plays only until the person is back
    is_absent: bool = False  # a stand-in finished their game, and they have not been back since

    @property
    def can_be_asked(self) -> bool:
        return self.attended and self.bot_level is None and not (self.asleep or self.is_absent)

    @property
    def acts_alone(self) -> bool:
        """Whether no person is expected back, so that nothing must wait for one."""
        return not self.attended or (self.bot_level is not None and not self.stand_in)

    @property
    def asks_for_seats(self) -> bool:
        return self.wants_seat and not self.is_absent

    def with_a_stand_in(self) -> Self:
        return replace(self, bot_level=_STAND_IN_LEVEL, stand_in=True)

    def after_the_game(self) -> Self:
        if not self.stand_in:
            return self
        return replace(self, bot_level=None, stand_in=False, is_absent=True, may_watch=True)

    def after(self, command: RoleCommand) -> Self:
        """The role as that command leaves it. It raises IllegalMove for a value out of range."""
        match command:
            case LetBotPlay(level):
                level = None if level is None else checked_level(level)
                return replace(self, bot_level=level, stand_in=False, is_absent=False)
            case AskMoreTime(seconds):
                if not 0 <= seconds <= MOST_EXTRA_DOUBT_S:
                    raise IllegalMove(f"Extra time is from 0 to {MOST_EXTRA_DOUBT_S:g} seconds.")
                return replace(self, extra_doubt_s=seconds)
            case AlwaysOpen(on):
                return replace(self, opens_cards=on)
            case Asleep(asleep):
                return replace(self, asleep=asleep, is_absent=self.is_absent and asleep)
