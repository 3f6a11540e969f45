"""What plain mode answers when it is asked how things stand."""

from collections.abc import Iterator, Sequence

from p2pdoubt.session.lobby_state import LobbyState
from p2pdoubt.session.menu import MUTE
from p2pdoubt.session.state import State
from p2pdoubt.session.words.voice import listed
from p2pdoubt.terminal.plain.typed import NotUnderstood

_LOG_LINES = 10


def on_request(line: str, state: State) -> list[str]:
    """The answer to a line such as "rules", "table" or "hand". Nothing for any other line."""
    spoken = state.spoken
    if spoken is None or not spoken.players:
        return []
    if line == "rules":
        return list(_settings(state.lobby) if state.lobby and state.lobby.hosting else state.rules)
    if line in ("hand", "cards") and state.seats:
        return [spoken.hand, spoken.coming]
    if line in ("track", "pile", "keep track", "keeping track") and state.seats:
        return _tracked(state)
    if line == "table" and not state.lobby:
        banners = (banner.text for banner in state.banners)
        return [spoken.counts, spoken.waiting, spoken.thinking, *banners]
    if line in ("table", "who", "players"):
        muted = listed([row.name.removeprefix(MUTE) for row in state.mutes if row.value == "on"])
        lines = [spoken.players, state.onlookers]
        lines += [state.instruction.text] if state.is_watching else []
        return [*lines, f"Muted: {muted}."] if muted else lines
    return []


def latest(log: Sequence[str], amount: str) -> list[str]:
    if amount not in ("", "all") and not (amount.isdecimal() and int(amount)):
        raise NotUnderstood("Type log, log all, or a number of lines, like log 30.")
    lines = log if amount == "all" else log[-int(amount or _LOG_LINES) :]
    return list(lines) or ["Nothing has happened yet."]


def _settings(lobby: LobbyState) -> Iterator[str]:
    for game in lobby.games:
        yield f"set rules {game.value}: {game.title}. {game.line}"
    for row in lobby.rows:
        yield f"{row.name} is {row.value}. {row.explanation}"


def _tracked(state: State) -> list[str]:
    pile = "; ".join(each.text for each in state.in_the_pile)
    took = "; ".join(each.text for each in state.seen_to_take)
    lines = [f"Claims in the pile, oldest first. {pile}." if pile else "The pile is empty."]
    return [*lines, f"Shown cards that they took. {took}."] if took else lines
