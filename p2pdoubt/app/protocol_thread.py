"""The thread that steps the node, so that proofs and disks never hold up keys or heartbeats."""

import threading
from typing import Protocol

from p2pdoubt.api import clock

_LONGEST_SLEEP_S = 60.0


class Job(Protocol):
    """Something that is stepped whenever it is due. Each running node is one."""

    @property
    def due_at(self) -> float: ...

    def step(self) -> bool:
        """Does what is due, and says whether there will be more to do."""


class ProtocolThread:
    """The thread that steps each job when it is due, and sleeps until the next is, or a `wake`."""

    def __init__(self) -> None:
        self._jobs: list[Job] = []
        self._wake = threading.Event()
        self.wake = self._wake.set
        threading.Thread(target=self._run, name="protocol", daemon=True).start()

    def add(self, job: Job) -> None:
        self._jobs.append(job)
        self.wake()

    def _run(self) -> None:
        while True:
            self._wake.clear()
            for job in list(self._jobs):
                if job.due_at <= clock.now():
                    has_more = job.step()
                    if not has_more:
                        self._jobs.remove(job)
            now = clock.now()
            waits_s = [job.due_at - now for job in self._jobs]
            self._wake.wait(min([_LONGEST_SLEEP_S, *waits_s]))
