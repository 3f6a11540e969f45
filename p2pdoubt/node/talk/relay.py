"""Carries remarks: signs mine, checks others' for replay and floods, and relays like heartbeats."""

from collections.abc import Collection, Container
from dataclasses import dataclass

from p2pdoubt.api.rate_limit import RateLimit
from p2pdoubt.node.effects import Credentials
from p2pdoubt.protocol.crypto.signing import Signer
from p2pdoubt.protocol.wire.codec import Send
from p2pdoubt.protocol.wire.remarks import Body, PauseChange, Remark

_MOST_REMEMBERED = 256


@dataclass(frozen=True)
class Audience:
    """The laptops that are within earshot now, each named by its key."""

    members: frozenset[bytes]
    listeners: Collection[bytes]  # linked, and at this table
    deaf: Container[tuple[bytes, bytes]]  # a listener, and a member that it cannot hear
    private: bool


class Relay:
    """It decides which remarks are heard and who is sent them, whatever they say."""

    def __init__(self, credentials: Credentials) -> None:
        self._credentials = credentials
        self._signer = Signer(credentials.identity_seed)
        self.key = self._signer.key
        self._count = 0
        self._latest: dict[tuple[bytes, type], tuple[int, int]] = {}
        self._from_members = RateLimit(burst=60, each_s=0.03)
        # Keys cost nothing, so all who have no seat share one ration.
        self._from_outsiders = RateLimit(burst=20, each_s=0.1)
        self._sends: list[Send] = []

    def take(self) -> list[Send]:
        sends = self._sends
        self._sends = []
        return sends

    def announce(self, body: Body, audience: Audience, name: str = "") -> Remark:
        self._count += 1
        mine = self._credentials
        signer = self._signer
        order = mine.incarnation, self._count
        remark = Remark(mine.table_id, signer.key, order, name, body).sign(signer)
        self._is_news(remark, audience)
        self.pass_on(remark, audience.listeners)
        return remark

    def pass_on(self, remark: Remark, peers: Collection[bytes]) -> None:
        frame = remark.frame
        self._sends += (Send(peer, frame) for peer in peers)

    def hear(self, peer: bytes, signed: bytes, audience: Audience, now: float) -> Remark | None:
        """Reads a remark and passes it on, or gives None if it is not to be heeded.

        It raises Malformed for one that is badly formed or signed.
        """
        remark = Remark.read(signed)
        members = audience.members
        author = remark.key
        is_member = remark.key in members
        is_direct = author == peer and peer in audience.listeners
        if remark.table_id != self._credentials.table_id or not (is_direct or peer in members):
            return None
        if isinstance(remark.body, PauseChange):
            # A pause is state and is repeated, so it is never rationed, nor dropped as old.
            return remark if is_member else None
        if (audience.private and not is_member) or not self._is_news(remark, audience):
            return None
        if is_member:
            is_within_its_ration = self._from_members.take(author, now)
        else:
            is_within_its_ration = self._from_outsiders.take(None, now)
        if not is_within_its_ration:
            return None
        if self.key in members:
            # Heartbeats say who cannot hear a member. Who cannot hear an outsider is not known.
            others = [other for other in audience.listeners if other not in (peer, author)]
            if is_member:
                self.pass_on(
                    remark, [other for other in others if (other, author) in audience.deaf]
                )
            elif is_direct:
                self.pass_on(remark, others)
        return remark

    def _is_news(self, remark: Remark, audience: Audience) -> bool:
        # Each kind is counted apart, so that one which came by a slow way is not lost.
        stream = remark.key, type(remark.body)
        if remark.order <= self._latest.get(stream, (-1, -1)):
            return False
        self._latest[stream] = remark.order
        if len(self._latest) > _MOST_REMEMBERED:
            del self._latest[next(old for old in self._latest if old[0] not in audience.members)]
        return True
