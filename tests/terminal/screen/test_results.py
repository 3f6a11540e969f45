"""After a game: the players' table, the story, opening, the reel, the replay and the podium."""

import re
from dataclasses import replace
from itertools import product

import pytest

from p2pdoubt.api.commands import OpenCards
from p2pdoubt.api.events import Closed, Update
from p2pdoubt.api.views import Ending, PlayFact, Result, TableView
from p2pdoubt.rules.house import PRESETS, HouseRules
from p2pdoubt.session.words import story
from p2pdoubt.session.words.voice import voice_of
from p2pdoubt.terminal.screen.toolkit.art import card_text
from tests.terminal.finished import ended, played_out, seen_by
from tests.terminal.staged import NAMES, Stagehand, cards

EVERYONE = range(4)
PLAYS = (
    PlayFact(1, 1, 0, 3, cards("2S 3S 4S")),
    PlayFact(2, 1, 1, 1, cards("KS"), doubter=2, pile=4),
    PlayFact(3, 3, 2, 1),
)


class Results(Stagehand):
    """The results of a game, as seat 0 has them, some time after the last card."""

    def __init__(self, replay=None, opened=(), plays=None, **table):
        super().__init__()
        self.played = replay or played_out()
        self.navigator.in_background = lambda work, done, failed: done(work())
        self.end(opened, plays, **table)

    def replay(self, path):
        return self.played

    def end(self, opened, plays=None, number=1, **table):
        view = replace(seen_by(0, self.played, opened), number=number)
        self.view = replace(view, result=replace(view.result, plays=plays or view.result.plays))
        self.listener(replace(ended(self.view, **table), event=None))

    def show(self, result):
        self.listener(Update(TableView(game=replace(self.view, result=result))))


def test_each_player_has_a_row_and_lies_that_may_be_more_are_marked():
    text = Results(plays=PLAYS, opened=[1]).text()
    assert re.search("Wins +Plays +Lies +Caught +Doubts +Right", text)
    assert re.search(r"Ben .* 2 +2 +1 +0 +0", text)
    assert re.search(r"Chloe .* 0 +0 +0 +1 +1", text)
    assert re.search(r"Dev .* 1 +\? +0 +0 +0", text)
    assert "Hands still closed: you, Chloe and Dev." in text


@pytest.mark.parametrize("size", [(80, 24), (120, 40)])
def test_ten_players_in_teams_fit_with_the_whole_story(size):
    table = Results(played_out(NAMES, HouseRules(teams=2, max_cards=3)), opened=range(10))
    told = story.highlights(table.view.result, table.game, voice_of(table.view))
    text = table.text(*size)
    assert len(told) == 5
    assert re.search(r"Team [AB] wins(?s:.*)10th \[[AB]\] ", text)
    for fact in (*(each.title for each in told), "rematch", "Esc leave"):
        assert fact in text


def test_a_long_line_of_the_story_is_folded_where_there_is_room():
    table = Results(plays=(PlayFact(1, 1, 2, 8, cards("10S 10H 10D 10C JS JH JD JC")),), opened=[1])
    assert re.search(r"J♣\s+as\s+eight\s+Threes\.", table.text(60, 24))
    assert "still closed" in table.text(60, 24)


def test_a_long_list_of_those_yet_to_open_is_counted():
    table = Results(played_out([f"{name} Smith" for name in NAMES]), opened=[0])
    assert "9 hands are closed." in table.text()


def test_one_key_opens_my_cards():
    table = Results()
    assert table.sent == []
    table.press("o")
    assert table.sent == [OpenCards()]


@pytest.mark.parametrize("seats", [4, 10])
def test_the_reel_plays_by_itself_and_turns_the_cards_over(seats):
    table = Results(played_out(NAMES[:seats]), plays=PLAYS[1:2])
    assert "says" not in table.text(later=0)
    face_down = table.text(later=3.5)
    assert "Ben says: ONE TWO" in face_down
    assert "LIE!" not in face_down
    assert "LIE!  Chloe doubted, and Ben took 4 cards." in table.text(later=6)
    assert re.search("wins?!", table.text(later=6))
    assert "says" not in table.text(later=8)
    assert table.frame(later=8).stale_at is None


def test_the_last_opening_adds_to_the_reel_unless_it_was_skipped():
    for skipped in (False, True):
        table = Results(plays=PLAYS[1:2])
        table.text(later=0)
        table.text(later=3.5)
        table.press(*[" "] * skipped)
        table.end(EVERYONE, PLAYS[:2])
        assert ("Ben says: THREE ACES" in table.text(later=6)) != skipped
    table.press(" ")
    assert "Ben says: THREE ACES" in table.text()


def test_each_line_of_the_story_jumps_to_its_play():
    table = Results(opened=EVERYONE)
    told = story.highlights(table.view.result, table.game, voice_of(table.view))
    for number, highlight in enumerate(told, 1):
        frame = table.frame()
        row = next(y for y, row in enumerate(frame.glyphs) if highlight.title in "".join(row))
        table.press(frame.key_at(20, row))
        really = " ".join(map(card_text, highlight.play.cards))
        assert re.search(rf"Really {really}: .*\n(?s:(?!played).)*$", table.text())
        jumped = table.text()
        table.press("home", str(number))
        assert table.text() == jumped
        table.press("escape")


def test_the_replay_plays_by_itself_until_a_key_stops_it():
    table = Results()
    table.press("v")
    assert " 1/" in table.text(later=60)
    table.press(" ")
    assert " 3/" in table.text(later=1.5)
    table.press("left")
    assert " 2/" in table.text(later=60)
    table.press(" ")
    assert re.search(r" (\d+)/\1 ", table.text(later=10_000))
    assert "Space play" in table.text()


def test_a_replay_shows_jokers_passes_cleared_piles_and_resignations():
    table = Results(played_out(rules=PRESETS["bluff"].applied(), resign_at=6), opened=EVERYONE)
    assert re.search(r"4th \w+ +resigned", table.text())
    assert re.search(r"\d piles cleared", table.text())
    table.press("v")
    pages = []
    while not re.search(r" (\d+)/\1 ", "".join(pages[-1:])):
        pages.append(table.text())
        table.press("right")
    for fact in (
        "a joker is true",
        "W★",
        " passed.",
        "left the game unseen",
        "resigned, in 4th place",
    ):
        assert fact in "".join(pages)


@pytest.mark.parametrize("keys", ["what", "ก", "q", "o"])
def test_why_the_table_closed_comes_back_after_any_other_notice(keys):
    table = Results()
    table.listener(Update(TableView(), Closed("The host closed the table.")))
    table.press(*keys, gap=0.05)
    table.text()
    assert "The host closed the table." in table.text(later=6)


def test_results_stay_when_everyone_else_has_left_and_the_podium_follows():
    table = Results()
    table.listener(Update(TableView(), Closed("The host closed the table.")))
    assert "The host closed the table." in table.text()
    table.press("c-c")
    table.page = table.navigator.page
    assert "Tonight's podium, after 1 game" in table.text()
    assert "1st  1 win" in table.text()
    assert not table.navigator.done
    table.press("enter")
    assert (table.navigator.done, table.navigator.problem) == (True, None)


def test_a_cheat_is_named():
    table = Results()
    table.show(Result(Ending.CHEAT, (0, 1, 3, 2), "", cheat=2, reason="stacked the deck"))
    assert "Chloe stacked the deck" in table.text()
    assert re.search("Chloe +cheated", table.text())


def test_every_page_survives_any_window():
    table = Results(played_out(["山田太郎" * 6, "x", *NAMES[2:8]]), opened=range(8))
    sizes = list(product((1, 9, 45, 71, 200), (1, 5, 14, 21, 60)))
    for size in sizes:
        assert re.search("wins?!", table.text(*size, later=0)) or min(size) < 14
        table.text(*size, later=5.5)
    table.press("2")
    for size in sizes:
        assert "Replay" in table.text(*size) or min(size) < 46
    table.listener(Update(TableView(), Closed()))
    table.page = table.navigator.page
    for size in sizes:
        assert "1st" in table.text(*size) or min(size) < 14
