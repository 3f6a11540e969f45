"""What is remembered of one game between its views, and what my intents do in it."""

import math
from dataclasses import dataclass, replace

from p2pdoubt.api.commands import LetBotPlay, Lift, Pause
from p2pdoubt.api.events import Ended, HandedBack, Refused, TimeUp, Update
from p2pdoubt.api.views import GameView
from p2pdoubt.rules.cards import Cards, IllegalMove, Rank, rank_of
from p2pdoubt.rules.events import Cleared, Doubted, DoubtRaised, PickedUp, Played
from p2pdoubt.rules.game import Phase
from p2pdoubt.session import intents as do
from p2pdoubt.session.context import Context
from p2pdoubt.session.game.beats import Beats
from p2pdoubt.session.game.coach import Coach
from p2pdoubt.session.game.controls import Controls
from p2pdoubt.session.game.lifts import Lifts
from p2pdoubt.session.game.picks import Picks
from p2pdoubt.session.game.tracking import Tracker
from p2pdoubt.session.now import Now
from p2pdoubt.session.words import narration, table_status
from p2pdoubt.session.words.voice import counted

_LAST_LOOK_S = 1.0  # how long the table stays up before the results
_LAST_LOOK_AT_A_DOUBT_S = 3.0
PICK_A_CARD = "Pick at least one card first."


@dataclass(frozen=True)
class ShownDoubt:
    """A doubt whose verdict is out."""

    doubt: Doubted
    late: tuple[int, ...]  # the seats that also doubted, but not first
    at: float
    taken: int | None  # how many cards were taken, or None until they have moved


class CurrentGame:
    """One game as I follow it: its latest view, my picks and moves, and what is on show."""

    def __init__(self, view: GameView, context: Context) -> None:
        self.view = view
        self.context = context
        self.voice = context.voice(view)
        is_typed = context.front_end.is_typed
        self.controls = Controls(view, context.send, guarded=not is_typed)
        shows_the_shuffle = not (is_typed or context.view.is_lesson)
        self.beats = Beats(self.controls, context.time, shows_the_shuffle=shows_the_shuffle)
        self.picks = Picks()
        self.lifts = Lifts(context.send)
        self.tracker = Tracker()
        self.coach = Coach(context)
        self.hand_hidden = False
        self.cleared = 0  # cards that have just left the game, since all passed
        self.shown: ShownDoubt | None = None
        self.results_at = -math.inf
        self._late: tuple[int, ...] = ()

    @property
    def has_a_seat(self) -> bool:
        """Whether I have a seat in a game that is still on."""
        return self.view.me is not None and not self.view.result

    @property
    def true_ranks(self) -> list[Rank]:
        """What my next play may claim, as far as that is known."""
        if self.controls.may_play:
            return list(self.view.game.ranks)
        return table_status.coming_ranks(self.view, 1)

    @property
    def claimed_rank(self) -> Rank | None:
        """What the picked cards would be played as."""
        if not self.controls.may_play:
            return next(iter(self.true_ranks), None)
        named = self.picks.named
        return self._plain_rank(self.picks.cards) if named is None else named

    def _plain_rank(self, cards: Cards) -> Rank | None:
        """Gives the rank that goes without saying. For a hidden hand it ignores the cards."""
        return self.view.game.rank if self.hand_hidden else self.controls.claim_for(cards)

    def follow(self, view: GameView, update: Update, now: float) -> None:
        self.view = view
        self.voice = self.context.voice(view)
        self.controls.follow(update, now)
        self.beats.follow(view, update, now)
        self.tracker.follow(update.event)
        self.lifts.follow(update.event, view.game, now)
        self.coach.follow(update)
        # What is past happened endlessly long ago, so nothing of it lingers on the screen.
        happened_at = -math.inf if update.past else now
        self._follow_felt(update, happened_at)
        self._follow_picks(update)

    def tick(self, now: Now) -> None:
        if self.view.game.rules.tells and self.controls.may_play:
            self.lifts.show(bool(self.picks.raised), now)

    def _follow_felt(self, update: Update, now: float) -> None:
        game = self.view.game
        me = self.view.me
        shown = self.shown
        match update.event:
            case Played():
                self._late = ()
                self.cleared = 0
            case DoubtRaised(late=late):
                self._late = late
                if me is not None and me in late and not update.past:
                    self.context.say(narration.too_late([me], self.voice))
            case Doubted() as doubt:
                is_still_to_move = game.phase is Phase.PICKUP and doubt.pile > 0
                taken = None if is_still_to_move else doubt.pile
                self.shown = ShownDoubt(doubt, self._late, now, taken)
            case PickedUp(count=count) if shown:
                self.shown = replace(shown, taken=count)
            case Cleared(count):
                self.cleared = count
                self.shown = None
            case Ended() if not self.context.front_end.is_typed:
                doubted_last = shown and shown.doubt.play == game.plays
                self.results_at = now + (_LAST_LOOK_AT_A_DOUBT_S if doubted_last else _LAST_LOOK_S)

    def _follow_picks(self, update: Update) -> None:
        view = self.view
        picks = self.picks
        match update.event:
            case Played(seat=seat) if seat == view.me:
                picks.sent = []
            case HandedBack():
                picks.take_back()
            case Refused() if view.waiting_play is None:
                picks.take_back()
            case TimeUp():
                picks.clear()
        if self.controls.bot_plays:
            picks.clear()
        picks.hold(view.hand, view.game.rules.largest_play)
        if picks.named not in self.ranks_to_name:
            picks.named = None

    @property
    def ranks_to_name(self) -> tuple[Rank, ...]:
        """The ranks that I may choose between, or none if the rank or the play is not mine."""
        game = self.view.game
        return game.ranks if self.controls.may_play and game.rank is None else ()

    def obey(self, intent: do.Intent, now: float) -> None:
        """Does what the intent asks, or raises IllegalMove with the reason."""
        controls = self.controls
        send = self.context.send
        match intent:
            case do.Doubt(seat):
                controls.doubt(seat, now)
                self.coach.learned(do.Doubt)
            case do.LetGo():
                controls.let_go()
                self.coach.learned(do.Doubt)
            case do.Play(cards, rank):
                self._play(cards, rank)
            case do.PlayTrue(rank):
                self._play_true(rank)
            case do.Skip():
                controls.skip()
                self.picks.take_back()
                self.picks.clear()
            case do.TakeBack():
                controls.take_back()
                self.picks.take_back()
            case do.Claim(rank):
                self._name(rank)
            case do.Lift(count):
                self._pretend_to_lift(count)
            case do.Hide() | do.Unhide():
                self.hand_hidden = isinstance(intent, do.Hide)
            case do.Advise():
                self.coach.advise(self.view)
            case do.Pause() | do.GoOn():
                send(Pause(isinstance(intent, do.Pause)))
            case do.HandToBot(level):
                send(LetBotPlay(level))
            case do.TakeSeat():
                send(LetBotPlay(None))
            case _ if isinstance(intent, do.Picking):
                self._pick(intent)
            case _:
                raise IllegalMove("The game is not over.")

    def _pick(self, intent: do.Picking) -> None:
        if self.controls.bot_plays or not table_status.is_playing(self.view):
            raise IllegalMove(self.controls.why_no_play())
        if isinstance(intent, do.PickTrue) and not self.true_ranks:
            raise IllegalMove("The rank of your next play is not known yet.")
        try:
            match intent:
                case do.Pick(keys):
                    self.picks.pick_only(keys)
                case do.PickTrue():
                    self.picks.pick_true(self.true_ranks)
                case do.PutBack(rank):
                    self.picks.put_back(rank)
                case do.PickRank(rank):
                    self.picks.pick_rank(rank)
        except IllegalMove:
            if self.hand_hidden:  # The reason would tell of my cards.
                raise IllegalMove("Nothing more was picked.") from None
            raise

    def _name(self, rank: Rank | None) -> None:
        """Names the rank that my next play will claim, or with None takes the name back."""
        game = self.view.game
        if rank is not None:
            self.controls.check_play(1)
            if rank not in game.ranks:
                raise IllegalMove(f"You can claim {table_status.ranks_due(game)}.")
        self.picks.named = rank if self.ranks_to_name else None

    def _play(self, cards: Cards, rank: Rank | None) -> None:
        """Plays these cards or else the picked ones, or first asks which rank they claim."""
        picks = self.picks
        if picks.sent and not cards:
            return
        cards = cards or picks.cards
        self.controls.check_play(len(cards))
        if not cards:
            raise IllegalMove(PICK_A_CARD)
        if rank is None:
            rank = picks.named
        if rank is None and self._plain_rank(cards) is None:
            self._begin_to_name(cards)
        else:
            picks.confirm(self.controls.play(cards, rank).cards)
            self.coach.learned(do.Play)

    def _begin_to_name(self, cards: Cards) -> None:
        """Keeps the cards picked, with a likely rank for the player to confirm or change."""
        picks = self.picks
        ranks = self.view.game.ranks
        picks.take_back()
        picks.pick_only(picks.keys_of(cards))
        seen = () if self.hand_hidden else cards
        picked = (rank for rank in map(rank_of, seen) if rank in ranks)
        middle_rank = ranks[len(ranks) // 2]
        picks.named = next(picked, middle_rank)

    def _play_true(self, rank: Rank | None) -> None:
        self.controls.check_play(1)
        game = self.view.game
        if rank is None:
            rank = game.rank
        if rank is None:
            raise IllegalMove(f"You may claim {table_status.ranks_due(game)}: say which.")
        self._play(self.picks.true_cards(rank), rank)

    def _pretend_to_lift(self, count: int) -> None:
        if not self.view.game.rules.tells:
            raise IllegalMove("Tells are off at this table.")
        self.controls.check_play(count)
        self.context.send(Lift(count))
        self.context.say(f"You lift {counted(count, 'card')}.")
