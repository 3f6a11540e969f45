"""Seeded arena results, so that a change of code that is meant to change no play shows."""

import pytest

from p2pdoubt.programs.arena import run_arena
from p2pdoubt.rules.house import HouseRules

PLAYERS = ["easy", "normal", "expert", "normal"]
GAMES = 8
# These follow the expert, so any change to its play changes them.
RESULTS = [
    ({}, (0, 0, 6, 2)),
    ({"first": "ace", "skip": True, "start_rank": 1}, (0, 1, 6, 1)),
    ({"sequence": "flexible", "max_plays": 30}, (2, 3, 3, 0)),
    ({"teams": 2, "places": True, "max_cards": 3}, (5, 3, 5, 3)),
]
# As 0.1.0 prints them. Normal is a yardstick, so these never change.
RELEASED_RESULTS = [
    ({}, (5, 4, 3, 8)),
    ({"first": "ace", "skip": True, "start_rank": 1}, (4, 4, 5, 7)),
    ({"sequence": "flexible", "max_plays": 30}, (3, 8, 4, 5)),
    ({"teams": 2, "places": True, "max_cards": 3, "decks": 2}, (11, 9, 11, 9)),
]


@pytest.mark.long
@pytest.mark.parametrize(("rules", "wins"), RESULTS)
def test_a_seed_gives_the_same_wins(rules, wins):
    assert run_arena(PLAYERS, GAMES, HouseRules(**rules), 2026).wins == wins


@pytest.mark.parametrize(("rules", "wins"), RELEASED_RESULTS)
def test_normal_plays_as_it_did_in_the_first_release(rules, wins):
    assert run_arena(["normal"] * 4, 20, HouseRules(**rules), 2026).wins == wins
