"""The bots' table talk answers only what everyone has seen, so it gives no card away."""

import random
from typing import NamedTuple

from p2pdoubt.rules.events import Doubted, GameEvent, Out

_AFTER_A_DOUBT = 0.2
_AFTER_A_WIN = 0.7


class Lines(NamedTuple):
    """Each field holds what a bot may say on one occasion, with a bar between the choices."""

    caught: str
    wronged: str  # The bot was doubted, and had told the truth.
    right: str  # The bot's doubt caught a liar.
    wrong: str
    won: str


LINES = {
    "Bolt": Lines(
        "Worth it!|I would do it again.|Who was counting?",
        "Told you!|Enjoy the pile!|Even I tell the truth.",
        "Too slow!|Saw it in a flash.|Takes one to know one.",
        "No regrets.|Had to try.|I like a big hand.",
        "Like lightning.|First in a flash!",
    ),
    "Cog": Lines(
        "Oh dear.|I knew that was unwise.|Never again.",
        "I did check.|All in order.|Counted them twice.",
        "That did not add up.|The sums never lie.|As calculated.",
        "I miscounted.|Let me check that.|A rounding error.",
        "Clockwork.|All according to plan.",
    ),
    "Dynamo": Lines(
        "I will remember that.|You will pay for this.|Enjoy it while it lasts.",
        "How dare you.|My word is good.|Doubt me, would you?",
        "Now we are even.|That one was owed.|Sweet.",
        "Next time.|This is not over.|You got lucky.",
        "Justice.|Revenge is mine.",
    ),
    "Fuse": Lines(
        "Right. That does it.|Now I am cross.|Sparks will fly.",
        "Serves you right!|Take them all!|Burned!",
        "Boom.|Smelled smoke.|Up in flames!",
        "Grr.|Fizzle.|I am counting to ten.",
        "Ha! Take that.|Kaboom!",
    ),
    "Gizmo": Lines(
        "Back to the workshop.|A faulty prototype.|It worked on paper.",
        "Surprise!|No trick this time.|Nothing up my sleeve.",
        "That is my trick.|Patent pending!|Amateur.",
        "Just testing.|Useful data.|I needed spare parts.",
        "Ta-da!|It works!",
    ),
    "Pixel": Lines(
        "A tiny slip.|That looked sharper to me.|How embarrassing.",
        "Look closer.|Exactly as shown.|Not a dot out of place.",
        "I noticed.|It is all in the detail.|Something looked off.",
        "My mistake, sorry.|A bit blurry, that one.|I misread you.",
        "Picture perfect.|Every dot in place.",
    ),
    "Rivet": Lines(
        "You are on my list.|Noted.|I never forget.",
        "Apology accepted.|Solid as ever.|That will teach you.",
        "Nailed you.|Pinned down.|One off the list.",
        "Still watching.|I am not done with you.|Hm. This time.",
        "Case closed.|Nailed shut.",
    ),
    "Sprocket": Lines(
        "More cards, more fun!|Whoops!|Caught at top speed!",
        "Keep up!|True, for once!|Special delivery!",
        "Nice try!|Gotcha!|Beep beep, liar!",
        "Wheee, cards!|Wrong gear!|Round we go again!",
        "Again, but faster!|Over the line!",
    ),
    "Widget": Lines(
        "I had no choice!|I am no good at this.|Was it my face?",
        "I would never.|You thought I would lie?|Sorry about the pile.",
        "Sorry, I had to.|Please do not be cross.|Oh! I was right.",
        "I knew it.|Why did I say that?|I should have kept quiet.",
        "Oh! Was that me?|I did not mean to win.",
    ),
}


class Banter:
    """Banter is one character's talk in one game, in which it says no line twice."""

    def __init__(self, name: str, seat: int, rng: random.Random) -> None:
        self._lines = LINES[name]
        self._seat = seat
        self._rng = rng
        self._said: set[str] = set()

    def answer(self, event: GameEvent) -> str | None:
        """Returns what the bot says about the event, which is mostly nothing."""
        choices, chance = self._choices(event)
        fresh = [line for line in choices.split("|") if line and line not in self._said]
        if not fresh or self._rng.random() >= chance:
            return None
        line = self._rng.choice(fresh)
        self._said.add(line)
        return line

    def _choices(self, event: GameEvent) -> tuple[str, float]:
        lines = self._lines
        if isinstance(event, Doubted) and event.seat == self._seat:
            return lines.caught if event.lied else lines.wronged, _AFTER_A_DOUBT
        if isinstance(event, Doubted) and event.by == self._seat:
            return lines.right if event.lied else lines.wrong, _AFTER_A_DOUBT
        return lines.won if event == Out(self._seat, 1) else "", _AFTER_A_WIN
