"""The Fiat-Shamir transcript, and the proof as the bytes that pass through it.

A prover writes and a verifier reads in the same order, and both absorb as they go. So no part of
a proof can be left out of the challenges that follow it.
"""

import hashlib
from collections.abc import Iterable

from p2pdoubt.protocol.crypto import group
from p2pdoubt.protocol.crypto.group import BadProof, Point, Scalar


def framed(*parts: bytes) -> bytes:
    """The parts end to end, each after its length, so that they can be split in only one way."""
    return b"".join([len(part).to_bytes(4, "big") + part for part in parts])


def digest(label: str, *parts: bytes) -> bytes:
    return hashlib.sha256(framed(b"p2pdoubt/1/" + label.encode(), *parts)).digest()


class Transcript:
    """A running hash of all that a proof has said, from which its challenges are drawn."""

    def __init__(self, context: bytes) -> None:
        """`context` says where the proof stands: game, round, head, author and slot."""
        self._hash = hashlib.sha512()
        self.absorb("p2pdoubt/1/proof", context)

    def absorb(self, label: str, data: bytes) -> None:
        self._hash.update(framed(label.encode(), data))

    def challenge(self, label: str) -> Scalar:
        self.absorb("challenge", label.encode())
        return 1 + int.from_bytes(self._hash.digest(), "little") % (group.ORDER - 1)


class ProofWriter(Transcript):
    """The prover's transcript. What it writes gathers in `proof`."""

    proof = b""

    def write_points(self, points: Iterable[Point]) -> None:
        self._write("points", b"".join(points))

    def write_scalars(self, scalars: Iterable[Scalar]) -> None:
        self._write("scalars", b"".join(map(group.encode_scalar, scalars)))

    def _write(self, label: str, data: bytes) -> None:
        self.absorb(label, data)
        self.proof += data


class ProofReader(Transcript):
    """The verifier's transcript. It raises BadProof at anything that is out of shape."""

    def __init__(self, context: bytes, proof: bytes) -> None:
        super().__init__(context)
        self._unread = proof

    def read_points(self, count: int) -> list[Point]:
        return group.decode_points(self._read("points", count))

    def read_scalars(self, count: int) -> list[Scalar]:
        return [group.decode_scalar(item) for item in self._read("scalars", count)]

    def finish(self) -> None:
        if self._unread:
            raise BadProof("the proof is too long")

    def _read(self, label: str, count: int) -> list[bytes]:
        size = count * group.SIZE
        data = self._unread[:size]
        self._unread = self._unread[size:]
        if len(data) < size:
            raise BadProof("the proof is too short")
        self.absorb(label, data)
        return split(data)


def split(data: bytes) -> list[bytes]:
    """The bytes cut into pieces, each the size of a point or a scalar."""
    return [data[at : at + group.SIZE] for at in range(0, len(data), group.SIZE)]
