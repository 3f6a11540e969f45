"""The real lesson on the full screen."""

import random
import string

import pytest

from p2pdoubt.api.commands import Leave
from p2pdoubt.rules.cards import RANKS, rank_of
from p2pdoubt.rules.moves import Doubt, Play
from p2pdoubt.session.lesson.game import Lesson
from tests.terminal.screen.player import ScreenPlayer
from tests.terminal.staged import NAMES


class Learner(ScreenPlayer):
    """The lesson takes the node's place, and the staged table gives only its clock."""

    def __init__(self):
        super().__init__(NAMES[:1], coached=False)

    def sit_down(self):
        super().sit_down()
        self._tell = self.hear
        self.hear = lambda update: None
        self.lesson = Lesson(self._teach)

    def _teach(self, update):
        self.latest = update.view
        self._tell(update)

    def send(self, command):
        self.sent.append(command)
        self.world.at(self.now, lambda: self.lesson.obey(command))

    def let_the_bots_move(self):
        while not self.lesson.waits:
            with self.running():
                self.lesson.step()
            self.wait(1)
        self.wait(4)


def keys_for(move):
    if isinstance(move, Play):
        return [*"".join(RANKS[rank_of(card)] for card in move.cards), "enter"]
    return ["d"] if isinstance(move, Doubt) else [" "]


@pytest.mark.parametrize("size", [(120, 40), (80, 24), (50, 16)])
def test_each_tip_shows_whole_and_its_keys_win_the_game(size):
    me = Learner()
    while not me.latest.game.result:
        assert me.latest.tip in me.words(*size)
        me.press(*keys_for(me.latest.tip_move))
        me.let_the_bots_move()
    assert "Enter play a real game" in me.watch_until("You win!", *size)
    me.press("enter")
    assert me.sent[-1] == Leave()


def test_it_is_left_without_a_question():
    me = Learner()
    me.press("c-c")
    assert me.sent[-1] == Leave()


@pytest.mark.long
@pytest.mark.parametrize("seed", range(3))
def test_the_screen_takes_any_key_in_it(seed):
    rng = random.Random(seed)
    me = Learner()
    keys = [*string.ascii_lowercase, *string.digits, *" /?!", "enter", "tab", "up", "right"]
    for _ in range(150):
        me.press(*rng.choices(keys + ["escape", "enter", " "] * 5, k=6))
        assert me.text().strip()
        me.let_the_bots_move()
