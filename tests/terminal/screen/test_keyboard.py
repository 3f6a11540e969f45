"""From the bytes that a terminal sends to the keys that a page is given."""

import pytest
from prompt_toolkit.application import create_app_session
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.input.vt100_parser import Vt100Parser
from prompt_toolkit.output import DummyOutput

from p2pdoubt.terminal.screen.toolkit.app import App
from p2pdoubt.terminal.screen.toolkit.navigator import Page
from p2pdoubt.terminal.screen.toolkit.shortcuts import is_foreign, shortcut


def keys_from(*bursts):
    """Each burst arrives at once, and a silence follows it."""
    got = []

    class Recorder(Page):
        press = paste = staticmethod(got.append)

    with create_pipe_input() as pipe, create_app_session(pipe, DummyOutput()):

        def first_page(navigator):
            processor = app._app.key_processor
            parser = Vt100Parser(processor.feed)
            for burst in bursts:
                parser.feed_and_flush(burst)
                navigator.show(Recorder())
                processor.process_keys()
            navigator.post(navigator.finish)
            return Page()

        app = App("dark", first_page)
        assert app.run() is None
    return got


@pytest.mark.parametrize(
    "sequence",
    [
        "\x1b[1;10D",  # Shift-Meta-Left
        "\x1b[1;3D",  # Alt-Left
        "\x1b\x1b[D",
        "\x1b\x1b[1;10D",
        "\x1bd",
        "\x1b\r",
        "\x1bO2d",
        "\x1b[100;5u",
        "\x1b[?64;4c",
        "\x1b[I",
        "\x1b]11;rgb:dddd/dddd/dddd\x07",
        "\x1bP>|a terminal, doubtless\x1b\\",
    ],
)
def test_an_unknown_sequence_does_nothing_and_swallows_no_key(sequence):
    assert keys_from(f"7{sequence}k", sequence, "q") == ["7", "k", "q"]


def test_esc_by_itself_is_a_key():
    assert keys_from("k\x1b", "d", "\x1b[D") == ["k", "escape", "d", "left"]


def test_the_halves_of_an_emoji_are_joined_and_a_lone_half_is_dropped():
    typed = keys_from("\ud83c", "\udf7f", "\ud83cx\udf7f", "\x1b[200~a\ud83c\udf7f\x1b[201~")
    assert typed == ["🍿", "x", "a🍿"]


@pytest.mark.parametrize(
    ("typed", "meant"), [("вВфлй", "ddakq"), ("δג", "dd"), ("&é\"'(-è_çà", "1234567890")]
)
def test_other_layouts_give_the_same_shortcuts(typed, meant):
    assert "".join(map(shortcut, typed)) == meant


def test_a_layout_that_is_not_known_is_noticed():
    assert [is_foreign(shortcut(key)) for key in ("ㅇ", "в", "%", "enter")] == [1, 0, 0, 0]
