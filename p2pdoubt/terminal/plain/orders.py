"""Turns a typed line that plays no card into an intent.

A line that begins as a command but cannot be followed raises NotUnderstood.
"""

from p2pdoubt.api.limits import MOST_EXTRA_DOUBT_S
from p2pdoubt.session import intents as do
from p2pdoubt.session.lobby_state import LobbyState
from p2pdoubt.session.menu import MUTE
from p2pdoubt.session.state import State
from p2pdoubt.session.words.voice import listed
from p2pdoubt.terminal.plain.typed import QUIT, NotUnderstood, no_such_rule, tidy, typed_seconds

_ANYWHERE: dict[str, do.Intent] = {
    **dict.fromkeys(QUIT, do.Leave()),
    **dict.fromkeys(("popcorn", "!"), do.Popcorn()),
    **dict.fromkeys(("unpause", "resume", "continue", "go on"), do.GoOn()),
    **dict.fromkeys(("phones", "phone"), do.InvitePhones()),
    "pause": do.Pause(),
    "podium": do.ShowPodium(),
}
_BETWEEN_GAMES: dict[str, do.Intent] = {
    **dict.fromkeys(("r", "rematch", "ready"), do.Rematch()),
    **dict.fromkeys(("o", "open"), do.OpenCards()),
    **dict.fromkeys(("deal", "start"), do.Deal()),
    "quick": do.Set("length", "quick"),
    "classic": do.Set("length", "classic"),
    "sit out": do.SitOut(),
    "wait": do.Edit(),
    "done": do.Edited(),
}
_MY_CARDS = {"always": "shown", "always open": "shown", "never": "closed", "usual": "usual"}
_TAUNT_LETTERS = "fguz"  # These are the keys that taunt on the full screen.


def anywhere(typed: str, state: State) -> do.Intent | None:
    """Gives the intent of a line that means the same in a lobby, in a game and after one."""
    line = tidy(typed)
    taunts = {tidy(text).replace("-", " "): text for text in state.taunts}
    taunts |= dict(zip(_TAUNT_LETTERS, state.taunts, strict=True))
    match line.split():
        case _ if line in _ANYWHERE:
            return _ANYWHERE[line]
        case _ if line in _MY_CARDS:
            return do.Set("cards", _MY_CARDS[line])
        case ["rematch" | "join"] if state.is_watching:
            return do.Rematch()
        case ["say" | "say:" | "chat", *_] if len(typed.split()) > 1:
            return do.Say(typed.split(maxsplit=1)[1])
        case _ if taunt := taunts.get(line.replace("-", " ")):
            return do.Say(taunt)
        case [("mute" | "unmute") as word, *name]:
            switch = "on" if word == "mute" else "off"
            return do.Set(MUTE + _other(" ".join(name), state), switch)
        case ["time", *words] | ["more", "time", *words]:
            seconds = typed_seconds(" ".join(words) or f"{MOST_EXTRA_DOUBT_S}", MOST_EXTRA_DOUBT_S)
            return do.Set("time", str(seconds))
        case ["name", _, *_]:
            return do.Set("name", typed.split(maxsplit=1)[1])
        case [("face" | "colour" | "color") as word, *choice] if state.lobby:
            row = "face" if word == "face" else "colour"
            return do.Set(row, " ".join(choice))
        case ["bell", *switch]:
            return do.Set("bell", " ".join(switch))
    return None


def between_games(line: str, state: State) -> do.Intent | None:
    """Gives the intent of a line that is typed in a lobby or at the results."""
    if line in _BETWEEN_GAMES:
        return _BETWEEN_GAMES[line]
    lobby = state.lobby
    if not line or lobby is None:
        return None
    match line.split():
        case ["bot", *level]:
            return do.AddBot(" ".join(level) or "normal")
        case ["remove", *seat]:
            return do.Unseat(_seat(seat, lobby))
        case ["move", *seat, "to", to] | ["move", *seat, to]:
            return do.MoveSeat(_seat(seat, lobby), _seat([to], lobby))
        case ["set" | "rules" | "first", _, *_]:
            return _setting(line.removeprefix("set "), lobby)
    raise NotUnderstood(f"{line[:20]!r} is not a command here. Type help for the list.")


def _other(name: str, state: State) -> str:
    """Gives the one other player who has this name, or whose name begins so."""
    others = [row.name.removeprefix(MUTE) for row in state.mutes]
    meant = [other for other in others if tidy(other) == name]
    if name and not meant:
        meant = [other for other in others if tidy(other).startswith(name)]
    if len(meant) != 1:
        choice = listed(meant or others, "or")
        raise NotUnderstood(f"Say whom: {choice}." if choice else "Nobody else is here.")
    return meant[0]


def _setting(text: str, lobby: LobbyState) -> do.Intent:
    """A rule goes by its flag or by its label in the menu, and a switch alone means on."""
    words = text.lstrip("-").replace("=", " ").split()
    for length in range(len(words), 0, -1):
        name = " ".join(words[:length]).replace("-", " ").replace("_", " ")
        for row in lobby.rows:
            if name in (row.name.replace("-", " "), row.label.lower()):
                value = " ".join(words[length:]).removeprefix("to ")
                if not (value or row.value in ("on", "off")):
                    raise NotUnderstood(f"Give {row.name} a value. {row.explanation}")
                return do.Set(row.name, value or "on")
    raise no_such_rule(text.split()[0])


def _seat(words: list[str], lobby: LobbyState) -> int:
    """Gives the seat that these words name, by its number or by its player."""
    numbers = [str(seat + 1) for seat in range(len(lobby.seats))]
    for choices in (numbers, [tidy(seat.name) for seat in lobby.seats]):
        if " ".join(words) in choices:
            return choices.index(" ".join(words))
    raise NotUnderstood(f"Give a player's name, or a seat's number from 1 to {len(numbers)}.")
