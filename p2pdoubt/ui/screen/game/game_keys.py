"""What the keys do during a game."""

import time
from collections.abc import Callable

from p2pdoubt.api.commands import AnswerVote, Command, LetBotPlay, PlayAhead, TakeBack
from p2pdoubt.api.views import Vote
from p2pdoubt.rules.cards import RANKS, IllegalMove, rank_of
from p2pdoubt.rules.game import Phase
from p2pdoubt.rules.moves import Doubt, Pass, Skip
from p2pdoubt.ui.screen.game.picks import RANK_KEYS
from p2pdoubt.ui.screen.game.prompts import BOT_PLAYS
from p2pdoubt.ui.screen.game.scene import Scene
from p2pdoubt.ui.screen.toolkit.navigator import Cue
from p2pdoubt.ui.screen.toolkit.widgets import SIDEWAYS
from p2pdoubt.ui.words import table_status

_LONGEST_BURST = 12


class GameKeys:
    def __init__(self, scene: Scene, send: Callable[[Command], None], cue: Cue) -> None:
        self._scene = scene
        self._picks = scene.picks
        self._send = send
        self._cue = cue
        self._previous = ""
        self._proposal: Vote | None = None

    @property
    def vote(self) -> Vote | None:
        """The table's question, or the one that I am about to raise."""
        if self._proposal and self._proposal.seats != table_status.absent(self._scene.view):
            self._proposal = None
        return self._scene.view.vote or self._proposal

    def answer(self, key: str) -> bool:
        """The keys that work whatever covers the table. Says whether this was one."""
        if key not in ("d", " "):
            return False
        scene = self._scene
        play = scene.view.game.plays
        if not scene.may_doubt:
            if key == "d":
                self._cue.say(
                    self._not_mine() or table_status.why_no_doubt(scene.view, scene.voice)
                )
        elif key == "d" and time.monotonic() < scene.claim_at + table_status.DOUBT_GUARD_S:
            self._cue.say(table_status.CLAIM_JUST_CHANGED, 2)
        else:
            scene.answered, scene.coach_doubt = play, False
            self._send(Doubt(play) if key == "d" else Pass(play))
        return True

    def answer_vote(self, key: str) -> bool:
        vote = self.vote
        if key not in ("y", "n") or not (vote and vote.asking):
            return False
        if key == "y" or vote is not self._proposal:
            self._send(AnswerVote(vote.seats, key == "y"))
        self._proposal = None
        return True

    def press(self, key: str) -> None:
        scene = self._scene
        previous, self._previous = self._previous, key
        if self.answer_vote(key) or (previous, key) == ("1", "0"):
            return
        if key == "h":
            scene.hidden = not scene.hidden
        elif key == "b" and scene.bot_plays:
            self._send(LetBotPlay(None))
        elif key == "x" and scene.view.me is not None and (gone := table_status.absent(scene.view)):
            self._proposal = Vote(gone, stalled=False, asking=True)
        elif scene.bot_plays or not table_status.is_playing(scene.view):
            if key == "enter" or key in RANK_KEYS:
                self._cue.say(self._not_mine() or table_status.why_no_play(scene.view, scene.voice))
        else:
            self._cue.say(self._name_rank(key) if self._picks.naming else self._handle(key))

    def paste(self, text: str) -> None:
        """Windows reports fast typing as a paste, so a few rank keys do pick their cards."""
        keys = text.strip().lower()
        if len(keys) <= _LONGEST_BURST and all(key in RANK_KEYS for key in keys):
            for key in keys:
                self.press(key)
        self._cue.say("Pasted text plays nothing and doubts nothing.")

    def _not_mine(self) -> str | None:
        return BOT_PLAYS if self._scene.bot_plays else None

    def _handle(self, key: str) -> str | None:
        picks = self._picks
        action, _, target = key.partition(":")
        if key in RANK_KEYS:
            return self._discreetly(picks.pick_rank(RANK_KEYS[key]))
        if key in SIDEWAYS:
            picks.move_cursor(SIDEWAYS[key])
        elif key == "up" and picks.cursor is not None:
            return self._discreetly(picks.pick_rank(picks.cursor))
        elif key == "down":
            picks.put_back(picks.cursor)
        elif action == "pick":
            return picks.pick_rank(int(target))
        elif action == "pick-card":
            return picks.pick(int(target))
        elif action == "drop":
            picks.put_back(int(target))
        elif action == "drop-card" and int(target) in picks.cards:
            picks.cards.remove(int(target))
        elif key in ("backspace", "delete", "escape"):
            self._undo(everything=key == "escape")
        elif key == "tab":
            due = table_status.coming_ranks(self._scene.view, 1)
            return self._discreetly(picks.pick_true(due[0])) if due else table_status.NO_RANK_DUE
        elif key == "enter":
            return self._play()
        elif key == "s":
            return self._skip()
        return None

    def _discreetly(self, refusal: str | None) -> str | None:
        return "Nothing more was picked." if refusal and self._scene.hidden else refusal

    def _undo(self, *, everything: bool) -> None:
        picks = self._picks
        if picks.sent and not picks.cards:
            if self._scene.view.game.phase is Phase.CALL:
                self._send(TakeBack())
                picks.take_back()
        elif everything:
            picks.cards, picks.cursor = [], None
        else:
            picks.put_back()

    def _name_rank(self, key: str) -> str | None:
        picks = self._picks
        if key in RANK_KEYS:
            picks.named = RANK_KEYS[key]
        elif key in SIDEWAYS:
            picks.named = (picks.named + SIDEWAYS[key]) % len(RANKS)
        elif key in ("escape", "backspace"):
            picks.naming = False
        elif key == "enter":
            return self._play()
        return None

    def _play(self) -> str | None:
        scene, picks, view = self._scene, self._picks, self._scene.view
        if picks.sent:
            return None
        if not (view.my_turn or table_status.is_next(view)):
            return table_status.why_no_play(view, scene.voice)
        if not picks.cards:
            return "Pick at least one card first: press its rank."
        if view.game.rank is None and not picks.naming:
            picks.naming, picks.named = True, rank_of(picks.cards[0])
            return None
        play = picks.confirm(picks.named if view.game.rank is None else None)
        scene.coach_turn, scene.answered = False, view.game.plays
        self._send(play if view.my_turn else PlayAhead(play))
        return None

    def _skip(self) -> str | None:
        view = self._scene.view
        if table_status.is_next(view) and view.game.rules.skip:
            return "Let the latest play go first, with Space. Then S skips."
        try:
            if view.seat_view:
                view.seat_view.after(Skip())
        except IllegalMove as refusal:
            return str(refusal)
        self._send(Skip())
        return None
