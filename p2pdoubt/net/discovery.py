"""mDNS. A record is only a hint about where to dial: nothing in it is trusted."""

import asyncio
import contextlib
import secrets
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field

from zeroconf import DNSQuestionType, IPVersion, ServiceInfo, ServiceStateChange, Zeroconf
from zeroconf import Error as ZeroconfError
from zeroconf.asyncio import AsyncServiceBrowser, AsyncServiceInfo, AsyncZeroconf

from p2pdoubt.net import addresses, link
from p2pdoubt.net.tasks import Tasks, wait
from p2pdoubt.rules.names import TABLE_NAME_LIMIT, clean_name
from p2pdoubt.wire.addresses import MAX_ADDRESSES, Address

SERVICE = "_p2pdoubt._tcp.local."
MAX_RECORDS = 128
MAX_CALL_BACKS = 12
KEY_PREFIX_SIZE = 8
_MAX_LOOKUPS = 32
_POLL_S = 1.0
_ASK_AGAIN_S = 2.0


@dataclass(frozen=True)
class Advert:
    """What one laptop says of itself. With no `table_id` it only asks to be called back."""

    key: bytes
    table_id: bytes = b""
    table: str = ""
    hosting: bool = False
    # Starts of the keys of laptops that it cannot dial, and asks to dial it instead.
    call_backs: tuple[bytes, ...] = ()
    addresses: tuple[Address, ...] = ()
    seen_at: float = field(default=0.0, compare=False)

    @property
    def host(self) -> str:
        return self.addresses[0][0]


def read_advert(info: ServiceInfo, interface: str | None) -> Advert | None:
    def value(name: str) -> str:
        return (info.properties.get(name.encode()) or b"").decode(errors="ignore")

    try:
        key, table_id = bytes.fromhex(value("key")), bytes.fromhex(value("id"))
        call_backs = tuple(
            map(bytes.fromhex, value("knock").split(",", MAX_CALL_BACKS)[:MAX_CALL_BACKS])
        )
    except ValueError:
        return None
    hosts = info.parsed_addresses(IPVersion.V4Only)[:MAX_ADDRESSES]
    places = tuple((host, info.port or 0) for host in hosts if addresses.is_nearby(host, interface))
    if len(key) != 32 or len(table_id) not in (0, 16) or not places or not info.port:
        return None
    table = clean_name(value("table"), TABLE_NAME_LIMIT)
    call_backs = tuple(prefix for prefix in call_backs if len(prefix) == KEY_PREFIX_SIZE)
    return Advert(key, table_id, table, value("host") == "1", call_backs, places, time.monotonic())


class Discovery:
    """Keeps my record published and others' collected, while addresses come and go."""

    def __init__(self, interface: str | None, port: int) -> None:
        self.adverts: dict[str, Advert] = {}
        self.hosts = addresses.own_hosts(interface)
        self.on_change: Callable[[], None] = lambda: None
        self.searching = False  # ask again and again, rather than only listen
        self.failure: str | None = None
        self._interface = interface
        self._port = port
        # Random and plain: a table's name may not fit, and a dead host's may still be taken.
        self._name = secrets.token_hex(8)
        self._mine: Advert | None = None
        self._published: Advert | None = None
        self._edition = 0
        self._zeroconf: AsyncZeroconf | None = None
        self._browsers: list[AsyncServiceBrowser] = []
        self._asked_at = 0.0
        self._lookups: set[str] = set()
        self._wake = asyncio.Event()
        self._tasks = Tasks()
        self._tasks.spawn(self._run())

    def advertise(self, advert: Advert | None) -> None:
        if advert != self._mine:
            self._mine = advert
            self._wake.set()

    def addresses_of(self, key: bytes) -> list[Address]:
        return [
            at for advert in self.adverts.values() if advert.key == key for at in advert.addresses
        ]

    def adverts_by_host(self) -> Counter[str]:
        return Counter(advert.host for advert in self.adverts.values())

    async def close(self) -> None:
        await self._tasks.close()
        await self._stop()

    async def _run(self) -> None:
        while True:
            try:
                # Nothing reports a new address or a late interface, so they are polled.
                hosts = addresses.own_hosts(self._interface)
                if hosts != self.hosts:
                    self.hosts = hosts
                    self.on_change()
                    await self._stop()
                await self._refresh()
                self.failure = None
            except (OSError, RuntimeError, ZeroconfError) as error:
                # The game goes on without mDNS: joining by address still works.
                self.failure = str(error) or type(error).__name__
                await self._stop()
            await wait(self._wake, _POLL_S)

    async def _refresh(self) -> None:
        if self._zeroconf is None:
            chosen = self.hosts if self._interface else sorted({*self.hosts, addresses.LOOPBACK})
            self._zeroconf = AsyncZeroconf(interfaces=chosen, ip_version=IPVersion.V4Only)
            await self._zeroconf.zeroconf.async_wait_for_start()
        due = time.monotonic() >= self._asked_at + _ASK_AGAIN_S - 0.1
        again = not self._browsers or (self.searching and due)
        if again:
            # A browser soon falls silent, so a lost announcement would stay unseen.
            await self._stop_browsing()
            self._asked_at = time.monotonic()
            # Multicast answers may be held back for a second, and direct ones may go to another
            # program on port 5353. So both are asked for.
            self._browsers = [
                AsyncServiceBrowser(
                    self._zeroconf.zeroconf, SERVICE, [self._noticed], question_type=kind
                )
                for kind in (DNSQuestionType.QU, DNSQuestionType.QM)
            ]
        if self._mine and (self._mine != self._published or (again and self._mine.call_backs)):
            info = self._service(self._mine)
            if self._published:
                await self._zeroconf.async_update_service(info)
            else:
                await self._zeroconf.async_register_service(info, cooperating_responders=True)
            self._published = self._mine
        elif self._published and not self._mine:
            await self._zeroconf.async_unregister_service(self._service(self._published))
            self._published = None

    def _service(self, advert: Advert) -> AsyncServiceInfo:
        # Without a counter, a value that goes A, B, A within a second sticks on B.
        self._edition += 1
        properties = {
            "v": str(link.VERSION),
            "n": str(self._edition),
            "key": advert.key.hex(),
            "id": advert.table_id.hex(),
            "table": advert.table,
            "host": str(int(advert.hosting)),
            "knock": ",".join(prefix.hex() for prefix in advert.call_backs[:MAX_CALL_BACKS]),
        }
        return AsyncServiceInfo(
            SERVICE,
            f"{self._name}.{SERVICE}",
            port=self._port,
            properties={name: value for name, value in properties.items() if value},
            server=f"p2pdoubt-{self._name}.local.",
            parsed_addresses=self.hosts,
        )

    async def _stop(self) -> None:
        zeroconf, self._zeroconf, self._published = self._zeroconf, None, None
        with contextlib.suppress(OSError, RuntimeError, ZeroconfError):
            await self._stop_browsing()
            if zeroconf:
                await zeroconf.async_close()

    async def _stop_browsing(self) -> None:
        while self._browsers:
            await self._browsers.pop().async_cancel()

    def _noticed(
        self, zeroconf: Zeroconf, service_type: str, name: str, state_change: ServiceStateChange
    ) -> None:
        if state_change is ServiceStateChange.Removed:
            self.adverts.pop(name, None)
        elif not name.startswith(self._name):
            with contextlib.suppress(ZeroconfError, ValueError):
                info = AsyncServiceInfo(SERVICE, name)
                if info.load_from_cache(zeroconf):
                    self._note(info, state_change is ServiceStateChange.Updated)
                elif name not in self._lookups and len(self._lookups) < _MAX_LOOKUPS:
                    self._lookups.add(name)
                    self._tasks.spawn(self._look_up(zeroconf, info))

    async def _look_up(self, zeroconf: Zeroconf, info: AsyncServiceInfo) -> None:
        try:
            with contextlib.suppress(ZeroconfError, OSError, ValueError):
                if await info.async_request(zeroconf, 1500, DNSQuestionType.QM):
                    self._note(info, True)
        finally:
            self._lookups.discard(info.name)

    def _note(self, info: ServiceInfo, renewed: bool) -> None:
        advert = read_advert(info, self._interface)
        if advert is None or (advert == self.adverts.get(info.name) and not renewed):
            return
        self.adverts[info.name] = advert
        if len(self.adverts) > MAX_RECORDS:
            # A flood that names one address pushes out only itself. Among equals the choice is
            # random, so that no order of junk keeps a real table out for good.
            crowds = self.adverts_by_host()
            most = max(crowds.values())
            greedy = [name for name, other in self.adverts.items() if crowds[other.host] == most]
            del self.adverts[secrets.choice(greedy)]
        self.on_change()
