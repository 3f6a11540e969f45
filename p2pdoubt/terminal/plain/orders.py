"""Turns a typed line into a command for the lobby."""

from p2pdoubt.api.commands import AddBot, Command, Deal, Editing, MoveSeat, SetRules, Unseat
from p2pdoubt.api.views import LobbyView
from p2pdoubt.rules.house import HouseRules
from p2pdoubt.session.words.rule_menu import SETTINGS
from p2pdoubt.terminal.plain.typed import NotUnderstood, tidy, typed_level


def lobby_order(line: str, lobby: LobbyView) -> Command:
    """Raises NotUnderstood or BadRules."""
    match line.split():
        case ["deal" | "start"]:
            return Deal()
        case ["bot", *level]:
            return AddBot(typed_level(level))
        case ["remove", *seat]:
            return Unseat(_seat(seat, lobby))
        case ["move", *seat, "to", to] | ["move", *seat, to]:
            return MoveSeat(_seat(seat, lobby), _seat([to], lobby))
        case [("wait" | "done") as word]:
            return Editing(word == "wait")
        case ["set" | "rules", _, *_]:
            return SetRules(_set(line.removeprefix("set "), lobby.rules))
    raise NotUnderstood(f"{line[:20]!r} is not a command here. Type help for the list.")


def _set(text: str, rules: HouseRules) -> HouseRules:
    """A rule goes by its flag or by its label in the menu, and a switch alone means on."""
    words = text.lstrip("-").replace("=", " ").split()
    for length in range(len(words), 0, -1):
        name = " ".join(words[:length]).replace("-", " ").replace("_", " ")
        for setting in SETTINGS:
            if name in (setting.flag.replace("-", " "), setting.label.lower()):
                value = " ".join(words[length:]).removeprefix("to ")
                is_switch = setting.shown(HouseRules()) in ("on", "off")
                return setting.typed(rules, value or "on" * is_switch)
    raise NotUnderstood(
        f"There is no rule called {text.split()[0][:20]!r}. Type rules for the list."
    )


def _seat(words: list[str], lobby: LobbyView) -> int:
    numbers = [str(seat + 1) for seat in range(len(lobby.players))]
    for choices in (numbers, [tidy(player.name) for player in lobby.players]):
        if " ".join(words) in choices:
            return choices.index(" ".join(words))
    raise NotUnderstood(f"Give a player's name, or a seat's number from 1 to {len(numbers)}.")
