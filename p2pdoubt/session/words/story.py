"""The story of a finished game: the plays that are worth talking about.

Each laptop knows different cards, so nothing is called the most or the best until every hand is
open. Then all of them tell the same story.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from p2pdoubt.api.views import PlayFact, Result
from p2pdoubt.rules.cards import is_joker
from p2pdoubt.rules.game import Game
from p2pdoubt.session.words.outcome import all_opened, false_cards
from p2pdoubt.session.words.voice import Voice, claim, counted


class Highlight(NamedTuple):
    """One play that is worth talking about, and what is said of it."""

    title: str
    sentence: str
    play: PlayFact  # its moment in the replay
    in_reel: bool = True


def highlights(result: Result, game: Game, voice: Voice) -> list[Highlight]:
    return [
        *_lies(result, voice),
        *_bluff(result, voice),
        *_doubts(result, voice),
        *_finish(result, game, voice),
    ]


def totals(result: Result) -> str:
    doubts = sum(play.doubter is not None for play in result.plays)
    unseen = sum(play.cards is None for play in result.plays)
    cleared = sum(play.cleared > 0 for play in result.plays)
    facts = [counted(len(result.plays), "play"), counted(doubts, "doubt")]
    if unseen:
        facts.append(f"{unseen} still face down")
    if cleared:
        facts.append(f"{counted(cleared, 'pile')} cleared")
    return ", ".join(facts)


def reel(told: Sequence[Highlight]) -> list[Highlight]:
    """Gives the highlights that have cards to turn over, each play once, in the order played."""
    by_play = {each.play.play: each for each in told if each.in_reel and each.play.cards}
    return [by_play[number] for number in sorted(by_play)]


def claimed(play: PlayFact, voice: Voice) -> str:
    return f"{voice.name(play.seat)} claimed {claim(play.count, play.rank)}"


def aftermath(play: PlayFact, voice: Voice) -> str:
    if play.cleared:
        return f"Everyone passed, and {counted(play.cleared, 'card')} left the game."
    if play.doubter is None:
        return "Nobody doubted it."
    taken = f"took {counted(play.pile, 'card')}"
    if false_cards(play):
        return f"{voice.name(play.doubter)} doubted, and {voice.whom(play.seat)} {taken}."
    return f"{voice.name(play.doubter)} doubted, and {taken}."


def _lies(result: Result, voice: Voice) -> Iterator[Highlight]:
    lies = [play for play in result.plays if false_cards(play)]
    if not (lies and all_opened(result)):
        return
    told = Counter(play.seat for play in lies)
    most = max(told.values())
    liars = [seat for seat, count in told.items() if count == most]
    sentence = f"{voice.group(liars)}, with {most}{' each' if len(liars) > 1 else ''}."
    first = next(play for play in lies if play.seat in liars)
    yield Highlight("Most lies", sentence, first, in_reel=False)


def _bluff(result: Result, voice: Voice) -> Iterator[Highlight]:
    if bluffs := [play for play in result.plays if false_cards(play) and play.doubter is None]:
        bluff = max(bluffs, key=lambda play: (false_cards(play), play.play))
        title = "Biggest bluff" if all_opened(result) else "A bluff"
        yield Highlight(
            title,
            f"{voice.name(bluff.seat)} got away with {_cards_as_claimed(bluff, voice)}.",
            bluff,
        )


def _doubts(result: Result, voice: Voice) -> Iterator[Highlight]:
    """Tells of the right doubt and the wrong doubt that moved the most cards."""
    doubts = [(play.doubter, play) for play in result.plays if play.doubter is not None]
    doubts.sort(key=lambda doubt: -doubt[1].pile)
    right = [(doubter, play) for doubter, play in doubts if false_cards(play)]
    wrong = [(doubter, play) for doubter, play in doubts if not false_cards(play)]
    if right:
        doubter, play = right[0]
        caught = f"{voice.name(doubter)} caught {voice.whom(play.seat)} lying"
        title = "Best doubt" if all_opened(result) else "A good doubt"
        yield Highlight(title, f"{caught}, for a pile of {play.pile}.", play)
    if wrong:
        doubter, play = wrong[0]
        wronged = f"{voice.name(doubter)} doubted {voice.whom(play.seat)}"
        title = "Worst doubt" if all_opened(result) else "A bad doubt"
        joker = ", met a joker" if any(map(is_joker, play.cards or ())) else ""
        yield Highlight(title, f"{wronged}{joker} and took {counted(play.pile, 'card')}.", play)


def _finish(result: Result, game: Game, voice: Voice) -> Iterator[Highlight]:
    if not (result.winners and result.plays):
        return
    last = result.plays[-1]
    ends = []
    if winning := [play for play in result.plays if play.seat in game.out[:1]]:
        last = winning[-1]
        ends.append(f"{voice.name(last.seat)} went out on {_last_words(last, voice)}.")
    elif game.plays == game.rules.max_plays:
        ends.append(f"{voice.name(result.places[0])} held the fewest cards when the plays ran out.")
        hand_sizes = [game.counts[seat] for seat in game.active]
        if hand_sizes.count(min(hand_sizes)) > 1:
            ends.append("A tie goes to whoever is nearest on the dealer's left.")
    if game.resigned:
        ends.append(f"{voice.group(game.resigned)} resigned.")
    if ends:
        yield Highlight("The finish", " ".join(ends), last, in_reel=bool(winning))


def _last_words(play: PlayFact, voice: Voice) -> str:
    if false_cards(play):
        return f"a lie: {_cards_as_claimed(play, voice)}"
    said = claim(play.count, play.rank)
    return f"the truth: {said}" if play.cards else said


def _cards_as_claimed(play: PlayFact, voice: Voice) -> str:
    return f"{voice.cards(play.cards or ())} as {claim(play.count, play.rank)}"
