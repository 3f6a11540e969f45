"""Who plays, and by which rules. The hash of the packed roster is the game id."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

from p2pdoubt.api.people import Person
from p2pdoubt.api.views import Player
from p2pdoubt.protocol.crypto.signing import is_signing_key
from p2pdoubt.protocol.crypto.transcript import digest
from p2pdoubt.protocol.wire import codec, old_formats
from p2pdoubt.protocol.wire.codec import Malformed, Newer
from p2pdoubt.protocol.wire.people import person_fields, read_person
from p2pdoubt.rules.house import LEVELS, MAX_SEATS, USUAL, BadRules, HouseRules
from p2pdoubt.rules.names import TABLE_NAME_LIMIT, clean_name, distinct_names

VERSION = 3
NONCE_SIZE = 16
MOST_GAMES = 9999  # where a game's number stops rising


@dataclass(frozen=True)
class Chair:
    """One seat of a roster: the person or bot in it, and the laptop that runs it."""

    person: Person
    laptop: bytes  # the key of the laptop that runs this seat, and signs for it
    nonce: bytes
    level: str | None = None  # set for a bot
    via: str = ""  # whose laptop that is, unless it is this person's own


@dataclass(frozen=True)
class Roster:
    """The table, its rules and its chairs, for one game.

    In the lobby it may be incomplete; `check_playable` says whether a game can start.
    """

    table_id: bytes
    number: int
    table: str
    private: bool
    rules: HouseRules
    chairs: tuple[Chair, ...]
    version: int = VERSION  # of the format that it was read from
    old_keys: tuple[bytes, ...] = ()  # before version 3, each seat signed with a key of its own

    def pack(self) -> bytes:
        chairs = [
            [person_fields(chair.person), chair.laptop, chair.nonce, chair.level, chair.via]
            for chair in self.chairs
        ]
        about = [self.table_id, self.number, self.table, self.private]
        return codec.pack([VERSION, *about, rule_fields(self.rules), chairs])

    @classmethod
    def unpack(cls, packed: bytes, *, is_dealt: bool = True) -> Self:
        fields = codec.items(codec.unpack(packed))
        version = codec.number(fields[0] if fields else None)
        if version > VERSION:
            raise Newer("a newer protocol version")
        if version == VERSION:
            return cls._of(codec.fields(fields, 7)[1:], version, [])
        upgraded, keys = old_formats.upgraded_roster(fields, is_dealt=is_dealt)
        return cls._of(upgraded, version, keys)

    @classmethod
    def _of(cls, fields: Sequence[Any], version: int, old_keys: list[bytes]) -> Self:
        table_id, number, table, private, rules, chairs = fields
        roster = cls(
            codec.blob(table_id, NONCE_SIZE),
            codec.number(number, MOST_GAMES + 1),
            clean_name(codec.text(table), TABLE_NAME_LIMIT) or "Table",
            codec.flag(private),
            read_rules(rules),
            tuple(map(_read_chair, codec.items(chairs, MAX_SEATS))),
            version,
            tuple(old_keys),
        )
        if not all(map(is_signing_key, set(roster.keys))):
            raise Malformed("a signing key outside the group")
        if len(set(roster.ids)) != len(roster.chairs):
            raise Malformed("one person in two seats")
        return roster

    def check_playable(self) -> None:
        """Raises BadRules unless this many players can play by these rules."""
        self.rules.for_seats(len(self.chairs))

    @cached_property
    def keys(self) -> tuple[bytes, ...]:
        """For each seat, the key that signs its messages."""
        return self.old_keys or self.laptop_of

    @cached_property
    def laptop_of(self) -> tuple[bytes, ...]:
        """For each seat, the key of the laptop that runs it."""
        return tuple(chair.laptop for chair in self.chairs)

    @cached_property
    def laptops(self) -> tuple[bytes, ...]:
        return tuple(dict.fromkeys(self.laptop_of))

    @cached_property
    def ids(self) -> tuple[bytes, ...]:
        return tuple(chair.person.id for chair in self.chairs)

    @cached_property
    def bots(self) -> tuple[int, ...]:
        """The seats that were dealt to bots."""
        return tuple(seat for seat, chair in enumerate(self.chairs) if chair.level)

    def seats_on(self, laptop: bytes) -> tuple[int, ...]:
        return tuple(seat for seat, chair in enumerate(self.chairs) if chair.laptop == laptop)

    def seat_of(self, laptop: bytes, person_id: bytes) -> int | None:
        """A person's seat. Anyone can claim an id, so it counts only with its chair's laptop."""
        return next((seat for seat in self.seats_on(laptop) if self.ids[seat] == person_id), None)

    def lead_seat(self, laptop: bytes) -> int:
        """The seat that names a laptop in a game: its own player's, or else its first."""
        seats = self.seats_on(laptop)
        for seat in seats:
            chair = self.chairs[seat]
            if not chair.level and not chair.via:
                return seat
        return seats[0]

    @cached_property
    def people(self) -> tuple[Player, ...]:
        names = distinct_names(chair.person.called for chair in self.chairs)
        return tuple(
            Player(
                name, self.lead_seat(chair.laptop), chair.level, person=chair.person, via=chair.via
            )
            for name, chair in zip(names, self.chairs, strict=True)
        )


def game_id(packed_roster: bytes) -> bytes:
    return digest("game", packed_roster)


def rule_fields(rules: HouseRules) -> dict[str, Any]:
    """The rules that differ from the usual. With only those, a new rule changes no other table."""
    usual = USUAL.as_dict()
    return {name: value for name, value in rules.as_dict().items() if value != usual[name]}


def read_rules(value: object) -> HouseRules:
    if isinstance(value, dict) and not value.keys() <= vars(USUAL).keys():
        raise Newer("a rule of a newer release")
    try:
        return HouseRules.from_dict(value)
    except BadRules as error:
        raise Malformed("impossible rules") from error


def _read_chair(value: object) -> Chair:
    person, laptop, nonce, level, via = codec.fields(value, 5)
    if level is not None and codec.text(level) not in LEVELS:
        raise Malformed("an unknown level of bot")
    return Chair(
        read_person(person),
        codec.blob(laptop, 32),
        codec.blob(nonce, NONCE_SIZE),
        level,
        clean_name(codec.text(via)),
    )
