"""Table talk: the taunts, "Popcorn!", what each has just said, and who is muted."""

from dataclasses import replace

from p2pdoubt.api.commands import Say
from p2pdoubt.api.events import Event, Said, Started, Update
from p2pdoubt.api.limits import LONGEST_SAYING
from p2pdoubt.api.ports import Problem
from p2pdoubt.rules.cards import is_lie
from p2pdoubt.rules.events import LetGo, Played
from p2pdoubt.rules.names import folded
from p2pdoubt.session.context import Context
from p2pdoubt.session.game_state import Seat
from p2pdoubt.session.now import Now
from p2pdoubt.session.state import Reaction

TAUNTS = ("Fishy…", "Good one!", "Uh-oh!", "Zzz…")
REACTIONS = (
    Reaction("😂", "Laugh", "laughing"),
    Reaction("😱", "Gasp", "gasping"),
    Reaction("🤨", "Suspect", "suspicious"),
)
POPCORN = "Popcorn!"
_BUBBLE_S = 4.0
_READING_S_PER_LETTER = 0.06


class Talk:
    """The talk of one whole stay at a table, so that a mute outlasts the game.

    A method that refuses raises Problem, with the reason.
    """

    def __init__(self, context: Context) -> None:
        self.may_popcorn = False  # once for each lie that got through, until my next play
        self._context = context
        self._lie: int | None = None  # the number of my latest play, if it was a lie
        self._muted: set[str] = set()
        self._speakers: dict[str, None] = {}  # a set that keeps the order of first speaking
        self._bubbles: dict[str, tuple[str, float]] = {}  # by name, since seats change

    def follow(self, update: Update, now: float) -> None:
        me = update.view.game.me if update.view.game else None
        match update.event:
            case Started():
                self._lie = None
                self.may_popcorn = False
            case Played(play, seat, rank, _, cards) if seat == me:
                self._lie = play if is_lie(cards or (), rank) else None
                self.may_popcorn = False
            case LetGo(play) if play == self._lie:
                self.may_popcorn = not (update.past or update.view.bot_plays)
            case Said(name=name, text=text, mine=mine) if not update.past:
                if not mine:
                    self._speakers[name] = None
                self._bubbles[name] = text, now + _BUBBLE_S + _READING_S_PER_LETTER * len(text)

    def with_speech(self, seat: Seat, name: str, now: Now) -> Seat:
        """Gives the seat with what its player has just said, while that is still on show."""
        text, until = self._bubbles.get(name, ("", 0.0))
        if not now.is_before(until) or self.is_muted(name):
            return seat
        moods = (reaction.mood for reaction in REACTIONS if reaction.text == text)
        return replace(seat, says=text, mood=next(moods, seat.mood))

    def has_spoken(self, name: str) -> bool:
        return name in self._speakers

    @property
    def others(self) -> tuple[str, ...]:
        """Everyone whom I could mute."""
        view = self._context.view
        names: list[str] = []
        for table in (view.game, view.lobby):
            if table:
                names += [
                    player.name for seat, player in enumerate(table.players) if seat != table.me
                ]
        names += [onlooker.name for onlooker in view.onlookers]
        names.extend(self._speakers)
        return tuple(dict.fromkeys(names))

    def is_muted(self, name: str) -> bool:
        return folded(name) in self._muted

    def hears(self, event: Event | None) -> bool:
        """Says whether an event is to be shown, as all are but the talk of someone muted."""
        return not isinstance(event, Said) or event.mine or not self.is_muted(event.name)

    def mute(self, name: str, muted: bool = True) -> str:
        """Mutes someone or hears them again, and gives a sentence that confirms it."""
        if muted:
            self._muted.add(folded(name))
            return f"{name} is muted, for you alone."
        self._muted.discard(folded(name))
        return f"You hear {name} again."

    def say(self, text: str) -> None:
        text = text.strip()
        if len(text) > LONGEST_SAYING:
            raise Problem(f"Say it in {LONGEST_SAYING} characters or fewer, not {len(text)}.")
        if text:
            self._context.send(Say(text))

    def popcorn(self, *, hand_hidden: bool) -> None:
        if hand_hidden:  # Any other answer would tell whether I lied.
            raise Problem("Show your hand first.")
        if not self.may_popcorn:
            raise Problem(f'"{POPCORN}" is for after a lie of yours has got through.')
        self.may_popcorn = False
        self.say(POPCORN)
