"""Carries out the protocol's storage effects in one home folder."""

from collections.abc import Iterable
from itertools import groupby
from pathlib import Path

from p2pdoubt.store import files, records
from p2pdoubt.store.files import StoreError
from p2pdoubt.store.journal import Journal
from p2pdoubt.table.effects import DropJournal, JournalEntry, OpenJournal, SaveRecord, Storage


class Writer:
    def __init__(self, home: Path, laptop: bytes, journal: Journal | None = None) -> None:
        # The caller's to raise, once it has sent what the others are waiting for.
        self.unsaved_record: StoreError | None = None
        self._home = home
        self._laptop = laptop
        self._journal = journal

    def keep(self, effects: Iterable[Storage]) -> Path | None:
        """Gives the path of any record written. After a StoreError nothing more may be sent."""
        record = None
        if self._journal:
            self._journal.mark_in_use()
        try:
            for are_notes, group in groupby(
                effects, lambda effect: isinstance(effect, JournalEntry)
            ):
                run = list(group)
                if are_notes and self._journal:
                    self._journal.append([note for note in run if isinstance(note, JournalEntry)])
                for effect in run:
                    record = self._keep_one(effect) or record
        except OSError as error:
            raise self._explain(error) from None
        return record

    def close(self) -> None:
        if self._journal:
            self._journal.close()

    def _explain(self, error: OSError) -> StoreError:
        then = " Your seat is kept for `p2pdoubt resume`." if self._journal else ""
        return StoreError(f"{files.cannot_write(error, self._home)}{then}")

    def _keep_one(self, effect: Storage) -> Path | None:
        if isinstance(effect, SaveRecord):
            try:
                return records.save(
                    self._home, self._laptop, effect.roster, effect.messages, effect.version
                )
            except OSError as error:
                self.unsaved_record = self._explain(error)
        elif isinstance(effect, OpenJournal):
            self._journal = Journal.create(self._home, effect.credentials)
        elif isinstance(effect, DropJournal) and self._journal and not self.unsaved_record:
            self._journal.delete()
            self._journal = None
        return None
