"""What a front end draws. It is immutable plain data, and names no key or command.

Read `State`, at the end, first. The parts of a game are in `game_state`, and those of the time
between games are in `lobby_state`. Times are on the session's clock.
"""

import math
from dataclasses import dataclass
from enum import StrEnum, auto

from p2pdoubt.api.ports import PhoneInvite
from p2pdoubt.rules.cards import Cards
from p2pdoubt.rules.house import HouseRules
from p2pdoubt.session.game_state import Cue, Felt, Hand, Seat, Tracked
from p2pdoubt.session.intents import Intent
from p2pdoubt.session.lobby_state import LobbyState, Podium, Results, Row, Show
from p2pdoubt.session.words.narration import LogLine
from p2pdoubt.session.words.spoken import Spoken


class Scene(StrEnum):
    """Which screen a front end shows."""

    HOME = auto()  # a browser's first page
    JOINING = auto()
    LOBBY = auto()
    GAME = auto()
    RESULTS = auto()
    LEAVING = auto()
    CLOSED = auto()


class Spot(StrEnum):
    """Where an action belongs. Each move has its own, which no other takes under a finger."""

    DOUBT = auto()
    LET_GO = auto()
    PLAY = auto()
    PICK_TRUE = auto()
    SKIP = auto()
    TAKE_BACK = auto()
    POPCORN = auto()
    BESIDE = auto()  # beside the instruction or a banner
    NEXT = auto()  # the way on from a lobby or the results
    MORE = auto()  # the lesser choices of a lobby or the results
    MENU = auto()


@dataclass(frozen=True)
class Action:
    """Something that I may do, as a button or a key offers it. With `why_not`, it is refused."""

    intent: Intent
    label: str
    spot: Spot
    why_not: str = ""
    is_main: bool = False  # true of at most one action


@dataclass(frozen=True)
class Answer:
    """One of the answers that a question offers."""

    name: str  # one word. There is always a "no", which changes nothing.
    label: str


@dataclass(frozen=True)
class Question:
    """The one question that waits for my answer."""

    number: int
    title: str
    text: str
    answers: tuple[Answer, ...]
    mine: bool  # I raised it
    covers: bool  # the table may be hidden until it is answered
    takes_text: bool = False


@dataclass(frozen=True)
class Hint:
    """A line that tells me what to do, and perhaps the intent that would do it."""

    text: str = ""
    short: str = ""  # for a narrow window
    suggests: Intent | None = None
    cards: Cards = ()  # the cards of a suggested play
    is_routine: bool = False  # it only repeats what the table shows, so a listener is spared it


@dataclass(frozen=True)
class Notice:
    """Why an intent did nothing, or what it did."""

    text: str = ""
    number: int = 0  # rises with each, since two in a row may read the same
    was_late: bool = False  # the intent answered a question that had closed


@dataclass(frozen=True)
class Banner:
    """A line that stays on the screen for as long as something holds the table up."""

    topic: str
    text: str
    suggests: Intent | None = None


@dataclass(frozen=True)
class Attention:
    """How a front end calls me back from another window: by its title, and by a bell."""

    title: str = ""
    rings: int = 0  # rises each time that a bell is due
    has_sound: bool = False


@dataclass(frozen=True)
class Reaction:
    """Talk that needs no language. A page shows it on the speaker's face."""

    text: str
    name: str
    mood: str


@dataclass(frozen=True)
class Way:
    """One way into a game."""

    name: str
    label: str
    detail: str


@dataclass(frozen=True)
class Home:
    """A browser's first page."""

    name: str  # mine, or empty until I have given one
    ways: tuple[Way, ...]
    notes: tuple[str, ...]


@dataclass(frozen=True)
class Closing:
    """Why my stay at the table has ended, and whether it can go on."""

    problem: str | None = None
    awaits_the_laptop: bool = False  # the laptop has only stopped, so a page keeps its seat
    may_join_again: bool = False


@dataclass(frozen=True)
class State:
    """Everything that one player's screen shows at one time."""

    scene: Scene = Scene.JOINING
    moment: int = 0  # rises whenever a move would mean something else
    stale_at: float = math.inf  # when the front end must ask for a new state

    # The table.
    table: str = ""
    game: str = ""  # "Cheat"
    game_number: int = 0  # the number of the latest game that was dealt
    shout: str = ""  # "Cheat!"
    facts: tuple[str, ...] = ()  # "Game 2", "First to 3"
    is_practice: bool = False
    is_lesson: bool = False
    check_words: str = ""
    onlookers: str = ""

    # The table's rules, from the shortest telling to the longest.
    in_brief: tuple[str, ...] = ()
    how_to_play: tuple[str, ...] = ()
    tonight: str = ""  # how the rules differ from the usual ones
    rules: tuple[str, ...] = ()
    house_rules: HouseRules | None = None

    # The latest game.
    seats: tuple[Seat, ...] = ()
    felt: Felt | None = None
    hand: Hand | None = None
    holding: str = ""  # what my hand says about the claim
    in_the_pile: tuple[Tracked, ...] = ()
    seen_to_take: tuple[Tracked, ...] = ()
    cues: tuple[Cue, ...] = ()

    # Before and after a game.
    home: Home | None = None
    lobby: LobbyState | None = None
    results: Results | None = None
    show: Show | None = None
    podium: Podium | None = None
    invite: PhoneInvite | None = None
    closing: Closing | None = None
    record: str = ""  # the path of the latest game's record, once it is written
    resumable: bool = False  # if I stop now, a game waits for my seat

    # What I am asked, and may do.
    instruction: Hint = Hint()  # the one thing that a game asks of me now
    tip: Hint = Hint()  # the lesson's next step, or the expert's advice
    actions: tuple[Action, ...] = ()
    question: Question | None = None
    notice: Notice = Notice()
    banners: tuple[Banner, ...] = ()
    attention: Attention = Attention()
    menu: tuple[Row, ...] = ()
    mutes: tuple[Row, ...] = ()  # one row for each other person, folded until they have spoken

    # What has been said.
    taunts: tuple[str, ...] = ()
    reactions: tuple[Reaction, ...] = ()
    log: tuple[LogLine, ...] = ()
    news: str = ""  # for a moment, the latest talk, arrival or change of rules
    logged: int = 0  # lines so far, though the oldest may be gone
    spoken: Spoken | None = None  # only for a front end that has no pictures

    def action(self, kind: type[Intent]) -> Action | None:
        return next((action for action in self.actions if isinstance(action.intent, kind)), None)

    def may(self, kind: type[Intent]) -> bool:
        action = self.action(kind)
        return action is not None and not action.why_not

    @property
    def main_action(self) -> Action | None:
        return next((action for action in self.actions if action.is_main), None)

    @property
    def is_watching(self) -> bool:
        return bool(self.seats) and not any(seat.me for seat in self.seats)
