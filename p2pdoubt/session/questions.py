"""The one open question: mine, about something that cannot be undone, or else the table's."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from p2pdoubt.api.commands import Admit, AnswerVote, AskForStandIn, Rename
from p2pdoubt.api.views import GameView, Knock, LobbyView, Vote
from p2pdoubt.rules.cards import IllegalMove
from p2pdoubt.rules.names import folded
from p2pdoubt.session import intents as do
from p2pdoubt.session.context import Context
from p2pdoubt.session.game.current import CurrentGame
from p2pdoubt.session.home import checked_name
from p2pdoubt.session.now import Now
from p2pdoubt.session.state import Answer, Question
from p2pdoubt.session.words import table_status

_RESIGN_SETTLES_S = 1.0
_WAIT_S = 30.0

Replies = dict[str, tuple[str, Callable[[], object]]]  # each answer's label and effect, by name


@dataclass(frozen=True)
class OpenQuestion:
    """A question with what each answer does. A front end sees it as a `state.Question`."""

    about: object  # any value that tells this question from the next
    title: str
    text: str
    replies: Replies
    holds: Callable[[], bool] = lambda: True  # says whether my own question is still worth asking
    settles_s: float = 0.0  # a yes sooner than this was not meant for it
    takes_text: Callable[[str], None] | None = None
    covers: bool = False  # the table may be hidden until it is answered


def nothing() -> None:
    """Stands as the effect of an answer that changes nothing."""


class Questions:
    """Chooses the question to show, and takes its answer.

    A question that I raised comes first. Next is one that another part of the session passes in as
    `others`, and last is whatever the table's view calls for.
    """

    def __init__(self, context: Context) -> None:
        self._context = context
        self._mine: OpenQuestion | None = None
        self._about: object = None  # what the question on the screen is about
        self._number = 0
        self._asked_at = -math.inf
        self._answered: object = None  # what I last answered, since the view lags behind an answer
        self._waits_until = -math.inf  # how long I have agreed to wait for someone slow
        self._keeps_my_name = False

    def ask(self, asking: OpenQuestion | None) -> None:
        """Opens a question of my own, or with None closes it."""
        self._mine = asking

    def tick(self, now: Now) -> None:
        """Notes when a question about someone slow is due, so that the state is made again."""
        now.go_stale_by(self._asks_about_the_late_at())

    def _asks_about_the_late_at(self) -> float:
        """Gives the time at which I am asked about a stand-in, or infinity if I am not to be."""
        game = self._context.view.game
        if game is None or game.asks_at is None or self._context.front_end.unattended:
            return math.inf
        is_settled = game.me in game.late or game.stand_in_asked or game.vote or game.away
        if is_settled or not game.may_vote:
            return math.inf
        return max(game.asks_at, self._waits_until)

    def current(self, others: OpenQuestion | None) -> Question | None:
        asking = self._open(others)
        if asking is None:
            return None
        answers = tuple(Answer(name, label) for name, (label, _) in asking.replies.items())
        mine = asking is self._mine
        typed = asking.takes_text is not None
        covers = mine or typed or asking.covers
        return Question(self._number, asking.title, asking.text, answers, mine, covers, typed)

    def answer(self, answer: do.Answer, others: OpenQuestion | None) -> None:
        """Does what the answer says, or raises IllegalMove if it does not fit the open question."""
        asking = self._open(others)
        context = self._context
        if asking is None and answer.question is None:
            raise IllegalMove("Nothing was asked.")
        if asking is None or answer.question not in (None, self._number):
            raise IllegalMove("That question is closed.")
        if answer.name not in asking.replies:
            raise IllegalMove(f"The answers are {', '.join(asking.replies)}.")
        is_too_quick = context.time < self._asked_at + asking.settles_s
        if answer.name == "yes" and is_too_quick and not context.front_end.is_typed:
            raise IllegalMove("That was very quick. If you mean it, say so again.")
        if asking.takes_text and answer.name == "yes":
            asking.takes_text(answer.text)
        if asking is not self._mine:
            self._answered = asking.about
        self._mine = None
        _, effect = asking.replies[answer.name]
        effect()

    def _open(self, others: OpenQuestion | None) -> OpenQuestion | None:
        """Gives the question that is open now, and numbers it if it is a new one."""
        if self._mine and not self._mine.holds():
            self._mine = None
        theirs = others or self._from_the_table()
        if not (theirs and theirs.about == self._answered):
            self._answered = None
        asking = self._mine
        if asking is None and not self._answered:
            asking = theirs
        about = asking.about if asking else None
        if about != self._about:
            self._about = about
            self._asked_at = self._context.time
            self._number += 1
        return asking

    def _from_the_table(self) -> OpenQuestion | None:
        context = self._context
        game = context.view.game
        lobby = context.view.lobby
        if game and game.vote and game.vote.asking and not game.result:
            return self.about_going_on(game, game.vote)
        if game and context.time >= self._asks_about_the_late_at():
            return self._about_a_stand_in(game)
        if lobby and lobby.knocks:
            return self._about_a_knock(lobby.knocks[0])
        if lobby and not context.front_end.unattended:
            return self._about_my_name(lobby)
        return None

    def about_going_on(self, view: GameView, vote: Vote) -> OpenQuestion:
        send = self._context.send
        wait = partial(send, AnswerVote(vote.seats, False)) if view.vote else nothing

        replies: Replies = {
            "yes": ("Go on without them", partial(send, AnswerVote(vote.seats, True))),
            "no": ("Wait", wait),
        }
        lost = "Wi-Fi lost? " if table_status.is_cut_off(view) else ""
        title = f"{lost}Go on without them?"
        text = table_status.vote_text(vote, view, self._context.voice(view))
        return OpenQuestion(("vote", vote.seats), title, text, replies, self._while_missing(vote))

    def _about_a_stand_in(self, view: GameView) -> OpenQuestion:
        context = self._context

        def wait() -> None:
            self._waits_until = context.time + _WAIT_S

        replies: Replies = {
            "bot": ("A bot plays for them", partial(context.send, AskForStandIn(view.late))),
            "no": ("Wait", wait),
        }
        text = table_status.stand_in_text(view, context.voice(view))
        return OpenQuestion(("late", view.late), "Let a bot play for them?", text, replies)

    def _while_missing(self, vote: Vote) -> Callable[[], bool]:
        """Gives a test of whether the same seats are missing still, with no vote under way."""

        def holds() -> bool:
            game = self._context.view.game
            return bool(game and not game.vote and table_status.missing(game) == vote.seats)

        return holds

    def _about_a_knock(self, knock: Knock) -> OpenQuestion:
        send = self._context.send
        replies: Replies = {
            "yes": ("Let in", partial(send, Admit(knock.ticket))),
            "no": ("Turn away", partial(send, Admit(knock.ticket, False))),
        }
        return OpenQuestion(knock, "Someone asks to join", f"{knock.name} asks to join.", replies)

    def _about_my_name(self, lobby: LobbyView) -> OpenQuestion | None:
        me = self._context.view.person
        if lobby.me is None or me is None or not me.namesake or self._keeps_my_name:
            return None

        def keep() -> None:
            self._keeps_my_name = True

        replies: Replies = {"yes": ("Use this name", nothing), "no": (f"Be {me.called}", keep)}
        text = f"Someone here is already called {me.name}. Choose another name, or keep the number."
        rename = partial(rename_me, self._context)
        return OpenQuestion(("name", me.name), "Your name", text, replies, takes_text=rename)


def rename_me(context: Context, typed: str) -> None:
    """Asks the table for a new name and remembers it, or raises IllegalMove or Problem."""
    lobby = context.view.lobby
    name = checked_name(typed)
    if lobby is None:
        raise IllegalMove("A name can be changed only between games.")
    others = (player.name for seat, player in enumerate(lobby.players) if seat != lobby.me)
    if folded(name) in map(folded, others):
        raise IllegalMove(f"Someone here is called {name}, too.")
    context.send(Rename(name))
    context.remember(name=name)


def about_resigning(current: CurrentGame) -> OpenQuestion:
    """Gives the question that confirms a resignation, or raises IllegalMove if I may not resign."""
    controls = current.controls
    if why_not := controls.why_no_resigning():
        raise IllegalMove(why_not)
    replies: Replies = {"yes": ("Resign", controls.resign), "no": ("Keep playing", nothing)}
    costs = table_status.resigning_costs(current.view.game)
    return OpenQuestion(
        "resign",
        "Resign?",
        costs,
        replies,
        holds=lambda: controls.may_play,
        settles_s=_RESIGN_SETTLES_S,
    )
