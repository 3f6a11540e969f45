"""The lobby, and what every page shows between two games."""

import time
from dataclasses import replace

import pytest

from p2pdoubt.api.characters import CHARACTERS
from p2pdoubt.api.commands import Admit, Editing, SetRules
from p2pdoubt.api.events import Closed, RulesChanged, TurnedAway
from p2pdoubt.api.views import Knock, Player
from p2pdoubt.rules.house import PRESETS, USUAL, HouseRules
from tests.terminal.staged import Stagehand

PAGES = ["", "?", "l", "m", "/", "tab", "v"]


def in_the_lobby(**details):
    table = Stagehand()
    table.show_lobby(**{"rules": USUAL, **details})
    return table


def at_the_results(page):
    table = in_the_lobby(over_results=True)
    table.navigator.in_background = lambda *_: None  # the replay stays on its first picture
    table.press(page)
    return table


def words(table):
    return " ".join(table.text().split())


@pytest.mark.parametrize("page", PAGES)
def test_the_countdown_shows_on_every_page(page):
    table = at_the_results(page)
    table.show_lobby(over_results=True, me=1, starts_at=time.monotonic() + 600)
    assert "The next deal starts in" in table.text()
    assert table.frame().stale_at is not None
    table.show_lobby(over_results=True, me=1, held=True)
    assert "The next deal waits while Ana changes the table." in table.text()


@pytest.mark.parametrize("page", PAGES)
def test_a_change_of_rules_is_announced_on_every_page(page):
    table = at_the_results(page)
    table.show_lobby(RulesChanged(USUAL, HouseRules(jokers=True)), over_results=True, me=1)
    assert "Tonight a joker is true as any rank." in table.text()


@pytest.mark.parametrize("page", ["", "?", "tab", "v"])
def test_a_knock_is_answered_on_any_page(page):
    table = at_the_results(page)
    table.show_lobby(over_results=True, knocks=(Knock(7, "Zed"),))
    assert "Zed asks to join." in table.text()
    table.press("n")
    assert table.sent == [Admit(7, welcome=False)]


def test_the_table_hears_when_the_host_begins_and_ends_editing():
    table = in_the_lobby()
    table.press("tab")
    for preset in PRESETS.values():
        assert preset.title in table.text()
        assert preset.line[:25] in table.text()
    table.press("left", "escape")
    assert table.sent == [Editing(True), SetRules(PRESETS["bluff"].applied()), Editing(False)]


def test_a_mix_that_makes_no_sense_is_refused_with_its_reason():
    table = in_the_lobby(rules=HouseRules(skip=True))
    table.press("tab", "down", "down", "down", "left")
    assert "Skipping needs ranks that go up or down" in table.text()
    assert table.sent == [Editing(True)]


def test_a_guest_reads_how_tonight_differs():
    table = in_the_lobby(me=1, rules=HouseRules(jokers=True))
    assert "Tonight a joker is true" in table.text()


def test_the_host_hears_of_a_laptop_that_is_too_old():
    table = in_the_lobby()
    table.show_lobby(TurnedAway("10.0.0.9"))
    assert "Someone at 10.0.0.9 could not join: their p2pdoubt is too old" in words(table)


def test_each_bot_of_a_full_table_is_introduced_when_chosen():
    table = in_the_lobby(players=(Player("Ana", 0), *(Player(n, 0, "easy") for n in CHARACTERS)))
    for character in CHARACTERS.values():
        table.press("down")
        assert character.introduction in table.text()
        assert all(name in table.text() for name in CHARACTERS)


def test_a_table_that_went_on_offers_its_next_game_with_one_key():
    table, asked = Stagehand(), []
    table.watch = lambda address, listener, wants_seat: asked.append((address, wants_seat))
    table.tell(Closed("The table went on without you.", "10.0.0.2:5"))
    assert "The table went on without you." in table.text()
    table.press("enter")
    assert asked == [("10.0.0.2:5", True)]


def test_declining_the_next_game_is_no_failure():
    table = Stagehand()
    table.tell(Closed("The table went on without you.", "10.0.0.2:5"))
    table.press("escape")
    assert (table.navigator.done, table.navigator.problem) == (True, None)


@pytest.mark.parametrize("columns", [50, 80, 120])
def test_the_help_cuts_no_line(columns):
    table = in_the_lobby()
    table.press("?")
    assert "mute, bell, colours" in table.text(columns, 60)
    assert "…" not in table.text(columns, 60)


@pytest.mark.parametrize("rows", range(20, 27))
def test_rules_that_do_not_fit_stop_after_a_whole_one(rows):
    rules = replace(PRESETS["bluff"].applied(), hand_size=5, teams=2, turn_time=30)
    lines = [line[43:].strip() for line in in_the_lobby(rules=rules).text(80, rows).splitlines()]
    assert lines[lines.index("? shows all the rules.") - 1].endswith(".")
    assert "Tonight: Bluff" in " ".join(lines)
