"""What plain mode says, and takes, between the end of one game and the next."""

from collections.abc import Callable, Iterator

from p2pdoubt.api.views import Replay
from p2pdoubt.rules.cards import card_name
from p2pdoubt.session.game_state import Reveal
from p2pdoubt.session.lobby_state import Results
from p2pdoubt.session.state import State
from p2pdoubt.session.words import guide
from p2pdoubt.terminal.plain.console import Console
from p2pdoubt.terminal.plain.help import RESULTS_HELP
from p2pdoubt.terminal.plain.news import News
from p2pdoubt.terminal.plain.replaying import TypedReplay


class TypedResults:
    """Tells a finished game's results, and takes the lines that ask for more of them."""

    def __init__(
        self,
        console: Console,
        news: News,
        replay_loader: Callable[[], Callable[[], Replay]],
        *,
        unattended: bool,
    ) -> None:
        self._console = console
        self._news = news
        self._say = console.say
        self._replay_loader = replay_loader
        self._unattended = unattended
        self._replaying: TypedReplay | None = None

    def follow(self, state: State) -> None:
        if state.results:
            self._announce(state, state.results)
        else:
            self._replaying = None
        podium = state.podium.summary if state.podium else ()
        self._news.tell("podium", *podium)

    def _announce(self, state: State, results: Results) -> None:
        if self._news.is_new("ending", (state.game_number, results.headline)):
            self._say(f"Game over. {results.headline}")
            self._say(*(place.summary for place in results.places), results.checked)
            if state.is_lesson:
                self._say('Type "quit" to leave the lesson.')
            elif results.places and not self._unattended:
                self._say(RESULTS_HELP)
        if results.places and state.show is None:
            # The story is too long to hear again for each hand, so only the last one repeats it.
            if self._news.is_new("story", (state.game_number, not results.closed_hands)):
                self._say(*_story(results))
            if self._news.is_new("awards", state.game_number):
                self._say(*(f"{award.title}: {award.sentence}" for award in results.awards))
            self._news.tell("closed hands", results.closed_hands)
        self._news.tell("record", f"The record is {state.record}" if state.record else "")

    def obey(self, line: str, state: State) -> bool:
        """Says whether the line was about the results. A replay that fails raises Problem."""
        results = state.results
        if results is None:
            return False
        plays = {str(number): told.play for number, told in enumerate(results.story, 1)}
        if self._replaying:
            if not self._replaying.obey(line):
                self._replaying = None
                self._say(RESULTS_HELP)
        elif line == "scores":
            self._say(*(place.summary for place in results.places))
        elif line in ("story", "reel") and state.show:
            self._say("The hands are opening. The story follows in a moment.")
        elif line == "story":
            self._say(*_story(results), results.closed_hands)
        elif line == "reel":
            shots = [_shot(shot) for shot in results.reel]
            if shots:
                self._say(*shots)
            else:
                self._say(guide.NO_REEL)
        elif line == "replay" or line in plays:
            load = self._replay_loader()
            self._say(f"{guide.CHECKING}.")
            self._replaying = TypedReplay(self._console, load(), plays.get(line))
        else:
            return False
        return True


def _story(results: Results) -> Iterator[str]:
    yield f"{results.story_title}."
    for number, told in enumerate(results.story, 1):
        yield f"Moment {number}. {told.title}: {told.sentence}"


def _shot(shot: Reveal) -> str:
    cards = " ".join(card_name(face.card) for face in shot.cards if face)
    verdict = "LIE!" if shot.lied else "TRUE!"
    return f"{shot.title}. {shot.brief}. The cards: {cards}. {verdict} {shot.outcome}"
