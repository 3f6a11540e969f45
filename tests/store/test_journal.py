"""Journals: whole, torn, damaged, among strangers and unwritable."""

import errno
import os
import time
from pathlib import Path

import pytest

from p2pdoubt.app.run_options import RunOptions
from p2pdoubt.app.services import RealServices
from p2pdoubt.node.effects import Credentials, DropJournal, JournalEntry, OpenJournal
from p2pdoubt.node.journalling import MOST_NOTES
from p2pdoubt.node.presence import Presence
from p2pdoubt.protocol.wire import codec
from p2pdoubt.store import files, frames
from p2pdoubt.store.files import StoreError
from p2pdoubt.store.journal import EVENING_KEEPS_S, InUse, Journal, take_unfinished
from p2pdoubt.store.saved import Binding, Saved
from p2pdoubt.store.writer import Writer
from tests.sim.world import dealt

CREDENTIALS = Credentials(b"i" * 32, b"c" * 32, b"t" * 16, 1, "Table", "Ana", False)
ONE_KNOWN_PEER = JournalEntry("addresses", codec.pack([[bytes(32), []]]))


@pytest.fixture(scope="module")
def entries():
    _, machines = dealt()
    return machines[0].journal


@pytest.fixture
def journal_path(tmp_path, entries):
    journal = Journal.create(tmp_path, CREDENTIALS, [])
    journal.append(entries)
    journal.close()
    return journal.path


def reopened(home):
    journal, saved = take_unfinished(home)
    journal.close()
    return saved


def written(saved):
    return [entry.data for entry in saved.entries if entry.kind not in ("binding", "resumed")]


def test_a_journal_torn_anywhere_in_its_last_entry_is_survived(tmp_path, journal_path, entries):
    whole = journal_path.read_bytes()
    last = len(frames.frame(b"")) + len(entries[-1].data)
    for cut in [*range(1, 12), *range(12, last, 97)]:
        for filler in (b"", bytes(cut), b"\xff" * cut):
            journal_path.write_bytes(whole[:-cut] + filler)
            assert written(reopened(tmp_path)) == [entry.data for entry in entries[:-1]]
    journal, saved = take_unfinished(tmp_path)
    journal.resume(saved)
    journal.append(entries[-1:])
    journal.close()
    saved = reopened(tmp_path)
    assert (saved.credentials, saved.next_credentials.incarnation, saved.entries[-1].data) == (
        CREDENTIALS,
        2,
        entries[-1].data,
    )


def test_damage_before_sound_entries_is_refused_and_the_file_is_kept(tmp_path, journal_path):
    data = bytearray(journal_path.read_bytes())
    data[len(data) // 2] ^= 1
    journal_path.write_bytes(data)
    with pytest.raises(StoreError, match="cannot safely play on"):
        take_unfinished(tmp_path)
    assert journal_path.read_bytes() == data


def test_a_newer_journal_is_refused_and_kept(tmp_path, journal_path):
    journal_path.write_bytes(journal_path.read_bytes().replace(b"journal 3", b"journal 4", 1))
    with pytest.raises(StoreError, match="upgrade"):
        take_unfinished(tmp_path)
    assert journal_path.exists()


@pytest.mark.parametrize("size", [0, 7, 19, 30])
def test_a_journal_torn_at_birth_is_cleared_away(tmp_path, journal_path, size):
    os.truncate(journal_path, size)
    with pytest.raises(StoreError, match="no unfinished game"):
        take_unfinished(tmp_path)
    assert not journal_path.exists()


def test_the_secrets_of_a_game_never_dealt_do_not_linger(tmp_path):
    journal = Journal.create(tmp_path, CREDENTIALS, [])
    journal.append([ONE_KNOWN_PEER])
    journal.close()
    assert reopened(tmp_path).board is None
    os.utime(journal.path, (0, time.time() - EVENING_KEEPS_S + 60))
    assert reopened(tmp_path).credentials == CREDENTIALS
    os.utime(journal.path, (0, time.time() - EVENING_KEEPS_S))
    with pytest.raises(StoreError, match="no unfinished game"):
        take_unfinished(tmp_path)
    assert not journal.path.exists()


def test_a_quiet_lobby_does_not_age_its_journal(tmp_path, monkeypatch):
    monkeypatch.setattr("p2pdoubt.store.journal._MARK_EVERY_S", 0)
    writer = Writer(tmp_path, bytes(32))
    writer.keep([OpenJournal(CREDENTIALS), ONE_KNOWN_PEER])
    os.utime(next(tmp_path.glob("journals/*.journal")), (0, time.time() - EVENING_KEEPS_S))
    writer.keep([])
    writer.close()
    assert reopened(tmp_path).credentials == CREDENTIALS


def test_only_the_game_that_was_offered_is_forgotten(tmp_path, journal_path):
    services = RealServices(RunOptions(tmp_path))
    assert services.unfinished().table == CREDENTIALS.table
    newer = journal_path.with_name("new.journal")
    newer.write_bytes(journal_path.read_bytes())
    services.discard_unfinished()
    assert list(tmp_path.glob("journals/*.journal")) == [newer]


def test_a_peer_that_keeps_moving_cannot_fill_my_journal():
    world, (mine, mover, _) = dealt()
    for port in range(1, 1000):
        mine.participant.peers.hear(
            Presence(addresses={mover.participant.key: (("10.0.0.1", port),)}), world.now
        )
        mine.participant.work(world.now)
    entries = [
        e
        for e in mine.participant.take(world.now)
        if isinstance(e, JournalEntry) and e.kind == "addresses"
    ]
    assert 100 < len(entries) <= MOST_NOTES


def test_one_holder_at_a_time(tmp_path, journal_path):
    journal, _ = take_unfinished(tmp_path)
    with pytest.raises(InUse):
        take_unfinished(tmp_path)
    journal.close()
    assert reopened(tmp_path).credentials == CREDENTIALS


def test_secrets_are_private_and_deleted_with_the_game(tmp_path):
    writer = Writer(tmp_path / "home", bytes(32))
    writer.keep([OpenJournal(CREDENTIALS)])
    made = [tmp_path / "home", *(tmp_path / "home").rglob("*")]
    assert os.name == "nt" or not any(path.stat().st_mode & 0o077 for path in made)
    writer.keep([DropJournal()])
    assert not list((tmp_path / "home" / "journals").iterdir())


@pytest.mark.parametrize(("code", "words"), [(errno.ENOSPC, "is full"), (errno.EROFS, "--home")])
def test_a_failed_write_names_its_cause(tmp_path, monkeypatch, code, words):
    writer = Writer(tmp_path, bytes(32))
    writer.keep([OpenJournal(CREDENTIALS)])

    def fail(handle):
        raise OSError(code, os.strerror(code))

    monkeypatch.setattr(files, "sync", fail)
    with pytest.raises(StoreError, match=f"{words}.*resume"):
        writer.keep([JournalEntry("message", b"mine", sync=True)])
    writer.close()


STRANGERS = {
    "._twin.journal": (b"\0\5\26\7" + bytes(99), "is not a p2pdoubt journal"),
    "._empty.journal": (b"", "is empty"),
    "newer.journal": (b"p2pdoubt journal 4\n" + bytes(99), "upgrade"),
    "damaged.journal": (frames.first_line("journal", 2) + frames.frame(b"\x90"), "is damaged"),
}


@pytest.mark.parametrize("name", STRANGERS)
def test_a_bad_file_is_named_and_left_alone_and_hides_no_game(tmp_path, journal_path, name):
    data, cause = STRANGERS[name]
    os.utime(journal_path, (0, time.time() - 600))
    journal_path.with_name(name).write_bytes(data)
    services = RealServices(RunOptions(tmp_path))
    assert services.unfinished().table == CREDENTIALS.table
    (sentence,) = services.bad_journals()
    assert name in sentence and cause in sentence
    services.discard_unfinished()
    with pytest.raises(StoreError, match=f"no unfinished game.*{cause}"):
        take_unfinished(tmp_path)
    assert journal_path.with_name(name).read_bytes() == data


def test_a_folder_among_the_journals_is_named(tmp_path, journal_path):
    journal_path.with_name("old.journal").mkdir()
    bad = []
    take_unfinished(tmp_path, bad)[0].close()
    assert ["old.journal is not a file" in sentence for sentence in bad] == [True]


def test_the_latest_binding_is_kept(tmp_path, entries):
    first = Binding("127.0.0.1", 5000)
    later = Binding("192.168.1.7")
    writer = Writer(tmp_path, bytes(32), binding=first)
    writer.keep([OpenJournal(CREDENTIALS), *entries])
    writer.close()
    journal, saved = take_unfinished(tmp_path)
    journal.resume(saved, later)
    journal.close()
    assert (saved.binding, reopened(tmp_path).binding) == (first, later)


@pytest.mark.parametrize(("host", "interface"), [("127.0.0.1", "127.0.0.1"), ("10.0.0.2", None)])
def test_a_game_of_version_1_that_never_left_this_laptop_stays_on_it(host, interface):
    book = JournalEntry("addresses", codec.pack([[bytes(32), [[host, 5000]]]]))
    assert Saved(CREDENTIALS, [book]).binding == Binding(interface)


def test_a_binding_that_is_no_address_is_damage(tmp_path, journal_path):
    journal, saved = take_unfinished(tmp_path)
    journal.resume(saved, Binding("example.invalid"))
    journal.close()
    with pytest.raises(StoreError, match="is damaged"):
        take_unfinished(tmp_path)


def test_a_journal_that_a_scanner_holds_loses_its_secrets_and_fails_nothing(
    tmp_path, entries, monkeypatch
):
    def refuse(path, missing_ok=False):
        raise PermissionError(errno.EACCES, "in use by another process")

    writer = Writer(tmp_path, bytes(32))
    writer.keep([OpenJournal(CREDENTIALS), *entries])
    with monkeypatch.context() as scanning:
        scanning.setattr("p2pdoubt.store.journal._DELETE_PATIENCE_S", 0)
        scanning.setattr(Path, "unlink", refuse)
        writer.keep([DropJournal()])
    (path,) = tmp_path.glob("journals/*.journal")
    assert path.read_bytes() == b""
    with pytest.raises(StoreError, match="no unfinished game here:"):
        take_unfinished(tmp_path)
    assert not path.exists()
