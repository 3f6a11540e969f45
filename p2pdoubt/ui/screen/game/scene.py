"""One game as this screen knows it: the latest view, and what is remembered between views."""

from dataclasses import dataclass

from p2pdoubt.api.events import Ended, HandedBack, Refused, TimeUp, Update
from p2pdoubt.api.views import GameView
from p2pdoubt.rules.events import Doubted, DoubtRaised, Played
from p2pdoubt.ui.screen.game.picks import Picks
from p2pdoubt.ui.screen.toolkit.art import card_text
from p2pdoubt.ui.screen.toolkit.text import short_names
from p2pdoubt.ui.words.narration import LogLine, narrate
from p2pdoubt.ui.words.voice import Voice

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
    notes_before: int
    counts_before: tuple[int, ...]


class Scene:
    def __init__(self, view: GameView) -> None:
        self.view = view
        self.voice = _voice(view)
        self.picks = Picks()
        self.log: list[LogLine] = []
        self.hidden = False
        self.bot_plays = False
        self.claim_at = LONG_AGO
        self.answered = 0  # the latest play that I have answered by a key
        self.results_at = LONG_AGO
        self.coach_turn = False
        self.coach_doubt = False
        self.late: tuple[int, ...] = ()
        self._reveal: Reveal | None = None

    @property
    def may_doubt(self) -> bool:
        asked = self.view.may_doubt and self.view.game.claim is not None and not self.bot_plays
        return asked and self.answered != self.view.game.plays

    def notes(self, now: float) -> list[LogLine]:
        turning = self._turning(now)
        told = self.log[: turning.notes_before] if turning else self.log
        return [note for note in told if not (note.private and self.hidden)]

    def counts(self, now: float) -> tuple[int, ...]:
        turning = self._turning(now)
        return turning.counts_before if turning else self.view.game.counts

    def _turning(self, now: float) -> Reveal | None:
        """While the cards turn over, neither the log nor a count gives the verdict away."""
        shown = self._reveal
        return shown if shown and now < shown.at + TURN_OVER_S else None

    def reveal(self, now: float) -> Reveal | None:
        """The latest doubt stays through the next play, and always long enough to be read."""
        shown = self._reveal
        if shown is None or self.view.game.plays <= shown.event.play + 1:
            return shown
        return shown if now < shown.at + _REVEAL_S else None

    def follow(self, view: GameView, update: Update, now: float) -> None:
        notes_before, counts_before = len(self.log), self.view.game.counts
        self.view, self.voice, self.bot_plays = view, _voice(view), update.view.bot_plays
        self.log.extend(narrate(update.event, view.game, self.voice))
        now = LONG_AGO if update.past else now
        picks = self.picks
        match update.event:
            case Played(seat=seat):
                self.claim_at, self.late = now, ()
                if seat == view.me:
                    picks.sent = None
            case DoubtRaised(late=late):
                self.late = late
            case Doubted() as doubted:
                self._reveal = Reveal(doubted, self.late, now, notes_before, counts_before)
            case HandedBack():
                picks.take_back()
            case Refused() if view.waiting_play is None:
                picks.take_back()
                self.answered = 0
            case TimeUp():
                picks.cards, picks.naming = [], False
            case Ended():
                doubted_last = self._reveal and self._reveal.event.play == view.game.plays
                self.results_at = now + (_LAST_LOOK_AT_A_DOUBT_S if doubted_last else _LAST_LOOK_S)
        if self.bot_plays:
            picks.cards = []
        picks.hold(view.hand, view.game.rules.most_cards)
        picks.naming = picks.naming and view.my_turn


def _voice(view: GameView) -> Voice:
    names = short_names([person.name for person in view.players], _NAME_CELLS)
    return Voice(names, view.me, card_text)
