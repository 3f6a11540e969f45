"""Who the named bots are. Every laptop knows them by name, so nothing of this is sent."""

from dataclasses import dataclass
from enum import Enum

from p2pdoubt.api.views import Player


class Style(Enum):
    """The way in which a named bot leans, whatever its level."""

    PLAIN = "plain"
    BOLD = "bold"  # lies more than it must
    CAUTIOUS = "cautious"  # lies and doubts little
    VENGEFUL = "vengeful"  # doubts whoever last made it take a pile


class BotTell(Enum):
    """What an easy or normal bot tends to do before a lie."""

    PUTS_BACK = "puts a card back"
    DAWDLES = "takes its time"
    SNATCHES = "grabs its cards and plays at once"
    REPICKS = "picks its cards three times over"


@dataclass(frozen=True)
class Character:
    """The personality that goes with one bot's name."""

    style: Style
    tell: BotTell
    introduction: str


CHARACTERS = {
    "Bolt": Character(Style.BOLD, BotTell.SNATCHES, "Bold. Plays first, counts later."),
    "Cog": Character(Style.CAUTIOUS, BotTell.PUTS_BACK, "Cautious. Checks everything twice."),
    "Dynamo": Character(Style.VENGEFUL, BotTell.DAWDLES, "Vengeful. Runs on grudges."),
    "Fuse": Character(Style.VENGEFUL, BotTell.SNATCHES, "Vengeful, and quick to blow."),
    "Gizmo": Character(Style.BOLD, BotTell.REPICKS, "Bold. Always has a new trick."),
    "Pixel": Character(Style.CAUTIOUS, BotTell.DAWDLES, "Cautious. Minds the small things."),
    "Rivet": Character(Style.VENGEFUL, BotTell.PUTS_BACK, "Vengeful. Never lets go."),
    "Sprocket": Character(Style.BOLD, BotTell.PUTS_BACK, "Bold. Has only a top gear."),
    "Widget": Character(Style.CAUTIOUS, BotTell.REPICKS, "Cautious. Would rather not fib."),
}
BOT_NAMES = tuple(CHARACTERS)  # in the order that a host hands them out


def character_of(player: Player) -> Character | None:
    """Gives a bot's character. A person has none, even if they take a bot's name."""
    return CHARACTERS.get(player.name) if player.level else None


def introduction(player: Player) -> str:
    """Gives one short line about a bot for the lobby, or "" for a player with no character."""
    character = character_of(player)
    return character.introduction if character else ""
