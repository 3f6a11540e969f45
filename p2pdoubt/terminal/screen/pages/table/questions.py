"""The open question: its keys, and where it shows."""

from p2pdoubt.rules.names import PLAYER_NAME_LIMIT
from p2pdoubt.session import intents as do
from p2pdoubt.session.state import Answer, Question, Scene, State
from p2pdoubt.terminal.screen.toolkit import widgets
from p2pdoubt.terminal.screen.toolkit.canvas import Canvas, length
from p2pdoubt.terminal.screen.toolkit.line_edit import LineEdit
from p2pdoubt.terminal.screen.toolkit.widgets import Button


def answer_for(key: str, question: Question, state: State) -> do.Intent | None:
    """A question of my own takes every key but a doubt's. The table's takes only its answers."""
    names = {_button(answer, question).key: answer.name for answer in question.answers}
    name = {"y": "yes", "n": "no", **names}.get(key)
    if question.mine and not name:
        if key == "c-c" and state.scene is not Scene.GAME:
            return do.Stop()
        is_refusal = key in ("escape", "c-c") or (len(key) == 1 and key.isalpha())
        return do.Answer("no", question.number) if is_refusal else do.Touch()
    return do.Answer(name, question.number) if name else None


def _button(answer: Answer, question: Question) -> Button:
    label = answer.label[0].lower() + answer.label[1:]
    if answer.name == "stop":
        return Button("Ctrl-C", f"{label} for p2pdoubt resume", "c-c")
    if answer.name == "no" and question.covers:
        return Button("Esc", label, "escape")
    if question.covers and not question.mine:
        return Button("Enter", label, "enter")
    return Button(answer.name[0].upper(), label, answer.name[0])


def draw(canvas: Canvas, question: Question) -> None:
    """The table's question keeps to the last two rows, to leave the game in sight."""
    buttons = [_button(answer, question) for answer in question.answers]
    if question.covers:
        widgets.dialog(canvas, question.title, question.text, buttons)
        return
    band = canvas.rows(canvas.height - 2).fill("active")
    band.centre(0, band.best_fit(question.text, question.title), "strong")
    if sum(length(f" {each.cap}  {each.label} ") for each in buttons) > band.width:
        buttons = [
            each._replace(label=a.name) for each, a in zip(buttons, question.answers, strict=True)
        ]
    widgets.buttons(band, 1, buttons)


class TypedAnswer:
    """For a question that takes text."""

    def __init__(self) -> None:
        self._line = LineEdit(PLAYER_NAME_LIMIT)

    def press(self, key: str, question: Question) -> do.Intent:
        if key in ("enter", "escape", "c-c"):
            name = "yes" if key == "enter" else "no"
            return do.Answer(name, question.number, self._line.text)
        self._line.press(key)
        return do.Touch()

    def draw(self, canvas: Canvas, question: Question, cue: str) -> None:
        inside = widgets.box(canvas, question.title, 60, 9).inset(3, 1)
        inside.rows(0, 3).paragraph(0, cue or question.text, "loud" if cue else "")
        self._line.draw(inside.rows(inside.height - 3, 1).fill("page"))
        buttons = [_button(answer, question) for answer in question.answers]
        widgets.buttons(inside, inside.height - 1, buttons)
