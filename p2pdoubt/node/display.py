"""Passes updates on to the player and the bots, and a bare view when anything else changes."""

from dataclasses import replace

from p2pdoubt.api.events import Event, Update
from p2pdoubt.api.views import TableView
from p2pdoubt.node.effects import Notify


class Display:
    def __init__(self) -> None:
        self._shown = TableView()

    def tell(self, view: TableView, event: Event | None, bot: int | None = None) -> Notify:
        return self._note(Notify(Update(view, event), bot))

    def frame(self, notice: Notify, around: TableView) -> Notify:
        """A match knows only its game: the rest of the view comes from `around`."""
        view = replace(around, game=notice.update.view.game)
        return self._note(Notify(replace(notice.update, view=view), notice.bot))

    def refresh(self, view: TableView) -> list[Notify]:
        return [self.tell(view, None)] if view != self._shown else []

    def _note(self, notice: Notify) -> Notify:
        if notice.bot is None:
            # After old history, one live view must follow even if nothing changes.
            self._shown = TableView() if notice.update.past else notice.update.view
        return notice
