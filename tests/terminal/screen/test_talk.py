"""Talk, tells, the pause and the other ways in which a table is loud."""

import re
import time
from dataclasses import replace

import pytest

from p2pdoubt.api.commands import AskMoreTime, Pause, Say
from p2pdoubt.api.events import Lifted, Paused, Refused
from p2pdoubt.api.limits import LONGEST_SAYING
from p2pdoubt.api.views import Onlooker, Pausing, TableView
from p2pdoubt.rules.moves import Doubt
from p2pdoubt.session.talk import POPCORN, TAUNTS
from p2pdoubt.terminal.screen.toolkit.theme import seat_ink
from tests.terminal.staged import NAMES, Stagehand, cards

SIZES = [(80, 24), (120, 40)]


def about_to_answer():
    """I may doubt, and am next with a card picked, so that any key could do harm."""
    table = Stagehand()
    for _ in range(3):
        table.play(1)
    table.wait(1)
    table.press("k")
    return table


def bubbles(frame):
    """The words in a bubble on each row, by where they begin."""
    found = {}
    for y, (glyphs, grounds) in enumerate(zip(frame.glyphs, frame.grounds, strict=True)):
        inside = [x for x, ground in enumerate(grounds) if ground == "bubble"]
        if inside:
            found[inside[0], y] = "".join(glyphs[x] for x in inside).strip()
    return found


def test_typing_plays_nothing_doubts_nothing_and_leaves_the_chance_in_sight():
    table = about_to_answer()
    table.press("/", *"Dude, 7 sevens? Да!", "tab")
    table.page.paste(" d\r\nd")
    for size in [*SIZES, (40, 10)]:
        assert re.search("Dev says: ONE THREE(?s:.*)Ctrl-D", table.text(*size))
    table.press("enter", "enter", "d", " ", gap=0.1)
    assert table.sent == [Say("Dude, 7 sevens? Да! d d")]
    table.wait(1)
    table.press("d")
    assert table.sent[1:] == [Doubt(3)]


@pytest.mark.parametrize("way", [("c-d",), ("escape", "d")])
def test_a_doubt_in_the_middle_of_a_line_keeps_the_draft(way):
    table = about_to_answer()
    table.press("/", *"no w")
    table.press(*way, "escape", "/", *"ay", "enter")
    assert table.sent == [Doubt(3), Say("no way")]


def test_a_click_is_not_typed():
    table = about_to_answer()
    table.press("/", "x")
    table.page.click("?")
    assert "How to play" in table.text()


def test_a_line_that_is_open_as_the_game_ends_stays_a_line():
    table = Stagehand()
    table.press("/", "g")
    table.show_lobby(over_results=True)
    table.press(*"ood, r?", "enter")
    assert table.sent == [Say("good, r?")]


def test_a_line_stops_at_the_limit_and_comes_back_if_it_is_refused():
    table = Stagehand()
    table.press("/", *"x" * 2 * LONGEST_SAYING)
    assert f"{LONGEST_SAYING} at most" in table.text()
    table.press("enter")
    table.tell(Refused("That is too much talk at once."))
    table.wait(1)
    table.press("/", "enter")
    assert table.sent == [Say("x" * LONGEST_SAYING)] * 2


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("seats", [2, 4, 10])
@pytest.mark.parametrize("page", ["game", "lobby", "results"])
def test_a_taunt_takes_one_key_and_shows_by_its_seat_for_a_while(page, seats, size):
    table = Stagehand(NAMES[:seats])
    table.says(1, "Fishy…")
    if page != "game":
        table.show_lobby(over_results=page == "results")
    table.press("Z")
    assert table.sent == [Say(TAUNTS[-1])]
    frame = table.frame(*size)
    [(x, y)] = [place for place, words in bubbles(frame).items() if words == "Fishy…"]
    nearby = [row[max(x - 32, 0) : x + 6] for row in frame.glyphs[max(y - 3, 0) : y + 2]]
    assert "Ben" in "".join(map("".join, nearby))
    assert not bubbles(table.frame(*size, later=60))


def test_a_muted_player_is_not_shown_until_heard_again():
    table = Stagehand()
    table.says(1, "Before")
    table.press("m", "down", "down", "enter", "escape")
    assert not bubbles(table.frame())
    table.says(1, "Blah")
    table.says(2, "Hello")
    assert "Blah" not in table.text()
    assert 'Chloe says: "Hello"' in table.text()
    table.press("m", "down", "down", "enter", "m")
    table.says(1, "Sorry")
    assert 'Ben says: "Sorry"' in table.text()


def test_popcorn_is_offered_once_a_lie_has_got_through():
    table = Stagehand()
    table.reach_my_turn()
    game = table.game.play(0, 1)
    table.tell(replace(game.events[0], cards=cards("KH")), game=game, my_turn=False)
    table.press("!")
    assert not table.sent
    table.step(game.call(()))
    assert "Press ! to shout" in table.text(later=10)
    table.press("h")
    assert "Popcorn" not in table.text()
    table.press("!")
    assert not table.sent
    table.press("h", "!", "!")
    assert table.sent == [Say(POPCORN)]


def test_the_bell_is_silenced_and_that_is_remembered():
    table = Stagehand()
    table.press("m", "enter", "escape")
    table.reach_my_turn()
    assert not table.preferences.bell
    assert not table.navigator.wants_bell
    assert table.page.title() == "Your turn"


def test_more_time_is_asked_for_up_to_the_limit():
    table = Stagehand()
    table.table = TableView(extra_doubt_s=5)
    table.tell()
    table.press("m", "down")
    for _ in range(3):
        table.press("enter")
        table.table = TableView(extra_doubt_s=table.sent[-1].seconds)
        table.tell()
    assert table.sent == [AskMoreTime(10), AskMoreTime(15), AskMoreTime(0)]


@pytest.mark.parametrize(("tells", "lifts"), [(True, [1]), (False, [])])
def test_only_my_turn_shows_that_i_lift_cards(tells, lifts):
    table = Stagehand(tells=tells)
    table.press("7", "7", "backspace")
    assert not table.lifts
    table.reach_my_turn()
    table.press("k", "backspace", "a", gap=1)
    assert table.lifts == lifts


@pytest.mark.parametrize("size", SIZES)
def test_another_player_is_seen_to_lift_put_back_and_think(size):
    table = Stagehand()
    table.tell(Lifted(1, 3), lifted=3, thinking_since=time.monotonic())
    assert "lifts 3" in table.text(*size)
    table.tell(Lifted(1, 2, 1), lifted=2)
    assert "puts back" in table.text(*size, later=0)
    assert re.search(r"lifts 2 · 6\ds", table.text(*size, later=60))


@pytest.mark.parametrize("cover", ["", "?", "l"])
def test_a_pause_names_who_made_it_and_the_same_key_ends_it(cover):
    table = Stagehand()
    table.press(cover, "p")
    table.tell(Paused(True, 1, "Ben"), pause=Pausing(1, time.monotonic() + 300))
    assert "Paused by Ben" in table.text()
    table.press("p")
    assert table.sent == [Pause(True), Pause(False)]


def test_onlookers_are_named_and_one_who_waits_is_told_so():
    table = Stagehand()
    table.table = TableView(onlookers=(Onlooker("Wu", False), Onlooker("Zed", True)))
    table.tell()
    assert "Watching" not in table.text()
    table.press("?")
    assert "Watching: Wu. Waiting for the next game: Zed." in table.text(80, 60)
    table.press("?")
    table.table = TableView(in_next_game=True)
    table.tell(me=None, hand=())
    assert "are in the next one" in table.text()


def test_each_seat_has_a_colour_of_its_own():
    inks = {ink for row in Stagehand(NAMES).frame().inks for ink in row}
    assert set(map(seat_ink, range(10))) <= inks
