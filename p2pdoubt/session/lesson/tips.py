"""What the learner is told: what has just happened, and what to do next."""

from collections.abc import Sequence

from p2pdoubt.api.views import GameView, PlayFact
from p2pdoubt.rules.cards import SUITS, Cards, Rank, rank_of, rank_plural
from p2pdoubt.rules.moves import Doubt, Move, Pass, Play, SeatView
from p2pdoubt.session.lesson.script import ME, Learned
from p2pdoubt.session.words.guide import AIM
from p2pdoubt.session.words.outcome import false_cards
from p2pdoubt.session.words.voice import Voice, claim, voice_of

_NEXT = "Now practise against bots, or join your friends."


def tip(view: GameView, plays: Sequence[PlayFact]) -> tuple[str, Move | None]:
    """Gives the tip for this view, and the move that it asks for.

    What has happened is told with the next choice, since only that stays until it has been read.
    """
    game = view.game
    me = SeatView(ME, view.game, view.hand)
    if view.result:
        cheer = "You won! " if ME in view.result.winners else ""
        return f"{cheer}That is the whole game. {_NEXT}", None
    learned = Learned.from_plays(plays)
    if view.may_doubt:
        settled = plays[:-1]
        advice, move = _on_doubting(me, plays[-1], learned)
    elif view.my_turn and game.rank is not None:
        settled = plays
        advice, move = _on_playing(me, game.rank, learned)
    elif game.doubter == ME:
        return "Now the cards are turned over.", None
    elif plays:
        return "Watch what the bots do.", None
    else:
        return "Welcome to the lesson.", None
    news = _news(settled[-1], voice_of(view)) if settled else AIM
    return f"{news} {advice}".strip(), move


def _news(play: PlayFact, voice: Voice) -> str:
    lied = false_cards(play) > 0
    if play.doubter is None:
        return "Nobody doubted, so your lie stands!" if play.seat == ME and lied else ""
    if not lied:
        return f"{voice.name(play.doubter)} doubted the truth, and so took the pile."
    if play.seat == ME:
        return "You were caught! A liar takes the pile."
    return f"You caught {voice.name(play.seat)}! A liar takes the pile."


def _on_playing(me: SeatView, rank: Rank, learned: Learned) -> tuple[str, Move]:
    due = f"{rank_plural(rank)} are due"
    if true := me.holding(rank):
        goal = "Go out on the truth" if true == me.hand else "Tell the truth"
        return f"{due}. {goal}: play {_named(true)}.", Play(true)
    if not learned.was_caught:
        lie = me.hand[:1]
        return f"{due}. You have none, so you have to lie: play {_named(lie)}.", Play(lie)
    spare = me.holding(rank_of(me.hand[0]))
    return f"{due}, and you have none. Lie boldly: play {_named(spare)}.", Play(spare)


def _on_doubting(me: SeatView, play: PlayFact, learned: Learned) -> tuple[str, Move]:
    held = len(me.holding(play.rank))
    said = claim(play.count, play.rank)
    doubt = Doubt(play.play)
    let_go = Pass(play.play)
    if held + play.count > len(SUITS):
        count = f"A deck has four {rank_plural(play.rank)}, and you hold {held}."
        return f"{count} So {said} must be a lie: doubt it!", doubt
    if me.game.counts[play.seat] == 0:
        return "Those are their last cards, so you have nothing to lose: doubt it!", doubt
    if learned.caught_a_liar:
        return f"Your hand says nothing against {said}, and a wrong doubt costs. Let it go.", let_go
    return f"The rank goes up each turn. You cannot tell if {said} is true, so let it go.", let_go


def _named(cards: Cards) -> str:
    return claim(len(cards), rank_of(cards[0]))
