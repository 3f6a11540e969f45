"""Who is due which rank when, if nobody leaves the game and the sequence holds."""

from p2pdoubt.bots.odds import ranks_due
from p2pdoubt.rules.cards import Rank, rank_after
from p2pdoubt.rules.moves import SeatView


class Schedule:
    def __init__(self, view: SeatView, rank: Rank) -> None:
        """`rank` is that of the next play, whoever makes it."""
        game = view.game
        self._order = game.left_of(game.turn - 1)
        self._my_wait = self._order.index(view.seat)
        self.players = len(self._order)
        self.rivals = [seat for seat in self._order if game.team(seat) != game.team(view.seat)]
        self.ranks = {
            seat: ranks_due(rank_after(rank, wait), self.players)
            for wait, seat in enumerate(self._order)
        }
        self.my_ranks = self.ranks[view.seat]

    def plays_before(self, my_turn: int) -> int:
        return self._my_wait + my_turn * self.players

    def is_ahead(self, seat: int) -> bool:
        """Whether the seat plays before my next turn."""
        return self._order.index(seat) < self._my_wait

    def due_before(self, seat: int, rank: Rank, my_turn: int) -> bool:
        return rank in self.ranks[seat][: my_turn + self.is_ahead(seat)]
