"""What a ledger says of a game as a whole: its result, its record and its replay."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from p2pdoubt.api.views import Ending, Moment, PlayFact, Replay, Result
from p2pdoubt.protocol.crypto import group
from p2pdoubt.protocol.crypto.group import BadProof, Point
from p2pdoubt.protocol.ledger.chain import Evidence
from p2pdoubt.protocol.ledger.ledger import Ledger
from p2pdoubt.protocol.poker.keys import CardReader
from p2pdoubt.protocol.poker.play import ResignRound
from p2pdoubt.protocol.poker.referee import Referee
from p2pdoubt.protocol.wire import codec
from p2pdoubt.protocol.wire.codec import Malformed
from p2pdoubt.protocol.wire.messages import COUNTERSIGN, MOVE, OPEN, Message, Violation
from p2pdoubt.protocol.wire.roster import Roster, game_id
from p2pdoubt.rules.events import Cleared, Doubted, PickedUp, Played
from p2pdoubt.rules.game import Game

EVIDENCE_FOLLOWS = b"evidence"
RECORD_VERSION = 3


def new_ledger(
    packed_roster: bytes,
    roster: Roster,
    mine: Iterable[int] = (),
    *,
    resigning: bool = True,
) -> Ledger[Referee]:
    game = game_id(packed_roster)
    return Ledger(
        game,
        Referee(game, Game.new(roster.rules, len(roster.chairs)), resigning=resigning),
        tuple(mine),
    )


class GameRecord:
    """Reads a game's result, record and replay out of its ledger."""

    def __init__(self, ledger: Ledger[Referee]) -> None:
        self._ledger = ledger
        self._readers: dict[int, CardReader | None] = {}

    def opened(self) -> dict[int, CardReader]:
        """The seats that have published their true card key."""
        for seat, key in self._ledger.tip.state.keys.items():
            if seat not in self._readers and (opening := self._ledger.side_message(seat, OPEN)):
                self._readers[seat] = _reader_from(opening, key)
        return {seat: reader for seat, reader in sorted(self._readers.items()) if reader}

    def result(self, own: Mapping[int, CardReader], ending: Ending | None = None) -> Result:
        """The result so far.

        `own` reads the cards of whoever asks. `ending` is used if the ledger itself shows no end.
        """
        ledger = self._ledger
        opened = self.opened()
        game = ledger.tip.state.game
        evidence = ledger.evidence
        places = game.places
        confirmed = [seat for seat in game.remaining if ledger.side_message(seat, COUNTERSIGN)]
        if evidence:
            ending = Ending.CHEAT
            confirmed = [seat for seat in confirmed if seat != evidence.seat]
            places = (*(seat for seat in places if seat != evidence.seat), evidence.seat)
        elif ledger.over:
            ending = Ending.ABANDONED if game.abandoned else Ending.FINISHED
        return Result(
            ending or Ending.UNFINISHED,
            places,
            ledger.tip.head.hex(),
            winners=game.winners if ledger.over and not evidence else (),
            plays=self._facts({**opened, **own}),
            opened=tuple(opened),
            confirmed=tuple(confirmed),
            cheat=evidence.seat if evidence else None,
            reason=evidence.reason if evidence else "",
        )

    def record(self) -> list[bytes]:
        """The entries that prove the result, in the one order that `read_record` accepts."""
        ledger = self._ledger
        messages = [message for block in ledger.path for message in block.step]
        chain = [message.signed for message in messages]
        if ledger.evidence:
            in_chain = {message.ident for message in messages}
            proof = (each.signed for each in ledger.evidence.messages if each.ident not in in_chain)
            return [*chain, EVIDENCE_FOLLOWS, *proof]
        endings = ((COUNTERSIGN, ledger.tip.state.remaining), (OPEN, self.opened()))
        found = (ledger.side_message(seat, slot) for slot, seats in endings for seat in seats)
        return chain + [message.signed for message in found if message]

    def moments(self, facts: Iterable[PlayFact]) -> Iterator[Moment]:
        opened = self.opened()
        cards = {fact.play: fact.cards for fact in facts}
        for state in (block.state for block in self._ledger.path if block.state.events):
            hands = {seat: reader.hand(state, seat) for seat, reader in opened.items()}
            for event in state.events:
                if isinstance(event, Played):
                    event = replace(event, cards=cards[event.play])
                yield Moment(event, state.game, hands)

    def _facts(self, readers: Mapping[int, CardReader]) -> tuple[PlayFact, ...]:
        """What is known of each play. Plays count from 1, so `len(facts)` names the latest."""
        facts: dict[int, PlayFact] = {}
        for state in (block.state for block in self._ledger.path):
            for event in state.events:
                if isinstance(event, Played):
                    reader = readers.get(event.seat)
                    cards = reader.played(state, event).cards if reader else None
                    fact = PlayFact(event.play, event.seat, event.rank, event.count, cards)
                    facts[event.play] = fact
                elif isinstance(event, Doubted):
                    fact = facts[event.play]
                    facts[event.play] = replace(
                        fact, cards=event.cards, doubter=event.by, pile=event.pile
                    )
                elif isinstance(event, PickedUp):
                    # A removal between the show and the hand-over leaves fewer cards to take.
                    facts[len(facts)] = replace(facts[len(facts)], pile=event.count)
                elif isinstance(event, Cleared):
                    facts[len(facts)] = replace(facts[len(facts)], cleared=event.count)
        return tuple(facts.values())


def read_record(
    packed_roster: bytes, entries: Iterable[bytes], version: int = RECORD_VERSION
) -> Replay:
    """Checks every signature, proof and move. Raises Malformed, naming the first fault."""
    roster = Roster.unpack(packed_roster)
    roster.check_playable()
    if roster.version > version:
        raise Malformed("its roster is newer than its format")
    ledger = new_ledger(packed_roster, roster, resigning=version >= 2)
    read: list[bytes] = []
    in_evidence = False
    for number, entry in enumerate(entries, 1):
        read.append(entry)
        try:
            if entry == EVIDENCE_FOLLOWS and not in_evidence:
                in_evidence = True
                ledger.pin()
            else:
                _follow(ledger, Message.read(entry, roster.keys), in_evidence)
        except Malformed as error:
            raise Malformed(f"entry {number}: {error}") from None
    game_record = GameRecord(ledger)
    if in_evidence and (not ledger.evidence or _is_a_resignation(ledger, ledger.evidence)):
        raise Malformed("its evidence proves nothing")
    if game_record.record() != read:
        raise Malformed("it holds messages that are out of order or no part of the game")
    result = game_record.result({})
    state = ledger.tip.state
    moments = tuple(game_record.moments(result.plays))
    return Replay(
        roster.table, roster.number, roster.people, state.game.rules, state.words, moments, result
    )


def _reader_from(opening: Message, key: Point) -> CardReader | None:
    """A reader of a seat's cards, unless what it opened is not the secret of its key."""
    try:
        secret = group.decode_scalar(codec.blob(opening.body))
        return CardReader(secret) if group.multiply(secret) == key else None
    except (BadProof, Malformed):
        return None


def _follow(ledger: Ledger[Referee], message: Message, in_evidence: bool) -> None:
    at_tip = message.place.head == ledger.tip.head
    if ledger.evidence or not (at_tip or in_evidence) or not ledger.add(message):
        raise Malformed("it does not follow from those before it")
    if ledger.evidence and not in_evidence:
        raise Malformed(f"seat {ledger.evidence.seat} {ledger.evidence.reason}")
    proposal = ledger.proposals.get((message.place.head, message.slot))
    if proposal and proposal.outcome and not in_evidence:
        ledger.follow(ledger.blocks[proposal.outcome])


def _is_a_resignation(ledger: Ledger[Referee], evidence: Evidence) -> bool:
    """Whether the evidence is only a lawful resignation.

    Version 1 knows no such move, and anyone can relabel a record, since nobody signs its version.
    """
    message, *others = evidence.messages
    if others or message.slot != (MOVE,):
        return False
    block = ledger.blocks[message.place.head]
    try:
        move = replace(block.state, resigning=True).read(message, None).body
    except Violation:
        return False
    return move == ResignRound() and message.place.round == block.round
