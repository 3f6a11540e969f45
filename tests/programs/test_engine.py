"""`p2pdoubt bot`: from its JSON lines alone, a bot learns just what it would in the arena."""

import io
import json
import random
import subprocess
from collections import deque

import pytest

from p2pdoubt.api.ports import Problem
from p2pdoubt.programs import engine, lines
from p2pdoubt.programs.bot_game import BotGame
from p2pdoubt.programs.program_bot import ProgramBot
from p2pdoubt.rules.events import DoubtRaised
from p2pdoubt.rules.house import PRESETS, HouseRules
from tests.processes import COMMAND, ROOT
from tests.random_games import RandomPlayer

RULES_OF_0_1_0 = json.loads((ROOT / "tests/samples/settings-1.json").read_bytes())["rules"].keys()


class InProcess:
    """Stands in for the child process."""

    def __init__(self, rng, as_released):
        self._engine = engine.Engine("easy", rng, pytest.fail)
        self._answers = deque()
        self._as_released = as_released

    def send(self, line):
        assert line["event"] != "error", line
        if self._as_released:
            line.pop("ranks", None)
            if "rules" in line:
                line["rules"] = {name: line["rules"][name] for name in RULES_OF_0_1_0}
        if move := self._engine.hear(json.loads(json.dumps(line))):
            self._answers.append(lines.encode(lines.move_line(move)))

    def deadline(self):
        return 0

    def receive(self, deadline):
        return self._answers.popleft()


def told(player):
    """No line names those who doubted too late."""
    return [event for event in player.seen if not isinstance(event, DoubtRaised)]


@pytest.mark.parametrize(
    ("seats", "rules", "as_released"),
    [
        (4, {}, True),
        (3, {"first": "ace", "skip": True, "sequence": "flexible", "places": True}, True),
        (4, {"teams": 2, "start_rank": 1, "decks": 2}, True),
        (2, {"ranks": "down", "lead": "winner"}, False),
        (5, {**PRESETS["cheat"].values, "hand_size": 3, "places": True}, False),
        (4, {**PRESETS["bluff"].values, "hand_size": 4, "places": True}, False),
    ],
)
@pytest.mark.parametrize("seed", range(3))
def test_the_game_is_rebuilt_step_by_step(seats, rules, as_released, seed, monkeypatch):
    rules = HouseRules(**rules, max_plays=80)
    direct = [RandomPlayer(random.Random(seed + seat)) for seat in range(seats)]
    expected = BotGame(direct, rules).play_out(0, random.Random(seed))

    twins = [RandomPlayer(random.Random(seed + seat)) for seat in range(seats)]
    monkeypatch.setattr(engine, "make_bot", lambda level, seat, manners: twins[seat])
    names = ["Bot"] * seats
    programs = [ProgramBot(InProcess(seat, as_released), names) for seat in range(seats)]
    assert BotGame(programs, rules).play_out(0, random.Random(seed)) == expected
    for twin, player in zip(twins, direct, strict=True):
        # Only that the last play was let go may be left unsaid.
        assert told(twin) in (told(player), told(player)[:-1])


def answers(*events):
    source = b"".join(e if isinstance(e, bytes) else lines.encode(e) for e in events)
    output, warnings = io.BytesIO(), []
    engine.run("expert", 1, io.BytesIO(source), output, warnings.append)
    return [json.loads(line) for line in output.getvalue().splitlines()], warnings


START = lines.start_line(1, ["Ann", "Bot", "Cy"], 0, "", HouseRules().for_seats(3))
HAND = {"event": "hand", "cards": ["7H", "7D", "KD"]}
TURN = {"event": "turn", "rank": "7", "max": 3, "skip": False}


def test_lines_that_begin_in_mid_game_still_get_legal_answers():
    played = {"event": "played", "play": 9, "seat": 0, "rank": "6", "count": 1, "may_doubt": True}
    moves, (warning,) = answers(START, HAND, played, TURN)
    assert moves == [{"do": "pass", "play": 9}, {"do": "play", "cards": ["7H", "7D"], "rank": "7"}]
    assert "played simply" in warning


def test_a_bad_line_is_named_and_skipped():
    junk = [b"hello\n", b"\n", {"event": "news"}, {}, {"event": "hand", "cards": 5}]
    moves, warnings = answers(*junk, HAND, TURN)
    assert [warning[:7] for warning in warnings] == ["Line 1 ", "Line 4 ", "Line 5 "]
    assert len(moves) == 1


def test_rules_of_a_later_release_are_refused():
    with pytest.raises(Problem, match=r"no rule called 'trumps'.*Upgrade"):
        answers(START | {"rules": {"trumps": True}})


def test_at_a_real_table_the_hand_may_come_before_a_pile_that_was_all_shown():
    dealt = ["7H", "7D", "KD"]
    claim = {"play": 1, "seat": 0, "rank": "A", "count": 1}
    moves, warnings = answers(
        lines.start_line(1, ["Ann", "Bot"], 1, "", HouseRules(hand_size=3).for_seats(2)),
        {"event": "hand", "cards": dealt},
        {"event": "played", **claim, "may_doubt": True},
        {"event": "doubted", "play": 1, "by": 1, "cards": ["AS"]},
        {"event": "hand", "cards": ["AS", *dealt]},
        {"event": "picked_up", "seat": 1, "count": 1, "plays": [{**claim, "cards": ["AS"]}]},
        {"event": "turn", "rank": "2", "max": 4, "skip": False},
    )
    assert (moves[-1]["do"], warnings) == ("play", [])


def test_the_command_plays_in_the_arena_of_0_1_0(released, tmp_path):
    start = f"import sys; sys.path.insert(0, {ROOT.as_posix()!r}); import p2pdoubt; p2pdoubt.main()"
    bot = f'cmd:"{COMMAND[0]}" -c "{start}" bot normal --seed 1 --home "{tmp_path}"'
    flags = ["--games", "6", "--seed", "1", "--first", "ace", "--json", "--home", str(tmp_path)]
    done = subprocess.run(
        [*released("0.1.0"), "arena", *flags, bot, "easy", "easy"], capture_output=True
    )
    assert (done.returncode, done.stderr) == (0, b"")
    assert json.loads(done.stdout)["wins"][0] > 0
