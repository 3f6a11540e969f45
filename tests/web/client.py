"""A phone without a browser: the page's requests, made by hand."""

import http.client
import itertools
import json
import socket
import threading
import time
from contextlib import suppress
from urllib.parse import urlsplit

from tests.processes import until

JSON = {"Content-Type": "application/json"}


def request(url, path, body=None, headers=None, method=None):
    """The status, and the answer."""
    connection = http.client.HTTPConnection(urlsplit(url).netloc, timeout=30)
    data = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
    connection.request(method or ("POST" if data else "GET"), path, data, JSON | (headers or {}))
    with connection.getresponse() as response:
        content = response.read()
    connection.close()
    is_json = "json" in response.headers.get("Content-Type", "")
    return response.status, json.loads(content) if is_json else content


class Client:
    _tabs = itertools.count()

    def __init__(self, url, token):
        self.url, self.token, self.tab = url, token, f"tab{next(self._tabs)}"
        self.states, self.ending, self.taps, self._said_at = [], None, 0, 0
        self._connection = http.client.HTTPConnection(urlsplit(url).netloc, timeout=30)
        self._connection.request("GET", f"/events?token={token}&tab={self.tab}")
        self._socket = self._connection.sock
        self._response = self._connection.getresponse()
        assert self._response.status == 200
        threading.Thread(target=self._read, daemon=True).start()

    @classmethod
    def join(cls, url, name):
        status, answer = request(url, "/join", {"name": name})
        assert status == 200, answer
        client = cls(url, answer["token"])
        client.until(lambda state: state["lobby"] or state["felt"])
        return client

    def _read(self):
        with suppress(OSError, http.client.HTTPException), self._response:
            for line in self._response:
                event = json.loads(line[6:]) if line.startswith(b"data: ") else {}
                if "reason" in event:
                    self.ending = event
                elif event.get("state"):
                    self.states.append(event["state"] | {"at": time.monotonic()})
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
            request(self.url, "/tap", {"token": self.token, "tab": self.tab})

    def tap(self, do, **fields):
        self.taps += 1
        who = {"token": self.token, "tab": self.tab, "tap": self.taps}
        return request(
            self.url, "/tap", {**who, "moment": self.state["moment"], "do": do, **fields}
        )

    def answer_to_my_tap(self):
        """The first state since it was taken. A notice is soon gone from the latest."""
        self.until(lambda state: state["taps"] >= self.taps)
        return next(state for state in self.states if state["taps"] >= self.taps)

    def may(self, do):
        return any(each["do"] == do and not each["why_not"] for each in self.state["actions"])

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


def play_until(check, *clients):
    def checked():
        for client in clients:
            client.say_i_am_here()
            client.take_part()
        time.sleep(0.05)
        return check()

    return until(checked, "the game to get there")
