"""Adds to a tip of the lesson the keys that follow it."""

from collections.abc import Mapping

from p2pdoubt.rules.cards import RANKS, rank_of
from p2pdoubt.session import intents as do
from p2pdoubt.session.state import Hint

PRESSED: dict[do.Intent, str] = {do.Doubt(): "Press D.", do.LetGo(): "Press Space."}
TYPED: dict[do.Intent, str] = {do.Doubt(): "Type d.", do.LetGo(): "Press Enter."}


def spelt_out(tip: Hint, answers: Mapping[do.Intent, str]) -> str:
    """Gives the tip with its keys. `answers` is PRESSED on the screen, and TYPED in plain mode."""
    if tip.cards:
        ranks = " ".join(RANKS[rank_of(card)] for card in tip.cards)
        return f"{tip.text} Type {ranks}, then Enter."
    if tip.suggests and tip.suggests in answers:
        return f"{tip.text} {answers[tip.suggests]}"
    return tip.text
