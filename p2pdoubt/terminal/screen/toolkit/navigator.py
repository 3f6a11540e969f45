"""What the pages share: which one is showing, the theme, and a way back to the screen's thread."""

import threading
from collections.abc import Callable
from typing import TypeVar

from p2pdoubt.api.ports import Problem, report_fault
from p2pdoubt.terminal.screen.toolkit.canvas import Canvas

_Outcome = TypeVar("_Outcome")


class Page:
    """Whatever fills the window and takes the keys.

    A key is a typed character, a name such as "enter", or what a clicked area stands for.
    """

    poll_every: float | None = None

    def draw(self, canvas: Canvas) -> None:
        """Draws the whole page. This bare page is blank, and shows until the first real one."""

    def press(self, key: str) -> None:
        """Acts on a key. One that the page does not know does nothing."""

    def click(self, key: str) -> None:
        """Acts on a click on an area that stands for this key."""
        self.press(key)

    def paste(self, text: str) -> None:
        """Takes pasted text. That is not keys, so most pages ignore it."""

    def poll(self) -> bool:
        """Looks for news, and says whether there is any to draw."""
        return False

    def title(self) -> str:
        return ""


class Navigator:
    """A page's handle on the application, by which it shows another page or ends the run."""

    def __init__(self, theme: str, post: Callable[[Callable[[], None]], None]) -> None:
        self.page = Page()
        self.theme = theme
        self.post = post  # Any thread may call this to run a function on the screen's thread.
        self.after_drawing: list[Callable[[], None]] = []
        self.end_table: Callable[[], None] = lambda: None  # This runs however the screen ends.
        self.parting: tuple[str, ...] = ()  # These lines are printed once the screen has closed.
        self.wants_bell = False
        self.done = False
        self.problem: str | None = None

    def show(self, page: Page) -> None:
        self.page = page

    def finish(self, problem: str | None = None) -> None:
        self.done = True
        self.problem = self.problem or problem

    def switch_theme(self) -> str:
        self.theme = "light" if self.theme == "dark" else "dark"
        return self.theme

    def in_background(
        self,
        work: Callable[[], _Outcome],
        succeeded: Callable[[_Outcome], None],
        failed: Callable[[str], None],
    ) -> None:
        """Does the work on another thread, and reports its outcome on the screen's thread."""

        def run() -> None:
            try:
                outcome = work()
            except Exception as error:
                sentence = str(error) if isinstance(error, Problem) else report_fault(error)
                self.post(lambda: failed(sentence))
            else:
                self.post(lambda: succeeded(outcome))

        threading.Thread(target=run, daemon=True).start()
