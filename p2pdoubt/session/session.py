"""Updates, intents and the time go in. Commands go to the table, and one state comes out."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

from p2pdoubt.api.commands import AskForStandIn, Asleep, Command
from p2pdoubt.api.events import Closed, Refused, TimeUp, Update
from p2pdoubt.api.ports import Problem, Profile, Services
from p2pdoubt.api.views import GameView, Replay, TableView, Vote
from p2pdoubt.rules.cards import IllegalMove
from p2pdoubt.rules.house import BadRules
from p2pdoubt.session import intents as do
from p2pdoubt.session.after_game.between_games import BetweenGames
from p2pdoubt.session.context import Context, FrontEnd
from p2pdoubt.session.cues import Cues
from p2pdoubt.session.game.current import CurrentGame
from p2pdoubt.session.game.stand_in import StandIn
from p2pdoubt.session.game_state import Felt, Happening
from p2pdoubt.session.late_answers import LateAnswers, TooLate
from p2pdoubt.session.leaving import Leaving
from p2pdoubt.session.lobby import LobbyControls
from p2pdoubt.session.log import Log
from p2pdoubt.session.menu import NAME_ROW, Menu
from p2pdoubt.session.now import Now
from p2pdoubt.session.questions import Questions, about_resigning
from p2pdoubt.session.scenes import banners, hand
from p2pdoubt.session.scenes.actions import actions_of
from p2pdoubt.session.scenes.felt import felt_of
from p2pdoubt.session.scenes.instruction import instruction_of
from p2pdoubt.session.scenes.seats import seats_of
from p2pdoubt.session.scenes.table import about_the_table
from p2pdoubt.session.state import Action, Attention, Scene, Spot, State
from p2pdoubt.session.suspense import Suspense
from p2pdoubt.session.talk import POPCORN, REACTIONS, TAUNTS, Talk
from p2pdoubt.session.words import guide, retelling, table_status
from p2pdoubt.session.words.spoken import spoken
from p2pdoubt.session.words.voice import listed

_LOOK_AROUND_S = 0.5  # The league and the phones change with no update.


class Session:
    """Not for more than one thread. Ask for the state again by its `stale_at`: timers run then."""

    def __init__(
        self, send: Callable[[Command], None], profile: Profile, front_end: FrontEnd
    ) -> None:
        self._send = send
        context = self._context = Context(self._command, profile, front_end)
        self._suspense = Suspense()
        self._talk = Talk(context)
        self._log = Log(context)
        self._cues = Cues()
        self._menu = Menu(context, self._talk)
        self._questions = Questions(context)
        self._leaving = Leaving(context)
        self._lobby = LobbyControls(context)
        self._between_games = BetweenGames(context)
        self._stand_in = StandIn(context)
        self._late_answers = LateAnswers() if front_end.is_typed else None
        self._current: CurrentGame | None = None
        self._invite = profile.phones.first_invite() if profile.phones else None
        self._greeted: set[str] | None = None  # everyone who has been here since I came
        self._told_of_my_laptop: object = None
        self._moment = 0
        self._rings = 0
        self._rung_for: object = None
        self._is_catching_up = False
        self._state: State | None = None

    @property
    def has_left_the_table(self) -> bool:
        return self._leaving.has_begun or self._leaving.closed is not None

    @property
    def view(self) -> TableView:
        """For the server's own bookkeeping. Nothing is drawn from it."""
        return self._context.view

    @property
    def _is_hand_hidden(self) -> bool:
        return self._current is not None and self._current.hand_hidden

    def look_again(self) -> None:
        """The next state is made afresh, since something in the profile has changed."""
        self._state = None

    def follow(self, update: Update, now: float) -> None:
        self._context.time = now
        for known in self._suspense.hear(update, now):
            self._follow(known, now)
        self._state = None

    def act(self, intent: do.Intent, now: float, moment: int | None = None) -> bool:
        """Says whether it was taken. If not, the state's notice says why.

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
        if self._stand_in.touch(now) and not isinstance(intent, do.Stop | do.Leave | do.Say):
            return False
        if isinstance(intent, do.Touch):
            # Most keys are this, so the state is kept if nothing in it has changed.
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
        """Makes it the notice: a front end's own reason why a key did nothing."""
        self._context.time = now
        self._context.say(text)
        self._state = None

    def state(self, time: float) -> State:
        if self._state is None or time >= self._state.stale_at:
            now = Now(time)
            self._tick(now)
            state = self._compose(now)
            self._cues.notice(state)
            if self._late_answers:
                self._late_answers.follow(state, time)
            self._state = replace(state, cues=self._cues.latest, stale_at=now.stale_at)
        return self._state

    def replay_loader(self, services: Services) -> Callable[[], Replay]:
        """Gives the slow work of checking the latest game's record. Raises Problem."""
        game = self._context.view.game
        if not (game and game.record and game.result):
            raise Problem(guide.NO_RECORD)
        path = Path(game.record)
        result = game.result
        return lambda: retelling.with_my_cards(services.replay(path), result)

    def _command(self, command: Command) -> None:
        if not self._leaving.closed:
            self._send(command)

    def _tick(self, now: Now) -> None:
        self._context.time = now.time
        for update in self._suspense.due(now):
            self._follow(update, now.time)
        self._questions.tick(now)
        if self._current:
            self._current.tick(now)
        self._tell_of_my_laptop()

    def _tell_of_my_laptop(self) -> None:
        """Its own player hears once of each thing that may cut its phones off."""
        phones = self._context.profile.phones
        if not (phones and phones.current_invite and self._context.front_end.may_stop):
            return
        invite = phones.current_invite
        news = phones.warning, invite.alert, invite.url
        if news == self._told_of_my_laptop:
            return
        self._told_of_my_laptop = news
        if text := invite.alert or phones.warning:
            self._context.say(text)
            self._log.announce(text)
        if invite.alert and phones.names:
            self._invite = invite

    # What the table tells.

    def _follow(self, update: Update, now: float) -> None:
        context = self._context
        before = self._context.view
        game = update.view.game
        if isinstance(update.event, Closed):
            self._leaving.follow(update.event)
            context.view = replace(before, lobby=None, game=game or before.game, onlookers=())
            self._questions.ask(None)
            return
        if not self._talk.hears(update.event):
            update = replace(update, event=None)
        context.view = update.view
        self._is_catching_up = update.past
        if _stage(game) != _stage(before.game):
            self._questions.ask(None)
            if before.lobby and game and not game.result:
                self._invite = None
        if _moment(update.view) != _moment(before):
            self._moment += 1
            context.hush()
        if game is None:
            self._current = None
        elif self._current is None or self._current.view.number != game.number:
            self._current = CurrentGame(game, context)
        if game and self._current:
            self._current.follow(game, update, now)
        self._talk.follow(update, now)
        self._log.follow(update)
        self._cues.follow(update)
        self._between_games.follow(update, self._current, now)
        self._greet_newcomers(update.view)
        if isinstance(update.event, Refused):
            context.say(update.event.message)
        if isinstance(update.event, TimeUp) and self._late_answers and not update.past:
            self._late_answers.miss_my_turn(now)

    def _greet_newcomers(self, view: TableView) -> None:
        table = view.lobby or view.game
        if table is None:
            return
        here = [*(player.name for player in table.players), *(one.name for one in view.onlookers)]
        if self._greeted is not None:
            me = view.person.called if view.person else ""
            if new := [name for name in here if name not in (*self._greeted, me)]:
                self._cues.add(Happening.JOINED)
                if self._context.front_end.is_a_page:
                    self._log.announce(f"Welcome, {listed(new)}!")
        self._greeted = {*(self._greeted or ()), *here}

    # What I ask.

    def _obey(self, intent: do.Intent, now: float) -> None:
        match intent:
            case do.Leave():
                self._questions.ask(self._leaving.leave(self._current))
            case do.Stop():
                self._leaving.stop()
            case do.Answer():
                self._questions.answer(intent, self._leaving.question())
            case do.Say(text):
                self._talk.say(text)
            case do.Popcorn():
                self._talk.popcorn(hand_hidden=self._is_hand_hidden)
            case do.InvitePhones():
                self._invite_phones()
            case do.Dismiss():
                self._invite = None
                self._between_games.dismiss()
            case do.Set(row, value) if row == NAME_ROW:
                self._questions.ask(self._menu.rename(value))
            case do.Set(row) if self._menu.has(row):
                self._menu.set(intent)
                self._between_games.opening.follow(self._context.view)
            case _ if isinstance(intent, do.Set | do.ForTheHost):
                self._lobby.obey(intent)
            case _ if isinstance(intent, do.AfterAGame):
                self._between_games.obey(intent, now)
            case _:
                self._obey_in_a_game(intent, now)

    def _obey_in_a_game(self, intent: do.Intent, now: float) -> None:
        current = self._current
        if current is None or current.view.result:
            raise IllegalMove("No game is being played.")
        if isinstance(intent, do.Resign):
            self._questions.ask(about_resigning(current))
        elif isinstance(intent, do.Drop):
            self._propose_to_go_on(current.view)
        else:
            current.obey(intent, now)

    def _propose_to_go_on(self, view: GameView) -> None:
        if view.vote:
            raise IllegalMove("The table is already deciding that.")
        if not view.may_vote or not (missing := table_status.missing(view)):
            raise IllegalMove("Nobody is away.")
        if table_status.absent(view):
            vote = Vote(missing, stalled=False, asking=True)
            self._questions.ask(self._questions.about_going_on(view, vote))
        else:
            self._context.send(AskForStandIn(missing))

    def _invite_phones(self) -> None:
        phones = self._context.profile.phones
        if self._context.view.practice:
            raise Problem("Phones can join a table of friends, and this is practice.")
        if phones is None:
            raise Problem("The code for phones is on the laptop's own screen.")
        self._invite = phones.invite()

    # What I am shown.

    def _compose(self, now: Now) -> State:
        context = self._context
        leaving = self._leaving
        current = self._current
        view = context.view
        phones = context.profile.phones
        current_invite = phones.current_invite if phones else None
        if not context.front_end.is_a_page and (
            current_invite or (view.lobby and not view.practice)
        ):
            now.is_before(now.time + _LOOK_AROUND_S)
        state = replace(
            about_the_table(view),
            moment=self._moment,
            invite=self._invite and (current_invite or self._invite),
            resumable=bool(current and current.has_a_seat and not view.is_lesson),
            question=self._questions.current(leaving.question()),
            notice=context.notice(now),
            banners=tuple(banners.banners_of(view, now)),
            menu=tuple(self._menu.rows()),
            mutes=tuple(self._menu.mutes()),
            taunts=TAUNTS,
            reactions=REACTIONS,
            log=self._log.lines(hand_hidden=self._is_hand_hidden),
            news=self._log.news(now),
            logged=self._log.count,
        )
        if view.lobby:
            lobby = self._lobby.state(view.lobby, self._talk, now)
            state = replace(state, scene=Scene.LOBBY, lobby=lobby)
        if current:
            state = self._with_the_game(state, current, now)
        state = replace(
            state, actions=tuple(self._actions(state)), attention=self._attention(state)
        )
        if context.front_end.is_typed:
            my_turn = bool(state.felt and state.felt.my_turn)
            state = replace(state, spoken=spoken(view, now.time, my_turn=my_turn))
        if leaving.closing or leaving.has_begun:
            scene = Scene.CLOSED if leaving.closing else Scene.LEAVING
            state = replace(state, scene=scene, closing=leaving.closing, question=None, actions=())
        podium = self._between_games.podium(
            now, has_results=state.results is not None, at_the_end=leaving.closing is not None
        )
        return replace(state, podium=podium)

    def _with_the_game(self, state: State, current: CurrentGame, now: Now) -> State:
        result = current.view.result
        felt = felt_of(current, self._suspense.turning, now)
        tip = current.coach.tip(hand_hidden=current.hand_hidden)
        if result and not now.is_before(current.results_at):
            results, show = self._between_games.results(current, result, now)
            seats = seats_of(current, Felt(felt.beat), self._talk, now)
            return replace(
                state, scene=Scene.RESULTS, seats=seats, results=results, show=show, tip=tip
            )
        return replace(
            state,
            scene=Scene.GAME,
            seats=seats_of(current, felt, self._talk, now),
            felt=felt,
            hand=hand.hand_of(current, felt.beat),
            holding=hand.holding(current),
            in_the_pile=hand.in_the_pile(current),
            seen_to_take=hand.seen_to_take(current),
            instruction=state.instruction if result else instruction_of(current, felt, self._talk),
            tip=tip,
        )

    def _actions(self, state: State) -> Iterator[Action]:
        view = self._context.view
        current = self._current
        if current and state.felt and not current.view.result:
            yield from actions_of(current, state.felt)
        if self._talk.may_popcorn and not self._is_hand_hidden:
            yield Action(do.Popcorn(), POPCORN, Spot.POPCORN)
        if view.lobby and not state.felt:
            yield from self._lobby.actions(view.lobby, has_results=state.results is not None)
        if not (self._leaving.closed or (state.felt and current and current.view.result)):
            yield from self._between_games.actions(view, state.results)
        if self._context.profile.phones and not (view.practice or self._leaving.closed):
            yield Action(do.InvitePhones(), "Invite a phone", Spot.MENU)
        is_the_only_way = self._leaving.closed is not None
        spot = Spot.NEXT if is_the_only_way else Spot.MENU
        yield Action(do.Leave(), "Leave", spot, is_main=is_the_only_way)

    def _attention(self, state: State) -> Attention:
        context = self._context
        title, reason = banners.need(context.view, state.question, state.felt)
        has_sound = context.profile.preferences.bell and not context.front_end.unattended
        if reason not in (None, self._rung_for) and has_sound and not self._is_catching_up:
            self._rings += 1
        self._rung_for = reason
        return Attention(title, self._rings, has_sound)


def _stage(game: GameView | None) -> tuple[int, bool] | None:
    return (game.number, game.result is None) if game else None


def _moment(view: TableView) -> object:
    """A play made ahead still holds when its turn comes, so the phase is no part of this."""
    seats = [player.name for player in view.lobby.players] if view.lobby else None
    if view.game is None:
        return seats
    game = view.game.game
    return _stage(view.game), seats, game.plays, game.turn, game.rank, game.doubter
