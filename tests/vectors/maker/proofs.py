"""proofs.json.

Any change to a finished proof spoils all its later challenges, so a verifier that forgot a check
would still refuse it. Most faults here are therefore made by the prover, who then carries on.
"""

import itertools
from dataclasses import dataclass, replace
from unittest import mock

from p2pdoubt.protocol.crypto import elgamal, group
from p2pdoubt.protocol.crypto import entropy as draw
from p2pdoubt.protocol.crypto.elgamal import Sealed
from p2pdoubt.protocol.crypto.group import BASE, IDENTITY, ORDER
from p2pdoubt.protocol.crypto.shuffle import Shuffler
from p2pdoubt.protocol.crypto.transcript import ProofWriter, split
from p2pdoubt.protocol.wire.messages import Place
from tests.vectors.maker.primitives import (
    OFF_THE_CURVE,
    ORDER_EIGHT,
    answer,
    little,
    outside_the_subgroup,
    seeded,
)
from tests.vectors.statements import cards_in, claim_of

PLACE = Place(seeded("game")(32), 7, seeded("head")(32), 1)
SECRET, OTHER_SECRET = draw.scalars(seeded("secrets"), 2)
KEY, OTHER_KEY = group.multiply(SECRET), group.multiply(OTHER_SECRET)


@dataclass(frozen=True)
class Prover:
    kind: str
    statement: dict
    witness: tuple

    def saying(self, **changes):
        return replace(self, statement=self.statement | changes)

    def with_point(self, field, at, change):
        points = split(self.statement[field])
        points[at] = change(points[at])
        return self.saying(**{field: b"".join(points)})

    def prove(self, place=PLACE, entropy=None):
        claim = claim_of(self.kind, self.statement)
        return claim.prove(place.context, *self.witness, entropy or seeded(self.kind))

    def slipping(self, changes):
        """A proof in which `changes[i]` is applied to item i as it is written."""
        write, count = ProofWriter._write, itertools.count()

        def slip(writer, label, data):
            items = (changes.get(next(count), bytes)(item) for item in split(data))
            write(writer, label, b"".join(items))

        with mock.patch.object(ProofWriter, "_write", slip):
            return self.prove()

    def case(self, name, reason=None, proof=None):
        return {
            "name": f"{self.kind}: {name}",
            "kind": self.kind,
            **answer(reason),
            "context": PLACE,
            "statement": self.statement,
            "proof": self.prove() if proof is None else proof,
        }


def plus_base(point):
    return group.add(point, BASE)


def minus_base(point):
    return group.subtract(point, BASE)


def plus_one(scalar):
    return group.encode_scalar(group.decode_scalar(scalar) + 1)


def plus_q(scalar):
    return little(group.decode_scalar(scalar) + ORDER)


def sealed(faces, key=KEY, randomness=None):
    masks = elgamal.masks(randomness or draw.scalars(seeded("cards"), len(faces)), key)
    cards = zip(faces, masks, strict=True)
    return elgamal.pack(Sealed(a, group.add(b, elgamal.face(face))) for face, (a, b) in cards)


def owning():
    return Prover("key", {"key": KEY}, (SECRET,))


def sharing(faces, secret=SECRET):
    cards = sealed(faces, group.add(KEY, OTHER_KEY))
    shares = b"".join(elgamal.shares(cards_in(cards), secret))
    return Prover("shares", {"key": KEY, "cards": cards, "shares": shares}, (secret,))


def showing(faces):
    return Prover("show", {"key": KEY, "cards": sealed(faces), "faces": faces}, (SECRET,))


def lacking(held, faces):
    return Prover("lack", {"key": KEY, "cards": sealed(held), "faces": faces}, (SECRET, held))


def handing_over(faces, handed=None, under=OTHER_KEY, randomness=None):
    randomness = randomness or draw.scalars(seeded("handed"), len(faces))
    cards = {"before": sealed(faces), "after": sealed(handed or faces, under, randomness)}
    return Prover("hand-over", {"key": KEY, "to": OTHER_KEY, **cards}, (SECRET, randomness))


def shuffling(kind, faces, order=None):
    shuffler = Shuffler.draw(seeded("shuffler"), len(faces))
    shuffler = replace(shuffler, order=order or shuffler.order)
    if kind == "shuffle":
        old, before = {"before": sealed(faces)}, cards_in(sealed(faces))
    else:
        old, before = {"faces": faces}, [elgamal.turn_down(face, KEY) for face in faces]
    after = elgamal.pack(shuffler.apply(before, elgamal.masks(shuffler.randomness, KEY)))
    statement = {"key": KEY, "commitment": shuffler.commitment(), **old, "after": after}
    return Prover(kind, statement, (shuffler,))


def proofs():
    for make in (_keys, _shares, _shows, _lacks, _hand_overs, _shuffles, _opening_shuffles):
        yield from make()


def _common(prover, points, scalars):
    """What can be wrong with any proof. `points` and `scalars` are the items to get wrong."""
    case, proof = prover.case, prover.prove()
    yield case("sound")
    yield case("made for another seat", "equation", prover.prove(replace(PLACE, author=2)))
    yield prover.saying(key=OTHER_KEY).case("offered for another key", "equation", proof)
    for items, what, change in ((points, "point", plus_base), (scalars, "scalar", plus_one)):
        for at in items:
            yield case(f"item {at} is the wrong {what}", "equation", prover.slipping({at: change}))
    if len(points) > 1:
        cancelling = prover.slipping({points[-2]: plus_base, points[-1]: minus_base})
        yield case("two errors that cancel in a sum with no weights", "equation", cancelling)
    mixed = prover.slipping({points[-1]: outside_the_subgroup})
    yield case("a point of the proof is outside the subgroup", "point", mixed)
    yield case("a scalar plus q", "scalar", prover.slipping({scalars[0]: plus_q}))
    yield case("a scalar short", "length", proof[:-32])
    yield case("a scalar over", "length", proof + bytes(32))


def _keys():
    prover = owning()
    case, proof = prover.case, prover.prove()
    yield from _common(prover, points=[0], scalars=[1])
    for field, other in (("game", bytes(32)), ("round", 8), ("head", bytes(32))):
        elsewhere = prover.prove(replace(PLACE, **{field: other}))
        yield case(f"made for another {field}", "equation", elsewhere)
    yield replace(prover, witness=(OTHER_SECRET,)).case("by another secret", "equation")
    yield case("empty", "length", b"")
    yield case("a byte short", "length", proof[:-1])
    yield case("a byte over", "length", proof + b"\0")
    yield case("T is of small order", "point", ORDER_EIGHT + proof[32:])
    yield case("T is off the curve", "point", OFF_THE_CURVE + proof[32:])
    # The equation holds in the rest, so only the check of a point refuses them.
    with mock.patch.object(draw, "scalar", return_value=0):
        unmasked = prover.prove()
    yield case("T is the identity", "point", unmasked)
    yield Prover("key", {"key": IDENTITY}, (0,)).case("the key is the identity", "point")
    mixed = prover.with_point("key", 0, outside_the_subgroup)
    yield mixed.case("the key is outside the subgroup", "point", _with_an_even_challenge(mixed))


def _with_an_even_challenge(prover):
    """Such a challenge cancels a part of order two in the key."""
    for attempt in itertools.count():
        mask = draw.scalar(seeded(f"attempt {attempt}"))
        proof = prover.prove(entropy=seeded(f"attempt {attempt}"))
        challenge = (group.decode_scalar(proof[32:]) - mask) * pow(SECRET, -1, ORDER) % ORDER
        if challenge % 2 == 0:
            return proof


def _shares():
    prover = sharing([3, 17])
    yield from _common(prover, points=[0, 1], scalars=[2])
    yield sharing([51]).case("one card")
    yield prover.with_point("shares", 1, plus_base).case("a wrong share", "equation")
    cancelling = prover.with_point("shares", 0, plus_base).with_point("shares", 1, minus_base)
    yield cancelling.case("two wrong shares with the right sum", "equation")
    yield sharing([3, 17], OTHER_SECRET).case("the shares of another key", "equation")
    other_b = prover.with_point("cards", 1, plus_base)
    yield other_b.case("offered for a card with another B", "equation", prover.prove())
    yield prover.with_point("shares", 0, lambda _: IDENTITY).case("an identity share", "point")
    mixed = prover.with_point("shares", 0, outside_the_subgroup)
    yield mixed.case("a share outside the subgroup", "point")


def _shows():
    prover = showing([0, 22])
    yield from _common(prover, points=[0, 1, 2], scalars=[3])
    yield showing([53]).case("a joker")
    yield showing([9, 9]).case("two identical cards")
    yield prover.saying(faces=[0, 23]).case("another suit", "equation")
    yield prover.saying(faces=[1, 23]).case("each card one higher", "equation")
    yield prover.saying(faces=[22, 0]).case("the right cards in the wrong order", "equation")
    foreign = replace(prover, witness=(OTHER_SECRET,)).saying(cards=sealed([0, 22], OTHER_KEY))
    yield foreign.case("cards under another key", "equation")
    mixed = prover.with_point("cards", 1, outside_the_subgroup)
    yield mixed.case("a card outside the subgroup", "point")


def _lacks():
    prover = lacking([4, 30], [0])
    yield from _common(prover, points=[0, 1, 2, 3], scalars=[4, 7])
    yield lacking([3, 8], [4, 5, 6, 7]).case("a rank, with its neighbours held")
    yield lacking([52], [48, 49, 50, 51]).case("Kings, with a joker held")
    yield lacking([0, 30], [0]).case("the first card is the one denied", "equation")
    yield lacking([3, 7], [4, 5, 6, 7]).case("the last card is of the rank", "equation")
    yield prover.saying(faces=[1]).case("offered for another card", "equation", prover.prove())


def _hand_overs():
    faces = [5, 40]
    prover = handing_over(faces)
    yield from _common(prover, points=[0, 1, 2], scalars=[3, 4])
    yield handing_over([52]).case("one card")
    yield handing_over(faces, [5, 41]).case("a replaced card", "equation")
    yield handing_over(faces, [6, 39]).case("two replaced cards with the right sum", "equation")
    yield handing_over(faces, [40, 5]).case("the right cards in the wrong order", "equation")
    yield handing_over(faces, under=KEY).case("kept under the old key", "equation")
    yield prover.with_point("after", 0, plus_base).case("a card made unreadable", "equation")
    yield handing_over(faces, randomness=[0, 1]).case("a card with no mask", "point")
    mixed = prover.with_point("after", 1, outside_the_subgroup)
    yield mixed.case("a card outside the subgroup", "point")


def _shuffles():
    kind, faces = "shuffle", [7, 20, 33]
    prover = shuffling(kind, faces, [2, 0, 1])
    # Of three cards: 4 points, 3 + 1 + 2 scalars, then the linear proof's 3 points and 5 scalars.
    yield from _common(prover, points=[0, 1, 2, 3, 10, 11, 12], scalars=[4, 7, 8, 9, 17])
    yield shuffling(kind, [7, 20], [1, 0]).case("two cards")
    yield shuffling(kind, faces, [0, 1, 2]).case("the order is kept")
    yield shuffling(kind, list(range(8))).case("eight cards")
    yield from _false_shuffles(prover, faces)
    yield prover.with_point("after", 0, plus_base).case("a card made unreadable", "equation")
    mixed = prover.with_point("after", 5, outside_the_subgroup)
    yield mixed.case("a card outside the subgroup", "point", prover.prove())
    small = prover.with_point("after", 4, lambda _: ORDER_EIGHT)
    yield small.case("a card of small order", "point", prover.prove())
    mixed = prover.with_point("commitment", 0, outside_the_subgroup)
    yield mixed.case("the commitment is outside the subgroup", "point")


def _opening_shuffles():
    kind, faces = "opening-shuffle", [0, 1, 2]
    prover = shuffling(kind, faces, [2, 0, 1])
    yield prover.case("sound")
    yield shuffling(kind, [0, 53, 0, 53]).case("each card twice")
    yield shuffling(kind, list(range(52))).case("a whole deck")
    yield from _false_shuffles(prover, faces)
    yield prover.saying(faces=[0, 1, 3]).case("of another deck", "equation")
    before = elgamal.pack(elgamal.turn_down(face, KEY) for face in faces)
    general = replace(prover.saying(before=before), kind="shuffle").prove()
    yield prover.case("with the left sides of a later shuffle", "equation", general)


def _false_shuffles(prover, faces):
    other = shuffling(prover.kind, faces, [1, 2, 0])
    yield prover.with_point("after", 1, plus_base).case("a replaced card", "equation")
    cancelling = prover.with_point("after", 1, plus_base).with_point("after", 3, minus_base)
    yield cancelling.case("two replaced cards with the right sum", "equation")
    uncommitted = other.saying(commitment=prover.statement["commitment"])
    yield uncommitted.case("not the order committed to", "equation")
    yield prover.saying(after=other.statement["after"]).case("not the order proven", "equation")
    with mock.patch.object(Shuffler, "commitment", _commitment_to_any_order):
        doubled = shuffling(prover.kind, faces, [0, 0, 1])
    yield doubled.case("one card twice", "equation")


def _commitment_to_any_order(shuffler):
    values = [shuffler.blinding, *(old + 1 for old in shuffler.order)]
    return group.combine({group.generator(i): value for i, value in enumerate(values)})
