"""Advice tells a person what the expert would do in their place, and why."""

import random
from collections.abc import Sequence

from p2pdoubt.api.events import Update
from p2pdoubt.api.ports import Advice
from p2pdoubt.bots.expert.bot import DOUBTS, ExpertBot, Grounds
from p2pdoubt.bots.expert.features import Row, doubt_row, move_rows
from p2pdoubt.bots.expert.network import trained
from p2pdoubt.bots.expert.odds import chance_of
from p2pdoubt.bots.expert.situation import Situation
from p2pdoubt.bots.hands import disproves
from p2pdoubt.rules.cards import is_lie, rank_after, rank_plural
from p2pdoubt.rules.events import GameEvent, Played
from p2pdoubt.rules.moves import Doubt, Pass, Play, SeatView, Skip

_LIKELY_PER_CENT = 50
_NEARLY_OUT = 4
_REASONS = {
    Grounds.LAST_PLAY: "Unless somebody doubts it, {} is out.",
    Grounds.BEATS_ME: "You have no turn left, and this play leaves {} ahead of you.",
    Grounds.KNOWN_LIAR: "{} has been opening a rank with lies.",
    Grounds.KNOWN_HONEST: "When {} repeats a rank, it has been true.",
    Grounds.HELD_BACK: "It would only be a guess, and the pile is worth more once it has grown.",
}


def advise(updates: Sequence[Update]) -> Advice | None:
    """Advises the seat that had these updates. Returns None if it has nothing to decide."""
    game = updates[-1].view.game if updates else None
    view = game.seat_view if game else None
    if game is None or view is None or not (game.my_turn or game.may_doubt):
        return None
    # The seed is fixed for each play, so that asking twice gets the same advice.
    expert = ExpertBot(random.Random(game.game.plays))
    for update in updates:
        then = update.view.game.seat_view if update.view.game else None
        if then and isinstance(update.event, GameEvent):
            expert.observe(update.event, then)
    now = expert.situation(view)
    if (claim := view.game.claim) is None:
        move = expert.move(view)
        return Advice(move, _why_move(now, move))
    grounds = expert.judge(view, claim)
    name = game.players[claim.seat].name
    if grounds is Grounds.WORTH_IT:
        why = _why_doubt(now, claim, name)
    elif grounds is Grounds.NOT_WORTH_IT:
        why = _why_pass(now, claim)
    else:
        why = _REASONS[grounds].format(name)
    answer = Doubt(claim.play) if grounds in DOUBTS else Pass(claim.play)
    return Advice(answer, why)


def _why_move(now: Situation, move: Play | Skip) -> str:
    if isinstance(move, Skip) or move.rank is None:
        return "Playing now would do your hand more harm than good."
    last = len(move.cards) == len(now.view.hand)
    if not is_lie(move.cards, move.rank):
        return f"It is true, so {'you go out' if last else 'whoever doubts it takes the pile'}."
    row = next(row for rank, cards, row in move_rows(now) if Play(cards, rank) == move)
    gets_by = f"gets by about {100 - _per_cent('moves', row)}% of the time"
    if not now.view.holding(move.rank):
        return f"You have no {rank_plural(move.rank)}, and this lie {gets_by}."
    return f"It sheds what you need least, and {gets_by}."


def _why_doubt(now: Situation, claim: Played, name: str) -> str:
    lie = _per_cent("doubts", doubt_row(now, claim))
    if disproves(now.view, claim):
        return "Your own cards prove that it is a lie."
    if lie >= _LIKELY_PER_CENT:
        return f"It is about {lie}% likely a lie, and {name} would take the pile."
    only = f"It is only {lie}% likely a lie"
    if now.game.counts[claim.seat] <= _NEARLY_OUT:
        return f"{only}, but {name} is nearly out."
    if wanted := _wanted_from_the_pile(now.view):
        return f"{only}, but {wanted}."
    if now.rules.lead == "winner":
        return f"{only}, but if it is, you play next."
    return f"{only}, but the pile is only {now.game.pile_size} deep."


def _wanted_from_the_pile(view: SeatView) -> str:
    """Names a rank in the pile that I will need and lack or, if I choose my ranks, collect."""
    game = view.game
    claimed = {play.rank for play in game.pile}
    if game.rank is None or not game.rules.rank_step:
        best = max(sorted(claimed), key=lambda rank: len(view.holding(rank)))
        return f"the pile may add to your {rank_plural(best)}" if view.holding(best) else ""
    turns = range(game.turns_before(view.seat), len(view.hand) * len(game.active), len(game.active))
    coming = (rank_after(game.rank, game.rules.rank_step * turn) for turn in turns)
    lacking = next((rank for rank in coming if rank in claimed and not view.holding(rank)), None)
    return "" if lacking is None else f"the pile may hold the {rank_plural(lacking)} you will need"


def _why_pass(now: Situation, claim: Played) -> str:
    lie = _per_cent("doubts", doubt_row(now, claim))
    if lie >= _LIKELY_PER_CENT:
        return f"It is about {lie}% likely a lie, but a doubt gains you too little."
    return f"It is about {100 - lie}% likely true, and a wrong doubt takes the pile."


def _per_cent(network: str, row: Row) -> int:
    """Returns the chance that the network foresees, no finer than it can know."""
    log_odds = trained(network).judge([row])[0][1]
    return min(95, max(5, 5 * round(20 * chance_of(log_odds))))
