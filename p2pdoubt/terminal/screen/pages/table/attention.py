"""When the table needs me: what the window's title says, and when the bell rings."""

from typing import NamedTuple

from p2pdoubt.api.views import TableView
from p2pdoubt.session.words import table_status


class Need(NamedTuple):
    title: str
    bell: object = None  # it rings once each time that this changes to something


def need(view: TableView) -> Need:
    game = view.game
    if view.lobby and view.lobby.knocks:
        return Need("Someone asks to join", view.lobby.knocks[-1])
    if view.lobby and view.lobby.starts_at is not None:
        return Need("Rematch")
    if game is None or game.result:
        return Need("Game over" if game else "")
    if game.vote and game.vote.asking:
        return Need("Go on without them?", game.vote.seats)
    if game.voted_on:
        return Need("Move, or be left out", ("voted on", game.game.plays))
    if view.bot_plays:
        return Need("")
    if game.my_turn or (table_status.is_next(game) and game.may_doubt):
        return Need("Your turn", ("turn", game.game.plays))
    if game.may_doubt and game.game.claim:
        # Ringing for every play would be noise; a last card is the one not to miss.
        last = game.game.counts[game.game.claim.seat] == 0
        return Need("Last card! Doubt it?", game.game.claim) if last else Need("Doubt it?")
    return Need("")
