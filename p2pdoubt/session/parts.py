"""The parts of a session, each of which remembers one side of a player's stay at a table."""

from p2pdoubt.session.after_game.between_games import BetweenGames
from p2pdoubt.session.context import Context
from p2pdoubt.session.game.current import CurrentGame
from p2pdoubt.session.game.stand_in import StandIn
from p2pdoubt.session.invitations import Invitations
from p2pdoubt.session.leaving import Leaving
from p2pdoubt.session.lobby import LobbyControls
from p2pdoubt.session.log import Log
from p2pdoubt.session.menu import Menu
from p2pdoubt.session.questions import Questions
from p2pdoubt.session.suspense import Suspense
from p2pdoubt.session.talk import Talk


class Parts:
    """The `Session` hands updates and intents to these, and the `Composer` asks them what shows."""

    def __init__(self, context: Context) -> None:
        self.suspense = Suspense()
        self.talk = Talk(context)
        self.log = Log(context)
        self.menu = Menu(context, self.talk)
        self.questions = Questions(context)
        self.leaving = Leaving(context)
        self.lobby = LobbyControls(context)
        self.between_games = BetweenGames(context)
        self.stand_in = StandIn(context)
        self.invitations = Invitations(context, self.log)
        self.current: CurrentGame | None = None  # the latest game, even once it has ended

    @property
    def is_hand_hidden(self) -> bool:
        return self.current is not None and self.current.hand_hidden
