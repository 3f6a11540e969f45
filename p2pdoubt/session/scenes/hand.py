"""My hand, what I am about to do with it, and what I could remember of the others'."""

from collections import Counter

from p2pdoubt.rules.cards import RANKS, WILD, rank_of, rank_plural
from p2pdoubt.rules.game import Phase
from p2pdoubt.session.game.current import CurrentGame
from p2pdoubt.session.scenes.cards import face
from p2pdoubt.session.scenes.seats import look_of
from p2pdoubt.session.state import Hand, RankChoice, Tracked
from p2pdoubt.session.words import table_status
from p2pdoubt.session.words.voice import claim, counted


def hand_of(current: CurrentGame) -> Hand | None:
    view, game = current.view, current.view.game
    if game.phase is Phase.DEAL or not (view.hand or table_status.is_playing(view)):
        return None
    ranks, raised = current.true_ranks, Counter(current.picks.raised)
    true_ranks = (*ranks, WILD) if 0 < len(ranks) < len(RANKS) else ()
    cards = []
    for card in view.hand:
        cards.append(face(card, picked=raised[card] > 0, marked=rank_of(card) in true_ranks))
        raised[card] -= 1
    return Hand(
        tuple(cards),
        current.hand_hidden,
        game.rules.jokers,
        true_ranks,
        coming=tuple(map(rank_plural, table_status.coming_ranks(view))),
        choices=tuple(RankChoice(rank, RANKS[rank]) for rank in current.ranks_to_name),
        claim=current.claimed_rank if current.picks.cards else current.picks.named,
        may_play=current.controls.may_play,
        naming=current.picks.named is not None,
        plan=_plan(current),
    )


def _plan(current: CurrentGame) -> str:
    view, picks, controls = current.view, current.picks, current.controls
    if picks.sent and view.game.phase is not Phase.CALL:
        return "Playing…"
    if picks.sent or (controls.skips_ahead and not view.my_turn):
        move = "play" if picks.sent else table_status.skip_word(view.game)
        return f"Your {move} goes out if nobody doubts."
    if picks.cards:
        return _picked(current)
    if not controls.may_play:
        return ""
    lead = "Pick" if view.my_turn else "You are next: pick"
    if len(view.game.ranks) == len(RANKS):
        return f"{lead} any cards. You choose the rank."
    return f"{lead} cards to play as {table_status.ranks_due(view.game)}."


def _picked(current: CurrentGame) -> str:
    """It does not say whether that is a lie, since the sofa can read it too."""
    cards, rank = sorted(current.picks.cards), current.claimed_rank
    shown = counted(len(cards), "card") if current.hand_hidden else current.voice.cards(cards)
    said = "" if rank is None else f' as "{claim(len(cards), rank)}"'
    return f"{shown}{said}{'.' if current.controls.may_play else ', when your turn comes.'}"


def holding(current: CurrentGame) -> str:
    view, played = current.view, current.view.game.claim
    if played and view.hand and played.seat != view.me and not current.hand_hidden:
        return table_status.holding(view, played.rank)
    return ""


def in_the_pile(current: CurrentGame) -> tuple[Tracked, ...]:
    voice, told = current.voice, []
    for played in current.tracker.pile(current.view.game):
        text = f"{voice.name(played.seat)}: {claim(played.count, played.rank)}"
        if played.cards and not current.hand_hidden:
            text += f" ({voice.cards(played.cards)})"
        told.append(Tracked(_colour(current, played.seat), text))
    return tuple(told)


def seen_to_take(current: CurrentGame) -> tuple[Tracked, ...]:
    voice, took = current.voice, current.tracker.took(current.view.game, current.view.me)
    return tuple(
        Tracked(_colour(current, seat), f"{voice.name(seat)}: {voice.cards(cards)}")
        for seat, cards in took.items()
    )


def _colour(current: CurrentGame, seat: int) -> int:
    return look_of(current.view.players[seat], seat)[0]
