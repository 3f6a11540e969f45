"""One stay at a table: follows its updates, and gives each typed line to the right part."""

import time
from dataclasses import replace
from functools import partial

from p2pdoubt.api.commands import Deal, Editing, Leave, Rematch, SetRules
from p2pdoubt.api.events import Closed, Update
from p2pdoubt.api.ports import Opener, Problem, Services
from p2pdoubt.api.views import LobbyView, TableView
from p2pdoubt.rules.cards import IllegalMove
from p2pdoubt.rules.house import BadRules
from p2pdoubt.session.preferences import remember
from p2pdoubt.session.talk import Talk
from p2pdoubt.session.words import table_status
from p2pdoubt.terminal.open_table import OpenTable
from p2pdoubt.terminal.plain import reports
from p2pdoubt.terminal.plain.after_game import TypedResults
from p2pdoubt.terminal.plain.announcer import Announcer
from p2pdoubt.terminal.plain.asking import SEAT_KEPT, Asking
from p2pdoubt.terminal.plain.company import Company
from p2pdoubt.terminal.plain.console import Console, Signal
from p2pdoubt.terminal.plain.help import help_lines
from p2pdoubt.terminal.plain.late_answers import TooLate
from p2pdoubt.terminal.plain.news import News
from p2pdoubt.terminal.plain.orders import lobby_order
from p2pdoubt.terminal.plain.playing import TypedGame
from p2pdoubt.terminal.plain.prompts import Prompter
from p2pdoubt.terminal.plain.tells import SpokenTells
from p2pdoubt.terminal.plain.typed import ANSWERS, QUIT, NotUnderstood, tidy


class PlainTable:
    def __init__(
        self, console: Console, services: Services, opener: Opener, *, unattended: bool
    ) -> None:
        self.stopped = False  # no more lines will be typed
        self._console = console
        self._say = console.say
        self._services = services
        self._unattended = unattended
        self._view = TableView()
        self._game: TypedGame | None = None
        self._early: list[str | Signal] = []  # typed before the table had answered
        self._deal_ordered = False
        self._open_table = OpenTable(opener, console.post)
        send = self._send = self._open_table.send
        news = self._news = News(console, services)
        self._announcer = Announcer(news, newcomer=not services.preferences.coached)
        self._prompter = Prompter(news, services)
        self._asking = Asking(news, send)
        self._tells = SpokenTells(news)
        self._talk = Talk(send)
        self._company = Company(self._talk, self._tells, send, services)
        self._after_game = TypedResults(console, services, send, unattended=unattended)

    def run(self) -> str | None:
        """Until the table closes. Returns its problem."""
        try:
            while True:
                arrival = self._console.wait()
                if isinstance(arrival, Update) and isinstance(arrival.event, Closed):
                    return self._close(arrival.view, arrival.event)
                self.take(arrival, time.monotonic())
        finally:
            self._open_table.end()

    def take(self, arrival: Update | Signal | str | None, now: float) -> None:
        if isinstance(arrival, Update):
            self._follow(arrival, now)
        elif arrival is not None:
            self._hear(arrival, now)
        elif self._playing:
            self._tells.tick(self._playing.view, now)
        elif not self._seated:
            self._news.tell("joining", table_status.JOINING)

    @property
    def _seated(self) -> bool:
        return bool(self._view.game or self._view.lobby)

    @property
    def _playing(self) -> TypedGame | None:
        return self._game if self._view.game and not self._view.game.result else None

    def _close(self, view: TableView, closed: Closed) -> str | None:
        self._announcer.follow_results(TableView(game=view.game), 0)
        self._after_game.close()
        if closed.next_game_at and not (self.stopped or self._unattended):
            return self._offer_next_game(closed.problem or "", closed.next_game_at)
        if closed.problem and table_status.is_safely_over(self._view):
            self._say(closed.problem)
            return None
        return closed.problem

    def _offer_next_game(self, problem: str, address: str) -> str | None:
        self._say(problem)
        answer: str | None = ""
        while answer is not None and tidy(answer) not in (*ANSWERS, *QUIT):
            answer = self._console.ask("Join its next game? Type yes or no.")
        self.stopped = answer is None
        if answer is None or not ANSWERS.get(tidy(answer)):
            return problem if self.stopped else None
        opener = partial(self._services.watch, address, join_next=True)
        table = PlainTable(self._console, self._services, opener, unattended=False)
        outcome = table.run()
        self.stopped = table.stopped
        return outcome

    def _follow(self, update: Update, now: float) -> None:
        before, view, game = self._view.game, update.view, update.view.game
        self._view = view
        could_popcorn = self._talk.may_popcorn
        self._talk.follow(update)
        if not self._talk.hears(update.event):
            update = replace(update, event=None)
        if game and (self._game is None or before is None or before.number != game.number):
            self._game = TypedGame(game, self._send, self._services)
        self._announcer.follow(update, now)
        if self._talk.may_popcorn and not (could_popcorn or view.bot_plays):
            self._news.tell("popcorn", "Your lie got through. Type popcorn to gloat.")
        self._after_game.follow(update)
        if game and self._game:
            self._game.follow(update, now)
        if not update.past:
            self._ask(update, now)
        early, self._early = self._early, []
        for arrival in early:
            self._hear(arrival, now)
        self._deal_if_nobody_can()

    def _ask(self, update: Update, now: float) -> None:
        view = update.view
        self._tells.follow(update)
        self._announcer.follow_results(view, now)
        self._news.tell("tip", view.tip)
        # The events of one step share a view, and the question must follow the last of them.
        more_to_tell = view.game and update.event in view.game.game.events[:-1]
        if self._playing and not more_to_tell:
            self._prompter.follow(self._playing.controls, lesson=bool(view.tip))
        self._asking.follow(view, now)
        if view.game and view.game.result and self._unattended:
            self._send(Leave())

    def _deal_if_nobody_can(self) -> None:
        """A host's bot that is to play to the end must not wait for a line that never comes."""
        lobby = self._view.lobby
        ready = lobby and lobby.hosting and not (lobby.seats_wanted or lobby.problem)
        if ready and self.stopped and self._unattended and not self._deal_ordered:
            self._deal_ordered = True
            self._send(Deal())

    def _hear(self, arrival: str | Signal, now: float) -> None:
        self.stopped |= isinstance(arrival, Signal) and arrival is not Signal.INTERRUPT
        quits = isinstance(arrival, str) and tidy(arrival) in QUIT
        if arrival is Signal.TERMINATE or (arrival is Signal.HANG_UP and not self._unattended):
            self._stop()
        elif arrival is Signal.INTERRUPT or (quits and not self._seated):
            # While a seat is being resumed there is no view yet, and it must not be given up.
            if self._asking.about_leaving or self.stopped or not self._seated:
                self._stop()
            else:
                self._quit(now)
        elif not self._seated:
            self._early.append(arrival)
        elif isinstance(arrival, str):
            try:
                self._obey(arrival, now)
            except TooLate as late:
                self._say(str(late), *self._questions())
            except (IllegalMove, BadRules, NotUnderstood, Problem) as refusal:
                self._say(str(refusal))
        elif self._unattended:
            self._deal_if_nobody_can()
        else:
            self._send(Leave())

    def _quit(self, now: float) -> None:
        if self._has_a_seat_to_lose():
            self._asking.ask_to_leave(now)
        else:
            self._send(Leave())

    def _stop(self) -> None:
        if self._has_a_seat_to_lose():
            self._news.tell("stop", SEAT_KEPT)
        self._send(Leave(keep_seat=True))

    def _has_a_seat_to_lose(self) -> bool:
        return bool(self._playing and self._playing.view.me is not None and not self._view.tip)

    def _obey(self, typed: str, now: float) -> None:
        line, view = tidy(typed), self._view
        over = view.game is not None and self._playing is None
        if (over and self._after_game.obey(line)) or self._asking.obey(line, now):
            return
        if line in QUIT:
            self._quit(now)
        elif (report := self._report(line, now)) is not None:
            self._say(*report)
        elif (reply := self._company.obey(typed)) is not None:
            self._say(reply)
        elif self._playing:
            self._say(*self._playing.obey(line, now))
        elif line in ("r", "rematch", "ready") and (over or (view.lobby and view.lobby.number > 1)):
            if view.lobby and view.lobby.hosting:
                self._send(Editing(False))
            self._send(Rematch())
        elif line and view.lobby:
            self._order(line, view.lobby)
        elif line:
            self._say(*help_lines(view))

    def _order(self, line: str, lobby: LobbyView) -> None:
        order = lobby_order(line, lobby)
        self._send(order)
        self._deal_ordered = isinstance(order, Deal) and not lobby.problem
        if isinstance(order, SetRules) and lobby.hosting:
            # The next line may come before the table has echoed this one.
            self._view = replace(self._view, lobby=replace(lobby, rules=order.rules))
            self._say(remember(self._services, rules=order.rules) or "")

    def _questions(self) -> list[str]:
        return [*(self._playing.questions() if self._playing else ()), *self._asking.questions()]

    def _report(self, line: str, now: float) -> list[str] | None:
        match line.split():
            case ["?" | "help"]:
                return help_lines(self._view)
            case ["repeat" | "again" | "what"]:
                asked = self._questions()
                return [self._view.tip, *asked] if asked else list(self._console.last_said)
            case ["log", *amount]:
                return reports.latest(self._announcer.log, " ".join(amount))
        told = reports.on_request(line, self._view, self._talk, now)
        return told or (self._game.report(line) if self._game and self._view.game else None)
