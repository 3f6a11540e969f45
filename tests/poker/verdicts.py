"""What every test of cheating expects."""

from p2pdoubt.api.views import Ending
from p2pdoubt.node.game.record import read_record


def assert_named(world, machines, cheat, reason):
    honest = [machine for machine in machines if machine is not cheat]
    world.until(lambda: all(machine.result and machine.record for machine in honest))
    for machine in honest:
        recorded = read_record(machine.record.roster, machine.record.messages).result
        for result in (machine.result, recorded):
            assert (result.ending, result.cheat) == (Ending.CHEAT, cheat.seat)
            assert reason in result.reason
            assert result.places[-1] == cheat.seat
