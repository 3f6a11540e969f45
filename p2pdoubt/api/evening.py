"""The evening: who has played, how each game came out, and how the host runs it.

It is one value. The laptop that hosts a lobby publishes it, and every screen draws its score and
its podium from that. No score is stored, so none can differ from the sum of the results.
"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from p2pdoubt.api.people import Person

# Beyond either, the oldest games are forgotten, so that the evening still fits in one frame.
MOST_REMEMBERED_GAMES = 250
MOST_REMEMBERED_PEOPLE = 200


@dataclass(frozen=True)
class EveningSettings:
    """The host's settings, which are what the host decides beside the rules of a game."""

    show_hands: bool = True  # after each game, but for those who keep theirs closed
    first_to: int | None = None  # wins that take the match
    quick: bool = False  # the hands and the limit on plays follow the number of players


@dataclass(frozen=True)
class Finish:
    """How one person did in one game, as far as every laptop knows."""

    person: bytes
    won: bool
    right_doubts: int = 0
    caught: int = 0
    unseen_lies: int | None = None  # None if their hand stayed closed


@dataclass(frozen=True)
class PlayedGame:
    """One game of the evening, and how each of its players did."""

    number: int
    finishes: tuple[Finish, ...]  # best first
    champions: tuple[bytes, ...] = ()  # set at the next deal, if a match ended with this game


@dataclass(frozen=True)
class Evening:
    """Everything that a table remembers from one game to the next."""

    people: tuple[Person, ...] = ()
    games: tuple[PlayedGame, ...] = ()  # only those that had a winner
    settings: EveningSettings = EveningSettings()
    host: bytes = b""  # the id of the person who holds the host's controls
    party_laptop: bytes = b""  # the key of the laptop whose own big screen holds them too

    @cached_property
    def match(self) -> tuple[PlayedGame, ...]:
        """The games since the last champion was crowned."""
        ends = [place for place, game in enumerate(self.games, 1) if game.champions]
        return self.games[max(ends, default=0) :]

    @cached_property
    def score(self) -> Counter[bytes]:
        """Each person's wins in the current match, by their id."""
        return wins_in(self.match)

    @cached_property
    def champions(self) -> tuple[bytes, ...]:
        """The ids of those who have won the match. It is empty until someone has enough wins."""
        most = max(self.score.values(), default=0)
        if self.settings.first_to is None or most < self.settings.first_to:
            return ()
        return tuple(person for person, wins in self.score.items() if wins == most)

    def person(self, person_id: bytes) -> Person | None:
        return next((person for person in self.people if person.id == person_id), None)

    def knowing(self, people: Iterable[Person]) -> Self:
        """Gives the evening with the latest names and looks of those who have played."""
        latest = {person.id: person for person in people}
        known = tuple(latest.get(person.id, person) for person in self.people)
        return self if known == self.people else replace(self, people=known)

    def after(self, game: PlayedGame, players: Iterable[Person]) -> Self:
        """Gives the evening with this game added.

        A game that is already here is brought up to date, since hands may open later.
        """
        if game in self.games[-1:]:
            return self
        games = [*(earlier for earlier in self.games if earlier.number != game.number), game]
        while len(games) > MOST_REMEMBERED_GAMES or len(_named_in(games)) > MOST_REMEMBERED_PEOPLE:
            del games[0]
        everyone = {person.id: person for person in self.people}
        for player in players:
            everyone.setdefault(player.id, player)
        named = _named_in(games)
        people = tuple(person for person in everyone.values() if person.id in named)
        return replace(self, people=people, games=tuple(games))

    def at_the_deal(self) -> Self:
        """Gives the evening as a new game starts. If the match has been won, the next begins."""
        if not self.champions:
            return self
        last = replace(self.games[-1], champions=self.champions)
        return replace(self, games=(*self.games[:-1], last))


def wins_in(games: Iterable[PlayedGame]) -> Counter[bytes]:
    return Counter(finish.person for game in games for finish in game.finishes if finish.won)


def _named_in(games: Iterable[PlayedGame]) -> set[bytes]:
    """Gives the id of everyone whom these games mention."""
    named: set[bytes] = set()
    for game in games:
        named.update(finish.person for finish in game.finishes)
        named.update(game.champions)
    return named
