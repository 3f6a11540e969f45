"""The lines under the hand: what I am about to play, a hint, and the keys."""

from p2pdoubt.session.intents import Do
from p2pdoubt.session.state import Hand, Hint, State
from p2pdoubt.terminal.screen.chat import POPCORN_KEY, TALK
from p2pdoubt.terminal.screen.game.hand_keys import has_passes
from p2pdoubt.terminal.screen.game.local import LocalState
from p2pdoubt.terminal.screen.toolkit.canvas import Canvas, Line
from p2pdoubt.terminal.screen.toolkit.widgets import Button

_KEY_ADVICE = {
    Do.PICK: "Press a rank, then Enter.",
    Do.CLAIM: "Its key, then Enter.",
    Do.SKIP: "S skips.",
    Do.DROP: "X goes on without them.",
    Do.TAKE_SEAT: "B takes it back.",
    Do.POPCORN: f'Press {POPCORN_KEY} to shout "Popcorn!"',
}


def draw(canvas: Canvas, state: State, local: LocalState) -> None:
    """Two rows, or one where there is no more."""
    upper, lower = canvas.rows(0, 1), canvas.rows(canvas.height - 1)
    plan = _plan(canvas, state, state.hand, typing=local.typing) if state.hand else ""
    if state.notice.text:
        if canvas.paragraph(0, state.notice.text, "loud", centred=True) == canvas.height:
            return
    elif canvas.height > 1 or not plan:
        upper.centre(0, _hint(canvas, state.hint), "accent")
    lower.centre(0, plan)


def _hint(canvas: Canvas, hint: Hint) -> Line:
    advice = _KEY_ADVICE.get(hint.do, "") if hint.do else ""
    wordings = f"{hint.text} {advice}", f"{hint.short} {advice}", advice or hint.short
    return canvas.best_fit(*(wording.strip() for wording in wordings))


def _plan(canvas: Canvas, state: State, hand: Hand, *, typing: bool) -> Line:
    if typing and hand.may_play:
        return [("dim", "You are typing. Esc goes back to the game.")]
    if not hand.plan:
        return ""
    plan = ("strong" if any(face.picked for face in hand.cards) else "", hand.plan)
    return canvas.best_fit([plan, ("dim", f" {_next_key(state, hand)}".rstrip())], [plan])


def _next_key(state: State, hand: Hand) -> str:
    if state.action(Do.TAKE_BACK):
        return "Backspace takes it back."
    if state.may(Do.PLAY):
        return (
            "Enter plays. N names another rank."
            if hand.choices and not hand.naming
            else "Enter plays."
        )
    if not hand.may_play or any(face.picked for face in hand.cards):
        return "Enter, then name a rank." if hand.choices else ""
    if has_passes(state) and state.action(Do.SKIP):
        return "Or P passes."
    has_true = hand.true_ranks and (hand.hidden or any(face.marked for face in hand.cards))
    return "Tab picks the true ones." if has_true else ""


def keys(state: State) -> list[Button]:
    """The most needed first, since a narrow window leaves out those before the last."""
    log, track = Button("L", "log"), Button("I", "track")
    pause = Button("Ctrl-P", "pause", "c-p") if has_passes(state) else Button("P", "pause")
    later = [*([pause] if state.action(Do.PAUSE) else []), Button("M", "menu")]
    leave = Button("Ctrl-C", "leave", "c-c")
    if state.action(Do.TAKE_SEAT) or not state.action(Do.PLAY):
        return [TALK, log, track, *later, leave]
    ranks = "A 2-9 0 J Q K W" if state.hand and state.hand.jokers else "A 2-9 0 J Q K"
    return [
        Button(ranks, "pick", "?"),
        Button("Enter", "play"),
        Button("Bksp", "undo", "backspace"),
        Button("E", "advice") if state.action(Do.ADVICE) else TALK,
        log,
        Button("H", "hide"),
        track,
        *later,
        leave,
    ]
