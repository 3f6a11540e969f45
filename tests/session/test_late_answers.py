"""For a player who types, an answer belongs to the question that was asked."""

import pytest

from p2pdoubt.api.commands import Admit, Leave, PlayAhead, WaveOn
from p2pdoubt.api.events import TimeUp
from p2pdoubt.rules.moves import Doubt, Play
from p2pdoubt.session import intents as do
from tests.session.seated import Typing
from tests.sim.remembered_sums import remembered_sums  # noqa: F401
from tests.terminal.staged import NAMES, cards

SEVEN = 6


@pytest.fixture
def me():
    """Ben has just played one Ace."""
    return Typing().deal().play()


@pytest.mark.parametrize(("intent", "answer"), [(do.Doubt(), Doubt(2)), (do.LetGo(), WaveOn(2))])
def test_a_slow_answer_does_not_land_on_the_next_play(me, intent, answer):
    me.wait(5)
    me.play().wait(2)
    assert me.do(intent) == "Too late for Ben's one Ace."
    assert me.sent == []
    me.do(intent)
    assert me.sent == [answer]


def test_an_answer_between_two_plays_is_the_late_one(me):
    me.settle()
    assert me.do(do.Doubt()) == "Too late for Ben's one Ace."
    me.play().do(do.Doubt())
    assert me.sent == [Doubt(2)]


def test_a_doubt_counts_at_once_after_an_answer(me):
    me.do(do.LetGo())
    assert me.play().do(do.Doubt()) == ""
    assert me.sent[-1] == Doubt(2)


def test_a_doubt_counts_at_once_after_a_long_wait(me):
    me.play().wait(11)
    me.do(do.Doubt())
    assert me.sent == [Doubt(2)]


def test_a_doubt_that_names_the_player_says_which_play_is_meant(me):
    assert me.play().do(do.Doubt(seat=1)) == "Too late: the latest play is Chloe's."
    me.do(do.Doubt(seat=2))
    assert me.sent == [Doubt(2)]


def test_cards_typed_after_the_turn_clock_ran_out_wait_for_no_later_turn():
    me = Typing(turn_time=10).deal().until_my_turn()
    me.until(lambda: me.me.events(TimeUp) and me.game.plays == 4)
    me.until_i_am_next()
    assert me.do(do.Play(cards("7S"))) == "Too late for your last turn."
    me.do(do.Play(cards("7S")))
    assert me.sent == [PlayAhead(Play(cards("7S")))]


def test_a_rank_named_after_someone_doubted_is_not_played_as_a_card():
    me = Typing(ranks="near").deal().until_i_am_next(SEVEN)
    me.do(do.Play(cards("KH")))
    me.doubt("Ben")
    me.wait(3)
    assert me.do(do.Play(cards("7S"))) == "Too late for naming that rank."
    assert me.sent == []


def test_a_yes_lets_in_nobody_but_the_one_who_was_asked_about():
    me = Typing(NAMES[:1], private=True)
    me.arrive("Eli")
    me.arrive("Gus")
    assert me.state.question.text == "Eli asks to join."
    me.order("Eli", Leave())
    me.until(lambda: me.state.question.text == "Gus asks to join.")
    (knock,) = me.me.view.lobby.knocks
    assert me.do(do.Answer("yes")) == "Too late for the last question."
    me.do(do.Answer("no"))
    assert me.sent == [Admit(knock.ticket, False)]
