"""Games on the rules alone, told to a seat as a real table would tell them."""

from p2pdoubt.api.events import Update
from p2pdoubt.api.views import GameView, Player, TableView
from p2pdoubt.rules.game import Phase


def update(view, event=None, player=None, **changes):
    """`player` is who has the view's seat."""
    game = view.game
    players = [Player(f"P{seat}", seat) for seat in range(game.seats)]
    players[view.seat] = player or players[view.seat]
    changes.setdefault("my_turn", game.phase is Phase.PLAY and game.turn == view.seat)
    changes.setdefault("may_doubt", view.seat in game.callers)
    seen = GameView("table", 1, tuple(players), view.seat, game, view.hand, **changes)
    return Update(TableView(game=seen), event)
