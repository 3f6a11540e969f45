"""What differs with the way that the program was installed and started."""

import signal
import sys
from pathlib import Path
from types import SimpleNamespace

from p2pdoubt.app import playing
from p2pdoubt.terminal import abilities


def test_a_mac_keeps_the_home_folder_that_it_has_used(monkeypatch, tmp_path):
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setattr(playing, "user_data_path", lambda *_: tmp_path / "xdg")
    assert playing.usual_home() == tmp_path / "xdg"
    used = tmp_path / "Library/Application Support/p2pdoubt"
    used.mkdir(parents=True)
    assert playing.usual_home() == used


def test_a_ctrl_c_that_the_single_file_passes_on_counts_once(monkeypatch):
    heard = []
    clock = SimpleNamespace(now=0.0)
    monkeypatch.setattr(abilities, "time", SimpleNamespace(monotonic=lambda: clock.now))
    with abilities.catching_signals(("SIGINT",), lambda: heard.append(clock.now)):
        for moment in (0.0, 0.005, 1.0):
            clock.now = moment
            signal.raise_signal(signal.SIGINT)
    assert heard == [0.0, 1.0]
