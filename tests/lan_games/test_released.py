"""Laptops that still run an earlier release play with today's, or are told why they cannot."""

import json
import subprocess

import pytest

import p2pdoubt
from tests.processes import finish_together, until

SHORT = ["--max-plays", 12]


def output(command, *arguments):
    done = subprocess.run([*command, *map(str, arguments)], capture_output=True, timeout=90)
    assert (done.returncode, done.stderr) == (0, b"")
    return done.stdout.decode()


def test_they_are_the_releases_themselves(released, released_0_2):
    assert output(released, "--version").split() == ["p2pdoubt", "0.1.0"]
    assert output(released_0_2, "--version").split() == ["p2pdoubt", "0.2.0"]


@pytest.mark.long
def test_it_hosts_and_each_side_verifies_the_others_record(loopback, each_release):
    old = loopback.host(3, "--bots", 1, *SHORT, program=each_release)
    new = loopback.join(2)
    new.wait("hand")
    head = finish_together([old, new])["head"]
    assert p2pdoubt.verify(old.wait("over")["record"]).head == head
    verdict = json.loads(output(each_release, "verify", "--json", new.wait("over")["record"]))
    assert (verdict["head"], verdict["confirmed"]) == (head, [0, 1, 2])


@pytest.mark.long
def test_it_joins_and_watches_and_its_seat_is_resumed_by_the_new_release(loopback, each_release):
    host = loopback.host(3, "--bots", 1, *SHORT)
    watcher = loopback.run(3, "watch", loopback.table, program=each_release)
    watcher.wait("lobby")
    old = loopback.join(2, program=each_release)
    dealt = old.wait("hand")["cards"]
    old.kill()
    upgraded = loopback.run(2, "resume")
    assert upgraded.wait("hand")["cards"] == dealt
    assert finish_together([host, upgraded])["head"] == watcher.wait("over")["head"]


def test_0_1_0_is_told_to_upgrade_for_a_new_rule_and_the_host_sees_why(loopback, released):
    host = loopback.host(3, "--ranks", "near")
    status, message = loopback.join(2, program=released).finish()
    assert (status, "you must upgrade" in message) == (1, True)
    assert host.wait("turned_away")["address"] == "127.0.0.1"
    assert host.all("lobby")[-1]["players"] == ["P1"]


@pytest.mark.long
def test_it_plays_on_undisturbed_while_the_others_talk_lift_and_pause(loopback, each_release):
    host = loopback.host(3, *SHORT)
    old, new = loopback.join(2, "--auto", "normal", program=each_release), loopback.join(3)
    new.wait("hand")
    host.send({"do": "say", "text": "Popcorn!"})
    new.wait("said", text="Popcorn!")
    for player in (host, new):
        player.on_event = lambda event, me=player: never_doubt(me, event)
        for event in player.all("played"):
            never_doubt(player, event)
    (mover,) = until(lambda: [player for player in (host, new) if player.all("turn")], "a turn")
    other = new if mover is host else host
    mover.send({"do": "lift", "count": 2})
    other.wait("lifted", seat=mover.seat)
    for verb in ("pause", "unpause"):
        other.send({"do": verb})
        mover.wait(f"{verb}d")
    finish_together([host, new, old])
    assert not any(old.all(name) for name in ("away", "error", "removed", "cheat"))
    assert "cut" not in old.log.read_text("utf-8")


def never_doubt(player, event):
    if event.get("may_doubt"):
        player.send({"do": "pass", "play": event["play"]})
