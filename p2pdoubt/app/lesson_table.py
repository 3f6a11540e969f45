"""Gives the lesson a thread, in which the bots take a moment over each move."""

import queue
import threading

from p2pdoubt.api.commands import Command, Leave
from p2pdoubt.api.events import Closed, Update
from p2pdoubt.api.ports import Listener, report_fault
from p2pdoubt.api.timing import turning_times
from p2pdoubt.api.views import TableView
from p2pdoubt.rules.events import Doubted
from p2pdoubt.session.lesson.game import Lesson

PACE_S = 1.3


class LessonTable:
    """The lesson as a `Table`, so that a front end plays it like any other game."""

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
            # If the lesson is not waiting for the learner, it moves on by itself after a pause.
            timeout = None if lesson.waits else _pause_s(lesson)
            try:
                command = self._commands.get(timeout=timeout)
            except queue.Empty:
                lesson.step()
            else:
                if isinstance(command, Leave):
                    return
                lesson.obey(command)


def _pause_s(lesson: Lesson) -> float:
    """Gives the pause before the next step, which after a doubt lasts until its verdict shows."""
    for event in lesson.game.events:
        if isinstance(event, Doubted):
            return turning_times(event, lesson.game)[-1]
    return PACE_S
