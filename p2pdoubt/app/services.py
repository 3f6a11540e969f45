"""Joins the store and the network into the Services that screens and programs are handed."""

import contextlib
import getpass
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from p2pdoubt.api.commands import Leave
from p2pdoubt.api.events import Update
from p2pdoubt.api.league import League
from p2pdoubt.api.ports import (
    Advice,
    Listener,
    Listing,
    PastGame,
    Preferences,
    Problem,
    Table,
    TableOptions,
    Unfinished,
)
from p2pdoubt.api.views import Replay
from p2pdoubt.rules.names import clean_name
from p2pdoubt.store import settings
from p2pdoubt.store.files import StoreError

if TYPE_CHECKING:
    from p2pdoubt.app.driver import Driver
    from p2pdoubt.table.laptop import Role

DEFAULT_PACE_S = 1.5
SOLO_BOTS = 3


@dataclass(frozen=True)
class Options:
    home: Path
    name: str | None = None
    interface: str | None = None
    auto: str | None = None
    pace: float = DEFAULT_PACE_S
    drop_after: float | None = None
    attended: bool = True


class RealServices:
    """The network's libraries are imported when first needed, so that the first screen is quick."""

    def __init__(self, options: Options) -> None:
        self.warning: str | None = None
        self._options = options
        self._running: Driver | None = None
        try:
            self._stored = settings.load(options.home)
        except StoreError as error:
            self._stored, self.warning = Preferences(), str(error)
        self._name = options.name
        self._offered: Path | None = None
        self._bad_journals: tuple[str, ...] = ()

    @property
    def preferences(self) -> Preferences:
        return replace(self._stored, name=self._name or self._stored.name)

    def remember(self, preferences: Preferences) -> None:
        # A name given by flag is for this run alone.
        by_flag = self._name is not None and preferences.name == self._name
        self._stored = replace(preferences, name=self._stored.name) if by_flag else preferences
        self._name = self._name if by_flag else None
        try:
            settings.save(self._options.home, self._stored)
        except StoreError as error:
            raise Problem(str(error)) from None

    def tables(self) -> tuple[Listing, ...]:
        return self._driver.tables()

    def start_listing(self) -> None:
        """For a run that only lists, and so leaves the default port to a table. Raises Problem."""
        self._driver.start_listing(port=0)

    def hints(self) -> tuple[str, ...]:
        from p2pdoubt.net.addresses import own_hosts

        address = own_hosts(self._options.interface)[0]
        return (
            f"Be on the same Wi-Fi as the host. This laptop is {address}.",
            "Join by the address on the host's screen.",
            "Guest Wi-Fi often keeps laptops apart: a phone's hotspot cures that.",
            "Run `p2pdoubt doctor` to check this laptop.",
        )

    def unfinished(self) -> Unfinished | None:
        if not any((self._options.home / "journals").glob("*.journal")):
            return None
        from p2pdoubt.store.journal import take_unfinished

        try:
            held, saved = take_unfinished(self._options.home)
        except StoreError:
            return None
        held.close()
        self._offered = held.path
        people = saved.board.roster.people if saved.board else ()
        return Unfinished(saved.credentials.table, tuple(person.name for person in people))

    def discard_unfinished(self) -> None:
        from p2pdoubt.store.journal import Journal

        if self._offered:
            with contextlib.suppress(StoreError, OSError):
                Journal(self._offered).delete()

    def bad_journals(self) -> tuple[str, ...]:
        return self._bad_journals

    def past_games(self) -> tuple[PastGame, ...]:
        from p2pdoubt.app import league

        return league.past_games(self._options.home)

    def league(self, progress: Callable[[int, int], None] = lambda done, total: None) -> League:
        from p2pdoubt.app import league

        return league.build(self._options.home, self._player_name, progress)

    def advise(self, updates: Sequence[Update]) -> Advice | None:
        return None

    def replay(self, path: Path) -> Replay:
        from p2pdoubt.store import records

        try:
            return records.load(path)
        except StoreError as error:
            raise Problem(str(error)) from None

    def host(self, options: TableOptions, listener: Listener) -> Table:
        return self._open(options, listener, offline=False)

    def solo(self, options: TableOptions, listener: Listener) -> Table:
        bots = options.bots or SOLO_BOTS
        return self._open(replace(options, bots=bots, seats=bots + 1), listener, offline=True)

    def join(self, target: Listing | str | None, listener: Listener) -> Table:
        return self._driver.join(self._player_name, target, self._role(), listener)

    def watch(
        self, target: Listing | str | None, listener: Listener, *, join_next: bool = False
    ) -> Table:
        role = replace(self._role(), wants_seat=join_next, may_watch=True)
        return self._driver.join(self._player_name, target, role, listener)

    def resume(self, listener: Listener) -> Table:
        return self._driver.resume(self._role(), listener)

    def close(self, *, keep_seat: bool = True) -> None:
        """For any way out: a table that is still open is left, or kept for `resume`."""
        if self._running:
            self._running.close(Leave(keep_seat))

    @property
    def _driver(self) -> "Driver":
        if self._running is None:
            from p2pdoubt.app.driver import Driver

            self._running = Driver(self._options.home, self._options.interface, self._options.pace)
        return self._running

    @property
    def _player_name(self) -> str:
        with contextlib.suppress(OSError, KeyError, ImportError):
            return self.preferences.name or clean_name(getpass.getuser()) or "Player"
        return "Player"

    def _role(self) -> "Role":
        from p2pdoubt.table.laptop import Role

        options = self._options
        return Role(
            attended=options.attended, bot_level=options.auto, drop_after=options.drop_after
        )

    def _open(self, options: TableOptions, listener: Listener, *, offline: bool) -> Table:
        options = replace(options, rules=options.rules or self.preferences.rules)
        return self._driver.host(
            self._player_name, options, self._role(), listener, offline=offline
        )
