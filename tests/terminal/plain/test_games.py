"""Real games in plain mode, by typed lines."""

import os
import queue
import re
import signal
import subprocess
import threading
from contextlib import suppress

import pytest

from tests.terminal.driver import DEADLINE_S, command, unique_name


class Typist:
    def __init__(self, home, *arguments):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        self.process = subprocess.Popen(command(home, *arguments), encoding="utf-8", **pipes)
        self.heard = []
        self._lines = queue.SimpleQueue()
        threading.Thread(target=self._read, daemon=True).start()

    def _read(self):
        for line in self.process.stdout:
            self._lines.put(line.rstrip("\n"))
        self._lines.put(None)

    def type(self, line):
        print(line, file=self.process.stdin, flush=True)

    def hear(self, pattern):
        with suppress(queue.Empty):
            while (line := self._lines.get(timeout=DEADLINE_S)) is not None:
                self.heard.append(line)
                if found := re.search(pattern, line):
                    return found
        pytest.fail(f"Never heard {pattern!r}:\n" + "\n".join(self.heard[-30:]))

    def refused(self, line, cause):
        self.type(line)
        self.hear(cause)

    def first_card(self):
        hand = next(line for line in reversed(self.heard) if line.startswith("Your hand"))
        return re.search(r": (\w+)", hand)[1]


@pytest.fixture
def typist(tmp_path):
    started = []

    def start(*arguments, home="home"):
        started.append(Typist(tmp_path / home, *arguments))
        return started[-1]

    yield start
    for each in started:
        each.process.kill()
        each.process.wait()
        assert not any("Traceback" in line or "\x1b" in line for line in each.heard)


@pytest.mark.long
def test_a_whole_game_from_the_first_menu_to_the_replay(typist):
    me = typist("--pace", 0)
    me.hear("What is your name")
    me.refused("\u200b", "at least one visible character")
    me.type("Ana")
    me.hear("may use the local network")
    me.refused("dance", "'dance' is not a command")
    me.refused("99", "There is no table 99")
    me.refused("replay 1", "There is no game 1")
    me.type("host")
    me.hear("starts the game")
    me.refused("deal", "needs 2")
    me.refused("bot genius", "level is easy or normal or expert, not 'genius'")
    me.refused("remove 7", "from 1 to 1")
    me.refused("set max-cards 0", "from 1 to 104")
    me.refused("set trumps on", "no rule called 'trumps'")
    for line in ("bot easy", "bot easy", "set max-plays 24", "set sequence flexible", "deal"):
        me.type(line)

    turns = 0
    prompts = "^(Doubt|Your turn: play any|Your turn|Game over)"
    while (asked := me.hear(prompts)[1]) != "Game over":
        if not asked.startswith("Your turn"):
            has_doubted = any(line.startswith("You doubted") for line in me.heard)
            me.type("d" if asked == "Doubt" and not has_doubted else "")
            continue
        if turns == 0:
            me.refused("banana", "neither a card nor a command")
            me.refused("skip", "does not allow skipping")
            me.refused("drop", "Nobody is away")
            me.refused("quit", "Leave the game")
            me.refused("no", "You stay")
        turns += 1
        me.type(me.first_card().lower() + " as tens" * asked.endswith("any"))
    assert any(re.match(r"You doubted .*(LIE|TRUE)!", line) for line in me.heard)

    me.hear("^3rd: ")
    me.hear("The record is")
    me.refused("open", "open already")
    results = "\n".join(me.heard).partition("Game over")[2]
    assert "the rank rises" not in results
    me.type("replay")
    me.hear("All proofs checked")
    me.type("all")
    me.hear("Ana played .* Really")
    me.hear("rematch")
    me.type("rematch")
    me.hear("^Game 2")
    me.process.stdin.close()
    assert me.process.wait(DEADLINE_S) == 0

    # The lobby's rules were remembered, and the record is listed.
    again = typist()
    again.type("games")
    again.hear("Game 1: .*Ana")
    again.type("host")
    again.hear("After play 24")


@pytest.mark.long
def test_a_guest_is_admitted_and_later_voted_out(typist):
    host = typist("host", "--table", unique_name(), "--private", "--bots", 2, "--pace", 0)
    address = host.hear(r"p2pdoubt join ([\d.:]+)")[1]
    guest = typist("join", address, "--name", "Ben", home="guest")
    guest.hear("to let you in")
    host.hear("Ben asks to join")
    host.type("yes")
    guest.hear(r"Ben \(you\)")
    guest.refused("deal", "Only the host")
    host.type("deal")
    guest.hear("Your hand")
    host.refused("drop", "Nobody is away")
    host.refused("yes", "Nothing was asked")
    guest.process.kill()
    host.hear("Ben is away")
    host.type("drop")
    host.hear("Go on without them")
    host.type("yes")
    host.hear("The game goes on without Ben")


@pytest.mark.long
def test_closing_the_terminal_keeps_the_seat(tmp_path, typist):
    keys, device = os.openpty()
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), device)
    with subprocess.Popen(command(tmp_path / "home", "solo", "--plain"), **streams) as game:
        os.close(device)
        shown = b""
        while b"Your hand" not in shown:
            shown += os.read(keys, 4096)
        os.close(keys)
        game.wait(DEADLINE_S)
    typist("resume").hear("Your hand")


@pytest.mark.long
def test_an_unattended_game_outlives_its_input(tmp_path):
    arguments = ("solo", "--auto", "easy", "--pace", 0, "--max-plays", 6)
    done = subprocess.run(
        command(tmp_path, *arguments), input="", capture_output=True, text=True, timeout=DEADLINE_S
    )
    assert (done.returncode, done.stderr) == (0, "")
    assert "Game over." in done.stdout
    record = re.search("The record is (.*)", done.stdout)[1]
    replay = subprocess.run(
        command(tmp_path, "replay", record), input="\n\nback\n", capture_output=True, text=True
    )
    assert re.findall(r"^(\d+)\. ", replay.stdout, re.MULTILINE)[:5] == ["1", "2", "1", "2", "3"]


@pytest.mark.long
def test_a_dumb_terminal_gets_plain_mode_and_ctrl_c_asks(launch):
    me = launch("Ana", "host", "--table", unique_name(), "--bots", 2, "--seats", 3, TERM="dumb")
    me.see(r"Your hand \(")
    me.resize(40, 24)
    me.press("help\r")
    me.see('\n"repeat" says the question again, and +\n"log" the latest')
    me.process.send_signal(signal.SIGINT)
    me.see("Leave the game")
    me.press("bot\r")
    me.see("A bot is playing your seat")
    me.press("quit\r")
    me.see("(?s)A bot is playing your seat.*Leave the game")
    me.press("yes\r")
    assert me.exit_status() == 0
    assert b"\x1b" not in me.output


@pytest.mark.long
def test_an_automatic_host_deals_when_its_input_has_ended(typist):
    me = typist("host", "--auto", "easy", "--bots", 2, "--pace", 0, "--max-plays", 1)
    me.process.stdin.close()
    me.hear("After play 1, fewest")
    assert me.process.wait(DEADLINE_S) == 0


def test_a_partys_advice_is_folded_between_words(launch):
    # The window is tall, or the QR code that follows would scroll the advice out of it.
    laptop = launch("Ana", "party", "--web-port", 0, size=(80, 60), BROWSER="true")
    laptop.see("Ctrl-C ends the party")
    assert laptop.shows(r"\sCamera\s+app\.")
    assert all(line.endswith(" ") for line in laptop.text.splitlines())


@pytest.mark.long
def test_the_lesson_is_won_by_typing_what_its_tips_say(typist):
    me = typist("lesson", "--name", "Ana")
    tips = r"Type ([\w ]+), then Enter\.$|Type (d)\.$|Press Enter\.$|^Game over"
    while (tip := me.hear(tips))[0] != "Game over":
        me.type(tip[1] or tip[2] or "")
    assert me.heard[-1] == "Game over. You win!"
    assert not [line for line in me.heard if "Too late" in line]
    me.type("quit")
    assert me.process.wait(DEADLINE_S) == 0
