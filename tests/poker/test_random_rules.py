"""Seeded games under random house rules, with real cards, removals and resignations."""

import itertools
import random
from collections import Counter

import pytest

from p2pdoubt.api.views import Stage
from p2pdoubt.protocol.crypto import group
from p2pdoubt.rules import events
from p2pdoubt.rules.moves import Resign
from tests.poker.table import BareTable
from tests.random_games import random_table


def check_cards(table, dealt, lost):
    """Checks, with every seat's secrets, that no card is made, or lost but as the events say."""
    state = table.state
    game = table.state.game
    cards = Counter()
    for seat in game.remaining:
        assert len(table.hand(seat)) == game.counts[seat]
        cards.update(table.hand(seat))
    assert list(state.pile) == [play.play for play in game.pile]
    for play in game.pile:
        cards.update(table.seats[play.seat].sees(play, state, state).cards)
    assert cards <= dealt
    assert cards.total() + lost == dealt.total()


def check_hidden(state):
    """When a turn is due, no card in a hand still looks as it did when it was shown."""
    for hand in state.hands.values():
        assert len(hand) == 1 or all(card.a != group.BASE for card in hand)


def play_checked(seed):
    rng = random.Random(seed)
    seats, rules = random_table(rng, max_plays=(8, 14), most_seats=4)
    table = BareTable(seats, rules, seed)
    while not table.state.hands:
        table.step()
    dealt = Counter(itertools.chain(*map(table.hand, range(seats))))
    lost = 0
    assert dealt <= Counter(table.state.game.rules.deck)
    while (state := table.state).stage is not Stage.OVER:
        check_cards(table, dealt, lost)
        if state.stage is Stage.PLAY:
            check_hidden(state)
        if rng.random() < 0.015:
            table.remove([rng.choice(state.remaining)])
        else:
            table.step(Resign() if rng.random() < 0.03 else None)
        lost += sum(e.cards for e in table.state.events if isinstance(e, events.Removed))
        lost += sum(e.count for e in table.state.events if isinstance(e, events.Cleared))
    return {type(event) for state in table.states for event in state.events}


@pytest.mark.long
def test_the_cards_add_up_under_any_rules():
    happened = set().union(*map(play_checked, range(10, 18)))
    assert happened == set(events.GameEvent.__args__)
