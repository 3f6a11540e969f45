"""Laptops that still run 0.1.0 play with today's, or are told why they cannot."""

import json
import subprocess

import p2pdoubt
from tests.processes import finish_together

SHORT = ["--max-plays", 12]


def output(command, *arguments):
    done = subprocess.run([*command, *map(str, arguments)], capture_output=True, timeout=90)
    assert (done.returncode, done.stderr) == (0, b"")
    return done.stdout.decode()


def test_it_hosts_and_each_side_verifies_the_others_record(loopback, released):
    assert output(released, "--version").split() == ["p2pdoubt", "0.1.0"]
    old = loopback.host(3, "--bots", 1, *SHORT, program=released)
    new = loopback.join(2)
    new.wait("hand")
    head = finish_together([old, new])["head"]
    assert p2pdoubt.verify(old.wait("over")["record"]).head == head
    verdict = json.loads(output(released, "verify", "--json", new.wait("over")["record"]))
    assert (verdict["head"], verdict["confirmed"]) == (head, [0, 1, 2])


def test_it_joins_and_watches_and_its_seat_is_resumed_by_the_new_release(loopback, released):
    host = loopback.host(3, "--bots", 1, *SHORT)
    watcher = loopback.run(3, "watch", loopback.table, program=released)
    watcher.wait("lobby")
    old = loopback.join(2, program=released)
    dealt = old.wait("hand")["cards"]
    old.kill()
    upgraded = loopback.run(2, "resume")
    assert upgraded.wait("hand")["cards"] == dealt
    assert finish_together([host, upgraded])["head"] == watcher.wait("over")["head"]
