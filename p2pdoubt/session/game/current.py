"""What is remembered of one game between its views, and what my intents do in it."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

from p2pdoubt.api.commands import LetBotPlay, Lift, Pause
from p2pdoubt.api.events import Ended, HandedBack, Refused, TimeUp, Update
from p2pdoubt.api.views import GameView
from p2pdoubt.rules.cards import Cards, IllegalMove, Rank, rank_of
from p2pdoubt.rules.events import Cleared, Doubted, DoubtRaised, PickedUp, Played
from p2pdoubt.rules.game import Phase
from p2pdoubt.session.context import Context
from p2pdoubt.session.game.coach import Coach
from p2pdoubt.session.game.controls import Controls
from p2pdoubt.session.game.lifts import Lifts
from p2pdoubt.session.game.picks import Picks
from p2pdoubt.session.game.tracking import Tracker
from p2pdoubt.session.intents import Do, Intent
from p2pdoubt.session.now import Now
from p2pdoubt.session.state import Action
from p2pdoubt.session.words import narration, table_status
from p2pdoubt.session.words.voice import claim, counted

_LAST_LOOK_S = 1.0
_LAST_LOOK_AT_A_DOUBT_S = 3.0
_NAME_THE_RANK = "Name the rank that you claim."


@dataclass(frozen=True)
class ShownDoubt:
    """A doubt whose verdict is out."""

    doubt: Doubted
    late: tuple[int, ...]
    at: float
    taken: int | None  # cards, once they have moved


class CurrentGame:
    def __init__(self, view: GameView, context: Context) -> None:
        self.view = view
        self.context = context
        self.voice = context.voice(view)
        self.controls = Controls(view, context.send, guarded=context.front_end.guards_slips)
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
        """In a game that is still on."""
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
        return self._plain_rank(tuple(self.picks.cards)) if named is None else named

    def _plain_rank(self, cards: Cards) -> Rank | None:
        """The rank that goes without saying. For a hidden hand it must not depend on the cards."""
        return self.view.game.rank if self.hand_hidden else self.controls.claim_for(cards)

    def follow(self, view: GameView, update: Update, now: float) -> None:
        self.view, self.voice = view, self.context.voice(view)
        self.controls.follow(update, now)
        self.tracker.follow(update.event)
        self.lifts.follow(update.event, view.game, now)
        self.coach.follow(update)
        self._follow_felt(update, -math.inf if update.past else now)
        self._follow_picks(update)

    def tick(self, now: Now) -> None:
        if self.view.game.rules.tells and self.controls.may_play:
            self.lifts.show(bool(self.picks.raised), now)

    def _follow_felt(self, update: Update, now: float) -> None:
        game, me, shown = self.view.game, self.view.me, self.shown
        match update.event:
            case Played():
                self._late, self.cleared = (), 0
            case DoubtRaised(late=late):
                self._late = late
                if me is not None and me in late and not update.past:
                    self.context.say(narration.too_late([me], self.voice))
            case Doubted() as doubt:
                taken = None if game.phase is Phase.PICKUP and doubt.pile else doubt.pile
                self.shown = ShownDoubt(doubt, self._late, now, taken)
            case PickedUp(count=count) if shown:
                self.shown = replace(shown, taken=count)
            case Cleared(count):
                self.cleared, self.shown = count, None
            case Ended() if self.context.front_end.lingers:
                doubted_last = shown and shown.doubt.play == game.plays
                self.results_at = now + (_LAST_LOOK_AT_A_DOUBT_S if doubted_last else _LAST_LOOK_S)

    def _follow_picks(self, update: Update) -> None:
        view, picks = self.view, self.picks
        match update.event:
            case Played(seat=seat) if seat == view.me:
                picks.sent = None
            case HandedBack():
                picks.take_back()
            case Refused() if view.waiting_play is None:
                picks.take_back()
            case TimeUp():
                picks.clear()
        if self.controls.bot_plays:
            picks.clear()
        picks.hold(view.hand, view.game.rules.most_cards)
        if picks.named not in self.ranks_to_name:
            picks.named = None

    @property
    def ranks_to_name(self) -> tuple[Rank, ...]:
        """Empty where the rank goes without saying or the play is not mine."""
        game = self.view.game
        return game.ranks if self.controls.may_play and game.rank is None else ()

    def actions(self) -> Iterator[Action]:
        view, controls, picks = self.view, self.controls, self.picks
        if view.may_vote and table_status.missing(view) and not view.vote:
            is_away = bool(table_status.absent(view))
            yield Action(Do.DROP, "Go on without them" if is_away else "Let a bot play for them")
        if view.me is None:
            return
        yield Action(Do.GO_ON, "Go on") if view.pause else Action(Do.PAUSE, "Pause")
        if not table_status.is_playing(view):
            return
        if controls.bot_plays:
            yield Action(Do.TAKE_SEAT, "Take my seat back")
        yield Action(Do.DOUBT, "Doubt", controls.why_no_doubt())
        yield Action(Do.LET_GO, "Let it go", controls.why_no_let_go())
        yield self._play_action()
        yield Action(Do.PICK_TRUE, "Pick the true cards")
        # Where a skip must be true, the offer of one tells that I lack the rank.
        would_tell = self.hand_hidden and view.game.rules.skip
        if controls.may_skip and not (controls.skips_ahead or would_tell):
            label = table_status.skip_word(view.game).capitalize()
            yield Action(Do.SKIP, label, controls.why_no_play())
        if (picks.sent and view.game.phase is Phase.CALL) or controls.skips_ahead:
            yield Action(Do.TAKE_BACK, "Take it back")
        hide, unhide = Action(Do.HIDE, "Hide my hand"), Action(Do.UNHIDE, "Show my hand")
        yield unhide if self.hand_hidden else hide
        if not self.coach.why_no_advice:
            yield Action(Do.ADVICE, "Advice")
        yield Action(Do.RESIGN, "Resign", controls.why_no_resigning())

    def _play_action(self) -> Action:
        cards, rank = self.picks.cards, self.claimed_rank
        why_not = self.controls.why_no_play()
        if self.picks.sent:
            return Action(Do.PLAY, "Play", "Your play is on its way.")
        if not cards:
            return Action(Do.PLAY, "Play", why_not or "Pick at least one card first.")
        if rank is None:
            return Action(Do.PLAY, f"Play {counted(len(cards), 'card')}", why_not or _NAME_THE_RANK)
        return Action(Do.PLAY, f"Play {claim(len(cards), rank)}", why_not)

    def obey(self, intent: Intent, now: float) -> None:
        """Raises IllegalMove."""
        controls, send = self.controls, self.context.send
        match intent.do:
            case Do.DOUBT:
                controls.doubt(now)
                self.coach.learned(Do.DOUBT)
            case Do.LET_GO:
                controls.let_go()
                self.coach.learned(Do.DOUBT)
            case Do.PLAY:
                self._play(intent)
            case Do.SKIP:
                controls.skip()
                self.picks.take_back()
                self.picks.clear()
            case Do.TAKE_BACK:
                controls.take_back()
                self.picks.take_back()
            case Do.CLAIM:
                self._name(intent.number)
            case Do.LIFT:
                self._pretend_to_lift(intent.number or 0)
            case Do.HIDE | Do.UNHIDE:
                self.hand_hidden = intent.do is Do.HIDE
            case Do.ADVICE:
                self.coach.advise(self.view)
            case Do.PAUSE | Do.GO_ON:
                send(Pause(intent.do is Do.PAUSE))
            case Do.HAND_TO_BOT:
                send(LetBotPlay(intent.text or "normal"))
            case Do.TAKE_SEAT:
                send(LetBotPlay(None))
            case Do.PICK | Do.PICK_RANK | Do.PICK_TRUE | Do.PUT_BACK:
                self._pick(intent)
            case _:
                raise IllegalMove("The game is not over.")

    def _pick(self, intent: Intent) -> None:
        picks = self.picks
        if self.controls.bot_plays or not table_status.is_playing(self.view):
            raise IllegalMove(self.controls.why_no_play())
        if intent.do is Do.PICK_TRUE and not self.true_ranks:
            raise IllegalMove("The rank of your next play is not known yet.")
        try:
            if intent.do is Do.PICK:
                picks.pick_only(intent.cards)
            elif intent.do is Do.PICK_TRUE:
                picks.pick_true(self.true_ranks)
            elif intent.do is Do.PUT_BACK:
                picks.put_back(intent.number)
            else:
                picks.pick_rank(intent.number or 0)
        except IllegalMove:
            if self.hand_hidden:  # the reason would tell of my cards
                raise IllegalMove("Nothing more was picked.") from None
            raise

    def _name(self, rank: Rank | None) -> None:
        game = self.view.game
        if rank is not None:
            self.controls.check_play(1)
            if rank not in game.ranks:
                raise IllegalMove(f"You can claim {table_status.ranks_due(game)}.")
        self.picks.named = rank if self.ranks_to_name else None

    def _play(self, intent: Intent) -> None:
        picks, ranks = self.picks, self.view.game.ranks
        if picks.sent and not intent.cards:
            return
        cards = intent.cards or tuple(picks.cards)
        self.controls.check_play(len(cards))
        if not cards:
            raise IllegalMove("Pick at least one card first.")
        rank = picks.named if intent.number is None else intent.number
        if rank is None and self._plain_rank(cards) is None:
            picks.take_back()
            picks.pick_only(cards)
            seen = () if self.hand_hidden else cards
            picked = (rank for rank in map(rank_of, seen) if rank in ranks)
            picks.named = next(picked, ranks[len(ranks) // 2])
        else:
            picks.confirm(self.controls.play(cards, rank))
            self.coach.learned(Do.PLAY)

    def _pretend_to_lift(self, count: int) -> None:
        if not self.view.game.rules.tells:
            raise IllegalMove("Tells are off at this table.")
        self.controls.check_play(count)
        self.context.send(Lift(count))
        self.context.say(f"You lift {counted(count, 'card')}.")
