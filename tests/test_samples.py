"""What a release stored must open in every later one. Never regenerate these samples."""

import shutil
from pathlib import Path

import p2pdoubt
from p2pdoubt.api.ports import Preferences
from p2pdoubt.node.arrival import Arrival
from p2pdoubt.node.participant import Participant
from p2pdoubt.node.role import Role
from p2pdoubt.protocol.crypto.entropy import SYSTEM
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
    arrival = Arrival(saved.next_credentials, None, Role(), saved.addresses, saved.entries)
    laptop = Participant(arrival, SYSTEM, 0)
    laptop.restore(arrival, 0, lambda: None)
    return laptop, saved


def test_journal_1(tmp_path):
    laptop, saved = resumed(tmp_path)
    view = laptop.live_game.view(laptop.live_game.me, 0)
    assert (view.me, view.hand) == (2, (8, 10, 17, 24, 26, 30, 32, 42, 49))
    assert laptop.live_game.ledger.tip.head.hex().startswith("d57064ac109e7d02")
    assert (("192.168.1.20", 27183),) in saved.addresses.values()
    assert saved.next_credentials.incarnation == 2


def test_settings_1(tmp_path):
    shutil.copy(SAMPLES / "settings-1.json", tmp_path / "settings.json")
    rules = HouseRules(start_rank=1, teams=2, turn_time=30)
    assert settings.load(tmp_path) == Preferences("Zoë", "light", True, True, rules)


def test_the_public_names():
    assert p2pdoubt.__all__ == ["RecordError", "Verdict", "__version__", "main", "verify"]
    assert all(getattr(p2pdoubt, name) for name in p2pdoubt.__all__)
