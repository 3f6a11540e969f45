from tests.sim.remembered_sums import remembered_sums  # noqa: F401
