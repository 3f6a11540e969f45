"""Steps through a checked record by typed lines."""

from p2pdoubt.api.views import Replay
from p2pdoubt.session.words import spoken, story
from p2pdoubt.session.words.retelling import Retelling
from p2pdoubt.terminal.plain.console import Console
from p2pdoubt.terminal.plain.typed import QUIT, tidy

_HELP = (
    "Enter steps forward, and all plays to the end. "
    "Or type back, hands, a step's number, story, or quit."
)


class TypedReplay:
    """A replay in progress, which remembers how many steps it has told."""

    def __init__(self, console: Console, replay: Replay, at_play: int | None = None) -> None:
        self._say = console.say
        game = Retelling(replay)
        self._game = game
        self._voice = game.voice
        self._told = 0
        self._say(
            f"Replay of game {replay.number} at {replay.table}. {game.checked}",
            spoken.roster(replay.players, replay.rules.teams, self._voice),
            _HELP,
        )
        if at_play and game.steps:
            self._tell(game.step_of(at_play) + 1)

    def obey(self, line: str) -> bool:
        """Acts on a typed line, and says whether the replay goes on."""
        count = len(self._game.steps)
        if line in ("q", *QUIT):
            return False
        if line in ("all", "play") or (not line and self._told == count):
            self.finish()
            return False
        if not line:
            self._tell(self._told + 1)
        elif line in ("b", "back") and count:
            self._tell(max(self._told - 1, 1))
        elif line in map(str, range(1, count + 1)):
            self._tell(int(line))
        elif line == "hands" and count:
            self._tell_hands()
        elif line == "story":
            self._tell_story()
        else:
            self._say(f"There are {count} steps. {_HELP}")
        return True

    def finish(self) -> None:
        while self._told < len(self._game.steps):
            self._tell(self._told + 1)
        self._say(self._game.closing_line(self._voice).text)
        self._tell_story()

    def _tell(self, step: int) -> None:
        self._told = step
        lines = self._game.lines(step - 1, self._voice)
        self._say(f"{step}. {' '.join(line.text for line in lines)}")

    def _tell_hands(self) -> None:
        hands = self._game.steps[max(self._told - 1, 0)].hands
        cards = {seat: self._voice.cards(hand) or "no cards" for seat, hand in hands.items()}
        names = enumerate(self._voice.names)
        self._say(*(f"{name}: {cards.get(seat, 'not opened')}" for seat, name in names))

    def _tell_story(self) -> None:
        self._say(f"The story of {story.totals(self._game.replay.result)}.")
        for told in self._game.highlights:
            step = self._game.step_of(told.play.play) + 1
            self._say(f"{told.title}: {told.sentence} Step {step}.")


def step_through(console: Console, replay: Replay) -> bool:
    """Runs a replay, and says whether more may be typed. If the input ends, it tells the rest."""
    typed_replay = TypedReplay(console, replay)
    while (line := console.ask("")) is not None:
        if not typed_replay.obey(tidy(line)):
            return True
    if console.ended:
        typed_replay.finish()
    return False
