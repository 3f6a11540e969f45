"""The commands that sit at a table. Each picks a front end, and imports only that one."""

import contextlib
import io
import os
import sys
from argparse import Namespace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from platformdirs import user_data_path

from p2pdoubt.api.ports import Opener, PhoneInvite, TableOptions
from p2pdoubt.app.arguments import reads_lines, wants_screen
from p2pdoubt.app.run_options import DEFAULT_PACE_S, RunOptions
from p2pdoubt.app.services import RealServices

if TYPE_CHECKING:
    from p2pdoubt.app.live_node import LiveNode

# A screen reader takes about 7 s to say a claim, and the answer has then to be typed.
PLAIN_EXTRA_TIME_S = 10.0


def services_for(args: Namespace) -> RealServices:
    home = args.home or os.environ.get("P2PDOUBT_HOME") or usual_home()
    usual_extra_time = PLAIN_EXTRA_TIME_S if reads_lines(args) else 0.0
    options = RunOptions(
        home=Path(os.path.abspath(os.path.expanduser(home))),
        name=args.name,
        interface=args.interface,
        auto=args.auto,
        pace=DEFAULT_PACE_S if args.pace is None else args.pace,
        drop_after=args.drop_after,
        attended=not args.json,
        opens_cards=args.open,
        extra_time=usual_extra_time if args.extra_time is None else args.extra_time,
        web_port=args.web_port,
        quiet=wants_screen(args) and sys.stderr.isatty(),
    )
    return RealServices(options)


def usual_home() -> Path:
    # On a Mac, only later releases of platformdirs obey XDG_DATA_HOME. A folder that is already
    # in use is kept, so that upgrading that library does not move it.
    first_on_a_mac = Path.home() / "Library/Application Support/p2pdoubt"
    is_in_use = sys.platform == "darwin" and first_on_a_mac.is_dir()
    return first_on_a_mac if is_in_use else user_data_path("p2pdoubt", False)


def warn(*sentences: str) -> None:
    for sentence in sentences:
        print(f"p2pdoubt: {sentence}", file=sys.stderr)


def play(args: Namespace, services: RealServices) -> str | None:
    """Runs a command that sits at a table, and gives the reason why it failed, if it did."""
    warn(*services.warnings)
    if args.command == "party":
        services.planned_party = _table_options(args)
    elif args.command == "resume" and (node := services.resume_a_party()):
        return _run_party(args, services, node, services.phones.invite())
    else:
        problem = _play_myself(args, services)
        # The player may have chosen to give a party, on the first screen.
        if services.planned_party is None:
            return _stay_on_for_phones(args, services, problem)
    # The pages are served first, so that no table opens if their port is taken.
    invite = services.phones.invite()
    node = services.give_a_party(services.planned_party)
    return _run_party(args, services, node, invite)


def _play_myself(args: Namespace, services: RealServices) -> str | None:
    """Runs the front end in which the laptop's own player plays or watches."""
    # If there is no game to resume, the failure itself names the bad journals.
    if args.command == "resume" and services.unfinished():
        warn(*services.bad_journals())
    invite = services.phones.invite_at_once() if args.phones else None
    opener = _opener(args, services) if args.command else None
    unattended = args.auto is not None
    offline = args.command in ("solo", "lesson")
    if args.json and opener:
        return _speak_json(opener, services, invite, unattended=unattended)
    problem = None
    if wants_screen(args):
        from p2pdoubt.terminal import screen

        problem = screen.run(services, opener, unattended=unattended, offline=offline)
    elif not args.browser:
        from p2pdoubt.terminal import plain

        problem = plain.run(services, opener, unattended=unattended, offline=offline)
    if not (args.browser or services.wants_the_browser):
        return problem
    from p2pdoubt.app import browsing

    return browsing.play_or_watch(services, opener, args.command)


def _stay_on_for_phones(args: Namespace, services: RealServices, problem: str | None) -> str | None:
    """Keeps the laptop running while it carries phones, although its own player has left."""
    phones = services.phones
    if phones.names and not args.json:
        from p2pdoubt.app import browsing

        if problem:
            warn(problem)
        return browsing.stay_on_for_phones(services)
    return problem


def _run_party(
    args: Namespace, services: RealServices, node: "LiveNode", invite: PhoneInvite
) -> str | None:
    if args.json:
        return _speak_json(services.phones.watch, services, invite, unattended=True)
    from p2pdoubt.app import browsing

    return browsing.run_party(services, node, invite)


def _speak_json(
    opener: Opener, services: RealServices, invite: PhoneInvite | None, *, unattended: bool
) -> str | None:
    from p2pdoubt.programs import json_player, lines

    def tell(line: lines.Line) -> None:
        with contextlib.suppress(OSError):  # The game's own next line reports a closed output.
            lines.write_line(sys.stdout.buffer, line)

    services.phones.on_new_invite = lambda new: tell({"event": "phones", "url": new.url})
    services.phones.on_warning = lambda text: tell({"event": "warning", "message": text})
    if invite:
        services.phones.on_new_invite(invite)
    # The input is opened anew, since Python cannot shut down while a thread reads sys.stdin.
    handle = os.devnull if sys.stdin is None else sys.stdin.fileno()
    with io.FileIO(handle, closefd=sys.stdin is None) as source:
        try:
            problem = json_player.run(opener, source, sys.stdout.buffer, unattended=unattended)
        except BrokenPipeError:
            services.phones.stay_until_the_game_ends()
            raise
    services.phones.stay_until_the_game_ends()
    if not problem:
        services.close(keep_seat=False)  # One game is all that --json plays.
    return problem


def _table_options(args: Namespace) -> TableOptions:
    # Only a host who will see the lobby, and gave no rule, starts from the last choice.
    keeps_last_rules = wants_screen(args) and not (args.rules_given or args.seats or args.auto)
    return TableOptions(
        table=args.table,
        rules=None if keeps_last_rules else args.house_rules,
        seats=args.seats,
        bots=args.bots,
        level=args.level,
        port=args.port,
        private=args.private,
        first_to=args.first_to,
        quick=args.quick,
    )


def _opener(args: Namespace, services: RealServices) -> Opener:
    match args.command:
        case "host":
            return partial(services.host, _table_options(args))
        case "solo":
            table = TableOptions(
                rules=args.house_rules, bots=args.bots, level=args.level, quick=args.quick
            )
            return partial(services.solo, table)
        case "lesson":
            return services.lesson
        case "join" if _someone_is_here(args):
            return partial(services.watch, args.target, wants_seat=True)
        case "join":
            return partial(services.join, args.target)
        case "watch":
            return partial(services.watch, args.target)
    return partial(services.resume, port=args.port)


def _someone_is_here(args: Namespace) -> bool:
    """Says whether a person is joining, rather than a script.

    A person who is late watches until the next game. A script is told at once that it is too late.
    """
    at_the_keys = sys.stdin is not None and sys.stdin.isatty()
    return not (args.json or args.auto) and (args.browser or at_the_keys)
