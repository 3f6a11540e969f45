"""The lines under the hand: what I am about to play, a question, advice, and the keys."""

from p2pdoubt.protocol.view import Vote
from p2pdoubt.rules.cards import is_lie, rank_of
from p2pdoubt.rules.game import Phase
from p2pdoubt.ui import guide, situation
from p2pdoubt.ui.screen import widgets
from p2pdoubt.ui.screen.canvas import Canvas, Span
from p2pdoubt.ui.screen.scene import Scene
from p2pdoubt.ui.screen.widgets import Button
from p2pdoubt.ui.voice import claim, counted

BOT_PLAYS = f"{situation.BOT_PLAYS} B takes it back."
_VOTE_KEYS = (Button("Y", "go on"), Button("N", "keep waiting"))


def draw(canvas: Canvas, scene: Scene, vote: Vote | None, cue: str) -> None:
    """Two rows, or one where there is no more."""
    upper, lower = canvas.rows(0, 1), canvas.rows(canvas.height - 1)
    if vote and vote.asking:
        canvas.fill("active")
        if canvas.height > 1:
            upper.centre(0, cue or situation.vote_text(vote, scene.view, scene.voice), "strong")
            widgets.buttons(lower, 0, _VOTE_KEYS)
        else:
            upper.put(0, 0, f"Y/N: go on without {scene.voice.all_of(vote.seats)}?", "strong")
    elif cue:
        if canvas.paragraph(0, cue, "loud", centred=True) < canvas.height:
            lower.centre(0, _ready(scene))
    else:
        advice = situation.vote_text(vote, scene.view, scene.voice) if vote else _advice(scene)
        ready = _ready(scene)
        if canvas.height > 1 or not ready:
            upper.centre(0, advice, "accent")
        lower.centre(0, ready)


def _advice(scene: Scene) -> str:
    view = scene.view
    if scene.bot_plays:
        return BOT_PLAYS
    if view.me is None:
        return "You are watching. Every proof is checked, and no hand is seen."
    if scene.picks.naming:
        return "Which rank do you claim? Press its key, then Enter."
    if view.my_turn and view.seat_view and view.seat_view.may_skip and not scene.hidden:
        return f"You have no {situation.rank_due(view.game.rank)}: bluff, or press S to skip."
    if scene.coach_doubt and scene.may_doubt:
        return guide.COACH_DOUBT
    if scene.coach_turn and view.my_turn:
        return "Press a card's rank to pick it, then Enter. Any cards will do: you may lie!"
    if gone := situation.absent(view):
        return f"X asks to go on without {scene.voice.all_of(gone)}."
    return ""


def _ready(scene: Scene) -> list[Span]:
    view, picks = scene.view, scene.picks
    playing_now = view.my_turn or situation.is_next(view)
    if picks.sent:
        if view.game.phase is not Phase.CALL:
            return [("dim", "Playing…")]
        return [("", "Your play goes out if nobody doubts. "), ("dim", "Backspace takes it back.")]
    if not picks.cards:
        if scene.bot_plays or not playing_now:
            return []
        lead = "Pick" if view.my_turn else "You are next: pick"
        due = situation.rank_due(view.game.rank)
        has_true = scene.hidden or any(rank_of(card) == view.game.rank for card in view.hand)
        tab = [("dim", " Tab picks the true ones.")] if has_true else []
        return [("", f"{lead} cards to play as {due}."), *tab]
    count = len(picks.cards)
    shown = counted(count, "card") if scene.hidden else scene.voice.cards(sorted(picks.cards))
    rank = picks.named if picks.naming else next(iter(situation.coming_ranks(view, 1)), None)
    if rank is None:
        return [("strong", shown), ("dim", "  Enter, then name a rank." if playing_now else "")]
    truth = ("lie", " (a lie)") if is_lie(picks.cards, rank) else ("true", " (true)")
    then = ("", ". Enter plays.") if playing_now else ("dim", ", when your turn comes.")
    said = [("strong", shown), ("", " as "), ("accent", f'"{claim(count, rank)}"')]
    return [*said, *([] if scene.hidden else [truth]), then]


def keys(scene: Scene) -> list[Button]:
    leave = Button("Ctrl-C", "leave", "c-c")
    log = Button("L", "log")
    if scene.bot_plays or not situation.is_playing(scene.view):
        return [log, Button("C", "colours"), leave]
    return [
        Button("A 2-9 0 J Q K", "pick", "?"),
        Button("Enter", "play"),
        Button("Bksp", "undo", "backspace"),
        log,
        Button("H", "hide"),
        Button("Tab", "true cards"),
        Button("C", "colours"),
        leave,
    ]
