"""What plain mode says about a lobby or a game."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from p2pdoubt.api.views import GameView, LobbyView, Player, TableView
from p2pdoubt.rules.cards import Cards, is_joker, rank_of, rank_plural
from p2pdoubt.rules.house import PRESETS, HouseRules
from p2pdoubt.session.talk import Talk
from p2pdoubt.session.tracking import Tracker
from p2pdoubt.session.words import outcome, table_status
from p2pdoubt.session.words.rule_menu import SETTINGS
from p2pdoubt.session.words.voice import Voice, counted, listed, team_name, voice_of
from p2pdoubt.terminal.plain.tells import thinking
from p2pdoubt.terminal.plain.typed import NotUnderstood

HOST_HELP = (
    '"deal" starts the game. "bot", "bot easy" or "bot expert" adds a bot.',
    '"remove 3" empties seat 3. "move 3 1" moves seat 3 to seat 1.',
    '"rules" lists the games and rules; "set rules bluff" or "set teams 2" picks. "quit" leaves.',
)
GUEST_HELP = ('"table" lists the players, "rules" lists the rules, and "quit" leaves.',)
_LOG_LINES = 10


def on_request(line: str, view: TableView, talk: Talk, now: float) -> list[str]:
    """The answer to "rules", "table" or "who". Nothing for any other line."""
    table = view.lobby or view.game
    if table is None:
        return []
    voice = voice_of(table)
    rules = table.rules if isinstance(table, LobbyView) else table.game.rules
    if line == "rules":
        return list(settings(rules)) if view.lobby and view.lobby.hosting else rules.describe()
    if line == "table" and isinstance(table, GameView):
        paused = table_status.pause_text(table.pause, table, now) if table.pause else ""
        waiting = table_status.waiting_for(table, voice)
        return [counts(table, voice), waiting, thinking(table, now), paused]
    if line in ("table", "who", "players"):
        muted = listed([name for name in talk.others if talk.is_muted(name)])
        return [
            roster(table.players, rules.teams, voice),
            table_status.onlookers_text(view),
            table_status.next_game_text(view),
            muted and f"Muted: {muted}.",
        ]
    return []


def roster(players: Sequence[Player], teams: int | None, voice: Voice) -> str:
    def told(seat: int, player: Player) -> str:
        facts = ["you"] * (seat == voice.me) + ([team_name(seat, teams)] if teams else [])
        facts += [voice.bot(player)] if player.level else ["ready"] * player.ready
        return f"{seat + 1} {player.name}" + (f" ({', '.join(facts)})" if facts else "")

    return f"Players: {'; '.join(told(*seated) for seated in enumerate(players))}."


def settings(rules: HouseRules) -> Iterator[str]:
    for name, preset in PRESETS.items():
        yield f"set rules {name}: {preset.title}. {preset.line}"
    for setting in SETTINGS:
        yield f"{setting.flag} is {setting.shown(rules)}. {setting.explanation}"


def countdown_help(lobby: LobbyView, now: float) -> str:
    if not lobby.hosting or (lobby.starts_at is not None and lobby.starts_at <= now):
        return ""
    return " Type done when you are." if lobby.held else " Type wait to change the table first."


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
        f"{voice.name(seat)} {outcome.standing(game, seat)}{' (away)' * (seat in view.away)}"
        for seat in range(game.seats)
    )
    return f"{', '.join(seats)}. Pile: {game.pile_size}."


def tracked(tracker: Tracker, view: GameView) -> list[str]:
    pile = "; ".join(tracker.pile_lines(view.game, voice_of(view)))
    took = "; ".join(tracker.took_lines(view.game, voice_of(view)))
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
