"""One of a game's best moments, with its cards turning over."""

from dataclasses import replace

from p2pdoubt.session.game_state import Reveal
from p2pdoubt.session.now import Now
from p2pdoubt.session.scenes.cards import claimed, turned
from p2pdoubt.session.words import story
from p2pdoubt.session.words.outcome import false_cards
from p2pdoubt.session.words.story import Highlight
from p2pdoubt.session.words.voice import Voice

_FACE_DOWN_S = 1.3  # the time to read the claim, and to guess
_TURNING_S = 0.9
SHOT_S = 4.2


def shot(highlight: Highlight, begins_at: float, voice: Voice, now: Now) -> Reveal:
    """Gives one moment of the reel as it looks now: face down, turning, or with its outcome."""
    play = highlight.play
    cards = highlight.play.cards or ()
    turns_at = begins_at + _FACE_DOWN_S
    times = [turns_at + _TURNING_S * place / len(cards) for place in range(len(cards))]
    turning = Reveal(
        highlight.title,
        story.claimed(play, voice),
        claimed(play.play, play.seat, play.rank, play.count, voice),
        play.doubter,
        turned(cards, play.rank, times, now),
    )
    if now.is_before(turns_at + _TURNING_S):
        return turning
    return replace(turning, lied=false_cards(play) > 0, outcome=story.aftermath(play, voice))
