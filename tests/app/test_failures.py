"""Each failure ends in one line that names the cause."""

import socket
import subprocess
import sys

import pytest

import p2pdoubt
from tests.app.failing import failure
from tests.processes import COMMAND, environment, finish_together


def test_a_table_that_is_not_found_is_a_failure_even_with_no_input(loopback):
    player = loopback.run(1, "resume")
    player.end_input()
    assert "no unfinished game" in failure(player)


def test_a_closed_output_is_explained(run, monkeypatch):
    with monkeypatch.context() as closed:
        closed.setattr(sys, "stdout", None)
        status, _, error = run("solo", "--json")
    assert (status, "output is closed" in error) == (1, True)


@pytest.mark.long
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


def test_a_home_that_cannot_be_written_is_explained_before_any_deal(loopback):
    (loopback.folder / "file").write_text("")
    assert "--home" in failure(loopback.run(1, "solo", home="file"))


@pytest.mark.long
def test_a_record_that_cannot_be_saved_costs_nobody_a_countersignature(loopback):
    *others, unlucky = loopback.gather(3, rules=["--max-plays", 3])
    (unlucky.home / "records").write_text("")
    unlucky.play_on()
    assert p2pdoubt.verify(finish_together(others)["record"]).confirmed == (0, 1, 2)
    assert "resume" in failure(unlucky)
    (unlucky.home / "records").unlink()
    assert p2pdoubt.verify(loopback.run(3, "resume").wait("over")["record"]).ending == "finished"


@pytest.mark.long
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


def test_a_fault_in_a_finaliser_shows_no_traceback(tmp_path):
    code = """if True:
        import p2pdoubt
        class Unclosable:
            def __del__(self):
                raise ValueError("Invalid file descriptor")
        left_until_exit = Unclosable()
        p2pdoubt.main()
    """
    command = [sys.executable, "-c", code, "stats", "--home", str(tmp_path)]
    done = subprocess.run(command, capture_output=True, env=environment())
    assert (done.returncode, done.stderr) == (0, b"")


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has /dev/full")
def test_output_to_a_full_disk_is_explained():
    with open("/dev/full", "wb") as full:
        command = [*COMMAND, "arena", "--games", "1", "easy", "easy", "easy"]
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, env=environment())
    assert (done.returncode, done.stderr.count(b"\n"), b"is full" in done.stderr) == (1, 1, True)
