"""What each key means during a game."""

from p2pdoubt.rules.cards import RANKS, WILD, Rank, rank_of
from p2pdoubt.rules.options import next_choice
from p2pdoubt.session import intents as do
from p2pdoubt.session.game_state import Hand
from p2pdoubt.session.state import State
from p2pdoubt.terminal.screen.game.local import LocalState
from p2pdoubt.terminal.screen.toolkit.widgets import SIDEWAYS

RANK_KEYS = {name.lower(): rank for rank, name in enumerate(RANKS)}
RANK_KEYS |= dict.fromkeys("01t", RANKS.index("10"))
RANK_KEYS["w"] = WILD
_KEYS: dict[str, do.Intent] = {
    "enter": do.Play(),
    "s": do.Skip(),
    "r": do.Resign(),
    "e": do.Advise(),
    "x": do.AskToGoOn(),
}


def has_passes(state: State) -> bool:
    """Says whether the rules have passes. If they do, P passes, and only Ctrl-P pauses."""
    return state.house_rules is not None and state.house_rules.ranks == "same"


def intent_at_any_time(key: str, state: State) -> do.Intent | None:
    """Gives the intent of a key that works even while the help or the log covers the game."""
    if key == "b" and state.action(do.TakeSeat):
        return do.TakeSeat()
    # Where the shout begins with B or C, as "Bluff!" and "Cheat!" do, that letter doubts too.
    begins_the_shout = key in ("b", "c") and key == state.shout[0].lower()
    if key in ("d", "c-d") or begins_the_shout:
        return do.Doubt()
    if key == " ":
        return do.LetGo() if state.felt and state.felt.asks_doubt else do.Touch()
    if key in ("p", "c-p") and state.action(do.GoOn):
        return do.GoOn()
    if key == "p" and has_passes(state):
        may_only_answer = state.may(do.LetGo) and not state.action(do.Skip)
        return do.LetGo() if may_only_answer else do.Skip()
    return do.Pause() if key in ("p", "c-p") else None


def intent_of(key: str, state: State, local: LocalState) -> do.Intent | None:
    """Gives the intent of any other key, or None if it means nothing to the session."""
    hand = state.hand
    if key in _KEYS:
        return _KEYS[key]
    if key == "h":
        return do.Unhide() if hand and hand.hidden else do.Hide()
    if hand and hand.naming:
        return _naming(key, hand)
    if key in RANK_KEYS:
        return do.PickRank(RANK_KEYS[key])
    if key == "tab":
        return do.PickTrue()
    return _picking(key, state, hand, local) if hand else None


def _picking(key: str, state: State, hand: Hand, local: LocalState) -> do.Intent | None:
    """Gives the intent of a key or click that picks cards. Left and right only move the cursor."""
    click, _, target = key.partition(":")
    picked = [face.key for face in hand.cards if face.picked]
    if key == "n" and hand.choices:
        middle = hand.choices[len(hand.choices) // 2].rank
        return do.Claim(middle if hand.claim is None else hand.claim)
    if key in ("backspace", "delete", "escape"):
        if state.action(do.TakeBack):
            return do.TakeBack()
        return do.Pick() if key == "escape" else do.PutBack()
    if key in SIDEWAYS:
        held = sorted({rank_of(face.card) for face in hand.cards})
        local.cursor = _stepped(held, local.cursor, SIDEWAYS[key])
    elif key == "up" and local.cursor is not None:
        return do.PickRank(local.cursor)
    elif key == "down":
        return do.PutBack(local.cursor)
    elif click == "pick":
        return do.PickRank(int(target))
    elif click == "drop":
        return do.PutBack(int(target))
    elif click == "pick-card":
        return do.Pick((*picked, int(target)))
    elif click == "drop-card":
        return do.Pick(tuple(key for key in picked if key != int(target)))
    return None


def _naming(key: str, hand: Hand) -> do.Intent | None:
    """Gives the intent of a key that is pressed while I am naming the rank of my play."""
    if key in RANK_KEYS:
        return do.Claim(RANK_KEYS[key])
    if key in SIDEWAYS:
        ranks = [choice.rank for choice in hand.choices]
        return do.Claim(_stepped(ranks, hand.claim, SIDEWAYS[key]))
    return do.Claim() if key in ("escape", "backspace") else None


def _stepped(ranks: list[Rank], current: Rank | None, step: int) -> Rank | None:
    """Gives the next of these ranks in that direction, even if `current` is none of them."""
    if not ranks:
        return None
    if current is not None and current not in ranks:
        ranks = sorted([*ranks, current])
    return next_choice(ranks, current, step)
