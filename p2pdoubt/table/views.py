"""Builds what a player sees of a game, in layers: the facts at a head, then what goes on now."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from p2pdoubt.api.views import GameView, Pausing, Stage
from p2pdoubt.ledger.chain import Block
from p2pdoubt.poker.referee import DEALING, Referee
from p2pdoubt.rules.cards import Cards
from p2pdoubt.rules.moves import Play
from p2pdoubt.table.clock import GameClock
from p2pdoubt.table.decisions import Decisions, awaited
from p2pdoubt.table.remarks.tells import Tells
from p2pdoubt.table.removal import RemovalPolicy
from p2pdoubt.wire.roster import Roster


def of_block(
    roster: Roster,
    block: Block[Referee],
    seat: int | None,
    hand: Cards,
    away: Mapping[int, float],
    farewells: Collection[int],
) -> GameView:
    state, players = block.state, roster.people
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
        lifted=tells.lifted(view.game),
        thinking_since=clock.real(tells.thinking_since),
        pause=pausing,
    )


def with_decisions(
    view: GameView, tip: Block[Referee], decisions: Decisions, clock: GameClock, resigning: bool
) -> GameView:
    my_turn = decisions.my_turn(tip)
    return replace(
        view,
        may_doubt=decisions.may_doubt(tip),
        doubt_deadline=clock.real(decisions.doubt_deadline(tip)),
        my_turn=my_turn,
        turn_deadline=clock.real(decisions.turn_deadline),
        waiting_play=decisions.move if isinstance(decisions.move, Play) else None,
        may_resign=my_turn and resigning,
    )


def with_votes(view: GameView, removal: RemovalPolicy, time: float) -> GameView:
    vote = removal.question(time)
    waiting_for = (vote and removal.silent_voters()) or view.waiting_for
    return replace(view, vote=vote, voted_on=removal.is_voted_on, waiting_for=waiting_for)


def _progress(block: Block[Referee]) -> float:
    state = block.state
    if state.stage not in DEALING:
        return 1.0
    done = len(state.decks) - 1 if state.stage is Stage.SHUFFLE else len(block.moves)
    return (DEALING.index(state.stage) + done / len(state.remaining)) / len(DEALING)
