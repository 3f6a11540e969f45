import random

import pytest

from p2pdoubt.api.events import Update
from p2pdoubt.api.views import TableView
from p2pdoubt.bots.advice import advise
from p2pdoubt.programs.bot_game import BotGame
from p2pdoubt.rules.house import PRESETS
from p2pdoubt.rules.moves import Doubt
from tests.benchmarks.yardsticks import Caller
from tests.bots.test_bots import facing_claim
from tests.bots.watching import update
from tests.random_games import RandomPlayer


class Advised:
    """Does as it is advised."""

    def __init__(self):
        self.updates = []
        self.reasons = []

    def observe(self, event, view):
        self.updates.append(update(view, event))

    def move(self, view):
        advice = advise(self.updates)
        self.reasons.append(advice.why)
        return advice.move

    def doubts(self, view):
        return isinstance(self.move(view), Doubt)


@pytest.mark.long
@pytest.mark.parametrize("preset", ["doubt", "cheat", "bluff"])
def test_advice_is_legal_and_has_a_reason_that_fits_a_line(preset):
    rng, person = random.Random(1), Advised()
    table = BotGame([person, RandomPlayer(rng), RandomPlayer(rng)], PRESETS[preset].applied())
    assert table.play_out(0, rng).winners == (0,)
    assert len(set(person.reasons)) > 3
    assert all(why.endswith(".") and len(why) <= 78 for why in person.reasons)


def test_advice_names_the_proof_and_the_danger():
    plain_lie = facing_claim("AS AH AD 2S 5H 9D 9C JS QS KH", count=3, claimant_has=5)
    assert advise([update(plain_lie)]).why == "Your own cards prove that it is a lie."
    last = advise([update(facing_claim("2S 5H 9D", count=2, claimant_has=2))])
    assert (last.move, last.why) == (Doubt(1), "Unless somebody doubts it, P0 is out.")


def test_there_is_no_advice_with_nothing_to_decide():
    rng = random.Random(0)
    table = BotGame([Caller(rng)] * 3, PRESETS["doubt"].applied())
    table.deal(0, rng)
    assert advise([]) is advise([Update(TableView())]) is advise([update(table.view(0))]) is None
