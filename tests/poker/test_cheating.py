"""A modified client in a real game: every honest laptop names it, and the record proves it."""

from dataclasses import replace

import pytest

from p2pdoubt.api.commands import AnswerVote, Leave, Rematch
from p2pdoubt.api.views import Ending, Stage
from p2pdoubt.crypto import claims, elgamal, group
from p2pdoubt.crypto import entropy as draw
from p2pdoubt.crypto.elgamal import Sealed
from p2pdoubt.crypto.group import BASE, IDENTITY
from p2pdoubt.crypto.shuffle import Shuffle, Shuffler
from p2pdoubt.crypto.transcript import split
from p2pdoubt.poker.deal import DealRound, ShuffleRound
from p2pdoubt.poker.doubt import HandOverRound
from p2pdoubt.poker.play import SkipRound
from p2pdoubt.poker.secrets import Secrets
from p2pdoubt.rules.cards import ACE_OF_SPADES, rank_of
from p2pdoubt.rules.moves import Doubt, Pass, Play
from p2pdoubt.table.record import EVIDENCE_FOLLOWS, read_record
from p2pdoubt.wire import codec
from p2pdoubt.wire.messages import COUNTERSIGN, FAREWELL, VOTE, Message, Place
from tests.sim.world import PERSON, World, dealt

CHEAT = 1
ORDER_TWO = bytes.fromhex("ec" + "ff" * 30 + "7f")


def cheat_at(monkeypatch, stage, forge):
    """Has seat 1 send what `forge` makes of its honest message, or that message if None."""
    honest = Secrets.answer

    def answer(seat, state, context):
        body = honest(seat, state, context)
        cheats = seat.index == CHEAT and state.stage is stage
        return (forge(body, seat, state, context) if cheats else None) or body

    monkeypatch.setattr(Secrets, "answer", answer)


def assert_named(world, machines, cheat, reason, version=1):
    honest = [machine for machine in machines if machine is not cheat]
    world.until(lambda: all(machine.result and machine.record for machine in honest))
    for machine in honest:
        recorded = read_record(machine.record.roster, machine.record.messages, version).result
        for result in (machine.result, recorded):
            assert (result.ending, result.cheat) == (Ending.CHEAT, cheat.seat)
            assert reason in result.reason
            assert result.places[-1] == cheat.seat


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
    cards, secret = DealRound.dealt_to_others(state, seat.index), seat.secret(state)
    shares = [group.multiply(secret + (at == 3), card.a) for at, card in enumerate(cards)]
    proof = claims.Shares(key_of(seat, state), cards, shares).prove(context, secret, draw.SYSTEM)
    return ["deal", b"".join(shares), proof]


def share_outside_the_group(change):
    """Proved as sent, so that half the time only the subgroup check stands against it."""

    def forge(body, seat, state, context):
        first, *rest = split(body[1])
        shares, cards = [change(first), *rest], DealRound.dealt_to_others(state, seat.index)
        claim = claims.Shares(key_of(seat, state), cards, shares)
        return ["deal", b"".join(shares), claim.prove(context, seat.secret(state), draw.SYSTEM)]

    return forge


def false_show(body, seat, state, context):
    faces = [(body[1][0] + 4) % 52, *body[1][1:]]
    claim = claims.Shows(key_of(seat, state), state.pile[state.game.plays], faces)
    return ["show", faces, claim.prove(context, seat.secret(state), draw.SYSTEM)]


def swap_in_hand_over(body, seat, state, context):
    before, secret, key = (
        HandOverRound.face_down(state, seat.index),
        seat.secret(state),
        state.keys[state.game.picker],
    )
    faces = [(elgamal.peek(card, secret) + (at == 0)) % 52 for at, card in enumerate(before)]
    after = [elgamal.turn_down(face, key).plus(elgamal.mask(6, key)) for face in faces]
    claim = claims.HandsOver(key_of(seat, state), key, before, after)
    return [
        "hand-over",
        elgamal.pack(after),
        claim.prove(context, secret, [7] * len(after), draw.SYSTEM),
    ]


def swap_in_hide(body, seat, state, context):
    hand, key = state.hands[seat.index], key_of(seat, state)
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
        game, number, head = context[4:36], int.from_bytes(context[40:48], "big"), context[52:84]
        place = Place(game, number, head, seat.index)
        assert place.context == context
        claim = claims.Shows(key_of(seat, state), state.pile[state.game.plays], body[1])
        proof = claim.prove(replace(place, **elsewhere).context, seat.secret(state), draw.SYSTEM)
        return [*body[:2], proof]

    return forge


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
    monkeypatch.setattr(
        ShuffleRound,
        "check",
        lambda body, state, by: set(by.hurried) & set(cheats) or check(body, state, by),
    )


def assert_blamed_for_the_deck(world, machines, cheats):
    """With the very record of a laptop that checks each deck as it comes."""
    honest = [machine for machine in machines if machine.seat not in cheats]
    assert_named(world, honest, machines[cheats[0]], "no card")
    for machine in honest:
        *_, marker, evidence = machine.record.messages
        message = Message.read(evidence, machine.laptop.match.roster.keys)
        assert (marker, message.body[0]) == (EVIDENCE_FOLLOWS, "shuffle")
        assert not any(m.body and m.body[0] == "deal" for m in machine.ledger.log)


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


@pytest.mark.parametrize("holds_it", [True, False], ids=["denied ace", "false ace"])
def test_a_lie_about_the_ace_is_named(monkeypatch, holds_it):
    lied = []

    def forge(body, seat, state, context):
        hand, secret, key = state.hands[seat.index], seat.secret(state), key_of(seat, state)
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


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        (["play", [40], 0], "do not hold"),
        (["play", [2, 2], 0], "do not hold"),
        (["play", [0, 1, 2], 0], "most in one play is 2"),
        (["play", [], 0], "at least one card"),
        (["play", [0], 1], "the rank is Aces"),
        (["play", [0], 13], "name a rank"),
        (["play", [1, 0], 0], "malformed"),
        (["play", [True], 0], "malformed"),
        (["play", [0]], "malformed"),
        (["skip", b""], "does not allow skipping"),
        (["call", True], "out of turn"),
        (["dance"], "malformed"),
        ([], "malformed"),
        ({"play": 1}, "malformed"),
    ],
)
def test_an_illegal_play_is_named(body, reason):
    world, machines = dealt(max_cards=2)
    machines[0].inject(machines[0].sign(body))
    assert_named(world, machines, machines[0], reason)


def test_a_move_out_of_turn_is_named_by_all_though_one_saw_it():
    world, machines = dealt()
    machines[1].inject(machines[1].sign(["play", [0], 0]), [machines[2]])
    assert_named(world, machines, machines[1], "out of turn")


@pytest.mark.parametrize("late", [False, True])
def test_two_messages_for_one_slot_are_named(late):
    world, (cheat, one, other) = dealt()
    first, second = (cheat.sign(["play", [at], 0]) for at in (0, 1))
    cheat.inject(first, [one])
    world.wait(2 * late)
    cheat.inject(second, [other])
    assert_named(world, [one, other], cheat, "two different messages")


def test_a_false_skip_is_named():
    for seed in range(30):
        world, machines = dealt(seed=seed, skip=True)
        cheat = machines[0]
        if any(rank_of(card) == 0 for card in cheat.game.hand):
            break
    state, seat = cheat.ledger.tip.state, cheat.laptop.match.seats[cheat.seat]
    skip = SkipRound.make(state, seat.keys(state), cheat.ledger.place(cheat.seat).context)
    cheat.inject(cheat.sign(skip.pack()))
    assert_named(world, machines, cheat, "skipped without proving")


@pytest.mark.parametrize(
    ("rules", "body", "reason"),
    [
        ({"ranks": "same"}, ["pass"], "theirs to choose"),
        ({"ranks": "near", "jokers": True}, ["play", [0], 13], "name a rank"),
        ({}, ["play", [17], 0], "do not hold"),
    ],
)
def test_a_cheat_at_a_table_of_two_is_named(rules, body, reason):
    world, machines = dealt(2, **rules)
    machines[0].inject(machines[0].sign(body))
    assert_named(world, machines, machines[0], reason, version=2)


def test_a_teammates_doubt_is_named():
    world, machines = dealt(4, teams=2)
    machines[0].send(Play(machines[0].game.hand[:1]))
    world.wait(0.5)
    machines[2].inject(machines[2].sign(["call", True]))
    assert_named(world, machines, machines[2], "teammates cannot doubt each other")


@pytest.mark.parametrize(
    ("slot", "body", "reason"),
    [
        (("shout",), None, "no place"),
        ((COUNTERSIGN,), None, "no place"),
        ((FAREWELL,), None, "no place"),
        ((VOTE, 1, 99, 0), True, "malformed vote"),
        ((VOTE, 1, 0, 0), "yes", "malformed vote"),
        ((VOTE, 1, 0, 0), bytes(300), "malformed"),
    ],
)
def test_a_bad_message_outside_the_chain_is_named(slot, body, reason):
    world, machines = dealt()
    machines[0].inject(machines[0].sign(body, slot))
    assert_named(world, machines, machines[0], reason)


def test_a_wrong_round_number_is_named():
    world, machines = dealt()
    cheat = machines[0]
    cheat.inject(
        cheat.sign(["play", [0], 0], place=replace(cheat.ledger.place(cheat.seat), round=99))
    )
    assert_named(world, machines, cheat, "wrong round number")


def test_an_honest_seat_cannot_be_framed():
    world, (victim, framer, witness) = dealt()
    place = victim.ledger.place(victim.seat)
    # All that the victim really signed, and the same move as from another game or an unknown head.
    for message in [m for m in victim.ledger.log if m.author == victim.seat]:
        framer.inject(message)
    for elsewhere in ({"game": bytes(32)}, {"head": bytes(32)}):
        framer.inject(victim.sign(["play", [50], 0], place=replace(place, **elsewhere)))
    world.wait(1)
    assert world.cut_for_cause == []
    framer.inject(framer.sign(["play", [50], 0], place=place), [witness])
    world.wait(1)
    assert world.cut_for_cause == [(framer, witness)]
    victim.send(Play(victim.game.hand[:1]))
    world.until(lambda: witness.game.may_doubt)
    assert not any(machine.result for machine in (victim, framer, witness))


def test_a_message_is_its_bytes_so_another_encoding_is_another_message():
    world, (cheat, one, other) = dealt()
    message = cheat.sign(["play", [0], 0])
    payload = message.signed[64:-1] + b"\xcc\x00"
    assert codec.unpack(payload) == codec.unpack(message.signed[64:])
    cheat.inject(message, [one])
    cheat.inject(
        Message.read(cheat.signer.sign("message", payload), cheat.laptop.match.roster.keys), [other]
    )
    assert_named(world, [one, other], cheat, "two different messages")


def test_a_removed_seat_is_never_evidence():
    world, (gone, *rest) = dealt(4)
    bad = gone.sign(["play", [50], 0])
    gone.send(Leave())
    world.until(lambda: all(gone.seat in machine.game.game.removed for machine in rest))
    rest[0].inject(bad)
    world.wait(1)
    player = next(machine for machine in rest if machine.game.my_turn)
    player.send(Play(player.game.hand[:1]))
    world.wait(1)
    for machine in rest:
        machine.send(Doubt(1) if machine is not player else Pass(1))
    world.wait(1)
    assert [machine.game.game.pile_size for machine in rest] == [0, 0, 0]
    assert not any(machine.result for machine in rest)


def test_the_table_is_offered_a_new_deal_without_the_cheat():
    world, (cheat, *rest) = dealt(4)
    cheat.inject(cheat.sign(["play", [50], 0]))
    assert_named(world, rest, cheat, "do not hold")
    for machine in rest:
        machine.send(Rematch())
    world.until(lambda: all(m.game.number == 2 and m.game.hand for m in rest))
    assert sorted(person.name for person in rest[0].game.players) == sorted(m.name for m in rest)


def test_two_faces_in_the_last_round_do_not_make_two_winners():
    world, (player, honest, cheat) = dealt(max_plays=1)
    player.send(Play(player.game.hand[:1]))
    world.wait(0.2)
    honest.send(Pass(1))
    world.wait(0.2)
    cheat.inject(cheat.sign(["call", False]), [honest])
    cheat.inject(cheat.sign(["call", True]), [player])
    cheat.crash()  # had all countersigned one head, that ending would stand
    world.wait(12)
    assert_named(world, [player, honest], cheat, "two different messages")


def test_a_voter_who_says_both_yes_and_no_is_named():
    world, (gone, proposer, other, cheat) = dealt(4)
    gone.crash()
    world.wait(3)
    proposer.send(AnswerVote((gone.seat,), True))
    world.wait(0.2)
    slot = proposer.ledger.binding.slot
    cheat.inject(cheat.sign(True, slot), [proposer])
    cheat.inject(cheat.sign(False, slot), [other])
    assert_named(world, [proposer, other], cheat, "two different messages")


def test_a_countersigned_game_cannot_be_spoiled():
    world = World()
    loser, *rest = machines = world.table(3, max_plays=1)
    world.play_out(machines)
    loser.inject(loser.sign(["play", [50], 0]))
    world.wait(1)
    assert {machine.result.ending for machine in rest} == {Ending.FINISHED}
