"""The parts of the state that show a game: the seats, the middle of the table, and my hand.

A tone is "lie", "true", "loud", "strong", "accent", "dim", "talk", "aside", or nothing.
"""

from dataclasses import dataclass
from enum import StrEnum, auto

from p2pdoubt.rules.cards import Card, Rank


class Mood(StrEnum):
    """The expression on a seat's face. It follows only from what everyone has seen."""

    CALM = auto()
    ASLEEP = auto()
    DOUBTED = auto()
    DOUBTING = auto()
    CAUGHT = auto()
    RIGHT = auto()
    BURIED = auto()
    LAST = auto()


class Sign(StrEnum):
    """A seat's status, as a picture."""

    NONE = auto()
    TURN = auto()
    PLAYED = auto()
    LET_GO = auto()
    DOUBTS = auto()
    PASSED = auto()
    PICKING = auto()
    OUT = auto()
    GONE = auto()
    AWAY = auto()
    ASLEEP = auto()
    STAND_IN = auto()
    SHUFFLES = auto()
    READY = auto()


@dataclass(frozen=True)
class Seat:
    """One player, as drawn at the table or in a lobby."""

    name: str
    colour: int = 0  # its place among the colours
    face: str = ""  # empty for a bot
    me: bool = False
    bot: bool = False
    team: str = ""
    wins: int = 0
    says: str = ""
    mood: str = Mood.CALM  # a Mood, or the mood of a Reaction
    asleep: bool = False
    sign: Sign = Sign.NONE
    status: str = ""  # the sign in words
    tone: str = "dim"
    about: str = ""  # in a lobby, a bot's character
    cards: int | None = None  # None while it is not playing
    nearly_out: bool = False
    turn: bool = False
    away: bool = False
    lifted: int = 0


@dataclass(frozen=True)
class CardFace:
    """One card, as drawn face up."""

    card: Card
    name: str  # "Seven of Hearts"
    rank: str
    suit: str  # S, H, D or C, or for a joker R or B
    picked: bool = False
    marked: bool = False  # in my hand, a card that would be true; in a reveal, a false one
    key: int = 0  # in a hand, it tells this card from its twin of the other deck


@dataclass(frozen=True)
class LatestPlay:
    """A play and what it claims to be."""

    play: int
    seat: int
    who: str  # "Ben says"
    text: str  # "two Sevens"
    figure: str  # "7"
    count: int
    last: bool  # the player is out if it stands


@dataclass(frozen=True)
class BuriedPlay:
    """A play under the latest one."""

    play: int
    count: int


@dataclass(frozen=True)
class Reveal:
    """A play whose cards are turning over, after a doubt or in the reel."""

    title: str
    brief: str
    claim: LatestPlay
    doubter: int | None
    cards: tuple[CardFace | None, ...]  # None while face down
    proven: bool = False  # a laptop other than the player's has checked the proof
    lied: bool | None = None  # None until the verdict, as the fields below are empty until then
    outcome: str = ""
    aside: str = ""
    taker: int | None = None
    taken: int = 0  # how many cards the taker gets


@dataclass(frozen=True)
class Clock:
    """A countdown, which is drawn as the share of `total_s` that is left."""

    ends_at: float
    total_s: float


class Beat(StrEnum):
    """What the table is looking at. A turn has two beats: the claim, and then the turn itself."""

    SHUFFLE = auto()
    CLAIM = auto()
    TURN = auto()
    DOUBT = auto()
    OVER = auto()


@dataclass(frozen=True)
class Shuffling:
    """How far the shuffle and the deal have come."""

    step: str
    progress: float  # from 0 to 1
    holder: int | None = None  # the seat that has the deck


@dataclass(frozen=True)
class Felt:
    """The middle of the table, named after the cloth that covers a card table."""

    beat: Beat
    pile: int = 0
    buried: tuple[BuriedPlay, ...] = ()
    shuffle: Shuffling | None = None
    claim: LatestPlay | None = None
    doubter: int | None = None
    reveal: Reveal | None = None  # it may linger into the next turn
    next_up: str = ""  # "Your turn", "Ben to play" or "Ben plays next"
    due: str = ""  # "Sevens"
    due_figures: str = ""  # "7", "6, 7 or 8", or nothing where any rank will do
    lifted: int = 0
    put_back: int = 0
    cleared: str = ""
    passed: str = ""  # who has passed since the latest play
    compare: str = ""  # the check words, for a while after the deal
    asks_doubt: bool = False
    my_turn: bool = False
    clock: Clock | None = None


@dataclass(frozen=True)
class RankChoice:
    """A rank that I may claim, with the figure that stands for it."""

    rank: Rank
    figure: str


@dataclass(frozen=True)
class Hand:
    """My cards, and what they could be played as."""

    cards: tuple[CardFace, ...]
    hidden: bool
    jokers: bool  # the deck has jokers
    true_ranks: tuple[Rank, ...]  # the ranks that are true in my next play; empty if all are
    coming: tuple[str, ...]  # the ranks of my next turns
    choices: tuple[RankChoice, ...]  # empty unless the rank is mine to name
    claim: Rank | None  # the rank that the picked cards would be played as
    may_play: bool  # I may play now, or ahead of my turn
    naming: bool  # a rank is named for my next play


@dataclass(frozen=True)
class Tracked:
    """One line of what I could remember about the pile, or about another player's hand."""

    colour: int  # the colour of the player whom it is about
    text: str


class Happening(StrEnum):
    """The kinds of cue."""

    JOINED = auto()
    SHUFFLED = auto()
    DEALT = auto()
    YOUR_TURN = auto()
    PLAYED = auto()
    DOUBTED = auto()
    TURNED = auto()
    LIED = auto()
    TOLD_THE_TRUTH = auto()
    TOOK = auto()
    CLEARED = auto()
    WON = auto()
    AWARDED = auto()
    CROWNED = auto()


@dataclass(frozen=True)
class Cue:
    """Something to move or to sound for, once. A stream may skip states, so cues are numbered."""

    number: int
    what: Happening
    seat: int | None = None
    count: int = 0  # how many cards are played, or at stake
