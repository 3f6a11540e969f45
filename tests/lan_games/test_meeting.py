"""Separate processes on separate hosts find each other by real mDNS."""

import subprocess

import pytest

import p2pdoubt
from tests.conftest import need_programs
from tests.processes import finish_together, until

SHORT = ["--max-plays", 15]


@pytest.mark.parametrize(
    ("seats", "rules"), [(4, []), pytest.param(10, ["--max-plays", 20], marks=pytest.mark.long)]
)
def test_friends_meet_and_finish(party, seats, rules):
    players = party.gather(seats, rules=rules)
    assert len({player.wait("start")["words"] for player in players}) == 1
    dealt = sorted(card for player in players for card in player.hand)
    assert len(set(dealt)) == 52
    assert len(dealt) == (104 if seats >= 7 else 52)
    over = finish_together(players)
    verdict = p2pdoubt.verify(over["record"])
    assert (verdict.head, verdict.confirmed) == (over["head"], tuple(range(seats)))
    assert not list(party.folder.glob("*/journals/*"))


@pytest.mark.long
def test_join_with_no_name_takes_the_only_table_and_refuses_to_guess(party):
    host = party.host(3)
    assert host.wait("lobby")["address"] == "10.77.0.1:27183"
    assert party.run(2, "join").wait("lobby")["table"] == party.table
    party.run(3, "host", "--seats", 3, "--name", "Zoë").wait("lobby")
    assert party.run(5, "join", "Zoë’s", "table").wait("lobby")["table"] == "Zoë's table"
    status, message = party.run(4, "join").finish()
    assert status == 1
    assert "Several tables" in message


@pytest.mark.long
def test_a_killed_table_is_no_longer_listed(party):
    host = party.host(3)
    listed = party.run(2, "tables", "--wait", 30).wait("table")
    assert (listed["name"], listed["address"], listed["players"]) == (
        party.table,
        "10.77.0.1:27183",
        1,
    )
    host.kill()
    lister = party.run(3, "tables", "--wait", 2)
    assert lister.finish() == (0, "")
    assert lister.events == []


@pytest.mark.long
def test_wifi_comes_up_after_launch(party, lan):
    lan.add_host(1, connected=False)
    lan.add_host(2, connected=False)
    host = party.host(3, "--bots", 1, *SHORT)
    assert host.wait("lobby")["address"].startswith("127.")
    guest = party.join(2)
    until(guest.log.exists, "the guest to start")
    lan.connect(1, lan.address(1))
    lan.connect(2, lan.address(2))
    host.wait("lobby", address="10.77.0.1:27183")
    guest.wait("hand")
    finish_together([host, guest])


@pytest.mark.long
def test_vpn_and_container_interfaces_and_two_copies_on_one_laptop(party, lan):
    for host in (1, 2):
        lan.add_host(host)
        for name, address in (("docker0", "172.17.0.1/16"), ("tun0", f"10.8.{host}.2/24")):
            lan.ip(
                host,
                f"link add {name} type bridge",
                f"addr add {address} dev {name}",
                f"link set {name} up",
            )
    host = party.host(3, *SHORT)
    assert host.wait("lobby")["address"] == "10.77.0.1:27183"
    players = [host, party.join(1), party.join(2)]
    for player in players:
        player.wait("hand")
    assert sorted(host.wait("start")["players"]) == ["P1", "P1 2", "P2"]
    finish_together(players)


@pytest.mark.long
def test_with_no_multicast_there_are_hints_and_an_address_works(party, faulty_lan):
    faulty_lan.drop("udp dport 5353")
    host = party.host(3, *SHORT)
    lost, unrouted = party.join(4), party.run(5, "join", "10.77.0.77")
    players = [host, party.run(2, "join", "10.77.0.1."), party.run(3, "join", "10.77.0.1:27183")]
    players[2].wait("hand")
    finish_together(players)
    status, message = lost.finish()
    assert status == 1
    assert all(hint in message for hint in ("hotspot", "address", "doctor", "10.77.0.4"))
    assert "(no route to it). Guest Wi-Fi" in unrouted.finish()[1]


@pytest.mark.long
def test_doctor_finds_a_table_and_a_missing_network(party, lan):
    party.host(3)
    lan.add_host(3, connected=False)
    well, unwell = party.run(2, "doctor"), party.run(3, "doctor")
    assert well.finish() == (0, "")
    assert [check["name"] for check in well.events] == [
        "versions",
        "interfaces",
        "port",
        "phones",
        "multicast",
        "tables",
    ]
    assert party.table in well.events[-1]["finding"]
    status, message = unwell.finish()
    assert (status, "interfaces" in message) == (1, True)
    assert "Wi-Fi" in unwell.wait("check", name="interfaces", ok=False)["cure"]


@pytest.mark.long
def test_doctor_names_blocked_multicast_and_its_cure(party, faulty_lan):
    rules = "table ip f { chain o { type filter hook output priority 0; udp dport 5353 drop; }; }"
    subprocess.run([*faulty_lan.prefix(1), "nft", rules], check=True, timeout=30)
    doctor = party.run(1, "doctor")
    assert doctor.finish()[0] == 1
    assert "ufw" in doctor.wait("check", name="multicast", ok=False)["cure"]


def test_avahi_lists_a_table(party, lan):
    need_programs("avahi-browse", "avahi-daemon", "dbus-daemon", "unshare")
    party.host(3)
    # A fresh /run and process namespace: the daemons touch nothing else, and end with the shell.
    script = """
        mount -t tmpfs none /run && mkdir /run/dbus && dbus-daemon --system --fork
        avahi-daemon --no-drop-root --no-chroot --no-rlimits --daemonize
        for try in 1 2 3 4 5 6 7 8; do
            avahi-browse -rtp _p2pdoubt._tcp | grep '^=' && exit; sleep 1
        done
    """
    command = [
        *lan.prefix(2),
        "unshare",
        "--mount",
        "--pid",
        "--fork",
        "--kill-child",
        "sh",
        "-c",
        script,
    ]
    found = subprocess.run(command, capture_output=True, text=True, timeout=90)
    assert ";10.77.0.1;27183;" in found.stdout, found.stderr
    assert f"table={party.table}" in found.stdout
