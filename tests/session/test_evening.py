"""Evenings on real nodes, played through the session alone."""

import pytest

from p2pdoubt.node.role import Role
from p2pdoubt.rules.cards import rank_of
from p2pdoubt.session import intents as do
from p2pdoubt.session.state import Scene
from tests.session.front_end import Player, Room

SHORT = {"hand_size": "4", "max_plays": "4"}


def test_a_whole_evening():
    room = Room(4, rules="cheat", first_to="1", **SHORT)
    host, ben, cy, dev = room.players
    assert not ben.do(do.Deal())
    assert "Only the host" in ben.state.notice.text
    ben.do(do.Say("Good luck"))
    room.until(lambda: cy.has_read('P1 says: "Good luck"') and cy.state.shout == "Cheat!")
    room.deal()

    dev.machine.crash()
    room.players.remove(dev)
    room.until(lambda: all(player.state.question for player in room.players))
    assert host.state.question.text == "P3 is away. Go on without them?"
    for player in room.players:
        player.answer("yes")
    room.play_out()
    assert len({player.state.results.story_title for player in room.players}) == 1
    room.until(lambda: all(player.state.podium for player in room.players))
    assert ben.state.podium.title.endswith("is the champion!")

    ben.do(do.Rematch())
    room.wait(15)
    assert ben.state.scene is Scene.RESULTS  # one guest of three is no majority
    cy.do(do.Rematch())
    room.until_dealt()
    assert [player.state.facts[0] for player in room.players] == ["Game 2"] * 3

    ben.do(do.Leave())
    ben.answer("yes")
    room.until(lambda: ben.state.closing)
    assert ben.state.podium.summary[0].startswith("p2pdoubt.")


def test_hands_are_shown_after_a_game_but_for_whoever_keeps_theirs_closed():
    room = Room(3, **SHORT)
    room.players[2].do(do.Set("cards", "closed"))
    assert "yours stays closed" in " ".join(room.players[2].state.lobby.notes)
    room.deal()
    room.play_out()
    room.until(lambda: room.host.state.show and room.host.state.show.shot)
    assert room.host.state.results.closed_hands == "Hands still closed: P2."
    room.wait(1)
    assert len({player.state.show.shot.claim.play for player in room.players}) == 1


def test_the_host_can_switch_the_showing_of_hands_off():
    room = Room(2, show_hands="off", **SHORT)
    room.deal()
    room.play_out()
    room.wait(5)
    assert room.host.state.results.closed_hands == "Hands still closed: you and P1."


def test_i_may_change_my_mind_and_the_false_card_turns_last():
    room = Room(3)
    liar, _, doubter = room.deal()
    cards = sorted((face.card for face in liar.state.hand.cards), key=rank_of)
    liar.do(do.Play(cards=(cards[0], cards[-1])))
    room.wait(1)
    assert doubter.do(do.LetGo())
    room.wait(1)
    assert doubter.do(do.Doubt())
    seen = []

    def has_the_verdict():
        reveal = liar.state.felt.reveal
        seen.append(reveal)
        return reveal and reveal.outcome

    room.until(has_the_verdict)
    assert any(reveal and reveal.cards[0] and not reveal.cards[1] for reveal in seen)
    assert seen[-1].cards[-1].marked


def test_a_move_made_in_an_earlier_state_does_nothing():
    room = Room(3)
    first, second, third = room.deal()
    first.take_part()
    room.wait(1)
    moment = third.state.moment
    room.until(lambda: third.has_read(f"{second.machine.name} played"), [second, third])
    room.wait(1)
    assert not third.do(do.Doubt(), moment)
    assert third.state.notice.text == "Too late: the table has moved on."


def test_a_bot_plays_for_someone_in_the_kitchen_until_they_touch_anything():
    room = Room(2)
    absent, waiting = room.deal()
    room.until(lambda: absent.state.banners)
    assert "Make your move" in absent.state.banners[0].text
    room.until(lambda: waiting.state.question)
    assert waiting.state.question.answers[0].name == "bot"
    waiting.answer("bot")
    room.until(lambda: waiting.has_read(f"{absent.machine.name} played"))
    assert absent.state.action(do.TakeSeat)
    assert not absent.do(do.Doubt())
    room.wait(1)
    assert not absent.state.action(do.TakeSeat)


def test_moves_wait_in_a_pause():
    room = Room(2)
    first, second = room.deal()
    second.do(do.Pause())
    room.wait(1)
    assert not first.do(do.Play(cards=(first.state.hand.cards[0].card,)))
    assert first.state.notice.text == "The game is paused, so moves wait."


def test_the_others_cannot_tell_how_my_cards_were_picked():
    def seen(quickly):
        room = Room(2)
        me, other = room.deal()
        cards = me.state.hand.cards[:3]
        lifts = []
        for step in range(30):
            if step < 3:
                me.pick(*cards[: 3 if quickly else step + 1])
            room.wait(0.2)
            lifts.append(other.state.felt.lifted)
        return lifts

    assert seen(quickly=True) == seen(quickly=False)
    assert set(seen(quickly=True)) == {0, 1}


def test_the_second_of_one_name_chooses_another():
    room = Room(2)
    twin = room.arrive("p1")
    room.until(lambda: twin.state.question)
    assert not twin.do(do.Answer("yes", twin.state.question.number, " P0 "))
    twin.answer("yes", "Sam")
    room.until(lambda: [seat.name for seat in room.host.state.lobby.seats] == ["P0", "P1", "Sam"])
    assert twin.profile.preferences.name == "Sam"


def test_whoever_sits_a_game_out_keeps_their_score():
    room = Room(3, **SHORT)
    room.deal()
    room.play_out()
    room.wait(3)
    sitter = max(room.players[1:], key=lambda player: player.state.results.i_won)
    wins = int(sitter.state.results.i_won)
    assert sitter.do(do.SitOut())
    room.wait(1)
    room.host.do(do.Rematch())
    room.until(lambda: sitter.state.felt and not sitter.state.felt.shuffle)
    assert (len(sitter.state.seats), sitter.state.hand) == (2, None)
    room.play_out()
    room.until(lambda: len(room.host.state.lobby.seats) == 3)
    seats = {seat.name: seat.wins for seat in room.host.state.lobby.seats}
    assert seats[sitter.machine.name] == wins


def test_a_host_with_a_guest_is_asked_before_leaving():
    room = Room(2)
    room.wait(1)
    room.host.do(do.Leave())
    assert room.host.state.question.text == "Others have joined, and you are the host."


def test_a_watcher_has_the_verdict_before_any_player():
    room = Room(2)
    liar, doubter = room.deal()
    watcher = Player(room.world.join(Role(wants_seat=False, may_watch=True)))
    room.players.append(watcher)
    liar.take_part()
    room.wait(2)
    doubter.do(do.Doubt())

    def who_has_the_verdict():
        reveals = [player.state.felt.reveal for player in room.players]
        return [bool(reveal and reveal.outcome) for reveal in reveals]

    while not any(who_has_the_verdict()):
        room.world.wait(0.01)
    assert who_has_the_verdict() == [False, False, True]


def test_a_key_that_means_nothing_only_clears_the_notice():
    ben = Room(2).players[1]
    assert not ben.do(do.Deal())
    assert ben.do(do.Touch())
    quiet = ben.state
    assert quiet.notice.text == ""
    assert ben.do(do.Touch())
    assert ben.state is quiet


@pytest.mark.parametrize(("typed", "step", "wins"), [("6", 1, 7), ("6", -1, 5), ("10", 1, None)])
def test_a_match_is_stepped_from_what_was_typed(typed, step, wins):
    room = Room(2, first_to=typed)
    assert room.host.do(do.Set("first-to", step=step))
    room.wait(2)
    assert room.host.machine.view.evening.settings.first_to == wins
