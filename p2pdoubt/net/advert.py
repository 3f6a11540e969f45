"""A laptop's mDNS record. It is only a hint about where to dial: nothing in it is trusted."""

from dataclasses import dataclass, field

from zeroconf import IPVersion, ServiceInfo

from p2pdoubt.api import clock
from p2pdoubt.net import addresses, link
from p2pdoubt.protocol.wire.addresses import MAX_ADDRESSES, Address
from p2pdoubt.rules.names import TABLE_NAME_LIMIT, clean_name

MAX_DIAL_BACKS = 12
KEY_PREFIX_SIZE = 8


@dataclass(frozen=True)
class Advert:
    """What one laptop says of itself. With no `table_id` it only asks to be called back."""

    key: bytes
    table_id: bytes = b""
    table: str = ""
    hosting: bool = False
    # It cannot dial the laptops whose keys start with these bytes, and asks them to dial it.
    dial_backs: tuple[bytes, ...] = ()
    addresses: tuple[Address, ...] = ()
    seen_at: float = field(default=0.0, compare=False)

    @property
    def host(self) -> str:
        return self.addresses[0][0]

    def properties(self, edition: int) -> dict[str, str]:
        properties = {
            "v": str(link.VERSION),
            "n": str(edition),
            "key": self.key.hex(),
            "id": self.table_id.hex(),
            "table": self.table,
            "host": str(int(self.hosting)),
            "dial": ",".join(prefix.hex() for prefix in self.dial_backs[:MAX_DIAL_BACKS]),
        }
        return {name: value for name, value in properties.items() if value}


def read_advert(info: ServiceInfo, interface: str | None) -> Advert | None:
    """The advert in an mDNS record, or None if it is malformed or has no address fit to dial."""

    def value(name: str) -> str:
        return (info.properties.get(name.encode()) or b"").decode(errors="ignore")

    try:
        key = bytes.fromhex(value("key"))
        table_id = bytes.fromhex(value("id"))
        prefixes = value("dial").split(",", MAX_DIAL_BACKS)[:MAX_DIAL_BACKS]
        dial_backs = tuple(map(bytes.fromhex, prefixes))
    except ValueError:
        return None
    hosts = info.parsed_addresses(IPVersion.V4Only)[:MAX_ADDRESSES]
    places = tuple((host, info.port or 0) for host in hosts if addresses.is_nearby(host, interface))
    if len(key) != 32 or len(table_id) not in (0, 16) or not places or not info.port:
        return None
    table = clean_name(value("table"), TABLE_NAME_LIMIT)
    dial_backs = tuple(prefix for prefix in dial_backs if len(prefix) == KEY_PREFIX_SIZE)
    return Advert(key, table_id, table, value("host") == "1", dial_backs, places, clock.now())
