"""The sizes and times of a page's events, and a hidden hand, never tell a lie from the truth."""

import json
from dataclasses import replace

import pytest

from p2pdoubt.rules.cards import rank_of
from p2pdoubt.session import intents as do
from p2pdoubt.session.state import State
from p2pdoubt.session.words.narration import LogLine
from p2pdoubt.web.feed import Feed, Snapshot
from p2pdoubt.web.messages import to_json
from tests.session.front_end import Room

_STEP_S = 0.1


class Listener:
    """Notes what an eavesdropper could see of each page's events, with a pulse every 2 s."""

    def __init__(self, room):
        self.room, self.heard, self.states = room, [], []
        self._feeds = [Feed() for _ in room.players]
        self._taps = [0] * len(room.players)
        self._sent_at = [0] * len(room.players)

    def tap(self, player, intent):
        self._taps[self.room.players.index(player)] += 1
        assert player.do(intent), player.state.notice
        self.wait(0.7)

    def wait(self, seconds):
        for _ in range(round(seconds / _STEP_S)):
            self.room.world.wait(_STEP_S)
            now = self.room.world.now
            self.states.append([player.state for player in self.room.players])
            for page, state in enumerate(self.states[-1]):
                snapshot = Snapshot.of(state, self._taps[page])
                assert len(snapshot.private) <= snapshot.private_room
                if self._feeds[page].is_news(snapshot) or now > self._sent_at[page] + 2:
                    self._sent_at[page] = now
                    event = self._feeds[page].event(snapshot, now)
                    self.heard.append((now, page, len(event)))
                    assert json.loads(event)["private"]["actions"]


def one_turn(lying, hidden=False, **rules):
    """The first player's turn is let go, and the second doubts the third's and takes the pile."""
    room = Room(3, **rules)
    first, second, third = room.deal()
    listener, hand = Listener(room), first.state.hand.cards
    rank = first.machine.game.game.ranks[0]
    card = next(card for card in hand if (rank_of(card.card) != rank) is lying)
    if hidden:
        listener.tap(first, do.Hide())
    listener.tap(first, do.Pick((card.key,)))
    listener.tap(first, do.Play(rank=rank))
    listener.tap(third, do.LetGo())
    listener.wait(5)
    rank = second.machine.game.game.ranks[0]
    false = next(each.card for each in second.state.hand.cards if rank_of(each.card) != rank)
    listener.tap(second, do.Play((false,), rank))
    listener.tap(first, do.LetGo())
    listener.tap(third, do.Doubt())
    listener.wait(10)
    assert second.has_read("(a lie, as") and second.has_read("In the pile")
    return listener, room.players.index(first)


RULES = [{}, {"rules": "cheat"}, {"rules": "bluff"}, {"skip": "on", "decks": "2"}]


@pytest.mark.parametrize("rules", RULES, ids=str)
def test_the_same_turn_as_a_lie_and_as_the_truth_makes_the_same_traffic(rules):
    (lie, _), (truth, _) = one_turn(True, **rules), one_turn(False, **rules)
    assert lie.states != truth.states
    assert len(lie.heard) > 40
    assert lie.heard == truth.heard


@pytest.mark.parametrize("rules", RULES, ids=str)
def test_a_hidden_hand_looks_the_same_after_a_lie_and_after_the_truth(rules):
    def seen_from_the_sofa(lying):
        listener, me = one_turn(lying, hidden=True, **rules)
        assert not listener.room.players[me].do(do.Popcorn())
        states = [*(each[me] for each in listener.states), listener.room.players[me].state]
        return [replace(each, hand=replace(each.hand, cards=())) for each in states]

    assert seen_from_the_sofa(True) == seen_from_the_sofa(False)


def test_a_page_is_sent_only_the_lines_of_the_log_that_it_lacks():
    feed = Feed()

    def sent(*texts):
        snapshot = Snapshot.of(State(log=tuple(map(LogLine, texts))), 0)
        public = json.loads(feed.event(snapshot, 0))["public"]
        logs = {name: public[name] for name in ("log", "new_lines") if name in public}
        return {name: [line["text"] for line in lines] for name, lines in logs.items()}

    assert sent("Ana dealt.") == {"log": ["Ana dealt."]}
    assert sent("Ana dealt.") == {}
    assert sent("Ana dealt.", "Ben passes.") == {"new_lines": ["Ben passes."]}
    assert sent("Ben dealt.") == {"log": ["Ben dealt."]}


@pytest.mark.long
def test_the_private_fields_fit_their_room_at_the_largest_table():
    room = Room(1)
    for letter in "😀😁😂😃😄😅😆😇😈":
        room.arrive(letter * 24)
    assert room.host.do(do.Set("jokers")) and room.host.do(do.Set("max-plays", "30"))
    room.deal()

    def fits():
        for player in room.players:
            snapshot = Snapshot.of(player.state, 0, "trumpet fountain")
            assert len(snapshot.private) <= snapshot.private_room
            private_lines = [line for line in snapshot.log if line.private]
            assert all(len(to_json(line.text)) - 2 <= line.most_bytes for line in private_lines)
            if player.state.felt and player.state.felt.pile > 20 and player.state.may(do.Doubt):
                player.do(do.Doubt())
        return all(player.state.results and player.state.lobby for player in room.players)

    room.until(fits, room.players)
    assert room.host.do(do.ShowPodium())
    room.until(lambda: fits() and room.players[-1].state.podium)
