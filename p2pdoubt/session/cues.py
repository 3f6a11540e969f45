"""Numbers what has just happened, so that a page can move and sound for it exactly once."""

from collections import deque
from collections.abc import Hashable

from p2pdoubt.api.events import Update
from p2pdoubt.rules.events import Cleared, DoubtRaised, PickedUp, Played
from p2pdoubt.session.game_state import Cue, Happening, Reveal
from p2pdoubt.session.lobby_state import Part
from p2pdoubt.session.state import State

_MOST_KEPT = 8


class Cues:
    """The latest few cues, of which some come from events and some from the passing of time."""

    def __init__(self) -> None:
        self._latest: deque[Cue] = deque(maxlen=_MOST_KEPT)
        self._count = 0
        self._marked: dict[Happening, Hashable] = {}  # what each kind was last raised for

    @property
    def latest(self) -> tuple[Cue, ...]:
        return tuple(self._latest)

    def add(self, what: Happening, seat: int | None = None, count: int = 0) -> None:
        self._count += 1
        self._latest.append(Cue(self._count, what, seat, count))

    def follow(self, update: Update) -> None:
        game = update.view.game
        if update.past or game is None:
            return
        match update.event:
            case Played(seat=seat, count=count):
                self.add(Happening.PLAYED, seat, count)
            case DoubtRaised(by=doubter):
                self.add(Happening.DOUBTED, doubter, game.game.pile_size)
            case PickedUp(picker, count):
                self.add(Happening.TOOK, picker, count)
            case Cleared(count):
                self.add(Happening.CLEARED, None, count)

    def follow_state(self, state: State) -> None:
        """Raises the cues that come with time, and with no event."""
        game = state.game_number
        felt = state.felt
        show = state.show
        if felt and felt.shuffle and felt.shuffle.holder is not None:
            self._once(Happening.SHUFFLED, (game, felt.shuffle.holder), felt.shuffle.holder)
        if felt and not felt.shuffle and not felt.pile:
            self._once(Happening.DEALT, game)
        if felt and felt.my_turn:
            self._once(Happening.YOUR_TURN, state.moment)
        if felt and felt.reveal:
            self._follow_cards(felt.reveal, game, felt.pile)
        if show and show.part is Part.WINNER:
            self._once(Happening.WON, game)
        if show and show.shot:
            # The game's number is negated so that a play in the reel is not taken for its doubt.
            self._follow_cards(show.shot, -game, 0)
        if show and show.award:
            self._once(Happening.AWARDED, (game, show.award.seat), show.award.seat)
        if state.podium and state.podium.crowned:
            self._once(Happening.CROWNED, game)

    def _follow_cards(self, reveal: Reveal, game: int, pile: int) -> None:
        """Raises a cue as each card turns over, and one for the verdict."""
        play = game, reveal.claim.play
        if face_up := sum(card is not None for card in reveal.cards):
            self._once(Happening.TURNED, (play, face_up), reveal.claim.seat, pile)
        if reveal.lied is not None:
            verdict = Happening.LIED if reveal.lied else Happening.TOLD_THE_TRUTH
            self._once(verdict, play, reveal.taker, reveal.taken)

    def _once(
        self, what: Happening, occasion: Hashable, seat: int | None = None, count: int = 0
    ) -> None:
        """Raises a cue, unless the last of its kind was for the same occasion."""
        if self._marked.get(what) != occasion:
            self._marked[what] = occasion
            self.add(what, seat, count)
