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
    """A line from standard input, which shares a queue with the table's updates."""

    line: bytes | None  # None at the end of the input


def run(opener: Opener, source: io.RawIOBase, output: BinaryIO, *, unattended: bool) -> str | None:
    """Plays one game. Returns the problem, if it failed."""
    inbox: queue.SimpleQueue[Update | _Input] = queue.SimpleQueue()
    room = threading.Semaphore(_MOST_UNANSWERED)
    table = opener(inbox.put)
    event_lines = EventLines()
    reader = threading.Thread(target=_read, args=(source, inbox, room), daemon=True)
    while True:
        try:
            # The timeout lets Ctrl-C be seen on Windows too.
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
            if game := item.view.game:
                for line in end_lines(game.result, game.record):
                    write_line(output, line)
            return item.event.problem
        # Reading starts only once the table has answered. Otherwise an empty input would leave at
        # once, and hide that the table was never found.
        if reader.ident is None:
            reader.start()


def _read(
    source: io.RawIOBase, inbox: queue.SimpleQueue[Update | _Input], room: threading.Semaphore
) -> None:
    with contextlib.suppress(OSError, ValueError):  # Input that cannot be read has ended.
        # This thread has its own buffer, since closing a buffer waits for whoever is reading it.
        for line in lines.read_lines(io.BufferedReader(source)):
            room.acquire()
            inbox.put(_Input(line))
    inbox.put(_Input(None))


def _obey(line: bytes | None, table: Table, unattended: bool) -> Line | None:
    """Sends the line's command to the table. Gives an error line if it is no command."""
    try:
        if line is None and not unattended:
            table.send(Leave())
        elif line and not lines.is_blank(line):
            table.send(parse_command(line))
    except IllegalMove as refusal:
        return lines.error_line(str(refusal))
    return None
