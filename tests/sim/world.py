"""The real protocol code on a virtual clock and network, all decided by one seed."""

import heapq
import itertools
import random
from dataclasses import replace

from p2pdoubt.api.people import Person, id_from
from p2pdoubt.api.ports import TableOptions
from p2pdoubt.api.views import Stage
from p2pdoubt.node.arrival import Arrival
from p2pdoubt.node.effects import (
    Credentials,
)
from p2pdoubt.node.node import Node
from p2pdoubt.node.role import Role
from p2pdoubt.rules.house import HouseRules
from tests.sim.machine import End, Machine, Wire

AUTO = Role(attended=False, bot_level="normal")
PERSON = Role()
GUEST = Role(may_watch=True)  # as anyone at a terminal is
WATCHER = Role(wants_seat=False, may_watch=True)


class World:
    """A room full of machines, with the clock and the network that they share."""

    node_class = Node

    def __init__(self, seed=0, pace=0.0):
        self.rng = random.Random(seed)
        self.pace = pace
        self.now = 0.0
        self.machines = []
        self.liars = set()
        self.blocked = set()
        self.cut_for_cause = []
        self.slowest = 0.002
        self.lags = {}  # by sender and receiver, for a link that is always slow
        self.duplication = 0.0
        self._table_id = self.rng.randbytes(16)
        self._queue = []
        self._order = itertools.count()
        self.at(0, self._dial)

    def host(self, role=AUTO, rules=None, seats=None, bots=0, private=False, offline=False):
        """Opens a table on a new machine. With no `role`, that machine gives a party."""
        credentials = replace(self._credentials(1), offline=offline)
        options = TableOptions(rules=rules, seats=seats, bots=bots, private=private)
        person = Person(id_from(credentials.name), credentials.name) if role else None
        arrival = Arrival.hosting(credentials, person, role or PERSON, options)
        self.machines.append(Machine(self, arrival))
        return self.machines[-1]

    def join(self, role=AUTO, through=None, name=None, like=None):
        """`like` is an earlier machine with the same home folder, and so the same person's id."""
        contact = through or self.machines[0]
        self.until(lambda: contact.participant.peers.board)
        credentials = self._credentials(contact.participant.peers.board.roster.number)
        person_id = like.view.person.id if like else id_from(credentials.name)
        credentials = replace(credentials, name=name or credentials.name)
        arrival = Arrival(credentials, Person(person_id, credentials.name), role, {contact.key: ()})
        self.machines.append(Machine(self, arrival))
        return self.machines[-1]

    def table(self, people, role=AUTO, bots=0, **rules):
        """Gathers a table, and gives its laptops in seat order. Bots sit after the host."""
        machines = [self.host(role, HouseRules(**rules), people + bots, bots)]
        for _ in range(people - 1):
            machines.append(self.join(role))
            self.until(lambda: machines[-1].is_seated)
        self.until(lambda: all(machine.participant.live_game for machine in machines))
        return machines

    def reachable(self, one, other):
        return frozenset((one, other)) not in self.blocked and not (one.asleep or other.asleep)

    def split(self, group):
        rest = [machine for machine in self.machines if machine not in group]
        self.blocked |= {frozenset((one, other)) for one in group for other in rest}

    def heal(self):
        self.blocked.clear()
        for machine in self.machines:
            machine.asleep = False
            machine.run()

    def entropy(self, credentials):
        return self.rng.randbytes

    def delay(self):
        return 0.0001 + self.slowest * self.rng.random() ** 3

    def at(self, when, action):
        heapq.heappush(self._queue, (when, next(self._order), action))

    def step(self):
        self.now, _, action = heapq.heappop(self._queue)
        action()

    def until(self, condition, patience=900):
        give_up_at = self.now + patience
        while not (found := condition()):
            assert self.now < give_up_at, "the table is stuck"
            self.step()
        return found

    def play_out(self, machines):
        """Runs until each machine has its result and has moved on to the rematch's lobby."""
        self.until(lambda: all(machine.result and machine.view.lobby for machine in machines))

    def wait(self, seconds):
        end = self.now + seconds
        self.at(end, lambda: None)
        self.until(lambda: self.now >= end, seconds + 1)

    def _credentials(self, number):
        identity_seed = self.rng.randbytes(32)
        card_seed = self.rng.randbytes(32)
        name = f"P{len(self.machines)}"
        return Credentials(identity_seed, card_seed, self._table_id, number, "Table", name, False)

    def _dial(self):
        self.at(self.now + 0.4, self._dial)
        for one, other in itertools.permutations(self.machines, 2):
            if one.alive and other.alive and other.key in one.report.wanted:
                old = one.links.get(other.key)
                if (old is None or old.wire.dead) and self.reachable(one, other):
                    wire = Wire()
                    one.link_up(End(wire, one, other))
                    other.link_up(End(wire, other, one))
                    one.run()
                    other.run()


def dealt(people=3, seed=0, role=PERSON, **rules):
    """A table of people who do nothing unless told, with the first to play first."""
    world = World(seed)
    machines = world.table(people, role, **rules)
    world.until(lambda: all(machine.game.stage is Stage.PLAY for machine in machines))
    world.wait(1)
    turn = machines[0].game.game.turn
    return world, machines[turn:] + machines[:turn]
