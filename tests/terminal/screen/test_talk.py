"""Talk, tells, the pause and the other ways in which a table is loud."""

import re

import pytest

from p2pdoubt.api.commands import AskMoreTime, Lift, Pause, Rematch, Say
from p2pdoubt.api.limits import LONGEST_SAYING
from p2pdoubt.rules.moves import Doubt
from p2pdoubt.session.talk import POPCORN, TAUNTS
from tests.sim.world import WATCHER
from tests.terminal.screen.player import ScreenPlayer
from tests.terminal.staged import NAMES

SIZES = [(80, 24), (120, 40)]


def about_to_answer():
    """I may doubt, and am next with a card picked, so that any key could do harm."""
    me = ScreenPlayer(doubt_time=30).deal().until_i_am_next()
    me.wait(1)
    me.press("k")
    return me


def bubbles(frame):
    """Gives the words in a bubble on each row, by where they begin."""
    found = {}
    for y, (glyphs, grounds) in enumerate(zip(frame.glyphs, frame.grounds, strict=True)):
        inside = [x for x, ground in enumerate(grounds) if ground == "bubble"]
        if inside:
            found[inside[0], y] = "".join(glyphs[x] for x in inside).strip()
    return found


def test_typing_plays_nothing_doubts_nothing_and_leaves_the_chance_in_sight():
    me = about_to_answer()
    me.press("/", *"Dude, 7 sevens? Да!", "tab")
    me.paste(" d\r\nd")
    for size in [*SIZES, (40, 10)]:
        assert re.search("Dev says: ONE THREE(?s:.*)Ctrl-D", me.text(*size))
    me.press("enter", "enter", "d", " ", gap=0.1)
    assert me.sent == [Say("Dude, 7 sevens? Да! d d")]
    me.wait(1)
    me.press("d")
    assert me.sent[1:] == [Doubt(3)]


@pytest.mark.parametrize("way", [("c-d",), ("escape", "d")])
def test_a_doubt_in_the_middle_of_a_line_keeps_the_draft(way):
    me = about_to_answer()
    me.press("/", *"no w")
    me.press(*way, "escape", "/", *"ay", "enter")
    assert me.sent == [Doubt(3), Say("no way")]


def test_a_click_is_not_typed():
    me = about_to_answer()
    me.press("/", "x")
    me.click("?")
    assert "How to play" in me.text()


def test_a_line_that_is_open_as_the_game_ends_stays_a_line():
    me = ScreenPlayer(max_plays=1).deal()
    me.press("/", "g")
    me.finish().press(*"ood, r?", "enter")
    assert me.sent == [Say("good, r?")]


def test_a_line_stops_at_the_limit_and_comes_back_if_it_is_refused():
    me = ScreenPlayer().deal()
    me.press("/")
    me.paste("x" * 2 * LONGEST_SAYING)
    assert f"{LONGEST_SAYING} at most" in me.text()
    me.order("Ana", *[Say("Blah")] * 10)
    me.press("enter", gap=0.01)
    assert "too much talk" in me.text()
    me.wait(1)
    me.press("/", "enter")
    assert me.sent == [Say("x" * LONGEST_SAYING)] * 2


@pytest.mark.parametrize("seats", [2, 4, pytest.param(10, marks=pytest.mark.long)])
def test_a_taunt_takes_one_key_and_shows_by_its_seat_for_a_while_on_every_page(seats):
    me = ScreenPlayer(NAMES[:seats], max_plays=1)
    for reach_the_page in (lambda: None, me.deal, lambda: me.finish().skip_the_show()):
        reach_the_page()
        me.says("Ben", "Fishy…")
        for size in SIZES:
            frame = me.frame(*size)
            [(x, y)] = [place for place, words in bubbles(frame).items() if words == "Fishy…"]
            nearby = [row[max(x - 32, 0) : x + 6] for row in frame.glyphs[max(y - 3, 0) : y + 2]]
            assert "Ben" in "".join(map("".join, nearby))
        me.press("Z")
        assert me.sent.pop() == Say(TAUNTS[-1])
        me.wait(8)
        assert not bubbles(me.frame())


def test_a_muted_player_is_not_shown_until_heard_again():
    me = ScreenPlayer().deal()
    me.says("Ben", "Before")
    me.press("m", "up", "up", "enter", "escape")
    assert not bubbles(me.frame())
    me.says("Ben", "Blah")
    me.says("Chloe", "Hello")
    assert "Blah" not in me.text()
    assert 'Chloe says: "Hello"' in me.text()
    me.press("m", "down", "down", "down", "enter", "m")
    me.says("Ben", "Sorry")
    assert 'Ben says: "Sorry"' in me.text()


def test_popcorn_is_offered_once_a_lie_has_got_through():
    me = ScreenPlayer().deal().until_my_turn().play("KH")
    me.press("!")
    assert not me.sent
    me.settle()
    assert "! Popcorn!" in me.watch_until("Your lie got through.")
    me.press("h")
    assert "Popcorn" not in me.text()
    me.press("!")
    assert not me.sent
    me.press("h", "!", "!")
    assert me.sent == [Say(POPCORN)]


@pytest.mark.parametrize(("keys", "rings"), [((), True), (("m", "enter", "escape"), False)])
def test_my_turn_rings_unless_the_bell_is_silenced(keys, rings):
    me = ScreenPlayer().deal()
    me.press(*keys)
    me.until_my_turn().frame()
    assert me.preferences.bell == me.navigator.wants_bell == rings
    assert me.title() == "Your turn"


def test_more_time_is_asked_for_up_to_the_limit():
    me = ScreenPlayer().deal()
    me.press("m", "down", *["enter"] * 4)
    assert me.sent == [AskMoreTime(seconds) for seconds in (5, 10, 15, 0)]


@pytest.mark.parametrize(("tells", "lifts"), [(True, [1]), (False, [])])
def test_only_my_turn_shows_that_i_lift_cards(tells, lifts):
    me = ScreenPlayer(tells=tells).deal()
    me.press("7", "7", "backspace", gap=1)
    assert not me.lifts
    me.until_my_turn().press("k", "backspace", "a", gap=1)
    assert me.lifts == lifts


@pytest.mark.parametrize("size", SIZES)
def test_another_player_is_seen_to_lift_put_back_and_think(size):
    me = ScreenPlayer().deal()
    me.order("Ben", Lift(3))
    me.watch_until("lifts 3", *size)
    me.order("Ben", Lift(2))
    me.watch_until("puts back", *size)
    assert "puts back" not in me.watch_until("lifts 2 · 6s", *size)


@pytest.mark.parametrize("cover", ["", "?", "l"])
def test_a_pause_names_who_made_it_and_the_same_key_ends_it(cover):
    me = ScreenPlayer().deal()
    me.press(cover, "p")
    assert "Paused by you" in me.text()
    me.press("p")
    me.order("Ben", Pause())
    assert "Paused by Ben" in me.text()
    assert me.sent == [Pause(True), Pause(False)]


def test_onlookers_are_named_in_the_help():
    me = ScreenPlayer().deal()
    me.arrive("Wu", WATCHER)
    me.arrive("Zed", WATCHER)
    me.order("Zed", Rematch())
    assert "Watching" not in me.text()
    me.press("?")
    assert "Watching: Wu." in me.watch_until("Waiting for the next game: Zed.", 80, 60)
