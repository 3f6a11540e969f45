"""Rosters of today's version, of later ones, and of those that old records hold."""

from dataclasses import replace

import pytest

from p2pdoubt.protocol.wire import codec
from p2pdoubt.protocol.wire.codec import Malformed, Newer
from p2pdoubt.protocol.wire.roster import VERSION, Roster
from p2pdoubt.rules.house import PRESETS, USUAL, HouseRules
from tests.old_formats import roster_fields
from tests.wire.test_decoders import KEYS, ROSTER

OLD_CHAIRS = [("Ana", key, bytes(16), key, None, 0) for key in KEYS]
FIRST = roster_fields(bytes(16), "Table", USUAL, OLD_CHAIRS)
SECOND = roster_fields(bytes(16), "Table", PRESETS["bluff"].applied(), OLD_CHAIRS)
TODAYS = codec.unpack(ROSTER.pack())


def changed(fields, changes):
    return codec.pack(list((dict(enumerate(fields)) | changes).values()))


def with_chair(*chair):
    return {6: [chair, *OLD_CHAIRS[1:]]}


@pytest.mark.parametrize("preset", PRESETS)
def test_a_roster_is_read_back(preset):
    roster = replace(ROSTER, rules=PRESETS[preset].applied())
    assert Roster.unpack(roster.pack()) == roster


@pytest.mark.parametrize(
    "packed",
    [
        changed(TODAYS, {0: VERSION + 1}),
        changed(TODAYS, {5: {"trumps": True}}),
        changed(SECOND, {5: {"trumps": True}, 7: ["trumps"]}),
        codec.pack([9, "anything"]),
    ],
    ids=["version", "rule", "feature", "shape"],
)
def test_a_roster_of_a_later_release_asks_for_an_upgrade(packed):
    with pytest.raises(Newer):
        Roster.unpack(packed)


@pytest.mark.parametrize("fields", [FIRST, SECOND])
def test_in_an_old_roster_each_person_is_a_laptop(fields):
    roster = Roster.unpack(codec.pack(fields))
    assert roster.keys == roster.laptops == tuple(KEYS)
    assert [player.name for player in roster.people] == ["Ana", "Ana 2", "Ana 3"]


@pytest.mark.parametrize(
    ("fields", "changes"),
    [
        (FIRST, {5: {"jokers": True}}),
        (FIRST, {5: {"jokers": False}}),
        (FIRST, {0: 2}),
        (FIRST, {0: 2, 7: []}),
        (FIRST, {0: 2, 7: ["jokers"]}),
        (FIRST, {0: 2, 7: ["talk"]}),
        (FIRST, {6: OLD_CHAIRS[:2]}),
        (FIRST, with_chair(*OLD_CHAIRS[1])),
        (FIRST, with_chair("Ana", KEYS[0], bytes(16), KEYS[1], None, 0)),
        (FIRST, with_chair("Ana", KEYS[0], bytes(16), KEYS[0], "easy", 0)),
        (FIRST, with_chair("Ana", KEYS[0], bytes(16), bytes(32), "easy", 0)),
        (SECOND, {0: 1}),
        (SECOND, {0: 0}),
        (SECOND, {7: ["jokers", "lead"]}),
        (SECOND, {7: ["ranks", "lead", "jokers"]}),
        (SECOND, {7: [1]}),
    ],
)
def test_an_old_roster_that_no_release_wrote_is_damage(fields, changes):
    with pytest.raises(Malformed) as refusal:
        Roster.unpack(changed(fields, changes))
    assert not isinstance(refusal.value, Newer)


def test_a_rules_map_that_the_first_release_took_is_still_read():
    assert Roster.unpack(changed(FIRST, {5: {"start_rank": 2.0}})).rules == HouseRules(1)
