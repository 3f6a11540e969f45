"""I Doubt It for friends on one Wi-Fi, with no server and nobody trusted.

The public API is `__all__` here, the command line and its JSON lines. Every submodule is private,
and may change in any release.

To read the code, begin with `docs/architecture.md`, and then with the package `app`, which joins
all the others.
"""

import sys
from typing import TYPE_CHECKING

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit(
        "p2pdoubt needs Python 3.11 or later: install uv (https://docs.astral.sh/uv/) and run"
        " `uv tool install .` in the game's folder, which fetches such a Python."
    )

if TYPE_CHECKING:
    from p2pdoubt.app.cli import main
    from p2pdoubt.app.verdict import RecordError, Verdict, verify

# A build runs this file to read the version, so pip too tells of a Python that is too old.
__version__ = "0.4.0"
__all__ = ["RecordError", "Verdict", "__version__", "main", "verify"]


def __getattr__(name: str) -> object:
    # Each public name is imported on first use, so that `--help` loads nothing it does not need.
    if name not in __all__:
        raise AttributeError(f"module 'p2pdoubt' has no attribute {name!r}")
    from importlib import import_module

    module = "p2pdoubt.app.cli" if name == "main" else "p2pdoubt.app.verdict"
    return getattr(import_module(module), name)
