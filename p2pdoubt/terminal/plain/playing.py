"""Turns a typed line into a move."""

from collections.abc import Callable

from p2pdoubt.session import intents as do
from p2pdoubt.session.state import State
from p2pdoubt.terminal.plain import typed
from p2pdoubt.terminal.plain.prompts import open_questions

_WORDS: dict[str, do.Intent] = {
    **dict.fromkeys(("advice", "advise", "hint", "expert"), do.Advise()),
    **dict.fromkeys(("s", "skip"), do.Skip()),
    "resign": do.Resign(),
    "drop": do.AskToGoOn(),
    "me": do.TakeSeat(),
}
_AFTER_THE_GAME = ("rematch", "open", "scores", "story", "reel", "replay")


class TypedGame:
    """Takes the lines that are typed during a game."""

    def __init__(self, act: Callable[[do.Intent], bool]) -> None:
        self._act = act

    def follow(self, state: State) -> None:
        """A typed line names all its cards, so none stays picked once the turn has gone."""
        hand = state.hand
        if hand and not hand.may_play and any(card.picked for card in hand.cards):
            self._act(do.Pick())

    def obey(self, line: str, state: State) -> list[str]:
        """Acts on the line and gives the reply. A bad line raises IllegalMove or NotUnderstood."""
        is_naming = bool(state.hand and state.hand.naming)
        names = [typed.tidy(seat.name) for seat in state.seats]
        match line.split():
            case _ if (whom := typed.shouted_at(line, names)) is not None:
                return self._doubt(state, names.index(whom) if whom else None)
            case [] | ["back"] if is_naming:
                self._act(do.Pick())
                return ["Nothing was played."]
            case ["p" | "pass"] if _may_pass(state):
                self._act(do.Skip())
            case [] | ["p" | "pass" | "ok"] | ["let", "it", "go"]:
                return self._let_go(state, silently=not line)
            case ["back"] | ["take", "back"]:
                if self._act(do.TakeBack()) and self._act(do.Pick()):
                    return ["Nothing of yours is waiting to go out now."]
            case [word] if word in _WORDS:
                self._act(_WORDS[word])
            case [word] if word in _AFTER_THE_GAME:
                return ["The game is not over."]
            case ["lift", count] if count.isdecimal():
                self._act(do.Lift(int(count)))
            case ["bot", *level]:
                self._act(do.HandToBot(" ".join(level) or "normal"))
            case _ if is_naming:
                self._act(do.Play(rank=typed.typed_rank(line.removeprefix("as "))))
            case ["true", *rank] | ["play", "true", *rank]:
                named = typed.typed_rank(" ".join(rank)) if rank else None
                self._act(do.PlayTrue(named))
            case _:
                held = tuple(face.card for face in state.hand.cards) if state.hand else ()
                self._act(do.Play(*typed.typed_play(line.removeprefix("play "), held)))
        return []

    def _doubt(self, state: State, seat: int | None) -> list[str]:
        if self._act(do.Doubt(seat)) and state.spoken and state.spoken.absent:
            return [f"Your doubt waits for {state.spoken.absent}."]
        return []

    def _let_go(self, state: State, *, silently: bool) -> list[str]:
        if state.felt and state.felt.asks_doubt:
            self._act(do.LetGo())
            return []
        if silently:
            return []
        return ["There is no play to let go.", *open_questions(state)]


def _may_pass(state: State) -> bool:
    """Says whether "pass" would give up my turn. Otherwise it lets the latest play go."""
    rules = state.house_rules
    return rules is not None and rules.ranks == "same" and state.action(do.Skip) is not None
