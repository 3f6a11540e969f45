"""What plain mode says, and takes, between the end of one game and the next."""

from collections.abc import Iterator
from pathlib import Path

from p2pdoubt.api.ports import Problem, Services
from p2pdoubt.api.views import GameView, Result
from p2pdoubt.session.state import Results, State
from p2pdoubt.session.words import guide, outcome, retelling, story
from p2pdoubt.session.words.outcome import Score
from p2pdoubt.session.words.story import Highlight
from p2pdoubt.session.words.voice import counted, ordinal, voice_of
from p2pdoubt.terminal.plain.console import Console
from p2pdoubt.terminal.plain.help import RESULTS_HELP
from p2pdoubt.terminal.plain.news import News
from p2pdoubt.terminal.plain.replaying import TypedReplay


class TypedResults:
    def __init__(
        self, console: Console, news: News, services: Services, *, unattended: bool
    ) -> None:
        self._console = console
        self._news = news
        self._say = console.say
        self._services = services
        self._unattended = unattended
        self._story_told_of = 0  # a game's number
        self._replaying: TypedReplay | None = None

    def follow(self, state: State) -> None:
        view, results = state.view.game, state.results
        if view and view.result and results:
            self._announce(view, view.result, results, state)
        else:
            self._replaying = None
        self._news.tell("podium", *(state.podium.summary if state.podium else ()))

    def _announce(self, view: GameView, result: Result, results: Results, state: State) -> None:
        if self._news.is_new("ending", (view.number, result.ending)):
            self._say(f"Game over. {results.headline}")
            if results.places:
                self._say(*_scores(view, result))
            if state.view.is_lesson:
                self._say('Type "quit" to leave the lesson.')
            elif results.places and not self._unattended:
                self._say(RESULTS_HELP)
        # The story is too long to hear twice, so it waits for the hands that are about to open.
        waited = results.reel or state.closing or self._story_told_of == view.number
        if results.places and (waited or not results.closed_hands):
            if self._news.is_new("story", (view.number, not results.closed_hands)):
                self._story_told_of = view.number
                self._say(*_story(results))
            self._news.tell("closed hands", results.closed_hands)
        self._news.tell("record", f"The record is {view.record}" if view.record else "")

    def obey(self, line: str, state: State) -> bool:
        """Says whether the line was one of its own. Raises Problem."""
        view, results = state.view.game, state.results
        if not (view and view.result and results):
            return False
        plays = {str(number): told.play for number, told in enumerate(results.story, 1)}
        if self._replaying:
            if not self._replaying.obey(line):
                self._replaying = None
                self._say(RESULTS_HELP)
        elif line == "scores":
            self._say(*_scores(view, view.result))
        elif line == "story":
            self._say(*_story(results), results.closed_hands)
        elif line == "reel":
            told = story.highlights(outcome.public(view.result), view.game, voice_of(view))
            self._say(*[_shot(view, each) for each in story.reel(told)] or [guide.NO_REEL])
        elif line == "replay" or line in plays:
            self._replay(view.record, view.result, plays.get(line))
        else:
            return False
        return True

    def _replay(self, record: str | None, result: Result, at_play: int | None) -> None:
        if record is None:
            raise Problem(guide.NO_RECORD)
        self._say(f"{guide.CHECKING}.")
        replay = retelling.with_my_cards(self._services.replay(Path(record)), result)
        self._replaying = TypedReplay(self._console, replay, at_play)


def _scores(view: GameView, result: Result) -> Iterator[str]:
    wins, voice = outcome.tally(view), voice_of(view)
    for place, seat in enumerate(result.places, 1):
        facts = f"{outcome.standing(view.game, seat)}, {counted(wins[seat], 'win')} so far"
        deeds = _deeds(outcome.score(result, seat))
        yield f"{ordinal(place)}: {voice.name(seat)}, {facts}. {deeds}"


def _deeds(score: Score) -> str:
    lies = counted(score.lies, "known lie" if score.unseen else "lie")
    told = f"{counted(score.plays, 'play')}, {lies}, {score.caught} caught"
    return f"{told}; {counted(score.doubts, 'doubt')}, {score.right_doubts} right."


def _story(results: Results) -> Iterator[str]:
    yield f"{results.story_title}."
    for number, told in enumerate(results.story, 1):
        yield f"Moment {number}. {told.title}: {told.sentence}"


def _shot(view: GameView, highlight: Highlight) -> str:
    voice, play = voice_of(view), highlight.play
    verdict = "LIE!" if outcome.false_cards(play) else "TRUE!"
    turned = f"The cards: {voice.cards(play.cards or ())}. {verdict}"
    return (
        f"{highlight.title}. {story.claimed(play, voice)}. {turned} {story.aftermath(play, voice)}"
    )
