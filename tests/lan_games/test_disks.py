"""Real full and read-only file systems, mounted where only one process sees them."""

import shutil

import pytest

from p2pdoubt.protocol.wire import codec
from p2pdoubt.store import frames
from tests.conftest import need_programs
from tests.processes import COMMAND, finish_together, until


def on_tmpfs(folder, options):
    """Runs the game with a file system of its own at `folder`, and keeps a copy of what it left."""
    need_programs("unshare")
    folder.mkdir()
    script = f'mount -t tmpfs -o {options} none "$0" && "$@"; s=$?; cp -a "$0" "$0.left"; exit $s'
    return ["unshare", "--mount", "sh", "-c", script, str(folder), *COMMAND]


def entries(home):
    (path,) = home.glob("journals/*.journal")
    return path.read_bytes()


@pytest.mark.long
def test_a_full_disk_stops_the_seat_before_it_sends_and_it_resumes(party):
    host = party.host(3, "--max-plays", 25)
    third = party.join(3)
    host.wait("lobby", players=["P1", "P3"])
    home = party.folder / "home2"
    cramped = party.join(2, "--auto", "normal", program=on_tmpfs(home, "size=24k"))
    status, message = cramped.finish()
    assert (status, message.count("\n")) == (1, 1)
    assert "is full" in message
    assert "resume" in message

    shutil.copytree(party.folder / "home2.left", home, dirs_exist_ok=True)
    host.wait("away", seat=2)
    heard = [note for note in notes_of(host.home) if note[0] == "message"]
    its_own = [data for _, data in heard if codec.unpack(data[64:])[3] == 2]
    assert its_own
    assert all(data in entries(home) for data in its_own)
    again = party.run(2, "resume")
    until(lambda: again.all("hand"), "the deal")
    finish_together([host, third, again])


def notes_of(home):
    (path,) = home.glob("journals/*.journal")
    with path.open("rb") as file:
        file.readline()
        return [codec.unpack(entry) for entry in frames.read_frames(file)][1:]


@pytest.mark.long
def test_a_read_only_home_is_explained_and_takes_no_chair(party):
    host = party.host(4)
    guest = party.join(2, program=on_tmpfs(party.folder / "home2", "ro"))
    status, message = guest.finish()
    assert (status, message.count("\n")) == (1, 1)
    assert "Read-only" in message
    assert "--home" in message
    until(lambda: host.all("lobby")[-1]["players"] == ["P1"], "the chair to be free")
