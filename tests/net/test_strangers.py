"""A real table of the test's own, while a stranger sends it everything that it must refuse."""

import asyncio
import contextlib
import secrets
import ssl
import sys
import time

import pytest
from zeroconf import ServiceInfo

from p2pdoubt.net import discovery, mesh
from p2pdoubt.net import link as tls
from p2pdoubt.net.advert import MAX_DIAL_BACKS, read_advert
from p2pdoubt.net.link import LinkError
from p2pdoubt.protocol.crypto.signing import Signer
from p2pdoubt.protocol.wire import codec
from p2pdoubt.protocol.wire.codec import Malformed
from tests.processes import finish_together, until


def stranger():
    return Signer(secrets.token_bytes(32))


async def linked(address):
    link, nonce = await tls.dial(address, None, "127.0.0.1")
    tls.introduce(link, nonce, stranger())
    return link


async def frames_until_cut(link):
    kinds = []
    with contextlib.suppress(EOFError, ConnectionError, ssl.SSLError):
        async with asyncio.timeout(40):
            while True:
                kinds.append((await link.receive())[0])
    link.abort()
    return kinds


async def is_cut(link):
    """Whether the link is cut at once, not merely for being idle: a ping goes unanswered."""
    link.send(codec.pack(["ping"]))
    return "pong" not in await frames_until_cut(link)


async def junk(address):
    reader, writer = await asyncio.open_connection(*address)
    writer.write(b"GET / HTTP/1.1\r\n\r\n" * 100)
    with contextlib.suppress(ConnectionError):
        assert len(await asyncio.wait_for(reader.read(), 30)) < 100
    writer.close()

    old = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    old.check_hostname = False
    old.verify_mode = ssl.CERT_NONE
    old.maximum_version = ssl.TLSVersion.TLSv1_2
    with pytest.raises(OSError):
        await asyncio.open_connection(*address, ssl=old)

    for frame in (
        b"\xc1",
        b"\x91" * 60_000,
        codec.pack(7),
        codec.pack([]),
        codec.pack(["beat", b"x"]),
    ):
        link = await linked(address)
        link.send(frame)
        assert await is_cut(link)
    for frame in (codec.pack(["follow"]), codec.pack(["join", bytes(100)])):
        link = await linked(address)
        link.send(frame)
        # These are judged on another thread, so a few pings may be answered first.
        for _ in range(500):
            link.send(codec.pack(["ping"]))
        assert (await frames_until_cut(link)).count("pong") < 500
    link = await linked(address)
    link._writer.write((2**31).to_bytes(4, "big"))
    assert await is_cut(link)


async def impostors(address, seat_key):
    """Names a seat's key with a signature of its own, and replays a good one on another link."""
    link, nonce = await tls.dial(address, None, "127.0.0.1")
    signature = stranger().sign("link", link.key + seat_key + nonce)[:64]
    link.send(codec.pack(["hello", tls.VERSION, seat_key, signature, []]))
    assert await frames_until_cut(link) == []
    link, _ = await tls.dial(address, None, "127.0.0.1")
    tls.introduce(link, nonce, stranger())
    assert await frames_until_cut(link) == []
    link, _ = await tls.dial(address, None, "127.0.0.1")
    link.send(codec.pack(["hello", tls.VERSION, bytes(6000)]))
    assert await frames_until_cut(link) == []
    with pytest.raises(Malformed, match="someone else"):
        await tls.dial(address, stranger().key, "127.0.0.1")


async def crowds(address):
    idle = [await asyncio.open_connection(*address) for _ in range(2 * mesh.MAX_HANDSHAKES)]
    for reader, writer in idle:
        with contextlib.suppress(ConnectionError):
            assert await asyncio.wait_for(reader.read(), 40) == b""
        writer.close()

    links = []
    for _ in range(mesh.MAX_GUESTS + 8):
        await asyncio.sleep(1.5 / mesh.MAX_HANDSHAKES_A_SECOND)
        with contextlib.suppress(*LinkError):
            links.append(await linked(address))
    assert await is_cut(links[0])
    flooder, *quiet = reversed(links[1:])
    for _ in range(5000):
        flooder.send(codec.pack(["ping"]))
    started = time.monotonic()
    answers = 0
    while answers < 3 * mesh.GUEST_FRAMES_A_SECOND:
        if (await flooder.receive())[0] == "pong":
            answers += 1
    assert time.monotonic() - started > 1, "a flood is read no faster than the limit"
    flooder.abort()
    await asyncio.gather(*map(frames_until_cut, quiet))


def place_of(player):
    host, port = player.wait("lobby")["address"].split(":")
    return host, int(port)


@pytest.mark.long
def test_the_game_goes_on_through_junk_impostors_and_floods(loopback):
    players = loopback.gather(3, "--pace", 0.3, "--drop-after", 3600, rules=["--max-plays", 40])
    host = players[0]
    address = place_of(players[0])

    async def siege():
        link, _ = await tls.dial(place_of(players[1]), None, "127.0.0.1")
        link.abort()
        await junk(address)
        await impostors(address, link.key)
        for player in players[1:]:
            player.play_on()
        await crowds(address)

    asyncio.run(siege())
    assert sys.platform != "linux" or host.peak_memory_mb() < 100
    finish_together(players)
    assert not host.all("removed")


def service(addresses=("127.0.0.1",), port=1, **properties):
    name = f"{secrets.token_hex(8)}.{discovery.SERVICE}"
    properties = {"key": "ab" * 32, "id": "cd" * 16} | properties
    return ServiceInfo(
        discovery.SERVICE, name, port, properties=properties, parsed_addresses=list(addresses)
    )


def advert(*addresses, **fields):
    return read_advert(service(*addresses, **fields), None)


def test_hostile_mdns_records_are_dropped_or_cleaned():
    assert advert(table=b"\x1b[2J\xff" + b"x" * 200).table == "[2J" + "x" * 36 + "…"
    assert len(advert(dial=",".join(["ab" * 8] * 14)).dial_backs) == MAX_DIAL_BACKS
    assert len(advert([f"127.0.0.{i}" for i in range(1, 40)]).addresses) == 8
    for bad in (
        {"key": "zz"},
        {"key": "ab"},
        {"key": None},
        {"id": "ab"},
        {"dial": "?"},
        {"port": 0},
    ):
        assert advert(**bad) is None
    # Only parsed here, never dialled: none of these is fit to be.
    assert advert(["1.2.3.4", "224.0.0.1", "0.0.0.0", "255.255.255.255", "169.254.9.9"]) is None


def test_a_flood_of_mdns_records_pushes_out_only_itself():
    async def hosts_kept():
        listener = discovery.Discovery("127.0.0.1", 1)
        await listener.close()
        for host in ["127.0.0.1"] + ["127.0.0.9"] * 2000:
            listener._note(service([host]), renewed=False)
        return listener.adverts_by_host()

    assert asyncio.run(hosts_kept()) == {"127.0.0.1": 1, "127.0.0.9": discovery.MAX_RECORDS - 1}


PUBLISH_JUNK = """if True:
    import asyncio, os, sys
    from zeroconf.asyncio import AsyncServiceInfo, AsyncZeroconf
    async def main():
        zeroconf, kind = AsyncZeroconf(interfaces=["10.77.0.9"]), "_p2pdoubt._tcp.local."
        for i in range(300):
            text = {"key": os.urandom(32).hex(), "id": os.urandom(16).hex(), "host": "1"}
            text = {**text, "table": sys.argv[1]} if i % 3 else os.urandom(i)
            place = dict(port=1000 + i, server=f"j{i}.local.", parsed_addresses=["10.77.0.9"])
            info = AsyncServiceInfo(kind, f"j{i}.{kind}", properties=text, **place)
            await zeroconf.async_register_service(info, cooperating_responders=True)
        print('{"event": "published"}', flush=True)
        await asyncio.sleep(120)
    asyncio.run(main())
"""


@pytest.mark.long
def test_friends_find_their_table_among_hundreds_of_false_ones(party):
    party.run(9, party.table, program=[sys.executable, "-c", PUBLISH_JUNK]).wait("published")
    players = party.gather(3, rules=["--max-plays", 5])
    lister = party.run(4, "tables", "--wait", 20)
    assert lister.wait("table")["address"].startswith("10.77.0.")
    assert lister.wait("table")["players"] == 3
    finish_together(players)


def test_a_peer_that_never_reads_is_cut():
    async def scenario():
        listener, dialler = (mesh.Mesh(stranger(), "127.0.0.1", 0) for _ in range(2))
        link, nonce = await tls.dial(("127.0.0.1", listener.port), None, "127.0.0.1")
        tls.introduce(link, nonce, dialler.signer)
        async with asyncio.timeout(30):
            while not listener.links:
                await asyncio.sleep(0.01)
        (accepted,) = listener.links.values()
        for _ in range(400):
            accepted.send(bytes(codec.MAX_FRAME))
        assert accepted._writer.transport.is_closing()
        link.abort()
        await asyncio.gather(listener.close(), dialler.close())

    asyncio.run(scenario())


@pytest.mark.long
def test_the_game_opens_when_mdns_cannot(loopback):
    code = """if True:
        import sys, p2pdoubt, p2pdoubt.net.discovery as discovery
        def refuse(**settings):
            raise OSError("the port is in use")
        discovery.AsyncZeroconf = refuse
        sys.exit(p2pdoubt.main())
    """
    host = loopback.host(3, "--bots", 1, "--max-plays", 3, program=[sys.executable, "-c", code])
    guest = loopback.run(2, "join", host.wait("lobby")["address"])
    until(lambda: guest.all("hand"), "the deal")
    finish_together([host, guest])
