"""Real Chromium, by touch and from another host, through whole games and each mishap."""

import io
import re
import signal
import subprocess
import time

import pytest
import zxingcpp
from PIL import Image

import p2pdoubt
from tests.processes import COMMAND, environment, until
from tests.web.browser import PHONES_HOST, play_until, until_the_turn_of, wait_for

pytestmark = pytest.mark.long
URL = "http://10.77.0.1:27184/"
PATIENT = ("--doubt-time", 60)
_LOSE_THE_ANSWER_TO_JOIN = """() => {
    const real = fetch;
    window.fetch = (...request) => {
        window.fetch = real;
        return real(...request).then(() => Promise.reject());
    };
}"""
_SET_HIDDEN = """(hidden) => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


@pytest.fixture
def start(party):
    """Starts the program as a person would, with no --json, and gives it and its output."""
    started = []

    def start(*words, host=1, ready="Ctrl-C"):
        home, output = party.folder / f"home{host}", party.folder / f"output{len(started)}"
        command = [*party.lan.prefix(host), *COMMAND, *map(str, words), "--home", str(home)]
        with output.open("w") as sink:
            process = subprocess.Popen(
                [*command, "--name", "Maya", "--pace", "0"],
                stdin=subprocess.PIPE,
                stdout=sink,
                stderr=sink,
                env=environment(BROWSER="true", P2PDOUBT_LOG=f"{output}.log"),
                bufsize=0,
            )
        started.append(process)
        process.said = lambda pattern: until(
            lambda: re.search(pattern, output.read_text()), pattern
        )
        process.said(ready)
        return process

    yield start
    for process in started:
        process.kill()
        process.wait()
        process.stdin.close()
    assert not [log for log in party.folder.glob("output*.log") if "a fault" in log.read_text()]


def dealt(browser, *names):
    phones = [browser.join(URL, name) for name in names]
    phones[0].see(names[-1])
    phones[0].tap("Deal")
    assert all(phone.hand for phone in phones)
    return phones


def scanned(screen):
    (code,) = zxingcpp.read_barcodes(Image.open(io.BytesIO(screen.page.screenshot())))
    return code.text


def test_four_phones_go_from_the_command_to_a_verified_record(party, browser):
    laptop = party.run(1, "party", "--max-plays", 8, "--rules", "cheat", *PATIENT)
    screen = browser.open(laptop.wait("phones")["url"] + "tv", (1280, 720))
    screen.see("Scan to play")
    assert scanned(screen) == URL
    browser.open(URL).see("P1's laptop will hold your cards")
    names = "Ana", "<b>Ben</b>", "Cy", "Dev"
    phones = dealt(browser, *names)
    assert len({card for phone in phones for card in phone.hand}) == 52
    assert scanned(screen) == URL

    doubter = phones[1]
    until_the_turn_of(phones[0], *phones[1:])
    wait_for(lambda: phones[0].take_part() or doubter.may("Doubt"), doubter)
    time.sleep(0.6)
    doubter.button("Doubt").dblclick()
    screen.see("<b>Ben</b>\\s+Cheat!")
    assert screen.see("LIE!|TRUE!")[0] == doubter.see("LIE!|TRUE!")[0]
    play_until(lambda: laptop.all("over"), *phones)
    assert laptop.finish() == (0, "")
    screen.see("podium")
    for phone in phones:
        phone.see("wins?!")
    (record,) = (laptop.home / "records").iterdir()
    verdict = p2pdoubt.verify(record)
    assert (verdict.players, verdict.confirmed, verdict.plays) == (names, (0, 1, 2, 3), 8)
    stats = party.run(1, "stats")
    stats.finish()
    assert [row["games"] for row in stats.all("player")] == [1] * 4


@pytest.mark.parametrize("flags", [("--bots", 9), ("--bots", 1, "--decks", 2, "--hand-size", 50)])
def test_a_turn_needs_no_scrolling(start, browser, flags):
    start("party", "--level", "easy", *flags)
    (ana,) = dealt(browser, "Ana")
    until_the_turn_of(ana)
    for width, height in ((360, 640), (640, 360), (768, 1024), (1280, 720)):
        ana.page.set_viewport_size({"width": width, "height": height})
        assert not ana.scrolls()


def test_a_phone_keeps_its_seat_through_a_lock_a_reload_back_and_a_second_scan(start, browser):
    start("party", "--doubt-time", 2)
    ana, ben, cy = dealt(browser, "Ana", "Ben", "Cy")
    until_the_turn_of(ben, ana, cy)
    hand = ana.hand
    ana.page.evaluate(_SET_HIDDEN, True)
    ben.see("Ana\\s+\\d+\\s+asleep")
    until_the_turn_of(cy, ben)  # her chance to doubt runs out by itself
    assert not cy.shows("away")
    ana.page.evaluate(_SET_HIDDEN, False)
    ana.see("Cy to play")
    wait_for(lambda: not ben.shows("asleep"), ben)

    ana.tap("Menu")
    ana.see("Keep track")
    ana.page.go_back()
    wait_for(lambda: not ana.shows("Keep track"), ana)
    ana.page.reload()
    assert ana.hand == hand
    ana.page.goto("about:blank")
    ana.page.go_back()
    assert ana.hand == hand
    again = browser.tab(ana.page.context, URL)
    assert again.hand == hand
    ana.see("open in a newer tab")
    ana.tap("Use this tab")
    again.see("open in a newer tab")
    assert (ana.hand, ana.page.url) == (hand, URL)
    browser.open(ana.page.url).see("Your name")


def test_a_tap_with_no_wifi_shows_so_and_lands_on_no_later_play(party, start, browser):
    start("party", "--bots", 2, "--level", "easy", "--doubt-time", 2)
    (ana,) = dealt(browser, "Ana")
    until_the_turn_of(ana)
    wait_for(lambda: (ana.has_turn and ana.take_part()) or ana.may("Doubt"), ana)
    party.lan.off(PHONES_HOST)
    ana.button("Doubt").tap(force=True)
    ana.see("did not reach the laptop")
    party.lan.on(PHONES_HOST)
    wait_for(lambda: not ana.shows("cannot be reached"), ana)
    time.sleep(2)
    ana.tap("Menu", "Log")
    assert ana.see("You played") and not ana.shows("You doubted")


def test_a_phone_that_missed_the_answer_to_join_gets_in_with_a_second_tap(start, browser):
    laptop = start("party")
    ana = browser.open(URL)
    ana.page.evaluate(_LOSE_THE_ANSWER_TO_JOIN)
    ana.ask_for("Ana")
    ana.see("did not reach the laptop")
    laptop.said("Here: Ana")
    ana.tap("Join")
    assert ana.see("you, host")


def test_a_seat_is_given_back_only_if_someone_agrees(start, browser):
    start("party", *PATIENT)
    ana, ben = dealt(browser, "Ana", "Ben")
    hand, other = ben.hand, browser.open(URL)
    other.ask_for("ben")
    other.see("already here")
    old = ben.page.context
    ben.page.close()
    ana.see("asleep")
    for answer in ("Refuse", "That is Ben"):
        other.ask_for("ben")
        other.tap("Ask for my seat back")
        other.see("must agree")
        ana.tap(answer)
        assert answer != "Refuse" or other.see("Nobody agreed")
    assert other.hand == hand
    ana.see("moved to another browser")
    browser.tab(old, URL).see("Your name")


def test_resume_brings_a_party_back_and_a_latecomer_sits_in_the_rematch(start, browser):
    laptop = start("party", "--max-plays", 4, "--first-to", 2, *PATIENT)
    screen = browser.open(URL + "tv", (1280, 720))
    ana, ben = dealt(browser, "Ana", "Ben")
    hands = ana.hand, ben.hand
    laptop.kill()
    ana.see("cannot be reached")
    mistaken = start("party")  # it knows no token, and the pages must not forget theirs
    ana.see("Your name")
    mistaken.kill()
    mistaken.wait()
    laptop = start("resume")
    wait_for(lambda: not any(each.shows("cannot be reached") for each in (ana, ben, screen)), ana)
    assert (ana.hand, ben.hand) == hands
    cy = browser.join(URL, "Cy")
    cy.see("are in the next one")
    play_until(lambda: ana.may("Rematch") and cy.may("Rematch"), ana, ben)
    ana.tap("Rematch")
    assert cy.hand
    screen.see("Game 2 · First to 2")
    laptop.send_signal(signal.SIGINT)
    assert laptop.wait(30) == 0
    ben.see("The laptop has left the table")


def test_a_laptop_resumes_with_its_phones_and_can_stay_on_for_them(start, browser):
    rules = ("--max-plays", 4, *PATIENT)
    laptop = start("host", "--plain", "--phones", "--seats", 3, *rules, ready=URL)
    ana, ben = (browser.join(URL, name) for name in ("Ana", "Ben"))
    laptop.said("Ana: via Maya's laptop")
    assert ana.hand and ben.hand
    laptop.kill()
    laptop = start("resume", "--plain", ready="Your hand")
    laptop.stdin.write(b"quit\n")
    laptop.said("Ana and Ben would leave too|Ben and Ana would leave too")
    laptop.stdin.write(b"carry\n")
    laptop.said("stays on for its phones")
    # The results close a menu that was opened over the last play.
    play_until(lambda: ana.is_at_the_results and ben.is_at_the_results, ana, ben)
    for phone in (ana, ben):
        phone.tap("Menu", "Leave$", "Leave for good")
    assert laptop.wait(30) == 0


def test_my_own_seat_is_served_to_this_laptop_alone(party, start, browser):
    laptop = start("lesson", "--browser", host=PHONES_HOST)
    url = laptop.said(r"http://127\S+")[0]
    with pytest.raises(Exception, match="CONNECTION_REFUSED"):
        browser.open(f"http://{party.lan.address(PHONES_HOST)}:27184/")
    browser.open(url.partition("#")[0]).see("not letting phones in")
    me = browser.open(url)
    me.see("Tell the truth")
    assert "#" not in me.page.url
    me.tap("Menu", "Leave")
    assert laptop.wait(30) == 0


@pytest.mark.parametrize(("command", "is_kept"), [("solo", True), ("lesson", False)])
def test_stopping_promises_a_seat_only_where_there_is_one(party, start, browser, command, is_kept):
    laptop = start(command, "--browser", host=PHONES_HOST)
    assert browser.open(laptop.said(r"http://127\S+")[0]).hand
    laptop.send_signal(signal.SIGTERM)
    assert laptop.wait(30) == 0
    assert ("Your seat is kept" in laptop.said("(?s).*")[0]) is is_kept


def test_a_watchers_browser_is_the_big_screen(party, start, browser):
    party.host(2, "--bots", 1)
    laptop = start("watch", party.table, "--browser", host=PHONES_HOST)
    screen = browser.open(laptop.said(r"http://127\S+")[0], (3840, 2160))
    screen.see("P1 to play|Bolt says")
    switch = screen.page.get_by_role("switch", name="Sound")
    wait_for(lambda: switch.click() or time.sleep(0.5) or screen.shows("Sound off"), screen)
    screen.page.reload()
    screen.see("(?s)Sound off.*Bolt")
