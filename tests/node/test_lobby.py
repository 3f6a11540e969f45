"""Gathering a table, on a virtual clock."""

from dataclasses import replace

import pytest

from p2pdoubt.api.commands import (
    AddBot,
    Admit,
    Deal,
    Leave,
    LetBotPlay,
    MoveSeat,
    OpenCards,
    Rematch,
    SetRules,
    Unseat,
)
from p2pdoubt.api.events import Refused, TurnedAway
from p2pdoubt.protocol.wire import codec, notices
from p2pdoubt.protocol.wire.notices import Board
from p2pdoubt.rules.house import HouseRules
from p2pdoubt.rules.moves import Play
from tests.node.helpers import lobby, names, refusal
from tests.sim.world import AUTO, PERSON, WATCHER, dealt


def test_the_host_arranges_seats_and_rules_and_everyone_sees_them(world):
    host, guest = lobby(world)
    for command in (
        AddBot("easy"),
        AddBot("expert"),
        MoveSeat(1, 3),
        SetRules(HouseRules(teams=2)),
    ):
        host.send(command)
    world.wait(0.1)
    seen = guest.view.lobby
    assert names(guest) == ["P0", "Bolt", "Cog", "P1"]
    assert [(p.run_by, p.level) for p in seen.players] == [
        (0, None),
        (0, "easy"),
        (0, "expert"),
        (3, None),
    ]
    assert (seen.me, seen.rules.teams, seen.problem) == (3, 2, None)
    host.send(Deal())
    world.until(lambda: guest.game and guest.game.hand)
    assert guest.game.game.rules.teams == 2


def test_each_impossible_request_gets_a_sentence(world):
    host = world.host(PERSON)
    world.wait(0.1)
    assert "needs 2 players" in refusal(host, Deal())
    guest = world.join(PERSON)
    world.wait(1)
    assert "Only the host" in refusal(guest, AddBot())
    assert "host cannot be removed" in refusal(host, Unseat(0))
    assert "no such seat" in refusal(host, Unseat(5))
    assert "level" in refusal(host, AddBot("genius"))
    assert "level" in refusal(host, LetBotPlay("genius"))
    assert "no longer waiting" in refusal(host, Admit(3))
    assert "not started" in refusal(host, Play((0,)))
    assert "no finished game" in refusal(host, Rematch())
    for _ in range(8):
        host.send(AddBot())
    assert "full" in refusal(host, AddBot())
    host.send(SetRules(HouseRules(teams=3)))
    assert "10 players cannot be split into 3" in refusal(host, Deal())


def test_commands_that_come_too_late_or_too_early():
    _, (player, *_) = dealt()
    assert "already started" in refusal(player, AddBot())
    assert "only after" in refusal(player, OpenCards())


def test_a_full_table_a_removed_guest_and_a_closed_table(world):
    host, first, second = lobby(world, 2, bots=7)
    third = world.join(PERSON)
    world.wait(1)
    assert "full" in third.problem
    host.send(Unseat(9))
    world.wait(1)
    assert "taken you off" in second.problem
    host.send(Leave())
    world.wait(1)
    assert "closed the table" in first.problem
    assert not any(machine.credentials for machine in world.machines)


def test_a_guest_who_leaves_or_sleeps_loses_the_chair_and_the_sleeper_gets_it_back(world):
    host, sleeper, leaver = lobby(world, 2)
    leaver.send(Leave())
    sleeper.asleep = True
    world.wait(8)
    assert names(host) == ["P0"]
    world.heal()
    world.wait(3)
    assert names(host) == ["P0", "P1"]


def test_a_guest_killed_as_the_deal_starts_resumes_from_the_lobby(world):
    host, guest = lobby(world, bots=1)
    guest.crash()
    host.send(Deal())
    world.wait(1)
    guest.resume()
    world.until(lambda: guest.game and guest.game.hand, patience=5)
    assert guest.seat == 2


def test_a_private_table_admits_each_player_and_no_spectator(world):
    host, friend, stranger = lobby(world, 2, private=True, bots=1)
    watcher = world.join(WATCHER)
    assert names(host) == ["P0", "Bolt"]
    knocks = {knock.name: knock.ticket for knock in host.view.lobby.knocks}
    host.send(Admit(knocks["P1"]))
    host.send(Admit(knocks["P2"], welcome=False))
    world.wait(1)
    assert "did not let you in" in stranger.problem
    assert "private" in watcher.problem
    host.send(Deal())
    world.until(lambda: friend.game and friend.game.hand)

    # A modified spectator that asks for the game all the same is sent none of it.
    spy = bytes(32)
    host.participant.peers.link_up(spy)
    host.participant.peers.receive(spy, ["want", host.ledger.game, b"", 0], world.now)
    host.participant.work(world.now)
    sent = [
        codec.unpack(e.frame)[0]
        for e in host.participant.take(0)
        if getattr(e, "peer", None) == spy
    ]
    assert sent == ["follow"]


def forged_start(host, change, signer=None):
    board = host.participant.peers.board
    roster = replace(board.roster, chairs=change(board.roster.chairs))
    signer = signer or host.signer
    forged = Board(signer.key, 99, roster.pack(), notices.STARTED, (signer.key,)).sign(signer)
    return ["board", forged.signed]


@pytest.mark.parametrize(
    "change",
    [
        lambda chairs: (*chairs[:2], replace(chairs[2], nonce=bytes(16))),
        lambda chairs: (chairs[0], replace(chairs[1], laptop=chairs[2].laptop), chairs[2]),
    ],
    ids=["an old nonce", "a bot that is not mine"],
)
def test_a_guest_signs_nothing_for_a_roster_that_misstates_it(world, change):
    host, guest = lobby(world, bots=1)
    guest.participant.peers.receive(host.key, forged_start(host, change), world.now)
    world.wait(1)
    assert guest.participant.live_game is None
    assert guest.problem


def test_only_the_host_can_start_a_game(world):
    host, guest, rogue = lobby(world, 2)
    guest.participant.peers.receive(rogue.key, forged_start(host, tuple, rogue.signer), world.now)
    world.wait(1)
    assert (guest.participant.live_game, guest.problem) == (None, None)


def dealt_to(machine):
    return [player.name for player in machine.game.players]


def test_a_dead_guest_is_not_dealt_in_and_gets_the_name_back(world):
    host, dead = lobby(world, seats=3)
    dead.crash()
    again = world.join(PERSON, name=dead.name.lower())
    world.wait(0.5)
    third = world.join(PERSON)
    world.until(lambda: all(machine.game for machine in (host, again, third)), 6)
    assert sorted(dealt_to(host)) == ["P0", "P3", "p1"]
    assert not any(u.view.lobby and "2" in u.view.lobby.players[-1].name for u in host.updates)


def test_a_namesake_who_is_alive_keeps_the_chair(world):
    host, guest = lobby(world)
    world.join(PERSON, name=guest.name)
    world.wait(1)
    assert names(host) == ["P0", "P1", "P1 2"]


def test_the_host_is_told_who_did_not_answer_and_nothing_is_dealt(world):
    host, dead, _ = lobby(world, 2, bots=1)
    dead.crash()
    host.send(Deal())
    world.wait(4)
    assert (host.game, names(host)) == (None, ["P0", "Bolt", "P2"])
    assert "No answer from P1" in host.events(Refused)[0].message


def test_a_guest_heard_only_through_others_answers_the_roll_call(world):
    host, _, far = lobby(world, 2)
    world.blocked.add(frozenset((host, far)))
    world.wait(3)
    host.send(Deal())
    world.until(lambda: far.game, 2)
    assert dealt_to(host) == ["P0", "P1", "P2"]


def test_the_journal_is_opened_before_a_seat_is_asked_for(world):
    host = world.host(PERSON)
    guest = world.join(PERSON)
    world.until(lambda: guest.credentials)
    assert names(host) == ["P0"]


@pytest.mark.parametrize("welcome", [True, False])
def test_the_host_is_asked_about_a_removed_guest_who_comes_back(world, welcome):
    host, guest = lobby(world)
    host.send(Unseat(1))
    again = world.join(PERSON, name=guest.name)
    friend = world.join(PERSON)
    world.wait(2)
    (knock,) = host.view.lobby.knocks
    assert (names(host), knock.name) == (["P0", friend.name], guest.name)
    host.send(Admit(knock.ticket, welcome))
    world.wait(1)
    assert (again.is_seated, bool(again.problem)) == (welcome, not welcome)


def test_a_guest_is_told_to_upgrade_when_the_host_picks_a_rule_of_a_later_release(world):
    host, guest, rogue = lobby(world, 2)
    version, *fields = codec.unpack(host.participant.peers.board.packed_roster)
    newer = replace(
        host.participant.peers.board, count=99, packed_roster=codec.pack([version + 1, *fields])
    )
    guest.participant.peers.receive(rogue.key, ["board", newer.sign(host.signer).signed], world.now)
    assert not guest.participant.closed
    guest.participant.peers.receive(host.key, ["board", newer.sign(host.signer).signed], world.now)
    guest.run()
    assert "upgrade" in guest.problem


def test_a_person_waits_for_a_lost_host_and_a_program_is_told(world):
    host, person = lobby(world)
    program = world.join(AUTO)
    world.wait(1)
    host.crash()
    world.wait(35)
    assert "no longer be reached" in program.problem
    assert (person.problem, person.view.lobby.is_host_away) == (None, True)


def test_a_first_lobby_has_one_host_however_long_its_laptop_is_off_the_network(world):
    host, *guests = lobby(world, 2)
    world.split([host])
    world.wait(12)
    world.heal()
    world.wait(3)
    assert [machine.view.is_host for machine in (host, *guests)] == [True, False, False]
    assert names(host) == names(guests[1]) == ["P0", "P1", "P2"]


def test_the_host_hears_once_of_each_laptop_that_is_turned_away(world):
    host = world.host(PERSON)
    world.wait(0.1)
    for address in ("10.0.0.7", "10.0.0.7", "10.0.0.8"):
        host.participant.peers.turned_away(address, world.now)
    host.run()
    assert host.events(TurnedAway) == [TurnedAway("10.0.0.7"), TurnedAway("10.0.0.8")]


def test_a_phone_at_a_full_table_asks_again_only_when_a_seat_is_free(world):
    host, guest = lobby(world, bots=8)
    phone = guest.phone("Cy")
    world.wait(5)
    asked = host.participant.lobby._joins[guest.key]
    world.wait(10)
    assert (host.participant.lobby._joins[guest.key], phone.is_seated) == (asked, False)
    host.send(Unseat(1))
    world.wait(3)
    assert phone.is_seated
