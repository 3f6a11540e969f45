"""Seconds and megabytes of real processes on their own LAN: `python -m tests.benchmarks.network`.

Needs root and iproute2. Times are taken as each process's JSON line is read.
"""

import contextlib
import signal
import statistics
import tempfile
import time
from pathlib import Path

from tests.lan import Lan
from tests.processes import Party, cpu_s, finish_together, until


@contextlib.contextmanager
def new_party():
    with (
        tempfile.TemporaryDirectory() as folder,
        contextlib.closing(Lan()) as lan,
        contextlib.closing(Party(Path(folder), lan)) as party,
    ):
        yield party


def report(what, seconds):
    seconds = sorted(seconds)
    figures = statistics.median(seconds), seconds[int(0.95 * (len(seconds) - 1))], seconds[-1]
    median, most, worst = (f"{1000 * value:.0f} ms" for value in figures)
    print(
        f"{what}: median {median}, 95% within {most}, worst {worst} of {len(seconds)}", flush=True
    )


def plays_and_doubts():
    plays, doubts = [], []
    with new_party() as party:
        players = sorted(party.gather(4, rules=["--max-plays", 60]), key=lambda player: player.seat)
        first = (players[0].wait("start")["dealer"] + 1) % 4
        for number in range(1, 41):
            player, doubter = (players[(first + number + step) % 4] for step in (-1, 1))
            player.wait("turn", count=(number + 3) // 4)
            time.sleep(0.1)
            sent = time.monotonic()
            player.send({"do": "play", "cards": player.hand[:2]})
            plays.append(max(p.wait("played", play=number)["at"] for p in players) - sent)
            time.sleep(0.15)
            sent = time.monotonic()
            doubter.send({"do": "doubt", "play": number})
            doubts.append(max(p.wait("doubted", play=number)["at"] for p in players) - sent)
    report("a play reaches all 4 seats", plays)
    report("a doubt's cards reach all 4 seats", doubts)


def waiting(seats):
    with new_party() as party:
        players = party.gather(seats, "--drop-after", 3600, rules=["--max-plays", 60])
        dealt = max(p.wait("hand")["at"] for p in players) - players[0].all("lobby")[-1]["at"]
        time.sleep(5)
        before = [cpu_s(player.popen) for player in players]
        time.sleep(20)
        share = max(cpu_s(p.popen) - cpu for p, cpu in zip(players, before, strict=True)) / 20
        for player in players:
            player.play_on()
        players[0].wait("played", play=25)
        peak = max(player.peak_memory_mb() for player in players)
        print(
            f"{seats} seats: deal {dealt:.1f} s, waiting {share:.2%} of a core, peak {peak:.0f} MB"
        )


def lids():
    away, back = [], []
    with new_party() as party:
        *others, sleeper = party.gather(3, "--drop-after", 3600)
        for count, asleep_s in enumerate([1, 2, 4, 7, 10, 20], 1):
            time.sleep(2)
            sleeper.popen.send_signal(signal.SIGSTOP)
            party.lan.off(3)
            closed = time.monotonic()
            away.append(max(p.wait("away", count=count)["at"] for p in others) - closed)
            time.sleep(asleep_s)
            if count % 2:
                party.lan.connect(3, f"10.77.0.{100 + count}")
            party.lan.on(3)
            sleeper.popen.send_signal(signal.SIGCONT)
            opened = time.monotonic()
            back.append(max(p.wait("back", count=count)["at"] for p in others) - opened)
    report("all see who is away", away)
    report("all hear it again, half the times at a new address", back)


def finding():
    listed, late, resumed = [], [], []
    with new_party() as party:
        party.host(10)
        time.sleep(3)
        for host in range(2, 7):
            party.lan.add_host(host)
            started = time.monotonic()
            listed.append(party.run(host, "tables").wait("table")["at"] - started)
        for host in range(7, 12):
            party.lan.add_host(host, connected=False)
            guest = party.join(host)
            time.sleep(1.5 + host / 5 % 1)
            party.lan.connect(host, party.lan.address(host))
            started = time.monotonic()
            seated = until(
                lambda g=guest, h=host: [e for e in g.all("lobby") if f"P{h}" in e["players"]],
                "a seat",
            )
            late.append(seated[0]["at"] - started)
    with new_party() as party:
        host, victim, _ = party.gather(3)
        for count in range(1, 4):
            victim.kill()
            host.wait("away", count=count)
            started, victim = time.monotonic(), party.run(2, "resume")
            resumed.append(host.wait("back", count=count)["at"] - started)
    report("from starting `tables` to the table's line", listed)
    report("from Wi-Fi coming up to a seat", late)
    report("from starting `resume` to being heard", resumed)


def lossy_game():
    with new_party() as party:
        party.lan.drop("numgen random mod 100 < 20")
        started = time.monotonic()
        players = party.gather(3)
        finish_together(players, patience=900)
        plays, took = len(players[0].all("played")), time.monotonic() - started
        print(f"20% loss from the first packet: {plays} plays in {took:.0f} s")


if __name__ == "__main__":
    plays_and_doubts()
    waiting(4)
    waiting(10)
    lids()
    finding()
    lossy_game()
