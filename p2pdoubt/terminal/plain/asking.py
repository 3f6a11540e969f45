"""The questions that take a yes or a no: a vote, a knock, and whether to leave. One at a time."""

from collections.abc import Callable
from typing import NamedTuple

from p2pdoubt.api.commands import Admit, AnswerVote, Command, Leave, LetBotPlay
from p2pdoubt.api.views import TableView
from p2pdoubt.session.words import table_status
from p2pdoubt.session.words.voice import voice_of
from p2pdoubt.terminal.plain.late_answers import LateAnswers
from p2pdoubt.terminal.plain.news import News
from p2pdoubt.terminal.plain.typed import ANSWERS, QUIT, NotUnderstood

SEAT_KEPT = 'Your seat is kept: "p2pdoubt resume" returns to it.'
_HOW_TO_LEAVE = "Type yes to leave, bot to let a bot play your seat, stop to resume later, or no."


class _Question(NamedTuple):
    text: str
    about: str
    yes: Command
    no: Command


class Asking:
    def __init__(self, news: News, send: Callable[[Command], None]) -> None:
        self.about_leaving = False  # this comes before the table's question
        self._news = news
        self._send = send
        self._view = TableView()
        self._answers = LateAnswers()

    def follow(self, view: TableView, now: float) -> None:
        self._view, game, question = view, view.game, _question(view)
        if game and game.vote and not game.vote.asking:
            self._news.tell("agreed", table_status.vote_text(game.vote, game, voice_of(game)))
        else:
            self._news.tell("agreed")
        if self._news.is_new("question", question) and question:
            self.about_leaving = False
            self._news.ring()
            self._news.say(question.text)
        if game is None or game.result:
            self.about_leaving = False
        self._note_question(now)

    def ask_to_leave(self, now: float) -> None:
        self._answers.answered()  # whoever asks for this question is past the last one
        self.about_leaving = True
        self._note_question(now)
        self._news.say(*self.questions())

    def questions(self) -> list[str]:
        game = self._view.game
        if self.about_leaving and game:
            costs = table_status.leaving_costs(game, voice_of(game))
            return [f"Leave the game? {costs}", _HOW_TO_LEAVE]
        return [question.text] if (question := _question(self._view)) else []

    def obey(self, line: str, now: float) -> bool:
        """Says whether the line was an answer. Raises TooLate or NotUnderstood."""
        if self.about_leaving and line != "repeat":
            return self._answer_leaving(line, now)
        if line not in ANSWERS:
            return False
        self._answers.check(now)
        if not (question := _question(self._view)):
            raise NotUnderstood("Nothing was asked that takes a yes or a no. Type help.")
        self._answers.answered()
        self._send(question.yes if ANSWERS[line] else question.no)
        return True

    def _answer_leaving(self, line: str, now: float) -> bool:
        """Any other line means that I stay, and still does what it says."""
        self._answers.answered()
        self.about_leaving = False
        self._note_question(now)
        if ANSWERS.get(line) or line in QUIT:
            self._send(Leave())
        elif line == "stop":
            self._news.say(SEAT_KEPT)
            self._send(Leave(keep_seat=True))
        elif line == "bot":
            self._send(LetBotPlay())
        else:
            self._news.say("You stay.", *self.questions())
            return line in ("", "stay", *ANSWERS)
        return True

    def _note_question(self, now: float) -> None:
        question = _question(self._view)
        if self.about_leaving:
            self._answers.follow("leave", "the question of leaving", now)
        else:
            self._answers.follow(question and question.yes, question.about if question else "", now)


def _question(view: TableView) -> _Question | None:
    game, lobby = view.game, view.lobby
    if game and game.vote and game.vote.asking and not game.result:
        seats, text = game.vote.seats, table_status.vote_text(game.vote, game, voice_of(game))
        yes, no = AnswerVote(seats, True), AnswerVote(seats, False)
        return _Question(f"{text} Type yes or no.", "that vote", yes, no)
    if lobby and lobby.knocks:
        ticket, name = lobby.knocks[0].ticket, lobby.knocks[0].name
        text = f"{name} asks to join. Type yes or no."
        return _Question(text, f"letting {name} in", Admit(ticket), Admit(ticket, False))
    return None
