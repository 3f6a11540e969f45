"""The lobby's menu of rules: first the named games, then each option.

`stepped` and `typed` raise BadRules, with the reason, for a mix that makes no sense.
"""

from dataclasses import dataclass, replace

from p2pdoubt.rules.house import PRESETS, BadRules, HouseRules, preset_of
from p2pdoubt.rules.options import OPTIONS, Option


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
        presets, now = list(PRESETS.values()), preset_of(rules)
        place = presets.index(now) + step if now else min(step, 0)
        return presets[place % len(presets)].applied(rules)

    def typed(self, rules: HouseRules, text: str) -> HouseRules:
        for name, preset in PRESETS.items():
            if text.lower() in (name, preset.title.lower()):
                return preset.applied(rules)
        raise BadRules(f"{self.label} can be {' or '.join(PRESETS)}, not {text[:20]!r}.")


@dataclass(frozen=True)
class Setting:
    option: Option
    flag: str  # as on the command line, less the dashes
    label: str
    explanation: str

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


SETTINGS: tuple[GameSetting | Setting, ...] = (
    GameSetting(),
    *(Setting(option, option.flag[2:], option.label, option.explanation) for option in OPTIONS),
)
