"""The page's weight and speed, and what phones cost a laptop: `python -m tests.benchmarks.phones`.

Needs root, iproute2 and Chromium, which runs without its JIT, as an iPhone does on plain http.
"""

import itertools
import statistics
import time
from contextlib import closing, contextmanager

from tests.benchmarks.network import new_party, report
from tests.processes import Party, cpu_s
from tests.web.browser import PHONES_HOST, browser_on, until_the_turn_of, wait_for
from tests.web.client import Client

PLAYS = 40
IDLE_FOR_S = 30
_SENT_BYTES = (
    "() => performance.getEntries().reduce((sum, each) => sum + (each.transferSize ?? 0), 0)"
)
_WATCH = """() => {
    window.seen = {};
    addEventListener("click", () => (seen.tap = Date.now()), true);
    new MutationObserver(() => {
        const play = document.querySelector(".felt.claim .words");
        if (play && play !== seen.play) [seen.play, seen.at] = [play, Date.now()];
    }).observe(document.body, { childList: true, subtree: true });
}"""
_TIME_THE_FRAMES = """() => {
    window.frames_ms = [];
    window.timer?.stop();
    let [last, isRunning] = [performance.now(), true];
    window.timer = { stop: () => (isRunning = false) };
    requestAnimationFrame(function frame(now) {
        if (!isRunning) return;
        frames_ms.push(now - last);
        last = now;
        requestAnimationFrame(frame);
    });
}"""
_SLOWDOWN = 4
_PILE = 40


@contextmanager
def _party_and_browser(*flags):
    with (
        new_party() as party,
        browser_on(party.lan, PHONES_HOST, party.folder, "--js-flags=--jitless") as browser,
    ):
        yield party.run(1, "party", *flags).wait("phones")["url"], browser


def page():
    with _party_and_browser() as (url, browser):
        loads = []
        for _ in range(5):
            phone = browser.open(url)
            phone.button("Join").wait_for()
            loads.append(phone.page.evaluate("performance.now()") / 1000)
            sent = phone.page.evaluate(_SENT_BYTES)
            phone.page.context.close()
        print(f"the page: {sent / 1000:.0f} KB as sent")
        report("the page is usable", loads)


def taps(count):
    """Real phones have a processor each, but these share the laptop's."""
    flags = "--hand-size", PLAYS // count + 3, "--doubt-time", 60
    with _party_and_browser(*flags) as (url, browser):
        phones = [browser.join(url, f"P{n}") for n in range(count)]
        phones[0].tap("Deal")
        until_the_turn_of(*phones)
        for phone in phones:
            phone.page.evaluate(_WATCH)
        seconds = [tap_s(phones, n % count) for n in range(PLAYS)]
        report(f"a tap reaches all {count} screens", seconds)


def tap_s(phones, turn):
    player = phones[turn]
    wait_for(lambda: player.has_turn, *phones, step=lambda phone: phone.let_go())
    player.cards.first.tap()
    time.sleep(0.3)
    player.tap("Play")
    time.sleep(0.5)
    shown_at = max(phone.page.evaluate("seen.at") for phone in phones)
    return (shown_at - player.page.evaluate("seen.tap")) / 1000


def frames():
    """One slowed phone, against a rival with no browser, through a deal, a reveal and a pick-up."""
    with new_party() as party:
        flags = "--table", party.table, "--decks", 2, "--hand-size", 30, "--doubt-time", 60
        url = party.run(1, "party", *flags).wait("phones")["url"]
        with browser_on(party.lan, PHONES_HOST, party.folder) as browser:
            phone = browser.join(url, "Ana", size=(390, 844))
            rival = party.join(2, "--name", "Ben")
            slowing = phone.page.context.new_cdp_session(phone.page)
            slowing.send("Emulation.setCPUThrottlingRate", {"rate": _SLOWDOWN})
            phone.see("Ben")
            phone.tap("Deal")
            _report_frames("a deal", phone, seconds=5)
            last_play = _build_a_pile_that_ends_in_a_lie(phone, rival)
            rival.send({"do": "doubt", "play": last_play})
            _report_frames("a reveal", phone, seconds=3)
            _report_frames("a pick-up", phone, seconds=2.5)
            print(f"it took {rival.wait('picked_up')['count']} cards")


def _build_a_pile_that_ends_in_a_lie(phone, rival):
    """Each lays five cards a turn. Gives the number of the phone's last play."""
    rival_leads = rival.wait("start")["dealer"] != rival.seat
    rivals_turns = 0
    for play in itertools.count(1):
        if (play % 2 == 1) == rival_leads:
            rivals_turns += 1
            rival.wait("turn", count=rivals_turns)
            rival.send({"do": "play", "cards": rival.hand[:5]})
            continue
        until_the_turn_of(phone)
        for place in range(5):
            phone.cards.nth(2 * place).tap()
        phone.tap("Play")
        rival.wait("played", play=play)
        if 5 * play >= _PILE:
            time.sleep(1)
            return play
        rival.send({"do": "pass", "play": play})


def _report_frames(what, phone, seconds):
    phone.page.evaluate(_TIME_THE_FRAMES)
    time.sleep(seconds)
    report(f"a frame of {what}", [ms / 1000 for ms in phone.page.evaluate("frames_ms.slice(1)")])


def taps_without_a_browser():
    """The laptop's share, since four browsers on the same cores take most of the time."""
    with new_party() as party, closing(Party(party.folder)) as friends:
        flags = "--web-port", 0, "--seats", 4, "--hand-size", 13, "--doubt-time", 60
        url = friends.run(1, "party", *flags).wait("phones")["url"]
        phones, seconds = [Client.join(url, f"P{n}") for n in range(4)], []
        for play in range(1, PLAYS + 1):
            while not (player := next(filter(_has_turn, phones), None)):
                for phone in (phone for phone in phones if phone.may("let_go")):
                    phone.tap("let_go")
                time.sleep(0.2)
            began = time.monotonic()
            player.take_part()
            time.sleep(0.2)
            seconds.append(max(_seen_at(phone, play) for phone in phones) - began)
        report("a tap's state reaches all 4 pages", seconds)


def _has_turn(phone):
    return phone.state["felt"] and phone.state["felt"]["my_turn"]


def _seen_at(phone, play):
    claims = ((state["felt"] and state["felt"]["claim"], state["at"]) for state in phone.states)
    return next(at for claim, at in claims if claim and claim["play"] == play)


def deal_of_phones(friends):
    laptop = friends.run(1, "party", "--web-port", 0)
    phones = [Client.join(laptop.wait("phones")["url"], f"P{n}") for n in range(10)]
    phones[0].until(lambda state: len(state["lobby"]["seats"]) == 10)
    before = cpu_s(laptop.popen)
    phones[0].tap("deal")
    for phone in phones:
        phone.until(lambda state: state["hand"] and not state["felt"]["shuffle"])
    return cpu_s(laptop.popen) - before, laptop.peak_memory_mb()


def deal_of_bots(friends):
    """All of its CPU, from the command to its hand."""
    laptop = friends.run(1, "solo", "--bots", 9, "--pace", 30)
    laptop.wait("hand")
    return cpu_s(laptop.popen), laptop.peak_memory_mb()


def idle_lobby():
    with new_party() as party, closing(Party(party.folder)) as friends:
        laptop = friends.run(1, "party", "--web-port", 0)
        phones = [Client.join(laptop.wait("phones")["url"], f"P{n}") for n in range(10)]
        phones[0].until(lambda state: len(state["lobby"]["seats"]) == 10)
        before, began = cpu_s(laptop.popen), time.monotonic()
        while (seconds := time.monotonic() - began) < IDLE_FOR_S:
            for phone in phones:
                phone.say_i_am_here()
            time.sleep(0.05)
        share = (cpu_s(laptop.popen) - before) / seconds
        print(f"ten phones idle in a lobby: {share:.1%} of a core")


def ten_seats():
    for deal in (deal_of_phones, deal_of_bots):
        runs = []
        for _ in range(3):
            with new_party() as party:
                friends = Party(party.folder)  # on loopback, where the clients can reach it
                runs.append(deal(friends))
                friends.close()
        seconds, megabytes = map(statistics.median, zip(*runs, strict=True))
        print(f"{deal.__name__}: {seconds:.2f} s of CPU, {megabytes:.0f} MB", flush=True)


if __name__ == "__main__":
    page()
    taps(2)
    taps(4)
    frames()
    taps_without_a_browser()
    ten_seats()
    idle_lobby()
