"""What the protocol asks of its driver. Storage comes first: nothing is sent unjournalled."""

from dataclasses import dataclass

from p2pdoubt.api.events import Update
from p2pdoubt.node.presence import Status
from p2pdoubt.protocol.wire.codec import Send
from p2pdoubt.protocol.wire.notices import Board


@dataclass(frozen=True)
class Credentials:
    """All that a laptop needs, beside the messages, to take its seats again after a crash.

    It is the first thing in the journal.
    """

    identity_seed: bytes
    card_seed: bytes
    table_id: bytes
    number: int  # of the game
    table: str  # its name
    name: str  # of the laptop's owner
    offline: bool
    incarnation: int = 0  # how often this laptop has resumed at this table, in any game


@dataclass(frozen=True)
class JournalEntry:
    """One entry for the journal. With `sync` it must be on the disk before anything is sent."""

    kind: str  # such as "board", "message" or "addresses"
    data: bytes
    sync: bool = False


@dataclass(frozen=True)
class OpenJournal:
    """Begins a journal. It replaces any other in one step, so a crash leaves one of the two."""

    credentials: Credentials
    entries: tuple[JournalEntry, ...] = ()


@dataclass(frozen=True)
class DropJournal:
    """Deletes the journal, since there is nothing left to resume."""


@dataclass(frozen=True)
class SaveRecord:
    """Writes a game's record, which anyone can check."""

    roster: bytes
    messages: list[bytes]
    head: str = ""
    quitters: tuple[int, ...] = ()  # who chose to leave while they held cards


@dataclass(frozen=True)
class Notify:
    """An update for someone at this laptop, for the bot that plays their seat, or for both."""

    update: Update
    to: str | None  # a viewer's handle, or None for a bot's own seat
    bot_level: str | None = None


@dataclass(frozen=True)
class Report:
    """What the network must know of the table."""

    status: Status
    table: str
    number: int  # of the game that is on, or is being gathered
    wanted: frozenset[bytes]  # the laptops worth dialling
    board: Board | None = None


Storage = OpenJournal | JournalEntry | DropJournal | SaveRecord
Effect = Storage | Send | Notify
