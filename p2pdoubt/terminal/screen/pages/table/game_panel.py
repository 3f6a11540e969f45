"""One game on the screen, and its keys. A key that refuses raises IllegalMove, with the reason."""

import time
from contextlib import suppress

from p2pdoubt.api.commands import AnswerVote, Leave, LetBotPlay, Pause
from p2pdoubt.api.events import Update
from p2pdoubt.api.ports import Advice
from p2pdoubt.api.views import GameView, Vote
from p2pdoubt.rules.cards import IllegalMove
from p2pdoubt.rules.events import DoubtRaised
from p2pdoubt.session.context import remember
from p2pdoubt.session.words import narration, table_status
from p2pdoubt.terminal.screen.chat import Chat
from p2pdoubt.terminal.screen.game import hand_keys
from p2pdoubt.terminal.screen.game.coach import Coach
from p2pdoubt.terminal.screen.game.hand_keys import RANK_KEYS
from p2pdoubt.terminal.screen.game.scene import Scene
from p2pdoubt.terminal.screen.pages.stay import Stay
from p2pdoubt.terminal.screen.pages.table import questions
from p2pdoubt.terminal.screen.pages.table.questions import Question

_LONGEST_BURST = 12


class GamePanel:
    def __init__(self, view: GameView, stay: Stay, chat: Chat) -> None:
        newcomer = not stay.services.preferences.coached
        coach = Coach(newcomer=newcomer, done=lambda: remember(stay.services, coached=True))
        self.scene = Scene(view, stay.send, chat, coach)
        self._stay = stay
        self._previous = ""
        self._proposed: tuple[int, ...] = ()  # the seats that I am about to ask to go on without

    @property
    def vote(self) -> Vote | None:
        """The table's question, or the one that I am about to raise."""
        view = self.scene.view
        if self._proposed != table_status.absent(view):
            self._proposed = ()
        proposal = Vote(self._proposed, stalled=False, asking=True) if self._proposed else None
        return view.vote or proposal

    def follow(self, view: GameView, update: Update, now: float) -> None:
        self.scene.follow(view, update, now)
        event, me = update.event, view.me
        if isinstance(event, DoubtRaised) and me in event.late and not update.past:
            self._stay.cue.say(narration.too_late([me], self.scene.voice))

    def answer_play(self, key: str) -> bool:
        """The keys that work whatever covers the table. Says whether this was one."""
        controls = self.scene.controls
        if key in ("d", "c-d"):
            controls.doubt(time.monotonic())
            self.scene.coach.answered()
        elif key == " " and controls.may_doubt:
            controls.let_go()
            self.scene.coach.answered()
        return key in ("d", "c-d", " ")

    def answer_table(self, key: str) -> bool:
        """The keys that work over the help and the log as well. Says whether this was one."""
        vote = self.vote
        if key == "p":
            self._stay.send(Pause(self.scene.view.pause is None))
        elif key in ("y", "n") and vote and vote.asking:
            if key == "y" or self.scene.view.vote:
                self._stay.send(AnswerVote(vote.seats, key == "y"))
            self._proposed = ()
        else:
            return False
        return True

    def press(self, key: str) -> Question | None:
        """Gives the question that must be answered first, if there is one."""
        scene = self.scene
        previous, self._previous = self._previous, key
        if (previous, key) == ("1", "0"):  # one ten, typed in full
            pass
        elif key == "c-c" and (scene.view.me is None or scene.table.tip):
            self._stay.send(Leave())  # a watcher loses nothing, and nor does a pupil
        elif key == "c-c":
            return questions.leave_game(scene, self._stay.send)
        elif key == "r":
            scene.controls.check_resign()
            return questions.resign(scene)
        elif key == "h":
            scene.toggle_hand()
        elif key == "i":
            scene.toggle_tracking()
        elif key == "e":
            self._ask_the_expert()
        elif key == "b" and scene.controls.bot_plays:
            self._stay.send(LetBotPlay(None))
        elif key == "x" and scene.view.me is not None:
            self._proposed = table_status.absent(scene.view)
            if not self._proposed:
                raise IllegalMove("Nobody is away.")
        elif table_status.is_playing(scene.view) and not scene.controls.bot_plays:
            hand_keys.press(scene, key)
        elif key == "enter" or key in RANK_KEYS:
            raise IllegalMove(scene.controls.why_no_play())
        return None

    def paste(self, text: str) -> None:
        """Windows reports fast typing as a paste, so a few rank keys do pick their cards."""
        keys = text.strip().lower()
        if len(keys) <= _LONGEST_BURST and all(key in RANK_KEYS for key in keys):
            with suppress(IllegalMove):
                for key in keys:
                    self.press(key)
        self._stay.cue.say("Pasted text plays nothing and doubts nothing.")

    def _ask_the_expert(self) -> None:
        scene, stay = self.scene, self._stay
        if not scene.table.practice:
            raise IllegalMove("The expert gives advice only in practice.")
        updates, moment = tuple(scene.coach.updates), scene.coach.moment

        def show(advice: Advice | None) -> None:
            if advice is None:
                stay.cue.say("You have nothing to decide just now.")
            else:
                text = table_status.advice_text(advice, scene.view.game, scene.voice)
                scene.coach.advise(moment, text)

        stay.navigator.in_background(lambda: stay.services.advise(updates), show, stay.cue.say)
