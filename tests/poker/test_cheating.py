"""A modified client breaks the rules or has two faces: all name it, and the record proves it."""

from dataclasses import replace

import pytest

from p2pdoubt.api.commands import AnswerVote, Leave, Rematch
from p2pdoubt.api.views import Ending
from p2pdoubt.protocol.poker.play import SkipRound
from p2pdoubt.protocol.wire import codec
from p2pdoubt.protocol.wire.messages import COUNTERSIGN, FAREWELL, VOTE, Message
from p2pdoubt.rules.cards import rank_of
from p2pdoubt.rules.moves import Doubt, Pass, Play
from tests.poker.verdicts import assert_named
from tests.sim.world import World, dealt


@pytest.mark.long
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
    world.wait(2 if late else 0)
    cheat.inject(second, [other])
    assert_named(world, [one, other], cheat, "two different messages")


@pytest.mark.long
def test_a_false_skip_is_named():
    for seed in range(30):
        world, machines = dealt(seed=seed, skip=True)
        cheat = machines[0]
        if any(rank_of(card) == 0 for card in cheat.game.hand):
            break
    state = cheat.ledger.tip.state
    seat = cheat.participant.live_game.seats[cheat.seat]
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
    assert_named(world, machines, machines[0], reason)


@pytest.mark.long
def test_a_teammates_doubt_is_named():
    world, machines = dealt(4, teams=2)
    machines[0].send(Play(machines[0].game.hand[:1]))
    world.wait(0.5)
    machines[2].inject(machines[2].sign(["call", True]))
    assert_named(world, machines, machines[2], "teammates cannot doubt each other")


@pytest.mark.long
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
        Message.read(
            cheat.signer.sign("message", payload), cheat.participant.live_game.roster.keys
        ),
        [other],
    )
    assert_named(world, [one, other], cheat, "two different messages")


@pytest.mark.long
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


@pytest.mark.long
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


def test_a_cheat_who_countersigns_twice_has_confirmed_nothing():
    world, (player, honest, cheat) = dealt(max_plays=1)
    player.send(Play(player.game.hand[:1]))
    world.wait(0.2)
    cheat.send(Pass(1))
    world.wait(0.2)
    player.crash()  # or all would countersign, and that ending would stand
    honest.send(Pass(1))
    world.until(lambda: cheat.result and cheat.seat in honest.result.confirmed)
    cheat.inject(cheat.sign("again", (COUNTERSIGN,)))
    world.wait(12)
    assert_named(world, [honest], cheat, "two different messages")
    assert honest.replay().result.confirmed == ()
