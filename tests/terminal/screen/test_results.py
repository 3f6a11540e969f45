"""After a game: the show, the players' table, the story, the replay and the podium."""

import re

import pytest

from p2pdoubt.api.commands import OpenCards, Rematch, SkipShow, Unseat
from p2pdoubt.rules.house import PRESETS
from p2pdoubt.rules.moves import Resign
from p2pdoubt.session.words import story
from p2pdoubt.session.words.voice import voice_of
from p2pdoubt.terminal.screen.toolkit.art import card_text
from tests.terminal.screen.player import ScreenPlayer
from tests.terminal.staged import NAMES

SEVEN = 6


def after_three_plays(**table):
    """Ben wins on an unseen lie, Chloe is caught by Dev, and Dev's play stays face down."""
    me = ScreenPlayer(max_plays=3, **table).deal(bens="2S 3S 4S").play("2S 3S 4S").play()
    me.doubt("Dev")
    return me.finish()


def with_open_hands(me):
    for player in me.players:
        me.order(player.name, OpenCards())
    return me.skip_the_show()


def test_i_shows_each_players_figures_and_marks_lies_that_may_be_more():
    me = after_three_plays().skip_the_show()
    me.order("Ben", OpenCards())
    assert "Plays" not in me.text()
    assert re.search("Dev .* Lie detector", me.text())
    me.press("i")
    text = me.text()
    assert re.search("Plays +Lies +Caught +Doubts +Right", text)
    assert re.search(r"Ben .* 1 +1 +0 +0 +0", text)
    assert re.search(r"Chloe .* 1 +1 +1 +0 +0", text)
    assert re.search(r"Dev .* 1 +\? +0 +1 +1", text)
    assert "Hands still closed: Chloe and Dev." in text


def test_the_show_has_the_winner_then_the_reel_then_an_award_for_each():
    me = after_three_plays()
    assert "Places" not in me.watch_until("★ Ben wins! ★")
    assert "LIE!" not in me.watch_until("Chloe says: ONE TWO")
    me.watch_until("LIE!  Dev doubted, and Chloe took 4 cards.")
    for award in ("You never made anyone", "Dev caught 1 lie.", "Ben put down 3 cards at once."):
        assert "Places" not in me.watch_until(award)
    assert "Proven between the laptops" in me.watch_until("Places")


def test_the_hosts_space_skips_one_part_even_if_doubled_and_later_plays_the_reel_again():
    me = after_three_plays()
    me.watch_until("Space skip ahead")
    me.press(" ", " ", gap=0.1)
    assert me.sent == [SkipShow(1)]
    assert "Chloe says: ONE TWO" in me.text()
    me.watch_until("Places")
    me.order("Ben", OpenCards())
    me.press(" ")
    assert "Ben says: THREE ACES" in me.text()


def test_a_guest_cannot_skip_the_show():
    me = after_three_plays(me=1)
    assert "skip ahead" not in me.watch_until("You win!")
    me.press(" ")
    assert "The host can skip ahead." in me.text()


def test_a_champion_is_crowned_and_r_asks_for_the_rematch_from_the_podium():
    me = ScreenPlayer(max_plays=1)
    me.press("tab", "down", "down", "1", "tab")
    me.deal().finish().skip_the_show()
    assert all(fact in me.text() for fact in ("Ben is the champion!", "R rematch"))
    me.press("r")
    assert me.sent == [Rematch()]


@pytest.mark.long
def test_ten_players_in_teams_fit_with_the_whole_story():
    me = ScreenPlayer(NAMES, teams=2, max_plays=12).deal().play("AH AD")
    me.doubt("Chloe")
    me.play(2).doubt("Dev")
    me.play(3).finish().skip_the_show()
    assert "9 hands are closed." in me.text()
    with_open_hands(me)
    told = story.highlights(me.view.result, me.game, voice_of(me.view))
    assert len(told) == 5
    for size in (80, 24), (120, 40):
        text = me.text(*size)
        assert re.search(r"Team [AB] wins(?s:.*)10th \[[AB]\] ", text)
        for fact in (*(each.title for each in told), "rematch", "Esc leave"):
            assert fact in text


def test_a_long_line_of_the_story_is_folded_where_there_is_room():
    eight = "3S 3H 3D 3C JS JH JC QC"
    me = ScreenPlayer(max_plays=1, max_cards=8).deal(bens=eight).play(eight).finish()
    me.order("Ben", OpenCards())
    assert "J♣ Q♣ as eight Aces." in me.skip_the_show().words(60, 24)
    assert "still closed" in me.text(60, 24)


def test_one_key_opens_cards_that_i_keep_closed():
    me = ScreenPlayer(max_plays=1)
    me.press("m", "down", "down", "enter", "escape")
    me.deal().finish().skip_the_show()
    assert "Hands still closed: you, Ben" in me.text()
    me.press("o")
    assert "Hands still closed: Ben" in me.text()


def test_hands_stay_closed_while_a_removed_laptop_may_be_playing():
    me = ScreenPlayer(NAMES[:3], laptops=3, max_plays=1).deal()
    me.lose("Chloe")
    me.go_on_without("Chloe")
    text = me.finish().skip_the_show().text()
    assert "Hands stay closed: Chloe may still be playing." in text
    assert "open my cards" not in text


def test_each_line_of_the_story_jumps_to_its_play():
    me = with_open_hands(after_three_plays())
    told = story.highlights(me.view.result, me.game, voice_of(me.view))
    assert len(told) > 2
    for number, highlight in enumerate(told, 1):
        frame = me.frame()
        rows = ["".join(row) for row in frame.glyphs]
        row = next(y for y, row in enumerate(rows) if f"{highlight.title}:" in row)
        me.press(frame.key_at(20, row))
        really = " ".join(map(card_text, highlight.play.cards))
        assert re.search(rf"Really {really}: .*\n(?s:(?!played).)*$", me.text())
        jumped = me.text()
        me.press("home", str(number))
        assert me.text() == jumped
        me.press("escape")


def test_the_replay_plays_by_itself_until_a_key_stops_it():
    me = after_three_plays().skip_the_show()
    me.press("v")
    assert " 1/" in me.text()
    me.press(" ")
    assert "Space pause" in me.watch_until(" 3/")
    me.press("left")
    me.wait(5)
    assert " 2/" in me.text()
    me.press(" ")
    assert re.search(r" (\d+)/\1 ", me.watch_until("Space play"))


def test_a_replay_shows_jokers_passes_and_cleared_piles():
    me = ScreenPlayer(**PRESETS["bluff"].values, max_plays=2).deal(bens="WR").play("WR", SEVEN)
    for _ in range(3):
        me.skip()
    me.play(1, SEVEN)
    me.settle()
    me = with_open_hands(me.finish())
    me.press("v")
    pages = []
    while not re.search(r" (\d+)/\1 ", "".join(pages[-1:])):
        pages.append(me.text())
        me.press("right")
    for fact in ("a joker is true", "W★", " passed.", "left the game unseen"):
        assert fact in "".join(pages)


def test_a_resignation_is_in_the_places_and_in_the_replay():
    me = ScreenPlayer(max_plays=1).deal()
    me.order("Ben", Resign())
    assert re.search("4th Ben +resigned", me.finish().skip_the_show().text())
    me.press("v", "right")
    assert "Ben resigned, in 4th place" in me.text()


def shut_out():
    """The host has taken my seat away, so the table is closed to me."""
    me = ScreenPlayer(NAMES[:2], me=1, max_plays=1).deal().finish().skip_the_show()
    me.order("Ana", Unseat(1))
    me.until(lambda: me.me.problem)
    return me


def test_why_the_table_closed_comes_back_after_any_other_notice():
    me = shut_out()
    for keys in ("what", "ก", "q", "o"):
        me.press(*keys, gap=0.05)
        me.wait(1.5)
        assert me.me.problem not in me.words()
        me.watch_until(me.me.problem)


def test_results_stay_when_the_table_has_closed_and_the_podium_follows():
    me = shut_out()
    assert all(fact in me.words() for fact in (me.me.problem, "Places"))
    me.press("c-c")
    assert "Tonight's podium, after 1 game" in me.text()
    assert "1st  1 win" in me.text()
    assert not me.navigator.done
    me.press("enter")
    assert (me.navigator.done, me.navigator.problem) == (True, None)


def test_a_cheat_is_named():
    me = ScreenPlayer(NAMES[:3], laptops=3).deal()
    ben = me.player("Ben")
    ben.inject(ben.sign(["no such move"]))
    text = me.watch_until("Cheating, and proven: Ben")
    assert re.search("Ben +cheated", text)
