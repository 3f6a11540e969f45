"""Builds what a player sees of a game, in layers: the facts at a head, then what goes on now."""

import math
from collections.abc import Callable, Collection, Mapping
from dataclasses import replace

from p2pdoubt.api.views import GameView, Pausing, Stage
from p2pdoubt.node.game.clock import GameClock
from p2pdoubt.node.game.decisions import Decisions, awaited, waits_for_next_player
from p2pdoubt.node.removal.policy import RemovalPolicy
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
    state = block.state
    players = roster.people
    left = tuple(s for s, player in enumerate(players) if player.run_by in farewells)
    # Nobody need hear of the absence of a laptop that has no more cards to play.
    playing = {players[s].run_by for s in state.game.active if s not in left}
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
        away={s: since for s, since in away.items() if players[s].run_by in playing},
        passed=tuple(sorted(caller for caller, call in calls if not call.is_doubt)),
        left=left,
    )


def at_the_tip(
    view: GameView, tip: Block[Referee], tells: Tells, pausing: Pausing | None, clock: GameClock
) -> GameView:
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


def with_votes(view: GameView, removal: RemovalPolicy, clock: GameClock, now: float) -> GameView:
    vote = removal.question(clock.time(now))
    silent = removal.silent_voters() if vote else ()
    view = replace(view, vote=vote, waiting_for=silent or view.waiting_for)
    view = replace(view, stand_in_asked=bool(removal.stand_ins.asked & removal.late))
    return with_the_late(view, removal.late, removal.asks_at, clock)


def with_the_late(
    view: GameView, laptops: Collection[int], asks_at: Callable[[int], float], clock: GameClock
) -> GameView:
    first = min(map(asks_at, laptops), default=math.inf)
    # Rounded, or each step's sums would make a new view.
    shown = clock.real(round(first, 2)) if math.isfinite(first) else None
    late = [seat for laptop in laptops for seat in _late_seats(view, laptop)]
    return replace(view, late=tuple(sorted(late)), asks_at=shown)


def _late_seats(view: GameView, laptop: int) -> list[int]:
    """The people at a late laptop who owe a move. A vote is owed by all of them."""
    players = view.players
    people = [
        s for s in view.game.remaining if players[s].run_by == laptop and not players[s].level
    ]
    movers = [] if view.voted_on else [seat for seat in people if seat in view.waiting_for]
    return movers or people or [laptop]


def _progress(block: Block[Referee]) -> float:
    state = block.state
    if state.stage not in DEALING:
        return 1.0
    done = len(state.decks) - 1 if state.stage is Stage.SHUFFLE else len(block.moves)
    return (DEALING.index(state.stage) + done / len(state.remaining)) / len(DEALING)
