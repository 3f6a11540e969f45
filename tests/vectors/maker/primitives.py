"""generators.json, encodings.json and transcripts.json."""

import hashlib

from p2pdoubt.protocol.crypto import elgamal, group
from p2pdoubt.protocol.crypto import entropy as draw
from p2pdoubt.protocol.crypto.group import BASE, IDENTITY, ORDER
from p2pdoubt.protocol.crypto.signing import Signer
from p2pdoubt.protocol.crypto.transcript import ProofWriter
from p2pdoubt.protocol.wire.messages import Place

FIELD = 2**255 - 19
LARGEST_DECK = 108


def little(number):
    return number.to_bytes(32, "little")


ORDER_TWO = little(FIELD - 1)
ORDER_FOUR = little(0)
ORDER_EIGHT = bytes.fromhex("26e8958fc2b227b045c3f489f2ef98f0d5dfac05d3c63339b13802886d53fc05")
OFF_THE_CURVE = little(2)


def seeded(name):
    """A stream for each name, so that a new case changes no other."""
    return draw.derived(b"vectors", name.encode())


def outside_the_subgroup(point):
    return group.add(point, ORDER_TWO)


def answer(reason):
    return {"valid": False, "reason": reason} if reason else {"valid": True}


def generators():
    for index in range(LARGEST_DECK + 1):
        point = group.generator(index)
        yield {"name": f"H_{index}", "kind": "generator", "index": index, "point": point}
    for card in range(54):
        yield {"name": f"M({card})", "kind": "card", "index": card, "point": elgamal.face(card)}


def encodings():
    for kind, rows in (("point", _points()), ("scalar", _scalars())):
        for name, data, reason in rows:
            yield {"name": f"{kind}: {name}", "kind": kind, "bytes": data, **answer(reason)}
    for name, key, domain, signed, reason in _signatures():
        given = {"key": key, "domain": domain, "signed": signed}
        yield {"name": f"signature: {name}", "kind": "signature", **given, **answer(reason)}


def _points():
    yield "the base", BASE, None
    yield "minus the base", group.multiply(-1), None
    yield "a generator", group.generator(0), None
    yield "the identity", IDENTITY, "point"
    yield "the identity with its sign bit set", little(1 + 2**255), "point"
    yield "the identity with y not reduced", little(FIELD + 1), "point"
    for order, point in ((2, ORDER_TWO), (4, ORDER_FOUR), (8, ORDER_EIGHT)):
        yield f"of order {order}", point, "point"
        yield f"the base plus one of order {order}", group.add(BASE, point), "point"
    yield "y = 3, not reduced", little(FIELD + 3), "point"
    yield "off the curve", OFF_THE_CURVE, "point"
    yield "every bit set", b"\xff" * 32, "point"
    yield "a byte short", BASE[:-1], "length"
    yield "a byte over", BASE + b"\0", "length"


def _scalars():
    yield "zero", little(0), None
    yield "q - 1", little(ORDER - 1), None
    yield "q", little(ORDER), "scalar"
    yield "q + 1", little(ORDER + 1), "scalar"
    yield "one with the top bit set", little(1 + 2**255), "scalar"
    yield "q - 1, big-endian", little(ORDER - 1)[::-1], "scalar"
    yield "a byte short", little(1)[:-1], "length"
    yield "a byte over", little(1) + b"\0", "length"


def _signatures():
    entropy, payload = seeded("signatures"), b"I doubt it"
    signer = Signer(entropy(32))
    signed = signer.sign("message", payload)
    s_plus_q = little(int.from_bytes(signed[32:64], "little") + ORDER)
    yield "sound", signer.key, "message", signed, None
    yield "of an empty payload", signer.key, "link", signer.sign("link", b""), None
    yield "for another domain", signer.key, "beat", signed, "signature"
    yield "of another payload", signer.key, "message", signed + b"!", "signature"
    yield "by another key", Signer(entropy(32)).key, "message", signed, "signature"
    yield "S plus q", signer.key, "message", signed[:32] + s_plus_q + payload, "signature"
    yield "cut short", signer.key, "message", signed[:63], "signature"

    secret, nonce = draw.scalars(entropy, 2)
    key, r_point = group.multiply(secret), group.multiply(nonce)

    def k_of(key, r_point, payload=payload):
        hashed = hashlib.sha512(r_point + key + b"p2pdoubt/1/message\0" + payload).digest()
        return int.from_bytes(hashed, "little") % ORDER

    def by_hand(key, secret, r_point, nonce, payload=payload):
        s = group.encode_scalar(nonce + k_of(key, r_point, payload) * secret)
        return key, "message", r_point + s + payload

    yield "R is the identity", *by_hand(key, secret, IDENTITY, 0), None
    yield "R is not canonical", *by_hand(key, secret, little(FIELD + 1), 0), "signature"
    mixed_r = outside_the_subgroup(r_point)
    yield "holds only with the cofactor", *by_hand(key, secret, mixed_r, nonce), "signature"
    yield "under the identity", *by_hand(IDENTITY, 0, r_point, nonce), "point"
    # An even k cancels the part of order two, so only the check of the key refuses this one.
    mixed = outside_the_subgroup(key)
    even = next(p for p in map(bytes, range(99)) if k_of(mixed, r_point, p) % 2 == 0)
    yield "under a key outside the subgroup", *by_hand(mixed, secret, r_point, nonce, even), "point"


def transcripts():
    entropy = seeded("transcripts")
    place = Place(entropy(32), 7, entropy(32), 2)
    extreme = Place(b"\xff" * 32, 2**63 - 1, bytes(32), 9)
    x = ("challenge", "x")
    yield _transcript("a challenge at once", place, x)
    yield _transcript("the largest round and seat", extreme, x)
    yield _transcript("one label three times", place, *[("challenge", "k")] * 3)
    yield _transcript("empty data", place, ("absorb", "known", b""), x)
    yield _transcript("ab, then c", place, ("absorb", "ab", b"c"), x)
    yield _transcript("a, then bc", place, ("absorb", "a", b"bc"), x)
    yield _transcript("data of several blocks", place, ("absorb", "fold", entropy(300)), x)
    points = [BASE, group.generator(1)]
    yield _transcript("two points in one step", place, ("points", points), x)
    yield _transcript("two points in two steps", place, *(("points", [p]) for p in points), x)
    yield _transcript("a step with no scalars", place, ("scalars", []), x)
    steps = ("points", points), x, ("scalars", [0, 1, ORDER - 1]), ("challenge", "linear")
    yield _transcript("writing between challenges", place, *steps)


def _transcript(name, place, *script):
    writer, steps = ProofWriter(place.context), []
    for step, *given in script:
        if step == "absorb":
            writer.absorb(*given)
            steps.append({"step": step, "label": given[0], "data": given[1]})
        elif step == "challenge":
            gives = group.encode_scalar(writer.challenge(*given))
            steps.append({"step": step, "label": given[0], "gives": gives})
        else:
            written = len(writer.proof)
            (writer.write_points if step == "points" else writer.write_scalars)(*given)
            steps.append({"step": step, "data": writer.proof[written:]})
    return {"name": name, "context": place, "steps": steps}
