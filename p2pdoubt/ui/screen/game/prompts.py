"""The lines under the hand: what I am about to play, a question, advice, and the keys."""

from p2pdoubt.api.views import Vote
from p2pdoubt.rules.cards import is_lie, rank_of
from p2pdoubt.rules.game import Phase
from p2pdoubt.ui.screen.game.scene import Scene
from p2pdoubt.ui.screen.toolkit import widgets
from p2pdoubt.ui.screen.toolkit.canvas import Canvas, Line, Span
from p2pdoubt.ui.screen.toolkit.widgets import Button
from p2pdoubt.ui.words import guide, table_status
from p2pdoubt.ui.words.voice import claim, counted

BOT_PLAYS = f"{table_status.BOT_PLAYS} B takes it back."
_VOTE_KEYS = (Button("Y", "go on"), Button("N", "keep waiting"))
_Wordings = tuple[str, ...]  # of one thing, for ever narrower windows


def draw(canvas: Canvas, scene: Scene, vote: Vote | None, cue: str) -> None:
    """Two rows, or one where there is no more."""
    upper, lower = canvas.rows(0, 1), canvas.rows(canvas.height - 1)
    if vote and vote.asking:
        canvas.fill("active")
        if canvas.height > 1:
            upper.centre(0, cue or canvas.best_fit(*_question(vote, scene)), "strong")
            widgets.buttons(lower, 0, _VOTE_KEYS)
        else:
            asked = (f"Y/N: {text}" for text in _question(vote, scene))
            upper.put(0, 0, canvas.best_fit(*asked), "strong")
    elif cue:
        if canvas.paragraph(0, cue, "loud", centred=True) < canvas.height:
            lower.centre(0, _ready(canvas, scene))
    else:
        advice = _agreed(vote, scene) if vote else _advice(scene)
        ready = _ready(canvas, scene)
        if canvas.height > 1 or not ready:
            upper.centre(0, canvas.best_fit(*advice), "accent")
        lower.centre(0, ready)


def _question(vote: Vote, scene: Scene) -> _Wordings:
    full = table_status.vote_text(vote, scene.view, scene.voice)
    if table_status.is_cut_off(scene.view):
        return full, "Check your Wi-Fi. Go on without them all?", "Wi-Fi lost? Go on without them?"
    who = scene.voice.all_of(vote.seats) or "them"
    return full, f"Go on without {who}?", f"Go on without {counted(len(vote.seats), 'player')}?"


def _agreed(vote: Vote, scene: Scene) -> _Wordings:
    return table_status.vote_text(
        vote, scene.view, scene.voice
    ), "You agreed. Waiting for the others."


def _advice(scene: Scene) -> _Wordings:
    view = scene.view
    if view.me is None:
        return "You are watching. Every proof is checked, and no hand is seen.", "You are watching."
    if view.voted_on:
        return table_status.VOTED_ON, "Move now, or be left out."
    if out := table_status.onlooking(view):
        return out, "You are out. The others play on."
    if scene.bot_plays:
        return BOT_PLAYS, "A bot plays for you. B stops it."
    if scene.picks.naming:
        return "Which rank do you claim? Press its key, then Enter.", "Claim a rank, then Enter."
    if view.my_turn and view.seat_view and view.seat_view.may_skip and not scene.hidden:
        due = table_status.rank_due(view.game.rank)
        return f"You have no {due}: bluff, or press S to skip.", f"No {due}: bluff, or S skips."
    if scene.coach_doubt and scene.may_doubt:
        return guide.COACH_DOUBT, "Whoever is wrong takes the pile."
    if scene.coach_turn and view.my_turn:
        return (
            "Press a card's rank to pick it, then Enter. Any cards will do: you may lie!",
            "Press a rank, then Enter. You may lie!",
        )
    if scene.may_doubt and table_status.is_next(view) and view.waiting_for == (view.me,):
        # No countdown runs for the next player, so nothing else says that the game has stopped.
        return "Everyone is waiting for you: doubt it, let it go, or play.", "All wait for you."
    if gone := table_status.absent(view):
        who = scene.voice.all_of(gone)
        return (
            f"Wait for {who}, or press X to go on without them.",
            "Press X to go on without them.",
        )
    return ("",)


def _ready(canvas: Canvas, scene: Scene) -> Line:
    """Where room is short, the end of the line is left out whole."""
    line = _plan(scene)
    return canvas.best_fit(line, line[:-1] or line)


def _plan(scene: Scene) -> list[Span]:
    view, picks = scene.view, scene.picks
    playing_now = view.my_turn or table_status.is_next(view)
    if picks.sent:
        if view.game.phase is not Phase.CALL:
            return [("dim", "Playing…")]
        return [("", "Your play goes out if nobody doubts. "), ("dim", "Backspace takes it back.")]
    if not picks.cards:
        if scene.bot_plays or not playing_now:
            return []
        lead = "Pick" if view.my_turn else "You are next: pick"
        if view.game.rank is None:
            return [("", f"{lead} any cards."), ("dim", " Then Enter, and name the rank.")]
        due = table_status.rank_due(view.game.rank)
        has_true = scene.hidden or any(rank_of(card) == view.game.rank for card in view.hand)
        tab = [("dim", " Tab picks the true ones.")] if has_true else []
        return [("", f"{lead} cards to play as {due}."), *tab]
    count = len(picks.cards)
    shown = counted(count, "card") if scene.hidden else scene.voice.cards(sorted(picks.cards))
    rank = picks.named if picks.naming else next(iter(table_status.coming_ranks(view, 1)), None)
    if rank is None:
        return [("strong", shown), ("dim", "  Enter, then name a rank." if playing_now else "")]
    truth = ("lie", " (a lie)") if is_lie(picks.cards, rank) else ("true", " (true)")
    then = ("", ". Enter plays.") if playing_now else ("dim", ", when your turn comes.")
    said = [("strong", shown), ("", " as "), ("accent", f'"{claim(count, rank)}"')]
    return [*said, *([] if scene.hidden else [truth]), then]


def keys(scene: Scene) -> list[Button]:
    leave = Button("Ctrl-C", "leave", "c-c")
    log = Button("L", "log")
    if scene.bot_plays or not table_status.is_playing(scene.view):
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
