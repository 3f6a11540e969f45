"""The prime-order subgroup of edwards25519. Only this file knows the library.

libsodium's multiplication raises on the zero scalar and on the identity, and its addition checks
nothing. So every point from outside is validated before anything is added to it.
"""

import hashlib
import os
from collections.abc import Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from functools import cache, reduce

from nacl import bindings as sodium
from nacl.exceptions import RuntimeError as SodiumError

Point = bytes
Scalar = int

SIZE = 32
ORDER = 2**252 + 27742317777372353535851937790883648493
IDENTITY: Point = b"\x01" + bytes(31)
BASE: Point = b"\x58" + b"\x66" * 31

_TERMS_WORTH_A_THREAD = 200
_MOST_THREADS = 4


class BadProof(ValueError):
    """Bytes that are no point, no scalar or no proof of the statement."""


def decode_point(data: bytes) -> Point:
    """Accepts only the canonical encoding of a subgroup point other than the identity."""
    if len(data) != SIZE or not sodium.crypto_core_ed25519_is_valid_point(data):
        raise BadProof("a point is not in the group")
    return data


def decode_multiplicand(data: bytes) -> Point:
    """For a point whose first use is `multiply`, where libsodium makes the whole check anyway."""
    if len(data) != SIZE or data == IDENTITY:
        raise BadProof("a point is not in the group")
    return data


def decode_scalar(data: bytes) -> Scalar:
    value = int.from_bytes(data, "little")
    if len(data) != SIZE or value >= ORDER:
        raise BadProof("a scalar is not canonical")
    return value


def encode_scalar(value: Scalar) -> bytes:
    return (value % ORDER).to_bytes(SIZE, "little")


def add(left: Point, right: Point) -> Point:
    return sodium.crypto_core_ed25519_add(left, right)


def subtract(left: Point, right: Point) -> Point:
    return sodium.crypto_core_ed25519_sub(left, right)


def total(points: Iterable[Point]) -> Point:
    rest = iter(points)
    return reduce(add, rest, next(rest, IDENTITY))


def multiply(scalar: Scalar, point: Point = BASE) -> Point:
    if scalar % ORDER == 0 or point == IDENTITY:
        return IDENTITY
    if point == BASE:
        return sodium.crypto_scalarmult_ed25519_base_noclamp(encode_scalar(scalar))
    try:
        return sodium.crypto_scalarmult_ed25519_noclamp(encode_scalar(scalar), point)
    except SodiumError:
        raise BadProof("a point is not in the group") from None


def combine(scalars: Mapping[Point, Scalar]) -> Point:
    """The sum of each point times its scalar. libsodium drops the GIL, so cores can share it."""
    terms = [(point, scalar) for point, scalar in scalars.items() if scalar % ORDER]
    shares = min(len(terms) // _TERMS_WORTH_A_THREAD, _MOST_THREADS)
    if shares >= 2:
        # Half the cores: two threads of one core would burn twice the CPU and gain little.
        shares = min(shares, (os.cpu_count() or 1) // 2)
    if shares < 2:
        return _sum_terms(terms)
    with ThreadPoolExecutor(shares) as pool:
        return total(pool.map(_sum_terms, (terms[i::shares] for i in range(shares))))


def _sum_terms(terms: list[tuple[Point, Scalar]]) -> Point:
    return total(multiply(scalar, point) for point, scalar in terms)


@cache
def generator(index: int) -> Point:
    """Hashed to the curve, so that nobody knows a relation among these and the base."""
    digest = hashlib.sha256(b"p2pdoubt/1/generator" + index.to_bytes(4, "big")).digest()
    return sodium.crypto_core_ed25519_from_uniform(digest)
