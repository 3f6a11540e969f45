"""Writing to disk, as Windows and macOS do it."""

import errno
import os
import sys
from types import SimpleNamespace

import pytest

from p2pdoubt.store import files, records


def test_a_file_that_a_scanner_holds_for_a_moment_is_replaced(tmp_path, monkeypatch):
    refusals = [PermissionError()] * 2
    replace_now = os.replace

    def replace_when_free(source, target):
        if refusals:
            raise refusals.pop()
        replace_now(source, target)

    monkeypatch.setattr(os, "replace", replace_when_free)
    files.replace_file(tmp_path / "file", [b"whole"])
    assert (tmp_path / "file").read_bytes() == b"whole"


@pytest.mark.parametrize(("offered", "calls"), [(True, ["full"]), (False, ["full", "plain"])])
def test_macos_is_asked_to_flush_the_drive_too(monkeypatch, offered, calls):
    made = []

    def control(handle, request):
        made.append({51: "full"}[request])
        if not offered:
            raise OSError(errno.ENOTSUP, "a network drive")

    with monkeypatch.context() as macos:
        macos.setitem(sys.modules, "fcntl", SimpleNamespace(fcntl=control, F_FULLFSYNC=51))
        macos.setattr(os, "fsync", lambda handle: made.append("plain"))
        macos.setattr(sys, "platform", "darwin")
        files.sync(9)
    assert made == calls


def test_paths_are_printed_where_the_stores_python_really_puts_them(tmp_path, monkeypatch):
    with monkeypatch.context() as store:
        store.setattr(os.path, "realpath", lambda path: str(path).replace("Local", "LocalCache"))
        home = tmp_path / "Local"
        printed = [
            records.save(home, bytes(32), b"roster", []),
            files.cannot_write(OSError(errno.ENOSPC, "full"), home),
            files.BadFile(home / "file", "is damaged."),
        ]
    assert all("LocalCache" in str(each) for each in printed)
