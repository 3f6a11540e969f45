"""The likeliest cause comes first, on laptops and networks that are only imitated."""

import errno
from ipaddress import IPv4Interface

import pytest

from p2pdoubt.api.ports import Problem
from p2pdoubt.net import addresses, diagnosis, finder
from p2pdoubt.net import link as tls
from p2pdoubt.net.advert import Advert
from p2pdoubt.net.diagnosis import FailedDial
from p2pdoubt.net.finder import Finder
from p2pdoubt.protocol.wire.addresses import spelled
from tests.net.endpoints import Answers, eventually, place, with_endpoints

LOOPBACK = ("lo", "127.0.0.1/8")
WIFI = ("en0", "192.168.1.7/24")
VPN = ("utun3", "10.8.0.2/32")
NO_ROUTE = FailedDial("192.168.1.20", OSError(errno.EHOSTUNREACH, "No route to host"))
SILENCE = FailedDial("192.168.1.20", TimeoutError())


@pytest.mark.parametrize(
    ("system", "interfaces", "call", "causes"),
    [
        ("linux", [WIFI], None, ["hotspot", "firewall", "192.168.1.7"]),
        ("win32", [WIFI], SILENCE, ["firewall", "hotspot", "192.168.1.7"]),
        ("linux", [WIFI], NO_ROUTE, ["hotspot", "firewall"]),
        ("darwin", [WIFI], NO_ROUTE, ["Local Network", "hotspot"]),
        ("darwin", [WIFI], None, ["hotspot", "firewall", "Local Network"]),
        ("linux", [WIFI, VPN], None, ["VPN is on (utun3)", "hotspot"]),
        *(
            ("linux", [WIFI, (name, "10.5.0.2/16")], None, [f"VPN is on ({name})"])
            for name in ("nordlynx", "CloudflareWARP", "proton0", "ham0")
        ),
        ("linux", [WIFI, ("docker0", "172.17.0.1/16")], None, ["hotspot"]),
        ("wsl", [WIFI], None, ["PowerShell", "hotspot"]),
        ("win32", [("Wi-Fi", "169.254.3.4/16")], None, ["no network"]),
        ("linux", [WIFI], FailedDial("192.168.2.20", TimeoutError()), ["not on this laptop's"]),
        ("linux", [WIFI], FailedDial("192.168.1.20", ConnectionRefusedError()), ["its port"]),
    ],
)
def test_the_order_of_causes(monkeypatch, system, interfaces, call, causes):
    found = [(name, IPv4Interface(at)) for name, at in [*interfaces, LOOPBACK]]
    monkeypatch.setattr(addresses, "interfaces", lambda: found)
    monkeypatch.setattr(addresses, "is_on_ipv6", lambda: False)
    monkeypatch.setattr(addresses, "_own_networks", lambda second: [at.network for _, at in found])
    monkeypatch.setattr(diagnosis, "_system", lambda: system)
    monkeypatch.setattr(diagnosis, "_hints", diagnosis._hints.__wrapped__)
    hints = diagnosis.hints(None, call)
    assert [cause for cause, hint in zip(causes, hints, strict=False) if cause in hint] == causes
    assert system == "darwin" or "Local Network" not in "".join(hints)


def test_a_mac_is_told_of_its_firewall_and_its_local_network_setting(monkeypatch):
    monkeypatch.setattr(diagnosis, "_system", lambda: "darwin")
    assert all(cure in diagnosis.blocked_cure() for cure in ("Local Network", "Firewall"))


def test_no_route_is_tried_again_for_macos_may_still_be_asking(monkeypatch):
    real_dial = tls.dial
    denials = [NO_ROUTE.error] * 5

    async def dial(*arguments):
        if denials:
            raise denials.pop()
        return await real_dial(*arguments)

    async def scenario(me, host):
        Answers(host, "Kitchen", hosting=None)
        assert (await Finder(me).find(spelled(place(host)))).info.name == "Kitchen"

    monkeypatch.setattr(tls, "dial", dial)
    with_endpoints(2, scenario)


def test_a_failed_join_and_the_first_screen_give_the_same_diagnosis(monkeypatch):
    async def silent(*arguments):
        raise TimeoutError

    async def scenario(me, host):
        looking = Finder(me)
        host.discovery.advertise(Advert(host.signer.key, bytes(16), "Walled", hosting=True))
        await eventually(lambda: "firewall" in looking.hints()[1])
        for target in ("Walled", "127.0.0.1:1"):
            with pytest.raises(Problem) as failure:
                await looking.find(target)
            assert str(failure.value).endswith(" ".join(looking.hints()))

    monkeypatch.setattr(tls, "dial", silent)
    monkeypatch.setattr(finder, "SEARCH_S", 0.1)
    with_endpoints(2, scenario)
