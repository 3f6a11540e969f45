"""Everything that has been told since the latest deal, in order."""

from collections import deque

from p2pdoubt.api.events import RulesChanged, Started, Update
from p2pdoubt.rules.length import classic
from p2pdoubt.session.context import Context
from p2pdoubt.session.now import Now
from p2pdoubt.session.words.narration import LogLine, narrate, narrate_table

_NEWS_S = 7
_LONGEST = 3000  # lines; only a flood of talk makes more


class Log:
    """The lines of the log, and the news, which is one line that is shown for a moment."""

    def __init__(self, context: Context) -> None:
        self.count = 0  # the lines so far, with those that have been dropped
        self._context = context
        self._lines: deque[LogLine] = deque(maxlen=_LONGEST)
        self._ends_in_rules = False
        self._is_quick = False
        self._news = ""
        self._news_until = 0.0

    def follow(self, update: Update) -> None:
        event = update.event
        game = update.view.game
        was_quick = self._is_quick
        self._is_quick = update.view.evening.settings.quick
        is_only_a_resizing = False
        if isinstance(event, RulesChanged):
            is_only_a_resizing = classic(event.before) == classic(event.after)
        if was_quick and self._is_quick and is_only_a_resizing:
            return  # A quick table resizes its hands whenever someone comes or goes.
        if game:
            told = narrate(event, game.game, self._context.voice(game))
        else:
            told = narrate_table(event)
        if isinstance(event, Started):
            self._lines.clear()
        for line in told:
            # A host who steps through a menu would otherwise fill the log.
            if self._ends_in_rules and isinstance(event, RulesChanged):
                self._lines.pop()
            self._lines.append(line)
            self.count += 1
            self._ends_in_rules = isinstance(event, RulesChanged)

        if not update.past:
            me = game.me if game else None
            for line in narrate_table(event, me):
                self.announce(line.text)

    def announce(self, text: str) -> None:
        """Shows the text as the news, without adding it to the log."""
        self._news = text
        self._news_until = self._context.time + _NEWS_S

    def news(self, now: Now) -> str:
        return self._news if now.is_before(self._news_until) else ""

    def lines(self, *, hand_hidden: bool) -> tuple[LogLine, ...]:
        if hand_hidden:
            return tuple(line for line in self._lines if not line.private)
        return tuple(self._lines)
