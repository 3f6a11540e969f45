"""The lesson: for one who follows its tips, and for one who does anything else."""

import queue
import random
from itertools import pairwise

import pytest

from p2pdoubt.api.commands import AddBot, Leave, Lift, Pause, PlayAhead, Rematch, Say, TakeBack
from p2pdoubt.api.events import Closed, Refused
from p2pdoubt.app import lesson_table
from p2pdoubt.app.lesson_table import LessonTable
from p2pdoubt.rules.cards import is_lie
from p2pdoubt.rules.game import Phase
from p2pdoubt.rules.moves import Doubt, Pass, Play, Resign, Skip
from p2pdoubt.session import intents as do
from p2pdoubt.session.context import FrontEnd
from p2pdoubt.session.home import is_newcomer
from p2pdoubt.session.lesson.game import Lesson
from p2pdoubt.session.session import Session
from p2pdoubt.session.words import guide
from p2pdoubt.terminal.screen.toolkit.text import wrap
from tests.profile import FakeProfile


def take(choose):
    """Takes a lesson, asking `choose` for a move whenever it waits, and gives every update."""
    updates = []
    taught = Lesson(updates.append)
    while not updates[-1].view.game.result:
        assert len(updates) < 5000
        if taught.waits:
            taught.obey(choose(updates[-1].view))
        else:
            taught.step()
    return updates


def as_told(view):
    return view.tip_move


def test_the_tips_lead_through_a_truth_a_catch_a_lie_caught_and_one_that_stands():
    updates = take(as_told)
    result = updates[-1].view.game.result
    mine = [play for play in result.plays if 0 in (play.seat, play.doubter)]
    assert [(play.seat, is_lie(play.cards, play.rank), play.doubter) for play in mine] == [
        (0, False, 1),
        (2, True, 0),
        (0, True, 1),
        (0, True, None),
        (0, False, 1),
    ]
    assert result.winners == (0,)
    assert len(result.plays) == 10
    assert updates[1].view.tip.startswith(guide.AIM)
    assert not any(isinstance(update.event, Refused) for update in updates)


@pytest.mark.parametrize("seed", range(30))
def test_it_ends_whatever_the_learner_does(seed):
    rng = random.Random(seed)

    def anything(view):
        hand = view.game.hand
        number = view.game.game.plays
        play = Play(tuple(rng.sample(hand, rng.randint(0, min(len(hand), 5)))))
        moves = [play, PlayAhead(play), Doubt(number), Pass(number)]
        strays = [Play((51, 51)), Play(hand[:1], 12), Doubt(number - 1), Skip(), Resign()]
        strays += [TakeBack(), Lift(1), Say("hi"), Pause(), Rematch(), AddBot()]
        return rng.choice(moves * 3 + strays)

    updates = take(anything)
    for before, update in pairwise(updates):
        game = update.view.game
        assert 1 <= len(wrap(update.view.tip, 76)) <= 2
        assert (game.doubt_deadline, game.turn_deadline) == (None, None)
        assert len(game.hand) == game.game.counts[0] or game.game.phase is Phase.OVER
        assert not isinstance(update.event, Refused) or update.view == before.view


def test_the_bots_move_by_themselves_and_leaving_closes_it(monkeypatch):
    monkeypatch.setattr(lesson_table, "_pause_s", lambda lesson: 0)
    updates = queue.SimpleQueue()
    table = LessonTable(updates.put)
    while not (view := updates.get(timeout=10).view).game.my_turn:
        pass
    table.send(as_told(view))
    while not updates.get(timeout=10).view.game.may_doubt:
        pass
    table.send(Leave())
    assert updates.get(timeout=10).event == Closed()


def in_a_session(profile):
    session = Session(lambda command: None, profile, FrontEnd())
    Lesson(lambda update: session.follow(update, 0))
    return session


def test_whoever_has_begun_it_is_no_newcomer_in_any_front_end():
    profile = FakeProfile()
    assert is_newcomer(profile.preferences)
    assert not in_a_session(profile).state(0).resumable
    assert not is_newcomer(profile.preferences)


def test_resigning_is_refused_with_the_true_reason():
    session = in_a_session(FakeProfile())
    assert not session.act(do.Resign(), 0)
    assert "Nobody resigns in the lesson" in session.state(0).notice.text


def test_a_tip_names_whom_it_is_about_since_another_play_may_have_followed():
    told = [update.view.tip for update in take(as_told)]
    for start in ("Bolt doubted the truth", "Now the cards", "You caught Cog", "You were caught"):
        assert any(tip.startswith(start) for tip in told)
