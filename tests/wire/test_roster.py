"""A roster lists the features that it needs, and with none is that of the first release."""

from dataclasses import replace

import pytest

from p2pdoubt.protocol.wire import codec
from p2pdoubt.protocol.wire.codec import Malformed
from p2pdoubt.protocol.wire.roster import NewerRoster, Roster
from p2pdoubt.rules.house import PRESETS, BadRules, HouseRules
from tests.wire.test_decoders import CHAIRS, ROSTER

BLUFF = replace(ROSTER, rules=PRESETS["bluff"].applied())
RELEASED_KEYS = """start_rank first decks max_cards skip teams sequence places max_plays
    doubt_time turn_time"""


def test_released_rules_make_the_released_roster():
    rules = HouseRules(1, "ace", 2, 6, True, 3, "flexible", True, 9, 2.0, 30.0)
    version, *_, written, _ = codec.unpack(replace(ROSTER, rules=rules).dealt().pack())
    assert (version, list(written)) == (1, RELEASED_KEYS.split())


@pytest.mark.parametrize(
    ("name", "value", "feature"),
    [
        ("ranks", "down", "ranks"),
        ("lead", "winner", "lead"),
        ("jokers", True, "jokers"),
        ("hand_size", 5, "hand-size"),
        ("tells", False, "tells"),
    ],
)
def test_a_later_rule_is_written_with_its_feature(name, value, feature):
    roster = replace(ROSTER, rules=HouseRules(**{name: value}))
    version, *_, written, _, features = codec.unpack(roster.pack())
    assert (version, list(written), features) == (2, [*RELEASED_KEYS.split(), name], [feature])
    assert Roster.unpack(roster.pack()) == roster


def test_two_chairs_need_a_feature_only_once_they_are_dealt():
    lobby = replace(ROSTER, chairs=CHAIRS[:2])
    assert codec.unpack(lobby.pack())[0] == 1
    dealt = Roster.unpack(lobby.dealt().pack())
    assert dealt.features == {"two-players"}
    dealt.check_playable()
    for roster in (lobby, replace(dealt, chairs=CHAIRS)):
        with pytest.raises(BadRules, match="game for two"):
            Roster.unpack(roster.pack()).check_playable()


def changed(roster, changes):
    fields = dict(enumerate(codec.unpack(roster.pack()))) | changes
    return codec.pack(list(fields.values()))


@pytest.mark.parametrize(
    "packed",
    [
        changed(ROSTER, {0: 3}),
        changed(BLUFF, {5: {"trumps": True}, 7: ["trumps"]}),
        codec.pack([9, "anything"]),
    ],
    ids=["version", "feature", "shape"],
)
def test_a_roster_of_a_later_release_asks_for_an_upgrade(packed):
    with pytest.raises(NewerRoster):
        Roster.unpack(packed)


@pytest.mark.parametrize(
    ("roster", "changes"),
    [
        (ROSTER, {5: {"jokers": True}}),
        (ROSTER, {5: {"jokers": False}}),
        (ROSTER, {0: 2}),
        (ROSTER, {0: 2, 7: []}),
        (ROSTER, {0: 2, 7: ["jokers"]}),
        (ROSTER, {0: 2, 7: ["talk"]}),
        (BLUFF, {0: 1}),
        (BLUFF, {0: 0}),
        (BLUFF, {7: ["jokers", "lead"]}),
        (BLUFF, {7: ["ranks", "lead", "jokers"]}),
        (BLUFF, {7: [1]}),
    ],
)
def test_features_that_are_not_those_of_the_rules_are_damage(roster, changes):
    with pytest.raises(Malformed) as refusal:
        Roster.unpack(changed(roster, changes))
    assert not isinstance(refusal.value, NewerRoster)


def test_a_rules_map_that_the_first_release_took_is_still_read():
    assert Roster.unpack(changed(ROSTER, {5: {"start_rank": 2.0}})).rules == HouseRules(1)
