import random
from dataclasses import replace
from itertools import pairwise

import pytest

from p2pdoubt.bots.expert.network import Network
from p2pdoubt.training import course, stages
from p2pdoubt.training.model import FastNetwork, blend
from p2pdoubt.training.recipes import Search
from p2pdoubt.training.tables import LEARNER, draw_table


def test_a_seed_gives_the_same_weights_and_the_game_reads_them_as_the_trainer_does():
    short = [
        replace(stages.SPARRING, games=1),
        replace(stages.POLISHING, games=1, company={"coached": 1}),
        replace(stages.SPRINTING, games=1, company={"limited": 1}),
        replace(stages.GRADUATING, games=1, company={"watchful": 1}),
    ]

    def weights_by_round():
        run = course.Course(seed=2)
        return [run.train(stage, 1.0) or run.weights() for stage in short]

    weights = weights_by_round()
    assert weights == weights_by_round()
    assert all(before != after for before, after in pairwise(weights))
    for layers in weights[-1].values():
        rows = [[random.Random(n).random() for n in range(len(layers[0][0]) - 1)]]
        expected = FastNetwork(layers).judge(rows)[0]
        assert Network(layers).judge(rows)[0] == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize("stage", stages.STAGES)
def test_each_sort_of_company_comes_to_a_playable_table(stage):
    rng = random.Random(0)
    searches = {sequence: Search(rng) for sequence in ("strict", "flexible")}
    tables = [draw_table(rng, stage, searches) for _ in range(400)]
    assert {table.company for table in tables} == set(stage.company)
    for table in tables:
        assert LEARNER in table.players
        assert table.rules.for_seats(len(table.players)).decks


def test_a_blend_weighs_each_state_by_its_share():
    early, late = {"moves": [[[4.0, 0.0]], [[8.0]]]}, {"moves": [[[0.0, 4.0]], [[0.0]]]}
    assert blend([(0.25, early), (0.75, late)]) == {"moves": [[[1.0, 3.0]], [[2.0]]]}
    assert blend([(0.25, early)]) == early


def test_the_search_finds_the_rule_that_wins():
    rng = random.Random(0)
    search = Search(rng)
    for game in range(4000):
        recipe = search.pick()
        search.record(recipe, rng.random() < 0.1 + 0.4 * (search.recipes[recipe]["chase"] > 0.5))
        if game % 20 == 0:
            search.breed()
    assert search.recipes[search.ranking()[0]]["chase"] > 0.5
