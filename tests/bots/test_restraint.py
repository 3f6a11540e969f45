"""When the expert may doubt on a guess."""

import pytest

from p2pdoubt.bots.expert.restraint import Restraint
from p2pdoubt.rules.events import Doubted, Played
from p2pdoubt.rules.game import Game, Phase
from p2pdoubt.rules.house import USUAL
from p2pdoubt.rules.moves import SeatView

VIEW = SeatView(0, Game(USUAL.for_seats(4), (13,) * 4, Phase.PLAY, rank=0), ())


def may_guess(wrong_doubters, *, manners):
    """After twelve plays, of which these seats doubted one each."""
    restraint = Restraint(manners)
    for play in range(12):
        restraint.observe(Played(play, 0, 0, 1), VIEW)
    for play, seat in enumerate(wrong_doubters):
        restraint.observe(Doubted(play, 0, 0, seat, (0,), False, seat, 1), VIEW)
    return restraint.allows_a_guess(VIEW.game)


@pytest.mark.parametrize("manners", [True, False])
def test_it_guesses_at_a_quiet_table_but_not_where_everyone_does(manners):
    assert may_guess([1], manners=manners)
    assert not may_guess([1, 2, 3, 1], manners=manners)


def test_playing_only_to_win_it_does_not_leave_the_small_piles_to_one_player():
    assert may_guess([1, 1, 1, 1], manners=False)
    assert not may_guess([1, 1, 1, 1], manners=True)
