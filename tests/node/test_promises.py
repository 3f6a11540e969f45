"""The table's four promises, each against a modified laptop that once broke it."""

from dataclasses import replace

import pytest

from p2pdoubt.api.commands import (
    AnswerVote,
    AskForStandIn,
    Asleep,
    Leave,
    LetBotPlay,
    Pause,
    StillHere,
)
from p2pdoubt.api.views import Ending, Stage
from p2pdoubt.protocol.crypto.signing import Signer
from p2pdoubt.protocol.crypto.transcript import digest
from p2pdoubt.protocol.ledger.chain import seat_mask
from p2pdoubt.protocol.wire import codec, notices
from p2pdoubt.protocol.wire.codec import Send
from p2pdoubt.protocol.wire.messages import FAREWELL, VOTE, Place
from p2pdoubt.protocol.wire.notices import Board
from p2pdoubt.protocol.wire.remarks import PauseChange, Remark
from p2pdoubt.rules.house import HouseRules
from p2pdoubt.rules.moves import Play
from tests.node.helpers import agree, disobedient, finished, refusal, removed
from tests.node.test_ending import ended_but_for_one_countersignature
from tests.node.test_resume import lose_own_last_message
from tests.sim.rogue_tricks import Rogue
from tests.sim.world import PERSON, WATCHER, World, dealt

UNATTENDED = replace(PERSON, attended=False)


def silenced(machine):
    rogue = Rogue(machine, machine.world.rng)
    rogue.fall_silent()
    return rogue


def blip(world, machine, seconds=3.5):
    world.split([machine])
    world.wait(seconds)
    world.heal()
    world.wait(5)


def pause_change(rogue, victim, number, state):
    table_id = rogue.participant.live_game.roster.table_id
    remark = Remark(table_id, rogue.key, (0, number), "R", PauseChange(1, number, state))
    rogue.transmit(Send(victim.key, remark.sign(rogue.signer).frame))


@pytest.mark.parametrize("role", [PERSON, UNATTENDED])
@pytest.mark.parametrize("claim", ["a later board", "a removal of everyone else"])
def test_one_laptops_word_and_a_blip_take_no_seat_away(claim, role):
    world, (victim, rogue, other) = dealt(role=role)
    if claim == "a later board":
        roster = replace(rogue.participant.live_game.roster, number=2)
        board = Board(rogue.key, 99, roster.pack(), notices.OPEN, (rogue.key,))
        rogue.transmit(Send(victim.key, board.sign(rogue.signer).frame))
        world.wait(8)
    else:
        silenced(rogue)
        other.asleep = True
        world.wait(3)
        rogue.inject(rogue.sign(True, (VOTE, 1, rogue.seat, seat_mask([victim.seat, other.seat]))))
    blip(world, victim)
    assert (victim.problem, victim.result, victim.view.was_left_out) == (None, None, False)
    assert victim.credentials


@pytest.mark.long
def test_a_host_that_keeps_proposing_while_its_bot_never_votes_is_asked_about():
    world = World(1)
    host, *rest, leaver = world.table(4, PERSON, bots=1)
    world.until(lambda: leaver.game.stage is Stage.PLAY)
    world.wait(1)
    rogue = silenced(host)
    leaver.send(Leave())
    for _ in range(6):
        world.wait(10)
        rogue.proposal([leaver.seat])
    rest[0].send(AskForStandIn((host.seat,)))
    world.wait(16)
    assert all(m.game.vote.asking and host.seat in m.game.vote.seats for m in rest)
    agree(rest, host)
    world.wait(2)
    assert {host.seat, leaver.seat} <= set(removed(rest[0]))


@pytest.mark.long
def test_a_no_that_overtakes_the_proposal_is_held_against_nobody_else():
    world, (leaver, refuser, *rest) = dealt(5, role=UNATTENDED)
    rogue = silenced(refuser)
    real = rest[0].transmit

    def slowly_to_one(send):
        if send.peer == rest[1].key:
            world.at(world.now + 0.05, lambda: real(send))
        else:
            real(send)

    rest[0].transmit = slowly_to_one
    leaver.send(Leave())
    world.until(lambda: rogue.refuse() or removed(rest[0]), 400)
    world.wait(15)
    assert {tuple(sorted(removed(m))) for m in rest} == {tuple(sorted([leaver.seat, refuser.seat]))}


def test_a_pause_shown_to_one_laptop_stops_them_all():
    world, (victim, rogue, other) = dealt(role=UNATTENDED)
    pause_change(rogue, victim, 1, "paused")
    world.wait(0.1)
    victim.send(LetBotPlay())
    world.wait(250)
    assert (other.game.pause.seat, removed(other)) == (rogue.seat, [])


def test_no_leap_in_the_numbers_makes_the_others_ignore_a_pause():
    world, (victim, rogue, other) = dealt(role=replace(PERSON, drop_after=60))
    for number in (1000, 2000):
        pause_change(rogue, victim, number, "resumed")
    world.wait(1)
    victim.send(Pause())
    world.wait(250)
    assert (other.game.pause.seat, removed(other)) == (victim.seat, [])
    other.send(Pause(False))
    world.wait(1)
    assert victim.game.pause is None


def test_a_farewell_to_one_and_junk_to_another_give_one_result():
    world, rogue, one, other, _ = ended_but_for_one_countersignature()
    start = rogue.ledger.place(rogue.seat, rogue.ledger.path[0])
    rogue.inject(rogue.sign(None, (FAREWELL,), start), [one])
    rogue.inject(rogue.sign(None, ("junk",)), [other])
    world.wait(15)
    assert [machine.replay().result.ending for machine in (one, other)] == [Ending.CHEAT] * 2


@pytest.mark.parametrize("held_s", [4.5, 60])
def test_a_log_that_is_held_back_makes_no_cheat_of_a_seat_that_lost_its_last_entry(held_s):
    world, (victim, rogue) = dealt(2)
    victim.send(Play(victim.game.hand[:1]))
    world.wait(0.2)
    lose_own_last_message(victim)
    real = rogue.transmit
    held = []

    def hold_the_log_back(send):
        if codec.unpack(send.frame)[0] == "log":
            held.append(send)
        else:
            real(send)

    rogue.transmit = hold_the_log_back
    victim.resume()
    world.wait(held_s)
    victim.send(Play(victim.game.hand[1:2]))
    assert bool(victim.game.vote) == (held_s > 10)
    for send in held:
        real(send)
    world.wait(3)
    assert (victim.result, rogue.result, victim.game.game.plays) == (None, None, 1)


def test_a_flicker_does_not_let_the_second_of_two_laptops_start_the_rematch(world):
    host, rogue = finished(world, 2, bots=1)
    world.wait(20)
    board = host.participant.peers.board
    roster = replace(board.roster, rules=HouseRules(max_cards=1))
    world.split([rogue])
    world.wait(3)
    world.heal()
    world.wait(1)
    start = Board(rogue.key, 99, roster.pack(), notices.STARTED, board.heirs).sign(rogue.signer)
    rogue.transmit(Send(host.key, start.frame))
    world.wait(3)
    assert (host.game.number, host.view.lobby.hosting) == (1, True)


def test_everyone_sees_the_countdown_and_choosing_puts_it_off_but_not_for_ever():
    world, (slow, other) = dealt(2)
    world.wait(20)
    assert slow.game.late == other.game.late == ()
    world.wait(10)
    assert slow.game.late == other.game.late == (slow.seat,)
    assert slow.game.asks_at == pytest.approx(other.game.asks_at, abs=0.1)
    for _ in range(4):
        slow.send(StillHere())
        world.wait(30)
        assert "countdown has ended" in refusal(other, AskForStandIn((slow.seat,)))
    slow.send(StillHere())
    world.wait(25)
    other.send(AskForStandIn((slow.seat,)))
    world.wait(1)
    assert (slow.view.stand_in, removed(other)) == (True, [])


def test_a_no_with_a_false_round_number_leaves_the_table_able_to_go_on():
    world, (rogue, one, other) = dealt()
    silenced(rogue)
    place = Place(rogue.ledger.game, 7, bytes(32), rogue.seat)
    rogue.inject(rogue.sign(True, (VOTE, 1, rogue.seat, 0), place))
    world.wait(55)
    one.send(AskForStandIn((rogue.seat,)))
    world.wait(16)
    assert [machine.game.vote.seats for machine in (one, other)] == [(rogue.seat,)] * 2


def test_a_sleeping_phone_follows_nobody_on_a_blip():
    world, (victim, rogue, phone) = dealt()
    phone.send(Asleep(True))
    world.wait(2)
    world.split([victim])
    world.wait(3)
    rogue.send(AnswerVote((victim.seat,), True))
    world.wait(0.5)
    world.heal()
    world.wait(8)
    assert (removed(phone), victim.problem) == ([], None)


def test_two_seats_on_one_laptop_cannot_pause_for_ever():
    world, (pauser, accomplice, victim, _) = dealt(4)
    table_id = pauser.participant.live_game.roster.table_id
    for number in range(1, 40, 2):
        remark = Remark(table_id, pauser.key, (0, number), "R", PauseChange(1, number, "paused"))
        accomplice.transmit(Send(victim.key, remark.sign(pauser.signer).frame))
        world.wait(1)
        was_paused = bool(victim.game.pause)
        victim.send(Pause(False))
        world.wait(1)
    assert not was_paused


def test_two_seats_on_one_laptop_delete_no_journal_while_my_companion_is_away():
    world, (victim, one, other, companion) = dealt(4)
    silenced(one)
    silenced(other)
    companion.asleep = True
    world.wait(3)
    for rogue in (one, other):
        rogue.inject(
            rogue.sign(True, (VOTE, 1, one.seat, seat_mask([victim.seat, companion.seat])))
        )
        world.wait(1)
    world.wait(5)
    assert victim.credentials


def test_a_guests_board_closes_no_table():
    world = World(1)
    host = world.host(PERSON)
    guest = world.join(PERSON)
    world.wait(3)
    roster = replace(guest.participant.peers.board.roster, number=2)
    board = Board(guest.key, 99, roster.pack(), notices.OPEN, (guest.key,))
    guest.transmit(Send(host.key, board.sign(Signer(guest.credentials.identity_seed)).frame))
    world.wait(7)
    assert host.alive


@pytest.mark.long
def test_an_honest_no_to_a_sham_is_not_held_against_it():
    world, (leaver, machine, duped, other) = dealt(4, role=UNATTENDED)
    rogue = silenced(machine)
    ledger = machine.ledger
    answered = set()

    def refuse_and_frame():
        for proposal in [p for p in ledger.proposals.values() if p not in answered]:
            if proposal.proposer == machine.seat and duped.seat in proposal.votes:
                answered.add(proposal)
                for vote in list(proposal.votes.values()):
                    machine.inject(vote, [other])
            elif machine.seat not in (proposal.proposer, *proposal.seats):
                answered.add(proposal)
                place = Place(ledger.game, proposal.round, proposal.head, machine.seat)
                rogue.sign(place, proposal.slot, duped.seat in proposal.seats, everyone=True)
                slot = (VOTE, ledger.last_attempt + 1, machine.seat, seat_mask([leaver.seat]))
                ledger.add(sham := machine.sign(True, slot, replace(place, round=999)))
                machine.inject(sham, [duped])

    leaver.send(Leave())
    world.until(lambda: refuse_and_frame() or removed(other))
    assert set(removed(other)) == {leaver.seat, machine.seat}


def test_heads_on_a_dead_branch_do_not_hurry_honest_proposals():
    world = World(1)
    host, honest, _, leaver = world.table(4, PERSON, bots=1)
    world.until(lambda: all(m.game.stage is Stage.PLAY for m in world.machines))
    world.wait(1)
    rogue = silenced(host)
    ledger = host.ledger
    place = ledger.place(0, ledger.path[-2])
    mask = seat_mask([2, 3, 4])
    leaver.send(Leave())
    for _ in range(20):
        world.wait(0.01)
        rogue.refuse()
        for seat in (0, 1):
            rogue.sign(replace(place, author=seat), (VOTE, 0, 0, mask), True, everyone=True)
        head = digest("removal", place.head, mask.to_bytes(2, "big"))
        place, mask = replace(place, round=place.round + 1, head=head), 0
    assert len(honest.ledger.blocks) > len(honest.ledger.path) + 15
    assert 0 < sum(p.proposer not in ledger.mine for p in honest.ledger.proposals.values()) <= 2


def test_a_spectator_sees_whom_the_table_waits_for_and_votes_on():
    world, (idle, second, _) = dealt()
    watcher = world.join(WATCHER)
    world.wait(35)
    assert watcher.game.late == second.game.late == (idle.seat,)
    assert watcher.game.asks_at == pytest.approx(second.game.asks_at, abs=3)
    agree([second], disobedient(idle))
    world.wait(40)
    assert watcher.game.voted_on == (idle.seat,)


def test_nobody_is_late_at_a_table_of_their_own_bots():
    world = World()
    (me,) = world.table(1, PERSON, bots=2)
    world.wait(60)
    assert (me.game.waiting_for, me.game.late) == ((me.seat,), ())
