"""The commands that sit at no table."""

import json
import subprocess

import pytest

import p2pdoubt
from p2pdoubt.store import records
from tests.processes import COMMAND, environment
from tests.sim.world import dealt


def test_verify_gives_0_only_for_a_sound_finished_game(run, tmp_path):
    world, (cheat, honest, _) = dealt()
    roster, unfinished = (
        honest.participant.live_game.packed_roster,
        honest.participant.live_game.game_record.record(),
    )
    status, _, error = run("verify", records.save(tmp_path, b"aa", roster, unfinished))
    assert (status, "stops before" in error) == (1, True)
    cheat.inject(cheat.sign(["play", [50], 0]))
    world.until(lambda: honest.record)
    path = records.save(tmp_path, b"bb", roster, honest.record.messages)
    status, _, error = run("verify", path)
    assert (status, f"{cheat.name} played a card that they do not hold" in error) == (1, True)
    assert p2pdoubt.verify(path).cheat == cheat.seat
    path.write_bytes(path.read_bytes()[:-50])
    status, out, error = run("verify", path)
    assert (status, out, error.count("\n"), "damaged" in error) == (1, "", 1, True)
    with pytest.raises(p2pdoubt.RecordError, match="cut short"):
        p2pdoubt.verify(path)


@pytest.mark.long
def test_the_arena_and_the_doctor_are_commands(run):
    status, out, _ = run("arena", "--games", 6, "--seed", 1, "--json", "easy", "normal", "expert")
    assert (status, sum(json.loads(out)["wins"])) == (0, 6)
    done = subprocess.run(
        [*COMMAND, "doctor", "--interface", "127.0.0.1"], capture_output=True, env=environment()
    )
    assert b"protocol 3" in done.stdout
