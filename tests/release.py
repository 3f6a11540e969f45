"""Earlier releases, taken from the repository's history, to make what today's code must open."""

import io
import shutil
import subprocess
import sys
import zipfile

from tests.processes import ROOT

COMMITS = {
    "0.1.0": "c5a388e4731ec659616feae0f45c6e076baad1d0",
    "0.2.0": "027711f76cd9d011dfeed18d2c0cddcd58e08bf9",
    "0.3.0": "0673c4ac5001f0cc826af796dea7324fcb1981e4",
}


def in_history(version="0.1.0"):
    look_up = ["git", "cat-file", "-e", COMMITS[version]]
    return (
        shutil.which("git") is not None
        and subprocess.run(look_up, cwd=ROOT, capture_output=True).returncode == 0
    )


def install(version, folder):
    """Gives the command that runs it. It is plain Python, and shares today's libraries."""
    archive = ["git", "archive", "--format=zip", COMMITS[version], "p2pdoubt"]
    packed = subprocess.run(archive, cwd=ROOT, capture_output=True, check=True).stdout
    zipfile.ZipFile(io.BytesIO(packed)).extractall(folder)
    # Python puts a folder that it runs first on the path, ahead of today's code.
    shutil.copy(folder / "p2pdoubt" / "__main__.py", folder)
    return [sys.executable, str(folder)]
