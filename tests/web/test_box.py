"""The page's own cryptography, against the published vectors and against the laptop's library."""

import json
import random
import subprocess

import pytest
from nacl import bindings

from p2pdoubt.web.server import page_files
from tests.conftest import need_programs

_RUNNER = """
const { source, calls } = JSON.parse(require("fs").readFileSync(0, "utf8"));
import(`data:text/javascript,${encodeURIComponent(source)}`).then((box) => {
    const results = calls.map(([name, ...inputs]) => {
        try {
            const bytes = inputs.map((hex) => Uint8Array.from(Buffer.from(hex, "hex")));
            return Buffer.from(box[name](...bytes)).toString("hex");
        } catch {
            return "refused";
        }
    });
    console.log(JSON.stringify(results));
});
"""
# From RFC 7748, sections 5.2 and 6.1, RFC 8439, section 2.5.2, and "Cryptography in NaCl".
ALICE = "77076d0a7318a57d3c16c17251b26645df4c2f87ebc0992ab177fba51db92c2a"
BOBS_KEY = "de9edb7d7b7dc1b4d35b61c2ece435373f8343c85b78674dadfc7e146f882b4f"
FIRST_KEY = "1b27556473e985d462cd51197a9a46c76009549eac6474f206c4ee0844f68389"
NONCE = "69696ee955b62b73cd62bda875fc73d68219e0036b7a0b37"
MESSAGE = (
    "be075fc53c81f2d5cf141316ebeb0c7b5228c52a4c62cbd44b66849b64244ffce5ecbaaf33bd751a1ac728d45e6c61"
    "296cdc3c01233561f41db66cce314adb310e3be8250c46f06dceea3a7fa1348057e2f6556ad6b1318a024a838f21af"
    "1fde048977eb48f59ffd4924ca1c60902e52f0a089bc76897040e082f937763848645e0705"
)
BOX = (
    "f3ffc7703f9400e52a7dfb4b3d3305d98e993b9f48681273c29650ba32fc76ce48332ea7164d96a4476fb8c531a118"
    "6ac0dfc17c98dce87b4da7f011ec48c97271d2c20f9b928fe2270d6fb863d51738b48eeee314a7cc8ab932164548e5"
    "26ae90224368517acfeabd6bb3732bc0e9da99832b61ca01b6de56244a9e88d5f9b37973f622a43d14a6599b1f654c"
    "b45a74e355a5"
)
VECTORS = [
    (
        "x25519",
        "a546e36bf0527c9d3b16154b82465edd62144c0ac1fc5a18506a2244ba449ac4",
        "e6db6867583030db3594c1a424b15f7c726624ec26b3353b10a903a6d0ab1c4c",
        "c3da55379de9c6908e94ea4df28d084f32eccf03491c71f754b4075577a28552",
    ),
    (
        "x25519",
        "4b66e9d4d1b4673c5ad22691957d6af5c11b6421e0ea01d42ca4169e7918ba0d",
        "e5210f12786811d3f4b7959d0538ae2c31dbe7106fc03c3efc4cd549c715a493",
        "95cbde9476e8907d7aade45cb4b873f88b595a68799fa152e6f8f7647aac7957",
    ),
    ("publicKeyOf", ALICE, "8520f0098930a754748b7ddcb43ef75a0dbf3a0d26381af4eba4a98eaa9b4e6a"),
    ("x25519", ALICE, BOBS_KEY, "4a5d9d5ba4ce2de1728e3bf480350f25e07e21c947d19e3376f09b3c1e161742"),
    (
        "poly1305",
        "85d6be7857556d337f4452fe42d506a80103808afb0db2fd4abff6af4149f51b",
        b"Cryptographic Forum Research Group".hex(),
        "a8061dc1305136c6c22b8baf0c0127a9",
    ),
    ("sharedKey", ALICE, BOBS_KEY, FIRST_KEY),
    ("seal", FIRST_KEY, NONCE, MESSAGE, BOX),
    ("unseal", FIRST_KEY, NONCE, BOX, MESSAGE),
]


@pytest.fixture(autouse=True)
def _node():
    need_programs("node")


def check(cases):
    """Each case is a function's name, its inputs, and last its result."""
    cases = [[each if isinstance(each, str) else each.hex() for each in case] for case in cases]
    job = {"source": page_files()["box.js"][1].decode(), "calls": [case[:-1] for case in cases]}
    run = subprocess.run(
        ["node", "-e", _RUNNER], input=json.dumps(job), capture_output=True, text=True, check=True
    )
    assert json.loads(run.stdout) == [case[-1] for case in cases]


def test_the_published_vectors():
    check(VECTORS)


def test_random_inputs_give_what_libsodium_gives():
    rng, cases = random.Random(1), []
    for length in [*range(130), 1024, 5000, 40000]:
        secret, point, nonce, message = map(rng.randbytes, (32, 32, 24, length))
        key = bindings.crypto_box_beforenm(point, secret)
        box = bindings.crypto_box_afternm(message, nonce, key)
        cases.append(("publicKeyOf", secret, bindings.crypto_scalarmult_base(secret)))
        cases.append(("sharedKey", secret, point, key))
        cases.append(("seal", key, nonce, message, box))
        cases.append(("unseal", key, nonce, box, message))
    check(cases)


def test_a_changed_cut_or_misplaced_box_and_a_weak_key_are_refused():
    box = bytes.fromhex(BOX)
    changed = [box[:at] + bytes([box[at] ^ 1]) + box[at + 1 :] for at in range(len(box))]
    spoiled = [*changed, box[:-1], box + b"\0", box[:15], b""]
    check(
        [
            *(("unseal", FIRST_KEY, NONCE, each, "refused") for each in spoiled),
            ("unseal", FIRST_KEY, bytes(24), BOX, "refused"),
            ("sharedKey", ALICE, bytes(32), "refused"),
            ("sharedKey", ALICE, b"\1" + bytes(31), "refused"),
        ]
    )
