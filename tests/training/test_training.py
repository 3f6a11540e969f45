import random
from dataclasses import replace

import pytest

from p2pdoubt.bots.expert.network import Network
from p2pdoubt.training import course, stages
from p2pdoubt.training.model import FastNetwork
from p2pdoubt.training.recipes import Search
from tests import release

needs_history = pytest.mark.skipif(not release.in_history(), reason="0.1.0 is not in the history")


@needs_history
def test_a_seed_gives_the_same_weights_and_the_game_reads_them_as_the_trainer_does():
    short = [
        replace(stages.SPARRING, games=1),
        replace(stages.POLISHING, games=1, company={"mild": 1}),
        replace(stages.SPRINTING, games=1, company={"limited": 1}),
    ]

    def weights_by_round():
        run = course.Course(seed=2)
        return [run.train(stage, 1.0) or run.weights() for stage in short]

    first, second, third = weights_by_round()
    assert [first, second, third] == weights_by_round()
    assert first != second != third
    for layers in third.values():
        rows = [[random.Random(n).random() for n in range(len(layers[0][0]) - 1)]]
        expected = FastNetwork(layers).judge(rows)[0]
        assert Network(layers).judge(rows)[0] == pytest.approx(expected, abs=1e-4)


def test_the_search_finds_the_rule_that_wins():
    rng = random.Random(0)
    search = Search(rng)
    for game in range(4000):
        recipe = search.pick()
        search.record(recipe, rng.random() < 0.1 + 0.4 * (search.recipes[recipe]["chase"] > 0.5))
        if game % 20 == 0:
            search.breed()
    assert search.recipes[search.ranking()[0]]["chase"] > 0.5
