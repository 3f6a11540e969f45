"""All that a player can ask of a table. The moves themselves are in `rules.moves`."""

from dataclasses import dataclass

from p2pdoubt.api.evening import EveningSettings
from p2pdoubt.rules.house import HouseRules
from p2pdoubt.rules.moves import Move, Play, Resign


@dataclass(frozen=True)
class PlayAhead:
    """The next player lets the latest play go, and plays this as soon as it is settled."""

    play: Play


@dataclass(frozen=True)
class TakeBack:
    """Withdraws a waiting play."""


@dataclass(frozen=True)
class AnswerVote:
    """Answers the question about these seats. A yes may also come unasked."""

    seats: tuple[int, ...]
    agree: bool


@dataclass(frozen=True)
class AddBot:
    """The host seats a bot of this level."""

    level: str = "normal"


@dataclass(frozen=True)
class Unseat:
    """The host takes this player out of the lobby."""

    seat: int


@dataclass(frozen=True)
class MoveSeat:
    """The host moves a player to another place at the table."""

    seat: int
    to: int


@dataclass(frozen=True)
class SetRules:
    """The host changes the rules of the games to come."""

    rules: HouseRules


@dataclass(frozen=True)
class Admit:
    """The host lets in, or turns away, the person whose knock has this ticket."""

    ticket: int
    welcome: bool = True


@dataclass(frozen=True)
class Editing:
    """The host has begun, or finished, changing the table. Meanwhile no countdown runs."""

    editing: bool


@dataclass(frozen=True)
class Deal:
    """The host starts the next game."""


@dataclass(frozen=True)
class Rematch:
    """Deals again once the host or most players have asked. Gives a spectator a seat."""


@dataclass(frozen=True)
class SitOut:
    """I watch the next game, keep my score, and play the one after."""


@dataclass(frozen=True)
class Rename:
    """Changes my name, which can be done only in a lobby."""

    name: str


@dataclass(frozen=True)
class ChangeLook:
    """Changes my face or my colour in a lobby. Whichever is empty stays as it is."""

    face: str = ""
    colour: str = ""


@dataclass(frozen=True)
class Rejoin:
    """Gives this game up, and follows a table that seems to have gone on without this laptop."""


@dataclass(frozen=True)
class OpenCards:
    """Shows everyone all that I held in a finished game, and so what I picked up from others."""


@dataclass(frozen=True)
class LetBotPlay:
    """A bot of this level plays my seat from now on. None says that I am back."""

    level: str | None = "normal"


@dataclass(frozen=True)
class Asleep:
    """My phone's page is gone, or is back."""

    asleep: bool


@dataclass(frozen=True)
class Leave:
    """Gives my seat up for good. With `keep_seat`, the whole laptop stops, and can resume."""

    keep_seat: bool = False


@dataclass(frozen=True)
class AskMoreTime:
    """My doubt clock runs this much longer than the table's, up to MOST_EXTRA_DOUBT_S."""

    seconds: float


@dataclass(frozen=True)
class AlwaysOpen:
    """Says whether my cards are to be opened when each game at this table ends, from now on."""

    on: bool


@dataclass(frozen=True)
class Say:
    """Says one line of talk to everyone at the table."""

    text: str


@dataclass(frozen=True)
class Lift:
    """Says how many cards I have picked out. Out of turn, or with tells off, nobody is told."""

    count: int


@dataclass(frozen=True)
class Pause:
    """Stops the table's clocks, or starts them again."""

    paused: bool = True


@dataclass(frozen=True)
class SetEveningSettings:
    """The host changes the settings that are not rules of the game."""

    settings: EveningSettings


@dataclass(frozen=True)
class ShowPodium:
    """The host shows the evening's podium to everyone."""


@dataclass(frozen=True)
class SkipShow:
    """The host moves everyone's show of the latest game on to this part."""

    part: int


@dataclass(frozen=True)
class WaveOn:
    """Tells the table that I let this play go. Unlike a Pass, it leaves me free to doubt it yet."""

    play: int


@dataclass(frozen=True)
class AskForStandIn:
    """Asks for a bot to play these seats until their people are back. Only the late get one."""

    seats: tuple[int, ...]


@dataclass(frozen=True)
class StillHere:
    """The table waits for me, and I am choosing my move."""


HostCommand = AddBot | Unseat | MoveSeat | SetRules | SetEveningSettings | Admit | Editing | Deal
GameCommand = Move | Resign | PlayAhead | TakeBack | OpenCards
RemarkCommand = Say | Lift | Pause | StillHere | ShowPodium | SkipShow | WaveOn
RoleCommand = LetBotPlay | AskMoreTime | AlwaysOpen | Asleep
SeatingCommand = Rematch | SitOut | Rename | ChangeLook
WaitingCommand = AnswerVote | AskForStandIn | Rejoin
Command = (
    GameCommand
    | HostCommand
    | RemarkCommand
    | RoleCommand
    | SeatingCommand
    | WaitingCommand
    | Leave
)
