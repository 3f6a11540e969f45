"""The real protocol code on a virtual clock and network, all decided by one seed."""

import heapq
import itertools
import math
import random
from dataclasses import dataclass, field, replace

from p2pdoubt.api.events import Closed
from p2pdoubt.api.people import Person, id_from
from p2pdoubt.api.ports import TableOptions
from p2pdoubt.api.views import Stage, TableView
from p2pdoubt.bots.autopilot import Autopilots
from p2pdoubt.node.arrival import Arrival
from p2pdoubt.node.effects import (
    Credentials,
    DropJournal,
    JournalEntry,
    OpenJournal,
    SaveRecord,
)
from p2pdoubt.node.game.record import read_record
from p2pdoubt.node.node import Node
from p2pdoubt.node.role import Role
from p2pdoubt.node.switchboard import Switchboard
from p2pdoubt.node.viewers import OWN_PLAYER, Viewer
from p2pdoubt.protocol.crypto.signing import Signer, payload_of
from p2pdoubt.protocol.wire import codec
from p2pdoubt.protocol.wire.codec import Malformed, Send
from p2pdoubt.protocol.wire.messages import MOVE, OPEN, Message
from p2pdoubt.rules.house import HouseRules
from p2pdoubt.store.journal import Saved

AUTO = Role(attended=False, bot_level="normal")
PERSON = Role()
GUEST = Role(may_watch=True)  # as anyone at a terminal is
WATCHER = Role(wants_seat=False, may_watch=True)


@dataclass(eq=False)
class Wire:
    """A link keeps order, but may delay, repeat, or silently die."""

    dead: bool = False
    free_at: dict = field(default_factory=dict)


class End:
    """One machine's end of a wire, which its node takes for a link."""

    def __init__(self, wire, machine, peer):
        self.wire, self.machine, self.peer = wire, machine, peer
        self.key = peer.key

    def send(self, frame):
        self.machine.transmit(Send(self.key, frame))

    def abort(self):
        world = self.machine.world
        world.cut_for_cause.append((self.peer, self.machine))
        world.at(world.now, lambda: self.machine.link_down(self.wire))


class Crash(Exception):
    """The power fails in the middle of a step."""


class Screen:
    """One viewer at a laptop: all that they have been shown, and their way to ask."""

    def __init__(self, laptop, handle, name):
        self.laptop, self.handle, self.name = laptop, handle, name
        self.world = laptop.world
        self.updates = []
        laptop.screens[handle] = self

    @property
    def view(self):
        return self.updates[-1].view if self.updates else TableView()

    @property
    def game(self):
        return self.view.game

    @property
    def result(self):
        return self.game and self.game.result

    @property
    def seat(self):
        return self.game.me

    @property
    def is_seated(self):
        table = self.view.lobby or self.game
        return bool(table and table.me is not None)

    @property
    def problem(self):
        return next((event.problem for event in self.events(Closed)), None)

    @property
    def has_left(self):
        last = self.updates[-1].event if self.updates else None
        return isinstance(last, Closed) and not last.is_kept

    def events(self, kind):
        return [update.event for update in self.updates if isinstance(update.event, kind)]

    def send(self, command):
        self.laptop.node.command(command, self.handle)
        self.laptop.run()


class Machine(Screen):
    """One real node, with a network and a disk in memory. It is its own player's screen too."""

    def __init__(self, world, arrival):
        credentials = arrival.credentials
        self.world = world
        self.screens = {}
        super().__init__(self, OWN_PLAYER, credentials.name)
        self.signer = Signer(credentials.identity_seed)
        self.key = self.signer.key
        self.role = arrival.role if arrival.person or arrival.history else None
        self.credentials, self.journal, self.synced = None, [], 0
        self.record = None
        self.crash_at_next_write = False
        self._crash_while_sending = False
        self._durable = set()  # the messages that no crash can make this laptop contradict
        self._arrivals = {}  # by handle, for those who come to their screens again after a resume
        self.asleep = False
        self.links = {}
        self.address = f"10.0.0.{len(world.machines) + 1}", 1
        self._boot(arrival)

    @property
    def ledger(self):
        return self.participant.live_game.ledger

    @property
    def seat(self):
        return self.participant.live_game.me

    def phone(self, name):
        role = Role(may_watch=True, carried_by=self.name)
        return self._attach(name, Person(id_from(name), name), role)

    def big_screen(self):
        """The laptop's own."""
        role = Role(wants_seat=False, may_watch=True, attended=False, runs_the_party=True)
        return self._attach("Big screen", None, role)

    def _attach(self, name, person, role):
        screen = Screen(self, f"screen {len(self.screens)}", name)
        self._arrivals[screen.handle] = person, role
        self._arrive(screen.handle)
        return screen

    def _arrive(self, handle):
        viewer = Viewer(*self._arrivals[handle])
        self.node.post(lambda now: self.participant.arrive(handle, viewer, now))
        self.run()

    def stop(self):
        """As Ctrl-C does."""
        self.node.post(lambda now: self.participant.shut_down(keep_seats=True))
        self.run()

    def replay(self):
        """Its saved record, checked."""
        return read_record(self.record.roster, self.record.messages)

    def sign(self, body, slot=(MOVE,), place=None):
        return Message.sign(self.signer, place or self.ledger.place(self.seat), slot, body)

    def inject(self, message, peers=None):
        """Sends a message behind this laptop's own back, as a modified client could."""
        frame = codec.pack(["log", self.ledger.game, bytes(8), 0, False, False, [message.signed]])
        for key in list(self.links) if peers is None else [peer.key for peer in peers]:
            self.transmit(Send(key, frame))

    def crash(self):
        """Loses some of what was not synced."""
        self.crash_at_next_write = self._crash_while_sending = False
        del self.journal[self.world.rng.randint(self.synced, len(self.journal)) :]
        self._stop()

    def resume(self, contacts=None):
        saved = Saved(self.credentials, self.journal)
        credentials = saved.next_credentials
        self.journal.append(JournalEntry("resumed", b""))
        self.synced = len(self.journal)
        self._durable.update(entry.data for entry in self.journal)
        contacts = dict.fromkeys(contacts, ()) if contacts else saved.addresses or self._by_mdns()
        waiting = [self.screens.pop(handle) for handle in self._arrivals]
        self._boot(Arrival(credentials, None, self.role or PERSON, contacts, list(self.journal)))
        for screen in waiting:
            self.screens[screen.handle] = screen
            if not screen.has_left:
                self._arrive(screen.handle)

    def _by_mdns(self):
        return {machine.key: () for machine in self.world.machines if machine is not self}

    @property
    def report(self):
        return self.switchboard.report

    def run(self):
        if not self.alive or self.asleep:
            return
        now, steps = self.world.now, 0
        self.switchboard.tick(now)
        try:
            while (wake := self.node.step()) <= now and not self.participant.closed:
                steps += 1
                assert steps < 1000, "the driver would spin"
        except Crash:
            self.crash()
        if self.alive and self.participant.closed:
            self._stop()
        elif self.alive:
            wake = min(wake, self.switchboard.heartbeats.deadline())
            if wake < self._wake_at or self._wake_at <= now:
                self._wake_at = wake
                self.world.at(wake, lambda: self._wake_at == wake and self.run())

    def link_up(self, end):
        self.links[end.key] = end
        self.switchboard.link_up(end, self.world.now)

    def link_down(self, wire):
        wire.dead = True
        for end in [end for end in self.links.values() if end.wire is wire]:
            del self.links[end.key]
            self.switchboard.link_down(end)
            self.run()

    def _boot(self, arrival):
        world = self.world
        self.alive, self._wake_at = True, math.inf
        bots = self.autopilots = Autopilots(world.pace, random.Random(world.rng.random()))
        entropy = world.entropy(arrival.credentials)
        self.node = world.node_class(arrival, self, bots, entropy, lambda: world.now)
        self.participant = self.node.participant
        self.switchboard = Switchboard(self.node, arrival, world.now)
        self.switchboard.listen_at((self.address,))
        self.run() if arrival.history else world.at(world.now, self.run)

    def _stop(self):
        self.alive = False
        for end in self.links.values():
            after = max(self.world.now, end.wire.free_at.get(end.key, 0)) + 0.001
            self.world.at(after, lambda end=end: end.peer.link_down(end.wire))
        self.links = {}

    # The node's surroundings.

    def wake(self):
        pass  # whoever gives it an input runs it next

    def store(self, effects):
        rng, record = self.world.rng, None
        for effect in effects:
            self._check_opening(effect)
        syncs = any(isinstance(effect, JournalEntry) and effect.sync for effect in effects)
        torn = self.crash_at_next_write and syncs and rng.random() < 0.5
        self._crash_while_sending = self.crash_at_next_write and syncs
        for effect in effects[: rng.randrange(len(effects) + 1)] if torn else effects:
            if isinstance(effect, OpenJournal | DropJournal):
                self.credentials = getattr(effect, "credentials", None)
                self.journal = list(getattr(effect, "entries", ()))
                self.synced = len(self.journal)
            elif isinstance(effect, SaveRecord):
                self.record, record = effect, "memory"
            elif self.credentials:
                self.journal.append(effect)
                self.synced = len(self.journal) if effect.sync and not torn else self.synced
                # What needs no sync came from others, who remember it.
                self._durable |= {effect.data} if not (effect.sync and torn) else set()
        if torn:
            raise Crash
        return record

    def deliver(self, report, frames):
        if self._crash_while_sending:
            frames = frames[: self.world.rng.randint(0, len(frames))]
        for _, frame in frames:
            self._check_journalled(frame)
        live = [(end, frame) for end, frame in frames if self.links.get(end.key) is end]
        self.switchboard.deliver(report, live, self.world.now)
        if self._crash_while_sending:
            raise Crash

    def show(self, handle, update):
        if handle in self.screens:
            self.screens[handle].updates.append(update)

    def _check_opening(self, effect):
        """No honest laptop signs its key open while another could still play that deal."""
        if not (isinstance(effect, JournalEntry) and effect.kind == "message" and effect.sync):
            return
        game, _, _, _, slot, _ = codec.unpack(payload_of(effect.data))
        if slot != [OPEN] or self in self.world.liars:
            return
        deal = self.ledger.tip.state.keys
        for other in self.world.machines:
            live_game = other.participant.live_game
            if other in self.world.liars or not (
                live_game and live_game.seats and other.credentials
            ):
                continue
            is_in_my_deal = live_game.ledger.game == game and live_game.me in deal
            has_stopped = live_game.ledger.over or live_game.me in live_game.ledger.farewells
            assert has_stopped or not is_in_my_deal, "a key is opened early"

    def _check_journalled(self, frame):
        kind, *values = codec.unpack(frame) if frame else ["cut"]
        live_game = self.participant.live_game
        for signed in values[-1] if kind == "log" and self.credentials else ():
            game, _, _, author, slot, _ = codec.unpack(payload_of(signed))
            mine = game == live_game.ledger.game and author in live_game.seats and slot != [OPEN]
            assert signed in self._durable or not mine, "sent before it was on the disk"

    def transmit(self, send):
        end, world = self.links.get(send.peer), self.world
        if end is None:
            return
        wire, other = end.wire, end.peer
        wire.dead = wire.dead or not world.reachable(self, other)
        for _ in range(1 + (world.rng.random() < world.duplication)):
            delay = world.delay() + world.lags.get((self, other), 0)
            arrives = max(world.now + delay, wire.free_at.get(other.key, 0))
            wire.free_at[other.key] = arrives
            world.at(arrives, lambda: other._receive(wire, self.key, send.frame))

    def _receive(self, wire, peer, data):
        wire.dead, end = wire.dead or self.asleep, self.links.get(peer)
        if wire.dead or end is None or end.wire is not wire:
            return
        try:
            self.switchboard.receive(end, codec.unpack(data), self.world.now)
        except Malformed:
            end.abort()
        if self.node.has_input:
            self.run()


class World:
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
        """With no role, it gives a party."""
        credentials = replace(self._credentials(1), offline=offline)
        options = TableOptions(rules=rules, seats=seats, bots=bots, private=private)
        person = role and Person(id_from(credentials.name), credentials.name)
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
        """Laptops in seat order, as the deal begins. Bots sit after the host."""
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
        """Until each has its result and has moved on to the rematch's lobby."""
        self.until(lambda: all(machine.result and machine.view.lobby for machine in machines))

    def wait(self, seconds):
        end = self.now + seconds
        self.at(end, lambda: None)
        self.until(lambda: self.now >= end, seconds + 1)

    def _credentials(self, number):
        seeds, name = (self.rng.randbytes(32) for _ in range(2)), f"P{len(self.machines)}"
        return Credentials(*seeds, self._table_id, number, "Table", name, False)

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
