"""What a player's choices outlast the table in."""

from dataclasses import replace
from typing import Any

from p2pdoubt.api.ports import Problem, Services


def remember(services: Services, **changes: Any) -> str | None:
    """Stores these preferences, or says why they hold for this run only."""
    try:
        services.remember(replace(services.preferences, **changes))
    except Problem as problem:
        return str(problem)
    return None
