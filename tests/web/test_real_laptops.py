"""What happens to the laptop of a party: it sleeps, moves, fills up, and loses its terminal."""

import json
import os
import re
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from p2pdoubt.app.laptop_monitor import MAY_SLEEP, WakeLock
from tests.conftest import need_programs
from tests.processes import COMMAND, environment, until
from tests.web.browser import ADDRESS, PATIENT, PHONES_HOST, dealt, play_until
from tests.web.client import Client, give_a_party, give_an_evening

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="these imitate a laptop on Linux")
NO_DESKTOP = {"WAKEPY_FAKE_SUCCESS": "", "WAKEPY_FORCE_FAILURE": "1"}
SLEEP_S = 4
# As on macOS and Linux with the lid shut, `time.monotonic` leaves out a long standstill.
_WITH_A_CLOCK_THAT_STOPS = """
import sys, time, p2pdoubt
real = time.monotonic
read_at, slept = real(), 0
def monotonic():
    global read_at, slept
    gap, read_at = real() - read_at, real()
    slept += gap if gap > 3 else 0
    return read_at - slept
time.monotonic = monotonic
sys.exit(p2pdoubt.main())
"""
_AS_THE_SINGLE_FILE = "import sys, p2pdoubt; sys.frozen = True; sys.exit(p2pdoubt.main())"
_A_BROWSER_THAT_REPORTS = """
import json, os, sys
seen = {"libraries": os.environ.get("LD_LIBRARY_PATH"), "is_apart": os.getsid(0) == os.getpid()}
print("I am a text browser")
with open(sys.argv[1] + ".part", "w") as file:
    json.dump({**seen, "input": sys.stdin.read(), "url": sys.argv[2]}, file)
os.rename(sys.argv[1] + ".part", sys.argv[1])
"""


def test_the_wake_lock_is_held_and_released(monkeypatch):
    import wakepy

    monkeypatch.setenv("WAKEPY_FAKE_SUCCESS", "1")
    lock = WakeLock()
    for _ in range(2):
        lock.hold()
    assert (wakepy.modecount(), lock.has_failed) == (1, False)
    lock.release()
    assert wakepy.modecount() == 0


@pytest.mark.parametrize("command", [("party",), ("host", "--plain", "--phones")], ids=str)
def test_a_laptop_that_cannot_be_kept_awake_says_so_once_it_carries_a_phone(loopback, command):
    laptop, url = give_an_evening(loopback, *command[1:], command=command[0], variables=NO_DESKTOP)
    assert "awake" not in str(laptop.events)
    Client.join(url, "Ana")
    laptop.said(re.escape(MAY_SLEEP))


@pytest.mark.long
@pytest.mark.parametrize(
    "program",
    [COMMAND, [sys.executable, "-c", _WITH_A_CLOCK_THAT_STOPS]],
    ids=["a clock that runs on", "a clock that stops"],
)
def test_a_tap_that_waited_while_the_laptop_slept_does_not_count(loopback, program):
    laptop, url = give_a_party(loopback, program=program)
    ana = Client.join(url, "Ana")
    tap = {"tap": 1, "intents": [{"do": "add_bot", "moment": 0}]}
    until_ms = round(1000 * (ana.state["now"] + SLEEP_S - 1))
    laptop.popen.send_signal(signal.SIGSTOP)
    with ThreadPoolExecutor() as pool:
        reply = pool.submit(ana.link.ask, "tap", until_ms=until_ms, **tap)
        time.sleep(SLEEP_S)  # This is the laptop's sleep itself.
        laptop.popen.send_signal(signal.SIGCONT)
    assert reply.result()["status"] == 408


@pytest.mark.long
def test_a_party_follows_its_laptop_to_a_hotspot(party, start, browser):
    laptop = start("party", *PATIENT, host=PHONES_HOST)
    screen = browser.open(laptop.said(r"http://127\S+")[0], (1280, 720))
    old, code = party.lan.address(PHONES_HOST), laptop.url.partition("#")[2]
    ana, _ = dealt(browser, f"http://{old}:27184/#{code}", "Ana", "Ben")
    ana.tap("Menu")
    hand, words = ana.hand, ana.see(r"seat words are (\w+ \w+)")[1]

    party.lan.connect(PHONES_HOST, "192.0.0.2")
    laptop.said("cannot carry the game")
    screen.see("cannot carry the game")
    party.lan.connect(PHONES_HOST, "172.20.10.2")
    laptop.said(f"open http://172.20.10.2:27184/ and give the code {code}")
    screen.see("scan the code again")
    url = screen.page.locator(".qr").get_attribute("aria-label").removeprefix("QR code of ")
    assert url == f"http://172.20.10.2:27184/#{code}"
    again = browser.open(url)
    again.ask_for("Ana")
    again.page.get_by_label("Seat words").fill(words)
    again.tap("Take my seat back")
    assert again.hand == hand


def test_a_hotspot_with_no_ipv4_is_said_not_to_carry_the_game(party):
    party.lan.add_host(1, connected=False)
    party.lan.connect(1, "192.0.0.2")
    laptop = party.run(1, "party")
    status, message = laptop.finish()
    assert (status, laptop.events) == (1, [])
    assert "This network cannot carry the game" in message


def test_the_terminal_shows_the_code_and_the_browser_gets_neither_it_nor_our_libraries(
    loopback, tmp_path
):
    (tmp_path / "browser.py").write_text(_A_BROWSER_THAT_REPORTS)
    report = tmp_path / "report"
    variables = {
        "BROWSER": f"{sys.executable} {tmp_path / 'browser.py'} {report} %s",
        "LD_LIBRARY_PATH": "/the/single/files/own",
        "LD_LIBRARY_PATH_ORIG": "/the/shells",
    }
    program = [sys.executable, "-c", _AS_THE_SINGLE_FILE]
    laptop, _ = give_an_evening(loopback, variables=variables, program=program)
    seen = json.loads(until(lambda: report.exists() and report.read_text(), "the browser"))
    assert "/tv#ticket=" in seen.pop("url")
    assert seen == {"libraries": "/the/shells", "is_apart": True, "input": ""}
    assert "█▀▀▀▀▀█" in str(laptop.events) and "text browser" not in str(laptop.events)
    for setting in ("Nearby devices", "Not Secure Connection Warning", "Samsung Internet"):
        laptop.said(setting)


def test_closing_the_terminal_is_a_clean_stop_that_resume_takes_up(loopback):
    command = loopback.command(1, "party", "--web-port", 0)
    command.remove("--json")
    log = loopback.folder / "log"
    window, device = os.openpty()
    laptop = subprocess.Popen(
        ["setsid", "--ctty", *command],
        **dict.fromkeys(("stdin", "stdout", "stderr"), device),
        env=environment(BROWSER="true", P2PDOUBT_LOG=str(log)),
    )
    os.close(device)
    try:
        shown = b""
        while not (found := re.search(rb"open (\S+) and give the code (\w+)\.", shown)):
            shown += os.read(window, 4096)
        ana = Client.join(b"#".join(found.groups()).decode(), "Ana")
        os.close(window)
        assert laptop.wait(30) == 0
    finally:
        laptop.kill()
    assert "fault" not in log.read_text()
    assert ana.until(lambda state: state["closing"])["awaits_the_laptop"]
    loopback.run_for_people(1, "resume").said("Here: Ana")
    Client(ana.url, ana.token).until(lambda state: state["lobby"])


@pytest.mark.long
def test_after_a_full_disk_the_laptop_says_what_to_do_and_that_keeps_every_seat(
    party, start, browser
):
    need_programs("mount")
    home = party.folder / f"home{PHONES_HOST}"
    home.mkdir()
    subprocess.run(["mount", "-t", "tmpfs", "-o", "size=2m", "none", home], check=True)
    try:
        laptop = start("party", *PATIENT, host=PHONES_HOST)
        screen = browser.open(laptop.said(r"http://127\S+")[0], (1280, 720))
        url = laptop.url.replace(ADDRESS, f"http://{party.lan.address(PHONES_HOST)}:27184/")
        ana, ben = dealt(browser, url, "Ana", "Ben")
        with pytest.raises(OSError, match="No space"):
            (home / "films").write_bytes(bytes(3_000_000))
        play_until(lambda: laptop.poll() is not None, ana, ben)
        assert laptop.returncode == 1
        laptop.said("is full: free some space. Your seat is kept for `p2pdoubt resume`")
        screen.see("is full: free some space")
        for phone in (ana, ben):
            phone.see("The laptop has stopped")
            assert not phone.button("Join again").count()

        (home / "films").unlink()
        laptop = start("resume", host=PHONES_HOST)
        assert ana.hand and ben.hand
        laptop.kill()
        laptop.wait()
    finally:
        subprocess.run(["umount", "--lazy", home], check=True)


def test_joining_nothing_with_no_input_gives_the_cause(party):
    command = party.command(1, "join", "10.77.0.1:9", "--plain")
    command.remove("--json")
    ran = subprocess.run(
        command, stdin=subprocess.DEVNULL, capture_output=True, text=True, env=environment()
    )
    assert (ran.returncode, "nothing listens there" in ran.stderr) == (1, True)
