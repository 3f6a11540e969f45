"""One game, played by typed lines."""

from collections.abc import Callable

from p2pdoubt.api.commands import AnswerVote, Command, LetBotPlay, Lift, Rematch
from p2pdoubt.api.events import TimeUp, Update
from p2pdoubt.api.ports import Services
from p2pdoubt.api.views import GameView
from p2pdoubt.rules.cards import Cards, IllegalMove, Rank, rank_plural
from p2pdoubt.session.controls import Controls
from p2pdoubt.session.tracking import Tracker
from p2pdoubt.session.words import table_status
from p2pdoubt.session.words.voice import claim, counted, voice_of
from p2pdoubt.terminal.plain import reports, typed
from p2pdoubt.terminal.plain.late_answers import LateAnswers, TooLate
from p2pdoubt.terminal.plain.prompts import open_questions
from p2pdoubt.terminal.plain.typed import NotUnderstood


class TypedGame:
    def __init__(self, view: GameView, send: Callable[[Command], None], services: Services) -> None:
        # A line takes longer than a key, so LateAnswers guards in place of the half second.
        self.controls = Controls(view, send, guard_s=0)
        self._send = send
        self._services = services
        self._updates: list[Update] = []
        self._tracker = Tracker()
        self._doubts = LateAnswers()
        self._turns = LateAnswers()
        self._unnamed: Cards = ()  # typed, and waiting for their rank
        self._resigning = False

    @property
    def view(self) -> GameView:
        return self.controls.view

    def follow(self, update: Update, now: float) -> None:
        controls = self.controls
        controls.follow(update, now)
        self._updates.append(update)
        self._tracker.follow(update.event)
        if update.past:
            return
        played = self.view.game.claim if controls.may_doubt else None
        voice = voice_of(self.view)
        about = f"{voice.whose(played.seat)} {claim(played.count, played.rank)}" if played else ""
        self._doubts.follow(played, about, now)
        self._turns.follow(controls.may_play or None, "", now)
        self._resigning &= controls.may_resign
        if isinstance(update.event, TimeUp) or (self._unnamed and not controls.may_play):
            self._turns.miss("naming that rank" if self._unnamed else "your last turn", now)
            self._unnamed = ()

    def questions(self) -> list[str]:
        if self._unnamed:
            due = table_status.ranks_due(self.view.game)
            return [f"Which rank do you claim? It may be {due}."]
        return open_questions(self.controls)

    def report(self, line: str) -> list[str] | None:
        view, voice = self.view, voice_of(self.view)
        match line:
            case "hand" | "cards":
                return [reports.hand(view.hand, voice), reports.coming(view)]
            case "track" | "pile" | "keep track" | "keeping track":
                return reports.tracked(self._tracker, view)
            case "advice" | "advise" | "hint" | "expert":
                return [self._advice()]
        return None

    def obey(self, line: str, now: float) -> list[str]:
        """Gives the reply. Raises IllegalMove, NotUnderstood or TooLate."""
        unnamed, self._unnamed = self._unnamed, ()
        resigning, self._resigning = self._resigning, False
        passes = table_status.skip_word(self.view.game) == "pass" and self.controls.may_play
        match line.split():
            case _ if (whom := typed.shouted_at(line, self._names())) is not None:
                self._doubt(whom, now)
                if absent := table_status.absent(self.view):
                    return [f"Your doubt waits for {voice_of(self.view).all_of(absent)}."]
            case [] if unnamed:
                return ["Nothing was played."]
            case ["p" | "pass"] if passes and self.view.game.rank is not None:
                self._doubts.check(now)
                self._skip()
            case [] | ["p" | "pass" | "ok"] | ["let", "it", "go"]:
                return self._let_go(now, silently=not line)
            case ["s" | "skip"]:
                self._skip()
            case ["back"] | ["take", "back"]:
                if not unnamed:
                    self.controls.take_back()
                return ["Nothing of yours is waiting to go out now."]
            case ["resign"] if resigning:
                self.controls.resign()
            case ["resign"]:
                self.controls.check_resign()
                self._resigning = True
                return [f"{table_status.resigning_costs(self.view.game)} Type resign again."]
            case ["lift", count] if count.isdecimal():
                return [self._lift(int(count))]
            case ["drop"]:
                if not (absent := table_status.absent(self.view)):
                    raise NotUnderstood("Nobody is away.")
                self._send(AnswerVote(absent, True))
            case ["bot", *level]:
                self._send(LetBotPlay(typed.typed_level(level)))
            case ["me"]:
                self._send(LetBotPlay(None))
            case ["rematch" | "join"] if self.view.me is None:
                self._send(Rematch())
            case ["rematch" | "open" | "scores" | "story" | "reel" | "replay"]:
                return ["The game is not over."]
            case _ if unnamed:
                return self._name_rank(unnamed, line)
            case _:
                return self._play_typed(line.removeprefix("play "), now)
        return []

    def _names(self) -> list[str]:
        return [typed.tidy(player.name) for player in self.view.players]

    def _doubt(self, whom: str, now: float) -> None:
        """A shout that names the player needs no guard: it says which play is meant."""
        played = self.view.game.claim
        if not whom:
            self._doubts.check(now)
        elif played and whom != self._names()[played.seat]:
            raise TooLate(f"Too late: the latest play is {voice_of(self.view).whose(played.seat)}.")
        self.controls.doubt(now)
        self._doubts.answered()

    def _let_go(self, now: float, *, silently: bool) -> list[str]:
        try:
            self._doubts.check(now)
        except TooLate:
            if self.controls.may_doubt:
                raise
        if not (self.controls.may_doubt or silently):
            return ["There is no play to let go.", *self.questions()]
        self.controls.let_go()
        self._doubts.answered()
        return []

    def _skip(self) -> None:
        self.controls.skip()
        self._doubts.answered()

    def _lift(self, count: int) -> str:
        if not self.view.game.rules.tells:
            return "Tells are off at this table."
        self.controls.check_play(count)
        self._send(Lift(count))
        return f"You lift {counted(count, 'card')}."

    def _play_typed(self, line: str, now: float) -> list[str]:
        cards, rank = self._true_cards(line) or typed.typed_play(line, self.view.hand)
        self._turns.check(now)
        self.controls.check_play(len(cards))
        if rank is None and self.controls.claim_for(cards) is None:
            self._unnamed = cards
            return self.questions()
        return self._play(cards, rank)

    def _true_cards(self, line: str) -> tuple[Cards, Rank] | None:
        word, _, named = line.partition(" ")
        seat = self.view.seat_view
        if word != "true" or seat is None:
            return None
        self.controls.check_play(1)
        rank = typed.typed_rank(named) if named else seat.game.rank
        if rank is None:
            due = table_status.ranks_due(seat.game)
            raise IllegalMove(f"You may claim {due}: say which, like true sevens.")
        if not (cards := seat.holding(rank) or seat.jokers[:1]):
            raise IllegalMove(f"You have no {rank_plural(rank)}. Type any cards, and bluff!")
        return cards[: seat.most_cards], rank

    def _name_rank(self, cards: Cards, line: str) -> list[str]:
        try:
            return self._play(cards, typed.typed_rank(line.removeprefix("as ")))
        except IllegalMove as refusal:
            self._unnamed = cards
            return [f"{refusal} Name another, or type back."]

    def _play(self, cards: Cards, rank: Rank | None) -> list[str]:
        self.controls.play(cards, rank)
        self._doubts.answered()
        return [] if self.view.my_turn else ["Your play goes out if nobody doubts."]

    def _advice(self) -> str:
        if not self._updates[-1].view.practice:
            return "The expert gives advice only in practice."
        advice = self._services.advise(self._updates)
        if advice is None:
            return "You have nothing to decide just now."
        return table_status.advice_text(advice, self.view.game, voice_of(self.view))
