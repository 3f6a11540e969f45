"""Laptops with an earlier release are told to upgrade, and then go on with what they stored."""

import signal
import subprocess

import pytest

import p2pdoubt
from tests import release
from tests.processes import finish_together
from tests.web.client import Client, play_until, request

SHORT = ["--max-plays", 12]


@pytest.mark.parametrize("version", release.COMMITS)
def test_they_are_the_releases_themselves(released, version):
    done = subprocess.run([*released(version), "--version"], capture_output=True, timeout=90)
    assert done.stdout.decode().split() == ["p2pdoubt", version]


@pytest.mark.long
def test_an_earlier_guest_is_told_to_upgrade_and_the_host_sees_why(loopback, each_release):
    host = loopback.host(3)
    status, message = loopback.join(2, program=each_release).finish()
    assert (status, "you must upgrade" in message) == (1, True)
    assert host.wait("turned_away")["address"] == "127.0.0.1"
    assert host.all("lobby")[-1]["players"] == ["P1"]


@pytest.mark.long
def test_a_guest_is_told_that_an_earlier_host_must_upgrade(loopback, each_release):
    loopback.host(3, program=each_release)
    status, message = loopback.join(2).finish()
    assert (status, "its players must upgrade" in message) == (1, True)


@pytest.mark.long
def test_an_unfinished_game_resumes_among_upgraded_laptops(loopback, each_release):
    host = loopback.host(3, "--bots", 1, *SHORT, program=each_release)
    old = [host, loopback.join(2, program=each_release)]
    hands = [player.wait("hand")["cards"] for player in old]
    for player in old:
        player.kill()
    upgraded = [loopback.run(number, "resume") for number in (1, 2)]
    assert [player.wait("hand")["cards"] for player in upgraded] == hands
    over = finish_together(upgraded)
    assert p2pdoubt.verify(over["record"]).confirmed == (0, 1, 2)


@pytest.mark.long
def test_a_party_of_0_3_0_resumes_and_its_pages_need_no_code(loopback, released):
    flags = "--web-port", 0, "--seats", 2, "--max-plays", 4
    old = loopback.run(1, "party", *flags, program=released("0.3.0"))
    url, as_json = old.wait("phones")["url"], {"Content-Type": "application/json"}
    bodies = b'{"name": "Ana"}', b'{"name": "Ben"}'
    tokens = [request(url, "/join", body, as_json)[1]["token"] for body in bodies]
    old.wait("start")
    old.popen.send_signal(signal.SIGKILL)
    old.finish()
    upgraded = loopback.run(1, "resume")
    assert upgraded.wait("phones")["url"].startswith(url)
    phones = [Client(url, token) for token in tokens]
    play_until(lambda: all(phone.state["results"] for phone in phones), *phones)
    assert phones[0].state["results"]["headline"]
