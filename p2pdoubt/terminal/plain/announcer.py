"""Prints what has changed at a table: its events, how things stand, and the players' tells."""

from p2pdoubt.session import intents as do
from p2pdoubt.session.lobby_state import LobbyState
from p2pdoubt.session.state import State
from p2pdoubt.session.words.spoken import Spoken
from p2pdoubt.session.words.voice import counted
from p2pdoubt.terminal.plain.help import GUEST_HELP, HOST_HELP, with_advice
from p2pdoubt.terminal.plain.news import News
from p2pdoubt.terminal.plain.typed import NotUnderstood

_HOSTS_ADVICE = {
    "countdown": " Type wait to change the table first.",
    "held": " Type done when you are.",
}


class Announcer:
    """Compares each state with what has been said already, and says the rest."""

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
        spoken = state.spoken
        if spoken and spoken.opening and self._news.is_new("start", state.game_number):
            self._tell_start(state, spoken)
        if state.logged > self._logged:
            unsaid = state.logged - self._logged
            self._say(*(line.text for line in state.log[-unsaid:]))
            self._logged = state.logged
        self.tell_notice(state)

    def tell_standing(self, state: State) -> None:
        """Tells what holds now, such as who is here, as against what has happened."""
        felt = state.felt
        lobby = state.lobby
        spoken = state.spoken
        if felt:
            self._tell("deal", f"{felt.shuffle.step}." if felt.shuffle else "")
            self._tell("onlookers", state.onlookers)
        if lobby and spoken and not state.seats:
            self._tell_first_lobby(state, lobby, spoken)
        if lobby and spoken and state.results:
            if not spoken.is_gathering:
                self._gathered_for = lobby.number
            if self._gathered_for == lobby.number:
                self._tell_players(spoken)
                self._tell("status", state.results.status)
        if self._news.is_new("invite", state.invite) and state.invite:
            self._say(*state.invite.lines)
        self._tell_banners(state)
        if self._news.is_new("bell", state.attention.rings):
            self._news.ring()

    def _tell_banners(self, state: State) -> None:
        """Tells the first banner once, though its seconds count down."""
        banner = state.banners[0] if state.banners else None
        is_new = self._news.is_new("banner", banner.topic if banner else None)
        if banner and is_new:
            advice = _HOSTS_ADVICE.get(banner.topic, "") if state.action(do.Deal) else ""
            self._say(with_advice(banner.text, banner.suggests) + advice)

    def _tell_start(self, state: State, spoken: Spoken) -> None:
        self._say(*spoken.opening)
        self._introduce(spoken)
        if state.is_lesson:  # The lesson explains the game in its own words.
            return
        if self._newcomer:
            self._tell("how to play", *state.how_to_play)
        self._tell("tonight", state.tonight)

    def _tell_first_lobby(self, state: State, lobby: LobbyState, spoken: Spoken) -> None:
        if state.is_practice and not lobby.problem:
            return  # A practice game deals at once.
        self._tell("table", " ".join((f"Table: {state.table}.", *lobby.invitation)))
        if self._news.is_new("lobby", lobby.number):  # Later changes come as events.
            self._say(*state.in_brief)
            if lobby.hosting:
                self._say(*state.rules)
            else:
                self._tell("tonight", state.tonight)
        self._tell_players(spoken)
        self._tell("notes", *lobby.notes)
        if lobby.hosting:
            lengths = (f'"{each.value}" takes {each.line}.' for each in lobby.lengths)
            self._tell("lengths", " ".join(lengths))
        self._tell("help", *(HOST_HELP if lobby.hosting else GUEST_HELP))
        if state.action(do.Rematch) and any(seat.me for seat in lobby.seats):
            self._tell("rematch", 'Type "rematch" when you are ready.')
        self._tell("status", "" if state.banners else lobby.status)

    def _tell_players(self, spoken: Spoken) -> None:
        self._tell("players", spoken.players)
        self._introduce(spoken)

    def _introduce(self, spoken: Spoken) -> None:
        for line in spoken.introductions:
            self._tell(line, line)


class SpokenTells:
    """Says a few of a player's tells, since a line for each lifted card would bury the game.

    In each turn it tells of the first card put back, and of a hand that lingers over lifted cards.
    """

    def __init__(self, news: News) -> None:
        self._wanted = True
        self._news = news

    def switch(self, word: str) -> str:
        """Turns the lines on or off, or with no word to the opposite, and gives the reply."""
        if word == "":
            self._wanted = not self._wanted
        elif word in ("on", "off"):
            self._wanted = word == "on"
        else:
            raise NotUnderstood("Type tells on, or tells off.")
        return f"Lines about lifted cards are {'on' if self._wanted else 'off'}."

    def follow(self, state: State) -> None:
        spoken = state.spoken
        felt = state.felt
        player = next((seat for seat in state.seats if seat.turn), None)
        if not (spoken and felt and player and self._wanted):
            return
        turn = (state.game_number, state.moment)
        if felt.put_back and self._news.is_new("put back", turn):
            self._news.say(f"{player.name} put {counted(felt.put_back, 'card')} back.")
        if spoken.is_lingering and not felt.asks_doubt and self._news.is_new("lingers", turn):
            self._news.say(spoken.thinking)
