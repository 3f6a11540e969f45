"""Plays at a real party until a doubt, and saves the README's picture of it.

python -m tests.web.picture docs/party.png
"""

import base64
import sys
import time
from contextlib import closing

from tests.benchmarks.network import new_party
from tests.processes import COMMAND
from tests.terminal.driver import Terminal
from tests.terminal.screen.svg import svg
from tests.web.browser import PHONES_HOST, browser_on, wait_for

SIZE = (1540, 1010)
# Each picture's left, top and width. The laptops' game comes first.
PLACES = ((20, 20, 730), (778, 20, 730), (20, 500, 860), (955, 500, 224), (1240, 500, 224))


def composed(pictures):
    tags = (
        f'<img src="data:{kind};base64,{base64.b64encode(data).decode()}"'
        f' style="position: absolute;'
        f" left: {x}px; top: {y}px; width: {width}px; border: 6px solid #222; border-radius: 16px;"
        ' box-shadow: 0 8px 24px #0008">'
        for (kind, data), (x, y, width) in zip(pictures, PLACES, strict=True)
    )
    return f'<body style="margin: 0; background: #f3eee2">{"".join(tags)}'


def laptop(party, host, name):
    home = str(party.folder / name)
    joining = [*party.lan.prefix(host), *COMMAND, "join", "--name", name, "--home", home]
    return closing(Terminal(joining))


def drawn(terminal):
    return "image/svg+xml", svg([(1, terminal.rows)]).encode()


def photographed(phone):
    return "image/png", phone.page.screenshot()


def at_a_claim_and_its_verdict(party, browser):
    url = party.run(1, "party", "--doubt-time", 8, "--name", "Maya").wait("phones")["url"]
    screen = browser.open(url + "/tv", (1280, 720))
    ana, ben = (browser.join(url, name, size=(390, 844)) for name in ("Ana", "Ben"))
    with laptop(party, 2, "Cy") as cy, laptop(party, 3, "Dev") as dev:
        ana.see("(?s)Cy.*Dev|Dev.*Cy")
        ana.tap("Deal")

        def step(_):
            time.sleep(0.4)
            for player in (cy, dev, ben):
                player.take_part()
            ana.let_go()

        wait_for(lambda: ana.has_turn, ana, step=step)
        for place in (0, 4, 8):  # Of three cards so far apart, one is sure to be false.
            ana.cards.nth(place).tap()
        ana.tap("Play")
        ben.see("Ana says")
        time.sleep(2)
        claims = drawn(cy), photographed(ben)
        ben.doubt()
        ana.see("LIE!")
        time.sleep(1.2)
        return [claims[0], drawn(dev), photographed(screen), claims[1], photographed(ana)]


def main(path):
    with new_party() as party, browser_on(party.lan, PHONES_HOST, party.folder) as browser:
        pictures = at_a_claim_and_its_verdict(party, browser)
        page = browser.open("about:blank", SIZE).page
        page.set_content(composed(pictures))
        page.screenshot(path=path)


if __name__ == "__main__":
    main(sys.argv[1])
