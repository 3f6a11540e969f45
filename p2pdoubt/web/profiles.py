"""What a phone's session has in place of a laptop's settings."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from p2pdoubt.api.events import Update
from p2pdoubt.api.league import League
from p2pdoubt.api.ports import Advice, Phones, Preferences, Profile


class GuestProfile:
    """The `Profile` of a phone or a big screen, whose preferences are apart from the laptop's."""

    def __init__(self, laptop: Profile, preferences: Preferences, *, knows_code: bool) -> None:
        self.preferences = preferences
        self.knows_code = knows_code
        self.on_change: Callable[[], object] = lambda: None
        self._laptop = laptop

    @property
    def phones(self) -> Phones | None:
        """An invitation holds the door code, so only a page that has given it may invite."""
        return self._laptop.phones if self.knows_code else None

    def remember(self, preferences: Preferences) -> None:
        self.preferences = preferences
        self.on_change()

    def league_so_far(self) -> League | None:
        """Gives the laptop's league without the nemesis, which is about the laptop's owner."""
        league = self._laptop.league_so_far()
        return replace(league, nemesis=None) if league else None

    def advise(self, updates: Sequence[Update]) -> Advice | None:
        return self._laptop.advise(updates)
