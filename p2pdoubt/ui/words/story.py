"""A finished game, told: who won, the places, and what is worth talking about."""

import time
from collections import Counter
from collections.abc import Iterator, Sequence

from p2pdoubt.api.ports import PastGame
from p2pdoubt.api.views import Ending, GameView, LobbyView, PlayFact, Result
from p2pdoubt.rules.cards import rank_of
from p2pdoubt.rules.game import Game
from p2pdoubt.ui.words.voice import Voice, claim, counted, team_name


def headline(result: Result, teams: int | None, voice: Voice) -> str:
    if result.ending is Ending.CHEAT and result.cheat is not None:
        return f"Cheating, and proven: {voice.whom(result.cheat)} {result.reason}."
    if result.ending is Ending.REMOVED:
        return "The table went on without you."
    abandoned = result.ending is Ending.ABANDONED
    if not result.winners:
        why = "abandoned: only one player was left" if abandoned else "not finished"
        return f"The game was {why}."
    rest = " Too few stayed to play for the other places." * abandoned
    if teams:
        return f"{team_name(result.winners[0], teams)} wins: {voice.all_of(result.winners)}!{rest}"
    return f"{voice.does(result.winners[0], 'win')}!{rest}"


def openers(result: Result, voice: Voice) -> str:
    """Names whichever are fewer: those who have opened their cards, or those who have not."""
    secret = [seat for seat in result.places if seat not in result.opened]
    if len(secret) >= len(result.opened):
        return f"{voice.all_of(result.opened)}."
    return f"everyone but {voice.all_of(secret)}." if secret else "everyone."


def standing(game: Game, seat: int) -> str:
    if seat in game.out:
        return "out"
    return "left" if seat in game.removed else counted(game.counts[seat], "card")


def tally(view: GameView, rematch: LobbyView | None) -> list[int]:
    """Games won at this table by each seat, this game included."""
    known = {person.name: person.wins for person in rematch.players} if rematch else {}
    winners = view.result.winners if view.result else ()
    return [
        known.get(person.name, person.wins + (seat in winners))
        for seat, person in enumerate(view.players)
    ]


def story(plays: Sequence[PlayFact], voice: Voice) -> Iterator[tuple[str, str]]:
    """Titles with a sentence each, from the cards that this player has seen."""
    lies = [play for play in plays if _false_cards(play)]
    if lies:
        told = Counter(play.seat for play in lies)
        most = max(told.values())
        liars = [seat for seat, count in told.items() if count == most]
        each = " each" if len(liars) > 1 else ""
        yield "Most lies", f"{voice.group(liars)}, with {most}{each}."
    elif any(play.cards is None for play in plays):
        yield "No lie is known", "the story grows as players open their cards."
    if bluffs := [play for play in lies if play.doubter is None]:
        bluff = max(bluffs, key=lambda play: (_false_cards(play), play.play))
        passed = f"{voice.cards(bluff.cards or ())} as {claim(bluff.count, bluff.rank)}"
        yield "Biggest bluff", f"{voice.name(bluff.seat)} got away with {passed}."
    doubts = [(play.doubter, play) for play in plays if play.doubter is not None and play.cards]
    doubts.sort(key=lambda doubt: -doubt[1].pile)
    for doubter, play in [doubt for doubt in doubts if doubt[1] in lies][:1]:
        caught = f"{voice.name(doubter)} caught {voice.whom(play.seat)}"
        yield "Best doubt", f"{caught} lying, for a pile of {play.pile}."
    for doubter, play in [doubt for doubt in doubts if doubt[1] not in lies][:1]:
        wronged = f"{voice.name(doubter)} doubted {voice.whom(play.seat)}"
        yield "Worst doubt", f"{wronged} and took {counted(play.pile, 'card')}."
    if plays:
        unseen = sum(play.cards is None for play in plays)
        secret = f", {unseen} still face down" if unseen else ""
        yield "In all", f"{counted(len(plays), 'play')}, {counted(len(doubts), 'doubt')}{secret}."


def _false_cards(play: PlayFact) -> int:
    return sum(rank_of(card) != play.rank for card in play.cards or ())


def past_game(game: PastGame) -> str:
    when = time.strftime("%Y-%m-%d %H:%M", time.localtime(game.ended_at))
    return f"{when}  {game.table}: {', '.join(game.players)}"
