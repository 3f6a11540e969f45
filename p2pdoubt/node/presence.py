"""Which laptops are here. Heartbeats are signed and relayed, so one heard through anyone counts.

This runs beside the links, not with the proofs, so that a busy laptop never seems away.
"""

import math
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Self

from p2pdoubt.protocol.crypto.signing import Signer, is_signed_by, payload_of
from p2pdoubt.protocol.wire import codec
from p2pdoubt.protocol.wire.addresses import Address, read_addresses
from p2pdoubt.protocol.wire.codec import Malformed, Send

BEAT_EVERY_S = 0.7
# When a link has been quiet this long, others are asked to relay, well before AWAY_AFTER_S.
LINK_QUIET_S = 1.5
AWAY_AFTER_S = 2.6
_ASLEEP_S = 2.0
# A new link is not greeted at once, or a flood of links would be a flood of beats.
_GREET_WITHIN_S = 0.05
_MAX_BEAT = 2048
_DOMAIN = "beat"
_SHORT = 8  # the bytes of a key by which a beat names each laptop that its author hears


@dataclass(frozen=True)
class Status:
    """What this laptop's heartbeats must know of its table, and say about it."""

    table_id: bytes = b""
    members: frozenset[bytes] = frozenset()
    incarnation: int = 0  # rises with each resume, so that old beats stay old
    head: bytes = b""
    attended: bool = True  # a person at this laptop can be asked
    taking_attendance: bool = False  # then every heartbeat is news
    scripted: bool = False  # only bots and programs play here, so no person is expected back
    watching: bool = False  # this laptop has no seat, and follows the heads that others name


@dataclass(frozen=True)
class Presence:
    """What the heartbeats say of the other laptops, each of which is named by its key."""

    away: Mapping[bytes, float] = field(default_factory=dict)  # since when
    unattended: frozenset[bytes] = frozenset()
    addresses: Mapping[bytes, tuple[Address, ...]] = field(default_factory=dict)
    deaf: frozenset[tuple[bytes, bytes]] = frozenset()  # (my peer, a member that it cannot hear)
    heads: Mapping[bytes, bytes] = field(default_factory=dict)  # for a spectator, and attendance
    heard_at: Mapping[bytes, float] = field(default_factory=dict)  # kept while attendance is taken
    woke_at: float = -math.inf  # when I last came back from sleep, or from hearing nobody
    scripted: frozenset[bytes] = frozenset()
    incarnations: Mapping[bytes, int] = field(default_factory=dict)


@dataclass(frozen=True)
class _Beat:
    """One heartbeat, as it was read."""

    table_id: bytes
    key: bytes
    order: tuple[int, int]  # the author's incarnation and its count, so a later beat is greater
    addresses: tuple[Address, ...]
    hears: frozenset[bytes]
    head: bytes
    attended: bool
    scripted: bool
    signed: bytes
    heard_at: float

    @classmethod
    def read(cls, signed: bytes, now: float) -> Self:
        if len(signed) > _MAX_BEAT:
            raise Malformed("a heartbeat is too long")
        fields = codec.fields(codec.unpack(payload_of(signed)), 9)
        table_id, key, incarnation, count, addresses, hears, head, attended, scripted = fields
        return cls(
            codec.blob(table_id),
            codec.blob(key, 32),
            (codec.number(incarnation), codec.number(count)),
            read_addresses(addresses),
            frozenset(codec.blob(short, _SHORT) for short in codec.items(hears, 20)),
            codec.blob(head),
            codec.flag(attended),
            codec.flag(scripted),
            signed,
            now,
        )


class Heartbeats:
    """Sends this laptop's beats, relays others', and notices who has fallen silent."""

    def __init__(self, signer: Signer, now: float) -> None:
        self.addresses: tuple[Address, ...] = ()
        self.changed = True  # whether `presence` may have news
        self._signer = signer
        self._status = Status()
        self._links: dict[bytes, frozenset[bytes]] = {}  # whom each peer says it hears directly
        self._direct: dict[bytes, float] = {}  # when each was last heard on its own link
        self._heard: dict[bytes, float] = {}  # when each member was last heard by any way
        self._away: dict[bytes, float] = {}  # since when
        self._beats: dict[bytes, _Beat] = {}
        self._said_hears: list[bytes] = []
        self._count = 0
        self._woke_at = -math.inf
        self._next_beat = now
        self._ticked = now

    def set_status(self, status: Status, now: float) -> None:
        before = self._status
        if status.members != before.members or status.watching != before.watching:
            self.changed = True
        self._status = status
        others = status.members - {self._signer.key}
        self._heard = {key: self._heard.get(key, now) for key in sorted(others)}
        self._away = {key: since for key, since in self._away.items() if key in others}
        self._beats = {key: beat for key, beat in self._beats.items() if key in others}

    def link_up(self, peer: bytes, now: float) -> None:
        self._links[peer] = frozenset()
        self._next_beat = min(self._next_beat, now + _GREET_WITHIN_S)
        self.changed = True

    def link_down(self, peer: bytes) -> None:
        self._links.pop(peer, None)
        self._direct.pop(peer, None)
        self.changed = True

    def receive(self, peer: bytes, signed: bytes, now: float) -> list[Send]:
        self._notice_sleep(now)
        beat = _Beat.read(signed, now)
        direct = beat.key == peer
        if direct and self._links.get(peer) != beat.hears:
            self.changed = True
            self._links[peer] = beat.hears
        known = self._beats.get(beat.key)
        if peer not in self._heard or beat.key not in self._heard:
            return []
        if direct:
            self._direct[peer] = now
        if beat.table_id != self._status.table_id or (known and beat.order <= known.order):
            return []
        needy = self._deaf_to(beat.key, but={peer})
        # The link has proved who sent a direct beat; the signature is for those further on.
        if (needy or not direct) and not is_signed_by(beat.key, _DOMAIN, signed):
            raise Malformed("a heartbeat's signature is not valid")
        if len(self._away) == len(self._heard):
            self._wake(now)  # Everyone seemed away, so I was the one who was cut off.
        if beat.key in self._away or not known or self._news(known) != self._news(beat):
            self.changed = True
        self._beats[beat.key] = beat
        self._heard[beat.key] = now
        self._away.pop(beat.key, None)
        return [Send(other, codec.pack(["beat", signed])) for other in needy]

    def tick(self, now: float) -> list[Send]:
        self._notice_sleep(now)
        for key, heard in self._heard.items():
            if now >= heard + AWAY_AFTER_S and key not in self._away:
                self._away[key] = heard
                self.changed = True
        hears = sorted(key[:_SHORT] for key, at in self._direct.items() if now < at + LINK_QUIET_S)
        if now < self._next_beat and hears == self._said_hears:
            return []
        self._next_beat = now + BEAT_EVERY_S
        self._said_hears = hears
        self._count += 1
        status = self._status
        head = [status.table_id, self._signer.key, status.incarnation, self._count]
        about = [self.addresses, hears[:20], status.head, status.attended, status.scripted]
        payload = codec.pack(head + about)
        frame = codec.pack(["beat", self._signer.sign(_DOMAIN, payload)])
        return [Send(peer, frame) for peer in self._links]

    def deadline(self) -> float:
        here = (at + AWAY_AFTER_S for key, at in self._heard.items() if key not in self._away)
        quiet = (at + LINK_QUIET_S for at in self._direct.values())
        return min([self._next_beat, *here, *(at for at in quiet if at > self._ticked)])

    def presence(self) -> Presence:
        self.changed = False
        attendance = self._status.taking_attendance
        wants_heads = self._status.watching or attendance
        beats = self._beats
        here = {key: beat for key, beat in beats.items() if key not in self._away}
        return Presence(
            away=dict(self._away),
            unattended=frozenset(key for key, beat in beats.items() if not beat.attended),
            addresses={key: beat.addresses for key, beat in beats.items()},
            deaf=frozenset((peer, key) for key in self._heard for peer in self._deaf_to(key)),
            heads={key: beat.head for key, beat in here.items() if wants_heads},
            heard_at={key: beat.heard_at for key, beat in here.items() if attendance},
            woke_at=self._woke_at,
            scripted=frozenset(key for key, beat in beats.items() if beat.scripted),
            incarnations={key: beat.order[0] for key, beat in beats.items()},
        )

    def _news(self, beat: _Beat) -> object:
        """The parts of a beat in which a change is worth waking the game for."""
        attendance = beat.heard_at if self._status.taking_attendance else None
        head = beat.head if self._status.watching else None
        return beat.order[0], beat.addresses, beat.attended, beat.scripted, head, attendance

    def _deaf_to(self, key: bytes, but: Collection[bytes] = ()) -> list[bytes]:
        """The linked peers that do not hear that laptop directly, and so need its beats relayed."""
        deaf = (peer for peer, hears in self._links.items() if key[:_SHORT] not in hears)
        return [peer for peer in deaf if peer != key and peer not in but]

    def _notice_sleep(self, now: float) -> None:
        if now - self._ticked > _ASLEEP_S:
            self._wake(now)
        self._ticked = now

    def _wake(self, now: float) -> None:
        """Silence counts only from my own waking."""
        self._heard = dict.fromkeys(self._heard, now)
        self._away = dict.fromkeys(self._away, now)
        self._woke_at = now
        self.changed = True
