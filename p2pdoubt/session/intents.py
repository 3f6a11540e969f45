"""All that a key, a typed line or a tap can mean.

Import this module as `do`, so that `do.Doubt()` is never taken for the table's own command.
"""

from dataclasses import dataclass

from p2pdoubt.rules.cards import Cards, Rank


@dataclass(frozen=True)
class Intent:
    """Something that the player means to do, whichever key, line or tap said so."""


# These intents make sense anywhere.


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
    """Leaves the table. If something would be lost, I am asked first."""


@dataclass(frozen=True)
class Stop(Intent):
    """The window is closing, so the seat is kept."""


@dataclass(frozen=True)
class Answer(Intent):
    """Gives the open question the answer of this name."""

    name: str
    question: int | None = None  # the question's number, in case another has taken its place
    text: str = ""


@dataclass(frozen=True)
class Dismiss(Intent):
    """Puts away the podium, or the code for phones."""


@dataclass(frozen=True)
class Say(Intent):
    text: str


@dataclass(frozen=True)
class Popcorn(Intent):
    """Says "Popcorn!", to boast that a lie of mine has got through."""


@dataclass(frozen=True)
class Set(Intent):
    """Gives a row of a menu this value or, with none, steps along its values."""

    row: str
    value: str = ""
    step: int = 1


@dataclass(frozen=True)
class InvitePhones(Intent):
    """Shows the address and the code by which a phone joins."""


@dataclass(frozen=True)
class ShowPodium(Intent):
    pass


@dataclass(frozen=True)
class Choose(Intent):
    """Takes one of the ways into a game that a browser's first page offers."""

    way: str


# These intents are for a lobby.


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
    """The host begins to change the table. No countdown runs meanwhile."""


@dataclass(frozen=True)
class Edited(Intent):
    """The host has finished changing the table."""


@dataclass(frozen=True)
class Rematch(Intent):
    pass


@dataclass(frozen=True)
class SitOut(Intent):
    pass


# These intents are for a game that is being played.


@dataclass(frozen=True)
class Doubt(Intent):
    seat: int | None = None  # whose play is meant, if the player said


@dataclass(frozen=True)
class LetGo(Intent):
    """Says that I do not doubt the latest play."""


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
    """Picks the cards that would make my next play true."""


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
    """Skips my turn. At a table that stays on one rank, this is the pass."""


@dataclass(frozen=True)
class TakeBack(Intent):
    """Withdraws the move that I made ahead of my turn."""


@dataclass(frozen=True)
class Lift(Intent):
    """Pretends to have picked this many cards."""

    count: int


@dataclass(frozen=True)
class Hide(Intent):
    """Hides my hand from anyone who can see my screen."""


@dataclass(frozen=True)
class Unhide(Intent):
    """Shows my hand again."""


@dataclass(frozen=True)
class Advise(Intent):
    """Asks what the expert would do."""


@dataclass(frozen=True)
class Pause(Intent):
    pass


@dataclass(frozen=True)
class GoOn(Intent):
    """Ends a pause."""


@dataclass(frozen=True)
class Resign(Intent):
    pass


@dataclass(frozen=True)
class AskToGoOn(Intent):
    """Asks to go on without whoever is away, or for a bot to play for whoever is late."""


@dataclass(frozen=True)
class HandToBot(Intent):
    """Lets a bot of this level play my seat."""

    level: str = "normal"


@dataclass(frozen=True)
class TakeSeat(Intent):
    """Takes my seat back from a bot."""


# These intents are for the time after a game.


@dataclass(frozen=True)
class OpenCards(Intent):
    """Shows everyone what I held."""


@dataclass(frozen=True)
class SkipShow(Intent):
    """The host moves everyone on to the next part of the show."""


@dataclass(frozen=True)
class Reel(Intent):
    """Plays the reel of the game's best moments again on my screen, or stops it."""


# Each of these would mean something else at another moment.
Timely = Doubt | LetGo | Play | PlayTrue | Skip | TakeBack | Deal | Unseat | MoveSeat
ForTheHost = Deal | AddBot | Unseat | MoveSeat | Edit | Edited
AfterAGame = Rematch | SitOut | OpenCards | SkipShow | Reel | ShowPodium
Picking = Pick | PickRank | PickTrue | PutBack
