"""The one thing that a game asks of me now."""

from p2pdoubt.api.views import Stage
from p2pdoubt.rules.cards import RANKS, WILD, rank_of, rank_plural
from p2pdoubt.rules.game import Phase
from p2pdoubt.rules.moves import Resign
from p2pdoubt.session import intents as do
from p2pdoubt.session.game.current import CurrentGame
from p2pdoubt.session.game_state import Beat, Felt
from p2pdoubt.session.state import Hint
from p2pdoubt.session.talk import Talk
from p2pdoubt.session.words import guide, table_status
from p2pdoubt.session.words.voice import claim, counted


def instruction_of(current: CurrentGame, felt: Felt, talk: Talk) -> Hint:
    """Tries each subject, the most pressing first, and gives the first hint that there is."""
    return (
        _about_my_seat(current)
        or _about_a_move_on_its_way(current)
        or _about_my_picks(current)
        or _about_my_turn(current, felt)
        or _about_the_claim(current, felt)
        or _about_the_table(current, talk)
        or _while_i_wait(current, felt)
    )


def _about_my_seat(current: CurrentGame) -> Hint | None:
    view = current.view
    table = current.context.view
    if table.is_absent:
        return Hint("You sit out until you are back. Press or tap anything.", "You sit out.")
    if table.in_next_game:
        return Hint("You are watching this game, and are in the next one.", "You play next game.")
    if view.me is None:
        return Hint("You are watching, and see no hand.", "You are watching.")
    if view.vote and not view.vote.asking:
        return Hint(table_status.agreed(view.vote, current.voice), "You agreed. Waiting.")
    if out := table_status.onlooking(view):
        return Hint(out, "You are out. The others play on.")
    if current.controls.bot_plays:
        return Hint(table_status.BOT_PLAYS, "A bot plays for you.", do.TakeSeat())
    return None


def _about_a_move_on_its_way(current: CurrentGame) -> Hint | None:
    game = current.view.game
    ahead = current.controls.ahead
    if not (ahead or current.picks.sent):
        return None
    if game.phase is not Phase.CALL:
        return Hint("Playing…", "Playing…", is_routine=True)
    move = "play"
    if ahead:
        move = "resignation" if isinstance(ahead, Resign) else table_status.skip_word(game)
    return Hint(f"Your {move} goes out if nobody doubts.", "On its way.", do.TakeBack())


def _about_my_picks(current: CurrentGame) -> Hint | None:
    """Tells what I have picked, but never whether it is a lie, since others may see my screen."""
    game = current.view.game
    picks = current.picks
    rank = current.claimed_rank
    must_name = bool(picks.cards and current.ranks_to_name and rank is None)
    is_naming = picks.named is not None and (current.context.front_end.is_typed or not picks.cards)
    if must_name or is_naming:
        few = f": {table_status.ranks_due(game)}" if len(game.ranks) < len(RANKS) else ""
        return Hint(f"Which rank do you claim{few}?", "Which rank?", do.Claim())
    if not picks.cards:
        return None
    count = len(picks.cards)
    shown = counted(count, "card")
    if not current.hand_hidden:
        shown = current.voice.cards(sorted(picks.cards))
    said = "" if rank is None else f' as "{claim(count, rank)}"'
    if current.controls.may_play:
        return Hint(f"Play {shown}{said}.", f"Play{said}.", do.Play(), is_routine=True)
    return Hint(f"{shown}{said}, when your turn comes.", "Wait for your turn.", is_routine=True)


def _about_my_turn(current: CurrentGame, felt: Felt) -> Hint | None:
    if not felt.my_turn:
        return None
    view = current.view
    due = felt.due
    if len(view.game.ranks) == len(RANKS):
        return Hint(
            "Pick any cards. You choose the rank.", "Pick any cards.", do.Pick(), is_routine=True
        )
    has_true = any(rank_of(card) in (*view.game.ranks, WILD) for card in view.hand)
    if not (has_true or current.hand_hidden):
        if current.controls.may_skip:
            word = table_status.skip_word(view.game)
            return Hint(f"You have no {due}: bluff, or {word}.", f"No {due}.", do.Skip())
        return Hint(f"You have no {due}: pick any cards, and lie!", f"No {due}: lie!", do.Pick())
    if do.Play in current.coach.to_teach:
        return Hint(guide.COACH_PLAY, "Marked cards are true. You may lie!", do.Pick())
    return Hint(f"Pick cards to play as {due}.", f"Play {due}.", do.Pick(), is_routine=True)


def _about_the_claim(current: CurrentGame, felt: Felt) -> Hint | None:
    view = current.view
    played = current.view.game.claim
    if felt.beat is not Beat.CLAIM or played is None:
        return None
    if played.seat == view.me:
        return Hint("Will anyone doubt you?", "Keep a straight face.", is_routine=True)
    if not felt.asks_doubt:
        return None
    if felt.claim and felt.claim.last:
        return Hint("Last card! Doubt it now, or never.", "Last card! Doubt it?", do.Doubt())
    if do.Doubt in current.coach.to_teach:
        return Hint(guide.COACH_DOUBT, "Whoever is wrong takes the pile.", do.Doubt())
    if current.controls.may_play:
        text = f"Doubt it, or get ready: you play {felt.due} next."
        return Hint(text, "Doubt it? You are next.", do.Doubt(), is_routine=True)
    otherwise = "wait" if felt.clock else "let it go"
    text = f"Is {current.voice.name(played.seat)} lying? Doubt it, or {otherwise}."
    return Hint(text, "Doubt it?", do.Doubt(), is_routine=True)


def _about_the_table(current: CurrentGame, talk: Talk) -> Hint | None:
    view = current.view
    if (gone := table_status.absent(view)) and not view.vote:
        text = f"The table waits for {current.voice.all_of(gone)}."
        return Hint(text, "Someone is away.", do.AskToGoOn())
    just_played = any(played.seat == view.me for played in view.game.pile[-2:])
    if talk.may_popcorn and just_played and not current.hand_hidden:
        return Hint("Your lie got through.", "", do.Popcorn())
    return None


def _while_i_wait(current: CurrentGame, felt: Felt) -> Hint:
    view = current.view
    voice = current.voice
    if felt.beat is Beat.SHUFFLE:
        return Hint(guide.AIM, guide.AIM, is_routine=True)
    if felt.beat is Beat.DOUBT:
        return Hint("Whoever is wrong takes the pile.", "Who is wrong?", is_routine=True)
    if felt.beat is Beat.OVER or view.stage not in (Stage.PLAY, Stage.CALL):
        return Hint()
    if current.controls.may_doubt and view.game.turn != view.me:
        text = f"You may still doubt until {voice.name(view.game.turn)} plays."
        return Hint(text, "You may still doubt.", is_routine=True)
    if coming := table_status.coming_ranks(view, 1):
        text = f"Wait for your turn: you will play {rank_plural(coming[0])}."
        return Hint(text, "Wait for your turn.", is_routine=True)
    return Hint("Wait for your turn.", "Wait for your turn.", is_routine=True)
