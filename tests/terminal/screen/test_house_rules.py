"""Each way of playing, as the screen offers it."""

from itertools import product

import pytest

from p2pdoubt.api.commands import PlayAhead
from p2pdoubt.rules.moves import Pass, Play, Resign, Skip
from p2pdoubt.terminal.screen.toolkit.keys import SWITCH_LAYOUT
from tests.terminal.staged import HUNDRED_CARDS, NAMES, Stagehand, cards

THREE, FOUR, FIVE, SEVEN = 2, 3, 4, 6
HAND = cards("AS 4C 4D 5S 7H 7D KH WR")


def after_a_claim_of_fours(hand=HAND, *, settled=True, **rules):
    table = Stagehand(NAMES[:2], hand, jokers=True, **rules)
    table.step(table.game.play(1, 2, FOUR))
    if settled:
        table.step(table.game.call(()))
    return table


@pytest.mark.parametrize(
    ("keys", "played", "rank"),
    [
        ("5 enter", "5S", FIVE),
        ("4 w enter", "4D WR", FOUR),
        ("tab enter", "4C 4D", FOUR),
        ("tab tab enter", "5S", FIVE),
        ("k enter 3 enter", "KH", THREE),
        ("k enter k right enter", "KH", FIVE),
        ("5 n 4 enter", "5S", FOUR),
        ("k enter escape backspace 5 enter", "5S", FIVE),
    ],
)
def test_a_rank_is_asked_for_only_when_the_cards_leave_it_open(keys, played, rank):
    table = after_a_claim_of_fours(ranks="near")
    assert "Play THREES, FOURS OR FIVES" in table.text()
    table.press(*keys.split())
    assert table.sent == [Play(cards(played), rank)]


def test_a_rank_that_is_too_far_is_refused():
    table = after_a_claim_of_fours(ranks="near")
    table.press("k", "enter", "k")
    assert "You can claim Threes, Fours or Fives." in table.text()


def test_a_rank_is_named_ahead_too():
    table = after_a_claim_of_fours(ranks="near", settled=False)
    table.press("k", "enter")
    table.tell()
    table.press("3", "enter")
    assert table.sent == [PlayAhead(Play(cards("KH"), THREE))]


def test_tab_takes_a_joker_only_when_nothing_else_is_true():
    table = after_a_claim_of_fours(cards("KH WR WB"), ranks="same")
    table.press("tab")
    assert 'W★ as "one Four"' in table.text()


def test_a_pass_may_be_made_ahead_and_the_pile_is_seen_to_go():
    table = after_a_claim_of_fours(ranks="same", settled=False)
    assert "Or P passes" in table.text()
    table.press("p")
    assert "Your pass goes out if nobody doubts" in table.text()
    table.step(table.game.call(()))
    assert table.sent == [Pass(1), Skip()]
    table.step(table.game.skip(0))
    assert "All passed: 2 cards left the game." in table.text()
    assert "Ben to play ANY RANK" in table.text()


def test_a_seat_shows_that_it_has_passed():
    table = Stagehand(ranks="same")
    table.step(table.game.play(1, 1, SEVEN))
    table.step(table.game.call(()).skip(2))
    assert "passed" in table.text().splitlines()[4]


@pytest.mark.parametrize("hand", [HAND, (*HUNDRED_CARDS, *cards("WR WB"))], ids=["fan", "stacks"])
def test_two_players_and_jokers_fit_every_window(hand):
    table = after_a_claim_of_fours(hand, ranks="near")
    for size, _panel in product([(40, 10), (60, 22), (80, 24), (120, 40)], ("off", "on")):
        text = table.text(*size)
        assert all(fact in text for fact in ("Ben", "YOUR TURN", "W")), text
        assert "…" not in next(line for line in text.splitlines() if "YOUR TURN" in line)
        table.press("i")


@pytest.mark.parametrize("keys", [("r", "y"), ("c-c", "r")])
def test_resigning_is_asked_about_first(keys):
    table = Stagehand()
    table.reach_my_turn()
    table.tell(may_resign=True)
    table.press(keys[0])
    assert "stay for the rematch" in table.text()
    assert not table.sent
    table.wait(1)
    table.press(keys[1])
    assert table.sent == [Resign()]
    table.step(table.game.resign(0))
    assert "You came 4th" in table.text()


def test_resigning_is_not_offered_where_a_laptop_does_not_know_it():
    table = Stagehand()
    table.reach_my_turn()
    table.tell(no_resigning="Ben has an older p2pdoubt.")
    table.press("r")
    assert "older p2pdoubt" in table.text()
    table.press("c-c")
    assert "resign" not in table.text()


def test_another_layout_plays_or_is_told_to_switch():
    table = Stagehand()
    table.reach_my_turn()
    table.press("ㅇ")
    assert SWITCH_LAYOUT in table.text()
    table.press("é", "Л", "enter")
    assert table.sent == [Play(cards("2H KH"))]


def test_a_pile_that_shrinks_is_counted_as_it_moves():
    table = Stagehand()
    table.play(3)
    table.play(1)
    table.step(table.game.call([3]))
    table.step(table.game.show(cards("KS")))
    assert "Chloe takes the pile." in table.text(later=4)
    table.step(table.game.remove([1]))
    table.step(table.game.pick_up())
    assert "LIE!  Chloe takes 1 card." in table.text()
