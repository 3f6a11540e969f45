"""What each key sends during a game."""

import pytest

from p2pdoubt.api.commands import (
    AnswerVote,
    AskMoreTime,
    Leave,
    LetBotPlay,
    Pause,
    PlayAhead,
    TakeBack,
    WaveOn,
)
from p2pdoubt.rules.moves import Doubt, Play
from p2pdoubt.session.game.controls import CLAIM_JUST_CHANGED, DOUBT_GUARD_S
from tests.terminal.screen.player import ScreenPlayer
from tests.terminal.staged import NAMES, cards


@pytest.mark.parametrize(
    ("keys", "played"),
    [
        ("7 7 K", "7S 7H KH"),
        ("0", "10S"),
        ("T t", "10S 10H"),
        ("1 0", "10S"),
        ("1 0 1 0", "10S 10H"),
        ("q", "QS"),
        ("7 k backspace", "7S"),
        ("7 k escape a", "AS"),
        ("k tab", "4C 4D"),
        ("right right up left up down", "2H"),
        ("left up", "KH"),
    ],
)
def test_keys_pick_cards(keys, played):
    me = ScreenPlayer().deal().until_my_turn()
    me.press(*keys.split(), "enter", "enter")
    assert me.sent == [Play(cards(played))]


def test_a_refused_key_names_the_cause_for_a_while():
    me = ScreenPlayer().deal().until_my_turn()
    me.press("3")
    assert "You have no Threes" in me.text()
    assert "You have no Threes" not in me.watch_until("Pick cards to play as Fours")


def test_a_click_picks_a_card_and_another_puts_it_back():
    me = ScreenPlayer().deal().until_my_turn()

    def click_the_king():
        frame = me.frame()
        y = next(y for y in range(17, 22) if "K" in frame.glyphs[y][70:])
        me.click(frame.key_at(frame.glyphs[y].index("K", 70), y))

    click_the_king()
    assert 'K♥ as "one Four"' in me.text()
    click_the_king()
    assert "K♥ as" not in me.text()


def test_a_waiting_play_is_taken_back():
    me = ScreenPlayer().deal().until_i_am_next()
    play = Play(cards("KH"))
    me.press("k", "enter")
    assert "Bksp take it back" in me.text()
    me.press("backspace", "enter")
    assert me.sent == [PlayAhead(play), TakeBack(), PlayAhead(play)]


def test_a_play_that_a_pause_refuses_keeps_its_picks():
    me = ScreenPlayer().deal().until_my_turn()
    me.order("Ben", Pause())
    me.press("k", "enter")
    assert "The game is paused" in me.text()
    me.watch_until('K♥ as "one Four"')
    assert me.sent == []


@pytest.mark.parametrize("cover", ["?", "l", "m", "c-c"])
@pytest.mark.parametrize(("key", "answer"), [("D", Doubt(1)), (" ", WaveOn(1))])
def test_a_play_can_be_answered_once_under_any_cover(cover, key, answer):
    me = ScreenPlayer().deal().play(2)
    me.wait(DOUBT_GUARD_S)
    me.press(cover)
    assert "Ben says: TWO ACES" in me.text()
    assert "I doubt it!" in me.text().splitlines()[-2]
    me.press(key, key)
    assert me.sent == [answer]


def test_a_doubt_just_after_the_claim_changed_is_ignored():
    me = ScreenPlayer().deal().play()
    me.press("d")
    assert not me.sent
    assert CLAIM_JUST_CHANGED in me.text()


@pytest.mark.parametrize("text", ["d", " ", "77\r", "a long message, doubtless\r\n"])
def test_pasted_text_plays_nothing_and_doubts_nothing(text):
    me = ScreenPlayer().deal().until_i_am_next()
    me.wait(1)
    me.paste(text)
    assert "Pasted text plays nothing" in me.text()
    me.wait(4)
    assert ("7♠ 7♥ as" in me.text()) == (text == "77\r")
    assert not me.sent


def test_hiding_the_hand_leaves_no_card_of_mine_on_the_screen():
    me = ScreenPlayer().deal(bens="AH AD 9D").play("9D").until_my_turn().play("KH")
    me.doubt("Ben")
    me.wait(7)
    me.press("k", "l")
    assert "In the pile: Ben 9♦ (a lie, as Aces)" in me.text()
    me.press("h", "l", "h")
    for page in ("table", "log"):
        for secret in ("9♦", "7♥", "♣", "In the pile", "a lie", "You hold"):
            assert secret not in me.text(), page
        me.press("l")


@pytest.mark.parametrize(("key", "agree"), [("y", True), ("n", False)])
def test_the_vote_is_answered_and_goes_away(key, agree):
    me = ScreenPlayer(NAMES[:3], laptops=3).deal()
    me.lose("Chloe")
    assert "away 0:1" in me.watch_until("Chloe is away. Go on without them?")
    assert me.navigator.wants_bell
    me.press(key)
    assert me.sent == [AnswerVote((2,), agree)]
    assert "Go on without them?" not in me.text()


@pytest.mark.parametrize(
    ("key", "sent"),
    [("y", [Leave()]), ("b", [LetBotPlay()]), ("c-c", [Leave(keep_seat=True)]), ("escape", [])],
)
def test_ctrl_c_asks_first_and_names_the_bots_that_would_leave(key, sent):
    me = ScreenPlayer(NAMES[:2], bots=1).deal()
    me.press("c-c")
    assert "runs Bolt" in me.words()
    assert not me.sent
    me.press(key)
    assert me.sent == sent


def test_a_laptop_that_hears_nobody_suspects_its_own_network():
    me = ScreenPlayer().deal()
    me.world.split([me.me])
    assert "Go on without them all?" in me.watch_until("check your own Wi-Fi")


def test_the_theme_is_switched_and_remembered():
    me = ScreenPlayer().deal()
    me.press("m", "up", "enter")
    assert me.navigator.theme == me.preferences.theme == "light"


@pytest.mark.parametrize(("key", "shouts"), [("d", True), (" ", False)])
def test_my_doubt_shows_before_the_others_have_answered(key, shouts):
    me = ScreenPlayer().deal().until_i_am_next()
    me.world.split([me.me])
    me.wait(1)
    me.press(key)
    assert ("You:  I DOUBT IT!" in me.text()) == shouts


@pytest.mark.parametrize(
    ("key", "seconds"), [("right", 5), ("enter", 5), ("row:1", 5), ("left", 15)]
)
def test_the_menu_steps_a_value_either_way(key, seconds):
    me = ScreenPlayer().deal()
    me.press("m", "down", key)
    assert me.sent == [AskMoreTime(seconds)]
