"""Our own code gives the published answer to every published case."""

import json
import re
from pathlib import Path

import pytest

from p2pdoubt.app.verdict import of_replay
from p2pdoubt.protocol.crypto import elgamal, group, signing
from p2pdoubt.protocol.crypto.batch import Batch
from p2pdoubt.protocol.crypto.group import BadProof
from p2pdoubt.protocol.crypto.transcript import ProofWriter, split
from p2pdoubt.protocol.wire.messages import Place
from p2pdoubt.store import files, records
from tests.vectors.statements import claim_of

FOLDER = Path(__file__).parent
# What our refusal says, for each published reason.
PROOF_FAULTS = {
    "length": "the proof is too (short|long)",
    "point": "a point is not in the group",
    "scalar": "a scalar is not canonical",
    "equation": "the proof does not hold",
}
CHEATS = {
    "out-of-turn": "moved out of turn",
    "malformed": "sent a malformed message",
    "malformed-vote": "sent a malformed vote",
    "no-place": "sent a message that has no place in the game",
    "wrong-round": "signed a message with the wrong round number",
    "two-messages": "sent two different messages for one slot",
    "too-many-proposals": "made too many proposals",
    "broken-commitment": "revealed something other than what they committed to",
    "not-held": "played a card that they do not hold",
    "rules": "broke the rules: .+",
    "bad-reveal": "revealed a key that they could not prove to be theirs",
    "bad-shuffle": "put something that is no card into the deck",
    "bad-prove": "stacked the deck: .+",
    "bad-deal": "sent a wrong share of the deal",
    "bad-lead": "lied about the ace of spades",
    "bad-skip": "skipped without proving .+",
    "bad-show": "showed cards that are not the ones they played",
    "bad-hand-over": "swapped a card while handing over the pile",
    "bad-hide": "swapped a card while hiding their hand",
}
# The first that matches.
DAMAGE = {
    "structure": "does not follow|proves nothing|out of order or no part",
    "signature": r"\(entry \d+: a signature is not valid",
    "invalid": r"\(entry \d+: seat \d",
    "encoding": r"\(entry \d+: ",
    "roster": "damaged or forged",
}


def cases_in(name):
    published = json.loads((FOLDER / f"{name}.json").read_bytes())
    assert published["format"] == 1
    return published["cases"]


def each_case(name, *kinds):
    cases = [case for case in cases_in(name) if not kinds or case["kind"] in kinds]
    assert cases
    return pytest.mark.parametrize("case", cases, ids=lambda case: case["name"])


def unhexed(fields):
    return {name: bytes.fromhex(v) if isinstance(v, str) else v for name, v in fields.items()}


def context_of(case):
    return Place(**unhexed(case["context"])).context


def test_the_generators():
    make = {"generator": group.generator, "card": elgamal.face}
    cases = cases_in("generators")
    assert {case["kind"] for case in cases} == make.keys()
    for case in cases:
        assert make[case["kind"]](case["index"]).hex() == case["point"], case["name"]


@each_case("encodings", "point", "scalar")
def test_a_point_or_scalar(case):
    data, is_point = bytes.fromhex(case["bytes"]), case["kind"] == "point"
    decode = group.decode_point if is_point else group.decode_scalar
    if case["valid"]:
        assert decode(data) == (data if is_point else int.from_bytes(data, "little"))
    else:
        assert case["reason"] == (case["kind"] if len(data) == 32 else "length")
        with pytest.raises(BadProof):
            decode(data)


@each_case("encodings", "signature")
def test_a_signature(case):
    key, signed = bytes.fromhex(case["key"]), bytes.fromhex(case["signed"])
    assert signing.is_signed_by(key, case["domain"], signed) == case["valid"]
    assert signing.is_signing_key(key) == (case.get("reason") != "point")


@each_case("transcripts")
def test_a_transcript(case):
    writer = ProofWriter(context_of(case))
    for step in case["steps"]:
        data = bytes.fromhex(step.get("data", ""))
        if step["step"] == "absorb":
            writer.absorb(step["label"], data)
        elif step["step"] == "points":
            writer.write_points(split(data))
        elif step["step"] == "scalars":
            writer.write_scalars(map(group.decode_scalar, split(data)))
        else:
            assert group.encode_scalar(writer.challenge(step["label"])).hex() == step["gives"]


def verify(case):
    statement, batch = unhexed(case["statement"]), Batch()
    # In a game the referee validates these as they arrive, which the records test.
    group.decode_points(split(b"".join(v for v in statement.values() if isinstance(v, bytes))))
    claim_of(case["kind"], statement).verify(context_of(case), bytes.fromhex(case["proof"]), batch)
    batch.check()


@each_case("proofs")
def test_a_proof(case):
    if case["valid"]:
        verify(case)
    else:
        with pytest.raises(BadProof, match=PROOF_FAULTS[case["reason"]]):
            verify(case)


def refusal_of(error):
    if not isinstance(error, records.Forged):
        is_newer = str(error).endswith(files.NEWER)
        return {"verdict": "newer"} if is_newer else {"verdict": "damaged", "reason": "framing"}
    reason = next(reason for reason, said in DAMAGE.items() if re.search(said, str(error)))
    return {"verdict": "damaged", "reason": reason}


def result_of(replay):
    verdict = of_replay(replay)
    found = {
        "verdict": verdict.ending,
        "head": verdict.head,
        "places": list(verdict.places),
        "winners": list(replay.result.winners),
        "plays": verdict.plays,
        "words": verdict.words,
        "removed": sorted(verdict.removed),
        "countersigned": list(verdict.confirmed),
        "opened": list(replay.result.opened),
    }
    if verdict.cheat is None:
        return found
    (reason,) = (reason for reason, said in CHEATS.items() if re.fullmatch(said, verdict.reason))
    return found | {"seat": verdict.cheat, "reason": reason}


@pytest.mark.long
@each_case("records")
def test_a_record(case):
    path = FOLDER / case["file"]
    assert path.is_file()
    try:
        found = result_of(records.load(path))
    except files.BadFile as error:
        found = refusal_of(error)
    assert {"name": case["name"], "file": case["file"], **found} == case


def test_each_record_is_listed_once():
    listed = sorted(FOLDER / case["file"] for case in cases_in("records"))
    assert listed == sorted(FOLDER.glob("records/*"))


@pytest.mark.parametrize(
    ("name", "reasons"),
    [
        ("encodings", {"length", "point", "scalar", "signature"}),
        ("proofs", {*PROOF_FAULTS}),
        ("records", {*CHEATS, *DAMAGE, "framing"}),
    ],
)
def test_most_cases_fail_and_every_reason_has_one(name, reasons):
    cases = cases_in(name)
    given = [case["reason"] for case in cases if "reason" in case]
    assert set(given) == reasons
    assert len(given) > len(cases) / 2
    assert len({case["name"] for case in cases}) == len(cases)
