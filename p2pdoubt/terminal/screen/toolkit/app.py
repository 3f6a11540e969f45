"""Runs the pages in the terminal, and leaves the terminal as it found it."""

import asyncio
import os
import signal
import sys
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress

from prompt_toolkit.application import Application, get_app_session
from prompt_toolkit.layout import Layout
from prompt_toolkit.output import ColorDepth
from prompt_toolkit.output.vt100 import Vt100_Output

from p2pdoubt.api import clock
from p2pdoubt.api.ports import report_fault
from p2pdoubt.terminal import abilities
from p2pdoubt.terminal.screen.toolkit import keyboard
from p2pdoubt.terminal.screen.toolkit.canvas import Frame
from p2pdoubt.terminal.screen.toolkit.navigator import Navigator, Page
from p2pdoubt.terminal.screen.toolkit.surface import Surface
from p2pdoubt.terminal.screen.toolkit.theme import THEMES

_SAVE_TITLE = "\x1b[22;0t"
_RESTORE_TITLE = "\x1b[23;0t"


class App:
    """The full-screen application, which passes keys to the current page and shows its frames.

    It uses the input and output of prompt_toolkit's current session, which a test may replace.
    """

    def __init__(self, theme: str | None, first_page: Callable[[Navigator], Page]) -> None:
        self._output = get_app_session().output
        self._takes_escapes = isinstance(self._output, Vt100_Output) or hasattr(
            self._output, "vt100_output"
        )
        encoding = self._output.encoding() or "ascii"
        self._blocks = abilities.can_encode("♠▀▗", encoding)
        self._colour = abilities.has_colour()
        self._loop: asyncio.AbstractEventLoop | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._poller: asyncio.TimerHandle | None = None
        self._title = ""
        self._first_page = first_page
        if theme is None or theme not in THEMES:
            theme = abilities.own_theme()
        self._navigator = Navigator(theme, self._post)
        surface = Surface(self._draw, self._click, encoding, takes_escapes=self._takes_escapes)
        self._app: Application[None] = Application(
            Layout(surface),
            key_bindings=keyboard.bindings(self._press, self._paste),
            full_screen=True,
            mouse_support=True,
            include_default_pygments_style=False,
            color_depth=self._colour_depth(),
            max_render_postpone_time=0,
            after_render=lambda _: self._drawn(),
        )
        # With this wait, Esc stays quick and a slow arrow key stays whole.
        self._app.ttimeoutlen = 0.12

    def run(self) -> str | None:
        """Runs until the last page is done, and returns the problem that ended it, if one did."""
        navigator = self._navigator
        try:
            with (
                self._on_signal(("SIGTERM", "SIGHUP"), navigator.finish),
                self._on_signal(("SIGTSTP",), self._suspend),
                self._on_signal(("SIGCONT",), self._take_terminal_back),
            ):
                self._write_escape(_SAVE_TITLE)
                self._app.run(pre_run=self._start, set_exception_handler=False)
        except (EOFError, KeyboardInterrupt):
            navigator.finish()
        except Exception as error:
            navigator.finish(report_fault(error))
        finally:
            with suppress(OSError):  # The terminal may be gone.
                self._output.clear_title()
                self._write_escape(_RESTORE_TITLE)
                self._output.flush()
            with suppress(KeyboardInterrupt):
                navigator.end_table()
            with suppress(OSError, UnicodeError):
                if navigator.parting:
                    print("\n".join(navigator.parting))
        return navigator.problem

    def _start(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._loop.set_exception_handler(lambda _, context: self._fail(context.get("exception")))
        self._navigator.show(self._first_page(self._navigator))

    def _on_signal(
        self, names: tuple[str, ...], action: Callable[[], None]
    ) -> AbstractContextManager[None]:
        return abilities.catching_signals(names, lambda: self._post(action))

    def _suspend(self) -> None:
        """Hands the shell its own screen, with no mouse reports, before stopping."""
        if sys.platform != "win32":
            self._app.renderer.reset()
            os.kill(os.getpid(), signal.SIGSTOP)

    def _take_terminal_back(self) -> None:
        """Starts afresh after a suspension, in which the shell set its modes and drew over us."""
        self._app.input.raw_mode().__enter__()  # The application restores the modes at its end.
        self._app.renderer.reset()
        self._title = ""

    def _colour_depth(self) -> ColorDepth | None:
        if not self._colour:
            return ColorDepth.MONOCHROME
        return ColorDepth.TRUE_COLOR if abilities.has_true_colour() else None

    def _press(self, key: str) -> None:
        self._do(lambda: self._navigator.page.press(key))

    def _click(self, key: str) -> None:
        self._do(lambda: self._navigator.page.click(key))

    def _paste(self, text: str) -> None:
        self._do(lambda: self._navigator.page.paste(text))

    def _post(self, action: Callable[[], None]) -> None:
        if self._loop:
            with suppress(RuntimeError):  # The screen has closed.
                self._loop.call_soon_threadsafe(self._do, action)

    def _do(self, action: Callable[[], None]) -> None:
        if self._navigator.done:
            return
        try:
            action()
        except Exception as error:
            self._fail(error)
        if self._navigator.done:
            self._exit()
        else:
            self._app.invalidate()

    def _fail(self, error: BaseException | None) -> None:
        self._navigator.finish(report_fault(error) if error else None)
        self._exit()

    def _exit(self) -> None:
        if self._app.future and not self._app.future.done():
            self._app.exit()

    def _draw(self, columns: int, rows: int) -> tuple[Frame, str]:
        frame = Frame(columns, rows, clock.now(), colour=self._colour, blocks=self._blocks)
        if not self._navigator.done:
            self._navigator.page.draw(frame.canvas)
        if self._timer:
            self._timer.cancel()
        if self._loop and frame.stale_at is not None:
            self._timer = self._loop.call_later(frame.stale_at - frame.now, self._app.invalidate)
        theme = self._navigator.theme if self._colour else ""
        return frame, theme

    def _drawn(self) -> None:
        navigator = self._navigator
        page_title = navigator.page.title()
        title = f"{page_title} - I Doubt It" if page_title else "I Doubt It"
        if title != self._title:
            self._title = title
            self._output.set_title(title)
        if navigator.wants_bell:
            navigator.wants_bell = False
            self._output.bell()
        self._output.flush()
        while navigator.after_drawing:
            self._post(navigator.after_drawing.pop(0))
        if self._poller is None:
            self._poll()

    def _poll(self) -> None:
        if self._navigator.page.poll():
            self._app.invalidate()
        every = self._navigator.page.poll_every
        if self._loop and every:
            self._poller = self._loop.call_later(every, self._poll)
        else:
            self._poller = None

    def _write_escape(self, escape: str) -> None:
        if self._takes_escapes:
            self._output.write_raw(escape)
