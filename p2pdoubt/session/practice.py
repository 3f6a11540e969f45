"""The choices for a game against bots: how good they are, how many, and the rules."""

from dataclasses import dataclass, replace
from typing import Self

from p2pdoubt.api.ports import TableOptions
from p2pdoubt.rules.house import (
    LEVELS,
    MAX_SEATS,
    MIN_SEATS,
    NO_CLOCK_S,
    USUAL,
    BadRules,
    HouseRules,
    checked_level,
)
from p2pdoubt.rules.options import next_choice
from p2pdoubt.session.lobby_state import Row
from p2pdoubt.session.words import rule_menu
from p2pdoubt.session.words.voice import counted

_BOTS = range(MIN_SEATS - 1, MAX_SEATS)
_CLOCK = "doubt-time"  # the row of the doubt clock, which only practice may switch off
_CLOCKS_S = (NO_CLOCK_S, 2, 4, 6, 10, 15)


@dataclass(frozen=True)
class Practice:
    """The choices so far. Each change gives a new Practice."""

    level: str = "normal"
    bots: int = 3
    rules: HouseRules = USUAL
    quick: bool = False

    @property
    def opponents(self) -> str:
        return counted(self.bots, f"{self.level} bot")

    def choices(self) -> list[Row]:
        rule_rows = []
        for row in rule_menu.rows(self.rules):
            is_off = row.name == _CLOCK and self.rules.doubt_time == NO_CLOCK_S
            rule_rows.append(replace(row, value="off") if is_off else row)
        return [
            Row("level", "Level", self.level, "How well the bots play: easy, normal or expert."),
            Row("bots", "Bots", str(self.bots), "How many bots you play against."),
            rule_menu.length_row(self.rules, self.bots + 1, quick=self.quick),
            *rule_rows,
        ]

    def stepped(self, flag: str, step: int) -> Self:
        """Moves one choice to its next value, or with `step` -1 to the previous.

        It raises BadRules if the rules would then make no sense.
        """
        if flag == "level":
            return replace(self, level=next_choice(LEVELS, self.level, step))
        if flag == "bots":
            return replace(self, bots=next_choice(_BOTS, self.bots, step))
        if flag == rule_menu.LENGTH_ROW:
            return replace(self, quick=not self.quick)
        if flag == _CLOCK:
            seconds = next_choice(_CLOCKS_S, self.rules.doubt_time, step)
            return replace(self, rules=replace(self.rules, doubt_time=seconds))
        return replace(self, rules=rule_menu.setting(flag).stepped(self.rules, step))

    def typed(self, flag: str, text: str) -> Self:
        """Gives one choice the typed value, or raises BadRules or IllegalMove with the reason."""
        if flag == "level":
            return replace(self, level=checked_level(text))
        if flag == "bots":
            if text not in map(str, _BOTS):
                raise BadRules(f"There can be {_BOTS[0]} to {_BOTS[-1]} bots, not {text[:20]!r}.")
            return replace(self, bots=int(text))
        if flag == rule_menu.LENGTH_ROW:
            return replace(self, quick=rule_menu.is_quick(text, otherwise=True))
        if flag == _CLOCK and text == "off":
            text = str(NO_CLOCK_S)
        return replace(self, rules=rule_menu.setting(flag).typed(self.rules, text))

    def options(self) -> TableOptions:
        """Gives the table to open, or raises BadRules if so many cannot play by these rules."""
        self.rules.for_seats(self.bots + 1)
        return TableOptions(rules=self.rules, bots=self.bots, level=self.level, quick=self.quick)
