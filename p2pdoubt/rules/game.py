"""The game on public facts: counts, claims, turn and places.

A Game never changes. Each step returns the next one, whose `events` say what just happened.
It holds no face-down card, so players, spectators and the arena all share it.
"""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from enum import Enum
from typing import Self

from p2pdoubt.rules.cards import (
    DECK_SIZE,
    RANKS,
    Cards,
    IllegalMove,
    Rank,
    is_lie,
    rank_after,
    rank_plural,
)
from p2pdoubt.rules.events import (
    Dealt,
    Doubted,
    DoubtRaised,
    GameEvent,
    Led,
    LetGo,
    Out,
    PickedUp,
    Played,
    Removed,
    Skipped,
)
from p2pdoubt.rules.house import HouseRules


class Phase(Enum):
    DEAL = "deal"
    LEAD = "lead"
    PLAY = "play"
    CALL = "call"
    SHOW = "show"
    PICKUP = "pickup"
    OVER = "over"


@dataclass(frozen=True, slots=True)
class Game:
    rules: HouseRules
    counts: tuple[int, ...]
    phase: Phase = Phase.DEAL
    dealer: int = 0
    # Who plays next, and what; already moved on while the latest play may be doubted.
    turn: int = 0
    rank: Rank | None = None  # None: the player names it
    plays: int = 0
    pile: tuple[Played, ...] = ()
    leaders: tuple[int, ...] = ()
    doubter: int | None = None
    picker: int | None = None
    out: tuple[int, ...] = ()
    removed: tuple[int, ...] = ()
    events: tuple[GameEvent, ...] = ()

    @classmethod
    def new(cls, rules: HouseRules, seats: int) -> Self:
        return cls(rules.for_seats(seats), (0,) * seats, rank=rules.start_rank)

    @property
    def seats(self) -> int:
        return len(self.counts)

    @property
    def remaining(self) -> tuple[int, ...]:
        """The seats not removed, whether playing or out."""
        return tuple(seat for seat in range(self.seats) if seat not in self.removed)

    @property
    def active(self) -> tuple[int, ...]:
        return tuple(seat for seat in self.remaining if seat not in self.out)

    @property
    def pile_size(self) -> int:
        return sum(play.count for play in self.pile)

    @property
    def claim(self) -> Played | None:
        """The latest play, until it is settled."""
        return self.pile[-1] if self.phase in (Phase.CALL, Phase.SHOW, Phase.PICKUP) else None

    @property
    def callers(self) -> tuple[int, ...]:
        """Who may doubt now, nearest the player's left first."""
        if self.phase is not Phase.CALL:
            return ()
        player = self.pile[-1].seat
        return tuple(seat for seat in self.left_of(player) if self.team(seat) != self.team(player))

    @property
    def claim_would_end_game(self) -> bool:
        return self.phase is Phase.CALL and self.call(()).phase is Phase.OVER

    @property
    def abandoned(self) -> bool:
        return len(self.remaining) < 2

    @property
    def places(self) -> tuple[int, ...]:
        """All seats, best first. Equal hands rank from the dealer's left."""
        playing = sorted(self.left_of(self.dealer), key=lambda seat: self.counts[seat])
        gone = (seat for seat in reversed(self.removed) if seat not in self.out)
        return (*self.out, *playing, *gone)

    def team(self, seat: int) -> int:
        """Without teams, each seat is a team of one."""
        return seat % (self.rules.teams or self.seats)

    def left_of(self, seat: int) -> tuple[int, ...]:
        """The active seats in playing order, from the left of `seat` round to itself."""
        active = self.active
        return (*(s for s in active if s > seat), *(s for s in active if s <= seat))

    def holders(self, dealer: int) -> tuple[int, ...]:
        """Who is dealt each position of the shuffled deck."""
        order = self.left_of(dealer)
        return tuple(order[i % len(order)] for i in range(DECK_SIZE * self.rules.deck_count))

    def deal(self, dealer: int) -> Self:
        self._expect(Phase.DEAL, "The cards are already dealt.")
        holders = self.holders(dealer)
        return replace(
            self,
            phase=Phase.LEAD if self.rules.first == "ace" else Phase.PLAY,
            counts=tuple(holders.count(seat) for seat in range(self.seats)),
            dealer=dealer,
            turn=holders[0],
            events=(Dealt(dealer),),
        )

    def lead(self, holders: Collection[int]) -> Self:
        self._expect(Phase.LEAD, "The first player is already known.")
        leaders = tuple(seat for seat in self.left_of(self.dealer) if seat in holders)
        turn = (leaders or self.left_of(self.dealer))[0]
        events = (Led(turn, leaders),)
        return replace(self, phase=Phase.PLAY, leaders=leaders, turn=turn, events=events)

    def play(self, seat: int, count: int, rank: Rank | None = None) -> Self:
        self._expect_turn(seat)
        if rank is None:
            rank = self.rank
        if rank is None or not 0 <= rank < len(RANKS):
            raise IllegalMove("This play must name a rank.")
        if self.rank is not None and rank != self.rank:
            raise IllegalMove(f"The rank is {rank_plural(self.rank)}, not {rank_plural(rank)}.")
        if count < 1:
            raise IllegalMove("A play needs at least one card.")
        if count > self.rules.most_cards:
            raise IllegalMove(f"The most in one play is {self.rules.most_cards}, not {count}.")
        if count > self.counts[seat]:
            raise IllegalMove("That is more cards than the hand holds.")
        played = Played(self.plays + 1, seat, rank, count)
        return replace(
            self,
            phase=Phase.CALL,
            counts=self._counts_with(seat, -count),
            pile=(*self.pile, played),
            plays=played.play,
            turn=self.left_of(seat)[0],
            rank=rank_after(rank),
            events=(played,),
        )

    def skip(self, seat: int) -> Self:
        """That the seat holds no card of the rank is for the caller to establish."""
        self._expect_turn(seat)
        if not self.rules.skip:
            raise IllegalMove("This table does not allow skipping.")
        if self.rank is None:
            raise IllegalMove("Nobody may skip when the rank is theirs to choose.")
        events = (Skipped(seat, self.rank),)
        return replace(self, turn=self.left_of(seat)[0], rank=rank_after(self.rank), events=events)

    def check_doubt(self, seat: int) -> None:
        self._expect(Phase.CALL, "There is no play to doubt.")
        if seat == self.pile[-1].seat:
            raise IllegalMove("Nobody may doubt their own play.")
        if seat not in self.active:
            raise IllegalMove("A player who is out only watches.")
        if seat not in self.callers:
            raise IllegalMove("Teammates cannot doubt each other.")

    def call(self, doubters: Collection[int]) -> Self:
        """Everyone has answered the latest play, and these doubted it."""
        self._expect(Phase.CALL, "There is no play to doubt.")
        claim = self.pile[-1]
        if not doubters:
            return replace(self, events=(LetGo(claim.play, claim.seat),))._stand()._go_on()
        for seat in doubters:
            self.check_doubt(seat)
        first, *late = (seat for seat in self.callers if seat in doubters)
        shouted = DoubtRaised(claim.play, claim.seat, first, tuple(late))
        return replace(self, phase=Phase.SHOW, doubter=first, events=(shouted,))

    def show(self, cards: Cards) -> Self:
        if self.phase is not Phase.SHOW or self.doubter is None:
            raise IllegalMove("Nobody has doubted.")
        claim = self.pile[-1]
        if len(cards) != claim.count:
            raise IllegalMove("All the cards of the play must be shown, and no others.")
        lied = is_lie(cards, claim.rank)
        picker = claim.seat if lied else self.doubter
        taken = 0 if picker in self.removed else self.pile_size
        shown = tuple(sorted(cards))
        event = Doubted(
            claim.play, claim.seat, claim.rank, self.doubter, shown, lied, picker, taken
        )
        game = replace(self, phase=Phase.PICKUP, picker=picker, events=(event,))
        if not lied:
            game = game._stand()
        if picker in self.removed:
            return game._go_on()
        # When the game ends here the pile counts against the picker, but no card need move.
        return game._take_pile(picker)._go_on() if game._is_decided() else game

    def pick_up(self) -> Self:
        if self.phase is not Phase.PICKUP or self.picker is None:
            raise IllegalMove("There is no pile to pick up.")
        rank = None if self.rules.sequence == "flexible" else self.rank
        game = replace(self, rank=rank, events=(PickedUp(self.picker, self.pile_size),))
        return game._take_pile(self.picker)._go_on()

    def remove(self, seats: Iterable[int]) -> Self:
        """Go on without these seats. Their hands and face-down cards leave the game."""
        gone = sorted(seats)
        if self.phase is Phase.OVER or not set(gone) < set(self.remaining):
            raise IllegalMove("Those seats cannot be removed.")
        claim = self.claim
        picker_stays = self.picker not in (*self.removed, *gone)
        face_up = claim if self.phase is Phase.PICKUP and picker_stays else None
        pile = tuple(p for p in self.pile if p is face_up or p.seat not in (*self.removed, *gone))
        lost = [play for play in self.pile if play not in pile]

        def cards_lost(seat: int) -> int:
            # Face-up cards of a player removed earlier were the picker's to take.
            owners = ((p.seat if p.seat in gone else self.picker, p.count) for p in lost)
            return self.counts[seat] + sum(count for owner, count in owners if owner == seat)

        game = replace(
            self,
            counts=tuple(0 if seat in gone else n for seat, n in enumerate(self.counts)),
            pile=pile,
            removed=(*self.removed, *gone),
            events=tuple(Removed(seat, cards_lost(seat)) for seat in gone),
        )
        if game.abandoned or game._one_team_left():
            return replace(game, phase=Phase.OVER, doubter=None, picker=None)
        if game.turn in gone:
            aces_turn = self.rules.first == "ace" and self.plays == 0
            leaders = [seat for seat in self.leaders if aces_turn and seat not in gone]
            order = game.left_of(self.dealer if aces_turn else self.turn)
            game = replace(game, turn=(leaders or order)[0])
        if self.phase is Phase.PICKUP:
            return game if picker_stays else game._go_on()
        if claim and claim.seat in gone:
            return replace(game, rank=claim.rank)._go_on()
        return game

    def _stand(self) -> Self:
        """The latest play stands, so a player with nothing left is out."""
        seat = self.pile[-1].seat
        if self.counts[seat]:
            return self
        out = (*self.out, seat)
        return replace(self, out=out, events=(*self.events, Out(seat, len(out))))

    def _take_pile(self, picker: int) -> Self:
        return replace(self, counts=self._counts_with(picker, self.pile_size), pile=())

    def _go_on(self) -> Self:
        phase = Phase.OVER if self._is_decided() else Phase.PLAY
        return replace(self, phase=phase, doubter=None, picker=None)

    def _is_decided(self) -> bool:
        won = bool(self.out) and not self.rules.places
        return won or self.plays == self.rules.max_plays or self._one_team_left()

    def _one_team_left(self) -> bool:
        return len({self.team(seat) for seat in self.active}) < 2

    def _counts_with(self, seat: int, change: int) -> tuple[int, ...]:
        return (*self.counts[:seat], self.counts[seat] + change, *self.counts[seat + 1 :])

    def _expect(self, phase: Phase, otherwise: str) -> None:
        if self.phase is not phase:
            raise IllegalMove("The game is over." if self.phase is Phase.OVER else otherwise)

    def _expect_turn(self, seat: int) -> None:
        undealt = self.phase in (Phase.DEAL, Phase.LEAD)
        cause = "The deal is not done." if undealt else "The latest play is not settled yet."
        if seat != self.turn and not undealt and self.phase is not Phase.OVER:
            raise IllegalMove("It is not your turn.")
        self._expect(Phase.PLAY, cause)
