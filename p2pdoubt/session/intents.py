"""All that a key, a typed line or a tap can mean."""

from dataclasses import dataclass
from enum import StrEnum, auto

from p2pdoubt.rules.cards import Cards


class Do(StrEnum):
    """Each comment names the fields of the Intent that it reads."""

    # Anywhere.
    TOUCH = auto()  # a key that means nothing still shows that I am here
    SLEEP = auto()  # my phone's page is gone
    WAKE = auto()
    LEAVE = auto()  # asks first, if something would be lost
    STOP = auto()  # the window is closing, so the seat is kept
    ANSWER = auto()  # number: the question; name: the answer; text: what was typed
    DISMISS = auto()  # the podium, or the code for phones
    SAY = auto()  # text
    POPCORN = auto()
    SET = auto()  # name: a row of a menu; text: its value, or else number: a step along it
    PHONES = auto()
    PODIUM = auto()

    # In a lobby.
    DEAL = auto()
    ADD_BOT = auto()  # text: its level
    UNSEAT = auto()  # number: the seat
    MOVE_SEAT = auto()  # number: the seat; to
    EDIT = auto()  # no countdown runs while the host changes the table
    EDITED = auto()
    REMATCH = auto()
    SIT_OUT = auto()

    # In a game.
    DOUBT = auto()
    LET_GO = auto()
    PICK = auto()  # cards: all that are now picked
    PICK_RANK = auto()  # number: one more card of this rank
    PICK_TRUE = auto()
    PUT_BACK = auto()  # number: a rank, or None for the last card picked
    CLAIM = auto()  # number: a rank, or None to name none
    PLAY = auto()  # cards, unless the picked ones; number: a rank, unless it goes without saying
    SKIP = auto()
    TAKE_BACK = auto()
    LIFT = auto()  # number: how many cards I pretend to have picked
    HIDE = auto()
    UNHIDE = auto()
    ADVICE = auto()
    PAUSE = auto()
    GO_ON = auto()
    RESIGN = auto()
    DROP = auto()  # asks to go on without whoever is away or late
    HAND_TO_BOT = auto()  # text: its level
    TAKE_SEAT = auto()

    # At the results.
    OPEN = auto()
    REEL = auto()  # skips it, or plays it again


@dataclass(frozen=True)
class Intent:
    do: Do
    number: int | None = None
    text: str = ""
    name: str = ""
    cards: Cards = ()
    to: int = 0
    moment: int | None = None  # of the state that it was made in, if it may arrive late
