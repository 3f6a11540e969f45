"""The prime-order subgroup of edwards25519. Only this file knows the library.

libsodium's multiplication refuses the zero scalar, the identity and all that is not in the
subgroup. Its addition refuses points off the curve, but takes the curve's other points and
encodings that are not canonical. So a point from outside is validated, or multiplied, before
anything is added to it.
"""

import hashlib
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache, reduce
from typing import TypeVar

from nacl import bindings as sodium
from nacl._sodium import ffi, lib  # type: ignore[import-not-found, import-untyped, unused-ignore]

Point = bytes
Scalar = int

SIZE = 32
ORDER = 2**252 + 27742317777372353535851937790883648493
IDENTITY: Point = b"\x01" + bytes(31)
BASE: Point = b"\x58" + b"\x66" * 31

_ZERO = bytes(SIZE)
_C_POINT = ffi.typeof("unsigned char[32]")
_ITEMS_WORTH_A_THREAD = 16
# Only half the cores are used: two threads of one core would burn twice the CPU and gain little.
_THREADS = min(4, (os.cpu_count() or 1) // 2)

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")


class BadProof(ValueError):
    """Bytes that are no point, no scalar or no proof of the statement."""


def decode_point(data: bytes) -> Point:
    """Accepts only the canonical encoding of a subgroup point other than the identity."""
    if len(data) != SIZE or not sodium.crypto_core_ed25519_is_valid_point(data):
        raise BadProof("a point is not in the group")
    return data


def decode_points(data: Sequence[bytes]) -> list[Point]:
    return spread(decode_point, data)


def decode_scalar(data: bytes) -> Scalar:
    value = int.from_bytes(data, "little")
    if len(data) != SIZE or value >= ORDER:
        raise BadProof("a scalar is not canonical")
    return value


def encode_scalar(value: Scalar) -> bytes:
    return (value % ORDER).to_bytes(SIZE, "little")


def add(left: Point, right: Point) -> Point:
    return _call(lib.crypto_core_ed25519_add, left, right)


def subtract(left: Point, right: Point) -> Point:
    return _call(lib.crypto_core_ed25519_sub, left, right)


def total(points: Iterable[Point]) -> Point:
    rest = (point for point in points if point != IDENTITY)
    return reduce(add, rest, next(rest, IDENTITY))


def multiply(scalar: Scalar, point: Point = BASE) -> Point:
    factor = encode_scalar(scalar)
    if factor == _ZERO or point == IDENTITY:
        return IDENTITY
    if point == BASE:
        return sodium.crypto_scalarmult_ed25519_base_noclamp(factor)
    return _call(lib.crypto_scalarmult_ed25519_noclamp, factor, point)


def _call(function: Callable[[object, bytes, bytes], int], left: bytes, right: bytes) -> Point:
    """Calls libsodium directly, since PyNaCl's wrappers would add a twentieth to the deal."""
    result = ffi.new(_C_POINT)
    if len(left) != SIZE or len(right) != SIZE or function(result, left, right) != 0:
        raise BadProof("a point is not in the group")
    point: Point = ffi.buffer(result)[:]
    return point


def combine(scalars: Mapping[Point, Scalar]) -> Point:
    """The sum of each point times its scalar."""
    terms = [
        (factor, point)
        for point, scalar in scalars.items()
        if point not in (BASE, IDENTITY) and (factor := encode_scalar(scalar)) != _ZERO
    ]
    return total([multiply(scalars.get(BASE, 0)), *_in_parts(_sum_of_multiples, terms)])


def _sum_of_multiples(terms: Sequence[tuple[bytes, Point]]) -> Point:
    """Most of the deal is this loop, so it stays in two buffers and calls nothing of ours."""
    result = ffi.new(_C_POINT, IDENTITY)
    multiple = ffi.new(_C_POINT)
    times = lib.crypto_scalarmult_ed25519_noclamp
    plus = lib.crypto_core_ed25519_add
    for factor, point in terms:
        if len(point) != SIZE or times(multiple, factor, point) or plus(result, result, multiple):
            raise BadProof("a point is not in the group")
    return bytes(ffi.buffer(result))


def spread(work: Callable[[_Item], _Result], items: Sequence[_Item]) -> list[_Result]:
    """Does what `map` does, over several cores."""
    parts = _in_parts(lambda part: [work(item) for item in part], items)
    return [result for part in parts for result in part]


def _in_parts(work: Callable[[Sequence[_Item]], _Result], items: Sequence[_Item]) -> list[_Result]:
    """Gives each thread a slice of the items. That helps because libsodium drops the GIL."""
    count = min(len(items) // _ITEMS_WORTH_A_THREAD, _THREADS)
    if count < 2:
        return [work(items)]
    parts = (items[len(items) * i // count : len(items) * (i + 1) // count] for i in range(count))
    with ThreadPoolExecutor(count) as pool:
        return list(pool.map(work, parts))


@cache
def generator(index: int) -> Point:
    """A point hashed to the curve, so that nobody knows how it relates to another or the base."""
    digest = hashlib.sha256(b"p2pdoubt/1/generator" + index.to_bytes(4, "big")).digest()
    return sodium.crypto_core_ed25519_from_uniform(digest)
