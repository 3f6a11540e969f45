"""What a front end draws. It is immutable plain data, and names no key or command.

A tone is "lie", "true", "loud", "strong", "accent", "dim", "talk", "aside", or nothing. Times are
on the session's clock.
"""

import math
from dataclasses import dataclass, field
from enum import StrEnum, auto

from p2pdoubt.api.ports import PhoneInvite
from p2pdoubt.api.views import TableView
from p2pdoubt.rules.cards import Card, Cards, Rank
from p2pdoubt.session.intents import Do
from p2pdoubt.session.words.evening import Step
from p2pdoubt.session.words.narration import LogLine


class Scene(StrEnum):
    JOINING = auto()
    LOBBY = auto()
    GAME = auto()
    RESULTS = auto()
    LEAVING = auto()
    CLOSED = auto()


@dataclass(frozen=True)
class Action:
    do: Do
    label: str
    why_not: str = ""


@dataclass(frozen=True)
class Answer:
    name: str  # one word. There is always a "no", which changes nothing.
    label: str


@dataclass(frozen=True)
class Question:
    number: int
    title: str
    text: str
    answers: tuple[Answer, ...]
    mine: bool  # I raised it
    covers: bool  # the table may be hidden until it is answered
    takes_text: bool = False


@dataclass(frozen=True)
class Hint:
    text: str = ""
    short: str = ""  # for a narrow window
    do: Do | None = None  # the action that it suggests
    cards: Cards = ()  # for a play


@dataclass(frozen=True)
class Notice:
    """Why an intent did nothing, or what it did."""

    text: str = ""
    number: int = 0  # rises with each, since two in a row may read the same


@dataclass(frozen=True)
class Banner:
    topic: str
    text: str
    do: Do | None = None


@dataclass(frozen=True)
class Attention:
    title: str = ""
    rings: int = 0  # rises each time that a bell is due


@dataclass(frozen=True)
class Row:
    """One line of a menu."""

    name: str
    label: str
    value: str
    explanation: str = ""
    folded: bool = False  # shown only to whoever asks for more


@dataclass(frozen=True)
class Seat:
    name: str
    colour: int = 0  # its place among the colours
    face: str = ""  # empty for a bot
    me: bool = False
    bot: bool = False
    team: str = ""
    wins: int = 0
    says: str = ""
    asleep: bool = False
    status: str = ""
    tone: str = "dim"
    about: str = ""  # in a lobby: a bot's character, or whose laptop carries a phone
    cards: int | None = None  # None while it is not playing
    nearly_out: bool = False
    turn: bool = False
    away: bool = False
    lifted: int = 0


@dataclass(frozen=True)
class Face:
    card: Card
    name: str  # "Seven of Hearts"
    rank: str
    suit: str  # S, H, D or C, or for a joker R or B
    picked: bool = False
    marked: bool = False  # in a hand, it would be true. Shown, it was false.


@dataclass(frozen=True)
class LatestPlay:
    play: int
    seat: int
    who: str  # "Ben says"
    text: str  # "two Sevens"
    count: int
    last: bool  # the player is out if it stands


@dataclass(frozen=True)
class Reveal:
    """A play whose cards are turning over, after a doubt or in the reel."""

    play: int
    title: str
    brief: str
    cards: tuple[Face | None, ...]  # None while face down
    lied: bool | None = None  # None until the verdict, and so are the rest empty
    outcome: str = ""
    aside: str = ""
    taker: int | None = None


@dataclass(frozen=True)
class Clock:
    ends_at: float
    total_s: float


@dataclass(frozen=True)
class Felt:
    pile: int
    dealing: str = ""  # the step of the deal, until it is done
    progress: float = 1.0
    claim: LatestPlay | None = None
    doubter: str = ""
    reveal: Reveal | None = None
    next_up: str = ""  # "Ben to play"
    due: str = ""  # "Sevens"
    due_figures: str = ""  # "6, 7 or 8"
    lifted: int = 0
    put_back: int = 0
    cleared: str = ""
    waiting: str = ""
    asks_doubt: bool = False
    my_turn: bool = False
    clock: Clock | None = None


@dataclass(frozen=True)
class RankChoice:
    rank: Rank
    figure: str


@dataclass(frozen=True)
class Hand:
    cards: tuple[Face, ...]
    hidden: bool
    jokers: bool  # are in the deck
    true_ranks: tuple[Rank, ...]  # in my next play, unless that is all of them
    coming: tuple[str, ...]  # the ranks of my next turns
    choices: tuple[RankChoice, ...]  # if the rank is mine to name
    claim: Rank | None  # that the picked cards would be played as
    may_play: bool  # now, or ahead
    naming: bool
    plan: str  # what I may do with them, or am about to


@dataclass(frozen=True)
class Tracked:
    colour: int  # of the player whom it is about
    text: str


@dataclass(frozen=True)
class NamedGame:
    name: str
    title: str
    line: str
    chosen: bool


@dataclass(frozen=True)
class LobbyState:
    """A lobby."""

    seats: tuple[Seat, ...]
    hosting: bool
    invitation: tuple[str, ...]
    status: str
    problem: str
    notes: tuple[str, ...]  # the customs, and the league's names
    games: tuple[NamedGame, ...]
    rows: tuple[Row, ...]


@dataclass(frozen=True)
class Finisher:
    seat: int
    place: str
    won: bool
    standing: str
    figures: tuple[str, ...]  # one for each of the results' columns
    state: str  # "ready", "asleep", "rests", "gone" or nothing


@dataclass(frozen=True)
class Caption:
    title: str
    sentence: str
    play: int = 0


@dataclass(frozen=True)
class Results:
    headline: str
    has_winner: bool
    i_won: bool
    columns: tuple[str, ...]
    places: tuple[Finisher, ...]
    story_title: str
    story: tuple[Caption, ...]
    closed_hands: str
    reel: Reveal | None
    status: str


@dataclass(frozen=True)
class Podium:
    title: str
    crowned: bool
    steps: tuple[Step, ...]
    awards: tuple[Caption, ...]
    summary: tuple[str, ...]  # to paste into a group chat


@dataclass(frozen=True)
class Closing:
    problem: str | None = None
    awaits_the_laptop: bool = False  # which has only stopped, so a page keeps its seat


@dataclass(frozen=True)
class State:
    scene: Scene = Scene.JOINING
    moment: int = 0  # rises whenever a move would mean something else
    stale_at: float = math.inf
    table: str = ""
    game: str = ""  # "Cheat"
    shout: str = ""  # "Cheat!"
    facts: tuple[str, ...] = ()  # "Game 2", "First to 3"
    check_words: str = ""
    how_to_play: tuple[str, ...] = ()
    rules: tuple[str, ...] = ()
    tonight: str = ""  # how they differ from the usual
    onlookers: str = ""
    seats: tuple[Seat, ...] = ()  # in the latest game
    felt: Felt | None = None
    hand: Hand | None = None
    holding: str = ""  # what my hand says about the claim
    in_the_pile: tuple[Tracked, ...] = ()
    seen_to_take: tuple[Tracked, ...] = ()
    lobby: LobbyState | None = None
    results: Results | None = None
    podium: Podium | None = None
    invite: PhoneInvite | None = None
    closing: Closing | None = None
    resumable: bool = False  # if I stop now, a game waits for my seat
    actions: tuple[Action, ...] = ()
    question: Question | None = None
    hint: Hint = Hint()
    tip: Hint = Hint()  # the lesson's next step, or the expert's advice
    notice: Notice = Notice()
    banners: tuple[Banner, ...] = ()
    attention: Attention = Attention()
    menu: tuple[Row, ...] = ()
    taunts: tuple[str, ...] = ()
    log: tuple[LogLine, ...] = ()
    news: str = ""  # for a moment, the latest talk or change of rules
    logged: int = 0  # lines so far, though the oldest may be gone
    # What the rest was made from, for plain mode's reports. It is never sent to a page.
    view: TableView = field(default_factory=TableView)

    def action(self, do: Do) -> Action | None:
        return next((action for action in self.actions if action.do is do), None)

    def may(self, do: Do) -> bool:
        action = self.action(do)
        return action is not None and not action.why_not
