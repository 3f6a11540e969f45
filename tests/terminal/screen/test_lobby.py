"""The lobby, and what every page shows between two games."""

import pytest

from p2pdoubt.api.characters import CHARACTERS
from p2pdoubt.api.commands import Admit, Editing, Rematch, SetRules, Unseat
from p2pdoubt.api.events import TurnedAway
from p2pdoubt.rules.house import PRESETS, HouseRules
from tests.terminal.screen.player import ScreenPlayer
from tests.terminal.staged import NAMES

PAGES = ["", "?", "l", "m", "/", "tab", "v"]


def at_the_results(page, **table):
    me = ScreenPlayer(NAMES[:3], max_plays=1, **table).deal().finish().skip_the_show()
    me.press(page)
    return me


@pytest.mark.parametrize("page", PAGES)
def test_a_change_of_rules_and_the_countdown_show_on_every_page(page):
    me = at_the_results(page, me=1)
    me.order("Ana", SetRules(HouseRules(jokers=True)))
    assert "Tonight a joker is true as any rank." in me.text()
    me.order("Ana", Rematch())
    assert "The next deal starts in" in me.text()
    assert me.frame().stale_at is not None
    me.order("Ana", Editing(True))
    assert "The next deal waits while Ana changes the table." in me.text()


@pytest.mark.parametrize("page", ["", "?", "tab", "v"])
def test_someone_who_was_removed_asks_and_is_answered_on_any_page(page):
    me = at_the_results(page, laptops=3)
    me.order("Ana", Unseat(2))
    me.wait(2)
    me.arrive("Chloe", like=me.player("Chloe"))
    me.watch_until("Chloe asks to join.")
    (knock,) = me.me.view.lobby.knocks
    me.press("n")
    assert me.sent == [Admit(knock.ticket, welcome=False)]


def test_the_table_hears_when_the_host_begins_and_ends_editing():
    me = ScreenPlayer()
    me.press("tab")
    for preset in PRESETS.values():
        assert preset.title in me.text()
        assert preset.line[:25] in me.text()
    me.press("left", "escape")
    assert me.sent == [Editing(True), SetRules(PRESETS["bluff"].applied()), Editing(False)]


def test_k_switches_between_classic_and_quick():
    me = ScreenPlayer()
    assert "● Classic, about" in me.text()
    me.press("k")
    assert "● Quick, about 6 min" in me.text()
    assert me.player("Ben").view.evening.settings.quick
    me.press("k")
    assert "● Classic, about" in me.text()
    assert me.player("Ben").view.lobby.rules == HouseRules()


def test_a_mix_that_makes_no_sense_is_refused_with_its_reason():
    me = ScreenPlayer(skip=True)
    me.press("tab", "down", "down", "down", "down", "left")
    assert "Skipping needs ranks that go up or down" in me.text()
    assert me.sent == [Editing(True)]


def test_a_guest_reads_the_game_in_three_lines_and_how_tonight_differs():
    text = ScreenPlayer(me=1, jokers=True).text()
    for line in ("1 Play cards", "2 Say Aces", "3 Doubt anyone", "Tonight a joker is true"):
        assert line in text


def test_the_host_hears_of_a_laptop_that_is_too_old():
    me = ScreenPlayer()
    me.announce(TurnedAway("10.0.0.9"))
    assert "Someone at 10.0.0.9 could not join: their p2pdoubt is too old" in me.words()


def test_each_bot_of_a_full_table_is_introduced_when_chosen():
    me = ScreenPlayer(NAMES[:1], bots=len(CHARACTERS))
    for character in CHARACTERS.values():
        me.press("down")
        left_pane = " ".join(line[:35].strip() for line in me.text().splitlines())
        assert character.introduction in left_pane
        assert all(name in me.text() for name in CHARACTERS)


def test_a_lobby_keeps_names_and_the_command_whole():
    me = ScreenPlayer(("Ana", "Sprocket"), teams=2)
    assert "[B] Sprocket" in me.text()
    assert "Esc leave" in me.text()
    assert '"p2pdoubt join 10.0.0.1:1"' in me.text(50, 18)


def test_whoever_the_table_went_on_without_is_told_so_and_is_in_its_next_game():
    me = ScreenPlayer(NAMES[:3], laptops=3, me=2).deal()
    me.world.split([me.me])
    me.go_on_without("Chloe")
    me.world.heal()
    text = me.watch_until("The table went on without you. You are in its next game.")
    assert "Your hand" not in text


@pytest.mark.parametrize("columns", [50, 80, 120])
def test_the_help_starts_with_the_keys_of_a_first_game_and_cuts_no_line(columns):
    me = ScreenPlayer()
    me.press("?")
    text = me.text(columns, 60)
    assert [line.split()[0] for line in text.splitlines()[2:5]] == ["A", "Enter", "D"]
    assert "mute, bell, colours" in text
    assert "…" not in text


@pytest.mark.parametrize("rows", range(22, 27))
def test_notes_that_do_not_fit_stop_after_a_whole_one(rows):
    me = ScreenPlayer(**PRESETS["bluff"].values, hand_size=5, teams=2, turn_time=30)
    lines = [line[36:].strip() for line in me.text(80, rows).splitlines()[4:-5]]
    assert "Tonight: Bluff" in lines[0]
    assert list(filter(None, lines))[-1].endswith((".", "about 6 min"))
