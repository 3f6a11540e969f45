"""Honest tables at an evening's awkward moments: pauses, matches and sitting out."""

from dataclasses import replace

import pytest

from p2pdoubt.api.commands import (
    Leave,
    LetBotPlay,
    Lift,
    Pause,
    Rematch,
    Rename,
    SetEveningSettings,
    SitOut,
)
from p2pdoubt.api.evening import EveningSettings
from p2pdoubt.api.views import Ending
from p2pdoubt.node.talk.pauses import LONGEST_PAUSE_S
from p2pdoubt.rules.moves import Play, Resign
from tests.node.helpers import finished, lobby, names, refusal
from tests.sim.world import AUTO, PERSON, World, dealt


def wins(view):
    return {player.name: player.wins for player in view.players}


def restart(world, *machines):
    for machine in machines:
        machine.synced = len(machine.journal)
        machine.crash()
    for machine in machines:
        machine.resume()
    world.wait(3)


@pytest.mark.long
@pytest.mark.parametrize("seed", range(4))
def test_a_host_who_sleeps_through_the_countdown_deals_no_game_of_its_own(seed):
    world = World(seed)
    host, *rest = world.table(3, PERSON, max_plays=1)
    for command in (LetBotPlay(), LetBotPlay(None)):
        for machine in (host, *rest):
            machine.send(command)
        world.play_out([host, *rest])
    for machine in rest:
        machine.send(Rematch())
    world.wait(1)
    host.asleep = True
    world.until(lambda: rest[0].game.number == 2, 30)
    world.wait(20)
    world.heal()
    world.wait(10)
    assert host.game.number == 1


def test_a_flurry_of_lifts_loses_neither_the_last_one_nor_a_pause():
    world, (player, other, _) = dealt()
    for count in [1, 2] * 100 + [3]:
        player.send(Lift(count))
    player.send(Pause())
    world.wait(1)
    assert (other.game.lifted, other.game.pause.seat) == (3, player.seat)


@pytest.mark.long
def test_pauses_outlast_a_restart_of_every_laptop():
    world, machines = dealt()
    machines[0].send(Pause())
    world.wait(LONGEST_PAUSE_S + 1)
    machines[0].send(Pause())
    world.wait(1)
    restart(world, *machines)
    assert all(machine.game.pause for machine in machines)
    world.wait(LONGEST_PAUSE_S)
    assert "used all your pauses" in refusal(machines[0], Pause())


def test_a_player_can_resign_while_another_is_away():
    world, (player, other, absent) = dealt()
    absent.crash()
    restart(world, player)
    world.wait(12)
    player.send(Resign())
    world.wait(1)
    assert other.game.game.resigned == (player.seat,)


def test_of_two_players_nobody_resigns_unheard_and_a_winner_who_blinked_gets_the_result():
    world, (loser, winner) = dealt(2)
    winner.asleep = True
    world.wait(4)
    assert "Nobody else is in reach" in refusal(loser, Resign())
    world.heal()
    world.wait(2)
    winner.asleep = True
    loser.send(Resign())
    world.wait(60)
    world.heal()
    world.wait(3)
    assert (winner.result.ending, winner.result.winners) == (Ending.FINISHED, (winner.seat,))


@pytest.mark.parametrize(("role", "seconds"), [(PERSON, 8), (replace(PERSON, attended=False), 4)])
def test_a_person_has_twice_the_time_over_a_play_that_would_win(role, seconds):
    world, (player, other, _) = dealt(role=role, max_cards=20)
    player.send(Play(player.game.hand))
    world.wait(0.1)
    assert other.game.doubt_deadline == pytest.approx(world.now + seconds, abs=0.2)


def test_one_guest_starts_no_countdown(world):
    _, guest, third = finished(world)
    guest.send(Rematch())
    world.wait(30)
    assert (third.game.number, third.view.lobby.starts_at, third.view.lobby.held) == (
        1,
        None,
        False,
    )


def test_whoever_sits_a_game_out_keeps_their_score_and_plays_the_next(world):
    machines = finished(world)
    world.wait(1)
    sitter = machines[machines[0].result.winners[0]]
    rest = [machine for machine in machines if machine is not sitter]
    sitter.send(SitOut())
    for machine in rest:
        machine.send(Rematch())
    world.until(lambda: all(m.game.number == 2 and m.view.lobby for m in machines))
    world.wait(2)
    assert sitter.game.me is None
    assert wins(rest[0].view.lobby)[sitter.name] == 1


def test_nobody_sits_out_before_the_first_game(world):
    assert "first game" in refusal(lobby(world)[1], SitOut())


def test_settings_are_the_hosts_and_outlast_it_and_a_new_match_starts_from_nothing(world):
    host, *rest = finished(world)
    world.wait(1)
    settings = EveningSettings(show_hands=False, first_to=1)
    assert "Only the host" in refusal(rest[0], SetEveningSettings(settings))
    assert "at most 20" in refusal(host, SetEveningSettings(EveningSettings(first_to=21)))
    host.send(SetEveningSettings(settings))
    world.wait(1)
    assert sum(wins(host.view.lobby).values()) == 1
    host.send(Leave())
    for machine in rest:
        machine.send(Rematch())
    world.until(lambda: rest[1].game.number == 2)
    assert (rest[1].view.evening.settings, sum(wins(rest[1].game).values())) == (settings, 0)


def test_a_table_whose_every_laptop_crashed_at_the_results_gathers_again(world):
    machines = finished(world, bots=1)
    machines[0].send(SetEveningSettings(EveningSettings(first_to=3)))
    world.wait(1)
    before = wins(machines[0].view.lobby)
    restart(world, *machines)
    assert [wins(machine.view.lobby) for machine in machines] == [before] * 3
    assert machines[2].view.evening.settings.first_to == 3


def test_a_seat_is_kept_by_stopping_at_the_results(world):
    _, guest, _ = finished(world)
    guest.send(Leave(keep_seat=True))
    assert (guest.participant.closed, guest.credentials.number) == (True, 2)


def test_a_seat_that_was_given_up_is_not_kept_by_stopping_before_the_end_is_settled(world):
    guest = world.table(3, AUTO, max_plays=3)[1]
    world.until(lambda: guest.result)
    guest.send(Leave())
    assert not guest.participant.closed
    guest.send(Leave(keep_seat=True))
    world.wait(1)
    assert (guest.participant.closed, guest.credentials) == (True, None)


def test_a_second_sam_can_choose_another_name(world):
    host = world.host(PERSON)
    second = world.join(PERSON, name="p0")
    world.wait(2)
    assert (names(host), second.view.person.name) == (["P0", "p0 2"], "p0")
    assert "visible character" in refusal(second, Rename(" "))
    assert "You" in refusal(second, Rename(" YOU "))
    second.send(Rename("Sam"))
    world.wait(1)
    restart(world, second)
    assert (names(host), second.view.person.name) == (["P0", "Sam"], "Sam")


def test_the_record_is_told_who_chose_to_leave_but_not_whose_link_was_lost():
    world, (quitter, lost, *rest) = dealt(4, role=replace(PERSON, drop_after=1), max_plays=2)
    quitter.send(Leave())
    lost.crash()
    for machine in rest:
        machine.send(LetBotPlay(AUTO.bot_level))
    world.play_out(rest)
    assert quitter.record.quitters == rest[0].record.quitters == (quitter.seat,)
