"""The thread on which the pages are served."""

import asyncio
import errno
import socket
import threading
from collections.abc import Callable, Iterable
from functools import partial
from typing import TypeVar

from p2pdoubt.api.ports import Problem, report_fault
from p2pdoubt.web.guests import Carrier
from p2pdoubt.web.page_sessions import PageSessions
from p2pdoubt.web.server import server_of

_Outcome = TypeVar("_Outcome")
# On closing, the pages' last states are given this long to go out.
_LAST_WORDS_S = 0.2


class WebThread:
    """The thread that runs the HTTP server and the pages' sessions.

    Its methods may be called from any thread. Other threads reach `sessions` through `call`.
    """

    def __init__(self, carrier: Carrier, port: int) -> None:
        self.port = port
        self.sessions = PageSessions(carrier)
        self._is_closed = False
        self._hosts: set[str] = set()
        self._loop = asyncio.SelectorEventLoop()
        self._loop.set_exception_handler(
            lambda loop, context: report_fault(context.get("exception") or Problem(context))
        )
        self._thread = threading.Thread(target=self._loop.run_forever, name="web", daemon=True)
        self._thread.start()
        self._server = self.call(lambda: server_of(self.sessions))

    def call(self, work: Callable[[], _Outcome]) -> _Outcome:
        """Does the work on the web thread, waits for it, and gives its outcome."""

        async def run() -> _Outcome:
            return work()

        if threading.current_thread() is self._thread:
            return work()
        return asyncio.run_coroutine_threadsafe(run(), self._loop).result()

    def listen(self, hosts: Iterable[str]) -> None:
        """Serves the pages at these addresses too, or raises Problem if the port will not open."""
        for host in hosts:
            if host not in self._hosts:
                self.call(partial(self._listen, host))

    def close(self) -> None:
        if self._is_closed:
            return
        self._is_closed = True

        async def say_goodbye() -> None:
            self._server.stop()
            await asyncio.sleep(0)  # This lets the tables' last updates reach their sessions.
            for session in self.sessions.all:
                session.show_the_end()
            await asyncio.sleep(_LAST_WORDS_S)

        asyncio.run_coroutine_threadsafe(say_goodbye(), self._loop).result()

    def _listen(self, host: str) -> None:
        try:
            listener = socket.create_server((host, self.port))
        except OSError as error:
            if error.errno in (errno.EADDRINUSE, errno.EACCES):
                cause = "is taken or not allowed"
            else:
                cause = f"cannot be opened ({error.strerror})"
            cure = "quit any other p2pdoubt here, or choose another with --web-port"
            raise Problem(f"Port {self.port} {cause}: {cure}.") from None
        listener.setblocking(False)
        self.port = listener.getsockname()[1]
        self._server.add_socket(listener)
        self._hosts.add(host)
