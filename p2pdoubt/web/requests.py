"""What a page may ask inside its sealed link, and the links that are open.

A page first says `hello`, which makes its link. It gets a token with `join`, `claim` or `redeem`,
and shows that token with `attach` (a big screen uses `watch`). It may then open its stream of
states, and send each `tap`.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from p2pdoubt.api import clock
from p2pdoubt.api.rate_limit import RateLimit
from p2pdoubt.web import messages
from p2pdoubt.web.messages import Fields, Refusal, field
from p2pdoubt.web.page_seat import Stream
from p2pdoubt.web.page_sessions import ANY_SCREEN, PageSessions
from p2pdoubt.web.sealing import Lane, SealedLink

REPLY_BYTES = 512
MOST_VISITS = 256
_LONGEST_TAB = 32
_MOST_INTENTS = 32
_NEVER_MS = 2**53


@dataclass
class Visit:
    """One page's sealed link, and what it has been let in to."""

    link: SealedLink
    address: str
    is_local: bool  # it came over loopback
    token: str = ""
    tab: str = ""
    stream: Stream | None = None
    has_streamed: bool = False


def spend(limit: RateLimit, asker: str) -> None:
    """Counts one request against the asker's limit, and raises Refusal if that is used up."""
    if not limit.take(asker, clock.now()):
        raise Refusal(429, "Too many requests. Wait a moment, and try again.")


class Requests:
    """Answers the requests of every page. A method that refuses a page raises Refusal."""

    def __init__(self, sessions: PageSessions) -> None:
        self._sessions = sessions
        self._visits: dict[str, Visit] = {}  # by the link's id, oldest first
        self._joins = RateLimit(20, 2)  # by address
        self._taps = RateLimit(40, 0.06)  # by token
        self._answers: dict[str, Callable[[Visit, Fields], Fields]] = {
            "welcome": self._welcome,
            "join": self._join,
            "claim": self._claim,
            "redeem": self._redeem,
            "attach": self._attach,
            "watch": self._watch,
            "tap": self._tap,
        }

    def hello(self, their_key: bytes, address: str, *, is_local: bool) -> Fields:
        link = SealedLink(their_key)
        idle = [visit for visit in self._visits.values() if visit.stream is None]
        if len(idle) >= MOST_VISITS:
            # A flood forgets its own links first, and never one that a page is reading.
            from_that_address = (visit for visit in idle if visit.address == address)
            forgotten = next(from_that_address, idle[0])
            del self._visits[forgotten.link.id]
        self._visits[link.id] = Visit(link, address, is_local)
        return {"link": link.id, "key": link.public_key.hex()}

    def answer(self, link_id: str, sealed: bytes) -> bytes:
        """Opens a sealed request, and gives the sealed reply.

        Once a request has opened, even its refusal is sealed, and is as long as any other reply.
        """
        visit = self._visit(link_id)
        body = visit.link.open(Lane.REQUESTS, sealed)
        try:
            fields = messages.read_body(body)
            ask = field(fields, "ask", str)
            if ask not in self._answers:
                raise Refusal(400, "That is not something that a page can ask.")
            reply = {"status": 200, **self._answers[ask](visit, fields)}
        except Refusal as refusal:
            reply = {"status": refusal.status, **refusal.body}
        return visit.link.seal(Lane.REPLIES, messages.padded(messages.to_json(reply), REPLY_BYTES))

    def begin_stream(self, link_id: str, stream: Stream, address: str) -> Visit:
        """Joins a stream to the session that the link has been let in to.

        Anyone on the Wi-Fi can read a link's id, so a link gives one stream, to its own address.
        """
        visit = self._visit(link_id)
        if not visit.token or visit.has_streamed or address != visit.address:
            raise Refusal(403, "That link has no stream to give.")
        self._sessions.attach(visit.token, visit.tab, stream)
        visit.stream = stream
        visit.has_streamed = True
        return visit

    def end_stream(self, visit: Visit) -> None:
        if visit.stream:
            self._sessions.detach(visit.stream)
        visit.stream = None

    def _visit(self, link_id: str) -> Visit:
        if link_id not in self._visits:
            raise Refusal(410, "This laptop does not know that link.")
        return self._visits[link_id]

    def _check_code(self, visit: Visit, fields: Fields) -> None:
        self._sessions.check_code(field(fields, "code", str, ""), visit.address)

    def _welcome(self, visit: Visit, fields: Fields) -> Fields:
        self._check_code(visit, fields)
        return {"trust": self._sessions.trust_notice}

    def _join(self, visit: Visit, fields: Fields) -> Fields:
        identity = field(fields, "identity", str, "")
        coached = fields.get("coached") is True
        join = partial(self._sessions.guests.join, identity=identity, coached=coached)
        return self._give_token(visit, fields, join)

    def _claim(self, visit: Visit, fields: Fields) -> Fields:
        guests = self._sessions.guests
        if "words" not in fields:
            return self._give_token(visit, fields, guests.claim)
        take_back = partial(
            guests.take_back, words=field(fields, "words", str), address=visit.address
        )
        return self._give_token(visit, fields, take_back)

    def _give_token(self, visit: Visit, fields: Fields, give: Callable[[str], str]) -> Fields:
        self._check_code(visit, fields)
        spend(self._joins, visit.address)
        name = field(fields, "name", str)
        # Only that page knows its secret, so only it is given the same token twice.
        if secret := field(fields, "secret", str, ""):
            request = (fields["ask"], name, secret, fields.get("words"))
            return {"token": self._sessions.guests.give_once(request, partial(give, name))}
        return {"token": give(name)}

    def _redeem(self, visit: Visit, fields: Fields) -> Fields:
        return {"token": self._sessions.door.redeem(field(fields, "ticket", str))}

    def _attach(self, visit: Visit, fields: Fields) -> Fields:
        token = field(fields, "token", str)
        self._sessions.check_token(token, is_local=visit.is_local)
        return self._let_in(visit, token, fields)

    def _watch(self, visit: Visit, fields: Fields) -> Fields:
        token = field(fields, "token", str, "")
        if visit.is_local and self._sessions.is_own_screen(token):
            return self._let_in(visit, token, fields)
        self._check_code(visit, fields)
        return self._let_in(visit, ANY_SCREEN, fields)

    def _let_in(self, visit: Visit, token: str, fields: Fields) -> Fields:
        tab = field(fields, "tab", str)
        if not 0 < len(tab) <= _LONGEST_TAB:
            raise Refusal(400, "That request has no proper tab.")
        visit.token = token
        visit.tab = tab
        return {}

    def _tap(self, visit: Visit, fields: Fields) -> Fields:
        listed = field(fields, "intents", list, [])
        if len(listed) > _MOST_INTENTS or not all(isinstance(each, dict) for each in listed):
            raise Refusal(400, "That request has no proper intents.")
        taps = [messages.read_tap(each) for each in listed]
        number = field(fields, "tap", int, 0)
        # A network that comes back delivers taps that the page has long since given up on.
        if 1000 * clock.now() > field(fields, "until_ms", int, _NEVER_MS):
            raise Refusal(408, "That took too long to reach the laptop. Try again.")
        if visit.stream is None:
            raise Refusal(409, "This page has lost its link to the seat.")
        spend(self._taps, f"{visit.address} {visit.token}")
        self._sessions.tap(visit.token, visit.stream, number, taps)
        return {}
