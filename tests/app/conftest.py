"""Runs a command in this process, with a scratch home."""

import pytest

import p2pdoubt


@pytest.fixture
def run(capsys, tmp_path):
    def run(*arguments):
        where = ["--home", str(tmp_path), "--interface", "127.0.0.1"]
        status = p2pdoubt.main([*where, *map(str, arguments)])
        return status, *capsys.readouterr()

    return run
