"""What 0.3.0 stored must open in every later release. Never regenerate these."""

import shutil

import pytest

from p2pdoubt.app import league
from p2pdoubt.node.effects import Notify
from p2pdoubt.store import own_games
from tests.test_samples import SAMPLES, resumed


def test_a_phones_journal_2(tmp_path):
    node, saved = resumed(tmp_path, "phone-2.journal")
    node.work(0)
    view = [effect for effect in node.take(0) if isinstance(effect, Notify)][-1].update.view
    assert (len(view.game.hand), view.evening.settings.first_to) == (4, 3)
    ((viewer, keys),) = saved.phones.values()
    assert (keys.token, keys.keeps_closed) == ("rHoebB2nqpQe1IkNfpq9Sg", True)
    assert viewer.role.carried_by == "P1"


def test_played_1(tmp_path):
    (tmp_path / "played").mkdir()
    shutil.copy(SAMPLES / "played-1.json", tmp_path / "played" / "game.json")
    assert own_games.load(tmp_path, "game") == own_games.OwnGame("b46aecb1", (3,))


@pytest.mark.parametrize("version", [1, 2, 3])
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
