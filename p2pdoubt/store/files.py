"""What journals and records share: a first line with the version, then checksummed frames."""

import contextlib
import errno
import os
import re
import struct
import tempfile
import time
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import BinaryIO

from p2pdoubt.wire.codec import MAX_FRAME

_FRAME_HEAD = struct.Struct(">II")  # length; CRC-32 of the length and the data
_REPLACE_RETRIES = 20


class StoreError(Exception):
    """The text is one line that says what is wrong with which file, and what to do."""


class BadFile(StoreError):
    def __init__(self, path: Path, fault: str) -> None:
        super().__init__(f"{path} {fault}")
        self.fault = fault  # worded to follow the file's name


class Damaged(ValueError):
    pass


def first_line(kind: str, version: int) -> bytes:
    return f"p2pdoubt {kind} {version}\n".encode()


def read_first_line(file: BinaryIO, kind: str, newest: int, path: Path) -> int:
    """Gives the file's version."""
    found = re.fullmatch(rf"p2pdoubt {kind} ([1-9]\d{{0,5}})\n".encode(), file.readline(40))
    if not found:
        raise BadFile(path, f"is not a p2pdoubt {kind}, or its start is damaged.")
    if int(found[1]) > newest:
        raise BadFile(path, "was written by a newer p2pdoubt: upgrade to open it.")
    return int(found[1])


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
    # With the length, so that a run of zero bytes is no frame.
    return zlib.crc32(data, zlib.crc32(len(data).to_bytes(4, "big")))


def make_folder(folder: Path) -> None:
    folder.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    folder.mkdir(mode=0o700, exist_ok=True)


def replace_file(path: Path, parts: Iterable[bytes]) -> None:
    """All of the new file or all of the old, whatever happens, and for its owner alone."""
    make_folder(path.parent)
    handle, temporary = tempfile.mkstemp(dir=path.parent, suffix=".tmp")
    try:
        with open(handle, "wb") as file:
            file.writelines(parts)
            file.flush()
            os.fsync(handle)
        _replace_patiently(temporary, path)
    finally:
        Path(temporary).unlink(missing_ok=True)
    sync_folder(path.parent)


def _replace_patiently(source: str, target: Path) -> None:
    """Windows refuses while anything has either file open, as virus scanners do for a moment."""
    for _ in range(_REPLACE_RETRIES):
        with contextlib.suppress(PermissionError):
            return os.replace(source, target)
        time.sleep(0.1)
    os.replace(source, target)


def sync_folder(folder: Path) -> None:
    # Windows cannot open a folder, and needs no such step.
    with contextlib.suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)


def cannot_write(error: OSError, place: Path) -> StoreError:
    if error.errno in (errno.ENOSPC, errno.EFBIG):
        return StoreError(f"The disk that holds {place} is full: free some space.")
    cause = error.strerror or "it failed"
    return StoreError(f"Cannot write to {place} ({cause}): choose another folder with --home.")
