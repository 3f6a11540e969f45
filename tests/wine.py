"""The Windows Python that `.ci/wine setup` installs."""

import os
from pathlib import Path

from tests.processes import ROOT

SCRIPT = str(ROOT / ".ci" / "wine")
COMMAND = [SCRIPT, "python", "-m", "p2pdoubt"]


def is_set_up():
    cache = os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache"
    return Path(cache, "p2pdoubt-wine", "ready").exists()
