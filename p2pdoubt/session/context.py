"""What all the parts of a session share."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from p2pdoubt.api.commands import Command
from p2pdoubt.api.ports import Profile
from p2pdoubt.api.views import GameView, LobbyView, TableView
from p2pdoubt.rules.cards import Card, card_name
from p2pdoubt.session.home import remember
from p2pdoubt.session.now import Now
from p2pdoubt.session.state import Notice
from p2pdoubt.session.words.voice import Voice

_NOTICE_S = 4


@dataclass(frozen=True)
class FrontEnd:
    """How one front end differs from another."""

    card: Callable[[Card], str] = card_name  # writes a card
    names: Callable[[Sequence[str]], tuple[str, ...]] = tuple  # fits the names to the screen
    is_typed: bool = False  # it prints lines and reads lines, and has no pictures to wait for
    may_stop: bool = True  # false for a phone, since only a laptop can stop and resume later
    is_a_page: bool = False  # it is in a browser, and its server says when the phones change
    is_a_big_screen: bool = False
    unattended: bool = False  # a bot or a program plays, and nobody may be there to ask


class Context:
    """The table's latest view, the way to send it commands, and the notice on my screen."""

    def __init__(
        self, send: Callable[[Command], None], profile: Profile, front_end: FrontEnd
    ) -> None:
        self.send = send
        self.profile = profile
        self.front_end = front_end
        self.view = TableView()
        self.has_closed = False  # the table has closed, though its results may stay up
        self.time = 0.0  # the time of the update or the intent in hand
        self._notice = Notice()
        self._notice_until = -math.inf
        self._lasting = ""

    def voice(self, view: GameView | LobbyView) -> Voice:
        names = self.front_end.names([player.name for player in view.players])
        return Voice(names, view.me, self.front_end.card)

    def remember(self, **changes: Any) -> None:
        """Stores these changes to my preferences, and shows a notice if that fails."""
        if problem := remember(self.profile, **changes):
            self.say(problem)

    def say(self, text: str, *, lasting: bool = False, was_late: bool = False) -> None:
        """Shows a notice for a few seconds. One that is `lasting` returns after each later one."""
        self._notice = Notice(text, self._notice.number + 1, was_late)
        self._notice_until = self.time + _NOTICE_S
        if lasting:
            self._lasting = text

    def hush(self) -> None:
        """Takes the latest notice down early."""
        self._notice_until = -math.inf

    def notice(self, now: Now) -> Notice:
        if now.is_before(self._notice_until):
            return self._notice
        return Notice(self._lasting, self._notice.number)
