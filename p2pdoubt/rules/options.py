"""Each house rule as people meet it: its flag, its line in the menu, its limits and its words.

The command line, the lobby's menu and the checks on a value all come from
OPTIONS, so a new rule is an entry here, a field of HouseRules, and what it does in Game.
docs/architecture.md has the whole recipe.
"""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, TypeVar

from p2pdoubt.rules.spelling import keyword

MIN_SEATS = 2
MAX_SEATS = 10
LONGEST_CLOCK_S = 3600
_SWITCH = {"off": False, "on": True}
_Choice = TypeVar("_Choice")


class BadRules(ValueError):
    """An impossible choice. The text is a whole sentence that names the cause."""


@dataclass(frozen=True)
class Option:
    """One house rule: what it is called, which values it takes, and how each is put in words."""

    name: str  # the field of HouseRules, and the key in the rules map
    label: str  # in the menu
    explanation: str  # one line, for the menu and for --help
    subject: str  # how a refusal names it
    says: str | Mapping[Any, str]  # a clause on a value other than the usual: "{} teams"
    words: Mapping[str, Any] = field(default_factory=dict)  # the choices that have names
    numbers: tuple[float, ...] = ()  # the ones that a menu offers
    limits: tuple[float, float] | None = None  # any number between them may be typed
    unit: str = ""  # only a number with a unit may have a fraction
    metavar: str | None = "N"  # what follows the flag; None if the flag alone turns the rule on

    @property
    def flag(self) -> str:
        return "--" + self.name.replace("_", "-")

    def shown(self, value: Any) -> str:
        """The value as a menu shows it."""
        named = (word for word, meaning in self.words.items() if meaning == value)
        return next(named, None) or _figure(value) + self.unit

    def clause(self, value: Any) -> str:
        return self.says.format(_figure(value)) if isinstance(self.says, str) else self.says[value]

    def stepped(self, value: Any, step: int) -> Any:
        """The next choice after `value`, or with `step` -1 the one before."""
        numbers = set(self.numbers)
        if self.numbers and value is not None:
            numbers.add(value)  # a typed number takes its place among those offered
        return next_choice([*self.words.values(), *sorted(numbers)], value, step)

    def parse(self, text: str) -> Any:
        """The value that someone means by a number, a choice or one word of it.

        Text that means no value raises BadRules.
        """
        typed = keyword(text)
        for word, meaning in self.words.items():
            if typed in (word.lower(), *word.lower().split()):
                return meaning
        if self.limits and (number := self._number(typed)) is not None:
            self.check(number)
            return number
        choices = list(self.words)
        if self.limits:
            choices.append("a number")
        raise BadRules(f"{self.label} can be {' or '.join(choices)}, not {text[:20]!r}.")

    def check(self, value: Any) -> None:
        """Raises BadRules unless the rule may have this value."""
        # True == 1, so types are compared.
        if any(type(value) is type(known) and value == known for known in self.words.values()):
            return
        if self.limits is None:
            if self.words == _SWITCH:
                raise BadRules(f"{self.subject} must be true or false.")
            choices = (self.metavar or "").replace("|", " or ")
            raise BadRules(f"{self.subject} must be {choices}.")
        least, most = self.limits
        number_types = (int, float) if self.unit else (int,)
        if type(value) in number_types and least <= value <= most:
            return
        span = f"from {least} to {most}"
        wanted = f"{span} seconds" if self.unit else f"a whole number {span}"
        given = f", not {value!r:.20}" if isinstance(value, int | float | str) else ""
        raise BadRules(f"{self.subject} must be {wanted}{given}.")

    def _number(self, text: str) -> float | None:
        readers = (float,) if self.unit else (int, float)
        for read in readers:
            with suppress(ValueError):
                return read(text.removesuffix(self.unit.strip()))
        return None


def next_choice(choices: Sequence[_Choice], now: object, step: int) -> _Choice:
    """The choice `step` places after `now`, going round.

    If `now` is not among them, a step forward leads to the first and a step back to the last.
    """
    if now not in choices:
        return choices[min(step, 0) % len(choices)]
    return choices[(choices.index(now) + step) % len(choices)]


def _figure(value: object) -> str:
    return f"{value:g}" if isinstance(value, float) else str(value)


# The menu lists the options in this order.
OPTIONS = (
    Option(
        "ranks",
        "Ranks",
        "Each claim is one up, one down, near the last, or the same until all pass.",
        "The order of ranks",
        {
            "up": "the rank rises each turn",
            "down": "the rank falls each turn",
            "near": "you claim the last rank, or one above or below",
            "same": "you claim the same rank or pass, and a pile that all pass leaves the game",
        },
        {"up": "up", "down": "down", "near": "near", "same": "same"},
        metavar="up|down|near|same",
    ),
    Option(
        "start_rank",
        "First rank",
        "The rank of the first play, when the ranks go up or down.",
        "The first rank",
        {1: "Twos come first"},
        {"A": 0, "2": 1},
        metavar="A|2",
    ),
    Option(
        "first",
        "Who starts",
        "The player on the dealer's left, or whoever holds the ace of spades.",
        "The first player",
        "the ace of spades starts",
        {"dealer's left": "left", "ace of spades": "ace"},
        metavar="left|ace",
    ),
    Option(
        "lead",
        "After a doubt",
        "Who plays after a doubt: the next seat, or whoever was right.",
        "The lead after a doubt",
        "whoever is right about a doubt plays next",
        {"left": "left", "winner": "winner"},
        metavar="left|winner",
    ),
    Option(
        "decks",
        "Decks",
        "How many decks are shuffled. Auto is one, or two from 7 players.",
        "The number of decks",
        {1: "there is one deck", 2: "there are two decks"},
        {"auto": None},
        (1, 2),
        (1, 2),
        metavar="1|2",
    ),
    Option(
        "jokers",
        "Jokers",
        "Two in each deck. A joker is true as any rank.",
        "Playing with jokers",
        "a joker is true as any rank",
        _SWITCH,
        metavar=None,
    ),
    Option(
        "hand_size",
        "Cards each",
        "Deal only this many, for a quick game. Auto is all, or 17 for two players.",
        "The size of a hand",
        "each player is dealt {}, and nobody sees the rest",
        {"auto": None},
        (3, 5, 7, 10, 13, 17),
        (1, 54),
    ),
    Option(
        "max_cards",
        "Most cards",
        "The most cards in one play. Auto is 4 for each deck.",
        "The most cards in one play",
        "the most cards in a play is {}",
        {"auto": None},
        (1, 2, 3, 4, 5, 6, 7, 8, 12, 104),
        (1, 104),
    ),
    Option(
        "skip",
        "Skipping",
        "A player with no card of the rank may skip. The game proves it true.",
        "Skipping",
        "with no card of the rank, you may skip",
        _SWITCH,
        metavar=None,
    ),
    Option(
        "teams",
        "Teams",
        "Teams sit alternately, never doubt a mate, and win when one is out.",
        "The number of teams",
        "{} teams play: the first out wins for theirs, and nobody doubts a mate",
        {"off": None},
        (2, 3, 4, 5),
        (2, MAX_SEATS),
    ),
    Option(
        "sequence",
        "Sequence",
        "Flexible: after a pick-up, the next player names any rank.",
        "The sequence",
        "after a pick-up, the next player names any rank",
        {"strict": "strict", "flexible": "flexible"},
        metavar="strict|flexible",
    ),
    Option(
        "places",
        "Play for places",
        "On: play on for second, third and so on. Off: the rest rank by cards.",
        "Playing for places",
        "play goes on for every place",
        _SWITCH,
        metavar=None,
    ),
    Option(
        "max_plays",
        "Limit on plays",
        "End after this many plays; the fewest cards win.",
        "The limit on plays",
        "after play {}, fewest cards wins",
        {"off": None},
        (10, 20, 30, 50, 75, 100, 200),
        (1, 1_000_000),
    ),
    Option(
        "tells",
        "Tells",
        "Others see how many cards you lift and how long you take, never which.",
        "Showing tells",
        "nobody sees you lift cards or hesitate",
        _SWITCH,
        metavar="on|off",
    ),
    Option(
        "doubt_time",
        "Time to doubt",
        "The least time that everyone has to answer a play.",
        "The doubt time",
        "you have at least {} s to doubt",
        {},
        (1, 2, 3, 4, 6, 8, 10, 15, 30),
        (0, LONGEST_CLOCK_S),
        " s",
        "SECONDS",
    ),
    Option(
        "turn_time",
        "Turn clock",
        "After this long a bot makes the move, and nobody learns if it lied.",
        "The turn time",
        "after {} s a bot takes your turn",
        {"off": None},
        (10, 15, 20, 30, 45, 60, 120),
        (0.1, LONGEST_CLOCK_S),
        " s",
        "SECONDS",
    ),
)
