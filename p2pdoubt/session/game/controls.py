"""What a player may do now in one game, and why not.

A method that acts either sends its command, or raises IllegalMove with a sentence for the player.
"""

import math
from collections.abc import Callable

from p2pdoubt.api.commands import Command, PlayAhead, TakeBack, WaveOn
from p2pdoubt.api.events import Refused, Update
from p2pdoubt.api.views import GameView
from p2pdoubt.rules.cards import Cards, IllegalMove, Rank
from p2pdoubt.rules.events import DoubtRaised, Played, Removed, Skipped
from p2pdoubt.rules.game import Phase
from p2pdoubt.rules.moves import Doubt, Pass, Play, Resign, SeatView, Skip
from p2pdoubt.session.late_answers import TooLate
from p2pdoubt.session.words import table_status
from p2pdoubt.session.words.voice import voice_of

# A doubt sooner than this after a claim was meant for the claim before it.
DOUBT_GUARD_S = 0.5
CLAIM_JUST_CHANGED = "That claim has only just been made. Read it, then doubt again."
_PAUSED = "The game is paused, so moves wait."


class Controls:
    """Sends my moves, and remembers those that the view does not show yet."""

    def __init__(self, view: GameView, send: Callable[[Command], None], *, guarded: bool) -> None:
        self.view = view
        self.bot_plays = False
        self.claim_at = -math.inf  # when the latest play was made
        self._send = send
        self._guard_s = DOUBT_GUARD_S if guarded else 0.0
        # The view lags behind a key, so my latest answer is kept here.
        self._answered = 0  # the number of the play that I last answered
        self._doubted = False  # that answer was a doubt
        # Letting a play go is not yet my call, which is made only when the next player moves on.
        self._lets_go = 0  # the number of the play that I last let go
        self.ahead: Skip | Resign | None = None  # my move, to be sent once the latest play settles

    def follow(self, update: Update, now: float) -> None:
        was_free_to_move = self.view.my_turn and not self.view.pause
        self.view = update.view.game or self.view
        view = self.view
        is_free_to_move = view.my_turn and not view.pause
        self.bot_plays = update.view.bot_plays
        if isinstance(update.event, Played) and not update.past:
            self.claim_at = now
        elif isinstance(update.event, Refused) and view.waiting_play is None:
            self._answered = 0
        overtaken = isinstance(update.event, DoubtRaised | Removed | Played | Skipped | Refused)
        if overtaken or self.bot_plays:
            self.ahead = None
        elif self.ahead and is_free_to_move and not was_free_to_move:
            self._send(self.ahead)
        has_let_go = self.may_doubt and not self.asks_doubt
        if has_let_go and not (view.next_player_thinks or view.pause):
            # The next player has moved on, so now my call is made.
            self._answer(Pass(view.game.plays))

    @property
    def may_doubt(self) -> bool:
        """Whether I can still doubt the latest play, even if I have let it go."""
        asked = self.view.may_doubt and self.view.game.claim is not None and not self.bot_plays
        return asked and self._answered != self.view.game.plays

    @property
    def asks_doubt(self) -> bool:
        """Whether I am asked about the latest play: I may doubt it, and have not let it go."""
        return self.may_doubt and self._lets_go != self.view.game.plays

    @property
    def have_all_let_go(self) -> bool:
        view = self.view
        mine = () if self.asks_doubt else (view.me,)
        return {*view.passed, *view.waved_on, *mine}.issuperset(view.game.callers)

    @property
    def is_doubting(self) -> bool:
        """Whether my doubt has gone out, and waits for the other seats to answer."""
        game = self.view.game
        return self._doubted and self._answered == game.plays and game.phase is Phase.CALL

    @property
    def may_play(self) -> bool:
        """Whether I may play now, or ahead.

        A play made ahead goes out once the latest is let go.
        """
        return not self.bot_plays and (self.view.my_turn or table_status.is_next(self.view))

    @property
    def may_skip(self) -> bool:
        return self.may_play and self._seat().may_skip

    def why_no_doubt(self) -> str:
        game = self.view.game
        me = self.view.me
        if self.may_doubt:
            return _PAUSED if self.view.pause else ""
        if self.bot_plays:
            return table_status.BOT_PLAYS
        if me is None:
            return "A spectator cannot doubt."
        if game.doubter is not None and game.doubter != me:
            return f"Too late: {voice_of(self.view).name(game.doubter)} doubted first."
        try:
            game.check_doubt(me)
        except IllegalMove as refusal:
            return str(refusal)
        return "Too late: you have answered that play."

    def why_no_let_go(self) -> str:
        return self.why_no_doubt() if self.asks_doubt else "There is no play to let go."

    def why_no_play(self) -> str:
        view = self.view
        game = self.view.game
        if self.may_play:
            return _PAUSED if view.pause else ""
        if self.bot_plays:
            return table_status.BOT_PLAYS
        if not table_status.is_playing(view):
            return table_status.onlooking(view) or "You are only watching."
        if game.phase is Phase.DEAL:
            return "The deal is not done."
        if game.turn != view.me:
            return f"It is {voice_of(view).whose(game.turn)} turn."
        return "The latest play is not settled yet."

    def doubt(self, seat: int | None, now: float) -> None:
        """Doubts the latest play. `seat` is whose play is meant, if the player said."""
        played = self.view.game.claim
        if played and seat not in (None, played.seat):
            whose = voice_of(self.view).whose(played.seat)
            raise TooLate(f"Too late: the latest play is {whose}.")
        _refuse(self.why_no_doubt())
        if now < self.claim_at + self._guard_s:
            raise IllegalMove(CLAIM_JUST_CHANGED)
        self._answer(Doubt(self.view.game.plays))

    def let_go(self) -> None:
        """Lets the latest play go. I may change my mind until the next player moves on."""
        _refuse(self.why_no_let_go())
        if self.view.next_player_thinks:
            self._lets_go = self.view.game.plays
            self._send(WaveOn(self._lets_go))
        else:
            self._answer(Pass(self.view.game.plays))

    def check_play(self, count: int) -> None:
        _refuse(self.why_no_play())
        most = self._seat().most_cards
        if count > most:
            raise IllegalMove(f"The most in one play is {most}, not {count}.")

    def claim_for(self, cards: Cards) -> Rank | None:
        """Gives the rank that these cards would be played as, or None if I must name it."""
        return SeatView(self.view.me or 0, self.view.game, self.view.hand).plain_rank(cards)

    def play(self, cards: Cards, rank: Rank | None = None) -> Play:
        self.check_play(len(cards))
        if rank is None and self.view.game.rank is None:
            rank = self.claim_for(cards)
        play = Play(tuple(sorted(cards)), rank)
        self._seat().after(play)  # This raises if the rules forbid the play.
        self.ahead = None
        self._answer(play if self.view.my_turn else PlayAhead(play))
        return play

    def skip(self) -> None:
        _refuse(self.why_no_play())
        self._seat().after(Skip())  # This raises if the rules forbid a skip.
        self._now_or_ahead(Skip())

    def why_no_resigning(self) -> str:
        if not self.may_play:
            return f"You can resign only on your turn. {self.why_no_play()}"
        return self.view.no_resigning or self.why_no_play()

    def resign(self) -> None:
        _refuse(self.why_no_resigning())
        self._now_or_ahead(Resign())

    def take_back(self) -> None:
        if self.ahead:
            self.ahead = None
        elif self.view.game.phase is Phase.CALL and self.may_play:
            self._send(TakeBack())
        else:
            raise IllegalMove("No play of yours is waiting to go out.")

    def _now_or_ahead(self, move: Skip | Resign) -> None:
        """Sends the move if it is my turn, or else lets the latest play go and keeps it ready."""
        if self.view.my_turn:
            self._send(move)
            return
        if self.view.waiting_play:
            self._send(TakeBack())
        self.ahead = move
        if self.may_doubt:
            self._answer(Pass(self.view.game.plays))

    def _answer(self, command: Command) -> None:
        """Sends a command that is also my answer to the latest play."""
        self._answered = self.view.game.plays
        self._doubted = isinstance(command, Doubt)
        self._send(command)

    def _seat(self) -> SeatView:
        """Gives my seat's view of the game as it will be on my turn, if nobody doubts."""
        view = self.view
        game = view.game.call(()) if view.game.phase is Phase.CALL else view.game
        return SeatView(view.me or 0, game, view.hand)


def _refuse(why_not: str) -> None:
    if why_not:
        raise IllegalMove(why_not)
