"""Says the open question, and takes its answer."""

from collections.abc import Callable

from p2pdoubt.session import intents as do
from p2pdoubt.session.state import Question, State
from p2pdoubt.session.words.voice import listed
from p2pdoubt.terminal.plain.news import News
from p2pdoubt.terminal.plain.typed import ANSWERS, QUIT, tidy


class TypedAnswers:
    """Asks the session's open question, such as whether to leave, and passes its answer on."""

    def __init__(self, news: News, act: Callable[[do.Intent], bool]) -> None:
        self._news = news
        self._act = act

    def follow(self, state: State) -> None:
        number = state.question.number if state.question else None
        if self._news.is_new("question", number):
            self._news.say(*self.questions(state))

    def questions(self, state: State) -> list[str]:
        question = state.question
        if question is None:
            return []
        title = question.title if question.mine and question.title not in question.text else ""
        return [f"{title} {question.text} {_how_to_answer(question)}".strip()]

    def obey(self, typed: str, state: State) -> bool:
        """Says whether the line was an answer."""
        question = state.question
        line = tidy(typed)
        name, text = _answer(typed, question)
        is_mine = question is not None and question.mine
        if line == "repeat" or not (name or is_mine):
            return False
        # After a question of my own, any other line is a no, and still does what it says.
        is_taken = self._act(do.Answer(name or "no", None, text))
        if is_taken and is_mine and name in ("", "no"):
            self._news.say("You stay.")
        return bool(name) or line in ("", "stay")


def _answer(typed: str, question: Question | None) -> tuple[str, str]:
    """Gives the name of the answer in a line, or "" if there is none, and any text with it."""
    line = tidy(typed)
    if line in ANSWERS:
        name = "yes" if ANSWERS[line] else "no"
        return name, ""
    if question is None:
        return "", ""
    if question.takes_text and line.startswith("name "):
        return "yes", typed.split(maxsplit=1)[1]
    # Typing the command that raised the question a second time is as good as a yes.
    asked = tidy(question.title).split()[0]
    is_repeated = line == asked or (line in QUIT and asked in QUIT)
    if question.mine and is_repeated:
        return "yes", ""
    if any(answer.name == line for answer in question.answers):
        return line, ""
    return "", ""


def _how_to_answer(question: Question) -> str:
    if question.takes_text:
        return 'Type "name" and the new one, or no.'
    if len(question.answers) == 2:
        return "Type yes or no."
    answers = [
        f"{each.name} ({each.label[0].lower()}{each.label[1:]})" for each in question.answers
    ]
    return f"Type {listed(answers, 'or')}."
