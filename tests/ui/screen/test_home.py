"""The first screen, over services that have whatever a test gives it."""

import time

from p2pdoubt.api.ports import Listing, Preferences, Problem, Unfinished
from p2pdoubt.ui.screen.pages.home import Home
from p2pdoubt.ui.screen.toolkit.canvas import Frame
from p2pdoubt.ui.screen.toolkit.navigator import Navigator
from p2pdoubt.ui.words import guide


class Doorman:
    def __init__(self, *tables, game=None):
        self.preferences = Preferences(name="Ana", warned=True)
        self.listed, self.game = tables, game
        self.navigator = Navigator("dark", lambda action: action())
        self.navigator.show(Home(self.navigator, self, quiet=True))

    def tables(self):
        return self.listed

    def hints(self):
        return ("Be on the same Wi-Fi.",)

    def unfinished(self):
        return self.game

    def discard_unfinished(self):
        self.game = None

    def remember(self, preferences):
        raise Problem("The disk is full.")

    def solo(self, options, listener):
        raise NotImplementedError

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
