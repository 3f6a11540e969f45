"""Nothing that cannot be undone follows from a slip."""

import pytest
import zxingcpp
from PIL import Image, ImageColor

from p2pdoubt.api.commands import Leave, Pause, StillHere
from p2pdoubt.api.ports import PhoneInvite
from p2pdoubt.rules.moves import Doubt
from p2pdoubt.terminal.screen.toolkit.keyboard import CUT_SHORT
from p2pdoubt.terminal.screen.toolkit.theme import THEMES
from p2pdoubt.web.qr import code_of
from tests.terminal.screen.player import ScreenPlayer
from tests.terminal.staged import NAMES

WORDS = [
    "sorry",
    "damn it",
    "did you",
    "try",
    "really",
    "oops",
    "pass the crisps",
    "what",
    "yes sir",
    "i doubt it",
    "a lie",
]


MOMENTS = {
    "lobby": lambda me: me,
    "a claim": lambda me: me.deal().play(),
    "my turn": lambda me: me.deal().until_my_turn(),
    "results": lambda me: me.deal().finish().skip_the_show(),
}


@pytest.mark.parametrize("gap", [0.05, 0.15, 0.28])
@pytest.mark.parametrize("moment", MOMENTS)
def test_words_typed_with_no_line_open_do_nothing(moment, gap):
    me = MOMENTS[moment](ScreenPlayer(NAMES[:3], skip=True, max_plays=3, doubt_time=120))
    for words in WORDS:
        me.wait(1.5)
        me.press(*words, "enter", gap=gap)
        assert "Press / to talk" in me.text()
        assert [command for command in me.sent if command != StillHere()] == []


def test_sorry_typed_slowly_resigns_nobody():
    me = ScreenPlayer().deal().until_my_turn()
    me.press(*"sorry", gap=0.6)
    assert me.sent == []


@pytest.mark.parametrize("parts", [("escape", "[", "D"), (CUT_SHORT, "D"), ("escape", "O", "D")])
def test_an_arrow_key_in_two_parts_doubts_nothing(parts):
    me = ScreenPlayer().deal().play()
    me.wait(1)
    me.press(*parts, gap=0.06)
    assert "Press / to talk" in me.text()
    assert me.sent == []


def test_one_escape_too_many_at_the_results_asks():
    me = ScreenPlayer(me=1, max_plays=1).deal().finish().skip_the_show()
    me.press("escape", "escape", "escape")
    assert ("Leave the table?" in me.text(), me.sent) == (True, [])
    me.press("y")
    assert me.sent == [Leave()]


@pytest.mark.parametrize(
    ("rules", "key", "sent"),
    [
        ({"ranks": "near"}, "c", [Doubt(1)]),
        ({"ranks": "same"}, "b", [Doubt(1)]),
        ({"ranks": "same"}, "c-p", [Pause()]),
        ({}, "p", [Pause()]),
        ({}, "c", []),
    ],
)
def test_the_obvious_key_does_the_obvious_thing_or_says_which_does(rules, key, sent):
    me = ScreenPlayer(**rules).deal().play(1, 0)
    me.wait(1)
    me.press(key)
    assert (me.sent, me.navigator.theme) == (sent, "dark")
    assert sent or "D doubts" in me.text()


class Carried:
    names = ()
    current_invite = None
    url = "http://192.168.100.200:27184/#BCDFGH"

    def first_invite(self):
        return None

    def invite(self):
        return PhoneInvite(*self.url.split("#"), self.url, code_of(self.url), ("Join this Wi-Fi.",))


def photograph(frame, theme):
    """Gives two pixels for each cell, in the theme's colours or else the terminal's own."""
    picture = Image.new("RGB", (len(frame.glyphs[0]), 2 * len(frame.glyphs)))
    for y, row in enumerate(frame.glyphs):
        for x, glyph in enumerate(row):
            paper, ink = ("black", "white") if theme == "dark" else ("white", "black")
            style = THEMES[theme].style(frame.grounds[y][x], frame.inks[y][x])
            for word in style.split() if frame.colour else ():
                paper = word[3:] if word.startswith("bg:#") else paper
                ink = word if word.startswith("#") else ink
            for half, inked in enumerate(("▀█", "▄█")):
                picture.putpixel(
                    (x, 2 * y + half), ImageColor.getrgb(ink if glyph in inked else paper)
                )
    return picture.resize((picture.width * 8, picture.height * 8), Image.NEAREST)


@pytest.mark.parametrize("colour", [True, False])
@pytest.mark.parametrize("theme", ["dark", "light"])
@pytest.mark.parametrize("over_results", [False, True])
def test_q_shows_a_code_that_scans(over_results, theme, colour):
    me = ScreenPlayer(max_plays=1)
    me.phones = Carried()
    me.navigator.theme = theme
    if over_results:
        me.deal().finish().skip_the_show()
    me.press("q")
    assert all(part in me.text() for part in Carried.url.split("#"))
    picture = photograph(me.frame(colour=colour), theme)
    (code,) = zxingcpp.read_barcodes(picture, try_invert=False)
    assert code.text == Carried.url


def test_a_key_that_is_hammered_or_held_down_acts_once():
    me = ScreenPlayer().deal().play()
    me.wait(1)
    me.press(*"d" * 20, gap=0.05)
    assert me.sent == [Doubt(1)]
