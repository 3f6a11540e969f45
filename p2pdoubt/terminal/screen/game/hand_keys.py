"""What each key means during a game."""

from p2pdoubt.rules.cards import RANKS, WILD, Rank, rank_of
from p2pdoubt.rules.options import next_choice
from p2pdoubt.session.intents import Do, Intent
from p2pdoubt.session.state import Hand, State
from p2pdoubt.session.words.table_status import skip_word
from p2pdoubt.terminal.screen.game.local import LocalState
from p2pdoubt.terminal.screen.toolkit.widgets import SIDEWAYS

RANK_KEYS = {name.lower(): rank for rank, name in enumerate(RANKS)}
RANK_KEYS |= dict.fromkeys("01t", RANKS.index("10")) | {"w": WILD}
_KEYS = {"enter": Do.PLAY, "s": Do.SKIP, "r": Do.RESIGN, "e": Do.ADVICE, "x": Do.DROP}


def has_passes(state: State) -> bool:
    """Then P passes, and only Ctrl-P pauses."""
    return bool(state.view.game and skip_word(state.view.game.game) == "pass")


def urgent(key: str, state: State) -> Intent | None:
    """The keys that work over the help and the log too."""
    if key == "b" and state.action(Do.TAKE_SEAT):
        return Intent(Do.TAKE_SEAT)
    if key in ("d", "c-d") or (key in ("b", "c") and key == state.shout[0].lower()):
        return Intent(Do.DOUBT)
    if key == " ":
        return Intent(Do.LET_GO if state.felt and state.felt.asks_doubt else Do.TOUCH)
    if key in ("p", "c-p") and state.action(Do.GO_ON):
        return Intent(Do.GO_ON)
    if key == "p" and has_passes(state):
        may_only_answer = state.may(Do.LET_GO) and not state.action(Do.SKIP)
        return Intent(Do.LET_GO if may_only_answer else Do.SKIP)
    return Intent(Do.PAUSE) if key in ("p", "c-p") else None


def intent_of(key: str, state: State, local: LocalState) -> Intent | None:
    hand = state.hand
    if key in _KEYS:
        return Intent(_KEYS[key])
    if key == "h":
        return Intent(Do.UNHIDE if hand and hand.hidden else Do.HIDE)
    if hand and hand.naming:
        return _naming(key, hand)
    if key in RANK_KEYS:
        return Intent(Do.PICK_RANK, RANK_KEYS[key])
    if key == "tab":
        return Intent(Do.PICK_TRUE)
    return _picking(key, state, hand, local) if hand else None


def _picking(key: str, state: State, hand: Hand, local: LocalState) -> Intent | None:
    click, _, target = key.partition(":")
    picked = [face.card for face in hand.cards if face.picked]
    if key == "n" and hand.choices:
        middle = hand.choices[len(hand.choices) // 2].rank
        return Intent(Do.CLAIM, middle if hand.claim is None else hand.claim)
    if key in ("backspace", "delete", "escape"):
        if state.action(Do.TAKE_BACK):
            return Intent(Do.TAKE_BACK)
        return Intent(Do.PICK if key == "escape" else Do.PUT_BACK)
    if key in SIDEWAYS:
        held = sorted({rank_of(face.card) for face in hand.cards})
        local.cursor = _stepped(held, local.cursor, SIDEWAYS[key])
    elif key == "up" and local.cursor is not None:
        return Intent(Do.PICK_RANK, local.cursor)
    elif key == "down":
        return Intent(Do.PUT_BACK, local.cursor)
    elif click in ("pick", "drop"):
        return Intent(Do.PICK_RANK if click == "pick" else Do.PUT_BACK, int(target))
    elif click == "pick-card":
        return Intent(Do.PICK, cards=(*picked, int(target)))
    elif click == "drop-card" and int(target) in picked:
        picked.remove(int(target))
        return Intent(Do.PICK, cards=tuple(picked))
    return None


def _naming(key: str, hand: Hand) -> Intent | None:
    if key in RANK_KEYS:
        return Intent(Do.CLAIM, RANK_KEYS[key])
    if key in SIDEWAYS:
        ranks = [choice.rank for choice in hand.choices]
        return Intent(Do.CLAIM, _stepped(ranks, hand.claim, SIDEWAYS[key]))
    return Intent(Do.CLAIM) if key in ("escape", "backspace") else None


def _stepped(ranks: list[Rank], now: Rank | None, step: int) -> Rank | None:
    """The next of these ranks in that direction, from `now` even if it is none of them."""
    ordered = ranks if now in ranks or now is None else sorted([*ranks, now])
    return next_choice(ordered, now, step) if ranks else None
