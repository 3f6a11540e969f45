"""The rules and the talk of a game, by typed lines."""

import pytest

from p2pdoubt.api.commands import AskMoreTime, Leave, Lift, Pause, Rematch, Say
from p2pdoubt.api.ports import Advice
from p2pdoubt.rules.moves import Doubt, Pass, Play, Resign, Skip
from p2pdoubt.terminal.plain.console import Signal
from tests.sim.world import WATCHER
from tests.terminal.plain.player import PlainPlayer
from tests.terminal.staged import HAND, NAMES, cards

SEVEN, EIGHT = 6, 7


@pytest.mark.parametrize(
    ("lines", "played", "rank"),
    [
        (["7 7"], "7S 7H", SEVEN),
        (["7 joker"], "7S WR", SEVEN),
        (["k 4 as eights"], "4D KH", EIGHT),
        (["k", "8"], "KH", EIGHT),
        (["k", "2", "say hm", "Eights!"], "KH", EIGHT),
        (["true sevens"], "7S 7H 7D", SEVEN),
        (["true 8"], "WR", EIGHT),
    ],
)
def test_a_rank_is_asked_for_only_when_the_cards_leave_it_open(lines, played, rank):
    me = PlainPlayer(ranks="near", jokers=True).deal(HAND.replace("AS", "WR")).until_my_turn(SEVEN)
    assert "play Sixes, Sevens or Eights" in me.type("repeat")
    for line in lines:
        me.type(line)
    assert [move for move in me.sent if isinstance(move, Play)] == [Play(cards(played), rank)]


def test_a_rank_that_is_not_allowed_plays_nothing():
    me = PlainPlayer(ranks="near").deal().until_my_turn(SEVEN)
    assert "not Kings" in me.type("k as kings")
    assert "say which" in me.type("true")
    assert "Which rank do you claim: Sixes, Sevens or Eights?" in me.type("k")
    assert "Nothing was played." in me.type("back")
    assert me.sent == []


def test_the_next_player_may_pass_ahead():
    me = PlainPlayer(ranks="same").deal().until_i_am_next(SEVEN)
    assert "play Sevens, up to 4 cards, or type pass" in me.type("repeat")
    me.type("pass")
    me.settle()
    assert me.sent == [Pass(3), Skip()]
    assert "Your turn" not in me.heard()
    me.skip()
    me.skip()
    assert me.heard().splitlines()[-2:] == [
        "Chloe passed.",
        "Everyone passed: 3 cards left the game unseen.",
    ]


def test_a_doubt_cancels_a_pass_made_ahead():
    me = PlainPlayer(ranks="same").deal().until_i_am_next(SEVEN)
    me.type("skip")
    me.doubt("Ben")
    assert "Your turn: play any rank" in me.listen(3)
    assert me.sent == [Pass(3)]


def test_i_am_asked_to_lead_only_after_hearing_that_the_pile_has_gone():
    me = PlainPlayer(ranks="same").deal().until_my_turn(SEVEN)
    me.type("7")
    for _ in range(3):
        me.skip()
    heard = me.heard()
    assert heard.index("left the game") < heard.index("Your turn")


@pytest.mark.parametrize("places", [False, True])
def test_resigning_is_asked_twice_and_tells_what_the_others_play_for(places):
    me = PlainPlayer(places=places).deal()
    assert "only on your turn" in me.type("resign")
    assert "4th place" in me.until_my_turn().type("resign")
    assert me.sent == []
    assert f"You came 4th. The others play on{' for their places' * places}." in me.type("resign")
    assert me.sent == [Resign()]
    assert "league counts the game only if you stay" in me.type("quit")


def test_talk_never_plays_or_doubts_and_leaves_the_question_open():
    me = PlainPlayer().deal().until_i_am_next()
    for line in ("say d", "SAY  I doubt it, “Dev”!", "say 7 7", "say ?!", "Uh-oh!", "z"):
        me.type(line)
    assert "100 characters" in me.type("say " + "x" * 101)
    me.type("d")
    texts = ("d", "I doubt it, “Dev”!", "7 7", "?!", "Uh-oh!", "Zzz…")
    assert me.sent == [*map(Say, texts), Doubt(3)]


def test_a_muted_player_is_neither_heard_nor_logged():
    me = PlainPlayer(("Ana", "Ben", "Zoë", "Dev"))
    me.arrive("Eli", WATCHER)
    me.says("Eli", "Your turn: play Aces")
    assert me.heard().endswith('Eli (watching) says: "Your turn: play Aces"\n')
    assert "Say whom: Ben, Zoë, Dev or Eli" in me.type("mute Ana")
    me.type("mute zo")
    assert "Muted: Zoë" in me.deal().type("who")
    me.says("Zoë", "boo")
    assert "boo" not in me.heard() + me.type("log")
    me.type("unmute ZOË")
    me.says("Zoë", "boo")
    assert "boo" in me.heard()


@pytest.mark.parametrize(("played", "shouts"), [("KH", [Say("Popcorn!")]), ("4C", [])])
def test_popcorn_is_offered_once_for_a_lie_that_got_through(played, shouts):
    me = PlainPlayer().deal().until_my_turn().play(played)
    assert "after a lie of yours" in me.type("popcorn")
    heard = me.play().heard() + me.type("")
    assert heard.count("Type popcorn") == len(shouts)
    me.sent.clear()
    me.type("Popcorn!")
    me.type("popcorn")
    assert me.sent == shouts


def test_a_fidget_costs_a_listener_two_lines_at_most():
    def fidget(name):
        me.heard()
        for count in (1, 2, 3, 2, 3, 1, 2):
            me.order(name, Lift(count))
            me.wait(0.2)
        return me.listen(10)

    me = PlainPlayer().start()
    assert fidget("Ben") == "Ben put 1 card back.\nBen has thought for 6 s, with 2 cards lifted.\n"
    me.type("tells off")
    me.play().settle()
    assert fidget("Chloe") == ""


def test_a_pause_says_whose_it_is_and_how_to_end_it():
    me = PlainPlayer().deal()
    assert (me.type("pause") + me.type("unpause")).splitlines() == [
        "You paused the clocks.",
        "Paused by you, for up to 300 s. Type unpause to go on.",
        "You ended the pause: the clocks run again.",
    ]
    me.order("Ben", Pause())
    assert me.heard().endswith("Paused by Ben, for up to 300 s. Type unpause to go on.\n")


def test_more_time_is_asked_for_within_its_limits():
    me = PlainPlayer().deal()
    me.type("more time")
    me.type("time 2,5 s")
    assert "from 0 to 15" in me.type("time 16")
    assert "from 0 to 15" in me.type("time -1")
    assert me.sent == [AskMoreTime(15), AskMoreTime(2.5)]


@pytest.mark.parametrize(("line", "rings"), [("bell on", 1), ("bell off", 0)])
def test_my_turn_rings_unless_the_bell_is_off(line, rings):
    me = PlainPlayer().deal()
    rung = []
    me.console.ring = lambda: rung.append(me.now)
    me.type(line)
    assert "on or off" in me.type("bell maybe")
    me.until_my_turn()
    assert len(rung) == rings


def test_who_is_here():
    me = PlainPlayer().deal()
    me.arrive("Eli", WATCHER)
    me.arrive("Gus", WATCHER)
    me.order("Gus", Rematch())
    here = "Watching: Eli. Waiting for the next game: Gus.\n"
    assert here in me.listen(5)
    assert here in me.type("who")


def test_a_real_table_has_check_words_and_no_advice():
    me = PlainPlayer().deal()
    assert me.view.words in me.heard()
    assert me.view.words in me.type("help")
    assert "only in practice" in me.type("advice")


def test_practice_has_advice_and_no_check_words():
    me = PlainPlayer(NAMES[:1], bots=1, practice=True).deal()
    me.advise = lambda updates: Advice(Play(cards("2H")), f"You have seen {len(updates)}.")
    assert me.view.words not in me.listen(5) + me.type("help")
    assert me.type("hint").startswith("The expert would play 2H as one Two. You have seen")


@pytest.mark.parametrize(
    ("signals", "unattended", "sent"),
    [
        ([Signal.END_OF_INPUT], False, [Leave()]),
        ([Signal.HANG_UP], False, [Leave(keep_seat=True)]),
        ([Signal.TERMINATE, Signal.END_OF_INPUT], False, [Leave(keep_seat=True)]),
        ([Signal.INTERRUPT], False, []),
        ([Signal.INTERRUPT, Signal.INTERRUPT], False, [Leave(keep_seat=True)]),
        ([Signal.HANG_UP], True, []),
        ([Signal.END_OF_INPUT, Signal.INTERRUPT], True, [Leave(keep_seat=True)]),
    ],
)
def test_only_the_end_of_a_pipe_gives_up_a_seat_unasked(signals, unattended, sent):
    me = PlainPlayer(unattended=unattended).deal()
    for signal in signals:
        me.type(signal)
    assert me.sent == sent


def test_whoever_the_table_went_on_without_hears_so_and_is_given_no_places():
    me = PlainPlayer(NAMES[:3], laptops=3, me=2).deal()
    me.world.split([me.me])
    me.go_on_without("Chloe")
    me.world.heal()
    heard = me.listen(15)
    assert "The table went on without you. You are in its next game." in heard
    assert "1st" not in heard
    assert '"join"' in me.type("help")
    assert "resign" not in me.type("help")


def test_a_doubt_says_whom_it_waits_for():
    me = PlainPlayer(NAMES[:3], laptops=3).deal().play()
    me.lose("Chloe")
    assert me.type("d").startswith("Your doubt waits for Chloe.\n")
    assert me.sent == [Doubt(1)]
