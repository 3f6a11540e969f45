"""Typed plays, the menu of rules, and the choice between screen and plain mode."""

import subprocess
import sys
from dataclasses import fields

import pytest

from p2pdoubt.rules.cards import IllegalMove
from p2pdoubt.rules.house import PRESETS, BadRules, HouseRules
from p2pdoubt.session.words.rule_menu import SETTINGS
from p2pdoubt.terminal.plain.typed import shouted_at, tidy, typed_play
from tests.terminal.staged import cards

HAND = cards("AS 2H 7S 7H 7D 10H 10S QD KH WR WB")
BY_FLAG = {setting.flag: setting for setting in SETTINGS}


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("7 7 k", "7S 7H KH"),
        ("7,7,K", "7S 7H KH"),
        ("77k", "7S 7H KH"),
        ("10h", "10H"),
        ("ten", "10S"),
        ("t 0", "10S 10H"),
        ("7 7s", "7S 7H"),
        ("two sevens and a king", "7S 7H KH"),
        ("two seven", "2H 7S"),
        ("Queen of Diamonds, 7♦", "QD 7D"),
        ("as", "AS"),
        ("a joker and a seven", "7S WR"),
        ("two jokers", "WR WB"),
        ("7wb", "7S WB"),
        (" “7  K”. ", "7S KH"),
        ("\uff17 'k'", "7S KH"),
    ],
)
def test_plays_are_read_as_people_type_them(line, meant):
    assert typed_play(tidy(line), HAND) == (cards(meant), None)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("9", "You hold no Nines"),
        ("k k", "only 1 of the Kings"),
        ("7c", "You do not hold the 7C"),
        ("banana", "'banana' is neither a card nor a command"),
        ("w w w", "only 2 of the jokers"),
        ("k as 7", "also the ace of spades"),
        ("11", "neither a card"),
        (", ,", "at least one card"),
    ],
)
def test_a_bad_play_names_the_cause(line, cause):
    with pytest.raises(IllegalMove, match=cause):
        typed_play(line, HAND)


@pytest.mark.parametrize(
    "line",
    [
        *("d", "D!", "Liar!!", "liar, liar, pants on fire", "Cheat", "B.S.", "bullshit", "Bluff"),
        *("I doubt it.", "You\u2019re lying", "that's a lie", "I call BS", "no way", "“doubt”"),
        "I don\u2019t believe you",
    ],
)
def test_what_people_shout_doubts(line):
    assert shouted_at(tidy(line), ["ben"]) == ""


@pytest.mark.parametrize(
    "line", ["", "7d", "ad", "7 d", "no", "no doubt", "ben", "a", "deal", "it"]
)
def test_nothing_else_does(line):
    assert shouted_at(tidy(line), ["ben"]) is None


def test_every_rule_is_offered_with_a_line_and_its_choices_come_round():
    assert {field.name.replace("_", "-") for field in fields(HouseRules)} <= BY_FLAG.keys()
    for setting in SETTINGS:
        assert len(setting.explanation) <= 74
        rules = HouseRules()
        assert setting.stepped(setting.stepped(rules, 1), -1) == rules != setting.stepped(rules, 1)


def test_the_named_games_come_first_each_with_its_line():
    game = SETTINGS[0]
    rules = HouseRules(ranks="down", teams=2)
    met = []
    assert game.shown(rules) == "mixed"
    for preset in PRESETS.values():
        rules = game.stepped(rules, 1)
        met.append(game.shown(rules))
        assert preset.line in game.explained(rules)
    assert (met, rules.teams) == (["I Doubt It", "BS", "Cheat", "Bluff"], 2)


@pytest.mark.parametrize(
    ("flag", "text"),
    [("max-cards", "0"), ("decks", "3"), ("teams", "1.5"), ("skip", "maybe"), ("doubt-time", "⓵")],
)
def test_an_impossible_rule_is_refused(flag, text):
    with pytest.raises(BadRules, match="not"):
        BY_FLAG[flag].typed(HouseRules(), text)


def test_plain_mode_is_light_and_a_pipe_is_no_screen():
    program = (
        "import sys, p2pdoubt.terminal.plain, p2pdoubt.terminal.abilities as terminal;"
        "print(terminal.has_screen(), 'prompt_toolkit' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", program]).split() == [b"False"] * 2
