"""The lobby's menu of rules: first the named games, then each option.

`stepped` and `typed` raise BadRules, with the reason, for a mix that makes no sense.
"""

from dataclasses import replace

from p2pdoubt.rules.house import PRESETS, BadRules, HouseRules, preset_of
from p2pdoubt.rules.options import OPTIONS, Option, next_choice
from p2pdoubt.session.state import Row


class GameSetting:
    flag = "rules"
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
    def __init__(self, option: Option) -> None:
        self.option = option
        self.flag = option.flag.removeprefix("--")
        self.label, self.explanation = option.label, option.explanation

    def explained(self, rules: HouseRules) -> str:
        return self.explanation

    def shown(self, rules: HouseRules) -> str:
        return self.option.shown(getattr(rules, self.option.name))

    def stepped(self, rules: HouseRules, step: int) -> HouseRules:
        """With the next choice, or with `step` -1 the previous."""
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
    return [Row(s.flag, s.label, s.shown(rules), s.explained(rules)) for s in SETTINGS]
