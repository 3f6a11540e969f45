"""Which rounds are final, with no leader, and how a table carries on without someone.

A round is final once I hold one valid message from each of its authors. Those messages hash to a
new head, which every later message names. So laptops that hold the same messages stand at the same
head with nobody in charge, and a seat that signs two messages for one round has signed the proof.

The hard case is an author who falls silent. Its message may have reached some laptops and not
others, so some may finish the round while others vote to go on without it: the heads fork. The
cure is that a removal needs a yes from every seat that stays, and that a yes is a promise. A seat

- says yes only at its tip or below it, and only to an attempt later than all its earlier yeses;
- keeps its tip still, and signs no move, while its latest yes that is not dead is undecided;
- jumps to the removal when that yes carries, and forgets its earlier yeses.

So if a removal carries, no seat that stays can have gone another way meanwhile, and two seats that
keep each other stand on one branch. docs/protocol.md has the rules in full.

The ledger has three layers. `tree.py` keeps the heads, and `votes.py` the proposals. This file
takes messages in, moves the tip and keeps the evidence of cheating. It knows nothing of cards: it
asks a Judge, which the referee provides. It is a function of the order of `add` and `audit` calls
alone, and an audit only finds a fault sooner, so replaying a journal rebuilds it.
"""

from collections.abc import Collection

from p2pdoubt.protocol.crypto.transcript import digest
from p2pdoubt.protocol.ledger.chain import Block, Evidence, Proposal, S
from p2pdoubt.protocol.ledger.votes import VotingTree
from p2pdoubt.protocol.wire.messages import (
    COUNTERSIGN,
    FAREWELL,
    MOVE,
    OPEN,
    VOTE,
    Message,
    Slot,
    Violation,
)

MAX_PROPOSALS_PER_SEAT = 500
MAX_SMALL_MESSAGE = 256  # in bytes, for every message that is not a move


class Ledger(VotingTree[S]):
    """One laptop's account of one game: each message that it has accepted, and what follows."""

    def __init__(self, game: bytes, state: S, mine: Collection[int] = ()) -> None:
        """`mine` are the seats on this laptop, which vote alike. A spectator has none."""
        super().__init__(game, state, mine)
        # The log holds each message after whatever it depends on. Peers are sent it in order.
        self.log: list[Message] = []
        self.known: dict[bytes, int] = {}  # each message's place in the log, by its ident
        self.farewells: set[int] = set()
        self._evidence: Evidence | None = None
        self._closed = False
        self._pinned = False
        self._hurried = self.mine  # my seats, until `audit` ends the putting off of checks
        # A side message is one that is not a move. They are kept by head, author and slot.
        self._side_slots: dict[tuple[bytes, int, Slot], Message] = {}
        self._accusations: dict[tuple[int, bytes], Evidence] = {}  # by seat and head

    @property
    def evidence(self) -> Evidence | None:
        """The proof that a seat cheated, unless all have countersigned, whether before or after."""
        if self._evidence is None or self._is_countersigned():
            return None
        return self._evidence

    @property
    def over(self) -> bool:
        return self.evidence is not None or not self.tip.state.authors

    def side_message(self, author: int, slot: str) -> Message | None:
        """That seat's countersignature or opening at the tip."""
        return self._side_slots.get((self.tip.head, author, (slot,)))

    def may_play_on(self, seats: Collection[int]) -> list[int]:
        """Those of these seats that could still be playing, though the game is over here.

        A removed seat may have gone on apart, and so may one that never heard my last message.
        Only its own countersignature or farewell shows that a seat has stopped.
        """
        others = sorted(set(seats) - self.mine - self.farewells)
        return [seat for seat in others if not self.side_message(seat, COUNTERSIGN)]

    def may_agree(self, proposal: Proposal) -> bool:
        """Whether a yes would be safe. Whether it is deserved is for the caller to judge."""
        block = self.blocks.get(proposal.head)
        return (
            block is not None
            and self._can_remove(block, proposal)
            and self.is_ahead(block)
            and self.mine <= set(self.voters(proposal))
            and proposal.order > self._last_yes
            and self.evidence is None
        )

    def may_propose(self, seat: int) -> bool:
        return self._proposed[seat] < MAX_PROPOSALS_PER_SEAT

    def close(self) -> None:
        """Fixes the verdict, cheat or no cheat, because the table has moved on."""
        self._closed = True

    def pin(self) -> None:
        """Holds the tip still, so that a record's evidence cannot carry it past the game's end."""
        self._pinned = True

    def follow(self, block: Block[S]) -> None:
        """Moves the tip to any verified head. A player only goes on; a spectator may rewind."""
        branch = []
        while not self.on_path(block) and block.parent:
            branch.append(block)
            block = block.parent
        self.path[block.round + 1 :] = reversed(branch)
        self._weigh_accusations()

    def add(self, message: Message, own: object = None) -> bool:
        """Takes a message with a valid signature. Gives False if it is old news or of no use.

        `own` is passed to the Judge with a message that this laptop has just signed.
        """
        if message.ident in self.known or message.place.game != self.game:
            return False
        block = self.blocks.get(message.place.head)
        try:
            if not self._take(message, block, own):
                return False
        except Violation as violation:
            if not self._accuse(block, Evidence(message.author, violation.reason, (message,))):
                return False
        self.known[message.ident] = len(self.log)
        self.log.append(message)
        self.settle()
        return True

    def audit(self) -> None:
        """Makes the checks that were put off to speed the deal, and puts off no more.

        It runs before anything but a valid move is taken, so the tree is still one path, and a
        fault is blamed just where an unhurried reader blames it, as a record must.
        """
        owed = self._hurried and self.tip.state.owes_checks
        self._hurried = frozenset()
        if not owed:
            return
        for block in self.path:
            for message in block.moves.values():
                try:
                    block.state.read(message, None, ())
                except Violation as violation:
                    self._accuse(block, Evidence(message.author, violation.reason, (message,)))
                    self.follow(block)
                    return

    def settle(self) -> None:
        """Moves the tip as far as complete rounds and my own yeses allow."""
        while True:
            self._weigh_accusations()
            binding = self.binding
            if self.evidence or self._pinned:
                return
            if binding is None and self.tip.child:
                self.path.append(self.tip.child)
            elif binding and binding.outcome:
                self._yeses.clear()
                self._last_carried = binding.order
                self.follow(self.blocks[binding.outcome])
            else:
                return

    def _take(self, message: Message, block: Block[S] | None, own: object) -> bool:
        """Files a message by its slot, and says whether to keep it. A bad one is a Violation."""
        author = message.author
        slot = message.slot
        # A voter only repeats the proposer's round number, so a wrong one is not held against it.
        if block and message.place.round != block.round and slot[:1] != (VOTE,):
            raise Violation(author, "signed a message with the wrong round number")
        if slot == (MOVE,):
            if block is None:
                return False
            return self._take_move(message, block, own)
        self.audit()
        if len(message.signed) > MAX_SMALL_MESSAGE:
            raise Violation(author, "sent a malformed message")
        key = (message.place.head, author, slot)
        if key in self._side_slots:
            if slot == (OPEN,):
                # An opening comes after the end, when there is no game left to spoil.
                return False
            return self._accuse_of_two(block, self._side_slots[key], message)
        if slot[:1] == (VOTE,):
            taken = self._take_vote(message)
        elif slot == (FAREWELL,) and block is self.path[0]:
            self.farewells.add(author)
            taken = True
        elif slot in ((COUNTERSIGN,), (OPEN,)) and block and not block.state.authors:
            taken = author in block.state.remaining and not (self._closed and self.evidence)
        else:
            raise Violation(author, "sent a message that has no place in the game")
        if taken:
            self._side_slots[key] = message
        return taken

    def _take_move(self, message: Message, block: Block[S], own: object) -> bool:
        author = message.author
        if self.mine and not self._can_matter(block, author):
            return False
        if author in block.moves:
            return self._accuse_of_two(block, block.moves[author], message)
        said = block.state.read(message, own, self._hurried)
        block.moves[author] = message
        block.said[author] = said
        if len(block.moves) == len(block.state.authors):
            self._close_round(block)
        return True

    def _can_matter(self, block: Block[S], seat: int) -> bool:
        """Whether the seat is still in the game, and the block is on no lost branch."""
        kept = seat in self.tip.state.remaining and seat in block.state.remaining
        return kept and self.is_in_line(block.head)

    def _close_round(self, block: Block[S]) -> None:
        said = block.said
        block.said = {}
        step = tuple(block.moves[seat] for seat in block.state.authors)
        head = digest("round", block.head, *(message.ident for message in step))
        try:
            state = block.state.advance(said)
        except Violation as violation:
            self._accuse(block, Evidence(violation.seat, violation.reason, step))
            return
        block.child = Block(head, block.round + 1, state, block, step)
        self.blocks[head] = block.child
        self._count_votes_at(head)

    def _take_vote(self, message: Message) -> bool:
        author = message.author
        named, agrees = self._read_vote(message)
        key = (message.place.head, message.slot)
        proposal = self.proposals.get(key)
        if author in named.seats:
            return False
        if proposal is None:
            # The proposer's own yes is the proposal. A seat refuses a leap that would use up the
            # attempts; a record leaves out those that died, so its reader cannot.
            in_step = named.attempt <= self.last_attempt + 1 or not self.mine
            if not (author == named.proposer and agrees and in_step):
                return False
            if not self.may_propose(author):
                # Dropping it in silence would let one seat give two others different logs.
                proposals = self.proposals.values()
                made = (each.votes[author] for each in proposals if each.proposer == author)
                flood = Evidence(author, "made too many proposals", (*made, message))
                return self._accuse(self.path[0], flood)
            self._proposed[author] += 1
            self.last_attempt = max(self.last_attempt, named.attempt)
            proposal = named
            self.proposals[key] = proposal
        elif message.place.round != proposal.round:
            return False
        self._record_vote(proposal, message, agrees)
        return True

    def _accuse_of_two(self, block: Block[S] | None, first: Message, second: Message) -> bool:
        reason = "sent two different messages for one slot"
        messages: tuple[Message, ...] = (first, second)
        proposal = self.proposals.get((first.place.head, first.slot))
        if proposal and proposal.proposer != first.author:
            # No reader takes a vote that comes before its proposal.
            messages = (proposal.votes[proposal.proposer], *messages)
        return self._accuse(block, Evidence(second.author, reason, messages))

    def _accuse(self, block: Block[S] | None, evidence: Evidence) -> bool:
        """Notes a charge against a seat, and says whether it is worth keeping.

        Unknown heads and removed seats are never evidence. One charge for each seat at each head is
        enough.
        """
        self.audit()
        if block is None or self._is_final() or not self._can_matter(block, evidence.seat):
            return False
        key = (evidence.seat, block.head)
        if key in self._accusations:
            return False
        self._accusations[key] = evidence
        return True

    def _weigh_accusations(self) -> None:
        """Takes as the evidence the first charge that is on my path, against a seat that I keep."""
        for (seat, head), evidence in self._accusations.items():
            stands = self.on_path(self.blocks[head]) and seat in self.tip.state.remaining
            if stands and not self._is_final():
                self._evidence = evidence

    def _is_final(self) -> bool:
        """Whether the verdict can no longer change.

        The game's end is not enough: until all countersign, a seat may turn out to have signed two
        messages for the last round.
        """
        return self._evidence is not None or self._closed or self._is_countersigned()

    def _is_countersigned(self) -> bool:
        end = self.tip
        while end.child:  # evidence may have stopped a spectator short of the end
            end = end.child
        slots = ((end.head, seat, (COUNTERSIGN,)) for seat in end.state.remaining)
        return all(slot in self._side_slots for slot in slots)
