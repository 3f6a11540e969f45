"""The decoders, each fed what it must refuse."""

from dataclasses import replace

import msgpack
import pytest

from p2pdoubt.api.commands import Deal, Unseat
from p2pdoubt.api.evening import Evening, EveningSettings
from p2pdoubt.api.people import Person
from p2pdoubt.node.presence import Heartbeats, Status
from p2pdoubt.protocol.crypto.group import IDENTITY
from p2pdoubt.protocol.crypto.signing import Signer
from p2pdoubt.protocol.wire import codec
from p2pdoubt.protocol.wire.codec import Malformed
from p2pdoubt.protocol.wire.messages import Message
from p2pdoubt.protocol.wire.notices import Applicant, Board, Join, Order
from p2pdoubt.protocol.wire.roster import Chair, Roster
from p2pdoubt.rules.house import HouseRules
from p2pdoubt.rules.words import WORDS
from tests.sim.world import dealt

SIGNERS = [Signer(bytes([i]) * 32) for i in range(3)]
KEYS = [signer.key for signer in SIGNERS]
CHAIRS = tuple(Chair(Person(key[:16], "Ana"), key, bytes(16)) for key in KEYS)
ROSTER = Roster(bytes(16), 1, "Table", False, HouseRules(), CHAIRS)


@pytest.mark.parametrize(
    "data",
    [
        b"",
        b"\xc1",
        b"\x01\x02",
        b"\x91" * 7 + b"\x00",
        b"\x91" * 60_000 + b"\x00",
        b"\xdd\xff\xff\xff\xff",
        b"\xdc\x01\x00" * 20_000,
        b"\xa2\xff\xfe",
        b"\x81\x01\x01",
        b"\x81\x90\x01",
        codec.pack([0] * 257),
        codec.pack([[[]] * 200] * 3),
        codec.pack("x" * 513),
        codec.pack(bytes(codec.MAX_FRAME)),
        codec.pack(msgpack.ExtType(1, b"")),
        codec.pack(msgpack.Timestamp(1)),
    ],
    ids=lambda data: f"{data[:4].hex()}-{len(data)}",
)
def test_msgpack_beyond_the_limits_is_refused(data):
    with pytest.raises(Malformed):
        codec.unpack(data)


@pytest.mark.parametrize(
    "payload",
    [
        [bytes(32), 0, bytes(32), 3, ["move"], None],
        [bytes(32), 0, bytes(32), 1, ["move"], None],
        [bytes(32), 0, bytes(32), False, ["move"], None],
        [bytes(32), -1, bytes(32), 0, ["move"], None],
        [bytes(31), 0, bytes(32), 0, ["move"], None],
        [bytes(32), 0, bytes(32), 0, [["move"]], None],
        [bytes(32), 0, bytes(32), 0, ["move"]],
        [bytes(32), 0, bytes(32), 0, ["move"], bytes(codec.MAX_MESSAGE)],
    ],
    ids=range(8),
)
def test_a_message_that_no_seat_can_be_held_to_is_refused(payload):
    assert Message.read(
        SIGNERS[0].sign("message", codec.pack([bytes(32), 0, bytes(32), 0, [], 0])), KEYS
    )
    with pytest.raises(Malformed):
        Message.read(SIGNERS[0].sign("message", codec.pack(payload)), KEYS)


@pytest.mark.parametrize(
    "chairs",
    [
        (*CHAIRS, CHAIRS[0]),
        (replace(CHAIRS[0], laptop=IDENTITY), *CHAIRS[1:]),
        (replace(CHAIRS[0], person=Person(b"short", "Ana")), *CHAIRS[1:]),
        (replace(CHAIRS[0], level="genius"), *CHAIRS[1:]),
        (replace(CHAIRS[0], nonce=b""), *CHAIRS[1:]),
        CHAIRS * 4,
    ],
    ids=range(6),
)
def test_an_impossible_roster_is_refused(chairs):
    with pytest.raises(Malformed):
        Roster.unpack(replace(ROSTER, chairs=chairs).pack())


@pytest.mark.parametrize(("at", "value"), [(0, 2), (5, {"max_cards": 0}), (5, {"wild": 1}), (5, 3)])
def test_a_roster_of_another_version_or_with_bad_rules_is_refused(at, value):
    values = codec.unpack(ROSTER.pack())
    values[at] = value
    with pytest.raises(Malformed):
        Roster.unpack(codec.pack(values))


def test_names_are_cleaned_and_told_apart_on_receipt():
    chairs = tuple(
        replace(chair, person=replace(chair.person, name="\x1b[2J\u202eAna\n")) for chair in CHAIRS
    )
    people = Roster.unpack(replace(ROSTER, chairs=chairs).pack()).people
    assert [person.name for person in people] == ["[2JAna", "[2JAna 2", "[2JAna 3"]


def test_notices_must_be_signed_by_whom_they_name_and_make_sense():
    ana = Applicant(KEYS[0], CHAIRS[0].person, bytes(16))
    join = Join(bytes(16), 1, KEYS[0], 1, (ana,))
    order = Order(bytes(16), 1, KEYS[0], 1, ana.person.id, Deal())
    board = Board(KEYS[0], 1, ROSTER.pack(), "started", (KEYS[0],))
    for sound in (join, order, board):
        signed = sound.sign(SIGNERS[0])
        assert type(sound).read(signed.signed) == signed
    for notice in (
        join.sign(SIGNERS[1]),
        replace(join, applicants=(replace(ana, state="winning"),)).sign(SIGNERS[0]),
        replace(join, applicants=(ana,) * 17).sign(SIGNERS[0]),
        replace(join, is_gone=True).sign(SIGNERS[0]),
        order.sign(SIGNERS[1]),
        replace(order, command=Unseat(-1)).sign(SIGNERS[0]),
        replace(board, evening=Evening(people=(ana.person,) * 2)).sign(SIGNERS[0]),
        replace(board, evening=Evening(settings=EveningSettings(first_to=21))).sign(SIGNERS[0]),
        board.sign(SIGNERS[1]),
        replace(board, heirs=(KEYS[1],)).sign(SIGNERS[0]),
        replace(board, packed_roster=replace(ROSTER, chairs=CHAIRS[:1]).pack()).sign(SIGNERS[0]),
        replace(board, packed_roster=bytes(9000)).sign(SIGNERS[0]),
    ):
        with pytest.raises(Malformed):
            type(notice).read(notice.signed)


def beat(signer, key, count, addresses=()):
    return signer.sign(
        "beat", codec.pack([bytes(16), key, 0, count, addresses, [], b"", True, False])
    )


def test_nobody_can_keep_another_seat_alive():
    heartbeats = Heartbeats(SIGNERS[0], 0)
    heartbeats.set_status(Status(bytes(16), frozenset(KEYS)), 0)
    old = beat(SIGNERS[2], KEYS[2], 1)
    heartbeats.receive(KEYS[1], old, 0)
    for now in (1, 2, 3):
        heartbeats.receive(KEYS[1], beat(SIGNERS[1], KEYS[1], now), now)
        heartbeats.receive(KEYS[1], old, now)
        heartbeats.receive(bytes(32), beat(SIGNERS[2], KEYS[2], 5 + now), now)
        with pytest.raises(Malformed):
            heartbeats.receive(KEYS[1], beat(SIGNERS[1], KEYS[2], 5 + now), now)
        heartbeats.tick(now)
    assert list(heartbeats.presence().away) == [KEYS[2]]
    heartbeats.receive(KEYS[1], beat(SIGNERS[2], KEYS[2], 2), 3)
    assert not heartbeats.presence().away


@pytest.mark.parametrize("address", [["example.org", 1], ["10.0.0.1", 70_000], [5, 5], "x"])
def test_a_heartbeat_names_only_numeric_addresses(address):
    with pytest.raises(Malformed):
        Heartbeats(SIGNERS[0], 0).receive(KEYS[1], beat(SIGNERS[1], KEYS[1], 1, [address]), 0)


def test_a_frame_of_the_wrong_shape_is_refused():
    world, (one, other, _) = dealt()
    game = one.ledger.game
    for frame in (
        ["talk", b"junk"],
        ["follow"],
        ["join", 5],
        ["order", b"junk"],
        ["board", b"junk"],
        ["want", game, b"", -1],
        ["have", game, [b"short"]],
        ["log", game, bytes(8), 0, False, False, [b"junk"]],
        ["log", game, bytes(8), 0, False, False, 7],
    ):
        with pytest.raises(Malformed):
            one.participant.peers.receive(other.key, frame, world.now)


def test_a_frame_of_an_unknown_kind_is_ignored():
    world, (one, other, _) = dealt()
    one.participant.peers.receive(other.key, ["dance", 1, {"a": b""}], world.now)
    assert one.participant.take(0) == []


def test_a_stranger_cannot_feed_the_ledger():
    world, (one, other, _) = dealt()
    evidence = other.sign(["play", [50], 0]).signed
    one.participant.peers.receive(
        bytes(32), ["log", one.ledger.game, bytes(8), 0, False, False, [evidence]], 0
    )
    world.wait(1)
    assert one.result is None


def test_the_check_words_carry_a_byte_each():
    assert len(set(WORDS)) == len(WORDS) == 256
