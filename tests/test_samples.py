"""What a release stored or sent must open in every later one. Never regenerate these samples."""

import json
import shutil
from pathlib import Path

import p2pdoubt
from p2pdoubt.api.ports import Preferences
from p2pdoubt.net import link
from p2pdoubt.net.endpoint import TableInfo
from p2pdoubt.node.participant import Participant
from p2pdoubt.node.presence import Heartbeats, Status
from p2pdoubt.node.role import Role
from p2pdoubt.protocol.crypto.entropy import SYSTEM
from p2pdoubt.protocol.crypto.signing import Signer, is_signed_by
from p2pdoubt.protocol.wire import codec
from p2pdoubt.protocol.wire.notices import Board, Join
from p2pdoubt.protocol.wire.remarks import Here, Lifting, PauseChange, Remark, Saying
from p2pdoubt.rules.house import HouseRules
from p2pdoubt.store import records, settings
from p2pdoubt.store.journal import take_unfinished

SAMPLES = Path(__file__).parent / "samples"


def test_record_1():
    assert p2pdoubt.verify(SAMPLES / "record-1.p2pdoubt") == p2pdoubt.Verdict(
        table="Table",
        players=("P0", "Bolt", "P1", "P2"),
        ending="finished",
        places=(2, 1, 0, 3),
        head="b46aecb12601140bbf616ba6eda48fc6e2b031e4ba59fc9df721d0e81670b4dd",
        plays=14,
        words="atlas-waffle-spider-curtain",
        removed=(3,),
        confirmed=(0, 1, 2),
        cheat=None,
        reason="",
    )
    assert records.load(SAMPLES / "record-1.p2pdoubt").result.opened == (0, 1)
    assert p2pdoubt.verify(SAMPLES / "record-1-cheat.p2pdoubt").cheat == 1


def resumed(home, sample="seat-1.journal"):
    (home / "journals").mkdir()
    shutil.copy(SAMPLES / sample, home / "journals")
    journal, saved = take_unfinished(home)
    journal.close()
    laptop = Participant(saved.next_credentials, Role(), SYSTEM, 0)
    laptop.restore(saved.entries, 0, lambda: None)
    return laptop, saved


def test_journal_1(tmp_path):
    laptop, saved = resumed(tmp_path)
    view = laptop.match.view(laptop.match.me, 0)
    assert (view.me, view.hand) == (2, (8, 10, 17, 24, 26, 30, 32, 42, 49))
    assert laptop.match.ledger.tip.head.hex().startswith("d57064ac109e7d02")
    assert (("192.168.1.20", 27183),) in saved.addresses.values()
    assert saved.next_credentials.incarnation == 2


def test_settings_1(tmp_path):
    shutil.copy(SAMPLES / "settings-1.json", tmp_path / "settings.json")
    rules = HouseRules(start_rank=1, teams=2, turn_time=30)
    assert settings.load(tmp_path) == Preferences("Zoë", "light", True, True, rules)


def test_frames_1(tmp_path):
    samples = json.loads((SAMPLES / "frames-1.json").read_bytes())
    frames = {name: codec.unpack(bytes.fromhex(data)) for name, data in samples.items()}
    laptop, _ = resumed(tmp_path)
    host = Board.read(frames["board"][1]).host
    assert host == laptop.match.roster.keys[0]
    assert Join.read(frames["join"][1]).name in ("P0", "P1")
    assert TableInfo.read(frames["info"]).players == 4

    _, version, key, signature = frames["hello from the dialler"]
    nonce = frames["hello from the listener"][2]
    assert version == link.VERSION
    assert is_signed_by(key, "link", signature + host + key + nonce)

    table_id, author = codec.unpack(frames["beat"][1][64:])[:2]
    heartbeats = Heartbeats(Signer(bytes(32)), 0)
    heartbeats.set_status(Status(table_id, frozenset([author, b"relay"])), 0)
    heartbeats.receive(b"relay", frames["beat"][1], 0)
    assert author in heartbeats.presence().addresses

    laptop.peers.link_up(host)
    for name in ("follow", "want", "have", "log"):
        laptop.peers.receive(host, frames[name], 0)
    laptop.work(0)
    sent = {codec.unpack(effect.frame)[0] for effect in laptop.take(0) if hasattr(effect, "frame")}
    assert sent == {"follow", "want", "board", "have", "log"}


def test_remarks_1():
    samples = json.loads((SAMPLES / "remarks-1.json").read_bytes()).values()
    remarks = [Remark.read(codec.unpack(bytes.fromhex(frame))[1]) for frame in samples]
    assert [remark.body for remark in remarks] == [
        Here(("resign", "talk"), waiting=True),
        Saying(remarks[0].key, "Popcorn! 🍿"),
        Lifting(game=1, plays=12, seat=2, count=3),
        PauseChange(game=1, number=1, state="paused"),
    ]
    assert {remark.name for remark in remarks} == {"Zoë"}


def test_the_public_names():
    assert p2pdoubt.__all__ == ["RecordError", "Verdict", "__version__", "main", "verify"]
    assert all(getattr(p2pdoubt, name) for name in p2pdoubt.__all__)
