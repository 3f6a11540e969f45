"""All that players and screens see of a table.

Everything here is immutable and free of secrets but for the seat's own cards, so it may cross
threads. Names are already cleaned and distinct. Times are on the laptop's `clock`.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum

from p2pdoubt.api.evening import Evening
from p2pdoubt.api.people import Person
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
    """The way in which a game came to its end."""

    FINISHED = "finished"
    ABANDONED = "abandoned"  # one seat was left alone
    CHEAT = "cheat"
    REMOVED = "removed"  # the table went on without this laptop
    UNFINISHED = "unfinished"  # this laptop left, or the record stops early


@dataclass(frozen=True)
class Player:
    """Whoever has a seat, bots included."""

    name: str
    run_by: int  # the seat that names the laptop which runs this one, perhaps this very seat
    level: str | None = None  # set for a bot
    wins: int = 0  # in the earlier games of this match
    ready: bool = False  # has asked for the rematch
    person: Person | None = None  # None at a table that has no evening, such as the lesson's
    via: str = ""  # for a phone or a bot: whose laptop runs it
    asleep: bool = False
    stand_in: bool = False  # a bot plays until they are back


@dataclass(frozen=True)
class Knock:
    """Someone who waits to be let in to a private table."""

    ticket: int
    name: str


@dataclass(frozen=True)
class LobbyView:
    """The table before a deal: who has a seat, the rules, and what the deal waits for."""

    table: str
    number: int  # of the game to come, from 1
    address: str  # ip:port for friends to join; empty in a solo game
    players: tuple[Player, ...]
    me: int | None  # None until the host seats me
    host: int | None  # the seat that holds the host's controls
    rules: HouseRules
    private: bool = False
    seats_wanted: int | None = None  # the deal starts by itself with this many
    knocks: tuple[Knock, ...] = ()  # shown to the host alone
    problem: str | None = None  # a sentence on why the deal cannot start yet
    starts_at: float | None = None  # someone asked for the rematch
    held: bool = False  # someone asked, and the countdown waits while the host edits
    hosts_address: str = ""  # where friends join instead, while this laptop has no seat
    hosting: bool = False  # I hold the host's controls
    out_of_reach: bool = False  # so many are out of reach that only the host can deal
    is_host_away: bool = False  # nobody else can publish this lobby until its laptop is back


@dataclass(frozen=True)
class Vote:
    """The question of going on without some seats."""

    seats: tuple[int, ...]
    stalled: bool  # they are connected, but do not move
    asking: bool  # True: my answer is wanted. False: I agreed, and others have yet to.
    waiting_for: tuple[int, ...] = ()


@dataclass(frozen=True)
class Pausing:
    """A pause that is under way. Every clock stands still in it, so no deadline is set."""

    seat: int  # the seat that paused
    ends_at: float  # when it runs out, unless someone ends it sooner


@dataclass(frozen=True)
class Onlooker:
    """Someone at the table with no seat in this game."""

    name: str
    waiting: bool  # wants a seat in the next game
    asleep: bool = False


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
    cleared: int = 0  # how many left the game after it, because everyone passed


@dataclass(frozen=True)
class Result:
    """How a game came out."""

    ending: Ending
    places: tuple[int, ...]  # all seats, best first
    head: str  # the hash that the game's ledger ends with
    winners: tuple[int, ...] = ()  # the winner, or the winning team
    plays: tuple[PlayFact, ...] = ()
    opened: tuple[int, ...] = ()  # seats that have opened their cards
    confirmed: tuple[int, ...] = ()  # seats that countersigned the final head
    may_play_on: tuple[int, ...] = ()  # nobody opens their cards until these have stopped too
    cheat: int | None = None
    reason: str = ""  # what the cheat did, worded to follow their name: "stacked the deck"


@dataclass(frozen=True)
class GameView:
    """One game, as one player or spectator knows it."""

    table: str
    number: int
    players: tuple[Player, ...]
    me: int | None  # None for a spectator
    game: Game
    hand: Cards = ()
    words: str = ""  # the check words, once the keys are revealed
    dealer: int | None = None  # known with the words
    stage: Stage = Stage.COMMIT
    progress: float = 0.0  # how far the deal has come, from 0 to 1
    waiting_for: tuple[int, ...] = ()
    away: Mapping[int, float] = field(default_factory=dict)  # seat: when last heard
    passed: tuple[int, ...] = ()  # who has let the latest play go
    waved_on: tuple[int, ...] = ()  # who has said that they let it go, but may yet doubt
    may_doubt: bool = False  # I have yet to answer the latest play
    doubt_deadline: float | None = None  # I pass then; None while the next player still thinks
    doubt_s: float = 0.0  # the whole of my time to doubt this play
    next_player_thinks: bool = False  # while true, the latest play needs no answer yet
    my_turn: bool = False  # I must play now
    turn_deadline: float | None = None  # the turn clock, when it runs for me
    waiting_play: Play | None = None  # confirmed ahead; goes out if nobody doubts
    vote: Vote | None = None
    late: tuple[int, ...] = ()  # people for whom the table has waited too long, perhaps me
    asks_at: float | None = None  # when their countdown ends, and a stand-in may be asked for
    stand_in_asked: bool = False  # someone has asked for a bot to play for the late
    may_vote: bool = False  # my word counts for this laptop
    voted_on: tuple[int, ...] = ()  # whom the table is deciding to go on without, perhaps me
    result: Result | None = None
    record: str | None = None  # the record's path, once it is written
    left: tuple[int, ...] = ()  # seats whose person or laptop has left for good
    may_resign: bool = False
    no_resigning: str = ""  # why nobody can resign at this table now
    lifted: int = 0  # how many cards the seat whose turn it is has picked out
    thinking_since: float | None = None  # the start of this turn; None with tells off or paused
    pause: Pausing | None = None

    @property
    def seat_view(self) -> SeatView | None:
        return None if self.me is None else SeatView(self.me, self.game, self.hand)


@dataclass(frozen=True)
class TableView:
    """All that one person knows of a table: its lobby, its game, and their own part in them.

    Before the first game only `lobby` is set, and during a game only `game`. After a game both may
    be: the results, and the lobby of the rematch. While I am joining, neither is.
    """

    lobby: LobbyView | None = None
    game: GameView | None = None
    bot_plays: bool = False  # a bot plays my seat
    onlookers: tuple[Onlooker, ...] = ()  # other than me
    in_next_game: bool = False  # I only watch this one, and have asked for a seat in the next
    extra_doubt_s: float = 0.0  # how much longer than the table's my doubt clock runs
    practice: bool = False  # a table with no network, and so with nobody but me and bots
    tip: str = ""  # in a lesson, what to do next
    tip_move: Move | None = None  # the move that the tip asks for
    person: Person | None = None  # who I am, or None for a big screen
    opens_cards: bool = False  # my cards will be opened at the end of this game
    is_host: bool = False
    evening: Evening = field(default_factory=Evening)
    stand_in: bool = False  # the bot that plays my seat does so only until I am back
    is_absent: bool = False  # a stand-in finished a game for me, so I sit out until I am back
    seems_gone_on: bool = False  # the table seems to have gone on without this laptop
    was_left_out: bool = False  # the table went on without this laptop, which now watches

    @property
    def is_lesson(self) -> bool:
        return bool(self.tip)


@dataclass(frozen=True)
class Moment:
    """One step of a replay. A Played event has its cards where they were shown or opened."""

    event: GameEvent
    game: Game
    hands: Mapping[int, Cards]  # by seat, for the seats that opened their cards


@dataclass(frozen=True)
class Replay:
    """A record whose signatures, proofs and moves have all been checked."""

    table: str
    number: int
    players: tuple[Player, ...]
    rules: HouseRules
    words: str
    moments: tuple[Moment, ...]
    result: Result
