"""The game on public facts: counts, claims, turn and places.

A Game never changes. Each step returns the next one, whose `events` say what just happened.
It holds no face-down card, so players, spectators and the arena all share it.
"""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from enum import Enum
from functools import lru_cache
from typing import Self

from p2pdoubt.rules.cards import (
    RANKS,
    Cards,
    IllegalMove,
    Rank,
    is_lie,
    rank_after,
    rank_plural,
)
from p2pdoubt.rules.events import (
    Cleared,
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
    Resigned,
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
    """One moment of a game, as everyone at the table can see it."""

    rules: HouseRules
    counts: tuple[int, ...]  # the size of each seat's hand
    phase: Phase = Phase.DEAL
    dealer: int = 0
    # The turn and the rank move on at once, even while the latest play may still be doubted.
    turn: int = 0
    rank: Rank | None = None  # None: the player names one of `ranks`
    near: Rank | None = None  # the claim that the next must be near, where that is the rule
    plays: int = 0
    pile: tuple[Played, ...] = ()
    last_player: int = 0
    passed: tuple[int, ...] = ()  # since the last play, where the rank stays the same
    leaders: tuple[int, ...] = ()  # the holders of the ace of spades
    doubter: int | None = None
    picker: int | None = None
    out: tuple[int, ...] = ()
    removed: tuple[int, ...] = ()
    resigned: tuple[int, ...] = ()
    forfeited: tuple[int, ...] = ()  # resigned, or removed while playing: the last place first
    events: tuple[GameEvent, ...] = ()

    @classmethod
    def new(cls, rules: HouseRules, seats: int) -> Self:
        rank = rules.start_rank if rules.rank_step else None
        return cls(rules.for_seats(seats), (0,) * seats, rank=rank)

    @property
    def seats(self) -> int:
        return len(self.counts)

    @property
    def remaining(self) -> tuple[int, ...]:
        """The seats not removed, whether playing, out or resigned."""
        return _all_but(self.removed, self.seats)

    @property
    def active(self) -> tuple[int, ...]:
        return _all_but(self.out + self.resigned + self.removed, self.seats)

    @property
    def ranks(self) -> tuple[Rank, ...]:
        """All that the next play may claim."""
        if self.rank is not None:
            return (self.rank,)
        if self.near is not None:
            return tuple(rank_after(self.near, step) for step in (-1, 0, 1))
        return tuple(range(len(RANKS)))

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
    def claim_empties_hand(self) -> bool:
        return self.claim is not None and self.counts[self.claim.seat] == 0

    @property
    def claim_would_end_game(self) -> bool:
        is_a_last_play = not self.counts[self.last_player] or self.plays == self.rules.max_plays
        return self.phase is Phase.CALL and is_a_last_play and self.call(()).phase is Phase.OVER

    @property
    def abandoned(self) -> bool:
        return len(self.remaining) < 2

    @property
    def places(self) -> tuple[int, ...]:
        """All seats, best first. Equal hands rank from the dealer's left."""
        playing = sorted(self.left_of(self.dealer), key=lambda seat: self.counts[seat])
        return (*self.out, *playing, *reversed(self.forfeited))

    @property
    def winners(self) -> tuple[int, ...]:
        """The first seat and its team, less any who gave up. Nobody wins by being left alone."""
        if self.phase is not Phase.OVER or (self.abandoned and not self.out):
            return ()
        team = self.team(self.places[0])
        teammates = (seat for seat in self.places if self.team(seat) == team)
        return tuple(seat for seat in teammates if seat not in self.forfeited)

    def team(self, seat: int) -> int:
        """The number of a seat's team. Without teams, each seat is a team of one."""
        return seat % (self.rules.teams or self.seats)

    def left_of(self, seat: int) -> tuple[int, ...]:
        """The active seats in playing order, from the left of `seat` round to itself."""
        active = self.active
        later = [other for other in active if other > seat]
        earlier = [other for other in active if other <= seat]
        return (*later, *earlier)

    def turns_before(self, seat: int) -> int:
        """How many turns come before this active seat's next, if play goes round."""
        return self.left_of(self.turn - 1).index(seat)

    def holders(self, dealer: int) -> tuple[int, ...]:
        """Who is dealt each position of the shuffled deck. The positions beyond stay undealt."""
        order = self.left_of(dealer)
        each = self.rules.hand_size
        dealt = each * len(order) if each else len(self.rules.deck)
        return tuple(order[i % len(order)] for i in range(dealt))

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
        turn = leaders[0] if leaders else self.left_of(self.dealer)[0]
        events = (Led(turn, leaders),)
        return replace(self, phase=Phase.PLAY, leaders=leaders, turn=turn, events=events)

    def play(self, seat: int, count: int, rank: Rank | None = None) -> Self:
        self._expect_turn(seat)
        if rank is None:
            rank = self.rank
        if rank is None or not 0 <= rank < len(RANKS):
            raise IllegalMove("This play must name a rank.")
        if rank not in self.ranks:
            allowed = " or ".join(map(rank_plural, self.ranks))
            raise IllegalMove(f"The rank is {allowed}, not {rank_plural(rank)}.")
        if count < 1:
            raise IllegalMove("A play needs at least one card.")
        if count > self.rules.largest_play:
            raise IllegalMove(f"The most in one play is {self.rules.largest_play}, not {count}.")
        if count > self.counts[seat]:
            raise IllegalMove("That is more cards than the hand holds.")
        played = Played(self.plays + 1, seat, rank, count)
        near = self.rules.ranks == "near"
        return replace(
            self,
            phase=Phase.CALL,
            counts=self._counts_with(seat, -count),
            pile=(*self.pile, played),
            plays=played.play,
            turn=self.left_of(seat)[0],
            rank=None if near else rank_after(rank, self.rules.rank_step),
            near=rank if near else None,
            last_player=seat,
            passed=(),
            events=(played,),
        )

    def skip(self, seat: int) -> Self:
        """Plays nothing. Under `rules.skip`, the caller must prove that the seat lacks the rank."""
        self._expect_turn(seat)
        if not self.rules.skip and self.rules.ranks != "same":
            raise IllegalMove("This table does not allow skipping.")
        if self.rank is None:
            word = "skip" if self.rules.skip else "pass"
            raise IllegalMove(f"Nobody may {word} when the rank is theirs to choose.")
        return replace(
            self,
            turn=self.left_of(seat)[0],
            rank=rank_after(self.rank, self.rules.rank_step),
            passed=() if self.rules.skip else (*self.passed, seat),
            events=(Skipped(seat, self.rank),),
        )._go_on()

    def resign(self, seat: int) -> Self:
        """The seat's cards in the pile stay there, and the next seat takes its rank."""
        self._expect_turn(seat)
        return replace(
            self,
            turn=self.left_of(seat)[0],
            resigned=(*self.resigned, seat),
            forfeited=(*self.forfeited, seat),
            events=(Resigned(seat, self.seats - len(self.forfeited)),),
        )._go_on()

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
        if self.rules.lead == "winner":
            game = game._led_by(self.doubter if lied else claim.seat)
        if picker in self.removed:
            return game._go_on()
        # When the game ends here the pile counts against the picker, but no card need move.
        if game._is_decided():
            return game._take_pile(picker)._go_on()
        return game

    def pick_up(self) -> Self:
        if self.phase is not Phase.PICKUP or self.picker is None:
            raise IllegalMove("There is no pile to pick up.")
        game = replace(self, events=(PickedUp(self.picker, self.pile_size),))
        if self.rules.sequence == "flexible":
            game = replace(game, rank=None, near=None)
        return game._take_pile(self.picker)._go_on()

    def remove(self, seats: Iterable[int]) -> Self:
        """Go on without these seats. Their hands and face-down cards leave the game."""
        gone = sorted(seats)
        if self.phase is Phase.OVER or not set(gone) < set(self.remaining):
            raise IllegalMove("Those seats cannot be removed.")
        game = self._without_cards_of(gone)
        if game.abandoned or game._one_team_left():
            return replace(game, phase=Phase.OVER, doubter=None, picker=None)
        if game.turn in gone:
            game = replace(game, turn=game._heir_to_turn())
        if self.phase is Phase.PICKUP:
            return game._go_on() if self.picker in game.removed else game
        if self.claim and self.claim.seat in gone:
            # The unsettled play has left with its player, so a fixed rank is due again.
            return replace(game, rank=self.claim.rank if self.near is None else None)._go_on()
        return game._go_on() if self.phase is Phase.PLAY else game

    def _without_cards_of(self, gone: list[int]) -> Self:
        removed = (*self.removed, *gone)
        # Cards that were shown stay for their picker, even if their player goes.
        shown = self.claim if self.phase is Phase.PICKUP and self.picker not in removed else None
        pile = tuple(play for play in self.pile if play is shown or play.seat not in removed)
        lost = {seat: self.counts[seat] for seat in gone}
        for play in self.pile:
            # Face-up cards of a player removed earlier were the picker's to take.
            owner = play.seat if play.seat in gone else self.picker
            if play not in pile and owner in lost:
                lost[owner] += play.count
        return replace(
            self,
            counts=tuple(0 if seat in gone else count for seat, count in enumerate(self.counts)),
            pile=pile,
            removed=removed,
            forfeited=(*self.forfeited, *(seat for seat in gone if seat in self.active)),
            events=tuple(Removed(seat, lost[seat]) for seat in gone),
        )

    def _heir_to_turn(self) -> int:
        """Who plays in place of a removed seat. An ace's first turn goes to any other ace."""
        if self.rules.first == "ace" and self.plays == 0:
            leaders = [seat for seat in self.leaders if seat in self.active]
            return leaders[0] if leaders else self.left_of(self.dealer)[0]
        return self.left_of(self.turn)[0]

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
        """Ends the game if it is decided, and otherwise makes the next turn due."""
        phase = Phase.OVER if self._is_decided() else Phase.PLAY
        game = replace(self, phase=phase, doubter=None, picker=None)
        if phase is Phase.PLAY and self.rules.ranks == "same":
            return game._clear_if_due()
        return game

    def _clear_if_due(self) -> Self:
        """Where the rank stays the same, frees it once the pile is gone or all others pass."""
        if not self.pile:
            return replace(self, rank=None, passed=())
        if set(self.active) - {self.last_player, *self.passed}:
            return self
        events = (*self.events, Cleared(self.pile_size))
        return replace(self, pile=(), rank=None, passed=(), events=events)._led_by(self.last_player)

    def _led_by(self, seat: int) -> Self:
        return replace(self, turn=seat if seat in self.active else self.left_of(seat)[0])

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


@lru_cache
def _all_but(these: tuple[int, ...], seats: int) -> tuple[int, ...]:
    return tuple(seat for seat in range(seats) if seat not in these)
