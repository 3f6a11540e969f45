"""Carrying on without someone, on a virtual clock: who is asked, and what becomes of the cards."""

from dataclasses import replace

import pytest

from p2pdoubt.api.commands import AnswerVote, AskForStandIn, Leave, LetBotPlay
from p2pdoubt.api.events import Away, Back, Left, Refused
from p2pdoubt.api.views import Ending, Stage
from p2pdoubt.node.game.record import read_record
from p2pdoubt.node.removal.policy import RemovalPolicy
from p2pdoubt.node.removal.waiting import GameFacts
from p2pdoubt.protocol.ledger.chain import seat_mask
from p2pdoubt.protocol.ledger.ledger import Ledger
from p2pdoubt.protocol.wire.messages import VOTE, Place
from p2pdoubt.rules.events import Dealt, Doubted, Out, PickedUp, Played, Removed
from p2pdoubt.rules.moves import Doubt, Pass, Play
from tests.node.helpers import agree, disobedient, play_and_pass, removed
from tests.sim.ledgers import GAME, Toy, message
from tests.sim.removals import awaited
from tests.sim.world import AUTO, PERSON, WATCHER, World, dealt


def test_nobody_is_asked_about_a_round_that_has_only_begun():
    world = World(0)
    world.wait(1000)
    machines = world.table(3, PERSON)
    world.until(lambda: any(machine.game.my_turn for machine in machines))
    assert not any(u.view.game and u.view.game.vote for m in machines for u in m.updates)
    (slow,) = (disobedient(machine) for machine in machines if machine.game.my_turn)
    world.wait(55)
    next(machine for machine in machines if machine is not slow).send(AskForStandIn((slow.seat,)))
    world.wait(16)
    slow.send(Play(slow.game.hand[:1]))
    world.wait(1)
    votes = {u.view.game and u.view.game.vote for m in machines for u in m.updates}
    assert {vote.seats for vote in votes if vote} == {(slow.seat,)}


def test_people_are_asked_and_all_must_agree():
    world, (gone, one, other, third) = dealt(4)
    hands = [machine.game.hand for machine in (one, other, third)]
    gone.asleep = True
    world.wait(3)
    assert one.events(Away) == [Away(gone.seat)]
    assert one.game.vote is None
    world.wait(8)
    assert (one.game.vote.seats, one.game.vote.asking) == ((gone.seat,), True)
    agree([one, other], gone)
    world.wait(20)
    assert (one.game.vote.asking, one.game.vote.waiting_for) == (False, (third.seat,))
    assert not removed(one)
    agree([third], gone)
    world.wait(0.5)
    assert one.events(Removed) == [Removed(gone.seat, 13)]
    assert [machine.game.hand for machine in (one, other, third)] == hands
    assert (one.game.my_turn, one.game.game.rank) == (True, 0)
    world.heal()
    world.wait(2)
    assert (gone.view.was_left_out, gone.problem) == (True, None)
    world.until(lambda: gone.game and gone.game.me is None and gone.view.in_next_game, 10)


def test_the_vote_goes_away_if_the_absentee_returns_first():
    world, (gone, one, other) = dealt()
    gone.asleep = True
    world.wait(11)
    agree([one], gone)
    world.wait(1)
    world.heal()
    world.wait(2)
    assert other.events(Back) == [Back(gone.seat)]
    assert one.game.vote is other.game.vote is None
    gone.send(Play(gone.game.hand[:1]))
    world.wait(1)
    assert one.game.may_doubt


def test_one_no_keeps_the_seat_and_the_question_comes_again_later():
    world, (gone, one, other) = dealt()
    gone.asleep = True
    world.wait(11)
    agree([one], gone)
    other.send(AnswerVote((gone.seat,), False))
    world.wait(20)
    assert (removed(one), other.game.vote) == ([], None)
    world.wait(15)
    assert other.game.vote.asking


def test_a_player_who_is_here_and_not_late_cannot_be_removed():
    world, (_, one, other) = dealt()
    agree([one], other)
    one.send(AnswerVote((77,), True))
    is_here, is_nobody = one.events(Refused)
    assert "away" in is_here.message
    assert "no such seat" in is_nobody.message
    world.wait(1)
    assert not one.ledger.proposals


@pytest.mark.long
def test_a_laptop_that_ignores_a_stand_in_can_be_removed_unless_it_moves_first():
    world, machines = dealt(4)
    idle, one, other, third = map(disobedient, machines)

    def ask_in_vain_about(late):
        world.wait(52)
        assert third.game.vote is None
        third.send(AskForStandIn((late.seat,)))
        world.wait(16)

    ask_in_vain_about(idle)
    assert (one.game.vote.seats, one.game.vote.stalled) == ((idle.seat,), True)
    agree([one, other], idle)
    world.wait(0.2)
    assert idle.game.voted_on == third.game.voted_on == (idle.seat,)
    idle.send(Play(idle.game.hand[:1]))
    world.wait(1)
    assert (third.game.vote, third.game.may_doubt, removed(third)) == (None, True, [])
    ask_in_vain_about(one)
    its_seat = one.seat
    agree([idle, other, third], one)
    world.wait(1)
    assert removed(idle) == [its_seat]
    assert one.view.was_left_out


@pytest.mark.long
def test_unattended_seats_wait_a_minute_but_follow_people():
    world, (gone, *rest) = dealt(3, role=replace(PERSON, attended=False))
    gone.crash()
    world.wait(58)
    assert not removed(rest[0])
    world.wait(4)
    assert removed(rest[0]) == [gone.seat]

    world, (gone, person, robot) = dealt()
    robot.send(LetBotPlay())
    gone.crash()
    world.wait(4)
    agree([person], gone)
    world.wait(1)
    assert removed(robot) == []  # so far it is only a blip
    world.wait(6)
    assert removed(robot) == [gone.seat]


@pytest.mark.long
def test_a_laptop_that_hears_nobody_removes_nobody_and_gives_up_in_the_end():
    world, (alone, *rest) = dealt(role=replace(PERSON, attended=False, drop_after=1))
    watcher = world.join(replace(WATCHER, attended=False))
    world.wait(1)
    for machine in rest:
        machine.crash()
    world.wait(590)
    assert (removed(alone), alone.problem) == ([], None)
    world.wait(15)
    assert "ten minutes" in alone.problem
    assert "ten minutes" in world.until(lambda: watcher.problem, 610)
    assert alone.credentials  # silence proves nothing, so the seat is kept


def test_silence_counts_from_waking():
    world, machines = dealt(role=replace(PERSON, drop_after=5))
    for machine in machines:
        machine.asleep = True
    world.wait(3600 / 10)
    world.heal()
    world.wait(10)
    assert not any(removed(machine) or machine.events(Away) for machine in machines)


def test_both_halves_of_a_split_table_may_go_on_apart():
    world, machines = dealt(4, role=replace(PERSON, drop_after=2), max_plays=8)
    world.split(machines[:2])
    for machine in machines:
        machine.send(LetBotPlay())
    world.until(lambda: all(machine.result for machine in machines))
    assert [machine.result.ending for machine in machines] == [Ending.FINISHED] * 4
    assert machines[0].result.head == machines[1].result.head != machines[2].result.head


@pytest.mark.long
@pytest.mark.parametrize("crashes", [False, True])
def test_a_doubt_that_vanishes_in_a_restart_does_not_silence_the_others(crashes):
    world, (player, honest, other, accomplice, slow) = dealt(5, doubt_time=30)
    player.send(Play(player.game.hand[:1]))
    world.wait(0.2)
    slow.asleep = True
    accomplice.send(Doubt(1))
    world.wait(0.2)
    assert honest.seat in player.ledger.tip.moves
    if crashes:
        honest.crash()
        honest.resume()
    accomplice.send(Leave())
    world.wait(4)
    agree([player, honest, other], slow)
    world.wait(10)
    assert sorted(removed(player)) == sorted([accomplice.seat, slow.seat])
    honest.send(Doubt(1))
    world.wait(0.5)
    assert player.events(Doubted)[0].by == honest.seat


def test_a_quitter_takes_their_bots_and_the_last_seat_is_abandoned():
    world = World()
    host, one, other = world.table(3, PERSON, bots=2)
    world.until(lambda: other.game.hand)
    host.send(Leave())
    world.wait(1)
    assert removed(one) == [0, 1, 2]
    other.send(Leave())
    world.wait(1)
    assert (one.result.ending, one.result.winners) == (Ending.ABANDONED, ())


def test_a_call_already_made_is_sent_again():
    world, (player, _, doubter, gone) = dealt(4, role=replace(PERSON, drop_after=0))
    gone.crash()
    player.send(Play(player.game.hand[:1]))
    world.wait(0.2)
    doubter.send(Doubt(1))
    doubter.crash()
    doubter.resume()
    world.wait(8)
    assert removed(player) == [gone.seat]
    assert player.events(Doubted)[0].by == doubter.seat


@pytest.mark.long
def test_a_spectator_on_a_branch_that_lost_rewinds():
    world, (gone, *rest) = dealt(4, role=replace(PERSON, drop_after=0), max_plays=5)
    watcher = world.join(WATCHER)
    world.wait(2)
    world.blocked = {frozenset((gone, machine)) for machine in rest}
    gone.send(Play(gone.game.hand[:1]))
    world.until(lambda: watcher.events(Played))
    gone.crash()
    for machine in rest:
        machine.send(LetBotPlay())
    world.until(lambda: watcher.result and rest[0].result)
    assert watcher.result.head == rest[0].result.head


@pytest.mark.long
@pytest.mark.parametrize("stage", [stage for stage in Stage if stage is not Stage.OVER])
def test_whoever_is_awaited_may_vanish_in_any_round(stage):
    world = World(2)
    machines = world.table(4, replace(AUTO, drop_after=0), first="ace", max_plays=14)

    def awaited():
        """The first laptop that is about to owe a message of that round."""
        for machine in machines:
            state = machine.ledger.tip.state
            if state.stage is not stage:
                continue
            for seat in state.authors:
                if seat != machine.seat and seat not in machine.ledger.tip.moves:
                    return machines[seat]

    gone = world.until(awaited)
    world.split([gone])
    gone.crash()
    rest = [machine for machine in machines if machine is not gone]
    world.play_out(rest)
    replay = read_record(rest[0].record.roster, rest[0].record.messages)
    assert (replay.result.ending, replay.result.places[-1]) == (Ending.FINISHED, gone.seat)
    assert {machine.result.head for machine in rest} == {replay.result.head}
    assert len(rest[0].events(Dealt)) == 1


@pytest.mark.long
def test_a_seat_that_is_out_and_absent_is_removed_unasked_and_keeps_its_place():
    world, (winner, *rest) = dealt(4, places=True, max_cards=13)
    winner.send(Play(winner.game.hand))
    world.wait(0.2)
    for machine in rest:
        machine.send(Pass(1))
    world.wait(0.2)
    assert winner.events(Out) == [Out(winner.seat, 1)]
    winner.crash()
    world.wait(30)
    assert (removed(rest[0]), rest[0].game.vote, rest[0].game.away) == ([], None, {})
    rest[0].send(Play(rest[0].game.hand[:1]))
    world.wait(0.2)
    rest[1].send(Doubt(2))
    world.wait(1)
    assert rest[0].events(Removed) == [Removed(winner.seat, 13)]
    assert rest[0].events(Doubted)[0].pile == rest[0].events(PickedUp)[0].count == 1
    assert rest[1].game.my_turn
    assert rest[1].game.game.places[0] == winner.seat


def test_bots_that_owe_a_call_answer_it_after_resume():
    world = World(pace=1)
    host, _ = machines = world.table(2, bots=2, max_plays=6)
    world.until(lambda: host.ledger.tip.state.stage is Stage.CALL)
    host.synced = len(host.journal)
    host.crash()
    host.resume()
    world.until(lambda: all(machine.result for machine in machines), patience=40)
    assert not removed(host)


@pytest.mark.long
@pytest.mark.parametrize(("drop_after", "thinks_s"), [(None, 90), (5, 40)])
def test_those_who_wait_for_a_slow_player_are_not_stalled(world, drop_after, thinks_s):
    host, guest = world.table(2, replace(PERSON, drop_after=drop_after), bots=1)
    world.until(lambda: host.game.stage is Stage.PLAY)
    while not (guest.game.may_doubt and host.game.game.turn == guest.seat):
        for machine in (host, guest):
            if machine.game.my_turn:
                machine.send(Play(machine.game.hand[:1]))
            elif machine.game.may_doubt:
                machine.send(Pass(machine.game.game.plays))
        world.wait(0.1)
    for _ in range(thinks_s):
        world.wait(1)
        host.send(AnswerVote((guest.seat,), False))
    host.asleep = True  # so that its pass is a moment late
    guest.send(Pass(guest.game.game.plays) if drop_after else LetBotPlay())
    world.wait(0.5)
    world.heal()
    world.wait(2)
    assert not guest.ledger.proposals
    assert not host.game.may_doubt or host.game.game.turn != guest.seat


def test_two_crossed_removals_are_undone():
    world, (a, c, d) = dealt()
    c.asleep = True
    world.wait(4)
    agree([a], c)
    world.wait(0.5)
    world.split([d])
    agree([d], c)  # completes the removal, but is not delivered
    c.asleep = False
    c.run()
    world.wait(4)
    agree([a], d)
    c.crash()
    world.wait(1)
    world.heal()
    world.until(lambda: removed(a) == removed(d) == [c.seat] and a.game.my_turn, 10)
    assert a.ledger.tip.head == d.ledger.tip.head


@pytest.mark.parametrize(("refuser", "is_freed"), [(0, True), (4, False)])
def test_a_removed_seats_no_does_not_hide_that_a_proposer_is_bound(refuser, is_freed):
    """Seat 1 proposed at a head that seat 3 never verified, and waits there for seat 2."""
    ledger = Ledger(GAME, Toy((0, 1, 2, 3, 4)), (3,))
    facts = GameFacts(range(5), awaited, lambda: ledger.tip.state.remaining)
    here = ledger.place(1)
    unverified = Place(GAME, 2, b"?" * 32, 1)

    def vote(seat, place, attempt, seats, agrees=True):
        slot = (VOTE, attempt, 1, seat_mask(seats))
        assert ledger.add(message(replace(place, author=seat), slot, agrees))

    for seat in (1, 3, 4):
        vote(seat, here, 1, [0, 2])
    vote(1, unverified, 2, [3])
    vote(refuser, unverified, 2, [3], agrees=False)
    vote(1, ledger.place(1), 3, [])
    ((_, slot, agrees),) = RemovalPolicy(ledger, facts, PERSON).decide(0)
    assert (slot, agrees) == ((VOTE, 3, 1, 0), is_freed)


def test_someone_who_is_out_and_leaves_changes_nothing_but_the_pile_and_the_log():
    world, (winner, *rest) = dealt(4, places=True, max_cards=13)
    play_and_pass(world, winner, rest, 13)
    seen = len(rest[1].updates)
    winner.send(Leave())
    world.wait(30)
    assert rest[1].events(Left | Away | Removed) == [Left(winner.seat), Removed(winner.seat, 13)]
    views = [update.view.game for update in rest[1].updates[seen:]]
    assert {(v.vote, len(v.away), v.waiting_for) for v in views} == {(None, 0, (rest[0].seat,))}
    rest[0].send(Play(rest[0].game.hand[:1]))
    world.wait(0.2)
    rest[1].send(Doubt(2))
    world.wait(1)
    assert rest[2].events(Doubted)[0].pile == rest[2].events(PickedUp)[0].count == 1


@pytest.mark.long
def test_a_doubted_liar_who_leaves_does_not_share_the_teams_win():
    world, (liar, doubter, mate, other) = dealt(4, teams=2, max_cards=13)
    liar.send(Play(liar.game.hand))
    world.wait(0.2)
    liar.send(Leave())
    doubter.send(Doubt(1))
    world.wait(1)
    play_and_pass(world, doubter, [mate])
    play_and_pass(world, mate, [doubter, other], 13)
    assert mate.result.winners == mate.replay().result.winners == (mate.seat,)
