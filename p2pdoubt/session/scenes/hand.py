"""My hand, and what I could remember of the others'."""

from p2pdoubt.api.people import colour_number
from p2pdoubt.rules.cards import RANKS, WILD, rank_of, rank_plural
from p2pdoubt.session.game.current import CurrentGame
from p2pdoubt.session.game_state import Beat, Hand, RankChoice, Tracked
from p2pdoubt.session.scenes.cards import face
from p2pdoubt.session.words import table_status
from p2pdoubt.session.words.voice import claim


def hand_of(current: CurrentGame, beat: Beat) -> Hand | None:
    view = current.view
    picks = current.picks
    if beat is Beat.SHUFFLE or not (view.hand or table_status.is_playing(view)):
        return None
    ranks = current.true_ranks
    is_worth_marking = 0 < len(ranks) < len(RANKS)
    true_ranks = (*ranks, WILD) if is_worth_marking else ()
    cards = (
        face(card, picked=key in picks.raised, marked=rank_of(card) in true_ranks, key=key)
        for key, card in picks.hand.items()
    )
    return Hand(
        tuple(cards),
        current.hand_hidden,
        view.game.rules.jokers,
        true_ranks,
        coming=tuple(map(rank_plural, table_status.coming_ranks(view))),
        choices=tuple(RankChoice(rank, RANKS[rank]) for rank in current.ranks_to_name),
        claim=current.claimed_rank if picks.cards else picks.named,
        may_play=current.controls.may_play,
        naming=picks.named is not None,
    )


def holding(current: CurrentGame) -> str:
    """Says how many I hold of the rank that another player has just claimed."""
    view = current.view
    played = current.view.game.claim
    if played and view.hand and played.seat != view.me and not current.hand_hidden:
        return table_status.holding(view, played.rank)
    return ""


def in_the_pile(current: CurrentGame) -> tuple[Tracked, ...]:
    voice = current.voice
    told = []
    for played in current.tracker.pile(current.view.game):
        text = f"{voice.name(played.seat)}: {claim(played.count, played.rank)}"
        if played.cards and not current.hand_hidden:
            text += f" ({voice.cards(played.cards)})"
        told.append(Tracked(_colour(current, played.seat), text))
    return tuple(told)


def seen_to_take(current: CurrentGame) -> tuple[Tracked, ...]:
    voice = current.voice
    took = current.tracker.took(current.view.game, current.view.me)
    return tuple(
        Tracked(_colour(current, seat), f"{voice.name(seat)}: {voice.cards(cards)}")
        for seat, cards in took.items()
    )


def _colour(current: CurrentGame, seat: int) -> int:
    return colour_number(current.view.players[seat].person, seat)
