"""The players as they are drawn during a game: their cards, their faces, and what each is doing."""

from dataclasses import replace
from typing import NamedTuple

from p2pdoubt.api.people import FACES, colour_number
from p2pdoubt.api.views import GameView, Player
from p2pdoubt.rules.game import Phase
from p2pdoubt.session.game.current import CurrentGame
from p2pdoubt.session.game_state import Beat, Felt, Mood, Reveal, Seat, Sign
from p2pdoubt.session.now import Now
from p2pdoubt.session.talk import Talk
from p2pdoubt.session.words.voice import Voice, ordinal, team_letter

_NEARLY_OUT = 3
_BURIED_BY = 10  # Whoever takes this many cards looks buried.
_THINKING_SHOWN_FROM_S = 3
_PUT_BACK_SHOWN_S = 1.5


class _Status(NamedTuple):
    """What a seat is doing, as a picture and in words."""

    sign: Sign
    text: str
    tone: str = "dim"


def seat_for(player: Player, number: int, name: str, me: int | None, teams: int | None) -> Seat:
    """Gives a seat with only who sits there. With no evening, its number decides their look."""
    face = player.person.face if player.person else FACES[number]
    return Seat(
        name,
        colour_number(player.person, number),
        "" if player.level else face,
        me=number == me,
        bot=player.level is not None,
        team=team_letter(number, teams) if teams else "",
        wins=player.wins,
        mood=Mood.ASLEEP if player.asleep else Mood.CALM,
        asleep=player.asleep,
    )


def public_seat(view: GameView, voice: Voice, number: int) -> Seat:
    """Gives a seat as anyone can see it in this view, with no status."""
    game = view.game
    is_on = game.phase not in (Phase.DEAL, Phase.LEAD, Phase.OVER) and view.result is None
    has_cards = number in game.active and game.phase is not Phase.DEAL
    return replace(
        seat_for(view.players[number], number, voice.name(number), view.me, game.rules.teams),
        cards=game.counts[number] if has_cards else None,
        nearly_out=has_cards and game.counts[number] <= _NEARLY_OUT,
        turn=is_on and number == game.turn,
        away=number in view.away,
    )


def seats_of(current: CurrentGame, felt: Felt, talk: Talk, now: Now) -> tuple[Seat, ...]:
    numbers = range(current.view.game.seats)
    return tuple(_seat(current, felt, number, talk, now) for number in numbers)


def _seat(current: CurrentGame, felt: Felt, number: int, talk: Talk, now: Now) -> Seat:
    view = current.view
    seat = public_seat(view, current.voice, number)
    if felt.shuffle:
        seat = replace(seat, cards=None, nearly_out=False, turn=number == felt.shuffle.holder)
    elif felt.beat is not Beat.TURN:
        seat = replace(seat, turn=False)
    status = _absence(view, number, now)
    if status is None and seat.turn and not (seat.me or felt.shuffle):
        status = _tell(current, now)
    if status is None:
        status = _doing(view, felt, number, seat)
    seat = replace(
        seat,
        mood=_mood(felt, number, seat),
        sign=status.sign,
        status=status.text,
        tone=status.tone,
        lifted=view.lifted if seat.turn else 0,
    )
    return talk.with_speech(seat, view.players[number].name, now)


def _mood(felt: Felt, number: int, seat: Seat) -> str:
    if felt.reveal and felt.reveal.lied is not None:
        if mood := _mood_at_the_verdict(felt.reveal, number):
            return mood
    elif felt.doubter is not None and felt.claim:
        if number == felt.doubter:
            return Mood.DOUBTING
        if number == felt.claim.seat:
            return Mood.DOUBTED
    is_on_a_last_card = seat.cards is not None and seat.cards <= 1
    return Mood.LAST if is_on_a_last_card and not seat.asleep else seat.mood


def _mood_at_the_verdict(reveal: Reveal, number: int) -> Mood | None:
    if number == reveal.taker:
        return Mood.BURIED if reveal.taken >= _BURIED_BY else Mood.CAUGHT
    return Mood.RIGHT if number in (reveal.doubter, reveal.claim.seat) else None


def _absence(view: GameView, seat: int, now: Now) -> _Status | None:
    """Gives the status of a seat whose person is not playing, or None if they are."""
    game = view.game
    player = view.players[seat]
    if seat in game.out:
        return _Status(Sign.OUT, f"out, {ordinal(game.out.index(seat) + 1)}", "true")
    if seat in game.resigned:
        return _Status(Sign.GONE, "resigned")
    if seat in game.removed or seat in view.left:
        return _Status(Sign.GONE, "has left")
    if seat in view.away:
        minutes, seconds = divmod(now.seconds_since(view.away[seat]), 60)
        return _Status(Sign.AWAY, f"away {minutes}:{seconds:02}", "loud")
    if player.stand_in:
        return _Status(Sign.STAND_IN, "a bot sits in", "accent")
    return _Status(Sign.ASLEEP, "asleep", "loud") if player.asleep else None


def _tell(current: CurrentGame, now: Now) -> _Status | None:
    """Gives what another player is seen to do on their turn, and for how long."""
    view = current.view
    if now.is_before(current.lifts.put_back_at + _PUT_BACK_SHOWN_S):
        return _Status(Sign.PICKING, "puts back…", "loud")
    doing = ""
    if view.lifted == 1:
        doing = "picks"
    elif view.lifted:
        doing = f"lifts {view.lifted}"
    if view.thinking_since is not None:
        # Nobody is thinking while the deck is shuffled, or while the cards turn over.
        verdict_at = current.shown.at if current.shown else 0
        since = max(view.thinking_since, current.beats.dealt_at, verdict_at)
        if not now.is_before(since + _THINKING_SHOWN_FROM_S):
            doing = f"{doing or 'thinks'} · {now.seconds_since(since)}s"
    if not doing:
        return None
    return _Status(Sign.PICKING if view.lifted else Sign.TURN, doing, "strong")


def _doing(view: GameView, felt: Felt, number: int, seat: Seat) -> _Status:
    game = view.game
    level = view.players[number].level
    if felt.shuffle:
        return _Status(Sign.SHUFFLES, "shuffles", "strong") if seat.turn else _Status(Sign.NONE, "")
    if number == felt.doubter:
        return _Status(Sign.DOUBTS, "doubts it!", "loud")
    if seat.turn:
        return _Status(Sign.TURN, "to play", "strong")
    if game.claim and number == game.claim.seat and game.counts[number] > 1:
        return _Status(Sign.PLAYED, "just played", "accent")
    if game.counts[number] <= 1:
        return _Status(Sign.NONE, "LAST CARD", "loud")
    if number in game.callers and number in (*view.passed, *view.waved_on):
        return _Status(Sign.LET_GO, "let it go")
    if number == game.turn and felt.next_up:
        return _Status(Sign.NONE, "plays next", "strong")
    if number in game.passed:
        return _Status(Sign.PASSED, "passed")
    return _Status(Sign.NONE, f"{level} bot" if level else "")
