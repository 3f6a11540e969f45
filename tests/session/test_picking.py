"""Picking cards and naming their rank, from a hand that was really dealt."""

import pytest

from p2pdoubt.api.commands import PlayAhead
from p2pdoubt.rules.moves import Play, Skip
from p2pdoubt.session import intents as do
from p2pdoubt.session.words import guide
from tests.session.seated import Seated
from tests.sim.remembered_sums import remembered_sums  # noqa: F401
from tests.terminal.staged import NAMES, cards

# Ranks count from 0, which is the Ace.
THREE = 2
FOUR = 3
FIVE = 4
SEVEN = 6
JACK = 10
KING = 12


def after_a_claim_of_fours(hand="AS 4C 4D 5S 7H 7D KH WR", **rules):
    me = Seated(NAMES[:2], jokers=True, hand_size=len(hand.split()), **rules).deal(hand)
    return me.play(2, FOUR)


@pytest.mark.parametrize(("picked", "rank"), [("5S", FIVE), ("4D WR", FOUR)])
def test_true_cards_are_claimed_as_what_they_are(picked, rank):
    me = after_a_claim_of_fours(ranks="near").until_my_turn()
    me.pick(picked)
    me.do(do.Play())
    assert me.sent == [Play(cards(picked), rank)]


def test_other_cards_wait_for_a_rank_that_is_near_enough():
    me = after_a_claim_of_fours(ranks="near").until_my_turn()
    me.pick("KH")
    assert me.state.instruction.text == "Which rank do you claim: Threes, Fours or Fives?"
    assert me.do(do.Play(), do.Claim(KING)) == "You can claim Threes, Fours or Fives."
    assert me.sent == []
    me.do(do.Claim(THREE), do.Play())
    assert me.sent == [Play(cards("KH"), THREE)]


def test_a_rank_is_named_ahead_too():
    me = after_a_claim_of_fours(ranks="near")
    me.pick("KH")
    me.do(do.Claim(THREE), do.Play())
    assert me.sent == [PlayAhead(Play(cards("KH"), THREE))]


def test_the_true_cards_are_offered_one_rank_after_another_with_the_most_first():
    me = after_a_claim_of_fours(ranks="near")
    for expected in ("4C 4D", "5S", "4C 4D"):
        me.do(do.PickTrue())
        assert me.picked == cards(expected)


def test_a_joker_is_offered_only_when_nothing_else_is_true():
    me = after_a_claim_of_fours("KH WR WB", ranks="same")
    me.do(do.PickTrue())
    assert me.picked == cards("WR")


def test_after_a_pick_up_a_flexible_table_takes_any_rank():
    me = Seated(sequence="flexible").deal().until_i_am_next()
    me.doubt("Ben")
    me.wait(3)
    me.pick("7S KH")
    assert me.state.instruction.text == "Which rank do you claim?"
    me.do(do.Claim(JACK), do.Play())
    assert me.sent == [Play(cards("7S KH"), JACK)]


@pytest.mark.parametrize(
    ("intents", "cause"),
    [
        ([do.Play()], "Pick at least one card"),
        ([do.PickRank(THREE)], "You have no Threes"),
        ([do.PickRank(KING)] * 2, "You have no more Kings"),
        ([do.PickRank(SEVEN)] * 3 + [do.PickRank(FOUR)] * 2, "The most in one play is 4"),
        ([do.Skip()], "does not allow skipping"),
        ([do.Doubt()], "There is no play to doubt"),
        ([do.AskToGoOn()], "Nobody is away"),
        ([do.Advise()], "only in practice"),
    ],
)
def test_a_refusal_names_its_cause(intents, cause):
    me = Seated().deal().until_my_turn()
    assert cause in me.do(*intents)
    assert me.sent == []


def test_cards_are_picked_ahead_but_not_played_out_of_turn():
    me = Seated().deal()
    me.pick("KH")
    assert me.do(do.Play()) == "It is Ben's turn."
    me.until_my_turn().do(do.Play())
    assert me.sent == [Play(cards("KH"))]


def test_a_doubt_hands_my_waiting_play_back_still_picked():
    me = Seated().deal().until_i_am_next()
    me.pick("KH")
    me.do(do.Play())
    me.doubt("Ben")
    me.wait(3)
    assert me.picked == cards("KH")
    assert me.state.may(do.Play)


def test_a_skip_needs_a_hand_without_the_rank():
    holding = Seated(skip=True).deal().until_my_turn()
    assert "You cannot skip while you hold Fours" in holding.do(do.Skip())
    lacking = Seated(skip=True, hand_size=3).deal("AS 9C KH").until_my_turn()
    lacking.do(do.Skip())
    assert (holding.sent, lacking.sent) == ([], [Skip()])


def test_a_teammate_cannot_be_doubted():
    me = Seated(teams=2).deal().play().play()
    me.wait(1)
    assert "Teammates cannot doubt each other" in me.do(do.Doubt())
    assert me.sent == []


def test_coaching_ends_after_one_answer_and_one_turn():
    me = Seated(coached=False).deal().play()
    assert me.state.instruction.text == guide.COACH_DOUBT
    me.do(do.LetGo())
    assert me.until_my_turn().state.instruction.text == guide.COACH_PLAY
    assert not me.preferences.coached
    me.do(do.PickTrue(), do.Play())
    assert me.preferences.coached
