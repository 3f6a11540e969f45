"""The evening in words: its podium, its awards, and a few lines for a group chat."""

from collections import Counter
from collections.abc import Iterator, Sequence

from p2pdoubt.api.evening import Evening, PlayedGame, wins_in
from p2pdoubt.api.people import Person, colour_number
from p2pdoubt.session.game_state import Seat
from p2pdoubt.session.lobby_state import Step
from p2pdoubt.session.words.voice import counted, listed, ordinal

_MOST_SHARING_AN_AWARD = 2


class Standings:
    """The standings of the match just won, if it is `crowning`, or else of the whole evening."""

    def __init__(self, evening: Evening, *, crowning: bool) -> None:
        self.is_crowned = bool(evening.champions) and (crowning or evening.match == evening.games)
        self._evening = evening
        self._games: Sequence[PlayedGame] = evening.match if self.is_crowned else evening.games
        self._names = {person.id: person.called for person in evening.people}

    @property
    def title(self) -> str:
        if self.is_crowned:
            champions = self._evening.champions
            title = "is the champion" if len(champions) == 1 else "are the champions"
            return f"{self._listed(champions)} {title}!"
        return f"Tonight's podium, after {counted(len(self._games), 'game')}"

    def steps(self) -> list[Step]:
        """Ranks everyone by wins, and then by how many players they finished ahead of."""
        wins = wins_in(self._games)
        beaten = Counter[bytes]()
        for game in self._games:
            worst_first = enumerate(reversed(game.finishes))
            beaten.update({finish.person: behind for behind, finish in worst_first})
        merit = {person: (wins[person], count) for person, count in beaten.items()}
        if self.is_crowned:  # Teammates are champions together, whoever of them did best.
            merit.update(dict.fromkeys(self._evening.champions, max(merit.values())))
        steps = []
        for level in sorted(set(merit.values()), reverse=True):
            ahead = sum(other > level for other in merit.values())
            equals = (person for person in self._evening.people if merit.get(person.id) == level)
            their_wins, _ = level
            steps.append(Step(ordinal(ahead + 1), tuple(map(_seat_of, equals)), their_wins))
        return steps

    def awards(self) -> Iterator[tuple[str, str]]:
        """Gives each award's title and sentence. They count only what every laptop knows."""
        if not self.is_crowned:
            matches = [*(game.champions for game in self._games), self._evening.champions]
            for number, champions in enumerate(filter(None, matches), 1):
                yield f"Champion of match {number}", f"{self._listed(champions)}."
        finishes = [finish for game in self._games for finish in game.finishes]
        right = Counter[bytes]()
        caught = Counter[bytes]()
        bluffs = Counter[bytes]()
        for finish in finishes:
            right[finish.person] += finish.right_doubts
            caught[finish.person] += finish.caught
            bluffs[finish.person] += finish.unseen_lies or 0
        if all(finish.unseen_lies is not None for finish in finishes):
            yield from self._award("Poker face", bluffs, "unseen lie")
        yield from self._award("Lie detector", right, "right doubt")
        yield from self._award("Open book", caught, "caught lie")

    def summary(self) -> list[str]:
        places = (
            f"{step.place}: {names_on(step)}, {counted(step.wins, 'win')}." for step in self.steps()
        )
        awards = (f"{title}: {sentence}" for title, sentence in self.awards())
        return [f"p2pdoubt. {self.title}", *places, *awards]

    def _award(self, title: str, counts: Counter[bytes], noun: str) -> Iterator[tuple[str, str]]:
        most = max(counts.values(), default=0)
        leaders = [person for person, count in counts.items() if count == most]
        if most and len(leaders) <= _MOST_SHARING_AN_AWARD:
            each = " each" if len(leaders) > 1 else ""
            yield title, f"{self._listed(leaders)}, with {counted(most, noun)}{each}."

    def _listed(self, people: Sequence[bytes]) -> str:
        return listed([self._names[person] for person in people])


def _seat_of(person: Person) -> Seat:
    return Seat(person.called, colour_number(person), person.face)


def names_on(step: Step) -> str:
    return listed([each.name for each in step.people])
