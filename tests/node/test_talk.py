"""Talk, tells, onlookers and pauses, on a virtual clock."""

from dataclasses import replace

import pytest

from p2pdoubt.api.commands import LetBotPlay, Lift, Pause, Say
from p2pdoubt.api.events import Hesitated, Lifted, Paused, Said
from p2pdoubt.api.limits import LONGEST_SAYING
from p2pdoubt.api.views import Onlooker
from p2pdoubt.node.talk.pauses import ALLOWANCE_S, LONGEST_PAUSE_S
from p2pdoubt.protocol.wire import codec, remarks
from p2pdoubt.protocol.wire.codec import Malformed
from p2pdoubt.protocol.wire.remarks import Lifting, PauseChange, Remark, Saying
from p2pdoubt.rules.events import Played
from p2pdoubt.rules.moves import Pass, Play
from tests.node.helpers import finished, lobby, refusal, removed
from tests.sim.world import PERSON, WATCHER, dealt


def heard(machine):
    return [(said.seat, said.name, said.text) for said in machine.events(Said)]


def forged(author, body, count=1000, **changes):
    table_id = author.participant.peers.board.roster.table_id
    remark = replace(Remark(table_id, author.key, (0, count), author.name, body), **changes)
    return ["talk", remark.sign(author.signer).signed]


def deliver(world, sender, listener, frame):
    listener.participant.peers.receive(sender.key, frame, world.now)
    listener.run()


def test_talk_is_heard_in_the_lobby_and_at_the_results(world):
    host, guest = lobby(world)
    guest.send(Say("  hello\x1b[31m\u202e "))
    world.wait(0.1)
    assert heard(host) == heard(guest) == [(1, "P1", "hello[31m")]
    assert [machine.events(Said)[0].mine for machine in (host, guest)] == [False, True]
    world = type(world)()
    one, other, _ = finished(world)
    one.send(Say("again?"))
    world.wait(0.1)
    assert heard(other) == [(0, "P0", "again?")]


def test_talk_is_relayed_once_and_never_stored():
    world, (one, other, far) = dealt()
    world.blocked.add(frozenset((one, far)))
    world.duplication = 1
    world.wait(3)
    stored = len(far.journal), len(far.ledger.log)
    one.send(Say("hm"))
    world.wait(1)
    assert heard(far) == heard(other) == [(one.seat, one.name, "hm")]
    assert (len(far.journal), len(far.ledger.log)) == stored


def test_a_line_is_limited_in_length_and_rate():
    world, (one, other, _) = dealt()
    assert "at most 100" in refusal(one, Say("x" * (LONGEST_SAYING + 1)))
    assert "nothing to say" in refusal(one, Say(" \x07 "))
    for count in range(5):
        one.send(Say(str(count)))
    assert "too much talk" in refusal(one, Say("more"))
    world.wait(20)
    for count in range(50):
        deliver(world, one, other, forged(one, Saying(one.view.person.id, "y" * 400), 1000 + count))
    assert len(heard(other)) == 5 + 8
    assert len(heard(other)[-1][2]) == LONGEST_SAYING


def test_nobody_speaks_for_another_or_from_another_table_or_twice():
    world, (rogue, victim, listener) = dealt()
    with pytest.raises(Malformed, match="signature"):
        deliver(
            world,
            rogue,
            listener,
            forged(rogue, Saying(victim.view.person.id, "a"), key=victim.key),
        )
    deliver(
        world, rogue, listener, forged(rogue, Saying(rogue.view.person.id, "b"), table_id=bytes(16))
    )
    as_victim = forged(rogue, Saying(victim.view.person.id, "c"), name=victim.name)
    for _ in range(2):
        deliver(world, rogue, listener, as_victim)
    assert heard(listener) == [(None, f"{victim.name} 2", "c")]


def test_a_remark_of_a_later_kind_is_ignored_and_a_malformed_one_refused():
    world, (one, other, _) = dealt()

    def signed(body):
        head = [one.participant.peers.board.roster.table_id, one.key, 0, 99, "P"]
        return ["talk", one.signer.sign("talk", codec.pack([*head, body]))]

    deliver(world, one, other, signed(["wink", 1]))
    for body in (["say", one.key], ["lift", 1, 0, True, 1], ["here", [[1]]], 7):
        with pytest.raises(Malformed):
            deliver(world, one, other, signed(body))
    with pytest.raises(Malformed, match="too long"):
        deliver(world, one, other, signed(["wink", bytes(5000)]))
    assert not heard(other)


def test_players_see_who_watches_and_who_waits():
    world, (player, *_) = dealt()
    watcher = world.join(WATCHER)
    waiter = world.join(replace(WATCHER, wants_seat=True))
    world.wait(30)
    assert set(player.view.onlookers) == {Onlooker("P3", False), Onlooker("P4", True)}
    assert (watcher.view.in_next_game, waiter.view.in_next_game) == (False, True)
    watcher.send(Say("go on"))
    world.wait(0.1)
    assert heard(player) == heard(waiter) == [(None, "P3", "go on")]
    assert "Only a player" in refusal(watcher, Pause())
    watcher.asleep = True
    world.wait(11)
    assert player.view.onlookers == (Onlooker("P4", True),)


def test_a_private_table_neither_hears_nor_is_heard_by_someone_at_the_door(world):
    host, stranger = lobby(world, private=True)
    host.send(Say("secret"))
    assert "until you are at the table" in refusal(stranger, Say("let me in"))
    deliver(world, stranger, host, forged(stranger, Saying(stranger.view.person.id, "boo")))
    world.wait(1)
    assert (len(heard(host)), heard(stranger)) == (1, [])


def test_the_others_see_my_lifts_and_the_log_remembers_a_long_think():
    world, (player, other, third) = dealt()
    other.send(Lift(2))
    for count in (1, 2, 2, 1, 99, -1):
        player.send(Lift(count))
    deliver(world, other, third, forged(other, Lifting(1, 0, player.seat, 3)))
    world.wait(20)
    assert third.events(Lifted) == [Lifted(player.seat, *each) for each in ((1, 0), (2, 0), (1, 1))]
    assert third.game.lifted == 1
    assert third.game.thinking_since == pytest.approx(world.now - 21, abs=0.1)
    player.send(Play(player.game.hand[:1]))
    world.wait(0.1)
    assert (third.events(Hesitated), third.game.lifted) == ([Hesitated(player.seat, 21, 1)], 0)


def test_with_tells_off_nothing_shows():
    world, (player, other, _) = dealt(tells=False)
    player.send(Lift(1))
    deliver(world, player, other, forged(player, Lifting(1, 0, player.seat, 3)))
    world.wait(20)
    assert other.game.thinking_since is None
    player.send(Play(player.game.hand[:1]))
    world.wait(0.1)
    assert not other.events(Lifted | Hesitated)


@pytest.mark.long
def test_a_pause_stops_every_clock_and_anyone_ends_it():
    role = replace(PERSON, drop_after=5)
    world, (player, following, slow, sleeper) = dealt(4, role=role, turn_time=10)
    player.send(Play(player.game.hand[:1]))
    world.wait(1)
    following.send(Pass(1))
    slow.send(Pause())
    world.wait(0.1)
    sleeper.asleep = True
    world.wait(200)
    world.heal()
    world.wait(1)
    assert (player.game.pause.seat, slow.game.may_doubt, removed(player)) == (slow.seat, True, [])
    player.send(Pause(False))
    world.wait(0.1)
    assert slow.game.doubt_deadline == pytest.approx(world.now + 2.9, abs=0.1)
    assert sleeper.events(Paused) == [
        Paused(True, slow.seat, slow.name),
        Paused(False, player.seat, player.name),
    ]


def test_bots_wait_in_a_pause_and_a_laptop_that_slept_learns_of_its_end():
    world, machines = dealt()
    machines[1].send(Pause())
    world.wait(0.1)
    for machine in machines:
        machine.send(LetBotPlay())
    world.wait(10)
    assert not machines[0].events(Played)
    world.split(machines[1:2])
    machines[2].send(Pause(False))
    world.wait(1)
    world.heal()
    world.wait(1)
    assert machines[1].game.pause is None
    assert machines[1].events(Played)


@pytest.mark.long
def test_nobody_can_hold_a_table_by_pausing():
    world, (holder, other, _) = dealt()
    for _ in range(int(ALLOWANCE_S / LONGEST_PAUSE_S)):
        holder.send(Pause())
        world.wait(LONGEST_PAUSE_S - 1)
        assert other.game.pause
        world.wait(2)
        assert other.events(Paused)[-1] == Paused(False)
    assert "used all your pauses" in refusal(holder, Pause())
    for number in (2**62, 50):
        deliver(
            world,
            holder,
            other,
            forged(holder, PauseChange(1, number, remarks.PAUSED), 2**20 - (number > 50)),
        )
    assert other.game.pause is None
    other.send(Pause())
    assert other.game.pause
