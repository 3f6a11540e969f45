"""The full-screen game. Pages draw on a canvas; only `app` and `surface` know the terminal."""

from p2pdoubt.players.ports import Hall, Opener, Problem
from p2pdoubt.protocol.view import Replay
from p2pdoubt.ui import guide
from p2pdoubt.ui.screen.app import App
from p2pdoubt.ui.screen.desk import Desk, Page
from p2pdoubt.ui.screen.home import Home
from p2pdoubt.ui.screen.replay_page import ReplayPage
from p2pdoubt.ui.screen.table_page import TablePage
from p2pdoubt.ui.visit import remember


def run(
    hall: Hall, opener: Opener | None, *, unattended: bool = False, offline: bool = False
) -> str | None:
    """Plays at the opener's table, or from the first screen. Returns why the run failed."""

    def first_page(desk: Desk) -> Page:
        if opener is None:
            return Home(desk, hall, quiet=unattended).first_page()
        notice = "" if offline or hall.preferences.warned else guide.FIREWALL
        if notice:
            remember(hall, warned=True)
        return TablePage(desk, hall, opener, desk.finish, notice=notice, quiet=unattended)

    return App(hall.preferences.theme, first_page).run()


def replay(replay: Replay, *, theme: str | None = None) -> None:
    def first_page(desk: Desk) -> Page:
        page = ReplayPage(desk, desk.finish)
        page.show(replay)
        return page

    if problem := App(theme, first_page).run():
        raise Problem(problem)
