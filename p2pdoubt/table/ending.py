"""After a game's last round: its record is kept fresh, and the laptop stays until all agree."""

from p2pdoubt.api.views import Result
from p2pdoubt.table.effects import SaveRecord
from p2pdoubt.table.match import Match

LINGER_S = 10.0
_LINGER_UNCONFIRMABLE_S = 2.0


class GameEnd:
    def __init__(self, match: Match, result: Result, now: float) -> None:
        self.match = match
        # Once I have countersigned, a full set may still come, and outrank any evidence.
        confirmable = match.me in result.confirmed
        self._linger_until = now + (LINGER_S if confirmable else _LINGER_UNCONFIRMABLE_S)
        self._saved: Result | None = None

    def deadline(self, now: float) -> float:
        return self._linger_until

    def is_settled(self, now: float) -> bool:
        ledger, result = self.match.ledger, self.match.result
        if now >= self._linger_until or result is None or ledger.evidence:
            return now >= self._linger_until
        return set(self.match.game.remaining) <= {*result.confirmed, *ledger.farewells}

    def record_to_save(self, now: float, *, leaving: bool = False) -> SaveRecord | None:
        """At once, when the end is settled, and after that whenever someone opens their cards."""
        is_due = self._saved is None or leaving or self.is_settled(now)
        if not is_due or self.match.result == self._saved:
            return None
        self._saved = self.match.result
        return save_record(self.match)


def save_record(match: Match) -> SaveRecord:
    # The oldest format that holds the game, so that an old release reads all that it can.
    return SaveRecord(match.packed_roster, match.game_record.record(), 2 if match.needs else 1)
