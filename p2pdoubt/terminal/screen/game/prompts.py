"""The lines under the hand: the one instruction, and the keys that follow it."""

from p2pdoubt.session import intents as do
from p2pdoubt.session.state import Action, State
from p2pdoubt.terminal.screen.chat import POPCORN_KEY, TALK
from p2pdoubt.terminal.screen.game.hand_keys import has_passes
from p2pdoubt.terminal.screen.game.local import LocalState
from p2pdoubt.terminal.screen.toolkit import widgets
from p2pdoubt.terminal.screen.toolkit.canvas import Canvas
from p2pdoubt.terminal.screen.toolkit.widgets import Button

_KEY_ADVICE: dict[do.Intent | None, str] = {
    do.Pick(): "Press a card's key.",
    do.Claim(): "Press Enter, then its key.",
    do.AskToGoOn(): "X goes on without them.",
}


def draw(canvas: Canvas, state: State, local: LocalState) -> None:
    """Draws the instruction over the keys. Given only one row, it prefers the keys."""
    if state.notice.text:
        if canvas.paragraph(0, state.notice.text, "loud", centred=True) >= canvas.height:
            return
    elif canvas.height > 1 or not _buttons(state, local):
        _instruction(canvas.rows(0, 1), state, local)
    moves(canvas.rows(canvas.height - 1), state, local)


def moves(canvas: Canvas, state: State, local: LocalState) -> None:
    """Draws one row of keys, the main one first. The last are left out where they do not fit."""
    keys = _buttons(state, local)
    while len(keys) > 1 and widgets.least_width(keys) > canvas.width:
        keys.pop()
    widgets.buttons(canvas, 0, keys)


def _instruction(canvas: Canvas, state: State, local: LocalState) -> None:
    hint = state.instruction
    if local.typing and state.hand and state.hand.may_play:
        canvas.centre(0, "You are typing. Esc goes back to the game.", "dim")
    elif state.hand and state.hand.naming:
        canvas.centre(
            0, canvas.best_fit(f"{hint.text} A rank's key changes it.", hint.text), "accent"
        )
    else:
        advised = f"{hint.text} {_KEY_ADVICE.get(hint.suggests, '')}".strip()
        ink = "accent" if hint.suggests else "dim"
        canvas.centre(0, canvas.best_fit(advised, hint.text, hint.short), ink)


def _buttons(state: State, local: LocalState) -> list[Button]:
    if local.typing:  # D and Space are text just now.
        return [Button("Ctrl-D", state.shout, "c-d")] if state.may(do.Doubt) else []
    buttons = []
    for action in sorted(state.actions, key=lambda action: not action.is_main):
        if button := _button(action, state):
            buttons.append(button._replace(is_quiet=not action.is_main))
    return buttons


def _button(action: Action, state: State) -> Button | None:
    """Gives the key for one of the session's actions, or None if it is not worth showing now."""
    hand = state.hand
    has_picked = hand is not None and any(face.picked for face in hand.cards)
    has_true = hand is not None and (hand.hidden or any(face.marked for face in hand.cards))
    match action.intent:
        case do.Play() if has_picked and hand and hand.may_play and hand.claim is None:
            return None if state.action(do.TakeBack) else Button("Enter", "name the rank")
        case do.Play() if action.is_main or not action.why_not:
            return Button("Enter", action.label[0].lower() + action.label[1:])
        case _ if action.why_not:
            return None
        case do.Doubt():
            return Button("D", state.shout if action.is_main else "doubt")
        case do.LetGo() if not (state.felt and state.felt.my_turn):
            return Button("Space", "let it go", " ")
        case do.PickTrue() if has_true and not has_picked:
            return Button("Tab", "pick the true cards ▼")
        case do.PickTrue() if has_picked and hand and hand.choices and hand.claim is not None:
            return None if hand.naming else Button("N", "name another rank")
        case do.Skip():
            return Button("P" if has_passes(state) else "S", action.label.lower())
        case do.TakeBack():
            return Button("Bksp", "take it back", "backspace")
        case do.Popcorn():
            return Button(POPCORN_KEY, action.label)
        case do.TakeSeat():
            return Button("B", "take my seat back")
        case do.Rematch():
            return Button("R", "sit in the next game")
    return None


def keys(state: State) -> list[Button]:
    """Gives the footer's keys. The most needed come first, since a narrow window drops the rest."""
    log = Button("L", "log")
    track = Button("I", "track")
    pause = Button("Ctrl-P", "pause", "c-p") if has_passes(state) else Button("P", "pause")
    later = [Button("M", "menu")]
    if state.action(do.Pause):
        later.insert(0, pause)
    leave = Button("Ctrl-C", "leave", "c-c")
    if state.action(do.TakeSeat) or not state.action(do.Play):
        return [TALK, log, track, *later, leave]
    ranks = "A 2-9 0 J Q K W" if state.hand and state.hand.jokers else "A 2-9 0 J Q K"
    return [
        Button(ranks, "pick", "?"),
        Button("Bksp", "undo", "backspace"),
        Button("E", "advice") if state.action(do.Advise) else TALK,
        log,
        Button("H", "hide"),
        track,
        *later,
        leave,
    ]
