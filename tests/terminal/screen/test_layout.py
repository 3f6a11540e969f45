"""What the table shows, in windows of every size."""

import re
from itertools import product
from pathlib import Path

import pytest

from p2pdoubt import web
from p2pdoubt.api.people import COLOURS
from p2pdoubt.terminal.screen.toolkit import art
from p2pdoubt.terminal.screen.toolkit.canvas import Frame
from p2pdoubt.terminal.screen.toolkit.text import cells, short_names, width, wrap
from p2pdoubt.terminal.screen.toolkit.theme import THEMES, seat_ink
from tests.terminal.screen.player import ScreenPlayer
from tests.terminal.staged import NAMES

SIZES = [(80, 24), (120, 40)]
ODD_NAMES = (
    "Ana",
    "山田太郎" * 6,
    "👩‍👩‍👧 & <b>",
    "🇵🇹 Zoë",
    "अनन्या",
    "O'Hara",
    "x" * 23 + "1",
    "x" * 23 + "2",
)


def shows_large(words, text):
    frame = Frame(art.big_width(words), art.BIG_HEIGHT, 0)
    art.big(frame.canvas, words, "")
    return all("".join(row) in text for row in frame.glyphs)


def main_keys(frame):
    """Gives the key caps that are lit in the row of moves."""
    cells = zip(frame.glyphs[-2], frame.inks[-2], strict=True)
    return "".join(glyph for glyph, ink in cells if ink == "key").split()


@pytest.mark.parametrize("size", SIZES)
def test_the_claim_is_large_and_then_whose_turn_it_is_with_one_main_key(size):
    me = ScreenPlayer().deal().play(2)
    assert shows_large("TWO ACES", me.text(*size))
    assert "Chloe plays next: TWOS" in me.text(*size)
    assert main_keys(me.frame(*size)) == ["D"]
    assert shows_large("CHLOE'S TURN", me.watch_until("Chloe to play: TWOS", *size))
    assert main_keys(me.frame(*size)) == []
    assert "You play next: FOURS" in me.until_i_am_next().text(*size)
    assert main_keys(me.frame(*size)) == ["D"]
    assert shows_large("YOUR TURN", me.watch_until("Your turn  Play FOURS", *size))
    assert main_keys(me.frame(*size)) == ["Enter"]
    assert "D doubt" in me.text(*size)


def test_the_deck_visits_each_player_before_the_hand_shows():
    me = ScreenPlayer().start()
    for step in ("You shuffle", "Ben shuffles", "Chloe shuffles", "Dev shuffles", "proven fair"):
        assert "Your hand" not in me.watch_until(step)
    assert f"Every screen should show: {me.view.words}" in me.watch_until("Your hand")


@pytest.mark.long
def test_ten_players_and_nearly_the_whole_of_two_decks_fit():
    me = ScreenPlayer(NAMES, max_cards=9).deal()
    while me.game.turn != 0:
        me.play(9)
    me.play("AS")
    me.doubt("Ben")
    me.wait(7)
    me.play(1)
    for size in SIZES:
        text = me.text(*size)
        for fact in (*NAMES[1:], "Ben says: ONE JACK", "Pile: 1", "91 cards", " 1!"):
            assert fact in text
        assert sum(map(int, re.findall(r"×(\d)", text))) == 91
        assert "You play Sevens next, then Fours, Aces, Jacks" in text


@pytest.mark.parametrize(
    "seats", [3, 4, 5, *(pytest.param(seats, marks=pytest.mark.long) for seats in range(6, 11))]
)
def test_every_window_shows_the_claim_and_none_breaks(seats):
    me = ScreenPlayer(NAMES[:seats]).deal().play(2)
    me.doubt("Ana")
    me.wait(3)
    me.play(1)
    for size in [(40, 10), (59, 30), (60, 22), (79, 23), (100, 30), (112, 36), (250, 70)]:
        text = me.text(*size)
        assert all(fact in text for fact in ("ONE TWO", "I doubt it!", "Space")), text
    for key in ("", "?", "c-c"):
        me.press(key)
        for size in [(1, 1), (2, 30), (12, 3), (200, 2), (25, 8)]:
            assert {len(row) for row in me.frame(*size).glyphs} == {size[0]}


@pytest.mark.parametrize("size", SIZES)
def test_a_doubt_turns_over_in_the_middle_and_its_verdict_is_printed_once(size):
    me = ScreenPlayer().deal().play("AH KD")
    me.doubt("Dev", "Ana")
    assert me.frame(*size).stale_at is not None
    assert not shows_large("LIE!", me.text(*size))
    text = me.watch_until("Ben takes 2 cards", *size)
    assert shows_large("LIE!", text)
    assert (text.count("Ben takes"), text.count("LIE!")) == (1, 0)
    assert all(fact in text for fact in ("Dev doubted Ben's two Aces", "✓ proven", "hair too late"))
    row = next(row for row in me.frame(*size).grounds if "felt" in row and "card" in row)
    assert abs(row.index("card") - row[::-1].index("card")) <= 1
    text = me.play(3).text(*size)
    assert "Chloe says: THREE TWOS" in text
    assert text.count("Ben takes 2 cards") == 1


def test_a_last_card_is_announced_and_rings():
    me = ScreenPlayer(hand_size=2).deal().play(2)
    assert " LAST CARD! " in me.text().splitlines()[10]
    assert me.navigator.wants_bell
    assert me.title() == "Last card! Doubt it?"


def test_a_screen_asks_for_a_redraw_only_while_something_moves():
    me = ScreenPlayer(tells=False).deal().play()
    assert me.frame().stale_at is not None
    me.wait(12)
    assert me.frame().stale_at is None


def test_each_person_has_the_same_colour_as_on_the_pages():
    css = Path(web.__file__).with_name("page").joinpath("base.css").read_text(encoding="utf-8")
    on_the_pages = dict(re.findall(r"\.ink(\d) \{\s*--person: (#\w+);", css))
    numbers = range(len(COLOURS))
    here = {str(number): THEMES["dark"].inks[seat_ink(number)].split()[0] for number in numbers}
    assert here == on_the_pages


def test_text_is_measured_in_cells():
    assert cells("a\x1b\u202e\n山é") == ("a", "山", "", "é")
    assert width("👍🏽") == width("👩‍👩‍👧") == 2
    assert wrap("山田太郎山 ab", 5) == ("山田", "太郎", "山 ab")
    assert len(set(short_names(["Alexander the Great", "Alexander the Small"], 8))) == 2


@pytest.mark.long
def test_names_in_any_script_stay_aligned_and_distinct_each_in_its_own_colour():
    me = ScreenPlayer(ODD_NAMES).deal()
    rows = me.frame().glyphs[1:5]
    assert {"".join(row[20:22]) for row in rows} == {"13"}
    assert {"".join(row[59:61]) for row in rows} == {"13"}
    for name in ("山田太郎山田…", "👩‍👩‍👧 & <b>", "🇵🇹 Zoë", "अनन्या", "O'Hara", "…7", "…8"):
        assert name in me.text()
    assert set(map(seat_ink, range(8))) <= {ink for row in me.frame().inks for ink in row}


@pytest.mark.long
def test_the_lobby_the_results_a_replay_and_the_podium_survive_any_window():
    def is_shown_where_there_is_room(fact, least=14):
        for size in product((1, 9, 45, 71, 200), (1, 5, 14, 21, 60)):
            text = me.text(*size)
            assert re.search(fact, text) or min(size) < least, text

    me = ScreenPlayer(ODD_NAMES, max_plays=2)
    is_shown_where_there_is_room("Players: 8")
    me.deal().play(2).doubt("Ana")
    me.finish().watch_until("figures")
    is_shown_where_there_is_room("wins?!")
    me.watch_until("LIE!")
    is_shown_where_there_is_room("TWO ACES")
    me.skip_the_show()
    is_shown_where_there_is_room("wins?!")
    me.press("1")
    is_shown_where_there_is_room("Replay", least=46)
    me.press("escape", "p")
    is_shown_where_there_is_room("1st")
