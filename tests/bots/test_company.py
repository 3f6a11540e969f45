"""What would make a bot look silly at a table."""

import random
import statistics
from functools import partial

import pytest

from p2pdoubt.api.characters import BOT_NAMES
from p2pdoubt.bots import make_bot
from p2pdoubt.bots.talk import LINES, Banter
from p2pdoubt.rules.events import Doubted
from p2pdoubt.rules.house import LEVELS, PRESETS, USUAL, HouseRules
from tests.benchmarks.yardsticks import Sandbagger
from tests.bots.onlooker import Watched


def watched(level, rules, games):
    return [Watched([partial(make_bot, level)] * 4, rules, seed) for seed in range(games)]


def test_experts_let_the_first_piles_grow():
    tables = watched("expert", HouseRules(max_plays=17), 12)
    assert statistics.mean(doubted for table in tables for doubted in table.opening) <= 1 / 3


@pytest.mark.long
@pytest.mark.parametrize("level", LEVELS)
def test_no_position_comes_round_more_than_three_times(level):
    assert max(table.most_returns for table in watched(level, PRESETS["bluff"].applied(), 8)) <= 3


@pytest.mark.long
def test_nobody_takes_a_place_on_a_lie_that_an_experts_hand_disproves():
    tables = watched("expert", PRESETS["bs"].applied(USUAL), 5)
    assert sum(table.out_on_a_plain_lie for table in tables) == 0


@pytest.mark.long
@pytest.mark.parametrize("level", ["normal", "expert"])
def test_claiming_a_set_with_junk_and_then_playing_it_does_not_beat_a_table(level):
    players = [Sandbagger, *[partial(make_bot, level)] * 3]
    tables = [Watched(players, PRESETS["bluff"].applied(), seed) for seed in range(12)]
    assert sum(0 in table.game.winners for table in tables) <= 3


def test_no_line_is_said_twice_in_a_game_by_anyone():
    doubts = [
        Doubted(1, seat, 0, 1 - seat, (card,), card > 3, seat, 1)
        for seat in (0, 1)
        for card in (0, 9)
    ]
    said = []
    for name in BOT_NAMES:
        banter = Banter(name, 0, random.Random(1))
        said += filter(None, map(banter.answer, doubts * 200))
    assert len(said) == len(set(said)) == 12 * len(LINES)
