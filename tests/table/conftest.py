import pytest

from tests.sim.world import World


@pytest.fixture
def world():
    return World()
