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

SIZE = (1500, 860)
# Each picture's left, top and width.
PLACES = ((20, 20, 900), (290, 440, 600), (945, 170, 260), (1222, 170, 260))


def composed(pictures):
    tags = (
        f'<img src="data:{kind};base64,{base64.b64encode(data).decode()}"'
        f' style="position: absolute;'
        f" left: {x}px; top: {y}px; width: {width}px; border: 6px solid #222; border-radius: 16px;"
        ' box-shadow: 0 8px 24px #0008">'
        for (kind, data), (x, y, width) in zip(pictures, PLACES, strict=True)
    )
    return f'<body style="margin: 0; background: #e9e2d0">{"".join(tags)}'


def at_a_verdict(party, browser):
    url = party.run(1, "party", "--doubt-time", 60, "--pace", 1).wait("phones")["url"]
    screen = browser.open(url + "/tv", (1280, 720))
    phones = [browser.join(url, "Ana"), browser.join(url, "Ben", color_scheme="light")]
    home = str(party.folder / "laptop")
    joining = [*party.lan.prefix(2), *COMMAND, "join", "--name", "Cy", "--home", home]
    with closing(Terminal(joining)) as laptop:
        phones[0].see("Cy")
        for level in ("normal", "easy"):
            phones[0].tap(f"Add a bot: {level}")
        phones[0].tap("Deal")

        def step(phone):
            laptop.take_part()
            time.sleep(0.2)
            if not may_doubt():
                phone.take_part()

        def may_doubt():
            return phones[1].shows("Ana says")

        wait_for(may_doubt, *phones, step=step)
        time.sleep(0.8)
        asked = phones[1].page.screenshot()
        phones[1].tap("Doubt")
        phones[0].see("LIE!|TRUE!")
        time.sleep(0.4)
        return [
            ("image/png", screen.page.screenshot()),
            ("image/svg+xml", svg([(1, laptop.rows)]).encode()),
            ("image/png", asked),
            ("image/png", phones[0].page.screenshot()),
        ]


def main(path):
    with new_party() as party, browser_on(party.lan, PHONES_HOST, party.folder) as browser:
        pictures = at_a_verdict(party, browser)
        page = browser.open("about:blank", SIZE).page
        page.set_content(composed(pictures))
        page.screenshot(path=path)


if __name__ == "__main__":
    main(sys.argv[1])
