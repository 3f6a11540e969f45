"""What the table shows, in windows of every size."""

import re
import time
from dataclasses import replace
from itertools import product

import pytest

from p2pdoubt.api.events import Update
from p2pdoubt.api.views import Ending, LobbyView, Result, TableView
from p2pdoubt.terminal.screen.toolkit.text import cells, short_names, width, wrap
from tests.terminal.staged import HUNDRED_CARDS, NAMES, Stagehand

SIZES = [(80, 24), (120, 40)]
ODD_NAMES = (
    "Ana",
    "山田太郎" * 6,
    "👩‍👩‍👧 & <b>",
    "🇵🇹 Zoë",
    "अनन्या",
    "You",
    "x" * 23 + "1",
    "x" * 23 + "2",
)


@pytest.mark.parametrize("size", SIZES)
def test_ten_players_and_a_hundred_cards_fit(size):
    table = Stagehand(NAMES, HUNDRED_CARDS)
    table.play(8)
    table.tell(away={6: time.monotonic()})
    text = table.text(*size)
    for fact in (*NAMES[1:], "► Chloe", "Ben says: EIGHT ACES", "Pile: 8", "away 0:0", " 3!"):
        assert fact in text
    assert re.findall(r"×(\d)", text) == ["8"] * 12 + ["4"]
    assert "You play Tens next, then Sevens, Fours, Aces" in text


@pytest.mark.parametrize("seats", range(3, 11))
def test_every_window_shows_the_claim_and_none_breaks(seats):
    table = Stagehand(NAMES[:seats], HUNDRED_CARDS[: 10 * seats])
    table.play(2)
    table.doubt([0], "AS KH")
    table.play(1)
    for size in [(40, 10), (59, 30), (60, 22), (79, 23), (100, 30), (112, 36), (250, 70)]:
        text = table.text(*size)
        assert all(fact in text for fact in ("ONE TWO", "LIE", "Space")), text
    for key in ("", "?", "c-c"):
        table.press(key)
        for size in [(1, 1), (2, 30), (12, 3), (200, 2), (25, 8)]:
            assert {len(row) for row in table.frame(*size).glyphs} == {size[0]}


@pytest.mark.parametrize("size", SIZES)
def test_a_doubt_turns_over_and_stays_beside_the_next_claim(size):
    table = Stagehand()
    table.play(2)
    table.doubt([3, 0], "AS KH", turning_s=0)
    turning = table.frame(*size, later=0)
    assert turning.stale_at is not None
    assert "LIE" not in table.text(*size, later=0)
    assert "You shouted a hair too late" in table.text(*size, later=2.5)
    table.play(3)
    text = table.text(*size, later=0)
    for fact in ("Dev doubted Ben's two Aces", "LIE!", "Ben takes 2 cards", "says: THREE TWOS"):
        assert fact in text
    assert " LIE!  Ben takes" not in table.text(*size, later=60)


def test_a_last_card_is_announced_and_rings():
    table = Stagehand(NAMES, max_cards=20)
    table.play(table.game.counts[1])
    assert "LAST CARD! Doubt now or never" in table.text()
    assert table.navigator.wants_bell
    assert table.page.title() == "Last card! Doubt it?"


def test_a_waiting_screen_asks_for_no_redraw():
    table = Stagehand()
    table.play(1)
    assert table.frame().stale_at is None
    table.tell(doubt_deadline=time.monotonic() + 3600)
    assert table.frame().stale_at is not None


def test_names_in_any_script_stay_aligned_and_distinct():
    table = Stagehand(ODD_NAMES)
    rows = table.frame().glyphs[1:5]
    assert {"".join(row[20:22]) for row in rows} == {"13"}
    assert {"".join(row[59:61]) for row in rows} == {"13"}
    for name in ("山田太郎山田…", "👩‍👩‍👧 & <b>", "🇵🇹 Zoë", "अनन्या", '"You"', "…7", "…8"):
        assert name in table.text()


def test_text_is_measured_in_cells():
    assert cells("a\x1b\u202e\n山é") == ("a", "山", "", "é")
    assert width("👍🏽") == width("👩‍👩‍👧") == 2
    assert wrap("山田太郎山 ab", 5) == ("山田", "太郎", "山 ab")
    assert len(set(short_names(["Alexander the Great", "Alexander the Small"], 8))) == 2


def test_the_lobby_and_the_results_survive_any_window():
    table = Stagehand(ODD_NAMES)
    lobby = LobbyView("山" * 40, 2, "10.0.0.1:1", table.view.players, 0, 0, table.game.rules)
    over = replace(table.view, result=Result(Ending.FINISHED, tuple(range(8)), "", (1,)))
    for view, fact in (TableView(lobby), "Players: 8"), (TableView(lobby, over), "wins!"):
        table.listener(Update(view))
        for size in product((1, 9, 45, 71, 200), (1, 5, 14, 21, 60)):
            text = table.text(*size)
            assert fact in text or min(size) < 14, text
