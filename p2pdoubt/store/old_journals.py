"""Journals of versions 1 and 2, turned into the entries that version 3 would have.

Each held one person's seat. A laptop kept one more for each of its phones, in a folder apart.
"""

from collections.abc import Iterator, Sequence
from dataclasses import astuple, replace
from pathlib import Path

from p2pdoubt.api.evening import EveningSettings
from p2pdoubt.api.people import Person
from p2pdoubt.api.ports import PhoneKeys
from p2pdoubt.node.effects import Credentials, JournalEntry
from p2pdoubt.node.lobby.plan import LobbyPlan
from p2pdoubt.node.role import Role
from p2pdoubt.node.viewers import OWN_PLAYER, Viewer, Viewers
from p2pdoubt.protocol.crypto.signing import Signer
from p2pdoubt.protocol.wire import codec, old_formats
from p2pdoubt.protocol.wire.notices import Board
from p2pdoubt.protocol.wire.people import read_settings
from p2pdoubt.store.labels import DoorLabel, pack_phone

_REPLACED = ("lobby", "phone", "remarks")


def phones_home(home: Path) -> Path:
    return home / "phones"


def upgraded(credentials: Credentials, entries: Sequence[JournalEntry]) -> list[JournalEntry]:
    """An old journal's entries as version 3 would have them. Damaged ones raise Malformed."""
    latest = {entry.kind: entry.data for entry in entries}
    kept = [entry for entry in entries if entry.kind not in _REPLACED]
    return [*kept, *_people(credentials, latest.get("phone")), *_evening(latest)]


def _people(credentials: Credentials, phone: bytes | None) -> Iterator[JournalEntry]:
    person_id = old_formats.person_id(Signer(credentials.identity_seed).key)
    viewer = Viewer(Person(person_id, credentials.name), Role())
    handle = OWN_PLAYER
    if phone:
        token, web_port, carrier, keeps_closed = codec.fields(codec.unpack(phone), 4)
        viewer.role = Role(carried_by=codec.text(carrier))
        viewer.label = pack_phone(
            PhoneKeys(codec.text(token), keeps_closed=codec.flag(keeps_closed))
        )
        handle = person_id.hex()
        yield DoorLabel(codec.number(web_port, 2**16)).entry()
    yield JournalEntry("people", Viewers({handle: viewer}).pack())


def _evening(latest: dict[str, bytes]) -> Iterator[JournalEntry]:
    settings = EveningSettings()
    if remarks := latest.get("remarks"):
        old_settings, spent, running = codec.fields(codec.unpack(remarks), 3)
        settings = read_settings([*codec.items(old_settings)[:2], False])
        # On disk, the entry that holds the evening's settings is called "customs".
        yield JournalEntry("customs", codec.pack(astuple(settings)))
        yield JournalEntry("pauses", codec.pack([spent, running]))
    if latest.get("lobby") and "board" not in latest:
        board = Board.read(latest["lobby"])
        evening = replace(board.evening, settings=settings)
        plan = LobbyPlan(board.roster, board.heirs, evening, seats_wanted=board.seats_wanted)
        yield JournalEntry("plan", plan.pack())
