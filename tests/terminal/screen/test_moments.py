"""What a player is told at the less common moments of a game, in any window."""

import re
import time
from dataclasses import replace

import pytest

from p2pdoubt.api.commands import Leave
from p2pdoubt.api.events import Ended, TimeUp, Update
from p2pdoubt.api.ports import Advice
from p2pdoubt.api.views import LobbyView, Player, Stage, TableView, Vote
from p2pdoubt.rules.moves import Doubt
from tests.terminal.staged import NAMES, Stagehand, cards

NARROW = [(60, 18), (40, 14), (40, 10)]


def prompt(table, size):
    """The rows just above the keys."""
    return " ".join(table.text(*size).splitlines()[-3:-1])


@pytest.mark.parametrize("size", NARROW)
def test_a_narrow_window_cuts_no_prompt_short(size):
    table = Stagehand(coached=False)
    table.play(1)
    said = [prompt(table, size)]
    table.reach_my_turn()
    said.append(prompt(table, size))
    table.press("4")
    said.append(prompt(table, size))
    table.press("escape")
    for gone in (2,), (1, 2, 3):
        table.tell(away=dict.fromkeys(gone, time.monotonic()), vote=None)
        said.append(prompt(table, size))
        table.tell(vote=Vote(gone, stalled=False, asking=True))
        said.append(prompt(table, size))
        assert "without" in said[-1]
        assert "?" in said[-1]
    assert "Wi-Fi" in said[-1]
    assert not [text for text in said if "…" in text]


def test_someone_who_is_out_is_told_why_the_game_goes_on():
    table = Stagehand(places=True)
    game = replace(table.game, out=(2, 0), counts=(0, 13, 0, 13))
    table.tell(game=game, hand=())
    assert "You came 2nd. The others play on" in table.text()
    assert "You out, 2nd  ► Ben 13  Chloe out" in table.text(50, 14)
    table.press("c-c")
    assert "Your place stands." in table.text()


def test_a_teammate_is_not_said_to_let_a_play_go():
    table = Stagehand(teams=2)
    table.play(1)
    table.tell(passed=(2, 3))
    statuses = next(line for line in table.text().splitlines() if "just played" in line)
    assert statuses.count("let it go") == 1


def test_the_next_player_is_told_that_the_game_waits():
    table = Stagehand()
    for _ in range(3):
        table.play(1)
    table.tell(stage=Stage.CALL, waiting_for=(0, 1))
    assert "waiting for you" not in table.text()
    table.tell(waiting_for=(0,))
    assert "Everyone is waiting for you" in table.text()


def test_a_wait_names_its_cause():
    table = Stagehand()
    table.tell(waiting_for=(1,), away={1: time.monotonic()})
    assert "Waiting for Ben to come back." in table.text()
    assert "X goes on without them" in table.text()
    table.tell(stage=Stage.HAND_OVER, waiting_for=(0, 2), away={})
    assert "Waiting for Chloe to hand the pile over." in table.text()
    table.tell(vote=Vote((2,), stalled=True, asking=True))
    assert "Chloe is not moving. Go on without them?" in table.text()


def test_the_turn_clock_counts_down_and_drops_my_picks():
    table = Stagehand(turn_time=900)
    table.reach_my_turn()
    table.tell(turn_deadline=time.monotonic() + 900)
    table.press("k")
    assert "You play Fours now" in table.text()
    assert "Play FOURS  ━━━━━━━" in table.text()
    table.tell(TimeUp())
    assert "Your time ran out" in table.text()
    assert "K♥ as" not in table.text()


def test_a_full_lobby_keeps_names_and_the_command_whole():
    table = Stagehand(teams=2)
    people = (Player("Ana", 0), Player("Sprocket", 0, "normal"))
    table.listener(
        Update(TableView(LobbyView("T", 2, "10.0.0.1:1", people, 0, 0, table.game.rules)))
    )
    assert "[B] Sprocket" in table.text()
    assert "Esc leave" in table.text()
    assert '"p2pdoubt join 10.0.0.1:1"' in table.text(50, 18)


def test_an_idle_player_is_warned_of_a_vote():
    table = Stagehand()
    table.reach_my_turn()
    table.tell(voted_on=(0,))
    assert "about to go on without you" in table.text().splitlines()[0]


@pytest.mark.parametrize("size", [(120, 40), (80, 24), (40, 24)])
def test_no_count_gives_the_verdict_away_while_the_cards_turn(size):
    table = Stagehand()
    table.play(2)
    table.doubt([2], "AH AD", turning_s=0)
    assert "15" not in table.text(*size, later=0.5)
    assert "15" in table.text(*size, later=3)


def test_a_narrow_window_shows_each_way_to_leave_whole_and_the_claim_once():
    table = Stagehand()
    table.play(2)
    table.press("c-c")
    text = table.text(40, 24)
    assert "…" not in text
    assert "p2pdoubt resume" in text
    assert text.count("TWO ACES") == 1
    assert "Esc    stay" in table.text(40, 10)


@pytest.mark.parametrize("size", [(120, 40), (80, 24), (40, 14)])
@pytest.mark.parametrize("shown", ["AH AD", "KH KD"], ids=["true", "lie"])
def test_nothing_runs_ahead_of_the_last_cards(shown, size):
    table = Stagehand()
    table.tell(game=replace(table.game, counts=(13, 2, 13, 13)))
    table.play(2)
    table.step(table.game.call([0]))
    before, title = table.text(*size).splitlines(), table.page.title()
    table.step(table.game.show(cards(shown)), hand=(*table.view.hand, *cards(shown)))
    table.show_lobby(Ended(), over_results=True)
    turning = table.frame(*size, later=0)
    off_the_felt = [y for y, grounds in enumerate(turning.grounds) if "felt" not in grounds]
    assert ["".join(turning.glyphs[y]) for y in off_the_felt] == [before[y] for y in off_the_felt]
    assert not re.search("out, 1st|TRUE|LIE", table.text(*size, later=0))
    assert table.page.title() == title
    assert re.search("TRUE|LIE", table.text(*size, later=5))
    assert table.page.title() == "Game over"


def test_turning_cards_never_hold_up_the_next_chance_to_doubt():
    table = Stagehand()
    table.play(2)
    table.doubt([2], "AH KD")
    table.play(1)
    assert "Chloe says: ONE TWO" in table.text(later=0)
    assert "LIE!  Ben takes 2 cards" in table.text(later=0)


@pytest.mark.parametrize("size", [(120, 40), (80, 24), (50, 24)])
def test_the_panel_keeps_track_of_what_i_saw_when_asked(size):
    table = Stagehand()
    table.play(2)
    table.doubt([2], "AH KD")
    table.reach_my_turn()
    game = table.game.play(0, 1)
    table.tell(replace(game.events[0], cards=cards("9C")), game=game, my_turn=False)
    assert "In this pile" not in table.text(*size)
    table.press("i")
    for fact in ("Chloe: one Two", "You: one Four (9♣)", "Ben: A♥ K♦"):
        assert fact in table.text(*size)
    table.press("h")
    assert "9♣" not in table.text(*size)


def test_a_pile_too_long_for_the_panel_is_whole_in_the_log():
    table = Stagehand(NAMES)
    for _ in range(14):
        table.play(1)
    table.press("i")
    assert "L shows it all" in table.text()
    table.press("l")
    assert table.text().count(": one ") == 14


def test_practice_has_advice_and_no_check_words():
    table = Stagehand()
    table.press("e")
    assert "only in practice" in table.text()
    table.table = TableView(practice=True)
    table.navigator.in_background = lambda work, done, failed: done(work())
    table.advise = lambda updates: Advice(Doubt(updates[-1].view.game.game.plays), "It is a lie.")
    table.play(4)
    table.press("e", "k")
    assert "The expert would doubt it. It is a lie." in table.text()
    assert "otter" not in table.text()
    table.play(1)
    assert "The expert" not in table.text()


@pytest.mark.parametrize("size", [(120, 40), (80, 24), (50, 16)])
def test_a_lesson_shows_its_tip_whole_and_is_left_without_a_question(size):
    table = Stagehand(coached=False)
    table.table = TableView(tip=" ".join(f"word{n}" for n in range(22)))
    table.reach_my_turn()
    assert table.table.tip in " ".join(table.text(*size).split())
    assert "You may lie" not in table.text(*size)
    table.press("c-c")
    assert table.sent == [Leave()]
