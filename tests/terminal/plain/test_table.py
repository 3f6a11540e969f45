"""The rules, the talk and the lobby, by typed lines."""

from dataclasses import replace
from itertools import pairwise

import pytest

from p2pdoubt.api import commands
from p2pdoubt.api.commands import AskMoreTime, Editing, Leave, Pause, PlayAhead, Say, SetRules
from p2pdoubt.api.events import (
    Closed,
    Lifted,
    Paused,
    RulesChanged,
    Said,
    TurnedAway,
    Update,
)
from p2pdoubt.api.ports import Advice
from p2pdoubt.api.views import Ending, LobbyView, Onlooker, Pausing, Result, TableView
from p2pdoubt.rules.house import PRESETS, HouseRules
from p2pdoubt.rules.moves import Doubt, Pass, Play, Resign, Skip
from p2pdoubt.terminal.plain.console import Signal
from tests.terminal.plain.sitting import HAND, PLAYERS, Sitting
from tests.terminal.staged import cards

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
    me = Sitting().deal(f"{HAND} WR", ranks="near", jokers=True).until_my_turn(SEVEN)
    assert "play Sixes, Sevens or Eights" in me.type("repeat")
    for line in lines:
        me.type(line)
    assert [move for move in me.sent if isinstance(move, Play)] == [Play(cards(played), rank)]


def test_a_rank_that_is_not_allowed_plays_nothing():
    me = Sitting().deal(ranks="near").until_my_turn(SEVEN)
    assert "not Kings" in me.type("k as kings")
    assert "say which" in me.type("true")
    assert "Which rank do you claim: Sixes, Sevens or Eights?" in me.type("k")
    me.type("back")
    assert me.sent == []


def test_the_next_player_may_pass_ahead_unless_someone_doubts():
    me = Sitting().deal(ranks="same").until_i_am_next(SEVEN)
    assert "play Sevens, up to 4 cards, or type pass" in me.type("repeat")
    me.type("pass")
    me.settle()
    assert me.sent == [Pass(3), Skip()]
    assert "Your turn" not in me.heard()
    for _ in range(3):
        me.step(me.game.skip(me.game.turn))
    assert me.heard().splitlines()[-2:] == [
        "Zoë passed.",
        "Everyone passed: 3 cards left the game unseen.",
    ]

    me = Sitting().deal(ranks="same").until_i_am_next(SEVEN)
    me.type("skip")
    me.step(me.game.call([1]))
    me.step(me.game.show(cards("2C")))
    me.step(me.game.pick_up())
    me.table.take(None, me.now + 5)
    assert me.sent == [Pass(3)]
    assert "Your turn: play any rank" in me.heard()


def test_resigning_is_asked_twice_and_only_where_it_is_offered():
    me = Sitting().deal()
    assert "only on your turn" in me.type("resign")
    me.until_my_turn()
    me.tell(no_resigning="Ben has an older p2pdoubt.")
    assert "older p2pdoubt" in me.type("resign")
    me.tell(no_resigning="")
    assert "4th place" in me.type("resign")
    assert me.sent == []
    me.type("resign")
    assert me.sent == [Resign()]
    me.step(me.game.resign(0))
    assert "You came 4th" in me.heard()


def test_talk_never_plays_or_doubts_and_leaves_the_question_open():
    me = Sitting().deal().until_i_am_next()
    for line in ("say d", "SAY  I doubt it, “Dev”!", "say 7 7", "say ?!", "Uh-oh!", "z"):
        me.type(line)
    assert "100 characters" in me.type("say " + "x" * 101)
    me.type("d")
    texts = ("d", "I doubt it, “Dev”!", "7 7", "?!", "Uh-oh!", "Zzz…")
    assert me.sent == [*map(Say, texts), Doubt(3)]


def test_a_muted_player_is_neither_heard_nor_logged():
    me = Sitting().gather()
    me.show(Said(None, "Eli", "Your turn: play Aces"))
    assert me.heard().endswith('Eli (watching) says: "Your turn: play Aces"\n')
    assert "Say whom: Ben, Zoë, Dev or Eli" in me.type("mute Ana")
    me.type("mute zo")
    me.deal()
    assert "Muted: Zoë" in me.type("who")
    me.show(Said(2, "Zoë", "boo"))
    assert "boo" not in me.heard() + me.type("log")
    me.type("unmute ZOË")
    me.show(Said(2, "Zoë", "boo"))
    assert "boo" in me.heard()


@pytest.mark.parametrize(("played", "shouts"), [("KH", [Say("Popcorn!")]), ("4C", [])])
def test_popcorn_is_for_a_lie_that_got_through_and_once(played, shouts):
    me = Sitting().deal().until_my_turn()
    game = me.game.play(0, 1)
    me.tell(replace(game.events[0], cards=cards(played)), game=game, my_turn=False)
    assert "after a lie of yours" in me.type("popcorn")
    me.settle()
    assert ("popcorn" in me.heard()) == bool(shouts)
    me.type("Popcorn!")
    me.type("popcorn")
    assert me.sent == shouts


def test_a_fidget_costs_a_listener_two_lines_at_most():
    me = Sitting().deal()
    me.heard()
    for before, count in pairwise((0, 1, 2, 3, 2, 3, 1, 2)):
        me.tell(Lifted(1, count, max(before - count, 0)), lifted=count, thinking_since=me.now)
    for waited in range(20):
        me.table.take(None, me.now + waited)
    assert me.heard() == "Ben put 1 card back.\nBen has thought for 7 s, with 2 cards lifted.\n"
    me.type("tells off")
    me.play()
    me.heard()
    me.tell(Lifted(2, 1))
    me.tell(Lifted(2, 0, 1))
    assert me.heard() == ""


def test_the_clocks_and_the_bell():
    me = Sitting().deal()
    for line in ("pause", "unpause", "more time", "time 2,5 s"):
        me.type(line)
    assert "from 0 to 15" in me.type("time 16")
    assert "from 0 to 15" in me.type("time -1")
    assert me.sent == [Pause(), Pause(False), AskMoreTime(15), AskMoreTime(2.5)]
    me.tell(Paused(True, 1, "Ben"), pause=Pausing(1, me.now + 300))
    assert me.heard().endswith("Paused by Ben, for up to 300 s. Type unpause to go on.\n")
    me.tell(Paused(False), pause=None)
    assert "The pause ran out" in me.heard()

    rung = []
    me.console.ring = lambda: rung.append(me.preferences.bell)
    me.until_i_am_next().type("bell off")
    me.settle()
    assert rung == [True]
    assert me.preferences.bell is False
    assert "on or off" in me.type("bell maybe")


def test_who_is_here():
    me = Sitting().deal()
    me.show(onlookers=(Onlooker("Eli", False), Onlooker("Gus", True)), in_next_game=True)
    here = "Watching: Eli. Waiting for the next game: Gus.\nYou are watching this game, and are in"
    assert here in me.heard()
    assert here in me.type("who")


def test_practice_has_advice_and_tips_and_no_check_words():
    me = Sitting().deal().until_i_am_next()
    me.advise = lambda updates: Advice(Play(cards("4C 4D")), f"You have seen {len(updates)}.")
    assert "otter-kite" in me.type("help")
    assert "only in practice" in me.type("advice")
    me.show(practice=True, tip="Tell the truth.", tip_move=Play(cards("4C 4D")))
    assert "Tell the truth. Type 4 4, then Enter." in me.heard()
    assert "otter-kite" not in me.type("help")
    me.show(tip="", tip_move=None)
    assert me.type("hint").startswith("The expert would play 4D 4C as two Fours. You have seen")
    me.type("true")
    assert me.sent[-1] == PlayAhead(Play(cards("4C 4D"), 3))


@pytest.mark.parametrize(
    ("line", "order"),
    [
        ("set rules Bluff", SetRules(PRESETS["bluff"].applied())),
        ("rules “cheat”", SetRules(PRESETS["cheat"].applied())),
        ("set --hand-size=5", SetRules(HouseRules(hand_size=5))),
        ("SET  Cards each  5", SetRules(HouseRules(hand_size=5))),
        ("set jokers", SetRules(HouseRules(jokers=True))),
        ("set first dealer\u2019s left", SetRules(HouseRules())),
        ("remove zoë", commands.Unseat(2)),
        ("move Dev to 1", commands.MoveSeat(3, 0)),
        ("Bot Easy.", commands.AddBot("easy")),
        ("wait", Editing(True)),
    ],
)
def test_the_host_is_understood(line, order):
    me = Sitting().gather()
    assert me.type(line) == ""
    assert me.sent == [order]


def test_the_host_hears_why_a_rule_or_a_guest_is_refused():
    me = Sitting().gather(skip=True)
    assert "Skipping needs ranks that go up or down" in me.type("set ranks near")
    assert me.type("rules").startswith("set rules doubt: I Doubt It.")
    me.show(TurnedAway("10.0.0.7"))
    assert "10.0.0.7 could not join: their p2pdoubt is too old" in me.heard()
    assert me.sent == []


def test_a_guest_hears_the_rules_and_every_turn_of_the_countdown():
    me = Sitting().gather(me=1, number=2, jokers=True)
    assert "Tonight a joker is true as any rank." in me.heard()
    me.change_lobby(starts_at=me.now + 10)
    me.change_lobby(starts_at=None, held=True)
    before, after = me.view.lobby.rules, HouseRules(jokers=True, teams=2)
    me.show(RulesChanged(before, after))
    me.change_lobby(starts_at=me.now + 10, held=False)
    assert me.heard().splitlines() == [
        "The next deal starts in 10 s.",
        "The next deal waits while Ana changes the table.",
        after.differences(),
        "The next deal starts in 10 s.",
    ]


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
    me = Sitting(unattended=unattended).deal()
    for signal in signals:
        me.table.take(signal, me.now)
    assert me.sent == sent


def test_a_player_whom_the_table_went_on_without_is_offered_its_next_game():
    me, watched = Sitting(), []

    def watch(target, listener, *, wants_seat):
        watched.append((target, wants_seat))
        listener(Update(TableView(), Closed()))
        return me

    me.watch = watch
    me.listener(Update(TableView(), Closed("The table went on without you.", "10.0.0.1:1")))
    me.console.post("Yes")
    assert me.table.run() is None
    assert "went on without you. Type yes or no." in me.heard()
    assert watched == [("10.0.0.1:1", True)]


def test_a_removed_player_is_given_no_places():
    me = Sitting().deal()
    me.heard()
    me.tell(result=Result(Ending.REMOVED, (0, 1, 2, 3), ""))
    assert me.heard() == "Game over. The table went on without you.\n"


def test_i_am_asked_to_lead_only_after_hearing_that_the_pile_has_gone():
    me = Sitting().deal(ranks="same")
    me.tell(game=replace(me.game, turn=0))
    me.play(1, 4)
    me.settle()
    me.heard()
    for _ in range(3):
        me.step(me.game.skip(me.game.turn))
    heard = me.heard()
    assert heard.index("left the game") < heard.index("Your turn")


def test_a_doubt_says_whom_it_waits_for():
    me = Sitting().deal()
    me.play()
    me.tell(away={3: me.now})
    me.now += 5
    assert me.type("d") == "Your doubt waits for Dev.\n"
    assert me.sent[-1] == Doubt(1)


def test_my_own_pause_is_told_as_mine():
    me = Sitting().deal()
    me.heard()
    me.tell(Paused(True, 0, "Ana"), pause=Pausing(0, me.now + 300))
    me.tell(Paused(False, 0, "Ana"), pause=None)
    assert me.heard().splitlines() == [
        "You paused the clocks.",
        "Paused by you, for up to 300 s. Type unpause to go on.",
        "You ended the pause: the clocks run again.",
    ]


@pytest.mark.parametrize("places", [False, True])
def test_one_who_resigns_hears_what_the_others_play_for(places):
    me = Sitting().deal(places=places).until_my_turn()
    me.heard()
    me.step(me.game.resign(0))
    assert f"You came 4th. The others play on{' for their places' * places}." in me.heard()
    assert "league counts the game only if you stay" in me.type("quit")


def test_a_guest_is_not_told_that_the_host_deals_since_the_dealer_is_drawn():
    assert "Ana will start the game." in Sitting().gather(me=1).heard()


def at_the_results_with(players):
    me = Sitting().deal()
    me.tell(result=Result(Ending.FINISHED, (0, 1, 2, 3), "", (0,)))
    me.heard()
    me.show(lobby=LobbyView("Den", 2, "10.0.0.1:1", players, 0, 0, HouseRules(), problem="Few."))
    return me


def test_the_rematch_lobby_is_told_once_it_has_filled_and_then_at_each_change():
    me = at_the_results_with(PLAYERS[:1])
    me.change_lobby(players=PLAYERS[:3], problem=None)
    assert me.heard() == ""
    me.change_lobby(players=PLAYERS)
    assert me.heard() == "Players: 1 Ana (you); 2 Ben; 3 Zoë; 4 Dev.\n"
    me.change_lobby(players=PLAYERS[:2])
    assert me.heard() == "Players: 1 Ana (you); 2 Ben.\n"


def test_one_who_asks_for_a_rematch_hears_that_nobody_came():
    assert "Few." in at_the_results_with((replace(PLAYERS[0], ready=True),)).heard()
