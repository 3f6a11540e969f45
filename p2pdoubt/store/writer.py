"""Carries out the protocol's storage effects in one home folder."""

from collections.abc import Iterable
from itertools import groupby
from pathlib import Path

from p2pdoubt.node.effects import DropJournal, JournalEntry, OpenJournal, SaveRecord, Storage
from p2pdoubt.store import files, own_games, records
from p2pdoubt.store.files import StoreError
from p2pdoubt.store.journal import Journal
from p2pdoubt.store.own_games import OwnGame
from p2pdoubt.store.saved import ANYWHERE, Binding


class Writer:
    """Keeps one laptop's journal, and saves the record of each game that it finishes."""

    def __init__(
        self,
        home: Path,
        laptop: bytes,
        journal: Journal | None = None,
        binding: Binding = ANYWHERE,
    ) -> None:
        # The caller raises this error, once it has sent what the others are waiting for.
        self.unsaved_record: StoreError | None = None
        self._home = home
        self._laptop = laptop
        self._journal = journal
        self._binding = binding
        self._labels: list[JournalEntry] = []

    def keep(self, effects: Iterable[Storage]) -> Path | None:
        """Stores these effects, and gives the path of any record that was written.

        After a StoreError nothing more may be sent.
        """
        record = None
        if self._journal:
            self._journal.mark_in_use()
        try:
            # Entries that follow each other share one write and one sync.
            for kind, group in groupby(effects, type):
                run = list(group)
                if kind is JournalEntry and self._journal:
                    self._journal.append([each for each in run if isinstance(each, JournalEntry)])
                for effect in run:
                    if written := self._keep_one(effect):
                        record = written
        except OSError as error:
            raise self._explain(error) from None
        return record

    def label(self, entry: JournalEntry) -> None:
        """Puts this entry in the journal, and in each later journal."""
        if self._labels != [entry]:
            self._labels = [entry]
            self.keep([entry])

    def close(self) -> None:
        if self._journal:
            self._journal.close()

    def _explain(self, error: OSError) -> StoreError:
        then = " Your seat is kept for `p2pdoubt resume`." if self._journal else ""
        return StoreError(f"{files.cannot_write(error, self._home)}{then}")

    def _keep_one(self, effect: Storage) -> Path | None:
        match effect:
            case SaveRecord(roster, messages, head, quitters):
                try:
                    path = records.save(self._home, self._laptop, roster, messages)
                    own_games.save(self._home, records.game_of(roster), OwnGame(head, quitters))
                    return path
                except OSError as error:
                    self.unsaved_record = self._explain(error)
            # While a record is unsaved, its game's journal must stay so that it can be made again.
            case OpenJournal(credentials, entries) if not self.unsaved_record:
                first = [self._binding.entry(), *self._labels, *entries]
                if self._journal:
                    self._journal.rewrite(credentials, first)
                else:
                    self._journal = Journal.create(self._home, credentials, first)
            case DropJournal() if self._journal and not self.unsaved_record:
                self._journal.delete()
                self._journal = None
        return None
