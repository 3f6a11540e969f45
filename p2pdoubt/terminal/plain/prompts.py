"""Asks for a doubt or a play. The claim has been told first, and the prompt is short."""

from p2pdoubt.api.ports import Services
from p2pdoubt.api.views import GameView
from p2pdoubt.session.controls import Controls
from p2pdoubt.session.preferences import remember
from p2pdoubt.session.words import guide
from p2pdoubt.session.words.voice import claim, voice_of
from p2pdoubt.terminal.plain import reports
from p2pdoubt.terminal.plain.news import News

_COACHING = {
    "turn": "Type any of your cards, like 7 7 k. You may lie!",
    "doubt": guide.COACH_DOUBT,
}
_HOW_TO_ANSWER = "Type d to doubt, or Enter to let it go."


class Prompter:
    def __init__(self, news: News, services: Services) -> None:
        self._news = news
        self._say = news.say
        self._services = services
        self._to_coach = {} if services.preferences.coached else dict(_COACHING)
        self._held = 0

    def follow(self, controls: Controls, *, lesson: bool) -> None:
        view, game = controls.view, controls.view.game
        grew, self._held = len(view.hand) > self._held, len(view.hand)
        if controls.bot_plays or view.result:
            return
        my_turn = view.my_turn and not controls.skips_ahead
        if self._news.is_new("turn", my_turn and (view.number, game.plays, game.rank)):
            self._news.ring()
            self._show_hand(view)
            self._say("" if lesson else self._coach("turn"), reports.turn(view))
        if self._news.is_new("doubt", controls.may_doubt and (view.number, game.claim)):
            self._say(reports.doubt(view))
            self._news.tell("how to answer", _HOW_TO_ANSWER)
            self._say("" if lesson else self._coach("doubt"))
            if controls.may_play:
                self._news.ring()
                self._say(reports.turn(view))
                self._show_hand(view)
        if grew and not my_turn:
            self._show_hand(view)
            self._say(reports.coming(view))

    def _show_hand(self, view: GameView) -> None:
        """Once for each play: a screen reader takes long over it."""
        voice = voice_of(view)
        if self._news.is_new("hand", (view.game.plays, view.hand)):
            self._say(reports.counts(view, voice), reports.hand(view.hand, voice))

    def _coach(self, topic: str) -> str:
        line = self._to_coach.pop(topic, "")
        if line and not self._to_coach:
            remember(self._services, coached=True)
        return line


def open_questions(controls: Controls) -> list[str]:
    """What the game waits to hear from me, whole enough to be said out of the blue."""
    view, played = controls.view, controls.view.game.claim
    lines = []
    if controls.may_doubt and played:
        said = f"{voice_of(view).name(played.seat)} played {claim(played.count, played.rank)}."
        lines += [said, reports.doubt(view)]
    if controls.may_play and not (view.waiting_play or controls.skips_ahead):
        lines.append(reports.turn(view))
    return lines
