"""The middle of the table: the shuffle, the claim, the pile, and a doubt with its cards."""

import math
from dataclasses import replace

from p2pdoubt.api.timing import shuffling_s
from p2pdoubt.api.views import GameView, Stage
from p2pdoubt.rules.cards import RANKS
from p2pdoubt.rules.events import Doubted
from p2pdoubt.rules.game import Game, Phase
from p2pdoubt.session.game.current import CurrentGame, ShownDoubt
from p2pdoubt.session.game_state import Beat, BuriedPlay, Felt, Reveal, Shuffling
from p2pdoubt.session.now import Now
from p2pdoubt.session.scenes.cards import claimed, turned
from p2pdoubt.session.suspense import TurningCards
from p2pdoubt.session.words import narration, table_status
from p2pdoubt.session.words.voice import Voice, claim, counted, listed

VERDICT_S = 3.5
_COMPARING_S = 12.0  # how long the check words stay up after the deal
_SHUFFLING_SHARE = 0.8  # how much of the bar of progress the shuffles fill


def public_felt(view: GameView, voice: Voice, beat: Beat) -> Felt:
    """Gives the felt as anyone can see it, with no memory of how it came about."""
    game = view.game
    played = view.game.claim
    if beat is Beat.SHUFFLE:
        return Felt(beat, shuffle=Shuffling(table_status.deal_step(view), view.progress))
    buried = game.pile[:-1] if played else game.pile
    felt = Felt(
        beat,
        game.pile_size,
        tuple(BuriedPlay(each.play, each.count) for each in buried),
        doubter=game.doubter,
    )
    if played:
        is_last = game.counts[played.seat] == 0
        said = claimed(played.play, played.seat, played.rank, played.count, voice, last=is_last)
        felt = replace(felt, claim=said)
    if not _is_the_next_turn_known(game, beat):
        return felt
    figures = [RANKS[rank] for rank in game.ranks]
    return replace(
        felt,
        next_up=_next_up(view, voice, beat),
        due=table_status.ranks_due(game),
        due_figures=listed(figures, "or") if len(figures) < len(RANKS) else "",
    )


def felt_of(current: CurrentGame, turning: TurningCards | None, now: Now) -> Felt:
    """Gives the felt as I see it: the public one, with my clock and any doubt on show."""
    view = current.view
    controls = current.controls
    voice = current.voice
    beat = current.beats.beat(now)
    if beat is Beat.SHUFFLE:
        return Felt(beat, shuffle=_shuffle(current, now))
    felt = public_felt(view, voice, beat)
    if view.game.turn != view.me and beat is Beat.TURN:
        felt = replace(felt, lifted=view.lifted, put_back=current.lifts.put_back)
    if view.game.passed:
        passers = voice.all_of(view.game.passed)
        felt = replace(felt, passed=f"{passers[0].upper()}{passers[1:]} passed.")
    if current.cleared:
        cleared = f"All passed: {counted(current.cleared, 'card')} left the game."
        felt = replace(felt, cleared=cleared)
    if now.is_before(current.beats.dealt_at + _COMPARING_S):
        felt = replace(felt, compare=table_status.check_words(view))
    has_moved = bool(current.picks.sent or controls.ahead)
    is_proven = table_status.has_several_laptops(view)
    reveal = turning_over(turning, voice, now) if turning else _lingering(current, now)
    return replace(
        felt,
        doubter=view.me if controls.is_doubting else felt.doubter,
        reveal=replace(reveal, proven=is_proven) if reveal else None,
        asks_doubt=controls.asks_doubt,
        my_turn=beat is Beat.TURN and controls.may_play and not has_moved,
        clock=current.beats.clock(beat, now),
    )


def turning_over(turning: TurningCards, voice: Voice, now: Now) -> Reveal:
    doubt = turning.doubt
    return replace(
        _face_down(doubt, voice), cards=turned(doubt.cards, doubt.rank, turning.times, now)
    )


def verdict(shown: ShownDoubt, voice: Voice) -> Reveal:
    """Gives a doubt with every card face up. It tells the pile's size once the cards have moved."""
    doubt = shown.doubt
    outcome = f"{voice.does(doubt.picker, 'take')} the pile."
    if shown.taken is not None:
        outcome = narration.taking(replace(doubt, pile=shown.taken), voice)
    return replace(
        _face_down(doubt, voice),
        cards=turned(doubt.cards, doubt.rank, [-math.inf] * len(doubt.cards), Now(0)),
        lied=doubt.lied,
        outcome=outcome,
        aside=narration.too_late(shown.late, voice) if shown.late else "",
        taker=doubt.picker,
        taken=doubt.pile if shown.taken is None else shown.taken,
    )


def _face_down(doubt: Doubted, voice: Voice) -> Reveal:
    count = len(doubt.cards)
    return Reveal(
        narration.doubted(doubt, voice),
        f"{voice.name(doubt.by)} doubted {claim(count, doubt.rank)}",
        claimed(doubt.play, doubt.seat, doubt.rank, count, voice),
        doubt.by,
        (None,) * count,
    )


def _lingering(current: CurrentGame, now: Now) -> Reveal | None:
    """Gives the latest verdict for a few seconds, unless a new claim has taken its place."""
    shown = current.shown
    if shown is None or current.view.game.plays != shown.doubt.play:
        return None
    return verdict(shown, current.voice) if now.is_before(shown.at + VERDICT_S) else None


def _is_the_next_turn_known(game: Game, beat: Beat) -> bool:
    if beat is Beat.OVER or (game.claim is not None and game.claim_would_end_game):
        return False
    rules = game.rules
    verdict_decides = rules.lead == "winner" or rules.sequence == "flexible" or not rules.rank_step
    return not (beat is Beat.DOUBT and verdict_decides)


def _next_up(view: GameView, voice: Voice, beat: Beat) -> str:
    turn = view.game.turn
    if beat is not Beat.TURN:
        return f"{voice.does(turn, 'play')} next"
    return "Your turn" if turn == view.me else f"{voice.name(turn)} to play"


def _shuffle(current: CurrentGame, now: Now) -> Shuffling:
    """Shows the deck lingering with each player in turn, since the real shuffles take a blink."""
    view = current.view
    began_at = current.beats.began_at
    seats = view.game.remaining
    each_s = shuffling_s(len(seats)) / len(seats)
    for place, seat in enumerate(seats, 1):
        is_really_here = view.stage is Stage.SHUFFLE and seat in view.waiting_for
        if now.is_before(began_at + place * each_s) or is_really_here:
            progress = _SHUFFLING_SHARE * place / len(seats)
            return Shuffling(current.voice.does(seat, "shuffle"), progress, seat)
    if view.game.phase in (Phase.DEAL, Phase.LEAD):
        return Shuffling(table_status.deal_step(view), max(view.progress, _SHUFFLING_SHARE))
    if table_status.has_several_laptops(view):
        return Shuffling("Every shuffle is proven fair", 1.0)
    return Shuffling("Dealing", 1.0)
