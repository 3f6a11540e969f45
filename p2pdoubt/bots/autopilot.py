"""Bots at a real table. A bot hears the same updates as a person, and takes a human time."""

import math
import random
from dataclasses import replace

from p2pdoubt.api.characters import Character, Style, character_of
from p2pdoubt.api.commands import Command, PlayAhead, Say, WaveOn
from p2pdoubt.api.events import Refused, Started, TimeUp, Update
from p2pdoubt.api.timing import DEALING_S, shuffling_s, turning_times
from p2pdoubt.api.views import GameView
from p2pdoubt.bots import body_language, make_bot
from p2pdoubt.bots.bot import Bot
from p2pdoubt.bots.talk import Banter
from p2pdoubt.rules.cards import is_lie
from p2pdoubt.rules.events import Dealt, Doubted, GameEvent, Played, Removed
from p2pdoubt.rules.game import Game
from p2pdoubt.rules.house import NO_CLOCK_S
from p2pdoubt.rules.moves import Doubt, Pass, Play, SeatView

_STAND_IN = "normal"
_PACES_TO_READ = 1.5  # the deal, or a doubt
_BETWEEN_SAYINGS_S = 30.0

# Commands, each with its time.
Script = list[tuple[float, Command]]


class Autopilot:
    """One seat. A person's seat has one too, which watches until it is needed."""

    def __init__(self, pace: float, rng: random.Random) -> None:
        self._pace = pace
        self._rng = rng
        self._level = ""
        self._bot: Bot | None = None
        self._character: Character | None = None
        self._banter: Banter | None = None
        self._script: Script = []  # ends in the move that is owed
        self._sayings: Script = []
        self._answering = False  # the script answers a claim
        self._quiet_until = 0.0
        self._silent_until = 0.0
        self._claim_ends_at = 0.0  # while the script waits out a claim, to play after it

    @property
    def acts_at(self) -> float:
        return min((when for when, _ in self._script + self._sayings), default=math.inf)

    def hear(self, update: Update, level: str | None, now: float) -> None:
        """`level` is None while a person plays the seat."""
        game = update.view.game
        event = update.event
        view = game.seat_view if game else None
        if game is None or view is None or isinstance(event, Refused):
            return
        if self._bot is None or isinstance(event, Started) or (level or _STAND_IN) != self._level:
            self._level = level or _STAND_IN
            self._sayings = []
            self._character = character_of(game.players[view.seat])
            name = game.players[view.seat].name
            self._banter = Banter(name, view.seat, self._rng) if self._character else None
            style = self._character.style if self._character else Style.PLAIN
            self._bot = make_bot(self._level, self._rng, style)
        if isinstance(event, GameEvent):
            self._bot.observe(event, view)
            if not update.past:
                self._react(event, now + _showing_s(event, view.game) if self._pace else now)
        owes = (game.my_turn or game.may_doubt) and not update.past and not game.pause
        answered = self._answering and not game.may_doubt
        if not owes or answered or level is None or isinstance(event, Played | Removed):
            self._script = []
        if owes and isinstance(event, TimeUp):
            self._script = [(now, self._bot.move(view))]
            self._answering = False
        elif owes and level and not self._script:
            # Times count from before the decision and cover it, so its length does not show.
            self._answering = game.may_doubt
            write = self._answer if game.may_doubt else self._turn
            self._claim_ends_at = 0.0
            self._script = write(self._bot, view, now)
        if now < self._claim_ends_at and _have_the_others_let_go(game):
            self._stop_waiting(now)

    def take(self, now: float) -> Command | None:
        for script in (self._sayings, self._script):
            if script and script[0][0] <= now:
                return script.pop(0)[1]
        return None

    def _react(self, event: GameEvent, now: float) -> None:
        if isinstance(event, Doubted | Dealt):
            self._quiet_until = now + _PACES_TO_READ * self._pace
        may_talk = self._pace and now >= self._silent_until
        if may_talk and self._banter and (line := self._banter.answer(event)):
            self._sayings.append((now + self._pace, Say(line)))
            self._silent_until = now + _BETWEEN_SAYINGS_S

    def _answer(self, bot: Bot, view: SeatView, now: float) -> Script:
        in_time = view.game.rules.doubt_time * self._rng.uniform(0.5, 0.9)
        when = now + min(self._pace * body_language.thinking(None, self._rng), in_time)
        if bot.doubts(view):
            return [(when, Doubt(view.game.plays))]
        if self._pace and _plays_after_a_clock(view):
            return [(when, WaveOn(view.game.plays)), *self._play_after_the_claim(bot, view, now)]
        return [(when, Pass(view.game.plays))]

    def _play_after_the_claim(self, bot: Bot, view: SeatView, now: float) -> Script:
        """As a person does, it keeps its call back while it picks, so others may still doubt."""
        self._claim_ends_at = now + view.game.rules.doubt_time
        settled = replace(view, game=view.game.call(()))
        *lifts, (when, move) = self._turn(bot, settled, self._claim_ends_at)
        if isinstance(move, Play):
            return [*lifts, (when, PlayAhead(move))]
        return [(self._claim_ends_at, Pass(view.game.plays))]

    def _stop_waiting(self, now: float) -> None:
        saved_s = self._claim_ends_at - now
        self._claim_ends_at = 0.0
        self._script = [(when - saved_s, step) for when, step in self._script]

    def _turn(self, bot: Bot, view: SeatView, now: float) -> Script:
        move = bot.move(view)
        tell = None
        steps: list[Command] = [move]
        if (
            isinstance(move, Play)
            and move.rank is not None
            and self._pace
            and view.game.rules.tells
        ):
            lying = is_lie(move.cards, move.rank)
            if self._character and body_language.shows_tell(self._level, lying, self._rng):
                tell = self._character.tell
            steps = [*body_language.lifts(len(move.cards), tell), move]
        start = max(now, self._quiet_until)
        seconds = self._pace * body_language.thinking(tell, self._rng)
        return [(start + seconds * n / len(steps), step) for n, step in enumerate(steps, start=1)]


def _plays_after_a_clock(view: SeatView) -> bool:
    """Whether this seat plays next, after an ordinary claim whose clock will run out."""
    game = view.game
    if game.turn != view.seat or game.rules.doubt_time == NO_CLOCK_S:
        return False
    is_a_last_play = game.claim is not None and game.counts[game.claim.seat] == 0
    return not (is_a_last_play or game.claim_would_end_game)


def _have_the_others_let_go(view: GameView) -> bool:
    return {*view.passed, *view.waved_on, view.me}.issuperset(view.game.callers)


def _showing_s(event: GameEvent, game: Game) -> float:
    """How long the screens take to show it."""
    if isinstance(event, Doubted):
        return turning_times(event, game)[-1]
    return shuffling_s(game.seats) + DEALING_S if isinstance(event, Dealt) else 0.0


class Autopilots:
    """The autopilots of one laptop, by seat."""

    def __init__(self, pace: float, rng: random.Random) -> None:
        self._pace = pace
        self._rng = rng
        self._pilots: dict[int, Autopilot] = {}

    @property
    def deadline(self) -> float:
        return min((pilot.acts_at for pilot in self._pilots.values()), default=math.inf)

    def hear(self, update: Update, level: str | None, now: float) -> None:
        """`level` is None while a person plays that view's seat."""
        seat = update.view.game.me if update.view.game else None
        if seat is not None:
            if seat not in self._pilots:
                self._pilots[seat] = Autopilot(self._pace, self._rng)
            self._pilots[seat].hear(update, level, now)

    def take(self, now: float) -> tuple[int, Command] | None:
        for seat, pilot in self._pilots.items():
            if command := pilot.take(now):
                return seat, command
        return None
