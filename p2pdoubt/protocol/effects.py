"""What the protocol asks of its driver. Storage comes first: nothing is sent unjournalled."""

from dataclasses import dataclass

from p2pdoubt.protocol.view import Update


@dataclass(frozen=True)
class Ticket:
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
    ticket: Ticket


@dataclass(frozen=True)
class Note:
    """One entry for the journal. With `sync` it must be on the disk before anything is sent."""

    kind: str  # "board", "message" or "addresses"
    data: bytes
    sync: bool = False


@dataclass(frozen=True)
class DropJournal:
    pass


@dataclass(frozen=True)
class SaveRecord:
    roster: bytes
    messages: list[bytes]


@dataclass(frozen=True)
class Send:
    peer: bytes
    frame: bytes


@dataclass(frozen=True)
class Tell:
    """An update for this laptop's person, or with `bot`, for the bot in that seat."""

    update: Update
    bot: int | None = None


Storage = OpenJournal | Note | DropJournal | SaveRecord
Effect = Storage | Send | Tell
