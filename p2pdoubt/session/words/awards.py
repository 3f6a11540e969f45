"""Something true and kind to say of every player, from what the whole table has seen."""

from collections.abc import Iterator
from typing import NamedTuple

from p2pdoubt.api.views import Result
from p2pdoubt.rules.game import Game
from p2pdoubt.session.lobby_state import Award
from p2pdoubt.session.words.outcome import false_cards
from p2pdoubt.session.words.voice import Voice, counted

_A_BIG_PILE = 8
_A_BIG_PLAY = 3
_CLOSE = 3  # Whoever has no more cards left than this came close.


class _Merit(NamedTuple):
    """One thing that a player could be given an award for."""

    weight: float  # how worth telling it is
    title: str
    deed: str  # worded to follow the player's name


def awards(result: Result, game: Game, voice: Voice) -> list[Award]:
    """Gives each player one award, the winner last.

    The weightiest merits are given first. A second round may repeat a title, for anyone who is
    left.
    """
    merits = [(merit, seat) for seat in result.places for merit in _merits(result, game, seat)]
    merits.sort(key=lambda each: -each[0].weight)
    given: dict[int, _Merit] = {}
    for may_repeat in (False, True):
        for merit, seat in merits:
            is_new = all(merit.title != other.title for other in given.values())
            if seat not in given and (is_new or may_repeat):
                given[seat] = merit
    return [
        Award(seat, given[seat].title, f"{voice.name(seat)} {given[seat].deed}.")
        for seat in reversed(result.places)
    ]


def _merits(result: Result, game: Game, seat: int) -> Iterator[_Merit]:
    yield from _as_a_player(result, seat)
    yield from _as_a_doubter(result, seat)
    left = game.counts[seat]
    if 0 < left <= _CLOSE and seat in game.active and seat not in result.winners:
        yield _Merit(5 - left, "So close", f"had only {counted(left, 'card')} left")
    if seat in result.winners:
        yield _Merit(0.4, "Cool head", "finished on top")
    yield _Merit(0, "Good company", "took a seat at the table")


def _as_a_player(result: Result, seat: int) -> Iterator[_Merit]:
    plays = [play for play in result.plays if play.seat == seat]
    if not plays:
        return
    lies = [play for play in plays if false_cards(play)]
    caught = [play for play in lies if play.doubter is not None]
    wronged = [play for play in plays if play.doubter is not None and not false_cards(play)]
    biggest = max(play.count for play in plays)
    if unseen := len(lies) - len(caught):
        yield _Merit(2 + unseen, "Poker face", f"got away with {counted(unseen, 'lie')}")
    if seat in result.opened and not lies:
        yield _Merit(2 + len(plays) / 2, "Honest soul", "told nothing but the truth")
    if wronged:
        yield _Merit(
            1 + len(wronged), "Good as gold", f"proved {counted(len(wronged), 'doubt')} wrong"
        )
    if biggest >= _A_BIG_PLAY:
        yield _Merit(biggest / 2, "Big spender", f"put down {biggest} cards at once")
    if caught:
        pile = max(play.pile for play in caught)
        deed = f"risked {counted(pile, 'card')} on one lie, and was caught"
        yield _Merit(1 + pile / _A_BIG_PILE, "Daredevil", deed)
    else:
        yield _Merit(
            0.8, "Never caught", f"made {counted(len(plays), 'play')} without being caught"
        )
    shed = sum(play.count for play in plays)
    yield _Merit(0.3, "Steady hand", f"put down {counted(shed, 'card')}")


def _as_a_doubter(result: Result, seat: int) -> Iterator[_Merit]:
    doubts = [play for play in result.plays if play.doubter == seat]
    right = [play for play in doubts if false_cards(play)]
    if right:
        yield _Merit(2 + len(right), "Lie detector", f"caught {counted(len(right), 'lie')}")
    if doubts:
        stake = max(play.pile for play in doubts)
        deed = f"spoke up with {counted(stake, 'card')} at stake"
        yield _Merit(1 + stake / _A_BIG_PILE, "Fearless", deed)
    else:
        yield _Merit(0.6, "Peacemaker", "never made anyone turn a card over")
