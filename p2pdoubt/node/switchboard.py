"""The quick half of a node: it answers heartbeats itself, and passes other frames on."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any

from p2pdoubt.node.arrival import Arrival
from p2pdoubt.node.effects import Report
from p2pdoubt.node.node import Node, Outgoing, PeerLink
from p2pdoubt.node.presence import Heartbeats, Presence, Status
from p2pdoubt.protocol.crypto.signing import Signer
from p2pdoubt.protocol.wire import codec
from p2pdoubt.protocol.wire.addresses import Address
from p2pdoubt.protocol.wire.codec import Send

_MOST_KNOWN = 64


class Switchboard:
    """It stands between the links and the node, and never waits for the node's work."""

    def __init__(self, node: Node, arrival: Arrival, now: float) -> None:
        mine = arrival.credentials
        self.node = node
        self.heartbeats = Heartbeats(Signer(mine.identity_seed), now)
        self.known = {key: tuple(places) for key, places in arrival.contacts.items()}
        self.report = Report(Status(mine.table_id), mine.table, mine.number, frozenset(self.known))
        self.presence = Presence()
        self._links: dict[bytes, PeerLink] = {}

    def listen_at(self, addresses: tuple[Address, ...]) -> None:
        if addresses != self.heartbeats.addresses:
            self.heartbeats.addresses = addresses
            self.node.post(lambda now: self.node.participant.peers.listen_at(addresses[0]))

    def turned_away(self, host: str) -> None:
        self.node.post(lambda now: self.node.participant.peers.turned_away(host, now))

    def link_up(self, link: PeerLink, now: float) -> None:
        self._links[link.key] = link
        self.heartbeats.link_up(link.key, now)
        self.node.link_up(link)

    def link_down(self, link: PeerLink) -> None:
        del self._links[link.key]
        self.heartbeats.link_down(link.key)
        self.node.link_down(link)

    def receive(
        self,
        link: PeerLink,
        frame: Sequence[Any],
        now: float,
        done: Callable[[], object] = lambda: None,
    ) -> None:
        """Takes one frame, and raises Malformed for a bad heartbeat.

        Any other frame is passed on, and `done` is called when the node has taken it.
        """
        if frame[0] == "beat":
            signed = codec.blob(codec.fields(frame, 2)[1])
            self._send(self.heartbeats.receive(link.key, signed, now))
        else:
            self.node.receive(link, frame, done)

    def deliver(self, report: Report, frames: Outgoing, now: float) -> None:
        if report != self.report:
            self.report = report
            self.heartbeats.set_status(report.status, now)
        for link, frame in frames:
            if frame is None:
                link.abort()
            else:
                link.send(frame)

    def tick(self, now: float) -> float:
        """Sends any heartbeat that is due, and gives the time of the next tick."""
        self._send(self.heartbeats.tick(now))
        return self.heartbeats.deadline()

    def _send(self, beats: Iterable[Send]) -> None:
        for beat in beats:
            if beat.peer in self._links:
                self._links[beat.peer].send(beat.frame)
        if self.heartbeats.changed:
            self._tell_the_node(self.heartbeats.presence())

    def _tell_the_node(self, heard: Presence) -> None:
        self.known = {**self.known, **heard.addresses}
        if len(self.known) > _MOST_KNOWN:
            members = self.report.status.members
            self.known = {key: at for key, at in self.known.items() if key in members}
        presence = replace(heard, addresses=self.known)
        if presence != self.presence:
            self.presence = presence
            self.node.post(lambda now: self.node.participant.peers.hear(presence, now))
