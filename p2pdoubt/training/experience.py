"""The learner plays by the real rules and the expert's code, and keeps what it can learn from."""

import math
import random
from dataclasses import dataclass

from p2pdoubt.bots import make_bot
from p2pdoubt.bots.bot import Bot
from p2pdoubt.bots.expert.bot import Brain, NetworkBot
from p2pdoubt.bots.expert.features import Row, move_rows
from p2pdoubt.bots.expert.plan import HASTY, PATIENT, Planner, best_exit, ranks_held
from p2pdoubt.bots.expert.situation import Situation
from p2pdoubt.bots.hands import CYCLE, cards_seen, tally
from p2pdoubt.programs.bot_game import BotGame
from p2pdoubt.rules.cards import Rank, is_lie
from p2pdoubt.rules.events import Doubted, GameEvent
from p2pdoubt.rules.game import Game, Phase
from p2pdoubt.rules.moves import Play, SeatView
from p2pdoubt.training.recipes import RecipeBot
from p2pdoubt.training.tables import EXPERT, LEARNER, NORMAL, Fixture, Player

_MOST_ROUNDS = 40  # A longer game is lost by all, so that no deadlock pays.
_NEXT_PLACE = 0.35  # Each place is worth this share of the one before.


class Decision:
    def __init__(self, rows: list[Row], scores: list[float], chosen: int, secrets: Row) -> None:
        self.rows = rows
        self.scores = scores
        self.chosen = chosen
        self.secrets = secrets  # The secrets are for the critic alone, which never plays.
        self.play = 0  # This is the number of my play, or 0 for an answer to another's.
        self.outcome = False  # It is true if my play was doubted, or the other's was a lie.
        self.advised = -1  # This is the option that a coach would have chosen.


@dataclass(frozen=True)
class Episode:
    """An episode is one seat's game."""

    decisions: list[Decision]
    reward: float


def play(table: Fixture, brain: Brain) -> tuple[list[Episode], tuple[int, ...]]:
    """Plays one game, and returns the learners' episodes and the winners."""
    rng = random.Random(table.seed)
    bots: list[Bot] = [make_bot(NORMAL, rng)] * len(table.players)
    cards = BotGame(bots, table.rules)
    for seat, player in enumerate(table.players):
        if player == LEARNER:
            bots[seat] = _Learner(rng, brain, cards, table)
        else:
            bots[seat] = _bot(player, rng)
    cards.deal(rng.randrange(len(bots)), rng)
    while cards.game.phase is not Phase.OVER and cards.game.plays < _MOST_ROUNDS * len(bots):
        cards.step()
    episodes = [
        Episode(bot.decisions, _reward(cards.game, seat))
        for seat, bot in enumerate(bots)
        if isinstance(bot, _Learner) and bot.decisions
    ]
    return episodes, cards.game.winners


def _bot(player: Player, rng: random.Random) -> Bot:
    if isinstance(player, dict):
        return RecipeBot(rng, player)
    return make_bot(player, rng)


def _reward(game: Game, seat: int) -> float:
    placed = game.places if game.phase is Phase.OVER else game.out
    if not game.rules.places:
        placed = placed[:1]
    teams = list(dict.fromkeys(map(game.team, placed)))
    return _NEXT_PLACE ** teams.index(game.team(seat)) if game.team(seat) in teams else 0.0


class _Learner(NetworkBot):
    def __init__(self, rng: random.Random, brain: Brain, cards: BotGame, table: Fixture) -> None:
        super().__init__(rng, brain=brain)
        self.decisions: list[Decision] = []
        self._cards = cards
        self._coach = make_bot(EXPERT, random.Random(table.seed)) if table.coached else None
        others = len(table.players) - 1
        self._company = [table.players.count(kind) / others for kind in (LEARNER, EXPERT, NORMAL)]

    def observe(self, event: GameEvent, view: SeatView) -> None:
        super().observe(event, view)
        if self._coach:
            self._coach.observe(event, view)
        if isinstance(event, Doubted) and self.decisions and self.decisions[-1].play == event.play:
            self.decisions[-1].outcome = True

    def choose(self, now: Situation, rows: list[Row], scores: list[float]) -> int:
        chosen = super().choose(now, rows, scores)
        decision = Decision(rows, scores, chosen, self._secrets(now))
        if now.game.claim:
            claim = self._cards.pile[-1]
            decision.outcome = is_lie(cards_seen(claim), claim.rank)
            decision.secrets.append(float(decision.outcome))
        else:
            decision.play = now.game.plays + 1
        if self._coach:
            decision.advised = _advised(self._coach, now)
        self.decisions.append(decision)
        return chosen

    def _secrets(self, now: Situation) -> Row:
        """Sums up how the race really stands, so that the critic can tell skill from luck."""
        game = now.game
        hands = [tally(hand) for hand in self._cards.hands]
        most = [float(max([hand[rank] for hand in hands])) for rank in range(CYCLE)]
        planner = Planner(game, most, min(0.8, now.memory.habits.hunch))
        rank = game.ranks[len(game.ranks) // 2]

        def standing(seat: int, hand: list[int]) -> Row:
            return _standing(
                planner, hand, now.due(game.turn, rank, seat), now.wait(game.turn, seat)
            )

        rivals = sorted([standing(seat, hands[seat]) for seat in now.rivals[:4]], reverse=True)
        rivals += [[0.0] * len(rivals[0])] * 2
        mate = max([standing(seat, hands[seat])[:3] for seat in now.mates], default=[0.0] * 3)
        pile = tally(tuple(card for play in self._cards.pile for card in cards_seen(play)))
        row = [*rivals[0], *rivals[1], *rivals[2], *mate, *self._company, float(len(game.out) > 0)]
        row += standing(now.view.seat, now.hand)
        # The row also says what the pile would make of my hand, and of the last player's.
        for seat in (now.view.seat, game.last_player if game.claim else now.view.seat):
            row += standing(seat, [held + pile[kind] for kind, held in enumerate(hands[seat])])
        if game.claim:
            row += standing(game.last_player, hands[game.last_player])
        return row


def _advised(coach: Bot, now: Situation) -> int:
    if now.game.claim:
        return 0 if coach.doubts(now.view) else 1
    move = coach.move(now.view)
    advised = tally(move.cards if isinstance(move, Play) else ())
    options = [tally(cards) for _, cards, _ in move_rows(now)]
    return options.index(advised) if advised in options else -1


def _standing(planner: Planner, hand: list[int], rank: Rank, wait: int) -> Row:
    exits = planner.exits(hand, rank)
    turn, value = best_exit(exits, PATIENT)
    return [
        value,
        best_exit(exits, HASTY)[1],
        math.sqrt(sum(hand)) / 5,
        exits[0],
        turn / CYCLE,
        2 / (1 + ranks_held(hand)),
        float(hand[rank] > 0),
        1 / (1 + wait),
    ]
