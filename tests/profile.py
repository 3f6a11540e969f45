"""What a session is handed beside its table, with nothing stored."""

from p2pdoubt.api.ports import Preferences


class FakeProfile:
    phones = None
    league = None

    def __init__(self, **preferences):
        self.preferences = Preferences(**preferences)

    def remember(self, preferences):
        self.preferences = preferences

    def league_so_far(self):
        return self.league
