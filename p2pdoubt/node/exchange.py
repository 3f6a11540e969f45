"""A laptop's links as the table sees them: what each peer follows, and is sent."""

import math
from collections.abc import Collection, Iterable, Sequence
from typing import Any

from p2pdoubt.node.catching_up import CatchingUp
from p2pdoubt.node.game.live_game import LiveGame
from p2pdoubt.node.presence import Presence
from p2pdoubt.protocol.ledger.gossip import Gossip
from p2pdoubt.protocol.wire import codec
from p2pdoubt.protocol.wire.codec import Malformed, Send

GAME_FRAMES = ("want", "have", "log")


class Exchange:
    def __init__(self, table_id: bytes, *, resumed: bool) -> None:
        self.links: list[bytes] = []
        self.followers: list[bytes] = []
        self._members: Collection[bytes] = ()  # of the table at its latest deal
        self._follow = codec.pack(["follow", table_id])
        # The last game is still served, for whoever was away at its end.
        self._games: list[tuple[LiveGame, Gossip]] = []
        self._early_wants: dict[bytes, Sequence[Any]] = {}
        self._catching_up = CatchingUp() if resumed else None
        self._sends: list[Send] = []

    @property
    def is_catching_up(self) -> bool:
        return bool(self._catching_up and self._games)

    @property
    def unread(self) -> set[bytes]:
        """Whose logs I must read before I sign."""
        return self._catching_up.unread if self._catching_up else set()

    def listeners(self, members: Collection[bytes], private: bool) -> list[bytes]:
        """The peers at this table to whom a remark may be sent."""
        return [p for p in self.links if p in members or (p in self.followers and not private)]

    def take(self) -> list[Send]:
        sends = self._sends
        self._sends = []
        return sends

    def deadline(self, now: float) -> float:
        polling = now + 0.25 if self.is_catching_up else math.inf
        return min([polling, *(gossip.deadline for _, gossip in self._games)])

    def link_up(self, peer: bytes) -> None:
        self.link_down(peer)
        self.links.append(peer)
        self.ask_to_follow([peer])
        self._ask_for_game([peer])

    def link_down(self, peer: bytes) -> None:
        self.links = [other for other in self.links if other != peer]
        self.followers = [other for other in self.followers if other != peer]
        self._early_wants.pop(peer, None)
        for _, gossip in self._games:
            gossip.link_down(peer)

    def ask_to_follow(self, peers: Iterable[bytes]) -> None:
        self._sends += (Send(peer, self._follow) for peer in peers if peer in self.links)

    def follow(self, peer: bytes, frames: Sequence[bytes]) -> None:
        if peer not in self.followers:
            self.followers.append(peer)
        self._sends += (Send(peer, frame) for frame in frames)

    def spread(self, frames: Sequence[bytes]) -> None:
        self._sends += (Send(peer, frame) for frame in frames for peer in self.followers)

    def serve(self, live_game: LiveGame, members: Collection[bytes], epoch: bytes) -> None:
        self._members = members
        self._games = [
            *self._games[-1:],
            (live_game, Gossip(live_game.ledger, epoch, live_game.roster.nodes)),
        ]
        self._ask_for_game(self.links)
        wants = self._early_wants
        self._early_wants = {}
        for peer, values in wants.items():
            self.receive(peer, "want", values, 0.0)

    def forget_games(self) -> None:
        self._games = []
        self._catching_up = None

    def catch_up(self, presence: Presence, now: float) -> bool:
        """Whether it is safe to sign. After a resume it is not at first."""
        if (waiting := self._catching_up) and self._games:
            live_game = self._games[-1][0]
            is_done = waiting.is_done(self.links, live_game.others, presence.away, now)
            if is_done or live_game.ledger.over or not live_game.seats:
                self._catching_up = None
        return self._catching_up is None

    def stop_catching_up(self) -> None:
        self._catching_up = None

    def receive(self, peer: bytes, kind: str, values: Sequence[Any], now: float) -> None:
        """Takes one of the GAME_FRAMES. Raises Malformed."""
        if not values:
            raise Malformed("a frame that names no game")
        if kind == "want":
            _, epoch, count = codec.fields(values, 3)
            codec.blob(epoch), codec.number(count)
        found = next((pair for pair in self._games if pair[0].ledger.game == values[0]), None)
        if found is None:
            if kind == "want":
                self._early_wants[peer] = values
            return
        live_game, gossip = found
        is_member = peer in live_game.roster.laptops or peer in self._members
        if kind == "want" and live_game.seats and (is_member or not live_game.roster.private):
            gossip.on_want(peer, epoch, count)
        elif kind == "have":
            idents = codec.items(codec.fields(values, 2)[1])
            gossip.on_have(peer, [codec.blob(ident, 32) for ident in idents])
        elif kind == "log" and gossip.heeds(peer) and found is self._games[-1]:
            batch = gossip.read_log(peer, values[1:])
            for signed in batch.news:
                live_game.receive(signed, now, past=batch.backlog and not live_game.seats)
            self._sends += gossip.acknowledge(peer, batch)
            if self._catching_up:
                self._catching_up.note_batch(peer, batch.more)

    def pump(self, presence: Presence, now: float, hurry: bool = False) -> None:
        for live_game, gossip in self._games:
            # A peer lacks a message of its own only if its disk lost it, and that is urgent too.
            urgent = {
                (peer, seat)
                for seat, chair in enumerate(live_game.roster.chairs)
                for peer in self.links
                if hurry or peer == chair.laptop or (peer, chair.laptop) in presence.deaf
            }
            seats = [peer for peer in self.links if peer in live_game.roster.laptops]
            self._sends += gossip.pump(now, seats, urgent)
            if hurry and live_game.me in live_game.ledger.farewells:
                self._sends += (Send(peer, gossip.farewells()) for peer in seats)

    def _ask_for_game(self, peers: Iterable[bytes]) -> None:
        for live_game, gossip in self._games[-1:]:
            self._sends += (gossip.want(peer) for peer in peers if peer in live_game.roster.laptops)
