"""A laptop votes once, on the word of the people at it.

One "Wait" is its answer at once. One yes is its answer when all the others have agreed, or have had
time to object, so that someone who only stares at the question holds nobody up.
"""

from collections.abc import Collection
from dataclasses import replace

from p2pdoubt.api.views import Vote

TIME_TO_OBJECT_S = 10.0
SLEEPERS_WAIT_HOLDS_S = 120.0


class Poll:
    """The question of a removal, as put to the people at one laptop, each known by a handle."""

    def __init__(self) -> None:
        self.seats: tuple[int, ...] = ()  # whom someone here would go on without
        self._agreed: set[str] = set()
        self._ends_at = 0.0
        self._said_wait_at: dict[str, float] = {}

    def wait(self, who: str, now: float) -> None:
        self._said_wait_at[who] = now
        self.end()

    def is_held_by_a_sleeper(self, voters: Collection[str], now: float) -> bool:
        """Whether a "Wait" still stands from someone who cannot be asked again just now."""
        return any(
            who not in voters and now < said_at + SLEEPERS_WAIT_HOLDS_S
            for who, said_at in self._said_wait_at.items()
        )

    def agree(self, who: str, seats: tuple[int, ...], now: float) -> None:
        if set(seats) != set(self.seats):
            self.seats = seats
            self._agreed = set()
            self._ends_at = now + TIME_TO_OBJECT_S
        self._agreed.add(who)
        self._said_wait_at.pop(who, None)

    def end(self) -> None:
        self.seats = ()

    def has_carried(self, voters: Collection[str], now: float) -> bool:
        if not self.seats or self.is_held_by_a_sleeper(voters, now):
            return False
        return self._agreed.issuperset(voters) or now >= self._ends_at

    def as_seen_by(self, who: str, vote: Vote | None, *, is_asked: bool) -> Vote | None:
        """The vote as one person is shown it. `vote` is how the laptop as a whole stands."""
        if self.seats:
            vote = Vote(self.seats, stalled=vote is not None and vote.stalled, asking=True)
            if who in self._agreed:
                return replace(vote, asking=False)
        if vote and vote.asking and not is_asked:
            return None
        return vote
