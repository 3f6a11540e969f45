"""One simulated laptop: a real node, with its screens, its links and its disk in memory."""

import math
import random
from dataclasses import dataclass, field

from p2pdoubt.api.events import Closed
from p2pdoubt.api.people import Person, id_from
from p2pdoubt.api.views import TableView
from p2pdoubt.bots.autopilot import Autopilots
from p2pdoubt.node.arrival import Arrival
from p2pdoubt.node.effects import (
    DropJournal,
    JournalEntry,
    OpenJournal,
    SaveRecord,
)
from p2pdoubt.node.game.record import read_record
from p2pdoubt.node.role import Role
from p2pdoubt.node.switchboard import Switchboard
from p2pdoubt.node.viewers import OWN_PLAYER, Viewer
from p2pdoubt.protocol.crypto.signing import Signer, payload_of
from p2pdoubt.protocol.wire import codec
from p2pdoubt.protocol.wire.codec import Malformed, Send
from p2pdoubt.protocol.wire.messages import MOVE, OPEN, Message
from p2pdoubt.store.journal import Saved


@dataclass(eq=False)
class Wire:
    """A link keeps order, but may delay, repeat, or silently die."""

    dead: bool = False
    free_at: dict = field(default_factory=dict)


class End:
    """One machine's end of a wire, which its node takes for a link."""

    def __init__(self, wire, machine, peer):
        self.wire = wire
        self.machine = machine
        self.peer = peer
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
        self.laptop = laptop
        self.handle = handle
        self.name = name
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
        self.credentials = None  # as the journal has them, while there is one
        self.journal = []
        self.synced = 0  # how many of its entries are sure to outlast a crash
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
        """Attaches the laptop's own big screen, which at a party holds the host's controls."""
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
        """Stops the laptop and keeps its seats, as Ctrl-C does."""
        self.node.post(lambda now: self.participant.shut_down(keep_seats=True))
        self.run()

    def replay(self):
        """Checks the laptop's saved record, and gives its replay."""
        return read_record(self.record.roster, self.record.messages)

    def sign(self, body, slot=(MOVE,), place=None):
        return Message.sign(self.signer, place or self.ledger.place(self.seat), slot, body)

    def inject(self, message, peers=None):
        """Sends a message behind this laptop's own back, as a modified client could."""
        frame = codec.pack(["log", self.ledger.game, bytes(8), 0, False, False, [message.signed]])
        for key in list(self.links) if peers is None else [peer.key for peer in peers]:
            self.transmit(Send(key, frame))

    def crash(self):
        """Cuts the power, which loses some of what was not synced."""
        self.crash_at_next_write = False
        self._crash_while_sending = False
        del self.journal[self.world.rng.randint(self.synced, len(self.journal)) :]
        self._stop()

    def resume(self, contacts=None):
        saved = Saved(self.credentials, self.journal)
        credentials = saved.next_credentials
        self.journal.append(JournalEntry("resumed", b""))
        self.synced = len(self.journal)
        self._durable.update(entry.data for entry in self.journal)
        known = saved.addresses or self._by_mdns()
        contacts = dict.fromkeys(contacts, ()) if contacts else known
        waiting = [self.screens.pop(handle) for handle in self._arrivals]
        self._boot(Arrival(credentials, None, self.role or Role(), contacts, list(self.journal)))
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
        now = self.world.now
        steps = 0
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
                self.world.at(wake, lambda: self._run_if_still_due(wake))

    def _run_if_still_due(self, wake):
        if self._wake_at == wake:
            self.run()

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
        self.alive = True
        self._wake_at = math.inf
        self.autopilots = Autopilots(world.pace, random.Random(world.rng.random()))
        entropy = world.entropy(arrival.credentials)
        self.node = world.node_class(arrival, self, self.autopilots, entropy, lambda: world.now)
        self.participant = self.node.participant
        self.switchboard = Switchboard(self.node, arrival, world.now)
        self.switchboard.listen_at((self.address,))
        if arrival.history:
            self.run()
        else:
            world.at(world.now, self.run)

    def _stop(self):
        self.alive = False
        for end in self.links.values():
            after = max(self.world.now, end.wire.free_at.get(end.key, 0)) + 0.001
            self.world.at(after, lambda end=end: end.peer.link_down(end.wire))
        self.links = {}

    # These methods are the node's `Surroundings`.

    def wake(self):
        pass  # Whoever gives the node an input runs it next.

    def store(self, effects):
        rng = self.world.rng
        record = None
        for effect in effects:
            self._check_opening(effect)
        syncs = any(isinstance(effect, JournalEntry) and effect.sync for effect in effects)
        torn = self.crash_at_next_write and syncs and rng.random() < 0.5
        self._crash_while_sending = self.crash_at_next_write and syncs
        if torn:
            effects = effects[: rng.randrange(len(effects) + 1)]
        for effect in effects:
            if isinstance(effect, OpenJournal | DropJournal):
                self.credentials = getattr(effect, "credentials", None)
                self.journal = list(getattr(effect, "entries", ()))
                self.synced = len(self.journal)
            elif isinstance(effect, SaveRecord):
                self.record = effect
                record = "memory"
            elif self.credentials:
                self.journal.append(effect)
                if effect.sync and not torn:
                    self.synced = len(self.journal)
                # What needs no sync came from others, who remember it.
                if not (effect.sync and torn):
                    self._durable.add(effect.data)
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
            could_play = live_game and live_game.seats and other.credentials
            if other in self.world.liars or not could_play:
                continue
            is_in_my_deal = live_game.ledger.game == game and live_game.me in deal
            has_stopped = live_game.ledger.over or live_game.me in live_game.ledger.farewells
            assert has_stopped or not is_in_my_deal, "a key is opened early"

    def _check_journalled(self, frame):
        if not frame or not self.credentials:
            return
        kind, *values = codec.unpack(frame)
        if kind != "log":
            return
        live_game = self.participant.live_game
        for signed in values[-1]:
            game, _, _, author, slot, _ = codec.unpack(payload_of(signed))
            mine = game == live_game.ledger.game and author in live_game.seats and slot != [OPEN]
            assert signed in self._durable or not mine, "sent before it was on the disk"

    def transmit(self, send):
        world = self.world
        end = self.links.get(send.peer)
        if end is None:
            return
        wire = end.wire
        other = end.peer
        if not world.reachable(self, other):
            wire.dead = True
        copies = 2 if world.rng.random() < world.duplication else 1
        for _ in range(copies):
            delay = world.delay() + world.lags.get((self, other), 0)
            arrives = max(world.now + delay, wire.free_at.get(other.key, 0))
            wire.free_at[other.key] = arrives
            world.at(arrives, lambda: other._receive(wire, self.key, send.frame))

    def _receive(self, wire, peer, data):
        if self.asleep:
            wire.dead = True
        end = self.links.get(peer)
        if wire.dead or end is None or end.wire is not wire:
            return
        try:
            self.switchboard.receive(end, codec.unpack(data), self.world.now)
        except Malformed:
            end.abort()
        if self.node.has_input:
            self.run()
