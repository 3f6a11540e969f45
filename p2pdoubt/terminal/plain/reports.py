"""What plain mode says about a lobby or a game."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from p2pdoubt.api.views import GameView, LobbyView, Player
from p2pdoubt.rules.cards import Cards, is_joker, rank_of, rank_plural
from p2pdoubt.session.menu import MUTE
from p2pdoubt.session.state import LobbyState, State
from p2pdoubt.session.words import outcome, table_status
from p2pdoubt.session.words.voice import Voice, counted, listed, team_name, voice_of
from p2pdoubt.terminal.plain.tells import thinking
from p2pdoubt.terminal.plain.typed import NotUnderstood

_LOG_LINES = 10


def on_request(line: str, state: State, now: float) -> list[str]:
    """The answer to a line such as "rules", "table" or "hand". Nothing for any other line."""
    game, table = state.view.game, state.view.lobby or state.view.game
    if table is None:
        return []
    voice = voice_of(table)
    if line == "rules":
        return list(_settings(state.lobby) if state.lobby and state.lobby.hosting else state.rules)
    if line in ("hand", "cards") and game:
        return [hand(game.hand, voice), coming(game)]
    if line in ("track", "pile", "keep track", "keeping track") and game:
        return _tracked(state)
    if line == "table" and isinstance(table, GameView):
        waiting = table_status.waiting_for(table, voice)
        banners = (banner.text for banner in state.banners)
        return [counts(table, voice), waiting, thinking(table, now), *banners]
    if line in ("table", "who", "players"):
        rules = table.rules if isinstance(table, LobbyView) else table.game.rules
        muted = listed([row.name.removeprefix(MUTE) for row in state.menu if row.value == "muted"])
        players = roster(table.players, rules.teams, voice)
        return [
            players,
            state.onlookers,
            state.hint.text if state.view.in_next_game else "",
            muted and f"Muted: {muted}.",
        ]
    return []


def roster(players: Sequence[Player], teams: int | None, voice: Voice) -> str:
    def told(seat: int, player: Player) -> str:
        state = "ready" if player.ready else "asleep" if player.asleep else ""
        if player.level:
            state = voice.bot(player, players)
        facts = "you" if seat == voice.me else "", team_name(seat, teams) if teams else "", state
        brackets = f" ({', '.join(filter(None, facts))})" if any(facts) else ""
        return f"{seat + 1} {player.name}{brackets}"

    return f"Players: {'; '.join(told(*seated) for seated in enumerate(players))}."


def _settings(lobby: LobbyState) -> Iterator[str]:
    for game in lobby.games:
        yield f"set rules {game.name}: {game.title}. {game.line}"
    for row in lobby.rows:
        yield f"{row.name} is {row.value}. {row.explanation}"


def latest(log: Sequence[str], amount: str) -> list[str]:
    if amount not in ("", "all") and not (amount.isdecimal() and int(amount)):
        raise NotUnderstood("Type log, log all, or a number of lines, like log 30.")
    lines = log if amount == "all" else log[-int(amount or _LOG_LINES) :]
    return list(lines) or ["Nothing has happened yet."]


def hand(cards: Cards, voice: Voice) -> str:
    plain = [card for card in cards if not is_joker(card)]
    groups = [voice.cards(same) for _, same in groupby(plain, rank_of)]
    if jokers := len(cards) - len(plain):
        groups.append(counted(jokers, "joker"))
    return f"Your hand ({len(cards)}): {', '.join(groups) or 'empty'}."


def coming(view: GameView) -> str:
    ranks = [rank_plural(rank) for rank in table_status.coming_ranks(view)]
    return f"You play {ranks[0]} next, then {', '.join(ranks[1:])}." if ranks[1:] else ""


def counts(view: GameView, voice: Voice) -> str:
    game = view.game
    seats = (
        f"{voice.name(seat)} {outcome.standing(game, seat)}{' (away)' if seat in view.away else ''}"
        for seat in range(game.seats)
    )
    return f"{', '.join(seats)}. Pile: {game.pile_size}."


def _tracked(state: State) -> list[str]:
    pile = "; ".join(each.text for each in state.in_the_pile)
    took = "; ".join(each.text for each in state.seen_to_take)
    return [
        f"Claims in the pile, oldest first. {pile}." if pile else "The pile is empty.",
        took and f"Shown cards that they took. {took}.",
    ]


def doubt(view: GameView) -> str:
    """Follows the claim, and is short enough to be heard inside the clock."""
    played, seat = view.game.claim, view.seat_view
    held = len(seat.holding(played.rank)) if played and seat else 0
    return f"Doubt it? You hold {held or 'none'}."


def turn(view: GameView) -> str:
    game, seat = view.game, view.seat_view
    most = counted(seat.most_cards if seat else 0, "card")
    ask = f"play {table_status.ranks_due(game)}, up to {most}"
    if seat and seat.may_skip:
        ask += f", or type {table_status.skip_word(game)}"
    if not view.my_turn:
        return f"You are next: {ask}."
    clock = f" You have {game.rules.turn_time:g} s." if game.rules.turn_time else ""
    return f"Your turn: {ask}.{clock}"
