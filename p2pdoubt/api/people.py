"""Who someone is, on every screen and from game to game."""

import hashlib
from dataclasses import dataclass

from p2pdoubt.rules.names import PLAYER_NAME_LIMIT, clean_name

ID_SIZE = 16
FACES = (
    "fox",
    "cat",
    "owl",
    "frog",
    "bear",
    "rabbit",
    "panda",
    "pig",
    "penguin",
    "lion",
    "koala",
    "monkey",
)
# There is one for each seat of a full table.
COLOURS = ("blue", "orange", "green", "pink", "yellow", "violet", "teal", "red", "lime", "indigo")


@dataclass(frozen=True)
class Person:
    """A human or a bot. Until a host has seated them, an empty face or colour means any."""

    id: bytes  # lasts from evening to evening, and tells two of one name apart
    name: str
    face: str = ""
    colour: str = ""
    namesake: int = 0  # 2 for the second of this name at the table, and so on

    @property
    def called(self) -> str:
        """The name that screens show, with a number if it is shared: "Sam 2"."""
        if not self.namesake:
            return self.name
        return f"{clean_name(self.name, PLAYER_NAME_LIMIT - 3)} {self.namesake}"


def id_from(*parts: str) -> bytes:
    """Gives an id that is the same wherever it is made from the same parts."""
    return hashlib.sha256(ascii(parts).encode()).digest()[:ID_SIZE]


def bot_id(name: str) -> bytes:
    """Gives an id made from the name alone, so a bot keeps its score whichever laptop runs it."""
    return id_from("bot", name)


def colour_number(person: Person | None, otherwise: int = 0) -> int:
    """Gives the place of the person's colour in COLOURS, or `otherwise` if they have none."""
    return COLOURS.index(person.colour) if person and person.colour else otherwise
