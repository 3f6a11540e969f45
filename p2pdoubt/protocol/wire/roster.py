"""Who plays, and by which rules. The hash of the packed roster is the game id."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from p2pdoubt.api.views import Player
from p2pdoubt.protocol.crypto.signing import is_signing_key
from p2pdoubt.protocol.crypto.transcript import digest
from p2pdoubt.protocol.wire import codec
from p2pdoubt.protocol.wire.codec import Malformed
from p2pdoubt.protocol.wire.features import KNOWN
from p2pdoubt.rules.house import LEVELS, MAX_SEATS, TWO_PLAYERS, BadRules, HouseRules
from p2pdoubt.rules.names import TABLE_NAME_LIMIT, clean_name, distinct_names
from p2pdoubt.rules.options import OPTIONS

NONCE_SIZE = 16
MOST_GAMES = 9999  # where a game's number and a tally stop rising
# A roster that needs no feature is the first release's, byte for byte.
_WITHOUT_FEATURES, _WITH_FEATURES = 1, 2


class NewerRoster(Malformed):
    """It needs something that this release does not know, so the cure is to upgrade."""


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
    for_two: bool = False  # set by `dealt`: a lobby with two chairs may yet get a third

    @property
    def features(self) -> frozenset[str]:
        """What it lists: all that a laptop must know to read it."""
        return self.rules.features(2 if self.for_two else None)

    def dealt(self) -> Self:
        """The roster to start a game with, listing all that the game needs."""
        return replace(self, for_two=len(self.chairs) == 2)

    def pack(self) -> bytes:
        chairs = [[c.name, c.key, c.nonce, c.laptop, c.level, c.wins] for c in self.chairs]
        left_out = _rules_beyond(self.features)
        rules = {name: rule for name, rule in self.rules.as_dict().items() if name not in left_out}
        fields = [self.table_id, self.number, self.table, self.private, rules, chairs]
        if self.features:
            return codec.pack([_WITH_FEATURES, *fields, sorted(self.features)])
        return codec.pack([_WITHOUT_FEATURES, *fields])

    @classmethod
    def unpack(cls, packed: bytes) -> Self:
        fields = codec.items(codec.unpack(packed))
        listed = _read_features(fields)
        table_id, number, table, private, rules, chairs = fields[1:7]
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
            TWO_PLAYERS in listed,
        )
        if listed != sorted(roster.features) or _rules_beyond(roster.features) & set(rules):
            raise Malformed("features that are not those of its rules")
        if len(set(roster.keys)) != len(roster.chairs):
            raise Malformed("one key in two seats")
        for chair in roster.chairs:
            is_person = chair.level is None
            if is_person != (chair.laptop == chair.key) or chair.laptop not in roster.laptops:
                raise Malformed("a seat on no person's laptop")
        return roster

    def check_playable(self) -> None:
        """Raises BadRules."""
        self.rules.for_seats(len(self.chairs))
        if self.features != self.dealt().features:
            raise BadRules("A game for two, and no other, must say so in its roster.")

    @cached_property
    def keys(self) -> tuple[bytes, ...]:
        return tuple(chair.key for chair in self.chairs)

    @cached_property
    def laptops(self) -> tuple[bytes, ...]:
        return tuple(chair.key for chair in self.chairs if chair.level is None)

    @cached_property
    def nodes(self) -> tuple[bytes, ...]:
        """For each seat, the key of the node that runs it."""
        return tuple(chair.laptop for chair in self.chairs)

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


def _rules_beyond(features: frozenset[str]) -> set[str]:
    return {option.name for option in OPTIONS if option.feature not in (None, *features)}


def _read_features(fields: Sequence[object]) -> list[str]:
    """Before all else, since a feature may change how the rest is read."""
    version = codec.number(fields[0] if fields else None)
    if version > _WITH_FEATURES:
        raise NewerRoster("a newer protocol version")
    if version == _WITHOUT_FEATURES:
        codec.fields(fields, 7)
        return []
    listed = [codec.text(name) for name in codec.items(codec.fields(fields, 8)[7])]
    if version != _WITH_FEATURES or not listed:
        raise Malformed("the wrong version for its features")
    if not KNOWN.issuperset(listed):
        raise NewerRoster("a feature of a newer release")
    return listed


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
