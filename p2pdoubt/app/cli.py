"""The program's entry, which runs a command and turns any failure into one line and a status."""

import contextlib
import errno
import io
import logging
import os
import sys
from argparse import Namespace

from p2pdoubt.app import arguments
from p2pdoubt.terminal.abilities import catching_signals

__all__ = ["main"]

# Windows reports a closed pipe as EINVAL.
_OUTPUT_FAILURES = {
    errno.EPIPE: "was closed",
    errno.EINVAL: "was closed",
    errno.ENOSPC: "goes to a disk that is full",
}


def main(argv: list[str] | None = None) -> int:
    """Runs one command line and gives its exit status: 0 done, 1 failed, 2 wrong usage."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        args = arguments.parse(argv)
    except SystemExit as stop:
        return int(stop.code or 0)
    with catching_signals(("SIGINT",), _interrupt):
        problem = _run(args)
    if problem:
        print(f"p2pdoubt: {problem}", file=sys.stderr)
        return 1
    return 0


def _interrupt() -> None:
    raise KeyboardInterrupt


def _run(args: Namespace) -> str | None:
    """Runs the command, and gives the reason why it failed, if it did."""
    from p2pdoubt.api.ports import Problem, report_fault

    services = None
    keep_seat = True
    try:
        if sys.stdout is None:
            raise Problem("The output is closed: run it in a terminal, or send it to a file.")
        _quiet_logging()
        from p2pdoubt.app import playing, tools

        services = playing.services_for(args)
        run_command = tools.COMMANDS.get(args.command, playing.play)
        return run_command(args, services)
    except Problem as problem:
        return str(problem)
    except KeyboardInterrupt:
        # Ctrl-C gives up the seat only under --json, since the other front ends ask a person
        # before they quit. Even then, nobody quits on a phone's behalf.
        if args.json:
            keep_seat = services is not None and bool(services.phones.names)
        return "Stopped by Ctrl-C."
    except Exception as error:
        if isinstance(error, OSError) and error.errno in _OUTPUT_FAILURES and not error.filename:
            # The output is thrown away, or Python would complain again as it flushes on exit.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            cause = _OUTPUT_FAILURES[error.errno]
            return f"The output {cause}. If a game was on, `p2pdoubt resume` returns to it."
        return report_fault(error)
    finally:
        if services:
            with contextlib.suppress(KeyboardInterrupt):
                services.close(keep_seat=keep_seat)


def _quiet_logging() -> None:
    """Libraries log warnings and tracebacks, which must stay off the players' screens."""
    from p2pdoubt.api.ports import Problem

    path = os.environ.get("P2PDOUBT_LOG")
    try:
        handler = logging.FileHandler(path, encoding="utf-8") if path else logging.NullHandler()
    except OSError as error:
        raise Problem(
            f"Cannot write the log {path} ({error.strerror}): unset P2PDOUBT_LOG."
        ) from None
    logging.basicConfig(
        handlers=[handler], level=logging.INFO, format="%(asctime)s %(name)s %(message)s"
    )
    logging.captureWarnings(True)
    sys.unraisablehook = lambda fault: logging.warning("in a finaliser: %r", fault.exc_value)
