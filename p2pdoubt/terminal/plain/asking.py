"""Says the open question, and takes its answer."""

from collections.abc import Callable

from p2pdoubt.session.intents import Do, Intent
from p2pdoubt.session.state import Question, State
from p2pdoubt.session.words.voice import listed
from p2pdoubt.terminal.plain.late_answers import LateAnswers
from p2pdoubt.terminal.plain.news import News
from p2pdoubt.terminal.plain.typed import ANSWERS, QUIT, NotUnderstood, tidy


class TypedAnswers:
    def __init__(self, news: News, act: Callable[[Intent], bool]) -> None:
        self._news = news
        self._act = act
        self._late = LateAnswers()

    def follow(self, state: State, now: float) -> None:
        question = state.question
        if self._news.is_new("question", question and question.number):
            self._news.say(*self.questions(state))
            if question and question.mine:
                self._late.answered()  # whoever asks for this question is past the last one
        self._late.follow(question and question.number, "the last question", now)

    def questions(self, state: State) -> list[str]:
        question = state.question
        if question is None:
            return []
        title = question.title if question.mine and question.title not in question.text else ""
        return [f"{title} {question.text} {_how_to_answer(question)}".strip()]

    def obey(self, typed: str, state: State, now: float) -> bool:
        """Says whether the line was an answer. Raises TooLate or NotUnderstood."""
        question, line = state.question, tidy(typed)
        name, text = _answer(typed, question)
        if name:
            self._late.check(now)
        if question is None and name:
            raise NotUnderstood("Nothing was asked that takes a yes or a no. Type help.")
        if question is None or not (name or question.mine) or line == "repeat":
            return False
        # After a question of my own, any other line is a no, and still does what it says.
        self._late.answered()
        self._act(Intent(Do.ANSWER, question.number, text, name or "no"))
        if question.mine and name in ("", "no"):
            self._news.say("You stay.")
        return bool(name) or line in ("", "stay")


def _answer(typed: str, question: Question | None) -> tuple[str, str]:
    """Its name, if the line is an answer at all, and its text."""
    line = tidy(typed)
    if line in ANSWERS:
        return "yes" if ANSWERS[line] else "no", ""
    if question is None:
        return "", ""
    if question.takes_text and line.startswith("name "):
        return "yes", typed.split(maxsplit=1)[1]
    # Saying it twice is as good as a yes.
    asked = tidy(question.title).split()[0]
    if question.mine and (line == asked or (line in QUIT and asked in QUIT)):
        return "yes", ""
    return line if any(answer.name == line for answer in question.answers) else "", ""


def _how_to_answer(question: Question) -> str:
    if question.takes_text:
        return 'Type "name" and the new one, or no.'
    if len(question.answers) == 2:
        return "Type yes or no."
    answers = [
        f"{each.name} ({each.label[0].lower()}{each.label[1:]})" for each in question.answers
    ]
    return f"Type {listed(answers, 'or')}."
