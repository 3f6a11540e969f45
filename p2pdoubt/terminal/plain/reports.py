"""What plain mode answers when it is asked how things stand."""

from collections.abc import Iterator, Sequence

from p2pdoubt.session.lobby_state import LobbyState
from p2pdoubt.session.menu import MUTE
from p2pdoubt.session.state import State
from p2pdoubt.session.words.voice import listed
from p2pdoubt.terminal.plain.typed import NotUnderstood

_LOG_LINES = 10


def on_request(line: str, state: State) -> list[str]:
    """Answers a line such as "rules", "table" or "hand". Any other line gets an empty list."""
    spoken = state.spoken
    if spoken is None or not spoken.players:
        return []
    if line == "rules":
        if state.lobby and state.lobby.hosting:
            return list(_settings(state.lobby))
        return list(state.rules)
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
        if state.is_watching:
            lines.append(state.instruction.text)
        if muted:
            lines.append(f"Muted: {muted}.")
        return lines
    return []


def latest(log: Sequence[str], amount: str) -> list[str]:
    """Gives the end of the log. `amount` is what was typed after "log"."""
    if amount == "all":
        lines = log
    elif amount == "":
        lines = log[-_LOG_LINES:]
    elif amount.isdecimal() and int(amount) > 0:
        lines = log[-int(amount) :]
    else:
        raise NotUnderstood("Type log, log all, or a number of lines, like log 30.")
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
    if took:
        lines.append(f"Shown cards that they took. {took}.")
    return lines
