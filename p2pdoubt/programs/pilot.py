"""`--auto cmd:COMMAND`: another program plays my seat at a real table, while I look on."""

import atexit
import math
import threading
import time
from dataclasses import replace

from p2pdoubt.api.commands import Command, LetBotPlay, Pause
from p2pdoubt.api.events import Closed, Ended, Refused, Update
from p2pdoubt.api.ports import Listener, NoTable, Opener, Problem, Table
from p2pdoubt.api.views import GameView, TableView
from p2pdoubt.programs import lines
from p2pdoubt.programs.child import PREFIX, Child
from p2pdoubt.programs.table_lines import EventLines, end_lines, parse_command
from p2pdoubt.rules.cards import IllegalMove
from p2pdoubt.rules.moves import Doubt, Move, Pass

_POLL_S = 0.1
_BETWEEN_LINES_S = 0.002  # This wait keeps a program that floods from burying the table.


def open_table(
    program: str, pace: float, opener: Opener, listener: Listener, *, quiet: bool
) -> Table:
    """Starts the program and then opens the table, so one that cannot start takes no seat."""
    try:
        child = Child(program.removeprefix(PREFIX), quiet=quiet)
    except Problem as problem:
        listener(Update(TableView(), Closed(str(problem))))
        return NoTable()
    atexit.register(child.close)  # The seat's thread, which would close it, dies at exit.
    return ProgramSeat(child, pace, opener, listener)


class ProgramSeat:
    """Stands between a table and its front end, and is a Table itself.

    If the program fails, a built-in bot takes over, so that the others' game goes on.
    """

    def __init__(self, child: Child, pace: float, opener: Opener, listener: Listener) -> None:
        self._child = child
        self._pace = pace
        self._listener = listener
        self._event_lines = EventLines(retells=True)
        self._lock = threading.Lock()  # The table's thread and the program's both report.
        self._view = TableView()
        # The open question is known by the number of plays so far, and by whether it is a turn.
        self._question: tuple[int, bool] | None = None
        self._asked_at = 0.0
        self._overdue_at = math.inf
        self._is_playing = True
        self._has_paused = False
        self._failure: str | None = None
        self._closed = False
        self._table = opener(self._hear)
        threading.Thread(target=self._run, name="program", daemon=True).start()

    def send(self, command: Command) -> None:
        if isinstance(command, LetBotPlay):
            self._is_playing = False
        self._table.send(command)

    def _hear(self, update: Update) -> None:
        event = update.event
        game = update.view.game
        with self._lock:
            if self._is_playing:
                self._time_the_question(None if update.past else game)
                for line in self._event_lines.of(update):
                    self._child.send(line)
                if game and isinstance(event, Ended):
                    for line in end_lines(game.result, None):
                        self._child.send(line)
            if isinstance(event, Closed):
                self._closed = True
                event = replace(event, problem=event.problem or self._failure)
            self._view = replace(update.view, bot_plays=update.view.bot_plays or self._is_playing)
            self._listener(Update(self._view, event, update.past))

    def _open_question(self, game: GameView | None) -> tuple[int, bool] | None:
        """Gives the question that the program must answer now, if there is one."""
        if game is None or not (game.my_turn or game.may_doubt):
            return None
        if game.pause:
            # A program's own pause does not stop its clock, or it could hang for ever.
            is_own_pause = self._has_paused and game.pause.seat == game.me
            if not is_own_pause:
                return None
        return game.game.plays, game.my_turn

    def _time_the_question(self, game: GameView | None) -> None:
        question = self._open_question(game)
        if question != self._question:
            self._question = question
            self._asked_at = time.monotonic()
            self._overdue_at = self._child.deadline() if question else math.inf

    def _run(self) -> None:
        try:
            while self._is_playing and not self._closed:
                line = self._child.poll(_POLL_S)
                if line and not lines.is_blank(line):
                    self._obey(line)
                if time.monotonic() > self._overdue_at:
                    self._child.give_up()
                time.sleep(_BETWEEN_LINES_S)
        except Problem as failure:
            self._hand_over(f"{failure} A built-in bot took the seat over.")
        self._child.close()

    def _obey(self, line: bytes) -> None:
        try:
            command = parse_command(line)
        except IllegalMove as refusal:
            self._child.send(lines.error_line(str(refusal)))
            return
        if isinstance(command, Pause):
            self._has_paused = command.paused
        if isinstance(command, Move) and (game := self._view.game):
            self._keep_pace(command, game)
        if self._is_playing:
            self.send(command)

    def _keep_pace(self, move: Move, game: GameView) -> None:
        """Holds a move back, since people need time to read. A doubt must still be in time."""
        pace = self._pace
        if isinstance(move, Doubt | Pass):
            pace = min(pace, game.game.rules.doubt_time / 2)
        wait_s = max(0.0, self._asked_at + pace - time.monotonic())
        self._overdue_at += wait_s
        time.sleep(wait_s)

    def _hand_over(self, failure: str) -> None:
        with self._lock:
            game = self._view.game
            is_over = self._closed or (game is not None and game.result is not None)
            if self._is_playing and not is_over:
                self._failure = failure
                self._listener(Update(self._view, Refused(failure)))
            self.send(LetBotPlay())
            if self._has_paused:
                self.send(Pause(False))
