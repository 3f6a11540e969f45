"""The house rules: every way that a table may choose to play, and the games that have names."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, Self

from p2pdoubt.rules.cards import RANKS, Cards, IllegalMove, Rank, new_deck, rank_plural
from p2pdoubt.rules.options import LONGEST_CLOCK_S, OPTIONS
from p2pdoubt.rules.options import MAX_SEATS as MAX_SEATS
from p2pdoubt.rules.options import MIN_SEATS as MIN_SEATS
from p2pdoubt.rules.options import BadRules as BadRules

LEVELS = ("easy", "normal", "expert")
NO_CLOCK_S = LONGEST_CLOCK_S  # in practice, a doubt time that never runs out
_TWO_DECKS_FROM = 7
_HAND_FOR_TWO = 17  # dealt the whole deck, each would know the other's hand
# `describe` works these rules into its fixed lines. Any other gets a line of its own, if changed.
_ALWAYS_DESCRIBED = (
    "first", "start_rank", "ranks", "decks", "max_cards",
    "places", "max_plays", "doubt_time", "turn_time",
)  # fmt: skip


def checked_level(level: str) -> str:
    if level not in LEVELS:
        raise IllegalMove(f"A bot's level is {' or '.join(LEVELS)}, not {level[:20]!r}.")
    return level


@dataclass(frozen=True)
class HouseRules:
    """The rules that one table has chosen. `options.py` explains each field.

    None means off, or for `decks`, `max_cards` and `hand_size`, left to the table's size.
    """

    start_rank: Rank = 0
    first: str = "left"
    decks: int | None = None
    max_cards: int | None = None
    skip: bool = False
    teams: int | None = None
    sequence: str = "strict"
    places: bool = False
    max_plays: int | None = None
    doubt_time: float = 4.0
    turn_time: float | None = None
    ranks: str = "up"
    lead: str = "left"
    jokers: bool = False
    hand_size: int | None = None
    tells: bool = True

    def __post_init__(self) -> None:
        for option in OPTIONS:
            option.check(getattr(self, option.name))
        if self.skip and not self.rank_step:
            raise BadRules(f"Skipping needs ranks that go up or down, not '{self.ranks}'.")
        if self.start_rank and not self.rank_step:
            raise BadRules(f"With ranks '{self.ranks}' the first player names the first rank.")

    @property
    def rank_step(self) -> int:
        """How far the rank moves by itself each turn: not at all where the players choose."""
        return {"up": 1, "down": -1}.get(self.ranks, 0)

    @property
    def deck_count(self) -> int:
        return self.decks or 1

    @property
    def deck(self) -> Cards:
        """Every card in the game, dealt or not."""
        return new_deck(self.deck_count, self.jokers)

    @property
    def largest_play(self) -> int:
        return self.max_cards or 4 * self.deck_count

    def for_seats(self, seats: int) -> Self:
        """These rules with nothing left open, if this many can play by them."""
        if not MIN_SEATS <= seats <= MAX_SEATS:
            raise BadRules(f"A game needs {MIN_SEATS} to {MAX_SEATS} players, not {seats}.")
        if self.teams and seats % self.teams:
            raise BadRules(f"{seats} players cannot be split into {self.teams} equal teams.")
        decks = self.decks or (2 if seats >= _TWO_DECKS_FROM else 1)
        each = self.hand_size or (_HAND_FOR_TWO if seats == 2 else None)
        rules = replace(self, decks=decks, max_cards=self.max_cards or 4 * decks, hand_size=each)
        most = len(rules.deck) // seats
        if each and each > most:
            cards = f"{len(rules.deck)} cards give {seats} players"
            raise BadRules(f"{cards} at most {most} each, not {each}.")
        return rules

    def as_dict(self) -> dict[str, Any]:
        """The one spelling shared by the wire, the settings file and the JSON lines."""
        return vars(self) | {"start_rank": RANKS[self.start_rank]}

    @classmethod
    def from_dict(cls, values: object) -> Self:
        if not isinstance(values, Mapping):
            raise BadRules("The rules must be a set of names and values.")
        for name in values:
            if name not in vars(USUAL):
                raise BadRules(f"There is no rule called {str(name)[:20]!r}.")
        start = values.get("start_rank", "A")
        if start == 2:
            start = "2"
        # Any other rank becomes -1, which the option's own check refuses in its own words.
        start_rank = RANKS.index(start) if start in ("A", "2") else -1
        return cls(**{**values, "start_rank": start_rank})

    def describe(self) -> list[str]:
        """The rules in a few plain lines, each short enough for 80 columns."""
        changed = {
            name: f"{clause[0].upper()}{clause[1:]}."
            for name, clause in self._clauses(USUAL).items()
        }
        goal = changed.get("places", "The first player out wins.")
        if "max_plays" in changed:
            goal += " " + changed["max_plays"]
        if self.doubt_time == NO_CLOCK_S:
            clocks = "Take your time to doubt."
        else:
            clocks = f"You have at least {self.doubt_time:g} s to doubt."
        if "turn_time" in changed:
            clocks += " " + changed["turn_time"]
        others = [sentence for name, sentence in changed.items() if name not in _ALWAYS_DESCRIBED]
        return [*self._describe_start(changed), self._describe_cards(), goal, *others, clocks]

    def differences(self, seats: int | None = None) -> str:
        """One sentence on how these rules differ from the usual ones for so many players."""
        rules = self
        usual = USUAL
        with suppress(BadRules):  # a lobby may not be playable yet
            rules = self.for_seats(seats or 0)
            usual = USUAL.for_seats(seats or 0)
            usual = replace(usual, max_cards=4 * rules.deck_count)
        clauses = rules._clauses(usual)
        if self.doubt_time == NO_CLOCK_S:
            clauses["doubt_time"] = "no clock runs on a doubt"
        return f"Tonight {'; '.join(clauses.values())}." if clauses else "The usual rules."

    def _describe_start(self, changed: Mapping[str, str]) -> list[str]:
        starter = "The player after the dealer" if self.first == "left" else "The ace of spades"
        if not self.rank_step:
            return [f"{starter} starts with any rank.", changed["ranks"]]
        moves = "rises" if self.rank_step > 0 else "falls"
        first_rank = rank_plural(self.start_rank)
        return [f"{starter} starts with {first_rank}; the rank {moves} each turn."]

    def _describe_cards(self) -> str:
        decks = {None: "One deck, or two from 7 players", 1: "One deck", 2: "Two decks"}
        most = f"{self.largest_play}" if self.max_cards or self.decks else "4 (8 with two decks)"
        return f"{decks[self.decks]}. Cards in a play: up to {most}."

    def _clauses(self, usual: "HouseRules") -> dict[str, str]:
        """A clause on each rule that differs from `usual`, by the rule's name."""
        changed = (option for option in OPTIONS if self._differs(usual, option.name))
        return {option.name: option.clause(getattr(self, option.name)) for option in changed}

    def _differs(self, other: "HouseRules", name: str) -> bool:
        return bool(getattr(self, name) != getattr(other, name))


USUAL = HouseRules()


NO_CLOCK = HouseRules(doubt_time=NO_CLOCK_S)  # for the lesson, and for practice in plain mode


@dataclass(frozen=True)
class Preset:
    """The game as some part of the world knows it."""

    title: str
    shout: str
    line: str
    values: Mapping[str, Any]

    def applied(self, rules: HouseRules = USUAL) -> HouseRules:
        """This game in place of another, with the table's other choices kept where they can be."""
        values = {name: getattr(USUAL, name) for name in _SET_BY_PRESETS} | dict(self.values)
        # Skipping needs ranks that go up or down, and a preset that sets the ranks has neither.
        skip = rules.skip and "ranks" not in self.values
        return replace(rules, **values, skip=skip)


PRESETS = {
    "doubt": Preset(
        "I Doubt It", "I doubt it!", "Aces first, then one rank up each turn. First out wins.", {}
    ),
    "bs": Preset(
        "BS",
        "BS!",
        "Twos first, and play goes on for every place.",
        {"start_rank": 1, "places": True},
    ),
    "cheat": Preset(
        "Cheat",
        "Cheat!",
        "Claim the last rank, or one above or below. Any rank after a pick-up.",
        {"ranks": "near", "sequence": "flexible"},
    ),
    "bluff": Preset(
        "Bluff",
        "Bluff!",
        "Stay on one rank or pass. Jokers are wild, and whoever is right leads.",
        {"ranks": "same", "lead": "winner", "jokers": True},
    ),
}
_SET_BY_PRESETS = {name for preset in PRESETS.values() for name in preset.values}


def preset_of(rules: HouseRules) -> Preset | None:
    """The named game that these rules are, if any."""
    return next((preset for preset in PRESETS.values() if preset.applied(rules) == rules), None)


def game_of(rules: HouseRules) -> Preset:
    """The named game that these rules are nearest to."""
    by_ranks = {"near": "cheat", "same": "bluff"}.get(rules.ranks, "doubt")
    return preset_of(rules) or PRESETS[by_ranks]
