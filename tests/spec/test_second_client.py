"""The second verifier reaches the product's verdict on the samples and on every vector."""

import ast
import json
import sys
from pathlib import Path

import pytest

from . import proofs
from .notation import G, generator, is_point, is_scalar, is_signed, scalar, times
from .records import judge

SAMPLES = Path(__file__).parents[1] / "samples"
VECTORS = Path(__file__).parents[1] / "vectors"

SAMPLE_VERDICTS = {
    "record-1": {
        "verdict": "finished",
        "head": "b46aecb12601140bbf616ba6eda48fc6e2b031e4ba59fc9df721d0e81670b4dd",
        "places": [2, 1, 0, 3],
        "plays": 14,
        "words": "atlas-waffle-spider-curtain",
        "removed": [3],
        "countersigned": [0, 1, 2],
    },
    "record-1-cheat": {
        "verdict": "cheat",
        "seat": 1,
        "reason": "two-messages",
        "head": "d2b862169fe1cc8bf0fa4c8438dade243d38480f1a21db2bee80419abc095f41",
        "places": [2, 0, 1],
        "plays": 1,
        "words": "oasis-raven-dinner-honey",
    },
    "record-2": {
        "verdict": "finished",
        "head": "1af454409ba4e69cd6f859da5d92e02413379a6fcb64b12ca9918fe1c284d59d",
        "places": [1, 0],
        "plays": 1,
        "words": "fiddle-cricket-ticket-pigeon",
        "countersigned": [0, 1],
    },
}


@pytest.mark.parametrize("name", SAMPLE_VERDICTS)
def test_a_sample_verifies_by_the_documents_alone(name):
    verdict = judge((SAMPLES / f"{name}.p2pdoubt").read_bytes())
    assert {key: verdict.get(key) for key in SAMPLE_VERDICTS[name]} == SAMPLE_VERDICTS[name]


def test_the_verifier_imports_nothing_else_of_ours():
    imported = set()
    for module in Path(__file__).parent.glob("*.py"):
        for node in ast.walk(ast.parse(module.read_bytes())):
            if isinstance(node, ast.Import):
                imported |= {alias.name.split(".")[0] for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and node.level != 1:
                imported.add("." * node.level or node.module.split(".")[0])
    assert imported - sys.stdlib_module_names == {"msgpack", "nacl", "pytest"}


def each_case(name):
    vectors = json.loads((VECTORS / f"{name}.json").read_text(encoding="utf-8"))
    assert vectors["format"] == 1 and vectors["cases"]
    return pytest.mark.parametrize("case", vectors["cases"], ids=lambda case: case["name"])


def context_of(case):
    game, number, head, author = (case["context"][k] for k in ("game", "round", "head", "author"))
    return proofs.context(bytes.fromhex(game), number, bytes.fromhex(head), author)


def assert_fault(case, fault):
    assert (fault is None, fault) == (case["valid"], case.get("reason"))


@each_case("generators")
def test_generators(case):
    index = case["index"]
    point = {"generator": generator(index), "card": times(index + 1, G)}[case["kind"]]
    assert point.hex() == case["point"]


@each_case("encodings")
def test_encodings(case):
    if case["kind"] == "signature":
        key, signed = bytes.fromhex(case["key"]), bytes.fromhex(case["signed"])
        checks = {
            "point": is_point(key),
            "signature": is_signed(case["domain"].encode(), key, signed),
        }
    else:
        data, is_valid = bytes.fromhex(case["bytes"]), {"point": is_point, "scalar": is_scalar}
        checks = {"length": len(data) == 32, case["kind"]: is_valid[case["kind"]](data)}
    assert_fault(case, next((reason for reason, passed in checks.items() if not passed), None))


@each_case("transcripts")
def test_transcripts(case):
    written = "".join(s["data"] for s in case["steps"] if s["step"] in ("points", "scalars"))
    transcript = proofs.Transcript(context_of(case), bytes.fromhex(written))
    for step in case["steps"]:
        if step["step"] == "absorb":
            transcript.absorb(step["label"].encode(), bytes.fromhex(step["data"]))
        elif step["step"] == "challenge":
            assert scalar(transcript.challenge(step["label"].encode())).hex() == step["gives"]
        else:
            transcript.read(step["step"].encode(), len(step["data"]) // 64)


CLAIMS = {
    "key": (proofs.key, ["key"]),
    "shares": (proofs.shares, ["key", "cards", "shares"]),
    "show": (proofs.show, ["key", "cards", "faces"]),
    "lack": (proofs.lack, ["key", "cards", "faces"]),
    "hand-over": (proofs.hand_over, ["key", "to", "before", "after"]),
    "shuffle": (proofs.shuffle, ["key", "commitment", "before", "after"]),
    "opening-shuffle": (proofs.opening_shuffle, ["key", "commitment", "faces", "after"]),
}


@each_case("proofs")
def test_proofs(case):
    claim, names = CLAIMS[case["kind"]]
    given = case["statement"]
    statement = [tuple(given[n]) if n == "faces" else bytes.fromhex(given[n]) for n in names]
    received = b"".join(part for part in statement if type(part) is bytes)
    proof = bytes.fromhex(case["proof"])
    assert_fault(case, proofs.fault(claim, context_of(case), proof, *statement, received=received))


@pytest.mark.long
@each_case("records")
def test_records(case):
    verdict = judge((VECTORS / case["file"]).read_bytes())
    assert verdict == {key: value for key, value in case.items() if key not in ("name", "file")}
