"""A replay in sentences, with the cards that were opened."""

from p2pdoubt.api.views import Moment, Replay
from p2pdoubt.rules.cards import is_lie
from p2pdoubt.rules.events import DoubtRaised, LetGo, PickedUp, Played
from p2pdoubt.ui.words.narration import LogLine, narrate
from p2pdoubt.ui.words.story import headline
from p2pdoubt.ui.words.voice import Voice


def steps(replay: Replay) -> list[Moment]:
    """The moments worth stopping at."""
    brief = LetGo | DoubtRaised | PickedUp
    return [moment for moment in replay.moments if not isinstance(moment.event, brief)]


def retell(moment: Moment, voice: Voice) -> list[LogLine]:
    event = moment.event
    notes = list(narrate(event, moment.game, voice))
    if isinstance(event, Played) and event.cards:
        verdict, tone = ("a lie", "lie") if is_lie(event.cards, event.rank) else ("true", "")
        notes[0] = LogLine(f"{notes[0].text} Really {voice.cards(event.cards)}: {verdict}.", tone)
    return notes


def closing_note(replay: Replay, voice: Voice) -> LogLine:
    return LogLine(headline(replay.result, replay.rules.teams, voice), "loud")


def checked(replay: Replay) -> str:
    return f"All proofs checked. {len(replay.result.opened)} of {len(replay.players)} hands opened."
