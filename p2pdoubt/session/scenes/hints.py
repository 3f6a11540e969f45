"""What is worth saying just now: one hint, the banners that all must see, and when to ring."""

from collections.abc import Iterator

from p2pdoubt.api.views import GameView, TableView
from p2pdoubt.rules.cards import RANKS
from p2pdoubt.session.game.current import CurrentGame
from p2pdoubt.session.intents import Do
from p2pdoubt.session.now import Now
from p2pdoubt.session.state import Banner, Hint, Question
from p2pdoubt.session.talk import Talk
from p2pdoubt.session.words import guide, table_status
from p2pdoubt.session.words.voice import Voice, voice_of


def hint_of(current: CurrentGame, talk: Talk) -> Hint:
    return _my_seat(current) or _my_move(current) or _the_table(current, talk) or Hint()


def _my_seat(current: CurrentGame) -> Hint | None:
    view = current.view
    if current.context.view.is_absent:
        return Hint("You sit out until you are back. Press or tap anything.", "You sit out.")
    if current.context.view.in_next_game:
        return Hint("You are watching this game, and are in the next one.", "You play next game.")
    if view.me is None:
        watching = "You are watching. Every proof is checked, and no hand is seen."
        return Hint(watching, "You are watching.")
    if view.vote and not view.vote.asking:
        return Hint(table_status.agreed(view.vote, current.voice), "You agreed. Waiting.")
    if out := table_status.onlooking(view):
        return Hint(out, "You are out. The others play on.")
    if current.controls.bot_plays:
        return Hint(table_status.BOT_PLAYS, "A bot plays for you.", Do.TAKE_SEAT)
    return None


def _my_move(current: CurrentGame) -> Hint | None:
    view, controls, to_teach = current.view, current.controls, current.coach.to_teach
    due = table_status.ranks_due(view.game)
    if current.picks.named is not None:
        few = f": {due}" if len(view.game.ranks) < len(RANKS) else ""
        return Hint(f"Which rank do you claim{few}?", "Claim a rank.", Do.CLAIM)
    if view.my_turn and view.game.rules.skip and controls.may_skip and not current.hand_hidden:
        return Hint(f"You have no {due}: bluff, or skip.", f"No {due}.", Do.SKIP)
    if Do.DOUBT in to_teach and controls.asks_doubt:
        return Hint(guide.COACH_DOUBT, "Whoever is wrong takes the pile.")
    if Do.PLAY in to_teach and view.my_turn:
        return Hint(guide.COACH_PLAY, "Play any cards. You may lie!", Do.PICK)
    if controls.may_doubt and not controls.asks_doubt:
        still = (
            f"You let it go, but may still doubt until {current.voice.name(view.game.turn)} plays."
        )
        return Hint(still, "You may still doubt.", Do.DOUBT)
    if controls.may_doubt and controls.may_play and view.waiting_for == (view.me,):
        # No countdown runs for the next player, so nothing else says that the game has stopped.
        waiting = f"Everyone is waiting for you: doubt it, let it go, or play {due}."
        return Hint(waiting, f"Doubt it, or play {due}.")
    return None


def _the_table(current: CurrentGame, talk: Talk) -> Hint | None:
    view = current.view
    if (gone := table_status.absent(view)) and not view.vote:
        return Hint(
            f"The table waits for {current.voice.all_of(gone)}.", "Someone is away.", Do.DROP
        )
    just_played = any(played.seat == view.me for played in view.game.pile[-2:])
    if talk.may_popcorn and just_played and not current.hand_hidden:
        return Hint("Your lie got through.", "", Do.POPCORN)
    return None


def banners_of(view: TableView, now: Now) -> Iterator[Banner]:
    game, lobby = view.game, view.lobby
    if game and not game.result:
        yield from _holding_up(game, voice_of(game), now)
    if view.was_left_out and view.person:
        yield Banner("left out", "The table went on without you. You are in its next game.")
    if lobby and lobby.is_host_away:
        yield Banner("host away", "The laptop that hosts is out of reach. Waiting for it.")
    elif lobby and lobby.out_of_reach:
        text = "Most of the table is out of reach: check the Wi-Fi."
        yield Banner("apart", text, Do.DEAL if lobby.hosting else None)
    elif lobby and lobby.held:
        host = "you change" if lobby.hosting else f"{table_status.host_name(lobby)} changes"
        yield Banner("held", f"The next deal waits while {host} the table.")
    elif lobby and lobby.starts_at is not None and not lobby.problem:
        seconds = now.seconds_until(lobby.starts_at)
        yield Banner(
            "countdown", f"The next deal {f'starts in {seconds} s' if seconds else 'is starting'}."
        )


def _holding_up(view: GameView, voice: Voice, now: Now) -> Iterator[Banner]:
    if pause := view.pause:
        text = (
            f"Paused by {voice.whom(pause.seat)}, for up to {now.seconds_until(pause.ends_at)} s."
        )
        yield Banner("pause", text, None if view.me is None else Do.GO_ON)
    elif view.me in view.voted_on:
        yield Banner(
            "voted on", "The others are about to go on without you: make your move to stay."
        )
    elif view.voted_on and view.me is None:
        yield Banner("vote", f"The table votes: go on without {voice.all_of(view.voted_on)}?")
    elif view.late:
        seconds = now.seconds_until(view.asks_at) if view.asks_at else 0
        left = f": {seconds} s" if seconds else ""
        if view.me in view.late:
            yield Banner("late", f"Make your move, or a bot may play for you{left}.")
        elif view.stand_in_asked:
            yield Banner("waiting", f"A bot is to play for {voice.all_of(view.late)}.")
        elif not seconds:
            text = f"The table waits for {voice.all_of(view.late)}."
            yield Banner("waiting", text, Do.DROP if view.may_vote else None)
        else:
            yield Banner("waiting", f"The table waits for {voice.all_of(view.late)}{left}.")
    elif view.me is None and (absent := table_status.absent(view)):
        yield Banner(
            "waiting",
            f"The table waits for {voice.all_of(absent)} to come back.",
            Do.DROP if view.may_vote else None,
        )


def need(view: TableView, question: Question | None, *, asks_doubt: bool) -> tuple[str, object]:
    """A window's title, and a reason to ring. The bell rings once for each new reason."""
    game = view.game
    if question and not question.mine:
        return question.title, question.number
    if view.lobby and view.lobby.starts_at is not None:
        return "Rematch", None
    if game is None or game.result:
        return "Game over" if game else "", None
    if game.me in (*game.voted_on, *game.late):
        return "Make your move", ("late", game.game.plays)
    if view.bot_plays:
        return "", None
    if game.my_turn or (table_status.is_next(game) and game.may_doubt):
        return "Your turn", ("turn", game.game.plays)
    if asks_doubt and game.game.claim:
        # Ringing for every play would be noise; a last card is the one not to miss.
        is_last = game.game.counts[game.game.claim.seat] == 0
        return ("Last card! Doubt it?", game.game.claim) if is_last else ("Doubt it?", None)
    return "", None
