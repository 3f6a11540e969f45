"""Everything that has been told during a stay, in order."""

from collections import deque

from p2pdoubt.api.events import RulesChanged, Update
from p2pdoubt.session.context import Context
from p2pdoubt.session.words.narration import LogLine, narrate, narrate_table

_LONGEST = 3000  # lines; only a flood of talk makes more


class Log:
    def __init__(self, context: Context) -> None:
        self.count = 0
        self._context = context
        self._lines: deque[LogLine] = deque(maxlen=_LONGEST)
        self._ends_in_rules = False

    def follow(self, update: Update) -> None:
        event, game = update.event, update.view.game
        told = (
            narrate(event, game.game, self._context.voice(game)) if game else narrate_table(event)
        )
        for line in told:
            # A host who steps through a menu would otherwise fill the log.
            if self._ends_in_rules and isinstance(event, RulesChanged):
                self._lines.pop()
            self._lines.append(line)
            self.count, self._ends_in_rules = self.count + 1, isinstance(event, RulesChanged)

    def lines(self, *, hand_hidden: bool) -> tuple[LogLine, ...]:
        if hand_hidden:
            return tuple(line for line in self._lines if not line.private)
        return tuple(self._lines)
