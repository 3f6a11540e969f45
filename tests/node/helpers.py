"""What the tests of a table keep asking."""

from p2pdoubt.api.commands import AnswerVote
from p2pdoubt.api.events import Refused
from p2pdoubt.rules.events import Removed
from p2pdoubt.rules.moves import Pass, Play
from tests.sim.world import PERSON


def names(machine):
    return [person.name for person in machine.view.lobby.players]


def refusal(machine, command):
    before = len(machine.events(Refused))
    machine.send(command)
    return machine.events(Refused)[before].message


def removed(machine):
    return [event.seat for event in machine.events(Removed)]


def agree(machines, *absent):
    for machine in machines:
        machine.send(AnswerVote(tuple(gone.seat for gone in absent), True))


def lobby(world, guests=1, **table):
    machines = [world.host(PERSON, **table)]
    for _ in range(guests):
        machines.append(world.join(PERSON))
        world.wait(1)
    return machines


def finished(world, people=3, bots=0):
    machines = world.table(people, bots=bots, max_plays=4)
    world.play_out(machines)
    return machines


def play_and_pass(world, player, others, count=1):
    player.send(Play(player.game.hand[:count]))
    world.wait(0.2)
    for machine in others:
        machine.send(Pass(player.game.game.plays))
    world.wait(0.2)


def disobedient(machine):
    """Makes a laptop a modified one, which seats no stand-in however late it is."""
    machine.participant.live_game.seats_for_a_stand_in = lambda now: []
    return machine
