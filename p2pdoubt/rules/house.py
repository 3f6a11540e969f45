"""The house rules: every way that a table may choose to play."""

from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from typing import Any, Self

from p2pdoubt.rules.cards import RANKS, Rank, rank_plural

MIN_SEATS = 3
MAX_SEATS = 10
LEVELS = ("easy", "normal", "expert")
_TWO_DECKS_FROM = 7
_LONGEST_CLOCK_S = 3600
NO_CLOCK_S = _LONGEST_CLOCK_S  # in practice, a doubt time that never runs out


class BadRules(ValueError):
    """An impossible choice. The text is a whole sentence that names the cause."""


@dataclass(frozen=True)
class HouseRules:
    """None means off, or for `decks` and `max_cards`, decided by the number of players."""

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

    def __post_init__(self) -> None:
        if type(self.start_rank) is not int or self.start_rank not in (0, 1):
            raise BadRules("The first rank must be A or 2.")
        if self.first not in ("left", "ace"):
            raise BadRules("The first player must be 'left' (of the dealer) or 'ace'.")
        if self.sequence not in ("strict", "flexible"):
            raise BadRules("The sequence must be 'strict' or 'flexible'.")
        if type(self.skip) is not bool or type(self.places) is not bool:
            raise BadRules("Skipping and playing for places must each be true or false.")
        _check_count("The number of decks", self.decks, 1, 2)
        _check_count("The most cards in one play", self.max_cards, 1, 104)
        _check_count("The number of teams", self.teams, 2, MAX_SEATS)
        _check_count("The limit on plays", self.max_plays, 1, 1_000_000)
        _check_seconds("The doubt time", self.doubt_time, 0)
        if self.turn_time is not None:
            _check_seconds("The turn time", self.turn_time, 0.1)

    @property
    def deck_count(self) -> int:
        return self.decks or 1

    @property
    def most_cards(self) -> int:
        return self.max_cards or 4 * self.deck_count

    def for_seats(self, seats: int) -> Self:
        """These rules with nothing left open, if this many can play by them."""
        if not MIN_SEATS <= seats <= MAX_SEATS:
            raise BadRules(f"A game needs {MIN_SEATS} to {MAX_SEATS} players, not {seats}.")
        if self.teams and seats % self.teams:
            raise BadRules(f"{seats} players cannot be split into {self.teams} equal teams.")
        decks = self.decks or (2 if seats >= _TWO_DECKS_FROM else 1)
        return replace(self, decks=decks, max_cards=self.max_cards or 4 * decks)

    def as_dict(self) -> dict[str, Any]:
        """The one spelling shared by the wire, the settings file and the JSON lines."""
        values = {field.name: getattr(self, field.name) for field in fields(self)}
        return values | {"start_rank": RANKS[self.start_rank]}

    @classmethod
    def from_dict(cls, values: object) -> Self:
        if not isinstance(values, Mapping):
            raise BadRules("The rules must be a set of names and values.")
        known = {field.name for field in fields(cls)}
        for name in values:
            if name not in known:
                raise BadRules(f"There is no rule called {str(name)[:20]!r}.")
        start = values.get("start_rank", "A")
        start = "2" if start == 2 else start
        return cls(**{**values, "start_rank": RANKS.index(start) if start in ("A", "2") else -1})

    def describe(self) -> list[str]:
        """The rules in a few plain lines, each short enough for 80 columns."""
        starter = "The player after the dealer" if self.first == "left" else "The ace of spades"
        decks = {None: "One deck, or two from 7 players", 1: "One deck", 2: "Two decks"}
        most = f"{self.most_cards}" if self.max_cards or self.decks else "4 (8 with two decks)"
        lines = [
            f"{starter} starts with {rank_plural(self.start_rank)}; the rank rises each turn.",
            f"{decks[self.decks]}. Cards in a play: up to {most}.",
            "Play goes on for every place." if self.places else "The first player out wins.",
        ]
        if self.max_plays:
            plays = "1 play" if self.max_plays == 1 else f"{self.max_plays} plays"
            lines[-1] += f" After {plays}, fewest cards wins."
        if self.teams:
            lines.append(f"{self.teams} teams: the first out wins for theirs. No doubting a mate.")
        if self.sequence == "flexible":
            lines.append("After a pick-up, the next player names any rank.")
        if self.skip:
            lines.append("With no card of the rank, you may skip.")
        clocks = f"You have at least {self.doubt_time:g} s to doubt."
        if self.turn_time:
            clocks += f" After {self.turn_time:g} s a bot takes your turn."
        return [*lines, clocks]


def _check_count(what: str, value: object, least: int, most: int) -> None:
    if value is not None and (type(value) is not int or not least <= value <= most):
        raise BadRules(f"{what} must be a whole number from {least} to {most}{_not(value)}.")


def _check_seconds(what: str, value: object, least: float) -> None:
    if not (type(value) is int or type(value) is float) or not least <= value <= _LONGEST_CLOCK_S:
        raise BadRules(f"{what} must be from {least} to {_LONGEST_CLOCK_S} seconds{_not(value)}.")


def _not(value: object) -> str:
    return f", not {value!r:.20}" if isinstance(value, int | float | str) else ""
