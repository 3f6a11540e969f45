"""Every proof holds for the truth, and fails for any change to itself, its claim or its place."""

import random
from dataclasses import fields, replace

import pytest

from p2pdoubt.protocol.crypto import claims, elgamal, group
from p2pdoubt.protocol.crypto import entropy as draw
from p2pdoubt.protocol.crypto.batch import Batch
from p2pdoubt.protocol.crypto.elgamal import Sealed
from p2pdoubt.protocol.crypto.group import BASE, IDENTITY, ORDER, BadProof
from p2pdoubt.protocol.crypto.shuffle import Owner, Shuffle, Shuffler
from p2pdoubt.protocol.crypto.signing import Signer, is_signed_by, is_signing_key
from p2pdoubt.protocol.crypto.transcript import split
from p2pdoubt.protocol.wire.messages import Place

ENTROPY = random.Random(1).randbytes
PLACE = Place(b"g" * 32, 7, b"h" * 32, 2)
CONTEXT = PLACE.context
SECRET, PICKER_SECRET = draw.scalars(ENTROPY, 2)
KEY = group.multiply(SECRET)
PICKER_KEY = group.multiply(PICKER_SECRET)
FACES = [3, 17, 17, 40, 51]
ORDER_TWO = bytes.fromhex("ec" + "ff" * 30 + "7f")


def seal(faces, key=KEY):
    return [elgamal.turn_down(c, key).plus(elgamal.mask(draw.scalar(ENTROPY), key)) for c in faces]


CARDS = seal(FACES)


def shuffled(before=CARDS, face_up=None, tamper=lambda deck: deck):
    shuffler = Shuffler.draw(ENTROPY, len(before))
    after = shuffler.apply(before, [elgamal.mask(r, KEY) for r in shuffler.randomness])
    claim = Shuffle(KEY, shuffler.commitment(), before, tamper(list(after)), face_up)
    return claim, claim.prove(CONTEXT, shuffler, ENTROPY)


def handed_over(faces=FACES, tamper=lambda cards: cards):
    randomness = draw.scalars(ENTROPY, len(faces))
    masks = [elgamal.mask(r, PICKER_KEY) for r in randomness]
    after = [
        Sealed(m.a, group.add(m.b, elgamal.face(c))) for m, c in zip(masks, faces, strict=True)
    ]
    claim = claims.HandsOver(KEY, PICKER_KEY, CARDS, tamper(after))
    return claim, claim.prove(CONTEXT, SECRET, randomness, ENTROPY)


def keyed(claim):
    return claim, claim.prove(CONTEXT, SECRET, ENTROPY)


def lacking(faces):
    claim = claims.Lacks(KEY, CARDS, faces)
    return claim, claim.prove(CONTEXT, SECRET, FACES, ENTROPY)


PROOFS = {
    "key": keyed(claims.OwnsKey(KEY)),
    "shares": keyed(claims.Shares(KEY, CARDS, [group.multiply(SECRET, c.a) for c in CARDS])),
    "show": keyed(claims.Shows(KEY, CARDS, FACES)),
    "hand-over": handed_over(),
    "lack": lacking([4, 5]),
    "shuffle": shuffled(),
    "shuffle of two": shuffled(CARDS[:2]),
}
every_proof = pytest.mark.parametrize(("claim", "proof"), PROOFS.values(), ids=list(PROOFS))


def holds(claim, proof, context=CONTEXT):
    batch = Batch()
    try:
        claim.verify(context, proof, batch)
    except BadProof:
        return False
    return batch.holds()


@every_proof
def test_the_truth_holds(claim, proof):
    assert holds(claim, proof)


@every_proof
def test_changing_any_single_field_fails(claim, proof):
    parts = split(proof)
    for at, part in enumerate(parts):
        # Well-formed as a point and as a scalar in turn, so that the equations are what refuse it.
        others = [group.encode_scalar(int.from_bytes(part, "little") + 1), BASE, IDENTITY]
        for other in others:
            assert not holds(claim, b"".join([*parts[:at], other, *parts[at + 1 :]])), at


@every_proof
def test_a_proof_of_the_wrong_length_fails(claim, proof):
    for changed in (b"", proof[:-1], proof[:-32], proof + bytes(1), proof + bytes(32)):
        assert not holds(claim, changed)


@every_proof
def test_a_scalar_must_be_canonical(claim, proof):
    same_value = int.from_bytes(proof[-32:], "little") + ORDER
    assert not holds(claim, proof[:-32] + same_value.to_bytes(32, "little"))


@every_proof
@pytest.mark.parametrize(
    "moved", [{"game": b"G" * 32}, {"round": 8}, {"head": b"H" * 32}, {"author": 3}]
)
def test_a_proof_holds_in_one_place_only(claim, proof, moved):
    assert not holds(claim, proof, replace(PLACE, **moved).context)


def changes(value):
    if isinstance(value, bytes):
        yield group.add(value, BASE)
    elif isinstance(value, int):
        yield value + 1
    elif value is not None:
        for at, item in enumerate(value):
            for changed in changes(item):
                items = [*value[:at], changed, *value[at + 1 :]]
                yield Sealed(*items) if isinstance(value, Sealed) else items


@every_proof
def test_changing_any_part_of_the_claim_fails(claim, proof):
    for name in (field.name for field in fields(claim)):
        for changed in changes(getattr(claim, name)):
            assert not holds(replace(claim, **{name: changed}), proof), name


def test_the_opening_deck_as_scalars_proves_the_same():
    opening = [elgamal.turn_down(face, KEY) for face in FACES]
    assert holds(*shuffled(opening, FACES))
    assert not holds(*shuffled(opening, FACES, lambda deck: [*deck[:-1], *seal([0])]))


@pytest.mark.parametrize(
    "tamper",
    [
        lambda deck: [deck[0], *deck[:-1]],
        lambda deck: [*seal([0]), *deck[1:]],
        lambda deck: deck[::-1],
        lambda deck: [
            Sealed(deck[0].a, group.add(deck[0].b, BASE)),
            Sealed(deck[1].a, group.subtract(deck[1].b, BASE)),
            *deck[2:],
        ],
    ],
    ids=["duplicate", "foreign card", "not as committed", "errors that cancel"],
)
def test_a_false_shuffle_cannot_be_proved(tamper):
    assert not holds(*shuffled(tamper=tamper))


def test_a_shuffle_that_is_no_permutation_cannot_be_proved():
    shuffler = replace(Shuffler.draw(ENTROPY, 5), order=[0, 0, 2, 3, 4])
    after = shuffler.apply(CARDS, [elgamal.mask(r, KEY) for r in shuffler.randomness])
    values = [shuffler.blinding, *(old + 1 for old in shuffler.order)]
    commitment = group.combine({group.generator(i): value for i, value in enumerate(values)})
    claim = Shuffle(KEY, commitment, CARDS, after)
    assert not holds(claim, claim.prove(CONTEXT, shuffler, ENTROPY))


def test_the_owner_of_a_hand_makes_the_very_same_proof():
    shuffler = Shuffler.draw(ENTROPY, len(CARDS))
    after = shuffler.apply(CARDS, [elgamal.own_mask(r, SECRET) for r in shuffler.randomness])
    claim = Shuffle(KEY, shuffler.commitment(), CARDS, after)
    quick, usual = (
        claim.prove(CONTEXT, shuffler, random.Random(2).randbytes, owner)
        for owner in (Owner(SECRET, [FACES[old] for old in shuffler.order]), None)
    )
    assert quick == usual
    assert holds(claim, quick)


@pytest.mark.parametrize("point", [BASE, KEY, PICKER_KEY, CARDS[0].a, CARDS[0].b, CARDS[1].b])
def test_a_hand_over_cannot_hide_behind_a_point_that_its_check_already_has(point):
    assert holds(*handed_over())
    assert not holds(*handed_over(tamper=lambda new: [Sealed(new[0].a, point), *new[1:]]))


def test_one_card_cannot_be_shuffled():
    assert not holds(Shuffle(KEY, BASE, CARDS[:1], CARDS[:1]), PROOFS["shuffle"][1])


def test_false_claims_cannot_be_proved():
    shares = [group.multiply(SECRET, card.a) for card in CARDS]
    cancelling = [group.add(shares[0], BASE), group.subtract(shares[1], BASE), *shares[2:]]
    assert not holds(*keyed(claims.Shares(KEY, CARDS, cancelling)))
    assert not holds(*keyed(claims.Shows(KEY, CARDS, [4, *FACES[1:]])))
    assert not holds(*keyed(claims.OwnsKey(PICKER_KEY)))
    assert not holds(*handed_over([4, 16, *FACES[2:]]))
    assert not holds(*lacking([16, 17, 18, 19]))


def test_errors_in_two_equations_do_not_cancel_in_a_batch():
    batch = Batch()
    batch.require_zero([(1, KEY)])
    batch.require_zero([(-1, KEY)])
    assert not batch.holds()


@pytest.mark.parametrize(
    "data",
    [
        IDENTITY,
        ORDER_TWO,
        group.add(KEY, ORDER_TWO),
        b"\xff" * 32,
        (2).to_bytes(32, "little"),
        KEY[:31],
    ],
    ids=["identity", "small order", "mixed order", "not canonical", "off the curve", "short"],
)
def test_only_subgroup_points_decode(data):
    with pytest.raises(BadProof):
        group.decode_point(data)
    assert not is_signing_key(data)
    # A batch refuses it too: multiplied by what would hide its small order, cancelled, or unused.
    for terms in ([(8, data), (-8, KEY)], [(1, data), (-1, data)], []):
        with pytest.raises(BadProof):
            batch = Batch()
            batch.require_points([data])
            batch.require_zero(terms)
            batch.check()


def test_addition_refuses_only_what_is_off_the_curve():
    assert group.subtract(group.add(KEY, ORDER_TWO), ORDER_TWO) == KEY
    with pytest.raises(BadProof):
        group.add(KEY, (2).to_bytes(32, "little"))


def test_zero_and_the_identity_are_handled():
    assert (
        group.multiply(0, KEY) == group.multiply(5, IDENTITY) == group.multiply(ORDER) == IDENTITY
    )
    assert group.add(KEY, group.multiply(-1, KEY)) == group.total([]) == IDENTITY


def test_work_shared_among_threads_gives_the_same(monkeypatch):
    monkeypatch.setattr(group, "_THREADS", 4)
    terms = {group.multiply(i): i for i in range(1, 450)}
    assert group.combine(terms) == group.multiply(sum(i * i for i in range(1, 450)))
    assert group.spread(group.multiply, range(1, 450)) == list(terms)
    with pytest.raises(BadProof):
        group.decode_points([*terms, ORDER_TWO])


def test_a_signature_holds_for_one_key_domain_and_payload():
    signer = Signer(bytes(32))
    signed = signer.sign("message", b"hello")
    assert is_signed_by(signer.key, "message", signed)
    assert not is_signed_by(signer.key, "beat", signed)
    assert not is_signed_by(signer.key, "message", signed + b"!")
    assert not is_signed_by(KEY, "message", signed)
    assert not is_signed_by(IDENTITY, "message", IDENTITY + bytes(32) + b"anything")


def test_permutations_are_even():
    seen = [tuple(draw.permutation(ENTROPY, 3)) for _ in range(3000)]
    assert all(420 < seen.count(order) < 580 for order in set(seen))
    assert len(set(seen)) == 6
