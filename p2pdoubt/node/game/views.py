"""Builds what a player sees of a game, in layers: the facts at a head, then what goes on now."""

import math
from collections.abc import Callable, Collection, Mapping
from dataclasses import replace

from p2pdoubt.api.views import GameView, Pausing, Stage
from p2pdoubt.node.game.clock import GameClock
from p2pdoubt.node.game.decisions import Decisions, awaited, waits_for_next_player
from p2pdoubt.node.talk.tells import Tells
from p2pdoubt.protocol.ledger.chain import Block
from p2pdoubt.protocol.poker.referee import DEALING, Referee
from p2pdoubt.protocol.wire.roster import Roster
from p2pdoubt.rules.cards import Cards
from p2pdoubt.rules.moves import Play


def of_block(
    roster: Roster,
    block: Block[Referee],
    seat: int | None,
    hand: Cards,
    away: Mapping[int, float],
    farewells: Collection[int],
) -> GameView:
    """The first layer: what is true at one block, which never changes with time."""
    state = block.state
    players = roster.people
    left = tuple(each for each, player in enumerate(players) if player.run_by in farewells)
    # Nobody need hear of the absence of a laptop that has no more cards to play.
    playing = {players[each].run_by for each in state.game.active if each not in left}
    calls = block.said.items() if state.stage is Stage.CALL else ()
    return GameView(
        roster.table,
        roster.number,
        players,
        seat,
        state.game,
        hand,
        state.words,
        state.dealer,
        state.stage,
        _progress(block),
        away={each: since for each, since in away.items() if players[each].run_by in playing},
        passed=tuple(sorted(caller for caller, call in calls if not call.is_doubt)),
        left=left,
    )


def at_the_tip(
    view: GameView, tip: Block[Referee], tells: Tells, pausing: Pausing | None, clock: GameClock
) -> GameView:
    """Adds what anyone can see of the round that is under way."""
    return replace(
        view,
        waiting_for=awaited(tip),
        next_player_thinks=waits_for_next_player(tip),
        waved_on=tells.waved_on(view.game),
        lifted=tells.lifted(view.game),
        thinking_since=clock.real(tells.thinking_since),
        pause=pausing,
    )


def with_decisions(
    view: GameView, tip: Block[Referee], decisions: Decisions, clock: GameClock, no_resigning: str
) -> GameView:
    """Adds what one seat may do now, and how long it has."""
    my_turn = decisions.my_turn(tip)
    return replace(
        view,
        may_doubt=decisions.may_doubt(tip),
        doubt_deadline=clock.real(decisions.doubt_deadline(tip)),
        my_turn=my_turn,
        turn_deadline=clock.real(decisions.turn_deadline),
        waiting_play=decisions.move if isinstance(decisions.move, Play) else None,
        may_resign=my_turn and not no_resigning,
        no_resigning=no_resigning,
        doubt_s=decisions.doubt_s(view.game),
    )


def with_the_late(
    view: GameView, laptops: Collection[int], asks_at: Callable[[int], float], clock: GameClock
) -> GameView:
    """Adds the people at these late laptops, and when the first countdown ends."""
    first = min(map(asks_at, laptops), default=math.inf)
    # The time is rounded, or the last digits of each step's sums would make a new view.
    shown = clock.real(round(first, 2)) if math.isfinite(first) else None
    late = [seat for laptop in laptops for seat in _late_seats(view, laptop)]
    return replace(view, late=tuple(sorted(late)), asks_at=shown)


def _late_seats(view: GameView, laptop: int) -> list[int]:
    """The seats to name for a late laptop."""
    players = view.players
    seats = (seat for seat in view.game.remaining if players[seat].run_by == laptop)
    people = [seat for seat in seats if not players[seat].level]
    if not people:
        return [laptop]
    if view.voted_on:
        return people  # A vote is owed by all of them.
    movers = [seat for seat in people if seat in view.waiting_for]
    return movers or people


def _progress(block: Block[Referee]) -> float:
    """How much of the deal is done, from 0 to 1."""
    state = block.state
    if state.stage not in DEALING:
        return 1.0
    done = len(state.decks) - 1 if state.stage is Stage.SHUFFLE else len(block.moves)
    return (DEALING.index(state.stage) + done / len(state.remaining)) / len(DEALING)
