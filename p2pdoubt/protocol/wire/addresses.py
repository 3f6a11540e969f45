"""Where a laptop listens, as heartbeats and journals spell it."""

import ipaddress

from p2pdoubt.protocol.wire import codec
from p2pdoubt.protocol.wire.codec import Malformed

MAX_ADDRESSES = 8

Address = tuple[str, int]


def read_addresses(value: object) -> tuple[Address, ...]:
    """Reads numeric addresses only, so that a peer cannot make this laptop look a name up."""
    addresses = []
    for item in codec.items(value, MAX_ADDRESSES):
        host, port = codec.fields(item, 2)
        try:
            numeric_host = str(ipaddress.IPv4Address(codec.text(host)))
            addresses.append((numeric_host, codec.number(port, 2**16)))
        except ValueError as error:
            raise Malformed("not an address") from error
    return tuple(addresses)


def spelled(address: Address) -> str:
    return f"{address[0]}:{address[1]}"
