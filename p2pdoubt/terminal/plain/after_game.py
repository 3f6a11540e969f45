"""What plain mode says, and takes, between the end of one game and the next."""

from collections.abc import Callable, Iterator
from pathlib import Path

from p2pdoubt.api.commands import Command
from p2pdoubt.api.events import Update
from p2pdoubt.api.ports import Problem, Services
from p2pdoubt.api.views import GameView, LobbyView, Result, TableView
from p2pdoubt.session import opening
from p2pdoubt.session.words import guide, outcome, retelling, story, table_status
from p2pdoubt.session.words.evening import Evening
from p2pdoubt.session.words.outcome import Score
from p2pdoubt.session.words.story import Highlight
from p2pdoubt.session.words.voice import counted, ordinal, voice_of
from p2pdoubt.terminal.plain.console import Console
from p2pdoubt.terminal.plain.replaying import TypedReplay

HELP = (
    'Type "rematch", "open" to show your cards, "always" to show them after every game, '
    '"scores", "story", "reel", "replay", a number to replay that moment, or "quit".'
)


class TypedResults:
    def __init__(
        self,
        console: Console,
        services: Services,
        send: Callable[[Command], None],
        *,
        unattended: bool,
    ) -> None:
        self._console = console
        self._say = console.say
        self._services = services
        self._unattended = unattended
        self._opening = opening.Opening(services, send)
        self._evening = Evening()
        self._view: GameView | None = None
        self._lobby: LobbyView | None = None
        self._told: Result | None = None
        self._replaying: TypedReplay | None = None

    def follow(self, update: Update) -> None:
        """Is given every update of the stay, during the games too."""
        self._view, self._lobby = update.view.game, update.view.lobby
        self._evening.follow(update.view)
        self._opening.follow(update)
        view, told = self._view, self._told
        if not (view and view.result):
            self._told = self._replaying = None
        elif not update.past:
            self._told = view.result
            if told is None or told.ending is not view.result.ending:
                self._announce(view, view.result, update.view)
            elif told.opened != view.result.opened:
                self._announce_opening(view, view.result)

    def _announce(self, view: GameView, result: Result, table: TableView) -> None:
        self._say(f"Game over. {outcome.headline(result, view.game.rules.teams, voice_of(view))}")
        if table_status.goes_on_elsewhere(result):
            return
        self._say(*_scores(view, result, self._lobby))
        # In practice every hand is about to open, and the story is too long to hear twice.
        if outcome.all_opened(result) or not table.practice:
            self._say(*_story(view, result))
        if not (self._unattended or table.tip):
            undecided = opening.may_open(view) and not (self._opening.always or table.practice)
            self._say(HELP, opening.what_it_shows(view) * undecided)
        elif table.tip:
            self._say('Type "quit" to leave the lesson.')

    def _announce_opening(self, view: GameView, result: Result) -> None:
        if outcome.all_opened(result):
            self._say(*_story(view, result))
        else:
            self._say(outcome.openings(view, result, voice_of(view)))

    def obey(self, line: str) -> bool:
        """Says whether the line was one of its own. Raises Problem."""
        view = self._view
        if not (view and view.result):
            return False
        told = story.highlights(view.result, view.game, voice_of(view))
        plays = {str(number): each.play.play for number, each in enumerate(told, 1)}
        if self._replaying:
            if not self._replaying.obey(line):
                self._replaying = None
                self._say(HELP)
        elif line in ("o", "open"):
            self._say(self._opening.open())
        elif line in ("always", "always open", "open always", "never"):
            self._say(self._opening.set_always(line != "never"))
        elif line == "scores":
            self._say(*_scores(view, view.result, self._lobby))
        elif line == "story":
            self._say(*_story(view, view.result))
        elif line == "reel":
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

    def close(self) -> None:
        if self._evening.deserves_a_podium:
            self._say(*self._evening.sentences())


def _scores(view: GameView, result: Result, lobby: LobbyView | None) -> Iterator[str]:
    wins, voice = outcome.tally(view, lobby), voice_of(view)
    for place, seat in enumerate(result.places, 1):
        facts = f"{outcome.standing(view.game, seat)}, {counted(wins[seat], 'win')} so far"
        deeds = _deeds(outcome.score(result, seat))
        yield f"{ordinal(place)}: {voice.name(seat)}, {facts}. {deeds}"


def _deeds(score: Score) -> str:
    lies = counted(score.lies, "known lie" if score.unseen else "lie")
    told = f"{counted(score.plays, 'play')}, {lies}, {score.caught} caught"
    return f"{told}; {counted(score.doubts, 'doubt')}, {score.right_doubts} right."


def _story(view: GameView, result: Result) -> Iterator[str]:
    voice = voice_of(view)
    yield f"The story of {story.totals(result)}."
    for number, told in enumerate(story.highlights(result, view.game, voice), 1):
        yield f"Moment {number}. {told.title}: {told.sentence}"
    yield outcome.openings(view, result, voice)


def _shot(view: GameView, highlight: Highlight) -> str:
    voice, play = voice_of(view), highlight.play
    verdict = "LIE!" if outcome.false_cards(play) else "TRUE!"
    turned = f"The cards: {voice.cards(play.cards or ())}. {verdict}"
    return (
        f"{highlight.title}. {story.claimed(play, voice)}. {turned} {story.aftermath(play, voice)}"
    )
