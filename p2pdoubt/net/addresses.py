"""This laptop's addresses, and those that people type. IPv4 only."""

import re
import socket
from functools import lru_cache
from ipaddress import IPv4Address, IPv4Interface, IPv4Network, IPv6Address

import ifaddr

from p2pdoubt.api import clock
from p2pdoubt.protocol.wire.addresses import MAX_ADDRESSES, Address
from p2pdoubt.rules.names import clean_name, folded

DEFAULT_PORT = 27183
DEFAULT_WEB_PORT = 27184  # fixed, since a browser keeps its token by address and port
LOOPBACK = "127.0.0.1"

# On a network with only IPv6, a laptop gives itself one of these, which nobody else can reach.
_TRANSLATED = IPv4Network("192.0.0.0/29")
_VPN = re.compile(
    r"tun|tap|wg|wireguard|tailscale|zt|zerotier|vpn|ppp|nordlynx|warp|proton|^ham\d|hamachi", re.I
)
_MACHINE_INSIDE = re.compile(r"docker|veth|br-|virbr|bridge|vmnet|vmware|vbox|virtual", re.I)
_TYPED = re.compile(
    r"""\W* (?:p2pdoubt\ (?:join|watch)\ )? (?:https?://)?
    (?P<host> localhost | \d+ (?:\ ?[.,。]\ ?\d+){3} )
    (?: (?:\ ?:\ ? | \ (?=\d)) (?P<port>.*?) )? \W*""",
    re.VERBOSE,
)


def interfaces() -> list[tuple[str, IPv4Interface]]:
    """This laptop's addresses, each with its adapter's name, the likeliest to be Wi-Fi first."""
    found = [
        (adapter.nice_name, IPv4Interface(f"{ip.ip}/{ip.network_prefix}"))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        # Windows lists an address before it can be bound, and zeroconf would skip it for good.
        if isinstance(ip.ip, str) and can_bind(ip.ip) and IPv4Address(ip.ip) not in _TRANSLATED
    ]
    return sorted(found, key=_unlikeness_to_wifi)


def _unlikeness_to_wifi(interface: tuple[str, IPv4Interface]) -> tuple[bool, bool, bool]:
    name, address = interface
    return address.is_loopback, is_virtual(name), address.is_link_local


def is_on_ipv6() -> bool:
    """Whether a real network has given this laptop an IPv6 address, or its stand-in for IPv4."""
    real = (adapter for adapter in ifaddr.get_adapters() if not is_virtual(adapter.nice_name))
    return any(_shows_ipv6(ip.ip) for adapter in real for ip in adapter.ips)


def _shows_ipv6(ip: str | tuple[str, int, int]) -> bool:
    if isinstance(ip, str):
        return IPv4Address(ip) in _TRANSLATED
    address = IPv6Address(ip[0])
    return not (address.is_loopback or address.is_link_local)


def can_bind(host: str) -> bool:
    # The probe uses TCP, since Wine lets UDP bind any address.
    with socket.socket(socket.AF_INET, socket.SOCK_STREAM) as probe:
        try:
            probe.bind((host, 0))
        except OSError:
            return False
    return True


def is_vpn(name: str) -> bool:
    return bool(_VPN.search(name))


def is_virtual(name: str) -> bool:
    return is_vpn(name) or bool(_MACHINE_INSIDE.search(name))


def own_hosts(interface: str | None) -> list[str]:
    """Where others may reach this laptop."""
    if interface:
        return [interface]
    hosts = [str(address.ip) for _, address in interfaces() if not address.is_loopback]
    return hosts[:MAX_ADDRESSES] or [LOOPBACK]


def not_mine(interface: str | None) -> str:
    """The sentence that refuses an `--interface` which this laptop does not have."""
    mine = ", ".join(own_hosts(None))
    return f"{interface} is not an address of this laptop: give --interface one of {mine}."


def is_nearby(host: str, interface: str | None) -> bool:
    """Whether an address that a stranger supplied is fit to dial: never one out on the internet."""
    address = IPv4Address(host)
    if interface and IPv4Address(interface).is_loopback:
        return address.is_loopback
    if address.is_multicast or address.is_unspecified or address.is_reserved:
        return False
    if not address.is_global and not address.is_link_local:
        return True
    return is_on_own_network(host)


def is_on_own_network(host: str) -> bool:
    return any(IPv4Address(host) in network for network in _own_networks(int(clock.now())))


@lru_cache(maxsize=1)
def _own_networks(second: int) -> list[IPv4Network]:
    """The networks that this laptop is on. `second` only makes the cache last for a second.

    Reading them is slow, and strangers choose how often addresses are judged.
    """
    try:
        return [own.network for _, own in interfaces()]
    except OSError:
        return []


def parse_address(text: str) -> Address | None:
    """The address that someone typed, or None if it is none, and so may be a table's name.

    It may come as a chat or a phone leaves it: as a link, in brackets, ending a sentence, with
    spaces or wide digits, or with a number pad's commas. An address with an impossible part or port
    raises ValueError.
    """
    found = _TYPED.fullmatch(folded(clean_name(text, 100)))
    if not found:
        return None
    parts = [int(part) for part in re.findall(r"\d+", found["host"])]
    host = ".".join(map(str, parts)) or LOOPBACK
    port = found["port"] or str(DEFAULT_PORT)
    if "," in found["host"] and parts[0] not in (10, 172, 192):
        return None  # "1, 2, 3, 4" is a fine name
    if any(part > 255 for part in parts):
        raise ValueError(f"{host} is not an address: each of its parts is 0 to 255.")
    if not port.isdecimal() or not 0 < int(port) < 2**16:
        raise ValueError(f"{port[:12]!r} is not a port: use a number from 1 to 65535.")
    return host, int(port)
