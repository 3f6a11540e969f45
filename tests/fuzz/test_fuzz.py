"""The fuzzers' seeds, their past finds, and a few seeded mutations, without atheris."""

import random
from pathlib import Path

import pytest

from p2pdoubt.api.views import Ending
from tests.fuzz import targets

FINDS = Path(__file__).parent / "finds"


@pytest.mark.long
@pytest.mark.parametrize("name", targets.TARGETS)
def test_inputs_are_taken_or_refused_and_never_crash(name):
    target, seeds = targets.TARGETS[name]
    rng, inputs = random.Random(0), [path.read_bytes() for path in FINDS.glob(f"{name}-*")]
    for seed in seeds():
        inputs.append(seed)
        for _ in range(12):
            at = rng.randrange(1, min(len(seed), 700))
            inputs.append(seed[:at] + rng.randbytes(rng.randrange(3)) + seed[at + 1 :])
    assert len(inputs) > 40
    for data in inputs:
        target(data)


def test_the_record_seeds_reach_the_end_of_the_reader():
    endings = [targets.record(seed).result.ending for seed in targets.record_seeds()]
    assert endings == [Ending.ABANDONED] * 2 + [Ending.CHEAT] * 2
