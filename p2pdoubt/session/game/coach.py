"""Help with the game: a newcomer's first hints, the lesson's tips, and the expert's advice."""

from p2pdoubt.api.events import Update
from p2pdoubt.api.views import GameView
from p2pdoubt.rules.cards import IllegalMove
from p2pdoubt.rules.events import GameEvent
from p2pdoubt.rules.moves import Doubt, Move, Pass, Play
from p2pdoubt.session import intents as do
from p2pdoubt.session.context import Context
from p2pdoubt.session.state import Hint
from p2pdoubt.session.words import table_status


class Coach:
    """Chooses the help that I am given in one game."""

    def __init__(self, context: Context) -> None:
        self._untaught: set[type[do.Intent]] = set()
        if not context.profile.preferences.coached:
            self._untaught = {do.Doubt, do.Play}
        self._context = context
        self._advice = Hint()
        self._updates: list[Update] = []  # the game so far, for the expert to read
        if context.view.is_lesson and not context.profile.preferences.taught:
            context.remember(taught=True)

    @property
    def to_teach(self) -> set[type[do.Intent]]:
        """The moves that a newcomer has yet to make, and so is still given a hint about."""
        return set() if self._context.view.is_lesson else self._untaught

    @property
    def why_no_advice(self) -> str:
        in_practice = self._context.view.practice and not self._context.view.is_lesson
        return "" if in_practice else "The expert gives advice only in practice."

    def follow(self, update: Update) -> None:
        if not self.why_no_advice:
            self._updates.append(update)
        if isinstance(update.event, GameEvent):
            self._advice = Hint()

    def learned(self, topic: type[do.Intent]) -> None:
        """Notes that I have made this move. Once I have made both, the hints end for good."""
        if self.to_teach == {topic}:
            self._context.remember(coached=True)
        self.to_teach.discard(topic)

    def advise(self, view: GameView) -> None:
        """Makes the expert's move my tip, or raises IllegalMove if there is no advice to give."""
        if self.why_no_advice:
            raise IllegalMove(self.why_no_advice)
        advice = self._context.profile.advise(self._updates)
        if advice is None:
            raise IllegalMove("You have nothing to decide just now.")
        self._advice = Hint(table_status.advice_text(advice, view.game, self._context.voice(view)))

    def tip(self, *, hand_hidden: bool) -> Hint:
        if self._advice.text and not hand_hidden:
            return self._advice
        return _suggesting(self._context.view.tip, self._context.view.tip_move)


def _suggesting(text: str, move: Move | None) -> Hint:
    match move:
        case Play(cards):
            return Hint(text, suggests=do.Play(), cards=cards)
        case Doubt():
            return Hint(text, suggests=do.Doubt())
        case Pass():
            return Hint(text, suggests=do.LetGo())
    return Hint(text)
