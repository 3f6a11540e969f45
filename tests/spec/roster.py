"""Reads the roster that starts a game, and its rules map."""

from dataclasses import dataclass
from types import SimpleNamespace

from .notation import Damaged, H, Newer, is_array, is_bin, is_number, is_point, require, unpack

MALFORMED = Damaged("roster")


def one_of(*allowed):
    return lambda value: any(type(value) is type(each) and value == each for each in allowed)


def number(least, most):
    return lambda value: is_number(value, least, most)


def seconds(least):
    return lambda value: type(value) in (int, float) and least <= value <= 3600


# Each key's default, what else it may be, and its feature.
RULES = {
    "start_rank": ("A", one_of("2", 2, 2.0), None),
    "first": ("left", one_of("ace"), None),
    "decks": (None, number(1, 2), None),
    "max_cards": (None, number(1, 104), None),
    "skip": (False, one_of(True), None),
    "places": (False, one_of(True), None),
    "teams": (None, number(2, 10), None),
    "sequence": ("strict", one_of("flexible"), None),
    "max_plays": (None, number(1, 1_000_000), None),
    "doubt_time": (4.0, seconds(0), None),
    "turn_time": (None, seconds(0.1), None),
    "ranks": ("up", one_of("down", "near", "same"), "ranks"),
    "lead": ("left", one_of("winner"), "lead"),
    "jokers": (False, one_of(True), "jokers"),
    "hand_size": (None, number(1, 54), "hand-size"),
    "tells": (True, one_of(False), "tells"),
}
FEATURES = [feature for _, _, feature in RULES.values() if feature] + [
    "two-players",
    "resign",
    "talk",
]


@dataclass(frozen=True)
class Roster:
    game: bytes
    keys: list[bytes]
    rules: SimpleNamespace
    version: int


def read_roster(packed):
    fields = unpack(packed, MALFORMED)
    require(is_array(fields) and fields and is_number(fields[0], 1), MALFORMED)
    require(fields[0] <= 3, Newer)
    features = read_features(fields)
    table_id, game_number, name, private, rules, chairs = fields[1:7]
    require(is_bin(table_id, 16) and is_number(game_number, 0, 9999), MALFORMED)
    require(type(name) is str and type(private) is bool, MALFORMED)
    if fields[0] == 3:
        require(type(rules) is not dict or all(key in RULES for key in rules), Newer)
        keys = read_laptops(chairs)
        return Roster(H(b"game", packed), keys, read_rules(rules, len(keys), 3), 3)
    keys = read_keys(chairs)
    settled = read_rules(rules, len(keys), fields[0])
    needed = [RULES[key][2] for key in rules if RULES[key][2]]
    needed += ["two-players"] if len(keys) == 2 else []
    require(features == sorted(needed), MALFORMED)
    return Roster(H(b"game", packed), keys, settled, fields[0])


def read_features(fields):
    if fields[0] in (1, 3):
        require(len(fields) == 7, MALFORMED)
        return []
    require(len(fields) == 8 and is_array(fields[7]) and fields[7], MALFORMED)
    require(all(type(feature) is str for feature in fields[7]), MALFORMED)
    require(all(feature in FEATURES for feature in fields[7]), Newer)
    return fields[7]


def read_laptops(chairs):
    require(is_array(chairs) and 2 <= len(chairs) <= 10, MALFORMED)
    require(all(is_array(chair, 5) and is_array(chair[0], 5) for chair in chairs), MALFORMED)
    for (person_id, *texts, namesake), laptop, nonce, level, via in chairs:
        require(is_bin(person_id, 16) and is_number(namesake, 0, 999), MALFORMED)
        require(all(type(text) is str for text in (*texts, via)), MALFORMED)
        require(is_bin(laptop) and is_point(laptop) and is_bin(nonce, 16), MALFORMED)
        require(level in (None, "easy", "normal", "expert"), MALFORMED)
    require(len({chair[0][0] for chair in chairs}) == len(chairs), MALFORMED)
    return [chair[1] for chair in chairs]


def read_keys(chairs):
    require(is_array(chairs) and 2 <= len(chairs) <= 10, MALFORMED)
    require(all(is_array(chair, 6) for chair in chairs), MALFORMED)
    people = [key for _, key, _, _, level, _ in chairs if level is None]
    for name, key, nonce, laptop, level, wins in chairs:
        require(type(name) is str and is_bin(nonce, 16) and is_number(wins, 0, 9999), MALFORMED)
        require(is_bin(key) and is_point(key), MALFORMED)
        if level is None:
            require(laptop == key, MALFORMED)
        else:
            require(level in ("easy", "normal", "expert") and laptop in people, MALFORMED)
    keys = [chair[1] for chair in chairs]
    require(len(set(keys)) == len(keys), MALFORMED)
    return keys


def read_rules(given, chairs, version):
    """The rules with each nil settled by the chairs, and `faces`, the opening deck."""
    require(type(given) is dict and all(key in RULES for key in given), MALFORMED)
    for key, value in given.items():
        default, is_other, feature = RULES[key]
        require(
            is_other(value) or ((version == 3 or not feature) and one_of(default)(value)), MALFORMED
        )
    rules = SimpleNamespace(**{key: given.get(key, row[0]) for key, row in RULES.items()})
    rules.start_rank = 0 if rules.start_rank == "A" else 1
    rules.decks = rules.decks or (2 if chairs >= 7 else 1)
    rules.max_cards = rules.max_cards or 4 * rules.decks
    rules.teams = rules.teams or chairs
    rules.hand_size = rules.hand_size or (17 if chairs == 2 else None)
    rules.faces = tuple(range(54 if rules.jokers else 52)) * rules.decks
    require(chairs % rules.teams == 0, MALFORMED)
    require(rules.ranks in ("up", "down") or not (rules.skip or rules.start_rank), MALFORMED)
    require((rules.hand_size or 0) * chairs <= len(rules.faces), MALFORMED)
    return rules
