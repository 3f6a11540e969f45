"""The table of options, the presets, and the sentences that come from them."""

from dataclasses import replace

import pytest

from p2pdoubt.rules.house import NO_CLOCK_S, PRESETS, USUAL, BadRules, HouseRules, preset_of
from p2pdoubt.rules.options import OPTIONS

OPTION = {option.name: option for option in OPTIONS}


def test_every_rule_has_an_option_whose_lines_fit():
    assert sorted(OPTION) == sorted(vars(USUAL))
    lines = [option.explanation for option in OPTIONS] + [p.line for p in PRESETS.values()]
    assert max(map(len, lines)) <= 76


@pytest.mark.parametrize("option", OPTIONS, ids=OPTION)
def test_every_choice_can_be_stepped_to_typed_and_told(option):
    value = usual = getattr(USUAL, option.name)
    told = {USUAL.differences()}
    while (value := option.stepped(value, 1)) != usual:
        assert option.parse(f" {option.shown(value).upper()} ") == value
        rules = replace(USUAL, **{option.name: value})
        assert rules.differences() not in told
        told.add(rules.differences())
        assert rules.describe() != USUAL.describe()
        assert max(map(len, rules.describe())) <= 80
    assert len(told) == len(option.words) + len(option.numbers)


@pytest.mark.parametrize(
    ("name", "text", "value"),
    [
        ("first", "Ace", "ace"),
        ("first", "dealer\u2019s  left", "left"),
        ("doubt_time", "2.5s", 2.5),
        ("doubt_time", "1e1", 10),
        ("max_plays", "1_000", 1000),
    ],
)
def test_a_value_as_people_type_it(name, text, value):
    assert OPTION[name].parse(text) == value


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("ranks", "", "Ranks can be up or down or near or same, not ''"),
        ("decks", "2s", "Decks can be auto or a number"),
        ("decks", "1.5", "whole number from 1 to 2, not 1.5"),
        ("max_plays", "9" * 5000, "can be off or a number|must be a whole number"),
        ("doubt_time", "nan", "from 0 to 3600 seconds"),
        ("doubt_time", "1.2.3", "can be a number"),
        ("doubt_time", "-1", "from 0 to 3600 seconds, not -1"),
    ],
    ids=lambda value: value[:12],
)
def test_a_value_that_means_nothing(name, text, cause):
    with pytest.raises(BadRules, match=cause):
        OPTION[name].parse(text)


def test_the_presets():
    assert {name: preset.applied() for name, preset in PRESETS.items()} == {
        "doubt": USUAL,
        "bs": HouseRules(start_rank=1, places=True),
        "cheat": HouseRules(ranks="near", sequence="flexible"),
        "bluff": HouseRules(ranks="same", lead="winner", jokers=True),
    }


def test_a_preset_replaces_any_other_and_keeps_the_clocks():
    for before in PRESETS.values():
        rules = before.applied(HouseRules(skip=True, doubt_time=9))
        for preset in PRESETS.values():
            assert preset_of(preset.applied(rules)) is preset
            assert preset.applied(rules).doubt_time == 9
    assert preset_of(HouseRules(ranks="down")) is None


def test_what_follows_from_the_number_of_players_is_no_difference():
    assert USUAL.for_seats(8).differences(8) == "The usual rules."
    assert HouseRules(decks=2).for_seats(4).differences(4) == "Tonight there are two decks."
    assert HouseRules(teams=3).differences(4).startswith("Tonight 3 teams")
    assert HouseRules(doubt_time=NO_CLOCK_S).differences() == "Tonight no clock runs on a doubt."
