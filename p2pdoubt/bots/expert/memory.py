"""All that the expert has made of the game so far."""

from dataclasses import replace

from p2pdoubt.bots.expert.doubting import Doubters
from p2pdoubt.bots.expert.lying import Liar, Reading
from p2pdoubt.bots.expert.whereabouts import Whereabouts
from p2pdoubt.rules.cards import is_lie, rank_of
from p2pdoubt.rules.events import (
    Doubted,
    DoubtRaised,
    GameEvent,
    LetGo,
    PickedUp,
    Played,
    Removed,
    Skipped,
)
from p2pdoubt.rules.game import Game
from p2pdoubt.rules.moves import SeatView


class Memory:
    def __init__(self, view: SeatView) -> None:
        self._me = view.seat
        self._most = view.game.rules.most_cards
        self.liars = [Liar()] * view.game.seats
        self.doubters = Doubters(view.game.seats)
        self._plays = self._doubts = 0
        self._shouters: tuple[int, ...] = ()
        self.forget_cards(view)

    @property
    def doubt_rate(self) -> float:
        """The share of plays that end in a pick-up."""
        return (self._doubts + 1.5) / (self._plays + 10)

    def forget_cards(self, view: SeatView) -> None:
        self.cards = Whereabouts(view)
        self._claim = view.game.claim
        self._asked = view.game
        self._mark_empty_pile()
        # Without every play in the pile, I cannot go through it again when I pick it up.
        self._whole_story = not view.game.pile

    def read(self, claim: Played) -> Reading:
        true = None if claim.cards is None else [*map(rank_of, claim.cards)].count(claim.rank)
        size = self.cards.size(claim.seat)
        holding = self.cards.holding(claim.seat, claim.rank)[: size + 1]
        return self.liars[claim.seat].read(holding, claim.count, min(self._most, size), true)

    def observe(self, event: GameEvent, view: SeatView) -> None:
        match event:
            case Played():
                self._claim, self._asked = event, view.game
            case LetGo() if self._claim:
                self._settle(self._claim, self._asked.callers, doubted=False)
            case DoubtRaised():
                self._shouters = (event.by, *event.late)
            case Doubted() if self._claim and event.picker not in view.game.removed:
                # The first shout cuts the others short, so their silence says nothing.
                self._settle(replace(self._claim, cards=event.cards), self._shouters, doubted=True)
            case Skipped() if event.seat != self._me:
                self._story.append(event)
                self.cards.skipped(event.seat, event.rank)
            case PickedUp() if event.picker != self._me:
                self.cards.picked_up(event.picker)
                self._mark_empty_pile()
            case PickedUp(plays=tuple(plays)) if self._whole_story:
                self._go_through_pile(plays, view.game)
            case Doubted() | PickedUp() | Removed():
                self.forget_cards(view)

    def _settle(self, claim: Played, answerers: tuple[int, ...], doubted: bool) -> None:
        self._claim = None
        self._plays += 1
        self._doubts += doubted
        for seat in answerers:
            if seat != self._me:
                self._learn_from_answer(seat, claim, doubted)
        self._story.append(claim)
        self._follow(claim, len(self._asked.active), shown=doubted)

    def _learn_from_answer(self, seat: int, claim: Played, doubted: bool) -> None:
        left = self._asked.counts[claim.seat]
        if not left:
            self.doubters.answered_last_play(seat, doubted)
        elif claim.cards is None or not is_lie(claim.cards, claim.rank):
            self.doubters.answered_without_proof(seat, claim.count, left, doubted)
        else:
            enough = max(0, self.cards.copies - claim.count + 1)
            by_hand = sum(self.cards.holding(seat, claim.rank)[enough:])
            by_memory = sum(self.cards.knowing(seat, claim.rank)[enough:])
            if claim.seat != self._me:
                # I follow only what each seat knows about my hand; of others it may know more.
                by_memory = max(by_memory, 0.2)
            self.doubters.answered_lie(seat, claim.count, left, doubted, by_hand, by_memory)

    def _follow(self, play: Played, players: int, shown: bool) -> None:
        if play.seat == self._me:
            self.cards.i_played(play.cards or (), shown)
            return
        reading = self.read(play)
        self.liars[play.seat] = reading.liar
        if play.cards is None:
            self.cards.played_unseen(
                play.seat, play.rank, play.count, reading.held, reading.true, players
            )
        else:
            self.cards.played_seen(play.seat, play.rank, play.cards, reading.held, shown)

    def _go_through_pile(self, plays: tuple[Played, ...], game: Game) -> None:
        """Follows the pile's plays again, now that I know their cards."""
        seen = {play.play: play for play in plays}
        self.cards, self.liars = self._at_empty_pile
        for step in self._story:
            if isinstance(step, Skipped):
                self.cards.skipped(step.seat, step.rank)
            else:
                self._follow(seen[step.play], len(game.active), shown=False)
        self.cards.i_picked_up(card for play in plays for card in play.cards or ())
        self._mark_empty_pile()

    def _mark_empty_pile(self) -> None:
        self._at_empty_pile = self.cards.copy(), self.liars[:]
        self._story: list[Played | Skipped] = []
        self._whole_story = True
