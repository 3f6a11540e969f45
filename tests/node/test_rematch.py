"""From one game's end to the next deal, on a virtual clock."""

from dataclasses import replace

import pytest

from p2pdoubt.api.commands import (
    Editing,
    Leave,
    LetBotPlay,
    OpenCards,
    Rejoin,
    Rematch,
    SetRules,
)
from p2pdoubt.api.events import RulesChanged
from p2pdoubt.node.game.record import read_record
from p2pdoubt.protocol.wire import notices
from p2pdoubt.protocol.wire.notices import Board
from p2pdoubt.rules.events import Played
from p2pdoubt.rules.house import HouseRules
from p2pdoubt.rules.moves import Pass, Play
from tests.node.helpers import agree, finished
from tests.sim.world import AUTO, PERSON, WATCHER, dealt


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
    old_keys = machines[0].ledger.tip.state.keys
    winner = machines[0].result.places[0]
    machines[0].send(Rematch())
    world.wait(5)
    assert came_after.view.lobby.starts_at == pytest.approx(world.now + 5, abs=0.1)
    everyone = [*machines, came_meanwhile, came_after, watcher]
    world.until(lambda: all(m.game and m.game.number == 2 and m.game.words for m in everyone), 7)
    assert [p.wins for p in came_after.game.players] == [int(s == winner) for s in range(5)]
    assert not set(old_keys.values()) & set(machines[0].ledger.tip.state.keys.values())
    assert watcher.seat is None


@pytest.mark.long
@pytest.mark.parametrize("goes", ["leaves", "crashes"])
def test_the_rematch_works_without_the_first_host_and_keeps_the_bots(world, goes):
    host, *rest = finished(world, bots=1)
    if goes == "leaves":
        host.send(Leave())
    else:
        host.crash()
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


@pytest.mark.long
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


def test_the_countdown_waits_while_the_host_edits_and_new_rules_start_it_again(world):
    host, guest, third = finished(world)
    for machine in (guest, third):
        machine.send(Rematch())
    world.wait(6)
    host.send(Editing(True))
    world.wait(60)
    assert (third.game.number, third.view.lobby.held, third.view.lobby.starts_at) == (1, True, None)
    host.send(Editing(False))
    world.wait(6)
    assert third.view.lobby.starts_at == pytest.approx(world.now + 4, abs=0.1)
    before = host.view.lobby.rules
    after = HouseRules(max_plays=2)
    host.send(SetRules(after))
    for machine in (host, third):
        machine.send(Rematch())
    world.wait(9)
    assert third.events(RulesChanged) == [RulesChanged(before, after)]
    assert third.view.lobby.starts_at == pytest.approx(world.now + 1, abs=0.1)
    world.until(lambda: third.game.number == 2, 2)
    assert third.game.game.rules.max_plays == 2


@pytest.mark.long
@pytest.mark.parametrize("down_s", [0, 20])
def test_a_laptop_resumed_at_the_results_hosts_the_rematch(world, down_s):
    host, *rest = finished(world, bots=1)
    world.wait(1)
    wins = {player.name: player.wins for player in host.view.lobby.players}
    host.crash()
    world.wait(down_s)
    host.resume(contacts=[machine.key for machine in rest])
    world.wait(3)
    assert (host.problem, host.view.lobby.hosting) == (None, True)
    for machine in (host, *rest):
        machine.send(Rematch())
    world.until(lambda: all(m.game and m.game.number == 2 for m in (host, *rest)), 2)
    assert {player.name: player.wins for player in host.game.players} == wins


def test_only_the_heir_whose_turn_it_is_can_start_the_rematch(world):
    host, rogue, guest = finished(world)
    world.wait(1)
    roster = replace(host.participant.peers.board.roster, rules=HouseRules(max_cards=1))
    heirs = host.participant.peers.board.heirs
    start = Board(rogue.key, 99, roster.pack(), notices.STARTED, heirs).sign(rogue.signer)
    for machine in (host, guest):
        machine.participant.peers.receive(rogue.key, ["board", start.signed], world.now)
    world.wait(20)
    guest.asleep = True
    world.wait(3)
    world.heal()
    world.wait(3)
    assert [(m.game.number, m.problem) for m in (host, guest)] == [(1, None)] * 2


def test_a_start_stands_for_a_guest_who_slept_through_the_change_of_host(world):
    host, heir, guest = finished(world, bots=1)
    host.asleep = True
    world.wait(7)
    for machine in (heir, guest):
        machine.send(Rematch())
    world.until(lambda: heir.game.number == 2, 1)
    guest.asleep = True
    world.wait(40)
    world.heal()
    world.until(lambda: guest.game.number == 2 and guest.game.hand, 5)
    world.until(lambda: host.problem, 10)
    assert "already started" in host.problem


@pytest.mark.long
@pytest.mark.parametrize("role", [PERSON, replace(AUTO, drop_after=1)], ids=["person", "bot"])
def test_a_removed_player_who_resumes_two_games_later_is_asked_whether_to_follow(world, role):
    *rest, gone = world.table(4, PERSON, max_plays=2)
    world.until(lambda: gone.game.hand)
    gone.crash()
    world.wait(3)
    agree(rest, gone)
    for number in (1, 2):
        for machine in rest:
            machine.send(LetBotPlay())
        world.until(lambda n=number: all(m.view.lobby and m.game.number == n for m in rest))
        for command in (LetBotPlay(None), Rematch()):
            for machine in rest:
                machine.send(command)
    world.until(lambda: rest[0].game.number == 3)
    gone.role = role
    gone.resume()
    world.wait(8)
    # Their boards prove nothing, so the journal stays, and a person is asked.
    assert gone.credentials
    if role is not PERSON:
        assert gone.problem == "The table went on without you."
        return
    assert (gone.view.seems_gone_on, gone.problem) == (True, None)
    gone.send(Rejoin())
    world.until(lambda: gone.game and gone.game.number == 3 and gone.view.in_next_game, 10)


@pytest.mark.long
def test_a_spectator_who_sleeps_through_two_games_follows_the_table(world):
    machines = world.table(3, PERSON, max_plays=1)
    watcher = world.join(WATCHER)
    world.until(lambda: watcher.game)
    watcher.asleep = True
    for number in (1, 2):
        for machine in machines:
            machine.send(LetBotPlay())
        world.until(lambda n=number: all(m.view.lobby and m.game.number == n for m in machines))
        for machine in machines:
            machine.send(Rematch())
    world.until(lambda: machines[0].game.number == 3)
    world.heal()
    world.until(lambda: watcher.view.lobby and watcher.view.lobby.number == 4, 15)
    assert watcher.view.evening == machines[0].view.evening


@pytest.mark.long
@pytest.mark.parametrize("seats_wanted", [1, 2])
def test_an_heir_has_a_chair_whatever_the_last_host_left_on_the_board(world, seats_wanted):
    host, heir, _ = finished(world, bots=2)
    world.wait(1)
    board = replace(host.participant.peers.board, count=99, seats_wanted=seats_wanted)
    heir.participant.peers.receive(host.key, ["board", board.sign(host.signer).signed], world.now)
    host.crash()
    world.wait(8)
    assert Board.read(heir.participant.peers.board.signed).host == heir.key


def test_a_cheat_gets_no_seat_from_the_next_host():
    world, (cheat, *rest) = dealt()
    cheat.inject(cheat.sign(["junk"]))
    world.play_out(rest)
    world.wait(1)
    host, heir = sorted(rest, key=lambda machine: machine.seat)
    host.crash()
    world.wait(8)
    board = Board.read(heir.participant.peers.board.signed)
    assert board.host == heir.key
    assert cheat.key not in board.roster.laptops
