"""msgpack with limits, and strict readers for what it gives back.

Each reader, such as `number` or `blob`, gives back its argument if that has the right type and
size. Otherwise it raises Malformed, and so does everything in `wire` that is built on them.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple, NoReturn

import msgpack

MAX_FRAME = 256 * 1024
MAX_MESSAGE = 96 * 1024
MAX_ITEMS = 256
_MAX_CONTAINERS = 512
_MAX_DEPTH = 6
_MAX_TEXT = 512


class Malformed(ValueError):
    """Bytes that are not what the protocol says. By themselves they prove nothing."""


class Newer(Malformed):
    """Bytes that need something which this release does not know. The cure is to upgrade."""


class Send(NamedTuple):
    """A packed frame, and the key of the laptop that it is for."""

    peer: bytes
    frame: bytes


def pack(value: object) -> bytes:
    packed: bytes = msgpack.packb(value)
    return packed


def unpack(data: bytes) -> Any:
    containers = 0

    def count(container: Any) -> Any:
        nonlocal containers
        containers += 1
        if containers > _MAX_CONTAINERS:
            raise Malformed("too many lists")
        return container

    if len(data) > MAX_FRAME:
        raise Malformed("too long")
    try:
        value = msgpack.unpackb(
            data,
            max_array_len=MAX_ITEMS,
            max_map_len=32,
            max_str_len=_MAX_TEXT,
            max_ext_len=0,
            ext_hook=_refuse_extension,
            list_hook=count,
            object_hook=count,
        )
    except (ValueError, TypeError, msgpack.UnpackException) as error:
        raise Malformed("not msgpack within the limits") from error
    _check_depth(value, _MAX_DEPTH)
    return value


def _refuse_extension(code: int, data: bytes) -> NoReturn:
    raise Malformed("an extension type")


def _check_depth(value: object, left: int) -> None:
    if isinstance(value, list | dict):
        if left == 0:
            raise Malformed("nested too deeply")
        inner = value.values() if isinstance(value, dict) else value
        for item in inner:
            _check_depth(item, left - 1)


def fields(value: object, count: int) -> Sequence[Any]:
    """The value, if it is a list of exactly `count` things."""
    if type(value) is not list or len(value) != count:
        raise Malformed(f"not a list of {count}")
    return value


def items(value: object, most: int = MAX_ITEMS) -> Sequence[Any]:
    """The value, if it is a list of no more than `most` things."""
    if type(value) is not list or len(value) > most:
        raise Malformed(f"not a list of at most {most}")
    return value


def number(value: object, below: int = 2**63) -> int:
    # True == 1, so the type is compared.
    if type(value) is not int or not 0 <= value < below:
        raise Malformed("not a whole number in range")
    return value


def flag(value: object) -> bool:
    if type(value) is not bool:
        raise Malformed("not true or false")
    return value


def blob(value: object, size: int | None = None) -> bytes:
    if type(value) is not bytes or (size is not None and len(value) != size):
        raise Malformed("not bytes of the right length")
    return value


def text(value: object) -> str:
    if type(value) is not str:
        raise Malformed("not text")
    return value
