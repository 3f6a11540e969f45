"""Asks for a doubt or a play. The claim has been told first, and the prompt is short."""

from p2pdoubt.api.views import GameView
from p2pdoubt.session.intents import Do
from p2pdoubt.session.state import State
from p2pdoubt.session.words.voice import voice_of
from p2pdoubt.terminal.plain import reports
from p2pdoubt.terminal.plain.help import with_advice
from p2pdoubt.terminal.plain.news import News
from p2pdoubt.terminal.tips import TYPED, spelt_out

_HOW_TO_ANSWER = "Type d to doubt, or Enter to let it go."
_TOLD_EACH_TIME = (Do.CLAIM, Do.POPCORN, Do.DROP, Do.TAKE_SEAT)


class Prompter:
    def __init__(self, news: News) -> None:
        self.is_up_to_date = True  # no more of this step's events are on their way
        self._news = news
        self._say = news.say
        self._hinted: set[object] = set()
        self._held = 0

    def follow(self, state: State) -> None:
        view, felt, hand = state.view.game, state.felt, state.hand
        self._news.tell("tip", spelt_out(state.tip, TYPED))
        if not (view and felt):
            return
        game = view.game
        grew, self._held = len(view.hand) > self._held, len(view.hand)
        if self._news.is_new("turn", felt.my_turn and (view.number, game.plays, game.rank)):
            self._show_hand(view)
            self._tell_hint(state)
            self._say(reports.turn(view))
        if self._news.is_new("doubt", felt.asks_doubt and (view.number, game.claim)):
            self._say(reports.doubt(view))
            self._news.tell("how to answer", _HOW_TO_ANSWER)
            self._tell_hint(state)
            if hand and hand.may_play:
                self._say(reports.turn(view))
                self._show_hand(view)
        if grew and not (felt.my_turn or state.view.bot_plays):
            self._show_hand(view)
            self._say(reports.coming(view))
        self._tell_hint(state)

    def _show_hand(self, view: GameView) -> None:
        """Once for each play: a screen reader takes long over it."""
        voice = voice_of(view)
        if self._news.is_new("hand", (view.game.plays, view.hand)):
            self._say(reports.counts(view, voice), reports.hand(view.hand, voice))

    def _tell_hint(self, state: State) -> None:
        """A listener needs most hints only once."""
        hint = state.hint
        is_worth_it = hint.do in _TOLD_EACH_TIME or hint.short not in self._hinted
        if self._news.is_new("hint", hint.text) and is_worth_it:
            self._hinted.add(hint.short)
            self._say(with_advice(hint.text, hint.do))


def open_questions(state: State) -> list[str]:
    """What the game waits to hear from me, whole enough to be said out of the blue."""
    view, felt, hand = state.view.game, state.felt, state.hand
    if not (view and felt and hand):
        return []
    if hand.naming:
        return [state.hint.text]
    lines = []
    if felt.asks_doubt and felt.claim:
        player = voice_of(view).name(felt.claim.seat)
        lines += [f"{player} played {felt.claim.text}.", reports.doubt(view)]
    if hand.may_play and not state.action(Do.TAKE_BACK):
        lines.append(reports.turn(view))
    return lines
