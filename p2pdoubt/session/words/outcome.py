"""How a game came out: who won, what each player did, and who has opened their cards."""

from dataclasses import replace
from typing import NamedTuple

from p2pdoubt.api.views import Ending, GameView, PlayFact, Result
from p2pdoubt.rules.cards import is_lie
from p2pdoubt.rules.game import Game
from p2pdoubt.session.words.voice import Voice, counted, team_name

_MOST_NAMED = 4


class Score(NamedTuple):
    """What one player did in one game, as far as I know."""

    plays: int
    unseen: int  # plays whose cards I do not know, so there may be more lies
    lies: int
    caught: int
    doubts: int
    right_doubts: int


def headline(result: Result, teams: int | None, voice: Voice) -> str:
    if result.ending is Ending.CHEAT and result.cheat is not None:
        return f"Cheating, and proven: {voice.whom(result.cheat)} {result.reason}."
    if result.ending is Ending.REMOVED:
        return "The table went on without you."
    abandoned = result.ending is Ending.ABANDONED
    if not result.winners:
        why = "abandoned: only one player was left" if abandoned else "not finished"
        return f"The game was {why}."
    rest = " Too few stayed to play for the other places." if abandoned else ""
    if teams:
        return f"{team_name(result.winners[0], teams)} wins: {voice.all_of(result.winners)}!{rest}"
    return f"{voice.does(result.winners[0], 'win')}!{rest}"


def standing(game: Game, seat: int) -> str:
    if seat in game.out:
        return "out"
    if seat in game.resigned:
        return "resigned"
    return "left" if seat in game.removed else counted(game.counts[seat], "card")


def tally(view: GameView) -> list[int]:
    """Gives each seat's wins in this match, this game included."""
    winners = view.result.winners if view.result else ()
    return [
        player.wins + 1 if seat in winners else player.wins
        for seat, player in enumerate(view.players)
    ]


def public(result: Result) -> Result:
    """Gives the result without the cards that only I know."""

    def seen(play: PlayFact) -> PlayFact:
        is_public = play.doubter is not None or play.seat in result.opened
        return play if is_public else replace(play, cards=None)

    return replace(result, plays=tuple(map(seen, result.plays)))


def false_cards(play: PlayFact) -> int:
    """Counts the cards of a play that were not what it claimed. Unknown cards count as true."""
    return sum(is_lie((card,), play.rank) for card in play.cards or ())


def score(result: Result, seat: int) -> Score:
    plays = [play for play in result.plays if play.seat == seat]
    lies = [play for play in plays if false_cards(play)]
    doubts = [play for play in result.plays if play.doubter == seat]
    return Score(
        plays=len(plays),
        unseen=sum(play.cards is None for play in plays),
        lies=len(lies),
        caught=sum(play.doubter is not None for play in lies),
        doubts=len(doubts),
        right_doubts=sum(false_cards(play) > 0 for play in doubts),
    )


def deeds(score: Score) -> str:
    lies = counted(score.lies, "known lie" if score.unseen else "lie")
    told = f"{counted(score.plays, 'play')}, {lies}, {score.caught} caught"
    return f"{told}; {counted(score.doubts, 'doubt')}, {score.right_doubts} right."


def checked(view: GameView, result: Result) -> str:
    """Says what the proofs have shown, and to whom."""
    laptops = len({player.run_by for player in view.players})
    if not view.words or result.ending not in (Ending.FINISHED, Ending.ABANDONED):
        return ""
    if laptops == 1:
        return "One laptop held every seat, so nothing had to be proven to another."
    shown = sum(play.count for play in result.plays if play.doubter is not None)
    proofs = (
        f"every shuffle, {counted(len(result.plays), 'play')} and {counted(shown, 'shown card')}"
    )
    return f"Proven between the laptops: {proofs}."


def all_opened(result: Result) -> bool:
    return len(result.opened) == len(result.places)


def closed_hands(view: GameView, result: Result, voice: Voice) -> str:
    """Says whose hands are closed. Bots open with their laptop, so people are named instead."""
    if result.may_play_on and result.ending in (Ending.FINISHED, Ending.ABANDONED):
        return f"Hands stay closed: {voice.all_of(result.may_play_on)} may still be playing."
    seats = sorted(seat for seat in result.places if seat not in result.opened)
    people = [seat for seat in seats if not view.players[seat].level]
    closed = people or seats
    if len(closed) > _MOST_NAMED:
        return f"{len(closed)} hands are closed."
    return f"Hands still closed: {voice.all_of(closed)}." if closed else ""
