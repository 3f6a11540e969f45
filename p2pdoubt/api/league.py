"""What many games add up to."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Standing:
    """One player's line in the league."""

    name: str
    games: int
    wins: int
    plays: int
    known_plays: int  # those whose cards were shown or opened
    lies: int  # among the known plays
    caught: int
    doubts: int
    right_doubts: int
    form: tuple[bool, ...]  # whether they won each of their latest games, oldest first
    bot: bool = False
    # These count only the games after which the player opened their cards. Doubted plays are
    # mostly lies, so counting those alone would make anyone look a liar.
    opened_plays: int = 0
    opened_lies: int = 0
    opened_caught: int = 0


@dataclass(frozen=True)
class Nemesis:
    """Who has caught most of my lies."""

    name: str
    caught_me: int


@dataclass(frozen=True)
class League:
    """The standings from the records on this laptop. Each list is sorted, best first."""

    friends: tuple[Standing, ...] = ()  # people, in games with two or more of them
    practice: tuple[Standing, ...] = ()  # the games of one person against bots
    nemesis: Nemesis | None = None
    skipped: tuple[str, ...] = ()  # a sentence for each record that was not counted
