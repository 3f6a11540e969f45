"""After a game's last round: its record is kept fresh, and the laptop stays until all agree."""

import math

from p2pdoubt.api.views import Result
from p2pdoubt.node.effects import SaveRecord
from p2pdoubt.node.game.live_game import LiveGame

LINGER_S = 10.0
_LINGER_UNCONFIRMABLE_S = 2.0


class GameEnd:
    """The wait after a game, for the others' countersignatures and the cards they promised."""

    def __init__(self, live_game: LiveGame, result: Result, now: float) -> None:
        self.live_game = live_game
        # Once I have countersigned, a full set may still come, and outrank any evidence.
        confirmable = live_game.me in result.confirmed
        self._linger_until = now + (LINGER_S if confirmable else _LINGER_UNCONFIRMABLE_S)
        self._saved: Result | None = None

    def deadline(self, now: float) -> float:
        return self._linger_until if now < self._linger_until else math.inf

    def is_settled(self, now: float) -> bool:
        ledger = self.live_game.ledger
        result = self.live_game.result
        unconfirmed = set(self.live_game.game.remaining).difference(
            result.confirmed if result else ()
        )
        if not unconfirmed and not ledger.evidence:
            return not self.live_game.openings.are_awaited or now >= self._linger_until
        if unconfirmed <= ledger.farewells:
            # It still waits a little, since the others may have been sent more than a farewell.
            self._linger_until = min(self._linger_until, now + _LINGER_UNCONFIRMABLE_S)
        return now >= self._linger_until

    def record_to_save(self, now: float, *, leaving: bool = False) -> SaveRecord | None:
        """The record, if it is due to be saved.

        It is saved at once, again when the end is settled, and then whenever someone opens their
        cards.
        """
        is_due = self._saved is None or leaving or self.is_settled(now)
        if not is_due or self.live_game.result == self._saved:
            return None
        self._saved = self.live_game.result
        return save_record(self.live_game)


def save_record(live_game: LiveGame) -> SaveRecord:
    head = live_game.ledger.tip.head.hex()
    return SaveRecord(
        live_game.packed_roster, live_game.game_record.record(), head, _quitters(live_game)
    )


def _quitters(live_game: LiveGame) -> tuple[int, ...]:
    """The people whose laptop said farewell while they held cards."""
    if live_game.ledger.evidence:
        return ()
    game = live_game.game
    gave_up = game.forfeited if live_game.ledger.over else (*game.forfeited, *game.active)
    people = (seat for seat in gave_up if not live_game.roster.chairs[seat].level)
    return tuple(sorted(seat for seat in people if live_game.has_left(seat)))
