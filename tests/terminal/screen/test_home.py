"""The first screen, over services that have whatever a test gives it."""

import re
import time
from pathlib import Path

import pytest

from p2pdoubt.api.league import League, Nemesis, Standing
from p2pdoubt.api.ports import Listing, PastGame, Preferences, Problem, Unfinished
from p2pdoubt.session.words import guide
from p2pdoubt.terminal.screen.pages.home.first_screen import FirstScreen
from p2pdoubt.terminal.screen.toolkit.canvas import Frame
from p2pdoubt.terminal.screen.toolkit.navigator import Navigator

LEAGUE = League(
    friends=(
        Standing(
            "Ben",
            7,
            4,
            90,
            60,
            30,
            6,
            12,
            9,
            (True, False, True, True, False, True),
            False,
            60,
            30,
            6,
        ),
        Standing("Ana", 7, 3, 80, 0, 0, 0, 0, 0, (False,)),
    ),
    nemesis=Nemesis("Ben", 5),
    skipped=("x.p2pdoubt is damaged.",),
)


class Doorman:
    phones = None

    def __init__(self, *tables, game=None, coached=True):
        self.preferences = Preferences(name="Ana", warned=True, coached=coached)
        self.listed, self.game = tables, game
        self.cures, self.bad, self.winners = ("Be on the same Wi-Fi.",), (), ()
        self.dealt, self.joined, self.background = [], [], []
        self.navigator = Navigator("dark", lambda action: action())
        self.navigator.in_background = lambda work, done, _: self.background.append((work, done))
        self.navigator.show(FirstScreen(self.navigator, self, unattended=True))

    def finish_work(self):
        work, done = self.background.pop()
        done(work())

    def bad_journals(self):
        return self.bad

    def league(self, progress):
        progress(0, 1)
        self.winners = ("Ben",)
        return LEAGUE

    def past_games(self):
        return (PastGame(Path("a"), "Den", ("Ana", "Ben", "Cy"), 86400, self.winners),)

    def tables(self):
        return self.listed

    def hints(self):
        return self.cures

    def unfinished(self):
        return self.game

    def discard_unfinished(self):
        self.game = None

    def remember(self, preferences):
        raise Problem("The disk is full.")

    def plan_browser(self):
        self.dealt.append("in the browser")

    def solo(self, options, listener):
        self.dealt.append(options)

    def watch(self, target, listener, *, wants_seat=False):
        self.joined.append((target, wants_seat))

    def after(self, *keys, **abilities):
        self.navigator.page.poll()
        for key in keys:
            self.navigator.page.press(key)
        frame = Frame(80, 24, time.monotonic(), **abilities)
        self.navigator.page.draw(frame.canvas)
        return "\n".join(map("".join, frame.glyphs))


def test_hints_come_only_after_a_while_with_no_table(monkeypatch):
    monkeypatch.setattr(guide, "HINTS_AFTER_S", 3600)
    services = Doorman()
    assert "same Wi-Fi." not in services.after()
    monkeypatch.setattr(guide, "HINTS_AFTER_S", -1)
    assert all(
        line in services.after() for line in (guide.NO_TABLE_YET, "same Wi-Fi.", "Past games")
    )
    services.listed = (Listing("1", "Den", "10.0.0.1:1", 2),)
    assert "same Wi-Fi." not in services.after()


def test_a_table_of_another_version_is_not_offered_and_says_why():
    services = Doorman(Listing("1", "Den", "10.0.0.1:1", 2, problem="You must upgrade."))
    assert "Join Den" not in services.after()
    assert "You must upgrade." in services.after("enter")


def test_a_started_table_is_offered_to_watch_and_then_play():
    services = Doorman(Listing("1", "Den", "10.0.0.1:1", 3, started=True))
    assert "Watch Den, then play" in services.after()


@pytest.mark.parametrize(("key", "wants_seat"), [("a", True), ("w", False)])
def test_whoever_joins_by_address_may_come_late_too(key, wants_seat):
    services = Doorman()
    assert guide.NEEDS_AN_ADDRESS[:30] in services.after(key, "enter")
    services.after(*"Den", "enter")
    services.navigator.after_drawing.pop()()
    assert services.joined == [("Den", wants_seat)]


def test_an_unfinished_game_is_forgotten_only_after_asking():
    services = Doorman(game=Unfinished("Den", ("Ana", "Ben", "Cy")))
    assert "Enter forget it  Esc keep it" in services.after("x")
    assert "Go back to your game: Den" in services.after("escape")
    assert "Go back" not in services.after("x", "enter")


def test_a_choice_that_cannot_be_stored_holds_for_this_run():
    services = Doorman()
    assert "The disk is full." in services.after("c")
    assert services.navigator.theme == "light"


def test_the_title_has_no_spade_where_it_would_become_a_letter():
    assert Doorman().after("?").startswith(" ♠ I DOUBT IT")
    assert Doorman().after("?", blocks=False).startswith(" I DOUBT IT")


def test_long_hints_fit_whole_with_the_likeliest_first(monkeypatch):
    monkeypatch.setattr(guide, "HINTS_AFTER_S", -1)
    services = Doorman()
    services.cures = tuple(f"Cause{n} {'word ' * 26}cure{n}" for n in range(6))
    text = services.after()
    assert re.findall(r"(?:Cause|cure)(\d)", text) == list("001122334455")
    assert "Open a table" in text


def test_a_bad_journal_is_named_and_the_sound_one_still_offered():
    services = Doorman(game=Unfinished("Den", ("Ana", "Ben")))
    services.bad = ("._x.journal is not a journal.",)
    assert "._x.journal is not a journal." in services.after()
    assert "Go back to your game: Den" in services.after()


def test_shortcuts_work_on_another_layout_or_say_to_switch():
    assert "Join which address?" in Doorman().after("ф")
    assert "Switch your keyboard" in Doorman().after("ก")


def test_practice_tells_the_aim_and_deals_only_when_asked():
    services = Doorman()
    assert guide.AIM in services.after("p")
    assert "deal, against 4 expert bots" in services.after("right", "down", "right")
    assert "claim the pile's rank, or pass" in services.after("down", "down", "left")
    assert not services.navigator.after_drawing
    services.after("enter")
    services.navigator.after_drawing.pop()()
    [options] = services.dealt
    assert (options.level, options.bots, options.rules.ranks) == ("expert", 4, "same")
    assert (options.rules.doubt_time, options.rules.turn_time) == (4, None)


def test_b_hands_the_game_over_to_the_browser():
    services = Doorman()
    assert "Play in my browser" in services.after()
    services.after("b")
    assert (services.dealt, services.navigator.done) == (["in the browser"], True)


def test_a_newcomer_is_offered_the_lesson_before_practice():
    services = Doorman(coached=False)
    assert "new to the game?" in services.after()
    assert "take the lesson" in services.after("p")
    assert "How to play" in services.after("escape")


def test_the_league_has_each_players_figures_my_nemesis_and_what_was_skipped():
    services = Doorman()
    services.after("s")
    services.finish_work()
    text = services.after()
    assert re.search(r"★ Ben +4 +7 +30 of 60 +24 of 30 +9 of 12 +LWWLW", text)
    assert re.search(r"Ana \(you\) +3 +7 +- +- +- ", text)
    assert "Your nemesis is Ben, who has caught you lying 5 times." in text
    assert "x.p2pdoubt is damaged." in text


def test_leaving_the_league_stops_the_checking():
    services = Doorman()
    assert "Open a table" in services.after("s", "escape")
    with pytest.raises(Problem):
        services.finish_work()


def test_past_games_show_at_once_and_gain_their_winners():
    services = Doorman()
    assert "Den: Ana, Ben and Cy" in services.after("g")
    services.finish_work()
    assert "Den: Ben beat Ana and Cy" in services.after()
