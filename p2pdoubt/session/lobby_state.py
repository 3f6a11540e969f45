"""The parts of the state between games: a lobby, the results, their show, and the podium."""

from dataclasses import dataclass
from enum import StrEnum, auto

from p2pdoubt.session.game_state import Reveal, Seat


@dataclass(frozen=True)
class Row:
    """One line of a menu."""

    name: str
    label: str
    value: str
    explanation: str = ""
    folded: bool = False  # shown only to whoever asks for more


@dataclass(frozen=True)
class Alternative:
    """One value of a row whose values are all shown at once."""

    row: str
    value: str
    title: str
    line: str
    chosen: bool


@dataclass(frozen=True)
class ExampleStep:
    """One picture of the example that a big screen loops while people gather."""

    caption: str
    play: Reveal
    players: tuple[Seat, Seat]
    shout: str = ""


@dataclass(frozen=True)
class LobbyState:
    """A lobby, as it is drawn."""

    number: int  # the number of the game to come
    seats: tuple[Seat, ...]
    hosting: bool
    deals_itself: bool  # the game starts as soon as its seats are filled
    invitation: tuple[str, ...]  # for friends with the game. Each part keeps a command whole.
    browser_invitation: str  # for friends with nothing installed, once the page is served
    status: str
    problem: str
    notes: tuple[str, ...]  # the host's settings, who holds whose cards, and the league's names
    lengths: tuple[Alternative, ...]
    games: tuple[Alternative, ...]
    rows: tuple[Row, ...]
    example: tuple[ExampleStep, ...] = ()


@dataclass(frozen=True)
class Finisher:
    """One player's line in the results."""

    seat: int
    place: str
    won: bool
    standing: str
    wins: int  # in this match
    figures: tuple[str, ...]  # one for each of the results' columns
    summary: str  # all of these, as a sentence
    state: str  # "ready", "asleep", "rests", "gone" or nothing


@dataclass(frozen=True)
class Caption:
    """A titled sentence, about one play of the game's story or one award of the evening."""

    title: str
    sentence: str
    play: int = 0


@dataclass(frozen=True)
class Award:
    """The title that one player is given for a game."""

    seat: int
    title: str
    sentence: str


class Part(StrEnum):
    """The parts of the show that ends a game, in order."""

    WINNER = auto()
    REEL = auto()
    AWARDS = auto()


@dataclass(frozen=True)
class Show:
    """What the show that ends a game has on the screen now. A shot is one play of the reel."""

    part: Part
    shot: Reveal | None = None
    award: Award | None = None


@dataclass(frozen=True)
class Results:
    """How a game came out. The story and the awards are empty until the show has told them."""

    headline: str
    winners: tuple[int, ...]
    i_won: bool
    columns: tuple[str, ...]
    places: tuple[Finisher, ...]
    story_title: str
    story: tuple[Caption, ...]
    reel: tuple[Reveal, ...]
    awards: tuple[Award, ...]
    closed_hands: str
    checked: str  # what the proofs have shown
    status: str


@dataclass(frozen=True)
class Step:
    """One place on the podium, which equals share."""

    place: str
    people: tuple[Seat, ...]
    wins: int


@dataclass(frozen=True)
class Podium:
    """The standings of the evening, or of a match whose champion is being crowned."""

    title: str
    crowned: bool
    steps: tuple[Step, ...]
    awards: tuple[Caption, ...]
    summary: tuple[str, ...]  # to paste into a group chat
