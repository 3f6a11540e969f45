"""The things that are asked before they are done."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial

from p2pdoubt.api.commands import Command, Leave, LetBotPlay
from p2pdoubt.session.words import table_status
from p2pdoubt.terminal.screen.game.scene import Scene
from p2pdoubt.terminal.screen.toolkit import keys, widgets
from p2pdoubt.terminal.screen.toolkit.canvas import Canvas
from p2pdoubt.terminal.screen.toolkit.navigator import Page
from p2pdoubt.terminal.screen.toolkit.widgets import Button

_STAY = Button("Esc", "stay", "escape")


@dataclass(frozen=True)
class Question:
    title: str
    text: str
    choices: tuple[Button, ...]
    actions: Mapping[str, Callable[[], None]]  # by key

    def closes_on(self, key: str) -> bool:
        return key in self.actions or key in ("escape", "n", "c-c")

    def press(self, key: str) -> None:
        if key in self.actions:
            self.actions[key]()

    def draw(self, canvas: Canvas) -> None:
        widgets.dialog(canvas, self.title, self.text, self.choices)


class QuestionPage(Page):
    """A question with no table behind it."""

    def __init__(self, question: Question) -> None:
        self._question = question

    def draw(self, canvas: Canvas) -> None:
        widgets.header(canvas)
        self._question.draw(canvas.rows(1))

    def press(self, key: str) -> None:
        self._question.press(keys.shortcut(key))


def leave_game(scene: Scene, send: Callable[[Command], None]) -> Question:
    choices = [Button("Y", "leave for good")]
    actions: dict[str, Callable[[], None]] = {
        "y": partial(send, Leave()),
        "c-c": partial(send, Leave(keep_seat=True)),
    }
    if table_status.is_playing(scene.view) and not scene.controls.bot_plays:
        choices.append(Button("B", "let a bot play my seat; this laptop stays on"))
        actions["b"] = partial(send, LetBotPlay())
    if scene.controls.may_resign:
        choices.append(Button("R", "resign, and stay for the rematch"))
        actions["r"] = scene.controls.resign
    choices += [Button("Ctrl-C", "stop for now; come back with p2pdoubt resume", "c-c"), _STAY]
    costs = table_status.leaving_costs(scene.view, scene.voice)
    return Question("Leave the game?", costs, tuple(choices), actions)


def resign(scene: Scene) -> Question:
    choices = (Button("Y", "resign"), Button("Esc", "play on", "escape"))
    costs = table_status.resigning_costs(scene.view.game)
    return Question("Resign?", costs, choices, {"y": scene.controls.resign})


def leave_lobby(send: Callable[[Command], None]) -> Question:
    text = "Others have joined, and you are the host."
    actions = dict.fromkeys(("y", "c-c"), partial(send, Leave()))
    return Question("Leave the table?", text, (Button("Y", "leave"), _STAY), actions)


def next_game(why: str, join: Callable[[], None], leave: Callable[[], None]) -> Question:
    choices = (Button("Enter", "go back, and play its next game"), Button("Esc", "leave", "escape"))
    actions = dict.fromkeys(("enter", "y"), join) | dict.fromkeys(("escape", "n", "c-c"), leave)
    return Question("Play the next game?", why, choices, actions)
