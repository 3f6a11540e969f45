"""The votes to go on without some seats: who has said what, and which yes binds this laptop.

A proposal names a head and the seats to remove there. Its voters are all the other seats. It is
*carried* once every voter has said yes, which adds a head to the tree, and *dead* at a voter's
first no. `ledger.py` says why that is safe. Whether to say yes is decided in `node/removal`.
"""

from collections import Counter
from collections.abc import Collection, Iterator

from p2pdoubt.protocol.crypto.transcript import digest
from p2pdoubt.protocol.ledger.chain import Block, Proposal, S, seat_mask
from p2pdoubt.protocol.ledger.tree import HeadTree
from p2pdoubt.protocol.wire import codec
from p2pdoubt.protocol.wire.codec import Malformed
from p2pdoubt.protocol.wire.messages import Message, Slot, Violation


class VotingTree(HeadTree[S]):
    """The middle layer of a ledger: the tree of heads, with the proposals made at them."""

    def __init__(self, game: bytes, state: S, mine: Collection[int]) -> None:
        super().__init__(game, state)
        self.mine = frozenset(mine)
        self.proposals: dict[tuple[bytes, Slot], Proposal] = {}  # by head and slot
        self.last_attempt = 0
        self._seats = len(state.remaining)
        self._proposed: Counter[int] = Counter()  # how many proposals each seat has made
        self._yeses: list[Proposal] = []  # mine, since the last removal that I followed
        self._last_yes = (0, 0)  # the `order` of my latest yes
        self._last_carried = (0, 0)  # the `order` of the last removal that I followed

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

    def furthest(self) -> Block[S]:
        """The verified head, from the tip down, where a stuck seat proposes.

        It is the deepest, but below my latest yes that carried: the other voters have gone there.
        """
        carried = [self.blocks[yes.outcome] for yes in self._yeses if yes.outcome]
        branch = carried[-1] if carried else self.tip

        def merit(block: Block[S]) -> tuple[bool, bool, int, bytes]:
            game_goes_on = bool(block.state.authors)
            return game_goes_on, block.descends_from(branch), block.round, block.head

        ahead = (block for block in self.blocks.values() if self.is_ahead(block))
        usable = (block for block in ahead if self.mine <= set(block.state.remaining))
        return max(usable, key=merit, default=self.tip)

    def voters(self, proposal: Proposal) -> list[int]:
        """The seats that would stay. At a head that I have not verified, any seat may be one."""
        block = self.blocks.get(proposal.head)
        seats = block.state.remaining if block else range(self._seats)
        return [seat for seat in seats if seat not in proposal.seats]

    def silent_voters(self, proposal: Proposal) -> tuple[int, ...]:
        return tuple(seat for seat in self.voters(proposal) if seat not in proposal.votes)

    def undecided(self) -> Iterator[Proposal]:
        return (
            proposal
            for proposal in self.proposals.values()
            if not proposal.outcome and not self.is_dead(proposal)
        )

    def is_superseded(self, proposal: Proposal) -> bool:
        """Whether the proposal is no later than the last removal that I followed.

        All whom I keep said yes to that removal, so no earlier yes can bind them.
        """
        return proposal.order <= self._last_carried

    def is_dead(self, proposal: Proposal) -> bool:
        """Whether the proposal can never carry: a voter said no, or its proposer is no voter."""
        if proposal.outcome:
            return False
        voters = self.voters(proposal)
        return proposal.proposer not in voters or not proposal.noes.isdisjoint(voters)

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
        seats: set[int] = set()
        for proposal in self.proposals.values():
            is_here = proposal.head == self.tip.head
            if is_here and not self.is_dead(proposal) and not self.is_superseded(proposal):
                seats.update(proposal.seats)
        return seats

    def _read_vote(self, message: Message) -> tuple[Proposal, bool]:
        """The proposal that a vote names, with no votes in it, and whether the vote is a yes."""
        try:
            _, attempt, proposer, mask = codec.fields(list(message.slot), 4)
            attempt = codec.number(attempt)
            proposer = codec.number(proposer, self._seats)
            mask = codec.number(mask, 1 << self._seats)
            agrees = codec.flag(message.body)
        except Malformed:
            raise Violation(message.author, "sent a malformed vote") from None
        seats = frozenset(seat for seat in range(self._seats) if mask >> seat & 1)
        return Proposal(message.place.head, message.place.round, attempt, proposer, seats), agrees

    def _record_vote(self, proposal: Proposal, message: Message, agrees: bool) -> None:
        author = message.author
        proposal.votes[author] = message
        if not agrees:
            proposal.noes.add(author)
        elif author in self.mine and proposal.order > self._last_yes:
            self._last_yes = proposal.order
            self._yeses.append(proposal)
        if new_head := self._count_votes(proposal):
            self._count_votes_at(new_head)

    def _can_remove(self, block: Block[S], proposal: Proposal) -> bool:
        fits = proposal.round == block.round and proposal.seats < set(block.state.remaining)
        return fits and bool(block.state.authors)

    def _count_votes_at(self, head: bytes) -> None:
        """Counts the votes that were waiting for this new head, and for any that those make."""
        # Removal heads can be foreseen, so a cheat could chain proposals too deep to recurse.
        heads = [head]
        while heads:
            head = heads.pop()
            waiting = [proposal for proposal in self.proposals.values() if proposal.head == head]
            for proposal in waiting:
                if new_head := self._count_votes(proposal):
                    heads.append(new_head)

    def _count_votes(self, proposal: Proposal) -> bytes | None:
        """Carries the proposal if every voter has said yes. Gives its head, if that is new."""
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
