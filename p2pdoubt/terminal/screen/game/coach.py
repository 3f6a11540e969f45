"""Help with the game itself: first hints for a newcomer, and in practice, the expert's advice."""

from collections.abc import Callable

from p2pdoubt.api.events import Update
from p2pdoubt.rules.events import GameEvent


class Coach:
    def __init__(self, *, newcomer: bool = False, done: Callable[[], object] = lambda: None):
        """`done` is called once a newcomer has answered a play and made one."""
        self.hints_turn = self.hints_doubt = newcomer
        self.advice = ""
        self.updates: list[Update] = []  # the game so far, for the expert to read
        self.moment = 0  # advice holds only for the moment at which it was asked
        self._done = done

    def follow(self, update: Update) -> None:
        self.updates.append(update)
        if isinstance(update.event, GameEvent):
            self.moment, self.advice = self.moment + 1, ""
        if update.view.tip:  # a lesson has hints of its own
            self.hints_turn = self.hints_doubt = False

    def advise(self, moment: int, advice: str) -> None:
        if moment == self.moment:
            self.advice = advice

    def answered(self) -> None:
        if self.hints_doubt and not self.hints_turn:
            self._done()
        self.hints_doubt = False

    def played(self) -> None:
        if self.hints_turn and not self.hints_doubt:
            self._done()
        self.hints_turn = False
