"""All that players and screens see of a table, and all that they can ask of it.

Everything here is immutable and free of secrets but for the seat's own cards, so it may cross
threads. Names are already cleaned and distinct. Times are on the driver's monotonic clock.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum

from p2pdoubt.rules.cards import Cards, Rank
from p2pdoubt.rules.events import GameEvent
from p2pdoubt.rules.game import Game
from p2pdoubt.rules.house import HouseRules
from p2pdoubt.rules.moves import Move, Play, SeatView


class Stage(Enum):
    """The round that is due. The values are the names on the wire."""

    COMMIT = "commit"
    REVEAL = "reveal"
    SHUFFLE = "shuffle"
    PROVE = "prove"
    DEAL = "deal"
    LEAD = "lead"
    PLAY = "play"
    CALL = "call"
    SHOW = "show"
    HAND_OVER = "hand-over"
    HIDE = "hide"
    OVER = "over"


class Ending(Enum):
    FINISHED = "finished"
    ABANDONED = "abandoned"  # one seat was left alone
    CHEAT = "cheat"
    REMOVED = "removed"  # the table went on without this laptop
    UNFINISHED = "unfinished"  # this laptop left, or the record stops early


@dataclass(frozen=True)
class Person:
    """Whoever has a seat, bots included."""

    name: str
    laptop: int  # the seat whose laptop runs this one: its own, for a person
    level: str | None = None  # set for a bot
    wins: int = 0  # in earlier games at this table
    ready: bool = False  # has asked for the rematch


@dataclass(frozen=True)
class Knock:
    """Someone who waits to be let in to a private table."""

    ticket: int
    name: str


@dataclass(frozen=True)
class LobbyView:
    table: str
    number: int  # of the game to come, from 1
    address: str  # ip:port for friends to join; empty in a solo game
    players: tuple[Person, ...]
    me: int | None  # None until the host seats me
    host: int
    rules: HouseRules
    private: bool = False
    seats_wanted: int | None = None  # the deal starts by itself with this many
    knocks: tuple[Knock, ...] = ()  # shown to the host alone
    problem: str | None = None  # a sentence on why the deal cannot start yet
    starts_at: float | None = None  # someone asked for the rematch

    @property
    def hosting(self) -> bool:
        return self.me == self.host


@dataclass(frozen=True)
class Vote:
    """The question of going on without some seats."""

    seats: tuple[int, ...]
    stalled: bool  # they are connected, but do not move
    asking: bool  # True: my answer is wanted. False: I agreed, and others have yet to.
    waiting_for: tuple[int, ...] = ()


@dataclass(frozen=True)
class PlayFact:
    """One play, for the story. `cards` is known if they were shown, mine, or opened."""

    play: int
    seat: int
    rank: Rank
    count: int
    cards: Cards | None = None
    doubter: int | None = None
    pile: int = 0  # how many cards the doubt moved


@dataclass(frozen=True)
class Result:
    ending: Ending
    places: tuple[int, ...]  # all seats, best first
    head: str
    winners: tuple[int, ...] = ()  # the winner, or the winning team
    plays: tuple[PlayFact, ...] = ()
    opened: tuple[int, ...] = ()  # seats that have opened their cards
    confirmed: tuple[int, ...] = ()  # seats that countersigned the final head
    cheat: int | None = None
    reason: str = ""  # what the cheat did, worded to follow their name: "stacked the deck"


@dataclass(frozen=True)
class GameView:
    table: str
    number: int
    players: tuple[Person, ...]
    me: int | None  # None for a spectator
    game: Game
    hand: Cards = ()
    words: str = ""  # the check words, once the keys are revealed
    dealer: int | None = None  # known with the words
    stage: Stage = Stage.COMMIT
    progress: float = 0.0  # of the deal, from 0 to 1
    waiting_for: tuple[int, ...] = ()
    away: Mapping[int, float] = field(default_factory=dict)  # seat: when last heard
    passed: tuple[int, ...] = ()  # who has let the latest play go
    may_doubt: bool = False  # I have yet to answer the latest play
    doubt_deadline: float | None = None  # I pass then; None while the next player still thinks
    my_turn: bool = False  # I must play now
    turn_deadline: float | None = None  # the turn clock, when it runs for me
    waiting_play: Play | None = None  # confirmed ahead; goes out if nobody doubts
    vote: Vote | None = None
    voted_on: bool = False  # the others are deciding to go on without me
    result: Result | None = None
    record: str | None = None  # the record's path, once it is written

    @property
    def seat_view(self) -> SeatView | None:
        return None if self.me is None else SeatView(self.me, self.game, self.hand)


@dataclass(frozen=True)
class TableView:
    """Before the first game only `lobby` is set, and during a game only `game`.

    After one both may be: the results, and the lobby of the rematch. While joining, neither.
    """

    lobby: LobbyView | None = None
    game: GameView | None = None
    bot_plays: bool = False  # a bot plays my seat


@dataclass(frozen=True)
class Started:
    """The seats, the dealer and the words are fixed. Comes again with a new deal."""


@dataclass(frozen=True)
class YourTurn:
    pass


@dataclass(frozen=True)
class TimeUp:
    """The turn clock ran out, so a bot makes this move. No other laptop is told."""


@dataclass(frozen=True)
class HandedBack:
    """A doubt or a removal came before my waiting play went out."""

    play: Play


@dataclass(frozen=True)
class Away:
    seat: int


@dataclass(frozen=True)
class Back:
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
    """The last update. `problem` is a sentence, unless I left by choice."""

    problem: str | None = None


Event = (
    GameEvent | Started | YourTurn | TimeUp | HandedBack | Away | Back | Refused | Ended | Closed
)


@dataclass(frozen=True)
class Update:
    """The view just after an event, or with no event, after any other change."""

    view: TableView
    event: Event | None = None
    # Read back from the journal, or fetched by a late spectator: for the log, without fanfare.
    past: bool = False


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
    level: str = "normal"


@dataclass(frozen=True)
class Unseat:
    seat: int


@dataclass(frozen=True)
class MoveSeat:
    seat: int
    to: int


@dataclass(frozen=True)
class SetRules:
    rules: HouseRules


@dataclass(frozen=True)
class Admit:
    ticket: int
    welcome: bool = True


@dataclass(frozen=True)
class Deal:
    pass


@dataclass(frozen=True)
class Rematch:
    """Deals again when all have asked, or after a countdown. Gives a spectator a seat."""


@dataclass(frozen=True)
class OpenCards:
    """After the end: shows everyone all that I held, and so what I picked up from others."""


@dataclass(frozen=True)
class LetBotPlay:
    """A bot of this level plays my seat from now on; None takes the seat back."""

    level: str | None = "normal"


@dataclass(frozen=True)
class Leave:
    """Gives the seat up for good. With `keep_seat`, only stops, and `resume` can return."""

    keep_seat: bool = False


HostCommand = AddBot | Unseat | MoveSeat | SetRules | Admit | Deal
GameCommand = Move | PlayAhead | TakeBack | AnswerVote | OpenCards
Command = GameCommand | HostCommand | Rematch | LetBotPlay | Leave


@dataclass(frozen=True)
class Moment:
    """One step of a replay. A Played event has its cards where they were shown or opened."""

    event: GameEvent
    game: Game
    hands: Mapping[int, Cards]  # of the seats that opened


@dataclass(frozen=True)
class Replay:
    """A record whose signatures, proofs and moves have all been checked."""

    table: str
    number: int
    players: tuple[Person, ...]
    rules: HouseRules
    words: str
    moments: tuple[Moment, ...]
    result: Result
