"""Whether my cards open after a game: by the host's setting, by my own rule, or when I ask."""

from p2pdoubt.api.commands import AlwaysOpen, OpenCards
from p2pdoubt.api.views import GameView, TableView
from p2pdoubt.rules.cards import IllegalMove
from p2pdoubt.session.context import Context
from p2pdoubt.session.words.outcome import closed_hands
from p2pdoubt.session.words.table_status import goes_on_elsewhere


def may_open(view: GameView) -> bool:
    """Says whether I may open my cards now.

    I never may while others may play on, since my cards would tell them of each other's.
    """
    result = view.result
    if result is None or view.me is None or goes_on_elsewhere(result) or result.may_play_on:
        return False
    return view.me not in result.opened


class CardOpening:
    """Keeps the node told whether to open my cards, and opens them when I ask."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._node_opens: bool | None = None  # what the node was last told
        self._by_flag = False  # the command line asked for my cards to be opened
        self._shown_at_deal = True
        self._was_always_open = context.profile.preferences.always_open

    def follow(self, view: TableView) -> None:
        """Tells the node whenever the answer changes.

        It must know before the game ends, since its countersignature says whether I will open.
        """
        context = self._context
        preferences = self._context.profile.preferences
        if self._node_opens is None:
            self._node_opens = view.opens_cards
            self._by_flag = view.opens_cards and not preferences.always_open
        host_shows_hands = view.evening.settings.show_hands
        if view.lobby:  # A host cannot have a hand shown that was dealt to stay closed.
            self._shown_at_deal = host_shows_hands
        opts_out = preferences.keeps_closed or context.front_end.unattended
        by_hosts_setting = self._shown_at_deal and host_shows_hands and not opts_out
        # At a practice table there is nobody to keep a secret from.
        opens = by_hosts_setting or preferences.always_open or view.practice or self._by_flag
        if opens != self._node_opens:
            self._node_opens = opens
            context.send(AlwaysOpen(opens))
        has_just_chosen_always = preferences.always_open and not self._was_always_open
        if has_just_chosen_always and view.game and may_open(view.game):
            self.open()
        self._was_always_open = preferences.always_open

    def open(self) -> None:
        """Opens my cards now, or raises IllegalMove with the reason."""
        view = self._context.view.game
        if view and may_open(view):
            self._context.send(OpenCards())
        elif view and view.result and view.me in view.result.opened:
            raise IllegalMove("Your cards are open already.")
        elif view and view.result and view.result.may_play_on:
            raise IllegalMove(closed_hands(view, view.result, self._context.voice(view)))
        else:
            raise IllegalMove("You have no cards to open.")
