"""The page's server, in the real program on loopback: what it takes, and what it refuses."""

import http.client
import json
import re
import socket
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from itertools import cycle, islice
from urllib.parse import urlsplit

import pytest

import p2pdoubt
from p2pdoubt.web.guests import MOST_GUESTS
from p2pdoubt.web.messages import LONGEST_BODY
from p2pdoubt.web.server import MOST_CONNECTIONS, MOST_FROM_ONE_ADDRESS, page_files
from tests.processes import Party, until
from tests.web.client import Client, Link, ask, give_a_party, play_until, request


@pytest.fixture(scope="module")
def lobby(tmp_path_factory):
    friends = Party(tmp_path_factory.mktemp("party"))
    _, url = give_a_party(friends)
    yield Client.join(url, "Ana")
    friends.close()
    assert friends.faults() == []


def test_only_the_pages_own_files_are_served_under_a_strict_policy(lobby):
    for path in page_files():
        assert request(lobby.url, f"/{path}") == (200, page_files()[path][1])
    for path in ("/../server.py", "/%2e%2e/server.py", "/types.d.ts", "/page/phone.js", "//etc"):
        assert request(lobby.url, path)[0] == 404
    connection = http.client.HTTPConnection(urlsplit(lobby.url).netloc)
    connection.request("GET", "/phone.js")
    with connection.getresponse() as response:
        assert response.headers["Content-Type"].startswith("text/javascript")
        assert response.headers["Content-Security-Policy"].startswith("default-src 'none'")
    connection.close()


@pytest.mark.parametrize(
    "headers",
    [{"Host": "evil.example"}, {"Origin": "http://evil.example"}, {"Origin": "null"}],
    ids=str,
)
def test_another_site_is_refused(lobby, headers):
    for path, body in (("/", None), ("/events/x", None), ("/hello", bytes(range(32)))):
        assert request(lobby.url, path, body, headers)[0] == 403
    assert lobby.ending is None


@pytest.mark.parametrize(
    ("body", "status"),
    [
        (b"{", 400),
        (b"[]", 400),
        (b"[" * 2000, 400),
        (b"\xff\xfe", 400),
        ({"ask": "dance"}, 400),
        ({"ask": "join", "name": 7}, 400),
        ({"ask": "join", "name": "Eve", "secret": []}, 400),
        ({"ask": "join", "name": " \u200b"}, 400),
        ({"ask": "join", "name": "\ud800"}, 400),
        ({"ask": "join", "name": "x" * 25}, 400),
        ({"ask": "join", "name": " ANA "}, 409),
        ({"ask": "claim", "name": "Ana"}, 409),
        ({"ask": "claim", "name": "Ana", "words": []}, 400),
        ({"ask": "claim", "name": "Nobody"}, 409),
        ({"ask": "redeem", "ticket": "wrong"}, 403),
        ({"ask": "attach", "tab": "x"}, 400),
        ({"ask": "attach", "token": "wröng", "tab": "x"}, 403),
        ({"ask": "watch", "tab": ""}, 400),
        ({"ask": "tap"}, 409),
        ({"ask": "tap", "intents": [7]}, 400),
    ],
    ids=lambda value: ascii(value)[:60],
)
def test_a_bad_request_is_refused_with_a_sentence(lobby, body, status):
    link = Link(lobby.url)
    if isinstance(body, dict):
        body = {"code": urlsplit(lobby.url).fragment, **body}
    reply = link.post(link.seal(body))
    assert (reply["status"], reply["problem"][-1]) == (status, ".")


@pytest.mark.parametrize(
    "fields",
    [
        {"do": "dance"},
        {"do": "stop"},
        {"do": "play", "cards": [99]},
        {"do": "pick", "keys": [[1]]},
        {"do": "claim", "rank": 14},
        {"do": "unseat", "seat": True},
        {"do": "unseat"},
        {"do": "say", "text": ["x"]},
        {"do": "deal", "moment": None},
    ],
    ids=str,
)
def test_a_malformed_tap_is_refused(lobby, fields):
    assert lobby.tap(**fields) == 400


def test_a_form_a_late_tap_a_big_screens_tap_and_an_oversize_body_are_refused(lobby):
    assert request(lobby.url, "/hello", bytes(range(32)), {"Content-Type": "text/plain"})[0] == 415
    assert lobby.link.ask("tap", until_ms=0)["status"] == 408
    assert Client(lobby.url).tap("deal") == 403
    assert request(lobby.url, "/", method="DELETE")[0] == 405
    address = urlsplit(lobby.url)
    with socket.create_connection((address.hostname, address.port), timeout=10) as raw:
        head = f"POST /hello HTTP/1.1\r\nHost: {address.netloc}\r\nContent-Length: 99999999"
        raw.sendall(f"{head}\r\n\r\n".encode())
        assert b" 413 " in raw.recv(100)
    for size in (LONGEST_BODY + 1, 500_000):
        status, reply = request(lobby.url, "/hello", bytes(size))
        assert (status, "too long" in reply["problem"]) == (413, True)
    assert "too long" in request(lobby.url, "/" + 9000 * "x")[1]["problem"]


def test_a_repeated_tap_acts_once(lobby):
    for _ in range(2):
        assert lobby.tap("say", text="Once") == 200
        lobby.taps -= 1
    lobby.taps += 1
    lobby.tap("say", text="Done")
    lobby.until(lambda state: "Done" in str(state["log"]))
    assert str(lobby.state["log"]).count("Once") == 1


@pytest.mark.long
def test_a_flood_is_refused_and_a_page_that_stops_reading_holds_nobody_up(loopback):
    _, url = give_a_party(loopback)
    ana, address = Client.join(url, "Ana"), urlsplit(url)
    link = Link(url)
    link.ask("attach", token=ask(url, "join", name="Ben")["token"], tab="x")
    with socket.socket() as deaf:
        deaf.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1)
        deaf.connect((address.hostname, address.port))
        deaf.sendall(f"GET /events/{link.id} HTTP/1.1\r\nHost: {address.netloc}\r\n\r\n".encode())
        until(lambda: ana.tap("set", row="jokers") == 429, "a refusal")
        until(lambda: ask(url, "join", name="Ana")["status"] == 429, "a refusal")
        until(lambda: ana.tap("say", text="Still here") == 200, "room")
        ana.until(lambda state: "Still here" in str(state["log"]))


def test_phones_that_come_at_once_sit_at_one_table(loopback):
    _, url = give_a_party(loopback)
    with ThreadPoolExecutor() as pool:
        phones = list(pool.map(partial(Client.join, url), ["Ana", "Ben", "Cy"]))
    for phone in phones:
        phone.until(lambda state: len(state["lobby"]["seats"]) == 3)


def test_only_the_page_that_missed_its_token_is_given_it_again(loopback):
    _, url = give_a_party(loopback)
    first, again = (ask(url, "join", name="Ana", secret="mine") for _ in range(2))
    assert first == again and first["token"]
    assert ask(url, "join", name="Ana", secret="another")["status"] == 409
    assert ask(url, "join", name="Ana")["status"] == 409


def test_a_port_in_use_is_one_sentence_with_its_cure(loopback):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        outcome = loopback.run(1, "party", "--web-port", port).finish()
    cure = "quit any other p2pdoubt here, or choose another with --web-port"
    assert outcome == (1, f"p2pdoubt: Port {port} is taken or not allowed: {cure}.\n")


def test_a_page_is_sent_only_what_its_seat_may_see(loopback):
    laptop, url = give_a_party(loopback, "--seats", 2, "--max-plays", 4)
    screen = Client(url)
    phones = [Client.join(url, name) for name in ("Ana", "Ben")]
    play_until(lambda: laptop.all("over"), *phones)
    assert laptop.finish() == (0, "")
    hands = [{c["name"] for s in p.states if s["hand"] for c in s["hand"]["cards"]} for p in phones]
    for viewer, hidden in ((screen, hands[0] | hands[1]), *zip(phones, hands[::-1], strict=True)):
        # A lobby's example has cards of its own, which are the same at every table.
        sent = json.dumps(
            [{**state, "lobby": None} for state in viewer.states if not state["results"]]
        )
        assert len(hidden) >= 10
        assert not [card for card in hidden if card in sent]
        assert '"view"' not in sent
    (record,) = (laptop.home / "records").iterdir()
    assert p2pdoubt.verify(record).confirmed == (0, 1)
    assert not list(laptop.home.rglob("*.journal"))


@pytest.mark.long
def test_the_big_screen_shows_whom_the_table_waits_for_until_its_phones_go_on(loopback):
    _, url = give_a_party(loopback, "--seats", 3, "--table", loopback.table)
    ana, cy, screen = Client.join(url, "Ana"), Client.join(url, "Cy"), Client(url)
    laptop = loopback.join(2, "--name", "Ben")
    laptop.wait("hand")
    laptop.kill()
    screen.until(lambda state: "The table waits for Ben to come back." in str(state["banners"]))
    for phone in (ana, cy):
        phone.until(lambda state: state["question"])
    ana.tap("answer", name="yes")
    screen.until(lambda state: "has left" in [seat["status"] for seat in state["seats"]])


def test_the_next_phone_hosts_when_the_first_leaves(loopback):
    _, url = give_a_party(loopback)
    ana, ben = Client.join(url, "Ana"), Client.join(url, "Ben")
    ana.until(lambda state: len(state["lobby"]["seats"]) == 2)
    ana.tap("leave")
    ana.tap("answer", name="yes")
    ben.until(lambda state: state["lobby"] and state["lobby"]["hosting"])
    assert [seat["name"] for seat in ben.state["lobby"]["seats"]] == ["Ben"]


def test_a_private_table_asks_its_host_and_has_no_big_screen(loopback):
    host = loopback.host(3, "--private", "--phones", "--web-port", 0)
    url = host.wait("phones")["url"]
    ana = Client.join(url, "Ana")
    ana.until(lambda state: "to let you in" in state["lobby"]["status"])
    assert "private" in Client(url).until(lambda state: state["closing"])["problem"]
    host.send({"do": "admit", "ticket": host.wait("knock")["ticket"]})
    ana.until(lambda state: any(seat["me"] for seat in state["lobby"]["seats"]))


@pytest.mark.long
def test_an_eleventh_phone_is_told_that_the_table_is_full_and_watches(loopback):
    _, url = give_a_party(loopback, "--hand-size", 2)
    phones = [Client.join(url, f"Guest {number}") for number in range(MOST_GUESTS)]
    assert ask(url, "join", name="One more")["status"] == 409
    phones[10].until(lambda state: "The table is full" in state["lobby"]["status"])
    phones[0].until(lambda state: len(state["lobby"]["seats"]) == 10)
    phones[0].tap("deal")
    phones[10].until(lambda state: state["felt"] and not state["felt"]["shuffle"])
    assert (len(phones[10].state["seats"]), phones[10].state["hand"]) == (10, None)


@pytest.mark.long
def test_the_big_screen_gives_an_address_that_a_laptop_can_join(loopback):
    _, url = give_a_party(loopback)
    ana, screen = Client.join(url, "Ana"), Client(url)

    def joins_at_its_address():
        (address,) = re.findall(r"join ([\d.:]+)", screen.state["lobby"]["invitation"][1])
        return address in str(ana.state["lobby"]["invitation"]) and address

    screen.until(lambda state: state["lobby"])
    loopback.run(2, "join", until(joins_at_its_address, "the host's address"), "--name", "Ben")
    ana.until(lambda state: len(state["lobby"]["seats"]) == 2)


def test_a_page_that_has_left_is_forgotten_when_the_next_joins(loopback):
    _, url = give_a_party(loopback)
    _, ben = Client.join(url, "Ana"), Client.join(url, "Ben")
    ben.tap("leave")
    ben.until(lambda state: state["closing"])
    Client.join(url, "Cy")
    assert until(lambda: ben.ending, "the end of its stream")["reason"] == "stopped"
    assert ask(url, "attach", token=ben.token, tab="x")["status"] == 403


@pytest.mark.skipif(sys.platform == "darwin", reason="a Mac has only one loopback address")
@pytest.mark.parametrize(
    ("sources", "count"),
    [
        (["127.0.0.1"], MOST_FROM_ONE_ADDRESS + 1),
        (["127.0.0.2", "127.0.0.3"], MOST_CONNECTIONS + 2),
        ([f"127.0.0.{host}" for host in range(2, 70)], MOST_CONNECTIONS + 8),
    ],
    ids=["the phone's own address", "two addresses", "many addresses"],
)
def test_idle_connections_never_shut_a_seated_player_out(loopback, sources, count):
    _, url = give_a_party(loopback)
    ana, address = Client.join(url, "Ana"), urlsplit(url)
    place = address.hostname, address.port
    with ExitStack() as crowd:
        first, *_ = [
            crowd.enter_context(socket.create_connection(place, 5, (source, 0)))
            for source in islice(cycle(sources), count)
        ]
        assert first.recv(1) == b""
        assert ana.tap("say", text="Still here") == 200
        ana.until(lambda state: "Still here" in str(state["log"]))


def test_a_page_that_hangs_up_before_its_answer_is_no_fault(loopback):
    _, url = give_a_party(loopback)
    address = urlsplit(url)
    asking = f"GET /logo.svg HTTP/1.1\r\nHost: {address.netloc}\r\n\r\n".encode()
    for _ in range(8):
        with socket.create_connection((address.hostname, address.port)) as raw:
            raw.sendall(3 * asking)
        assert request(url, "/")[0] == 200
    assert loopback.faults() == []


def test_unread_streams_never_shut_a_big_screen_out(loopback):
    _, url = give_a_party(loopback)
    oldest, *_, newest = (Client(url) for _ in range(9))
    assert newest.state["invite"]["url"] == url
    assert until(lambda: oldest.ending, "the end of the oldest")["reason"] == "replaced"
