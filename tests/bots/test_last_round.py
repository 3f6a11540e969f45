"""The expert at the end of a game with a limit on plays. It has seat 0, and seat 3 dealt."""

import random

import pytest

from p2pdoubt.bots import make_bot
from p2pdoubt.bots.advice import advise
from p2pdoubt.bots.expert.last_round import is_last_round, must_doubt
from p2pdoubt.rules.cards import is_lie
from p2pdoubt.rules.game import Game, Phase
from p2pdoubt.rules.house import HouseRules
from p2pdoubt.rules.moves import SeatView
from tests.bots.test_bots import cards
from tests.bots.watching import update

HAND = cards("AS 3S 5S 7S 9S")


def table(counts, turn, plays, dealer=3, **rules):
    """Aces are due, and the game ends with its twentieth play."""
    rules = HouseRules(max_plays=20, **rules).for_seats(4)
    return Game(rules, counts, Phase.PLAY, dealer, turn, rank=0, plays=plays)


def after_a_claim(counts, by, plays=19, **settings):
    return SeatView(0, table(counts, by, plays, **settings).play(by, 1, 0), HAND)


@pytest.mark.parametrize(
    ("counts", "dealer", "doubts"),
    [
        ((5, 20, 5, 22), 3, True),
        ((5, 20, 7, 20), 3, False),
        ((5, 20, 6, 21), 3, False),  # a tie goes to the dealer's left
        ((5, 20, 6, 21), 1, True),
    ],
)
def test_with_no_turn_left_it_doubts_just_the_play_that_would_beat_it(counts, dealer, doubts):
    view = after_a_claim(counts, by=2, dealer=dealer)
    assert {make_bot("expert", random.Random(seed)).doubts(view) for seed in range(5)} == {doubts}


def test_advice_gives_that_reason():
    advice = advise([update(after_a_claim((5, 20, 5, 22), by=2))])
    assert advice.why == "You have no turn left, and this play leaves P2 ahead of you."


def test_once_beaten_it_has_no_verdict():
    view = after_a_claim((5, 3, 5, 39), by=2)
    assert must_doubt(view, view.game.claim) is None


@pytest.mark.parametrize(("rival", "count", "lies"), [(4, 1, False), (3, 2, True)])
def test_its_last_play_sheds_just_enough_to_win(rival, count, lies):
    view = SeatView(0, table((5, rival, 20, 27 - rival), turn=0, plays=19), HAND)
    move = make_bot("expert", random.Random(0)).move(view)
    assert (len(move.cards), is_lie(move.cards, move.rank)) == (count, lies)


def test_the_last_round_begins_when_no_turn_follows():
    counts = (5, 15, 15, 17)
    on_my_turn = [is_last_round(SeatView(0, table(counts, 0, n), HAND)) for n in (15, 16, 19)]
    after_seat_2 = [is_last_round(after_a_claim(counts, 2, n)) for n in (17, 18, 19)]
    assert on_my_turn == after_seat_2 == [False, True, True]
    assert not is_last_round(after_a_claim(counts, 2, teams=2))
