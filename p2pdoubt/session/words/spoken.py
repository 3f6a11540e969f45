"""The table in sentences, for a front end that has no pictures."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from p2pdoubt.api.characters import introduction
from p2pdoubt.api.views import GameView, LobbyView, Player, TableView
from p2pdoubt.rules.cards import Cards, is_joker, rank_of, rank_plural
from p2pdoubt.session.words import outcome, table_status
from p2pdoubt.session.words.voice import Voice, counted, team_name, voice_of


@dataclass(frozen=True)
class Spoken:
    """A sentence for each thing that a screen would show. An empty one has nothing to say."""

    players: str = ""  # who is in the lobby, or else in the game
    introductions: tuple[str, ...] = ()  # a line about each bot
    is_gathering: bool = False  # a rematch's lobby is still filling, one laptop at a time
    opening: tuple[str, ...] = ()  # the first lines of the latest game, once it has a dealer
    counts: str = ""
    hand: str = ""
    coming: str = ""
    waiting: str = ""
    absent: str = ""  # those who are away, as a list
    thinking: str = ""
    is_lingering: bool = False  # the player on turn has held lifted cards for long
    doubt: str = ""
    turn: str = ""


_LINGERING_S = 6


def spoken(view: TableView, now: float, *, my_turn: bool) -> Spoken:
    lobby = view.lobby
    game = view.game
    told = _of_the_game(game, now, my_turn=my_turn) if game else Spoken()
    if lobby is None:
        return told
    return replace(
        told,
        players=roster(lobby.players, lobby.rules.teams, voice_of(lobby)),
        introductions=_introductions(lobby.players),
        is_gathering=game is not None and _is_gathering(lobby, game),
    )


def _of_the_game(view: GameView, now: float, *, my_turn: bool) -> Spoken:
    voice = voice_of(view)
    players = roster(view.players, view.game.rules.teams, voice)
    words = table_status.check_words(view)
    first_line = f"Game {view.number} at {view.table}."
    if words:
        first_line += f" Everyone should see: {words}"
    since = view.thinking_since
    return Spoken(
        players,
        _introductions(view.players),
        opening=() if view.dealer is None else (first_line, players),
        counts=_counts(view, voice),
        hand=_hand(view.hand, voice),
        coming=_coming(view),
        waiting=table_status.waiting_for(view, voice),
        absent=voice.all_of(table_status.absent(view)),
        thinking=_thinking(view, voice, now),
        is_lingering=bool(view.lifted) and since is not None and now > since + _LINGERING_S,
        doubt=_doubt(view),
        turn=_turn(view, my_turn=my_turn),
    )


def roster(players: Sequence[Player], teams: int | None, voice: Voice) -> str:
    def told(seat: int, player: Player) -> str:
        facts = ["you"] if seat == voice.me else []
        if teams:
            facts.append(team_name(seat, teams))
        if player.level:
            facts.append(voice.bot(player, players))
        elif player.ready:
            facts.append("ready")
        elif player.asleep:
            facts.append("asleep")
        brackets = f" ({', '.join(facts)})" if facts else ""
        return f"{seat + 1} {player.name}{brackets}"

    return f"Players: {'; '.join(told(seat, player) for seat, player in enumerate(players))}."


def _introductions(players: Sequence[Player]) -> tuple[str, ...]:
    return tuple(f"{each.name}: {introduction(each)}" for each in players if introduction(each))


def _is_gathering(lobby: LobbyView, game: GameView) -> bool:
    """Says whether some of the last game's players have yet to reach the rematch's lobby."""
    here = {player.name for player in lobby.players}
    expected = {game.players[seat].name for seat in game.game.remaining if seat not in game.left}
    return here < expected and not any(player.ready for player in lobby.players)


def _hand(cards: Cards, voice: Voice) -> str:
    plain = [card for card in cards if not is_joker(card)]
    groups = [voice.cards(same) for _, same in groupby(plain, rank_of)]
    if jokers := len(cards) - len(plain):
        groups.append(counted(jokers, "joker"))
    return f"Your hand ({len(cards)}): {', '.join(groups) or 'empty'}."


def _coming(view: GameView) -> str:
    ranks = [rank_plural(rank) for rank in table_status.coming_ranks(view)]
    return f"You play {ranks[0]} next, then {', '.join(ranks[1:])}." if len(ranks) > 1 else ""


def _counts(view: GameView, voice: Voice) -> str:
    def told(seat: int) -> str:
        away = " (away)" if seat in view.away else ""
        return f"{voice.name(seat)} {outcome.standing(view.game, seat)}{away}"

    return f"{', '.join(map(told, range(view.game.seats)))}. Pile: {view.game.pile_size}."


def _thinking(view: GameView, voice: Voice, now: float) -> str:
    if view.thinking_since is None or view.game.turn == view.me:
        return ""
    lifted = f", with {counted(view.lifted, 'card')} lifted" if view.lifted else ""
    return (
        f"{voice.name(view.game.turn)} has thought for {now - view.thinking_since:.0f} s{lifted}."
    )


def _doubt(view: GameView) -> str:
    """Gives the question that follows a claim. It is short enough to be heard inside the clock."""
    played = view.game.claim
    seat = view.seat_view
    held = len(seat.holding(played.rank)) if played and seat else 0
    return f"Doubt it? You hold {held or 'none'}."


def _turn(view: GameView, *, my_turn: bool) -> str:
    game = view.game
    seat = view.seat_view
    if seat is None or game.turn != view.me:
        return ""
    ask = f"play {table_status.ranks_due(game)}, up to {counted(seat.most_cards, 'card')}"
    if seat.may_skip:
        ask += f", or type {table_status.skip_word(game)}"
    if not my_turn:
        return f"You are next: {ask}."
    clock = f" You have {game.rules.turn_time:g} s." if game.rules.turn_time else ""
    return f"Your turn: {ask}.{clock}"
