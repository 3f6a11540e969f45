"""A seat that comes back from a crash, even one in which its disk lost what it had synced."""

import pytest

from p2pdoubt.api.commands import Deal, LetBotPlay, MoveSeat, OpenCards
from p2pdoubt.api.views import Ending, Stage
from p2pdoubt.rules.events import Played
from p2pdoubt.rules.moves import Play
from tests.node.helpers import agree, finished, lobby, removed
from tests.sim.world import AUTO, PERSON, World, dealt


def lose_own_last_message(machine):
    last = max(at for at, entry in enumerate(machine.journal) if entry.sync)
    machine.crash()
    del machine.journal[last:]


@pytest.mark.long
@pytest.mark.parametrize("stage", [Stage.SHUFFLE, Stage.DEAL, Stage.CALL, Stage.HAND_OVER])
def test_a_lost_last_entry_is_adopted_from_the_others(stage):
    world = World(3, pace=0.3)
    machines = world.table(3, AUTO, max_plays=12)
    world.until(lambda: machines[1].ledger.tip.state.stage is stage)
    world.wait(0.01)
    lose_own_last_message(machines[1])
    world.wait(1)
    machines[1].resume()
    world.play_out(machines)
    assert {machine.result.ending for machine in machines} == {Ending.FINISHED}


def test_nothing_is_signed_until_someone_has_been_heard_out():
    world, (player, *others) = dealt()
    first = player.game.hand[:1]
    second = player.game.hand[1:3]
    player.send(Play(first))
    world.wait(0.2)
    lose_own_last_message(player)
    world.split([player])
    player.resume()
    world.wait(20)
    player.send(Play(second))
    world.wait(20)
    world.heal()
    world.wait(2)
    assert [(played.seat, played.cards) for played in player.events(Played)[1:]] == [
        (player.seat, first)
    ]
    assert not any(machine.result for machine in others)


def test_a_person_who_reaches_nobody_may_still_choose_to_go_on(world):
    host, guest = world.table(2, PERSON, bots=2)
    for machine in (guest, host):
        machine.crash()
    host.resume()
    world.wait(11)
    assert host.game.vote.asking
    agree([host], guest)
    assert removed(host) == [guest.seat]


def test_a_hand_that_was_opened_in_the_lobby_does_not_spoil_the_next_games_journal(world):
    host, guest = finished(world, 2)
    guest.send(OpenCards())
    world.wait(1)
    for command in (LetBotPlay(None), MoveSeat(1, 0), Deal()):
        host.send(command)
    world.until(lambda: host.game.number == 2 and host.game.hand)
    host.stop()
    host.resume()
    world.until(lambda: host.game and host.game.number == 2 and host.game.hand, 5)


def test_a_first_lobby_outlasts_a_stop_while_its_guest_is_out_of_reach(world):
    host, guest = lobby(world)
    world.split([guest])
    world.until(lambda: len(host.view.lobby.players) == 1)
    host.stop()
    world.heal()
    host.resume()
    world.until(lambda: len(host.view.lobby.players) == 2, 30)
    assert guest.is_seated
