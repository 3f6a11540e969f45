"""A modified client forges a deck, a share or a proof in a real game, and is named."""

from dataclasses import replace

import pytest

from p2pdoubt.api.commands import Leave
from p2pdoubt.api.views import Stage
from p2pdoubt.node.game.record import EVIDENCE_FOLLOWS
from p2pdoubt.protocol.crypto import claims, elgamal, group
from p2pdoubt.protocol.crypto import entropy as draw
from p2pdoubt.protocol.crypto.elgamal import Sealed
from p2pdoubt.protocol.crypto.group import BASE, IDENTITY
from p2pdoubt.protocol.crypto.shuffle import Shuffle, Shuffler
from p2pdoubt.protocol.crypto.transcript import split
from p2pdoubt.protocol.poker.deal import DealRound, ShuffleRound
from p2pdoubt.protocol.poker.doubt import HandOverRound
from p2pdoubt.protocol.poker.secrets import Secrets
from p2pdoubt.protocol.wire.messages import Message, Place
from p2pdoubt.rules.cards import ACE_OF_SPADES
from tests.poker.verdicts import assert_named
from tests.sim.world import PERSON, World

CHEAT = 1


ORDER_TWO = bytes.fromhex("ec" + "ff" * 30 + "7f")


def cheat_at(monkeypatch, stage, forge):
    """Has seat 1 send what `forge` makes of its honest message, or that message if None."""
    honest = Secrets.answer

    def answer(seat, state, context):
        body = honest(seat, state, context)
        if seat.index == CHEAT and state.stage is stage:
            return forge(body, seat, state, context) or body
        return body

    monkeypatch.setattr(Secrets, "answer", answer)


def key_of(seat, state):
    return state.keys[seat.index]


def other_nonce(body, *_):
    return [*body[:2], bytes(32), *body[3:]]


def borrowed_key_proof(body, seat, state, context):
    return [*body[:4], claims.OwnsKey(body[1]).prove(context, 5, draw.SYSTEM)]


def duplicated_card(body, *_):
    return ["shuffle", body[1][:64] + body[1][:-64]]


def stacked_deck(body, *_):
    return ["shuffle", body[1][64:] + body[1][:64]]


def no_point(body, *_):
    return ["shuffle", IDENTITY + body[1][32:]]


def wrong_share(body, seat, state, context):
    cards = DealRound.dealt_to_others(state, seat.index)
    secret = seat.secret(state)
    shares = [group.multiply(secret + (at == 3), card.a) for at, card in enumerate(cards)]
    proof = claims.Shares(key_of(seat, state), cards, shares).prove(context, secret, draw.SYSTEM)
    return ["deal", b"".join(shares), proof]


def share_outside_the_group(change):
    """Forges a share and proves it as sent, so that often only the subgroup check can refuse it."""

    def forge(body, seat, state, context):
        first, *rest = split(body[1])
        shares = [change(first), *rest]
        cards = DealRound.dealt_to_others(state, seat.index)
        claim = claims.Shares(key_of(seat, state), cards, shares)
        return ["deal", b"".join(shares), claim.prove(context, seat.secret(state), draw.SYSTEM)]

    return forge


def false_show(body, seat, state, context):
    faces = [(body[1][0] + 4) % 52, *body[1][1:]]
    claim = claims.Shows(key_of(seat, state), state.pile[state.game.plays], faces)
    return ["show", faces, claim.prove(context, seat.secret(state), draw.SYSTEM)]


def swap_in_hand_over(body, seat, state, context):
    before = HandOverRound.face_down(state, seat.index)
    secret = seat.secret(state)
    key = state.keys[state.game.picker]
    faces = [(elgamal.peek(card, secret) + (at == 0)) % 52 for at, card in enumerate(before)]
    after = [elgamal.turn_down(face, key).plus(elgamal.mask(6, key)) for face in faces]
    claim = claims.HandsOver(key_of(seat, state), key, before, after)
    return [
        "hand-over",
        elgamal.pack(after),
        claim.prove(context, secret, [7] * len(after), draw.SYSTEM),
    ]


def swap_in_hide(body, seat, state, context):
    hand = state.hands[seat.index]
    key = key_of(seat, state)
    shuffler = Shuffler.draw(draw.SYSTEM, len(hand))
    first, *rest = shuffler.apply(hand, [elgamal.mask(r, key) for r in shuffler.randomness])
    claim = Shuffle(
        key, shuffler.commitment(), hand, [Sealed(first.a, group.add(first.b, BASE)), *rest]
    )
    return [
        "hide",
        claim.commitment,
        elgamal.pack(claim.after),
        claim.prove(context, shuffler, draw.SYSTEM),
    ]


def replayed_from(**elsewhere):
    """A proof of the very same true claim, but made for another place."""

    def forge(body, seat, state, context):
        game = context[4:36]
        number = int.from_bytes(context[40:48], "big")
        head = context[52:84]
        place = Place(game, number, head, seat.index)
        assert place.context == context
        claim = claims.Shows(key_of(seat, state), state.pile[state.game.plays], body[1])
        proof = claim.prove(replace(place, **elsewhere).context, seat.secret(state), draw.SYSTEM)
        return [*body[:2], proof]

    return forge


@pytest.mark.long
@pytest.mark.parametrize(
    ("stage", "forge", "reason"),
    [
        (Stage.COMMIT, lambda *_: ["commit", b"short"], "malformed"),
        (Stage.REVEAL, other_nonce, "other than what they committed to"),
        (Stage.REVEAL, borrowed_key_proof, "could not prove"),
        (Stage.SHUFFLE, duplicated_card, "stacked the deck"),
        (Stage.SHUFFLE, stacked_deck, "stacked the deck"),
        (Stage.SHUFFLE, no_point, "no card"),
        (Stage.SHUFFLE, lambda body, *_: ["shuffle", body[1][64:]], "malformed"),
        (Stage.DEAL, wrong_share, "wrong share"),
        (Stage.DEAL, share_outside_the_group(lambda d: group.add(d, ORDER_TWO)), "wrong share"),
        (Stage.DEAL, share_outside_the_group(lambda d: IDENTITY), "wrong share"),
        (Stage.SHOW, false_show, "not the ones they played"),
        (Stage.SHOW, replayed_from(round=1), "not the ones they played"),
        (Stage.SHOW, replayed_from(game=bytes(32)), "not the ones they played"),
        (Stage.HAND_OVER, swap_in_hand_over, "handing over"),
        (Stage.HIDE, swap_in_hide, "hiding"),
    ],
)
def test_a_forged_round_is_named(monkeypatch, stage, forge, reason):
    cheat_at(monkeypatch, stage, forge)
    world = World(3)
    machines = world.table(3, places=True)
    assert_named(world, machines, machines[CHEAT], reason)


def spoil_decks(monkeypatch, cheats, spoil):
    """Those seats spoil a point of their decks, check nothing, and send a well-formed proof."""
    honest = Secrets.answer

    def answer(seat, state, context):
        if seat.index in cheats and state.stage is Stage.SHUFFLE:
            deck = state.decks[0]
            return ["shuffle", spoil(deck[0].a) + elgamal.pack(deck)[32:]]
        if seat.index in cheats and state.stage is Stage.PROVE:
            return ["prove", BASE * 4 + bytes(32 * 104) + BASE * 3 + bytes(32 * 54)]
        if state.stage is Stage.DEAL:
            assert seat.index in cheats, "only a laptop that checks nothing gets this far"
            return None
        return honest(seat, state, context)

    monkeypatch.setattr(Secrets, "answer", answer)
    check = ShuffleRound.check

    def check_unless_cheating(body, state, author):
        if set(author.hurried).isdisjoint(cheats):
            check(body, state, author)

    monkeypatch.setattr(ShuffleRound, "check", check_unless_cheating)


def assert_blamed_for_the_deck(world, machines, cheats):
    """The first cheat is named, in the same record as if each deck were checked as it came."""
    honest = [machine for machine in machines if machine.seat not in cheats]
    assert_named(world, honest, machines[cheats[0]], "no card")
    for machine in honest:
        *_, marker, evidence = machine.record.messages
        message = Message.read(evidence, machine.participant.live_game.roster.keys)
        assert (marker, message.body[0]) == (EVIDENCE_FOLLOWS, "shuffle")
        assert not any(m.body and m.body[0] == "deal" for m in machine.ledger.log)


@pytest.mark.long
@pytest.mark.parametrize(
    ("cheats", "spoil"),
    [
        ((0,), lambda point: group.add(point, ORDER_TWO)),
        ((3,), lambda point: group.add(point, ORDER_TWO)),
        ((3,), lambda point: IDENTITY),
        ((3,), lambda point: (2).to_bytes(32, "little")),
        ((1, 2), lambda point: ORDER_TWO),
    ],
    ids=["first", "last", "identity", "off the curve", "passed on by a friend"],
)
def test_a_bad_point_is_blamed_on_the_first_deck_that_holds_one(monkeypatch, cheats, spoil):
    spoil_decks(monkeypatch, cheats, spoil)
    world = World()
    machines = world.table(4)
    started = world.now
    assert_blamed_for_the_deck(world, machines, cheats)
    assert world.now - started < (1 if cheats == (3,) else 25)


def test_a_cheat_cannot_bury_a_bad_deck_by_leaving(monkeypatch):
    spoil_decks(monkeypatch, (0, 1), lambda point: ORDER_TWO)
    world = World()
    *_, last = machines = world.table(4)
    world.until(lambda: len(last.ledger.tip.state.decks) > 1)
    machines[1].send(Leave())
    assert_blamed_for_the_deck(world, machines, (0, 1))


def test_no_deal_share_is_sent_after_a_bad_shuffle(monkeypatch):
    cheat_at(monkeypatch, Stage.SHUFFLE, duplicated_card)
    world = World()
    first, cheat, last = machines = world.table(3)
    assert_named(world, machines, cheat, "stacked")
    for machine in (first, last):
        sent = [m.body for m in machine.ledger.log if m.author == machine.seat and m.body]
        assert [body[0] for body in sent] == ["commit", "reveal", "shuffle", "prove"]


@pytest.mark.long
@pytest.mark.parametrize("holds_it", [True, False], ids=["denied ace", "false ace"])
def test_a_lie_about_the_ace_is_named(monkeypatch, holds_it):
    lied = []

    def forge(body, seat, state, context):
        hand = state.hands[seat.index]
        secret = seat.secret(state)
        key = key_of(seat, state)
        held = [elgamal.peek(card, secret) for card in hand]
        if (ACE_OF_SPADES in held) != holds_it:
            return None
        lied.append(True)
        if holds_it:
            return [
                "lead",
                None,
                claims.Lacks(key, hand, [0]).prove(context, secret, held, draw.SYSTEM),
            ]
        return ["lead", 0, claims.Shows(key, hand[:1], [0]).prove(context, secret, draw.SYSTEM)]

    cheat_at(monkeypatch, Stage.LEAD, forge)
    for seed in range(30):
        world = World(seed)
        machines = world.table(3, PERSON, first="ace")
        world.until(lambda machines=machines: lied or machines[CHEAT].game.stage is Stage.PLAY)
        if lied:
            break
    assert_named(world, machines, machines[CHEAT], "ace of spades")
