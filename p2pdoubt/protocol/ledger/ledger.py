"""Which rounds are final, with no leader, and how a table carries on without someone.

Verified heads form a tree. A head has at most one child by a complete round, and one child for
each carried proposal to remove seats there. The ledger's `tip` walks down that tree. For a seat:

- it says yes only at its tip or below it, and only to an attempt later than all its earlier yeses;
- while its latest yes that is not dead is undecided, the tip stays put and the seat signs no move;
- when that yes carries, the tip jumps to the removal and the earlier yeses are forgotten.

So two seats that keep each other stand on one branch. The ledger knows nothing of cards: it asks
a Judge, which the referee provides. It is a function of the order of `add` and `audit` calls
alone, and an audit only finds a fault sooner, so replaying a journal rebuilds it.
"""

from collections import Counter
from collections.abc import Collection, Iterator
from typing import Generic

from p2pdoubt.protocol.crypto.transcript import digest
from p2pdoubt.protocol.ledger.chain import Block, Evidence, Proposal, S, seat_mask
from p2pdoubt.protocol.wire import codec
from p2pdoubt.protocol.wire.codec import Malformed
from p2pdoubt.protocol.wire.messages import (
    COUNTERSIGN,
    FAREWELL,
    MOVE,
    OPEN,
    VOTE,
    Message,
    Place,
    Slot,
    Violation,
)

MAX_PROPOSALS_PER_SEAT = 500
MAX_SMALL_MESSAGE = 256


class Ledger(Generic[S]):
    def __init__(self, game: bytes, state: S, mine: Collection[int] = ()) -> None:
        """`mine` are the seats on this laptop, which vote alike. A spectator has none."""
        self.game = game
        self.mine = frozenset(mine)
        self.path = [Block(game, 0, state)]
        self.blocks = {game: self.path[0]}
        # All that was accepted, each after whatever it depends on. Peers are sent it in order.
        self.log: list[Message] = []
        self.known: dict[bytes, int] = {}  # each one's place in the log
        self.proposals: dict[tuple[bytes, Slot], Proposal] = {}
        self.last_attempt = 0
        self.farewells: set[int] = set()
        self._evidence: Evidence | None = None
        self._closed = False
        self._pinned = False
        self._hurried = self.mine
        self._seats = len(state.remaining)
        self._side_slots: dict[tuple[bytes, int, Slot], Message] = {}
        self._accusations: dict[tuple[int, bytes], Evidence] = {}
        self._proposed: Counter[int] = Counter()
        self._yeses: list[Proposal] = []
        self._last_yes = self._last_carried = (0, 0)

    @property
    def tip(self) -> Block[S]:
        return self.path[-1]

    @property
    def evidence(self) -> Evidence | None:
        """A full set of countersignatures outranks it, whichever came first."""
        return None if self._evidence is None or self._is_countersigned() else self._evidence

    @property
    def over(self) -> bool:
        return self.evidence is not None or not self.tip.state.authors

    @property
    def binding(self) -> Proposal | None:
        """My latest yes that is not dead. Until it is decided I act on nothing."""
        for yes in reversed(self._yeses):
            if not self.is_dead(yes):
                return yes
        return None

    @property
    def latest_yes(self) -> Proposal | None:
        return self._yeses[-1] if self._yeses else None

    def place(self, author: int, block: Block[S] | None = None) -> Place:
        block = block or self.tip
        return Place(self.game, block.round, block.head, author)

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

    def on_path(self, block: Block[S]) -> bool:
        return block.round < len(self.path) and self.path[block.round] is block

    def is_ahead(self, block: Block[S]) -> bool:
        """Whether it is the tip or a descendant of it."""
        return block.descends_from(self.tip)

    def is_in_line(self, head: bytes) -> bool:
        """Whether it is verified, and behind the tip or ahead of it: on no branch that lost."""
        block = self.blocks.get(head)
        return block is not None and (self.on_path(block) or self.is_ahead(block))

    def furthest(self) -> Block[S]:
        """The verified head, from the tip down, where a stuck seat proposes.

        It is the deepest, but below my latest yes that carried: the other voters have gone there.
        """
        carried = [self.blocks[yes.outcome] for yes in self._yeses if yes.outcome]
        branch = carried[-1] if carried else self.tip

        def merit(block: Block[S]) -> tuple[bool, bool, int, bytes]:
            return bool(block.state.authors), block.descends_from(branch), block.round, block.head

        ahead = (block for block in self.blocks.values() if self.is_ahead(block))
        usable = (block for block in ahead if self.mine <= set(block.state.remaining))
        return max(usable, key=merit, default=self.tip)

    def voters(self, proposal: Proposal) -> list[int]:
        block = self.blocks.get(proposal.head)
        seats = block.state.remaining if block else range(self._seats)
        return [seat for seat in seats if seat not in proposal.seats]

    def silent_voters(self, proposal: Proposal) -> tuple[int, ...]:
        return tuple(seat for seat in self.voters(proposal) if seat not in proposal.votes)

    def undecided(self) -> Iterator[Proposal]:
        return (p for p in self.proposals.values() if not p.outcome and not self.is_dead(p))

    def is_superseded(self, proposal: Proposal) -> bool:
        """All whom I keep said yes to my last removal, so no earlier yes can bind them."""
        return proposal.order <= self._last_carried

    def is_dead(self, proposal: Proposal) -> bool:
        if proposal.outcome:
            return False
        voters = self.voters(proposal)
        return proposal.proposer not in voters or not proposal.noes.isdisjoint(voters)

    def may_agree(self, proposal: Proposal) -> bool:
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

    def left_behind_by(self) -> set[int]:
        """The seats that I keep, but that have gone on without this laptop."""
        binding = self.binding
        gone = set[int]()
        for proposal in self.proposals.values():
            has_carried = proposal.outcome and not self.is_superseded(proposal)
            if has_carried and proposal.seats & self.mine and self.is_in_line(proposal.head):
                # Whoever has since joined me in a later yes is bound by that one.
                later = binding.votes if binding and binding.order > proposal.order else ()
                gone.update(seat for seat in self.voters(proposal) if seat not in later)
        return gone.intersection(self.tip.state.remaining) - self.mine

    def voted_on(self) -> set[int]:
        """The seats that the table is deciding, at my tip, to go on without."""
        here = (p for p in self.proposals.values() if p.head == self.tip.head)
        return {s for p in here if not (self.is_dead(p) or self.is_superseded(p)) for s in p.seats}

    def close(self) -> None:
        """The table has moved on, so the verdict stands: cheat or no cheat."""
        self._closed = True

    def pin(self) -> None:
        """For a record's evidence, which must not carry the tip past the record's chain."""
        self._pinned = True

    def follow(self, block: Block[S]) -> None:
        """Moves the tip to any verified head. A seat's moves only down; a spectator may rewind."""
        branch = []
        while not self.on_path(block) and block.parent:
            branch.append(block)
            block = block.parent
        self.path[block.round + 1 :] = reversed(branch)
        self._weigh_accusations()

    def add(self, message: Message, own: object = None) -> bool:
        """Takes a message with a valid signature. False if it is old news or of no use here.

        `own` is passed to the Judge with what this laptop's person has just signed.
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
        """Makes the checks that were put off, and puts off no more.

        It comes before anything but a valid move is taken, so the tree is still one path, and a
        fault is blamed just where an unhurried reader blames it, as a record must.
        """
        owed = self._hurried and self.tip.state.owes_checks
        self._hurried = frozenset()
        for block in self.path if owed else ():
            for message in block.moves.values():
                try:
                    block.state.read(message, None, ())
                except Violation as violation:
                    self._accuse(block, Evidence(message.author, violation.reason, (message,)))
                    return self.follow(block)

    def settle(self) -> None:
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
        author = message.author
        slot = message.slot
        # A voter only repeats the proposer's round number, so a wrong one is not held against it.
        if block and message.place.round != block.round and slot[:1] != (VOTE,):
            raise Violation(author, "signed a message with the wrong round number")
        if slot == (MOVE,):
            return block is not None and self._take_move(message, block, own)
        self.audit()
        if len(message.signed) > MAX_SMALL_MESSAGE:
            raise Violation(author, "sent a malformed message")
        key = (message.place.head, author, slot)
        if key in self._side_slots:
            # An opening comes after the end, when there is no game left to spoil.
            return slot != (OPEN,) and self._accuse_of_two(block, self._side_slots[key], message)
        if slot[:1] == (VOTE,):
            taken = self._take_vote(message, block)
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
        block.child = self.blocks[head] = Block(head, block.round + 1, state, block, step)
        self._count_votes_at(head)

    def _take_vote(self, message: Message, block: Block[S] | None) -> bool:
        author = message.author
        try:
            _, attempt, proposer, mask = codec.fields(list(message.slot), 4)
            attempt = codec.number(attempt)
            proposer = codec.number(proposer, self._seats)
            mask = codec.number(mask, 1 << self._seats)
            agrees = codec.flag(message.body)
        except Malformed:
            raise Violation(author, "sent a malformed vote") from None
        seats = frozenset(seat for seat in range(self._seats) if mask >> seat & 1)
        key = (message.place.head, message.slot)
        proposal = self.proposals.get(key)
        if author in seats:
            return False
        if proposal is None:
            # The proposer's own yes is the proposal. A seat refuses a leap that would use up the
            # attempts; a record leaves out those that died, so its reader cannot.
            in_step = attempt <= self.last_attempt + 1 or not self.mine
            if not (author == proposer and agrees and in_step):
                return False
            if not self.may_propose(author):
                # Dropping it in silence would let one seat give two others different logs.
                made = (p.votes[author] for p in self.proposals.values() if p.proposer == author)
                flood = Evidence(author, "made too many proposals", (*made, message))
                return self._accuse(self.path[0], flood)
            self._proposed[author] += 1
            self.last_attempt = max(self.last_attempt, attempt)
            proposal = Proposal(message.place.head, message.place.round, attempt, proposer, seats)
            self.proposals[key] = proposal
        elif message.place.round != proposal.round:
            return False
        proposal.votes[author] = message
        if not agrees:
            proposal.noes.add(author)
        elif author in self.mine and proposal.order > self._last_yes:
            self._last_yes = proposal.order
            self._yeses.append(proposal)
        self._count_votes_at(self._count_votes(proposal))
        return True

    def _can_remove(self, block: Block[S], proposal: Proposal) -> bool:
        fits = proposal.round == block.round and proposal.seats < set(block.state.remaining)
        return fits and bool(block.state.authors)

    def _count_votes_at(self, head: bytes | None) -> None:
        # A loop, not recursion: removal heads can be foreseen, so proposals can be chained.
        heads = [head]
        while heads:
            head = heads.pop()
            waiting = [p for p in self.proposals.values() if head and p.head == head]
            heads += filter(None, map(self._count_votes, waiting))

    def _count_votes(self, proposal: Proposal) -> bytes | None:
        """Gives the new head, if this makes one."""
        block = self.blocks.get(proposal.head)
        voters = self.voters(proposal)
        if block is None or not self._can_remove(block, proposal) or self.is_dead(proposal):
            return None
        if proposal.outcome or any(seat not in proposal.votes for seat in voters):
            return None
        head = digest("removal", block.head, seat_mask(proposal.seats).to_bytes(2, "big"))
        proposal.outcome = head
        if head in self.blocks:
            return None
        # The proposal itself comes first, so that a record can be read in order.
        voters.sort(key=lambda seat: seat != proposal.proposer)
        step = tuple(proposal.votes[seat] for seat in voters)
        state = block.state.without(proposal.seats)
        self.blocks[head] = Block(head, block.round + 1, state, block, step, proposal.seats)
        return head

    def _accuse_of_two(self, block: Block[S] | None, first: Message, second: Message) -> bool:
        reason = "sent two different messages for one slot"
        messages: tuple[Message, ...] = (first, second)
        proposal = self.proposals.get((first.place.head, first.slot))
        if proposal and proposal.proposer != first.author:
            # No reader takes a vote that comes before its proposal.
            messages = (proposal.votes[proposal.proposer], *messages)
        return self._accuse(block, Evidence(second.author, reason, messages))

    def _accuse(self, block: Block[S] | None, evidence: Evidence) -> bool:
        """Unknown heads and removed seats are never evidence, and one charge a seat is enough."""
        self.audit()
        if block is None or self._is_final() or not self._can_matter(block, evidence.seat):
            return False
        return self._accusations.setdefault((evidence.seat, block.head), evidence) is evidence

    def _weigh_accusations(self) -> None:
        for (seat, head), evidence in self._accusations.items():
            stands = self.on_path(self.blocks[head]) and seat in self.tip.state.remaining
            if stands and not self._is_final():
                self._evidence = evidence

    def _is_final(self) -> bool:
        """Until all countersign, the last round may still turn out to have had two faces."""
        return self._evidence is not None or self._closed or self._is_countersigned()

    def _is_countersigned(self) -> bool:
        end = self.tip
        while end.child:  # evidence may have stopped a spectator short of the end
            end = end.child
        slots = ((end.head, seat, (COUNTERSIGN,)) for seat in end.state.remaining)
        return all(slot in self._side_slots for slot in slots)
