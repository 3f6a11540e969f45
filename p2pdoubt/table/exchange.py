"""A laptop's links as the protocol sees them: who follows the lobby, and who is sent which game."""

import math
from collections.abc import Sequence
from typing import Any

from p2pdoubt.ledger.gossip import Gossip
from p2pdoubt.table.effects import Effect
from p2pdoubt.table.match import Match
from p2pdoubt.table.presence import Hearing
from p2pdoubt.wire import codec
from p2pdoubt.wire.codec import Malformed, Send


class Exchange:
    def __init__(self, effects: list[Effect]) -> None:
        self._effects = effects
        self._peers: list[bytes] = []
        self._followers: list[bytes] = []
        # The last game is still served, for whoever was away at its end.
        self._games: list[tuple[Match, Gossip]] = []
        self._early_wants: dict[bytes, Sequence[Any]] = {}

    @property
    def deadline(self) -> float:
        return min((gossip.deadline for _, gossip in self._games), default=math.inf)

    def link_up(self, peer: bytes, table_id: bytes) -> None:
        self.link_down(peer)
        self._peers.append(peer)
        self._effects.append(Send(peer, codec.pack(["follow", table_id])))
        self._ask_for_game([peer])

    def link_down(self, peer: bytes) -> None:
        self._peers = [other for other in self._peers if other != peer]
        self._followers = [other for other in self._followers if other != peer]
        self._early_wants.pop(peer, None)
        for _, gossip in self._games:
            gossip.link_down(peer)

    def ask_to_follow(self, table_id: bytes) -> None:
        self._effects += (Send(peer, codec.pack(["follow", table_id])) for peer in self._peers)

    def follow(self, peer: bytes, frames: Sequence[bytes]) -> None:
        if peer not in self._followers:
            self._followers.append(peer)
        self._effects += (Send(peer, frame) for frame in frames)

    def spread(self, frames: list[bytes]) -> None:
        self._effects += (Send(peer, frame) for frame in frames for peer in self._followers)
        frames.clear()

    def serve(self, match: Match, epoch: bytes) -> None:
        self._games = [*self._games[-1:], (match, Gossip(match.ledger, epoch))]
        self._ask_for_game(self._peers)
        wants, self._early_wants = self._early_wants, {}
        for peer, values in wants.items():
            self.receive(peer, "want", values, 0.0)

    def receive(self, peer: bytes, kind: object, values: Sequence[Any], now: float) -> None:
        if kind not in ("want", "have", "log") or not values:
            raise Malformed("an unknown frame")
        if kind == "want":
            _, epoch, count = codec.fields(values, 3)
            codec.blob(epoch), codec.number(count)
        found = next((pair for pair in self._games if pair[0].ledger.game == values[0]), None)
        if found is None:
            if kind == "want":
                self._early_wants[peer] = values
            return
        match, gossip = found
        is_seat = peer in match.roster.laptops
        if kind == "want" and match.seats and (is_seat or not match.roster.private):
            gossip.on_want(peer, epoch, count)
        elif kind == "have":
            idents = codec.items(codec.fields(values, 2)[1])
            gossip.on_have(peer, [codec.blob(ident, 32) for ident in idents])
        elif kind == "log" and peer in match.seated_laptops and found is self._games[-1]:
            batch = gossip.read_log(peer, values[1:])
            for signed in batch.news:
                match.receive(signed, now, past=batch.backlog and not match.seats)
            self._effects += gossip.acknowledge(peer, batch)

    def pump(self, hearing: Hearing, now: float, hurry: bool = False) -> None:
        for match, gossip in self._games:
            chairs = match.roster.chairs
            deaf = {
                (peer, seat)
                for seat, chair in enumerate(chairs)
                for peer in self._peers
                if hurry or (peer, chair.laptop) in hearing.deaf
            }
            seats = [peer for peer in self._peers if peer in match.roster.laptops]
            self._effects += gossip.pump(now, seats, deaf)
            if hurry and match.me in match.ledger.farewells:
                self._effects += (Send(peer, gossip.farewells()) for peer in seats)

    def _ask_for_game(self, peers: Sequence[bytes]) -> None:
        for match, gossip in self._games[-1:]:
            self._effects += (gossip.want(peer) for peer in peers if peer in match.roster.laptops)
