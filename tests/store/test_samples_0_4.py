"""What 0.4.0 stores must open in every later release. Never regenerate these."""

import shutil

from p2pdoubt.api.evening import wins_in
from p2pdoubt.store import records, settings
from tests.test_samples import SAMPLES, resumed


def test_record_3():
    replay = records.load(SAMPLES / "record-3.p2pdoubt")
    assert [(player.name, player.via, player.level) for player in replay.players] == [
        ("Bolt", "Maya", "normal"),
        ("Ana", "Maya", None),
        ("Zoë", "Maya", None),
    ]
    assert replay.result.confirmed == (0, 1, 2)


def test_a_partys_journal_3(tmp_path):
    node, saved = resumed(tmp_path, "party-3.journal")
    assert [viewer.person.name for viewer, _ in saved.phones.values()] == ["Ana", "Zoë"]
    assert (len(saved.door.code), saved.has_own_player) == (6, False)
    assert (saved.board.roster.number, wins_in(saved.board.evening.games).total()) == (2, 1)
    assert [len(node.live_game.view(seat, 0).hand) for seat in (1, 2)] == [4, 4]


def test_settings_3(tmp_path):
    shutil.copy(SAMPLES / "settings-3.json", tmp_path / "settings.json")
    stored = settings.load(tmp_path)
    assert (stored.name, stored.face, stored.colour, stored.id) == ("Zoë", "owl", "teal", "5f2b")
