"""The page's HTTP. Apart from its files and an exchange of keys, all of it is sealed.

Server-sent events go down and POSTs come up, since Safari can refuse a LAN page's WebSocket.
"""

import asyncio
import base64
import gzip
from collections import Counter
from functools import cache
from importlib import resources
from ipaddress import ip_address
from types import TracebackType
from typing import Any

from tornado.httpserver import HTTPServer
from tornado.iostream import IOStream
from tornado.web import Application, RequestHandler, stream_request_body

from p2pdoubt.api import clock
from p2pdoubt.api.ports import report_fault
from p2pdoubt.api.rate_limit import RateLimit
from p2pdoubt.web import messages
from p2pdoubt.web.feed import NOTHING_YET, Feed, Snapshot
from p2pdoubt.web.messages import Fields, Refusal
from p2pdoubt.web.page_sessions import ANY_SCREEN, PageSessions
from p2pdoubt.web.requests import Requests, spend
from p2pdoubt.web.sealing import Lane, SealedLink

# The types are not asked of the system, since Windows can be set to call JavaScript plain text.
_TYPES = {
    "html": "text/html; charset=utf-8",
    "css": "text/css; charset=utf-8",
    "js": "text/javascript; charset=utf-8",
    "svg": "image/svg+xml; charset=utf-8",
}
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self';"
    " img-src 'self'; font-src 'self'; connect-src 'self'; base-uri 'none';"
    " form-action 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}
_PULSE_S = 2.0
_ENDING_BYTES = 256
_LONGEST_HEAD = 8192
# Up to these sizes a request is read and thrown away, so that its sender can be given a sentence.
_LONGEST_HEAD_READ = 65_536
_LONGEST_BODY_READ = 1_000_000
_TOO_LONG = f"That request is too long: the most is {messages.LONGEST_BODY} bytes."
# A Mac allows a process 256 open files, and the table needs its share.
MOST_CONNECTIONS = 128
MOST_FROM_ONE_ADDRESS = 80


class PageServer(HTTPServer):
    """An HTTP server that keeps a limited number of connections open.

    A newcomer is never turned away. The address with most connections loses its oldest instead.
    """

    def initialize(self, *args: Any, **settings: Any) -> None:
        self._seated: set[IOStream] = settings.pop("seated")
        self._open: dict[IOStream, str] = {}  # each connection's address, oldest first
        super().initialize(*args, **settings)

    def handle_stream(self, stream: IOStream, address: tuple[str, int]) -> None:
        self._open = {each: host for each, host in self._open.items() if not each.closed()}
        self._open[stream] = address[0]
        stream.set_nodelay(True)
        super().handle_stream(stream, address)
        spare = {each: host for each, host in self._open.items() if each not in self._seated}
        greediest, count = Counter(spare.values()).most_common(1)[0]
        if count > MOST_FROM_ONE_ADDRESS or len(self._open) > MOST_CONNECTIONS:
            oldest = next(each for each, host in spare.items() if host == greediest)
            oldest.close()


def server_of(sessions: PageSessions) -> HTTPServer:
    # A seated connection carries the states of a seat, or of the laptop's own big screen. It is
    # never closed to make room.
    seated: set[IOStream] = set()
    given = {"requests": Requests(sessions), "limit": RateLimit(400, 0.01), "seated": seated}
    routes: list[Any] = [
        ("/hello", _Hello, given),
        ("/send/(.*)", _Send, given),
        ("/events/(.*)", _Events, given),
        ("/(.*)", _File, given),
    ]
    # An access log would write each refusal over the terminal's screen.
    application = Application(routes, log_function=lambda handler: None)
    return PageServer(
        application,
        seated=seated,
        max_header_size=_LONGEST_HEAD_READ,
        max_body_size=_LONGEST_BODY_READ,
        idle_connection_timeout=10,
        body_timeout=5,
    )


@cache
def page_files() -> dict[str, tuple[str, bytes]]:
    """Gives the content type and the bytes of each file that is served, by its path."""
    files = {}
    for entry in (resources.files("p2pdoubt.web") / "page").iterdir():
        suffix = entry.name.rpartition(".")[2]
        if suffix in _TYPES:
            files[entry.name] = _TYPES[suffix], entry.read_bytes()
    font = resources.files("font_fredoka_one") / "files" / "FredokaOne-Regular.ttf"
    files["display.ttf"] = "font/ttf", font.read_bytes()
    return {"": files.pop("index.html"), "tv": files.pop("tv.html"), **files}


@stream_request_body
class _Guarded(RequestHandler):
    """The base of every handler, which checks a request's rate, size, host and origin.

    Any web site that a guest has open can send requests here, or point its own name at this
    address, so a request must name this laptop's address and come from this laptop's page.
    """

    def initialize(self, requests: Requests, limit: RateLimit, seated: set[IOStream]) -> None:
        self.requests = requests
        self.seated = seated
        self.limit = limit
        self.asker = self.request.remote_ip or ""
        self._body = b""

    def data_received(self, chunk: bytes) -> None:
        # One byte over the limit is kept, to show that the body was too long.
        self._body = (self._body + chunk)[: messages.LONGEST_BODY + 1]

    @property
    def body(self) -> bytes:
        if len(self._body) > messages.LONGEST_BODY:
            raise Refusal(413, _TOO_LONG)
        return self._body

    def set_default_headers(self) -> None:
        self.clear_header("Server")
        for name, value in _HEADERS.items():
            self.set_header(name, value)

    def prepare(self) -> None:
        spend(self.limit, self.asker)
        connection: Any = self.request.connection
        if connection.stream.closed():
            raise Refusal(400, "That page has gone.")
        host, port = connection.stream.socket.getsockname()
        self.is_local = ip_address(host).is_loopback and ip_address(self.asker).is_loopback
        names = (host, "localhost") if self.is_local else (host,)
        port_suffix = "" if port == 80 else f":{port}"  # A browser leaves out HTTP's usual port.
        if self.request.host not in [name + port_suffix for name in names]:
            raise Refusal(403, f"Open http://{host}:{port}/ itself.")
        origin = f"http://{self.request.host}"
        if self.request.headers.get("Origin", origin) != origin:
            raise Refusal(403, "That request came from another site.")
        self._check_the_size()

    def _check_the_size(self) -> None:
        headers = self.request.headers
        if len(str(headers)) + len(self.request.uri or "") > _LONGEST_HEAD:
            raise Refusal(431, "That request's address or headers are too long.")
        declared = headers.get("Content-Length", "")
        if declared.isdecimal() and float(declared) > _LONGEST_BODY_READ:
            raise Refusal(413, _TOO_LONG)

    def log_exception(
        self,
        kind: type[BaseException] | None,
        error: BaseException | None,
        traceback: TracebackType | None,
    ) -> None:
        # Tornado's own refusals have a status code.
        is_refusal = isinstance(error, Refusal) or hasattr(error, "status_code")
        if error and not is_refusal:
            report_fault(error)

    def write_error(self, status_code: int, **details: Any) -> None:
        error = details["exc_info"][1] if "exc_info" in details else None
        if not isinstance(error, Refusal):
            error = Refusal(status_code, "That request cannot be taken.")
        self.set_status(error.status)
        self.finish(error.body)


class _File(_Guarded):
    """Serves one of the page's files."""

    def get(self, path: str) -> None:
        name = path.lower().rstrip("/")
        if name not in page_files():
            raise Refusal(404, "There is no such page.")
        kind, content = page_files()[name]
        self.set_header("Content-Type", kind)
        if "gzip" in self.request.headers.get("Accept-Encoding", ""):
            self.set_header("Content-Encoding", "gzip")
            content = _zipped(content)
        self.finish(content)


@cache
def _zipped(content: bytes) -> bytes:
    return gzip.compress(content)


class _Posted(_Guarded):
    """The base of the handlers that take a POST."""

    def prepare(self) -> None:
        super().prepare()
        # A form on another site cannot send this type.
        if self.request.headers.get("Content-Type") != "application/octet-stream":
            raise Refusal(415, "That request is not from this game's page. Reload it.")


class _Hello(_Posted):
    """Exchanges keys with a page, which begins its sealed link."""

    def post(self) -> None:
        self.finish(self.requests.hello(self.body, self.asker, is_local=self.is_local))


class _Send(_Posted):
    """Answers one sealed request."""

    def post(self, link_id: str) -> None:
        reply = self.requests.answer(link_id, self.body)
        self.set_header("Content-Type", "application/octet-stream")
        self.finish(reply)


class _Events(_Guarded):
    """One page's `Stream` of states, as server-sent events.

    A stream begins with the whole state, so a page that wakes needs no history.
    """

    def initialize(self, requests: Requests, limit: RateLimit, seated: set[IOStream]) -> None:
        super().initialize(requests, limit, seated)
        self._feed = Feed()
        self._latest = NOTHING_YET
        self._ending: Fields | None = None
        self._news = asyncio.Event()

    async def get(self, link_id: str) -> None:
        visit = self.requests.begin_stream(link_id, self, self.asker)
        self.set_header("Content-Type", "text/event-stream")
        connection: Any = self.request.connection
        stream = connection.stream
        if visit.token != ANY_SCREEN:
            self.seated.add(stream)
        try:
            await self._write_until_the_end(visit.link)
        except OSError:
            pass  # The page has gone.
        finally:
            self.seated.discard(stream)
            self.requests.end_stream(visit)

    async def _write_until_the_end(self, link: SealedLink) -> None:
        while True:
            self._news.clear()
            self._write_event(link, self._feed.event(self._latest, clock.now()))
            if self._ending:
                ending = messages.to_json({"end": self._ending})
                self._write_event(link, messages.padded(ending, _ENDING_BYTES))
                return
            await self.flush()  # While this waits, each newer state replaces the one before.
            pulse = asyncio.get_running_loop().call_later(_PULSE_S, self._news.set)
            await self._news.wait()
            pulse.cancel()

    def _write_event(self, link: SealedLink, event: bytes) -> None:
        self.write(b"data: %s\n\n" % base64.b64encode(link.seal(Lane.EVENTS, event)))

    def show(self, snapshot: Snapshot) -> None:
        if self._ending is None:
            self._latest = snapshot
            if self._feed.is_news(snapshot):
                self._news.set()

    def end(self, reason: str, text: str = "") -> None:
        if self._ending is None:
            self._ending = {"reason": reason, "text": text}
        self._news.set()

    def on_connection_close(self) -> None:
        self.end("closed")
