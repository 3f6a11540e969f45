"""Tells for a listener: a line for each lifted card would bury the game, so most go unsaid."""

from p2pdoubt.api.events import Lifted, Update
from p2pdoubt.api.views import GameView
from p2pdoubt.session.words.voice import counted, voice_of
from p2pdoubt.terminal.plain.news import News

_DAWDLING_S = 6


class SpokenTells:
    """In each turn, the first card put back, and a hand that lingers over lifted cards."""

    def __init__(self, news: News) -> None:
        self.wanted = True
        self._news = news
        self._lifted: tuple[object, int] = (None, 0)  # in which turn, and how many

    def follow(self, update: Update) -> None:
        event, game = update.event, update.view.game
        if not (game and isinstance(event, Lifted)) or event.seat == game.me:
            return
        (turn, count), self._lifted = self._lifted, (_turn(game), event.count)
        put_back = count - event.count if turn == _turn(game) else 0
        if put_back > 0 and self.wanted and self._news.is_new("put back", turn):
            self._news.say(
                f"{voice_of(game).name(event.seat)} put {counted(put_back, 'card')} back."
            )

    def tick(self, game: GameView, now: float) -> None:
        since = game.thinking_since
        lingers = since is not None and game.lifted and now > since + _DAWDLING_S
        heard = self.wanted and not game.may_doubt and game.game.turn != game.me
        if lingers and heard and self._news.is_new("lingers", _turn(game)):
            self._news.say(thinking(game, now))


def thinking(game: GameView, now: float) -> str:
    if game.thinking_since is None or game.game.turn == game.me:
        return ""
    lifted = f", with {counted(game.lifted, 'card')} lifted" if game.lifted else ""
    name = voice_of(game).name(game.game.turn)
    return f"{name} has thought for {now - game.thinking_since:.0f} s{lifted}."


def _turn(game: GameView) -> object:
    return game.number, game.game.plays, game.game.turn
