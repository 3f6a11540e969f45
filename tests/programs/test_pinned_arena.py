"""Seeded arena results, so that a change of code that is meant to change no play shows."""

import pytest

from p2pdoubt.programs.arena import run_arena
from p2pdoubt.rules.house import HouseRules

PLAYERS = ["easy", "normal", "expert", "normal"]
RESULTS = [
    ({}, (2, 0, 13, 1)),
    ({"first": "ace", "skip": True, "start_rank": 1}, (0, 3, 11, 2)),
    ({"sequence": "flexible", "max_plays": 30}, (0, 7, 6, 3)),
    ({"teams": 2, "places": True, "max_cards": 3}, (13, 3, 13, 3)),
]


@pytest.mark.parametrize(("rules", "wins"), RESULTS)
def test_a_seed_gives_the_same_wins(rules, wins):
    assert run_arena(PLAYERS, 16, HouseRules(**rules), 2026).wins == wins
