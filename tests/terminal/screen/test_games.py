"""Real games, through the real screen."""

import re
import signal
import socket
import sys
import time
from contextlib import closing

import pytest

from p2pdoubt.session.words.rule_menu import SETTINGS
from p2pdoubt.terminal.screen.toolkit.stray_keys import HOLD_S
from tests.terminal.driver import (
    A_PLAY,
    CTRL_C,
    DOWN,
    END,
    ENTER,
    ESCAPE,
    LEFT,
    RIGHT,
    TAB,
    UP,
    Terminal,
    command,
    play_until,
    unique_name,
    wait_until,
)

NO_PAUSES = ("--pace", 0)
# The length and the two settings come before the house rules in the menu.
MOST_CARDS = [setting.flag for setting in SETTINGS].index("max-cards") + 3


def skip_the_show(host):
    def has_ended():
        if host.shows("skip ahead"):
            host.press(" ")
            time.sleep(2 * HOLD_S)  # Two presses any closer would count as one.
        return host.shows("Places")

    wait_until(has_ended, host)


def towards_a_doubt(doubter):
    """Makes one move, and says whether the doubt has been made."""
    if doubter.shows("You doubted"):
        return True
    if doubter.shows("D +(I doubt it!|doubt)"):
        doubter.press("d")
    elif doubter.shows("Your turn"):
        doubter.press(A_PLAY)
    return False


@pytest.mark.long
@pytest.mark.parametrize("size", [(80, 24), (120, 40)], ids=["80x24", "120x40"])
def test_an_evening_from_lobby_to_rematch(launch, size):
    rules = ("--max-plays", 12, "--doubt-time", 30)
    ana = launch("Ana", "host", "--table", unique_name(), *rules, *NO_PAUSES, size=size)
    ana.see("may use the local network")
    address = ana.see(r"p2pdoubt join (127\.0\.0\.1:\d+)")[1]
    ana.press(ENTER)
    ana.see("A game needs 2 players")
    ben = launch("Ben", "join", address, size=size)
    ben.see("Players: 2")
    ben.press("/deal, dude" + ENTER)
    ana.see('Ben says: "deal, dude"')
    ben.press("b")
    ben.see("Only the host, Ana, can do that")
    cy = launch("Cy", "join", address, size=size)
    ana.see("Players: 3")
    ana.press("b")
    ben.see("normal bot")
    ana.press(LEFT)
    ana.see("4 Ana")
    ana.press(RIGHT)
    ana.see("1 Ana")
    ana.press(DOWN * 3 + "x")
    ben.see("Players: 3")
    ana.press(TAB + DOWN * MOST_CARDS + "2")
    ana.see("The most cards in one play")
    ben.see("most cards in a play is 2")
    ana.press(TAB + ENTER)

    ben.see(r"Your hand +1[78] cards")
    for terminal in (ana, ben):
        terminal.press("?" + END)
    ben.see(ana.see(r"should show: (\w+-\w+-\w+-\w+)")[1])
    for terminal in (ana, ben):
        terminal.press("?")
    play_until(lambda: towards_a_doubt(ana), ben, cy)
    taker, taken = ben.see(r"(\w+) takes? (\d+) card").groups()
    picker = {"Ana": ana, "You": ben, "Cy": cy}[taker]
    picker.see(f"You take {taken} card")

    cy.process.kill()
    ana.see(r"away 0:\d\d")
    ben.see(r"away 0:\d\d")
    ana.press("x")
    ana.see("Cy is away. Go on without them")
    ana.press("y")
    ben.see("Cy is away. Go on without them")
    ben.press("y")
    ana.see("The game goes on without Cy")

    play_until(lambda: ana.shows("I figures") and ben.shows("I figures"), ana, ben)
    ben.see(r"★ (You win|Ana wins)! ★")
    skip_the_show(ana)
    ben.see("Places")
    ana.see(r"3rd Cy +left")
    ana.see(r"(You win|Ben wins)!")
    ana.see("12 plays, 1 doubt")
    ana.see("Hands stay closed: Cy may still be playing")

    ben.press("v")
    ben.see(r" 1/\d+ +All proofs checked")
    ben.press(DOWN)
    ben.see("Ana doubted")
    ben.press(END)
    last = int(ben.see(r" (\d+)/\1 ")[1])
    ben.press(LEFT)
    ben.see(f" {last - 1}/{last} ")
    ben.press(ESCAPE)

    ana.press(TAB + "b")
    ana.see("Players: 3")
    ana.press("r")
    ben.see("The next deal starts in")
    ben.press("r")
    for terminal in (ana, ben):
        terminal.see("Game 2")
        terminal.see(r"Your hand +1\d cards")

    ben.press(CTRL_C)
    ben.see("Leave the game")
    ben.press("y")
    ben.see("(?i)podium")
    ben.press(ENTER)
    assert ben.exit_status() == 0
    ana.see("The game goes on without Ben")


@pytest.mark.long
def test_a_game_is_played_to_its_end_by_keys(launch):
    me = launch("Ana", "solo", "--bots", 2, "--level", "easy", "--hand-size", 6, *NO_PAUSES)
    me.see("Your hand")
    assert not me.shows(r"local network|\w+-\w+-\w+-\w+")
    play_until(lambda: me.shows("I figures"), me)
    skip_the_show(me)
    me.see(r"1st \w+ ★1 +out")
    assert b"\x1b]2;Your turn - I Doubt It" in me.output
    assert b"\a" in re.sub(rb"\x1b\]2;[^\a]*\a", b"", me.output)
    me.press(ESCAPE)
    me.see("Leave the table")
    me.press("y")
    assert me.exit_status() == 0
    assert me.modes == me.modes_at_start


@pytest.mark.long
def test_a_rank_is_named_and_a_bot_takes_over_and_gives_back(launch):
    me = launch("Ana", "solo", "--sequence", "flexible", "--decks", 2, "--pace", 0.2)

    def doubt_when_next():
        text = me.text
        if "You play next" in text or re.search("(?s)Your turn.*D doubt", text):
            me.press("d")
        elif "Space let it go" in text:
            me.press(" ")
        elif re.search("Your turn +Play (?!ANY)", text):
            me.press(A_PLAY)
            me.see_no("Your turn +Play (?!ANY)")
        return "Play ANY RANK" in text

    wait_until(doubt_when_next, me)
    me.press(RIGHT + UP + "n")
    me.see("A rank's key changes it")
    me.press("j" + ENTER + "l")
    me.see(r"You played \w+ Jack")
    me.press("l" + CTRL_C + "b")
    me.see("A bot is playing your seat")
    me.press("b")
    me.see_no("A bot is playing your seat")


@pytest.mark.long
def test_a_newcomer_finds_a_private_table(launch):
    table = unique_name()
    host = launch("Ana", "host", "--table", table, "--private", "--bots", 1, *NO_PAUSES)
    ben = launch("Ben")
    ben.see("What is your name")
    ben.press(" " + ENTER)
    ben.see("at least one visible character")
    ben.press("<b>B&n" + ENTER)
    ben.see("may use the local")
    ben.press(ENTER)
    ben.click(f"Join {table}")
    host.see("<b>B&n asks to join")
    host.press("n")
    ben.see("Open a table")
    ben.press("a127.0.0.1:99999" + ENTER)
    ben.see("99999")
    ben.click(f"Join {table}")
    host.see("asks to join")
    time.sleep(HOLD_S)  # Two answers any closer would be taken for a word.
    host.press("y")
    ben.see("Players: 3")
    ben.press(ESCAPE)
    ben.see("Open a table")
    ben.press("g")
    ben.see("No game has been played")
    ben.press(CTRL_C + CTRL_C)
    assert ben.exit_status() == 0


@pytest.mark.long
def test_a_spectator_sees_the_game_and_no_hand(launch):
    host = launch("Ana", "host", "--table", unique_name(), "--bots", 2, *NO_PAUSES)
    address = host.see(r"p2pdoubt join ([\d.:]+)")[1]
    host.press(ENTER)
    play_until(lambda: host.shows("You played"), host)
    watcher = launch("Wu", "watch", address)
    watcher.see("You are watching")
    watcher.press("l")
    watcher.see("Ana played")
    watcher.press(ESCAPE)
    watcher.see("You are watching")
    watcher.press("\x04")
    watcher.see("A spectator cannot doubt")
    assert not watcher.shows("Your hand")
    watcher.press(CTRL_C)
    assert watcher.exit_status() == 0


@pytest.mark.long
def test_a_latecomer_watches_and_is_dealt_into_the_next_game(launch):
    host = launch(
        "Ana", "host", "--table", unique_name(), "--bots", 2, "--max-plays", 4, *NO_PAUSES
    )
    address = host.see(r"p2pdoubt join ([\d.:]+)")[1]
    host.see("Players: 3")
    host.press(ENTER)
    host.see("Your hand")
    ben = launch("Ben", "watch", address)
    ben.see("You are watching")
    play_until(lambda: host.shows("I figures"), host)
    ben.see("with a seat for me")
    ben.press("r")
    ben.see("You are ready|Game 2")
    host.press("r")
    ben.see("Game 2")
    ben.see(r"Your hand +13 cards")


@pytest.mark.long
def test_a_stopped_game_redraws_and_a_terminated_one_is_offered_first(launch):
    first = launch("Ana", "host", "--table", unique_name(), "--bots", 2, "--seats", 3, "--pace", 30)
    held = first.see(r"Your hand +\d+ cards")[0]
    first.stop_and_continue()
    first.see(held)
    first.press("?")
    first.see("How to play")
    first.process.send_signal(signal.SIGTERM)
    first.exit_status()
    assert first.modes == first.modes_at_start
    for switch_on, switch_off in (b"?1049h", b"?1049l"), (b"?1000h", b"?1000l"), (b"?25l", b"?25h"):
        assert first.output.rindex(switch_on) < first.output.rindex(switch_off)

    again = launch("Ana")
    again.see("What is your name|Go back to your game")
    if again.shows("What is your name"):
        again.press("Ana" + ENTER)
    again.see("► R +Go back to your game")
    again.press(ENTER)
    again.see(held)


@pytest.mark.long
def test_ascii_without_colour_and_picks_survive_a_resize(launch):
    me = launch("Ana", "solo", "--pace", 30, NO_COLOR="1", PYTHONIOENCODING="ascii")
    me.see("Your hand")
    me.press(RIGHT + UP)
    picked = me.see(r"\w+[SHDC] as \"one \w+\"")[0]
    for size, mark in ((120, 40), "M menu"), ((50, 14), r"10 +J +Q +K"):
        me.resize(*size)
        me.see(mark)
        me.see(picked)
    assert me.output.isascii()
    assert not re.search(rb"\x1b\[[\d;]*[34]8;", me.output)


@pytest.mark.long
def test_a_fault_in_drawing_ends_in_one_line_and_keeps_the_seat(tmp_path):
    program = (
        "import sys, p2pdoubt.app.cli, p2pdoubt.terminal.screen.game.hand as hand;"
        "hand.draw = None; sys.exit(p2pdoubt.app.cli.main(sys.argv[3:]))"
    )
    with closing(Terminal([sys.executable, "-c", program, *command(tmp_path, "solo")[1:]])) as me:
        assert me.exit_status() == 1
        assert me.modes == me.modes_at_start
        assert b"a fault of its own (TypeError" in me.output[me.output.rindex(b"?1049l") :]
        assert b"Traceback" not in me.output
    with closing(Terminal(command(tmp_path, "resume"))) as me:
        me.see("Your hand")


@pytest.mark.long
def test_a_table_that_cannot_be_reached_fails_in_one_line(launch):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{deaf.getsockname()[1]}"
        me = launch("Ana", "join", address)
        assert me.exit_status() == 1
    assert address.encode() in me.output[me.output.rfind(b"?1049l") :]
