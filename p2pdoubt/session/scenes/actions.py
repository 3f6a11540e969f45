"""What I may do in a game, where each action belongs, and which one is the main one."""

from collections.abc import Iterator
from dataclasses import replace

from p2pdoubt.rules.cards import WILD, rank_of
from p2pdoubt.rules.game import Phase
from p2pdoubt.rules.moves import Pass
from p2pdoubt.session import intents as do
from p2pdoubt.session.game.current import PICK_A_CARD, CurrentGame
from p2pdoubt.session.game_state import Beat, Felt
from p2pdoubt.session.state import Action, Spot
from p2pdoubt.session.words import table_status
from p2pdoubt.session.words.voice import claim, counted

_NAME_THE_RANK = "Name the rank that you claim."


def actions_of(current: CurrentGame, felt: Felt) -> Iterator[Action]:
    main = _main_intent(current, felt)
    for action in (*_moves(current, felt), *_others(current)):
        yield replace(action, is_main=action.intent == main)


def _main_intent(current: CurrentGame, felt: Felt) -> do.Intent | None:
    if current.controls.bot_plays:
        return do.TakeSeat()
    if current.view.pause:
        return do.GoOn()
    if felt.my_turn:
        return do.Play()
    if felt.beat is Beat.CLAIM and felt.asks_doubt:
        if isinstance(current.context.view.tip_move, Pass):  # The lesson says to let it go.
            return do.LetGo()
        return do.Doubt()
    return None


def _moves(current: CurrentGame, felt: Felt) -> Iterator[Action]:
    view = current.view
    controls = current.controls
    if not table_status.is_playing(view):
        return
    yield Action(do.Doubt(), "Doubt", Spot.DOUBT, controls.why_no_doubt())
    yield Action(do.LetGo(), "Let it go", Spot.LET_GO, _why_no_let_go(current, felt))
    yield _play(current)
    if controls.may_play:
        yield Action(do.PickTrue(), "Pick the true cards", Spot.PICK_TRUE, _why_no_truth(current))
    # Where a skip must be true, the offer of one tells that I lack the rank.
    would_tell = current.hand_hidden and view.game.rules.skip
    if controls.may_skip and not would_tell:
        word = table_status.skip_word(view.game)
        why_not = f"Your {word} is on its way." if controls.ahead else controls.why_no_play()
        yield Action(do.Skip(), word.capitalize(), Spot.SKIP, why_not)
    if controls.ahead or (current.picks.sent and view.game.phase is Phase.CALL):
        yield Action(do.TakeBack(), "Take it back", Spot.TAKE_BACK)


def _why_no_let_go(current: CurrentGame, felt: Felt) -> str:
    if felt.beat is Beat.TURN and not current.context.front_end.is_typed:
        return "There is no need: the table has moved on."
    return current.controls.why_no_let_go()


def _why_no_truth(current: CurrentGame) -> str:
    """Says why no true cards can be picked. For a hidden hand it is silent, or it would tell."""
    true_ranks = (*current.true_ranks, WILD)
    if current.hand_hidden or any(rank_of(card) in true_ranks for card in current.view.hand):
        return ""
    return "You have none. Pick any cards, and bluff!"


def _play(current: CurrentGame) -> Action:
    cards = current.picks.cards
    rank = current.claimed_rank
    label = "Play"
    why_not = current.controls.why_no_play()
    if current.picks.sent:
        why_not = "Your play is on its way."
    elif not cards:
        why_not = why_not or PICK_A_CARD
    elif rank is None:
        label = f"Play {counted(len(cards), 'card')}"
        why_not = why_not or _NAME_THE_RANK
    else:
        label = f"Play {claim(len(cards), rank)}"
    return Action(do.Play(), label, Spot.PLAY, why_not)


def _others(current: CurrentGame) -> Iterator[Action]:
    """Gives the actions that are not moves, most of which are in the menu."""
    view = current.view
    controls = current.controls
    if view.may_vote and table_status.missing(view) and not view.vote:
        is_away = bool(table_status.absent(view))
        label = "Go on without them" if is_away else "Let a bot play for them"
        yield Action(do.AskToGoOn(), label, Spot.MENU)
    if view.me is None:
        return
    if view.pause:
        yield Action(do.GoOn(), "Go on", Spot.MENU)
    elif not current.context.view.is_lesson:
        yield Action(do.Pause(), "Pause", Spot.MENU)
    if not table_status.is_playing(view):
        return
    if controls.bot_plays:
        yield Action(do.TakeSeat(), "Take my seat back", Spot.BESIDE)
    if current.hand_hidden:
        yield Action(do.Unhide(), "Show my hand", Spot.MENU)
    else:
        yield Action(do.Hide(), "Hide my hand", Spot.MENU)
    if not current.coach.why_no_advice:
        yield Action(do.Advise(), "Advice", Spot.MENU)
    yield Action(do.Resign(), "Resign", Spot.MENU, controls.why_no_resigning())
