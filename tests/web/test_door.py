"""Who gets in: the sealed link, the door code, and the ways to get a seat back."""

import json
import re
import sys

import pytest

from p2pdoubt.rules.words import WORDS
from p2pdoubt.web.door import CODE_LETTERS, MOST_WRONG_CODES, Door
from p2pdoubt.web.messages import Refusal
from p2pdoubt.web.requests import MOST_VISITS
from p2pdoubt.web.seat_words import MOST_WRONG_TRIES, MOST_WRONG_TRIES_IN_ALL, SeatWords
from tests.processes import Party, until
from tests.test_samples import SAMPLES
from tests.web.client import Client, Link, ask, give_a_party, give_an_evening, play_until, request


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    friends = Party(tmp_path_factory.mktemp("party"))
    yield give_a_party(friends)[1]
    friends.close()
    assert friends.faults() == []


def code_of(url):
    return url.partition("#")[2]


def test_a_changed_repeated_or_reordered_message_is_refused(url):
    link = Link(url)
    first, second = (link.seal({"ask": "welcome", "code": code_of(url)}) for _ in range(2))
    for bad in (second, first[:-1] + bytes([first[-1] ^ 1]), first[:-1], b"x"):
        assert link.post(bad)["status"] == 400
    assert Link(url).post(first)["status"] == 400
    assert link.post(first)["status"] == 200
    assert link.post(first)["status"] == 400
    assert link.post(second)["status"] == 200


def test_nothing_is_taken_in_the_clear_or_under_a_weak_key(url):
    joining = json.dumps({"ask": "join", "name": "Eve", "code": code_of(url)}).encode()
    assert Link(url).post(joining)["status"] == 400
    assert request(url, "/join", joining)[0] == 405
    assert request(url, "/send/unknown", joining)[0] == 410
    for key in (bytes(32), b"short"):
        assert request(url, "/hello", key)[0] == 400


def test_a_listener_cannot_take_a_stream_by_its_address(url):
    screen = Client(url)
    for link in (screen.link, Link(url)):
        assert request(url, f"/events/{link.id}")[0] == 403
    assert screen.ending is None


def test_every_reply_is_as_long_as_any_other(url):
    link = Link(url)
    asked = ({"ask": "welcome", "code": code_of(url)}, {"ask": "welcome"}, {"ask": "dance"})
    assert len({len(request(url, f"/send/{link.id}", link.seal(each))[1]) for each in asked}) == 1


@pytest.mark.parametrize("what", ["welcome", "join", "claim", "watch"])
@pytest.mark.parametrize("code", ["", "ABC", "AAAAAA"])
def test_even_over_loopback_nothing_is_given_without_the_code(url, what, code):
    reply = Link(url).ask(what, code=code, name="Eve", tab="x", token="tv")
    assert (reply["status"], reply["wants_code"]) == (403, True)
    assert code_of(url) not in str(reply)


def test_a_code_is_six_plain_letters_however_it_is_typed(url):
    code = code_of(url)
    assert re.fullmatch(f"[{CODE_LETTERS}]{{6}}", code)
    for typed in (code.lower(), f" {code[:3]} {code[3:].lower()} ", f"“{code}”"):
        assert ask(url, "welcome", code=typed)["trust"]


@pytest.mark.skipif(sys.platform == "darwin", reason="a Mac has only one loopback address")
def test_a_guesser_is_stopped_and_shuts_out_nobody_else(loopback):
    _, url = give_a_party(loopback)
    stranger, guest = ("127.0.0.2", 0), Link(url)
    for _ in range(MOST_WRONG_CODES):
        assert ask(url, "welcome", stranger, code="BBBBBB")["status"] == 403
    assert ask(url, "welcome", stranger)["status"] == 429
    for _ in range(MOST_VISITS):
        Link(url, stranger)
    assert guest.ask("join", name="Ana", code=code_of(url))["token"]


def test_a_ticket_works_once_and_not_after_its_time():
    door = Door()
    ticket, late = door.issue_ticket("token"), door.issue_ticket("token", -1)
    assert door.redeem(ticket) == "token"
    for bad in (ticket, late, ""):
        with pytest.raises(Refusal, match="works only once"):
            door.redeem(bad)


def test_seat_words_are_taken_as_typed_and_a_slip_costs_no_try():
    words = SeatWords(["otter piano"])
    for slip, cause in [("otter", "not 1"), ("oter piano", '"oter"')] * MOST_WRONG_TRIES:
        with pytest.raises(Refusal, match=cause):
            words.check(slip, 1, "here")
    for typed in (" Otter-PIANO. ", "“piano, otter”"):
        words.check(typed, 1, "here")


def test_a_few_wrong_tries_end_the_words_for_the_deal():
    words = SeatWords(["otter piano"])
    for word in WORDS[:MOST_WRONG_TRIES]:
        with pytest.raises(Refusal, match="not this seat's"):
            words.check(f"otter {word}", 1, "here")
    with pytest.raises(Refusal, match="Too many"):
        words.check("otter piano", 1, "here")
    words.check("otter piano", 2, "here")


def test_the_owners_words_outrank_those_of_a_claimant():
    words = SeatWords(["otter piano"])
    words.renew()
    claimants = words.current
    words.check("otter piano", 1, "here")
    with pytest.raises(Refusal):
        words.check(claimants, 1, "here")


def test_an_earlier_claimants_words_stop_working():
    words = SeatWords(["otter piano"])
    words.renew()
    rivals = words.current
    words.renew()
    with pytest.raises(Refusal, match="not this seat's"):
        words.check(rivals, 1, "here")


def test_a_rivals_wrong_tries_leave_the_owner_theirs_but_a_crowds_do_not():
    words = SeatWords(["otter piano"])
    for tries in range(MOST_WRONG_TRIES_IN_ALL):
        words.check("otter piano", 1, "the owner")
        with pytest.raises(Refusal, match="not this seat's"):
            words.check("otter otter", 1, f"rival {tries // MOST_WRONG_TRIES}")
    with pytest.raises(Refusal, match="Too many"):
        words.check("otter piano", 1, "the owner")


@pytest.mark.skipif(sys.platform == "darwin", reason="a Mac has only one loopback address")
def test_a_listener_who_has_read_a_links_id_cannot_take_its_stream(loopback):
    _, url = give_a_party(loopback)
    link = Link(url, source=("127.0.0.2", 0))
    assert link.ask("watch", code=code_of(url), tab="x")["status"] == 200
    assert request(url, f"/events/{link.id}")[0] == 403


def in_a_game(loopback, *flags):
    laptop, url = give_an_evening(loopback, "--max-plays", 2, "--doubt-time", 2, *flags)
    ana, ben = Client.join(url, "Ana"), Client.join(url, "Ben")
    ana.until(lambda state: len(state["lobby"]["seats"]) == 2)
    ana.tap("deal")
    for phone in (ana, ben):
        phone.until(lambda state: state["hand"] and not state["felt"]["shuffle"])
    return laptop, url, ana, ben


def claimed(url, name):
    return Client(url, until(lambda: ask(url, "claim", name=name).get("token"), "a claim"))


def test_its_words_give_any_browser_the_seat_at_once(loopback):
    _, url, ana, ben = in_a_game(loopback)
    assert ask(url, "claim", name="Ben", words=ana.state["seat_words"])["status"] == 403
    assert ask(url, "claim", name="Ben")["status"] == 409
    token = ask(url, "claim", name=" ben", words=ben.state["seat_words"].upper())["token"]
    assert Client(url, token).state["hand"] == ben.state["hand"]
    assert until(lambda: ben.ending, "the old page's end")["reason"] == "gone"
    assert ask(url, "attach", token=ben.token, tab="x")["status"] == 403
    ana.until(lambda state: "moved to another browser" in str(state["log"]))


def test_a_claim_without_words_is_void_once_the_old_page_is_back(loopback):
    _, url, ana, ben = in_a_game(loopback)
    ben.close()
    rival = claimed(url, "Ben")
    ana.until(lambda state: "Another browser asks" in str(state["log"]))
    assert ana.state["question"] is None
    assert rival.link.ask("tap", tap=1, intents=[{"do": "leave", "moment": 0}])["status"] == 403
    assert Client(url, ben.token).state["hand"] == ben.state["hand"]
    assert until(lambda: rival.ending, "the claim's end")["reason"] == "gone"
    assert rival.states == []


def test_without_words_the_seat_and_its_score_come_with_the_next_deal(loopback):
    _, url, ana, ben = in_a_game(loopback)
    play_until(lambda: ana.state["results"] and ben.state["results"], ana, ben)
    wins = ana.until(lambda state: state["lobby"])["seats"][1]["wins"]
    ben.close()
    for _ in range(6):
        claimed(url, "Ben").close()
    new = claimed(url, "Ben")
    ana.tap("rematch")
    new.until(lambda state: state["hand"])
    assert all("Game 2" in state["facts"] for state in new.states)
    assert new.state["seats"][1]["wins"] == wins
    assert new.state["seat_words"] != ben.state["seat_words"]
    ana.until(lambda state: "moved to another browser" in str(state["log"]))


def test_the_code_and_the_words_last_through_resume(loopback):
    laptop, url, _, ben = in_a_game(loopback)
    laptop.kill()
    assert loopback.run(1, "resume").wait("phones")["url"] == url
    token = ask(url, "claim", name="Ben", words=ben.state["seat_words"])["token"]
    hand = Client(url, token).until(lambda state: state["hand"])
    assert hand["cards"] == ben.state["hand"]["cards"]


def test_a_seat_stored_with_no_code_needs_none_and_is_never_sent_it(loopback):
    folder = loopback.folder / "home1/phones/journals"
    folder.mkdir(parents=True)
    (folder / "old.journal").write_bytes((SAMPLES / "phone-2.journal").read_bytes())
    url = loopback.run(1, "resume", "--web-port", 0).wait("phones")["url"]
    old = Client(url.partition("#")[0], "rHoebB2nqpQe1IkNfpq9Sg")
    assert len(old.until(lambda state: state["hand"])["cards"]) == 4
    old.tap("invite_phones")
    assert old.answer_to_my_tap()["notice"]["text"]
    assert code_of(url) not in json.dumps(old.states)
