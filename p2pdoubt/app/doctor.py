"""`p2pdoubt doctor`: why laptops might not find each other, and this system's cure."""

import asyncio
import contextlib
import errno
import platform
import secrets
import socket
import ssl
import time
from collections.abc import Iterator
from dataclasses import dataclass
from importlib import metadata

from p2pdoubt import __version__
from p2pdoubt.api.ports import Services
from p2pdoubt.net import addresses, diagnosis, link
from p2pdoubt.net.addresses import DEFAULT_PORT, DEFAULT_WEB_PORT
from p2pdoubt.net.advert import Advert
from p2pdoubt.net.discovery import Discovery

_PHONES_PORT_CURE = "Unless a game here already serves phones, choose another with --web-port."
_LISTEN_S = 2.5
_MARGIN = 8  # columns, for "ok" or "PROBLEM"
_MDNS_GROUP = ("224.0.0.251", 5353)


@dataclass(frozen=True)
class Check:
    """One thing that the doctor looked at, with what it found and any advice."""

    name: str
    ok: bool
    finding: str
    cure: str = ""

    @property
    def text(self) -> str:
        status = "ok" if self.ok else "PROBLEM"
        lines = [f"{status:{_MARGIN}}{self.name}: {self.finding}"]
        lines += [" " * _MARGIN + cure for cure in self.cure.splitlines()]
        return "\n".join(lines)


def examine(services: Services, interface: str | None, web_port: int | None) -> Iterator[Check]:
    yield _versions()
    found = _interfaces(interface)
    yield found
    if found.ok or not interface:
        moves = "A table here will use another port: give friends the address with its port."
        yield _port("port", interface, DEFAULT_PORT, moves)
        yield _port("phones", interface, web_port or DEFAULT_WEB_PORT, _PHONES_PORT_CURE)
        yield _multicast(interface)
        yield _tables(services)


def _versions() -> Check:
    libraries = ", ".join(f"{name} {metadata.version(name)}" for name in ("zeroconf", "PyNaCl"))
    finding = (
        f"p2pdoubt {__version__}, protocol {link.VERSION}, Python {platform.python_version()},"
        f" {libraries}, {ssl.OPENSSL_VERSION}"
    )
    cure = "" if ssl.HAS_TLSv1_3 else "This Python has no TLS 1.3: install one from python.org."
    return Check("versions", not cure, finding, cure)


def _interfaces(interface: str | None) -> Check:
    found = [(name, address) for name, address in addresses.interfaces() if not address.is_loopback]
    listed = ", ".join(f"{address} on {name}" for name, address in found) or "no network"
    if interface:
        if not addresses.can_bind(interface):
            cure = "Give --interface one of this laptop's addresses, or leave it out."
            return Check("interfaces", False, f"{interface} is not here; found {listed}", cure)
        return Check("interfaces", True, f"using {interface} alone")
    if offline := diagnosis.offline_cure():
        return Check("interfaces", False, listed, offline)
    return Check("interfaces", True, listed, diagnosis.vpn_cure() or "")


def _port(name: str, interface: str | None, port: int, cure: str) -> Check:
    try:
        socket.create_server((interface or "", port)).close()
    except OSError as error:
        if error.errno != errno.EADDRINUSE:
            finding = f"cannot listen on {port} ({error.strerror})"
            return Check(name, False, finding, diagnosis.firewall_cure())
        return Check(name, True, f"{port} is in use", cure)
    return Check(name, True, f"{port} is free")


def _multicast(interface: str | None) -> Check:
    host = addresses.own_hosts(interface)[0]
    failure = _cannot_multicast(host) or asyncio.run(_own_record_unheard(host))
    if failure:
        cure = f"Joining by address may still work. {diagnosis.blocked_cure()}"
        return Check("multicast", False, failure, cure)
    return Check("multicast", True, f"this laptop hears its own announcement on {host}")


def _cannot_multicast(host: str) -> str | None:
    """Says why no multicast can be sent from that address, if none can.

    zeroconf swallows the error that names the cause, so an empty query is sent by hand.
    """
    try:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
            probe.bind((host, 0))
            probe.setsockopt(socket.IPPROTO_IP, socket.IP_MULTICAST_IF, socket.inet_aton(host))
            probe.sendto(bytes(12), _MDNS_GROUP)
    except OSError as error:
        return f"cannot send from {host} ({error.strerror})"
    return None


async def _own_record_unheard(host: str) -> str | None:
    """Announces this laptop and listens for that. If it is not heard, this says why."""
    key = secrets.token_bytes(32)
    speaker = Discovery(host, DEFAULT_PORT)
    listener = Discovery(host, DEFAULT_PORT)
    speaker.advertise(Advert(key))
    try:
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(_LISTEN_S):
                while not listener.addresses_of(key):
                    await asyncio.sleep(0.05)
                return None
        return (
            speaker.failure or listener.failure or "this laptop does not hear its own announcement"
        )
    finally:
        await asyncio.gather(speaker.close(), listener.close())


def _tables(services: Services) -> Check:
    services.tables()
    time.sleep(_LISTEN_S)
    tables = services.tables()
    for table in tables:
        if table.problem:
            return Check("tables", False, f"{table.name} at {table.address}", table.problem)
    # A host hears its own table whatever the firewall does, and friends are sent here for the cure.
    as_host = f"If friends cannot reach a table on this laptop: {diagnosis.firewall_cure()}"
    if tables:
        heard = ", ".join(f"{table.name} at {table.address}" for table in tables)
        return Check("tables", True, heard, as_host)
    return Check("tables", True, "none heard", "\n".join([*services.hints(), as_host]))
