"""The `p2pdoubt` command. Each part is imported only by the command that needs it."""

import contextlib
import errno
import io
import logging
import os
import sys
import time
from argparse import Namespace
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from p2pdoubt.app import arguments

if TYPE_CHECKING:
    from p2pdoubt.api.ports import Opener
    from p2pdoubt.app.services import RealServices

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
    problem = _run(args)
    if problem:
        print(f"p2pdoubt: {problem}", file=sys.stderr)
    return 1 if problem else 0


def _run(args: Namespace) -> str | None:
    from p2pdoubt.api.ports import Problem, report_fault

    services, keep_seat = None, True
    try:
        if sys.stdout is None:
            raise Problem("The output is closed: run it in a terminal, or send it to a file.")
        _quiet_logging()
        services = _services(args)
        return _COMMANDS.get(args.command, _play)(args, services)
    except Problem as problem:
        return str(problem)
    except KeyboardInterrupt:
        keep_seat = False
        return "Stopped by Ctrl-C."
    except Exception as error:
        if isinstance(error, OSError) and error.errno in _OUTPUT_FAILURES and not error.filename:
            # Or Python would complain again as it flushes on the way out.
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


def _services(args: Namespace) -> "RealServices":
    from platformdirs import user_data_path

    from p2pdoubt.app.services import DEFAULT_PACE_S, Options, RealServices

    home = args.home or os.environ.get("P2PDOUBT_HOME") or user_data_path("p2pdoubt", False)
    options = Options(
        Path(os.path.abspath(os.path.expanduser(home))),
        args.name,
        args.interface,
        args.auto,
        DEFAULT_PACE_S if args.pace is None else args.pace,
        args.drop_after,
        attended=not args.json,
    )
    return RealServices(options)


def _play(args: Namespace, services: "RealServices") -> str | None:
    if services.warning:
        print(f"p2pdoubt: {services.warning}", file=sys.stderr)
    unattended = args.auto is not None
    if args.json:
        from p2pdoubt.programs import json_player

        # Not sys.stdin itself: Python cannot shut down while a thread is reading that.
        with open(
            os.devnull if sys.stdin is None else sys.stdin.fileno(),
            "rb",
            0,
            closefd=sys.stdin is None,
        ) as source:
            return json_player.run(
                _opener(args, services, False), source, sys.stdout.buffer, unattended=unattended
            )
    full_screen = _wants_screen(args)
    opener = _opener(args, services, full_screen) if args.command else None
    offline = args.command == "solo"
    if full_screen:
        from p2pdoubt.ui import screen

        return screen.run(services, opener, unattended=unattended, offline=offline)
    from p2pdoubt.ui import plain

    return plain.run(services, opener, unattended=unattended, offline=offline)


def _wants_screen(args: Namespace) -> bool:
    from p2pdoubt.ui.terminal import has_screen

    return not args.plain and has_screen()


def _opener(args: Namespace, services: "RealServices", full_screen: bool) -> "Opener":
    from p2pdoubt.api.ports import TableOptions

    if args.command == "host":
        # Only a host who will see the lobby, and gave no rule, starts from the last choice.
        remembered = full_screen and not (args.rules_given or args.seats or args.auto)
        rules = None if remembered else args.house_rules
        table = TableOptions(
            args.table, rules, args.seats, args.bots, args.level, args.port, args.private
        )
        return lambda listener: services.host(table, listener)
    if args.command == "solo":
        table = TableOptions(rules=args.house_rules, bots=args.bots, level=args.level)
        return lambda listener: services.solo(table, listener)
    if args.command == "join":
        return lambda listener: services.join(args.target, listener)
    if args.command == "watch":
        return lambda listener: services.watch(args.target, listener)
    return services.resume


def _say(args: Namespace, line: dict[str, Any], text: str) -> None:
    if args.json:
        from p2pdoubt.programs.json_player import write_line

        write_line(sys.stdout.buffer, line)
    else:
        print(text, flush=True)


def _tables(args: Namespace, services: "RealServices") -> None:
    services.start_listing()
    seen, stop_at = set(), time.monotonic() + args.wait
    while time.monotonic() < stop_at:
        time.sleep(0.02)
        for table in (table for table in services.tables() if table.ident not in seen):
            seen.add(table.ident)
            notes = [f"{table.players} at the table", *["playing"] * table.started]
            about = table.problem or ", ".join(notes + ["private"] * table.private)
            line = {"event": "table", "name": table.name, "address": table.address}
            line_more = {
                "players": table.players,
                "started": table.started,
                "private": table.private,
            }
            problem = {"problem": table.problem} if table.problem else {}
            _say(args, {**line, **line_more, **problem}, f"{table.name}  {table.address}  {about}")
    if not seen and not args.json:
        print("No tables nearby.", *services.hints(), sep="\n")


def _verify(args: Namespace, services: "RealServices") -> str | None:
    from p2pdoubt.app import verdict

    found = verdict.of_replay(services.replay(Path(args.file)))
    _say(args, {"event": "verified", **vars(found)}, verdict.describe(found))
    return verdict.shortfall(found)


def _replay(args: Namespace, services: "RealServices") -> None:
    replay = services.replay(Path(args.file))
    if args.json:
        from p2pdoubt.programs import json_player

        for line in json_player.replay_lines(replay, args.file):
            json_player.write_line(sys.stdout.buffer, line)
    elif _wants_screen(args):
        from p2pdoubt.ui import screen

        screen.replay(replay, theme=services.preferences.theme)
    else:
        from p2pdoubt.ui import plain

        plain.replay(replay)


def _doctor(args: Namespace, services: "RealServices") -> str | None:
    from p2pdoubt.app import doctor

    failed = []
    for check in doctor.examine(services, args.interface):
        _say(args, {"event": "check", **vars(check)}, check.text)
        failed += [check.name] * (not check.ok)
    return f"Trouble with: {', '.join(failed)}. The cures are above." if failed else None


def _arena(args: Namespace, services: "RealServices") -> None:
    from p2pdoubt.programs.arena import run_arena

    report = run_arena(args.players, args.games, args.house_rules, args.seed)
    _say(args, report.line(), report.text())


_COMMANDS: dict[str, Callable[[Namespace, "RealServices"], str | None]] = {
    "tables": _tables,
    "verify": _verify,
    "replay": _replay,
    "doctor": _doctor,
    "arena": _arena,
}
