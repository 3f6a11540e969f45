"""Plain mode around a game: the results, and the choices for practice."""

import io

import pytest

from p2pdoubt.api.commands import Leave, OpenCards
from p2pdoubt.api.events import Closed, Update
from p2pdoubt.api.views import TableView
from p2pdoubt.rules.house import NO_CLOCK_S
from p2pdoubt.session.practice import Practice
from p2pdoubt.terminal.plain.console import Console
from p2pdoubt.terminal.plain.practising import PracticeSetup
from tests.terminal.finished import ended, played_out, seen_by
from tests.terminal.plain.sitting import Sitting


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


class AtTheResults(Sitting):
    played = played_out()

    def replay(self, path):
        return self.played

    def end(self, opened=()):
        self.heard()
        self.table.take(ended(seen_by(0, self.played, opened)), self.now)
        return self.heard()


def test_the_story_waits_for_the_hands_and_is_told_again_only_when_the_last_opens():
    me = AtTheResults()
    first = me.end()
    assert "Game over." in first
    assert first.count("known lie") == 3
    assert "The story" not in first
    assert me.end() == me.end(opened=[1]) == ""
    me.now += 4
    assert me.end(opened=[1]).endswith("Hands still closed: you, Chloe and Dev.\n")
    assert me.end(opened=[1, 2]) == "Hands still closed: you and Dev.\n"
    assert "Moment 1. Most lies" in me.end(opened=range(4))
    assert "known" not in me.type("scores")
    me.table.take(Update(TableView(), Closed()), me.now)
    assert "Tonight's podium, after 1 game" in me.heard()


def test_opening_takes_one_word_and_can_be_remembered():
    me = AtTheResults()
    me.end()
    assert "after every game" in me.type("always")
    assert (me.sent, me.preferences.always_open) == ([OpenCards()], True)
    me.end(opened=[0])
    assert me.type("open") == "Your cards are open already.\n"
    me.type("never")
    assert (me.preferences.always_open, me.preferences.keeps_closed) == (False, True)


def test_the_reel_is_told_and_a_number_replays_its_moment():
    me = AtTheResults()
    bluff = me.end(opened=range(4)).partition("got away with ")[2].partition(" as ")[0]
    assert f"The cards: {bluff}. LIE! Nobody doubted it." in me.type("reel")
    assert me.type("2").endswith(f"Really {bluff}: a lie.\n")
    assert "Biggest bluff" in me.type("story")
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
    assert PracticeSetup(me).ask("") == Practice().options()
    assert refusal in me.heard()


def test_help_has_a_hosts_own_words_and_a_watchers():
    me = AtTheResults()
    me.show(game=ended(seen_by(0, me.played, ())).view.game, is_host=True)
    assert all(f'"{word}"' in me.gather(number=2).type("help") for word in ("wait", "podium"))
    watcher = Sitting().deal()
    watcher.tell(me=None, hand=())
    assert '"join"' in watcher.type("help")
    assert "resign" not in watcher.type("help")


def test_practice_does_not_deal_when_the_input_ends():
    assert PracticeSetup(Listener("back")).ask("") is None
    with pytest.raises(EOFError):
        PracticeSetup(Console(io.StringIO(), io.StringIO())).ask("")
