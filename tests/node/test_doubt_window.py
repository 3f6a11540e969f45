"""Who may doubt, until when, and what the clocks do."""

from dataclasses import replace

import pytest

from p2pdoubt.api.commands import AskMoreTime, LetBotPlay, PlayAhead, TakeBack
from p2pdoubt.api.events import HandedBack, Refused, TimeUp, YourTurn
from p2pdoubt.api.limits import MOST_EXTRA_DOUBT_S
from p2pdoubt.rules.cards import rank_of
from p2pdoubt.rules.events import Doubted, DoubtRaised, LetGo, Played
from p2pdoubt.rules.house import NO_CLOCK_S, HouseRules
from p2pdoubt.rules.moves import Doubt, Pass, Play, Skip
from tests.sim.world import PERSON, World, dealt


def played(people=4, **rules):
    world, machines = dealt(people, **rules)
    machines[0].send(Play(machines[0].game.hand[:1]))
    world.wait(0.2)
    return world, machines


def refusal(machine, command):
    before = len(machine.ledger.log), len(machine.events(Refused))
    machine.send(command)
    assert (len(machine.ledger.log), len(machine.events(Refused)) - 1) == before
    return machine.events(Refused)[-1].message


def test_a_doubt_is_possible_until_the_next_player_moves_on():
    world, (player, _, slow, _) = played()
    world.wait(15)
    assert slow.game.may_doubt
    assert player.game.waiting_for == (player.game.game.turn,)
    slow.send(Doubt(1))
    world.wait(0.2)
    assert player.events(Doubted)[0].by == slow.seat


def test_nobody_can_be_rushed():
    world, (player, hasty, slow, _) = played()
    hasty.send(PlayAhead(Play(hasty.game.hand[:1])))
    world.wait(3.5)
    assert slow.game.may_doubt
    assert hasty.game.waiting_play
    world.wait(0.6)
    assert [event.seat for event in player.events(Played)] == [player.seat, hasty.seat]
    assert "Too late" in refusal(slow, Doubt(1))


def test_the_window_closes_at_once_when_all_have_answered():
    world, (player, *others) = played(doubt_time=60)
    for machine in others:
        machine.send(Pass(1))
    world.wait(0.2)
    assert player.events(LetGo) == [LetGo(1, player.seat)]
    assert others[0].events(YourTurn)


def test_doubts_that_cross_go_to_the_players_left_and_the_other_is_told():
    world, (_, _, near, far) = played()
    far.send(Doubt(1))
    near.send(Doubt(1))
    world.wait(0.2)
    assert [(e.by, e.late) for e in far.events(DoubtRaised)] == [(near.seat, (far.seat,))]


def test_a_waiting_play_is_handed_back_by_a_doubt_or_taken_back():
    world, (player, following, doubter, _) = played()
    cards = following.game.hand[:2]
    following.send(PlayAhead(Play(cards)))
    following.send(TakeBack())
    assert following.game.waiting_play is None
    following.send(PlayAhead(Play(cards)))
    doubter.send(Doubt(1))
    world.wait(1)
    assert [event.play.cards for event in following.events(HandedBack)] == [cards]
    assert following.game.my_turn
    assert len(player.events(Played)) == 1


def test_a_play_that_would_end_the_game_does_not_wait_for_the_next_player():
    world, machines = played(max_plays=1, doubt_time=2)
    world.wait(1.5)
    assert not machines[0].result
    world.wait(1)
    assert all(machine.result for machine in machines)


def test_a_teammate_has_no_call_and_is_refused_one():
    world, (_, rival, mate, other) = played(teams=2)
    assert not mate.game.may_doubt
    assert "Teammates" in refusal(mate, Doubt(1))
    rival.send(Pass(1))
    other.send(Pass(1))
    world.wait(0.2)
    assert rival.game.my_turn


def test_the_turn_clock_covers_the_call_and_only_its_player_is_told():
    world, (player, sleeper, *others) = played(turn_time=5, doubt_time=1)
    world.wait(4.5)
    assert len(player.events(Played)) == 1
    world.wait(1)
    assert player.events(Played)[1].seat == sleeper.seat
    assert len(sleeper.events(TimeUp)) == 1
    assert not any(machine.events(TimeUp) for machine in (player, *others))


def test_a_table_of_sleepers_finishes_on_the_turn_clock():
    world, machines = dealt(turn_time=1, doubt_time=0.5, max_plays=6)
    world.until(lambda: all(machine.result for machine in machines), patience=20)
    assert len(machines[0].result.plays) == 6


def test_a_bot_in_my_seat_plays_on_after_i_answer_before_it():
    world, (player, following, *others) = played()
    following.autopilots._pilots[following.seat]._pace = 2
    for machine in others:
        machine.send(Pass(1))
    world.wait(0.2)
    following.send(LetBotPlay("easy"))
    following.send(Pass(1))
    world.wait(10)
    assert player.events(Played)[1].seat == following.seat


def test_a_late_pass_is_ignored():
    world, (_, *others) = played()
    others[0].send(Doubt(1))
    world.wait(1)
    others[1].send(Pass(1))
    assert not others[1].events(Refused)


@pytest.fixture(scope="module")
def table():
    return dealt(max_cards=2, skip=True, seed=1)[1]


def test_each_illegal_move_gets_its_sentence_and_changes_nothing(table):
    first, second, _ = table
    hand = first.game.hand
    assert rank_of(hand[0]) == 0
    assert "not your turn" in refusal(second, Play(second.game.hand[:1]))
    assert "do not hold" in refusal(first, Play(second.game.hand[:1]))
    assert "do not hold" in refusal(first, Play(hand[:1] * 2))
    assert "at least one" in refusal(first, Play(()))
    assert "most in one play is 2" in refusal(first, Play(hand[:3]))
    assert "rank is Aces" in refusal(first, Play(hand[:1], 5))
    assert "cannot skip" in refusal(first, Skip())
    assert "no play 1" in refusal(second, Doubt(1))
    assert first.game.my_turn
    first.send(Play(hand[:1]))
    assert "own play" in refusal(first, Doubt(1))


def test_a_seat_may_take_longer_to_doubt_but_never_long_enough_to_be_removed():
    world, (player, following, slow) = dealt(role=replace(PERSON, drop_after=0))
    assert "from 0 to 15" in refusal(slow, AskMoreTime(MOST_EXTRA_DOUBT_S + 1))
    slow.send(AskMoreTime(MOST_EXTRA_DOUBT_S))
    player.send(Play(player.game.hand[:1]))
    world.wait(0.1)
    following.send(Pass(1))
    world.wait(18.5)
    assert slow.game.may_doubt
    world.wait(0.6)
    assert (following.game.my_turn, player.ledger.proposals) == (True, {})


@pytest.mark.long
def test_in_practice_no_clock_runs_against_a_person():
    world = World()
    me = world.host(PERSON, HouseRules(doubt_time=NO_CLOCK_S), seats=4, bots=3, offline=True)
    while not (me.game and me.game.may_doubt and me.game.game.turn != me.seat):
        world.wait(0.1)
        if me.game.my_turn or (me.game.may_doubt and me.game.game.turn == me.seat):
            me.send(Play(me.game.hand[:1]) if me.game.my_turn else Pass(me.game.game.plays))
    world.wait(NO_CLOCK_S + 10)
    assert (me.view.practice, me.game.may_doubt, me.game.doubt_deadline) == (True, True, None)
