"""A seat in the arena played by another program, over JSON lines."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from p2pdoubt.programs import lines
from p2pdoubt.programs.child import Child
from p2pdoubt.rules.cards import Cards, IllegalMove
from p2pdoubt.rules.events import Dealt, GameEvent
from p2pdoubt.rules.moves import Doubt, Move, Pass, Play, SeatView, Skip

MOST_TRIES = 100

_Answer = TypeVar("_Answer")


class ProgramBot:
    """A Bot that asks another program. It lasts one game, and the program goes on to the next."""

    def __init__(self, child: Child, players: Sequence[str]) -> None:
        self._child = child
        self._players = players
        self._hand: Cards | None = None

    def observe(self, event: GameEvent, view: SeatView) -> None:
        game = view.game
        if isinstance(event, Dealt):
            self._send(lines.start_line(view.seat, self._players, event.dealer, "", game.rules))
        if line := lines.event_line(event, view.seat in game.callers):
            self._send(line)
        if view.hand != self._hand:
            self._hand = view.hand
            self._send(lines.hand_line(view.hand))

    def move(self, view: SeatView) -> Play | Skip:
        def judge(move: Move) -> Play | Skip | None:
            if isinstance(move, Doubt | Pass):
                _refuse_untimely(move, view)
                return None
            view.after(move)
            return move

        self._send(lines.turn_line(view))
        return self._ask(judge)

    def doubts(self, view: SeatView) -> bool:
        def judge(move: Move) -> bool | None:
            if isinstance(move, Play | Skip):
                raise IllegalMove(f"First answer play {view.game.plays} with a doubt or a pass.")
            if move.play == view.game.plays:
                return isinstance(move, Doubt)
            _refuse_untimely(move, view)
            return None

        return self._ask(judge)

    def finish(self, places: Sequence[int]) -> None:
        self._send(lines.over_line(places, None, None))

    def _ask(self, judge: Callable[[Move], _Answer | None]) -> _Answer:
        """Gives the answer in the first line that `judge` neither refuses nor ignores."""
        deadline = self._child.deadline()
        refusal = "None of them answered the question."
        for _ in range(MOST_TRIES):
            line = self._child.receive(deadline)
            try:
                move = _move_in(line)
                if move is None:
                    continue
                answer = judge(move)
            except IllegalMove as error:
                refusal = str(error)
                self._send(lines.error_line(refusal))
                continue
            if answer is not None:
                return answer
        self._child.fail(f"wrote {MOST_TRIES} lines with no legal move. {refusal}")

    def _send(self, line: lines.Line) -> None:
        self._child.send(line)


def _move_in(line: bytes) -> Move | None:
    """Gives the line's move, or None for a blank line, talk or a lifted card.

    Nobody listens in the arena, but a program that talks at a table may enter it unchanged.
    """
    if lines.is_blank(line):
        return None
    command = lines.read_object(line)
    if command.get("do") in ("say", "lift"):
        return None
    return lines.parse_move(command)


def _refuse_untimely(move: Doubt | Pass, view: SeatView) -> None:
    """Refuses an answer to a play that is not open. Only a late pass is let by, as harmless."""
    if not 1 <= move.play <= view.game.plays:
        raise IllegalMove("No play has that number.")
    if isinstance(move, Doubt):
        raise IllegalMove(f"It is too late to doubt play {move.play}.")
