"""The players of a game: what each holds, and is seen to do."""

from dataclasses import replace

from p2pdoubt.api.people import COLOURS
from p2pdoubt.api.views import GameView, Player
from p2pdoubt.rules.game import Phase
from p2pdoubt.session.game.current import CurrentGame
from p2pdoubt.session.now import Now
from p2pdoubt.session.state import Seat
from p2pdoubt.session.talk import Talk
from p2pdoubt.session.words.voice import Voice, ordinal, team_letter

_NEARLY_OUT = 3
_THINKING_SHOWN_FROM_S = 3
_PUT_BACK_SHOWN_S = 1.5


def look_of(player: Player, seat: int) -> tuple[int, str]:
    """The colour and the face. Where there is no evening, the seat decides the colour."""
    person = player.person
    if person is None or not person.colour:
        return seat, ""
    return COLOURS.index(person.colour), person.face


def public_seat(view: GameView, voice: Voice, seat: int) -> Seat:
    game, player = view.game, view.players[seat]
    is_on = game.phase not in (Phase.DEAL, Phase.LEAD, Phase.OVER) and view.result is None
    cards = game.counts[seat] if seat in game.active and game.phase is not Phase.DEAL else None
    return Seat(
        voice.name(seat),
        *look_of(player, seat),
        me=seat == view.me,
        bot=player.level is not None,
        team=team_letter(seat, game.rules.teams) if game.rules.teams else "",
        wins=player.wins,
        asleep=player.asleep,
        cards=cards,
        nearly_out=cards is not None and cards <= _NEARLY_OUT,
        turn=is_on and seat == game.turn,
        away=seat in view.away,
    )


def seats_of(current: CurrentGame, talk: Talk, now: Now) -> tuple[Seat, ...]:
    view = current.view

    def seat_of(number: int) -> Seat:
        seat, name = public_seat(view, current.voice, number), view.players[number].name
        tone, status = (
            _absence(view, number, now)
            or (seat.turn and not seat.me and _tell(current, now))
            or _doing(view, number, seat)
        )
        lifted = view.lifted if seat.turn else 0
        says = talk.bubble(name, now)
        return replace(seat, says=says, status=status, tone=tone, lifted=lifted)

    return tuple(map(seat_of, range(view.game.seats)))


def _absence(view: GameView, seat: int, now: Now) -> tuple[str, str] | None:
    game, player = view.game, view.players[seat]
    if seat in game.out:
        return "true", f"out, {ordinal(game.out.index(seat) + 1)}"
    if seat in game.resigned:
        return "dim", "resigned"
    if seat in game.removed or seat in view.left:
        return "dim", "has left"
    if seat in view.away:
        minutes, seconds = divmod(now.seconds_since(view.away[seat]), 60)
        return "loud", f"away {minutes}:{seconds:02}"
    if player.stand_in:
        return "accent", "a bot sits in"
    return ("loud", "asleep") if player.asleep else None


def _tell(current: CurrentGame, now: Now) -> tuple[str, str] | None:
    """What another player is seen to do on their turn, and for how long."""
    view = current.view
    if now.is_before(current.lifts.put_back_at + _PUT_BACK_SHOWN_S):
        return "loud", "puts back…"
    doing = {0: "", 1: "picks"}.get(view.lifted, f"lifts {view.lifted}")
    # Nobody is thinking while the cards turn over.
    since = view.thinking_since and max(
        view.thinking_since, current.shown.at if current.shown else 0
    )
    if since is not None and not now.is_before(since + _THINKING_SHOWN_FROM_S):
        doing = f"{doing or 'thinks'} · {now.seconds_since(since)}s"
    return ("strong", doing) if doing else None


def _doing(view: GameView, number: int, seat: Seat) -> tuple[str, str]:
    game, level = view.game, view.players[number].level
    if game.phase is Phase.DEAL:
        return "dim", "working" if number in view.waiting_for else "ready"
    if number == game.doubter:
        return "loud", "doubts it!"
    if game.counts[number] <= 1:
        return "loud", "LAST CARD"
    if game.claim and number == game.claim.seat:
        return "accent", "just played"
    if number in view.passed and number in game.callers:
        return "dim", "let it go"
    if seat.turn:
        return "strong", "to play" if game.phase is Phase.PLAY else "plays next"
    if number in game.passed:
        return "dim", "passed"
    return "dim", f"{level} bot" if level else ""
