"""What a screen or a program is handed in place of sockets, files and keys."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from p2pdoubt.api.commands import Command
from p2pdoubt.api.events import Update
from p2pdoubt.api.league import League
from p2pdoubt.api.views import Replay
from p2pdoubt.rules.house import HouseRules
from p2pdoubt.rules.moves import Move

# A listener is called from another thread with each update in order. It must return at once, so it
# should only put the update on a queue.
Listener = Callable[[Update], None]


class Problem(Exception):
    """Something could not be done. The text is one line that says why and what to do."""


def report_fault(error: BaseException) -> str:
    """Logs the traceback, and gives what a player sees in its place."""
    logging.getLogger(__name__).error("a fault", exc_info=error)
    if isinstance(error, ImportError):
        return f"A library that p2pdoubt needs does not load ({error.name}): install it again."
    return (
        f"p2pdoubt met a fault of its own ({type(error).__name__}). Any seat is kept to be resumed,"
        " and P2PDOUBT_LOG=FILE keeps the details for a bug report."
    )


@dataclass(frozen=True)
class Listing:
    """A table nearby that answered."""

    ident: str  # stable while the table lives
    name: str
    address: str
    players: int
    started: bool = False
    private: bool = False
    problem: str | None = None  # why it cannot be joined at all: another protocol version


@dataclass(frozen=True)
class Unfinished:
    """A game that this laptop stopped in the middle of, and can resume."""

    table: str
    players: tuple[str, ...]


@dataclass(frozen=True)
class PastGame:
    """A game whose record is stored on this laptop."""

    path: Path
    table: str
    players: tuple[str, ...]
    ended_at: float  # seconds since 1970
    winners: tuple[str, ...] = ()
    practice: bool = False  # one person and bots


@dataclass(frozen=True)
class TableOptions:
    """What a host chooses when opening a table."""

    table: str | None = None  # by default, named after the host
    rules: HouseRules | None = None  # None: the interactive lobby's last choice
    seats: int | None = None
    bots: int = 0
    level: str = "normal"
    port: int | None = None
    private: bool = False
    first_to: int | None = None
    quick: bool = False


@dataclass(frozen=True)
class Preferences:
    """What is remembered about a player from one run to the next."""

    name: str | None = None
    theme: str | None = None  # "dark" or "light"; None follows the terminal
    coached: bool = False  # has been shown a first turn and a first doubt
    warned: bool = False  # has been told that the firewall may ask
    rules: HouseRules | None = None
    bell: bool = True
    always_open: bool = False  # opens my cards after each game
    taught: bool = False  # has taken the lesson
    keeps_closed: bool = False  # even where hands are shown after each game
    face: str | None = None
    colour: str | None = None
    id: str | None = None  # random, and tells me from another of my name


@dataclass(frozen=True)
class Advice:
    """What the expert would do in my place."""

    move: Move
    why: str  # one sentence


class Table(Protocol):
    """An open table, as one player reaches it. Its answers go to that player's Listener."""

    def send(self, command: Command) -> None:
        """Hands a command over at once, from any thread. A refusal comes as a Refused event."""


class NoTable:
    """Stands for a table that closed before it could open."""

    def send(self, command: Command) -> None:
        pass


@dataclass(frozen=True)
class PhoneInvite:
    """All that a guest needs in order to open this laptop's page on a phone."""

    address: str  # as a guest would type it
    door_code: str
    url: str  # both of those, as the QR code holds them
    qr: tuple[str, ...]  # with its border: rows of 1 for black and 0 for white
    advice: tuple[str, ...]  # what to try if it does not open
    alert: str = ""  # what everyone must be told, if the laptop's network has just changed

    @property
    def lines(self) -> tuple[str, ...]:
        opening = f"Phones on this Wi-Fi open {self.address} and give the code {self.door_code}."
        return opening, *self.advice


@dataclass(frozen=True)
class PhoneKeys:
    """What is stored with a phone's seat, so that its page finds it again as it was."""

    token: str
    seat_words: tuple[str, ...] = ()  # each pair that still works, oldest first
    knows_code: bool = False  # its page has given the door code
    keeps_closed: bool = False  # its hand, after each game


class Phones(Protocol):
    """The phones that play through this laptop. Any thread may use this."""

    @property
    def current_invite(self) -> PhoneInvite | None:
        """The way in for phones, or None until the page is served to them."""

    @property
    def names(self) -> tuple[str, ...]:
        """The names of the people on phones, for whom the laptop stays on if I leave."""

    @property
    def warning(self) -> str:
        """What the laptop's owner should know, if it could not be kept awake for them."""

    def invite(self) -> PhoneInvite:
        """Gives the invitation, and starts to serve the page if need be, or raises Problem."""

    def first_invite(self) -> PhoneInvite | None:
        """Gives the invitation just once, if the command line asked for it to be shown."""


class Profile(Protocol):
    """All that a session needs beside its table."""

    @property
    def preferences(self) -> Preferences:
        """The stored preferences, with `--name` in place of the stored name."""

    def remember(self, preferences: Preferences) -> None:
        """Stores the preferences. If it cannot, it raises Problem, but they hold for this run."""

    @property
    def phones(self) -> Phones | None: ...

    def league_so_far(self) -> League | None:
        """Gives the league without waiting, or None until the records have been checked."""

    def advise(self, updates: Sequence[Update]) -> Advice | None:
        """Gives the expert's move after this game's updates, or None if no move is mine."""


class Services(Profile, Protocol):
    """Everything around a table. It touches no network before `tables` or a table is asked for.

    The methods that give a Table return at once and never raise: a failure, now or later,
    arrives as Closed with a problem. One table is open at a time.
    """

    def tables(self) -> tuple[Listing, ...]:
        """The tables found so far. Returns at once: poll it. The first call starts the search."""

    def hints(self) -> tuple[str, ...]:
        """What to try when no table shows, with this laptop's address."""

    def unfinished(self) -> Unfinished | None: ...

    def discard_unfinished(self) -> None: ...

    def bad_journals(self) -> tuple[str, ...]:
        """Gives a sentence on each file that `unfinished` last passed over and left alone."""

    def past_games(self) -> tuple[PastGame, ...]:
        """Lists the stored games at once, newest first.

        Only those that `league` has checked have their winners.
        """

    def league(self, progress: Callable[[int, int], None] = ...) -> League:
        """Gives the league. It may be called from any thread, since it is slow.

        Each new record takes a second or two to check. `progress` hears how many of those are done,
        and how many there are. It may raise in order to stop the work.
        """

    def replay(self, path: Path) -> Replay:
        """Reads a record and checks every proof, which may take seconds, or raises Problem."""

    def host(self, options: TableOptions, listener: Listener) -> Table: ...

    def solo(self, options: TableOptions, listener: Listener) -> Table: ...

    def plan_party(self) -> None:
        """Asks for a party to begin once the front end has ended."""

    def plan_browser(self) -> None:
        """Asks for the game to move to this laptop's browser once the front end has ended."""

    def lesson(self, listener: Listener) -> Table: ...

    def watch(
        self, target: Listing | str | None, listener: Listener, *, wants_seat: bool = False
    ) -> Table:
        """Joins a table as a watcher. With `wants_seat`, I watch only until there is a seat.

        A `target` that is a string is a table's name or an address. None is the only table nearby.
        """

    def resume(self, listener: Listener) -> Table: ...


# An opener is a choice of table, not yet opened. A command line gives one to skip the first screen.
Opener = Callable[[Listener], Table]
