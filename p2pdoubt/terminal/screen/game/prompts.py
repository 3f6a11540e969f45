"""The lines under the hand: what I am about to play, a question, advice, and the keys."""

from p2pdoubt.api.views import Vote
from p2pdoubt.rules.cards import RANKS, WILD, is_lie, rank_of
from p2pdoubt.rules.game import Phase
from p2pdoubt.session.talk import POPCORN
from p2pdoubt.session.words import guide, table_status
from p2pdoubt.session.words.voice import claim, counted
from p2pdoubt.terminal.screen.chat import POPCORN_KEY, TALK
from p2pdoubt.terminal.screen.game.scene import Scene
from p2pdoubt.terminal.screen.toolkit import widgets
from p2pdoubt.terminal.screen.toolkit.canvas import Canvas, Line, Span
from p2pdoubt.terminal.screen.toolkit.widgets import Button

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
            if advice:
                upper.centre(0, canvas.best_fit(*advice), "accent")
            else:
                upper.centre(0, table_status.onlookers_text(scene.table), "dim")
        lower.centre(0, ready)


def _question(vote: Vote, scene: Scene) -> _Wordings:
    full = table_status.vote_text(vote, scene.view, scene.voice)
    if table_status.is_cut_off(scene.view):
        return full, "Check your Wi-Fi. Go on without them all?", "Wi-Fi lost? Go on without them?"
    who = scene.voice.all_of(vote.seats) or "them"
    return full, f"Go on without {who}?", f"Go on without {counted(len(vote.seats), 'player')}?"


def _agreed(vote: Vote, scene: Scene) -> _Wordings:
    full = table_status.vote_text(vote, scene.view, scene.voice)
    return full, "You agreed. Waiting for the others."


def _advice(scene: Scene) -> _Wordings:
    """The one thing most worth saying, or nothing."""
    return _about_my_seat(scene) or _about_my_move(scene) or _about_the_table(scene)


def _about_my_seat(scene: Scene) -> _Wordings:
    view = scene.view
    if scene.table.in_next_game:
        return table_status.next_game_text(scene.table), "You are in the next game."
    if view.me is None:
        return "You are watching. Every proof is checked, and no hand is seen.", "You are watching."
    if view.voted_on:
        return table_status.VOTED_ON, "Move now, or be left out."
    if out := table_status.onlooking(view):
        return out, "You are out. The others play on."
    if scene.controls.bot_plays:
        return f"{table_status.BOT_PLAYS} B takes it back.", "A bot plays for you. B stops it."
    return ()


def _about_my_move(scene: Scene) -> _Wordings:
    view, controls = scene.view, scene.controls
    if scene.picks.named is not None:
        few = f": {table_status.ranks_due(view.game)}" * (len(view.game.ranks) < len(RANKS))
        return f"Which rank do you claim{few}? Its key, then Enter.", "Claim a rank, then Enter."
    if view.my_turn and view.game.rules.skip and controls.may_skip and not scene.hand_hidden:
        due = table_status.ranks_due(view.game)
        return f"You have no {due}: bluff, or press S to skip.", f"No {due}: bluff, or S skips."
    if scene.coach.hints_doubt and controls.may_doubt:
        return guide.COACH_DOUBT, "Whoever is wrong takes the pile."
    if scene.coach.hints_turn and view.my_turn:
        return (
            "Get rid of your cards: press a card's rank, then Enter. You may lie!",
            "Press a rank, then Enter. You may lie!",
        )
    if controls.may_doubt and controls.may_play and view.waiting_for == (view.me,):
        # No countdown runs for the next player, so nothing else says that the game has stopped.
        return "Everyone is waiting for you: doubt it, let it go, or play.", "All wait for you."
    return ()


def _about_the_table(scene: Scene) -> _Wordings:
    if gone := table_status.absent(scene.view):
        return (
            f"Wait for {scene.voice.all_of(gone)}, or press X to go on without them.",
            "Press X to go on without them.",
        )
    just_played = any(played.seat == scene.view.me for played in scene.view.game.pile[-2:])
    if scene.chat.talk.may_popcorn and just_played and not (scene.hand_hidden or scene.table.tip):
        shout = f'Press {POPCORN_KEY} to shout "{POPCORN}"'
        return f"Your lie got through. {shout}", shout
    return ()


def _ready(canvas: Canvas, scene: Scene) -> Line:
    """Where room is short, the end of the line is left out whole."""
    line = _plan(scene)
    return canvas.best_fit(line, line[:-1] or line)


def _plan(scene: Scene) -> list[Span]:
    view, picks, controls = scene.view, scene.picks, scene.controls
    if picks.sent and view.game.phase is not Phase.CALL:
        return [("dim", "Playing…")]
    if picks.sent or (controls.skips_ahead and not view.my_turn):
        move = "play" if picks.sent else table_status.skip_word(view.game)
        return [
            ("", f"Your {move} goes out if nobody doubts. "),
            ("dim", "Backspace takes it back."),
        ]
    if scene.chat.typing:
        return [("dim", "You are typing. Esc goes back to the game.")] * controls.may_play
    if picks.cards:
        return _picked(scene)
    return _invitation(scene) if controls.may_play else []


def _invitation(scene: Scene) -> list[Span]:
    view, game = scene.view, scene.view.game
    lead = "Pick" if view.my_turn else "You are next: pick"
    if len(game.ranks) == len(RANKS):
        return [("", f"{lead} any cards."), ("dim", " You choose the rank.")]
    ask = ("", f"{lead} cards to play as {table_status.ranks_due(game)}.")
    if game.rules.ranks == "same":
        return [ask, ("dim", " Or S passes.")]
    has_true = scene.hand_hidden or any(rank_of(card) in (*game.ranks, WILD) for card in view.hand)
    return [ask, *[("dim", " Tab picks the true ones.")] * has_true]


def _picked(scene: Scene) -> list[Span]:
    picks, controls, hidden = scene.picks, scene.controls, scene.hand_hidden
    cards = tuple(sorted(picks.cards))
    shown = ("strong", counted(len(cards), "card") if hidden else scene.voice.cards(cards))
    choosing = scene.view.game.rank is None and picks.named is None
    if not controls.may_play:
        rank = next(iter(table_status.coming_ranks(scene.view, 1)), None)
        then = ("dim", ", when your turn comes.")
    else:
        rank = controls.claim_for(cards) if picks.named is None else picks.named
        then = ("", ". Enter plays." + " N names another rank." * choosing)
    if rank is None:
        return [shown, ("dim", "  Enter, then name a rank." if controls.may_play else "")]
    truth = ("lie", " (a lie)") if is_lie(cards, rank) else ("true", " (true)")
    said = [shown, ("", " as "), ("accent", f'"{claim(len(cards), rank)}"')]
    return [*said, *[truth] * (not hidden), then]


def keys(scene: Scene) -> list[Button]:
    """The most needed first, since a narrow window leaves out those before the last."""
    leave = Button("Ctrl-C", "leave", "c-c")
    log, track = Button("L", "log"), Button("I", "track")
    later = [*[Button("P", "pause")] * (scene.view.me is not None), Button("C", "colours")]
    if scene.controls.bot_plays or not table_status.is_playing(scene.view):
        return [TALK, log, track, *later, leave]
    return [
        Button("A 2-9 0 J Q K" + " W" * scene.view.game.rules.jokers, "pick", "?"),
        Button("Enter", "play"),
        Button("Bksp", "undo", "backspace"),
        Button("E", "advice") if scene.table.practice and not scene.table.tip else TALK,
        log,
        Button("H", "hide"),
        track,
        *later,
        leave,
    ]
