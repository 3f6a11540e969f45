"""A turn has two beats: first the claim, and then the next player."""

import pytest

from p2pdoubt.rules.cards import WILD, rank_of
from p2pdoubt.rules.house import NO_CLOCK_S
from p2pdoubt.session import intents as do
from p2pdoubt.session.game_state import Beat, Happening
from p2pdoubt.session.state import Spot
from tests.session.front_end import Room


def after_a_claim(people=3, **rules):
    room = Room(people, **rules)
    players = room.deal()
    players[0].take_part()
    room.wait(1)
    return room, players


def main_intents(*players):
    actions = [player.state.main_action for player in players]
    return [action.intent if action else None for action in actions]


def test_the_claim_comes_first_and_the_turn_follows_with_no_tap():
    room, (ana, ben, cy) = after_a_claim()
    assert {player.state.felt.beat for player in room.players} == {Beat.CLAIM}
    assert main_intents(ana, ben, cy) == [None, do.Doubt(), do.Doubt()]
    assert (ben.state.felt.next_up, ben.state.felt.due) == ("You play next", "Twos")
    assert ben.state.felt.clock and ben.pick(ben.state.hand.cards[0])

    room.wait(3.5)
    assert main_intents(ana, ben, cy) == [None, do.Play(), None]
    assert (ben.state.felt.next_up, ben.state.attention.title) == ("Your turn", "Your turn")
    assert ben.state.cues[-1].what is Happening.YOUR_TURN
    for other in (ana, cy):
        felt = other.state.felt
        assert (felt.next_up, felt.due) == (f"{ben.machine.name} to play", "Twos")
    assert cy.state.may(do.Doubt) and ben.state.may(do.Doubt)

    assert ben.do(do.Play())
    room.wait(0.5)
    assert cy.state.felt.claim.text == "one Two"


def test_the_turn_comes_sooner_once_all_have_let_the_play_go():
    room, (ana, ben, cy) = after_a_claim(doubt_time="60")
    assert cy.do(do.LetGo())
    room.wait(1)
    assert ana.state.felt.beat is Beat.CLAIM
    assert ben.do(do.LetGo())
    room.wait(1)
    assert {player.state.felt.beat for player in room.players} == {Beat.TURN}
    assert cy.do(do.Doubt())


def test_with_no_clock_the_claim_stays_up():
    room, (_, ben, _) = after_a_claim(doubt_time=str(NO_CLOCK_S))
    room.wait(60)
    assert (ben.state.felt.beat, ben.state.felt.clock) == (Beat.CLAIM, None)


def test_a_pause_stops_the_claims_clock():
    room, (ana, ben, _) = after_a_claim()
    ana.do(do.Pause())
    room.wait(30)
    ana.do(do.GoOn())
    room.wait(1)
    assert ben.state.felt.beat is Beat.CLAIM


def against_bots(**rules):
    """Gives a room with me and two slow easy bots, at the first claim that a bot plays after."""
    room = Room(1, pace=1.0, **rules)
    me = room.host
    for _ in range(2):
        me.do(do.AddBot("easy"))
    room.wait(1)
    me.do(do.Deal())

    def is_between_two_bots():
        felt = me.state.felt
        return felt and felt.beat is Beat.CLAIM and felt.claim.seat == 1

    room.until(is_between_two_bots, [me])
    return room, me


def test_against_bots_nothing_need_be_let_go_and_a_doubt_is_possible_until_they_play():
    room, me = against_bots(max_plays="30")
    late_chances = set()

    def glance():
        felt = me.state.felt
        if felt and felt.my_turn:
            me.take_part()
        elif felt and felt.beat is Beat.TURN and felt.claim and me.state.may(do.Doubt):
            late_chances.add(felt.claim.play)
        return me.state.results

    room.until(glance)
    assert len(late_chances) >= 3


def test_a_bot_plays_sooner_once_i_have_let_the_play_go():
    room, me = against_bots(doubt_time="60")
    play = me.state.felt.claim.play
    assert me.do(do.LetGo())
    room.wait(10)
    assert me.machine.game.game.plays > play


def test_popcorn_and_a_pass_each_keep_their_own_place():
    room = Room(2, rules="bluff")
    ana, ben = room.deal()
    no_ace = next(face.card for face in ana.state.hand.cards if 0 < rank_of(face.card) < WILD)
    ana.do(do.Play((no_ace,), rank=0))
    room.until(lambda: ben.state.felt.my_turn)
    ben.take_part()
    room.until(lambda: ana.state.felt.my_turn)
    spots = [action.spot for action in ana.state.actions if action.spot is not Spot.MENU]
    assert {Spot.POPCORN, Spot.SKIP} <= set(spots) and len(spots) == len(set(spots))


def test_mixed_cards_ask_for_a_rank_which_is_forgotten_with_them():
    room = Room(2, rules="cheat")
    ana, _ = room.deal()
    cards = ana.state.hand.cards
    ana.pick(cards[0], cards[-1])
    assert ana.state.instruction.text == "Which rank do you claim?"
    assert not ana.state.may(do.Play)
    ana.do(do.Claim(4))
    assert ana.state.action(do.Play).label == "Play two Fives"
    ana.pick()
    ana.pick(cards[0], cards[-1])
    assert ana.state.hand.claim is None


@pytest.mark.parametrize("people", [2, 4])
def test_the_deck_visits_each_player_and_the_check_words_stay_up(people):
    room = Room(people)
    holders = []
    room.wait(1)
    room.host.do(do.Deal())

    def has_been_dealt():
        felt = room.host.state.felt
        if felt and felt.shuffle and felt.shuffle.holder not in (None, *holders):
            holders.append(felt.shuffle.holder)
        return felt and not felt.shuffle

    room.until(has_been_dealt)
    assert holders == list(range(people))
    room.wait(10)
    (words,) = {player.state.felt.compare for player in room.players}
    assert words == room.host.machine.game.words


def test_a_resignation_that_is_confirmed_too_quickly_says_so():
    ana, _ = Room(2).deal()
    assert ana.do(do.Resign()) and not ana.do(do.Answer("yes"))
    assert "If you mean it" in ana.state.notice.text and ana.state.question


def test_the_next_player_is_shown_their_rank_once_the_table_goes_on_without_someone():
    room = Room(3)
    gone, ben, cy = room.deal()
    gone.machine.crash()
    room.players.remove(gone)
    room.until(lambda: ben.state.question and cy.state.question)
    for player in (ben, cy):
        player.answer("yes")
    room.until(lambda: ben.state.felt.my_turn)
    assert (ben.state.felt.next_up, ben.state.felt.due) == ("Your turn", "Aces")
    assert cy.state.felt.next_up == f"{ben.machine.name} to play"
