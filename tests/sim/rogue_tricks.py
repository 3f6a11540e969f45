"""What a modified laptop can do with its real keys."""

from dataclasses import replace

from p2pdoubt.protocol.ledger.chain import seat_mask
from p2pdoubt.protocol.wire import codec, notices, remarks
from p2pdoubt.protocol.wire.codec import Send
from p2pdoubt.protocol.wire.messages import FAREWELL, VOTE, Message, Place
from p2pdoubt.protocol.wire.notices import Board
from p2pdoubt.protocol.wire.remarks import (
    Attendee,
    Choosing,
    Here,
    PauseChange,
    PodiumCall,
    Remark,
    StandInWanted,
)
from p2pdoubt.rules.house import HouseRules

_ROGUES_RULES = HouseRules(max_cards=1, max_plays=3)


class Rogue:
    """The tricks of a modified laptop, played behind the back of its own honest program."""

    def __init__(self, machine, rng):
        self.machine = machine
        self.rng = rng
        self.world = machine.world
        self.sent = []
        self._count = 1000
        self._held_until = {}
        self._transmit = machine.transmit
        machine.transmit = self._perhaps_transmit
        self.tricks = rng.sample(
            [self.board, self.proposal, self.pause, self.remark, self.withhold, self.replay],
            rng.randint(1, 3),
        )
        self.habit = rng.choice([None, self.refuse, self.renew])
        self.weariness = rng.choice([0, 0, 0, 0.05])  # a farewell ends any stall, so most say none
        self._refused = set()
        self._renewed_at = 0
        self._attempt = 0

    def fall_silent(self):
        """Its own program signs nothing more, but its heartbeats go on."""
        self.machine.participant.work = lambda now: False
        self.machine.participant.deadline = lambda now: now + 1

    def split_the_ending(self):
        """Sends a farewell to one laptop and junk to another, in place of its countersignature."""
        live_game = self.machine.participant.live_game

        def conclude(now):
            live_game._conclude = lambda now: None
            self.farewell()
            self.sign(live_game.ledger.place(live_game.me), ("junk",), None)

        live_game._conclude = conclude

    def _perhaps_transmit(self, send):
        if codec.unpack(send.frame)[0] == "beat":
            return self._transmit(send)
        self.sent.append(send.frame)
        held_until = self._held_until.get(send.peer, 0)
        if held_until >= self.world.now:
            return self.world.at(held_until, lambda: self._transmit(send))
        return self._transmit(send)

    def tell(self, frame, everyone=False):
        peers = sorted(self.machine.links)
        if not everyone:
            peers = self.rng.sample(peers, min(len(peers), 1))
        for peer in peers:
            self._transmit(Send(peer, frame))

    def sign(self, place, slot, body, *before, everyone=False):
        machine = self.machine
        signer = machine.participant.live_game.seats[place.author].signer
        messages = [*before, Message.sign(signer, place, slot, body)]
        signed = [each.signed for each in messages]
        log = ["log", machine.ledger.game, bytes(8), 0, False, False, signed]
        self.tell(codec.pack(log), everyone)

    def say(self, body):
        machine = self.machine
        self._count += self.rng.choice([1, 1000])
        table_id = machine.participant.live_game.roster.table_id
        remark = Remark(table_id, machine.key, (0, self._count), machine.name, body)
        self.tell(remark.sign(machine.signer).frame)

    def withhold(self):
        for peer in self.machine.links:
            self._held_until[peer] = self.world.now + self.rng.choice([0, 0, 4.5, 15])

    def replay(self):
        if self.sent:
            self.tell(self.rng.choice(self.sent))

    def board(self):
        machine = self.machine
        rng = self.rng
        self._count += 1
        roster = machine.participant.live_game.roster
        roster = replace(roster, number=roster.number + rng.choice([1, 1, 2]), rules=_ROGUES_RULES)
        status = rng.choice([notices.OPEN, notices.STARTED, notices.CLOSED])
        known = machine.participant.peers.board
        if known.roster.number == roster.number and machine.key in known.roster.laptops:
            roster = replace(known.roster, rules=_ROGUES_RULES)
        if len(roster.chairs) > 1:
            board = Board(
                machine.key, self._count, roster.pack(), status, (machine.key, *roster.laptops)
            )
            self.tell(board.sign(machine.signer).frame)

    def proposal(self, seats=None):
        ledger = self.machine.ledger
        rng = self.rng
        me = self.machine.seat
        if seats is None:
            others = set(ledger.tip.state.remaining) - ledger.mine
            seats = [seat for seat in sorted(others) if rng.random() < 0.6]
        # Its own ledger never hears of what is signed behind its back.
        self._attempt = max(self._attempt, ledger.last_attempt) + 1
        slot = (VOTE, self._attempt, me, seat_mask(seats))
        self.sign(ledger.place(me), slot, True, everyone=True)

    def pause(self):
        number = self.rng.choice([1, 1, 2, 3, 1000, 2000, 2**62])
        state = self.rng.choice([remarks.PAUSED, remarks.RESUMED])
        self.say(PauseChange(1, number, state))

    def remark(self):
        victim = self.rng.randrange(3)
        victims_id = self.machine.participant.live_game.roster.ids[victim]
        impostor = Attendee(victims_id, "X", True, True, True)
        lies = [Choosing(1), StandInWanted(1, victim), Here((impostor,)), PodiumCall(impostor.id)]
        self.say(self.rng.choice(lies))

    def farewell(self):
        ledger = self.machine.ledger
        self.sign(ledger.place(self.machine.seat, ledger.path[0]), (FAREWELL,), None)

    def refuse(self):
        """Its no travels with the proposal, and so may overtake the proposer's own frame."""
        ledger = self.machine.ledger
        me = self.machine.seat
        for key, proposal in list(ledger.proposals.items()):
            if key not in self._refused and me not in (*proposal.seats, *proposal.votes):
                self._refused.add(key)
                place = Place(ledger.game, proposal.round, proposal.head, me)
                first = proposal.votes[proposal.proposer]
                self.sign(place, proposal.slot, False, first, everyone=True)

    def renew(self):
        leavers = self.machine.ledger.farewells - self.machine.ledger.mine
        if leavers and self.world.now > self._renewed_at + 50:
            self._renewed_at = self.world.now
            self.proposal(leavers)
