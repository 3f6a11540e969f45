"""Plays the lesson. It holds every card, and tells the learner what a real table would."""

from dataclasses import replace

from p2pdoubt.api.commands import (
    LONGEST_SAYING,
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
from p2pdoubt.api.ports import Listener
from p2pdoubt.api.views import Ending, GameView, PlayFact, Result, Stage, TableView
from p2pdoubt.rules.cards import IllegalMove, without
from p2pdoubt.rules.events import Doubted, PickedUp, Played
from p2pdoubt.rules.game import Game, Phase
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


class Lesson:
    def __init__(self, listener: Listener) -> None:
        self._listener = listener
        self._hands = list(script.HANDS)
        self._plays: list[PlayFact] = []
        self._game = Game.new(script.RULES, len(PLAYERS))
        self._result: Result | None = None
        self._tell(Started())
        self._advance(self._game.deal(script.DEALER))

    @property
    def waits(self) -> bool:
        """Whether nothing happens until the learner acts."""
        return self._my_turn or ME in self._game.callers or self._game.phase is Phase.OVER

    @property
    def _my_turn(self) -> bool:
        return self._game.phase is Phase.PLAY and self._game.turn == ME

    def step(self) -> None:
        """The bots' next move."""
        game, learned = self._game, Learned.from_plays(self._plays)
        if game.phase is Phase.PLAY and game.rank is not None:
            cards = script.bot_plays(self._seat(game.turn), game.rank, self._hands[ME], learned)
            self._play(game.turn, Play(cards))
        elif game.phase is Phase.CALL:
            doubt = script.bots_doubt(self._plays[-1], learned, last_cards=not self._hands[ME])
            self._advance(game.call(game.callers[:1] if doubt else ()))
        elif game.phase is Phase.SHOW:
            self._show()

    def obey(self, command: Command) -> None:
        try:
            self._obey(command)
        except IllegalMove as refusal:
            self._tell(Refused(str(refusal)))

    def _obey(self, command: Command) -> None:
        game = self._game
        is_open = ME in game.callers
        match command:
            case Play():
                self._play(ME, command)
            case PlayAhead(play):
                # Checked first, since a refused command must change nothing.
                SeatView(ME, game.call(()) if is_open else game, self._hands[ME]).after(play)
                self._obey(Pass(game.plays))
                self._play(ME, play)
            case Doubt(play) | Pass(play) if is_open and play == game.plays:
                self._advance(game.call([ME] if isinstance(command, Doubt) else ()))
            case Doubt():
                raise IllegalMove("There is no play for you to doubt.")
            case Say(text):
                self._tell(Said(ME, PLAYERS[ME].name, clean_name(text, LONGEST_SAYING), mine=True))
            case Skip():
                self._seat(ME).after(command)
            case Pass() | TakeBack() | Lift() | OpenCards() | AlwaysOpen() | AskMoreTime():
                pass
            case _:
                raise IllegalMove("That is for a real table. This is only the lesson.")

    def _play(self, seat: int, play: Play) -> None:
        game = self._seat(seat).after(play)
        made = game.pile[-1]
        self._hands[seat] = without(self._hands[seat], play.cards)
        cards = tuple(sorted(play.cards))
        self._plays.append(PlayFact(made.play, seat, made.rank, made.count, cards))
        self._advance(game)

    def _show(self) -> None:
        pile, shown = self._game.pile, self._game.show(self._plays[-1].cards or ())
        [doubt] = (event for event in shown.events if isinstance(event, Doubted))
        self._plays[-1] = replace(self._plays[-1], doubter=doubt.by, pile=doubt.pile)
        self._advance(shown)
        if shown.phase is Phase.PICKUP:
            taken = tuple(map(self._with_cards, pile))
            cards = (card for play in taken for card in play.cards or ())
            self._hands[doubt.picker] = tuple(sorted((*self._hands[doubt.picker], *cards)))
            event = PickedUp(doubt.picker, doubt.pile, taken if doubt.picker == ME else None)
            self._advance(replace(shown.pick_up(), events=(event,)))

    def _advance(self, game: Game) -> None:
        self._game = game
        for event in game.events:
            mine = isinstance(event, Played) and event.seat == ME
            self._tell(self._with_cards(game.pile[-1]) if mine else event)
        if self._my_turn:
            self._tell(YourTurn())
        elif game.phase is Phase.OVER:
            plays = tuple(self._plays)
            self._result = Result(
                Ending.FINISHED, game.places, "", game.winners, plays, opened=game.remaining
            )
            self._tell(Ended())

    def _seat(self, seat: int) -> SeatView:
        return SeatView(seat, self._game, self._hands[seat])

    def _with_cards(self, play: Played) -> Played:
        return replace(play, cards=self._plays[play.play - 1].cards)

    def _tell(self, event: Event) -> None:
        game, may_doubt = self._game, ME in self._game.callers
        view = GameView(
            "The lesson",
            1,
            PLAYERS,
            ME,
            game,
            self._hands[ME] if game.phase is not Phase.DEAL else (),
            dealer=script.DEALER,
            stage=_STAGES[game.phase],
            progress=1.0,
            waiting_for=(ME,) if may_doubt else (game.turn,) * (game.phase is Phase.PLAY),
            may_doubt=may_doubt,
            my_turn=self._my_turn,
            result=self._result,
        )
        tip = tips.tip(view, self._plays)
        self._listener(Update(TableView(game=view, practice=True, tip=tip), event))
