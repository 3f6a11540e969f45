"""Says each thing once: an appended line cannot be redrawn, and a screen reader reads them all."""

from p2pdoubt.terminal.plain.console import Console


class News:
    """Remembers what was last said on each topic."""

    def __init__(self, console: Console) -> None:
        self.say = console.say
        self._console = console
        self._last: dict[str, object] = {}

    def ring(self) -> None:
        self._console.ring()

    def is_new(self, topic: str, state: object) -> bool:
        """Notes how a topic stands now, and says whether that is a change and is not empty."""
        before = self._last.get(topic)
        self._last[topic] = state
        return bool(state) and state != before

    def tell(self, topic: str, *lines: str) -> None:
        """Says these lines, unless they were the last said on this topic."""
        if self.is_new(topic, lines):
            self.say(*lines)
