"""Records that must be refused, as damaged or as newer."""

from p2pdoubt.api.views import Stage
from p2pdoubt.node.game.record import EVIDENCE_FOLLOWS as EVIDENCE
from p2pdoubt.protocol.crypto import group
from p2pdoubt.protocol.crypto.group import IDENTITY
from p2pdoubt.protocol.wire import codec
from p2pdoubt.protocol.wire.messages import FAREWELL, MOVE, OPEN, VOTE
from p2pdoubt.store import frames
from tests.vectors.maker.cheats import HASH, pair, stacked_round
from tests.vectors.maker.primitives import outside_the_subgroup
from tests.vectors.maker.proofs import plus_q
from tests.vectors.maker.table import (
    Record,
    Table,
    framed_record,
    roster_3_for,
    roster_for,
    signer_of,
)

# The fields of a roster, and of a chair.
TABLE_ID, NUMBER, PRIVATE, RULES, CHAIRS, FEATURES = 1, 2, 4, 5, 6, 7
LAPTOP, LEVEL = 3, 4


def damaged():
    for reason, make in (
        ("framing", _framing),
        ("roster", _rosters),
        ("encoding", _encodings),
        ("signature", _signatures),
        ("invalid", _invalid),
        ("structure", _chains),
        ("structure", _plain_endings),
        ("structure", _cheats_endings),
    ):
        for name, data in make():
            yield name, Record(data, {"verdict": "damaged", "reason": reason})


def newer():
    for name, data in (
        ("record version 4", framed_record(codec.pack(roster_for(3)), [], 4)),
        ("roster version 4", _alone([4, "anything"])),
        ("an unknown rule in version 3", _alone(_changed(_mixed(), RULES, "trumps", "hearts"), 3)),
        ("an unknown feature", _alone(_changed(roster_for(2), FEATURES, ["poker", "two-players"]))),
        ("an unknown feature with its rule", _alone(_with_a_later_rule())),
    ):
        yield name, Record(data, {"verdict": "newer"})


def _with_a_later_rule():
    roster = _changed(roster_for(3, jokers=True), FEATURES, ["jokers", "trumps"])
    return _changed(roster, RULES, "trumps", "hearts")


def _mixed():
    return roster_3_for([0, 0, 1])


def _alone(roster, version=2):
    return framed_record(codec.pack(roster), [], version)


def _changed(roster, *path_and_value):
    *path, last, value = path_and_value
    inner = roster
    for step in path:
        inner = inner[step]
    inner[last] = value
    return roster


def _framing():
    data, end = Table(3).step().file(), frames.frame(b"")
    checksum = len(frames.first_line("record", 1)) + 4
    yield "an empty file", b""
    yield "a journal's first line", data.replace(b"record", b"journal", 1)
    yield "record version 0", data.replace(b"record 1", b"record 0", 1)
    yield "a carriage return in the first line", data.replace(b"\n", b"\r\n", 1)
    yield "a wrong checksum", data[:checksum] + bytes(4) + data[checksum + 4 :]
    yield "cut inside an entry", data[:-20]
    yield "no final empty entry", data.removesuffix(end)
    yield "a newline at the end", data + b"\n"
    yield "two final entries", data + end


def _rosters():
    def usual(*path_and_value):
        return _alone(_changed(roster_for(3), *path_and_value), version=1)

    def with_jokers(*path_and_value):
        return _alone(_changed(roster_for(3, jokers=True), *path_and_value))

    first_key = signer_of(0).key
    yield "a roster that is no msgpack", framed_record(b"\xc1", [], 1)
    yield "a field too many in the roster", _alone([*roster_for(3), []], version=1)
    yield "a short table id", usual(TABLE_ID, bytes(15))
    yield "game number 10000", usual(NUMBER, 10_000)
    yield "private as a number", usual(PRIVATE, 0)
    yield "an unknown rule", usual(RULES, "trumps", True)
    yield "three decks", usual(RULES, "decks", 3)
    yield "a count of cards as a float", usual(RULES, "max_cards", 4.0)
    yield "teams that do not divide the chairs", usual(RULES, "teams", 2)
    yield "a rule without its feature", usual(RULES, "jokers", True)
    yield "a feature's rule at its default", usual(RULES, "jokers", False)
    yield "one chair", usual(CHAIRS, roster_for(3)[CHAIRS][:1])
    yield "two chairs without their feature", usual(CHAIRS, roster_for(2)[CHAIRS])
    yield "one key in two chairs", usual(CHAIRS, 1, roster_for(3)[CHAIRS][0])
    yield "a person on another's laptop", usual(CHAIRS, 1, LAPTOP, first_key)
    yield "a bot on its own laptop", usual(CHAIRS, 1, LEVEL, "easy")
    for name, key in (
        ("a signing key that is the identity", IDENTITY),
        ("a signing key outside the subgroup", outside_the_subgroup(first_key)),
    ):
        yield name, usual(CHAIRS, 0, ["Ana", key, bytes(16), key, None, 0])
    yield "version 1 with features", _alone(roster_for(3, jokers=True), version=1)
    yield "a version 2 roster with no feature", _alone([2, *roster_for(3)[1:], []])
    yield "a feature that is not needed", with_jokers(FEATURES, ["jokers", "lead"])
    yield "two-players with three chairs", with_jokers(FEATURES, ["jokers", "two-players"])
    unsorted = _changed(roster_for(2, jokers=True), FEATURES, ["two-players", "jokers"])
    yield "features out of order", _alone(unsorted)
    yield (
        "skip where ranks are near",
        _alone(_changed(roster_for(3, ranks="near"), RULES, "skip", True)),
    )
    yield "a version 3 roster in a version 2 record", _alone(_mixed())
    yield "one person in two chairs", _alone(_changed(_mixed(), CHAIRS, 1, _mixed()[CHAIRS][0]), 3)
    yield (
        "a laptop's key outside the subgroup",
        _alone(_changed(_mixed(), CHAIRS, 0, 1, bytes(32)), 3),
    )
    yield "more cards than the deck has", _alone(roster_for(3, hand_size=18))


def _encodings():
    table = Table(3)
    fields = [table.head, 0, table.head, 0, [MOVE], table.honest(0)]
    deep = [[[[[[0]]]]]]
    for name, payload in (
        ("a message of five fields", codec.pack(fields[:5])),
        ("a byte after a message", codec.pack(fields) + b"\0"),
        ("an author with no chair", codec.pack([*fields[:3], 3, *fields[4:]])),
        ("an author of false for 0", codec.pack([*fields[:3], False, *fields[4:]])),
        ("a slot of five words", codec.pack([*fields[:4], [MOVE] * 5, fields[5]])),
        ("a body nested too deeply", codec.pack([*fields[:5], deep])),
    ):
        # As evidence, since what does not decode proves nothing against its signer.
        yield name, table.file(EVIDENCE, signer_of(0).sign("message", payload))


def _signatures():
    table = Table(3)
    first, *rest = table.signed(table.bodies())
    payload = first[64:]
    for name, forged in (
        ("a changed payload", first[:-1] + bytes([first[-1] ^ 1])),
        ("signed by another seat", signer_of(1).sign("message", payload)),
        ("signed for another domain", signer_of(0).sign("beat", payload)),
        ("a signature with S plus q", first[:32] + plus_q(first[32:64]) + payload),
    ):
        yield name, table.file(forged, *rest)
    framing = signer_of(1).sign("message", table.sign(0, ["dance"])[64:])
    yield "evidence signed by its accuser", table.file(EVIDENCE, framing)


def _invalid():
    table = Table(3)
    malformed = table.bodies() | {2: ["commit", b"short"]}
    yield "a malformed move in the chain", table.file(*table.signed(malformed))
    yield "a countersignature of an unfinished game", table.step().file(table.countersignature(0))
    bodies = table.bodies()
    bodies[2][4] = bodies[1][4]
    yield "a false key proof in the chain", table.file(*table.signed(bodies))
    yield "a stacked deck in the chain", stacked_round().step().file()


def _chains():
    table = Table(3)
    a, b, c = table.signed(table.bodies())
    yield "a round out of seat order", table.file(b, a, c)
    yield "a round that is not complete", table.file(a, b)
    yield "a message twice", table.file(a, b, b, c)
    yield "a farewell in the chain", table.file(table.sign(0, None, (FAREWELL,)), a, b, c)
    yield "a message of another game", table.file(a, b, table.sign(2, table.honest(2), game=HASH))
    proposal, yes = table.yeses([0], proposer=2)
    yield "a yes before its proposal", table.file(yes, proposal)
    yield "a removal that lacks a yes", table.file(proposal)
    slot = (VOTE, 1, 2, 1)
    yield "a removal with a no", table.file(proposal, table.sign(1, False, slot))
    yield "a yes from the seat to be removed", table.file(proposal, table.sign(0, True, slot), yes)
    misnumbered = (table.sign(seat, True, slot, round=1) for seat in (2, 1))
    yield "a removal with the wrong round", table.file(*misnumbered)
    table.step().step()
    yield "a round is missing", framed_record(table.roster, table.entries[3:], table.version)


def _plain_endings():
    table = Table(4, teams=2).remove(1, 3)
    first, second = table.countersignature(0), table.countersignature(2)
    yield "countersignatures out of order", table.file(second, first)
    yield "a countersignature twice", table.file(first, first, second)
    yield "a removed seat countersigns", table.file(first, table.countersignature(1), second)
    yield "an opening with no deal", table.file(first, second, table.opening(0))
    yield "a removal after the end", table.file(*table.yeses([2]))

    table = pair().play(0, "all", "A")
    signatures = [table.countersignature(seat) for seat in (0, 1)]
    wrong = table.sign(0, group.encode_scalar(table.keys(1).secret), (OPEN,))
    yield "a wrong opening", table.file(*signatures, wrong)
    yield "an opening before the countersignatures", table.file(table.opening(0), *signatures)


def _cheats_endings():
    table = Table(3)
    honest, bad = table.sign(0, table.honest(0)), table.sign(1, ["dance"])
    yield "no evidence after its entry", table.file(EVIDENCE)
    yield "a valid move as evidence", table.file(EVIDENCE, honest)
    yield "one message twice as evidence", table.file(EVIDENCE, honest, honest)
    yield "an unrelated message before the evidence", table.file(EVIDENCE, honest, bad)
    yield "an unrelated message after the evidence", table.file(EVIDENCE, bad, honest)
    for name, elsewhere in (("at an unknown head", "head"), ("from another game", "game")):
        astray = table.sign(1, ["dance"], **{elsewhere: HASH})
        yield f"evidence {name}", table.file(EVIDENCE, astray)
    padding = 256 - len(table.sign(1, b"", (FAREWELL,)))
    longest = table.sign(1, bytes(padding), (FAREWELL,))
    yield "a farewell of 256 bytes as evidence", table.file(EVIDENCE, longest)
    votes = (table.sign(1, agrees, (VOTE, 1, 0, 4)) for agrees in (True, False))
    yield "two votes without their proposal", table.file(EVIDENCE, *votes)
    yield "evidence against a removed seat", table.remove(1).file(EVIDENCE, bad)

    table = Table(3).until()
    resignation = table.sign(0, ["resign"])
    yield "a resignation in turn as evidence in version 1", table.file(EVIDENCE, resignation)

    table, ahead = Table(3), Table(3).step()
    beyond = (*ahead.entries, ahead.sign(1, ["dance"]))
    yield "evidence that extends the chain", table.file(EVIDENCE, *beyond)

    table = Table(4, teams=2)
    bad = table.sign(0, ["dance"])
    yield "evidence after countersignatures", table.remove(1, 3).end().file(EVIDENCE, bad)

    table = Table(2).until(Stage.PROVE)
    yield (
        "a bad proof without its round",
        table.file(EVIDENCE, table.sign(0, _spoilt(table.honest(0)))),
    )


def _spoilt(body):
    kind, proof = body
    return [kind, proof[:-32] + bytes(32)]
