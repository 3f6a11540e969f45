"""The command line and the JSON lines, with real processes on the loopback interface."""

import json
import socket
import subprocess
import sys

import pytest

import p2pdoubt
from p2pdoubt.app.arguments import parse
from p2pdoubt.store import records
from tests.processes import COMMAND, environment, finish_together, until
from tests.sim.world import dealt


@pytest.fixture
def run(capsys, tmp_path):
    def run(*arguments):
        where = ["--home", str(tmp_path), "--interface", "127.0.0.1"]
        status = p2pdoubt.main([*where, *map(str, arguments)])
        return status, *capsys.readouterr()

    return run


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("arena --games 2 Easy easy easy", "'Easy' is no player"),
        ("arena --games 2 cmd: easy easy", "'cmd:' is no player"),
        ("solo --doubt-time 1e9", "from 0 to 3600"),
        ("solo --turn-time nan", "from 0.1 to 3600"),
        ("host --seats 4 --teams 3", "4 players cannot be split into 3"),
        ("solo --teams 3", "4 players cannot be split into 3"),
        ("host --max-cards 0", "most cards in one play"),
        ("host --seats 11", "3 to 10 players"),
        ("host --seats 3 --bots 3", "no room for you"),
        ("solo --bots 1", "--bots must be from 2"),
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
        ("arena --games 1 easy easy", "3 to 10 players"),
        ("tables now", "unrecognized arguments: now"),
        ("dance", "invalid choice"),
    ],
)
def test_wrong_usage_gets_one_line(run, arguments, words):
    status, out, error = run(*arguments.split(" "))
    assert (status, out, error.count("\n")) == (2, "", 1)
    assert words in error


def test_a_name_typed_in_an_ascii_locale_keeps_its_letters():
    assert parse(["--name", "Zo\udcc3\udcab"]).name == "Zoë"


def failure(process):
    status, message = process.finish()
    assert (status, message.count("\n")) == (1, 1), message
    return message


def test_a_loopback_game_by_name_and_by_address_and_its_record(loopback, run):
    host = loopback.host(4, "--bots", 1, "--rules", "bs", "--max-plays", 20)
    by_name = loopback.run(2, "join", loopback.table.upper())
    by_address = loopback.run(3, "join", host.wait("lobby")["address"])
    start = by_address.wait("start")
    assert (start["rules"]["start_rank"], start["rules"]["places"]) == ("2", True)
    over = finish_together([host, by_name, by_address])
    status, out, _ = run("verify", over["record"])
    assert (status, over["head"] in out, "countersigned by" in out) == (0, True, True)
    replayed = subprocess.run(
        loopback.command(1, "replay", over["record"]), capture_output=True, env=environment()
    )
    lines = [json.loads(line) for line in replayed.stdout.splitlines()]
    assert [lines[0]["words"], lines[-1]["head"]] == [start["words"], over["head"]]


def test_a_program_plays_a_whole_game_and_bad_lines_cost_it_nothing(loopback):
    player = loopback.run(
        1, "solo", "--skip", "--sequence", "flexible", "--max-plays", 40, reading=False
    )
    junk = [b"{", b"[]", b"\xff", b'{"do": "fly"}', b'{"do": "play", "cards": []}', b"x" * 200_000]
    junk += [b'{"do": "doubt", "play": 999}', b'{"do": "vote"}', b'{"do": "admit"}']

    def answer(event):
        if event["event"] == "turn":
            for line in junk if len(player.all("turn")) == 1 else ():
                player.send(line)
            play = {"do": "play", "cards": player.hand[:1], "rank": event["rank"] or "K"}
            player.send({"do": "skip"} if event["skip"] else play)
        elif event["event"] == "played" and event["may_doubt"]:
            player.send({"do": "pass", "play": event["play"]})

    player.on_event = answer
    player.start_reading()
    over = player.wait("over")
    assert player.finish() == (0, "")
    assert len(player.all("error")) == len(junk)
    assert sorted(over["places"]) == [0, 1, 2, 3]
    assert [event["event"] for event in player.events[:3]] == ["lobby", "start", "hand"]


def test_solo_opens_no_socket_to_the_network_and_auto_outlasts_its_input(tmp_path):
    code = """if True:
        import sys, p2pdoubt
        def refuse(event, values):
            if event in ("socket.bind", "socket.connect", "socket.sendto"):
                # asyncio wakes itself through a loopback pair on Windows.
                assert sys.platform == "win32" and values[1][0] == "127.0.0.1", values
        sys.addaudithook(refuse)
        sys.exit(p2pdoubt.main())
    """
    arguments = ["solo", "--json", "--auto", "easy", "--pace", "0", "--max-plays", "9"]
    done = subprocess.run(
        [sys.executable, "-c", code, *arguments],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        env=environment(P2PDOUBT_HOME=str(tmp_path)),
        timeout=90,
    )
    assert (done.returncode, done.stderr) == (0, b"")
    assert json.loads(done.stdout.splitlines()[-1])["record"].startswith(str(tmp_path))


def test_resume_repeats_start_hand_and_what_is_owed(loopback):
    def resumed(before, owed):
        before.kill()
        again = loopback.run(1, "resume", home=before.home.name)
        assert again.wait(owed) | {"at": 0} == before.wait(owed) | {"at": 0}
        assert [event["event"] for event in again.events[:2]] == ["start", "hand"]
        assert again.hand == before.hand
        return again

    players = loopback.gather(3, "--drop-after", 3600)
    first = until(lambda: [player for player in players if player.all("turn")], "a turn")[0]
    (following,) = (player for player in players if player.seat == (first.seat + 1) % 3)
    resumed(first, "turn").send({"do": "play", "cards": first.hand[:1]})
    following.wait("played", may_doubt=True)
    again = resumed(following, "played")
    again.end_input()
    assert again.finish() == (0, "")
    assert "no unfinished game" in failure(loopback.run(1, "resume", home=again.home.name))


def test_a_table_that_is_not_found_is_a_failure_even_with_no_input(loopback):
    guest = loopback.run(1, "join", "127.0.0.1:x")
    guest.end_input()
    assert "not a port" in failure(guest)


def test_a_bot_that_plays_my_seat_has_each_turn_announced(loopback):
    player = loopback.run(1, "solo", "--auto", "easy", "--max-plays", 16)
    player.wait("over")
    assert len(player.all("turn")) == len(player.all("played", seat=player.seat)) == 4


def test_arena_players_may_stand_between_options():
    args = parse(["arena", "easy", "--games", "2", "cmd:x", "--json", "expert"])
    assert args.players == ["easy", "cmd:x", "expert"]


def test_a_closed_output_is_explained(run, monkeypatch):
    with monkeypatch.context() as closed:
        closed.setattr(sys, "stdout", None)
        status, _, error = run("solo", "--json")
    assert (status, "output is closed" in error) == (1, True)


def test_a_private_table_by_json(loopback):
    host = loopback.host(3, "--bots", 1, "--private", "--max-plays", 3)
    stranger = loopback.join(3)
    host.send({"do": "decline", "ticket": host.wait("knock", name="P3")["ticket"]})
    assert "did not let you in" in failure(stranger)
    friend = loopback.join(2)
    host.send({"do": "admit", "ticket": host.wait("knock", name="P2")["ticket"]})
    friend.wait("hand")
    assert "private" in failure(loopback.run(4, "watch", loopback.table))
    finish_together([host, friend])


def test_a_started_table(loopback):
    host = loopback.run(1, "host", "--table", loopback.table, "--seats", 10, "--bots", 9)
    host.wait("hand")
    assert "already started" in failure(loopback.join(2))


def test_wrong_addresses_and_a_taken_port(loopback):
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        port = silent.getsockname()[1]
        assert f"No table at 127.0.0.1:{port}" in failure(
            loopback.run(1, "join", f"127.0.0.1:{port}")
        )
        silent.listen()
        assert f"Port {port} is taken" in failure(
            loopback.run(1, "host", "--seats", 3, "--port", port)
        )
    assert "not an address" in failure(loopback.run(1, "join", "127.0.0.999"))
    assert "not a port" in failure(loopback.run(1, "join", "127.0.0.1:x"))


@pytest.mark.parametrize(
    ("version", "who"), [(2, "you must upgrade"), (0, "its players must upgrade")]
)
def test_another_protocol_version_says_who_must_upgrade(loopback, version, who):
    code = f"""if True:
        import sys, p2pdoubt.wire.codec
        p2pdoubt.wire.codec.VERSION = {version}
        sys.exit(p2pdoubt.main())
    """
    host = loopback.host(3, program=[sys.executable, "-c", code])
    assert who in failure(loopback.join(2))
    assert who in failure(loopback.run(2, "join", host.wait("lobby")["address"]))


def test_verify_gives_0_only_for_a_sound_finished_game(run, tmp_path):
    world, (cheat, honest, _) = dealt()
    roster, unfinished = honest.laptop.match.packed_roster, honest.laptop.match.game_record.record()
    status, _, error = run("verify", records.save(tmp_path, b"aa", roster, unfinished))
    assert (status, "stops before" in error) == (1, True)
    cheat.inject(cheat.sign(["play", [50], 0]))
    world.until(lambda: honest.record)
    path = records.save(tmp_path, b"bb", roster, honest.record.messages)
    status, _, error = run("verify", path)
    assert (status, f"{cheat.name} played a card that they do not hold" in error) == (1, True)
    assert p2pdoubt.verify(path).cheat == cheat.seat
    path.write_bytes(path.read_bytes()[:-50])
    status, out, error = run("verify", path)
    assert (status, out, error.count("\n"), "damaged" in error) == (1, "", 1, True)
    with pytest.raises(p2pdoubt.RecordError, match="cut short"):
        p2pdoubt.verify(path)


def test_a_terminal_that_takes_no_output_still_answers(loopback):
    code = """if True:
        import sys, threading, p2pdoubt
        from p2pdoubt.programs import json_player
        json_player.write_line = lambda output, line: threading.Event().wait()
        sys.exit(p2pdoubt.main())
    """
    host = loopback.host(3, "--max-plays", 12, "--pace", 0.3)
    stuck = loopback.join(2, "--auto", "normal", program=[sys.executable, "-c", code])
    other = loopback.join(3, "--pace", 0.3)
    other.wait("hand")
    over = finish_together([host, other])
    assert (stuck.events, host.all("away"), host.all("removed")) == ([], [], [])
    assert p2pdoubt.verify(over["record"]).confirmed == (0, 1, 2)


def test_a_home_that_cannot_be_written_is_explained_before_any_deal(loopback):
    (loopback.folder / "file").write_text("")
    assert "--home" in failure(loopback.run(1, "solo", home="file"))


def test_a_record_that_cannot_be_saved_costs_nobody_a_countersignature(loopback):
    *others, unlucky = loopback.gather(3, rules=["--max-plays", 3])
    (unlucky.home / "records").write_text("")
    unlucky.play_on()
    assert p2pdoubt.verify(finish_together(others)["record"]).confirmed == (0, 1, 2)
    assert "resume" in failure(unlucky)
    (unlucky.home / "records").unlink()
    assert p2pdoubt.verify(loopback.run(3, "resume").wait("over")["record"]).ending == "finished"


@pytest.mark.parametrize(
    ("sabotage", "words"),
    [
        ("sys.modules['nacl'] = None", "does not load (nacl"),
        (
            "import p2pdoubt.net.table_links as t; t.TableLinks._redial = None",
            "a fault of its own",
        ),
        ("import selectors; selectors.DefaultSelector.select = overfull", "a fault of its own"),
    ],
)
def test_a_fault_on_any_thread_ends_in_one_line(loopback, sabotage, words):
    code = f"""if True:
        import sys, p2pdoubt
        def overfull(selector, timeout):
            raise ValueError("too many file descriptors in select()")
        {sabotage}
        sys.exit(p2pdoubt.main())
    """
    host = loopback.run(1, "host", "--seats", 3, program=[sys.executable, "-c", code])
    assert words in failure(host)
    host.log.unlink()


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has /dev/full")
def test_output_to_a_full_disk_is_explained():
    with open("/dev/full", "wb") as full:
        command = [*COMMAND, "arena", "--games", "1", "easy", "easy", "easy"]
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, env=environment())
    assert (done.returncode, done.stderr.count(b"\n"), b"is full" in done.stderr) == (1, 1, True)


def test_the_arena_and_the_doctor_are_commands(run):
    status, out, _ = run("arena", "--games", 6, "--seed", 1, "--json", "easy", "normal", "expert")
    assert (status, sum(json.loads(out)["wins"])) == (0, 6)
    done = subprocess.run(
        [*COMMAND, "doctor", "--interface", "127.0.0.1"], capture_output=True, env=environment()
    )
    assert b"protocol 1" in done.stdout
