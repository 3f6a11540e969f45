"""Records: whole, damaged, forged, and changed on their way from a friend."""

import gzip
import io
import random
import zipfile
from pathlib import Path

import pytest

from p2pdoubt.api.views import Ending
from p2pdoubt.node.game.record import EVIDENCE_FOLLOWS
from p2pdoubt.protocol.wire.messages import OPEN
from p2pdoubt.store import frames, records
from p2pdoubt.store.files import StoreError
from tests.sim.world import World


@pytest.fixture(scope="module")
def game():
    world = World(1)
    machines = world.table(3, max_plays=6)
    world.play_out(machines)
    return machines[0]


def read(roster, messages):
    return read_bytes(b"".join(records.encode(roster, messages)))


def read_bytes(data):
    return records.read(io.BytesIO(data), Path("game"))


def test_any_changed_byte_or_cut_spoils_a_record(game):
    whole = b"".join(records.encode(game.record.roster, game.record.messages))
    assert read_bytes(whole).result.ending is Ending.FINISHED
    rng = random.Random(0)
    for at in [0, 16, 17, 20, len(whole) - 8, len(whole) - 1, *rng.sample(range(len(whole)), 4)]:
        for data in (whole[:at], whole[:at] + bytes([whole[at] ^ 2]) + whole[at + 1 :]):
            with pytest.raises(StoreError):
                read_bytes(data)
    with pytest.raises(StoreError, match="follows its end"):
        read_bytes(whole + b"more")


def test_a_forger_who_mends_the_checksums_is_caught(game):
    roster = game.record.roster
    messages = game.record.messages
    false_opening = game.sign(bytes(31) + b"\x01", (OPEN,)).signed
    for forged in (
        (roster.replace(b"P1", b"PX"), messages),
        (roster, [messages[0][:-1] + b"\x00", *messages[1:]]),
        (roster, messages[:4] + messages[5:]),
        (roster, [messages[1], messages[0], *messages[2:]]),
        (roster, [*messages, messages[-1]]),
        (roster, [*messages, false_opening]),
        (roster, [*messages[:3], EVIDENCE_FOLLOWS, messages[3]]),
        (b"\x90", messages),
    ):
        with pytest.raises(StoreError, match="damaged or forged"):
            read(*forged)


def test_a_record_that_stops_early_is_sound_but_unfinished(game):
    assert read(game.record.roster, game.record.messages[:15]).result.ending is Ending.UNFINISHED


def test_hostile_record_files(game, tmp_path, monkeypatch):
    start = frames.first_line("record", 1)
    for data, words in (
        (b"\x00" * 1000, "not a p2pdoubt record"),
        (frames.first_line("record", records.VERSION + 1), "upgrade"),
        (start + b"\xff" * 8, "too long"),
        (start + frames.frame(b"\x91" * 100_000) + frames.frame(b""), "limits"),
        (start + frames.frame(b""), "limits"),
    ):
        with pytest.raises(StoreError, match=words):
            read_bytes(data)
    monkeypatch.setattr(records, "MAX_BYTES", 2000)
    with pytest.raises(StoreError, match="longer than any game"):
        read(game.record.roster, game.record.messages)
    with pytest.raises(StoreError, match="not a file"):
        records.load(tmp_path)
    with pytest.raises(StoreError, match="cannot be read"):
        records.load(tmp_path / "missing")


def test_a_record_is_rewritten_in_place_and_listed(game, tmp_path):
    roster = game.record.roster
    messages = game.record.messages
    path = records.save(tmp_path, bytes(32), roster, messages[:3])
    assert records.save(tmp_path, bytes(32), roster, messages) == path
    (path.parent / "junk.p2pdoubt").write_bytes(b"junk")
    assert [(found, listed.table) for found, listed, _ in records.listed(tmp_path)] == [
        (path, "Table")
    ]


def zipped(data):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as folder:
        folder.writestr("game.p2pdoubt", data)
    return archive.getvalue()


MISHAPS = {
    "a newline": (lambda data: data + b"\n", "newline or spaces added at its end"),
    "a Windows newline": (lambda data: data + b"\r\n", "newline or spaces added at its end"),
    "zip": (zipped, "zip file or another archive: unpack"),
    "gzip": (gzip.compress, "zip file or another archive: unpack"),
    "Windows line ends": (lambda data: data.replace(b"\n", b"\r\n"), "saved as text"),
    "a byte-order mark": (lambda data: b"\xef\xbb\xbf" + data, "saved as text"),
    "UTF-16": (lambda data: data.decode("latin-1").encode("utf-16"), "saved as text"),
    "UTF-8": (lambda data: data.decode(errors="replace").encode(), "saved as text"),
    "nothing": (lambda data: b"", "is empty"),
    "a journal": (lambda data: frames.first_line("journal", 2), "do not pass it on"),
}


@pytest.mark.parametrize("mishap", MISHAPS)
def test_what_happened_to_a_record_on_its_way_is_named(game, mishap):
    change, words = MISHAPS[mishap]
    whole = b"".join(records.encode(game.record.roster, game.record.messages))
    with pytest.raises(StoreError, match=words) as refusal:
        read_bytes(change(whole))
    assert "forged" not in str(refusal.value)
