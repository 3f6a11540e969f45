"""The lobby's menu of rules: first the named games, then each option.

`stepped` and `typed` raise BadRules, with the reason, for a mix that makes no sense.
"""

from dataclasses import replace

from p2pdoubt.rules.house import PRESETS, BadRules, HouseRules, preset_of
from p2pdoubt.rules.length import QUICK_MINUTES, classic, classic_minutes
from p2pdoubt.rules.options import OPTIONS, Option, next_choice
from p2pdoubt.session.lobby_state import Alternative, Row

GAME_ROW = "rules"
LENGTH_ROW = "length"
SET_BY_QUICK = ("hand-size", "max-plays")
_AN_HOUR = 60


class GameSetting:
    """The menu's first row, which sets several rules at once by the name of a game."""

    flag = GAME_ROW
    label = "Game"
    explanation = "The game as you know it. Any other rule can then be changed."

    def explained(self, rules: HouseRules) -> str:
        preset = preset_of(rules)
        return f"{preset.title}: {preset.line}" if preset else self.explanation

    def shown(self, rules: HouseRules) -> str:
        preset = preset_of(rules)
        return preset.title if preset else "mixed"

    def stepped(self, rules: HouseRules, step: int) -> HouseRules:
        return next_choice(list(PRESETS.values()), preset_of(rules), step).applied(rules)

    def typed(self, rules: HouseRules, text: str) -> HouseRules:
        for name, preset in PRESETS.items():
            if text.lower() in (name, preset.title.lower()):
                return preset.applied(rules)
        raise BadRules(f"{self.label} can be {' or '.join(PRESETS)}, not {text[:20]!r}.")


class Setting:
    """The row of one house rule."""

    def __init__(self, option: Option) -> None:
        self.option = option
        self.flag = option.flag.removeprefix("--")
        self.label = option.label
        self.explanation = option.explanation

    def explained(self, rules: HouseRules) -> str:
        return self.explanation

    def shown(self, rules: HouseRules) -> str:
        return self.option.shown(getattr(rules, self.option.name))

    def stepped(self, rules: HouseRules, step: int) -> HouseRules:
        """Gives the rules with this one's next choice, or with `step` -1 the previous."""
        name = self.option.name
        return replace(rules, **{name: self.option.stepped(getattr(rules, name), step)})

    def typed(self, rules: HouseRules, text: str) -> HouseRules:
        return replace(rules, **{self.option.name: self.option.parse(text)})


SETTINGS: tuple[GameSetting | Setting, ...] = (GameSetting(), *map(Setting, OPTIONS))


def setting(flag: str) -> GameSetting | Setting:
    for each in SETTINGS:
        if each.flag == flag:
            return each
    raise BadRules(f"There is no rule called {flag[:20]!r}.")


def rows(rules: HouseRules) -> list[Row]:
    return [
        Row(each.flag, each.label, each.shown(rules), each.explained(rules)) for each in SETTINGS
    ]


def lengths(rules: HouseRules, seats: int, *, quick: bool) -> tuple[Alternative, Alternative]:
    """Gives Classic and Quick. Neither is chosen at a table that has set a length of its own."""
    minutes = classic_minutes(rules, seats)
    takes = "an hour or more" if minutes >= _AN_HOUR else f"about {minutes} min"
    is_classic = not quick and rules == classic(rules)
    return (
        Alternative(LENGTH_ROW, "classic", "Classic", takes, is_classic),
        Alternative(LENGTH_ROW, "quick", "Quick", f"about {QUICK_MINUTES} min", quick),
    )


def length_row(rules: HouseRules, seats: int, *, quick: bool) -> Row:
    both = lengths(rules, seats, quick=quick)
    value = next((each.title for each in both if each.chosen), "your own")
    explanation = " ".join(f"{each.title}: {each.line}." for each in both)
    return Row(LENGTH_ROW, "Length", value, explanation)


def is_quick(typed: str, *, otherwise: bool) -> bool:
    """Reads a typed length, or raises BadRules. With nothing typed, it gives `otherwise`."""
    if typed.lower() not in ("", "quick", "classic"):
        raise BadRules(f"Length can be classic or quick, not {typed[:20]!r}.")
    return typed.lower() == "quick" if typed else otherwise
