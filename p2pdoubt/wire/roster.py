"""Who plays, and by which rules. The hash of the packed roster is the game id."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

from p2pdoubt.api.views import Player
from p2pdoubt.crypto.signing import is_signing_key
from p2pdoubt.crypto.transcript import digest
from p2pdoubt.rules.house import LEVELS, MAX_SEATS, BadRules, HouseRules
from p2pdoubt.rules.names import TABLE_NAME_LIMIT, clean_name, distinct_names
from p2pdoubt.wire import codec
from p2pdoubt.wire.codec import Malformed

NONCE_SIZE = 16
MOST_GAMES = 9999  # where a game's number and a tally stop rising


@dataclass(frozen=True)
class Chair:
    name: str
    key: bytes
    nonce: bytes
    laptop: bytes  # the key of the person whose laptop runs this seat
    level: str | None = None
    wins: int = 0


@dataclass(frozen=True)
class Roster:
    """In the lobby it may be incomplete; `check_playable` says whether a game can start."""

    table_id: bytes
    number: int
    table: str
    private: bool
    rules: HouseRules
    chairs: tuple[Chair, ...]

    def pack(self) -> bytes:
        chairs = [[c.name, c.key, c.nonce, c.laptop, c.level, c.wins] for c in self.chairs]
        head = [codec.VERSION, self.table_id, self.number, self.table, self.private]
        return codec.pack([*head, self.rules.as_dict(), chairs])

    @classmethod
    def unpack(cls, packed: bytes) -> Self:
        version, table_id, number, table, private, rules, chairs = codec.fields(
            codec.unpack(packed), 7
        )
        if codec.number(version) != codec.VERSION:
            raise Malformed("another protocol version")
        try:
            house = HouseRules.from_dict(rules)
        except BadRules as error:
            raise Malformed("impossible rules") from error
        roster = cls(
            codec.blob(table_id, NONCE_SIZE),
            codec.number(number, MOST_GAMES + 1),
            clean_name(codec.text(table), TABLE_NAME_LIMIT) or "Table",
            codec.flag(private),
            house,
            tuple(map(_read_chair, codec.items(chairs, MAX_SEATS))),
        )
        if len(set(roster.keys)) != len(roster.chairs):
            raise Malformed("one key in two seats")
        for chair in roster.chairs:
            is_person = chair.level is None
            if is_person != (chair.laptop == chair.key) or chair.laptop not in roster.laptops:
                raise Malformed("a seat on no person's laptop")
        return roster

    def check_playable(self) -> None:
        self.rules.for_seats(len(self.chairs))

    @cached_property
    def keys(self) -> tuple[bytes, ...]:
        return tuple(chair.key for chair in self.chairs)

    @cached_property
    def laptops(self) -> tuple[bytes, ...]:
        return tuple(chair.key for chair in self.chairs if chair.level is None)

    def seats_on(self, laptop: bytes) -> tuple[int, ...]:
        return tuple(seat for seat, chair in enumerate(self.chairs) if chair.laptop == laptop)

    @cached_property
    def people(self) -> tuple[Player, ...]:
        names = distinct_names(chair.name for chair in self.chairs)
        return tuple(
            Player(name, self.keys.index(chair.laptop), chair.level, chair.wins)
            for name, chair in zip(names, self.chairs, strict=True)
        )


def game_id(packed_roster: bytes) -> bytes:
    return digest("game", packed_roster)


def _read_chair(value: object) -> Chair:
    name, key, nonce, laptop, level, wins = codec.fields(value, 6)
    if not is_signing_key(codec.blob(key)):
        raise Malformed("a signing key outside the group")
    if level is not None and codec.text(level) not in LEVELS:
        raise Malformed("an unknown level of bot")
    return Chair(
        clean_name(codec.text(name)),
        key,
        codec.blob(nonce, NONCE_SIZE),
        codec.blob(laptop, 32),
        level,
        codec.number(wins, MOST_GAMES + 1),
    )
