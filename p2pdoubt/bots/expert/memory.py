"""The memory holds all that the expert has made of the game so far."""

from dataclasses import replace
from typing import Final

from p2pdoubt.bots.expert.habits import Habits
from p2pdoubt.bots.expert.lying import Inference, Liar
from p2pdoubt.bots.expert.odds import Odds, normalised
from p2pdoubt.bots.expert.whereabouts import PILE, Whereabouts
from p2pdoubt.bots.hands import CYCLE, cards_seen, ranks_due, round_step, tally
from p2pdoubt.rules.cards import WILD, Rank, rank_of
from p2pdoubt.rules.events import (
    Cleared,
    Doubted,
    GameEvent,
    LetGo,
    PickedUp,
    Played,
    Removed,
    Skipped,
)
from p2pdoubt.rules.game import Game
from p2pdoubt.rules.moves import SeatView

# A player is this much less likely to claim a rank that it lacks, when it need not.
_IF_AVOIDABLE: Final = 0.35
_IF_FREELY_NAMED: Final = 0.12
# A player is this much less likely to pass while it holds the rank.
_IF_HELD_BACK: Final = 0.15


class Memory:
    def __init__(self, view: SeatView) -> None:
        self._me = view.seat
        self._rules = view.game.rules
        self.liars = [Liar()] * view.game.seats
        self.habits = Habits(view.seat, view.game.seats)
        self.hearsay = Hearsay(view.game.seats)
        self._claim: Played | None = None
        self._forget_cards(view)

    def read(self, claim: Played, first: bool) -> Inference:
        """Infers what lay behind a claim. `first` says that the claim began the pile."""
        true = None if claim.cards is None else tally(claim.cards)[claim.rank]
        size = self.cards.sizes[claim.seat]
        holding = self.cards.holding(claim.seat, claim.rank)[: size + 1]
        rules = self._rules
        if first and (rules.sequence == "flexible" or rules.ranks == "same"):
            holding[0] *= _IF_FREELY_NAMED
        elif rules.skip or not rules.rank_step:
            holding[0] *= _IF_AVOIDABLE
        return self.liars[claim.seat].read(
            holding, claim.count, min(rules.largest_play, size), true
        )

    def observe(self, event: GameEvent, view: SeatView) -> None:
        if isinstance(event, Played):
            self._claim = event
            self._asked = view.game
        elif isinstance(event, LetGo) and self._claim:
            self._settle(self._claim, None)
        elif isinstance(event, Doubted) and self._claim and event.picker not in view.game.removed:
            self._settle(replace(self._claim, cards=event.cards), event)
        elif isinstance(event, Skipped) and event.seat != self._me:
            self._story.append(event)
            self._follow_skip(event)
        elif isinstance(event, PickedUp):
            self.hearsay.pile_went_to(event.picker)
            self._picked_up(event, view)
        elif isinstance(event, Cleared):
            self.hearsay.pile_went_to(None)
            self.cards.pile_went_to(self._me)
            self._mark_empty_pile()
        elif isinstance(event, Doubted | Removed):
            self._forget_cards(view)

    def _forget_cards(self, view: SeatView) -> None:
        self.cards = Whereabouts.at_a_glance(view)
        self._claim = view.game.claim
        self._asked = view.game
        self._mark_empty_pile()
        # Without every play in the pile, I cannot go through it again when I pick it up.
        self._whole_story = not view.game.pile

    def _mark_empty_pile(self) -> None:
        self._cards_before_pile = self.cards.copy()
        self._liars_before_pile = self.liars[:]
        self._story: list[Played | Skipped] = []
        self._whole_story = True

    def _settle(self, claim: Played, doubt: Doubted | None) -> None:
        self._claim = None
        self.habits.settled(claim, self._asked, doubt)
        self.hearsay.settled(claim, doubt)
        self._story.append(claim)
        self._follow(claim, len(self._asked.pile) == 1, shown=doubt is not None)

    def _follow(self, play: Played, first: bool, shown: bool) -> None:
        if play.seat == self._me:
            self.cards.i_played(cards_seen(play), shown)
            return
        reading = self.read(play, first)
        self.liars[play.seat] = reading.liar
        if play.cards is None:
            discards = _discards(self._asked, play.rank)
            self.cards.played_unseen(play.seat, play.rank, reading.held, reading.true, discards)
        else:
            self.cards.played_seen(play.seat, play.rank, play.cards, reading.held, shown)

    def _follow_skip(self, skip: Skipped) -> None:
        held: Odds = [1.0]
        if not self._rules.skip:  # A pass proves nothing, unlike a skip.
            none, *some = self.cards.holding(skip.seat, skip.rank)
            held = normalised([none + 1e-9, *[chance * _IF_HELD_BACK for chance in some]])
        self.cards.skipped(skip.seat, skip.rank, held)

    def _picked_up(self, event: PickedUp, view: SeatView) -> None:
        if event.picker != self._me:
            self.cards.pile_went_to(event.picker)
        elif event.plays and self._whole_story:
            self._go_through_pile(event.plays)
        else:
            self.cards = Whereabouts.at_a_glance(view)
        self._mark_empty_pile()

    def _go_through_pile(self, plays: tuple[Played, ...]) -> None:
        """Follows the pile's plays again, now that I know their cards."""
        seen = {play.play: play for play in plays}
        self.cards = self._cards_before_pile
        self.liars = self._liars_before_pile
        for step in self._story:
            if isinstance(step, Skipped):
                self._follow_skip(step)
            else:
                self._follow(seen[step.play], step.play == plays[0].play, shown=False)
        self.cards.i_picked_up(tuple(card for play in plays for card in cards_seen(play)))


class Hearsay:
    """Hearsay is where the cards would be if every claim were true, as any listener can know."""

    def __init__(self, seats: int) -> None:
        self._at = [[0] * (WILD + 1) for _ in range(seats + 1)]

    def about(self, seat: int, rank: Rank) -> tuple[int, int, int]:
        """Counts the cards of a rank said to be with that seat, in the pile, and with others."""
        held = self._at[seat][rank]
        piled = self._at[PILE][rank]
        return held, piled, sum([place[rank] for place in self._at]) - held - piled

    def settled(self, claim: Played, doubt: Doubted | None) -> None:
        self._at[claim.seat][claim.rank] = 0
        if doubt:
            for card in doubt.cards:
                self._at[PILE][rank_of(card)] += 1
        else:
            self._at[PILE][claim.rank] += claim.count

    def pile_went_to(self, seat: int | None) -> None:
        if seat is not None:
            for rank, count in enumerate(self._at[PILE]):
                self._at[seat][rank] += count
        self._at[PILE] = [0] * (WILD + 1)


def _discards(game: Game, rank: Rank) -> list[Rank]:
    """Lists what a player is likely to pass off as this rank, likeliest first."""
    step = round_step(game)
    if step:
        return [WILD, *ranks_due(rank, step)[:0:-1]]
    return [WILD, *ranks_due(rank, CYCLE // 2)[1:]]
