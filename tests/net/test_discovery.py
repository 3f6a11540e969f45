"""When mDNS starts, and how often it asks. zeroconf and the clock are imitated."""

import asyncio
import itertools
from types import SimpleNamespace
from unittest.mock import AsyncMock, MagicMock

import ifaddr
import pytest

from p2pdoubt.net import addresses, discovery


@pytest.fixture
def world(monkeypatch):
    """Each poll takes a second. `run` calls `each_second(the discovery, now)` until the end."""
    world = SimpleNamespace(now=0, asked=[], opened=[])

    def open_zeroconf(interfaces, ip_version):
        world.opened.append(interfaces)
        return AsyncMock()

    async def ask(self, zeroconf):
        world.asked.append(world.now)

    def run(seconds, each_second):
        async def main():
            mdns = discovery.Discovery(None, 1)
            over = asyncio.Event()

            async def wait(event, poll_s):
                await asyncio.sleep(0)
                world.now += 1
                each_second(mdns, world.now)
                if world.now == seconds:
                    over.set()
                    await asyncio.Event().wait()

            monkeypatch.setattr(discovery, "wait", wait)
            mdns.searching = True
            await asyncio.wait_for(over.wait(), 60)
            await mdns.close()

        asyncio.run(main())

    monkeypatch.setattr(discovery, "AsyncZeroconf", open_zeroconf)
    monkeypatch.setattr(discovery, "AsyncServiceBrowser", MagicMock(return_value=AsyncMock()))
    monkeypatch.setattr(discovery, "clock", SimpleNamespace(now=lambda: world.now))
    monkeypatch.setattr(discovery.Discovery, "_ask", ask)
    monkeypatch.setattr(ifaddr, "get_adapters", list)
    world.run = run
    return world


def test_the_gaps_between_questions_double_and_start_again_when_asked(world):
    def hurry_once(mdns, now):
        if now == 100:
            mdns.hurry()

    world.run(110, hurry_once)
    gaps = [after - before for before, after in itertools.pairwise(world.asked)]
    assert gaps == [1, 2, 4, 8, 16, 32, 32, 5, 2, 4]


def test_a_new_search_asks_at_once(world):
    world.run(60, lambda mdns, now: setattr(mdns, "searching", not 40 < now < 50))
    assert world.asked[-5:] == [31, 50, 51, 53, 57]


def test_an_address_is_used_from_when_it_can_be_bound(world, monkeypatch):
    wifi = ifaddr.Adapter("wifi", "Wi-Fi", [ifaddr.IP("192.168.1.7", 24, "Wi-Fi")])
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [wifi])
    monkeypatch.setattr(addresses, "can_bind", lambda host: world.now >= 3)
    world.run(6, lambda mdns, now: None)
    assert world.opened == [["127.0.0.1"], ["127.0.0.1", "192.168.1.7"]]


def test_an_address_of_no_laptop_cannot_be_bound():
    assert addresses.can_bind("127.0.0.1") and not addresses.can_bind("192.0.2.1")
