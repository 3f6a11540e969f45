"""A lobby, by typed lines."""

import pytest

from p2pdoubt.api import commands
from p2pdoubt.api.commands import Editing, Leave, Rematch, SetRules
from p2pdoubt.api.events import TurnedAway
from p2pdoubt.rules.house import PRESETS, HouseRules
from tests.terminal.plain.player import PlainPlayer
from tests.terminal.staged import NAMES


@pytest.mark.parametrize(
    ("line", "order"),
    [
        ("set rules Bluff", SetRules(PRESETS["bluff"].applied(HouseRules(first="ace")))),
        ("rules “cheat”", SetRules(PRESETS["cheat"].applied(HouseRules(first="ace")))),
        ("set --hand-size=5", SetRules(HouseRules(first="ace", hand_size=5))),
        ("SET  Cards each  5", SetRules(HouseRules(first="ace", hand_size=5))),
        ("set jokers", SetRules(HouseRules(first="ace", jokers=True))),
        ("set first dealer\u2019s left", SetRules(HouseRules())),
        ("remove zoë", commands.Unseat(2)),
        ("move Dev to 1", commands.MoveSeat(3, 0)),
        ("Bot Easy.", commands.AddBot("easy")),
        ("wait", Editing(True)),
    ],
)
def test_the_host_is_understood(line, order):
    me = PlainPlayer(("Ana", "Ben", "Zoë", "Dev"), first="ace")
    me.type(line)
    assert me.sent == [order]


def test_the_host_hears_the_two_lengths_and_chooses_by_one_word():
    me = PlainPlayer()
    assert '"quick" takes about 6 min.' in me.heard()
    assert "each player is dealt" in me.type("quick")
    assert me.type("classic") == "The usual rules.\n"


def test_the_host_hears_why_a_rule_or_a_guest_is_refused():
    me = PlainPlayer(skip=True)
    assert "Skipping needs ranks that go up or down" in me.type("set ranks near")
    assert me.type("rules").startswith("set rules doubt: I Doubt It.")
    me.announce(TurnedAway("10.0.0.7"))
    assert "10.0.0.7 could not join: their p2pdoubt is too old" in me.heard()
    assert me.sent == []


def test_a_guest_hears_the_rules_and_who_will_start():
    heard = PlainPlayer(me=1, jokers=True).heard()
    assert "Tonight a joker is true as any rank." in heard
    assert "Ana will start the game." in heard


def after_a_game(*names, **table):
    me = PlainPlayer(*names, max_plays=1, **table).deal().finish()
    me.listen(5)
    return me


def test_a_guest_hears_every_turn_of_the_countdown():
    me = after_a_game(me=1)
    rules = HouseRules(jokers=True, teams=2)
    me.order("Ana", Rematch(), Editing(True), SetRules(rules), Editing(False))
    # On a virtual clock an update takes no time, so ten seconds may be rounded up.
    heard = me.heard().replace("11 s", "10 s").splitlines()
    assert [line for line in heard if not line.startswith("Players")] == [
        "The next deal starts in 10 s.",
        "The next deal waits while Ana changes the table.",
        rules.differences(),
        "The next deal starts in 10 s.",
    ]


def test_the_rematch_lobby_is_not_told_as_it_fills_but_at_each_change_after():
    me = PlainPlayer(max_plays=1, laptops=4).deal()
    me.heard()
    me.finish()
    assert "Players" not in me.heard() + me.listen(5)
    me.order("Dev", Leave())
    assert "Players: 1 Ana (you); 2 Ben; 3 Chloe.\n" in me.listen(2)


def test_one_who_asks_for_a_rematch_hears_that_nobody_came():
    me = PlainPlayer(NAMES[:2], max_plays=1).deal().finish()
    me.order("Ben", Leave())
    assert "A game needs 2 players" in me.listen(1) + me.type("rematch")
