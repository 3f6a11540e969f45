"""Naming players, cards and claims, as one reader would say them."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from p2pdoubt.api.views import GameView, LobbyView, Player
from p2pdoubt.rules.cards import RANK_WORDS, Card, Rank, card_name, rank_plural
from p2pdoubt.rules.names import folded

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_ORDINAL_ENDINGS = {1: "st", 2: "nd", 3: "rd"}


@dataclass(frozen=True)
class Voice:
    """Names the seats of one table for one reader, whose own seat is "you"."""

    names: tuple[str, ...]
    me: int | None
    card: Callable[[Card], str] = card_name

    def name(self, seat: int) -> str:
        """Names a seat at the start of a sentence."""
        return "You" if seat == self.me else unmistakable(self.names[seat])

    def whom(self, seat: int) -> str:
        """Names a seat inside a sentence."""
        return "you" if seat == self.me else self.name(seat)

    def whose(self, seat: int) -> str:
        return "your" if seat == self.me else f"{self.name(seat)}'s"

    def does(self, seat: int, verb: str) -> str:
        """Starts a sentence with a seat and a verb that agrees: "You take" or "Ben takes"."""
        if verb == "be":
            return "You are" if seat == self.me else f"{self.name(seat)} is"
        return f"You {verb}" if seat == self.me else f"{self.name(seat)} {verb}s"

    def all_of(self, seats: Iterable[int]) -> str:
        """Names several seats inside a sentence."""
        return listed([self.whom(seat) for seat in seats])

    def group(self, seats: Sequence[int]) -> str:
        """Names several seats at the start of a sentence, with me first."""
        first, *rest = sorted(seats, key=lambda seat: seat != self.me)
        return listed([self.name(first), *map(self.whom, rest)])

    def cards(self, cards: Iterable[Card]) -> str:
        return " ".join(map(self.card, cards))

    def bot(self, player: Player, players: Sequence[Player]) -> str:
        """Gives a bot's level and whose laptop runs it. A party's laptop is nobody's."""
        if players[player.run_by].via:
            return f"{player.level} bot"
        return f"{player.level} bot, {self.whose(player.run_by)} laptop"


def voice_of(view: GameView | LobbyView) -> Voice:
    return Voice(tuple(player.name for player in view.players), view.me)


def unmistakable(name: str) -> str:
    """Puts the name "You" in quotes, so that it cannot be taken for the reader."""
    return f'"{name}"' if folded(name) == "you" else name


def listed(items: Sequence[str], last: str = "and") -> str:
    """Joins the items as a sentence would: "Ana, Ben and Cy"."""
    if len(items) <= 1:
        return "".join(items)
    return f"{', '.join(items[:-1])} {last} {items[-1]}"


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def claim(count: int, rank: Rank) -> str:
    """Words a claim, such as "one Ace" or "two Sevens", with no full stop."""
    number = _NUMBERS[count] if count < len(_NUMBERS) else count
    return f"{number} {RANK_WORDS[rank] if count == 1 else rank_plural(rank)}"


def ordinal(place: int) -> str:
    return f"{place}{_ORDINAL_ENDINGS.get(place, 'th')}"


def team_name(seat: int, teams: int) -> str:
    return f"Team {team_letter(seat, teams)}"


def team_letter(seat: int, teams: int) -> str:
    return chr(ord("A") + seat % teams)
