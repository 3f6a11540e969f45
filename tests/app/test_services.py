"""What the command line's options make of each table."""

import sys
from functools import partial
from types import SimpleNamespace

import pytest

from p2pdoubt.api.commands import AskMoreTime
from p2pdoubt.api.ports import Preferences
from p2pdoubt.app import arguments, playing
from p2pdoubt.app.arguments import parse
from p2pdoubt.app.run_options import RunOptions
from p2pdoubt.app.services import RealServices
from p2pdoubt.node.role import Role
from p2pdoubt.rules.house import NO_CLOCK_S
from p2pdoubt.session.practice import Practice


@pytest.fixture
def opened(tmp_path, monkeypatch):
    """Runs a command line with no network, and gives what the planner and the table were told."""
    seen = SimpleNamespace(sent=[])

    def host(name, person, options, role, offline):
        seen.rules = options.rules
        seen.role = role

    def join(person, target, role):
        seen.role = role

    def open_table(plan, listener):
        plan(SimpleNamespace(host=host, join=join))
        return SimpleNamespace(command=lambda handle, command: seen.sent.append(command))

    def opened(words, *, screen=False, opener=playing._opener):
        monkeypatch.setattr(arguments, "has_screen", lambda: screen)
        monkeypatch.setattr(sys, "stdin", SimpleNamespace(isatty=lambda: screen))
        args = parse([*words.split(), "--home", str(tmp_path)])
        opener(args, playing.services_for(args))(print)
        return seen

    monkeypatch.setattr(RealServices, "_network_thread", SimpleNamespace(open=open_table))
    return opened


@pytest.mark.parametrize(
    ("words", "screen", "role"),
    [
        ("join", True, Role(may_watch=True)),
        ("join --plain", True, Role(may_watch=True)),
        ("join", False, Role()),
        ("join --json --open", True, Role(attended=False, opens_cards=True)),
        ("join --auto Easy", True, Role(bot_level="easy")),
        ("watch", True, Role(wants_seat=False, may_watch=True)),
    ],
)
def test_only_a_person_who_joins_late_stays_to_watch(opened, words, screen, role):
    assert opened(words, screen=screen).role == role


@pytest.mark.parametrize(
    ("words", "seconds"),
    [
        ("join", []),
        ("join --plain", [10]),
        ("join --plain --extra-time 0", []),
        ("join --plain --auto easy", []),
        ("join --json", []),
        ("join --json --extra-time 3", [3]),
    ],
)
def test_plain_mode_asks_for_more_time_by_itself(opened, words, seconds):
    assert opened(words, screen=True).sent == [AskMoreTime(each) for each in seconds]


def test_practice_from_the_menu_has_the_usual_clock(opened):
    def practise(args, services):
        return partial(services.solo, Practice().options())

    assert opened("", opener=practise, screen=True).rules.doubt_time == 4


@pytest.mark.parametrize(
    ("words", "seconds"),
    [("solo", 4), ("solo --plain", NO_CLOCK_S), ("solo --plain --auto easy", 4)],
)
def test_solo_has_no_clock_only_for_a_person_who_types(opened, words, seconds):
    assert opened(words, screen=True).rules.doubt_time == seconds


def test_always_opening_holds_at_the_next_table(opened, tmp_path):
    RealServices(RunOptions(tmp_path)).remember(Preferences(always_open=True))
    assert opened("join --json").role.opens_cards
