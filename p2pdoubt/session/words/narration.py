"""Events as sentences: the screen's log, and most of what plain mode prints."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from p2pdoubt.api.events import (
    Away,
    Back,
    Event,
    HandedBack,
    Hesitated,
    HostChanged,
    Left,
    Paused,
    RulesChanged,
    Said,
    TimeUp,
    TurnedAway,
)
from p2pdoubt.rules.cards import is_lie, rank_plural
from p2pdoubt.rules.events import (
    Cleared,
    Dealt,
    Doubted,
    DoubtRaised,
    Led,
    Out,
    PickedUp,
    Played,
    Removed,
    Resigned,
    Skipped,
)
from p2pdoubt.rules.game import Game, Phase
from p2pdoubt.rules.house import game_of
from p2pdoubt.session.words.voice import Voice, claim, counted, ordinal, unmistakable

_PLAY_BYTES = 32
_CARD_BYTES = 10


@dataclass(frozen=True)
class LogLine:
    """One line of the log."""

    text: str
    tone: str = ""  # "aside" is for what a short log leaves out
    private: bool = False  # tells of cards that only I have seen
    play: int = 0  # for a verdict, which a screen need not print while it shows that doubt
    most_bytes: int = 0  # the longest that a private line could be, whatever its cards


def narrate(event: Event | None, game: Game, voice: Voice) -> Iterator[LogLine]:
    """Gives the lines that tell of an event, with `game` as the event left it."""
    match event:
        case Dealt(dealer):
            yield LogLine(f"{voice.name(dealer)} dealt.")
        case Led(seat, holders):
            reason = "with the ace of spades" if holders else "since nobody has the ace of spades"
            yield LogLine(f"{voice.does(seat, 'start')}, {reason}.")
        case Played(_, seat, rank, count):
            yield LogLine(f"{voice.name(seat)} played {claim(count, rank)}.")
            if warning := last_card_warning(seat, game, voice):
                yield LogLine(warning, "loud")
        case DoubtRaised(_, _, by, late):
            yield LogLine(f'{voice.does(by, "shout")} "{game_of(game.rules).shout}"')
            if late:
                yield LogLine(too_late(late, voice))
        case Doubted():
            shown = f"{doubted(event, voice)}: {voice.cards(event.cards)}."
            verdict, tone = ("LIE!", "lie") if event.lied else ("TRUE!", "true")
            yield LogLine(f"{shown} {verdict}", tone, play=event.play)
            # Cards can still leave the pile with a player, so its count waits for the pick-up.
            if game.phase is Phase.OVER or not event.pile:  # No pick-up follows.
                yield LogLine(taking(event, voice))
        case PickedUp(picker, count, plays):
            yield LogLine(takes(picker, count, voice), play=game.plays)
            if plays and len(plays) > 1:
                yield _pile_contents(plays, voice)
        case Skipped(seat) if game.rules.ranks == "same":
            yield LogLine(f"{voice.name(seat)} passed.")
        case Skipped(seat, rank):
            yield LogLine(f"{voice.name(seat)} skipped, and proved it: no {rank_plural(rank)}.")
        case Out(seat, place):
            yield LogLine(f"{voice.does(seat, 'be')} out, in {ordinal(place)} place!", "loud")
        case Cleared(count):
            yield LogLine(f"Everyone passed: {counted(count, 'card')} left the game unseen.")
        case Resigned(seat, place):
            yield LogLine(f"{voice.name(seat)} resigned, in {ordinal(place)} place.", "loud")
        case Removed(seat, cards) if seat in game.out or seat in game.resigned:
            if cards:
                where = " from the pile" if seat in game.out else ""
                lost = f"{counted(cards, 'card')}{where} left the game"
                yield LogLine(f"{lost} with {voice.whom(seat)}.")
        case Removed(seat, cards):
            lost = f"{counted(cards, 'card')} left the game"
            yield LogLine(f"The game goes on without {voice.whom(seat)}; {lost}.", "loud")
        case Away(seat):
            yield LogLine(f"{voice.does(seat, 'be')} away.")
        case Back(seat):
            yield LogLine(f"{voice.does(seat, 'be')} back.")
        case TimeUp():
            yield LogLine("Your time ran out, so a bot moves for you.", "loud")
        case HandedBack():
            yield LogLine("Your waiting play did not go out: the cards are back in your hand.")
        case Left(seat):
            yield LogLine(f"{voice.name(seat)} left the table.")
        case Hesitated(seat, seconds, put_back):
            second_thoughts = f", and put {counted(put_back, 'card')} back" if put_back else ""
            yield LogLine(f"{voice.name(seat)} thought for {seconds} s{second_thoughts}.", "aside")
        case _:
            yield from narrate_table(event, voice.me)


def narrate_table(event: Event | None, me: int | None = None) -> Iterator[LogLine]:
    """Gives the lines for the events that need no game, so that a lobby can tell them too."""
    match event:
        case Said(seat, name, text, mine):
            role = " (watching)" if seat is None else ""
            speaker = "You" if mine else unmistakable(name) + role
            verb = "say" if mine else "says"
            # Talk is quoted, so that nobody's line can pass for the game's own.
            yield LogLine(f'{speaker} {verb}: "{text}"', "talk")
        case Paused(name=""):
            yield LogLine("The pause ran out: the clocks run again.", "loud")
        case Paused(paused, seat, name):
            did = "paused the clocks" if paused else "ended the pause: the clocks run again"
            yield LogLine(f"{'You' if seat == me else unmistakable(name)} {did}.", "loud")
        case RulesChanged(before, after):
            title = game_of(after).title
            renamed = "" if title == game_of(before).title else f"The game is now {title}. "
            yield LogLine(f"{renamed}{after.differences()}", "loud")
        case TurnedAway(address):
            why = "their p2pdoubt is too old, and they must upgrade"
            yield LogLine(f"Someone at {address} could not join: {why}.", "loud")
        case HostChanged(name, mine):
            who_is = "You are" if mine else f"{name} is"
            yield LogLine(f"{who_is} the host now.", "loud")


def last_card_warning(seat: int, game: Game, voice: Voice) -> str | None:
    if game.counts[seat] == 0:
        return f"LAST CARD! {voice.does(seat, 'be')} out if this play stands."
    if game.counts[seat] == 1:
        return f"{voice.does(seat, 'be')} down to ONE CARD!"
    return None


def doubted(event: Doubted, voice: Voice) -> str:
    played = claim(len(event.cards), event.rank)
    return f"{voice.name(event.by)} doubted {voice.whose(event.seat)} {played}"


def taking(event: Doubted, voice: Voice) -> str:
    return takes(event.picker, event.pile, voice) if event.pile else "Nobody takes the pile."


def takes(picker: int, count: int, voice: Voice) -> str:
    return f"{voice.does(picker, 'take')} {counted(count, 'card')}."


def too_late(late: Sequence[int], voice: Voice) -> str:
    return f"{voice.group(late)} shouted a hair too late."


def _pile_contents(plays: Sequence[Played], voice: Voice) -> LogLine:
    """Gives the private line that tells the picker what each play in the pile really was."""

    def told(play: Played) -> str:
        cards = play.cards or ()
        lie = f" (a lie, as {rank_plural(play.rank)})" if is_lie(cards, play.rank) else ""
        return f"{voice.whom(play.seat)} {voice.cards(cards)}{lie}"

    # A name counts twice, since JSON may have to escape each of its letters.
    names = sum(2 * len(voice.whom(play.seat).encode()) for play in plays)
    most_bytes = names + sum(_PLAY_BYTES + _CARD_BYTES * play.count for play in plays)
    text = f"In the pile: {'; '.join(map(told, plays))}."
    return LogLine(text, private=True, most_bytes=most_bytes)
