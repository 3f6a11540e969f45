"""Laptops that carry several people, who lock their phones, dawdle and go home."""

import pytest

from p2pdoubt.api.commands import (
    AddBot,
    AnswerVote,
    AskForStandIn,
    Asleep,
    ChangeLook,
    Deal,
    Leave,
    LetBotPlay,
    MoveSeat,
    Rematch,
    SetEveningSettings,
    Unseat,
)
from p2pdoubt.api.evening import EveningSettings, wins_in
from p2pdoubt.api.events import HostChanged
from p2pdoubt.api.views import Ending, Stage
from p2pdoubt.protocol.wire.codec import Send
from p2pdoubt.protocol.wire.notices import Order
from p2pdoubt.protocol.wire.remarks import Remark, StandInWanted
from p2pdoubt.rules.events import Played
from p2pdoubt.rules.house import HouseRules
from p2pdoubt.rules.moves import Pass, Play
from tests.node.helpers import names, refusal, removed
from tests.sim.world import GUEST, dealt

SHORT = HouseRules(max_plays=3)


def party(world, *guests, rules=SHORT):
    laptop = world.host(None, rules)
    phones = []
    for name in guests:
        phones.append(laptop.phone(name))
        world.wait(0.5)
    return laptop, *phones


def deal(world, host, players):
    """Gives the players in the order in which they will play."""
    host.send(Deal())
    world.until(lambda: all(each.game and each.game.stage is Stage.PLAY for each in players))
    world.wait(1)
    turn = host.game.game.turn
    count = len(host.game.players)
    return sorted(players, key=lambda each: (each.game.me - turn) % count)


def play_a_game(world, host, players):
    number = host.view.lobby.number
    for each in players:
        each.send(LetBotPlay())
    host.send(Deal())
    world.until(
        lambda: all(each.view.lobby and each.view.lobby.number > number for each in players)
    )
    for each in players:
        each.send(LetBotPlay(None))
    world.wait(1)


def test_a_friend_with_a_laptop_can_be_the_first_at_a_party(world):
    laptop, *_ = party(world)
    friend = world.join(GUEST)
    world.wait(1)
    phone = laptop.phone("Ana")
    world.wait(1)
    assert (names(phone), friend.view.is_host) == (["P1", "Ana"], True)
    assert phone.view.lobby.players[1].via == "P0"
    deal(world, friend, [friend, phone])


def test_the_controls_pass_from_a_sleeping_phone_and_everyone_is_told(world):
    _, ana, bo, cy = party(world, "Ana", "Bo", "Cy")
    ana.send(Asleep(True))
    world.wait(19)
    assert (bo.view.is_host, bo.view.lobby.players[0].asleep) == (False, True)
    world.wait(2)
    assert (bo.events(HostChanged), cy.events(HostChanged)) == (
        [HostChanged("Bo", mine=True)],
        [HostChanged("Bo")],
    )
    bo.send(Deal())
    world.until(lambda: ana.game and ana.game.hand, 5)


def test_the_partys_own_big_screen_deals_and_removes_people(world):
    laptop, ana, bo, cy = party(world, "Ana", "Bo", "Cy")
    television = laptop.big_screen()
    television.send(Unseat(0))
    world.wait(1)
    assert "taken you off" in ana.problem
    television.send(Deal())
    world.until(lambda: bo.game and cy.game, 5)


def test_another_laptops_big_screen_and_its_guests_give_no_orders(world):
    _, ana = party(world, "Ana")
    friend = world.join(GUEST)
    world.wait(1)
    assert "Only the host" in refusal(friend.big_screen(), AddBot())
    table = friend.credentials.table_id
    for count, person in enumerate((b"", ana.view.person.id, friend.view.person.id), 1):
        order = Order(table, 1, friend.key, count, person, AddBot()).sign(friend.signer)
        friend.transmit(Send(ana.laptop.key, order.frame))
    world.wait(1)
    assert names(ana) == ["Ana", "P1"]


def test_the_host_stays_the_host_whoever_is_moved_to_the_first_seat(world):
    _, ana, bo = party(world, "Ana", "Bo")
    ana.send(MoveSeat(1, 0))
    play_a_game(world, ana, [ana, bo])
    assert (names(bo), ana.view.is_host, bo.view.is_host) == (["Bo", "Ana"], True, False)


def test_a_face_and_a_colour_are_one_persons_alone_and_last_from_game_to_game(world):
    _, ana, bo = party(world, "Ana", "Bo")
    assert "no such face" in refusal(ana, ChangeLook(face="dragon"))
    ana.send(ChangeLook("koala", "teal"))
    world.wait(1)
    bo.send(ChangeLook("koala", "teal"))
    play_a_game(world, ana, [ana, bo])
    first, second = (player.person for player in bo.view.lobby.players)
    assert (first.face, first.colour) == ("koala", "teal")
    assert first.face != second.face
    assert first.colour != second.colour


def test_a_sleeping_phone_gets_a_stand_in_unasked_and_then_sits_out_with_its_score(world):
    _, *phones = party(world, "Ana", "Bo", "Cy")
    play_a_game(world, phones[0], phones)
    sleeper, *awake = deal(world, phones[0], phones)
    sleeper.send(Asleep(True))
    for each in awake:
        each.send(LetBotPlay())
    world.until(lambda: awake[0].view.lobby, 60)
    world.wait(1)
    assert (removed(awake[0]), sleeper.view.is_absent, len(names(awake[0]))) == ([], True, 2)
    assert [(each.name, each.asleep) for each in awake[0].view.onlookers] == [(sleeper.name, True)]
    sleeper.send(Asleep(False))
    world.wait(1)
    assert sum(player.wins for player in sleeper.view.lobby.players) == 2


def test_a_sleeping_phones_doubt_runs_out(world):
    _, *phones = party(world, "Ana", "Bo", "Cy")
    player, following, sleeper = deal(world, phones[0], phones)
    sleeper.send(Asleep(True))
    player.send(Play(player.game.hand[:1]))
    following.send(Pass(1))
    world.wait(4.5)
    assert following.game.my_turn


def test_a_stand_in_comes_only_after_the_countdown_and_any_touch_takes_the_seat_back():
    world, (slow, asker, third) = dealt()
    assert "countdown has ended" in refusal(asker, AskForStandIn((slow.seat,)))
    assert "no such seat" in refusal(asker, AskForStandIn((11,)))
    world.wait(50)
    assert (slow.view.stand_in, asker.game.vote) == (False, None)
    asker.send(AskForStandIn((slow.seat,)))
    world.wait(1)
    assert third.game.players[slow.seat].stand_in
    assert [played.seat for played in third.events(Played)] == [slow.seat]
    slow.send(LetBotPlay(None))
    world.wait(1)
    assert not third.game.players[slow.seat].stand_in


def test_a_modified_laptop_gets_no_bot_at_a_seat_that_is_not_late():
    world, (thinker, rogue, _) = dealt()
    table = rogue.credentials.table_id
    for count in range(1000, 1008):
        remark = Remark(table, rogue.key, (0, count), "", StandInWanted(1, thinker.seat))
        rogue.transmit(Send(thinker.key, remark.sign(rogue.signer).frame))
        world.wait(5)
    assert (thinker.view.bot_plays, thinker.events(Played)) == (False, [])


def test_a_slow_person_is_never_voted_out_even_if_everyone_agrees():
    world, (slow, *others) = dealt(max_plays=1)
    world.wait(25)
    for each in others:
        each.send(AnswerVote((slow.seat,), True))
    world.play_out(others)
    assert (removed(others[0]), others[0].result.ending) == ([], Ending.FINISHED)


def test_a_laptop_that_restarts_unnoticed_is_not_taken_for_disobedient():
    world, (slow, *others) = dealt()
    world.wait(48)
    slow.stop()
    slow.resume()
    for _ in range(40):
        world.wait(1)
        others[0].send(AskForStandIn((slow.seat,)))
        assert others[0].game.vote is None


def test_a_wait_is_not_made_a_yes_by_locking_the_phone(world):
    _, ana, bo = party(world, "Ana", "Bo")
    friend = world.join(GUEST)
    world.wait(1)
    deal(world, ana, [ana, bo, friend])
    friend.crash()
    world.wait(11)
    ana.send(AnswerVote((2,), True))
    bo.send(AnswerVote((2,), False))
    bo.send(Asleep(True))
    world.wait(25)
    assert removed(ana) == []


@pytest.mark.long
def test_the_phones_of_a_laptop_that_was_voted_out_are_told_and_crown_nobody(world):
    _, ana, bo = party(world, "Ana", "Bo")
    second = world.join(GUEST)
    carried = [second.phone("Cy"), second.phone("Di")]
    world.wait(2)
    deal(world, ana, [ana, bo, second, *carried])
    second.asleep = True
    world.wait(11)
    for each in (ana, bo):
        each.send(AnswerVote(ana.game.vote.seats, True))
    world.until(lambda: removed(ana), 5)
    world.heal()
    world.until(lambda: all(each.view.was_left_out for each in carried), 10)
    for each in (ana, bo):
        each.send(LetBotPlay())
    world.until(lambda: all(each.view.lobby and each.is_seated for each in (ana, *carried)))
    world.wait(1)
    assert carried[0].view.evening == ana.view.evening
    assert wins_in(ana.view.evening.games).total() == 1


def test_the_phones_and_the_bots_play_on_when_the_laptops_owner_leaves(world):
    owner = world.host(GUEST, SHORT, bots=1)
    phones = [owner.phone("Ana"), owner.phone("Bo")]
    world.wait(1)
    deal(world, owner, [owner, *phones])
    owner.send(Leave())
    for each in phones:
        each.send(LetBotPlay())
    world.play_out(phones)
    world.wait(1)
    assert (sorted(names(phones[0])), phones[0].view.is_host) == (["Ana", "Bo", "Bolt"], True)
    assert not {phone.game.me for phone in phones} & set(owner.record.quitters)


@pytest.mark.parametrize("games", [0, 1])
def test_the_evening_outlasts_a_flat_battery_in_any_lobby(world, games):
    laptop, *phones = party(world, "Ana", "Bo")
    phones[0].send(SetEveningSettings(EveningSettings(first_to=3)))
    for _ in range(games):
        play_a_game(world, phones[0], phones)
    world.wait(1)
    before = phones[1].view.evening
    laptop.crash()
    laptop.resume()
    world.wait(2)
    assert (phones[1].view.evening, names(phones[1])) == (before, ["Ana", "Bo"])


@pytest.mark.long
def test_lowering_the_match_crowns_its_leader_and_a_latecomer_sees_the_same_evening(world):
    laptop, *phones = party(world, "Ana", "Bo")
    phones[0].send(SetEveningSettings(EveningSettings(first_to=3)))
    while max(phones[0].view.evening.score.values(), default=0) < 2:
        play_a_game(world, phones[0], phones)
    phones[0].send(SetEveningSettings(EveningSettings(first_to=2)))
    latecomer = laptop.phone("Cy")
    world.wait(1)
    evening = latecomer.view.evening
    assert (evening, len(evening.champions)) == (phones[1].view.evening, 1)
    for each in (*phones, latecomer):
        each.send(Rematch())
    world.until(lambda: latecomer.game and latecomer.game.hand)
    after = latecomer.view.evening
    assert (after.games[-1].champions, after.score.total()) == (evening.champions, 0)
