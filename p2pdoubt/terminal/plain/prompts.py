"""Asks for a doubt or a play. The claim has been told first, and the prompt is short."""

from p2pdoubt.session import intents as do
from p2pdoubt.session.state import State
from p2pdoubt.session.words.spoken import Spoken
from p2pdoubt.terminal.plain.help import with_advice
from p2pdoubt.terminal.plain.news import News
from p2pdoubt.terminal.tips import TYPED, spelt_out

_HOW_TO_ANSWER = "Type d to doubt, or Enter to let it go."
_TOLD_EACH_TIME = (do.Claim(), do.Popcorn(), do.AskToGoOn(), do.TakeSeat(), do.TakeBack())


class Prompter:
    """Says what the game wants from me, each time that it wants something new."""

    def __init__(self, news: News) -> None:
        self.is_up_to_date = True  # This is false while more of a step's events are on their way.
        self._news = news
        self._say = news.say
        self._hinted: set[object] = set()
        self._held = 0  # the number of cards in my hand
        self._has_offered_popcorn = False  # The offer is made once for each lie of mine.

    def follow(self, state: State) -> None:
        spoken = state.spoken
        felt = state.felt
        hand = state.hand
        self._news.tell("tip", spelt_out(state.tip, TYPED))
        if not (spoken and felt):
            return
        if not state.action(do.Popcorn):
            self._has_offered_popcorn = False
        held = len(hand.cards) if hand else 0
        has_grown = held > self._held
        self._held = held
        open_play = (state.game_number, felt.claim) if felt.asks_doubt else None
        if self._news.is_new("doubt", open_play):
            self._say(spoken.doubt)
            self._news.tell("how to answer", _HOW_TO_ANSWER)
            self._tell_instruction(state)
            if hand and hand.may_play and not felt.my_turn:
                self._say(spoken.turn)
                self._show_hand(state, spoken)
        if felt.my_turn and self._news.is_new("turn", (state.game_number, state.moment)):
            self._show_hand(state, spoken)
            self._tell_instruction(state)
            self._say(spoken.turn)
        if has_grown and not (felt.my_turn or state.action(do.TakeSeat)):
            self._show_hand(state, spoken)
            self._say(spoken.coming)
        self._tell_instruction(state)

    def _show_hand(self, state: State, spoken: Spoken) -> None:
        """Reads the hand out only once for each play, since a screen reader takes long over it."""
        if self._news.is_new("hand", (state.moment, spoken.hand)):
            self._say(spoken.counts, spoken.hand)

    def _tell_instruction(self, state: State) -> None:
        """Says the session's instruction. A listener needs most instructions only once."""
        hint = state.instruction
        if hint.suggests == do.Popcorn():
            if self._has_offered_popcorn:
                return
            self._has_offered_popcorn = True
        is_worth_it = hint.suggests in _TOLD_EACH_TIME or hint.short not in self._hinted
        if self._news.is_new("instruction", hint.text) and is_worth_it and not hint.is_routine:
            self._hinted.add(hint.short)
            self._say(with_advice(hint.text, hint.suggests))


def open_questions(state: State) -> list[str]:
    """Gives what the game waits to hear from me, in lines that need no others before them."""
    spoken = state.spoken
    felt = state.felt
    hand = state.hand
    if not (spoken and felt and hand):
        return []
    if hand.naming:
        return [state.instruction.text]
    lines = []
    if felt.asks_doubt and felt.claim:
        player = state.seats[felt.claim.seat].name
        lines += [f"{player} played {felt.claim.text}.", spoken.doubt]
    if hand.may_play and not state.action(do.TakeBack):
        lines.append(spoken.turn)
    return lines
