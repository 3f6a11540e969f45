"""Real Chromium on a host of a private LAN, with a context for each phone, driven by touch."""

import re
import shutil
import time
from contextlib import contextmanager, suppress

from playwright.sync_api import Error, sync_playwright

from tests.processes import PATIENCE_S

PHONES_HOST = 9
UPRIGHT = (360, 640)
_QUIET = (
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--no-proxy-server",
)
_ANY_HIDDEN = """(all) => all.some((each) => {
    const { x, y, width, height } = each.getBoundingClientRect();
    return !each.contains(document.elementFromPoint(x + width / 2, y + height / 2));
})"""


def chromium():
    return shutil.which("chromium") or shutil.which("chromium-browser")


@contextmanager
def browser_on(lan, host, folder, *flags):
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
        settings = {"has_touch": True, "color_scheme": "dark", **settings}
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
        self.cards.first.wait_for()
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
        self.page.get_by_label("Your name").fill(name)
        self.tap("Join")

    def shows(self, pattern):
        return re.search(pattern, self.text)

    def see(self, pattern):
        return wait_for(lambda: self.shows(pattern), self)

    def may(self, name):
        button = self.button(name).and_(self.page.locator('[aria-disabled="false"]'))
        return button.count() > 0

    @property
    def has_turn(self):
        return self.page.locator(".your-turn").count() > 0

    @property
    def is_at_the_results(self):
        return self.page.locator(".page.results").count() > 0 and self.may("Rematch")

    def take_part(self):
        """Makes whatever move is asked for. The table may move on under the finger."""
        with suppress(Error):
            if self.has_turn:
                if not self.cards.and_(self.page.locator('[aria-pressed="true"]')).count():
                    self.cards.first.tap(timeout=1000)
                if (ranks := self.page.get_by_role("radio")).count():
                    ranks.first.tap(timeout=1000)
                self.button("Play").tap(timeout=1000)
        self.let_go()

    def let_go(self):
        with suppress(Error):
            if self.may("Let it go"):
                self.button("Let it go").tap(timeout=300)

    def scrolls(self):
        """Whether any card or button of a turn is out of sight."""
        return self.page.locator(".held, .moves button, .seat").evaluate_all(_ANY_HIDDEN)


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
