"""The other laptops in a game, sorted as the removal policy needs them.

Each is named by its lead seat.
"""

from collections.abc import Collection, Mapping
from typing import Any

from p2pdoubt.node.removal.waiting import GameFacts
from p2pdoubt.protocol.ledger.ledger import Ledger


class OtherLaptops:
    """Which laptops remain, which are gone or away, and which have people at them."""

    def __init__(self, ledger: Ledger[Any], facts: GameFacts, me: int) -> None:
        self.away: Mapping[int, float] = {}  # since when each has been silent
        self.unattended: Collection[int] = ()  # nobody there can be asked just now
        self.scripted: Collection[int] = ()  # only bots and programs play there
        self._ledger = ledger
        self._facts = facts
        self._me = me

    def remaining(self) -> set[int]:
        """The laptops that have not been removed."""
        return self._facts.laptops_of(self._ledger.tip.state.remaining) - {self._me}

    def removers(self) -> set[int]:
        """The laptops that have gone on without me, as their own signed votes prove."""
        if not self._ledger.proposals:
            return set()
        return self._facts.laptops_of(self._ledger.left_behind_by())

    def gone(self) -> set[int]:
        """The laptops that will never be back: they said farewell, or went on without me."""
        return self._facts.laptops_of(self._ledger.farewells) | self.removers()

    def none_is_in_reach(self) -> bool:
        """Whether I hear no other laptop, in which case I may be the one who is cut off."""
        return self.remaining() <= self.away.keys() | self.gone()

    def needing_no_word(self) -> set[int]:
        """The laptops that are removed unasked: the gone, and the away with no cards to play."""
        if not self.away or self.none_is_in_reach():
            return self.gone()
        playing = self._facts.laptops_of(self._facts.playing())
        return self.gone() | (self.away.keys() - playing)

    def leaders(self, without: Collection[int], *, can_be_asked: bool) -> set[int]:
        """The laptops whose votes mine follows. It is empty if this laptop decides for itself.

        `without` are those whose removal is in question, and `can_be_asked` says whether someone
        is awake here.
        """
        facts = self._facts
        with_a_person_playing = facts.laptops_with_a_person_playing()
        a_person_plays_here = self._me in with_a_person_playing
        if a_person_plays_here and can_be_asked:
            return set()

        # People who are awake and still playing have the most at stake, so they come first.
        candidates = self.remaining().difference(without)
        with_someone_awake = candidates.difference(self.unattended)
        if with_a_player_awake := with_someone_awake & with_a_person_playing:
            return with_a_player_awake

        # No player anywhere is awake. Mine rely on anyone who is, even someone who is out.
        if a_person_plays_here:
            return with_someone_awake
        # Someone here is awake, and though they are not playing, no player can be asked.
        if can_be_asked:
            return set()
        # Nobody can speak for this laptop, so it follows those still playing, who go by the clock.
        return candidates & facts.laptops_of(facts.playing())
