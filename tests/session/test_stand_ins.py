"""Who gets a stand-in at a laptop that carries several people, and what a "Wait" is worth."""

from p2pdoubt.session import intents as do
from tests.session.front_end import Player, Room


def with_phones(room, *names):
    phones = [Player(room.host.machine.phone(name)) for name in names]
    room.players += phones
    room.until(lambda: all(phone.state.lobby and phone.machine.is_seated for phone in phones))
    return phones


def test_only_the_slow_one_at_a_laptop_gets_a_stand_in():
    room = Room(1)
    with_phones(room, "Ana", "Ben", "Cy")
    first, slow, *_ = room.deal()
    first.take_part()
    room.until(lambda: first.state.question)
    first.answer("bot")
    room.wait(3)
    assert [player for player in room.players if player.machine.view.stand_in] == [slow]


def test_a_tap_takes_the_seat_back_before_the_stand_in_has_moved():
    room = Room(2, pace=1.0)
    slow, waiting = room.deal()
    room.until(lambda: waiting.state.question)
    waiting.answer("bot")
    room.until(lambda: slow.machine.view.stand_in)
    slow.do(do.Touch())
    room.wait(10)
    assert (slow.machine.view.stand_in, slow.machine.game.game.plays) == (False, 0)


def test_a_locked_phones_wait_holds_against_anothers_yes_but_not_for_ever():
    room = Room(2)
    (phone,) = with_phones(room, "Ana")
    room.deal()
    room.world.split([room.players[1].machine])
    room.until(lambda: phone.state.question)
    phone.answer("no")
    phone.do(do.Sleep())
    for seconds, is_removed in ((1, False), (120, True)):
        room.wait(seconds)
        if not room.host.state.question:
            assert room.host.do(do.AskToGoOn())
        room.host.answer("yes")
        room.wait(2)
        assert bool(room.host.machine.game.game.removed) is is_removed
