"""Whether my cards open after a game: by the table's custom, by my own rule, or when I ask."""

from p2pdoubt.api.commands import AlwaysOpen, OpenCards
from p2pdoubt.api.views import GameView, TableView
from p2pdoubt.rules.cards import IllegalMove
from p2pdoubt.session.context import Context
from p2pdoubt.session.words.outcome import closed_hands
from p2pdoubt.session.words.table_status import goes_on_elsewhere


def may_open(view: GameView) -> bool:
    """Never while others may play on: my cards would tell them of each other's."""
    result = view.result
    if result is None or view.me is None or goes_on_elsewhere(result) or result.may_play_on:
        return False
    return view.me not in result.opened


class CardOpening:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._table_knows: bool | None = None
        self._by_flag = False
        self._custom_at_deal = True
        self._always = context.profile.preferences.always_open

    def follow(self, view: TableView) -> None:
        """The node must know before the game ends, since its countersignature says so."""
        context = self._context
        preferences = self._context.profile.preferences
        if self._table_knows is None:
            self._table_knows = view.opens_cards
            self._by_flag = view.opens_cards and not preferences.always_open
        if view.lobby:  # a host cannot change the custom on a hand that is already dealt
            self._custom_at_deal = view.evening.settings.show_hands
        by_custom = self._custom_at_deal and view.evening.settings.show_hands
        by_custom &= not (preferences.keeps_closed or context.front_end.unattended)
        # At a practice table there is nobody to keep a secret from.
        opens = by_custom or preferences.always_open or view.practice or self._by_flag
        if opens != self._table_knows:
            self._table_knows = opens
            context.send(AlwaysOpen(opens))
        if preferences.always_open and not self._always and view.game and may_open(view.game):
            self.open()
        self._always = preferences.always_open

    def open(self) -> None:
        view = self._context.view.game
        if view and may_open(view):
            self._context.send(OpenCards())
        elif view and view.result and view.me in view.result.opened:
            raise IllegalMove("Your cards are open already.")
        elif view and view.result and view.result.may_play_on:
            raise IllegalMove(closed_hands(view, view.result, self._context.voice(view)))
        else:
            raise IllegalMove("You have no cards to open.")
