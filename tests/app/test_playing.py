"""Games by JSON lines, with real processes on the loopback interface."""

import json
import socket
import subprocess
import sys
from pathlib import Path

import pytest

import p2pdoubt
from p2pdoubt.programs.table_lines import replay_lines
from p2pdoubt.store import records
from tests.app.failing import failure
from tests.processes import Process, environment, finish_together, until


@pytest.mark.long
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


@pytest.mark.long
def test_a_program_plays_a_whole_game_and_bad_lines_cost_it_nothing(loopback):
    player = loopback.run(
        1, "solo", "--skip", "--sequence", "flexible", "--max-plays", 40, reading=False
    )
    junk = [b"{", b"[]", b"\xff", b'{"do": "fly"}', b'{"do": "play", "cards": []}', b"x" * 200_000]
    junk += [b'{"do": "doubt", "play": 999}', b'{"do": "vote"}', b'{"do": "admit"}']

    def answer(event):
        if event["event"] == "turn":
            is_first_turn = len(player.all("turn")) == 1
            if is_first_turn:
                for line in junk:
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


@pytest.mark.long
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


def test_a_bot_that_plays_my_seat_has_each_turn_announced(loopback):
    player = loopback.run(1, "solo", "--auto", "easy", "--max-plays", 16)
    player.wait("over")
    assert len(player.all("turn")) == len(player.all("played", seat=player.seat)) == 4


@pytest.mark.long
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


@pytest.mark.long
def test_a_started_table(loopback):
    host = loopback.run(1, "host", "--table", loopback.table, "--seats", 10, "--bots", 9)
    host.wait("hand")
    assert "already started" in failure(loopback.join(2))


@pytest.mark.long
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


@pytest.mark.long
def test_resume_keeps_the_interface_and_the_port_unless_it_is_given_others(loopback):
    code = """if True:
        import sys, p2pdoubt
        from p2pdoubt.app import planner
        def only_on_loopback(seed, interface, port, endpoint=planner.Endpoint):
            assert interface == "127.0.0.1"
            return endpoint(seed, interface, port)
        planner.Endpoint = only_on_loopback
        sys.exit(p2pdoubt.main())
    """

    def resumed(before, *flags):
        before.kill()
        words = ["resume", "--json", "--home", str(before.home), *flags]
        again = Process([sys.executable, "-c", code, *words], before.home)
        loopback.processes.append(again)
        again.wait("hand")
        return again

    def listens(port):
        with socket.socket() as caller:
            return caller.connect_ex(("127.0.0.1", port)) == 0

    with socket.socket() as one, socket.socket() as other:
        one.bind(("127.0.0.1", 0))
        other.bind(("127.0.0.1", 0))
        port = one.getsockname()[1]
        later = other.getsockname()[1]
    host = loopback.host(2, "--bots", 1, "--port", port, "--hand-size", 3)
    host.wait("hand")
    (host.home / "journals" / "._twin.journal").write_bytes(bytes(99))
    host = resumed(host)
    assert listens(port)
    host = resumed(host, "--port", str(later))
    assert (listens(port), listens(later)) == (False, True)
    host.kill()
    with socket.create_server(("127.0.0.1", later)):
        host = resumed(host)  # Its port is taken, so it resumes on another.
    host.end_input()
    status, error = host.finish()
    assert (status, "._twin.journal is not a p2pdoubt journal" in error) == (0, True)


@pytest.mark.long
def test_two_programs_lift_talk_resign_and_open(loopback):
    players = loopback.gather(2, "--open", rules=["--rules", "Bluff", "--hand-size", 4])
    first = until(lambda: [player for player in players if player.all("turn")], "a turn")[0]
    (other,) = set(players) - {first}
    assert (first.wait("turn")["rank"], len(first.wait("turn")["ranks"])) == (None, 13)
    first.send({"do": "lift", "count": 2})
    assert other.wait("lifted", seat=first.seat)["count"] == 2
    first.send({"do": "say", "text": "Zoë?"})
    other.wait("said", seat=first.seat, text="Zoë?")
    first.send({"do": "play", "cards": first.hand[:1], "rank": "5"})
    other.send({"do": "pass", "play": other.wait("played")["play"]})
    other.wait("turn", rank="5", skip=True)
    other.send({"do": "skip"})
    assert first.wait("cleared")["count"] == 1
    first.wait("turn", count=2, resign=True)
    first.send({"do": "resign"})
    other.wait("resigned", seat=first.seat, place=2)
    for player in players:
        over = player.wait("over", winners=[other.seat])
        assert Path(over["record"]).read_bytes().startswith(b"p2pdoubt record 3\n")
        replay = records.load(Path(over["record"]))
        assert replay.result.opened == (0, 1)
    story = " ".join(line["event"] for line in replay_lines(replay, ""))
    assert story == "start played skipped cleared resigned over"
