"""Tells for a listener: a line for each lifted card would bury the game, so most go unsaid."""

from p2pdoubt.session.state import State
from p2pdoubt.session.words.voice import counted
from p2pdoubt.terminal.plain.news import News
from p2pdoubt.terminal.plain.typed import NotUnderstood


class SpokenTells:
    """In each turn, the first card put back, and a hand that lingers over lifted cards."""

    def __init__(self, news: News) -> None:
        self._wanted = True
        self._news = news

    def switch(self, word: str) -> str:
        if word not in ("", "on", "off"):
            raise NotUnderstood("Type tells on, or tells off.")
        self._wanted = word == "on" if word else not self._wanted
        return f"Lines about lifted cards are {'on' if self._wanted else 'off'}."

    def follow(self, state: State) -> None:
        spoken = state.spoken
        felt = state.felt
        player = next((seat for seat in state.seats if seat.turn), None)
        if not (spoken and felt and player and self._wanted):
            return
        turn = state.game_number, state.moment
        if felt.put_back and self._news.is_new("put back", turn):
            self._news.say(f"{player.name} put {counted(felt.put_back, 'card')} back.")
        if spoken.is_lingering and not felt.asks_doubt and self._news.is_new("lingers", turn):
            self._news.say(spoken.thinking)
