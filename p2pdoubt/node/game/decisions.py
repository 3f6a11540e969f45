"""One seat's decisions and its two clocks. No clock is compared or judged: each seat keeps its own.

A seat holds back its call until its player decides. It passes for them as soon as another seat
doubts, or once the next player has moved on and the doubt time has run.
"""

import math
from dataclasses import replace

from p2pdoubt.api.commands import PlayAhead, TakeBack
from p2pdoubt.api.events import Event, HandedBack, TimeUp, YourTurn
from p2pdoubt.api.limits import MOST_EXTRA_DOUBT_S
from p2pdoubt.api.views import Stage
from p2pdoubt.protocol.ledger.chain import Block
from p2pdoubt.protocol.poker.referee import Referee
from p2pdoubt.protocol.poker.secrets import Secrets
from p2pdoubt.protocol.wire.messages import Message
from p2pdoubt.rules.cards import IllegalMove
from p2pdoubt.rules.events import DoubtRaised, GameEvent, Played, Resigned, Skipped
from p2pdoubt.rules.game import Game, Phase
from p2pdoubt.rules.moves import Doubt, Move, Pass, Play, Resign, SeatView, Turn


def _is_doubted(block: Block[Referee]) -> bool:
    return any(said.is_doubt for said in block.said.values())


def waits_for_next_player(block: Block[Referee]) -> bool:
    """Whether the doubt window stays open because the next player has not moved on."""
    game = block.state.game
    if game.turn in block.moves or game.turn not in game.callers or _is_doubted(block):
        return False
    return not game.claim_would_end_game


def awaited(block: Block[Referee]) -> tuple[int, ...]:
    """The seats that hold the game up."""
    if block.state.stage is Stage.CALL and waits_for_next_player(block):
        return (block.state.game.turn,)
    return tuple(seat for seat in block.state.authors if seat not in block.moves)


def awaited_soon(block: Block[Referee]) -> set[int]:
    """The seats that must hand cards over after this show.

    Removing an absent one before the show keeps the count of the pile right.
    """
    state = block.state
    return {play.seat for play in state.game.pile} if state.stage is Stage.SHOW else set()


class Decisions:
    """What one seat's player has decided and has yet to send, and the time that they have."""

    def __init__(self, seat: int) -> None:
        self.seat = seat
        self.move: Turn | None = None  # decided, and not yet sent
        self.turn_deadline: float | None = None
        # My latest call is a play's number and whether I doubt it. It is not kept by head, since a
        # removal makes the round start again at a new one.
        self._call: tuple[int, bool] = (0, False)
        self._shown_at = 0.0  # when the doubt clock began
        self._owed: Stage | None = None  # what the turn clock runs for
        self._timed_out = False  # the turn clock ran out over the call, so the play gets no time
        self._reopened = False  # another seat doubted, and a removal may yet undo that
        self._extra_s = 0.0
        self._by_hand = False

    def allow_extra(self, seconds: float, *, by_hand: bool) -> None:
        """Makes my doubt clock longer than the table's. `by_hand` says that a person answers."""
        self._extra_s = seconds
        self._by_hand = by_hand

    def doubt_s(self, game: Game) -> float:
        """How long my doubt clock runs. A person gets twice that over a play that would win."""
        extra_s = self._extra_s
        if self._by_hand and game.claim_empties_hand:
            doubled_s = game.rules.doubt_time + 2 * extra_s
            extra_s = max(extra_s, min(doubled_s, MOST_EXTRA_DOUBT_S))
        return game.rules.doubt_time + extra_s

    def note(self, block: Block[Referee], message: Message) -> None:
        """Learns my call from a message of mine, just signed or read back after a crash."""
        if block.state.stage is not Stage.CALL:
            return
        doubts = block.state.read(message, None).is_doubt
        if self._call[0] == block.state.game.plays or doubts or not _is_doubted(block):
            self._call = block.state.game.plays, doubts

    def observe(self, event: GameEvent, now: float) -> list[Event]:
        if isinstance(event, Played):
            self._shown_at = now
            self._owed = None
            self._timed_out = False
            self._reopened = False
        if isinstance(event, Played | Skipped | Resigned) and event.seat == self.seat:
            self.move = None
            self._owed = None
            self._timed_out = False
        if isinstance(event, DoubtRaised):
            self._timed_out = False
            return self._hand_back()
        return []

    def may_doubt(self, block: Block[Referee]) -> bool:
        game = block.state.game
        if self.seat in block.moves or _is_doubted(block):
            return False
        return self._call[0] != game.plays and self.seat in game.callers

    def my_turn(self, block: Block[Referee]) -> bool:
        return self._is_up(block) and self.move is None

    def waits_for_its_player(self, block: Block[Referee]) -> bool:
        """Whether it owes a decision that no clock will make for it."""
        return self.my_turn(block) or (self.may_doubt(block) and self.doubt_deadline(block) is None)

    def doubt_deadline(self, block: Block[Referee]) -> float | None:
        """When this seat lets the play go unasked, or None while its doubt clock does not run."""
        if not self.may_doubt(block) or (waits_for_next_player(block) and not self._reopened):
            return None
        deadline = self._shown_at + self.doubt_s(block.state.game)
        return deadline if deadline < math.inf else None

    def deadline(self, block: Block[Referee]) -> float:
        clocks = (self.turn_deadline, self.doubt_deadline(block))
        return min((clock for clock in clocks if clock is not None), default=math.inf)

    def command(
        self, block: Block[Referee], view: SeatView, move: Move | Resign | PlayAhead | TakeBack
    ) -> None:
        """Notes what the player has decided, or raises IllegalMove and changes nothing."""
        game = view.game
        if isinstance(move, TakeBack):
            self.move = None
        elif isinstance(move, Doubt | Pass):
            self._answer(block, move)
        elif isinstance(move, PlayAhead):
            settled = replace(game, phase=Phase.PLAY) if game.phase is Phase.CALL else game
            self.move = self._checked(replace(view, game=settled), move.play)
            if self.may_doubt(block):
                self._call = game.plays, False
        elif self.move and self._is_up(block):
            raise IllegalMove("You have already moved.")
        else:
            checked = self._checked(view, move)
            if not self._is_up(block):
                raise IllegalMove("The pile is still being picked up.")
            self.move = checked

    def give_up(self, block: Block[Referee]) -> None:
        """Acts for a person who has left: it lets every play go, and resigns at their turn."""
        if self.may_doubt(block):
            self._call = block.state.game.plays, False
        elif self.my_turn(block):
            self.move = Resign()

    def tick(self, block: Block[Referee], view: SeatView, now: float) -> list[Event]:
        """Runs the clocks at the tip, and gives what the player must be told."""
        game = view.game
        events = []
        if self.move and game.phase is not Phase.CALL and not self._still_legal(view, self.move):
            events += self._hand_back()
        if self.seat in game.callers and _is_doubted(block):
            # Should that doubt vanish in a restart, mine has its full time, and stalls nobody.
            self._shown_at = now
            self._reopened = True
        if now >= (self.doubt_deadline(block) or math.inf):
            self._call = game.plays, False
        owed = self._owed_at(block)
        if owed is not self._owed:
            self._owed = owed
            self.turn_deadline = None
            if owed is Stage.PLAY:
                events.append(YourTurn())
            if owed and game.rules.turn_time:
                self.turn_deadline = now + self._allowed_s(owed, game, game.rules.turn_time)
        if owed is None:
            self.turn_deadline = None
        elif self.turn_deadline is not None and now >= self.turn_deadline:
            self.turn_deadline = None
            self._timed_out = owed is Stage.CALL
            if owed is Stage.CALL:
                self._call = game.plays, False
            else:
                events.append(TimeUp())
        return events

    def message(self, block: Block[Referee], secrets: Secrets, context: bytes) -> object:
        """The body of my message for that round. None while it waits for my player."""
        if block.state.stage is Stage.CALL:
            doubts = self._decided_call(block)
            return None if doubts is None else secrets.call(doubts)
        if block.state.stage is Stage.PLAY:
            return secrets.move(block.state, context, self.move) if self.move else None
        return secrets.answer(block.state, context)

    def _owed_at(self, block: Block[Referee]) -> Stage | None:
        """What the table waits for from this seat alone: its play, its call, or nothing."""
        if self.my_turn(block):
            return Stage.PLAY
        is_next = block.state.game.turn == self.seat
        if is_next and self.may_doubt(block) and waits_for_next_player(block):
            return Stage.CALL
        return None

    def _allowed_s(self, owed: Stage, game: Game, turn_time: float) -> float:
        """How long the turn clock runs for what is owed."""
        if self._timed_out:
            return 0
        if owed is Stage.CALL and (doubt_s := self.doubt_s(game)) < math.inf:
            return max(turn_time, doubt_s)  # Nobody is rushed into letting a play go.
        return turn_time

    def _decided_call(self, block: Block[Referee]) -> bool | None:
        """Whether this seat doubts, or None while its player has yet to say."""
        play, doubts = self._call
        if play == block.state.game.plays:
            return doubts
        # A pass that only yields to another's doubt is no decision, so it is not remembered.
        return False if _is_doubted(block) else None

    def _is_up(self, block: Block[Referee]) -> bool:
        return block.state.stage is Stage.PLAY and block.state.game.turn == self.seat

    def _answer(self, block: Block[Referee], move: Doubt | Pass) -> None:
        game = block.state.game
        if not 1 <= move.play <= game.plays:
            raise IllegalMove(f"There is no play {move.play}.")
        is_open = move.play == game.plays and game.phase is Phase.CALL
        if is_open and self.may_doubt(block):
            self._call = move.play, isinstance(move, Doubt)
        elif isinstance(move, Doubt):
            if is_open:
                game.check_doubt(self.seat)
            if self._call == (move.play, True):
                raise IllegalMove("You have already doubted that play.")
            raise IllegalMove(f"Too late: play {move.play} can no longer be doubted.")

    def _checked(self, view: SeatView, move: Turn) -> Turn:
        """The move with its rank written in, so that a waiting play never becomes another claim."""
        after = view.after(move)
        return replace(move, rank=after.pile[-1].rank) if isinstance(move, Play) else move

    def _still_legal(self, view: SeatView, move: Turn) -> bool:
        try:
            view.after(move)
        except IllegalMove:
            return False
        return True

    def _hand_back(self) -> list[Event]:
        move = self.move
        self.move = None
        return [HandedBack(move)] if isinstance(move, Play) else []
