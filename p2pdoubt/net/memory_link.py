"""A link between two nodes of one process, which needs no socket and no proof of keys."""

import asyncio
import time
from collections.abc import Sequence
from typing import Any

from p2pdoubt.net.link import Link
from p2pdoubt.protocol.wire import codec, features


class MemoryLink(Link):
    def __init__(self, key: bytes, other_end: "MemoryLink | None" = None) -> None:
        """`key` is that of the node at the other end."""
        self.key, self.features, self.host = key, features.KNOWN, "this laptop"
        self.dialled, self.last_size = other_end is None, 0
        self.opened_at = self.heard_at = time.monotonic()
        self._incoming: asyncio.Queue[bytes | None] = asyncio.Queue()
        self._outgoing: asyncio.Queue[bytes | None] = asyncio.Queue()
        if other_end:
            self._incoming, self._outgoing = other_end._outgoing, other_end._incoming

    def send(self, frame: bytes) -> None:
        self._outgoing.put_nowait(frame)

    async def receive(self, limit: int = codec.MAX_FRAME) -> Sequence[Any]:
        frame = await self._incoming.get()
        if frame is None:
            raise EOFError
        self.heard_at = time.monotonic()
        return codec.items(codec.unpack(frame))

    def abort(self) -> None:
        self._incoming.put_nowait(None)
        self._outgoing.put_nowait(None)
