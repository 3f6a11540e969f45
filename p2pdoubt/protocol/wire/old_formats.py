"""Rosters of versions 1 and 2, and the boards that held them, as records and journals keep them.

A game's id is the hash of its packed roster, so an old one is never rewritten. It is read as the
special case in which a laptop is named by its one person's key, and each bot has a key of its own.
"""

from collections.abc import Sequence
from typing import Any

from p2pdoubt.api.evening import MOST_REMEMBERED_GAMES, Evening, Finish, PlayedGame
from p2pdoubt.api.people import COLOURS, FACES, Person, bot_id, id_from
from p2pdoubt.protocol.wire import codec
from p2pdoubt.protocol.wire.codec import Malformed, Newer
from p2pdoubt.protocol.wire.people import pack_evening, person_fields, read_person
from p2pdoubt.rules.house import MAX_SEATS, USUAL
from p2pdoubt.rules.names import distinct_names

BOARD_FIELDS = 9
_MOST_WINS = 9999
_TWO_PLAYERS = "two-players"
# Version 2 lists a feature for each of these rules that it holds, and holds none at its default.
_FEATURE_OF_RULE = {
    "ranks": "ranks",
    "lead": "lead",
    "jokers": "jokers",
    "hand_size": "hand-size",
    "tells": "tells",
}
_FEATURES = {*_FEATURE_OF_RULE.values(), _TWO_PLAYERS, "resign", "talk"}


def person_id(key: bytes) -> bytes:
    return id_from("key", key.hex())


def upgraded_roster(fields: Sequence[Any], *, is_dealt: bool) -> tuple[list[Any], list[bytes]]:
    """The fields that version 3 would have, and the key that signs for each seat."""
    features = _listed_features(fields)
    *about, rules, listed = fields[1:7]
    chairs = [codec.fields(chair, 6) for chair in codec.items(listed, MAX_SEATS)]
    needed = _features_of(rules)
    if is_dealt and len(chairs) == 2:
        needed.append(_TWO_PLAYERS)
    if features != sorted(needed):
        raise Malformed("features that are not those of its rules")
    keys = [codec.blob(key, 32) for _, key, *_ in chairs]
    if len(set(keys)) != len(keys):
        raise Malformed("one key in two seats")
    laptops = [key for _, key, _, _, level, _ in chairs if level is None]
    names = distinct_names(codec.text(name) for name, *_ in chairs)
    upgraded = []
    for seat, (_, key, nonce, laptop, level, wins) in enumerate(chairs):
        codec.number(wins, _MOST_WINS + 1)
        is_person = level is None
        is_own_laptop = laptop == key
        if is_person != is_own_laptop or laptop not in laptops:
            raise Malformed("a seat on no person's laptop")
        if is_person:
            person = Person(person_id(key), names[seat], FACES[seat], COLOURS[seat])
        else:
            person = Person(bot_id(names[seat]), names[seat], colour=COLOURS[seat])
        upgraded.append([person_fields(person), laptop, nonce, level, ""])
    return [*about, rules, upgraded], keys


def upgraded_board(fields: Sequence[Any]) -> list[Any]:
    """The fields that a board has today. Its roster stays as it was packed."""
    host, count, roster, status, heirs, _, _, seats_wanted, _ = fields
    is_dealt = status == "started"
    roster_fields = codec.items(codec.unpack(codec.blob(roster)))
    evening = _evening_of(roster_fields, codec.blob(host), is_dealt)
    # Of the fields that follow the evening, all are left empty but the number of seats wanted.
    waiting: list[object] = [[], [], seats_wanted, None, "", [], None]
    return [host, count, roster, status, heirs, pack_evening(evening), *waiting]


def _evening_of(roster: Sequence[Any], host: bytes, is_dealt: bool) -> Evening:
    """An old chair holds only a count of wins, so each win becomes a game with one finisher."""
    upgraded, _ = upgraded_roster(roster, is_dealt=is_dealt)
    chairs = upgraded[-1]
    old_chairs = roster[6]
    people = [read_person(person) for person, *_ in chairs]
    tally = [min(wins, MOST_REMEMBERED_GAMES // MAX_SEATS) for *_, wins in old_chairs]
    winners = [person for person, wins in zip(people, tally, strict=True) for _ in range(wins)]
    games = tuple(PlayedGame(0, (Finish(winner.id, won=True),)) for winner in winners)
    return Evening(tuple(dict.fromkeys(winners)), games, host=person_id(host))


def _listed_features(fields: Sequence[Any]) -> list[str]:
    if codec.number(fields[0] if fields else None) == 1:
        codec.fields(fields, 7)
        return []
    listed = [codec.text(name) for name in codec.items(codec.fields(fields, 8)[7])]
    if fields[0] != 2 or not listed:
        raise Malformed("the wrong version for its features")
    if not _FEATURES.issuperset(listed):
        raise Newer("a feature of a newer release")
    return listed


def _features_of(rules: object) -> list[str]:
    if not isinstance(rules, dict) or not rules.keys() <= vars(USUAL).keys():
        raise Malformed("impossible rules")
    held = [name for name in _FEATURE_OF_RULE if name in rules]
    if any(rules[name] == getattr(USUAL, name) for name in held):
        raise Malformed("features that are not those of its rules")
    return [_FEATURE_OF_RULE[name] for name in held]
