"""Gathering a table, and dealing again, on a virtual clock."""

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
from p2pdoubt.api.events import Refused
from p2pdoubt.rules.events import Played
from p2pdoubt.rules.house import HouseRules
from p2pdoubt.rules.moves import Pass, Play
from p2pdoubt.table.record import read_record
from p2pdoubt.wire import codec, notices
from p2pdoubt.wire.notices import Board
from tests.sim.world import AUTO, PERSON, WATCHER, World, dealt


def names(machine):
    return [person.name for person in machine.view.lobby.players]


def refusal(machine, command):
    before = len(machine.events(Refused))
    machine.send(command)
    return machine.events(Refused)[before].message


@pytest.fixture
def world():
    return World()


def lobby(world, guests=1, **table):
    machines = [world.host(PERSON, **table)]
    for _ in range(guests):
        machines.append(world.join(PERSON))
        world.wait(1)
    return machines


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


def test_a_lost_host_is_reported(world):
    host, guest = lobby(world)
    host.crash()
    world.wait(35)
    assert "no longer be reached" in guest.problem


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
    host.laptop.link_up(spy)
    host.laptop.receive(spy, ["want", host.ledger.game, b"", 0], world.now)
    host.laptop.work(world.now)
    sent = [codec.unpack(e.frame)[0] for e in host.laptop.take() if getattr(e, "peer", None) == spy]
    assert sent == ["follow"]


def forged_start(host, change, signer=None):
    board = host.laptop.board
    roster = replace(board.roster, chairs=change(board.roster.chairs))
    signer = signer or host.signer
    forged = Board(signer.key, 99, roster.pack(), notices.STARTED, (signer.key,)).sign(signer)
    return ["board", forged.signed]


@pytest.mark.parametrize(
    "change",
    [
        lambda chairs: (*chairs[:2], replace(chairs[2], nonce=bytes(16))),
        lambda chairs: (chairs[0], replace(chairs[1], laptop=chairs[2].key), chairs[2]),
    ],
    ids=["an old nonce", "a bot that is not mine"],
)
def test_a_guest_signs_nothing_for_a_roster_that_misstates_it(world, change):
    host, guest = lobby(world, bots=1)
    guest.laptop.receive(host.key, forged_start(host, change), world.now)
    world.wait(1)
    assert guest.laptop.match is None
    assert guest.problem


def test_only_the_host_can_start_a_game(world):
    host, guest, rogue = lobby(world, 2)
    guest.laptop.receive(rogue.key, forged_start(host, tuple, rogue.signer), world.now)
    world.wait(1)
    assert (guest.laptop.match, guest.problem) == (None, None)


def finished(world, people=3, bots=0):
    machines = world.table(people, bots=bots, max_plays=4)
    world.play_out(machines)
    return machines


def test_one_key_deals_again_with_fresh_keys_a_tally_and_newcomers(world):
    machines = world.table(3, PERSON, max_plays=4)
    came_meanwhile = world.join(replace(WATCHER, wants_seat=True))
    watcher = world.join(WATCHER)
    world.wait(1)
    for machine in machines:
        machine.send(LetBotPlay())
    world.play_out(world.machines)
    came_after = world.join(AUTO, through=machines[2])
    world.wait(2)
    old_keys, winner = machines[0].ledger.tip.state.keys, machines[0].result.places[0]
    machines[1].send(Rematch())
    world.wait(5)
    assert came_after.view.lobby.starts_at == pytest.approx(world.now + 5, abs=0.1)
    everyone = [*machines, came_meanwhile, came_after, watcher]
    world.until(lambda: all(m.game and m.game.number == 2 and m.game.words for m in everyone), 7)
    assert [p.wins for p in came_after.game.players] == [int(s == winner) for s in range(5)]
    assert not set(old_keys.values()) & set(machines[0].ledger.tip.state.keys.values())
    assert watcher.seat is None


@pytest.mark.parametrize("goes", ["leaves", "crashes"])
def test_the_rematch_works_without_the_first_host_and_keeps_the_bots(world, goes):
    host, *rest = finished(world, bots=1)
    host.send(Leave()) if goes == "leaves" else host.crash()
    for machine in rest:
        machine.send(Rematch())
    world.until(
        lambda: all(m.game.number == 2 and m.result for m in rest), 1 if goes == "leaves" else 9
    )
    assert [(p.name, p.run_by) for p in rest[0].game.players] == [("Bolt", 1), ("P1", 1), ("P2", 2)]


def test_each_player_chooses_whether_to_open_and_the_record_follows(world):
    host, opener, closed = finished(world, bots=1)
    assert host.result.opened == ()
    opener.send(OpenCards())
    world.wait(1)
    replay = read_record(closed.record.roster, closed.record.messages)
    assert replay.result.opened == closed.result.opened == (opener.seat,)
    own = {played.play: played.cards for played in opener.events(Played) if played.cards}
    assert own
    assert own == {
        fact.play: fact.cards for fact in replay.result.plays if fact.seat == opener.seat
    }
    assert list(replay.moments[0].hands) == [opener.seat]
    host.send(OpenCards())
    world.wait(1)
    assert closed.result.opened == (0, 1, opener.seat)


def test_the_end_is_unconfirmed_by_a_seat_that_never_signs_it():
    world, machines = dealt(max_plays=1)
    *rest, silent = machines
    rest[0].send(Play(rest[0].game.hand[:1]))
    world.wait(0.2)
    silent.send(Pass(1))
    world.wait(0.2)
    silent.asleep = True
    world.until(lambda: all(machine.result for machine in rest))
    world.wait(9)
    assert all(machine.credentials.number == 1 for machine in machines)
    world.wait(2)
    assert read_record(rest[0].record.roster, rest[0].record.messages).result.confirmed == tuple(
        sorted(m.seat for m in rest)
    )
    assert rest[0].view.lobby


def test_a_seat_resumed_in_two_games_at_one_table_is_heard_each_time(world):
    machines = world.table(3, PERSON, max_plays=1)
    for number in (1, 2):
        world.until(
            lambda number=number: all(m.game.number == number and m.game.hand for m in machines)
        )
        machines[1].crash()
        machines[1].resume()
        world.wait(15)
        assert machines[0].game.away == {}
        for machine in machines:
            machine.send(LetBotPlay())
        world.until(lambda: all(machine.view.lobby for machine in machines))
        for command in (LetBotPlay(None), Rematch()):
            for machine in machines:
                machine.send(command)
