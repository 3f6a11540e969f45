"""The house rules as a lobby offers them: a name, a line of explanation, and the choices."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from p2pdoubt.rules.house import BadRules, HouseRules

_GAMES = {"I Doubt It": (0, False), "BS": (1, True)}
_SWITCH = {"off": False, "on": True}


@dataclass(frozen=True)
class Setting:
    flag: str  # as on the command line
    label: str
    explanation: str
    words: Mapping[str, Any]  # the choices that have names
    numbers: tuple[float, ...] = ()  # the ones that the arrows offer; any other may be typed
    unit: str = ""

    def shown(self, rules: HouseRules) -> str:
        value = self._value(rules)
        for word, meaning in self.words.items():
            if meaning == value:
                return word
        return f"{value:g}{self.unit}" if self.numbers else "mixed"

    def stepped(self, rules: HouseRules, step: int) -> HouseRules:
        """With the next choice, or with `step` -1 the previous."""
        value = self._value(rules)
        typed = {value} if self.numbers and value is not None else set()
        choices = [*self.words.values(), *sorted({*self.numbers, *typed})]
        place = choices.index(value) if value in choices else -1
        return self._with(rules, choices[(place + step) % len(choices)])

    def typed(self, rules: HouseRules, text: str) -> HouseRules:
        """Raises BadRules."""
        for word, meaning in self.words.items():
            if text.lower() in word.lower().split() or text.lower() == word.lower():
                return self._with(rules, meaning)
        if self.numbers and text.isascii() and text.replace(".", "", 1).isdigit():
            return self._with(rules, float(text[:9]) if "." in text else int(text[:9]))
        choices = " or ".join([*self.words, *(["a number"] if self.numbers else [])])
        raise BadRules(f"{self.label} can be {choices}, not {text[:20]!r}.")

    def _value(self, rules: HouseRules) -> Any:
        if self.flag == "rules":
            return rules.start_rank, rules.places
        return getattr(rules, self.flag.replace("-", "_"))

    def _with(self, rules: HouseRules, value: Any) -> HouseRules:
        if self.flag == "rules":
            return replace(rules, start_rank=value[0], places=value[1])
        return replace(rules, **{self.flag.replace("-", "_"): value})


SETTINGS = (
    Setting(
        "rules",
        "Game",
        "I Doubt It: Aces first, one winner. BS: Twos first, play for every place.",
        _GAMES,
    ),
    Setting(
        "start-rank",
        "First rank",
        "The rank of the first play. It then rises by one each turn.",
        {"A": 0, "2": 1},
    ),
    Setting(
        "first",
        "Who starts",
        "The player on the dealer's left, or whoever holds the ace of spades.",
        {"dealer's left": "left", "ace of spades": "ace"},
    ),
    Setting(
        "decks",
        "Decks",
        "All the cards are dealt. Auto is one deck, or two from 7 players.",
        {"auto": None},
        (1, 2),
    ),
    Setting(
        "max-cards",
        "Most cards",
        "The most cards in one play. Auto is 4 for each deck.",
        {"auto": None},
        (1, 2, 3, 4, 5, 6, 7, 8, 12, 104),
    ),
    Setting(
        "skip",
        "Skipping",
        "A player with no card of the rank may skip. The game proves it true.",
        _SWITCH,
    ),
    Setting(
        "teams",
        "Teams",
        "Teams sit alternately, never doubt a mate, and win when one is out.",
        {"off": None},
        (2, 3, 4, 5),
    ),
    Setting(
        "sequence",
        "Sequence",
        "Flexible: after a pick-up, the next player names any rank.",
        {"strict": "strict", "flexible": "flexible"},
    ),
    Setting(
        "places",
        "Play for places",
        "On: play on for second, third and so on. Off: the rest rank by cards.",
        _SWITCH,
    ),
    Setting(
        "max-plays",
        "Limit on plays",
        "End after this many plays; the fewest cards win.",
        {"off": None},
        (10, 20, 30, 50, 75, 100, 200),
    ),
    Setting(
        "doubt-time",
        "Time to doubt",
        "The least time that everyone has to answer a play.",
        {},
        (1, 2, 3, 4, 6, 8, 10, 15, 30),
        " s",
    ),
    Setting(
        "turn-time",
        "Turn clock",
        "After this long a bot makes the move, and nobody learns if it lied.",
        {"off": None},
        (10, 15, 20, 30, 45, 60, 120),
        " s",
    ),
)


def changes(before: HouseRules, after: HouseRules) -> str:
    """Such as "Skipping: on. Teams: 2."."""
    changed = (s for s in SETTINGS[1:] if s.shown(before) != s.shown(after))
    return " ".join(f"{setting.label}: {setting.shown(after)}." for setting in changed)
