"""Turns a typed line into a move."""

from collections.abc import Callable

from p2pdoubt.api.views import GameView
from p2pdoubt.rules.cards import Cards, IllegalMove, Rank, rank_plural
from p2pdoubt.session.intents import Do, Intent
from p2pdoubt.session.state import State
from p2pdoubt.session.words import table_status
from p2pdoubt.session.words.voice import voice_of
from p2pdoubt.terminal.plain import typed
from p2pdoubt.terminal.plain.late_answers import LateAnswers, TooLate
from p2pdoubt.terminal.plain.prompts import open_questions

_WORDS = {
    **dict.fromkeys(("advice", "advise", "hint", "expert"), Do.ADVICE),
    "resign": Do.RESIGN,
    "drop": Do.DROP,
    "me": Do.TAKE_SEAT,
}
_AFTER_THE_GAME = ("rematch", "open", "scores", "story", "reel", "replay")


class TypedGame:
    def __init__(self, act: Callable[[Intent], bool]) -> None:
        self._act = act
        self._doubts = LateAnswers()
        self._turns = LateAnswers()
        self._was_naming = False

    def follow(self, state: State, now: float) -> None:
        view, felt, hand = state.view.game, state.felt, state.hand
        claim = felt.claim if felt and felt.asks_doubt else None
        about = f"{voice_of(view).whose(claim.seat)} {claim.text}" if view and claim else ""
        self._doubts.follow(claim, about, now)
        may_play = bool(hand and hand.may_play)
        self._turns.follow(may_play or None, "", now)
        if self._was_naming and not may_play:
            self._turns.miss("naming that rank", now)
            self._act(Intent(Do.PICK))
        self._was_naming = bool(hand and hand.naming)

    def miss_my_turn(self, now: float) -> None:
        self._turns.miss("naming that rank" if self._was_naming else "your last turn", now)
        self._was_naming = False

    def obey(self, line: str, state: State, now: float) -> list[str]:
        """Gives the reply. Raises IllegalMove, NotUnderstood or TooLate."""
        view, naming = state.view.game, bool(state.hand and state.hand.naming)
        assert view
        names = [typed.tidy(player.name) for player in view.players]
        passes = state.action(Do.SKIP) and table_status.skip_word(view.game) == "pass"
        match line.split():
            case _ if (whom := typed.shouted_at(line, names)) is not None:
                return self._doubt(view, names.index(whom) if whom else None, now)
            case [] | ["back"] if naming:
                self._act(Intent(Do.CLAIM))
                self._act(Intent(Do.PICK))
                return ["Nothing was played."]
            case ["p" | "pass"] if passes and view.game.rank is not None:
                self._doubts.check(now)
                self._move(Intent(Do.SKIP))
            case [] | ["p" | "pass" | "ok"] | ["let", "it", "go"]:
                return self._let_go(state, now, silently=not line)
            case ["back"] | ["take", "back"]:
                if self._act(Intent(Do.TAKE_BACK)) and self._act(Intent(Do.PICK)):
                    return ["Nothing of yours is waiting to go out now."]
            case ["s" | "skip"]:
                self._move(Intent(Do.SKIP))
            case [word] if word in _WORDS:
                self._act(Intent(_WORDS[word]))
            case [word] if word in _AFTER_THE_GAME:
                return ["The game is not over."]
            case ["lift", count] if count.isdecimal():
                self._act(Intent(Do.LIFT, int(count)))
            case ["bot", *level]:
                self._act(Intent(Do.HAND_TO_BOT, text=" ".join(level)))
            case _ if naming:
                return self._play(view, (), typed.typed_rank(line.removeprefix("as ")))
            case _:
                line = line.removeprefix("play ")
                cards, rank = _true_cards(line, state) or typed.typed_play(line, view.hand)
                self._turns.check(now)
                return self._play(view, cards, rank)
        return []

    def _move(self, intent: Intent) -> bool:
        if taken := self._act(intent):
            self._doubts.answered()
            self._was_naming = False
        return taken

    def _doubt(self, view: GameView, seat: int | None, now: float) -> list[str]:
        """A shout that names the player needs no guard: it says which play is meant."""
        played, voice = view.game.claim, voice_of(view)
        if seat is None:
            self._doubts.check(now)
        elif played and seat != played.seat:
            raise TooLate(f"Too late: the latest play is {voice.whose(played.seat)}.")
        if self._move(Intent(Do.DOUBT)) and (absent := table_status.absent(view)):
            return [f"Your doubt waits for {voice.all_of(absent)}."]
        return []

    def _let_go(self, state: State, now: float, *, silently: bool) -> list[str]:
        is_asked = bool(state.felt and state.felt.asks_doubt)
        try:
            self._doubts.check(now)
        except TooLate:
            if is_asked:
                raise
        if is_asked:
            self._move(Intent(Do.LET_GO))
        return (
            [] if is_asked or silently else ["There is no play to let go.", *open_questions(state)]
        )

    def _play(self, view: GameView, cards: Cards, rank: Rank | None) -> list[str]:
        names_it_next = bool(cards) and rank is None and view.game.rank is None
        taken = self._move(Intent(Do.PLAY, rank, cards=cards))
        waits = taken and not (view.my_turn or names_it_next)
        return ["Your play goes out if nobody doubts."] if waits else []


def _true_cards(line: str, state: State) -> tuple[Cards, Rank] | None:
    word, _, named = line.partition(" ")
    seat = state.view.game.seat_view if state.view.game else None
    if word != "true" or seat is None:
        return None
    if (play := state.action(Do.PLAY)) and not (state.hand and state.hand.may_play):
        raise IllegalMove(play.why_not)
    rank = typed.typed_rank(named) if named else seat.game.rank
    if rank is None:
        due = table_status.ranks_due(seat.game)
        raise IllegalMove(f"You may claim {due}: say which, like true sevens.")
    if not (cards := seat.holding(rank) or seat.jokers[:1]):
        raise IllegalMove(f"You have no {rank_plural(rank)}. Type any cards, and bluff!")
    return cards[: seat.most_cards], rank
