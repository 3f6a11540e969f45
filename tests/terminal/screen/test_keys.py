"""What each key sends, and what it refuses."""

import time
from dataclasses import replace

import pytest

from p2pdoubt.api.commands import AnswerVote, AskMoreTime, Leave, LetBotPlay, PlayAhead, TakeBack
from p2pdoubt.api.events import HandedBack, Refused
from p2pdoubt.api.views import Player, Vote
from p2pdoubt.rules.events import PickedUp, Played
from p2pdoubt.rules.moves import Doubt, Pass, Play, Skip
from p2pdoubt.session.game.controls import CLAIM_JUST_CHANGED, DOUBT_GUARD_S
from p2pdoubt.session.words import guide
from tests.terminal.staged import Stagehand, cards


def at_my_turn(**options):
    table = Stagehand(**options)
    table.reach_my_turn()
    return table


def as_next_player():
    table = Stagehand()
    for _ in range(3):
        table.play(1)
    return table


@pytest.mark.parametrize(
    ("keys", "played"),
    [
        ("7 7 K", "7S 7H KH"),
        ("0", "10S"),
        ("T t", "10S 10H"),
        ("1 0", "10S"),
        ("1 0 1 0", "10S 10H"),
        ("q", "QS"),
        ("7 k backspace", "7S"),
        ("7 k escape a", "AS"),
        ("k tab", "4C 4D"),
        ("right right up left up down", "2H"),
        ("left up", "KH"),
    ],
)
def test_keys_pick_cards(keys, played):
    table = at_my_turn()
    table.press(*keys.split(), "enter", "enter")
    assert table.sent == [Play(cards(played))]


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ("enter", "Pick at least one card"),
        ("3", "You have no Threes"),
        ("k k", "You have no more Kings"),
        ("7 7 7 4 4", "The most in one play is 4"),
        ("s", "does not allow skipping"),
        ("d", "There is no play to doubt"),
    ],
)
def test_a_refused_key_names_the_cause(keys, cause):
    table = at_my_turn()
    table.press(*keys.split())
    assert cause in table.text()
    assert not table.sent


def test_a_click_picks_a_card_and_another_puts_it_back():
    table = at_my_turn()

    def click_the_king():
        frame = table.frame()
        y = next(y for y in range(15, 22) if "K" in frame.glyphs[y][70:])
        table.press(frame.key_at(frame.glyphs[y].index("K", 70), y))

    click_the_king()
    assert 'K♥ as "one Four"' in table.text()
    click_the_king()
    assert "K♥ as" not in table.text()


def test_cards_are_picked_ahead_but_not_played_out_of_turn():
    table = Stagehand()
    table.press("k", "enter")
    assert "It is Ben's turn" in table.text()
    table.reach_my_turn()
    table.press("enter")
    assert table.sent == [Play(cards("KH"))]


def test_a_waiting_play_is_taken_back_or_handed_back():
    table = as_next_player()
    play = Play(cards("KH"))
    table.press("k", "enter", "backspace", "enter")
    assert table.sent == [PlayAhead(play), TakeBack(), PlayAhead(play)]
    table.tell(HandedBack(play))
    assert 'K♥ as "one Four"' in table.text()


def test_a_refused_play_keeps_its_picks():
    table = at_my_turn()
    table.press("k", "enter")
    table.tell(Refused("Not now."))
    assert "Not now." in table.text()
    assert 'K♥ as "one Four"' in table.text()


@pytest.mark.parametrize("cover", ["?", "l", "m", "c-c"])
@pytest.mark.parametrize(("key", "answer"), [("D", Doubt(1)), (" ", Pass(1))])
def test_a_play_can_be_answered_once_under_any_cover(cover, key, answer):
    table = Stagehand()
    table.play(2)
    table.wait(DOUBT_GUARD_S)
    table.press(cover)
    assert "Ben says: TWO ACES" in table.text()
    assert "I doubt it!" in table.text().splitlines()[-2]
    table.press(key, key)
    assert table.sent == [answer]


def test_a_doubt_just_after_the_claim_changed_is_ignored():
    table = Stagehand()
    table.play(1)
    table.wait(-1)
    table.press("d")
    assert not table.sent
    assert CLAIM_JUST_CHANGED in table.text()


def test_a_teammate_cannot_be_doubted():
    table = Stagehand(teams=2)
    table.play(1)
    table.play(1)
    table.press("d")
    assert not table.sent
    assert "Teammates cannot doubt each other" in table.text()


@pytest.mark.parametrize("text", ["d", " ", "77\r", "a long message, doubtless\r\n"])
def test_pasted_text_plays_nothing_and_doubts_nothing(text):
    table = as_next_player()
    table.page.paste(text)
    assert not table.sent
    assert ("7♠ 7♥ as" in table.text()) == (text == "77\r")


def test_a_flexible_table_asks_for_the_rank():
    table = at_my_turn(sequence="flexible")
    table.tell(game=replace(table.game, rank=None))
    table.press("7", "k", "enter")
    assert "Which rank do you claim? Its key" in table.text()
    assert not table.sent
    table.press("j", "enter")
    assert table.sent == [Play(cards("7S KH"), 10)]


def test_a_skip_needs_a_hand_without_the_rank():
    holding = at_my_turn(skip=True)
    holding.press("s")
    assert "You cannot skip while you hold Fours" in holding.text()
    lacking = at_my_turn(skip=True, hand=cards("AS KH"))
    assert "S skips" in lacking.text()
    lacking.press("s")
    assert (holding.sent, lacking.sent) == ([], [Skip()])


def test_hiding_the_hand_leaves_no_card_of_mine_on_the_screen():
    table = as_next_player()
    pile = (Played(1, 1, 0, 1, cards("9D")), Played(2, 2, 1, 1, cards("2C")))
    table.tell(PickedUp(0, 2, pile))
    table.press("k")
    assert "In the pile: Ben 9♦ (a lie, as Aces); Chloe 2♣." in table.text()
    table.press("h")
    for secret in ("♥", "♣", "In the pile", "a lie", "You hold"):
        assert secret not in table.text()


@pytest.mark.parametrize(("key", "agree"), [("y", True), ("n", False)])
def test_the_vote_is_answered_and_goes_away(key, agree):
    table = Stagehand()
    table.tell(vote=Vote((2,), False, True), away={2: time.monotonic() - 70})
    assert "Chloe is away. Go on without them?" in table.text()
    assert "away 1:1" in table.text()
    assert table.navigator.wants_bell
    table.press(key)
    assert table.sent == [AnswerVote((2,), agree)]
    table.tell(vote=None, away={})
    assert "away" not in table.text()


@pytest.mark.parametrize(
    ("key", "sent"),
    [("y", [Leave()]), ("b", [LetBotPlay()]), ("c-c", [Leave(keep_seat=True)]), ("escape", [])],
)
def test_ctrl_c_asks_first_and_names_the_bots_that_would_leave(key, sent):
    table = Stagehand()
    table.tell(players=(*table.view.players[:3], Player("Bolt", 0, "easy")))
    table.press("c-c")
    assert "runs Bolt" in " ".join(table.text().replace("│", "").split())
    assert not table.sent
    table.press(key)
    assert table.sent == sent


def test_a_laptop_that_hears_nobody_suspects_its_own_network():
    table = Stagehand()
    table.tell(vote=Vote((1, 2, 3), False, True), away=dict.fromkeys((1, 2, 3), 0))
    assert "check your own Wi-Fi" in table.text()


def test_coaching_ends_after_one_doubt_and_one_turn():
    table = Stagehand(coached=False)
    table.play(1)
    assert guide.COACH_DOUBT in table.text()
    table.press(" ")
    table.reach_my_turn()
    assert "You may lie" in table.text()
    assert not table.preferences.coached
    table.press("k", "enter")
    assert table.preferences.coached


def test_the_theme_is_switched_and_remembered():
    table = Stagehand()
    table.press("m", "up", "enter")
    assert table.navigator.theme == table.preferences.theme == "light"


@pytest.mark.parametrize(("key", "shouts"), [("d", True), (" ", False)])
def test_my_doubt_shows_before_the_others_have_answered(key, shouts):
    table = as_next_player()
    table.wait(1)
    table.press(key)
    assert ("You:  I DOUBT IT!" in table.text()) == shouts
    table.tell(Refused("Too late."))
    assert "You:  I DOUBT IT!" not in table.text()


def test_dropping_says_when_nobody_is_away():
    table = Stagehand()
    table.press("x")
    assert "Nobody is away." in table.text()


@pytest.mark.parametrize(
    ("key", "seconds"), [("right", 5), ("enter", 5), ("row:1", 5), ("left", 15)]
)
def test_the_menu_steps_a_value_either_way(key, seconds):
    table = Stagehand()
    table.press("m", "down", key)
    assert table.sent == [AskMoreTime(seconds)]
