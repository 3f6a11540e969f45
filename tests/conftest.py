import functools
import os
import shutil
import signal
import sys

import pytest

from tests import lan as namespaces
from tests import release
from tests.processes import Party

# A suite started in the background ignores Ctrl-C, and so would every game that it starts.
signal.signal(signal.SIGINT, signal.default_int_handler)


def need(reason):
    """Skips for that reason, if there is one. In CI on Linux nothing may skip."""
    if reason and os.environ.get("CI") and sys.platform == "linux":
        pytest.fail(reason)
    if reason:
        pytest.skip(reason)


def need_programs(*names):
    missing = [name for name in names if not shutil.which(name)]
    need(missing and f"this test needs {', '.join(missing)}")


@pytest.fixture
def lan():
    need(namespaces.unavailable())
    lan = namespaces.Lan()
    yield lan
    lan.close()


@pytest.fixture
def faulty_lan(lan):
    need_programs("nft")
    return lan


def _party(folder, lan):
    party = Party(folder, lan)
    yield party
    party.close()
    assert party.faults() == []


@pytest.fixture
def party(tmp_path, lan):
    yield from _party(tmp_path, lan)


@pytest.fixture
def loopback(tmp_path):
    yield from _party(tmp_path, None)


@pytest.fixture(scope="session")
def released(tmp_path_factory):
    """Gives the command of an earlier release, for a Party to run as its `program`."""

    @functools.cache
    def command(version):
        if not release.in_history(version):
            pytest.skip(f"{version} comes from the repository's history, which is not here")
        return release.install(version, tmp_path_factory.mktemp("released"))

    return command


@pytest.fixture(params=release.COMMITS)
def each_release(request, released):
    return released(request.param)
