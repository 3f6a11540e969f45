"""Where a ledger has its messages judged. Nodes in one process share the work."""

from collections.abc import Callable, Collection, Mapping
from typing import Any, cast

from p2pdoubt.protocol.ledger.chain import S
from p2pdoubt.protocol.wire.messages import Message

_MOST_REMEMBERED = 256


class Checks:
    """For use on one thread. Only what has passed is remembered, so each node finds a fault."""

    def __init__(self) -> None:
        self.shared = False
        self._passed: dict[bytes, object] = {}

    def read(self, state: S, message: Message, own: object, hurried: Collection[int]) -> Any:
        """A message's ident is the hash of its bytes and of its head, and so of its statement."""
        if not self.shared:
            return state.read(message, own, hurried)
        # With no shortcut, since another node will rely on it.
        return self._once(message.ident, lambda: state.read(message, None, ()))

    def advance(self, state: S, said: Mapping[int, Any], next_head: bytes) -> S:
        if not self.shared:
            return state.advance(said)
        return cast(S, self._once(next_head, lambda: state.advance(said)))

    def _once(self, key: bytes, check: Callable[[], object]) -> object:
        if key not in self._passed:
            self._passed[key] = check()
            if len(self._passed) > _MOST_REMEMBERED:
                del self._passed[next(iter(self._passed))]
        return self._passed[key]
