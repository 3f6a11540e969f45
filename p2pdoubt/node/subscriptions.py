"""Which linked laptops have asked for the lobby's notices or a game's log, and what they are sent.

A peer asks for the notices with "follow", and for a game's log with "want".
"""

import math
from collections.abc import Collection, Iterable, Sequence
from typing import Any

from p2pdoubt.node.game.live_game import LiveGame
from p2pdoubt.node.presence import Presence
from p2pdoubt.protocol.ledger.gossip import Gossip
from p2pdoubt.protocol.wire import codec
from p2pdoubt.protocol.wire.codec import Malformed, Send

GAME_FRAMES = ("want", "have", "log")
_OTHERS_MAY_TAKE_S = 10.0


class Subscriptions:
    """It serves the peers' requests, and makes the same ones of them."""

    def __init__(self, table_id: bytes, *, resumed: bool) -> None:
        self.links: list[bytes] = []
        self.followers: list[bytes] = []
        self._members: Collection[bytes] = ()  # of the table at its latest deal
        self._follow = codec.pack(["follow", table_id])
        # The last game is still served, for whoever was away at its end.
        self._games: list[tuple[LiveGame, Gossip]] = []
        self._early_wants: dict[bytes, Sequence[Any]] = {}  # for a game that has yet to begin here
        self._catching_up = CatchingUp() if resumed else None
        self._sends: list[Send] = []

    @property
    def is_catching_up(self) -> bool:
        return bool(self._catching_up and self._games)

    @property
    def unread(self) -> set[bytes]:
        """The laptops whose logs I must read before I sign."""
        return self._catching_up.unread if self._catching_up else set()

    def listeners(self, members: Collection[bytes], private: bool) -> list[bytes]:
        """The peers at this table to whom a remark may be sent."""
        onlookers = [] if private else self.followers
        return [peer for peer in self.links if peer in members or peer in onlookers]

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
        gossip = Gossip(live_game.ledger, epoch, live_game.roster.laptop_of)
        self._games = [*self._games[-1:], (live_game, gossip)]
        self._ask_for_game(self.links)
        wants = self._early_wants
        self._early_wants = {}
        for peer, values in wants.items():
            self.receive(peer, "want", values, 0.0)

    def forget_games(self) -> None:
        self._games = []
        self._catching_up = None

    def catch_up(self, presence: Presence, now: float) -> bool:
        """Whether it is safe to sign, which after a resume it is not at first."""
        if (waiting := self._catching_up) and self._games:
            live_game = self._games[-1][0]
            is_done = waiting.is_done(self.links, live_game.others, presence.away, now)
            if is_done or live_game.ledger.over or not live_game.seats:
                self._catching_up = None
        return self._catching_up is None

    def stop_catching_up(self) -> None:
        self._catching_up = None

    def receive(self, peer: bytes, kind: str, values: Sequence[Any], now: float) -> None:
        """Takes one of the GAME_FRAMES, and raises Malformed for a bad one."""
        if not values:
            raise Malformed("a frame that names no game")
        if kind == "want":
            _, epoch, count = codec.fields(values, 3)
            # The fields are checked at once, since an early want is only served later.
            codec.blob(epoch)
            codec.number(count)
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
        if self._games:
            live_game, gossip = self._games[-1]
            self._sends += (gossip.want(peer) for peer in peers if peer in live_game.roster.laptops)


class CatchingUp:
    """After a crash a seat signs nothing until it has read what the others remember of it.

    Should the disk have lost a message that was sent, signing that slot anew would look like
    cheating.
    """

    def __init__(self) -> None:
        self.unread: set[bytes] = set()  # linked, and yet to send all its log
        self._read: set[bytes] = set()
        self._first_read_at = math.inf

    def note_batch(self, peer: bytes, more: bool) -> None:
        if not more:
            self._read.add(peer)

    def is_done(
        self, linked: Collection[bytes], others: set[bytes], away: Collection[bytes], now: float
    ) -> bool:
        """Whether enough logs have been read. `others` are the laptops still in the game."""
        self.unread = others.intersection(linked) - self._read
        if not self._read & others:
            return not others
        self._first_read_at = min(self._first_read_at, now)
        # One that is heard only through others has had its log relayed by them.
        all_read = not (others - self._read).difference(away)
        return all_read or now >= self._first_read_at + _OTHERS_MAY_TAKE_S
