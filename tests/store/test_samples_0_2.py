"""What 0.2.0 stored must open in every later release. Never regenerate these."""

import shutil

import pytest

import p2pdoubt
from p2pdoubt.api.ports import Preferences
from p2pdoubt.protocol.wire import codec
from p2pdoubt.rules.cards import card_name
from p2pdoubt.rules.house import HouseRules
from p2pdoubt.store import records, settings
from p2pdoubt.store.saved import Binding
from tests.test_samples import SAMPLES, resumed

RECORD = SAMPLES / "record-2.p2pdoubt"


def test_record_2():
    replay = records.load(RECORD)
    assert replay.result.head.startswith("1af454409ba4e69c")
    assert (replay.rules.ranks, replay.rules.jokers, replay.rules.hand_size) == ("same", True, 4)
    assert (replay.result.winners, replay.result.opened) == ((1,), (0, 1))
    assert replay.moments[-1].game.resigned == (0,)


def test_a_record_that_needs_version_2_does_not_pass_for_version_1(tmp_path):
    (tmp_path / "game").write_bytes(RECORD.read_bytes().replace(b"record 2", b"record 1", 1))
    with pytest.raises(p2pdoubt.RecordError, match="damaged or forged"):
        p2pdoubt.verify(tmp_path / "game")


def test_a_record_with_a_feature_of_a_later_release_is_newer_and_not_forged(tmp_path):
    with RECORD.open("rb") as file:
        roster, entries, version = records.split(file, RECORD)
    *fields, features = codec.unpack(roster)
    later = codec.pack([*fields, [*features, "wild-twos"]])
    (tmp_path / "game").write_bytes(b"".join(records.encode(later, entries, version)))
    with pytest.raises(p2pdoubt.RecordError, match="newer p2pdoubt: upgrade"):
        p2pdoubt.verify(tmp_path / "game")


def test_journal_2(tmp_path):
    laptop, saved = resumed(tmp_path, "seat-2.journal")
    assert saved.binding == Binding("127.0.0.1", 27999)
    view = laptop.live_game.view(laptop.live_game.me, 0)
    assert (view.me, list(map(card_name, view.hand))) == (0, ["9D", "10S", "10D"])


def test_settings_2(tmp_path):
    shutil.copy(SAMPLES / "settings-2.json", tmp_path / "settings.json")
    rules = HouseRules(ranks="same", lead="winner", jokers=True, hand_size=7, tells=False)
    assert settings.load(tmp_path) == Preferences(
        "Zoë", "light", True, True, rules, False, True, True
    )
