"""The commands that sit at no table. Each imports only what it needs."""

import io
import sys
import time
from argparse import Namespace
from collections.abc import Callable, Iterator
from dataclasses import asdict
from pathlib import Path

from p2pdoubt.api.league import League
from p2pdoubt.api.ports import Listing
from p2pdoubt.app import verdict
from p2pdoubt.app.arguments import wants_screen
from p2pdoubt.app.playing import warn
from p2pdoubt.app.services import RealServices
from p2pdoubt.programs.lines import Line, write_line


def _say(args: Namespace, line: Line, text: str) -> None:
    """Prints the JSON line under `--json`, and otherwise the text."""
    if args.json:
        write_line(sys.stdout.buffer, line)
    else:
        print(text, flush=True)


def _tables(args: Namespace, services: RealServices) -> None:
    services.start_listing()
    seen = set()
    stop_at = time.monotonic() + args.wait
    while time.monotonic() < stop_at:
        time.sleep(0.02)
        for table in services.tables():
            if table.ident not in seen:
                seen.add(table.ident)
                _say(args, _table_line(table), _table_text(table))
    if not seen and not args.json:
        print("No tables nearby.", *services.hints(), sep="\n")


def _table_line(table: Listing) -> Line:
    fields = ["name", "address", "players", "started", "private"]
    if table.problem:
        fields.append("problem")
    return {"event": "table"} | {field: getattr(table, field) for field in fields}


def _table_text(table: Listing) -> str:
    notes = [f"{table.players} at the table"]
    if table.started:
        notes.append("playing")
    if table.private:
        notes.append("private")
    return f"{table.name}  {table.address}  {table.problem or ', '.join(notes)}"


def _stats(args: Namespace, services: RealServices) -> None:
    from p2pdoubt.session.words import league as words

    def show_progress(done: int, total: int) -> None:
        if not sys.stderr.isatty():
            return
        if not args.plain:
            print(words.checking(done, total), end="\r", file=sys.stderr)
        elif done == 0:  # Plain mode cannot rewrite a line, so it tells only of the start.
            print(words.checking(done, total), file=sys.stderr)

    warn(*services.warnings)
    league = services.league(show_progress)
    if sys.stderr.isatty() and not args.plain:
        print(" " * 60, end="\r", file=sys.stderr)  # This wipes out the line of progress.
    if args.json:
        warn(*league.skipped)
        for line in _league_lines(league):
            write_line(sys.stdout.buffer, line)
    else:
        lines = words.league_sentences(league) if args.plain else words.league_lines(league)
        print(*lines, sep="\n")


def _league_lines(league: League) -> Iterator[Line]:
    yield from ({"event": "player", **asdict(standing)} for standing in league.friends)
    yield from ({"event": "practice", **asdict(standing)} for standing in league.practice)
    if league.nemesis:
        yield {"event": "nemesis", **asdict(league.nemesis)}


def _verify(args: Namespace, services: RealServices) -> str | None:
    found = verdict.of_replay(services.replay(Path(args.file)))
    _say(args, {"event": "verified", **vars(found)}, verdict.describe(found))
    return verdict.why_unfinished(found)


def _replay(args: Namespace, services: RealServices) -> None:
    replay = services.replay(Path(args.file))
    if args.json:
        from p2pdoubt.programs.table_lines import replay_lines

        for line in replay_lines(replay, args.file):
            write_line(sys.stdout.buffer, line)
    elif wants_screen(args):
        from p2pdoubt.terminal import screen

        screen.replay(replay, theme=services.preferences.theme)
    else:
        from p2pdoubt.terminal import plain

        plain.replay(replay)


def _doctor(args: Namespace, services: RealServices) -> str | None:
    from p2pdoubt.app import doctor

    failed = []
    for check in doctor.examine(services, args.interface, args.web_port):
        _say(args, {"event": "check", **vars(check)}, check.text)
        if not check.ok:
            failed.append(check.name)
    return f"Trouble with: {', '.join(failed)}. The cures are above." if failed else None


def _arena(args: Namespace, services: RealServices) -> None:
    from p2pdoubt.programs.arena import run_arena

    report = run_arena(args.players, args.games, args.house_rules, args.seed)
    _say(args, report.line(), report.text())


def _bot(args: Namespace, services: RealServices) -> None:
    from p2pdoubt.programs import engine

    source = sys.stdin.buffer if sys.stdin else io.BytesIO()
    engine.run(args.level, args.seed, source, sys.stdout.buffer, warn)


# Each command gives the reason why it failed, or None if it did not.
COMMANDS: dict[str, Callable[[Namespace, RealServices], str | None]] = {
    "tables": _tables,
    "stats": _stats,
    "verify": _verify,
    "replay": _replay,
    "doctor": _doctor,
    "arena": _arena,
    "bot": _bot,
}
