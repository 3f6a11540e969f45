"""A scripted game: the real seats' messages, chained into a record, with a deal chosen ahead."""

from dataclasses import dataclass, replace

from p2pdoubt.api.people import Person
from p2pdoubt.api.views import Stage
from p2pdoubt.node.game.record import EVIDENCE_FOLLOWS
from p2pdoubt.protocol.crypto import group
from p2pdoubt.protocol.crypto.signing import Signer
from p2pdoubt.protocol.crypto.transcript import digest
from p2pdoubt.protocol.ledger.chain import seat_mask
from p2pdoubt.protocol.poker.referee import ROUNDS, Checked, Referee
from p2pdoubt.protocol.poker.secrets import Secrets
from p2pdoubt.protocol.wire import codec
from p2pdoubt.protocol.wire.messages import COUNTERSIGN, MOVE, OPEN, VOTE, Message, Place, ident_of
from p2pdoubt.protocol.wire.roster import Chair, Roster, game_id
from p2pdoubt.rules.cards import parse_card, parse_rank
from p2pdoubt.rules.game import Game
from p2pdoubt.rules.house import HouseRules
from p2pdoubt.rules.moves import Play, Resign, Skip
from p2pdoubt.store import records
from tests import old_formats
from tests.vectors.maker.primitives import seeded

NAMES = ("Ana", "Ben", "Cai", "Dee", "Eli", "Fay", "Gus", "Hal", "Ivy", "Jo")
ROUND_OF = {each.kind: each for each in ROUNDS}


@dataclass(frozen=True)
class Record:
    data: bytes
    expected: dict


def cards(names):
    return tuple(map(parse_card, names.split()))


def signer_of(seat):
    return Signer(seeded(f"signer {seat}")(32))


def roster_for(seats, **rules):
    """The fields of a roster of version 1 or 2, for a case to change before they are packed."""
    keys = [signer_of(seat).key for seat in range(seats)]
    chairs = [(NAMES[s], key, seeded(NAMES[s])(16), key, None, 0) for s, key in enumerate(keys)]
    return old_formats.roster_fields(seeded("table")(16), "Vectors", HouseRules(**rules), chairs)


def roster_3_for(laptops, **rules):
    """The fields of a roster of version 3. `laptops` has, for each seat, its laptop's number."""
    chairs = []
    for name, laptop in zip(NAMES, laptops, strict=False):
        person = Person(seeded(f"id of {name}")(16), name, "fox", "blue")
        chairs.append(Chair(person, signer_of(laptop).key, seeded(name)(16)))
    roster = Roster(seeded("table")(16), 1, "Vectors", False, HouseRules(**rules), tuple(chairs))
    return codec.unpack(roster.pack())


def framed_record(roster, entries, version):
    return b"".join(records.encode(roster, entries, version))


class Table:
    """`hands` are each seat's first cards. The last seat deals, unless `dealer` names another."""

    def __init__(self, seats, hands=(), dealer=None, roster=None, laptops=None, **rules):
        roster = roster_3_for(laptops, **rules) if laptops else roster
        roster = roster or roster_for(seats, **rules)
        self.roster, self.version = codec.pack(roster), roster[0]
        self.head = game_id(self.roster)
        self.state = Referee(self.head, Game.new(HouseRules.from_dict(roster[5]), seats))
        self.round = 0
        self.entries = []
        self.seats = [
            Secrets(seat, signer_of(laptop), seeded(f"cards {seat}")(32), seeded(f"fresh {seat}"))
            for seat, laptop in enumerate(laptops or range(seats))
        ]
        self._hands, self._dealer = hands, dealer
        self._attempt = self._plays = 0
        self._removed, self._countersigned, self._opened = [], [], []
        self._arrange_deal()

    def keys(self, seat):
        return self.seats[seat].keys(self.state)

    def place(self, seat):
        return Place(self.state.game_id, self.round, self.head, seat)

    def context(self, seat):
        return self.place(seat).context

    def sign(self, seat, body, slot=(MOVE,), **elsewhere):
        place = replace(self.place(seat), **elsewhere)
        return Message.sign(self.seats[seat].signer, place, slot, body).signed

    def honest(self, seat):
        """That seat's body for a round in which it has no choice."""
        return self.seats[seat].answer(self.state, self.context(seat))

    def bodies(self):
        return {seat: self.honest(seat) for seat in self.state.authors}

    def signed(self, bodies):
        return [self.sign(seat, body) for seat, body in sorted(bodies.items())]

    def step(self, bodies=None):
        """Adds a round unchecked, so that a cheat's can be added too."""
        bodies = bodies or self.bodies()
        assert sorted(bodies) == list(self.state.authors), "the script and the rules disagree"
        messages = self.signed(bodies)
        said = {s: Checked(ROUND_OF[b[0]].unpack(b[1:]), None) for s, b in bodies.items()}
        self.state = self.state.advance(said)
        self._extend(messages, digest("round", self.head, *map(ident_of, messages)))
        return self

    def until(self, stage=Stage.PLAY):
        while self.state.stage not in (stage, Stage.OVER):
            self.step()
        return self

    def play(self, seat, names, rank, doubters=(), until=Stage.PLAY):
        """`names` may be "all". Goes on to the next turn, or `until` an earlier round."""
        self.until()
        played = self.seats[seat].view(self.state).hand if names == "all" else cards(names)
        self._move(seat, Play(played, parse_rank(rank)))
        self._plays += 1
        return self if until is Stage.CALL else self.call(doubters).until(until)

    def call(self, doubters=()):
        assert set(doubters) <= set(self.state.authors), "the script and the rules disagree"
        return self.step({s: self.seats[s].call(s in doubters) for s in self.state.authors})

    def skip(self, seat):
        """Or passes, where the rank stays the same."""
        return self.until()._move(seat, Skip())

    def resign(self, seat):
        self.version = max(self.version, 2)
        return self.until()._move(seat, Resign())

    def yeses(self, gone, proposer=None, leap=1):
        voters = [seat for seat in self.state.remaining if seat not in gone]
        proposer = voters[0] if proposer is None else proposer
        self._attempt += leap
        slot = (VOTE, self._attempt, proposer, seat_mask(gone))
        return [self.sign(s, True, slot) for s in sorted(voters, key=lambda s: s != proposer)]

    def remove(self, *gone, proposer=None, leap=1):
        head = digest("removal", self.head, seat_mask(gone).to_bytes(2, "big"))
        self._extend(self.yeses(gone, proposer, leap), head)
        self.state = self.state.without(gone)
        self._removed += gone
        if gone and self.state.stage is Stage.COMMIT:
            self._arrange_deal()
        return self

    def countersignature(self, seat):
        return self.sign(seat, None, (COUNTERSIGN,))

    def opening(self, seat):
        return self.sign(seat, group.encode_scalar(self.keys(seat).secret), (OPEN,))

    def end(self, countersigned=None, opened=()):
        self._countersigned = self.state.remaining if countersigned is None else countersigned
        self._opened = opened
        self.entries += map(self.countersignature, self._countersigned)
        self.entries += map(self.opening, opened)
        return self

    def file(self, *more):
        return framed_record(self.roster, [*self.entries, *more], self.version)

    def result(self, verdict, places, winners=()):
        """Only the two hashes come from our code. The rest is the script's."""
        expected = {
            "verdict": verdict,
            "head": self.head,
            "places": places,
            "winners": winners,
            "plays": self._plays,
            "words": self.state.words,
            "removed": sorted(self._removed),
            "countersigned": self._countersigned,
            "opened": self._opened,
        }
        return Record(self.file(), expected)

    def cheat(self, seat, reason, *proof, others=None):
        """`others` are the places above the cheat. Before the deal they run from seat 0's left."""
        others = others or [s for s in (*range(1, len(self.seats)), 0) if s != seat]
        expected = self.result("cheat", [*others, seat]).expected | {"seat": seat, "reason": reason}
        return Record(self.file(EVIDENCE_FOLLOWS, *proof), expected)

    def _move(self, seat, move):
        return self.step({seat: self.seats[seat].move(self.state, self.context(seat), move)})

    def _extend(self, messages, head):
        self.entries += messages
        self.head, self.round = head, self.round + 1

    def _arrange_deal(self):
        """With every seat's secrets in hand, the last can choose the dealer and the deck."""
        seats = self.state.remaining
        *earlier, last = keys = [self.keys(seat) for seat in seats]
        dealer = seats[-1] if self._dealer is None else self._dealer

        def drawn_dealer():
            seed = digest("table", self.state.game_id, *(each.nonce for each in keys))
            return seats[int.from_bytes(seed[4:], "big") % len(seats)]

        while drawn_dealer() != dealer:
            last.nonce = digest("another nonce", last.nonce)
        deck = self.state.game.rules.deck
        for each in earlier:
            deck = [deck[old] for old in each.shuffler.order]
        holders, unused, chosen = self.state.game.holders(dealer), list(last.shuffler.order), {}
        for seat, names in enumerate(self._hands):
            positions = (at for at, holder in enumerate(holders) if holder == seat)
            for card in cards(names):
                old = chosen[next(positions)] = next(o for o in unused if deck[o] == card)
                unused.remove(old)
        order = [chosen[at] if at in chosen else unused.pop() for at in range(len(deck))]
        last.shuffler = replace(last.shuffler, order=order)
