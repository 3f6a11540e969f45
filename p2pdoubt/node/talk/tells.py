"""What the table can see of the players: cards lifted, time taken, and a play waved on."""

from p2pdoubt.api.events import Hesitated, Lifted
from p2pdoubt.rules.events import GameEvent, Played, Skipped
from p2pdoubt.rules.game import Game, Phase

_LONG_HESITATION_S = 15.0


class Tells:
    """The tells of the current turn, and who has waved the latest play on."""

    def __init__(self) -> None:
        self.thinking_since: float | None = None  # as if the thinking had been all in one piece
        self._turn = (0, 0)  # the number of plays so far, and the seat
        self._lifted = 0
        self._put_back = 0
        self._thought_s = 0.0
        self._waved_on: dict[int, int] = {}  # by seat, the number of a play

    def lifted(self, game: Game) -> int:
        return self._lifted if self._turn == (game.plays, game.turn) else 0

    def wave_on(self, seat: int, play: int) -> None:
        self._waved_on[seat] = play

    def waved_on(self, game: Game) -> tuple[int, ...]:
        return tuple(seat for seat in game.callers if self._waved_on.get(seat) == game.plays)

    def watch(self, game: Game, thinking: bool, now: float) -> None:
        """Times the turn. The player is `thinking` while the table waits for nobody else."""
        if self._turn != (game.plays, game.turn):
            self._begin(game)
        if thinking and self.thinking_since is None:
            self.thinking_since = now - self._thought_s
        elif not thinking and self.thinking_since is not None:
            self._thought_s = now - self.thinking_since
            self.thinking_since = None

    def lift(self, game: Game, seat: int, count: int) -> Lifted | None:
        """Notes how many cards are lifted. It gives None if that is no change, or out of turn."""
        if self._turn != (game.plays, game.turn):
            self._begin(game)
        is_up = seat == game.turn and game.phase not in (Phase.DEAL, Phase.LEAD, Phase.OVER)
        if not is_up or count == self._lifted or not 0 <= count <= game.counts[seat]:
            return None
        put_back = max(0, self._lifted - count)
        self._lifted = count
        self._put_back += put_back
        return Lifted(seat, count, put_back)

    def observe(self, event: GameEvent, game: Game, now: float) -> list[Hesitated]:
        if not isinstance(event, Played | Skipped):
            return []
        seconds = self._thought_s if self.thinking_since is None else now - self.thinking_since
        hesitated = Hesitated(event.seat, int(seconds), self._put_back)
        is_long = seconds >= _LONG_HESITATION_S and event.seat == self._turn[1]
        self._begin(game)
        return [hesitated] if is_long else []

    def _begin(self, game: Game) -> None:
        self._turn = game.plays, game.turn
        self._lifted = 0
        self.thinking_since = None
        self._put_back = 0
        self._thought_s = 0.0
