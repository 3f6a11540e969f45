"""The expert learns the habits of its opponents within one game."""

import random
from functools import partial

import pytest

from p2pdoubt.bots import make_bot
from p2pdoubt.bots.expert.adapting import Reputations
from p2pdoubt.programs.bot_game import BotGame
from p2pdoubt.rules.events import Doubted, LetGo
from p2pdoubt.rules.game import Game, Phase
from p2pdoubt.rules.house import PRESETS
from p2pdoubt.rules.moves import SeatView
from tests.benchmarks.bots import POLITE, enter
from tests.benchmarks.yardsticks import Trickster
from tests.bots.onlooker import Watched
from tests.bots.test_bots import cards

BLUFF = PRESETS["bluff"].applied()
HAND = cards("2S 3S 4S 5S 6S 7S 8S 9S")


def opened(seat, count):
    """Returns seat 0's view just after this seat has opened a pile with so many aces."""
    game = Game(BLUFF.for_seats(3), (12, 12, 12), Phase.PLAY, turn=seat)
    return SeatView(0, game.play(seat, count, 0), HAND)


def tricksters_share(games, **settings):
    players = [partial(Trickster, **settings), partial(enter, POLITE, _names=())]
    return sum(0 in Watched(players, BLUFF, seed).game.winners for seed in range(games)) / games


@pytest.mark.parametrize("watched_size", [1, 2, 3])
def test_it_learns_which_size_of_play_is_doubted(watched_size):
    reputations = Reputations()
    for count in (1, 2, 3) * 2:
        view = opened(0, count)
        reputations.observe(view.game.claim, view)
        if count == watched_size:
            reputations.observe(Doubted(1, 0, 0, 1, HAND[:count], True, 0, count), view)
        else:
            reputations.observe(LetGo(1, 0), view)
    my_turn = SeatView(0, Game(BLUFF.for_seats(3), (8, 12, 12), Phase.PLAY), HAND)
    for count in (1, 2, 3):
        assert (reputations.excess_doubting(my_turn, count) > 0) == (count == watched_size)


def test_it_learns_which_claims_of_which_seat_are_lies():
    reputations = Reputations()
    for _ in range(2):
        reputations.observe(Doubted(1, 1, 0, 2, cards("JS QS KS"), True, 1, 3), opened(1, 3))
        reputations.observe(Doubted(1, 1, 0, 2, cards("AS AH"), False, 2, 2), opened(1, 2))
    assert reputations.excess_lying(opened(1, 3)) > 0 > reputations.excess_lying(opened(1, 2))
    assert reputations.excess_lying(opened(2, 3)) == 0


def test_a_move_that_is_never_made_teaches_it_nothing():
    def ending(thinks_ahead):
        rng = random.Random(1)
        expert = make_bot("expert", rng)
        table = BotGame([expert, Trickster(random.Random(2))], BLUFF)
        table.deal(0, random.Random(3))
        while table.game.phase is not Phase.OVER:
            if thinks_ahead and 0 in table.game.callers and table.game.counts[1]:
                luck = rng.getstate()
                expert.move(SeatView(0, table.game.call(()), table.view(0).hand))
                rng.setstate(luck)
            table.step()
        return table.game

    assert ending(thinks_ahead=True) == ending(thinks_ahead=False)


def test_faking_sets_and_doubting_pairs_does_not_beat_the_expert():
    assert tricksters_share(24) <= 0.5


@pytest.mark.long
@pytest.mark.parametrize(
    "settings",
    [{"fake_size": 2}, {"doubted": (1, 2), "small_pile": 3}, {"small_pile": 99, "whim": 0.1}],
)
def test_nor_do_variations_of_that_trick(settings):
    assert tricksters_share(50, **settings) <= 0.55
