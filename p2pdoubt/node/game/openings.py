"""Who opens their cards after a game, and when that is safe.

An opened key also tells of the other hands. So a seat only promises one, in its countersignature,
and keeps the promise once no laptop of that deal could still be playing.
"""

from collections.abc import Collection

from p2pdoubt.protocol.ledger.ledger import Ledger
from p2pdoubt.protocol.poker.referee import Referee
from p2pdoubt.protocol.wire.messages import COUNTERSIGN, OPEN
from p2pdoubt.protocol.wire.roster import Roster
from p2pdoubt.rules.cards import IllegalMove


class Openings:
    """The promises and the opened keys of one game, as its ledger holds them."""

    def __init__(self, ledger: Ledger[Referee], roster: Roster) -> None:
        self._ledger = ledger
        self._players = roster.people

    @property
    def are_awaited(self) -> bool:
        """Whether a seat that promised to open its cards is free to, and has yet to."""
        gone = self._ledger.farewells
        owing = self.owed_by(self._ledger.tip.state.keys)
        return any(self._players[seat].run_by not in gone for seat in owing)

    def may_play_on(self) -> tuple[int, ...]:
        """The laptops whose live hands could be worked out from an opened key of this deal."""
        dealt_in = {self._players[seat].run_by for seat in self._ledger.tip.state.keys}
        return tuple(self._ledger.may_play_on(dealt_in))

    def owed_by(self, seats: Collection[int]) -> list[int]:
        """Those of these seats that promised to open their cards, are free to, and have yet to."""
        if not self._ledger.tip.state.keys or self.may_play_on():
            return []
        return [seat for seat in seats if self._has_promised(seat) and not self._is_open(seat)]

    def with_their_bots(self, people: Collection[int], *, bots_alone_open: bool) -> list[int]:
        """These people's seats, and this laptop's bots if they may open too.

        A bot's hand holds what it picked up from others, so it opens only with all of its laptop's
        people, unless `bots_alone_open`.
        """
        mine = self._ledger.mine
        bots = [seat for seat in mine if self._players[seat].level]
        all_open = all(seat in people or self._is_open(seat) for seat in mine.difference(bots))
        has_people = len(bots) < len(mine)
        if bots_alone_open or (has_people and all_open):
            return sorted([*people, *bots])
        return sorted(people)

    def asked_for_by(self, seat: int) -> list[int]:
        """The seats that open at this person's word. It raises IllegalMove if that is too soon."""
        state = self._ledger.tip.state
        if state.authors or not state.keys or self._ledger.evidence:
            raise IllegalMove("Cards can be opened only after a game is played to its end.")
        if self.may_play_on():
            raise IllegalMove(
                "No cards can be opened while someone may still be playing this deal."
            )
        seats = self.with_their_bots([seat], bots_alone_open=False)
        return [seat for seat in seats if not self._is_open(seat)]

    def _has_promised(self, seat: int) -> bool:
        countersignature = self._ledger.side_message(seat, COUNTERSIGN)
        return countersignature is not None and countersignature.body is True

    def _is_open(self, seat: int) -> bool:
        return self._ledger.side_message(seat, OPEN) is not None
