"""Table talk as both front ends have it: the taunts, "Popcorn!", and who is muted."""

from collections.abc import Callable

from p2pdoubt.api.commands import LONGEST_SAYING, Command, Say
from p2pdoubt.api.events import Event, Said, Started, Update
from p2pdoubt.api.ports import Problem
from p2pdoubt.api.views import TableView
from p2pdoubt.rules.cards import is_lie
from p2pdoubt.rules.events import LetGo, Played
from p2pdoubt.rules.names import folded

TAUNTS = {"f": "Fishy…", "g": "Good one!", "u": "Uh-oh!", "z": "Zzz…"}  # by key
POPCORN = "Popcorn!"


class Talk:
    """One for each stay at a table, so that a mute outlasts the game. Refuses by Problem."""

    def __init__(self, send: Callable[[Command], None]) -> None:
        self.may_popcorn = False  # once for each lie that got through, until my next play
        self._send = send
        self._view = TableView()
        self._lie: int | None = None  # the number of my latest play, if it was one
        self._muted: set[str] = set()
        self._speakers: dict[str, None] = {}

    def follow(self, update: Update) -> None:
        self._view = update.view
        me = update.view.game.me if update.view.game else None
        match update.event:
            case Started():
                self._lie, self.may_popcorn = None, False
            case Played(play, seat, rank, _, cards) if seat == me:
                self._lie, self.may_popcorn = play if is_lie(cards or (), rank) else None, False
            case LetGo(play) if play == self._lie:
                self.may_popcorn = not update.past
            case Said(name=name, mine=False):
                self._speakers[name] = None

    @property
    def others(self) -> tuple[str, ...]:
        """Everyone whom I could mute."""
        view = self._view
        tables = [table for table in (view.game, view.lobby) if table]
        seated = [p.name for t in tables for seat, p in enumerate(t.players) if seat != t.me]
        return tuple(dict.fromkeys([*seated, *(o.name for o in view.onlookers), *self._speakers]))

    def is_muted(self, name: str) -> bool:
        return folded(name) in self._muted

    def hears(self, event: Event | None) -> bool:
        """False for talk that is not to be shown."""
        return not isinstance(event, Said) or event.mine or not self.is_muted(event.name)

    def mute(self, name: str, muted: bool = True) -> str:
        """Gives a sentence that confirms it."""
        (self._muted.add if muted else self._muted.discard)(folded(name))
        return f"{name} is muted, on this laptop only." if muted else f"You hear {name} again."

    def say(self, text: str) -> None:
        text = text.strip()
        if len(text) > LONGEST_SAYING:
            raise Problem(f"Say it in {LONGEST_SAYING} characters or fewer, not {len(text)}.")
        if text:
            self._send(Say(text))

    def popcorn(self) -> None:
        if not self.may_popcorn:
            raise Problem(f'"{POPCORN}" is for after a lie of yours has got through.')
        self.may_popcorn = False
        self.say(POPCORN)
