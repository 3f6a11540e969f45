"""The first screen as lines: the tables nearby, and every other way into a game."""

import threading
from functools import partial

from p2pdoubt.api import clock
from p2pdoubt.api.league import League
from p2pdoubt.api.ports import Listing, Opener, Problem, Services, TableOptions
from p2pdoubt.rules.house import BadRules
from p2pdoubt.session.home import (
    Nearby,
    checked_name,
    firewall_warning,
    is_newcomer,
    remember,
    way_to_join,
)
from p2pdoubt.session.words import guide, league, table_status
from p2pdoubt.terminal.abilities import catching_signals
from p2pdoubt.terminal.plain.console import Console, Signal
from p2pdoubt.terminal.plain.practising import PracticeSetup
from p2pdoubt.terminal.plain.replaying import step_through
from p2pdoubt.terminal.plain.table import PlainTable
from p2pdoubt.terminal.plain.typed import QUIT, tidy

_MENU = (
    "Type a table's number to join it, or: host, host private, join ADDRESS, watch NUMBER, tables, "
    "party, browser, lesson, practise, league, games, replay NUMBER, name NAME, help, quit."
)
_PROGRESS_EVERY = 10  # records


class PlainHome:
    """The first menu, which is where the player comes back to after each table."""

    def __init__(self, console: Console, services: Services, *, unattended: bool) -> None:
        self._console = console
        self._say = console.say
        self._services = services
        self._unattended = unattended
        # The tables stay in the order in which they were found, so that each keeps its number.
        self._seen: dict[str, Listing] = {}
        self._nearby = Nearby(services, clock.now())
        self._going_on = True
        self._practice = PracticeSetup(console)

    def run(self) -> None:
        self._say("I Doubt It")
        while not self._services.preferences.name:
            line = self._console.ask(guide.ASK_NAME)
            if line is None:
                return
            self._try(f"name {line}")
        self._say(firewall_warning(self._services))
        self._greet()
        while self._going_on:
            self._look()
            arrival = self._console.wait()
            if isinstance(arrival, Signal):
                return
            if isinstance(arrival, str):
                self._try(arrival)

    def _try(self, line: str) -> None:
        try:
            self._obey(line)
        except (Problem, BadRules) as problem:
            self._say(str(problem))

    def _greet(self) -> None:
        if unfinished := self._services.unfinished():
            self._say(f"Your game at {unfinished.table} is unfinished. Type resume, or forget.")
        self._say(*self._services.bad_journals())
        if is_newcomer(self._services.preferences):
            self._say(f"New to the game? Type lesson. {guide.LESSON_OFFER}")
        self._say(_MENU, "Looking for tables nearby.")
        self._nearby = Nearby(self._services, clock.now())

    def _look(self) -> None:
        nearby = self._nearby
        before = self._nearby.tables
        if not nearby.look(clock.now()):
            return
        for table in nearby.tables:
            self._seen[table.ident] = table
            if table not in before:
                number = list(self._seen).index(table.ident) + 1
                self._say(f"Table {number}: {table.name}, {table_status.listing_state(table)}.")
        live = {table.ident for table in nearby.tables}
        self._say(*(f"{table.name} has closed." for table in before if table.ident not in live))
        if nearby.hints:
            self._say(guide.NO_TABLE_YET, *nearby.hints)

    def _obey(self, line: str) -> None:
        services = self._services
        parts = line.split(maxsplit=1)
        word = parts[0] if parts else ""
        # The rest is not tidied, since it may be a name, whose spelling is kept.
        rest = parts[1] if len(parts) > 1 else ""
        match tidy(word):
            case command if command in QUIT:
                self._going_on = False
            case "host":
                self._open_table(
                    partial(services.host, TableOptions(private=tidy(rest) == "private"))
                )
            case "party":
                services.plan_party()
                self._going_on = False
            case "browser":
                services.plan_browser()
                self._going_on = False
            case "practise" | "practice" | "solo":
                self._practise(rest)
            case "lesson" | "learn":
                self._open_table(services.lesson)
            case "league" | "stats":
                self._say(*league.league_sentences(self._checked_league()))
            case "resume":
                self._open_table(services.resume)
            case "forget":
                services.discard_unfinished()
                self._greet()
            case "join":
                self._open_table(way_to_join(services, self._target(rest)))
            case "watch":
                self._open_table(partial(services.watch, self._target(rest)))
            case "games":
                self._list_games()
            case "replay":
                self._replay(tidy(rest) or "1")
            case "name":
                name = checked_name(rest)
                self._say(remember(services, name=name) or f"Hello, {name}.")
            case "help" | "?":
                self._say(*guide.how_to_play(None), _MENU)
            case "tables" | "":
                self._greet()
            case number if number.isdigit():
                self._open_table(way_to_join(services, self._target(number)))
            case _:
                self._say(f"{line[:20]!r} is not a command here. {_MENU}")

    def _target(self, text: str) -> Listing | str | None:
        """Gives the listed table with this number, or else the text as an address or a name."""
        if not tidy(text).isdigit():
            return text or None
        for number, table in enumerate(self._seen.values(), 1):
            if str(number) == tidy(text) and table in self._nearby.tables:
                return table
        raise Problem(f"There is no table {text[:20]} in the list.")

    def _practise(self, choices: str) -> None:
        try:
            options = self._practice.ask(choices, unattended=self._unattended)
        except EOFError:
            self._going_on = False
            return
        if options:
            self._open_table(partial(self._services.solo, options))
        else:
            self._greet()

    def _checked_league(self) -> League:
        """Waits for any new records to be checked. If the player stops that, it raises Problem."""
        stopped = threading.Event()

        def progress(done: int, total: int) -> None:
            if stopped.is_set():
                raise Problem("Stopped.")
            if done % _PROGRESS_EVERY == 0 and total - done > 1:
                self._say(league.checking(done, total))

        def terminate() -> None:
            stopped.set()
            self._console.post(Signal.TERMINATE)

        with (
            catching_signals(("SIGINT",), stopped.set),
            catching_signals(("SIGTERM", "SIGHUP"), terminate),
        ):
            return self._services.league(progress)

    def _list_games(self) -> None:
        self._checked_league()  # Only a game that has been checked has its winners.
        games = self._services.past_games()
        if not games:
            self._say(guide.NO_PAST_GAMES)
            return
        self._say(
            *(f"Game {number}: {league.past_game(game)}" for number, game in enumerate(games, 1))
        )

    def _replay(self, text: str) -> None:
        games = {str(number): game for number, game in enumerate(self._services.past_games(), 1)}
        if text not in games:
            raise Problem(f"There is no game {text[:20]}. Type games for the list.")
        self._say(f"{guide.CHECKING}.")
        self._going_on = step_through(self._console, self._services.replay(games[text].path))
        if self._going_on:
            self._greet()

    def _open_table(self, opener: Opener) -> None:
        table = PlainTable(self._console, self._services, opener, unattended=self._unattended)
        self._say(table.run() or "You have left the table.")
        self._going_on = not table.stopped
        if self._going_on:
            self._greet()
