"""What the protocol asks of its driver. Storage comes first: nothing is sent unjournalled."""

from dataclasses import dataclass

from p2pdoubt.api.events import Update
from p2pdoubt.node.presence import Status
from p2pdoubt.protocol.wire.codec import Send
from p2pdoubt.protocol.wire.notices import Board


@dataclass(frozen=True)
class Credentials:
    """All that takes a seat again, beyond the messages. It heads the journal."""

    identity_seed: bytes
    card_seed: bytes
    table_id: bytes
    number: int
    table: str
    name: str
    offline: bool
    incarnation: int = 0  # how often this table's seat has been resumed, in any of its games


@dataclass(frozen=True)
class OpenJournal:
    credentials: Credentials


@dataclass(frozen=True)
class JournalEntry:
    """One entry for the journal. With `sync` it must be on the disk before anything is sent."""

    kind: str  # such as "board", "message" or "addresses"
    data: bytes
    sync: bool = False


@dataclass(frozen=True)
class DropJournal:
    pass


@dataclass(frozen=True)
class SaveRecord:
    roster: bytes
    messages: list[bytes]
    version: int = 1  # the oldest record format that can hold this game
    head: str = ""
    quitters: tuple[int, ...] = ()  # who chose to leave while they held cards


@dataclass(frozen=True)
class Notify:
    """An update for this laptop's person, or with `bot`, for the bot in that seat."""

    update: Update
    bot: int | None = None


@dataclass(frozen=True)
class Report:
    """What the network must know of the table."""

    status: Status
    table: str
    number: int  # of the game that is on, or is being gathered
    wanted: frozenset[bytes]  # the laptops worth dialling
    board: Board | None = None
    needs: frozenset[str] = frozenset()  # the features without which no laptop may link


Storage = OpenJournal | JournalEntry | DropJournal | SaveRecord
Effect = Storage | Send | Notify
