"""What a table tells its player. Events of the card game itself are in `rules.events`."""

from dataclasses import dataclass

from p2pdoubt.api.views import TableView
from p2pdoubt.rules.events import GameEvent
from p2pdoubt.rules.house import HouseRules
from p2pdoubt.rules.moves import Play


@dataclass(frozen=True)
class Started:
    """The seats, the dealer and the check words are fixed. It comes again with a new deal."""


@dataclass(frozen=True)
class YourTurn:
    """I must play now."""


@dataclass(frozen=True)
class TimeUp:
    """The turn clock ran out, so a bot makes this move. No other laptop is told."""


@dataclass(frozen=True)
class HandedBack:
    """A doubt or a removal came before my waiting play went out."""

    play: Play


@dataclass(frozen=True)
class Away:
    """This seat's laptop has gone silent."""

    seat: int


@dataclass(frozen=True)
class Back:
    """This seat was away, and is heard again."""

    seat: int


@dataclass(frozen=True)
class Refused:
    """My command changed nothing, for the reason in this sentence."""

    message: str


@dataclass(frozen=True)
class Ended:
    """The view now has a result."""


@dataclass(frozen=True)
class Closed:
    """The table has closed, so no update follows. `problem` says why, unless I left by choice."""

    problem: str | None = None
    is_kept: bool = False  # the laptop has only stopped, and `resume` brings my seat back


@dataclass(frozen=True)
class Left:
    """That person has left for good. If they were playing, their seat resigns or is removed."""

    seat: int


@dataclass(frozen=True)
class RulesChanged:
    """The host has changed the rules in the lobby."""

    before: HouseRules
    after: HouseRules


@dataclass(frozen=True)
class TurnedAway:
    """Tells the host that the laptop at this address runs too old a release to join."""

    address: str


@dataclass(frozen=True)
class Said:
    """One cleaned line of talk, my own included. The seat is the lobby's only before any game."""

    seat: int | None  # None for a watcher
    name: str
    text: str
    mine: bool = False


@dataclass(frozen=True)
class Lifted:
    """The seat whose turn it is now has this many cards picked out."""

    seat: int
    count: int
    put_back: int = 0  # how many fewer that is than before


@dataclass(frozen=True)
class Hesitated:
    """The move that this seat has just made took a long time."""

    seat: int
    seconds: int
    put_back: int  # cards


@dataclass(frozen=True)
class Paused:
    """The clocks stop, or start again. With no name, the pause ran out."""

    paused: bool
    seat: int | None = None
    name: str = ""


@dataclass(frozen=True)
class HostChanged:
    """Someone else holds the host's controls now."""

    name: str
    mine: bool = False


@dataclass(frozen=True)
class PodiumShown:
    """The host shows everyone the podium."""


@dataclass(frozen=True)
class ShowSkipped:
    """The host has moved the show of that game on to this part."""

    game: int
    part: int


Event = (
    GameEvent
    | Started
    | YourTurn
    | TimeUp
    | HandedBack
    | Away
    | Back
    | Left
    | Refused
    | Ended
    | Closed
    | RulesChanged
    | TurnedAway
    | Said
    | Lifted
    | Hesitated
    | Paused
    | HostChanged
    | PodiumShown
    | ShowSkipped
)


@dataclass(frozen=True)
class Update:
    """The view just after an event, or with no event, after any other change."""

    view: TableView
    event: Event | None = None
    # A past update was read back from the journal, or fetched by a late spectator. It belongs in
    # the log, but nothing should move or ring for it.
    past: bool = False
