"""Real Chromium on a host of a private LAN, with a context for each phone, driven by touch."""

import re
import shutil
import time
from contextlib import contextmanager

from playwright.sync_api import Error, sync_playwright

from tests.processes import PATIENCE_S, until

PHONES_HOST = 9
ADDRESS = "http://10.77.0.1:27184/"
PATIENT = ("--doubt-time", 60)
UPRIGHT = (360, 640)
_QUIET = (
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--no-proxy-server",
)
_MIDDLE_OF_THE_FIRST = """([first]) => {
    const box = first?.getBoundingClientRect();
    return box && [box.x + box.width / 2, box.y + box.height / 2];
}"""


def chromium():
    return shutil.which("chromium") or shutil.which("chromium-browser")


@contextmanager
def browser_on(lan, host, folder, *flags):
    # Chromium abandons whatever it is loading when its network changes.
    until(lambda: lan.has_settled(host), "the browser's network to settle")
    script = folder / f"chromium-{host}"
    script.write_text(f'#!/bin/sh\nexec {" ".join(lan.prefix(host))} {chromium()} "$@"\n')
    script.chmod(0o755)
    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(executable_path=script, args=[*_QUIET, *flags])
        browser = Browser(launched)
        try:
            yield browser
        finally:
            launched.close()
    assert browser.faults == []


class Browser:
    def __init__(self, launched):
        self.launched = launched
        self.faults = []  # what a page threw, or its policy refused

    def open(self, url, size=UPRIGHT, **settings):
        viewport = dict(zip(("width", "height"), size, strict=True))
        settings = {"has_touch": True, **settings}
        return self.tab(self.launched.new_context(viewport=viewport, **settings), url)

    def tab(self, context, url):
        page = context.new_page()
        page.set_default_timeout(PATIENCE_S * 1000 / 3)
        page.on("pageerror", lambda error: self.faults.append(str(error)))
        page.on("console", lambda m: "Security Policy" in m.text and self.faults.append(m.text))
        page.goto(url)
        return Phone(page)

    def join(self, url, name, **settings):
        phone = self.open(url, **settings)
        phone.ask_for(name)
        wait_for(phone.button("Menu").count, phone)
        return phone


class Phone:
    def __init__(self, page):
        self.page = page

    @property
    def text(self):
        return self.page.locator("#root").inner_text()

    @property
    def cards(self):
        return self.page.get_by_role("group", name="Your hand").get_by_role("button")

    @property
    def hand(self):
        wait_for(self.cards.count, self)
        return self.cards.evaluate_all("cards => cards.map((card) => card.ariaLabel)")

    def button(self, name):
        return self.page.get_by_role("button", name=re.compile(f"^{name}"))

    def tap(self, *names):
        for name in names:
            try:
                self.button(name).tap()
            except Error as error:
                raise AssertionError(self.text) from error

    def ask_for(self, name):
        self.see("Your name")
        self.page.get_by_label("Your name").fill(name)
        self.tap("Join")

    def shows(self, pattern):
        return re.search(pattern, self.text)

    def see(self, pattern):
        return wait_for(lambda: self.shows(pattern), self)

    def may(self, name):
        return self._enabled(name).count() > 0

    def _enabled(self, name):
        return self.button(name).and_(self.page.locator('[aria-disabled="false"]'))

    @property
    def has_turn(self):
        return self.page.locator(".your-turn").count() > 0

    @property
    def is_at_the_results(self):
        return self.page.locator(".page.results").count() > 0 and self.may("Rematch")

    def touch(self, locator):
        """Taps where the thing is now, as a finger does, though the table may move on under it."""
        if place := locator.evaluate_all(_MIDDLE_OF_THE_FIRST):
            self.page.touchscreen.tap(*place)

    def take_part(self):
        """Makes whatever move is asked for, and never doubts."""
        if not self.has_turn:
            self.let_go()
        elif not self.cards.and_(self.page.locator('[aria-pressed="true"]')).count():
            self.touch(self.cards)
        elif self.may("Play"):
            self.touch(self.button("Play"))
        else:
            self.touch(self.page.get_by_role("radio"))

    def let_go(self):
        self.touch(self._enabled("Let it go"))

    def doubt(self):
        """A claim that has only just been made cannot be doubted yet, so this taps until it can."""
        shouts = self.page.locator(".shout")
        wait_for(shouts.count, self, step=lambda phone: phone.touch(phone.button("Doubt")))


def wait_for(check, *phones, step=lambda phone: None):
    give_up_at = time.monotonic() + PATIENCE_S
    while not (found := check()):
        assert time.monotonic() < give_up_at, "\n\n".join(phone.text for phone in phones)
        for phone in phones:
            step(phone)
        phones[0].page.wait_for_timeout(30)
    return found


def play_until(check, *phones):
    return wait_for(check, *phones, step=Phone.take_part)


def until_the_turn_of(phone, *others):
    def step(each):
        each.let_go() if each is phone else each.take_part()

    wait_for(lambda: phone.has_turn, phone, *others, step=step)


def dealt(browser, url, *names):
    phones = [browser.join(url, name) for name in names]
    phones[0].see(names[-1])
    phones[0].tap("Deal")
    assert all(phone.hand for phone in phones)
    return phones
