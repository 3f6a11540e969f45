"""Plain mode around a game: the results, and the choices for practice."""

import io

import pytest

from p2pdoubt.api.commands import AlwaysOpen, OpenCards
from p2pdoubt.api.ports import Preferences
from p2pdoubt.rules.house import NO_CLOCK_S
from p2pdoubt.terminal.plain.after_game import TypedResults
from p2pdoubt.terminal.plain.console import Console
from p2pdoubt.terminal.plain.practising import PracticeSetup
from tests.terminal.finished import ended, played_out, seen_by


class Listener:
    """Stands in for the console and the services, and keeps what is said."""

    def __init__(self, *typed):
        self.preferences, self.played = Preferences(), played_out()
        self.lines, self.typed, self.sent = [], list(typed), []
        self.results = TypedResults(self, self, self.sent.append, unattended=False)

    def say(self, *lines):
        self.lines += filter(None, lines)

    def ask(self, question):
        return self.typed.pop(0) if self.typed else None

    def remember(self, preferences):
        self.preferences = preferences

    def replay(self, path):
        return self.played

    def heard(self):
        lines, self.lines = self.lines, []
        return "\n".join(lines)

    def end(self, opened=()):
        self.results.follow(ended(seen_by(0, self.played, opened)))
        return self.heard()

    def type(self, line):
        assert self.results.obey(line)
        return self.heard()


def test_the_story_is_told_again_only_when_the_last_hand_opens():
    me = Listener()
    first = me.end()
    assert "Game over." in first
    assert first.count("known lie") == 3
    assert "what you picked up" in first
    assert "Most lies" not in first
    assert me.end() == ""
    assert me.end(opened=[1]) == "Yet to open: you, Chloe and Dev."
    assert "Moment 1. Most lies" in me.end(opened=range(4))
    assert "known" not in me.type("scores")
    me.results.close()
    assert me.heard().startswith("Tonight's podium, after 1 game:\n1st: ")


def test_opening_takes_one_word_and_can_be_remembered():
    me = Listener()
    me.end()
    assert "after every game" in me.type("always")
    assert (me.sent, me.preferences.always_open) == ([AlwaysOpen(True), OpenCards()], True)
    me.end(opened=[0])
    assert me.type("open") == "Your cards are open already."
    me.type("never")
    assert not me.preferences.always_open
    assert not me.results.obey("rematch")


def test_the_reel_is_told_and_a_number_replays_its_moment():
    me = Listener()
    bluff = me.end(opened=range(4)).partition("got away with ")[2].partition(" as ")[0]
    assert f"The cards: {bluff}. LIE! Nobody doubted it." in me.type("reel")
    assert me.type("2").endswith(f"Really {bluff}: a lie.")
    assert "Biggest bluff" in me.type("story")
    me.type("quit")
    assert not me.results.obey("quit")


def test_practice_is_chosen_in_words_and_waits_for_enter():
    me = Listener("genius", "12", "set teams 2", "", "Set Teams off", "cheat", "")
    options = PracticeSetup(me).ask("4, Easy bots.")
    heard = me.heard()
    for line in ("The aim is", "'genius' is not", "1 to 9 bots", "5 players cannot be split"):
        assert line in heard
    assert (options.bots, options.level, options.rules.ranks) == (4, "easy", "near")
    assert options.rules.doubt_time == NO_CLOCK_S


def test_practice_does_not_deal_when_the_input_ends():
    assert PracticeSetup(Listener("back")).ask("") is None
    with pytest.raises(EOFError):
        PracticeSetup(Console(io.StringIO(), io.StringIO())).ask("")
