"""One visit to a table, by typed lines."""

import time
from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path

from p2pdoubt.api.commands import (
    Command,
    Deal,
    Leave,
    LetBotPlay,
    OpenCards,
    PlayAhead,
    Rematch,
    SetRules,
)
from p2pdoubt.api.events import Closed, TimeUp, Update
from p2pdoubt.api.ports import Opener, Problem, Services
from p2pdoubt.api.views import GameView, TableView
from p2pdoubt.rules.cards import IllegalMove
from p2pdoubt.rules.events import Played
from p2pdoubt.rules.house import BadRules
from p2pdoubt.rules.moves import Doubt, Pass, Play
from p2pdoubt.ui.open_table import OpenTable, remember
from p2pdoubt.ui.plain import reports
from p2pdoubt.ui.plain.announcer import Announcer
from p2pdoubt.ui.plain.console import Console, Signal
from p2pdoubt.ui.plain.orders import ANSWERS, NotUnderstood, game_order, lobby_order
from p2pdoubt.ui.plain.replaying import Stepper
from p2pdoubt.ui.plain.typed import typed_rank
from p2pdoubt.ui.words import guide, table_status

_QUIT = ("quit", "leave", "exit")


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
        self._announcer = Announcer(console, coach=not services.preferences.coached)
        self._question: Callable[[str], None] | None = None  # takes the next line
        self._early: list[str | Signal] = []  # typed before the table had answered
        self._deal_ordered = False
        self._unanswered = False
        self._guard_until = 0.0
        self._open_table = OpenTable(opener, console.post)

    def run(self) -> str | None:
        """Until the table closes. Returns its problem."""
        try:
            while True:
                arrival = self._console.wait()
                if isinstance(arrival, Update):
                    if isinstance(arrival.event, Closed):
                        return self._close(arrival.view, arrival.event.problem)
                    self._follow(arrival)
                elif arrival is not None:
                    self._hear(arrival)
                elif self._view == TableView():
                    self._announcer.tell("joining", table_status.JOINING)
        finally:
            self._open_table.end()

    def _close(self, view: TableView, problem: str | None) -> str | None:
        if view.game and view.game.record:
            self._announcer.tell_record(view.game.record)
        if problem and table_status.is_safely_over(self._view):
            self._say(problem)
            return None
        return problem

    def _follow(self, update: Update) -> None:
        before, game = self._view.game, update.view.game
        self._view = update.view
        self._announcer.follow(update)
        if not self._announcer.coaching and not self._services.preferences.coached:
            remember(self._services, coached=True)
        if isinstance(update.event, Played) and game:
            # A doubt typed now may have been meant for the play that has just gone by.
            self._guard_until = time.monotonic() + table_status.DOUBT_GUARD_S * self._unanswered
            self._unanswered = game.may_doubt
        # A yes or a rank must not answer a question that a newer one has replaced.
        new_vote = game and game.vote and not (before and before.vote)
        if new_vote or isinstance(update.event, TimeUp):
            self._question = None
        if game and (before is None or bool(before.result) != bool(game.result)):
            self._question = None
            if game.result and not (
                self._unattended or table_status.goes_on_elsewhere(game.result)
            ):
                self._say(*reports.RESULTS_HELP)
        if game and game.result and self._unattended and not update.past:
            self._open_table.send(Leave())
        early, self._early = self._early, []
        for arrival in early:
            self._hear(arrival)
        self._deal_if_nobody_can()

    def _deal_if_nobody_can(self) -> None:
        """A host's bot that is to play to the end must not wait for a line that never comes."""
        lobby = self._view.lobby
        ready = lobby and lobby.hosting and not (lobby.seats_wanted or lobby.problem)
        if ready and self.stopped and self._unattended and not self._deal_ordered:
            self._deal_ordered = True
            self._open_table.send(Deal())

    def _hear(self, arrival: str | Signal) -> None:
        seated = bool(self._view.game or self._view.lobby)
        self.stopped = self.stopped or arrival in (Signal.TERMINATE, Signal.END_OF_INPUT)
        insists = arrival is Signal.INTERRUPT and self._question == self._leave
        if arrival is Signal.TERMINATE or insists:
            self._open_table.send(Leave(keep_seat=self._in_play() is not None or not seated))
        elif arrival is Signal.INTERRUPT or (arrival in _QUIT and not self._question):
            self._quit(seated=seated)
        elif not seated:
            self._early.append(arrival)
        elif isinstance(arrival, Signal):
            if not self._unattended:
                self._open_table.send(Leave())
            self._deal_if_nobody_can()
        else:
            try:
                question, self._question = self._question, None
                (question or self._obey)(arrival.lower())
            except (IllegalMove, BadRules, NotUnderstood, Problem) as refusal:
                self._say(str(refusal))

    def _in_play(self) -> GameView | None:
        game = self._view.game
        return game if game and not game.result else None

    def _obey(self, line: str) -> None:
        game, lobby = self._view.game, self._view.lobby
        if line in _QUIT:
            self._quit(seated=True)
        elif (report := self._report(line)) is not None:
            self._say(*report)
        elif game and not game.result:
            self._move(game_order(line, game), game)
        elif line in ("r", "rematch") and (game or (lobby and lobby.number > 1)):
            self._open_table.send(Rematch())
        elif game and line == "open":
            self._say(f"{guide.OPEN_CARDS} Open them? Type yes or no.")
            self._question = self._open_cards
        elif game and line == "replay":
            self._replay(game)
        elif line and lobby:
            order = lobby_order(line, lobby)
            self._open_table.send(order)
            self._deal_ordered = isinstance(order, Deal) and not lobby.problem
            if isinstance(order, SetRules) and lobby.hosting:
                # The next line may come before the table has echoed this one.
                self._view = replace(self._view, lobby=replace(lobby, rules=order.rules))
                self._say(remember(self._services, rules=order.rules) or "")
        elif line:
            self._say(*reports.RESULTS_HELP)

    def _report(self, line: str) -> Iterable[str] | None:
        game, lobby = self._view.game, self._view.lobby
        if line in ("?", "help"):
            if self._in_play():
                return (*guide.HOW_TO_PLAY, *reports.GAME_HELP)
            hosting = reports.HOST_HELP if lobby and lobby.hosting else reports.GUEST_HELP
            return (*(reports.RESULTS_HELP if game else guide.HOW_TO_PLAY), *hosting)
        if lobby and line == "rules":
            return reports.settings(lobby.rules)
        if lobby and line == "table":
            return [reports.roster(lobby.players, lobby.rules.teams, reports.voice_of(lobby))]
        if game is None:
            return None
        voice = reports.voice_of(game)
        return {
            "rules": game.game.rules.describe(),
            "hand": [reports.hand(game.hand, voice), reports.coming(game)],
            "table": [reports.counts(game, voice), table_status.waiting_for(game, voice)],
            "story": reports.tale(game.result, voice) if game.result else ["The game is not over."],
        }.get(line)

    def _move(self, order: Command | None, game: GameView) -> None:
        if isinstance(order, Doubt) and time.monotonic() < self._guard_until:
            self._say(table_status.CLAIM_JUST_CHANGED)
        elif isinstance(order, Play) and game.game.rank is None:
            self._say("Which rank do you claim?")
            self._question = lambda line: self._claim(order, line)
        elif order is not None:
            self._unanswered &= not isinstance(order, Doubt | Pass | PlayAhead)
            self._open_table.send(order)

    def _claim(self, play: Play, line: str) -> None:
        try:
            self._open_table.send(replace(play, rank=typed_rank(line)))
        except IllegalMove as refusal:
            self._say(f"{refusal} Nothing was played: type your cards again.")

    def _open_cards(self, line: str) -> None:
        if ANSWERS.get(line):
            self._open_table.send(OpenCards())
        else:
            self._say("Your cards stay secret.")

    def _replay(self, game: GameView) -> None:
        if game.record is None:
            raise Problem(guide.NO_RECORD)
        self._say(f"{guide.CHECKING}.")
        stepper = Stepper(self._console, self._services.replay(Path(game.record)))

        def step(line: str) -> None:
            if stepper.obey(line):
                self._question = step
            else:
                self._say(*reports.RESULTS_HELP)

        self._question = step

    def _quit(self, *, seated: bool) -> None:
        game = self._in_play()
        if game is None or game.me is None or (self.stopped and self._unattended):
            # While a seat is being resumed there is no view yet, and it must not be given up.
            self._open_table.send(Leave(keep_seat=not seated or game is not None))
            return
        self._say(
            f"Leave the game? {table_status.leaving_costs(game, reports.voice_of(game))}",
            "Type yes to leave, bot to let a bot play your seat, stop to resume later, or no.",
        )
        self._question = self._leave

    def _leave(self, line: str) -> None:
        if ANSWERS.get(line) or line in ("stop", *_QUIT):
            self._open_table.send(Leave(keep_seat=line == "stop"))
        elif line == "bot":
            self._open_table.send(LetBotPlay())
        else:
            self._say("You stay.")
