"""One game as this screen knows it: the latest view, and what is remembered between views."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from p2pdoubt.api.commands import Command
from p2pdoubt.api.events import Ended, HandedBack, Refused, TimeUp, Update
from p2pdoubt.api.views import GameView, TableView
from p2pdoubt.rules.events import Cleared, Doubted, DoubtRaised, PickedUp, Played
from p2pdoubt.rules.game import Phase
from p2pdoubt.session.controls import Controls
from p2pdoubt.session.tracking import Tracker
from p2pdoubt.session.words.narration import LogLine, narrate
from p2pdoubt.session.words.voice import Voice
from p2pdoubt.terminal.screen.chat import Chat
from p2pdoubt.terminal.screen.game.coach import Coach
from p2pdoubt.terminal.screen.game.lifts import Lifts
from p2pdoubt.terminal.screen.game.picks import Picks
from p2pdoubt.terminal.screen.toolkit.art import card_text
from p2pdoubt.terminal.screen.toolkit.text import short_names

LONG_AGO = float("-inf")
TURN_OVER_S = 0.45  # for all the cards of a play
_NAME_CELLS = 14
_REVEAL_S = 6
_LAST_LOOK_S = 1.0
_LAST_LOOK_AT_A_DOUBT_S = 3.5


@dataclass(frozen=True)
class Reveal:
    event: Doubted
    late: tuple[int, ...]
    at: float
    taken: int | None = None  # cards, once they have moved


class Scene:
    """A replay gives only the view: it sends nothing, and nobody talks in it."""

    def __init__(
        self,
        view: GameView,
        send: Callable[[Command], None] = lambda _: None,
        chat: Chat | None = None,
        coach: Coach | None = None,
    ) -> None:
        self.view = view
        self.table = TableView(game=view)
        self.voice = _voice(view)
        self.controls = Controls(view, send)
        self.chat = chat or Chat(send)
        self.coach = coach or Coach()
        self.picks = Picks()
        self.lifts = Lifts(send)
        self.tracker = Tracker()
        self.hand_hidden = False
        self.keeping_track = False
        self.cleared = 0  # cards that have just left the game, since all passed
        self.results_at = LONG_AGO
        self._log: list[LogLine] = []
        self._late: tuple[int, ...] = ()
        self._reveal: Reveal | None = None

    @property
    def log(self) -> list[LogLine]:
        return [line for line in self._log if not (line.private and self.hand_hidden)]

    def reveal(self, now: float) -> Reveal | None:
        """The latest doubt stays through the next play, and always long enough to be read."""
        shown = self._reveal
        if shown is None or self.view.game.plays <= shown.event.play + 1:
            return shown
        return shown if now < shown.at + _REVEAL_S else None

    def toggle_hand(self) -> None:
        self.hand_hidden = not self.hand_hidden

    def toggle_tracking(self) -> None:
        self.keeping_track = not self.keeping_track

    def end_last_look(self) -> None:
        self.results_at = LONG_AGO

    def turn_over(self, doubted: Doubted, now: float) -> None:
        """The cards begin to turn, and all else stays as it was before they were shown."""
        self._reveal = Reveal(doubted, self._late, now)

    def show_lifted(self) -> None:
        if self.view.game.rules.tells and self.controls.may_play:
            self.lifts.show(len(self.picks.raised))

    def follow(self, view: GameView, update: Update, now: float) -> None:
        # With nobody else at the table, there is no other screen to compare the words with.
        self.view = replace(view, words="") if update.view.practice else view
        self.table, self.voice = update.view, _voice(view)
        self.controls.follow(update, now)
        now = LONG_AGO if update.past else now
        self._log.extend(narrate(update.event, view.game, self.voice))
        self.tracker.follow(update.event)
        self.lifts.follow(update.event, view.game, now)
        self.coach.follow(update)
        self._follow_felt(update, now)
        self._follow_picks(update)
        self.show_lifted()

    def _follow_felt(self, update: Update, now: float) -> None:
        game, reveal = self.view.game, self._reveal
        match update.event:
            case Played():
                self._late, self.cleared = (), 0
            case DoubtRaised(late=late):
                self._late = late
            case Doubted() as doubted:
                turned = reveal is not None and reveal.event == doubted
                taken = None if game.phase is Phase.PICKUP and doubted.pile else doubted.pile
                self._reveal = Reveal(doubted, self._late, now - turned * TURN_OVER_S, taken)
            case PickedUp(count=count) if reveal:
                self._reveal = replace(reveal, taken=count)
            case Cleared(count):
                self.cleared, self._reveal = count, None
            case Ended():
                doubted_last = reveal and reveal.event.play == game.plays
                self.results_at = now + (_LAST_LOOK_AT_A_DOUBT_S if doubted_last else _LAST_LOOK_S)

    def _follow_picks(self, update: Update) -> None:
        view, picks = self.view, self.picks
        match update.event:
            case Played(seat=seat) if seat == view.me:
                picks.played()
            case HandedBack():
                picks.take_back()
            case Refused() if view.waiting_play is None:
                picks.take_back()
            case TimeUp():
                picks.clear()
        if self.controls.bot_plays:
            picks.clear()
        picks.hold(view.hand, view.game.rules.most_cards)
        if not self.controls.may_play or view.game.rank is not None:
            picks.name(None)


def _voice(view: GameView) -> Voice:
    names = short_names([player.name for player in view.players], _NAME_CELLS)
    return Voice(names, view.me, card_text)
