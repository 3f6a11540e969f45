"""A phone without a browser: the page's sealed requests, made by hand."""

import base64
import http.client
import itertools
import json
import socket
import threading
import time
from contextlib import suppress
from urllib.parse import urlsplit

from nacl.public import Box, PrivateKey, PublicKey

from p2pdoubt.web.sealing import Lane, nonce
from tests.processes import until

BYTES = {"Content-Type": "application/octet-stream"}


def request(url, path, body=None, headers=None, method=None, source=None):
    """The status, and the answer."""
    place = urlsplit(url).netloc
    connection = http.client.HTTPConnection(place, timeout=30, source_address=source)
    connection.request(method or ("POST" if body else "GET"), path, body, BYTES | (headers or {}))
    with connection.getresponse() as response:
        content = response.read()
    connection.close()
    is_json = "json" in response.headers.get("Content-Type", "")
    return response.status, json.loads(content) if is_json else content


class Link:
    def __init__(self, url, source=None):
        self.url, self.source, secret = url, source, PrivateKey.generate()
        status, hello = request(url, "/hello", bytes(secret.public_key), source=source)
        assert status == 200, hello
        self.id, self.box = hello["link"], Box(secret, PublicKey(bytes.fromhex(hello["key"])))
        self._counts = {lane: itertools.count() for lane in Lane}

    def seal(self, fields):
        text = fields if isinstance(fields, bytes) else json.dumps(fields).encode()
        return self.box.encrypt(text, self._nonce(Lane.REQUESTS)).ciphertext

    def post(self, sealed):
        """A refusal that is not sealed has its own status too."""
        status, reply = request(self.url, f"/send/{self.id}", sealed, source=self.source)
        return self.open(Lane.REPLIES, reply) if status == 200 else {"status": status, **reply}

    def ask(self, what, **fields):
        return self.post(self.seal({"ask": what, **fields}))

    def open(self, lane, sealed):
        return json.loads(self.box.decrypt(sealed, self._nonce(lane)))

    def _nonce(self, lane):
        return nonce(lane, next(self._counts[lane]))


def ask(url, what, source=None, **fields):
    """As a guest who has scanned that address, and so has its code."""
    return Link(url, source).ask(what, **{"code": urlsplit(url).fragment, **fields})


class Client:
    _tabs = itertools.count()

    def __init__(self, url, token=None):
        """With no token it is a big screen."""
        self.url, self.token, self.tab = url, token, f"tab{next(self._tabs)}"
        self.states, self.ending, self.taps, self._said_at = [], None, 0, 0
        self.link = Link(url)
        if token:
            reply = self.link.ask("attach", token=token, tab=self.tab)
        else:
            reply = self.link.ask("watch", code=urlsplit(url).fragment, tab=self.tab)
        assert reply["status"] == 200, reply
        self._connection = http.client.HTTPConnection(urlsplit(url).netloc, timeout=30)
        self._connection.request("GET", f"/events/{self.link.id}")
        self._socket = self._connection.sock
        self._response = self._connection.getresponse()
        assert self._response.status == 200
        threading.Thread(target=self._read, daemon=True).start()

    @classmethod
    def join(cls, url, name):
        reply = ask(url, "join", name=name)
        assert reply["status"] == 200, reply
        client = cls(url, reply["token"])
        client.until(lambda state: state["lobby"] or state["felt"])
        return client

    def _read(self):
        state = {}
        with suppress(OSError, http.client.HTTPException), self._response:
            for line in self._response:
                if not (line.startswith(b"data: ") and line.endswith(b"\n")):
                    continue
                event = self.link.open(Lane.EVENTS, base64.b64decode(line[6:]))
                if "end" in event:
                    self.ending = event["end"]
                elif event["private"]:
                    state = state | event["public"] | event["private"]
                    state["log"] = state["log"] + state.pop("new_lines", [])
                    self.states.append(state | {"at": time.monotonic(), "now": event["now"]})
        self._connection.close()

    @property
    def state(self):
        return until(lambda: self.states, "a state")[-1]

    def until(self, check):
        def checked():
            self.say_i_am_here()
            return check(self.state)

        return until(checked, f"{check} of {self.tab}")

    def say_i_am_here(self):
        if time.monotonic() > self._said_at + 2:
            self._said_at = time.monotonic()
            self.link.ask("tap")

    def tap(self, do, **fields):
        self.taps += 1
        intent = {"moment": self.state["moment"], "do": do, **fields}
        return self.link.ask("tap", tap=self.taps, intents=[intent])["status"]

    def answer_to_my_tap(self):
        """The first state since it was taken. A notice is soon gone from the latest."""
        self.until(lambda state: state["taps"] >= self.taps)
        return next(state for state in self.states if state["taps"] >= self.taps)

    def may(self, do):
        return any(
            action["intent"]["do"] == do and not action["why_not"]
            for action in self.state["actions"]
        )

    def take_part(self):
        state = self.state
        if state["taps"] < self.taps:
            return
        if state["felt"] and state["felt"]["my_turn"]:
            self.tap("play", cards=[state["hand"]["cards"][0]["card"]])
        elif self.may("let_go"):
            self.tap("let_go")

    def close(self):
        with suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)


def give_a_party(friends, *flags, **settings):
    laptop = friends.run(1, "party", "--web-port", 0, *flags, **settings)
    return laptop, laptop.wait("phones")["url"]


def give_an_evening(friends, *flags, command="party", **settings):
    laptop = friends.run_for_people(1, command, "--web-port", 0, *flags, **settings)
    address, code = laptop.said(r"open (\S+) and give the code (\w+)").groups()
    return laptop, f"{address}#{code}"


def play_until(check, *clients):
    def checked():
        for client in clients:
            client.say_i_am_here()
            client.take_part()
        time.sleep(0.05)
        return check()

    return until(checked, "the game to get there")
