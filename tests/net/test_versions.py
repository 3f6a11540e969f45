"""The hello of a link, and who is told to upgrade."""

import asyncio
import secrets
import ssl
import sys

import pytest

from p2pdoubt.net import link as tls
from p2pdoubt.net.finder import Finder
from p2pdoubt.protocol.crypto.signing import Signer
from p2pdoubt.protocol.wire import codec
from tests.net.endpoints import eventually, place, with_endpoints


async def bare_link(listener, *alpn):
    """A link on which no hello has passed. With no ALPN name, it looks like an earlier release."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname = False
    context.verify_mode = ssl.CERT_NONE
    if alpn:
        context.set_alpn_protocols(alpn)
    return tls.Link(*await asyncio.open_connection(*place(listener), ssl=context), dialled=True)


async def greet(listener, *alpn, then=()):
    """The link, and the listener's hello, after answering it with a true signature."""
    link = await bare_link(listener, *alpn)
    me = Signer(secrets.token_bytes(32))
    hello = await link.receive()
    signature = me.sign("link", listener.signer.key + me.key + hello[2])[:64]
    link.send(codec.pack(["hello", tls.VERSION, me.key, signature, *then]))
    link.send(codec.pack(["ping"]))
    return link, hello


async def is_linked(link):
    try:
        return await link.receive() == ["pong"]
    except tls.LinkError:
        return False
    finally:
        link.abort()


@pytest.mark.parametrize("alpn", [(), ("p2pdoubt/features",)])
def test_an_earlier_dialler_is_told_a_higher_version_and_is_not_let_in_by_ignoring_it(alpn):
    async def scenario(listener):
        hosts = []
        listener.mesh.on_turned_away = hosts.append
        link, hello = await greet(listener, *alpn)
        assert (hello[1], await is_linked(link)) == (tls.VERSION, False)
        assert await eventually(lambda: hosts) == ["127.0.0.1"]

    with_endpoints(1, scenario)


@pytest.mark.parametrize(("then", "linked"), [([], True), (["one field too many"], False)])
def test_a_hello_has_exactly_its_fields(then, linked):
    async def scenario(listener):
        link, _ = await greet(listener, tls.ALPN, then=then)
        assert await is_linked(link) == linked

    with_endpoints(1, scenario)


def test_a_frame_of_an_unknown_kind_does_not_cut_a_finders_link():
    async def scenario(listener):
        Finder(listener)
        link, _ = await greet(listener, tls.ALPN)
        link.send(codec.pack(["dance", {"steps": 3}]))
        link.send(codec.pack(["ping"]))
        kinds = []
        while kinds.count("pong") < 2:
            kinds.append((await link.receive())[0])
        assert listener.mesh.links
        link.abort()

    with_endpoints(1, scenario)


@pytest.mark.parametrize(
    ("version", "who"),
    [(tls.VERSION + 1, "you must upgrade"), (tls.VERSION - 1, "its players must upgrade")],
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
