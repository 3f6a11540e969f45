"""A replay as steps, each told in sentences, with the cards that are known."""

from collections.abc import Iterable
from dataclasses import replace

from p2pdoubt.api.views import GameView, Moment, Replay, Result, Stage
from p2pdoubt.rules.cards import is_lie
from p2pdoubt.rules.events import Doubted, DoubtRaised, LetGo, PickedUp, Played
from p2pdoubt.rules.game import Phase
from p2pdoubt.session.words import story
from p2pdoubt.session.words.narration import LogLine, narrate
from p2pdoubt.session.words.outcome import headline
from p2pdoubt.session.words.voice import Voice


class Retelling:
    """A replay cut into the steps that a reader moves through, which count from 0."""

    def __init__(self, replay: Replay) -> None:
        self.replay = replay
        self._moments = _by_step(replay.moments)
        # A step has the event of its first moment, and the table as its last moment leaves it.
        self.steps = [replace(step[-1], event=step[0].event) for step in self._moments]
        self.voice = Voice(tuple(player.name for player in replay.players), None)
        self.highlights = (
            story.highlights(replay.result, self.steps[-1].game, self.voice) if self.steps else []
        )

    @property
    def checked(self) -> str:
        opened = self.replay.result.opened
        players = self.replay.players
        return f"All proofs checked. {len(opened)} of {len(players)} hands opened."

    @property
    def doubts(self) -> list[int]:
        """The steps that are doubts."""
        return [step for step, at in enumerate(self.steps) if isinstance(at.event, Doubted)]

    def step_of(self, play: int) -> int:
        return next((step for step, at in enumerate(self.steps) if at.game.plays == play), 0)

    def view(self, step: int) -> GameView:
        replay = self.replay
        game = self.steps[step].game
        stage = Stage.LEAD if game.phase is Phase.LEAD else Stage.PLAY
        return GameView(
            replay.table, replay.number, replay.players, None, game, stage=stage, progress=1.0
        )

    def lines(self, step: int, voice: Voice) -> list[LogLine]:
        event = self.steps[step].event
        lines = [line for at in self._moments[step] for line in narrate(at.event, at.game, voice)]
        if isinstance(event, Played) and event.cards:
            verdict, tone = ("a lie", "lie") if is_lie(event.cards, event.rank) else ("true", "")
            really = f"Really {voice.cards(event.cards)}: {verdict}."
            lines[0] = LogLine(f"{lines[0].text} {really}", tone)
        if step == 0:
            lines.append(LogLine(self.replay.rules.differences(len(self.replay.players))))
        return lines

    def closing_line(self, voice: Voice) -> LogLine:
        return LogLine(headline(self.replay.result, self.replay.rules.teams, voice), "loud")


def _by_step(moments: Iterable[Moment]) -> list[list[Moment]]:
    """Groups the moments. A doubt and its pick-up are one step, unless something came between."""
    steps: list[list[Moment]] = []
    for moment in moments:
        if isinstance(moment.event, PickedUp) and isinstance(steps[-1][-1].event, Doubted):
            steps[-1].append(moment)
        elif not isinstance(moment.event, LetGo | DoubtRaised):
            steps.append([moment])
    return steps


def with_my_cards(replay: Replay, mine: Result) -> Replay:
    """Fills in the cards that a record lacks since I have not opened, from my own result."""
    cards = {fact.play: fact.cards for fact in mine.plays}

    def filled(moment: Moment) -> Moment:
        event = moment.event
        if isinstance(event, Played) and not event.cards:
            return replace(moment, event=replace(event, cards=cards.get(event.play)))
        return moment

    moments = tuple(map(filled, replay.moments))
    return replace(replay, moments=moments, result=replace(replay.result, plays=mine.plays))
