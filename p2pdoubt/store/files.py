"""Writing to disk so that a crash, a power cut or a virus scanner costs nothing."""

import contextlib
import errno
import os
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import BinaryIO, TypeVar

NEWER = "was written by a newer p2pdoubt: upgrade to open it."

_Result = TypeVar("_Result")


class StoreError(Exception):
    """A file cannot be used. The text is one line that says which, why, and what to do."""


class BadFile(StoreError):
    """A file cannot be read, or does not hold what it should."""

    def __init__(self, path: Path, fault: str) -> None:
        super().__init__(f"{findable(path)} {fault}")
        self.fault = fault  # worded to follow the file's name


def findable(path: Path) -> Path:
    """The path as other programs see it. Python from the Microsoft Store redirects its writes."""
    return Path(os.path.realpath(path))


@contextlib.contextmanager
def opened(path: Path) -> Iterator[BinaryIO]:
    try:
        if path.exists() and not path.is_file():
            raise BadFile(path, "is not a file, but a folder or a device.")
        with path.open("rb") as file:
            yield file
    except OSError as error:
        raise BadFile(
            path, f"cannot be read ({error.strerror}): check its name and permissions."
        ) from None


def make_folder(folder: Path) -> None:
    folder.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    folder.mkdir(mode=0o700, exist_ok=True)


def replace_file(path: Path, parts: Iterable[bytes]) -> None:
    """Writes a file that only its owner can read. A crash leaves all of it or all of the old."""
    make_folder(path.parent)
    handle, temporary = tempfile.mkstemp(dir=path.parent, suffix=".tmp")
    try:
        with open(handle, "wb") as file:
            file.writelines(parts)
            file.flush()
            sync(handle)
        patiently(lambda: os.replace(temporary, path))
    finally:
        with contextlib.suppress(OSError):
            os.unlink(temporary)
    sync_folder(path.parent)


def patiently(action: Callable[[], _Result], seconds: float = 2.0) -> _Result:
    """Tries the action again for a while if it is refused.

    Windows refuses a file while anything has it open, as virus scanners do for a moment.
    """
    give_up_at = time.monotonic() + seconds
    while time.monotonic() < give_up_at:
        with contextlib.suppress(PermissionError):
            return action()
        time.sleep(0.05)
    return action()


def sync(handle: int) -> None:
    """Returns once the file would outlast a power cut."""
    if sys.platform == "darwin":
        import fcntl

        # On macOS, fsync stops at the drive's own cache. Network drives offer nothing better.
        with contextlib.suppress(OSError):
            fcntl.fcntl(handle, fcntl.F_FULLFSYNC)
            return
    os.fsync(handle)


def sync_folder(folder: Path) -> None:
    # Windows cannot open a folder, and needs no such step.
    with contextlib.suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            sync(handle)
        finally:
            os.close(handle)


def cannot_write(error: OSError, place: Path) -> StoreError:
    place = findable(place)
    if error.errno in (errno.ENOSPC, errno.EFBIG):
        return StoreError(f"The disk that holds {place} is full: free some space.")
    cause = error.strerror or "it failed"
    return StoreError(f"Cannot write to {place} ({cause}): choose another folder with --home.")
