"""One stay at a table: typed lines become intents, and each new state becomes lines."""

from functools import partial

from p2pdoubt.api import clock
from p2pdoubt.api.events import Closed, Update
from p2pdoubt.api.ports import Opener, Problem, Services
from p2pdoubt.rules.cards import IllegalMove
from p2pdoubt.session import intents as do
from p2pdoubt.session.context import FrontEnd
from p2pdoubt.session.state import Scene, State
from p2pdoubt.session.words import table_status
from p2pdoubt.terminal.plain import orders, reports
from p2pdoubt.terminal.plain.after_game import TypedResults
from p2pdoubt.terminal.plain.announcer import Announcer, SpokenTells
from p2pdoubt.terminal.plain.asking import TypedAnswers
from p2pdoubt.terminal.plain.console import Arrival, Console, Signal
from p2pdoubt.terminal.plain.help import help_lines, talk_help
from p2pdoubt.terminal.plain.news import News
from p2pdoubt.terminal.plain.playing import TypedGame
from p2pdoubt.terminal.plain.prompts import Prompter, open_questions
from p2pdoubt.terminal.plain.typed import QUIT, NotUnderstood, tidy
from p2pdoubt.terminal.table_session import SEAT_KEPT, TableSession
from p2pdoubt.terminal.tips import TYPED, spelt_out


class PlainTable:
    """Takes one arrival at a time from the console, and hands it to the part that deals with it."""

    def __init__(
        self, console: Console, services: Services, opener: Opener, *, unattended: bool
    ) -> None:
        self.stopped = False  # This becomes true when no more lines will be typed.
        self._console = console
        self._say = console.say
        self._unattended = unattended
        self._now = 0.0
        self._early: list[str | Signal] = []  # These came before the table had answered.
        self._deal_ordered = False
        front_end = FrontEnd(is_typed=True, unattended=unattended)
        self._table = TableSession(opener, console.post, services, front_end)
        news = News(console)
        self._news = news
        self._announcer = Announcer(news, newcomer=not services.preferences.coached)
        self._prompter = Prompter(news)
        self._tells = SpokenTells(news)
        self._answers = TypedAnswers(news, self._act)
        self._game = TypedGame(self._act)
        self._results = TypedResults(
            console,
            news,
            partial(self._table.session.replay_loader, services),
            unattended=unattended,
        )

    def run(self) -> str | None:
        """Runs until the table closes, and returns the problem that closed it, if any."""
        try:
            while not (closing := self._state.closing):
                self.take(self._console.wait(), clock.now())
        finally:
            self._table.end()
        return closing.problem

    def take(self, arrival: Arrival | None, now: float) -> None:
        self._now = now
        if isinstance(arrival, Update):
            self._follow(arrival)
        elif arrival is not None:
            self._hear(arrival)
        elif self._state.scene is Scene.JOINING:
            self._news.tell("joining", table_status.JOINING)
        elif self._prompter.is_up_to_date:
            self._tell()
        if self._unattended:
            self._look_after_myself()

    @property
    def _state(self) -> State:
        return self._table.session.state(self._now)

    def _act(self, intent: do.Intent) -> bool:
        taken = self._table.session.act(intent, self._now)
        self._announcer.tell_notice(self._state)
        if not taken and self._state.notice.was_late:
            self._say(*self._questions())
        return taken

    def _follow(self, update: Update) -> None:
        self._table.session.follow(update, self._now)
        game = update.view.game
        # The events of one step share a view, and the question must follow the last of them.
        more_to_tell = update.past or (game and update.event in game.game.events[:-1])
        self._prompter.is_up_to_date = not more_to_tell
        self._announcer.tell_events(self._state)
        if not more_to_tell:
            self._tell()
        early = self._early
        self._early = []
        for arrival in early:
            self._hear(arrival)
        if isinstance(update.event, Closed) and (self.stopped or not self._state.question):
            if not self._state.closing:  # There is no need to stay: the scrollback has the results.
                self._act(do.Stop())
            self._tell()

    def _tell(self) -> None:
        state = self._state
        self._announcer.tell_events(state)
        self._results.follow(state)
        self._announcer.tell_standing(state)
        self._game.follow(state)
        self._tells.follow(state)
        self._prompter.follow(state)
        self._answers.follow(state)
        if self._table.keeps_a_seat(state):
            self._news.tell("stop", SEAT_KEPT)

    def _look_after_myself(self) -> None:
        """A bot leaves after its game, and must not wait for a "deal" that is never typed."""
        state = self._state
        lobby = state.lobby
        awaits_a_deal = lobby is not None and not (lobby.deals_itself or self._deal_ordered)
        if state.scene is Scene.RESULTS and self._prompter.is_up_to_date:
            self._leave()
        elif awaits_a_deal and self.stopped and state.may(do.Deal):
            self._deal_ordered = self._act(do.Deal())

    def _leave(self) -> None:
        self._act(do.Leave())
        if self._state.question and self._state.question.mine:
            self._act(do.Answer("yes"))

    def _hear(self, arrival: str | Signal) -> None:
        if isinstance(arrival, Signal) and arrival is not Signal.INTERRUPT:
            self.stopped = True
        state = self._state
        quits = isinstance(arrival, str) and tidy(arrival) in QUIT
        if arrival is Signal.TERMINATE or (arrival is Signal.HANG_UP and not self._unattended):
            self._act(do.Stop())
        elif arrival is Signal.INTERRUPT or (quits and state.scene is Scene.JOINING):
            # The first Ctrl-C asks whether to leave. A second one stops at once.
            was_asked = state.question is not None and state.question.mine
            if was_asked or self.stopped:
                self._act(do.Stop())
            else:
                self._act(do.Leave())
        elif state.scene is Scene.JOINING and not state.question:
            self._early.append(arrival)
        elif isinstance(arrival, str):
            try:
                self._obey(arrival)
            except (IllegalMove, NotUnderstood, Problem) as refusal:
                self._say(str(refusal))
        elif not self._unattended:
            self._leave()
        self._tell()

    def _obey(self, typed: str) -> None:
        line = tidy(typed)
        if not self._act(do.Touch()):
            return
        if self._results.obey(line, self._state):
            return
        if self._answers.obey(typed, self._state):
            return
        state = self._state
        if intent := orders.anywhere(typed, state):
            self._act(intent)
        elif (report := self._report(line, state)) is not None:
            self._say(*report)
        elif state.felt:
            self._say(*self._game.obey(line, state))
        elif intent := orders.between_games(line, state):
            is_taken = self._act(intent)
            self._deal_ordered = is_taken and intent == do.Deal() and state.may(do.Deal)
        elif line:
            self._say(*help_lines(state))

    def _questions(self) -> list[str]:
        return [*open_questions(self._state), *self._answers.questions(self._state)]

    def _report(self, line: str, state: State) -> list[str] | None:
        """Answers a line that only asks for something to be said. Any other line gets None."""
        match line.split():
            case ["?" | "help"]:
                return help_lines(state)
            case ["repeat" | "again" | "what"]:
                if asked := self._questions():
                    return [spelt_out(state.tip, TYPED), *asked]
                return list(self._console.last_said)
            case ["log", *amount]:
                return reports.latest([each.text for each in state.log], " ".join(amount))
            case ["say" | "chat" | "taunt" | "taunts"]:
                return [talk_help(state)]
            case ["tells", *switch]:
                return [self._tells.switch(" ".join(switch))]
        return reports.on_request(line, state) or None
