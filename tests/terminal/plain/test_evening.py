"""Plain mode around a game: the results, and the choices for practice."""

import io
import re

import pytest

from p2pdoubt.api.commands import Leave, OpenCards
from p2pdoubt.rules.house import NO_CLOCK, NO_CLOCK_S
from p2pdoubt.session.practice import Practice
from p2pdoubt.terminal.plain.console import Console
from p2pdoubt.terminal.plain.practising import PracticeSetup
from tests.terminal.plain.player import PlainPlayer


class Listener:
    """Stands in for the console, and keeps what is said."""

    def __init__(self, *typed):
        self.lines, self.typed = [], list(typed)

    def say(self, *lines):
        self.lines += filter(None, lines)

    def ask(self, question):
        return self.typed.pop(0) if self.typed else None

    def heard(self):
        lines, self.lines = self.lines, []
        return "\n".join(lines)


def after_three_plays(me):
    """Ben wins on an unseen lie, Chloe is caught by Dev, and Dev's play stays face down."""
    me.deal(bens="2S 3S 4S").play("2S 3S 4S").play().doubt("Dev")
    return me.finish()


def test_the_story_waits_for_the_hands_and_is_told_again_only_when_the_last_opens():
    me = after_three_plays(PlainPlayer(max_plays=3))
    first = me.heard()
    assert "Game over. Ben wins!" in first
    assert first.count("known lie") == 2
    assert "The story" not in first
    me.order("Ben", OpenCards())
    story = me.listen(5)
    assert "Moment 1." in story
    assert "Lie detector: Dev caught 1 lie." in story
    assert story.endswith("Hands still closed: Chloe and Dev.\n")
    me.order("Chloe", OpenCards())
    assert me.heard() == "Hands still closed: Dev.\n"
    me.order("Dev", OpenCards())
    assert "Moment 1." in me.heard()
    assert "known" not in me.type("scores")
    me.type("quit")
    assert "Tonight's podium, after 1 game" in me.type("yes") + me.listen(12)


def test_opening_takes_one_word_and_can_be_remembered():
    me = PlainPlayer(max_plays=3)
    me.type("never")
    assert (me.preferences.always_open, me.preferences.keeps_closed) == (False, True)
    assert "Hands still closed: you," in after_three_plays(me).listen(5)
    assert "after every game" in me.type("always")
    assert (me.sent, me.preferences.always_open) == ([OpenCards()], True)
    assert me.type("open") == "Your cards are open already.\n"


def test_the_reel_is_told_and_a_number_replays_its_moment():
    me = after_three_plays(PlainPlayer(max_plays=3))
    me.order("Ben", OpenCards())
    number = re.search(r"Moment (\d). A bluff", me.listen(5))[1]
    assert "The cards: 2S 3S 4S. LIE! Nobody doubted it." in me.type("reel")
    assert me.type(number).endswith("Really 2S 3S 4S: a lie.\n")
    assert "A bluff" in me.type("story")
    me.type("quit")
    assert me.sent == []
    assert "you are the host" in me.type("quit")
    me.type("quit")
    assert me.sent == [Leave()]


def test_practice_is_chosen_in_words_and_waits_for_enter():
    me = Listener("genius", "12", "set teams 2", "", "Set Teams off", "cheat", "")
    options = PracticeSetup(me).ask("4, Easy bots.")
    heard = me.heard()
    for line in ("The aim is", "'genius' is not", "1 to 9 bots", "5 players cannot be split"):
        assert line in heard
    assert (options.bots, options.level, options.rules.ranks) == (4, "easy", "near")
    assert options.rules.doubt_time == NO_CLOCK_S


@pytest.mark.parametrize(
    ("line", "refusal"),
    [("set foo 3", "no rule called 'foo'. Type rules"), ("set level genius", "not 'genius'")],
)
def test_a_wrong_choice_for_practice_is_named_and_changes_nothing(line, refusal):
    me = Listener(line, "")
    assert PracticeSetup(me).ask("") == Practice(rules=NO_CLOCK).options()
    assert refusal in me.heard()


def test_help_has_a_hosts_own_words():
    said = after_three_plays(PlainPlayer(max_plays=3)).type("help")
    assert all(f'"{word}"' in said for word in ("wait", "podium"))


def test_practice_does_not_deal_when_the_input_ends():
    assert PracticeSetup(Listener("back")).ask("") is None
    with pytest.raises(EOFError):
        PracticeSetup(Console(io.StringIO(), io.StringIO())).ask("")
