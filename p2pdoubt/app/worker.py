"""The thread that steps the node, so that proofs and disks never hold up keys or heartbeats."""

import threading
from typing import Protocol

from p2pdoubt.api import clock

_LONGEST_SLEEP_S = 60.0


class Job(Protocol):
    @property
    def due_at(self) -> float: ...

    def step(self) -> bool:
        """Says whether there will be more to do."""


class Worker:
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
                if job.due_at <= clock.now() and not job.step():
                    self._jobs.remove(job)
            now = clock.now()
            self._wake.wait(min([_LONGEST_SLEEP_S, *(job.due_at - now for job in self._jobs)]))
