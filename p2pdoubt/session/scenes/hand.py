"""My hand, what I am about to do with it, and what I could remember of the others'."""

from collections import Counter

from p2pdoubt.rules.cards import RANKS, WILD, rank_of, rank_plural
from p2pdoubt.rules.game import Phase
from p2pdoubt.session.game.sitting import Sitting
from p2pdoubt.session.scenes.cards import face
from p2pdoubt.session.state import Hand, RankChoice, Tracked
from p2pdoubt.session.words import table_status
from p2pdoubt.session.words.voice import claim, counted


def hand_of(sitting: Sitting) -> Hand | None:
    view, game = sitting.view, sitting.view.game
    if game.phase is Phase.DEAL or not (view.hand or table_status.is_playing(view)):
        return None
    ranks, raised = sitting.true_ranks, Counter(sitting.picks.raised)
    true_ranks = (*ranks, WILD) if 0 < len(ranks) < len(RANKS) else ()
    cards = []
    for card in view.hand:
        cards.append(face(card, picked=raised[card] > 0, marked=rank_of(card) in true_ranks))
        raised[card] -= 1
    return Hand(
        tuple(cards),
        sitting.hand_hidden,
        game.rules.jokers,
        true_ranks,
        coming=tuple(map(rank_plural, table_status.coming_ranks(view))),
        choices=tuple(RankChoice(rank, RANKS[rank]) for rank in sitting.ranks_to_name),
        claim=sitting.claimed_rank if sitting.picks.cards else sitting.picks.named,
        may_play=sitting.controls.may_play,
        naming=sitting.picks.named is not None,
        plan=_plan(sitting),
    )


def _plan(sitting: Sitting) -> str:
    view, picks, controls = sitting.view, sitting.picks, sitting.controls
    if picks.sent and view.game.phase is not Phase.CALL:
        return "Playing…"
    if picks.sent or (controls.skips_ahead and not view.my_turn):
        move = "play" if picks.sent else table_status.skip_word(view.game)
        return f"Your {move} goes out if nobody doubts."
    if picks.cards:
        return _picked(sitting)
    if not controls.may_play:
        return ""
    lead = "Pick" if view.my_turn else "You are next: pick"
    if len(view.game.ranks) == len(RANKS):
        return f"{lead} any cards. You choose the rank."
    return f"{lead} cards to play as {table_status.ranks_due(view.game)}."


def _picked(sitting: Sitting) -> str:
    """It does not say whether that is a lie, since the sofa can read it too."""
    cards, rank = sorted(sitting.picks.cards), sitting.claimed_rank
    shown = counted(len(cards), "card") if sitting.hand_hidden else sitting.voice.cards(cards)
    said = "" if rank is None else f' as "{claim(len(cards), rank)}"'
    return f"{shown}{said}{'.' if sitting.controls.may_play else ', when your turn comes.'}"


def in_the_pile(sitting: Sitting) -> tuple[Tracked, ...]:
    voice, told = sitting.voice, []
    for played in sitting.tracker.pile(sitting.view.game):
        text = f"{voice.name(played.seat)}: {claim(played.count, played.rank)}"
        if played.cards and not sitting.hand_hidden:
            text += f" ({voice.cards(played.cards)})"
        told.append(Tracked(played.seat, text))
    return tuple(told)


def seen_to_take(sitting: Sitting) -> tuple[Tracked, ...]:
    voice, took = sitting.voice, sitting.tracker.took(sitting.view.game, sitting.view.me)
    return tuple(
        Tracked(seat, f"{voice.name(seat)}: {voice.cards(cards)}") for seat, cards in took.items()
    )
