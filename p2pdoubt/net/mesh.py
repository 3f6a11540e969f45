"""At most one link to each laptop, and the limits that keep strangers from crowding players out."""

import asyncio
import logging
import socket
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from typing import Any, Protocol

from p2pdoubt.api import clock
from p2pdoubt.net import link as tls
from p2pdoubt.net.addresses import DEFAULT_PORT
from p2pdoubt.net.link import Link, LinkError, OtherVersion, Outdated
from p2pdoubt.net.tasks import Tasks
from p2pdoubt.protocol.crypto.signing import Signer
from p2pdoubt.protocol.wire import codec
from p2pdoubt.protocol.wire.addresses import Address
from p2pdoubt.protocol.wire.codec import Malformed

MAX_HANDSHAKES = 48
MAX_HANDSHAKES_A_SECOND = 40  # from one address
MAX_GUESTS = 32
GUEST_FRAMES_A_SECOND = 20
MEMBER_FRAMES_A_SECOND = 2000
IDLE_LINK_S = 8.0
_BYTES_THAT_COUNT_AS_A_FRAME = 4096
_CROSSED_S = 1.0

log = logging.getLogger(__name__)


class Handler(Protocol):
    """Whoever hears of the mesh's links and frames: a `Finder`, or at a table `TableLinks`."""

    def link_up(self, link: Link) -> None: ...

    def link_down(self, link: Link) -> None: ...

    async def frame(self, link: Link, frame: Sequence[Any]) -> None:
        """Takes one frame. Raising Malformed ends the link."""


class Mesh:
    """A listening socket and its links. `members` are the table's laptops; the rest are guests."""

    def __init__(self, signer: Signer, interface: str | None, port: int | None) -> None:
        """With no `port`, listens on the default one, or on a free one if that is taken."""
        self.signer = signer
        self.interface = interface
        self.links: dict[bytes, Link] = {}
        self.members: Collection[bytes] = ()
        self.handler: Handler | None = None
        self.on_turned_away: Callable[[str], None] = lambda host: None
        self._context = tls.listening_context(signer)
        try:
            self._socket = _listen(interface, DEFAULT_PORT if port is None else port)
        except OSError:
            if port is not None:
                raise
            self._socket = _listen(interface, 0)
        self.port: int = self._socket.getsockname()[1]
        self._handshakes: dict[asyncio.Task[Any], str] = {}
        self._tasks = Tasks()
        self._tasks.spawn(self._accept_forever())
        self._tasks.spawn(self._drop_idle_forever())

    async def connect(
        self,
        addresses: Iterable[Address],
        key: bytes | None,
        still_needed: Callable[[], bool] = lambda: True,
    ) -> Link:
        """Races the addresses, since any may be a VPN's, a container's or even my own."""
        dials = [asyncio.create_task(tls.dial(at, key, self.interface)) for at in addresses]
        failure: Exception = ConnectionError("no address is known")
        link = None
        try:
            for dial in asyncio.as_completed(dials):
                try:
                    link, nonce = await dial
                except LinkError as error:
                    # Another version is the most useful thing to report, so it is never replaced.
                    if not isinstance(failure, OtherVersion):
                        failure = error
                    continue
                if link.key == self.signer.key or not still_needed():
                    link.abort()
                    raise ConnectionRefusedError("no link is wanted there")
                tls.introduce(link, nonce, self.signer)
                return self._adopt(link)
            raise failure
        finally:
            for task in dials:
                task.cancel()
                task.add_done_callback(lambda done: _discard_loser(done, link))

    async def close(self) -> None:
        self.handler = None
        await self._tasks.close()
        for link in self.links.values():
            link.abort()
        self._socket.close()

    async def _accept_forever(self) -> None:
        loop = asyncio.get_running_loop()
        second = 0
        recent = Counter[str]()
        while True:
            try:
                connection, (host, _) = await loop.sock_accept(self._socket)
            except OSError:
                await asyncio.sleep(0.1)
                continue
            this_second = int(clock.now())
            if this_second != second:
                second = this_second
                recent.clear()
            recent[host] += 1
            if recent[host] > MAX_HANDSHAKES_A_SECOND:
                connection.close()
            else:
                if len(self._handshakes) >= MAX_HANDSHAKES:
                    oldest = _oldest_of_the_greediest(self._handshakes)
                    del self._handshakes[oldest]
                    oldest.cancel()
                task = self._tasks.spawn(self._greet(connection))
                self._handshakes[task] = host
                task.add_done_callback(lambda done: self._handshakes.pop(done, None))
            # sock_accept does not yield while connections are waiting.
            await asyncio.sleep(0)

    async def _greet(self, connection: socket.socket) -> None:
        try:
            link = await tls.accept(connection, self._context, self.signer.key)
        except Outdated as dialler:
            self.on_turned_away(dialler.host)
        except LinkError:
            pass
        else:
            self._adopt(link)

    def _adopt(self, link: Link) -> Link:
        old = self.links.get(link.key)
        if old:
            # When both ends dial at once, both keep the link that the lower key dialled.
            crossed = old.dialled != link.dialled and link.opened_at < old.opened_at + _CROSSED_S
            if crossed and old.dialled == (self.signer.key < link.key):
                link.abort()
                return old
            self._drop(old)
        guests = {other: other.host for key, other in self.links.items() if key not in self.members}
        if len(guests) >= MAX_GUESTS:
            self._drop(_oldest_of_the_greediest(guests))
        self.links[link.key] = link
        if self.handler:
            self.handler.link_up(link)
        self._tasks.spawn(self._serve(link))
        return link

    def _drop(self, link: Link) -> None:
        link.abort()
        if self.links.get(link.key) is link:
            del self.links[link.key]
            if self.handler:
                self.handler.link_down(link)

    async def _serve(self, link: Link) -> None:
        # Each frame costs a little time. A link that has spent more than has passed must wait.
        paid_until = 0.0
        try:
            while True:
                frame = await link.receive()
                if self.links.get(link.key) is not link:
                    return
                if frame[0] == "ping":
                    link.send(codec.pack(["pong"]))
                elif self.handler:
                    await self.handler.frame(link, frame)
                rate = MEMBER_FRAMES_A_SECOND if link.key in self.members else GUEST_FRAMES_A_SECOND
                cost = (1 + link.last_size / _BYTES_THAT_COUNT_AS_A_FRAME) / rate
                now = clock.now()
                paid_until = max(paid_until, now - 1) + cost
                if paid_until > now:
                    await asyncio.sleep(paid_until - now)
        except Malformed as error:
            log.info("a link was cut: %s", error)
        except (OSError, EOFError):
            pass
        finally:
            self._drop(link)

    async def _drop_idle_forever(self) -> None:
        while True:
            await asyncio.sleep(2)
            for link in list(self.links.values()):
                if clock.now() > link.heard_at + IDLE_LINK_S:
                    self._drop(link)


def _listen(interface: str | None, port: int) -> socket.socket:
    listener = socket.create_server((interface or "", port), backlog=128)
    listener.setblocking(False)
    return listener


def _oldest_of_the_greediest(hosts: dict[Any, str]) -> Any:
    """The oldest item of the address that has most, so that a flood pushes out only itself."""
    ((greediest, _),) = Counter(hosts.values()).most_common(1)
    return next(item for item, host in hosts.items() if host == greediest)


def _discard_loser(dial: asyncio.Task[tuple[Link, bytes]], winner: Link | None) -> None:
    if dial.cancelled() or dial.exception():
        return
    link, _ = dial.result()
    if link is not winner:
        link.abort()
