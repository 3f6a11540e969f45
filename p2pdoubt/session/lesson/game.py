"""Plays the lesson. It tells the learner what a real table would."""

from collections.abc import Sequence
from dataclasses import astuple, replace

from p2pdoubt.api.commands import (
    AlwaysOpen,
    AskMoreTime,
    Command,
    Lift,
    OpenCards,
    PlayAhead,
    Say,
    TakeBack,
)
from p2pdoubt.api.events import Ended, Event, Refused, Said, Started, Update, YourTurn
from p2pdoubt.api.limits import LONGEST_SAYING
from p2pdoubt.api.ports import Listener
from p2pdoubt.api.views import Ending, GameView, PlayFact, Result, Stage, TableView
from p2pdoubt.rules.cards import IllegalMove
from p2pdoubt.rules.events import Doubted, GameEvent, Played
from p2pdoubt.rules.face_up import FaceUpGame
from p2pdoubt.rules.game import Phase
from p2pdoubt.rules.moves import Doubt, Pass, Play, SeatView, Skip
from p2pdoubt.rules.names import clean_name
from p2pdoubt.session.lesson import script, tips
from p2pdoubt.session.lesson.script import ME, PLAYERS, Learned

_STAGES = {
    Phase.DEAL: Stage.DEAL,
    Phase.PLAY: Stage.PLAY,
    Phase.CALL: Stage.CALL,
    Phase.SHOW: Stage.SHOW,
    Phase.PICKUP: Stage.HAND_OVER,
    Phase.OVER: Stage.OVER,
}


class Lesson(FaceUpGame):
    """A table with no network and no proofs, at which the learner plays two scripted bots."""

    def __init__(self, listener: Listener) -> None:
        super().__init__(script.RULES, script.HANDS)
        self._listener = listener
        self._plays: list[PlayFact] = []
        self._result: Result | None = None
        self._tell(Started())
        self.advance(self.game.deal(script.DEALER))

    @property
    def waits(self) -> bool:
        """Whether nothing happens until the learner acts."""
        return self._my_turn or ME in self.game.callers or self.game.phase is Phase.OVER

    @property
    def _my_turn(self) -> bool:
        return self.game.phase is Phase.PLAY and self.game.turn == ME

    def step(self) -> None:
        """Makes the bots' next move."""
        game = self.game
        learned = Learned.from_plays(self._plays)
        if game.phase is Phase.PLAY and game.rank is not None:
            cards = script.bot_plays(self.view(game.turn), game.rank, self.hands[ME], learned)
            self.take_turn(game.turn, Play(cards))
        elif game.phase is Phase.CALL:
            doubt = script.bots_doubt(self._plays[-1], learned, last_cards=not self.hands[ME])
            self.advance(game.call(game.callers[:1] if doubt else ()))
        else:
            self.settle()

    def obey(self, command: Command) -> None:
        try:
            self._obey(command)
        except IllegalMove as refusal:
            self._tell(Refused(str(refusal)))

    def _obey(self, command: Command) -> None:
        game = self.game
        is_open = ME in game.callers
        match command:
            case Play():
                self.take_turn(ME, command)
            case PlayAhead(play):
                # The play is checked first, since a refused command must change nothing.
                settled = game.call(()) if is_open else game
                SeatView(ME, settled, self.hands[ME]).after(play)
                self._obey(Pass(game.plays))
                self.take_turn(ME, play)
            case Doubt(play) | Pass(play) if is_open and play == game.plays:
                self.advance(game.call([ME] if isinstance(command, Doubt) else ()))
            case Doubt():
                raise IllegalMove("There is no play for you to doubt.")
            case Say(text):
                self._tell(Said(ME, PLAYERS[ME].name, clean_name(text, LONGEST_SAYING), mine=True))
            case Skip():
                self.view(ME).after(command)  # The lesson has no skipping, so this refuses it.
            case Pass() | TakeBack() | Lift() | OpenCards() | AlwaysOpen() | AskMoreTime():
                pass
            case _:
                raise IllegalMove("That is for a real table. This is only the lesson.")

    def tell(self, events: Sequence[GameEvent]) -> None:
        game = self.game
        for event in events:
            if isinstance(event, Played):
                self._plays.append(PlayFact(*astuple(self.pile[-1])))
            elif isinstance(event, Doubted):
                self._plays[-1] = replace(self._plays[-1], doubter=event.by, pile=event.pile)
            self._tell(self.as_seen_by(ME, event))
        if self._my_turn:
            self._tell(YourTurn())
        elif game.phase is Phase.OVER:
            plays = tuple(self._plays)
            self._result = Result(
                Ending.FINISHED, game.places, "", game.winners, plays, opened=game.remaining
            )
            self._tell(Ended())

    def _tell(self, event: Event) -> None:
        game = self.game
        may_doubt = ME in self.game.callers
        waiting_for: tuple[int, ...] = ()
        if may_doubt:
            waiting_for = (ME,)
        elif game.phase is Phase.PLAY:
            waiting_for = (game.turn,)
        view = GameView(
            "The lesson",
            1,
            PLAYERS,
            ME,
            game,
            self.hands[ME] if game.phase is not Phase.DEAL else (),
            dealer=script.DEALER,
            stage=_STAGES[game.phase],
            progress=1.0,
            waiting_for=waiting_for,
            may_doubt=may_doubt,
            my_turn=self._my_turn,
            result=self._result,
            no_resigning="Nobody resigns in the lesson, but you may leave at any time.",
        )
        tip, move = tips.tip(view, self._plays)
        self._listener(Update(TableView(game=view, practice=True, tip=tip, tip_move=move), event))
