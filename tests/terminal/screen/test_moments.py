"""What a player is told at the less common moments of a game, in any window."""

import re

import pytest

from p2pdoubt.api.commands import AskForStandIn, WaveOn
from p2pdoubt.api.ports import Advice
from p2pdoubt.rules.moves import Doubt
from tests.terminal.screen.player import ScreenPlayer
from tests.terminal.staged import NAMES

NARROW = [(60, 18), (40, 14), (40, 10)]


def prompts(me):
    """Gives the rows just above the keys, in each narrow window."""
    return [" ".join(me.text(*size).splitlines()[-3:-1]) for size in NARROW]


@pytest.mark.parametrize(("gone", "blame"), [(["Chloe"], "without"), (["Ben", "Chloe"], "Wi-Fi")])
def test_a_narrow_window_cuts_no_prompt_short(gone, blame):
    me = ScreenPlayer(NAMES[:3], laptops=3, coached=False).deal().play()
    said = prompts(me)
    said += prompts(me.until_my_turn())
    me.press("4")
    said += prompts(me)
    me.press("escape")
    me.lose(*gone)
    said += prompts(me)
    me.watch_until("Go on without them")
    assert all(blame in text and "?" in text for text in prompts(me))
    assert not [text for text in said + prompts(me) if "…" in text]


def test_someone_who_is_out_is_told_why_the_game_goes_on():
    me = ScreenPlayer(places=True, hand_size=2).deal().play(1).play(2).play(1).play(2)
    me.settle()
    assert "You came 2nd. The others play on" in me.text()
    assert "You out, 2nd  ► Ben 1!  Chloe out" in me.text(50, 14)
    me.press("c-c")
    assert "Your place stands." in me.text()


def test_a_seat_is_seen_to_let_a_play_go_but_a_teammate_is_not():
    me = ScreenPlayer(teams=2).deal().play()
    me.press(" ")
    me.order("Dev", WaveOn(1))
    statuses = next(line for line in me.text().splitlines() if "just played" in line)
    assert statuses.count("let it go") == 1


def test_a_wait_for_someone_away_names_them_and_the_key():
    me = ScreenPlayer(NAMES[:3], laptops=3).deal()
    me.lose("Ben")
    assert "The table waits for Ben. X goes on without them." in me.text()
    me.press("x")
    assert "Ben is away. Go on without them?" in me.text()


def test_a_slow_player_is_offered_a_bot():
    me = ScreenPlayer().deal()
    assert "without" not in me.watch_until("Ben is not moving. A bot can play")
    me.press("b")
    assert me.sent == [AskForStandIn((1,))]


def test_an_idle_player_is_warned_of_a_bot():
    me = ScreenPlayer().deal().until_my_turn()
    assert "a bot may play for you" in me.watch_until("Make your move").splitlines()[0]


def test_the_turn_clock_counts_down_and_drops_my_picks():
    me = ScreenPlayer(turn_time=20).deal().until_my_turn()
    me.press("k")
    assert "You play Fours now" in me.text()
    assert re.search("━+─+ 5s", me.watch_until(" 5s"))
    assert "K♥ as" not in me.watch_until("Your time ran out")


@pytest.mark.parametrize("size", [(120, 40), (80, 24), (40, 24)])
def test_no_count_gives_the_verdict_away_while_the_cards_turn(size):
    me = ScreenPlayer().deal().play("AH AD")
    me.doubt("Chloe")
    me.wait(1)
    assert "15" not in me.text(*size)
    assert "15" in me.watch_until("Chloe takes 2 cards", *size)


def test_a_narrow_window_shows_each_way_to_leave_whole_and_the_claim_once():
    me = ScreenPlayer().deal().play(2)
    me.press("c-c")
    text = me.text(40, 24)
    assert "…" not in text
    assert "p2pdoubt resume" in me.words(40, 24)
    assert text.count("TWO ACES") == 1
    assert "Esc    stay" in me.text(40, 10)


@pytest.mark.parametrize("size", [(120, 40), (80, 24), (40, 14)])
def test_true_and_false_last_cards_look_alike_until_they_turn(size):
    def doubted(last_cards):
        me = ScreenPlayer(hand_size=2).deal(bens=last_cards).play(2)
        me.doubt("Ana")
        me.wait(0.5)
        return me

    true, false = doubted("AH AD"), doubted("KS KD")
    assert true.view.result
    assert (true.text(*size), true.title()) == (false.text(*size), false.title())
    false.watch_until("Ben takes 2 cards", *size)
    true.watch_until("Ben wins!", *size)
    assert true.title() == "Game over"


def test_turning_cards_never_hold_up_the_next_chance_to_doubt():
    me = ScreenPlayer().deal().play("AH KD")
    me.doubt("Chloe")
    text = me.play().text()
    assert all(fact in text for fact in ("Chloe says: ONE TWO", "LIE!", "Ben takes 2 cards"))


@pytest.mark.parametrize("size", [(120, 40), (80, 24), (50, 24)])
def test_the_panel_keeps_track_of_what_i_saw_when_asked(size):
    me = ScreenPlayer().deal().play("AH KD")
    me.doubt("Chloe")
    me.until_my_turn().play("9C")
    assert "In this pile" not in me.text(*size)
    me.press("i")
    for fact in ("Chloe: one Two", "You: one Four (9♣)", "Ben: A♥ K♦"):
        assert fact in me.text(*size)
    me.press("h")
    assert "9♣" not in me.text(*size)


def test_a_pile_too_long_for_the_panel_is_whole_in_the_log():
    me = ScreenPlayer().deal()
    for _ in range(14):
        me.play()
    me.press("i")
    assert "L shows it all" in me.text()
    me.press("l")
    assert me.text().count(": one ") == 14


def test_practice_has_advice_and_no_check_words():
    me = ScreenPlayer(NAMES[:1], bots=1, practice=True).deal()
    me.advise = lambda updates: Advice(Doubt(updates[-1].view.game.game.plays), "It is a lie.")
    assert me.view.words not in me.watch_until("Your turn")
    me.press("e", "k")
    assert "The expert would doubt it. It is a lie." in me.text()
    assert "The expert" not in me.play().text()
