"""The ways out of a table: what is asked first, and what follows once it has closed."""

from functools import partial

from p2pdoubt.api.commands import Leave, LetBotPlay, Rejoin
from p2pdoubt.api.events import Closed
from p2pdoubt.session.context import Context
from p2pdoubt.session.game.current import CurrentGame
from p2pdoubt.session.questions import OpenQuestion, Replies, nothing
from p2pdoubt.session.state import Closing
from p2pdoubt.session.words import table_status
from p2pdoubt.session.words.voice import listed

_LAPTOP_LEFT = "The laptop has left the table."
_LAPTOP_STOPPED = "The laptop has stopped. Keep this page open: it goes on when the laptop does."


class Leaving:
    """Follows my way out, whether I chose to go or the table closed under me."""

    def __init__(self, context: Context) -> None:
        self.has_begun = False
        self.closing: Closing | None = None  # set once there is nothing more to show
        self.closed: Closed | None = None  # set once the table closes; its results may stay up
        self._context = context

    def leave(self, current: CurrentGame | None) -> OpenQuestion | None:
        """Leaves at once if nothing would be lost, or else gives the question to ask first."""
        context = self._context
        lobby = self._context.view.lobby
        phones = context.profile.phones
        on_my_phones = phones.names if phones and context.front_end.may_stop else ()
        if not (lobby or current or self.closed):
            # While a seat is being resumed there is no view yet, and it must not be given up.
            self.stop()
            return None
        title, costs, replies = self._stakes(current)
        if on_my_phones and not self.closed:
            costs += f" This laptop stays on for {listed(on_my_phones)}."
        if self.closed or context.view.is_lesson or not costs:
            self._go()
            return None
        leave = "Leave for good", self._go
        replies = {"yes": leave, **replies, "no": ("Stay", nothing)}
        return OpenQuestion("leave", title, costs.strip(), replies)

    def _stakes(self, current: CurrentGame | None) -> tuple[str, str, Replies]:
        """Gives the question's title, what leaving would cost, and the other ways out."""
        lobby = self._context.view.lobby
        replies: Replies = {}
        if current and current.has_a_seat:
            view = current.view
            controls = current.controls
            if table_status.is_playing(view) and not controls.bot_plays:
                replies["bot"] = "Let a bot play my seat", partial(self._context.send, LetBotPlay())
            if not controls.why_no_resigning():
                replies["resign"] = "Resign, and stay for the rematch", controls.resign
            if self._context.front_end.may_stop:
                replies["stop"] = "Stop for now, and keep my seat", self.stop
            return "Leave the game?", table_status.leaving_costs(view, current.voice), replies
        costs = ""
        if lobby and lobby.hosting and sum(not player.level for player in lobby.players) > 1:
            costs = "Others have joined, and you are the host."
        elif current and not self._context.front_end.is_typed:
            has_seat = current.view.me is not None or (lobby and lobby.me is not None)
            costs = "You would miss the next game." if has_seat else ""
        return "Leave the table?", costs, replies

    def stop(self) -> None:
        """Stops the laptop, and keeps my seat to be resumed."""
        self._go(keep_seat=True)

    def _go(self, *, keep_seat: bool = False) -> None:
        if self.closed:
            self.closing = self.closing or Closing()  # An earlier closing keeps its problem.
        elif not self.has_begun:
            self.has_begun = True
            self._context.send(Leave(keep_seat))

    def follow(self, closed: Closed) -> None:
        """Decides what my screen shows now that the table has closed."""
        context = self._context
        self.closed = closed
        context.has_closed = True
        may_stay = not (self.has_begun or context.front_end.unattended)
        awaits_the_laptop = closed.is_kept and not context.front_end.may_stop
        if closed.problem and table_status.is_safely_over(context.view) and not awaits_the_laptop:
            # Results are not snatched away when everyone else leaves.
            context.say(closed.problem, lasting=True)
            self.closing = None if may_stay else Closing()
        elif context.front_end.may_stop:
            self.closing = Closing(closed.problem)
        elif self.has_begun:
            self.closing = Closing(closed.problem, may_join_again=True)
        elif closed.is_kept and context.front_end.is_a_big_screen:
            self.closing = Closing(closed.problem, awaits_the_laptop=True)
        elif closed.is_kept:
            self.closing = Closing(_LAPTOP_STOPPED, awaits_the_laptop=True)
        else:
            self.closing = Closing(
                closed.problem or _LAPTOP_LEFT, may_join_again=bool(closed.problem)
            )
        self.has_begun = False

    def question(self) -> OpenQuestion | None:
        """Asks whether to sit in the next game, if the table seems to have gone on without me."""
        context = self._context
        if not context.view.seems_gone_on or self.closed or context.front_end.unattended:
            return None
        replies: Replies = {
            "yes": ("Sit in its next game", partial(context.send, Rejoin())),
            "no": ("Wait", nothing),
        }
        text = "The table seems to have gone on without you."
        return OpenQuestion("gone on", "Play the next game?", text, replies)
