"""Turns a typed line that plays no card into an intent. Each function raises NotUnderstood."""

from p2pdoubt.api.limits import MOST_EXTRA_DOUBT_S
from p2pdoubt.session.intents import Do, Intent
from p2pdoubt.session.menu import MUTE
from p2pdoubt.session.state import LobbyState, State
from p2pdoubt.session.words.voice import listed
from p2pdoubt.terminal.plain.typed import QUIT, NotUnderstood, no_such_rule, tidy, typed_seconds

_ANYWHERE = {
    **dict.fromkeys(QUIT, Do.LEAVE),
    **dict.fromkeys(("popcorn", "!"), Do.POPCORN),
    **dict.fromkeys(("unpause", "resume", "continue", "go on"), Do.GO_ON),
    **dict.fromkeys(("phones", "phone"), Do.PHONES),
    "pause": Do.PAUSE,
    "podium": Do.PODIUM,
}
_BETWEEN_GAMES = {
    **dict.fromkeys(("r", "rematch", "ready"), Do.REMATCH),
    **dict.fromkeys(("o", "open"), Do.OPEN),
    **dict.fromkeys(("deal", "start"), Do.DEAL),
    "sit out": Do.SIT_OUT,
    "wait": Do.EDIT,
    "done": Do.EDITED,
}
_MY_CARDS = {"always": "shown", "always open": "shown", "never": "closed", "usual": "usual"}


def anywhere(typed: str, state: State) -> Intent | None:
    line = tidy(typed)
    taunts = {tidy(text).replace("-", " "): text for text in state.taunts}
    taunts |= dict(zip("fguz", state.taunts, strict=True))
    match line.split():
        case _ if line in _ANYWHERE:
            return Intent(_ANYWHERE[line])
        case _ if line in _MY_CARDS:
            return Intent(Do.SET, name="cards", text=_MY_CARDS[line])
        case ["rematch" | "join"] if state.view.game and state.view.game.me is None:
            return Intent(Do.REMATCH)
        case ["say" | "say:" | "chat", *_] if len(typed.split()) > 1:
            return Intent(Do.SAY, text=typed.split(maxsplit=1)[1])
        case _ if taunt := taunts.get(line.replace("-", " ")):
            return Intent(Do.SAY, text=taunt)
        case [("mute" | "unmute") as word, *name]:
            switch = "on" if word == "mute" else "off"
            return Intent(Do.SET, name=MUTE + _other(" ".join(name), state), text=switch)
        case ["time", *words] | ["more", "time", *words]:
            seconds = typed_seconds(" ".join(words) or f"{MOST_EXTRA_DOUBT_S}", MOST_EXTRA_DOUBT_S)
            return Intent(Do.SET, name="time", text=str(seconds))
        case ["name", _, *_]:
            return Intent(Do.SET, name="name", text=typed.split(maxsplit=1)[1])
        case [("face" | "colour" | "color") as word, *choice] if state.lobby:
            row = "face" if word == "face" else "colour"
            return Intent(Do.SET, name=row, text=" ".join(choice))
        case ["bell", *switch]:
            return Intent(Do.SET, name="bell", text=" ".join(switch))
    return None


def between_games(line: str, state: State) -> Intent | None:
    if line in _BETWEEN_GAMES:
        return Intent(_BETWEEN_GAMES[line])
    if not (line and (lobby := state.lobby)):
        return None
    match line.split():
        case ["bot", *level]:
            return Intent(Do.ADD_BOT, text=" ".join(level))
        case ["remove", *seat]:
            return Intent(Do.UNSEAT, _seat(seat, lobby))
        case ["move", *seat, "to", to] | ["move", *seat, to]:
            return Intent(Do.MOVE_SEAT, _seat(seat, lobby), to=_seat([to], lobby))
        case ["set" | "rules" | "first", _, *_]:
            return _setting(line.removeprefix("set "), lobby)
    raise NotUnderstood(f"{line[:20]!r} is not a command here. Type help for the list.")


def _other(name: str, state: State) -> str:
    others = [row.name.removeprefix(MUTE) for row in state.menu if row.name.startswith(MUTE)]
    meant = [other for other in others if tidy(other) == name]
    meant = meant or [other for other in others if name and tidy(other).startswith(name)]
    if len(meant) != 1:
        choice = listed(meant or others, "or")
        raise NotUnderstood(f"Say whom: {choice}." if choice else "Nobody else is here.")
    return meant[0]


def _setting(text: str, lobby: LobbyState) -> Intent:
    """A rule goes by its flag or by its label in the menu, and a switch alone means on."""
    words = text.lstrip("-").replace("=", " ").split()
    for length in range(len(words), 0, -1):
        name = " ".join(words[:length]).replace("-", " ").replace("_", " ")
        for row in lobby.rows:
            if name in (row.name.replace("-", " "), row.label.lower()):
                value = " ".join(words[length:]).removeprefix("to ")
                if not (value or row.value in ("on", "off")):
                    raise NotUnderstood(f"Give {row.name} a value. {row.explanation}")
                return Intent(Do.SET, name=row.name, text=value or "on")
    raise no_such_rule(text.split()[0])


def _seat(words: list[str], lobby: LobbyState) -> int:
    numbers = [str(seat + 1) for seat in range(len(lobby.seats))]
    for choices in (numbers, [tidy(seat.name) for seat in lobby.seats]):
        if " ".join(words) in choices:
            return choices.index(" ".join(words))
    raise NotUnderstood(f"Give a player's name, or a seat's number from 1 to {len(numbers)}.")
