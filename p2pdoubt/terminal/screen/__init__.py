"""The full-screen game.

One page shows at a time. It is given each key, and draws itself whole on a canvas of cells. Read
`pages/table_page.py` first, which is the page of a table. `game` draws a game in progress, and
`toolkit` has the canvas and the only code that knows the terminal.

Each page after the first is imported when it is opened, so that the first screen is quick.
"""

from p2pdoubt.api.ports import Opener, Problem, Services
from p2pdoubt.api.views import Replay
from p2pdoubt.session.home import firewall_warning
from p2pdoubt.terminal.screen.pages.home.first_screen import FirstScreen
from p2pdoubt.terminal.screen.toolkit.app import App
from p2pdoubt.terminal.screen.toolkit.navigator import Navigator, Page


def run(
    services: Services, opener: Opener | None, *, unattended: bool = False, offline: bool = False
) -> str | None:
    """Plays at the opener's table, or from the first screen. Returns why the run failed."""

    def first_page(navigator: Navigator) -> Page:
        if opener is None:
            return FirstScreen(navigator, services, unattended=unattended).first_page()
        from p2pdoubt.terminal.screen.pages.table_page import TablePage

        notice = "" if offline else firewall_warning(services)
        return TablePage(
            navigator, services, opener, navigator.finish, notice=notice, unattended=unattended
        )

    return App(services.preferences.theme, first_page).run()


def replay(replay: Replay, *, theme: str | None = None) -> None:
    from p2pdoubt.terminal.screen.pages.replay_page import ReplayPage

    def first_page(navigator: Navigator) -> Page:
        page = ReplayPage(navigator, navigator.finish)
        page.show(replay)
        return page

    if problem := App(theme, first_page).run():
        raise Problem(problem)
