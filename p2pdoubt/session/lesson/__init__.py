"""A first game of two minutes, played on the rules alone and shown like any other table.

`script` has the deal and the bots' moves, `tips` what the learner is told, and `game` plays them.
"""

from p2pdoubt.api.ports import Preferences


def is_newcomer(preferences: Preferences) -> bool:
    """Has neither taken the lesson nor played a turn."""
    return not (preferences.taught or preferences.coached)
