import pytest

from tests.sim.remembered_sums import remembered_sums  # noqa: F401
from tests.sim.world import World


@pytest.fixture
def world():
    return World()
