"""The ways out of a table: what is asked first, and what follows once it has closed."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from p2pdoubt.api.commands import Leave, LetBotPlay
from p2pdoubt.api.events import Closed
from p2pdoubt.session.context import Context
from p2pdoubt.session.game.sitting import Sitting
from p2pdoubt.session.questions import Asking, nothing
from p2pdoubt.session.state import Closing
from p2pdoubt.session.words import table_status
from p2pdoubt.session.words.voice import listed

_LAPTOP_LEFT = "The laptop has left the table."


class Leaving:
    def __init__(self, context: Context) -> None:
        self.has_begun = False
        self.closing: Closing | None = None  # once there is nothing more to show
        self.closed: Closed | None = None  # the table has, though its results may stay up
        self._context = context
        self._plan = Closing()

    def leave(self, sitting: Sitting | None) -> Asking | None:
        """Gives the question that must be answered first, if there is one."""
        context, lobby = self._context, self._context.view.lobby
        phones = context.profile.phones
        carried = phones.names if phones else ()
        if not (lobby or sitting or self.closed):
            # While a seat is being resumed there is no view yet, and it must not be given up.
            self.stop()
            return None
        title, costs, replies = self._stakes(sitting)
        if carried:
            costs += f" {listed(carried)} would leave too: this laptop carries their phones."
            carry = partial(self._go, Closing(carries_on=True))
            replies = {"carry": ("Leave, but stay on for the phones", carry), **replies}
        elif self.closed or context.view.is_lesson or not costs:
            self._go(Closing())
            return None
        yes = {"yes": ("Leave for good", partial(self._go, Closing()))}
        return Asking("leave", title, costs.strip(), {**yes, **replies, "no": ("Stay", nothing)})

    def _stakes(
        self, sitting: Sitting | None
    ) -> tuple[str, str, dict[str, tuple[str, Callable[[], object]]]]:
        lobby, replies = self._context.view.lobby, {}
        if sitting and sitting.has_a_seat:
            view, controls = sitting.view, sitting.controls
            if table_status.is_playing(view) and not controls.bot_plays:
                hand_over: Callable[[], object] = partial(self._context.send, LetBotPlay())
                replies["bot"] = "Let a bot play my seat", hand_over
            if not controls.why_no_resigning():
                replies["resign"] = "Resign, and stay for the rematch", controls.resign
            if self._context.manner.may_stop:
                replies["stop"] = "Stop for now, and keep my seat", self.stop
            return "Leave the game?", table_status.leaving_costs(view, sitting.voice), replies
        costs = ""
        if lobby and lobby.hosting and sum(not player.level for player in lobby.players) > 1:
            costs = "Others have joined, and you are the host."
        elif sitting and self._context.manner.guards_slips:
            has_seat = sitting.view.me is not None or (lobby and lobby.me is not None)
            costs = "You would miss the next game." if has_seat else ""
        return "Leave the table?", costs, replies

    def stop(self) -> None:
        unanswered = self.closed.problem if self.closed and self.question() else None
        self._go(Closing(unanswered), keep_seat=True)

    def _go(self, plan: Closing, *, keep_seat: bool = False) -> None:
        phones = self._context.profile.phones
        if phones and not (keep_seat or plan.next_game_at):
            phones.let_go(carry_on=plan.carries_on)
        if self.closed:
            self.closing = plan
        elif not self.has_begun:
            self.has_begun, self._plan = True, plan
            self._context.send(Leave(keep_seat))

    def follow(self, closed: Closed) -> None:
        context, self.closed = self._context, closed
        may_stay = not (self.has_begun or context.manner.unattended)
        if closed.problem and table_status.is_safely_over(context.view):
            # Results are not snatched away when everyone else leaves.
            context.say(closed.problem, math.inf)
            self.closing = None if may_stay else self._plan
        elif not (closed.next_game_at and may_stay):
            is_sent_away = not (self.has_begun or context.manner.may_stop)
            problem = closed.problem or (_LAPTOP_LEFT if is_sent_away else None)
            self.closing = replace(self._plan, problem=problem)
        self.has_begun = False

    def question(self) -> Asking | None:
        """About the next game of a table that has gone on without me, or seems to have."""
        closed = self.closed
        address = closed.next_game_at if closed else self._context.view.next_game_at
        if not address or self.closing or self._context.manner.unattended:
            return None
        join = "Sit in its next game", partial(self._go, Closing(next_game_at=address))
        if closed:
            text = closed.problem or ""
            no = "Leave", partial(self._go, Closing())
            return Asking(
                "closed", "Play the next game?", text, {"yes": join, "no": no}, covers=True
            )
        text = "The table seems to have gone on without you."
        return Asking(address, "Play the next game?", text, {"yes": join, "no": ("Wait", nothing)})
