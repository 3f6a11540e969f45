"""A browser's first page: my name, the tables nearby, and the other ways into a game."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from p2pdoubt.api.ports import Opener, Problem, Services, TableOptions
from p2pdoubt.session import intents as do
from p2pdoubt.session.home import Nearby, checked_name, is_newcomer, remember, way_to_join
from p2pdoubt.session.practice import Practice
from p2pdoubt.session.state import Home, Notice, Scene, State, Way
from p2pdoubt.session.words import guide, table_status

_LOOK_EVERY_S = 0.5


class BrowserHome:
    """Stands in for a session while a browser is at no table."""

    def __init__(self, services: Services, now: float, *, is_offline: bool) -> None:
        """A page that `is_offline` came from practice, and looks for no table until asked."""
        self.has_quit = False
        self._services = services
        self._nearby = None if is_offline else Nearby(services, now)
        self._unfinished = services.unfinished()
        self._notice = Notice()

    def over(self, farewell: State, now: float) -> State:
        """Gives the first page's state, drawn over what is left of the last table.

        `farewell` is the last state of the table that has just closed, if one has.
        """
        notes: list[str] = []
        if farewell.closing and farewell.closing.problem:
            notes.append(farewell.closing.problem)
        if self._nearby:
            self._nearby.look(now)
            if self._nearby.hints:
                notes += [guide.NO_TABLE_YET, *self._nearby.hints]
        ways = tuple(way for way, _ in self._ways())
        home = Home(self._services.preferences.name or "", ways, tuple(notes))
        state = State(Scene.HOME, home=home, notice=self._notice, podium=farewell.podium)
        return replace(state, stale_at=now + _LOOK_EVERY_S)

    def act(self, intent: do.Intent, now: float) -> Opener | None:
        """Obeys an intent, and gives the table to open if one was chosen."""
        try:
            match intent:
                case do.Set("name", typed):
                    self._say(remember(self._services, name=checked_name(typed)))
                case do.Choose("look"):
                    self._nearby = Nearby(self._services, now)
                case do.Choose("quit"):
                    self.has_quit = True
                case do.Choose(name):
                    return self._opener_of(name)
        except Problem as problem:
            self._say(str(problem))
        return None

    def _opener_of(self, name: str) -> Opener:
        for way, opener in self._ways():
            if way.name == name and opener:
                return opener
        raise Problem("That table has closed.")

    def _ways(self) -> Iterator[tuple[Way, Opener | None]]:
        """Gives each choice in the order shown, with what opens its table if it has one."""
        services = self._services
        if self._unfinished:
            yield Way("resume", "Go back to your game", self._unfinished.table), services.resume
        tables = self._nearby.tables if self._nearby else ()
        for table in tables:
            if not table.problem:
                way = Way(table.ident, f"Join {table.name}", table_status.listing_state(table))
                yield way, way_to_join(services, table)
        lesson = Way("lesson", "Learn to play", "a lesson of two minutes"), services.lesson
        if is_newcomer(services.preferences):
            yield lesson
        practice = Practice()
        solo = partial(services.solo, practice.options())
        yield Way("practice", "Practise", f"against {practice.opponents}"), solo
        host = partial(services.host, TableOptions())
        yield Way("host", "Open a table", "friends on this Wi-Fi will see it"), host
        if self._nearby is None:
            yield Way("look", "Find a table", "on this Wi-Fi"), None
        if not is_newcomer(services.preferences):
            yield lesson
        yield Way("quit", "Quit", ""), None

    def _say(self, text: str) -> None:
        self._notice = Notice(text, self._notice.number + 1)
