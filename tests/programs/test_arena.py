import json
import random
import re
import subprocess
import sys
from pathlib import Path

import pytest

from p2pdoubt.api.ports import Problem
from p2pdoubt.programs import bot_game, child
from p2pdoubt.programs.arena import ArenaReport, compete, play_games, run_arena
from p2pdoubt.programs.bot_game import BotGame
from p2pdoubt.rules.events import Doubted, PickedUp, Played
from p2pdoubt.rules.house import BadRules, HouseRules
from tests.benchmarks.yardsticks import Honest
from tests.random_games import RandomPlayer

DOC = Path(__file__).parent.parent.parent / "docs" / "bots.md"
EXAMPLE = re.search(r"```python\n(.*?)```", DOC.read_text(encoding="utf-8"), re.DOTALL)[1]
LOOP = "for line in sys.stdin:\n"
RULES = HouseRules()


@pytest.fixture
def program(tmp_path):
    def save(source):
        path = tmp_path / "my bot.py"
        path.write_text(source, encoding="utf-8")
        return f'cmd:"{sys.executable}" "{path}"'

    return save


@pytest.fixture
def processes(monkeypatch):
    started, popen = [], subprocess.Popen

    def start(*args, **options):
        started.append(popen(*args, **options))
        return started[-1]

    monkeypatch.setattr(subprocess, "Popen", start)
    return started


def logged(tmp_path, first=""):
    """Gives the example program, made to write down its input and run `first` on each line."""
    log = f"log = open({str(tmp_path / 'log')!r}, 'w')\n"
    return EXAMPLE.replace(LOOP, f"{log}{LOOP}    print(line, end='', file=log)\n    {first}\n")


def read_log(tmp_path):
    return [json.loads(line) for line in (tmp_path / "log").read_text().splitlines()]


def test_the_same_seed_gives_the_same_result_and_a_random_seed_is_reported():
    players = ["easy", "normal", "expert"]
    report = run_arena(players, 6, RULES, seed=None)
    assert report == run_arena(players, 6, RULES, report.seed)
    assert sum(report.wins) + report.unfinished == 6
    assert len({run_arena(["easy"] * 4, 12, RULES, seed).wins for seed in range(3)}) > 1


def test_everyone_has_every_seat_and_starts_equally_often():
    entrants = [lambda rng, _: Honest(rng)] * 4
    games = list(play_games("abcd", entrants, 16, HouseRules(max_plays=1), seed=0))
    seats = [(seat, player) for seating, _ in games for seat, player in enumerate(seating)]
    assert {seats.count(pair) for pair in seats} == {4}
    starters = [seating[(game.dealer + 1) % 4] for seating, game in games]
    assert sorted(starters) == sorted([0, 1, 2, 3] * 4)


def test_a_teams_win_counts_for_each_of_its_players():
    wins = run_arena(["normal", "easy"] * 2, 20, HouseRules(teams=2), seed=0).wins
    assert wins[:2] == wins[2:]
    assert sum(wins) == 40


def test_a_game_that_goes_on_too_long_is_unfinished(monkeypatch):
    monkeypatch.setattr(bot_game, "MOST_PLAYS", 5)
    report = compete("abc", [lambda rng, _: Honest(rng)] * 3, 2, RULES, seed=0)
    assert (report.wins, report.unfinished) == ((0, 0, 0), 2)
    assert "2 stopped unfinished" in report.text()


def test_the_report():
    report = ArenaReport(("expert", "easy", "cmd:a\x1bb"), 100, (80, 20, 0), 0, seed=7)
    assert report.line() == {
        "event": "arena",
        "games": 100,
        "wins": [80, 20, 0],
        "unfinished": 0,
        "intervals": [[0.7112, 0.8666], [0.1334, 0.2888], [0.0, 0.037]],
        "seed": 7,
    }
    assert report.text().splitlines() == [
        "Player    Wins   Share  95% interval",
        "expert      80   80.0%  71.1% to 86.7%",
        "easy        20   20.0%  13.3% to 28.9%",
        "cmd:ab       0    0.0%  0.0% to 3.7%",
        "100 games, seed 7.",
    ]


def test_a_seat_is_told_its_own_cards_and_no_others():
    rng = random.Random(0)
    players = [RandomPlayer(rng) for _ in range(4)]
    BotGame(players, HouseRules(max_plays=60)).play_out(0, rng)
    truth = {e.play: e for p in players for e in p.seen if isinstance(e, Played) and e.cards}
    piles = 0
    for seat, player in enumerate(players):
        for event in player.seen:
            if isinstance(event, Played):
                assert (event.cards is not None) == (event.seat == seat)
            elif isinstance(event, Doubted):
                assert event.cards == truth[event.play].cards
            elif isinstance(event, PickedUp) and event.picker != seat:
                assert event.plays is None
            elif isinstance(event, PickedUp):
                piles += 1
                assert all(play == truth[play.play] for play in event.plays)
                assert sum(play.count for play in event.plays) == event.count
    assert piles > 5


@pytest.mark.parametrize(
    ("players", "games", "error", "cause"),
    [
        (["easy"], 1, BadRules, "2 to 10 players, not 1"),
        (["easy", "easy", "cmd: "], 1, Problem, "needs a command"),
        (["easy", "easy", "cmd:./no-such-bot"], 1, Problem, "Cannot start './no-such-bot'"),
        (["easy", "easy", 'cmd:"./no-such-bot'], 1, Problem, "Cannot start"),
    ],
)
def test_bad_input(players, games, error, cause):
    with pytest.raises(error, match=cause):
        run_arena(players, games, RULES, seed=0)


@pytest.mark.parametrize(
    "rules",
    [
        RULES,
        HouseRules(first="ace", decks=2, skip=True, sequence="flexible", places=True),
        HouseRules(start_rank=1, max_cards=1, teams=2, max_plays=50),
    ],
)
def test_the_documented_example_plays_game_after_game(rules, program, processes, tmp_path):
    report = run_arena([program(logged(tmp_path)), "easy", "normal", "easy"], 4, rules, seed=1)
    assert report.unfinished == 0
    assert [process.returncode for process in processes] == [0]
    log = read_log(tmp_path)
    story = " ".join(line["event"] for line in log) + " "
    steps = "turn |hand |played |doubted |picked_up |skipped |out "
    assert re.fullmatch(f"(start hand ({steps})+over ){{4}}", story)
    assert [line["you"] for line in log if line["event"] == "start"] == [0, 3, 2, 1]


def test_the_documented_example_wins_some_games(program):
    assert run_arena([program(EXAMPLE), "easy", "easy", "easy"], 20, RULES, seed=1).wins[0] > 0


@pytest.mark.parametrize(
    ("when", "blunder", "cause"),
    [
        ('"turn"', "print('hello')", "not JSON"),
        ('"turn"', "send(do='skip')", "does not allow skipping"),
        ('"turn"', "send(do='play', cards=hand[:1] * 2)", "do not hold|more cards than"),
        ('"turn"', "send(do='doubt', play=1)", "too late|No play has"),
        ('"may_doubt": true', "send(do='skip')", "First answer play"),
        ('"may_doubt": true', "send(do='pass', play=9999)", "No play has that number"),
    ],
)
def test_an_illegal_command_gets_an_error_and_changes_nothing(
    when, blunder, cause, program, tmp_path
):
    def log_of(first):
        run_arena([program(logged(tmp_path, first)), "easy", "easy"], 1, RULES, seed=1)
        return read_log(tmp_path)

    log = log_of(f"if {when!r} in line: {blunder}")
    errors = [line["message"] for line in log if line["event"] == "error"]
    assert errors
    assert all(re.search(cause, message) for message in errors)
    assert [line for line in log if line["event"] != "error"] == log_of("")


def test_a_late_pass_and_a_blank_line_are_ignored(program, tmp_path):
    late = "if '\"doubted\"' in line: print(); send(do='pass', play=1)"
    run_arena([program(logged(tmp_path, late)), "easy", "easy"], 1, RULES, seed=1)
    events = {line["event"] for line in read_log(tmp_path)}
    assert "doubted" in events
    assert "error" not in events


BROKEN = {
    "stopped with exit status 3": "raise SystemExit(3)",
    "must play game after game": EXAMPLE + "    elif event['event'] == 'over':\n        break\n",
    "100 lines with no legal move. That line is not JSON": "while True: print('y')",
    "100 lines with no legal move. None of them": "while True: print()",
    "no legal move. This table does not allow": """while True: print('{"do": "skip"}')""",
    "a line of over 65536 bytes": "while True: print('y' * 999, end='')",
}


@pytest.mark.parametrize("cause", BROKEN)
def test_a_broken_program_gives_one_clear_line_and_is_ended(cause, program, processes):
    with pytest.raises(Problem, match=cause) as problem:
        run_arena(["easy", program(BROKEN[cause]), "easy"], 2, RULES, seed=1)
    assert "\n" not in str(problem.value)
    assert processes[0].returncode is not None


def test_a_program_that_hangs_is_ended_and_so_are_the_others(program, processes, monkeypatch):
    monkeypatch.setattr(child, "PATIENCE_S", 0.2)
    monkeypatch.setattr(child, "_GRACE_S", 0.2)
    sleeper = program("import time; time.sleep(600)")
    with pytest.raises(Problem, match=r"no answer in 0\.2 s"):
        run_arena([sleeper, sleeper, "easy"], 1, RULES, seed=1)
    assert [process.returncode is None for process in processes] == [False, False]
