"""The pages that look back on this laptop's records: the league, and the past games."""

from collections.abc import Iterator, Sequence

from p2pdoubt.api.league import League, Standing
from p2pdoubt.api.ports import Problem, Services
from p2pdoubt.session.words import guide, league
from p2pdoubt.terminal.screen.pages import reading
from p2pdoubt.terminal.screen.pages.replay_page import ReplayPage
from p2pdoubt.terminal.screen.toolkit import widgets
from p2pdoubt.terminal.screen.toolkit.canvas import Canvas, Line, Span
from p2pdoubt.terminal.screen.toolkit.navigator import Navigator, Page
from p2pdoubt.terminal.screen.toolkit.text import fit, width, wrap
from p2pdoubt.terminal.screen.toolkit.widgets import Button

_NARROWEST_TABLE = 66
_WIDEST_TABLE = 84


class _RecordsPage(Page):
    """A page that has new records checked while it shows, and stops that when it is left."""

    def __init__(self, navigator: Navigator, services: Services) -> None:
        self._navigator = navigator
        self._services = services
        self._behind = navigator.page
        self._league: League | None = None
        self._status = ""
        self._left = False
        navigator.in_background(lambda: services.league(self._progress), self._checked, self._note)

    def _progress(self, done: int, total: int) -> None:
        if self._left:
            raise Problem("Stopped.")
        self._navigator.post(lambda: self._note(league.checking(done, total)))

    def _note(self, status: str) -> None:
        self._status = status

    def _checked(self, found: League) -> None:
        self._league = found
        self._status = ""

    def _leave(self) -> None:
        self._left = True
        self._navigator.show(self._behind)


class LeaguePage(_RecordsPage):
    def __init__(self, navigator: Navigator, services: Services) -> None:
        self._scroll = reading.Scroll()
        super().__init__(navigator, services)

    def press(self, key: str) -> None:
        if key in ("escape", "enter", "c-c"):
            self._leave()
        self._scroll.press(key)

    def draw(self, canvas: Canvas) -> None:
        widgets.header(canvas, "The league")
        widgets.footer(canvas, *reading.KEYS)
        body = canvas.rows(2, canvas.height - 3).middle(_WIDEST_TABLE + 4)
        if self._league is None:
            body.paragraph(body.height // 3, self._status, centred=True)
        else:
            self._scroll.draw(body, list(self._lines(self._league, reading.column(body).width)))

    def _lines(self, found: League, room: int) -> Iterator[Line]:
        if room < _NARROWEST_TABLE:
            for sentence in league.league_sentences(found):
                yield from wrap(sentence, room)
            return
        if nemesis := league.nemesis(found):
            yield from ([("loud", line)] for line in (*wrap(nemesis, room), ""))
        for title, standings in league.tables(found):
            yield from _table(title, standings, room, self._services.preferences.name)
        for note in league.notes(found):
            yield from ([("dim", line)] for line in wrap(note, room))


def _table(title: str, standings: Sequence[Standing], room: int, me: str | None) -> Iterator[Line]:
    rows = [league.figures(standing) for standing in standings]
    rooms = [max(map(len, column)) + 2 for column in zip(league.COLUMNS, *rows, strict=True)]
    name_room = room - sum(rooms)
    rule = " " + "─" * (name_room - len(title) - 1)
    yield [("accent", title), ("faint", rule), ("accent", _spaced(league.COLUMNS, rooms))]
    for standing, figures in zip(standings, rows, strict=True):
        leads = standing.wins > 0 and standing.wins == standings[0].wins
        you = " (you)" if standing.name == me else ""
        name = fit(league.name(standing) + you, name_room - 2)
        form: list[Span] = [
            ("true" if mark == "W" else "dim", mark) for mark in figures[-1].rjust(rooms[-1])
        ]
        yield [
            ("accent", "★ " if leads else "  "),
            ("strong", name + " " * (name_room - 2 - width(name))),
            ("", _spaced(figures[:-1], rooms)),
            *form,
        ]
    yield ""


def _spaced(cells: Sequence[str], rooms: Sequence[int]) -> str:
    return "".join(map(str.rjust, cells, rooms))


class PastGamesPage(_RecordsPage):
    """The list of recorded games, any of which can be replayed."""

    def __init__(self, navigator: Navigator, services: Services) -> None:
        self._games = services.past_games()
        self._chosen = 0
        super().__init__(navigator, services)

    def _checked(self, found: League) -> None:
        """Reads the list again, since only a game that has been checked has its winners."""
        super()._checked(found)
        self._games = self._services.past_games()
        self._chosen = min(self._chosen, max(len(self._games) - 1, 0))

    def press(self, key: str) -> None:
        if key in ("escape", "c-c"):
            self._leave()
        elif self._games and key in widgets.UP_DOWN:
            self._chosen = (self._chosen + widgets.UP_DOWN[key]) % len(self._games)
        elif self._games and (key == "enter" or key.startswith("game:")):
            if key != "enter":
                self._chosen = int(key.removeprefix("game:"))
            path = self._games[self._chosen].path
            page = ReplayPage(self._navigator, lambda: self._navigator.show(self))
            page.load(lambda: self._services.replay(path))
            self._navigator.show(page)

    def draw(self, canvas: Canvas) -> None:
        widgets.header(canvas, "Past games")
        widgets.footer(canvas, widgets.CHOOSE, Button("Enter", "replay"), widgets.ESCAPE)
        body = canvas.rows(2, canvas.height - 3).middle(110).inset(1)
        if not self._games:
            body.centre(1, guide.NO_PAST_GAMES, "dim")
            return
        for y, place in enumerate(widgets.window(len(self._games), self._chosen, body.height - 3)):
            row = widgets.menu_row(body, y, place == self._chosen, f"game:{place}")
            row.put(0, 0, league.past_game(self._games[place]))
        body.paragraph(body.height - 2, self._status or str(self._games[self._chosen].path), "dim")
