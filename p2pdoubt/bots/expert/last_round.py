"""The last round of a game with a limit on plays is short enough to work out.

A seat with no turn left loses nothing by doubting a play that would beat it. So a rival gets past
it only with true cards.
"""

from p2pdoubt.bots.expert.odds import at_least
from p2pdoubt.bots.expert.situation import Situation
from p2pdoubt.rules.cards import Rank
from p2pdoubt.rules.events import Played
from p2pdoubt.rules.game import Game
from p2pdoubt.rules.moves import SeatView


def is_last_round(view: SeatView) -> bool:
    """Says whether this seat has no turn after the present play, and knows the ranks to come."""
    game = view.game
    later_turn = len(game.active) if game.claim is None else game.turns_before(view.seat)
    races_alone = not (game.rules.teams or game.out)
    return races_alone and bool(game.rules.rank_step) and later_turn >= _plays_left(game)


def chance_to_win(now: Situation, rank: Rank, cards_left: int) -> float:
    """Returns my chance to win if my last play claims `rank` and leaves me so many cards."""
    if not cards_left:
        return 1.0
    chance = 1.0
    for seat in now.rivals:
        needed = _cards_to_pass_me(now.view, seat, cards_left)
        if now.game.turns_before(seat) < _plays_left(now.game):
            holding = now.memory.cards.holding(seat, now.due(now.view.seat, rank, seat))
            chance *= 1 - at_least(holding, max(needed, 1))
        elif needed <= 0:
            return 0.0
    return chance


def must_doubt(view: SeatView, claim: Played) -> bool | None:
    """Says whether the claim would beat me. Returns None if somebody else has beaten me."""
    game = view.game
    finished = (seat for seat in game.active if game.turns_before(seat) >= _plays_left(game))
    rivals = (seat for seat in finished if seat != view.seat)
    ahead = [seat for seat in rivals if _cards_to_pass_me(view, seat, len(view.hand)) <= 0]
    return bool(ahead) if ahead in ([], [claim.seat]) else None


def _cards_to_pass_me(view: SeatView, seat: int, mine: int) -> int:
    order = view.game.left_of(view.game.dealer)  # This order settles a tie.
    return view.game.counts[seat] - mine + (order.index(seat) > order.index(view.seat))


def _plays_left(game: Game) -> float:
    if not game.rules.max_plays:
        return float("inf")
    return game.rules.max_plays - game.plays
