"""Countersignatures, openings and resignations."""

from dataclasses import replace

import pytest

from p2pdoubt.api.commands import AlwaysOpen, OpenCards, Rematch
from p2pdoubt.api.events import Ended
from p2pdoubt.api.views import Ending
from p2pdoubt.node.game.record import read_record
from p2pdoubt.protocol.wire.codec import Malformed
from p2pdoubt.protocol.wire.messages import COUNTERSIGN, FAREWELL
from p2pdoubt.rules.house import HouseRules
from p2pdoubt.rules.moves import Pass, Play, Resign
from tests.node.helpers import agree, refusal
from tests.sim.world import AUTO, PERSON, WATCHER, dealt


def ended_but_for_one_countersignature():
    world, (a, b, rogue) = dealt(max_plays=1)
    watcher = world.join(WATCHER)
    a.send(Play(a.game.hand[:1]))
    world.wait(1)
    rogue.send(Pass(1))
    world.wait(0.2)
    rogue.participant.work = lambda now: False
    rogue.participant.deadline = lambda now: now + 1
    b.send(Pass(1))
    world.wait(0.5)
    return world, rogue, a, b, watcher


@pytest.mark.long
@pytest.mark.parametrize("with_farewell", [False, True])
def test_a_full_set_of_countersignatures_outranks_evidence_at_every_laptop(with_farewell):
    world, rogue, a, b, watcher = ended_but_for_one_countersignature()
    rogue.inject(rogue.sign(None, (COUNTERSIGN,)), [a])
    rogue.inject(rogue.sign(None, ("junk",)), [b, watcher])
    if with_farewell:
        start = rogue.ledger.place(rogue.seat, rogue.ledger.path[0])
        rogue.inject(rogue.sign(None, (FAREWELL,), start), [b])
    world.wait(12)
    for machine in (a, b, watcher):
        assert machine.result.ending is machine.replay().result.ending is Ending.FINISHED
    assert a.record == b.record


def test_with_no_full_set_the_evidence_stands_and_a_late_signature_changes_nothing():
    world, rogue, a, b, _ = ended_but_for_one_countersignature()
    rogue.inject(rogue.sign(None, ("junk",)), [b])
    world.wait(12)
    rogue.inject(rogue.sign(None, (COUNTERSIGN,)))
    world.wait(1)
    assert [machine.replay().result.cheat for machine in (a, b)] == [rogue.seat] * 2


def test_a_cheats_record_holds_nothing_but_the_game_and_the_evidence():
    world, (cheat, one, other) = dealt()
    cheat.inject(cheat.sign(["play", [50], 0]))
    world.until(lambda: one.record)
    *chain, evidence = one.record.messages
    farewell = other.sign(None, (FAREWELL,), other.ledger.place(other.seat, other.ledger.path[0]))
    with pytest.raises(Malformed, match="no part of the game"):
        read_record(one.record.roster, [*chain, farewell.signed, evidence])


def test_a_promised_opening_is_waited_for_and_goes_into_every_record(world):
    machines = world.table(3, replace(AUTO, opens_cards=True), max_plays=3)
    machines[2].send(AlwaysOpen(False))
    world.play_out(machines)
    assert [machine.replay().result.opened for machine in machines] == [(0, 1)] * 3


def test_a_laptop_that_went_on_alone_opens_no_key_while_the_others_play_on():
    world, (alone, *others) = dealt(role=replace(PERSON, opens_cards=True))
    world.split([alone])
    world.wait(12)
    agree([alone], *others)
    world.until(lambda: alone.events(Ended))
    world.heal()
    world.wait(20)
    assert "may still be playing" in refusal(alone, OpenCards())
    assert alone.replay().result.opened == ()


@pytest.mark.parametrize(
    ("offline", "opens_cards", "opened"),
    [(False, False, ()), (False, True, (0, 1, 2)), (True, False, (1, 2))],
)
def test_bots_open_only_with_their_person_or_offline(world, offline, opens_cards, opened):
    role = replace(AUTO, opens_cards=opens_cards)
    host = world.host(role, HouseRules(max_plays=3), seats=3, bots=2, offline=offline)
    world.play_out([host])
    assert host.replay().result.opened == opened


def test_whoever_resigns_takes_the_last_place_and_stays_for_the_rematch():
    world, machines = dealt(places=True)
    first, second, third = machines
    assert "not your turn" in refusal(second, Resign())
    for machine in (first, second):
        assert machine.game.may_resign
        machine.send(Resign())
        world.wait(0.2)
    assert third.replay().result.places == (third.seat, second.seat, first.seat)
    for machine in machines:
        machine.send(Rematch())
    world.until(lambda: first.game.number == 2, 1)
    assert len(first.game.players) == 3


def test_evidence_that_holds_a_resignation_is_saved_in_a_record_that_can_be_read():
    world, (cheat, voter, _, gone) = dealt(4)
    gone.crash()
    world.wait(4)
    agree([voter], gone)  # so that its head stays put, and the resignation outside its chain
    for body in (["resign"], ["play", [0], 0]):
        cheat.inject(cheat.sign(body), [voter])
    world.until(lambda: voter.record)
    assert voter.replay().result.cheat == cheat.seat
