"""The open question: its keys, and where it shows."""

from p2pdoubt.rules.names import PLAYER_NAME_LIMIT
from p2pdoubt.session import intents as do
from p2pdoubt.session.state import Answer, Question, Scene, State
from p2pdoubt.terminal.screen.toolkit import widgets
from p2pdoubt.terminal.screen.toolkit.canvas import Canvas
from p2pdoubt.terminal.screen.toolkit.line_edit import LineEdit
from p2pdoubt.terminal.screen.toolkit.widgets import Button


def answer_for(key: str, question: Question, state: State) -> do.Intent | None:
    """Gives what a key does to the open question, or None if the key is not for it.

    The table's question takes only its answers. A question of my own, such as whether to leave,
    takes every key, and any letter that is no answer means no.
    """
    names = {"y": "yes", "n": "no"}
    for answer in question.answers:
        names[_button(answer, question).key] = answer.name
    if key in names:
        return do.Answer(names[key], question.number)
    if not question.mine:
        return None
    if key == "c-c" and state.scene is not Scene.GAME:
        return do.Stop()
    is_letter = len(key) == 1 and key.isalpha()
    if is_letter or key in ("escape", "c-c"):
        return do.Answer("no", question.number)
    return do.Touch()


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
    """Draws a question as a dialog, or in the last two rows if the game must stay in sight."""
    buttons = [_button(answer, question) for answer in question.answers]
    if question.covers:
        widgets.dialog(canvas, question.title, question.text, buttons)
        return
    band = canvas.rows(canvas.height - 2).fill("active")
    band.centre(0, band.best_fit(question.text, question.title), "strong")
    if widgets.least_width(buttons) > band.width:
        pairs = zip(buttons, question.answers, strict=True)
        buttons = [button._replace(label=answer.name) for button, answer in pairs]
    widgets.buttons(band, 1, buttons)


class TypedAnswer:
    """The box in which I type the answer to a question that takes text, such as a new name."""

    def __init__(self) -> None:
        self._line = LineEdit(PLAYER_NAME_LIMIT)

    def press(self, key: str, question: Question) -> do.Intent:
        if key in ("enter", "escape", "c-c"):
            name = "yes" if key == "enter" else "no"
            return do.Answer(name, question.number, self._line.text)
        self._line.press(key)
        return do.Touch()

    def draw(self, canvas: Canvas, question: Question, notice: str) -> None:
        inside = widgets.box(canvas, question.title, 60, 9).inset(3, 1)
        inside.rows(0, 3).paragraph(0, notice or question.text, "loud" if notice else "")
        self._line.draw(inside.rows(inside.height - 3, 1).fill("page"))
        buttons = [_button(answer, question) for answer in question.answers]
        widgets.buttons(inside, inside.height - 1, buttons)
