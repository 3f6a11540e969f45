"""Steps through a checked record by typed lines."""

from p2pdoubt.api.views import Replay
from p2pdoubt.ui.plain import reports
from p2pdoubt.ui.plain.console import Console
from p2pdoubt.ui.words import retelling
from p2pdoubt.ui.words.voice import Voice

_HELP = "Enter steps forward. Or type back, hands, all, a step's number, or quit."


class Stepper:
    def __init__(self, console: Console, replay: Replay) -> None:
        self._say = console.say
        self._replay = replay
        self._voice = Voice(tuple(person.name for person in replay.players), None)
        self._steps = retelling.steps(replay)
        self._told = 0
        self._say(
            f"Replay of game {replay.number} at {replay.table}. {retelling.checked(replay)}",
            reports.roster(replay.players, replay.rules.teams, self._voice),
            _HELP,
        )

    def obey(self, line: str) -> bool:
        """Says whether the replay goes on."""
        count = len(self._steps)
        if line in ("q", "quit", "exit"):
            return False
        if line == "all" or (not line and self._told == count):
            self.finish()
            return False
        if not line:
            self._tell(self._told + 1)
        elif line in ("b", "back") and count:
            self._tell(max(self._told - 1, 1))
        elif line in map(str, range(1, count + 1)):
            self._tell(int(line))
        elif line == "hands" and count:
            hands = self._steps[max(self._told - 1, 0)].hands
            for seat, name in enumerate(self._voice.names):
                self._say(
                    f"{name}: {self._voice.cards(hands[seat]) if seat in hands else 'not opened'}"
                )
        else:
            self._say(f"There are {count} steps. {_HELP}")
        return True

    def finish(self) -> None:
        while self._told < len(self._steps):
            self._tell(self._told + 1)
        self._say(retelling.closing_note(self._replay, self._voice).text)
        self._say(*reports.tale(self._replay.result, self._voice))

    def _tell(self, step: int) -> None:
        self._told = step
        notes = retelling.retell(self._steps[step - 1], self._voice)
        self._say(f"{step}. {' '.join(note.text for note in notes)}")


def step_through(console: Console, replay: Replay) -> bool:
    """Says whether more may be typed. When the input ends, the rest is told at once."""
    stepper = Stepper(console, replay)
    while (line := console.ask("")) is not None:
        if not stepper.obey(line.lower()):
            return True
    if console.ended:
        stepper.finish()
    return False
