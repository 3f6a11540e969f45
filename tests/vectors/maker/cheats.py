"""Records with a cheat's ending. A fault that needs no cards comes early, for a short file."""

from p2pdoubt.api.views import Stage
from p2pdoubt.protocol.crypto import claims, elgamal
from p2pdoubt.protocol.crypto.group import IDENTITY
from p2pdoubt.protocol.crypto.shuffle import Shuffle, Shuffler
from p2pdoubt.protocol.crypto.transcript import digest, split
from p2pdoubt.protocol.poker.deal import DealRound
from p2pdoubt.protocol.poker.doubt import HandOverRound
from p2pdoubt.protocol.wire.messages import COUNTERSIGN, FAREWELL, OPEN, VOTE
from tests.vectors.maker.primitives import OFF_THE_CURVE, outside_the_subgroup, seeded
from tests.vectors.maker.proofs import plus_base
from tests.vectors.maker.table import Table, cards, signer_of

HASH = bytes(32)


def cheats():
    for make in (_forms, _slots, _two_faces, _reveals, _deals, _turns, _doubts):
        yield from make()


def pair(**rules):
    """Two seats with three cards each. Seat 0 plays first."""
    return Table(2, ["AS 5D 9C", "2S 7H KD"], hand_size=3, **rules)


def sends(table, seat, body, reason, others=None):
    return table.cheat(seat, reason, table.sign(seat, body), others=others)


def stacked_round():
    """The table at `prove`, where seat 1 has put one card in twice."""
    table = Table(2).until(Stage.SHUFFLE).step()
    deck = table.honest(1)[1]
    return table.step({1: ["shuffle", deck[:64] + deck[:-64]]})


def _forms():
    for name, body, reason in (
        ("a play before the deal", ["play", [0], 0], "out-of-turn"),
        ("its turn is checked before its fields", ["call", "yes"], "out-of-turn"),
        ("an unknown kind", ["dance"], "malformed"),
        ("an empty body", [], "malformed"),
        ("a body that is a map", {"commit": HASH}, "malformed"),
        ("a short commitment", ["commit", HASH[1:]], "malformed"),
        ("a commitment as text", ["commit", "x" * 32], "malformed"),
        ("a field too many", ["commit", HASH, None], "malformed"),
        ("a pass where ranks go up", ["pass"], "malformed"),
        ("a resignation in a version 1 record", ["resign"], "malformed"),
    ):
        yield name, sends(Table(3), 1, body, reason)
    yield "a resignation before the deal", sends(Table(2), 1, ["resign"], "out-of-turn")
    table = Table(3).remove(2)
    yield "a cheat is placed below a removed seat", sends(table, 1, [], "malformed", [0, 2])
    table = Table(3)
    late = table.sign(2, ["dance"], round=1)
    yield "the round is checked before the kind", table.cheat(2, "wrong-round", late)
    early = table.sign(0, ["commit", HASH], round=1)
    yield "a move with the wrong round", table.cheat(0, "wrong-round", early)


def _slots():
    table = Table(3).step()
    for name, slot, body, reason in (
        ("an unknown slot", ("shout",), None, "no-place"),
        ("an empty slot", (), None, "no-place"),
        ("a countersignature before the end", (COUNTERSIGN,), None, "no-place"),
        ("an opening before the end", (OPEN,), HASH, "no-place"),
        ("a farewell at a later head", (FAREWELL,), None, "no-place"),
        ("a vote with two numbers", (VOTE, 1, 1), True, "malformed-vote"),
        ("a vote with a word for a number", (VOTE, "1", 1, 4), True, "malformed-vote"),
        ("a proposer beyond the chairs", (VOTE, 1, 3, 4), True, "malformed-vote"),
        ("a mask beyond the chairs", (VOTE, 1, 1, 8), True, "malformed-vote"),
        ("a vote of 1 for true", (VOTE, 1, 1, 4), 1, "malformed-vote"),
    ):
        yield name, table.cheat(1, reason, table.sign(1, body, slot))
    table = Table(3)
    padding = 257 - len(table.sign(1, b"", (FAREWELL,)))
    long = table.sign(1, bytes(padding), (FAREWELL,))
    yield "a farewell of 257 bytes", table.cheat(1, "malformed", long)
    late = table.sign(1, None, (FAREWELL,), round=1)
    yield "a farewell with the wrong round", table.cheat(1, "wrong-round", late)
    flood = (table.sign(1, True, (VOTE, attempt, 1, 4)) for attempt in range(1, 502))
    yield "501 proposals", table.cheat(1, "too-many-proposals", *flood)


def _two_faces():
    table = Table(3)
    first, second = table.sign(1, table.honest(1)), table.sign(1, ["commit", HASH])
    yield "two commitments", table.cheat(1, "two-messages", first, second)
    # The same six fields, under msgpack's longer header for an array.
    respelt = signer_of(1).sign("message", b"\xdc\x00\x06" + first[65:])
    yield "one commitment in two encodings", table.cheat(1, "two-messages", first, respelt)
    slot = (VOTE, 1, 0, 4)
    votes = table.sign(0, True, slot), table.sign(1, True, slot), table.sign(1, False, slot)
    yield "yes and no to a proposal", table.cheat(1, "two-messages", *votes)
    yield (
        "a second commitment, the first in the chain",
        table.step().cheat(1, "two-messages", second),
    )

    table = pair().play(0, "all", "A", until=Stage.CALL)
    doubt = table.sign(1, ["call", True])
    yield "two calls in the last round", table.call().cheat(1, "two-messages", doubt)


def _reveals():
    table = Table(3).step()
    kind, key, nonce, order, proof = table.honest(1)
    borrowed = claims.OwnsKey(key).prove(table.context(2), table.keys(1).secret, seeded("mask"))
    for name, fields, reason in (
        ("another nonce", [key, HASH, order, proof], "broken-commitment"),
        ("another order", [key, nonce, plus_base(order), proof], "broken-commitment"),
        (
            "the commitment is checked before the proof",
            [key, HASH, order, b""],
            "broken-commitment",
        ),
        ("points are checked before the commitment", [IDENTITY, nonce, order, proof], "bad-reveal"),
        ("a key proof for another seat", [key, nonce, order, borrowed], "bad-reveal"),
        ("a key proof that is too long", [key, nonce, order, proof + HASH], "bad-reveal"),
        ("a short nonce", [key, nonce[1:], order, proof], "malformed"),
    ):
        yield name, sends(table, 1, [kind, *fields], reason)

    table = Table(3)
    table.keys(1).order = outside_the_subgroup(table.keys(1).order)
    table.step()
    yield "a committed order outside the subgroup", sends(table, 1, table.honest(1), "bad-reveal")

    table = Table(3).remove(2)
    me = table.keys(1)
    stale = digest("commit", table.state.game_id, bytes([0, 1]), me.key, me.nonce, me.order)
    table.step(table.bodies() | {1: ["commit", stale]})
    record = sends(table, 1, table.honest(1), "broken-commitment", others=[0, 2])
    yield "a commitment with the last deal's number", record


def _deals():
    table = Table(3).until(Stage.SHUFFLE)
    kind, deck = table.honest(0)
    yield "a shuffle before its turn", sends(table, 1, [kind, deck], "out-of-turn")
    yield "a deck of 51 cards", sends(table, 0, [kind, deck[64:]], "malformed")
    for name, point in (
        ("a deck with the identity", IDENTITY),
        ("a deck with a point off the curve", OFF_THE_CURVE),
        ("a deck with a point outside the subgroup", outside_the_subgroup(deck[-32:])),
    ):
        yield name, sends(table, 0, [kind, deck[:-32] + point], "bad-shuffle")

    table = stacked_round()
    yield "a stacked deck", table.cheat(1, "bad-prove", *table.signed(table.bodies()))

    # A proof that does not decode, or the identity as a share, is evidence without its round.
    short = ["prove", table.honest(0)[1][:-32]]
    yield "a shuffle proof that is too short", sends(table, 0, short, "bad-prove")

    table = pair().until(Stage.DEAL)
    identity = _deal_with(table, 1, lambda _: IDENTITY)
    yield "a share that is the identity", sends(table, 1, identity, "bad-deal")
    both = {seat: _deal_with(table, seat, plus_base) for seat in (0, 1)}
    yield "the first of two wrong shares", table.cheat(0, "bad-deal", *table.signed(both))
    mixed = table.bodies() | {1: _deal_with(table, 1, outside_the_subgroup)}
    yield "a share outside the subgroup", table.cheat(1, "bad-deal", *table.signed(mixed))


def _deal_with(table, seat, change):
    me, (first, *rest) = table.keys(seat), split(table.honest(seat)[1])
    shares = [change(first), *rest]
    claim = claims.Shares(me.key, DealRound.dealt_to_others(table.state, seat), shares)
    return ["deal", b"".join(shares), claim.prove(table.context(seat), me.secret, me.entropy)]


def _lack_of(table, seat, faces):
    me, hand = table.keys(seat), table.state.hands[seat]
    claim = claims.Lacks(me.key, hand, faces)
    return claim.prove(table.context(seat), me.secret, me.read(hand), me.entropy)


def _turns():
    table = pair(max_cards=2).until()
    yield "a play out of turn", sends(table, 1, ["play", [0], 0], "out-of-turn")
    for name, body, reason in (
        ("a position beyond the hand", ["play", [3], 0], "not-held"),
        ("a position twice", ["play", [1, 1], 0], "not-held"),
        ("positions that descend", ["play", [1, 0], 0], "malformed"),
        ("too many cards", ["play", [0, 1, 2], 0], "rules"),
        ("no cards", ["play", [], 0], "rules"),
    ):
        yield name, sends(table, 0, body, reason)

    table = pair(ranks="near").play(0, "5D", "5")
    yield "a rank that is not near", sends(table, 1, ["play", [0], 6], "rules")
    yield "a pass on an empty pile", sends(pair(ranks="same").until(), 0, ["pass"], "rules")

    table = pair(skip=True).until()
    skip = ["skip", _lack_of(table, 0, cards("AS AH AD AC"))]
    yield "a skip while holding the rank", sends(table, 0, skip, "bad-skip")

    table = pair(first="ace").until(Stage.LEAD)
    denial = ["lead", None, _lack_of(table, 0, cards("AS"))]
    yield "the ace is denied", sends(table, 0, denial, "bad-lead")


def _doubts():
    table = Table(4, ["AS"], hand_size=2, teams=2).play(0, "AS", "A", until=Stage.CALL)
    yield "a teammate's call", sends(table, 2, ["call", True], "rules", others=[0, 1, 3])

    table = pair().play(0, "5D", "A", doubters=[1], until=Stage.SHOW)
    me, ace = table.keys(0), cards("AH")
    claim = claims.Shows(me.key, table.state.latest_play, ace)
    show = ["show", ace, claim.prove(table.context(0), me.secret, me.entropy)]
    yield "another card is shown", sends(table, 0, show, "bad-show")
    joker = ["show", cards("WR"), table.honest(0)[2]]
    yield "a joker is shown where there are none", sends(table, 0, joker, "malformed")

    table = pair().play(0, "5D", "A").play(1, "7H", "2", doubters=[0], until=Stage.HAND_OVER)
    me, to = table.keys(0), table.keys(1).key
    after = [elgamal.turn_down(ace[0], to).plus(elgamal.mask(6, to))]
    claim = claims.HandsOver(me.key, to, HandOverRound.face_down(table.state, 0), after)
    proof = claim.prove(table.context(0), me.secret, [7], me.entropy)
    swap = ["hand-over", elgamal.pack(after), proof]
    yield "another card is handed over", sends(table, 0, swap, "bad-hand-over")

    table.until(Stage.HIDE)
    me, hand = table.keys(1), table.state.hands[1]
    shuffler = Shuffler.draw(me.entropy, len(hand))
    first, *rest = shuffler.apply(hand, elgamal.masks(shuffler.randomness, me.key))
    after = [first._replace(b=plus_base(first.b)), *rest]
    claim = Shuffle(me.key, shuffler.commitment(), hand, after)
    proof = claim.prove(table.context(1), shuffler, me.entropy)
    swap = ["hide", claim.commitment, elgamal.pack(after), proof]
    yield "a card is changed while hiding", sends(table, 1, swap, "bad-hide")
