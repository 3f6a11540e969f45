"""The protocol's notation: hashes, points, signatures, and what counts as msgpack."""

import hashlib
from functools import cache, reduce

import msgpack
from nacl import bindings as sodium

PREFIX = b"p2pdoubt/1/"
Q = 2**252 + 27742317777372353535851937790883648493
G = bytes.fromhex("58" + "66" * 31)
IDENTITY = b"\x01" + bytes(31)


class Damaged(Exception):
    """The bytes are no record, and prove nothing against anyone. The argument is the reason."""


class Newer(Exception):
    """Only a later version can judge the record."""


class Invalid(Exception):
    """A signed message breaks the protocol. The argument is the reason."""


def require(condition, fault):
    if not condition:
        raise fault


def u(bits, value):
    return value.to_bytes(bits // 8, "big")


def F(*parts):
    return b"".join(u(32, len(part)) + part for part in parts)


def H(label, *parts):
    return hashlib.sha256(F(PREFIX + label, *parts)).digest()


def split(data, size):
    return [data[at : at + size] for at in range(0, len(data), size)]


def is_number(value, least=0, most=2**63 - 1):
    return type(value) is int and least <= value <= most


def is_bin(value, size=None):
    return type(value) is bytes and size in (None, len(value))


def is_array(value, size=None):
    return type(value) is list and size in (None, len(value))


def unpack(data, fault):
    """Decodes msgpack within the protocol's limits, or raises `fault`."""

    def refuse(*extension):
        raise fault

    try:
        value = msgpack.unpackb(
            data, max_array_len=256, max_map_len=32, max_str_len=512, max_ext_len=0, ext_hook=refuse
        )
    except (ValueError, TypeError, msgpack.UnpackException) as error:
        raise fault from error
    level, depth, containers = [value], 0, 0
    while level := [item for item in level if type(item) in (list, dict)]:
        depth, containers = depth + 1, containers + len(level)
        level = [part for item in level for part in (item.values() if type(item) is dict else item)]
    require(depth <= 6 and containers <= 512, fault)
    return value


def scalar(value):
    return (value % Q).to_bytes(32, "little")


def little(data):
    return int.from_bytes(data, "little")


def is_scalar(data):
    return len(data) == 32 and little(data) < Q


@cache
def is_point(data):
    return len(data) == 32 and sodium.crypto_core_ed25519_is_valid_point(data)


def times(c, point):
    c %= Q
    # libsodium refuses the identity, as a factor and as a product.
    if c == 0 or point == IDENTITY:
        return IDENTITY
    if c == 1:
        return point
    if c == Q - 1:
        return sodium.crypto_core_ed25519_sub(IDENTITY, point)
    if point == G:
        return sodium.crypto_scalarmult_ed25519_base_noclamp(scalar(c))
    return sodium.crypto_scalarmult_ed25519_noclamp(scalar(c), point)


def total(terms):
    """Σ c·P over pairs (c, P)."""
    return reduce(sodium.crypto_core_ed25519_add, (times(*term) for term in terms), IDENTITY)


@cache
def generator(i):
    seed = hashlib.sha256(PREFIX + b"generator" + u(32, i)).digest()
    return sodium.crypto_core_ed25519_from_uniform(seed)


def com(values, r):
    """The terms of a commitment, for `total`."""
    return [(value, generator(i)) for i, value in enumerate([r, *values])]


def turned_down(face, key):
    """A face-down card is the 64 bytes A ‖ B."""
    return G + total([(face + 1, G), (1, key)])


@cache
def is_signed(domain, key, signed):
    R, S, payload = signed[:32], little(signed[32:64]), signed[64:]
    k = little(hashlib.sha512(R + key + PREFIX + domain + b"\0" + payload).digest())
    return is_point(key) and is_scalar(signed[32:64]) and total([(S, G), (-k, key)]) == R
