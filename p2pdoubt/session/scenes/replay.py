"""One step of a replay, as the state that a watcher would have had."""

from dataclasses import replace

from p2pdoubt.rules.events import Doubted
from p2pdoubt.rules.game import Phase
from p2pdoubt.rules.house import game_of
from p2pdoubt.session.context import FrontEnd
from p2pdoubt.session.game.current import ShownDoubt
from p2pdoubt.session.game_state import Beat
from p2pdoubt.session.now import Now
from p2pdoubt.session.scenes.felt import public_felt, turning_over, verdict
from p2pdoubt.session.scenes.seats import public_seat
from p2pdoubt.session.state import State
from p2pdoubt.session.suspense import TurningCards
from p2pdoubt.session.words.retelling import Retelling
from p2pdoubt.session.words.voice import Voice

_TURNING_S = 0.6  # This is short, since whoever steps through a record does not want to wait.
_STEPS_TOLD = 9
_BEATS = {Phase.LEAD: Beat.SHUFFLE, Phase.CALL: Beat.CLAIM, Phase.OVER: Beat.OVER}


def replay_state(
    game: Retelling, step: int, since: float, now: Now, front_end: FrontEnd
) -> tuple[State, int]:
    """Gives the state of a step that was reached at `since`, and the step whose hands may show.

    While a doubt's cards turn that is the step before, so that nothing tells of it before they do.
    """
    event = game.steps[step].event
    reveal = None
    voice = Voice(front_end.names(game.voice.names), None, front_end.card)
    if isinstance(event, Doubted) and now.is_before(since + _TURNING_S):
        count = len(event.cards)
        times = [since + _TURNING_S * place / count for place in range(count)]
        reveal = turning_over(TurningCards(event, times), voice, now)
        step -= 1
    elif isinstance(event, Doubted):
        reveal = verdict(ShownDoubt(event, (), since, event.pile), voice)
    view = game.view(step)
    latest_steps = range(step + 1)[-_STEPS_TOLD:]
    log = [line for told in latest_steps for line in game.lines(told, voice)]
    if step == len(game.steps) - 1:
        log.append(game.closing_line(voice))
    beat = _BEATS.get(view.game.phase, Beat.TURN)
    state = State(
        shout=game_of(game.replay.rules).shout,
        seats=tuple(public_seat(view, voice, seat) for seat in range(view.game.seats)),
        felt=replace(public_felt(view, voice, beat), reveal=reveal),
        log=tuple(log),
    )
    return replace(state, stale_at=now.stale_at), step
