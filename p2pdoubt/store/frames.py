"""What journals and records share: a first line with the version, then checksummed frames."""

import re
import struct
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from p2pdoubt.protocol.wire.codec import MAX_FRAME
from p2pdoubt.store.files import NEWER, BadFile

SAVED_AS_TEXT = "was saved as text, which changed its bytes: ask for it again, as an attachment."

_FRAME_HEAD = struct.Struct(">II")  # length; CRC-32 of the length and the data
_ARCHIVES = (b"PK\x03\x04", b"\x1f\x8b", b"7z\xbc\xaf", b"Rar!", b"\xfd7zXZ", b"BZh")


class Damaged(ValueError):
    """A file's frames cannot be read. The text is the cause, as in "it is cut short"."""


def first_line(kind: str, version: int) -> bytes:
    return f"p2pdoubt {kind} {version}\n".encode()


def read_first_line(file: BinaryIO, kind: str, newest: int, path: Path) -> int:
    """Gives the file's version, or raises BadFile if it is too new or of another kind."""
    start = file.read(64)
    found = re.match(rf"p2pdoubt {kind} ([1-9]\d{{0,5}})\n".encode(), start)
    if not found:
        raise BadFile(path, _what_it_is(start, kind))
    if int(found[1]) > newest:
        raise BadFile(path, NEWER)
    file.seek(found.end())
    return int(found[1])


def _what_it_is(start: bytes, kind: str) -> str:
    if not start:
        return "is empty: copy it again."
    if start.startswith(_ARCHIVES):
        return "is a zip file or another archive: unpack it, and use the file inside."
    # An editor may have changed the line ends, added a byte-order mark, or saved it as UTF-16.
    if re.search(rf"p2pdoubt {kind} [1-9]\d*\s".encode(), start.replace(b"\0", b"")):
        return SAVED_AS_TEXT
    if kind == "record" and start.startswith(b"p2pdoubt journal "):
        return "is a journal, not a record: it holds a seat's secrets, so do not pass it on."
    return f"is not a p2pdoubt {kind}, or its start is damaged."


def frame(data: bytes) -> bytes:
    return _FRAME_HEAD.pack(len(data), _checksum(data)) + data


def read_frames(file: BinaryIO) -> Iterator[bytes]:
    while head := file.read(_FRAME_HEAD.size):
        if len(head) < _FRAME_HEAD.size:
            raise Damaged("it is cut short")
        length, checksum = _FRAME_HEAD.unpack(head)
        if length > MAX_FRAME:
            raise Damaged("an entry is too long")
        data = file.read(length)
        if len(data) < length:
            raise Damaged("it is cut short")
        if _checksum(data) != checksum:
            raise Damaged("a checksum is wrong")
        yield data


def holds_a_frame(data: bytes) -> bool:
    """Whether a sound frame starts anywhere in these bytes."""
    for at in range(len(data) - _FRAME_HEAD.size):
        length, checksum = _FRAME_HEAD.unpack_from(data, at)
        start = at + _FRAME_HEAD.size
        if 0 < length <= MAX_FRAME and _checksum(data[start : start + length]) == checksum:
            return True
    return False


def _checksum(data: bytes) -> int:
    # The length is summed too, so that a run of zero bytes is no frame.
    return zlib.crc32(data, zlib.crc32(len(data).to_bytes(4, "big")))
