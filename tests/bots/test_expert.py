import random
from functools import partial

import pytest

from p2pdoubt.bots import make_bot
from p2pdoubt.bots.expert.memory import Memory
from p2pdoubt.bots.expert.odds import count_odds
from p2pdoubt.bots.expert.plan import Planner
from p2pdoubt.programs.bot_game import BotGame
from p2pdoubt.rules.game import Game, Phase
from p2pdoubt.rules.house import PRESETS, USUAL, HouseRules
from p2pdoubt.rules.moves import Play, SeatView
from tests.benchmarks.yardsticks import Guard, Honest, Jumpy, Padder
from tests.bots.test_bots import cards


class Remembering:
    """Another player, with the expert's memory looking on."""

    def __init__(self, player):
        self.memory = None
        self.move, self.doubts = player.move, player.doubts

    def observe(self, event, view):
        if self.memory:
            self.memory.observe(event, view)
        else:
            self.memory = Memory(view)


def watched_game(players, seed, rules=USUAL):
    rng = random.Random(seed)
    watcher = Remembering(players[0](rng))
    table = BotGame([watcher, *(style(rng) for style in players[1:])], rules)
    table.deal(3, rng)
    return table, watcher.memory


def memory_after(opponents):
    table, memory = watched_game([Honest, *opponents], seed=3)
    while table.game.phase is not Phase.OVER:
        table.step()
    return memory


def test_count_odds():
    assert count_odds([0.5, 1.0, 0.2]) == pytest.approx([0.0, 0.4, 0.5, 0.1])


def test_a_way_out_needs_a_true_last_play_and_a_lie_for_each_gap():
    def exits(hand, known):
        return Planner(Game.new(USUAL, 4), [known] * 14, hunch=0.1).exits(hand, 0)

    aces_nines_and_a_king = [1, *[0] * 7, 1, 0, 0, 0, 1, 0]  # due on turns 0, 2 and 3
    assert exits(aces_nines_and_a_king, 0.0)[1:4] == pytest.approx([0.0, 0.9, 0.0])
    assert exits(aces_nines_and_a_king, 4.0)[2] < 0.3


@pytest.mark.parametrize(
    ("player", "rules", "share"),
    [
        (Honest, USUAL, 0.6),
        (partial(make_bot, "normal"), HouseRules(ranks="down", hand_size=9), 0.9),
        (partial(make_bot, "normal"), PRESETS["bluff"].applied(), 0.9),
    ],
)
def test_memory_knows_the_hands_better_than_a_newcomer(player, rules, share):
    errors = {"memory": 0.0, "newcomer": 0.0}
    for seed in range(4):
        table, memory = watched_game([player] * 4, seed, rules)
        while table.game.phase is not Phase.OVER:
            if table.game.phase is Phase.PLAY and table.game.plays > 12:
                assert memory.cards.sizes[1:] == [*table.game.counts[1:], table.game.pile_size]
                for name, guess in (("memory", memory), ("newcomer", Memory(table.view(0)))):
                    for rank in range(13):
                        held = len(table.view(1).holding(rank))
                        errors[name] += 1 - guess.cards.holding(1, rank)[held]
            table.step()
    assert errors["memory"] < share * errors["newcomer"]


def test_memory_learns_who_doubts_readily_and_who_pads():
    memory = memory_after([Honest, Jumpy, Padder])
    _, honest, jumpy, _ = (rate.guess(0.02, 10) for rate in memory.habits.wrong_doubts)
    assert jumpy > 2 * honest
    assert memory.liars[3].boldness > 2 * memory.liars[1].boldness


def test_memory_learns_that_a_player_nearly_out_is_watched():
    def hunch(style, left):
        return max(memory_after([Honest, Honest, style]).habits.hunches(1, left, False, 20))

    assert hunch(Guard, left=2) > 2 * max(hunch(Guard, left=9), hunch(Honest, left=2))


def test_the_expert_goes_out_with_a_joker():
    game = Game(HouseRules(jokers=True).for_seats(3), (2, 26, 26), Phase.PLAY, rank=0)
    move = make_bot("expert", random.Random(0)).move(SeatView(0, game, cards("AS WR")))
    assert move == Play(cards("AS WR"), 0)
