"""The two beats of a turn: first the table looks at the claim, and then at the next player.

The protocol knows no such thing. Its doubt window stays open until the next player moves, so here a
clock says when to stop looking at the claim. Every screen starts it at the same play.
"""

import math

from p2pdoubt.api.events import Update
from p2pdoubt.api.timing import DEALING_S, shuffling_s
from p2pdoubt.api.views import GameView
from p2pdoubt.rules.events import Dealt, Played
from p2pdoubt.rules.game import Phase
from p2pdoubt.rules.house import NO_CLOCK_S
from p2pdoubt.session.game.controls import Controls
from p2pdoubt.session.game_state import Beat, Clock
from p2pdoubt.session.now import Now


class Beats:
    """Works out from the time which beat a game is in, and which clock to draw."""

    def __init__(self, controls: Controls, now: float, *, shows_the_shuffle: bool) -> None:
        self.began_at = now if shows_the_shuffle else -math.inf
        self.dealt_at = -math.inf  # when the screens show the deal to end
        self._controls = controls
        self._played_at = -math.inf
        self._paused_at: float | None = None

    def follow(self, view: GameView, update: Update, now: float) -> None:
        if update.past or view.game.plays:
            self.began_at = -math.inf
        if isinstance(update.event, Dealt) and not update.past:
            self.dealt_at = max(now, self._shuffled_at)
        if isinstance(update.event, Played) and not update.past:
            self._played_at = now
        if view.pause and self._paused_at is None:
            self._paused_at = now
        elif not view.pause and self._paused_at is not None:
            # The claim's clock stood still, so its start moves on by the length of the pause.
            self._played_at += now - self._paused_at
            self._paused_at = None

    def beat(self, now: Now) -> Beat:
        view = self._controls.view
        controls = self._controls
        game = view.game
        if game.phase in (Phase.DEAL, Phase.LEAD) or now.is_before(self._shuffled_at):
            return Beat.SHUFFLE
        if view.result or game.phase is Phase.OVER:
            return Beat.OVER
        if game.phase in (Phase.SHOW, Phase.PICKUP) or controls.is_doubting:
            return Beat.DOUBT
        if game.phase is Phase.PLAY:
            return Beat.TURN
        if game.claim_would_end_game:
            return Beat.CLAIM
        if controls.have_all_let_go:
            return Beat.TURN
        return Beat.CLAIM if self._has_time_left(now) else Beat.TURN

    def clock(self, beat: Beat, now: Now) -> Clock | None:
        view = self._controls.view
        if view.pause:
            return None
        if beat is Beat.CLAIM and self._claim_s < math.inf and self._has_time_left(now):
            return Clock(self._played_at + self._claim_s, self._claim_s)
        if beat is Beat.TURN and view.turn_deadline is not None and view.game.rules.turn_time:
            return Clock(view.turn_deadline, view.game.rules.turn_time)
        return None

    @property
    def _shuffled_at(self) -> float:
        return self.began_at + shuffling_s(self._controls.view.game.seats) + DEALING_S

    @property
    def _claim_s(self) -> float:
        """How long my screen looks at the latest claim. A player's last cards get twice as long."""
        view = self._controls.view
        game = view.game
        table_s = view.game.rules.doubt_time
        if table_s == NO_CLOCK_S:
            return math.inf
        # Whoever asked for more time has it, unless the table is waiting for them to play.
        if view.may_doubt and not self._controls.may_play:
            return view.doubt_s
        return 2 * table_s if game.claim_empties_hand else table_s

    def _has_time_left(self, now: Now) -> bool:
        if self._claim_s == math.inf:
            return True
        ends_at = self._played_at + self._claim_s
        return now.is_before(ends_at) if self._paused_at is None else self._paused_at < ends_at
