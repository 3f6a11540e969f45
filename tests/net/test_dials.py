"""Whom a laptop dials, how many at once, and whom it believes about a table."""

import asyncio
import secrets

import pytest

from p2pdoubt.api.ports import Problem
from p2pdoubt.net import addresses, discovery
from p2pdoubt.net import link as tls
from p2pdoubt.net.endpoint import (
    MAX_DIALS_TO_A_MEMBER,
    MAX_DIALS_TO_OTHERS,
    REDIAL_S,
)
from p2pdoubt.net.finder import Finder
from tests.net.endpoints import Answers, with_endpoints


@pytest.mark.long
def test_dials_are_bounded_and_strangers_never_crowd_out_a_member(monkeypatch):
    dialling = []
    member = b"m" * 32

    async def never_answered(address, key, source):
        dialling.append(key)
        try:
            await asyncio.Event().wait()
        finally:
            dialling.remove(key)

    async def scenario(me):
        me.mesh.members = {member}
        places = [("127.0.0.1", port) for port in range(1, 17)]
        for _ in range(3):
            strangers = [secrets.token_bytes(32) for _ in range(100)]
            for key in strangers:
                me.dial(key, places[:8])
            me.dial(member, places)
            await asyncio.sleep(REDIAL_S + 0.1)
            assert dialling.count(member) == MAX_DIALS_TO_A_MEMBER
            assert len(dialling) - dialling.count(member) == MAX_DIALS_TO_OTHERS
            assert set(dialling) <= {member, *strangers}

    monkeypatch.setattr(tls, "dial", never_answered)
    with_endpoints(1, scenario)


def test_laptops_of_another_version_are_remembered_in_bounded_memory(monkeypatch):
    async def newer(address, key, source):
        raise tls.OtherVersion("A newer table", mine=True)

    async def scenario(me):
        for _ in range(discovery.MAX_RECORDS + 20):
            me.dial(key := secrets.token_bytes(32), [("127.0.0.1", 1)])
            while not me.other_version(key):
                await asyncio.sleep(0)
        assert len(me.failures) == discovery.MAX_RECORDS

    monkeypatch.setattr(tls, "dial", newer)
    with_endpoints(1, scenario)


def test_judging_a_flood_of_addresses_reads_the_interfaces_about_once(monkeypatch):
    reads = []

    def no_files_left():
        reads.append(None)
        raise OSError("too many open files")

    monkeypatch.setattr(addresses, "interfaces", no_files_left)
    # Only judged here, never dialled.
    assert not any(addresses.is_nearby("169.254.9.9", None) for _ in range(500))
    assert len(reads) < 10


async def listed(finder, name, count, port):
    while True:
        found = [table.address for table in finder.listings if table.name == name]
        if len(found) == count and f"127.0.0.1:{port}" in found:
            return
        await asyncio.sleep(0.05)


@pytest.mark.long
@pytest.mark.parametrize("claims_to_host", [None, False, True])
def test_a_stranger_who_answers_first_does_not_pass_for_the_host(claims_to_host):
    name = secrets.token_hex(8)

    async def scenario(me, host, stranger):
        finder = Finder(me)
        Answers(stranger, name, claims_to_host)
        await stranger.mesh.connect([("127.0.0.1", me.mesh.port)], None)
        await listed(finder, name, 1, stranger.mesh.port)
        Answers(host, name, hosting=True)
        await listed(finder, name, 2 if claims_to_host else 1, host.mesh.port)
        if claims_to_host:
            with pytest.raises(Problem, match="Several tables fit"):
                await finder.find(name)
        else:
            assert (await finder.find(name)).link.key == host.signer.key

    with_endpoints(3, scenario)
