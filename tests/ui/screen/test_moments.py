"""What a player is told at the less common moments of a game, in any window."""

import time
from dataclasses import replace

import pytest

from p2pdoubt.api.events import TimeUp, Update
from p2pdoubt.api.views import LobbyView, Player, Stage, TableView, Vote
from tests.ui.staged import Stagehand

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
    assert "You out  ► Ben 13  Chloe out" in table.text(50, 14)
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
    assert "press X to go on without them" in table.text()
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
    table.tell(voted_on=True)
    assert "about to go on without you" in prompt(table, (80, 24))


@pytest.mark.parametrize("size", [(120, 40), (80, 24), (40, 24)])
def test_no_count_gives_the_verdict_away_while_the_cards_turn(size):
    table = Stagehand()
    table.play(2)
    table.doubt([2], "AH AD")
    assert "15" not in table.text(*size, later=-1)
    assert "15" in table.text(*size)


def test_a_narrow_window_shows_each_way_to_leave_whole_and_the_claim_once():
    table = Stagehand()
    table.play(2)
    table.press("c-c")
    text = table.text(40, 24)
    assert "…" not in text
    assert "p2pdoubt resume" in text
    assert text.count("TWO ACES") == 1
    assert "Esc    stay" in table.text(40, 10)
