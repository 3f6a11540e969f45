"""What plain mode asks, and which question a typed line answers."""

import pytest

from p2pdoubt.api.commands import Admit, AnswerVote, Leave
from p2pdoubt.rules.moves import Doubt
from p2pdoubt.terminal.plain.console import Signal
from tests.terminal.plain.player import PlainPlayer
from tests.terminal.staged import NAMES


@pytest.fixture
def me():
    """Ben has just played one Ace."""
    player = PlainPlayer(("Ana", "Ben", "Zoë", "Dev")).deal()
    player.heard()
    return player.play()


def test_the_claim_comes_first_and_the_prompt_is_short(me):
    assert me.heard().splitlines()[:2] == ["Ben played one Ace.", "Doubt it? You hold 1."]
    assert me.play().heard() == "Zoë played one Two.\nDoubt it? You hold 1.\n"
    said = me.play().heard().splitlines()
    assert said[:2] == ["Dev played one Three.", "Doubt it? You hold none."]
    assert said[2].startswith("You are next: play Fours")
    assert said[-1].startswith("Your hand")


def test_my_turn_is_told_once_when_the_clock_ends_with_nothing_typed(me):
    me.until_i_am_next().heard()
    assert me.listen(3) == ""
    assert me.listen(2) == "Your turn: play Fours, up to 4 cards.\n"
    assert me.type("4 4").endswith("You played two Fours.\n")
    assert "Your turn" not in me.listen(5)


def test_a_late_answer_is_followed_by_the_question_that_is_open(me):
    said = me.play().type("d")
    assert said.startswith("Too late for Ben's one Ace.\nZoë played one Two.\nDoubt it?")
    assert me.sent == []


def test_a_shout_may_name_its_player(me):
    assert "Too late" in me.play().type("doubt Ben")
    me.type("ZOË, you liar!")
    assert me.sent == [Doubt(2)]


def test_someone_who_asks_to_join_is_answered_by_yes_or_no():
    me = PlainPlayer(NAMES[:1], private=True)
    me.arrive("Eli")
    assert "Eli asks to join. Type yes or no.\n" in me.heard()
    (knock,) = me.me.view.lobby.knocks
    me.type("No.")
    assert me.sent == [Admit(knock.ticket, False)]


def test_an_answer_about_leaving_is_no_vote():
    me = PlainPlayer(NAMES[:3], laptops=3).deal()
    me.type(Signal.INTERRUPT)
    me.lose("Chloe")
    me.until(lambda: me.view.vote)
    assert "Go on without" not in me.listen(1)
    assert "Go on without them?" in me.type("no")
    assert me.sent == []
    me.type("yes")
    assert me.sent == [AnswerVote((2,), True)]


def test_the_question_of_leaving_swallows_no_doubt(me):
    me.type("quit")
    assert "Leave the game?" in me.type("repeat")
    assert "You stay" in me.type("d")
    me.type("Quit")
    me.type("stop")
    assert me.sent == [Doubt(1), Leave(keep_seat=True)]


def test_repeat_and_log(me):
    me.type("hand")
    assert me.type("repeat") == "Ben played one Ace.\nDoubt it? You hold 1.\n"
    me.type("")
    table = me.type("table")
    assert me.type("repeat") == table
    assert me.type("log") == me.type("log all") == "You dealt.\nBen played one Ace.\n"
    assert me.type("log 1") == "Ben played one Ace.\n"
    assert "a number of lines" in me.type("log 0")
