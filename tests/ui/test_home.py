"""The first screen, over a hall that has whatever a test gives it."""

import time

from p2pdoubt.players.ports import Listing, Preferences, Problem, Unfinished
from p2pdoubt.ui import guide
from p2pdoubt.ui.screen.canvas import Frame
from p2pdoubt.ui.screen.desk import Desk
from p2pdoubt.ui.screen.home import Home


class Doorman:
    def __init__(self, *tables, game=None):
        self.preferences = Preferences(name="Ana", warned=True)
        self.listed, self.game = tables, game
        self.desk = Desk("dark", lambda action: action())
        self.desk.show(Home(self.desk, self, quiet=True))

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
        self.desk.page.poll()
        for key in keys:
            self.desk.page.press(key)
        frame = Frame(80, 24, time.monotonic(), **abilities)
        self.desk.page.draw(frame.canvas)
        return "\n".join(map("".join, frame.glyphs))


def test_hints_come_only_after_a_while_with_no_table(monkeypatch):
    monkeypatch.setattr(guide, "HINTS_AFTER_S", 3600)
    hall = Doorman()
    assert "same Wi-Fi." not in hall.after()
    monkeypatch.setattr(guide, "HINTS_AFTER_S", -1)
    assert all(line in hall.after() for line in (guide.NO_TABLE_YET, "same Wi-Fi.", "Past games"))
    hall.listed = (Listing("1", "Den", "10.0.0.1:1", 2),)
    assert "same Wi-Fi." not in hall.after()


def test_a_table_of_another_version_is_not_offered_and_says_why():
    hall = Doorman(Listing("1", "Den", "10.0.0.1:1", 2, problem="You must upgrade."))
    assert "Join Den" not in hall.after()
    assert "You must upgrade." in hall.after("enter")


def test_a_started_table_is_offered_to_watch_and_then_play():
    hall = Doorman(Listing("1", "Den", "10.0.0.1:1", 3, started=True))
    assert "Watch Den, then play" in hall.after()


def test_an_unfinished_game_is_forgotten_only_after_asking():
    hall = Doorman(game=Unfinished("Den", ("Ana", "Ben", "Cy")))
    assert "Enter forget it  Esc keep it" in hall.after("x")
    assert "Go back to your game: Den" in hall.after("escape")
    assert "Go back" not in hall.after("x", "enter")


def test_a_choice_that_cannot_be_stored_holds_for_this_run():
    hall = Doorman()
    assert "The disk is full." in hall.after("c")
    assert hall.desk.theme == "light"


def test_the_title_has_no_spade_where_it_would_become_a_letter():
    assert Doorman().after("?").startswith(" ♠ I DOUBT IT")
    assert Doorman().after("?", blocks=False).startswith(" I DOUBT IT")
