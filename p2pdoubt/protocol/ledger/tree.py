"""The heads that a laptop has verified, and the path that it has taken among them.

A head is a hash that names the whole game up to some round. Heads form a tree: each has at most
one child by a complete round, and one more for each carried proposal to remove seats there.
"""

from typing import Generic

from p2pdoubt.protocol.ledger.chain import Block, S
from p2pdoubt.protocol.wire.messages import Place


class HeadTree(Generic[S]):
    """The lowest layer of a ledger. The root is the game's id, and the `tip` is where I stand."""

    def __init__(self, game: bytes, state: S) -> None:
        self.game = game
        self.path = [Block(game, 0, state)]  # from the root to the tip, indexed by round
        self.blocks = {game: self.path[0]}  # every verified head, on the path or off it

    @property
    def tip(self) -> Block[S]:
        return self.path[-1]

    def place(self, author: int, block: Block[S] | None = None) -> Place:
        """Where that seat's message would stand at this block, or by default at the tip."""
        block = block or self.tip
        return Place(self.game, block.round, block.head, author)

    def on_path(self, block: Block[S]) -> bool:
        return block.round < len(self.path) and self.path[block.round] is block

    def is_ahead(self, block: Block[S]) -> bool:
        """Whether the block is the tip or a descendant of it."""
        return block.descends_from(self.tip)

    def is_in_line(self, head: bytes) -> bool:
        """Whether the head is verified, and behind the tip or ahead of it: on no lost branch."""
        block = self.blocks.get(head)
        return block is not None and (self.on_path(block) or self.is_ahead(block))
