"""Updates, intents and the time go in. Commands go to the table, and one state comes out."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import lru_cache

from p2pdoubt.api.commands import AskForStandIn, Asleep, Command
from p2pdoubt.api.events import Closed, Refused, Update
from p2pdoubt.api.ports import Problem, Profile
from p2pdoubt.api.views import GameView, TableView, Vote
from p2pdoubt.rules.cards import IllegalMove
from p2pdoubt.rules.house import BadRules, HouseRules, Preset, game_of
from p2pdoubt.session.after_game import results
from p2pdoubt.session.context import Context, FrontEnd
from p2pdoubt.session.game.current import CurrentGame
from p2pdoubt.session.game.stand_in import StandIn
from p2pdoubt.session.intents import Do, Intent
from p2pdoubt.session.leaving import Leaving
from p2pdoubt.session.lobby import HOSTS_INTENTS, LobbyControls
from p2pdoubt.session.log import Log
from p2pdoubt.session.menu import NAME_ROW, Menu
from p2pdoubt.session.now import Now
from p2pdoubt.session.questions import Questions, about_resigning
from p2pdoubt.session.scenes import hand, hints
from p2pdoubt.session.scenes.felt import felt_of
from p2pdoubt.session.scenes.seats import seats_of
from p2pdoubt.session.state import Action, Attention, Scene, State
from p2pdoubt.session.suspense import Suspense
from p2pdoubt.session.talk import POPCORN, TAUNTS, Talk
from p2pdoubt.session.words import guide, table_status

# These would mean something else at another moment.
_MOVES = (Do.DOUBT, Do.LET_GO, Do.PLAY, Do.SKIP, Do.TAKE_BACK, Do.DEAL, Do.UNSEAT, Do.MOVE_SEAT)
_LOOK_AROUND_S = 0.5  # the league and the phones change with no update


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
        self._menu = Menu(context, self._talk)
        self._questions = Questions(context)
        self._leaving = Leaving(context)
        self._lobby = LobbyControls(context)
        self._after_game = results.AfterGame(context)
        self._stand_in = StandIn(context)
        self._current: CurrentGame | None = None
        self._invite = profile.phones.first_invite() if profile.phones else None
        self._moment = 0
        self._rings = 0
        self._rung_for: object = None
        self._state: State | None = None

    @property
    def has_left_the_table(self) -> bool:
        return self._leaving.has_begun or self._leaving.closed is not None

    @property
    def view(self) -> TableView:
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

    def act(self, intent: Intent, now: float) -> bool:
        """Says whether it was taken. If not, the state's notice says why."""
        context = self._context
        self._tick(Now(now))
        before, self._state = self._state, None
        if intent.do in (Do.SLEEP, Do.WAKE):
            context.send(Asleep(intent.do is Do.SLEEP))
            return True
        context.hush()
        if self._stand_in.touch(now) and intent.do not in (Do.STOP, Do.LEAVE, Do.SAY):
            return False
        if intent.do is Do.TOUCH:  # as most keys are, so the state is not made again for nothing
            is_same = before and not (before.notice.text or context.view.is_absent)
            self._state = before if is_same else None
            return True
        try:
            if intent.do in _MOVES and intent.moment not in (None, self._moment):
                raise IllegalMove("Too late: the table has moved on.")
            self._obey(intent, now)
        except (IllegalMove, BadRules, Problem) as refusal:
            context.say(str(refusal))
            return False
        self._tick(Now(now))
        return True

    def explain(self, text: str, now: float) -> None:
        """Makes it the notice: a front end's own reason why a key did nothing."""
        self._context.time, self._state = now, None
        self._context.say(text)

    def state(self, time: float) -> State:
        if self._state is None or time >= self._state.stale_at:
            now = Now(time)
            self._tick(now)
            self._state = replace(self._compose(now), stale_at=now.stale_at)
        return self._state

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

    # What the table tells.

    def _follow(self, update: Update, now: float) -> None:
        context, before, game = self._context, self._context.view, update.view.game
        if isinstance(update.event, Closed):
            self._leaving.follow(update.event)
            context.view = replace(before, lobby=None, game=game or before.game, onlookers=())
            self._questions.ask(None)
            return
        if not self._talk.hears(update.event):
            update = replace(update, event=None)
        context.view = update.view
        if _stage(game) != _stage(before.game):
            self._questions.ask(None)
            self._invite = None if before.lobby and game and not game.result else self._invite
        if _moment(update.view) != _moment(before):
            self._moment += 1
            context.hush()
        if game is None or not (self._current and self._current.view.number == game.number):
            self._current = CurrentGame(game, context) if game else None
        if game and self._current:
            self._current.follow(game, update, now)
        self._talk.follow(update, now)
        self._log.follow(update)
        self._after_game.follow(update, now)
        if isinstance(update.event, Refused):
            context.say(update.event.message)
        self._attention(quietly=update.past)

    # What I ask.

    def _obey(self, intent: Intent, now: float) -> None:
        do, current = intent.do, self._current
        if do is Do.LEAVE:
            self._questions.ask(self._leaving.leave(current))
        elif do is Do.STOP:
            self._leaving.stop()
        elif do is Do.ANSWER:
            self._questions.answer(intent, self._leaving.question())
        elif do is Do.SAY:
            self._talk.say(intent.text)
        elif do is Do.POPCORN:
            self._talk.popcorn(hand_hidden=self._is_hand_hidden)
        elif do is Do.PHONES:
            self._invite_phones()
        elif do is Do.DISMISS:
            self._invite = None
            self._after_game.dismiss()
        elif do is Do.SET and intent.name == NAME_ROW:
            self._questions.ask(self._menu.rename(intent.text))
        elif do is Do.SET and self._menu.has(intent.name):
            self._menu.set(intent)
            self._after_game.opening.follow(self._context.view)
        elif do is Do.SET or do in HOSTS_INTENTS:
            self._lobby.obey(intent)
        elif do in results.INTENTS:
            self._after_game.obey(intent, now)
        elif current is None or current.view.result:
            raise IllegalMove("No game is being played.")
        elif do is Do.RESIGN:
            self._questions.ask(about_resigning(current))
        elif do is Do.DROP:
            self._propose_to_go_on(current.view)
        else:
            current.obey(intent, now)

    def _propose_to_go_on(self, view: GameView) -> None:
        if view.vote:
            raise IllegalMove("The table is already deciding that.")
        if not view.may_vote or not (missing := table_status.missing(view)):
            raise IllegalMove("Nobody is away.")
        if table_status.absent(view):
            self._questions.ask(self._questions.about_going_on(view, Vote(missing, False, True)))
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
        context, leaving, current = self._context, self._leaving, self._current
        view, phones = context.view, context.profile.phones
        polls_phones = phones and phones.is_serving and not context.front_end.is_a_page
        if (view.lobby and view.lobby.address) or polls_phones:
            now.is_before(now.time + _LOOK_AROUND_S)
        state = State(
            moment=self._moment,
            onlookers=table_status.onlookers_text(view),
            invite=self._invite,
            resumable=bool(current and current.has_a_seat and not view.is_lesson),
            actions=tuple(self._actions(view)),
            question=self._questions.current(leaving.question()),
            notice=context.notice(now),
            banners=tuple(hints.banners_of(view, now)),
            attention=self._attention(quietly=False),
            menu=tuple(self._menu.rows()),
            taunts=TAUNTS,
            log=self._log.lines(hand_hidden=self._is_hand_hidden),
            news=self._log.news(now),
            logged=self._log.count,
            view=view,
        )
        if view.lobby:
            lobby = self._lobby.state(view.lobby, self._talk, now)
            state = replace(state, scene=Scene.LOBBY, lobby=lobby)
        if current:
            state = self._with_the_game(state, current, now)
        if leaving.closing or leaving.has_begun:
            scene = Scene.CLOSED if leaving.closing else Scene.LEAVING
            state = replace(state, scene=scene, closing=leaving.closing, question=None, actions=())
        podium = self._after_game.podium(now, at_the_end=leaving.closing is not None)
        return _with_the_rules(replace(state, podium=podium), view)

    def _with_the_game(self, state: State, current: CurrentGame, now: Now) -> State:
        result = current.view.result
        tip = current.coach.tip(hand_hidden=current.hand_hidden)
        state = replace(state, seats=seats_of(current, self._talk, now), tip=tip)
        if result and not now.is_before(current.results_at):
            shown, actions = self._after_game.results(current, result, now)
            actions = [*state.actions, *actions]
            return replace(state, scene=Scene.RESULTS, results=shown, actions=tuple(actions))
        return replace(
            state,
            scene=Scene.GAME,
            felt=felt_of(current, self._suspense.turning, now),
            hand=hand.hand_of(current),
            holding=hand.holding(current),
            in_the_pile=hand.in_the_pile(current),
            seen_to_take=hand.seen_to_take(current),
            hint=state.hint if result else hints.hint_of(current, self._talk),
        )

    def _actions(self, view: TableView) -> Iterator[Action]:
        if self._current and not self._current.view.result:
            yield from self._current.actions()
        if self._talk.may_popcorn and not self._is_hand_hidden:
            yield Action(Do.POPCORN, POPCORN)
        if view.lobby:
            yield from self._lobby.actions(view.lobby)
        if not self._leaving.closed:
            yield from self._after_game.actions(view)
            if self._context.profile.phones and not view.practice:
                yield Action(Do.PHONES, "Invite a phone")
        yield Action(Do.LEAVE, "Leave")

    def _attention(self, *, quietly: bool) -> Attention:
        context, question = self._context, self._questions.current(self._leaving.question())
        asks_doubt = bool(self._current and self._current.controls.asks_doubt)
        title, reason = hints.need(context.view, question, asks_doubt=asks_doubt)
        is_silent = quietly or context.front_end.unattended or not context.profile.preferences.bell
        if reason not in (None, self._rung_for) and not is_silent:
            self._rings += 1
        self._rung_for = reason
        return Attention(title, self._rings)


def _with_the_rules(state: State, view: TableView) -> State:
    lobby, game = view.lobby, view.game
    table = game or lobby
    rules = lobby.rules if lobby else game.game.rules if game else None
    if table is None or rules is None:
        return state
    facts = {
        f"Game {table.number}": game or table.number > 1,
        f"First to {view.evening.customs.first_to}": view.evening.customs.first_to,
        "private": lobby and lobby.private,
    }
    named, how_to_play, described, tonight = _told(rules, len((lobby or table).players))
    return replace(
        state,
        table=table.table,
        game=named.title,
        shout=named.shout,
        facts=tuple(fact for fact, holds in facts.items() if holds),
        # With nobody else at the table, there is no other screen to compare the words with.
        check_words=game.words if game and not view.practice else "",
        how_to_play=how_to_play,
        rules=described,
        tonight=tonight,
    )


@lru_cache(maxsize=4)
def _told(rules: HouseRules, seats: int) -> tuple[Preset, tuple[str, ...], tuple[str, ...], str]:
    """Remembered, since every state of every phone has them."""
    described = tuple(rules.describe())
    return game_of(rules), guide.how_to_play(rules), described, rules.differences(seats)


def _stage(game: GameView | None) -> tuple[int, bool] | None:
    return (game.number, game.result is None) if game else None


def _moment(view: TableView) -> object:
    """A play made ahead still holds when its turn comes, so the phase is no part of this."""
    seats = view.lobby and [player.name for player in view.lobby.players]
    game = view.game.game if view.game else None
    return _stage(view.game), seats, game and (game.plays, game.turn, game.rank, game.doubter)
