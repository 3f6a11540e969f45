"""Prints what has changed at a table, and keeps the log."""

from p2pdoubt.api.characters import introduction
from p2pdoubt.api.events import Paused, Refused, Started, Update
from p2pdoubt.api.views import GameView, LobbyView, TableView
from p2pdoubt.rules.events import Out, Resigned
from p2pdoubt.rules.game import Phase
from p2pdoubt.session.words import guide, table_status
from p2pdoubt.session.words.narration import narrate, narrate_table
from p2pdoubt.session.words.voice import voice_of
from p2pdoubt.terminal.plain import reports
from p2pdoubt.terminal.plain.news import News


class Announcer:
    def __init__(self, news: News, *, newcomer: bool) -> None:
        self.log: list[str] = []
        self._newcomer = newcomer
        self._gathered_for = 0  # the number of the latest rematch whose players have arrived
        self._news = news
        self._say = news.say
        self._tell = news.tell

    def follow(self, update: Update, now: float) -> None:
        view, event = update.view, update.event
        if isinstance(event, Refused):
            self._say(event.message)
        if view.game and isinstance(event, Started):
            self._tell_start(view.game, view)
        game = view.game
        told = narrate(event, game.game, voice_of(game)) if game else narrate_table(event)
        lines = [line.text for line in told]
        self.log += lines
        if not (game and game.pause and isinstance(event, Paused)):  # that is told below
            self._say(*lines)
        if update.past:
            return
        if game:
            self._follow_game(game, update, now)
        if view.lobby and not game:
            self._follow_first_lobby(view.lobby)

    def follow_results(self, view: TableView, now: float) -> None:
        """What comes after the results have been told."""
        if view.game and view.game.record:
            self._tell("record", f"The record is {view.game.record}")
        if not (lobby := view.lobby):
            return
        if view.game and not _is_gathering(lobby, view.game):
            self._gathered_for = lobby.number
        if view.game and self._gathered_for == lobby.number:
            self._tell_players(lobby)
            self._tell("status", lobby.problem or "")
        countdown = table_status.countdown(lobby, now)
        if self._news.is_new("countdown", countdown and (lobby.starts_at, lobby.held)):
            self._say(countdown + reports.countdown_help(lobby, now))

    def _tell_start(self, game: GameView, view: TableView) -> None:
        words = "" if view.practice else f" Everyone should see: {game.words}"
        self._say(f"Game {game.number} at {game.table}.{words}")
        self._say(reports.roster(game.players, game.game.rules.teams, voice_of(game)))
        self._introduce(game)
        if view.tip:  # a lesson has its own words
            return
        if self._newcomer:
            self._tell("how to play", *guide.how_to_play(game.game.rules))
        self._tell("tonight", game.game.rules.differences(game.game.seats))

    def _follow_game(self, game: GameView, update: Update, now: float) -> None:
        view, event = update.view, update.event
        dealing = game.game.phase is Phase.DEAL and not game.result
        self._tell("deal", f"{table_status.deal_step(game)}." if dealing else "")
        self._tell("onlookers", table_status.onlookers_text(view))
        self._tell("next game", table_status.next_game_text(view))
        self._tell("voted on", table_status.VOTED_ON if game.voted_on else "")
        if event is None or isinstance(event, Out | Resigned):  # not ahead of that line
            self._tell("out", table_status.onlooking(game))
        self._tell("bot", table_status.BOT_PLAYS if view.bot_plays and not game.result else "")
        if self._news.is_new("pause", game.pause is not None) and game.pause:
            self._say(f"{table_status.pause_text(game.pause, game, now)} Type unpause to go on.")

    def _follow_first_lobby(self, lobby: LobbyView) -> None:
        if not lobby.address and len(lobby.players) == lobby.seats_wanted and not lobby.problem:
            return  # a practice game deals at once
        self._tell("table", " ".join((f"Table: {lobby.table}.", *table_status.invitation(lobby))))
        if self._news.is_new("lobby", lobby.number):
            # Later changes come as events, each a line long.
            if lobby.hosting:
                self._say(*lobby.rules.describe())
            else:
                self._tell("tonight", lobby.rules.differences(len(lobby.players)))
        self._tell_players(lobby)
        self._tell("help", *(reports.HOST_HELP if lobby.hosting else reports.GUEST_HELP))
        if lobby.number > 1 and lobby.me is not None:
            self._tell("rematch", 'Type "rematch" when you are ready.')
        self._tell("status", table_status.lobby_status(lobby, voice_of(lobby)))

    def _tell_players(self, lobby: LobbyView) -> None:
        self._tell("players", reports.roster(lobby.players, lobby.rules.teams, voice_of(lobby)))
        self._introduce(lobby)

    def _introduce(self, view: GameView | LobbyView) -> None:
        for player in view.players:
            if line := introduction(player):
                self._tell(f"meet {player.name}", f"{player.name}: {line}")


def _is_gathering(lobby: LobbyView, game: GameView) -> bool:
    """A rematch's lobby fills one laptop at a time, which is no news until someone is ready."""
    here = {player.name for player in lobby.players}
    expected = {game.players[seat].name for seat in game.game.remaining if seat not in game.left}
    return here < expected and not any(player.ready for player in lobby.players)
