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

    card: Callable[[Card], str] = card_name
    names: Callable[[Sequence[str]], tuple[str, ...]] = tuple
    is_typed: bool = False  # it prints lines and reads lines, and has no pictures to wait for
    may_stop: bool = True  # it can stop the laptop to resume later, which a phone cannot
    is_a_page: bool = False  # its server says when the phones have changed
    is_a_big_screen: bool = False
    unattended: bool = False  # a bot or a program plays, and nobody may be there to ask


class Context:
    def __init__(
        self, send: Callable[[Command], None], profile: Profile, front_end: FrontEnd
    ) -> None:
        self.send = send
        self.profile = profile
        self.front_end = front_end
        self.view = TableView()
        self.has_closed = False  # the table has, though its results may stay up
        self.time = 0.0  # of the update or the intent in hand
        self._notice = Notice()
        self._notice_until = -math.inf
        self._lasting = ""

    def voice(self, view: GameView | LobbyView) -> Voice:
        names = self.front_end.names([player.name for player in view.players])
        return Voice(names, view.me, self.front_end.card)

    def remember(self, **changes: Any) -> None:
        if problem := remember(self.profile, **changes):
            self.say(problem)

    def say(self, text: str, *, lasting: bool = False, was_late: bool = False) -> None:
        """What is `lasting` comes back after each later notice."""
        self._notice = Notice(text, self._notice.number + 1, was_late)
        self._notice_until = self.time + _NOTICE_S
        self._lasting = text if lasting else self._lasting

    def hush(self) -> None:
        self._notice_until = -math.inf

    def notice(self, now: Now) -> Notice:
        has_passed = not now.is_before(self._notice_until)
        return Notice(self._lasting, self._notice.number) if has_passed else self._notice
