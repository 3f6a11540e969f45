"""Adds to a tip of the lesson the keys that follow it."""

from collections.abc import Mapping

from p2pdoubt.rules.cards import RANKS, rank_of
from p2pdoubt.session.intents import Do
from p2pdoubt.session.state import Hint

PRESSED = {Do.DOUBT: "Press D.", Do.LET_GO: "Press Space."}
TYPED = {Do.DOUBT: "Type d.", Do.LET_GO: "Press Enter."}


def spelt_out(tip: Hint, answers: Mapping[Do, str]) -> str:
    if tip.cards:
        ranks = " ".join(RANKS[rank_of(card)] for card in tip.cards)
        return f"{tip.text} Type {ranks}, then Enter."
    return f"{tip.text} {answers[tip.do]}" if tip.do and tip.do in answers else tip.text
