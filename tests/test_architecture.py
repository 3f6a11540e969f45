"""The arrows between the packages, and what the pure ones may not touch."""

import ast
import graphlib
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

import p2pdoubt
from tests.processes import environment

SOURCE = Path(p2pdoubt.__file__).parent
CORE = ["rules", "protocol", "node"]
MAY_IMPORT = {
    "rules": [],
    "api": ["rules"],
    "protocol": ["rules", "api"],
    "node": ["rules", "api", "protocol", "bots"],
    "net": ["rules", "api", "protocol", "node"],
    "store": ["rules", "api", "protocol", "node"],
    "bots": ["rules", "api"],
    "programs": ["rules", "api", "bots"],
    "training": ["rules", "api", "bots", "programs"],
    "session": ["rules", "api"],
    "terminal": ["rules", "api", "session"],
    "web": ["rules", "api", "session"],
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


def imports_of(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from ((path.name, alias.name) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0
            yield from ((path.name, f"{node.module}.{alias.name}") for alias in node.names)


def imports(package):
    return [pair for path in (SOURCE / package).rglob("*.py") for pair in imports_of(path)]


@pytest.mark.parametrize("package", MAY_IMPORT)
def test_the_arrows(package):
    allowed = tuple(f"p2pdoubt.{name}." for name in [package, *MAY_IMPORT[package]])
    ours = [(file, name) for file, name in imports(package) if name.startswith("p2pdoubt.")]
    assert ours
    assert [(file, name) for file, name in ours if not f"{name}.".startswith(allowed)] == []


@pytest.mark.parametrize(
    ("part", "below"),
    [
        ("crypto", []),
        ("wire", ["crypto"]),
        ("ledger", ["crypto", "wire"]),
        ("poker", ["crypto", "wire"]),
    ],
)
def test_the_arrows_inside_the_protocol(part, below):
    names = (name for _, name in imports(f"protocol/{part}"))
    used = {name.split(".")[2] for name in names if name.startswith("p2pdoubt.protocol.")}
    assert used <= {part, *below}


@pytest.mark.parametrize("package", CORE)
def test_the_core_has_no_io_no_clock_and_no_weak_randomness(package):
    assert [pair for pair in imports(package) if pair[1].split(".")[0] in IMPURE] == []


def test_no_imports_form_a_circle():
    modules = {
        ".".join(path.relative_to(SOURCE.parent).with_suffix("").parts): path
        for path in SOURCE.rglob("*.py")
        if not path.name.startswith("__")
    }
    needs = {}
    for module, path in modules.items():
        names = {name for _, name in imports_of(path)}
        needs[module] = modules.keys() & (names | {name.rpartition(".")[0] for name in names})
    assert len(list(graphlib.TopologicalSorter(needs).static_order())) == len(modules)


def test_every_package_has_a_row_and_says_what_it_may_import():
    packages = {path.parent.name: path for path in SOURCE.glob("*/__init__.py")}
    assert packages.keys() == {*MAY_IMPORT, "app"}
    for package, allowed in MAY_IMPORT.items():
        about = ast.get_docstring(ast.parse(packages[package].read_text("utf-8")))
        named = set(re.findall(r"`(\w+)`", about[about.rindex("Imports") :]))
        assert named & MAY_IMPORT.keys() == set(allowed), package


def test_no_two_classes_share_a_name():
    # An intent is always written with its module, as `do.Doubt`.
    paths = (path for path in SOURCE.rglob("*.py") if path.name != "intents.py")
    trees = (ast.parse(path.read_text("utf-8")) for path in paths)
    names = Counter(
        node.name for tree in trees for node in tree.body if isinstance(node, ast.ClassDef)
    )
    assert [name for name, count in names.items() if count > 1 and name[0] != "_"] == []


def test_only_the_group_and_the_sealed_link_know_the_curve_library():
    users = {file for file, name in imports("") if name.startswith("nacl")}
    assert users == {"group.py", "sealing.py"}


def test_help_imports_nothing_heavy():
    code = "import sys, p2pdoubt; p2pdoubt.main(['--help']); print(*sys.modules, file=sys.stderr)"
    run = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, env=environment()
    )
    assert "usage: p2pdoubt" in run.stdout
    heavy = {"asyncio", "cryptography", "msgpack", "nacl", "prompt_toolkit", "ssl", "zeroconf"}
    assert not heavy & set(run.stderr.split())
