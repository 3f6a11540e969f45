"""All that a key, a typed line or a tap can mean.

Import this module as `do`, so that `do.Doubt()` is never taken for the table's own command.
"""

from dataclasses import dataclass

from p2pdoubt.rules.cards import Cards, Rank


@dataclass(frozen=True)
class Intent:
    pass


# Anywhere.


@dataclass(frozen=True)
class Touch(Intent):
    """A key that means nothing still shows that I am here."""


@dataclass(frozen=True)
class Sleep(Intent):
    """My phone's page is gone."""


@dataclass(frozen=True)
class Wake(Intent):
    """My phone's page is back."""


@dataclass(frozen=True)
class Leave(Intent):
    """Asks first, if something would be lost."""


@dataclass(frozen=True)
class Stop(Intent):
    """The window is closing, so the seat is kept."""


@dataclass(frozen=True)
class Answer(Intent):
    name: str
    question: int | None = None  # its number, if another may have taken its place
    text: str = ""


@dataclass(frozen=True)
class Dismiss(Intent):
    """Puts away the podium, or the code for phones."""


@dataclass(frozen=True)
class Say(Intent):
    text: str


@dataclass(frozen=True)
class Popcorn(Intent):
    pass


@dataclass(frozen=True)
class Set(Intent):
    """Gives a row of a menu this value or, with none, steps along its values."""

    row: str
    value: str = ""
    step: int = 1


@dataclass(frozen=True)
class InvitePhones(Intent):
    pass


@dataclass(frozen=True)
class ShowPodium(Intent):
    pass


@dataclass(frozen=True)
class Choose(Intent):
    """Takes one of the ways into a game that a browser's first page offers."""

    way: str


# In a lobby.


@dataclass(frozen=True)
class Deal(Intent):
    pass


@dataclass(frozen=True)
class AddBot(Intent):
    level: str = "normal"


@dataclass(frozen=True)
class Unseat(Intent):
    seat: int


@dataclass(frozen=True)
class MoveSeat(Intent):
    seat: int
    to: int


@dataclass(frozen=True)
class Edit(Intent):
    """No countdown runs while the host changes the table."""


@dataclass(frozen=True)
class Edited(Intent):
    pass


@dataclass(frozen=True)
class Rematch(Intent):
    pass


@dataclass(frozen=True)
class SitOut(Intent):
    pass


# In a game.


@dataclass(frozen=True)
class Doubt(Intent):
    seat: int | None = None  # whose play is meant, if the player said


@dataclass(frozen=True)
class LetGo(Intent):
    pass


@dataclass(frozen=True)
class Pick(Intent):
    """These are now all the picked cards. They are named by key, since two may look alike."""

    keys: tuple[int, ...] = ()


@dataclass(frozen=True)
class PickRank(Intent):
    """Picks one more card of this rank."""

    rank: Rank


@dataclass(frozen=True)
class PickTrue(Intent):
    pass


@dataclass(frozen=True)
class PutBack(Intent):
    """Puts back the last card that was picked, of this rank if one is given."""

    rank: Rank | None = None


@dataclass(frozen=True)
class Claim(Intent):
    """Names the rank of my next play, or with None takes the name back."""

    rank: Rank | None = None


@dataclass(frozen=True)
class Play(Intent):
    """Plays these cards, or else the picked ones. The rank may go without saying."""

    cards: Cards = ()
    rank: Rank | None = None


@dataclass(frozen=True)
class PlayTrue(Intent):
    """Plays all my cards of the rank that is due, or of this one."""

    rank: Rank | None = None


@dataclass(frozen=True)
class Skip(Intent):
    """It is also the pass of a table that stays on one rank."""


@dataclass(frozen=True)
class TakeBack(Intent):
    pass


@dataclass(frozen=True)
class Lift(Intent):
    """Pretends to have picked this many cards."""

    count: int


@dataclass(frozen=True)
class Hide(Intent):
    pass


@dataclass(frozen=True)
class Unhide(Intent):
    pass


@dataclass(frozen=True)
class Advise(Intent):
    pass


@dataclass(frozen=True)
class Pause(Intent):
    pass


@dataclass(frozen=True)
class GoOn(Intent):
    pass


@dataclass(frozen=True)
class Resign(Intent):
    pass


@dataclass(frozen=True)
class Drop(Intent):
    """Asks to go on without whoever is away, or for a bot to play for whoever is late."""


@dataclass(frozen=True)
class HandToBot(Intent):
    level: str = "normal"


@dataclass(frozen=True)
class TakeSeat(Intent):
    pass


# After a game.


@dataclass(frozen=True)
class OpenCards(Intent):
    pass


@dataclass(frozen=True)
class SkipShow(Intent):
    """The host moves everyone on to the next part of the show."""


@dataclass(frozen=True)
class Reel(Intent):
    """Plays the reel again on my screen, or stops it."""


# Each of these would mean something else at another moment.
Timely = Doubt | LetGo | Play | PlayTrue | Skip | TakeBack | Deal | Unseat | MoveSeat
ForTheHost = Deal | AddBot | Unseat | MoveSeat | Edit | Edited
AfterAGame = Rematch | SitOut | OpenCards | SkipShow | Reel | ShowPodium
Picking = Pick | PickRank | PickTrue | PutBack
