"""The middle of the table: the deal, the claim, the pile, and a doubt with its cards."""

import math
from dataclasses import replace

from p2pdoubt.api.views import GameView
from p2pdoubt.rules.cards import RANKS
from p2pdoubt.rules.events import Doubted
from p2pdoubt.rules.game import Phase
from p2pdoubt.session.game.current import CurrentGame, ShownDoubt
from p2pdoubt.session.now import Now
from p2pdoubt.session.scenes.cards import turned
from p2pdoubt.session.state import Clock, Felt, LatestPlay, Reveal
from p2pdoubt.session.suspense import TurningCards
from p2pdoubt.session.words import narration, table_status
from p2pdoubt.session.words.voice import Voice, claim, counted, listed

_VERDICT_READ_S = 2.5  # even if the next play has come, or is mine
_VERDICT_S = 7.0


def public_felt(view: GameView, voice: Voice) -> Felt:
    """What anyone can see, with no memory of how it came about."""
    game, played = view.game, view.game.claim
    if game.phase in (Phase.DEAL, Phase.LEAD):
        waiting = table_status.waiting_for(view, voice)
        return Felt(0, table_status.deal_step(view), view.progress, waiting=waiting)
    felt = Felt(game.pile_size, doubter="" if game.doubter is None else voice.name(game.doubter))
    if played:
        said = voice.does(played.seat, "say"), claim(played.count, played.rank), played.count
        last = game.counts[played.seat] == 0
        felt = replace(felt, claim=LatestPlay(played.play, played.seat, *said, last))
    if view.result or game.phase not in (Phase.PLAY, Phase.CALL):
        return felt
    has_few = 1 < len(game.ranks) < len(RANKS)
    return replace(
        felt,
        next_up="Now for" if game.turn == view.me else f"{voice.name(game.turn)} to play",
        due=table_status.ranks_due(game),
        due_figures=listed([RANKS[rank] for rank in game.ranks], "or") if has_few else "",
        waiting=table_status.waiting_for(view, voice),
    )


def felt_of(current: CurrentGame, turning: TurningCards | None, now: Now) -> Felt:
    view, controls, voice = current.view, current.controls, current.voice
    felt = public_felt(view, voice)
    if view.game.turn != view.me and view.game.phase is Phase.PLAY:
        felt = replace(felt, lifted=view.lifted, put_back=current.lifts.put_back)
    if current.cleared:
        felt = replace(
            felt, cleared=f"All passed: {counted(current.cleared, 'card')} left the game."
        )
    return replace(
        felt,
        doubter="You" if controls.is_doubting else felt.doubter,
        reveal=turning_over(turning, voice, now) if turning else _lingering(current, now),
        asks_doubt=controls.asks_doubt,
        my_turn=view.my_turn and not (controls.bot_plays or controls.skips_ahead),
        clock=_clock(view, asks_doubt=controls.asks_doubt),
    )


def turning_over(turning: TurningCards, voice: Voice, now: Now) -> Reveal:
    doubt = turning.doubt
    return Reveal(*_titles(doubt, voice), turned(doubt.cards, doubt.rank, turning.times, now))


def verdict(shown: ShownDoubt, voice: Voice) -> Reveal:
    """A number is given only for cards that have moved."""
    doubt = shown.doubt
    outcome = f"{voice.does(doubt.picker, 'take')} the pile."
    if shown.taken is not None:
        outcome = narration.taking(replace(doubt, pile=shown.taken), voice)
    cards = turned(doubt.cards, doubt.rank, [-math.inf] * len(doubt.cards), Now(0))
    late = narration.too_late(shown.late, voice) if shown.late else ""
    return Reveal(*_titles(doubt, voice), cards, doubt.lied, outcome, late, doubt.picker)


def _titles(doubt: Doubted, voice: Voice) -> tuple[int, str, str]:
    brief = f"{voice.name(doubt.by)} doubted {claim(len(doubt.cards), doubt.rank)}"
    return doubt.play, narration.doubted(doubt, voice), brief


def _lingering(current: CurrentGame, now: Now) -> Reveal | None:
    shown, game = current.shown, current.view.game
    if shown is None:
        return None
    has_moved_on = game.plays != shown.doubt.play or current.view.my_turn
    stays_s = _VERDICT_READ_S if has_moved_on else _VERDICT_S
    return verdict(shown, current.voice) if now.is_before(shown.at + stays_s) else None


def _clock(view: GameView, *, asks_doubt: bool) -> Clock | None:
    if asks_doubt and view.doubt_deadline is not None:
        return Clock(view.doubt_deadline, view.doubt_s)
    if view.turn_deadline is not None and view.game.rules.turn_time:
        return Clock(view.turn_deadline, view.game.rules.turn_time)
    return None
