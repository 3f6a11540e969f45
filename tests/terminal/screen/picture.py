"""Plays real games against bots, and saves the end of one as the README's moving picture.

python -m tests.terminal.screen.picture docs/table.svg
"""

import re
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

from tests.terminal.driver import ENTER, TAB, Terminal, command
from tests.terminal.screen.svg import svg

GAME = ("solo", "--bots", 3, "--level", "easy", "--hand-size", 6, "--name", "Ana", "--pace", 1)
SIZE = (112, 36)
LONGEST_GAME_S = 70
FILM_S = 32
RESULTS_S = 6.3  # the winner, and the first moment of the reel
LONGEST_FRAME_S = 3
NUMBERS = ("ONE", "TWO", "THREE", "FOUR")


class Camera:
    def __init__(self, terminal):
        self.terminal = terminal
        self.shots = []  # when each picture appeared, and its rows

    def roll(self, seconds):
        stop_at = time.monotonic() + seconds
        while time.monotonic() < stop_at:
            received = len(self.terminal.output)
            time.sleep(0.04)
            # A screen that is still being drawn would be torn.
            if len(self.terminal.output) == received:
                rows = self.terminal.rows
                if not self.shots or rows != self.shots[-1][1]:
                    self.shots.append((time.monotonic(), rows))

    def press(self, keys, seconds):
        self.terminal.press(keys)
        self.roll(seconds)

    def frames(self):
        ends = [at for at, _ in self.shots[1:]] + [time.monotonic()]
        shots = zip(self.shots, ends, strict=True)
        kept = ((end - at, rows) for (at, rows), end in shots if at > ends[-1] - FILM_S)
        return [(min(seconds, LONGEST_FRAME_S), rows) for seconds, rows in kept]


def smells_a_lie(text):
    claimed, held = re.search(r"says: (\w+)", text), re.search(r"You hold (\d)", text)
    count = NUMBERS.index(claimed[1]) + 1 if claimed else 0
    return "Doubt now" in text or count + int(held[1] if held else 0) >= 3


def take_part(camera):
    """At a person's pace: the true cards if there are any, and otherwise one or two others."""
    me = camera.terminal
    if me.shows("YOUR TURN"):
        camera.roll(0.7)
        if me.shows("Tab picks"):
            camera.press(TAB, 1.2)
        else:
            first, *others = re.findall(r"▏(\w+)", me.text.partition("Your hand")[2])
            camera.press(first, 0.4)
            camera.press("".join(others[-1:]), 1.2)
        camera.press(ENTER, 0.3)
    elif me.shows("Space +let it go"):
        camera.roll(1.1)
        camera.press("d" if smells_a_lie(me.text) else " ", 0.3)
    else:
        camera.roll(0.1)


def film(me):
    """The last frames of a game, or None unless I lie, catch a liar and win in them."""
    me.see("Your hand")
    camera, stop_at = Camera(me), time.monotonic() + LONGEST_GAME_S
    while not me.shows("Places"):
        if time.monotonic() > stop_at:
            return None
        take_part(camera)
    camera.roll(RESULTS_S)
    frames = camera.frames()
    text = "\n".join("".join(char.data for char in row) for _, rows in frames for row in rows)
    wanted = (r"\(a lie\)", "You doubted .* LIE!", "You win!")
    return frames if all(re.search(moment, text) for moment in wanted) else None


def main(path):
    frames = None
    while frames is None:
        with (
            tempfile.TemporaryDirectory() as home,
            closing(Terminal(command(home, *GAME), SIZE)) as me,
        ):
            frames = film(me)
    Path(path).write_text(svg(frames), encoding="utf-8")


if __name__ == "__main__":
    main(sys.argv[1])
