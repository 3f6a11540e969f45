"""What all must see, whatever else is on their screens, and when to ring."""

from collections.abc import Iterator

from p2pdoubt.api.views import GameView, TableView
from p2pdoubt.session import intents as do
from p2pdoubt.session.game_state import Beat, Felt
from p2pdoubt.session.now import Now
from p2pdoubt.session.state import Banner, Question
from p2pdoubt.session.words import table_status
from p2pdoubt.session.words.voice import Voice, voice_of


def banners_of(view: TableView, now: Now) -> Iterator[Banner]:
    game = view.game
    lobby = view.lobby
    if game and not game.result:
        yield from _holding_up(game, voice_of(game), now)
    if view.was_left_out and view.person:
        yield Banner("left out", "The table went on without you. You are in its next game.")
    if lobby and lobby.is_host_away:
        yield Banner("host away", "The laptop that hosts is out of reach. Waiting for it.")
    elif lobby and lobby.out_of_reach:
        text = "Most of the table is out of reach: check the Wi-Fi."
        yield Banner("apart", text, do.Deal() if lobby.hosting else None)
    elif lobby and lobby.held:
        host = "you change" if lobby.hosting else f"{table_status.host_name(lobby)} changes"
        yield Banner("held", f"The next deal waits while {host} the table.")
    elif lobby and lobby.starts_at is not None and not lobby.problem:
        seconds = now.seconds_until(lobby.starts_at)
        starts = f"starts in {seconds} s" if seconds else "is starting"
        yield Banner("countdown", f"The next deal {starts}.")


def _holding_up(view: GameView, voice: Voice, now: Now) -> Iterator[Banner]:
    """Gives the banner about whatever holds the game up, if anything does."""
    if pause := view.pause:
        seconds = now.seconds_until(pause.ends_at)
        text = f"Paused by {voice.whom(pause.seat)}, for up to {seconds} s."
        yield Banner("pause", text, None if view.me is None else do.GoOn())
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
            if view.me is None:  # The players are being asked, which a watcher cannot see.
                text += " Any player may let a bot play for them."
            yield Banner("waiting", text, do.AskToGoOn() if view.may_vote else None)
        else:
            yield Banner("waiting", f"The table waits for {voice.all_of(view.late)}{left}.")
    elif view.me is None and (absent := table_status.absent(view)):
        yield Banner(
            "waiting",
            f"The table waits for {voice.all_of(absent)} to come back.",
            do.AskToGoOn() if view.may_vote else None,
        )


def title_and_reason_to_ring(
    view: TableView, question: Question | None, felt: Felt | None
) -> tuple[str, object]:
    """Gives a window's title, and a reason to ring or None. Each new reason rings once."""
    game = view.game
    if question and not question.mine:
        return question.title, question.number
    if view.lobby and view.lobby.starts_at is not None:
        return "Rematch", None
    if game is None:
        return "", None
    if game.result:
        return "Game over", None
    if game.me in (*game.voted_on, *game.late):
        return "Make your move", ("late", game.game.plays)
    if felt and felt.my_turn:
        return "Your turn", ("turn", game.game.plays, game.game.passed)
    if felt and felt.claim and felt.asks_doubt and felt.beat is Beat.CLAIM:
        # Ringing for every play would be noise, but a last card must not be missed.
        if felt.claim.last:
            return "Last card! Doubt it?", felt.claim.play
        return "Doubt it?", None
    return "", None
