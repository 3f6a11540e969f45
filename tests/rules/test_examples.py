"""The finer rules, each by one example."""

import pytest

from p2pdoubt.rules.cards import JOKERS, parse_card
from p2pdoubt.rules.events import Cleared, PickedUp, Resigned, Skipped
from p2pdoubt.rules.game import Game, Phase
from p2pdoubt.rules.house import HouseRules
from p2pdoubt.rules.moves import SeatView

ACE = 0
TWO = 1
FIVE = 4
KING = 12


def dealt(seats=4, **rules):
    """Seat 0 is to play."""
    return Game.new(HouseRules(**rules), seats).deal(seats - 1)


def cards(text):
    return tuple(sorted(map(parse_card, text.split())))


def test_a_seat_that_passed_may_play_when_its_turn_comes_again():
    game = dealt(3, ranks="same").play(0, 2, FIVE).call([]).skip(1).play(2, 1).call([]).skip(0)
    assert game.play(1, 1).pile_size == 4
    game = game.skip(1)
    assert game.events == (Skipped(1, FIVE), Cleared(3))
    assert (game.turn, game.rank, game.pile) == (2, None, ())


def test_the_seat_after_a_last_player_who_is_out_leads_once_all_have_passed():
    game = dealt(3, ranks="same", places=True, hand_size=2).play(0, 2, FIVE).call([]).skip(1)
    assert game.pile
    assert (game.skip(2).turn, game.skip(2).pile) == (1, ())


@pytest.mark.parametrize(("shown", "leader"), [("AS", 0), ("WB", 0), ("KS", 2)])
def test_whoever_was_right_leads(shown, leader):
    game = dealt(lead="winner", jokers=True).play(0, 1).call([2]).show(cards(shown)).pick_up()
    assert (game.turn, game.rank) == (leader, TWO)


def test_a_joker_neither_forbids_a_skip_nor_saves_a_lie():
    assert SeatView(0, dealt(skip=True, jokers=True), cards("5S WR")).may_skip
    assert dealt(jokers=True).play(0, 2).call([1]).show(cards("5S WR")).picker == 0


@pytest.mark.parametrize(
    ("picked", "rank"),
    [("KS KD", KING), ("2S WR", TWO), ("5S", None), ("AS 2S", None), ("WR", None), ("", None)],
)
def test_the_claim_that_picked_cards_make_plain(picked, rank):
    game = dealt(ranks="near", jokers=True).play(0, 1, ACE).call([])
    assert SeatView(1, game, cards(picked)).plain_rank(cards(picked)) == rank
    assert SeatView(0, dealt(), JOKERS).plain_rank(cards(picked)) == ACE


def test_two_players_are_dealt_17_each_but_a_table_that_shrinks_to_two_gets_all():
    assert dealt(2).counts == (17, 17)
    assert dealt(2, hand_size=26).counts == (26, 26)
    assert Game.new(HouseRules(), 3).remove([2]).deal(0).counts == (26, 26, 0)


def test_resigning_takes_the_last_free_place():
    game = dealt().remove([2]).resign(0)
    assert (game.events, game.turn, game.rank) == ((Resigned(0, 3),), 1, ACE)
    game = game.resign(1)
    assert (game.phase, game.places, game.winners) == (Phase.OVER, (3, 1, 0, 2), (3,))
    assert game.remaining == (0, 1, 3)


def test_a_doubted_liar_who_leaves_does_not_win_with_the_team():
    game = dealt(teams=2, hand_size=1).play(0, 1).call([1]).remove([0])
    game = game.play(1, 1).call([2]).show(cards("KS")).pick_up().play(2, 1).call([])
    assert (game.phase, game.winners) == (Phase.OVER, (2,))


def test_a_player_who_went_out_and_left_still_wins():
    game = dealt(3, places=True, hand_size=1).play(0, 1).call([]).remove([0])
    assert game.winners == ()
    assert game.play(1, 1).call([]).winners == (0,)


def test_a_pick_up_counts_the_cards_that_move():
    game = dealt(places=True, hand_size=4).play(0, 4).call([]).play(1, 1).call([2])
    game = game.show(cards("KS")).remove([0]).pick_up()
    assert (game.events, game.counts[1]) == ((PickedUp(1, 1),), 4)


def test_the_lead_never_goes_to_an_ace_that_was_removed():
    game = dealt(first="ace", decks=2).lead([1, 2]).remove([2]).remove([1])
    assert game.turn == 0
