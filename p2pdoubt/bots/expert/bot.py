"""The expert makes two decisions: what to play, and whether to doubt."""

import math
import random
from dataclasses import dataclass
from enum import Enum, auto

from p2pdoubt.api.characters import Style
from p2pdoubt.bots.expert import last_round
from p2pdoubt.bots.expert.adapting import Reputations, Watchfulness
from p2pdoubt.bots.expert.features import Row, doubt_row, move_rows
from p2pdoubt.bots.expert.memory import Memory
from p2pdoubt.bots.expert.network import Scorer, trained
from p2pdoubt.bots.expert.odds import chance_of
from p2pdoubt.bots.expert.restraint import Restraint
from p2pdoubt.bots.expert.situation import Situation
from p2pdoubt.bots.hands import disproves
from p2pdoubt.bots.sandbagging import Sandbaggers
from p2pdoubt.bots.temper import Temper
from p2pdoubt.rules.cards import is_lie
from p2pdoubt.rules.events import Dealt, GameEvent, Played
from p2pdoubt.rules.moves import Play, SeatView, Skip

_LEANING = 0.4  # A character's style tips only close choices.
_HOPELESS = 0.05  # With less chance of winning than this, the networks play for a place.
_SURE = 0.95  # At this chance of a lie, a doubt is no guess.
_SHYNESS = 40.0  # This outweighs any score, once a kind of play is always doubted.
_ADAPTING = 3.5  # A score moves this far for each unit of log odds that this game has taught.
# Where the rank stays the same and two play, a false opening risks handing the rival the lead.
# So it scores this much less, which is outweighed once the rival has let such plays go.
_OPENING_LIE = 6.0


class Grounds(Enum):
    """Grounds say why the expert doubts a claim, or lets it go."""

    LAST_PLAY = auto()
    BEATS_ME = auto()
    KNOWN_LIAR = auto()
    WORTH_IT = auto()
    KNOWN_HONEST = auto()
    NOT_WORTH_IT = auto()
    HELD_BACK = auto()


DOUBTS = {Grounds.LAST_PLAY, Grounds.BEATS_ME, Grounds.KNOWN_LIAR, Grounds.WORTH_IT}


@dataclass(frozen=True)
class Brain:
    moves: Scorer
    doubts: Scorer
    # Close choices go either way, so that the bot can be neither read nor led in a circle.
    temperature: float = 0.4


class NetworkBot:
    """This bot plays by the networks alone, as the expert does in training."""

    def __init__(
        self, rng: random.Random, style: Style = Style.PLAIN, brain: Brain | None = None
    ) -> None:
        self._rng = rng
        self._temper = Temper(style)
        if brain is None:
            brain = Brain(trained("moves"), trained("doubts"))
        self._brain = brain
        self._memory: Memory | None = None

    def observe(self, event: GameEvent, view: SeatView) -> None:
        self._temper.observe(event, view)
        if isinstance(event, Dealt):
            self._memory = Memory(view)
        elif self._memory and view.seat not in view.game.out:
            self._memory.observe(event, view)

    def move(self, view: SeatView) -> Play | Skip:
        now = self.situation(view)
        moves = move_rows(now)
        for rank, cards, _ in moves:
            if len(cards) == len(view.hand) and not is_lie(cards, rank):
                return Play(cards, rank)
        rows = [row for _, _, row in moves]
        scores = [outputs[0] for outputs in self._brain.moves.judge(rows)]
        for number, (rank, cards, _) in enumerate(moves):
            if is_lie(cards, rank):
                scores[number] += self.taste_for_lying(view, len(cards))
        rank, cards, _ = moves[self.choose(now, rows, scores)]
        return Play(cards, rank) if cards else Skip()

    def doubts(self, view: SeatView) -> bool:
        game = view.game
        claim = game.claim
        if claim is None:
            return False
        if not game.counts[claim.seat] and game.claim_would_end_game:
            return True
        now = self.situation(view)
        rows = [doubt_row(now, claim)]
        score = self._brain.doubts.judge(rows)[0][0] + self.taste_for_doubting(view, claim)
        return self.choose(now, rows, [score, 0.0]) == 0

    def taste_for_doubting(self, view: SeatView, claim: Played) -> float:
        """Returns what the bot adds to the score of doubting this claim."""
        return _LEANING * math.log(self._temper.suspicion(claim.seat))

    def taste_for_lying(self, view: SeatView, count: int) -> float:
        """Returns what the bot adds to the score of a lie of so many cards."""
        return _LEANING * math.log(self._temper.daring)

    def situation(self, view: SeatView) -> Situation:
        if self._memory is None:
            self._memory = Memory(view)
        return Situation(view, self._memory)

    def choose(self, now: Situation, rows: list[Row], scores: list[float]) -> int:
        """Draws an option by its score. Letting a claim go has no row, and scores 0."""
        best = max(scores)
        weights = [math.exp((score - best) / self._brain.temperature) for score in scores]
        return self._rng.choices(range(len(scores)), weights)[0]


class ExpertBot(NetworkBot):
    """The expert overrules its networks in the last round, from experience, and to hold back."""

    def __init__(
        self,
        rng: random.Random,
        style: Style = Style.PLAIN,
        brain: Brain | None = None,
        *,
        manners: bool = True,
    ) -> None:
        super().__init__(rng, style, brain)
        self._restraint = Restraint(manners)
        self._sandbaggers = Sandbaggers(signs_needed=1)
        self._watchfulness = Watchfulness()
        self._reputations = Reputations()

    def observe(self, event: GameEvent, view: SeatView) -> None:
        super().observe(event, view)
        self._restraint.observe(event, view)
        self._sandbaggers.observe(event, view)
        self._watchfulness.observe(event, view)
        self._reputations.observe(event, view)

    def move(self, view: SeatView) -> Play | Skip:
        if view.may_skip or not last_round.is_last_round(view):
            return super().move(view)
        now = self.situation(view)
        options = []
        for rank, cards, row in move_rows(now):
            doubted = 0.0
            if is_lie(cards, rank):
                doubted = chance_of(self._brain.moves.judge([row])[0][1])
            if_let_go = last_round.chance_to_win(now, rank, len(view.hand) - len(cards))
            options.append(((1 - doubted) * if_let_go, cards, rank))
        chance, cards, rank = max(options)
        if chance > _HOPELESS:
            return Play(cards, rank)
        return super().move(view)

    def doubts(self, view: SeatView) -> bool:
        return view.game.claim is not None and self.judge(view, view.game.claim) in DOUBTS

    def judge(self, view: SeatView, claim: Played) -> Grounds:
        game = view.game
        if not game.counts[claim.seat]:
            return Grounds.LAST_PLAY
        if last_round.is_last_round(view):
            beats_me = last_round.must_doubt(view, claim)
            if beats_me is not None:
                return Grounds.BEATS_ME if beats_me else Grounds.NOT_WORTH_IT
        lies = self._sandbaggers.expects_a_lie(game)
        if lies is not None and not disproves(view, claim):
            return Grounds.KNOWN_LIAR if lies else Grounds.KNOWN_HONEST
        if not super().doubts(view):
            return Grounds.NOT_WORTH_IT
        if self._restraint.allows_a_guess(game) or self._is_sure(view, claim):
            return Grounds.WORTH_IT
        return Grounds.HELD_BACK

    def taste_for_lying(self, view: SeatView, count: int) -> float:
        watched = self._watchfulness.of(view, count)
        doubted = self._reputations.excess_doubting(view, count)
        taste = super().taste_for_lying(view, count) - _SHYNESS * watched - _ADAPTING * doubted
        game = view.game
        if game.rules.ranks == "same" and len(game.active) == 2 and not game.pile:
            taste -= _OPENING_LIE
        return taste

    def taste_for_doubting(self, view: SeatView, claim: Played) -> float:
        taste = super().taste_for_doubting(view, claim)
        if disproves(view, claim):  # A good reputation counts for nothing against proof.
            return taste
        return taste + _ADAPTING * self._reputations.excess_lying(view)

    def _is_sure(self, view: SeatView, claim: Played) -> bool:
        log_odds = self._brain.doubts.judge([doubt_row(self.situation(view), claim)])[0][1]
        return disproves(view, claim) or chance_of(log_odds) >= _SURE
