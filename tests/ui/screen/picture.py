"""Plays a real game against bots, and saves one moment of it as the README's picture.

python -m tests.ui.picture docs/table.svg
"""

import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

from tests.ui.driver import ESCAPE, TAB, Terminal, command, play_until
from tests.ui.screen.svg import svg

# Someone was just caught, the next claim is down, and it is my play after it.
MOMENT = (r" LIE!  \w+ takes", r"says: (TWO|THREE|FOUR) ", "You are next", "I doubt it!   ")


def catch_the_moment(me):
    """None if the game ends first."""

    def is_the_moment():
        return all(map(me.shows, MOMENT))

    def arrived():
        if me.shows("says: .*") and me.shows("doubted"):
            time.sleep(0.6)  # for the cards to turn over
        return me.shows("Places") or is_the_moment()

    try:
        play_until(arrived, me)
    except AssertionError:
        return None
    if not is_the_moment():
        return None
    me.press(ESCAPE)
    time.sleep(0.2)
    last_rank = me.see(r"▏(\w+) *\n.*▏[♠♥♦♣] *\n(.*\n){5}.*pick  Enter")[1]
    me.press(TAB + last_rank)
    me.see("Enter plays")
    time.sleep(0.2)
    return me.rows


def main(path):
    rows = None
    while rows is None:
        with tempfile.TemporaryDirectory() as home:
            game = command(home, "solo", "--bots", 4, "--name", "Ana", "--pace", 0.05)
            with closing(Terminal(game, (120, 40))) as me:
                rows = catch_the_moment(me)
    Path(path).write_text(svg(rows), encoding="utf-8")


if __name__ == "__main__":
    main(sys.argv[1])
