"""The choices for a game against bots: how good they are, how many, and the rules."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self, TypeVar

from p2pdoubt.api.ports import TableOptions
from p2pdoubt.rules.house import (
    LEVELS,
    MAX_SEATS,
    MIN_SEATS,
    NO_CLOCK_S,
    PRACTICE,
    BadRules,
    HouseRules,
)
from p2pdoubt.session.state import Row
from p2pdoubt.session.words.rule_menu import SETTINGS
from p2pdoubt.session.words.voice import counted

_Value = TypeVar("_Value")
_BOTS = range(MIN_SEATS - 1, MAX_SEATS)
_SETTINGS = {setting.flag: setting for setting in SETTINGS}
_CLOCK = "doubt-time"  # which only practice may switch off
_CLOCKS_S = (NO_CLOCK_S, 2, 4, 6, 10, 15)


@dataclass(frozen=True)
class Practice:
    level: str = "normal"
    bots: int = 3
    rules: HouseRules = PRACTICE

    @property
    def opponents(self) -> str:
        return counted(self.bots, f"{self.level} bot")

    def choices(self) -> list[Row]:
        rules = self.rules
        return [
            Row("level", "Level", self.level, "How well the bots play: easy, normal or expert."),
            Row("bots", "Bots", str(self.bots), "How many bots you play against."),
            *(Row(s.flag, s.label, self._shown(s.flag), s.explained(rules)) for s in SETTINGS),
        ]

    def _shown(self, flag: str) -> str:
        is_off = flag == _CLOCK and self.rules.doubt_time == NO_CLOCK_S
        return "off" if is_off else _SETTINGS[flag].shown(self.rules)

    def _with_clock(self, seconds: float) -> Self:
        return replace(self, rules=replace(self.rules, doubt_time=seconds))

    def stepped(self, flag: str, step: int) -> Self:
        """With the next value of one choice, or with `step` -1 the previous. Raises BadRules."""
        if flag == "level":
            return replace(self, level=_next(LEVELS, self.level, step))
        if flag == "bots":
            return replace(self, bots=_next(_BOTS, self.bots, step))
        if flag == _CLOCK:
            return self._with_clock(_next(_CLOCKS_S, self.rules.doubt_time, step))
        return replace(self, rules=_SETTINGS[flag].stepped(self.rules, step))

    def typed(self, flag: str, text: str) -> Self:
        """Raises BadRules."""
        if flag == "level":
            if text not in LEVELS:
                raise BadRules(f"A bot is {' or '.join(LEVELS)}, not {text[:20]!r}.")
            return replace(self, level=text)
        if flag == "bots":
            if text not in map(str, _BOTS):
                raise BadRules(f"There can be {_BOTS[0]} to {_BOTS[-1]} bots, not {text[:20]!r}.")
            return replace(self, bots=int(text))
        if (flag, text) == (_CLOCK, "off"):
            return self._with_clock(NO_CLOCK_S)
        if flag not in _SETTINGS:
            raise BadRules(f"There is no rule called {flag[:20]!r}. Type rules for the list.")
        return replace(self, rules=_SETTINGS[flag].typed(self.rules, text))

    def options(self) -> TableOptions:
        """Raises BadRules if so many cannot play by these rules."""
        self.rules.for_seats(self.bots + 1)
        return TableOptions(rules=self.rules, bots=self.bots, level=self.level)


def _next(values: Sequence[_Value], value: _Value, step: int) -> _Value:
    return values[(values.index(value) + step) % len(values)]
