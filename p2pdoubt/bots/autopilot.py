"""Bots at a real table. A bot hears the same updates as a person, and takes a human time.

A bot decides as soon as a move is owed, and writes a script: the commands that lead up to the move,
each with the time at which to send it. The script is thrown away if the table moves on first. The
pace is the seconds that a bot takes to think, and at a pace of 0 nothing is acted out.
"""

import math
import random
from dataclasses import replace

from p2pdoubt.api.characters import Character, Style, character_of
from p2pdoubt.api.commands import Command, PlayAhead, Say, WaveOn
from p2pdoubt.api.events import Refused, Started, TimeUp, Update
from p2pdoubt.api.timing import DEALING_S, shuffling_s, turning_times
from p2pdoubt.api.views import GameView, Player
from p2pdoubt.bots import body_language, make_bot
from p2pdoubt.bots.bot import Bot
from p2pdoubt.bots.talk import Banter
from p2pdoubt.rules.cards import is_lie
from p2pdoubt.rules.events import Dealt, Doubted, GameEvent, Played, Removed
from p2pdoubt.rules.game import Game
from p2pdoubt.rules.house import NO_CLOCK_S
from p2pdoubt.rules.moves import Doubt, Pass, Play, SeatView

_STAND_IN = "normal"  # the level of the bot that watches a person's seat
_PACES_TO_READ = 1.5  # how long a bot leaves people to take in the deal, or a doubt
_BETWEEN_SAYINGS_S = 30.0

# A script is a list of commands, each with the time at which it is to be sent.
Script = list[tuple[float, Command]]


class Autopilot:
    """The bot of one seat. A person's seat has one too, which watches until it is needed."""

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
        self._no_turn_until = 0.0  # no turn is begun before this
        self._no_talk_until = 0.0  # nothing is said before this
        self._claim_ends_at = 0.0  # while the script waits out a claim, to play after it

    @property
    def acts_at(self) -> float:
        return min((when for when, _ in self._script + self._sayings), default=math.inf)

    def hear(self, update: Update, level: str | None, now: float) -> None:
        """Follows an update, and plans any move that is owed.

        `level` is None while a person plays the seat.
        """
        game = update.view.game
        event = update.event
        view = game.seat_view if game else None
        if game is None or view is None or isinstance(event, Refused):
            return
        wanted_level = level or _STAND_IN
        if self._bot is None or isinstance(event, Started) or wanted_level != self._level:
            self._bot = self._begin_afresh(wanted_level, game.players[view.seat], view.seat)
        if isinstance(event, GameEvent):
            self._bot.observe(event, view)
            if not update.past:
                shown_at = now + _showing_s(event, view.game) if self._pace else now
                self._react(event, shown_at)

        owes_a_move = (game.my_turn or game.may_doubt) and not update.past and not game.pause
        has_answered = self._answering and not game.may_doubt
        has_table_moved_on = has_answered or isinstance(event, Played | Removed)
        if not owes_a_move or has_table_moved_on or level is None:
            self._script = []
        if owes_a_move and isinstance(event, TimeUp):
            self._script = [(now, self._bot.move(view))]
            self._answering = False
        elif owes_a_move and level and not self._script:
            # Times count from before the decision and cover it, so its length does not show.
            self._answering = game.may_doubt
            self._claim_ends_at = 0.0
            if game.may_doubt:
                self._script = self._answer(self._bot, view, now)
            else:
                self._script = self._turn(self._bot, view, now)
        if now < self._claim_ends_at and _have_the_others_let_go(game):
            self._stop_waiting(now)

    def take(self, now: float) -> Command | None:
        """Gives one command whose time has come, if there is one."""
        for script in (self._sayings, self._script):
            if script and script[0][0] <= now:
                return script.pop(0)[1]
        return None

    def _begin_afresh(self, level: str, player: Player, seat: int) -> Bot:
        """Takes on the player's character, and gives a new bot of this level."""
        self._level = level
        self._sayings = []
        self._character = character_of(player)
        if self._character is None:
            self._banter = None
            return make_bot(level, self._rng, Style.PLAIN)
        self._banter = Banter(player.name, seat, self._rng)
        return make_bot(level, self._rng, self._character.style)

    def _react(self, event: GameEvent, now: float) -> None:
        """Leaves people time to take the event in, and perhaps remarks on it."""
        if isinstance(event, Doubted | Dealt):
            self._no_turn_until = now + _PACES_TO_READ * self._pace
        may_talk = self._pace and now >= self._no_talk_until
        if may_talk and self._banter and (line := self._banter.answer(event)):
            self._sayings.append((now + self._pace, Say(line)))
            self._no_talk_until = now + _BETWEEN_SAYINGS_S

    def _answer(self, bot: Bot, view: SeatView, now: float) -> Script:
        """Writes the script that doubts the latest play, or lets it go."""
        in_time = view.game.rules.doubt_time * self._rng.uniform(0.5, 0.9)
        when = now + min(self._pace * body_language.thinking(None, self._rng), in_time)
        if bot.doubts(view):
            return [(when, Doubt(view.game.plays))]
        if self._pace and _plays_after_a_clock(view):
            return [(when, WaveOn(view.game.plays)), *self._play_after_the_claim(bot, view, now)]
        return [(when, Pass(view.game.plays))]

    def _play_after_the_claim(self, bot: Bot, view: SeatView, now: float) -> Script:
        """Writes the script for the turn that follows a claim, to start when its clock runs out.

        As a person does, the bot keeps its call back while it picks, so others may still doubt.
        """
        self._claim_ends_at = now + view.game.rules.doubt_time
        settled = replace(view, game=view.game.call(()))
        *lifts, (when, move) = self._turn(bot, settled, self._claim_ends_at)
        if isinstance(move, Play):
            return [*lifts, (when, PlayAhead(move))]
        return [(self._claim_ends_at, Pass(view.game.plays))]

    def _stop_waiting(self, now: float) -> None:
        """Brings the script forward, since nobody needs the rest of the claim's clock."""
        saved_s = self._claim_ends_at - now
        self._claim_ends_at = 0.0
        self._script = [(when - saved_s, step) for when, step in self._script]

    def _turn(self, bot: Bot, view: SeatView, now: float) -> Script:
        """Writes the script for a turn: any lifting of cards, and then the move."""
        move = bot.move(view)
        tell = None
        steps: list[Command] = [move]
        shows_body_language = self._pace and view.game.rules.tells
        if shows_body_language and isinstance(move, Play) and move.rank is not None:
            lying = is_lie(move.cards, move.rank)
            if self._character and body_language.shows_tell(self._level, lying, self._rng):
                tell = self._character.tell
            steps = [*body_language.lifts(len(move.cards), tell), move]
        start = max(now, self._no_turn_until)
        seconds = self._pace * body_language.thinking(tell, self._rng)
        return [
            (start + seconds * place / len(steps), step)
            for place, step in enumerate(steps, start=1)
        ]


def _plays_after_a_clock(view: SeatView) -> bool:
    """Whether this seat plays next, after an ordinary claim whose clock will run out."""
    game = view.game
    if game.turn != view.seat or game.rules.doubt_time == NO_CLOCK_S:
        return False
    return not (game.claim_empties_hand or game.claim_would_end_game)


def _have_the_others_let_go(view: GameView) -> bool:
    return {*view.passed, *view.waved_on, view.me}.issuperset(view.game.callers)


def _showing_s(event: GameEvent, game: Game) -> float:
    """Gives the time that the screens take to show an event."""
    if isinstance(event, Doubted):
        return turning_times(event, game)[-1]
    if isinstance(event, Dealt):
        return shuffling_s(game.seats) + DEALING_S
    return 0.0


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
        """Hands an update to its seat's autopilot. `level` is None while a person plays there."""
        seat = update.view.game.me if update.view.game else None
        if seat is not None:
            if seat not in self._pilots:
                self._pilots[seat] = Autopilot(self._pace, self._rng)
            self._pilots[seat].hear(update, level, now)

    def take(self, now: float) -> tuple[int, Command] | None:
        """Gives one command whose time has come, with its seat, if there is one."""
        for seat, pilot in self._pilots.items():
            if command := pilot.take(now):
                return seat, command
        return None
