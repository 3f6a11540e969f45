import math
import random
from statistics import correlation, mean

import pytest

from p2pdoubt.api.characters import BOT_NAMES, CHARACTERS, BotTell, introduction
from p2pdoubt.api.commands import Lift, Say
from p2pdoubt.api.events import Paused
from p2pdoubt.api.limits import LONGEST_SAYING
from p2pdoubt.api.views import Pausing, Player
from p2pdoubt.bots.autopilot import Autopilot
from p2pdoubt.bots.talk import LINES
from p2pdoubt.programs.bot_game import BotGame
from p2pdoubt.rules.cards import is_lie
from p2pdoubt.rules.events import Doubted, Out
from p2pdoubt.rules.house import HouseRules
from p2pdoubt.rules.moves import Doubt, Play
from tests.benchmarks.yardsticks import Caller
from tests.bots.watching import update

# How an attentive player spots each tell, from the counts lifted and the seconds taken.
SIGNS = {
    BotTell.PUTS_BACK: lambda lifts, seconds: lifts != sorted(lifts),
    BotTell.REPICKS: lambda lifts, seconds: lifts.count(0) == 2,
    BotTell.DAWDLES: lambda lifts, seconds: seconds > 2,
    BotTell.SNATCHES: lambda lifts, seconds: seconds < 0.4,
}


class Seated:
    """An autopilot in an open game, and all that the others see it do."""

    def __init__(self, player, level, pace, rng):
        self.pilot = Autopilot(pace, rng)
        self.player, self.level = player, level
        self.now = 0.0
        self.turns = []  # the play, the counts lifted and the seconds taken
        self.remarks = []  # the event, and what it said

    def observe(self, event, view):
        heard = update(view, event, self.player, my_turn=False, may_doubt=False)
        self.pilot.hear(heard, self.level, self.now)
        self.remarks += [(event, command) for _, command in self.wait()]

    def move(self, view):
        *lifts, (seconds, play) = self.ask(view)
        self.turns.append((play, [lift.count for _, lift in lifts], seconds))
        return play

    def doubts(self, view):
        return isinstance(self.ask(view)[-1][1], Doubt)

    def ask(self, view):
        self.pilot.hear(update(view, None, self.player), self.level, self.now)
        return self.wait()

    def wait(self):
        done = []
        while (when := self.pilot.acts_at) < math.inf:
            done.append((when - self.now, self.pilot.take(when)))
        self.now += 5
        return done


def watch(name, level, plays, pace=1.0, bot=True, **rules):
    """Only its turns are watched: it is not asked to doubt, which would cost the most."""
    rng = random.Random(name)
    seated = Seated(Player(name, 0, level if bot else None), level, pace, rng)
    seated.doubts = lambda view: False
    while len(seated.turns) < plays:
        BotGame([seated, Caller(rng), Caller(rng)], HouseRules(**rules)).play_out(0, rng)
    return seated


def lied(play):
    return is_lie(play.cards, play.rank)


def test_each_bot_is_a_character_with_lines_that_fit():
    assert tuple(LINES) == BOT_NAMES
    for name in BOT_NAMES:
        assert CHARACTERS[name].style.value in introduction(Player(name, 0, "easy")).lower()
        assert introduction(Player(name, 0)) == ""
        assert max(map(len, "|".join(LINES[name]).split("|"))) <= LONGEST_SAYING


@pytest.mark.long
@pytest.mark.parametrize("level", ["easy", "normal"])
@pytest.mark.parametrize("name", ["Bolt", "Cog", "Dynamo", "Gizmo"])
def test_a_tell_is_right_about_three_times_in_four(name, level):
    sign = SIGNS[CHARACTERS[name].tell]
    turns = watch(name, level, 300).turns
    assert 0.67 < mean(sign(lifts, s) == lied(play) for play, lifts, s in turns) < 0.83
    assert all(lifts[-1] == len(play.cards) for play, lifts, _ in turns)


@pytest.mark.long
def test_the_experts_lifts_delays_and_words_say_nothing_of_its_cards():
    watched = [
        watch(name, "expert", 750, max_cards=2) for name in ("Bolt", "Cog", "Dynamo", "Gizmo")
    ]
    lies, signs, delays, lifted = [], [], [], []
    for seated in watched:
        sign = SIGNS[CHARACTERS[seated.player.name].tell]
        # The size of a play is public, so only plays of one size are compared.
        for count in (1, 2):
            turns = [turn for turn in seated.turns if len(turn[0].cards) == count]
            usual = mean(lied(play) for play, _, _ in turns)
            lies += [lied(play) - usual for play, _, _ in turns]
            signs += [sign(lifts, seconds) for _, lifts, seconds in turns]
            delays += [seconds for _, _, seconds in turns]
            lifted += [len(lifts) for _, lifts, _ in turns]
        # It speaks seldom, and only of cards that all have seen.
        assert 0 < len(seated.remarks) < len(seated.turns) / 10
        assert all(isinstance(e, Doubted | Out) and isinstance(c, Say) for e, c in seated.remarks)
    for seen in (signs, delays, lifted):
        assert abs(correlation(lies, seen)) < 3 / math.sqrt(len(lies))


def test_at_pace_0_a_bot_only_plays():
    seated = watch("Cog", "normal", 150, pace=0.0)
    assert seated.remarks == []
    assert {(len(lifts), seconds) for _, lifts, seconds in seated.turns} == {(0, 0.0)}


def test_with_tells_off_a_bot_lifts_nothing_and_keeps_an_even_pace():
    turns = watch("Dynamo", "normal", 50, tells=False).turns
    assert all(not lifts and seconds <= 1.5 for _, lifts, seconds in turns)


def test_a_bot_in_a_persons_seat_has_no_tell_and_does_not_talk():
    seated = watch("Cog", "normal", 150, bot=False)
    assert seated.remarks == []
    assert all(lifts == sorted(lifts) for _, lifts, _ in seated.turns)


def test_a_pause_stops_a_bot_in_mid_turn_and_it_goes_on_afterwards():
    rng = random.Random(0)
    table = BotGame([Caller(rng)] * 3, HouseRules())
    table.deal(2, rng)
    seated = Seated(Player("Cog", 0, "normal"), "normal", 1.0, rng)
    pilot, view = seated.pilot, table.view(0)
    pilot.hear(update(view, None, seated.player), "normal", 0.0)
    assert isinstance(pilot.take(pilot.acts_at), Lift)
    pilot.hear(update(view, Paused(True), seated.player, pause=Pausing(0, 99)), "normal", 1.0)
    assert pilot.take(1000.0) is None
    assert isinstance(seated.move(view), Play)
