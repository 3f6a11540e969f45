"""What the fuzzers feed. Inputs are signed and checksummed for them, to get past the door.

Any exception but the one that a refusal is meant to be is a find.
"""

import contextlib
import io
import json
from functools import cache
from pathlib import Path

from p2pdoubt.api.commands import Leave
from p2pdoubt.net.endpoint import TableInfo
from p2pdoubt.node.game.record import EVIDENCE_FOLLOWS
from p2pdoubt.node.presence import Heartbeats, Status
from p2pdoubt.protocol.ledger.chain import seat_mask
from p2pdoubt.protocol.ledger.gossip import Gossip
from p2pdoubt.protocol.ledger.ledger import Ledger
from p2pdoubt.protocol.wire import codec
from p2pdoubt.protocol.wire.codec import Malformed
from p2pdoubt.protocol.wire.messages import FAREWELL, MOVE, VOTE, Message
from p2pdoubt.protocol.wire.notices import Board, Join, Order
from p2pdoubt.protocol.wire.remarks import (
    Attendee,
    Choosing,
    Here,
    PodiumCall,
    Remark,
    StandInWanted,
)
from p2pdoubt.protocol.wire.roster import Roster
from p2pdoubt.session import intents as do
from p2pdoubt.store import records
from p2pdoubt.store.files import StoreError
from p2pdoubt.web.feed import Feed, Snapshot
from p2pdoubt.web.messages import INTENTS, LONGEST_BODY, Refusal, read_body, read_tap
from tests.session.front_end import Room
from tests.sim.world import PERSON, World

SEPARATOR = b"\xc1\xc1"  # never valid msgpack


@cache
def _game():
    world = World(4)
    machines = world.table(3, first="ace", skip=True, max_plays=25)
    world.play_out(machines)
    blocks = {}
    for block in machines[0].ledger.path[1:]:
        blocks.setdefault(block.step[0].body[0], block)
    return machines, list(blocks.values())


def message(data):
    """The first byte chooses a decoder, or a round whose author then signs the rest."""
    machines, rounds = _game()
    me, peer, _ = machines
    choice, rest = (data[0] if data else 0) % (8 + len(rounds)), data[1:]
    with contextlib.suppress(Malformed):
        if choice == 0:
            frame = codec.items(codec.unpack(rest))
            codec.text(frame[0] if frame else None)
            TableInfo.read(frame) if frame[0] == "info" else me.participant.peers.receive(
                peer.key, frame, 0
            )
            me.participant.take(0)
        elif choice == 1:
            Gossip(me.ledger, bytes(8)).read_log(peer.key, codec.unpack(rest))
        elif choice == 2:
            _ = Roster.unpack(rest).people
        elif choice == 3:
            with contextlib.suppress(Malformed):
                Order.read(peer.signer.sign("order", rest))
            Join.read(peer.signer.sign("join", rest))
        elif choice == 4:
            Board.read(me.signer.sign("board", rest))
        elif choice == 5:
            heartbeats = Heartbeats(me.signer, 0)
            heartbeats.set_status(Status(members=frozenset([peer.key])), 0)
            heartbeats.receive(peer.key, peer.signer.sign("beat", rest), 0)
            heartbeats.presence()
        elif choice == 6:
            me.participant.peers.receive(peer.key, ["talk", peer.signer.sign("talk", rest)], 0)
            me.participant.take(0)
        else:
            block = rounds[max(0, choice - 8)]
            author, game = block.step[0].author, me.ledger.game
            # As the genesis of a ledger of its own, so that no input leaves anything behind.
            ledger = Ledger(game, block.parent.state, [(author + 1) % 3])
            head = b"\x96" + b"".join(map(codec.pack, (game, 0, game, author)))
            payload = head + (rest if choice == 7 else codec.pack([MOVE]) + rest)
            signed = machines[author].signer.sign("message", payload)
            ledger.add(Message.read(signed, me.participant.live_game.roster.keys))


def message_seeds():
    (me, peer, *_), rounds = _game()
    game, signed = me.ledger.game, rounds[0].step[0].signed
    log = [bytes(8), 1, False, False, [signed]]
    info = ["info", bytes(16), 1, "Table", 3, False, False, 1]
    for frame in (["want", game, b"", 0], ["have", game, [game]], ["log", game, *log], info):
        yield b"\x00" + codec.pack(frame)
    yield b"\x01" + codec.pack(log)
    yield b"\x02" + me.record.roster
    applicant = [[bytes(16), "Ana", "fox", "blue", 0], bytes(16), "", False, "awake"]
    yield b"\x03" + codec.pack([bytes(16), 1, peer.key, 1, [applicant], False])
    yield b"\x03" + codec.pack([bytes(16), 1, peer.key, 1, bytes(16), ["rules", {"decks": 2}]])
    yield b"\x04" + me.participant.peers.board.signed[64:]
    beat = [b"", peer.key, 0, 1, [["10.0.0.1", 1]], [bytes(8)], game, True, False]
    yield b"\x05" + codec.pack(beat)
    head = [me.participant.live_game.roster.table_id, peer.key, 0, 999, "Ana"]
    for body in (["say", bytes(16), "hm"], ["pause", 1, 1, "paused"]):
        yield b"\x06" + codec.pack([*head, body])
    here = Here((Attendee(bytes(16), "Ana", waiting=True, asleep=False, stand_in=False),))
    for body in (Choosing(1), StandInWanted(1, 0), PodiumCall(bytes(16)), here):
        remark = Remark(head[0], peer.key, (0, 999), "Ana", body).sign(peer.signer)
        yield b"\x06" + remark.signed[64:]
    yield b"\x07" + codec.pack([VOTE, 1, 0, 4]) + codec.pack(True)
    yield b"\x07" + codec.pack([FAREWELL]) + codec.pack(None)
    for number, block in enumerate(rounds, 8):
        yield bytes([number]) + codec.pack(block.step[0].body)


@cache
def _short_games():
    """Ended before the shuffle by a removal and by a cheat, so that each input costs little."""
    found = []
    for cheats in (False, True):
        world = World(4)
        machines = world.table(3, PERSON)
        first, second, third = machines
        world.until(lambda second=second, first=first: first.key in second.links)
        third.send(Leave())
        if cheats:
            slot = (VOTE, 1, 1, seat_mask([2]))
            second.inject(second.sign(False, slot), [first])
            second.inject(
                second.sign(["play", [0], 0], place=second.ledger.place(1, second.ledger.path[0]))
            )
        else:
            world.until(lambda first=first: first.game.game.removed)
            second.send(Leave())
        world.until(lambda first=first: first.result and first.view.lobby)
        found.append(first.record)
    return machines, found


def record(data):
    """The first byte chooses: a file as it is, or a roster and payloads to be signed and framed."""
    machines, _ = _short_games()
    if data[:1] == b"\x00":
        content = data[1:]
    else:
        roster, *payloads = data[1:].split(SEPARATOR)
        # The author's seat follows two 34-byte hashes and a small round number.
        signers = (machines[sum(payload[70:71]) % 3].signer for payload in payloads)
        entries = (
            payload if payload == EVIDENCE_FOLLOWS else signer.sign("message", payload)
            for signer, payload in zip(signers, payloads, strict=True)
        )
        content = b"".join(records.encode(roster, entries))
    with contextlib.suppress(StoreError):
        return records.read(io.BytesIO(content), Path("fuzz"))


def record_seeds():
    for saved in _short_games()[1]:
        yield b"\x00" + b"".join(records.encode(saved.roster, saved.messages))
        payloads = (entry if entry == EVIDENCE_FOLLOWS else entry[64:] for entry in saved.messages)
        yield b"\x01" + SEPARATOR.join([saved.roster, *payloads])


@cache
def _seats():
    """A host in a lobby, a player on turn, one who may doubt, and a host at the results."""
    lobby, turn, claim, over = (Room(2, hand_size="9", max_plays="2") for _ in range(4))
    on_turn, (player, doubter) = turn.deal()[0], claim.deal()
    player.take_part()
    claim.wait(1)
    over.deal()
    over.play_out()
    return lobby.host, on_turn, doubter, over.host


def request(data):
    """The first byte chooses a seat. The rest is a tap, which goes through to its real node."""
    player = _seats()[sum(data[:1]) % 4]
    with contextlib.suppress(Refusal):
        intent, _ = read_tap(read_body(data[1:LONGEST_BODY]))
        if not isinstance(intent, do.Leave):
            player.do(intent)
        json.loads(Feed().event(Snapshot.of(player.state, taps=0), 0))


def request_seeds():
    words = dict.fromkeys(("text", "name", "row", "value", "level", "way"), "yes")
    numbers = dict.fromkeys(("seat", "to", "count", "step", "question"), -9)
    taps = [
        {"do": "pick", "keys": [1, 152]},
        {"do": "move_seat", "seat": 0, "to": 10**30},
        {"do": "play", "cards": [60], "rank": 13},
        *({"do": "set", "row": row, "value": "-1e9"} for row in ("time", "decks", "first-to")),
        *({"do": name, "rank": 13, **words, **numbers} for name in INTENTS),
    ]
    for seat in range(4):
        yield from (bytes([seat]) + json.dumps({"moment": 1, **tap}).encode() for tap in taps)


TARGETS = {
    "messages": (message, message_seeds),
    "records": (record, record_seeds),
    "requests": (request, request_seeds),
}
