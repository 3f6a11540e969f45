"""Journals, records and settings: whole, torn, damaged, hostile and unwritable."""

import errno
import io
import json
import os
import random
import time
from dataclasses import replace
from pathlib import Path

import pytest

from p2pdoubt.api.ports import Preferences
from p2pdoubt.api.views import Ending
from p2pdoubt.app.services import Options, RealServices
from p2pdoubt.rules.house import HouseRules
from p2pdoubt.store import files, records, settings
from p2pdoubt.store.files import StoreError
from p2pdoubt.store.journal import InUse, Journal, take_unfinished
from p2pdoubt.store.writer import Writer
from p2pdoubt.table.effects import Credentials, DropJournal, JournalEntry, OpenJournal
from p2pdoubt.table.laptop import MAX_ADDRESS_NOTES
from p2pdoubt.table.presence import Hearing
from p2pdoubt.table.record import EVIDENCE_FOLLOWS
from p2pdoubt.wire.messages import OPEN
from tests.sim.world import World, dealt

TICKET = Credentials(b"i" * 32, b"c" * 32, b"t" * 16, 1, "Table", "Ana", False)


@pytest.fixture(scope="module")
def notes():
    return dealt()[1][0].journal


@pytest.fixture
def journal_path(tmp_path, notes):
    journal = Journal.create(tmp_path, TICKET)
    journal.append(notes)
    journal.close()
    return journal.path


def reopened(home):
    journal, saved = take_unfinished(home)
    journal.close()
    return saved


def test_a_journal_torn_anywhere_in_its_last_entry_is_survived(tmp_path, journal_path, notes):
    whole = journal_path.read_bytes()
    last = len(files.frame(b"")) + len(notes[-1].data)
    for cut in [*range(1, 12), *range(12, last, 97)]:
        for filler in (b"", bytes(cut), b"\xff" * cut):
            journal_path.write_bytes(whole[:-cut] + filler)
            assert [note.data for note in reopened(tmp_path).notes] == [n.data for n in notes[:-1]]
    journal, saved = take_unfinished(tmp_path)
    journal.resume(saved)
    journal.append(notes[-1:])
    journal.close()
    saved = reopened(tmp_path)
    assert (saved.credentials, saved.next_credentials.incarnation, saved.notes[-1].data) == (
        TICKET,
        2,
        notes[-1].data,
    )


def test_damage_before_sound_entries_is_refused_and_the_file_is_kept(tmp_path, journal_path):
    data = bytearray(journal_path.read_bytes())
    data[len(data) // 2] ^= 1
    journal_path.write_bytes(data)
    with pytest.raises(StoreError, match="cannot safely play on"):
        take_unfinished(tmp_path)
    assert journal_path.read_bytes() == data


def test_a_newer_journal_is_refused_and_kept(tmp_path, journal_path):
    journal_path.write_bytes(journal_path.read_bytes().replace(b"journal 1", b"journal 2", 1))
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
    journal = Journal.create(tmp_path, TICKET)
    journal.append([JournalEntry("addresses", b"\x91\x92\xc4\x20" + bytes(32) + b"\x90")])
    journal.close()
    assert reopened(tmp_path).board is None
    os.utime(journal.path, (0, time.time() - 600))
    with pytest.raises(StoreError, match="no unfinished game"):
        take_unfinished(tmp_path)
    assert not journal.path.exists()


def test_a_quiet_lobby_does_not_age_its_journal(tmp_path, monkeypatch):
    monkeypatch.setattr("p2pdoubt.store.journal._MARK_EVERY_S", 0)
    writer = Writer(tmp_path, bytes(32))
    writer.keep(
        [OpenJournal(TICKET), JournalEntry("addresses", b"\x91\x92\xc4\x20" + bytes(32) + b"\x90")]
    )
    os.utime(next(tmp_path.glob("journals/*.journal")), (0, time.time() - 600))
    writer.keep([])
    writer.close()
    assert reopened(tmp_path).credentials == TICKET


def test_a_damaged_game_is_not_passed_over_for_an_older_one(tmp_path, journal_path):
    os.utime(journal_path, (0, time.time() - 600))
    journal_path.with_name("new.journal").write_bytes(b"x" * 100)
    with pytest.raises(StoreError, match=r"new\.journal"):
        take_unfinished(tmp_path)


def test_only_the_game_that_was_offered_is_forgotten(tmp_path, journal_path):
    services = RealServices(Options(tmp_path))
    assert services.unfinished().table == TICKET.table
    newer = journal_path.with_name("new.journal")
    newer.write_bytes(journal_path.read_bytes())
    services.discard_unfinished()
    assert list(tmp_path.glob("journals/*.journal")) == [newer]


def test_a_peer_that_keeps_moving_cannot_fill_my_journal():
    world, (mine, mover, _) = dealt()
    for port in range(1, 1000):
        mine.laptop.hear(Hearing(addresses={mover.laptop.key: (("10.0.0.1", port),)}), world.now)
        mine.laptop.work(world.now)
    notes = [e for e in mine.laptop.take() if isinstance(e, JournalEntry) and e.kind == "addresses"]
    assert 100 < len(notes) <= MAX_ADDRESS_NOTES


def test_a_file_that_a_scanner_holds_for_a_moment_is_replaced(tmp_path, monkeypatch):
    refusals, replace_now = [PermissionError()] * 2, os.replace

    def replace_when_free(source, target):
        if refusals:
            raise refusals.pop()
        replace_now(source, target)

    monkeypatch.setattr(os, "replace", replace_when_free)
    files.replace_file(tmp_path / "file", [b"whole"])
    assert (tmp_path / "file").read_bytes() == b"whole"


def test_one_holder_at_a_time(tmp_path, journal_path):
    journal, _ = take_unfinished(tmp_path)
    with pytest.raises(InUse):
        take_unfinished(tmp_path)
    journal.close()
    assert reopened(tmp_path).credentials == TICKET


def test_secrets_are_private_and_deleted_with_the_game(tmp_path):
    writer = Writer(tmp_path / "home", bytes(32))
    writer.keep([OpenJournal(TICKET)])
    made = [tmp_path / "home", *(tmp_path / "home").rglob("*")]
    assert os.name == "nt" or not any(path.stat().st_mode & 0o077 for path in made)
    writer.keep([DropJournal()])
    assert not list((tmp_path / "home" / "journals").iterdir())


@pytest.mark.parametrize(("code", "words"), [(errno.ENOSPC, "is full"), (errno.EROFS, "--home")])
def test_a_failed_write_names_its_cause(tmp_path, monkeypatch, code, words):
    writer = Writer(tmp_path, bytes(32))
    writer.keep([OpenJournal(TICKET)])

    def fail(handle):
        raise OSError(code, os.strerror(code))

    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(StoreError, match=f"{words}.*resume"):
        writer.keep([JournalEntry("message", b"mine", sync=True)])
    writer.close()


@pytest.fixture(scope="module")
def game():
    world = World(1)
    machines = world.table(3, max_plays=6)
    world.play_out(machines)
    return machines[0]


def read(roster, messages):
    return read_bytes(b"".join(records.encode(roster, messages)))


def read_bytes(data):
    return records.read(io.BytesIO(data), Path("game"))


def test_any_changed_byte_or_cut_spoils_a_record(game):
    whole = b"".join(records.encode(game.record.roster, game.record.messages))
    assert read_bytes(whole).result.ending is Ending.FINISHED
    rng = random.Random(0)
    for at in [0, 16, 17, 20, len(whole) - 8, len(whole) - 1, *rng.sample(range(len(whole)), 4)]:
        for data in (whole[:at], whole[:at] + bytes([whole[at] ^ 2]) + whole[at + 1 :]):
            with pytest.raises(StoreError):
                read_bytes(data)
    with pytest.raises(StoreError, match="follows its end"):
        read_bytes(whole + b"\n")


def test_a_forger_who_mends_the_checksums_is_caught(game):
    roster, messages = game.record.roster, game.record.messages
    false_opening = game.sign(bytes(31) + b"\x01", (OPEN,)).signed
    for forged in (
        (roster.replace(b"P1", b"PX"), messages),
        (roster, [messages[0][:-1] + b"\x00", *messages[1:]]),
        (roster, messages[:4] + messages[5:]),
        (roster, [messages[1], messages[0], *messages[2:]]),
        (roster, [*messages, messages[-1]]),
        (roster, [*messages, false_opening]),
        (roster, [*messages[:3], EVIDENCE_FOLLOWS, messages[3]]),
        (b"\x90", messages),
    ):
        with pytest.raises(StoreError, match="damaged or forged"):
            read(*forged)


def test_a_record_that_stops_early_is_sound_but_unfinished(game):
    assert read(game.record.roster, game.record.messages[:15]).result.ending is Ending.UNFINISHED


def test_hostile_record_files(game, tmp_path, monkeypatch):
    start = files.first_line("record", 1)
    for data, words in (
        (b"\x00" * 1000, "not a p2pdoubt record"),
        (files.first_line("record", 3), "upgrade"),
        (start + b"\xff" * 8, "too long"),
        (start + files.frame(b"\x91" * 100_000) + files.frame(b""), "limits"),
        (start + files.frame(b""), "limits"),
    ):
        with pytest.raises(StoreError, match=words):
            read_bytes(data)
    monkeypatch.setattr(records, "MAX_BYTES", 2000)
    with pytest.raises(StoreError, match="longer than any game"):
        read(game.record.roster, game.record.messages)
    with pytest.raises(StoreError, match="not a file"):
        records.load(tmp_path)
    with pytest.raises(StoreError, match="cannot be read"):
        records.load(tmp_path / "missing")


def test_a_record_is_rewritten_in_place_and_listed(game, tmp_path):
    roster, messages = game.record.roster, game.record.messages
    path = records.save(tmp_path, bytes(32), roster, messages[:3])
    assert records.save(tmp_path, bytes(32), roster, messages) == path
    (path.parent / "junk.p2pdoubt").write_bytes(b"junk")
    assert [(found, listed.table) for found, listed, _ in records.listed(tmp_path)] == [
        (path, "Table")
    ]


def test_settings_round_trip_and_keep_what_they_do_not_know(tmp_path):
    assert settings.load(tmp_path) == Preferences()
    (tmp_path / "settings.json").write_text('{"later": [1]}')
    chosen = Preferences("Zoë 🎲", "light", True, True, HouseRules(teams=2, turn_time=30))
    settings.save(tmp_path, chosen)
    assert settings.load(tmp_path) == chosen
    assert json.loads((tmp_path / "settings.json").read_bytes())["later"] == [1]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_settings_as_windows_editors_save_them(tmp_path, encoding):
    (tmp_path / "settings.json").write_bytes(
        '{\r\n"name": "Zoë", "theme": "Dark"}'.encode(encoding)
    )
    assert settings.load(tmp_path) == Preferences("Zoë", "dark")


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b'{\n"name": Ana}', "line 2"),
        (b"[]", "not a JSON object"),
        (b'{"name": "Zo\xeb"}', "UTF-8"),
        (b'{"name": 5}', '"name" must be text'),
        (b'{"theme": "pink"}', '"theme" must be'),
        (b'{"rules": {"max_cards": 0}}', "most cards"),
        (b'{"version": 2}', "upgrade"),
        (b"[" * 60_000, "not JSON"),
        (b" " * 70_000, "too long"),
    ],
    ids=range(9),
)
def test_wrong_settings_are_explained_and_never_overwritten(tmp_path, data, words):
    (tmp_path / "settings.json").write_bytes(data)
    with pytest.raises(StoreError, match=words):
        settings.load(tmp_path)
    with pytest.raises(StoreError, match=words):
        settings.save(tmp_path, replace(Preferences(), name="Ben"))
    assert (tmp_path / "settings.json").read_bytes() == data
