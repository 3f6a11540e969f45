"""The things that are asked before they are done."""

from collections.abc import Mapping
from dataclasses import dataclass

from p2pdoubt.api.commands import Command, Leave, LetBotPlay
from p2pdoubt.api.views import LobbyView
from p2pdoubt.ui.screen.game.scene import Scene
from p2pdoubt.ui.screen.toolkit.widgets import Button
from p2pdoubt.ui.words import table_status


@dataclass(frozen=True)
class Question:
    title: str
    text: str
    choices: tuple[Button, ...]
    commands: Mapping[str, Command]  # by key


_STAY = Button("Esc", "stay", "escape")


def leave_game(scene: Scene) -> Question:
    choices = [
        Button("Y", "leave for good"),
        Button("Ctrl-C", "stop for now; come back with p2pdoubt resume", "c-c"),
        _STAY,
    ]
    commands: dict[str, Command] = {"y": Leave(), "c-c": Leave(keep_seat=True)}
    if table_status.is_playing(scene.view) and not scene.bot_plays:
        choices.insert(1, Button("B", "let a bot play my seat; this laptop stays on"))
        commands["b"] = LetBotPlay()
    costs = table_status.leaving_costs(scene.view, scene.voice)
    return Question("Leave the game?", costs, tuple(choices), commands)


def leave_lobby(lobby: LobbyView) -> Question | None:
    """Only a host with guests is asked: anyone else loses nothing by leaving."""
    if not lobby.hosting or sum(person.level is None for person in lobby.players) < 2:
        return None
    text = "Others have joined, and you are the host."
    choices = (Button("Y", "leave"), _STAY)
    return Question("Leave the table?", text, choices, {"y": Leave(), "c-c": Leave()})
