"""The short example that a big screen loops while people gather: a truth, a lie and a doubt."""

from dataclasses import replace
from functools import lru_cache

from p2pdoubt.rules.cards import SUITS, Card, Cards, Rank, is_lie, rank_after, rank_plural
from p2pdoubt.rules.house import HouseRules, game_of
from p2pdoubt.session.game_state import Mood, Reveal, Seat
from p2pdoubt.session.lobby_state import ExampleStep
from p2pdoubt.session.scenes.cards import claimed, face
from p2pdoubt.session.words.voice import Voice

_FOX = Seat("Fox", 1, "fox")
_OWL = Seat("Owl", 5, "owl")
_VOICE = Voice((_FOX.name, _OWL.name), None)
_NINE = 8  # Ranks count from 0, which is the Ace.


@lru_cache(maxsize=4)
def example(rules: HouseRules) -> tuple[ExampleStep, ...]:
    first = rules.start_rank
    second = rank_after(first, rules.rank_step)
    truth = _play(1, 0, first, (_card(first, suit=0), _card(first, suit=1)))
    lie = _play(2, 1, second, (_card(_NINE, suit=2),))
    calm = _FOX, _OWL
    facing = replace(_FOX, mood=Mood.DOUBTING), replace(_OWL, mood=Mood.DOUBTED)
    judged = replace(_FOX, mood=Mood.RIGHT), replace(_OWL, mood=Mood.CAUGHT)
    return (
        ExampleStep(f"{rank_plural(first)} are due, and Fox has two.", truth, calm),
        ExampleStep("Fox plays them face down. It is true.", _face_down(truth), calm),
        ExampleStep(f"Owl has no {rank_plural(second)}…", lie, calm),
        ExampleStep("…so Owl lies.", _face_down(lie), calm),
        ExampleStep("Anyone may doubt.", _face_down(lie), facing, game_of(rules).shout),
        ExampleStep("Whoever is wrong takes the pile.", replace(lie, lied=True, taker=1), judged),
    )


def _card(rank: Rank, suit: int) -> Card:
    return len(SUITS) * rank + suit


def _play(number: int, seat: int, rank: Rank, cards: Cards) -> Reveal:
    faces = tuple(face(card, marked=is_lie([card], rank)) for card in cards)
    return Reveal("", "", claimed(number, seat, rank, len(cards), _VOICE), None, faces)


def _face_down(play: Reveal) -> Reveal:
    return replace(play, cards=(None,) * len(play.cards))
