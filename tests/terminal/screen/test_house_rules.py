"""Each way of playing, as the screen offers it."""

from itertools import product

import pytest

from p2pdoubt.rules.moves import Doubt, Pass, Play, Resign, Skip
from p2pdoubt.terminal.screen.toolkit.shortcuts import SWITCH_LAYOUT
from tests.terminal.screen.player import ScreenPlayer
from tests.terminal.staged import NAMES, cards

THREE, FOUR, FIVE, SEVEN = 2, 3, 4, 6


def after_a_claim_of_fours(hand_size=8, **rules):
    me = ScreenPlayer(NAMES[:2], jokers=True, hand_size=hand_size, **rules)
    return me.deal("AS 4C 4D 5S 7H 7D KH WR").play(2, FOUR)


@pytest.mark.parametrize(
    ("keys", "played", "rank"),
    [
        ("5 enter", "5S", FIVE),
        ("4 w enter", "4D WR", FOUR),
        ("tab tab enter", "5S", FIVE),
        ("k enter 3 enter", "KH", THREE),
        ("k enter k right enter", "KH", FIVE),
        ("5 n 4 enter", "5S", FOUR),
        ("k enter escape backspace 5 enter", "5S", FIVE),
    ],
)
def test_the_keys_that_pick_cards_also_name_their_rank(keys, played, rank):
    me = after_a_claim_of_fours(ranks="near").until_my_turn()
    assert "Play THREES, FOURS OR FIVES" in me.text()
    me.press(*keys.split())
    assert me.sent == [Play(cards(played), rank)]


def test_mixed_cards_say_how_to_name_their_rank_and_a_double_enter_names_none():
    me = after_a_claim_of_fours(ranks="near").until_my_turn()
    me.press("k", "7")
    assert "Fours or Fives? Press Enter, then its key." in me.text()
    me.press("enter", "enter", gap=0.1)
    assert "A rank's key changes it." in me.text()
    assert me.sent == []


def test_a_pass_may_be_made_ahead_and_the_pile_is_seen_to_go():
    me = after_a_claim_of_fours(ranks="same")
    assert "P pass" in me.text()
    me.press("p")
    assert me.sent == [Pass(1), Skip()]
    assert "All passed: 2 cards left the game." in me.text()
    assert "Ben to play: ANY RANK" in me.text()


def test_a_waiting_pass_says_so_and_a_seat_shows_that_it_has_passed():
    me = ScreenPlayer(ranks="same").deal().until_i_am_next(SEVEN)
    me.press("p")
    assert "Your pass goes out if nobody doubts" in me.text()
    me.settle()
    assert me.text().splitlines()[4].split()[0] == "passed"


def test_s_skips_where_the_table_allows_it():
    me = ScreenPlayer(skip=True, hand_size=3).deal("AS 9C KH").until_my_turn()
    assert "S skip" in me.text()
    me.press("s")
    assert me.sent == [Skip()]


@pytest.mark.parametrize("hand", [{}, {"hand_size": 50, "decks": 2}], ids=["fan", "stacks"])
def test_two_players_and_jokers_fit_every_window(hand):
    me = after_a_claim_of_fours(ranks="near", **hand).until_my_turn()
    for size, _panel in product([(40, 10), (60, 22), (80, 24), (120, 40)], ("off", "on")):
        text = me.text(*size)
        assert all(fact in text for fact in ("Ben", "Your turn", "W")), text
        assert "…" not in next(line for line in text.splitlines() if "Your turn" in line)
        me.press("i")


@pytest.mark.parametrize("keys", [("r", "y"), ("c-c", "r")])
def test_resigning_is_asked_about_first(keys):
    me = ScreenPlayer().deal().until_my_turn()
    me.press(keys[0])
    assert "stay for the rematch" in me.words()
    assert not me.sent
    me.wait(1)
    me.press(keys[1])
    assert me.sent == [Resign()]
    assert "You came 4th" in me.text()


def test_resigning_is_not_offered_while_nobody_could_hear_it():
    me = ScreenPlayer().deal().until_my_turn()
    me.lose("Ben")
    me.press("r")
    assert "Nobody else is in reach" in me.text()
    me.press("c-c")
    assert "Leave the game?" in me.text()
    assert "resign, and stay" not in me.text()


def test_another_layout_plays_or_is_told_to_switch():
    me = ScreenPlayer().deal().until_my_turn()
    me.press("ㅇ")
    assert SWITCH_LAYOUT in me.text()
    me.press("é", "Л", "enter")
    assert me.sent == [Play(cards("2H KH"))]


def test_a_pile_that_shrinks_is_counted_as_it_moves():
    me = ScreenPlayer(laptops=3).deal().play(3).play(1)
    me.order("Ben", Pass(2))
    me.lose("Ben")
    me.order("Dev", Doubt(2))
    assert "Chloe takes the pile." in me.watch_until("takes")
    me.go_on_without("Ben")
    assert "Chloe takes 1 card." in me.text()
