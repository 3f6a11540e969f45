"""Prints what has changed at a table."""

from p2pdoubt.api.characters import introduction
from p2pdoubt.api.views import GameView, LobbyView
from p2pdoubt.session.intents import Do
from p2pdoubt.session.state import LobbyState, State
from p2pdoubt.session.words.voice import voice_of
from p2pdoubt.terminal.plain import reports
from p2pdoubt.terminal.plain.help import GUEST_HELP, HOST_HELP, with_advice
from p2pdoubt.terminal.plain.news import News

_HOSTS_ADVICE = {
    "countdown": " Type wait to change the table first.",
    "held": " Type done when you are.",
}


class Announcer:
    def __init__(self, news: News, *, newcomer: bool) -> None:
        self._newcomer = newcomer
        self._logged = 0
        self._gathered_for = 0  # the number of the latest rematch whose players have arrived
        self._news = news
        self._say = news.say
        self._tell = news.tell

    def tell_notice(self, state: State) -> None:
        if self._news.is_new("notice", state.notice.number):
            self._say(state.notice.text)

    def tell_events(self, state: State) -> None:
        game = state.view.game
        if game and game.dealer is not None and self._news.is_new("start", game.number):
            self._tell_start(game, state)
        if state.logged > self._logged:
            self._say(*(line.text for line in state.log[self._logged - state.logged :]))
            self._logged = state.logged
        self.tell_notice(state)

    def tell_standing(self, state: State) -> None:
        """All that holds now, as against what has happened."""
        game, lobby, invite = state.view.game, state.view.lobby, state.invite
        if state.felt:
            self._tell("deal", state.felt.dealing and f"{state.felt.dealing}.")
            self._tell("onlookers", state.onlookers)
        if lobby and state.lobby and not game:
            self._tell_first_lobby(lobby, state.lobby, state)
        if lobby and game and not _is_gathering(lobby, game):
            self._gathered_for = lobby.number
        if lobby and state.results and self._gathered_for == lobby.number:
            self._tell_players(lobby)
            self._tell("status", state.results.status)
        if self._news.is_new("invite", invite) and invite:
            self._say(*invite.lines)
        self._tell_banners(state)
        if self._news.is_new("bell", state.attention.rings):
            self._news.ring()

    def _tell_banners(self, state: State) -> None:
        """Each once, though its seconds count down."""
        banner = next(iter(state.banners), None)
        if self._news.is_new("banner", banner and banner.topic) and banner:
            advice = _HOSTS_ADVICE.get(banner.topic, "") if state.action(Do.DEAL) else ""
            self._say(with_advice(banner.text, banner.do) + advice)

    def _tell_start(self, game: GameView, state: State) -> None:
        words = state.check_words and f" Everyone should see: {state.check_words}"
        self._say(f"Game {game.number} at {game.table}.{words}")
        self._say(reports.roster(game.players, game.game.rules.teams, voice_of(game)))
        self._introduce(game)
        if state.view.is_lesson:  # which has its own words
            return
        if self._newcomer:
            self._tell("how to play", *state.how_to_play)
        self._tell("tonight", state.tonight)

    def _tell_first_lobby(self, lobby: LobbyView, shown: LobbyState, state: State) -> None:
        if not lobby.address and len(lobby.players) == lobby.seats_wanted and not lobby.problem:
            return  # a practice game deals at once
        self._tell("table", " ".join((f"Table: {lobby.table}.", *shown.invitation)))
        if self._news.is_new("lobby", lobby.number):  # later changes come as events
            if lobby.hosting:
                self._say(*lobby.rules.describe())
            else:
                self._tell("tonight", state.tonight)
        self._tell_players(lobby)
        for seat in shown.seats:
            self._tell(f"meet {seat.name}", seat.about and f"{seat.name}: {seat.about}")
        self._tell("notes", *shown.notes)
        self._tell("help", *(HOST_HELP if lobby.hosting else GUEST_HELP))
        if lobby.number > 1 and lobby.me is not None:
            self._tell("rematch", 'Type "rematch" when you are ready.')
        self._tell("status", "" if state.banners else shown.status)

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
