"""Updates, intents and the time go in. Commands go to the table, and one state comes out.

A front end calls `follow` with each update, `act` with each intent, and `state` before it draws.
The session only routes: the `parts` remember and decide, and the `composer` makes the state.
"""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from p2pdoubt.api.commands import AskForStandIn, Asleep, Command
from p2pdoubt.api.events import Closed, Refused, TimeUp, Update
from p2pdoubt.api.ports import Problem, Profile, Services
from p2pdoubt.api.views import GameView, Replay, TableView, Vote
from p2pdoubt.rules.cards import IllegalMove
from p2pdoubt.rules.house import BadRules
from p2pdoubt.session import intents as do
from p2pdoubt.session.composer import Composer
from p2pdoubt.session.context import Context, FrontEnd
from p2pdoubt.session.cues import Cues
from p2pdoubt.session.game.current import CurrentGame
from p2pdoubt.session.game_state import Happening
from p2pdoubt.session.late_answers import LateAnswers, TooLate
from p2pdoubt.session.menu import NAME_ROW
from p2pdoubt.session.now import Now
from p2pdoubt.session.parts import Parts
from p2pdoubt.session.questions import about_resigning
from p2pdoubt.session.state import State
from p2pdoubt.session.words import guide, retelling, table_status
from p2pdoubt.session.words.voice import listed


class Session:
    """One player's stay at one table. Only one thread may use it.

    It has no timers of its own. The front end must ask for the state again by that state's
    `stale_at`, and whatever has come due happens then.
    """

    def __init__(
        self, send: Callable[[Command], None], profile: Profile, front_end: FrontEnd
    ) -> None:
        self._send = send
        self._context = Context(self._command, profile, front_end)
        self._parts = Parts(self._context)
        self._composer = Composer(self._context, self._parts)
        self._cues = Cues()
        self._late_answers = LateAnswers() if front_end.is_typed else None
        self._greeted: set[str] | None = None  # everyone who has been here since I came
        self._moment = 0  # rises whenever a move would mean something else
        self._is_catching_up = False  # the latest update told of the past
        self._state: State | None = None

    @property
    def has_left_the_table(self) -> bool:
        return self._parts.leaving.has_begun or self._parts.leaving.closed is not None

    @property
    def view(self) -> TableView:
        """The table's latest view, which the server reads for its bookkeeping and never draws."""
        return self._context.view

    def look_again(self) -> None:
        """Has the next state made afresh. It is called when something in the profile changes."""
        self._state = None

    def follow(self, update: Update, now: float) -> None:
        """Takes in an update from the table."""
        self._context.time = now
        for known in self._parts.suspense.hear(update, now):
            self._follow(known, now)
        self._state = None

    def act(self, intent: do.Intent, now: float, moment: int | None = None) -> bool:
        """Obeys an intent, and says whether it was taken. If not, the state's notice says why.

        `moment` is that of the state in which the intent was made, if it may arrive late.
        """
        context = self._context
        self._tick(Now(now))
        before = self._state
        self._state = None
        if isinstance(intent, do.Sleep | do.Wake):
            context.send(Asleep(isinstance(intent, do.Sleep)))
            return True
        context.hush()
        # The key that takes my seat back from a stand-in means nothing more, unless it leaves or
        # talks.
        took_my_seat_back = self._parts.stand_in.touch(now)
        if took_my_seat_back and not isinstance(intent, do.Stop | do.Leave | do.Say):
            return False
        if isinstance(intent, do.Touch):
            # Most keys are only a Touch, so the state is kept if nothing in it has changed.
            if before and not (before.notice.text or context.view.is_absent):
                self._state = before
            return True
        try:
            if isinstance(intent, do.Timely) and moment not in (None, self._moment):
                raise IllegalMove("Too late: the table has moved on.")
            if self._late_answers:
                self._late_answers.check(intent, now)
            self._obey(intent, now)
        except (IllegalMove, BadRules, Problem) as refusal:
            context.say(str(refusal), was_late=isinstance(refusal, TooLate))
            return False
        if self._late_answers:
            self._late_answers.note_taken(intent)
        self._tick(Now(now))
        return True

    def explain(self, text: str, now: float) -> None:
        """Shows as the notice a front end's own reason why a key did nothing."""
        self._context.time = now
        self._context.say(text)
        self._state = None

    def state(self, time: float) -> State:
        """Gives what to draw. It is the same object until something changes or it goes stale."""
        if self._state is None or time >= self._state.stale_at:
            now = Now(time)
            self._tick(now)
            state = self._composer.compose(now, self._moment, is_catching_up=self._is_catching_up)
            self._cues.follow_state(state)
            if self._late_answers:
                self._late_answers.follow(state, time)
            self._state = replace(state, cues=self._cues.latest, stale_at=now.stale_at)
        return self._state

    def replay_loader(self, services: Services) -> Callable[[], Replay]:
        """Gives a slow function that checks the latest game's record and returns its replay.

        It raises Problem if there is no record yet.
        """
        game = self._context.view.game
        if not (game and game.record and game.result):
            raise Problem(guide.NO_RECORD)
        path = Path(game.record)
        result = game.result
        return lambda: retelling.with_my_cards(services.replay(path), result)

    def _command(self, command: Command) -> None:
        if not self._parts.leaving.closed:
            self._send(command)

    def _tick(self, now: Now) -> None:
        """Does whatever has come due by this time."""
        self._context.time = now.time
        for update in self._parts.suspense.due(now):
            self._follow(update, now.time)
        self._parts.questions.tick(now)
        if self._parts.current:
            self._parts.current.tick(now)
        self._parts.invitations.warn_the_owner()

    # These methods follow what the table tells.

    def _follow(self, update: Update, now: float) -> None:
        context = self._context
        before = self._context.view
        game = update.view.game
        if isinstance(update.event, Closed):
            self._parts.leaving.follow(update.event)
            context.view = replace(before, lobby=None, game=game or before.game, onlookers=())
            self._parts.questions.ask(None)
            return
        if not self._parts.talk.hears(update.event):
            update = replace(update, event=None)
        context.view = update.view
        self._is_catching_up = update.past
        if _stage(game) != _stage(before.game):
            self._parts.questions.ask(None)
            if before.lobby and game and not game.result:
                self._parts.invitations.put_away()
        if _moment(update.view) != _moment(before):
            self._moment += 1
            context.hush()
        if game is None:
            self._parts.current = None
        elif self._parts.current is None or self._parts.current.view.number != game.number:
            self._parts.current = CurrentGame(game, context)
        if game and self._parts.current:
            self._parts.current.follow(game, update, now)
        self._parts.talk.follow(update, now)
        self._parts.log.follow(update)
        self._cues.follow(update)
        self._parts.between_games.follow(update, self._parts.current, now)
        self._greet_newcomers(update.view)
        if isinstance(update.event, Refused):
            context.say(update.event.message)
        if isinstance(update.event, TimeUp) and self._late_answers and not update.past:
            self._late_answers.miss_my_turn(now)

    def _greet_newcomers(self, view: TableView) -> None:
        table = view.lobby or view.game
        if table is None:
            return
        here = [player.name for player in table.players]
        here += [onlooker.name for onlooker in view.onlookers]
        if self._greeted is None:
            self._greeted = set(here)  # Those who were here before me are not newcomers.
            return
        me = view.person.called if view.person else ""
        newcomers = [name for name in here if name not in self._greeted and name != me]
        if newcomers:
            self._cues.add(Happening.JOINED)
            if self._context.front_end.is_a_page:
                self._parts.log.announce(f"Welcome, {listed(newcomers)}!")
        self._greeted.update(here)

    # These methods obey my intents.

    def _obey(self, intent: do.Intent, now: float) -> None:
        """Hands an intent to the part that it concerns, which raises if it is refused."""
        match intent:
            case do.Leave():
                self._parts.questions.ask(self._parts.leaving.leave(self._parts.current))
            case do.Stop():
                self._parts.leaving.stop()
            case do.Answer():
                self._parts.questions.answer(intent, self._parts.leaving.question())
            case do.Say(text):
                self._parts.talk.say(text)
            case do.Popcorn():
                self._parts.talk.popcorn(hand_hidden=self._parts.is_hand_hidden)
            case do.InvitePhones():
                self._parts.invitations.show()
            case do.Dismiss():
                self._parts.invitations.put_away()
                self._parts.between_games.dismiss()
            case do.Set(row, value) if row == NAME_ROW:
                self._parts.questions.ask(self._parts.menu.rename(value))
            case do.Set(row) if self._parts.menu.has(row):
                self._parts.menu.set(intent)
                self._parts.between_games.opening.follow(self._context.view)
            case _ if isinstance(intent, do.Set | do.ForTheHost):
                self._parts.lobby.obey(intent)
            case _ if isinstance(intent, do.AfterAGame):
                self._parts.between_games.obey(intent, now)
            case _:
                self._obey_in_a_game(intent, now)

    def _obey_in_a_game(self, intent: do.Intent, now: float) -> None:
        current = self._parts.current
        if current is None or current.view.result:
            raise IllegalMove("No game is being played.")
        if isinstance(intent, do.Resign):
            self._parts.questions.ask(about_resigning(current))
        elif isinstance(intent, do.AskToGoOn):
            self._propose_to_go_on(current.view)
        else:
            current.obey(intent, now)

    def _propose_to_go_on(self, view: GameView) -> None:
        """Proposes to go on without whoever is away, or else asks for a bot for the late."""
        if view.vote:
            raise IllegalMove("The table is already deciding that.")
        missing = table_status.missing(view)
        if not (view.may_vote and missing):
            raise IllegalMove("Nobody is away.")
        if table_status.absent(view):
            vote = Vote(missing, stalled=False, asking=True)
            self._parts.questions.ask(self._parts.questions.about_going_on(view, vote))
        else:
            self._context.send(AskForStandIn(missing))


def _stage(game: GameView | None) -> tuple[int, bool] | None:
    """Gives the game's number and whether it is still on.

    No question outlasts a change in these.
    """
    return (game.number, game.result is None) if game else None


def _moment(view: TableView) -> object:
    """Gives a value that changes whenever a move would come to mean something else.

    A play made ahead still holds when its turn comes, so the phase is no part of this.
    """
    seats = [player.name for player in view.lobby.players] if view.lobby else None
    if view.game is None:
        return seats
    game = view.game.game
    return _stage(view.game), seats, game.plays, game.turn, game.rank, game.doubter
