import random

from p2pdoubt.node.game.clock import GameClock


def test_a_deadline_has_come_at_the_moment_that_the_clock_gives_for_it():
    for seed in range(500):
        rng = random.Random(seed)
        clock = GameClock(0.0)
        clock.run(False, paused_at := rng.random())
        clock.run(True, paused_at + rng.uniform(0, 30))
        deadline = rng.uniform(1, 30)
        assert deadline <= clock.time_at(clock.real(deadline)) < deadline + 1e-9
