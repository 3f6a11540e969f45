"""The command line, as people type it."""

import shlex

import pytest

from p2pdoubt.app.arguments import parse
from p2pdoubt.rules.house import NO_CLOCK_S, HouseRules


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("arena --games 2 Hard easy easy", "'Hard' is no player"),
        ("arena --games 2 cmd: easy easy", "'cmd:' is no player"),
        ("solo --doubt-time 1e9", "from 0 to 3600"),
        ("solo --turn-time 0", "from 0.1 to 3600"),
        ("host --seats 4 --teams 3", "4 players cannot be split into 3"),
        ("solo --teams 3", "4 players cannot be split into 3"),
        ("host --max-cards 0", "most cards in one play"),
        ("host --seats 11", "2 to 10 players"),
        ("host --seats 3 --bots 3", "no room for you"),
        ("solo --bots 0", "--bots must be from 1"),
        ("host --decks 3", "number of decks"),
        ("host --doubt-time nan", "from 0 to 3600"),
        ("host --pace nan", "number of seconds"),
        ("host --port 70000", "not a port"),
        ("host --json", "--seats"),
        ("--json", "needs a command"),
        ("solo --json --plain", "together"),
        ("solo --name \x1b", "visible character"),
        ("tables --interface eth0", "address"),
        ("arena --games 0 easy easy easy", "from 1 up"),
        ("arena --games 1 easy", "2 to 10 players"),
        ("tables now", "unrecognized arguments: now"),
        ("join 127.0.0.999", "not an address"),
        ("watch 127.0.0.1:x", "not a port"),
        ("join Den --fast", "unrecognized arguments: --fast"),
        ("solo --rules bluff --skip", "Skipping needs ranks that go up or down"),
        ("solo --ranks sideways", "up or down or near or same"),
        ("solo --hand-size 14", "at most 13 each"),
        ("solo --extra-time 16", "from 0 to 15"),
        ("solo --auto cmd:", "is no player"),
        ("bot hard", "invalid choice"),
        ("dance", "invalid choice"),
    ],
)
def test_wrong_usage_gets_one_line(run, arguments, words):
    status, out, error = run(*arguments.split(" "))
    assert (status, out, error.count("\n")) == (2, "", 1)
    assert words in error


def test_a_name_typed_in_an_ascii_locale_keeps_its_letters():
    assert parse(["--name", "Zo\udcc3\udcab"]).name == "Zoë"


def test_arena_players_may_stand_between_options():
    args = parse(["arena", "easy", "--games", "2", "cmd:x", "--json", "expert"])
    assert args.players == ["easy", "cmd:x", "expert"]


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("SOLO --Auto Easy --LEVEL Expert", "solo --auto easy --level expert"),
        ("--name Solo Host", "--name=Solo host"),
        ("solo —bots 2 –json -–skip -places", "solo --bots 2 --json --skip --places"),
        ("solo --max_plays=9 --start–rank a", "solo --max-plays 9 --start-rank A"),
        ("solo --rules “Cheat” --tells OFF", "solo --rules cheat --tells off"),
        ("' solo' '--bots ' ' 2' ' ' --pace 2s", "solo --bots 2 --pace 2"),
        ("host\u00a0--seats\u00a03", "host --seats 3"),
        ("join Zoë’s --json big table", "join --json 'Zoë’s big table'"),
        ("join Host", "join -- Host"),
        ("host --table “Zoë’s table” --private", "host --table 'Zoë’s table' --private"),
        ("host --table Our den --name „Al Bo“", "host --table 'Our den' --name 'Al Bo'"),
        ("arena --games 1 EASY ‘CMD:bot --Fast’", "arena --games 1 easy 'cmd:bot --Fast'"),
        ("""solo --auto "'cmd:py" "b.py'" """, "solo --auto 'cmd:py b.py'"),
        ("Bot EXPERT", "bot expert"),
        ("Practice --name League", "solo --name=League"),
        ("join league", "join -- league"),
        ("--plain league", "--plain stats"),
        ("tables --interface 127.0.0.1.", "tables --interface 127.0.0.1"),
    ],
)
def test_a_command_as_people_type_it(typed, clean):
    assert parse(shlex.split(typed)) == parse(shlex.split(clean))


@pytest.mark.parametrize("name", ["“Big” Al", "'Ana'", "Jo’", "Solo", "A\u00a0B"])
def test_a_name_keeps_its_spelling(name):
    args = parse(["--name", name, "host", "--table", "“Den”"])
    assert (args.name, args.table) == (name.replace("\u00a0", " "), "Den")


@pytest.mark.parametrize(
    ("flags", "rules"),
    [
        ("--rules cheat", {"ranks": "near", "sequence": "flexible"}),
        ("--rules bluff", {"ranks": "same", "lead": "winner", "jokers": True}),
        ("--lead left --rules bluff", {"ranks": "same", "jokers": True}),
        ("--rules bs --start-rank A", {"places": True}),
        ("--ranks down --jokers", {"ranks": "down", "jokers": True}),
        ("--hand-size 5 --tells off --seats 2", {"hand_size": 5, "tells": False}),
    ],
)
def test_flags_and_presets(flags, rules):
    assert parse(["host", *flags.split()]).house_rules == HouseRules(**rules)


@pytest.mark.parametrize(
    ("flags", "seconds"),
    [
        ("", NO_CLOCK_S),
        ("--plain", NO_CLOCK_S),
        ("--doubt-time 4", 4),
        ("--json", 4),
        ("--auto easy", 4),
    ],
)
def test_in_practice_no_clock_runs_against_a_person(flags, seconds):
    assert parse(["solo", *flags.split()]).house_rules.doubt_time == seconds


@pytest.mark.parametrize(("typed", "usage"), [("help", "[-h]"), ("Help practise", "solo")])
def test_help_is_a_word_too(run, typed, usage):
    status, out, _ = run(*typed.split())
    assert status == 0
    assert out.startswith(f"usage: p2pdoubt {usage}")
