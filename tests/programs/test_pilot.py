"""`--auto cmd:COMMAND`, at a real table with no network."""

import os
import queue
import sys

import pytest

from p2pdoubt.api.commands import Leave
from p2pdoubt.api.events import Closed, Ended, Refused
from p2pdoubt.api.ports import TableOptions
from p2pdoubt.app.run_options import RunOptions
from p2pdoubt.app.services import RealServices
from p2pdoubt.programs import child
from p2pdoubt.rules.house import HouseRules
from tests.processes import PATIENCE_S, ROOT


@pytest.fixture
def play(tmp_path, monkeypatch):
    """Gives all the updates of a short game."""
    monkeypatch.setenv("PYTHONPATH", str(ROOT))

    def play(command, quiet=False):
        services = RealServices(
            RunOptions(tmp_path, "Me", auto=f"cmd:{command}", pace=0, quiet=quiet)
        )
        inbox, updates = queue.SimpleQueue(), []
        options = TableOptions(rules=HouseRules(hand_size=9, max_plays=6), bots=1)
        table = services.solo(options, inbox.put)
        while not (updates and isinstance(updates[-1].event, Closed)):
            updates.append(inbox.get(timeout=PATIENCE_S))
            if isinstance(updates[-1].event, Ended):
                table.send(Leave())
        return updates

    return play


def refusals(updates):
    return [update.event.message for update in updates if isinstance(update.event, Refused)]


def test_a_program_plays_my_seat(play, tmp_path, capfd):
    updates = play(f'"{sys.executable}" -m p2pdoubt bot expert --home "{tmp_path}"')
    assert (updates[-1].event, refusals(updates), capfd.readouterr().err) == (Closed(), [], "")
    assert len(updates[-1].view.game.result.plays) == 6
    assert all(update.view.bot_plays for update in updates)


@pytest.mark.parametrize(
    ("code", "cause"),
    [("raise SystemExit('Oops')", "exit status 1"), ("print('?'); open(0).read()", "no answer in")],
)
def test_a_bot_finishes_the_game_of_a_program_that_fails(play, monkeypatch, capfd, code, cause):
    if cause == "no answer in":
        monkeypatch.setattr(child, "PATIENCE_S", 0.2)
    updates = play(f'"{sys.executable}" -c "{code}"', quiet=True)
    assert capfd.readouterr().err == ""
    assert refusals(updates) == [updates[-1].event.problem]
    assert cause in updates[-1].event.problem
    assert updates[-1].view.game.result.winners


def test_no_seat_is_taken_for_a_program_that_does_not_start(play, tmp_path):
    (update,) = play("./no-such-bot")
    assert "Cannot start './no-such-bot'" in update.event.problem
    assert not (tmp_path / "journals").exists()


def test_a_program_that_pauses_and_then_hangs_is_replaced(play, monkeypatch, tmp_path):
    monkeypatch.setattr(child, "PATIENCE_S", 0.5)
    (tmp_path / "bot.py").write_text("""if True:
        import sys
        for line in sys.stdin:
            if '"turn"' in line or '"may_doubt": true' in line:
                print('{"do": "pause"}', flush=True)
                break
        sys.stdin.read()
    """)
    updates = play(f'"{sys.executable}" "{tmp_path / "bot.py"}"', quiet=True)
    assert any(update.view.game and update.view.game.pause for update in updates)
    assert "no answer in" in updates[-1].event.problem
    assert updates[-1].view.game.result.winners


def test_a_program_gets_the_shells_python_and_libraries(monkeypatch):
    ours, theirs = os.path.dirname(sys.executable), os.pathsep.join(["one", "two"])
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    added = {"UV": "uv", "LD_LIBRARY_PATH": "bundle", "PATH": ours + os.pathsep + theirs}
    monkeypatch.setattr(os, "environ", added)
    assert child.shells_environment() == {"UV": "uv", "PATH": theirs}
    added |= {"VIRTUAL_ENV": sys.prefix, "LD_LIBRARY_PATH_ORIG": "mine"}
    environment = child.shells_environment()
    assert (environment["PATH"], environment["LD_LIBRARY_PATH"]) == (added["PATH"], "mine")
