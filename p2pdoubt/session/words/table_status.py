"""Where a table stands now, and what it asks of me, in sentences."""

from p2pdoubt.api.ports import Advice, Listing
from p2pdoubt.api.views import Ending, GameView, LobbyView, Result, Stage, TableView, Vote
from p2pdoubt.rules.cards import RANKS, WILD, Rank, rank_after, rank_of, rank_plural
from p2pdoubt.rules.game import Game, Phase
from p2pdoubt.rules.house import MAX_SEATS
from p2pdoubt.rules.moves import Doubt, Pass, Play
from p2pdoubt.session.words.voice import (
    Voice,
    claim,
    counted,
    listed,
    ordinal,
    unmistakable,
    voice_of,
)

JOINING = "Finding the table and waiting for a seat…"
HANDS_ARE_SHOWN = "Hands are shown after each game. You may keep yours closed."
BOT_PLAYS = "A bot is playing your seat."

_DEAL_STEPS = {
    Stage.COMMIT: "Taking seats",
    Stage.REVEAL: "Cutting for the deal",
    Stage.SHUFFLE: "Everyone shuffles in turn",
    Stage.PROVE: "Checking the shuffles",
    Stage.DEAL: "Dealing",
    Stage.LEAD: "Finding the ace of spades",
}
_MOST_NAMED = 3


def deal_step(view: GameView) -> str:
    return _DEAL_STEPS.get(view.stage, "Getting ready")


def waiting_for(view: GameView, voice: Voice) -> str:
    # My laptop does the other steps by itself: naming me would have me look for a key.
    by_hand = view.stage in (Stage.PLAY, Stage.CALL)
    seats = [seat for seat in view.waiting_for if seat not in view.left]
    if not by_hand:
        seats = [seat for seat in seats if seat != view.me]
    if not seats:
        return ""
    who = voice.all_of(seats) if len(seats) <= _MOST_NAMED else f"{len(seats)} players"
    if all(seat in view.away for seat in seats):
        return f"Waiting for {who} to come back."
    task = {
        Stage.PLAY: " to play",
        Stage.CALL: " to play" if view.next_player_thinks else " to doubt or let it go",
        Stage.SHOW: " to show the cards",
        Stage.HAND_OVER: " to hand the pile over",
        Stage.HIDE: " to sort the cards",
    }
    return f"Waiting for {who}{task.get(view.stage, '')}."


def has_several_laptops(view: GameView) -> bool:
    """Says whether there is another laptop to convince, without which a proof shows nothing."""
    return len({player.run_by for player in view.players}) > 1


def check_words(view: GameView) -> str:
    """Gives the words that show two laptops to be at one table, or "" if there is only one."""
    return view.words if has_several_laptops(view) else ""


def is_playing(view: GameView) -> bool:
    return view.result is None and view.me in view.game.active


def is_safely_over(view: TableView) -> bool:
    """Says whether the game is finished and recorded, so that the table's closing is no failure."""
    game = view.game
    return bool(game and game.record and game.result and game.result.ending is Ending.FINISHED)


def goes_on_elsewhere(result: Result) -> bool:
    """Says whether the game is over for this laptop only, and so has no places and no rematch."""
    return result.ending in (Ending.REMOVED, Ending.UNFINISHED)


def is_next(view: GameView) -> bool:
    """Says whether I play as soon as the latest play is let go."""
    game = view.game
    mine = game.phase is Phase.CALL and game.turn == view.me
    return mine and is_playing(view) and not game.claim_would_end_game


def coming_ranks(view: GameView, turns: int = 4) -> list[Rank]:
    """Gives the ranks of my next turns, supposing that nobody goes out or names a rank."""
    game = view.game
    if game.rank is None or view.me is None or not is_playing(view):
        return []
    wait = game.turns_before(view.me)
    seats = len(game.active)
    step = game.rules.rank_step
    ranks = [rank_after(game.rank, step * (wait + turn * seats)) for turn in range(turns)]
    return ranks if step else ranks[:1]


def ranks_due(game: Game) -> str:
    if len(game.ranks) == len(RANKS):
        return "any rank"
    return listed([rank_plural(rank) for rank in game.ranks], "or")


def skip_word(game: Game) -> str:
    return "pass" if game.rules.ranks == "same" else "skip"


def holding(view: GameView, rank: Rank) -> str:
    ranks = [rank_of(card) for card in view.hand]
    rules = view.game.rules
    held = f"{ranks.count(rank) or 'none'} of the {4 * rules.deck_count} {rank_plural(rank)}"
    if rules.jokers:
        held += f", and {ranks.count(WILD) or 'none'} of the {2 * rules.deck_count} jokers"
    return f"You hold {held}."


def onlooking(view: GameView) -> str:
    """Tells me my place if I am out or have resigned while the others play, or else gives ""."""
    game = view.game
    over = view.result or game.phase is Phase.OVER
    if view.me is None or view.me not in game.out + game.resigned or over:
        return ""
    place = ordinal(game.places.index(view.me) + 1)
    for_what = " for their places" if game.rules.places else ""
    return f"You came {place}. The others play on{for_what}."


def resigning_costs(game: Game) -> str:
    place = ordinal(game.seats - len(game.forfeited))
    return f"You would take {place} place, and stay for the rematch."


def advice_text(advice: Advice, game: Game, voice: Voice) -> str:
    match advice.move:
        case Play(cards, rank):
            claimed = claim(len(cards), game.ranks[0] if rank is None else rank)
            move = f"play {voice.cards(cards)} as {claimed}"
        case Doubt():
            move = "doubt it"
        case Pass():
            move = "let it go"
        case _:
            move = skip_word(game)
    return f"The expert would {move}. {advice.why}"


def absent(view: GameView) -> tuple[int, ...]:
    """Gives the seats that are still in the game, but are away."""
    return tuple(sorted(seat for seat in view.away if seat in view.game.remaining))


def missing(view: GameView) -> tuple[int, ...]:
    """Gives the seats that hold the table up: those that are away, or else the late but for me."""
    return absent(view) or tuple(seat for seat in view.late if seat != view.me)


def is_cut_off(view: GameView) -> bool:
    """Says whether all the other laptops' seats are silent, so the fault is more likely here."""
    here = set(view.game.remaining) - set(view.left)
    my_laptop = None if view.me is None else view.players[view.me].run_by
    elsewhere = {seat for seat in here if view.players[seat].run_by != my_laptop}
    return len(elsewhere) > 1 and elsewhere <= view.away.keys()


def agreed(vote: Vote, voice: Voice) -> str:
    who = voice.all_of(vote.seats)
    others = voice.all_of(vote.waiting_for) or "the others"
    without = f" without {who}" if who else ""
    return f"You agreed to go on{without}. Waiting for {others}."


def vote_text(vote: Vote, view: GameView, voice: Voice) -> str:
    if not vote.seats:
        return "Go on with the game?"
    if is_cut_off(view):
        return "You hear nobody else: check your own Wi-Fi. Go on without them all?"
    verb = "is" if len(vote.seats) == 1 else "are"
    state = "not answering" if vote.stalled else "away"
    return f"{voice.group(vote.seats)} {verb} {state}. Go on without them?"


def stand_in_text(view: GameView, voice: Voice) -> str:
    verb = "is" if len(view.late) == 1 else "are"
    return f"{voice.group(view.late)} {verb} not moving. A bot can play until they are back."


def host_name(lobby: LobbyView) -> str:
    return "The host" if lobby.host is None else voice_of(lobby).name(lobby.host)


def leaving_costs(view: GameView, voice: Voice) -> str:
    others = [seat for seat in view.game.remaining if seat != view.me]
    with_me = [seat for seat in others if view.players[seat].run_by == view.me]
    # The laptop stays on for any phone, and so do its bots.
    bots = with_me if all(view.players[seat].level for seat in with_me) else []
    text = "Your place stands. Your own league counts the game only if you stay to its end."
    if is_playing(view):
        text = "If you leave, your cards leave the game, and you have lost it."
    if bots:
        text += f" Your laptop runs {voice.all_of(bots)}, who would leave too."
    return text


def invitation(lobby: LobbyView) -> tuple[str, ...]:
    """Tells friends how to join. The sentence is in parts, so that no line breaks a command."""
    if not lobby.address:
        return ("A practice table: only you and bots.",)
    address = lobby.address
    if lobby.me is None and lobby.hosts_address:
        address = lobby.hosts_address
    return 'To join, friends type "p2pdoubt"', f'or "p2pdoubt join {address}".'


def holders_of_cards(lobby: LobbyView) -> list[str]:
    """Says once for each laptop whose cards it holds beside its own player's."""
    carried: dict[str, list[str]] = {}
    for player in lobby.players:
        if player.via and not player.level:
            carried.setdefault(player.via, []).append(player.name)
    if len(carried) == 1:
        return [f"{owner}'s laptop holds the phones' cards." for owner in carried]
    return [f"{owner}'s laptop holds the cards of {listed(who)}." for owner, who in carried.items()]


def lobby_status(lobby: LobbyView, *, wants_seat: bool) -> str:
    host = host_name(lobby)
    empty = (lobby.seats_wanted or 0) - len(lobby.players)
    if lobby.number == 1 and all(player.level for player in lobby.players):
        return "The first to join is the host."
    if lobby.me is None and lobby.private:
        return f"Waiting for {host} to let you in."
    if lobby.me is None and wants_seat and len(lobby.players) == MAX_SEATS:
        return "The table is full. You may watch, and get a seat if one comes free."
    if lobby.me is None and wants_seat:
        return f"You have no seat yet. {host} is the host."
    if empty > 0:
        fill = "fills" if empty == 1 else "fill"
        return f"The deal starts when {counted(empty, 'more seat')} {fill}."
    if lobby.problem:
        return lobby.problem
    if lobby.starts_at is not None:
        return "The rematch is on."
    return "Ready when you are." if lobby.hosting else f"{host} will start the game."


def rematch_status(lobby: LobbyView) -> str:
    if lobby.problem:
        return lobby.problem
    if lobby.starts_at is not None or lobby.held:
        return ""  # A banner says when the deal starts, or why it waits.
    voice = voice_of(lobby)
    ready = [seat for seat, player in enumerate(lobby.players) if player.ready and not player.level]
    if not ready:
        return ""
    return f"Ready: {voice.all_of(ready)}. The rematch waits for the host, or for most players."


def onlookers_text(view: TableView) -> str:
    watching = [unmistakable(one.name) for one in view.onlookers if not one.waiting]
    waiting = [unmistakable(one.name) for one in view.onlookers if one.waiting]
    groups = (("Watching", watching), ("Waiting for the next game", waiting))
    return " ".join(f"{title}: {listed(names)}." for title, names in groups if names)


def listing_state(listing: Listing) -> str:
    if listing.problem:
        return "cannot be joined"
    facts = [counted(listing.players, "player")]
    if listing.started:
        facts.append("playing")
    if listing.private:
        facts.append("private")
    return ", ".join(facts)
