"""All the games of one stay at a table, summed up for the podium."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from p2pdoubt.api.views import Result, TableView
from p2pdoubt.session.words import outcome
from p2pdoubt.session.words.voice import counted, listed, ordinal


@dataclass(frozen=True)
class Step:
    """One place on the podium, which equals share."""

    place: str
    names: tuple[str, ...]
    wins: int


class Evening:
    """Players are known by name, since their seats change from game to game."""

    def __init__(self) -> None:
        self._games: dict[int, tuple[tuple[str, ...], Result]] = {}
        self._wins: dict[str, int] = {}
        self._practice = False
        self.champions: tuple[str, ...] = ()  # of a match that the latest game has ended

    def follow(self, view: TableView) -> None:
        game = view.game
        if game and game.result and game.result.winners:
            names = tuple(player.name for player in game.players)
            if self.champions and game.number not in self._games:  # a new match
                self._games.clear()
                self._wins.clear()
            is_news = game.number not in self._games
            self._games[game.number] = names, outcome.public(game.result)
            # The table's own tally, which counts the games from before I came.
            self._wins.update(zip(names, outcome.tally(game), strict=True))
            self._practice, goal = view.practice, view.customs.first_to
            if is_news:
                self.champions = tuple(n for n in names if goal and self._wins[n] >= goal)

    @property
    def has_games(self) -> bool:
        return bool(self._games)

    @property
    def deserves_a_podium(self) -> bool:
        """After a single game alone, it would only repeat the results."""
        return len(self._games) >= (2 if self._practice else 1)

    @property
    def title(self) -> str:
        if self.champions:
            title = "is the champion" if len(self.champions) == 1 else "are the champions"
            return f"{listed(self.champions)} {title}!"
        return f"Tonight's podium, after {counted(max(self._games, default=0), 'game')}"

    def steps(self) -> list[Step]:
        """Everyone, by wins and then by how many players they finished ahead of."""
        beaten = Counter[str]()
        for names, result in self._games.values():
            beaten.update({names[seat]: n for n, seat in enumerate(reversed(result.places))})
        merit = {name: (wins, beaten[name]) for name, wins in self._wins.items()}
        steps = []
        for level in sorted(set(merit.values()), reverse=True):
            ahead = sum(other > level for other in merit.values())
            equals = tuple(name for name in merit if merit[name] == level)
            steps.append(Step(ordinal(ahead + 1), equals, level[0]))
        return steps

    def awards(self) -> Iterator[tuple[str, str]]:
        """Titles with a sentence each. They count only what every laptop knows."""
        right, caught, bluffs = Counter[str](), Counter[str](), Counter[str]()
        for names, result in self._games.values():
            for seat, name in enumerate(names):
                score = outcome.score(result, seat)
                right[name] += score.right_doubts
                caught[name] += score.caught
                bluffs[name] += score.lies - score.caught
        if all(outcome.all_opened(result) for _, result in self._games.values()):
            yield from _award("Poker face", bluffs, "unseen lie")
        yield from _award("Lie detector", right, "right doubt")
        yield from _award("Open book", caught, "caught lie")

    def summary(self) -> list[str]:
        places = (
            f"{step.place}: {listed(step.names)}, {counted(step.wins, 'win')}."
            for step in self.steps()
        )
        return [f"p2pdoubt. {self.title}", *places, *map(": ".join, self.awards())]


def _award(title: str, counts: Counter[str], noun: str) -> Iterator[tuple[str, str]]:
    most = max(counts.values(), default=0)
    leaders = [name for name, count in counts.items() if count == most]
    if most and len(leaders) <= 2:
        each = " each" if len(leaders) > 1 else ""
        yield title, f"{listed(leaders)}, with {counted(most, noun)}{each}."
