"""A first game of two minutes, played on the rules alone and shown like any other table.

`script` has the deal and the bots' moves, `tips` what the learner is told, and `game` plays them.
"""

import queue
import threading

from p2pdoubt.api.commands import Command, Leave
from p2pdoubt.api.events import Closed, Update
from p2pdoubt.api.ports import Listener, Services, Table, report_fault
from p2pdoubt.api.views import TableView
from p2pdoubt.session.lesson.game import Lesson

PACE_S = 1.3


def is_newcomer(services: Services) -> bool:
    """Has neither taken the lesson nor played a turn."""
    return not (services.preferences.taught or services.preferences.coached)


def open_lesson(listener: Listener) -> Table:
    return _LessonTable(listener)


class _LessonTable:
    """Gives the lesson a thread, in which the bots take a moment over each move."""

    def __init__(self, listener: Listener) -> None:
        self._commands: queue.SimpleQueue[Command] = queue.SimpleQueue()
        threading.Thread(target=self._run, args=(listener,), daemon=True).start()

    def send(self, command: Command) -> None:
        self._commands.put(command)

    def _run(self, listener: Listener) -> None:
        problem = None
        try:
            self._teach(Lesson(listener))
        except Exception as error:
            problem = report_fault(error)
        listener(Update(TableView(), Closed(problem)))

    def _teach(self, lesson: Lesson) -> None:
        while True:
            try:
                command = self._commands.get(timeout=None if lesson.waits else PACE_S)
            except queue.Empty:
                lesson.step()
            else:
                if isinstance(command, Leave):
                    return
                lesson.obey(command)
