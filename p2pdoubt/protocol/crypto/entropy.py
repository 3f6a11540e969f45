"""Where secrets come from."""

import hashlib
import itertools
import secrets
from collections.abc import Callable

from p2pdoubt.protocol.crypto.group import ORDER, Scalar
from p2pdoubt.protocol.crypto.transcript import framed

Entropy = Callable[[int], bytes]  # gives that many random bytes

# Fresh randomness always comes from the system, except in tests.
SYSTEM: Entropy = secrets.token_bytes


def derived(seed: bytes, *purpose: bytes) -> Entropy:
    """A repeatable stream from a secret seed, so that the journal need hold only the seed."""
    prefix = framed(b"p2pdoubt/1/derive", seed, *purpose)
    counter = itertools.count()
    return lambda size: hashlib.shake_256(prefix + next(counter).to_bytes(8, "big")).digest(size)


def below(entropy: Entropy, bound: int) -> int:
    # 512 bits leave a bias that cannot be measured.
    return int.from_bytes(entropy(64), "little") % bound


def scalar(entropy: Entropy) -> Scalar:
    return 1 + below(entropy, ORDER - 1)


def scalars(entropy: Entropy, count: int) -> list[Scalar]:
    return [scalar(entropy) for _ in range(count)]


def permutation(entropy: Entropy, count: int) -> list[int]:
    order = list(range(count))
    for last in range(count - 1, 0, -1):
        other = below(entropy, last + 1)
        order[last], order[other] = order[other], order[last]
    return order
