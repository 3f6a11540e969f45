"""Real Chromium, by touch and from another host, through whole games and each mishap."""

import base64
import io
import re
import signal

import pytest
import zxingcpp
from PIL import Image

import p2pdoubt
from tests.web.browser import (
    ADDRESS,
    PATIENT,
    PHONES_HOST,
    dealt,
    play_until,
    until_the_turn_of,
    wait_for,
)

pytestmark = pytest.mark.long
_LOSE_THE_ANSWER_TO_JOIN = """() => {
    const real = fetch;
    window.fetch = (...request) => {
        if (request[0] === "/hello") return real(...request);
        window.fetch = real;
        return real(...request).then(() => Promise.reject());
    };
}"""
_STOP_THE_BEAT = """() => {
    const [realTimer, realFetch] = [setTimeout, fetch];
    window.held = [];
    window.setTimeout = (work, ms) => {
        if (ms !== 250) return realTimer(work, ms);
        held.push(work);
        window.sizes ??= [];
        return -1;
    };
    window.fetch = (path, options) => {
        window.sizes?.push(options.body.length);
        return realFetch(path, options);
    };
}"""
_SET_HIDDEN = """(hidden) => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


def scanned(screen):
    (code,) = zxingcpp.read_barcodes(Image.open(io.BytesIO(screen.page.screenshot())))
    return code.text


def test_four_phones_go_from_the_command_to_a_verified_record(party, browser):
    laptop = party.run(1, "party", "--max-plays", 8, "--rules", "cheat", *PATIENT)
    url = laptop.wait("phones")["url"]
    screen = browser.open(url + "/tv", (1280, 720))
    screen.see("Scan to play")
    assert scanned(screen) == url
    browser.open(url).see("P1's laptop will hold your cards")
    names = "Ana", "<b>Ben</b>", "Cy", "Dev"
    phones = dealt(browser, url, *names)
    assert len({card for phone in phones for card in phone.hand}) == 52
    assert scanned(screen) == url

    doubter = phones[1]
    until_the_turn_of(phones[0], *phones[1:])
    wait_for(lambda: phones[0].take_part() or doubter.may("Doubt"), doubter)
    doubter.doubt()
    screen.see(r"<b>Ben</b>\s+Cheat!")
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


def test_a_phone_keeps_its_seat_through_a_lock_a_reload_back_and_a_second_scan(start, browser):
    url = start("party", "--doubt-time", 2).url
    ana, ben, cy = dealt(browser, url, "Ana", "Ben", "Cy")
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
    again = browser.tab(ana.page.context, url)
    assert again.hand == hand
    ana.see("open in a newer tab")
    ana.tap("Use this tab")
    again.see("open in a newer tab")
    assert (ana.hand, ana.page.url) == (hand, url)
    browser.open(ana.page.url).see("Your name")


def test_a_tap_with_no_wifi_shows_so_and_lands_on_no_later_play(party, start, browser):
    url = start("party", "--bots", 2, "--level", "easy", "--doubt-time", 2).url
    (ana,) = dealt(browser, url, "Ana")
    held = len(ana.hand)
    play_until(lambda: len(ana.hand) < held, ana)
    wait_for(lambda: ana.may("Doubt"), ana)
    party.lan.off(PHONES_HOST)
    ana.button("Doubt").tap(force=True)
    ana.see("did not reach the laptop")
    party.lan.on(PHONES_HOST)
    wait_for(lambda: not ana.shows("cannot be reached"), ana)
    # The lost tap would have come before anything that this page has sent since.
    ana.tap("Laugh")
    ana.see("😂")
    ana.tap("Menu", "Log")
    assert ana.see("You played") and not ana.shows("You doubted")


def test_a_phone_that_missed_the_answer_to_join_gets_in_with_a_second_tap(start, browser):
    laptop = start("party")
    ana = browser.open(laptop.url)
    ana.see("Your name")
    ana.page.evaluate(_LOSE_THE_ANSWER_TO_JOIN)
    ana.ask_for("Ana")
    ana.see("did not reach the laptop")
    laptop.said("Here: Ana")
    ana.tap("Join")
    assert ana.see("you, host")


def test_whoever_types_the_bare_address_is_asked_for_the_code(start, browser):
    code = start("party").url.partition("#")[2]
    for path, welcome in (("", "Your name"), ("tv", "Scan to play")):
        guest = browser.open(ADDRESS + path)
        for typed, answer in (("AAAAAA", "not tonight's code"), (f"{code.lower()} ", welcome)):
            guest.page.get_by_label("Code", exact=True).fill(typed)
            guest.tap("Enter")
            guest.see(answer)
        guest.page.reload()
        guest.see(welcome)


def test_another_browser_gets_a_seat_by_its_words_or_else_waits(start, browser):
    laptop = start("party", *PATIENT)
    ana, ben = dealt(browser, laptop.url, "Ana", "Ben")
    ben.tap("Menu")
    hand, words, old = ben.hand, ben.see(r"seat words are (\w+ \w+)")[1], ben.page.context
    ben.page.close()
    ana.see("asleep")
    rival, other = browser.open(laptop.url), browser.open(laptop.url)
    rival.ask_for("ben")
    rival.tap("Ask for my seat back")
    rival.see("from the next deal. Keep this page open")
    other.ask_for("ben")
    other.page.get_by_label("Seat words").fill(words.title())
    other.tap("Take my seat back")
    assert other.hand == hand
    rival.see("Another browser has that seat")
    browser.tab(old, laptop.url).see("Your name")
    laptop.kill()
    other.see(f"(?s)cannot be reached.*{words}")


def test_a_capture_of_a_whole_game_holds_no_card_name_or_token(party, browser):
    with party.lan.capture(1, party.folder / "capture") as captured:
        laptop = party.run(1, "party", "--max-plays", 6, "--seats", 2, *PATIENT)
        url, names = laptop.wait("phones")["url"], ("Anastasia", "Benedikt")
        screen = browser.open(url + "/tv", (1280, 720))
        phones = [browser.join(url, name) for name in names]
        secrets = [*names, url.partition("#")[2], *phones[0].hand, *phones[1].hand]
        for phone in phones:
            secrets += phone.page.evaluate("[localStorage.token, localStorage.words]")
        play_until(lambda: laptop.all("over"), *phones)
        screen.see("podium")
    traffic = captured()
    events = re.findall(rb"data: ([\w+/]{400})", traffic)
    assert len(events) > 50 and traffic.count(b"POST /send/") > 20
    searched = traffic + b"".join(map(base64.b64decode, events))
    assert [secret for secret in secrets if secret.encode() in searched] == []


def test_picks_send_nothing_of_their_own(start, browser):
    ana, ben = dealt(browser, start("party", *PATIENT).url, "Ana", "Ben")
    until_the_turn_of(ana, ben)
    # With the page's timers stopped there is no beat, so any request would be a pick's own.
    ana.page.evaluate(_STOP_THE_BEAT)
    wait_for(lambda: ana.page.evaluate("held.length"), ana)
    for place in range(3):
        ana.cards.nth(place).tap()
    assert ana.page.evaluate("sizes") == []
    ana.page.evaluate("held.pop()()")
    ana.see("Play three")
    assert ana.page.evaluate("sizes") == [1040]


def test_resume_brings_a_party_back_and_a_latecomer_sits_in_the_rematch(start, browser):
    laptop = start("party", "--max-plays", 4, "--first-to", 2, *PATIENT)
    url = laptop.url
    screen = browser.open(url + "/tv", (1280, 720))
    ana, ben = dealt(browser, url, "Ana", "Ben")
    hands = ana.hand, ben.hand
    laptop.kill()
    ana.see("cannot be reached")
    mistaken = start("party")  # it knows no token, and the pages must not forget theirs
    ana.see("Code")
    mistaken.kill()
    mistaken.wait()
    laptop = start("resume")
    wait_for(lambda: not any(each.shows("cannot be reached") for each in (ana, ben, screen)), ana)
    assert (ana.hand, ben.hand) == hands
    cy = browser.join(url, "Cy")
    cy.see("are in the next one")
    play_until(lambda: ana.may("Rematch") and cy.may("Rematch"), ana, ben)
    ana.tap("Rematch")
    assert cy.hand
    screen.see("Game 2 · First to 2")
    laptop.send_signal(signal.SIGINT)
    assert laptop.wait(30) == 0
    ben.see("The laptop has stopped")
    screen.see("The party has stopped")


def test_a_laptop_resumes_with_its_phones_and_can_stay_on_for_them(start, browser):
    rules = ("--max-plays", 4, *PATIENT)
    laptop = start("host", "--plain", "--phones", "--seats", 3, *rules, ready="give the code")
    url = laptop.url
    ana, ben = (browser.join(url, name) for name in ("Ana", "Ben"))
    laptop.said("Maya's laptop holds")
    assert ana.hand and ben.hand
    laptop.kill()
    laptop = start("resume", "--plain", ready="Your hand")
    laptop.stdin.write(b"quit\nyes\n")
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
    browser.open(url).see("works only once")
    me.tap("Menu", "Leave")
    me.tap("Practise")
    assert me.hand
    me.tap("Menu", "Leave$", "Leave for good", "Quit")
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
    screen.page.mouse.click(100, 100)
    screen.see("Sound on")
    switch.click()
    screen.see("Sound off")
    screen.page.reload()
    screen.see("(?s)Sound off.*Bolt")
