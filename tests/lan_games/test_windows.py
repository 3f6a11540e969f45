"""The real Windows Python, under Wine, at a table with Linux laptops."""

import pytest

from tests import wine
from tests.processes import finish_together

pytestmark = pytest.mark.skipif(not wine.is_set_up(), reason="this needs `.ci/wine setup`")


def test_windows_and_linux_find_each_other_and_finish(party):
    windows = party.host(3, "--max-plays", 12, "--name", "Zoë 🎉", program=wine.COMMAND)
    players = [windows, party.join(2), party.join(3)]
    assert all("Zoë 🎉" in player.wait("start")["players"] for player in players)
    assert finish_together(players)["record"].startswith("Z:\\")
