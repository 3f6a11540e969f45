"""What the expert would do in a person's place, and why."""

import random
from collections.abc import Sequence

from p2pdoubt.api.events import Update
from p2pdoubt.api.ports import Advice
from p2pdoubt.bots.expert.bot import ExpertBot
from p2pdoubt.rules.events import GameEvent
from p2pdoubt.rules.moves import Doubt, Pass


def advise(updates: Sequence[Update]) -> Advice | None:
    """From one seat's updates of this game. None when that seat has nothing to decide."""
    game = updates[-1].view.game if updates else None
    view = game.seat_view if game else None
    if game is None or view is None or not (game.my_turn or game.may_doubt):
        return None
    expert = ExpertBot(random.Random(0))
    for update in updates:
        then = update.view.game.seat_view if update.view.game else None
        if then and isinstance(update.event, GameEvent):
            expert.observe(update.event, then)
    if (claim := view.game.claim) is None:
        return Advice(expert.move(view), "It leaves the best way out of this hand.")
    if expert.doubts(view):
        return Advice(Doubt(claim.play), "A doubt is worth the risk.")
    return Advice(Pass(claim.play), "A doubt is not worth the risk.")
