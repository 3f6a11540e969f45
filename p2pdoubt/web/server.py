"""The page's requests. Server-sent events go down, and POSTs come up."""

import asyncio
import gzip
import json
import time
from collections import Counter
from dataclasses import dataclass, field
from functools import cache, partial
from importlib import resources
from ipaddress import ip_address
from types import TracebackType
from typing import Any

from tornado.httpserver import HTTPServer
from tornado.iostream import IOStream
from tornado.web import Application, RequestHandler

from p2pdoubt.api.ports import report_fault
from p2pdoubt.api.rate_limit import RateLimit
from p2pdoubt.web import messages
from p2pdoubt.web.messages import Fields, Refusal
from p2pdoubt.web.pages import Pages

# Given here, since Windows can be set up to call JavaScript plain text.
_TYPES = {"html": "text/html", "css": "text/css", "js": "text/javascript", "svg": "image/svg+xml"}
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self';"
    " img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none';"
    " frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}
_PULSE_S = 2.0
_NEVER_MS = 2**53
_LONGEST_TAB = 32
# A Mac allows a process 256 open files, and the table needs its share.
_MOST_CONNECTIONS = 128
MOST_FROM_ONE_ADDRESS = 80


@dataclass
class Limits:
    requests: RateLimit = field(default_factory=lambda: RateLimit(400, 0.01))  # by address
    joins: RateLimit = field(default_factory=lambda: RateLimit(20, 2))  # by address
    taps: RateLimit = field(default_factory=lambda: RateLimit(40, 0.06))  # by token


def _spend(limit: RateLimit, asker: str) -> None:
    if not limit.take(asker, time.monotonic()):
        raise Refusal(429, "Too many requests. Wait a moment, and try again.")


class PageServer(HTTPServer):
    def initialize(self, *args: Any, **settings: Any) -> None:
        super().initialize(*args, **settings)
        self._open: dict[IOStream, str] = {}

    def handle_stream(self, stream: IOStream, address: tuple[str, int]) -> None:
        self._open = {each: host for each, host in self._open.items() if not each.closed()}
        is_greedy = Counter(self._open.values())[address[0]] >= MOST_FROM_ONE_ADDRESS
        is_full = len(self._open) >= _MOST_CONNECTIONS and not ip_address(address[0]).is_loopback
        if is_greedy or is_full:
            stream.close()
        else:
            self._open[stream] = address[0]
            stream.set_nodelay(True)
            super().handle_stream(stream, address)


def server_of(pages: Pages) -> HTTPServer:
    given = {"pages": pages, "limits": Limits()}
    routes: list[Any] = [
        ("/events", _Events, given),
        ("/(welcome|join|ask-back|tap)", _Request, given),
        ("/(.*)", _File, given),
    ]
    # No access log, since the address of a stream holds a token.
    application = Application(routes, log_function=lambda handler: None)
    return PageServer(
        application,
        max_header_size=8192,
        max_body_size=messages.LONGEST_BODY,
        idle_connection_timeout=10,
        body_timeout=5,
    )


@cache
def page_files() -> dict[str, tuple[str, bytes]]:
    """By path: the type, and the bytes."""
    files = {
        entry.name: (_TYPES[suffix], entry.read_bytes())
        for entry in (resources.files("p2pdoubt.web") / "page").iterdir()
        if (suffix := entry.name.rpartition(".")[2]) in _TYPES
    }
    return {"": files.pop("index.html"), "tv": files.pop("tv.html"), **files}


class _Guarded(RequestHandler):
    """Any web site can send requests here, or give its own name this address."""

    def initialize(self, pages: Pages, limits: Limits) -> None:
        self.pages = pages
        self.limits = limits
        self.asker = self.request.remote_ip or ""

    def set_default_headers(self) -> None:
        self.clear_header("Server")
        for name, value in _HEADERS.items():
            self.set_header(name, value)

    def prepare(self) -> None:
        _spend(self.limits.requests, self.asker)
        connection: Any = self.request.connection
        if connection.stream.closed():
            raise Refusal(400, "That page has gone.")
        host, port = connection.stream.socket.getsockname()
        self.is_local = ip_address(host).is_loopback and ip_address(self.asker).is_loopback
        names = (host, "localhost") if self.is_local else (host,)
        if self.request.host not in [name if port == 80 else f"{name}:{port}" for name in names]:
            raise Refusal(403, f"Open http://{host}:{port}/ itself.")
        origin = f"http://{self.request.host}"
        if self.request.headers.get("Origin", origin) != origin:
            raise Refusal(403, "That request came from another site.")

    def log_exception(
        self,
        kind: type[BaseException] | None,
        error: BaseException | None,
        traceback: TracebackType | None,
    ) -> None:
        if error and not isinstance(error, Refusal) and not hasattr(error, "status_code"):
            report_fault(error)

    def write_error(self, status_code: int, **details: Any) -> None:
        error = details.get("exc_info", (None, None))[1]
        if not isinstance(error, Refusal):
            error = Refusal(status_code, "That request cannot be taken.")
        self.set_status(error.status)
        self.finish(error.body)


class _File(_Guarded):
    def get(self, path: str) -> None:
        name = path.lower().rstrip("/")
        if name not in page_files():
            raise Refusal(404, "There is no such page.")
        kind, content = page_files()[name]
        self.set_header("Content-Type", f"{kind}; charset=utf-8")
        if "gzip" in self.request.headers.get("Accept-Encoding", ""):
            self.set_header("Content-Encoding", "gzip")
            content = _zipped(content)
        self.finish(content)


@cache
def _zipped(content: bytes) -> bytes:
    return gzip.compress(content)


class _Request(_Guarded):
    def post(self, what: str) -> None:
        # A form on another site cannot send this type.
        if self.request.headers.get("Content-Type", "").partition(";")[0] != "application/json":
            raise Refusal(415, "That request is not JSON.")
        fields = messages.read_body(self.request.body)
        self.finish(self._tap(fields) if what == "tap" else self._knock(what, fields))

    def _knock(self, what: str, fields: Fields) -> Fields:
        welcome, guests = self.pages.welcome(), self.pages.guests
        if what == "welcome":
            return welcome
        _spend(self.limits.joins, self.asker)
        name, coached = messages.field(fields, "name", str), fields.get("coached") is True
        secret = messages.field(fields, "secret", str, "")  # which only that page knows
        ask = partial(guests.join, coached=coached) if what == "join" else guests.ask_back
        token = guests.once((what, name, secret), lambda: ask(name)) if secret else ask(name)
        return {"token": token}

    def _tap(self, fields: Fields) -> Fields:
        token, tab = messages.field(fields, "token", str), messages.field(fields, "tab", str)
        intent = messages.read_intent(fields) if "do" in fields else None
        number = messages.field(fields, "tap", int, 0)
        # A network that comes back delivers taps that the page has long since given up on.
        if 1000 * time.monotonic() > messages.field(fields, "until_ms", int, _NEVER_MS):
            raise Refusal(408, "That took too long to reach the laptop. Try again.")
        _spend(self.limits.taps, f"{self.asker} {token}")
        self.pages.tap(token, tab, number, intent, local=self.is_local)
        return {}


class _Events(_Guarded):
    """Each event is the whole state, so a page that wakes needs no history."""

    def initialize(self, pages: Pages, limits: Limits) -> None:
        super().initialize(pages, limits)
        self._state = ""  # not yet written
        self._ending: Fields | None = None
        self._news = asyncio.Event()

    async def get(self) -> None:
        token, tab = self.get_query_argument("token", ""), self.get_query_argument("tab", "")
        if not 0 < len(tab) <= _LONGEST_TAB:
            raise Refusal(400, "That request has no proper tab.")
        self.pages.attach(token, tab, self, local=self.is_local)
        self.set_header("Content-Type", "text/event-stream")
        try:
            await self._write_until_the_end()
        except OSError:
            pass  # the page has gone
        finally:
            self.pages.detach(token, self)

    async def _write_until_the_end(self) -> None:
        while True:
            state, self._state, ending = self._state, "", self._ending
            self._news.clear()
            self.write(f'data: {{"now":{time.monotonic():.3f},"state":{state or "null"}}}\n\n')
            if ending:
                self.write(f"event: end\ndata: {json.dumps(ending)}\n\n")
                return
            await self.flush()  # while this waits, newer states replace each other
            pulse = asyncio.get_running_loop().call_later(_PULSE_S, self._news.set)
            await self._news.wait()
            pulse.cancel()

    def show(self, state_json: str) -> None:
        if self._ending is None:
            self._state = state_json
            self._news.set()

    def end(self, reason: str, text: str = "") -> None:
        self._ending = self._ending or {"reason": reason, "text": text}
        self._news.set()

    def on_connection_close(self) -> None:
        self.end("closed")
