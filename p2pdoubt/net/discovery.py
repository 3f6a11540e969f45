"""mDNS: announces this laptop, and collects what others announce."""

import asyncio
import contextlib
import secrets
from collections import Counter
from collections.abc import Callable

from zeroconf import (
    DNSQuestionType,
    IPVersion,
    ServiceInfo,
    ServiceStateChange,
    Zeroconf,
)
from zeroconf import Error as ZeroconfError
from zeroconf.asyncio import AsyncServiceBrowser, AsyncServiceInfo, AsyncZeroconf

from p2pdoubt.api import clock
from p2pdoubt.net import addresses
from p2pdoubt.net.advert import Advert, read_advert
from p2pdoubt.net.tasks import Tasks, wait
from p2pdoubt.protocol.wire.addresses import Address

SERVICE = "_p2pdoubt._tcp.local."
MAX_RECORDS = 128
_MAX_LOOKUPS = 32
_POLL_S = 1.0
# The gaps between questions double, as RFC 6762 asks, but a lost announcement is soon made good.
_FIRST_GAP_S = 1.0
_LONGEST_GAP_S = 32.0
_ONE_QUESTION_S = 0.6  # a browser asks within 0.12 s, and again a second later
_DIRECT = DNSQuestionType.QU
_MULTICAST = DNSQuestionType.QM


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
        # The name is random, since a table's may not fit, and a dead host's may still be taken.
        self._name = secrets.token_hex(8)
        self._mine: Advert | None = None
        self._published: Advert | None = None
        self._edition = 0
        self._zeroconf: AsyncZeroconf | None = None
        self._browser: AsyncServiceBrowser | None = None
        self._asked_at = 0.0
        self._gap_s = 0.0
        self._lookups: set[str] = set()
        self._wake = asyncio.Event()
        self._tasks = Tasks()
        self._tasks.spawn(self._run())

    def advertise(self, advert: Advert | None) -> None:
        if advert != self._mine:
            self._mine = advert
            self.hurry()

    def hurry(self) -> None:
        """Something has changed, so the questions start again from the shortest gap."""
        self._gap_s = min(self._gap_s, _FIRST_GAP_S)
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
            self._browser = AsyncServiceBrowser(self._zeroconf.zeroconf, SERVICE, [self._noticed])
            self._gap_s = 0.0
        time_to_ask = self.searching and clock.now() >= self._asked_at + self._gap_s - 0.1
        if time_to_ask:
            self._tasks.spawn(self._ask(self._zeroconf.zeroconf))
            self._asked_at = clock.now()
            self._gap_s = min(2 * self._gap_s, _LONGEST_GAP_S) if self._gap_s else _FIRST_GAP_S
        elif not self.searching:
            self._gap_s = 0.0
        # A request to be dialled back soon lapses, so it is repeated with each question.
        must_repeat = time_to_ask and self._mine and self._mine.dial_backs
        if self._mine and (self._mine != self._published or must_repeat):
            info = self._service(self._mine)
            if self._published:
                await self._zeroconf.async_update_service(info)
            else:
                await self._zeroconf.async_register_service(info, cooperating_responders=True)
            self._published = self._mine
        elif self._published and not self._mine:
            await self._zeroconf.async_unregister_service(self._service(self._published))
            self._published = None

    async def _ask(self, zeroconf: Zeroconf) -> None:
        """Asks the network for tables once, by starting new browsers for a moment.

        An old browser soon falls silent, so a lost announcement would stay unseen.
        """
        # Multicast answers may be held back for a second, and direct ones may go to another
        # program on port 5353. So both are asked for.
        async with (
            AsyncServiceBrowser(zeroconf, SERVICE, [self._noticed], question_type=_DIRECT),
            AsyncServiceBrowser(zeroconf, SERVICE, [self._noticed], question_type=_MULTICAST),
        ):
            await asyncio.sleep(_ONE_QUESTION_S)

    def _service(self, advert: Advert) -> AsyncServiceInfo:
        # Without a counter, a value that goes A, B, A within a second sticks on B.
        self._edition += 1
        return AsyncServiceInfo(
            SERVICE,
            f"{self._name}.{SERVICE}",
            port=self._port,
            properties=advert.properties(self._edition),
            server=f"p2pdoubt-{self._name}.local.",
            parsed_addresses=self.hosts,
        )

    async def _stop(self) -> None:
        zeroconf = self._zeroconf
        self._zeroconf = None
        self._published = None
        browser = self._browser
        self._browser = None
        with contextlib.suppress(OSError, RuntimeError, ZeroconfError):
            if browser:
                await browser.async_cancel()
            if zeroconf:
                await zeroconf.async_close()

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
                if await info.async_request(zeroconf, 1500, _MULTICAST):
                    self._note(info, renewed=True)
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
