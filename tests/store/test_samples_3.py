"""What 0.3.0 stores or sends must open in every later release. Never regenerate these."""

import json
import shutil

import pytest

from p2pdoubt.api.views import Customs, SeatNote
from p2pdoubt.app import league
from p2pdoubt.protocol.wire import codec
from p2pdoubt.protocol.wire.remarks import BotWanted, Choosing, Remark
from p2pdoubt.store import own_games
from tests.test_samples import SAMPLES, resumed


def test_remarks_2():
    samples = json.loads((SAMPLES / "remarks-2.json").read_bytes()).values()
    assert [Remark.read(codec.unpack(bytes.fromhex(frame))[1]).body for frame in samples] == [
        SeatNote("Maya", asleep=True),
        Customs(show_hands=False, first_to=3, podiums=1),
        BotWanted(game=1, seat=2),
        Choosing(game=1),
    ]


def test_a_phones_journal_2(tmp_path):
    node, saved = resumed(tmp_path, "phone-2.journal")
    assert (len(node.match.view(0, 0).hand), node.peers.remarks.customs.first_to) == (4, 3)
    label = saved.phone
    assert (label.keys.token, label.carried_by, label.keeps_closed) == (
        "rHoebB2nqpQe1IkNfpq9Sg",
        "P1",
        True,
    )


def test_played_1(tmp_path):
    (tmp_path / "played").mkdir()
    shutil.copy(SAMPLES / "played-1.json", tmp_path / "played" / "game.json")
    assert own_games.load(tmp_path, "game") == own_games.OwnGame("b46aecb1", (3,))


@pytest.mark.parametrize("version", [1, 2])
def test_the_leagues_cache(tmp_path, version):
    (tmp_path / "records").mkdir()
    shutil.copy(SAMPLES / "record-1.p2pdoubt", tmp_path / "records")
    shutil.copy(SAMPLES / f"league-{version}.cache", tmp_path / "league.cache")
    friends = league.build(tmp_path, "P0", lambda done, total: None).friends
    assert [(row.name, row.wins, row.opened_plays) for row in friends] == [
        ("P1", 1, 0),
        ("P0", 0, 5),
        ("P2", 0, 0),
    ]
