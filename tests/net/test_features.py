"""What two laptops learn of each other in the hello, and who is turned away."""

import asyncio
import json
import secrets
import ssl
import sys
import time
from unittest.mock import Mock

import pytest

from p2pdoubt.api.ports import Problem
from p2pdoubt.net import link as tls
from p2pdoubt.net.finder import Finder
from p2pdoubt.net.table_links import TableLinks
from p2pdoubt.node.arrival import Arrival
from p2pdoubt.node.effects import Credentials
from p2pdoubt.node.node import Node
from p2pdoubt.node.role import Role
from p2pdoubt.node.switchboard import Switchboard
from p2pdoubt.protocol.crypto.signing import Signer, is_signed_by
from p2pdoubt.protocol.wire import codec, features
from p2pdoubt.protocol.wire.codec import Malformed
from tests.net.endpoints import eventually, place, with_endpoints
from tests.processes import ROOT

FUTURE = frozenset({"a rule of next year"})
TALK = frozenset({features.TALK})
SAMPLE = json.loads((ROOT / "tests/samples/hellos-1.json").read_bytes())


async def bare_link(listener, *alpn):
    """Before any hello. With no ALPN name, it is how 0.1.0 dials."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    if alpn:
        context.set_alpn_protocols(alpn)
    return tls.Link(*await asyncio.open_connection(*place(listener), ssl=context), dialled=True)


async def greet(listener, *alpn, then=()):
    """The link, and the listener's hello, after answering it with a true signature."""
    link, me = await bare_link(listener, *alpn), Signer(secrets.token_bytes(32))
    hello = await link.receive()
    signature = me.sign("link", listener.signer.key + me.key + hello[2])[:64]
    link.send(codec.pack(["hello", 1, me.key, signature, *then]))
    link.send(codec.pack(["ping"]))
    return link, hello


async def is_linked(link):
    try:
        return await link.receive() == ["pong"]
    except tls.LinkError:
        return False
    finally:
        link.abort()


def turned_away(endpoint, needs):
    hosts = []
    endpoint.mesh.on_turned_away = hosts.append
    endpoint.mesh.require(needs)
    return hosts


def test_new_laptops_learn_each_others_features():
    async def scenario(listener, dialler):
        listener.mesh.require(TALK)
        link = await dialler.mesh.connect([place(listener)], None)
        (accepted,) = (await eventually(lambda: listener.mesh.links)).values()
        assert (link.features, accepted.features) == (features.KNOWN, features.KNOWN)
        assert link.needs == TALK

    with_endpoints(2, scenario)


@pytest.mark.parametrize("alpn", [(), ("h2",)])
def test_a_dialler_without_the_alpn_name_gets_the_first_hello_and_has_no_features(alpn):
    async def scenario(listener):
        link, hello = await greet(listener, *alpn)
        assert (hello[:2], len(hello), len(hello[2])) == (["hello", 1], 3, 32)
        (accepted,) = (await eventually(lambda: listener.mesh.links)).values()
        assert accepted.features == frozenset()
        assert await is_linked(link)

    with_endpoints(1, scenario)


def test_such_a_dialler_is_told_a_higher_version_and_is_not_let_in_by_ignoring_it():
    async def scenario(listener):
        hosts = turned_away(listener, TALK)
        link, hello = await greet(listener)
        assert (hello[1], await is_linked(link)) == (2, False)
        assert await eventually(lambda: hosts) == ["127.0.0.1"]

    with_endpoints(1, scenario)


def test_a_dialler_that_lacks_a_need_says_so_and_the_listener_hears_of_it():
    async def scenario(listener, dialler):
        hosts = turned_away(listener, FUTURE)
        with pytest.raises(tls.OtherVersion, match=r"you must upgrade.*uv tool install"):
            await dialler.mesh.connect([place(listener)], None)
        assert await eventually(lambda: hosts) == ["127.0.0.1"]
        assert not listener.mesh.links and not dialler.mesh.links

    with_endpoints(2, scenario)


def test_a_need_that_appears_cuts_those_who_lack_it_and_they_are_not_dialled_again():
    async def scenario(table, other):
        await table.mesh.connect([place(other)], None)
        assert turned_away(table, TALK) == [] and table.mesh.links
        hosts = turned_away(table, FUTURE)
        assert hosts == ["127.0.0.1"] and not table.mesh.links
        with pytest.raises(ConnectionRefusedError):
            await table.mesh.connect([place(other)], None)
        assert len(hosts) == 2 and not table.mesh.links

    with_endpoints(2, scenario)


@pytest.mark.parametrize(
    ("then", "linked"),
    [
        ([["talk", "unheard of"], "a later field"], True),
        ([], False),
        (["talk"], False),
        ([[7]], False),
        ([[f"feature {i}" for i in range(250)]], False),
    ],
)
def test_a_hello_may_grow_but_its_features_are_a_short_list_of_texts(then, linked):
    async def scenario(listener):
        link, _ = await greet(listener, tls.ALPN, then=then)
        assert await is_linked(link) == linked

    with_endpoints(1, scenario)


def test_a_frame_of_an_unknown_kind_does_not_cut_a_finders_link():
    async def scenario(listener):
        Finder(listener)
        link, _ = await greet(listener)
        link.send(codec.pack(["dance", {"steps": 3}]))
        link.send(codec.pack(["ping"]))
        kinds = []
        while kinds.count("pong") < 2:
            kinds.append((await link.receive())[0])
        assert listener.mesh.links
        link.abort()

    with_endpoints(1, scenario)


def test_the_sample_hellos_are_still_read():
    class Recorded:
        lists_features = True

        def __init__(self, name):
            self.frame = codec.unpack(bytes.fromhex(SAMPLE[name]))

        async def receive(self, limit):
            return self.frame

    def read(name, *counts):
        return asyncio.run(tls._read_hello(Recorded(name), *counts))

    (nonce,), (known, needs) = read("hello from the listener", 1, 2)
    (key, signature), (theirs,) = read("hello from the dialler", 2, 1)
    assert SAMPLE["alpn"] == tls.ALPN
    assert needs < known == theirs <= features.KNOWN
    assert is_signed_by(key, "link", signature + bytes.fromhex(SAMPLE["listener"]) + key + nonce)
    with pytest.raises(Malformed, match="you must upgrade"):
        read("hello to a dialler that must upgrade", 1, 2)


@pytest.mark.parametrize(
    ("version", "who"), [(2, "you must upgrade"), (0, "its players must upgrade")]
)
def test_another_protocol_version_says_who_must_upgrade_and_how(loopback, version, who):
    code = f"""if True:
        import sys, p2pdoubt.net.link
        p2pdoubt.net.link.VERSION = {version}
        sys.exit(p2pdoubt.main())
    """
    host = loopback.host(3, program=[sys.executable, "-c", code])
    for target in (loopback.table, host.wait("lobby")["address"]):
        status, error = loopback.run(2, "join", target).finish()
        assert (status, who in error, "uv tool install" in error) == (1, True, True)


def test_a_guest_whose_table_takes_on_unknown_rules_is_told_to_upgrade():
    async def scenario(host, guest):
        mine = Credentials(guest.seed, bytes(32), bytes(16), 1, "Table", "Ben", False)
        node, contacts = Mock(Node), {host.signer.key: [place(host)]}
        TableLinks(guest, Switchboard(node, Arrival(mine, Role(), contacts), time.monotonic()))

        def failures():
            for posted in node.post.call_args_list:
                try:
                    posted.args[0](0)
                except Problem as problem:
                    yield str(problem)

        node.participant = Mock()
        await eventually(lambda: host.mesh.links)
        assert not list(failures())
        host.mesh.require(FUTURE)
        (problem,) = await eventually(lambda: list(failures()))
        assert "you must upgrade" in problem

    with_endpoints(2, scenario)
