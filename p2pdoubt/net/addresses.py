"""This laptop's addresses, and those that people type. IPv4 only."""

import ipaddress
import re
import time
from functools import lru_cache
from ipaddress import IPv4Address, IPv4Interface, IPv4Network

import ifaddr

from p2pdoubt.wire.addresses import MAX_ADDRESSES, Address

DEFAULT_PORT = 27183
LOOPBACK = "127.0.0.1"

_VIRTUAL = re.compile(
    r"docker|veth|br-|virbr|bridge|vmnet|vmware|vbox|virtual|tun|tap|wg|tailscale|zt|vpn|ppp", re.I
)


def interfaces() -> list[tuple[str, IPv4Interface]]:
    """Each with its name, the likeliest to be the Wi-Fi first."""
    found = [
        (adapter.nice_name, IPv4Interface(f"{ip.ip}/{ip.network_prefix}"))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    ]
    return sorted(found, key=lambda f: (f[1].is_loopback, is_virtual(f[0]), f[1].is_link_local))


def is_virtual(name: str) -> bool:
    return bool(_VIRTUAL.search(name))


def own_hosts(interface: str | None) -> list[str]:
    """Where others may reach this laptop."""
    if interface:
        return [interface]
    hosts = [str(address.ip) for _, address in interfaces() if not address.is_loopback]
    return hosts[:MAX_ADDRESSES] or [LOOPBACK]


def is_nearby(host: str, interface: str | None) -> bool:
    """Whether an address that a stranger supplied is fit to dial: never one out on the internet."""
    address = IPv4Address(host)
    if interface and IPv4Address(interface).is_loopback:
        return address.is_loopback
    if address.is_multicast or address.is_unspecified or address.is_reserved:
        return False
    if not address.is_global and not address.is_link_local:
        return True
    return any(address in network for network in _own_networks(int(time.monotonic())))


@lru_cache(maxsize=1)
def _own_networks(second: int) -> list[IPv4Network]:
    """Read once a second: it is slow, and strangers choose how often addresses are judged."""
    try:
        return [own.network for _, own in interfaces()]
    except OSError:
        return []


def parse_address(text: str) -> Address | None:
    """None if the text is no address, and so may be a table's name. Raises ValueError."""
    found = re.fullmatch(r"(localhost|\d+(?:\.\d+){3})(?::(.*))?", text.strip(), re.I | re.A)
    if not found:
        return None
    host, port = found[1].lower().replace("localhost", LOOPBACK), found[2] or str(DEFAULT_PORT)
    try:
        ipaddress.IPv4Address(host)
    except ValueError:
        raise ValueError(f"{host} is not an address: each of its parts is 0 to 255.") from None
    if not re.fullmatch(r"\d{1,5}", port, re.A) or not 0 < int(port) < 2**16:
        raise ValueError(f"{port[:12]!r} is not a port: use a number from 1 to 65535.")
    return host, int(port)


def show(address: Address) -> str:
    return f"{address[0]}:{address[1]}"
