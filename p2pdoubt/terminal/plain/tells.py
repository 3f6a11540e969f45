"""Tells for a listener: a line for each lifted card would bury the game, so most go unsaid."""

from p2pdoubt.api.views import GameView
from p2pdoubt.session.state import State
from p2pdoubt.session.words.voice import counted, voice_of
from p2pdoubt.terminal.plain.news import News
from p2pdoubt.terminal.plain.typed import NotUnderstood

_DAWDLING_S = 6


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

    def follow(self, state: State, now: float) -> None:
        game, felt = state.view.game, state.felt
        if not (game and felt and self._wanted):
            return
        turn, since = (game.number, game.game.plays, game.game.turn), game.thinking_since
        if felt.put_back and self._news.is_new("put back", turn):
            name = voice_of(game).name(game.game.turn)
            self._news.say(f"{name} put {counted(felt.put_back, 'card')} back.")
        lingers = since is not None and game.lifted and now > since + _DAWDLING_S
        if lingers and not felt.asks_doubt and self._news.is_new("lingers", turn):
            self._news.say(thinking(game, now))


def thinking(game: GameView, now: float) -> str:
    if game.thinking_since is None or game.game.turn == game.me:
        return ""
    lifted = f", with {counted(game.lifted, 'card')} lifted" if game.lifted else ""
    name = voice_of(game).name(game.game.turn)
    return f"{name} has thought for {now - game.thinking_since:.0f} s{lifted}."
