"""Lids, crashes, firewalls and people who walk out, with real processes on a real network."""

import random
import signal
import time

import pytest

import p2pdoubt
from tests.processes import finish_together, until

SHORT = ["--max-plays", 15]


@pytest.mark.long
def test_a_lid_closes_and_opens_at_a_new_address(party, lan):
    *others, sleeper = players = party.gather(3, rules=SHORT)
    sleeper.popen.send_signal(signal.SIGSTOP)
    lan.off(3)
    for player in others:
        player.wait("away", seat=sleeper.seat)
        player.play_on()
    lan.connect(3, "10.77.0.99")
    lan.on(3)
    sleeper.popen.send_signal(signal.SIGCONT)
    for player in others:
        player.wait("back", seat=sleeper.seat)
    finish_together(players)
    assert not any(player.all("removed") for player in players)


@pytest.mark.long
def test_resume_gives_the_same_seat_and_hand_to_one_process_only(party):
    host, *others = party.gather(3, rules=SHORT)
    status, message = party.run(1, "resume").finish()
    assert (status, "in use" in message) == (1, True)
    host.kill()
    (journal,) = host.home.glob("journals/*.journal")
    assert journal.stat().st_mode & 0o077 == journal.parent.stat().st_mode & 0o077 == 0
    with journal.open("ab") as file:
        file.write(b"\x00\x00\x01\x00torn")
    again = party.run(1, "resume")
    assert (again.seat, again.wait("hand")["cards"]) == (host.seat, host.hand)
    assert again.wait("start")["words"] == host.wait("start")["words"]
    finish_together([again, *others])


@pytest.mark.long
@pytest.mark.parametrize("seed", [1, 2])
def test_kill_at_any_instant_from_the_deal_on(party, seed):
    rng = random.Random(seed)
    host = party.host(3, "--max-plays", 60, "--places")
    victim = party.join(2, "--auto", "normal")
    host.wait("lobby", players=["P1", "P2"])
    third = party.join(3, "--auto", "normal", "--pace", 0.1)
    host.play_on()
    victim.wait("start") if seed == 1 else host.wait("lobby", players=["P1", "P2", "P3"])
    for _ in range(5):
        victim.kill()
        victim = party.run(2, "resume", "--auto", "normal")
        victim.wait("start")
        time.sleep(rng.uniform(0, 0.15))
    finish_together([host, victim, third])
    assert not host.all("removed")


@pytest.mark.long
def test_the_host_is_gone_for_good_and_is_told_on_return(party, lan):
    host, *rest = party.gather(4, "--drop-after", 1, rules=["--places", "--hand-size", 4])
    hands = [player.hand for player in rest]
    lan.off(1)
    for player in rest:
        player.wait("removed", seat=host.seat)
    assert [player.hand for player in rest] == hands
    host.wait("away", count=3)
    assert not host.all("removed")
    lan.on(1)
    host.wait("removed", seat=host.seat)
    status, message = host.finish()
    assert (status, "went on without you" in message) == (1, True)
    over = finish_together(rest)
    assert over["places"][-1] == host.seat
    assert p2pdoubt.verify(over["record"]).removed == (host.seat,)


@pytest.mark.long
def test_a_guest_who_died_in_the_lobby_is_not_dealt_in_and_gets_the_name_back(party):
    host = party.host(3, *SHORT)
    dead = party.join(2)
    host.wait("lobby", players=["P1", "P2"])
    dead.kill()
    again = party.join(2)
    again.wait("lobby")
    players = [host, again, party.join(3)]
    assert sorted(host.wait("start")["players"]) == ["P1", "P2", "P3"]
    finish_together(players)


@pytest.mark.long
def test_gone_before_the_deal_is_done_means_a_new_deal(party):
    host = party.host(4, "--drop-after", 1, *SHORT)
    gone = party.join(2)
    gone.on_event = lambda event: event["event"] == "start" and gone.kill()
    host.wait("lobby", players=["P1", "P2"])
    rest = [host, party.join(3, "--drop-after", 1), party.join(4, "--drop-after", 1)]
    for player in rest:
        player.wait("removed", seat=1)
        player.wait("hand")
    assert sum(len(player.hand) for player in rest) == 52
    finish_together(rest)


@pytest.mark.long
def test_the_vote_goes_away_when_the_absentee_returns(party, lan):
    host, voter, absentee = players = party.gather(3, rules=SHORT)
    lan.off(3)
    host.wait("away", seat=absentee.seat)
    host.send({"do": "vote", "seats": [absentee.seat], "agree": True})
    host.wait("vote", seats=[absentee.seat])
    lan.on(3)
    voter.wait("back", seat=absentee.seat)
    finish_together(players)
    assert not any(player.all("removed") for player in players)


@pytest.mark.long
def test_a_connected_seat_that_never_moves_is_removed(party):
    idle, *rest = party.gather(3, "--drop-after", 0.5, rules=[*SHORT, "--doubt-time", 0.2])
    over = finish_together(rest)
    assert over["places"][-1] == idle.seat
    assert not rest[0].all("away", seat=idle.seat)
    assert idle.finish()[0] == 1


@pytest.mark.long
def test_a_quitter_is_not_waited_for(party):
    host, *rest = party.gather(4, "--drop-after", 3600, rules=SHORT)
    host.end_input()
    assert host.finish() == (0, "")
    assert finish_together(rest)["places"][-1] == host.seat
    assert not list(host.home.glob("journals/*"))


@pytest.mark.long
def test_a_winner_who_leaves_keeps_the_place(party):
    players = party.gather(4, "--pace", 0.01, rules=["--places", "--hand-size", 4])
    for player in players:
        seat = player.seat

        def leave_on_winning(event, player=player, seat=seat):
            if event["event"] == "out" and (event["seat"], event["place"]) == (seat, 1):
                player.end_input()

        player.on_event = leave_on_winning
        player.play_on()
    winner = players[0].wait("out", place=1)["seat"]
    assert finish_together([p for p in players if p.seat != winner])["places"][0] == winner


@pytest.mark.long
def test_two_laptops_that_cannot_reach_each_other(party, faulty_lan):
    faulty_lan.cut(1, 3)
    host, middle = party.host(3, *SHORT), party.join(2)
    host.wait("lobby", players=["P1", "P2"])
    players = [host, middle, party.join(3)]
    players[2].wait("hand")
    finish_together(players)


@pytest.mark.long
def test_a_link_dies_in_play_and_nobody_is_removed(party, faulty_lan):
    players = party.gather(3, "--drop-after", 6, "--pace", 0.1, rules=["--max-plays", 30])
    faulty_lan.cut(2, 3)
    finish_together(players)
    assert not players[0].all("removed")


@pytest.mark.long
@pytest.mark.parametrize("walled", [1, 2])
def test_a_laptop_that_accepts_no_connection_even_the_host(party, faulty_lan, walled):
    faulty_lan.refuse_inbound(walled)
    finish_together(party.gather(3, rules=SHORT))


@pytest.mark.long
def test_a_game_finishes_under_heavy_packet_loss(party, faulty_lan):
    players = party.gather(3, rules=["--max-plays", 12])
    faulty_lan.drop("numgen random mod 100 < 20")
    finish_together(players, patience=240)


@pytest.mark.long
def test_a_spectator_comes_late_and_goes_and_the_game_is_untouched(party):
    players = party.gather(3, "--pace", 0.05, rules=SHORT)
    passer_by = party.run(4, "watch")
    assert passer_by.wait("start")["you"] is None
    passer_by.kill()
    late = party.join(6)
    status, message = late.finish()
    assert (status, "already started" in message) == (1, True)
    turn = until(lambda: [p for p in players if p.all("turn")], "a turn")[0]
    turn.send({"do": "play", "cards": turn.hand[:1]})
    turn.wait("played")
    watcher = party.run(5, "watch", "10.77.0.2")
    watcher.wait("played", play=1)
    over = finish_together(players)
    assert watcher.wait("over")["head"] == over["head"]
    assert len(watcher.all("played")) == len(players[0].all("played"))
    assert not watcher.all("hand")
    assert all(len(player.wait("start")["players"]) == 3 for player in players)
