"""The show that ends a game, the crown that ends a match, and the length of a game."""

import pytest

from p2pdoubt.rules.house import PRESETS
from p2pdoubt.rules.length import classic, quickened
from p2pdoubt.session import intents as do
from p2pdoubt.session.game_state import Happening
from p2pdoubt.session.lobby_state import Part
from tests.session.front_end import Player, Room

SHORT = {"hand_size": "4", "max_plays": "6"}


def at_the_end(people=3, **rules):
    room = Room(people, **SHORT, **rules)
    room.deal()
    room.play_out()
    return room


def test_every_screen_plays_the_winner_the_reel_and_an_award_for_each_player():
    room = at_the_end()
    seen = {}

    def is_over():
        for player in room.players:
            show = player.state.show
            parts = seen.setdefault(player, [])
            if show:
                assert not player.state.results.awards, "the show is given away"
                awarded = show.award.seat if show.award else None
                step = (show.part, awarded)
                if step not in parts:
                    parts.append(step)
        return not any(player.state.show for player in room.players)

    room.until(is_over)
    first, *others = seen.values()
    assert others == [first, first]
    assert [part for part, _ in first] == [Part.WINNER, Part.REEL, *3 * [Part.AWARDS]]
    awards = room.host.state.results.awards
    assert {award.seat for award in awards} == {0, 1, 2}
    assert len({award.title for award in awards}) == 3


def test_only_the_host_skips_everyone_ahead():
    room = at_the_end()
    host, ben, _ = room.players
    room.until(lambda: not host.state.results.closed_hands)
    ben.do(do.SkipShow())
    room.wait(0.5)
    assert "host" in ben.state.notice.text and host.state.show.part is Part.WINNER
    assert host.do(do.SkipShow())
    room.wait(0.5)
    assert {player.state.show.part for player in room.players} == {Part.REEL}


def test_a_champion_is_crowned_however_soon_all_ask_for_a_rematch():
    room = at_the_end(first_to="1")
    crowned_s = 0
    room.until(lambda: all(player.state.lobby for player in room.players))
    for player in room.players:
        player.do(do.Rematch())
    room.host.do(do.Deal())
    while room.host.state.game_number == 1:
        room.wait(0.5)
        podiums = [player.state.podium for player in room.players]
        if all(podium and podium.crowned for podium in podiums):
            crowned_s += 0.5
    assert crowned_s >= 5
    assert Happening.CROWNED in [cue.what for cue in room.players[1].state.cues]


def test_a_proof_is_claimed_only_where_another_laptop_checked_it():
    assert at_the_end().host.state.results.checked.startswith("Proven between the laptops")
    room = Room(1, **SHORT)
    room.players.append(Player(room.host.machine.phone("Ben")))
    room.deal()
    room.play_out()
    assert room.host.state.results.checked.startswith("One laptop held every seat")


def test_one_game_of_practice_has_no_podium():
    room = Room(1, offline=True, **SHORT)
    room.host.do(do.AddBot("easy"))
    room.deal()
    room.play_out()
    room.host.do(do.Stop())
    room.until(lambda: room.host.state.closing)
    assert room.host.state.podium is None


def test_quick_follows_the_number_of_players_and_classic_is_the_default():
    room = Room(2)
    assert [each.title for each in room.host.state.lobby.lengths if each.chosen] == ["Classic"]
    assert room.host.do(do.Set("length", "Quick"))
    room.wait(2)
    for _ in range(4):
        room.arrive()
    room.wait(2)
    ben = room.players[1]
    assert [each.title for each in ben.state.lobby.lengths if each.chosen] == ["Quick"]
    rules = ben.state.house_rules
    assert rules == quickened(classic(rules), 6) != quickened(classic(rules), 2)
    assert room.host.do(do.Set("length", "classic"))
    room.wait(2)
    assert ben.state.house_rules == classic(rules)
    assert not room.host.do(do.Set("length", "slow"))
    assert room.host.state.notice.text == "Length can be classic or quick, not 'slow'."


@pytest.mark.parametrize("preset", PRESETS.values(), ids=PRESETS)
def test_quick_makes_lawful_rules_for_every_table(preset):
    for seats in range(2, 11):
        rules = quickened(preset.applied(), seats).for_seats(seats)
        assert rules.hand_size and rules.max_plays


@pytest.mark.parametrize(("max_plays", "is_a_tie"), [("1", False), ("2", True)])
def test_a_win_among_equal_hands_is_explained(max_plays, is_a_tie):
    room = Room(3, hand_size="4", max_plays=max_plays)
    room.deal()
    room.play_out()
    room.until(lambda: not room.host.state.show)
    finish = room.host.state.results.story[-1].sentence
    assert "held the fewest cards" in finish
    assert ("A tie goes to" in finish) == is_a_tie
