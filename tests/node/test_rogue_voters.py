"""A modified client cannot use the votes on removal to stall a table, or to end its game."""

from dataclasses import replace

import pytest

from p2pdoubt.api.commands import Leave, LetBotPlay
from p2pdoubt.api.views import Ending
from p2pdoubt.node.game.record import read_record
from p2pdoubt.node.removal.policy import VoteAnswer
from p2pdoubt.protocol.crypto.transcript import digest
from p2pdoubt.protocol.ledger.chain import seat_mask
from p2pdoubt.protocol.ledger.ledger import MAX_PROPOSALS_PER_SEAT, Ledger
from p2pdoubt.protocol.wire.messages import VOTE, Place
from tests.node.helpers import agree, disobedient, play_and_pass, removed
from tests.sim.ledgers import GAME, Toy, message
from tests.sim.world import PERSON, WATCHER, dealt


@pytest.mark.long
def test_one_seat_cannot_end_the_game_by_removing_everyone_else():
    world, (rogue, *rest) = dealt(4, max_plays=8)
    watcher = world.join(WATCHER)
    world.wait(2)
    rogue.inject(rogue.sign(True, (VOTE, 1, rogue.seat, seat_mask(m.seat for m in rest))))
    for machine in rest:
        machine.send(LetBotPlay())
    world.until(lambda: all(machine.result for machine in [*rest, watcher]))
    assert {(m.result.ending, m.result.head) for m in [*rest, watcher]} == {
        (Ending.FINISHED, rest[0].result.head)
    }
    assert removed(rest[0]) == [rogue.seat]


@pytest.mark.long
def test_proposals_cannot_use_up_the_attempts_and_a_flood_is_cheating():
    world, (rogue, one, other) = dealt()
    rogue.inject(rogue.sign(True, (VOTE, 2**62, rogue.seat, 0)), [one])
    world.wait(0.1)
    assert one.ledger.last_attempt == 0
    for count in range(MAX_PROPOSALS_PER_SEAT + 1):
        nowhere = replace(rogue.ledger.place(rogue.seat), head=count.to_bytes(32, "big"))
        rogue.inject(rogue.sign(True, (VOTE, 1, rogue.seat, 0), nowhere), [(one, other)[count % 2]])
    world.until(lambda: one.record and other.record)
    result = read_record(one.record.roster, one.record.messages).result
    assert (result.cheat, result.reason) == (rogue.seat, "made too many proposals")


def test_a_long_chain_of_foreseen_removals_is_counted_without_recursion():
    ledger = Ledger(GAME, Toy((0, 1)))
    heads = [GAME]
    for _ in range(2 * MAX_PROPOSALS_PER_SEAT - 1):
        heads.append(digest("removal", heads[-1], bytes(2)))
    for number, head in reversed(list(enumerate(heads))):
        for seat in (number % 2, 1 - number % 2):
            ledger.add(message(Place(GAME, number, head, seat), (VOTE, 1, number % 2, 0), True))
    assert len(ledger.blocks) == len(heads) + 1


def test_a_staller_gains_nothing_by_restarts_or_by_flickering():
    world, (staller, one, _) = dealt(role=replace(PERSON, drop_after=5))
    seat = disobedient(staller).seat
    for _ in range(7):
        if removed(one):
            break
        slot = (VOTE, one.ledger.last_attempt + 1, staller.seat, 0)
        staller.inject(staller.sign(True, slot))
        world.wait(12)
        world.split([staller])
        world.wait(3)
        world.heal()
    assert removed(one) == [seat]


@pytest.mark.long
def test_one_seat_cannot_keep_a_player_who_has_left(monkeypatch):
    world, (leaver, rogue, *rest) = dealt(4, role=replace(PERSON, drop_after=5))
    its_policy = rogue.participant.live_game.absences.policy
    monkeypatch.setattr(its_policy, "_propose", lambda *_: [])
    monkeypatch.setattr(its_policy, "_verdict", lambda *_: VoteAnswer.NO)
    leaver.send(Leave())
    world.until(lambda: removed(rest[0]), 120)
    assert sorted(removed(rest[0])) == sorted([leaver.seat, rogue.seat])


def propose_alone(rogue, attempt, seats, peers=None, **place):
    """Sends a rogue's proposal, and deafens its program so that only its heartbeats go on."""
    disobedient(rogue).participant.peers.receive = lambda *_: None
    slot = (VOTE, attempt, rogue.seat, seat_mask(machine.seat for machine in seats))
    rogue.inject(rogue.sign(True, slot, replace(rogue.ledger.place(rogue.seat), **place)), peers)


def test_a_staller_is_not_excused_by_a_vote_older_than_the_last_removal():
    world, (rogue, *rest, leaver) = dealt(4)
    leaver.send(Leave())
    world.wait(1)
    propose_alone(rogue, 0, rest)  # it carries at once, since nobody else has a vote
    world.wait(30)
    agree(rest, rogue)
    world.wait(40)
    assert removed(rest[0]) == removed(rest[1]) == [leaver.seat, rogue.seat]


def test_a_staller_is_not_excused_by_a_vote_whose_answers_cannot_count():
    world, (rogue, one, other) = dealt()
    # At an unknown head two round numbers are no evidence, and `other` answers the wrong one.
    propose_alone(rogue, 1, [one], [one], head=bytes(32), round=1)
    world.until(lambda: one.ledger.proposals)
    propose_alone(rogue, 1, [one], [other], head=bytes(32), round=2)
    world.wait(30)
    agree([one, other], rogue)
    world.wait(40)
    assert removed(one) == removed(other) == [rogue.seat]


def test_a_staller_is_not_excused_by_a_vote_that_waits_for_someone_who_is_out_and_away():
    world, (winner, rogue, *rest) = dealt(4, places=True, max_cards=13)
    play_and_pass(world, winner, [rogue, *rest], 13)
    winner.crash()
    propose_alone(rogue, 1, rest)
    world.wait(30)
    agree(rest, rogue)
    world.wait(40)
    assert sorted(removed(rest[0])) == sorted([winner.seat, rogue.seat])
