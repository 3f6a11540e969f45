"""What a phone's session has in place of a laptop's settings."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from p2pdoubt.api.events import Update
from p2pdoubt.api.league import League
from p2pdoubt.api.ports import Advice, PhoneInvite, Phones, Preferences, Profile, SeatClaim


@dataclass(frozen=True)
class FellowPhones:
    """The laptop's phones as one of them sees them: it takes nobody along when it leaves."""

    carried: Phones
    vouches_for: Callable[[str], bool]
    names: tuple[str, ...] = ()

    @property
    def is_serving(self) -> bool:
        return self.carried.is_serving

    @property
    def claims(self) -> tuple[SeatClaim, ...]:
        return tuple(claim for claim in self.carried.claims if self.vouches_for(claim.name))

    def invite(self) -> PhoneInvite:
        return self.carried.invite()

    def first_invite(self) -> None:
        return None

    def settle(self, claim: SeatClaim, agree: bool) -> None:
        self.carried.settle(claim, agree)

    def let_go(self, *, carry_on: bool) -> None:
        """The others stay."""


class GuestProfile:
    def __init__(self, laptop: Profile, preferences: Preferences) -> None:
        self.preferences = preferences
        self.on_change: Callable[[], object] = lambda: None
        self.has_a_seat: Callable[[], bool] = lambda: True
        self.phones = laptop.phones and FellowPhones(laptop.phones, self._vouches_for)
        self._laptop = laptop

    def _vouches_for(self, name: str) -> bool:
        """Not a watcher, or a stranger could ask for a seat in one browser and agree in another."""
        return name != self.preferences.name and self.has_a_seat()

    def remember(self, preferences: Preferences) -> None:
        self.preferences = preferences
        self.on_change()

    def league_so_far(self) -> League | None:
        """Without the nemesis, who is the laptop's owner's."""
        league = self._laptop.league_so_far()
        return league and replace(league, nemesis=None)

    def advise(self, updates: Sequence[Update]) -> Advice | None:
        return self._laptop.advise(updates)
