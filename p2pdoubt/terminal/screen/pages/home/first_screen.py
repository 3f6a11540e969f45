"""The first screen: the tables nearby, and every other way into a game."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial

from p2pdoubt.api import clock
from p2pdoubt.api.ports import Listing, Opener, Problem, Services, TableOptions
from p2pdoubt.session.home import Nearby, checked_name, is_newcomer, remember, way_to_join
from p2pdoubt.session.words import guide, table_status
from p2pdoubt.terminal.screen.pages.home.forms import COLUMN_CELLS, EntryPage, NoticePage, masthead
from p2pdoubt.terminal.screen.toolkit import shortcuts, widgets
from p2pdoubt.terminal.screen.toolkit.canvas import Canvas, Span
from p2pdoubt.terminal.screen.toolkit.navigator import Navigator, Page
from p2pdoubt.terminal.screen.toolkit.text import fit, width, wrap
from p2pdoubt.terminal.screen.toolkit.widgets import Button


@dataclass(frozen=True)
class _Item:
    """One row of the first screen's menu."""

    ident: str  # If this is one letter, it is also the row's key.
    label: str
    detail: str
    act: Callable[[], None]


class FirstScreen(Page):
    """The main menu, which the player comes back to after each table."""

    poll_every = 0.25

    def __init__(self, navigator: Navigator, services: Services, *, unattended: bool) -> None:
        self._navigator = navigator
        self._services = services
        self._unattended = unattended
        self._nearby = Nearby(services, clock.now())
        self._unfinished = services.unfinished()
        self._chosen = ""  # Until a row is chosen, the first is, whatever comes to be there.
        self._message: str | None = None

    def first_page(self) -> Page:
        """Gives this page, unless the player has yet to give a name or to read the warning.

        Both come before the network is touched.
        """
        if not self._services.preferences.name:
            return self._name_entry(self._navigator.finish)
        if not self._services.preferences.warned:
            return NoticePage(
                "Before you play", guide.FIREWALL, self._warned, self._navigator.finish
            )
        return self

    def _name_entry(self, cancel: Callable[[], None]) -> Page:
        note = "The other players will see it."
        return EntryPage(
            guide.ASK_NAME, note, self._named, cancel, self._services.preferences.name or ""
        )

    def _named(self, text: str) -> None:
        self._come_back(remember(self._services, name=checked_name(text)))

    def _warned(self) -> None:
        self._come_back(remember(self._services, warned=True))

    def _come_back(self, message: str | None = None) -> None:
        self._message = message
        self._chosen = ""
        self._unfinished = self._services.unfinished()
        self._nearby = Nearby(self._services, clock.now())
        self._navigator.show(self.first_page())

    def poll(self) -> bool:
        return self._nearby.look(clock.now())

    def _items(self) -> list[_Item]:
        services = self._services
        items = []
        if self._unfinished:
            label = f"Go back to your game: {self._unfinished.table}"
            items.append(
                _Item("r", label, "X forgets it", lambda: self._open_table(services.resume))
            )
        for table in self._nearby.tables:
            join = partial(self._join, table)
            state = table_status.listing_state(table)
            items.append(_Item(f"table:{table.ident}", _offer(table), state, join))
        if not self._nearby.tables:
            items.append(_Item("looking", "Looking for tables nearby…", "", lambda: None))
        if is_newcomer(services.preferences):
            lesson = "new to the game? Start here"
        else:
            lesson = "a lesson of two minutes"
        return [
            *items,
            _Item("o", "Open a table", "friends on this Wi-Fi will see it", self._host),
            _Item("i", "Open a private table", "you let each one in", partial(self._host, True)),
            _Item("t", "Give a party", "phones, and the table on a TV", self._give_a_party),
            _Item("b", "Play in my browser", "with pictures and sound", self._move_to_the_browser),
            _Item("a", "Join by address", "if a table is not listed", self._ask_address),
            _Item("l", "Learn to play", lesson, self._learn),
            _Item("p", "Practise", "against bots", self._offer_practice),
            _Item("s", "The league", "who wins, who lies", self._show_league),
            _Item("g", "Past games", "replay one", self._show_past_games),
        ]

    def _place(self, items: list[_Item]) -> int:
        """Gives the place of the chosen row among these."""
        return next((place for place, item in enumerate(items) if item.ident == self._chosen), 0)

    def press(self, key: str) -> None:
        items = self._items()
        place = self._place(items)
        key = shortcuts.shortcut(key)
        self._message = None
        pressed = next((item for item in items if item.ident == key), None)
        if pressed:
            pressed.act()
        elif key == "enter":
            items[place].act()
        elif key in widgets.UP_DOWN:
            self._chosen = items[(place + widgets.UP_DOWN[key]) % len(items)].ident
        elif key == "w":
            self._watch(items[place].ident.removeprefix("table:"))
        elif key == "x" and self._unfinished:
            text = "You will not be able to take your seat in it again."
            answers = "forget it", "keep it"
            self._navigator.show(
                NoticePage("Forget that game?", text, self._forget, self._come_back, answers)
            )
        elif key == "n":
            self._navigator.show(self._name_entry(self._come_back))
        elif key == "c":
            self._message = remember(self._services, theme=self._navigator.switch_theme())
        elif key == "?":
            from p2pdoubt.terminal.screen.pages.reading import HelpPage

            self._navigator.show(HelpPage(self._navigator))
        elif key == "c-c":
            self._navigator.finish()
        elif shortcuts.is_foreign(key):
            self._message = shortcuts.SWITCH_LAYOUT

    def _open_table(self, opener: Opener) -> None:
        from p2pdoubt.terminal.screen.pages.table_page import TablePage

        page = TablePage(
            self._navigator, self._services, opener, self._come_back, unattended=self._unattended
        )
        self._navigator.show(page)

    def _host(self, private: bool = False) -> None:
        self._open_table(partial(self._services.host, TableOptions(private=private)))

    def _give_a_party(self) -> None:
        self._services.plan_party()
        self._navigator.finish()

    def _move_to_the_browser(self) -> None:
        self._services.plan_browser()
        self._navigator.finish()

    def _learn(self) -> None:
        self._open_table(self._services.lesson)

    def _offer_practice(self) -> None:
        practise = partial(self._navigator.show, self._practice)
        if is_newcomer(self._services.preferences):
            answers = "take the lesson", "go straight to practice"
            offer = NoticePage(
                "New to the game?", guide.LESSON_OFFER, self._learn, practise, answers
            )
            self._navigator.show(offer)
        else:
            practise()

    @cached_property
    def _practice(self) -> Page:
        from p2pdoubt.terminal.screen.pages.home.practice_page import PracticePage

        def deal(options: TableOptions) -> None:
            self._open_table(partial(self._services.solo, options))

        return PracticePage(deal, self._come_back)

    def _show_league(self) -> None:
        from p2pdoubt.terminal.screen.pages.home.records import LeaguePage

        self._navigator.show(LeaguePage(self._navigator, self._services))

    def _show_past_games(self) -> None:
        from p2pdoubt.terminal.screen.pages.home.records import PastGamesPage

        self._navigator.show(PastGamesPage(self._navigator, self._services))

    def _join(self, table: Listing) -> None:
        try:
            self._open_table(way_to_join(self._services, table))
        except Problem as problem:
            self._message = str(problem)

    def _watch(self, ident: str) -> None:
        for table in self._nearby.tables:
            if table.ident == ident:
                self._open_table(partial(self._services.watch, table))
                return
        self._ask_address(watching=True)

    def _ask_address(self, *, watching: bool = False) -> None:
        def accept(text: str) -> None:
            if not text:
                raise Problem(guide.NEEDS_AN_ADDRESS)
            if watching:
                self._open_table(partial(self._services.watch, text))
            else:
                self._open_table(way_to_join(self._services, text))

        question = f"{'Watch' if watching else 'Join'} which address?"
        note = "The host's lobby shows it. A table's name works too."
        self._navigator.show(EntryPage(question, note, accept, self._come_back))

    def _forget(self) -> None:
        self._services.discard_unfinished()
        self._come_back()

    def draw(self, canvas: Canvas) -> None:
        widgets.footer(
            canvas,
            Button("Enter", "choose"),
            Button("W", "watch"),
            Button("N", f"name: {fit(self._services.preferences.name or '', 14)}"),
            Button("C", "colours"),
            Button("?", "help"),
            Button("Ctrl-C", "quit", "c-c"),
        )
        items = self._items()
        chosen = self._place(items)
        body = masthead(canvas, len(items) + 2 + len(self._remarks(COLUMN_CELLS)))
        lines = self._remarks(body.width)
        rows = max(body.height - len(lines) - 1, min(len(items), body.height // 3))
        y = 0
        for place in widgets.window(len(items), chosen, rows):
            item = items[place]
            if item.ident == "o" and rows > len(items):  # A spare row sets the tables apart.
                y += 1
            row = widgets.menu_row(body, y, place == chosen, item.ident)
            has_a_key = len(item.ident) == 1
            if has_a_key:
                row.put(0, 0, item.ident.upper(), "accent")
            # A narrow window keeps the details of the tables, and drops those of the fixed rows.
            detail = "" if has_a_key and row.width < 56 else item.detail
            label = fit(item.label, row.width - width(detail) - 5)
            row.put(3, 0, label, "dim" if item.ident == "looking" else "strong")
            row.right(0, detail, "dim")
            y += 1
        gap = 1 if y + len(lines) < body.height else 0
        for row_number, line in enumerate(lines, y + gap):
            body.put(0, row_number, [line])

    def _remarks(self, room: int) -> list[Span]:
        """Gives the lines under the menu, the weightiest first, since a low window cuts the end."""
        warnings = [self._message] if self._message else self._services.bad_journals()
        lines = [("loud", line) for text in warnings for line in wrap(text, room)]
        if self._nearby.hints and not self._message:
            lines += [("strong", line) for line in wrap(guide.NO_TABLE_YET, room)]
            for hint in self._nearby.hints:
                first, *rest = wrap(hint, room - 2)
                lines.append(("", f"· {first}"))
                lines += [("", f"  {line}") for line in rest]
        return lines


def _offer(table: Listing) -> str:
    if table.problem:
        return table.name
    return f"Watch {table.name}, then play" if table.started else f"Join {table.name}"
