"""The full screen at a staged table: a test presses its keys and reads its cells."""

from p2pdoubt.api.commands import SkipShow
from p2pdoubt.session.after_game.show import PARTS
from p2pdoubt.terminal.screen.pages.table_page import TablePage
from p2pdoubt.terminal.screen.toolkit.canvas import Frame
from p2pdoubt.terminal.screen.toolkit.navigator import Navigator
from p2pdoubt.terminal.screen.toolkit.stray_keys import HOLD_S
from tests.terminal.staged import StagedTable


class ScreenPlayer(StagedTable):
    def sit_down(self):
        self.navigator = Navigator("dark", lambda action: action())
        self.navigator.in_background = lambda work, done, failed: done(work())
        self.page = TablePage(self.navigator, self, self._open, self.navigator.finish)
        self.navigator.show(self.page)
        self.navigator.after_drawing.pop()()

    def _open(self, listener):
        self.hear = listener
        return self

    def press(self, *keys, gap=HOLD_S + 0.01):
        """Waits this long after each key. A click is a key with a colon."""
        for key in keys:
            with self.running():
                if ":" in key[1:]:
                    self.navigator.page.click(key)
                else:
                    self.navigator.page.press(key)
            self.wait(gap)
            self.frame()
            self.wait(0.01)

    def click(self, key):
        with self.running():
            self.navigator.page.click(key)

    def paste(self, text):
        with self.running():
            self.navigator.page.paste(text)

    def frame(self, columns=80, rows=24, **abilities):
        with self.running():
            while True:
                frame = Frame(columns, rows, self.now, **abilities)
                self.navigator.page.draw(frame.canvas)
                if not self.navigator.after_drawing:
                    return frame
                self.navigator.after_drawing.pop()()

    def text(self, *size):
        return "\n".join("".join(row) for row in self.frame(*size).glyphs)

    def words(self, *size):
        """Gives the text with no regard to where its lines break."""
        return " ".join(self.text(*size).replace("│", " ").split())

    def title(self):
        with self.running():
            return self.navigator.page.title()

    def watch_until(self, words, *size):
        """Lets time pass until the screen shows these words, and gives the screen."""
        give_up_at = self.now + 120
        while words not in (text := self.text(*size)):
            assert self.now < give_up_at, f"{words!r} never showed:\n{text}"
            self.wait(0.25)
        return text

    def skip_the_show(self):
        self.watch_until("figures")
        self.order(self.players[0].name, SkipShow(len(PARTS)))
        return self
