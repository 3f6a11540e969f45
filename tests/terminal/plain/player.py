"""Plain mode at a staged table: a test types its lines and reads what it says."""

import io

from p2pdoubt.terminal.plain.console import Console
from p2pdoubt.terminal.plain.keyboard import WAKE_S
from p2pdoubt.terminal.plain.table import PlainTable
from tests.terminal.staged import StagedTable


class PlainPlayer(StagedTable):
    def __init__(self, *names, unattended=False, **table):
        self._unattended = unattended
        self._sink = io.StringIO()
        self._read = 0
        super().__init__(*names, **table)

    def sit_down(self):
        self.console = Console(io.StringIO(), self._sink)
        self._table = PlainTable(self.console, self, lambda _: self, unattended=self._unattended)

    def hear(self, update):
        self._table.take(update, self.now)

    def heard(self):
        """Gives what has been said since this was last asked."""
        text = self._sink.getvalue()[self._read :]
        self._read += len(text)
        return text

    def type(self, line):
        """Gives what is said in reply, and as the table acts on it."""
        self.heard()
        with self.running():
            self._table.take(line, self.now)
        self.wait(0.05)
        return self.heard()

    def listen(self, seconds):
        for _ in range(round(seconds / WAKE_S)):
            self.wait(WAKE_S)
            self._table.take(None, self.now)
        return self.heard()

    def until_i_am_next(self, rank=None):
        """I answer each play on the way, so that my next line is not taken for a late one."""
        while self.game.turn != self.view.me:
            self.type("")
            self.play(1, rank)
        self.sent.clear()
        return self

    def until_my_turn(self, rank=None):
        self.until_i_am_next(rank).type("")
        self.settle()
        self.sent.clear()
        return self
