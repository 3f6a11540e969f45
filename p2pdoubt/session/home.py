"""Before any table: my preferences, the firewall's warning, and the way to a table nearby."""

from dataclasses import replace
from functools import partial
from typing import Any

from p2pdoubt.api.ports import Listing, Opener, Preferences, Problem, Profile, Services
from p2pdoubt.rules.names import clean_name, why_no_name
from p2pdoubt.session.words import guide


def remember(profile: Profile, **changes: Any) -> str:
    """Stores these preferences, or says why they hold for this run only."""
    try:
        profile.remember(replace(profile.preferences, **changes))
    except Problem as problem:
        return str(problem)
    return ""


def is_newcomer(preferences: Preferences) -> bool:
    """Says whether the player has neither taken the lesson nor played a turn."""
    return not (preferences.taught or preferences.coached)


def checked_name(typed: str) -> str:
    """Gives the typed name cleaned, or raises Problem if it cannot be a name."""
    if why_not := why_no_name(typed):
        raise Problem(why_not)
    return clean_name(typed)


def firewall_warning(profile: Profile) -> str:
    """Gives the warning the first time that it is asked for, and "" ever after."""
    if profile.preferences.warned:
        return ""
    remember(profile, warned=True)
    return guide.FIREWALL


def way_to_join(services: Services, target: Listing | str | None) -> Opener:
    """Gives what opens a table for joining, or raises Problem if it cannot be joined.

    Whoever comes late watches, and sits in the next game.
    """
    if isinstance(target, Listing) and target.problem:
        raise Problem(target.problem)
    return partial(services.watch, target, wants_seat=True)


class Nearby:
    """The tables in sight and, once there has been none for a while, what to try."""

    def __init__(self, services: Services, now: float) -> None:
        self.tables: tuple[Listing, ...] = ()
        self.hints: tuple[str, ...] = ()
        self._services = services
        self._quiet_since = now

    def look(self, now: float) -> bool:
        """Brings the tables and the hints up to date, and says whether either has changed."""
        before = (self.tables, self.hints)
        self.tables = self._services.tables()
        # Hints are asked for again now and then, since this laptop's address may change.
        if self.tables or now > self._quiet_since + guide.HINTS_AFTER_S:
            self.hints = () if self.tables else self._services.hints()
            self._quiet_since = now
        return before != (self.tables, self.hints)
