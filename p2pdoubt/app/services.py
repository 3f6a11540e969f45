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
    from p2pdoubt.app.driver import Driver
    from p2pdoubt.app.live_node import LiveNode
    from p2pdoubt.app.planner import Plan, TablePlanner
    from p2pdoubt.store.journal import Journal
    from p2pdoubt.store.saved import Saved


class RealServices:
    """The network's libraries are imported when first needed, so that the first screen is quick."""

    def __init__(self, options: RunOptions) -> None:
        self.warnings: list[str] = []
        self.party: TableOptions | None = None  # to give, once the front end has ended
        self.wants_the_browser = False  # once the front end has ended
        self.phones = PhoneCarrier(self, options, lambda: self._driver, lambda: self._player_name)
        self._options = options
        self._home = options.home
        self._running: Driver | None = None
        self._starting = threading.Lock()
        self._stored = settings.load(options.home, self.warnings)
        self._name = options.name
        self._offered: Path | None = None
        self._bad_journals: list[str] = []
        self._league: League | None = None
        self._league_builder: threading.Thread | None = None

    @property
    def preferences(self) -> Preferences:
        return replace(self._stored, name=self._name or self._stored.name)

    def remember(self, preferences: Preferences) -> None:
        # A name given by flag is for this run alone.
        by_flag = self._name is not None and preferences.name == self._name
        self._stored = replace(preferences, name=self._stored.name) if by_flag else preferences
        self._name = self._name if by_flag else None
        try:
            settings.save(self._home, self._stored)
        except StoreError as error:
            raise Problem(str(error)) from None

    def tables(self) -> tuple[Listing, ...]:
        return self._driver.tables()

    def start_listing(self) -> None:
        """For a run that only lists, and so leaves the default port to a table. Raises Problem."""
        self._driver.start_listing(port=0)

    def hints(self) -> tuple[str, ...]:
        from p2pdoubt.net import diagnosis

        found = self._running.hints() if self._running else None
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
        self._offered = journal.path
        latest = saved.board or saved.plan
        players = latest.roster.people if latest else ()
        return Unfinished(saved.credentials.table, tuple(player.name for player in players))

    def discard_unfinished(self) -> None:
        from p2pdoubt.store.journal import Journal

        if self._offered:
            with contextlib.suppress(StoreError, OSError):
                Journal(self._offered).delete()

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
        self.party = TableOptions(rules=self.preferences.rules)

    def plan_browser(self) -> None:
        self.wants_the_browser = True

    @property
    def node(self) -> "LiveNode | None":
        return self._running.node if self._running else None

    def give_a_party(self, options: TableOptions) -> "LiveNode":
        name = self._player_name
        role = Role(drop_after=self._options.drop_after)
        return self._driver.open(
            lambda planner: planner.host(name, None, options, role, offline=False), None
        )

    def resume_a_party(self) -> "LiveNode | None":
        """The newest unfinished evening, if the laptop had no player of its own. Raises Problem."""
        from p2pdoubt.store.journal import newest_table, take_latest
        from p2pdoubt.store.old_journals import phones_home

        mine = newest_table(self._home)
        old = newest_table(phones_home(self._home))
        if old and not (mine and (mine.id == old.id or mine.at > old.at)):
            self._resume_old_phones(old.id)
            return self._driver.node
        if mine is None or mine.has_own_player:
            return None
        node = self._resume(*take_latest(self._home), None, None)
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
        """For a script, which is told at once if the game has started."""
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
        """For any way out: a table that is still open is left, or kept for `resume`."""
        if self._running:
            self._running.close(keep_seats=keep_seat)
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
        node = self._driver.open(
            lambda planner: planner.resume(journal, saved, role, port), listener
        )
        self.phones.bring_back(node, saved)
        return node

    def _resume_old_phones(self, table_id: bytes) -> None:
        """Each had a journal of its own, and so goes on as a node of its own."""
        from p2pdoubt.store.journal import take_all_unfinished
        from p2pdoubt.store.old_journals import phones_home

        for journal, saved in take_all_unfinished(phones_home(self._home), table_id):
            self._resume(journal, saved, None, None)

    @property
    def _driver(self) -> "Driver":
        from p2pdoubt.app.driver import Driver
        from p2pdoubt.app.planner import TablePlanner

        with self._starting:  # the first phone may ask at the same moment as the main thread
            if self._running is None:
                # All the code is loaded. Searching it for garbage would hold up a key or a play.
                gc.freeze()
                planner = TablePlanner(self._home, self._options.interface)
                self._running = Driver(planner, self._options.pace)
            return self._running

    @property
    def _player_name(self) -> str:
        with contextlib.suppress(OSError, KeyError, ImportError):
            name = self.preferences.name or clean_name(getpass.getuser())
            return "Player" if why_no_name(name) else name
        return "Player"

    @property
    def _id(self) -> bytes:
        """Each `--name` is another person, since several may share one home folder."""
        return id_from(self._stored.id or "", self._options.name or "")

    def _person(self) -> Person:
        if self._stored.id is None:
            # If it cannot be stored, it still lasts for this run.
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
            opens_cards=options.opens_cards or self._stored.always_open,
        )

    def _host(self, options: TableOptions, listener: Listener, *, offline: bool) -> Table:
        person = self._person()
        role = self._role()
        role = replace(role, may_watch=not role.acts_alone)

        def plan(planner: "TablePlanner") -> Awaitable["Plan"]:
            return planner.host(person.name, person, options, role, offline=offline)

        return self._open(lambda listener: self._driver.open(plan, listener), listener)

    def _join(self, target: Listing | str | None, role: Role, listener: Listener) -> Table:
        person = self._person()

        def plan(planner: "TablePlanner") -> Awaitable["Plan"]:
            return planner.join(person, target, role)

        return self._open(lambda listener: self._driver.open(plan, listener), listener)

    def _open(self, open_node: Callable[[Listener], "LiveNode"], listener: Listener) -> Table:
        from p2pdoubt.app.live_node import ViewersTable
        from p2pdoubt.node.viewers import OWN_PLAYER

        def opener(listener: Listener) -> Table:
            try:
                table = ViewersTable(open_node(listener), OWN_PLAYER)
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
