"""How messages are delivered: each laptop streams its whole log down each link, in order.

That one mechanism is relay, reconnection, resume and late spectators. A link keeps order, so a
message never arrives before the head that it names. What a peer has sent, or says it has, is left
out, and relays wait a moment so that they travel together.
"""

import math
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from p2pdoubt.protocol.ledger.ledger import Ledger
from p2pdoubt.protocol.wire import codec
from p2pdoubt.protocol.wire.codec import Send
from p2pdoubt.protocol.wire.messages import FAREWELL, Message, ident_of

_RELAY_AFTER_S = 0.1
# A large message is relayed only to a peer that has not said by then that it has it.
_LARGE = 1024
_RELAY_LARGE_AFTER_S = 1.0
_BATCH_BYTES = codec.MAX_FRAME - codec.MAX_MESSAGE - 4096
_MOST_REMEMBERED = 4096

# A pair is a peer, and a seat whose messages it is sent at once, as when it cannot hear that seat.
Urgent = Container[tuple[bytes, int]]


@dataclass
class _Stream:
    """My log on its way to one peer."""

    sent: int  # how far through my log
    has: set[bytes] = field(default_factory=set)  # idents that the peer need not be sent
    backlog: bool = True  # until the history from before the link has all been sent
    paused: bool = False  # until the peer asks for the next batch


@dataclass(frozen=True)
class LogBatch:
    """A part of a peer's log, as one `log` frame brought it."""

    news: list[bytes]  # the signed messages that my ledger lacks
    backlog: bool  # history from before the link
    more: bool  # the peer waits to be asked for the next batch
    reached: tuple[bytes, int]  # the peer's epoch, and how far through its log this batch goes


class Gossip:
    """The streams of one ledger's log to its peers, and how far each of theirs has come."""

    def __init__(self, ledger: Ledger[Any], epoch: bytes, nodes: Sequence[bytes] = ()) -> None:
        """`epoch` names this process's log, whose order a restart may change.

        `nodes` has the key of the node that runs each seat.
        """
        self._nodes = nodes
        self._ledger = ledger
        self._epoch = epoch
        self._streams: dict[bytes, _Stream] = {}
        self._received: dict[bytes, tuple[bytes, int]] = {}
        self._logged_at: list[float] = []
        self.deadline = math.inf

    def heeds(self, peer: bytes) -> bool:
        """Whether a peer's log counts. A spectator may have to rewind, so it heeds the removed."""
        seats = self._ledger.tip.state.remaining if self._ledger.mine else range(len(self._nodes))
        return any(self._nodes[seat] == peer for seat in seats)

    def want(self, peer: bytes) -> Send:
        """The frame that asks a peer for its log, from where I left off."""
        epoch, count = self._received.get(peer, (b"", 0))
        return Send(peer, codec.pack(["want", self._ledger.game, epoch, count]))

    def on_want(self, peer: bytes, epoch: bytes, count: int) -> None:
        start = min(count, len(self._ledger.log)) if epoch == self._epoch else 0
        stream = self._streams.setdefault(peer, _Stream(start))
        stream.paused = False

    def on_have(self, peer: bytes, idents: Sequence[bytes]) -> None:
        stream = self._streams.get(peer)
        if stream and len(stream.has) < _MOST_REMEMBERED:
            for ident in idents:
                place = self._ledger.known.get(ident)
                if place is None or place >= stream.sent:
                    stream.has.add(ident)

    def read_log(self, peer: bytes, values: Sequence[Any]) -> LogBatch:
        epoch, count, backlog, more, batch = codec.fields(values, 5)
        messages = {ident_of(codec.blob(signed)): signed for signed in codec.items(batch)}
        self.on_have(peer, list(messages))
        news = [signed for ident, signed in messages.items() if ident not in self._ledger.known]
        reached = codec.blob(epoch, 8), codec.number(count)
        return LogBatch(news, codec.flag(backlog), codec.flag(more), reached)

    def acknowledge(self, peer: bytes, batch: LogBatch) -> list[Send]:
        """Once the ledger has taken a batch, a new link need not bring it again."""
        self._received[peer] = batch.reached
        return [self.want(peer)] if batch.more else []

    def farewells(self) -> bytes:
        """A frame of my farewells alone, for a laptop that is about to close.

        It may overtake the stream, since a farewell depends on no other message.
        """
        ledger = self._ledger
        signed = [
            message.signed
            for message in ledger.log
            if message.slot == (FAREWELL,) and message.author in ledger.mine
        ]
        return codec.pack(["log", ledger.game, self._epoch, 0, False, False, signed])

    def link_down(self, peer: bytes) -> None:
        self._streams.pop(peer, None)

    def pump(self, now: float, peers: Sequence[bytes], urgent: Urgent) -> Iterator[Send]:
        """The frames that are due now. It sets `deadline` to when the next will be."""
        ledger = self._ledger
        fresh = ledger.log[len(self._logged_at) :]
        self._logged_at += [now] * len(fresh)
        large = [
            message.ident
            for message in fresh
            if len(message.signed) > _LARGE and message.author not in ledger.mine
        ]
        if large:
            frame = codec.pack(["have", ledger.game, large[-codec.MAX_ITEMS :]])
            yield from (Send(peer, frame) for peer in peers)
        self.deadline = math.inf
        for peer, stream in self._streams.items():
            if not stream.paused and (batch := self._batch(peer, stream, now, urgent)):
                yield Send(peer, batch)

    def _batch(self, peer: bytes, stream: _Stream, now: float, urgent: Urgent) -> bytes | None:
        """The next `log` frame for this peer, or None if nothing is due yet."""
        log = self._ledger.log
        batch: list[Message] = []
        size = 0
        end = stream.sent
        due = math.inf
        while end < len(log) and size < _BATCH_BYTES and len(batch) < codec.MAX_ITEMS:
            message = log[end]
            logged_at = self._logged_at[end]
            if message.ident not in stream.has:
                if message.author in self._ledger.mine or (peer, message.author) in urgent:
                    due = now
                elif len(message.signed) > _LARGE and now < logged_at + _RELAY_LARGE_AFTER_S:
                    self.deadline = min(self.deadline, logged_at + _RELAY_LARGE_AFTER_S)
                    break
                due = min(due, logged_at + _RELAY_AFTER_S)
                batch.append(message)
                size += len(message.signed)
            end += 1
        more = size >= _BATCH_BYTES or len(batch) == codec.MAX_ITEMS
        if batch and now < due and not more:
            self.deadline = min(self.deadline, due)
            return None
        stream.has.difference_update(message.ident for message in log[stream.sent : end])
        backlog = stream.backlog
        stream.backlog = stream.backlog and more
        stream.sent = end
        stream.paused = more
        # Even an empty backlog is sent: a seat that has resumed waits to hear the end of it.
        if not batch and not backlog:
            return None
        signed = [message.signed for message in batch]
        return codec.pack(["log", self._ledger.game, self._epoch, end, backlog, more, signed])
