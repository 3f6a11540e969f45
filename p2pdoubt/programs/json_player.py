"""`--json`: one game as JSON lines, events on standard output and commands on standard input."""

import contextlib
import io
import queue
import threading
from dataclasses import dataclass
from typing import BinaryIO

from p2pdoubt.api.commands import Leave
from p2pdoubt.api.events import Closed, Ended, Update
from p2pdoubt.api.ports import Opener, Table
from p2pdoubt.programs import lines
from p2pdoubt.programs.lines import Line, write_line
from p2pdoubt.programs.table_lines import EventLines, end_lines, parse_command
from p2pdoubt.rules.cards import IllegalMove

_MOST_UNANSWERED = 64


@dataclass(frozen=True)
class _Input:
    line: bytes | None  # None at the end


def run(opener: Opener, source: io.RawIOBase, output: BinaryIO, *, unattended: bool) -> str | None:
    """Plays one game. Returns the problem, if it failed."""
    inbox: queue.SimpleQueue[Update | _Input] = queue.SimpleQueue()
    room = threading.Semaphore(_MOST_UNANSWERED)
    table = opener(inbox.put)
    event_lines = EventLines()
    reader = threading.Thread(target=_read, args=(source, inbox, room), daemon=True)
    while True:
        try:
            # With a timeout, so that Ctrl-C is seen on Windows too.
            item = inbox.get(timeout=1)
        except queue.Empty:
            continue
        if isinstance(item, _Input):
            room.release()
            if refusal := _obey(item.line, table, unattended):
                write_line(output, refusal)
            continue
        if isinstance(item.event, Ended):
            table.send(Leave())
        for line in event_lines.of(item):
            write_line(output, line)
        if isinstance(item.event, Closed):
            game = item.view.game
            for line in end_lines(game.result, game.record) if game else ():
                write_line(output, line)
            return item.event.problem
        # Not sooner, or an empty input would pass a table that was never found off as left.
        if reader.ident is None:
            reader.start()


def _read(
    source: io.RawIOBase, inbox: queue.SimpleQueue[Update | _Input], room: threading.Semaphore
) -> None:
    with contextlib.suppress(OSError, ValueError):  # input that cannot be read has ended
        # A buffer of this thread's own: closing one waits for whoever is reading it.
        for line in lines.read_lines(io.BufferedReader(source)):
            room.acquire()
            inbox.put(_Input(line))
    inbox.put(_Input(None))


def _obey(line: bytes | None, table: Table, unattended: bool) -> Line | None:
    try:
        if line is None and not unattended:
            table.send(Leave())
        elif line and not lines.is_blank(line):
            table.send(parse_command(line))
    except IllegalMove as refusal:
        return lines.error_line(str(refusal))
    return None
