"""A bare session at a staged table, for tests that need to know which cards were dealt."""

from p2pdoubt.session import intents as do
from p2pdoubt.session.context import FrontEnd
from p2pdoubt.session.session import Session
from tests.terminal.staged import StagedTable, cards


class Seated(StagedTable):
    """My session at a staged table, with a front end that has keys and pictures."""

    front_end = FrontEnd()

    def sit_down(self):
        self._session = Session(self.send, self, self.front_end)

    def hear(self, update):
        self._session.follow(update, self.now)
        self._session.state(self.now)

    @property
    def state(self):
        return self._session.state(self.now)

    @property
    def picked(self):
        return tuple(face.card for face in self.state.hand.cards if face.picked)

    def do(self, *intents):
        """Acts on each intent, and gives the reason why the last was refused, if it was."""
        for intent in intents:
            is_taken = self._session.act(intent, self.now)
            notice = self.state.notice.text
            self.wait(0.05)
        return "" if is_taken else notice

    def pick(self, text):
        wanted = cards(text)
        keys = tuple(face.key for face in self.state.hand.cards if face.card in wanted)
        return self.do(do.Pick(keys))


class Typing(Seated):
    """My session at a staged table, with a front end that reads typed lines."""

    front_end = FrontEnd(is_typed=True)
