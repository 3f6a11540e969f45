"""One step of a laptop: work, journal, sync, send, tell. The simulator runs it too."""

from collections.abc import Callable, Sequence
from typing import Protocol

from p2pdoubt.api.events import Update
from p2pdoubt.bots.autopilot import Autopilots
from p2pdoubt.table.effects import JournalEntry, Notify, Report, Storage
from p2pdoubt.table.participant import Participant
from p2pdoubt.wire.codec import Send


class Surroundings(Protocol):
    def store(self, effects: Sequence[Storage]) -> str | None:
        """Returns once they are on the disk, with the path of any record that it wrote."""

    def send_frames(self, sends: Sequence[Send], report: Report) -> None: ...

    def show(self, update: Update) -> None: ...


class Stepper:
    def __init__(
        self,
        laptop: Participant,
        bots: Autopilots,
        outside: Surroundings,
        clock: Callable[[], float],
    ) -> None:
        self._laptop = laptop
        self._bots = bots
        self._outside = outside
        self._clock = clock

    def restore(self, journal: Sequence[JournalEntry]) -> None:
        self._laptop.restore(journal, self._clock(), self.flush)

    def step(self) -> float:
        """To be called after any input. Gives when the next step is due."""
        laptop, clock = self._laptop, self._clock
        self.flush()
        busy = laptop.work(clock())
        self.flush()
        # Only once all is told, or a quick bot would move before its turn was announced.
        if not busy and not laptop.closed and (due := self._bots.take(clock())):
            laptop.command(due[1], clock(), bot=due[0])
            busy = True
        return clock() if busy else min(laptop.deadline(clock()), self._bots.deadline)

    def flush(self) -> None:
        laptop, outside = self._laptop, self._outside
        effects = laptop.take(self._clock())
        # The disk comes first: a seat that forgot a message it had sent could contradict it.
        record = outside.store([effect for effect in effects if isinstance(effect, Storage)])
        outside.send_frames([e for e in effects if isinstance(e, Send)], laptop.report())
        if record and laptop.match:
            laptop.match.saved(record)
        tells = [effect for effect in effects if isinstance(effect, Notify)]
        for tell in tells:
            if tell.bot is None:
                outside.show(tell.update)
        # After the person, who need not wait while a bot thinks.
        for tell in tells:
            self._bots.hear(tell.update, tell.bot, laptop.role.bot_level, self._clock())
