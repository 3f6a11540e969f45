"""Lines as people type them: `7 7 k`, `77k`, `two sevens`, `k as sevens`, `Liar!`."""

import re
from collections.abc import Iterable

from p2pdoubt.rules.cards import (
    ACE_OF_SPADES,
    RANK_LABELS,
    RANK_WORDS,
    RANKS,
    WILD,
    Card,
    Cards,
    IllegalMove,
    Rank,
    parse_card,
    rank_of,
    rank_plural,
    without,
)
from p2pdoubt.rules.names import folded

ANSWERS = {"y": True, "yes": True, "yeah": True, "n": False, "no": False, "nope": False}
QUIT = ("quit", "leave", "exit")

_APOSTROPHES = str.maketrans("`\u2018\u2019", "'''")
_QUOTES = re.compile(r"[\"“”„«»]|\B'|'\B")
_SHOUT = re.compile(
    r"d+|doubt(ed|ful)?|liar+|lies?|lied|lying|fib(ber)?|cheat(er|ing)?|bluff(er|ing)?|challenge"
    r"|b\.? ?s|bull(shit|crap)?|bollocks|baloney|rubbish|nonsense|call|no way"
    r"|pants on fire|(don'?t|do not) believe"
)
_FILLER = re.compile(r"\b(it'?s|that'?s|you'?re|i|it|that|this|you|are|is|a|on|such|what|big|so)\b")
_JOKERS = ("joker", "jokers", "wild")
_PLURALS = {rank_plural(rank).lower(): rank for rank in range(len(RANKS))}
_TEN = RANKS.index("10")
# These are all the ways to type a rank: "7", "seven" and "sevens", and "t" or "0" for a ten.
_RANKS = {
    **{figure.lower(): rank for rank, figure in enumerate(RANKS)},
    **{word.lower(): rank for rank, word in enumerate(RANK_WORDS)},
    **_PLURALS,
    "t": _TEN,
    "0": _TEN,
}
# The names of the ranks from two to eight double as counts, as in "two sevens".
_COUNTS = {"one": 1, "a": 1} | {name: rank + 1 for name, rank in _RANKS.items() if 0 < rank < 8}
_SUIT_SIGNS = str.maketrans("♠♥♦♣,;", "shdc  ")
_OF_SUIT = re.compile(r"\s+of\s+(spade|heart|diamond|club)s?\b")
_SHORT = re.compile(r"(10|[02-9atjqk])([shdc]?)|w([rb]?)")
_Wanted = tuple[Rank, str]  # a rank, and a suit or nothing


class NotUnderstood(ValueError):
    """A typed line that cannot be followed. Its text is a sentence that names the cause."""


def tidy(line: str) -> str:
    """Evens out a line's letter case, quotes, spaces and closing marks. A lone mark stays."""
    text = " ".join(_QUOTES.sub("", folded(line).translate(_APOSTROPHES)).split())
    return text.rstrip(".!? ") or text[:1]


def shouted_at(line: str, names: Iterable[str]) -> str | None:
    """Gives the name of the player whom a tidy line doubts.

    A doubt that names nobody gives "", and a line that is no doubt gives None.
    """
    if line == "a d":  # This is more likely a mistyped card than a shout.
        return None
    for name in ("", *names):
        rest = line
        if name:
            rest, mentions = re.subn(rf"(?<!\w){re.escape(name)}('?s)?(?!\w)", "", line)
            if not mentions:
                continue
        rest, shouts = re.subn(rf"\b({_SHOUT.pattern})\b", "", rest)
        other_words = _FILLER.sub("", rest).strip(" ,.!?")
        if shouts and not other_words:
            return name
    return None


def no_such_rule(word: str) -> NotUnderstood:
    return NotUnderstood(f"There is no rule called {word[:20]!r}. Type rules for the list.")


def typed_seconds(text: str, most: float) -> float:
    number = re.fullmatch(r"(\d+(\.\d+)?) ?(s|secs?|seconds?)?", text.replace(",", "."))
    if not number or float(number[1]) > most:
        raise NotUnderstood(f"Give a number of seconds from 0 to {most:g}, not {text[:20]!r}.")
    return float(number[1])


def typed_play(line: str, hand: Cards) -> tuple[Cards, Rank | None]:
    """Gives the cards of a tidy line, and the rank after "as" if it names one."""
    cards, _, claim = line.rpartition(" as ")
    if not cards or claim not in _RANKS:
        return typed_cards(line, hand), None
    if len(claim) <= 2 and ACE_OF_SPADES in hand and _RANKS[claim] in map(rank_of, hand):
        spelt = f"as {rank_plural(_RANKS[claim]).lower()}"
        raise IllegalMove(f'"as" is also the ace of spades: type "{spelt}", or put the ace first.')
    return typed_cards(cards, hand), _RANKS[claim]


def typed_rank(text: str) -> Rank:
    if text.strip().lower() not in _RANKS:
        raise IllegalMove(f"{text[:20]!r} is not a rank: use A, 2 to 10, J, Q or K.")
    return _RANKS[text.strip().lower()]


def typed_cards(text: str, hand: Cards) -> Cards:
    """Finds the typed cards in my hand. Cards that I do not hold raise IllegalMove."""
    wanted = _wanted(text)
    if not wanted:
        raise IllegalMove("Type at least one card, like: 7 7 K")
    cards: list[Card] = [parse_card(RANK_LABELS[rank] + suit) for rank, suit in wanted if suit]
    left = list(without(hand, cards))
    for rank in (rank for rank, suit in wanted if not suit):
        card = next((card for card in left if rank_of(card) == rank), None)
        if card is None:
            held = sum(rank_of(card) == rank for card in hand)
            amount = f"only {held} of the" if held else "no"
            raise IllegalMove(f"You hold {amount} {rank_plural(rank)}.")
        left.remove(card)
        cards.append(card)
    return tuple(sorted(cards))


def _wanted(text: str) -> list[_Wanted]:
    """Gives a rank, and perhaps a suit, for each card in the text."""
    # "king of spades" becomes the one word "king/s".
    text = _OF_SUIT.sub(lambda suit: f"/{suit[1][0]}", text.lower().translate(_SUIT_SIGNS))
    words = [word for word in text.split() if word != "and"]
    wanted: list[_Wanted] = []
    while words:
        word = words.pop(0)
        # "a king" is one card, and "a k" is two.
        following = words[0].partition("/")[0] if words else ""
        singular = following.capitalize() in (*RANK_WORDS, "Joker")
        plural = following in (*_PLURALS, "jokers")
        count_fits = singular if _COUNTS.get(word) == 1 else plural
        if word in _COUNTS and count_fits:
            wanted += _word(words.pop(0)) * _COUNTS[word]
        else:
            wanted += _word(word)
    return wanted


def _word(word: str) -> list[_Wanted]:
    """Gives the cards in one word, which may run several together, as "77k" does."""
    name, _, suit = word.partition("/")
    if name in _RANKS and suit in ("", *"shdc"):
        return [(_RANKS[name], suit)]
    if word in _JOKERS:
        return [(WILD, "")]
    if _SHORT.sub("", word):
        raise IllegalMove(f"{word[:20]!r} is neither a card nor a command. Type help for both.")
    found = _SHORT.findall(word)
    return [(_RANKS[name], suit) if name else (WILD, colour) for name, suit, colour in found]
