"""An answer belongs to the question that was asked."""

import pytest

from p2pdoubt.api.commands import Admit, AnswerVote, Leave, PlayAhead
from p2pdoubt.api.events import TimeUp
from p2pdoubt.api.views import Knock, Vote
from p2pdoubt.rules.moves import Doubt, Pass, Play
from p2pdoubt.terminal.plain.console import Signal
from tests.terminal.plain.sitting import Sitting
from tests.terminal.staged import cards


@pytest.fixture
def me():
    """Ben has just played one Ace."""
    sitting = Sitting().deal()
    sitting.heard()
    sitting.play()
    return sitting


def test_the_claim_comes_first_and_the_prompt_is_short(me):
    assert me.heard().splitlines()[:2] == ["Ben played one Ace.", "Doubt it? You hold 1."]
    me.play()
    assert me.heard() == "Zoë played one Two.\nDoubt it? You hold 1.\n"
    me.play()
    said = me.heard().splitlines()
    assert said[:2] == ["Dev played one Three.", "Doubt it? You hold none."]
    assert said[2].startswith("You are next: play Fours")
    assert said[-1].startswith("Your hand")


@pytest.mark.parametrize(("line", "answer"), [("d", Doubt(2)), ("", Pass(2))])
def test_a_slow_answer_does_not_land_on_the_next_play(me, line, answer):
    me.now += 5
    me.play()
    me.now += 2
    said = me.type(line)
    assert me.sent == []
    assert said.startswith("Too late for Ben's one Ace.\nZoë played one Two.\nDoubt it?")
    me.type(line)
    assert me.sent == [answer]


def test_an_answer_between_two_plays_is_the_late_one(me):
    me.settle()
    assert me.type("d") == "Too late for Ben's one Ace.\n"
    me.play()
    me.type("d")
    assert me.sent == [Doubt(2)]


def test_a_doubt_counts_at_once_after_an_answer_or_a_long_wait(me):
    me.type("")
    me.play()
    me.type("d")
    assert me.sent == [Pass(1), Doubt(2)]
    assert "you have answered" in me.type("d")

    slow = Sitting().deal()
    slow.play()
    slow.play()
    slow.now += 11
    slow.type("d")
    assert slow.sent == [Doubt(2)]


def test_a_shout_that_names_the_player_says_which_play_is_meant(me):
    me.play()
    assert "Too late" in me.type("doubt Ben")
    me.type("ZOË, you liar!")
    assert me.sent == [Doubt(2)]


def test_cards_typed_after_the_turn_clock_ran_out_wait_for_no_later_turn():
    me = Sitting().deal(turn_time=10).until_my_turn()
    me.tell(TimeUp())
    me.play()
    me.until_i_am_next()
    assert "Too late for your last turn" in me.type("7")
    me.type("7")
    assert me.sent == [PlayAhead(Play(cards("7S")))]


def test_a_rank_named_after_someone_doubted_is_not_played_as_a_card():
    me = Sitting().deal(ranks="near").until_i_am_next(6)
    me.type("k")
    me.step(me.game.call([1]))
    me.step(me.game.show(cards("2C")))
    me.step(me.game.pick_up())
    assert "Too late for naming that rank" in me.type("7")
    assert me.sent == []


def test_a_yes_lets_in_nobody_but_the_one_who_was_asked_about():
    me = Sitting().gather()  # not private: someone who was removed asks again
    me.change_lobby(knocks=(Knock(1, "Eli"), Knock(2, "Gus")))
    assert "Eli asks to join" in me.heard()
    me.change_lobby(knocks=(Knock(2, "Gus"),))
    assert me.type("yes") == "Too late for the last question.\nGus asks to join. Type yes or no.\n"
    me.type("No.")
    assert me.sent == [Admit(2, False)]


def test_a_yes_to_leaving_is_no_vote(me):
    me.table.take(Signal.INTERRUPT, me.now)
    me.tell(vote=Vote((2,), stalled=False, asking=True))
    assert "Go on without" not in me.heard()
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
