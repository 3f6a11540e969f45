"""The arrows between the packages, and what the pure ones may not touch."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest

import p2pdoubt
from tests.processes import environment

SOURCE = Path(p2pdoubt.__file__).parent
CORE = ["rules", "crypto", "wire", "ledger", "poker", "table"]
MAY_IMPORT = {
    "rules": [],
    "crypto": [],
    "api": ["rules"],
    "wire": ["rules", "crypto", "api"],
    "ledger": ["crypto", "wire"],
    "poker": ["rules", "crypto", "api", "wire"],
    "table": ["rules", "crypto", "api", "wire", "ledger", "poker"],
    "net": ["rules", "crypto", "api", "wire", "table"],
    "store": ["rules", "crypto", "api", "wire", "table"],
    "bots": ["rules", "api"],
    "programs": ["rules", "api", "bots"],
    "training": ["rules", "api", "bots", "programs"],
    "ui": ["rules", "api"],
}
IMPURE = {
    "asyncio",
    "datetime",
    "io",
    "logging",
    "pathlib",
    "random",
    "socket",
    "ssl",
    "sys",
    "time",
}


def imports(package):
    for path in (SOURCE / package).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Import):
                yield from ((path.name, alias.name) for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                assert node.level == 0
                yield from ((path.name, f"{node.module}.{alias.name}") for alias in node.names)


@pytest.mark.parametrize("package", MAY_IMPORT)
def test_the_arrows(package):
    allowed = tuple(f"p2pdoubt.{name}." for name in [package, *MAY_IMPORT[package]])
    ours = [(file, name) for file, name in imports(package) if name.startswith("p2pdoubt.")]
    assert ours
    assert [(file, name) for file, name in ours if not f"{name}.".startswith(allowed)] == []


@pytest.mark.parametrize("package", CORE)
def test_the_core_has_no_io_no_clock_and_no_weak_randomness(package):
    assert [pair for pair in imports(package) if pair[1].split(".")[0] in IMPURE] == []


def test_one_file_knows_the_curve_library():
    assert {file for file, name in imports("") if name.startswith("nacl")} == {"group.py"}


def test_help_imports_nothing_heavy():
    code = "import sys, p2pdoubt; p2pdoubt.main(['--help']); print(*sys.modules, file=sys.stderr)"
    run = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, env=environment()
    )
    assert "usage: p2pdoubt" in run.stdout
    heavy = {"asyncio", "cryptography", "msgpack", "nacl", "prompt_toolkit", "ssl", "zeroconf"}
    assert not heavy & set(run.stderr.split())
