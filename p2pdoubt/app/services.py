"""Joins the store and the network into the Services that screens and programs are handed."""

import contextlib
import gc
import getpass
import secrets
import threading
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from p2pdoubt.api.commands import AskMoreTime
from p2pdoubt.api.events import Closed, Update
from p2pdoubt.api.league import League
from p2pdoubt.api.people import Person, id_from
from p2pdoubt.api.ports import (
    Advice,
    Listener,
    Listing,
    NoTable,
    PastGame,
    Preferences,
    Problem,
    Table,
    TableOptions,
    Unfinished,
)
from p2pdoubt.api.views import Replay, TableView
from p2pdoubt.app.carrier import PhoneCarrier
from p2pdoubt.app.run_options import RunOptions
from p2pdoubt.node.role import Role
from p2pdoubt.rules.house import LEVELS
from p2pdoubt.rules.names import clean_name, why_no_name
from p2pdoubt.store import settings
from p2pdoubt.store.files import StoreError

if TYPE_CHECKING:
    from p2pdoubt.app.live_node import LiveNode
    from p2pdoubt.app.network_thread import NetworkThread
    from p2pdoubt.app.planner import Plan, TablePlanner
    from p2pdoubt.store.journal import Journal
    from p2pdoubt.store.saved import Saved


class RealServices:
    """The `Services` of a real laptop. `api/ports.py` says what each of their methods does.

    The network's libraries are imported when first needed, so that the first screen is quick.
    """

    def __init__(self, options: RunOptions) -> None:
        self.warnings: list[str] = []
        # A front end asks for a party or the browser, and `playing` starts it once that has ended.
        self.planned_party: TableOptions | None = None
        self.wants_the_browser = False
        self.phones = PhoneCarrier(
            self, options, lambda: self._network_thread, lambda: self._player_name
        )
        self._options = options
        self._home = options.home
        self._started_thread: NetworkThread | None = None
        self._starting_lock = threading.Lock()
        self._stored_preferences = settings.load(options.home, self.warnings)
        self._name_from_flag = options.name
        self._offered_journal: Path | None = None
        self._bad_journals: list[str] = []
        self._league: League | None = None
        self._league_builder: threading.Thread | None = None

    @property
    def preferences(self) -> Preferences:
        return replace(
            self._stored_preferences, name=self._name_from_flag or self._stored_preferences.name
        )

    def remember(self, preferences: Preferences) -> None:
        if self._name_from_flag is not None and preferences.name == self._name_from_flag:
            # A name given by flag is for this run alone, so the stored name stays.
            self._stored_preferences = replace(preferences, name=self._stored_preferences.name)
        else:
            self._stored_preferences = preferences
            self._name_from_flag = None
        try:
            settings.save(self._home, self._stored_preferences)
        except StoreError as error:
            raise Problem(str(error)) from None

    def tables(self) -> tuple[Listing, ...]:
        return self._network_thread.tables()

    def start_listing(self) -> None:
        """Starts the search for a run that only lists tables, or raises Problem.

        It listens on any free port, so that the default port is left for a table.
        """
        self._network_thread.start_listing(port=0)

    def hints(self) -> tuple[str, ...]:
        from p2pdoubt.net import diagnosis

        found = self._started_thread.hints() if self._started_thread else None
        return found or diagnosis.hints(self._options.interface)

    def unfinished(self) -> Unfinished | None:
        self._bad_journals = []
        if not any((self._home / "journals").glob("*.journal")):
            return None
        from p2pdoubt.store.journal import take_unfinished

        try:
            journal, saved = take_unfinished(self._home, self._bad_journals, _has_own_player)
        except StoreError:
            return None
        journal.close()
        self._offered_journal = journal.path
        latest = saved.board or saved.plan
        players = latest.roster.people if latest else ()
        return Unfinished(saved.credentials.table, tuple(player.name for player in players))

    def discard_unfinished(self) -> None:
        from p2pdoubt.store.journal import Journal

        if self._offered_journal:
            with contextlib.suppress(StoreError, OSError):
                Journal(self._offered_journal).delete()

    def bad_journals(self) -> tuple[str, ...]:
        return tuple(self._bad_journals)

    def past_games(self) -> tuple[PastGame, ...]:
        from p2pdoubt.app import league

        return league.past_games(self._home)

    def league(self, progress: Callable[[int, int], None] = lambda done, total: None) -> League:
        from p2pdoubt.app import league

        return league.build(self._home, self._player_name, progress, self._id)

    def league_so_far(self) -> League | None:
        def build() -> None:
            with contextlib.suppress(StoreError, OSError):
                self._league = self.league()

        if self._league_builder is None:
            self._league_builder = threading.Thread(target=build, daemon=True)
            self._league_builder.start()
        return self._league

    def plan_party(self) -> None:
        self.planned_party = TableOptions(rules=self.preferences.rules)

    def plan_browser(self) -> None:
        self.wants_the_browser = True

    @property
    def node(self) -> "LiveNode | None":
        return self._started_thread.node if self._started_thread else None

    def give_a_party(self, options: TableOptions) -> "LiveNode":
        name = self._player_name
        role = Role(drop_after=self._options.drop_after)
        return self._network_thread.open(
            lambda planner: planner.host(name, None, options, role, offline=False), None
        )

    def resume_a_party(self) -> "LiveNode | None":
        """Resumes the newest unfinished table if it was a party, and otherwise gives None.

        At a party the laptop has no player of its own. A failure to resume raises Problem.
        """
        from p2pdoubt.store.journal import newest_table, take_latest
        from p2pdoubt.store.old_journals import phones_home

        mine = newest_table(self._home)
        old = newest_table(phones_home(self._home))
        if old:
            # Old releases kept a journal for each phone, and none for the laptop of a party.
            mine_comes_first = mine is not None and (mine.id == old.id or mine.at > old.at)
            if not mine_comes_first:
                self._resume_old_phones(old.id)
                return self._network_thread.node
        if mine is None or mine.has_own_player:
            return None
        journal, saved = take_latest(self._home)
        node = self._resume(journal, saved, port=None, listener=None)
        self._resume_old_phones(mine.id)
        return node

    def advise(self, updates: Sequence[Update]) -> Advice | None:
        from p2pdoubt.bots.advice import advise

        return advise(updates)

    def replay(self, path: Path) -> Replay:
        from p2pdoubt.store import records

        try:
            return records.load(path)
        except StoreError as error:
            raise Problem(str(error)) from None

    def host(self, options: TableOptions, listener: Listener) -> Table:
        options = replace(options, rules=options.rules or self.preferences.rules)
        return self._host(options, listener, offline=False)

    def solo(self, options: TableOptions, listener: Listener) -> Table:
        return self._host(replace(options, seats=options.bots + 1), listener, offline=True)

    def lesson(self, listener: Listener) -> Table:
        from p2pdoubt.app.lesson_table import LessonTable

        return LessonTable(listener)

    def join(self, target: Listing | str | None, listener: Listener) -> Table:
        """Joins without offering to watch, so a script is told at once if the game has started."""
        return self._join(target, self._role(), listener)

    def watch(
        self, target: Listing | str | None, listener: Listener, *, wants_seat: bool = False
    ) -> Table:
        role = replace(self._role(), wants_seat=wants_seat, may_watch=True)
        return self._join(target, role, listener)

    def resume(self, listener: Listener, port: int | None = None) -> Table:
        from p2pdoubt.store.journal import take_unfinished

        def open_node(listener: Listener) -> "LiveNode":
            journal, saved = take_unfinished(self._home, None, _has_own_player)
            node = self._resume(journal, saved, port, listener)
            self._resume_old_phones(saved.credentials.table_id)
            return node

        return self._open(open_node, listener)

    def close(self, *, keep_seat: bool = True) -> None:
        """Shuts everything down. With `keep_seat`, a table still open is kept for `resume`."""
        if self._started_thread:
            self._started_thread.close(keep_seats=keep_seat)
        self.phones.close()

    def _resume(
        self, journal: "Journal", saved: "Saved", port: int | None, listener: Listener | None
    ) -> "LiveNode":
        try:
            self.phones.reopen_the_door(saved)
        except Problem:
            journal.close()
            raise
        role = self._role()
        role = replace(role, may_watch=not role.acts_alone)
        node = self._network_thread.open(
            lambda planner: planner.resume(journal, saved, role, port), listener
        )
        self.phones.bring_back(node, saved)
        return node

    def _resume_old_phones(self, table_id: bytes) -> None:
        """Resumes the phones that an old release gave a journal each, as a node each."""
        from p2pdoubt.store.journal import take_all_unfinished
        from p2pdoubt.store.old_journals import phones_home

        for journal, saved in take_all_unfinished(phones_home(self._home), table_id):
            self._resume(journal, saved, port=None, listener=None)

    @property
    def _network_thread(self) -> "NetworkThread":
        from p2pdoubt.app.network_thread import NetworkThread
        from p2pdoubt.app.planner import TablePlanner

        with self._starting_lock:  # The first phone may ask at the same moment as the main thread.
            if self._started_thread is None:
                # All the code is loaded by now. It is hidden from the garbage collector, whose
                # searches through it would hold up a key or a play.
                gc.freeze()
                planner = TablePlanner(self._home, self._options.interface)
                self._started_thread = NetworkThread(planner, self._options.pace)
            return self._started_thread

    @property
    def _player_name(self) -> str:
        with contextlib.suppress(OSError, KeyError, ImportError):
            name = self.preferences.name or clean_name(getpass.getuser())
            return "Player" if why_no_name(name) else name
        return "Player"

    @property
    def _id(self) -> bytes:
        """My id as a person. Each `--name` has its own, since several may share a home folder."""
        return id_from(self._stored_preferences.id or "", self._options.name or "")

    def _person(self) -> Person:
        if self._stored_preferences.id is None:
            # If the new id cannot be stored, it still lasts for this run.
            with contextlib.suppress(Problem):
                self.remember(replace(self.preferences, id=secrets.token_hex(12)))
        preferences = self.preferences
        return Person(self._id, self._player_name, preferences.face or "", preferences.colour or "")

    @property
    def _program(self) -> str | None:
        """The `cmd:COMMAND` that plays my seat."""
        return None if self._options.auto in LEVELS else self._options.auto

    def _role(self) -> Role:
        options = self._options
        return Role(
            attended=options.attended and not self._program,
            bot_level=None if self._program else options.auto,
            drop_after=options.drop_after,
            opens_cards=options.opens_cards or self._stored_preferences.always_open,
        )

    def _host(self, options: TableOptions, listener: Listener, *, offline: bool) -> Table:
        person = self._person()
        role = self._role()
        role = replace(role, may_watch=not role.acts_alone)

        def plan(planner: "TablePlanner") -> Awaitable["Plan"]:
            return planner.host(person.name, person, options, role, offline=offline)

        return self._open(lambda listener: self._network_thread.open(plan, listener), listener)

    def _join(self, target: Listing | str | None, role: Role, listener: Listener) -> Table:
        person = self._person()

        def plan(planner: "TablePlanner") -> Awaitable["Plan"]:
            return planner.join(person, target, role)

        return self._open(lambda listener: self._network_thread.open(plan, listener), listener)

    def _open(self, open_node: Callable[[Listener], "LiveNode"], listener: Listener) -> Table:
        """Gives my table on a new node, with any `cmd:` player playing my seat."""
        from p2pdoubt.app.live_node import ViewerTable
        from p2pdoubt.node.viewers import OWN_PLAYER

        def opener(listener: Listener) -> Table:
            try:
                table = ViewerTable(open_node(listener), OWN_PLAYER)
            except (Problem, StoreError) as problem:
                listener(Update(TableView(), Closed(str(problem))))
                return NoTable()
            if self._options.extra_time:
                table.send(AskMoreTime(self._options.extra_time))
            return table

        if self._program:
            from p2pdoubt.programs import pilot

            pace = self._options.pace
            quiet = self._options.quiet
            return pilot.open_table(self._program, pace, opener, listener, quiet=quiet)
        return opener(listener)


def _has_own_player(saved: "Saved") -> bool:
    return saved.has_own_player
