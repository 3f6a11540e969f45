"""The command line's grammar. It imports nothing heavy, so that `--help` is instant."""

import argparse
import contextlib
import ipaddress
import math
import re
from typing import Any, NoReturn

from p2pdoubt import __version__
from p2pdoubt.rules.house import LEVELS, MAX_SEATS, MIN_SEATS, BadRules, HouseRules
from p2pdoubt.rules.names import PLAYER_NAME_LIMIT, TABLE_NAME_LIMIT, clean_name

_COMMON_DEFAULTS: dict[str, Any] = {
    "name": None,
    "home": None,
    "interface": None,
    "plain": False,
    "json": False,
    "auto": None,
    "pace": None,
    "drop_after": None,
}


class _Parser(argparse.ArgumentParser):
    def __init__(self, **settings: Any) -> None:
        # An abbreviation that works today could be broken by tomorrow's flag.
        super().__init__(allow_abbrev=False, **settings)

    def error(self, message: str) -> NoReturn:
        self.exit(2, f"p2pdoubt: {message.rstrip('.')}. See `{self.prog} --help`.\n")


def parse(argv: list[str] | None) -> argparse.Namespace:
    """`house_rules` is set where the command takes rules; `rules_given` says if any flag did."""
    parser = _parser()
    args, rest = parser.parse_known_args(argv)
    if args.command == "arena" and not any(word.startswith("-") for word in rest):
        args.players += rest  # argparse stops at the first option among them
    elif rest:
        parser.error(f"unrecognized arguments: {' '.join(rest)}")
    for name, default in _COMMON_DEFAULTS.items():
        vars(args).setdefault(name, default)
    try:
        if args.json and args.plain:
            raise BadRules("--json and --plain cannot be used together")
        if args.json and args.command is None:
            raise BadRules("--json needs a command, such as host, join or solo")
        if args.command in ("host", "solo", "arena"):
            _settle_table(args)
    except BadRules as error:
        parser.prog += f" {args.command}" if args.command else ""
        parser.error(str(error))
    return args


def _settle_table(args: argparse.Namespace) -> None:
    names = HouseRules().as_dict()
    given = {name: getattr(args, name) for name in names if getattr(args, name) is not None}
    preset = {"start_rank": "2", "places": True} if args.rules == "bs" else {}
    args.house_rules = HouseRules.from_dict(preset | given)
    args.rules_given = bool(given or args.rules)
    if args.command == "arena":
        for player in args.players:
            if player not in LEVELS and not re.match(r"cmd:\s*\S", player):
                raise BadRules(
                    f"{player!r:.30} is no player: use {', '.join(LEVELS)} or cmd:COMMAND"
                )
        args.house_rules.for_seats(len(args.players))
        return
    least_bots = MIN_SEATS - 1 if args.command == "solo" else 0
    if not least_bots <= args.bots < MAX_SEATS:
        raise BadRules(f"--bots must be from {least_bots} to {MAX_SEATS - 1}, not {args.bots}")
    seats = args.bots + 1 if args.command == "solo" else args.seats
    if seats is not None:
        args.house_rules.for_seats(seats)
        if args.bots >= seats:
            raise BadRules(f"{args.bots} bots leave no room for you at a table of {seats}")
    elif args.json:
        raise BadRules("host --json deals only through --seats: say how many will play")


def _parser() -> _Parser:
    common, rules = _common_options(), _rule_options()
    parser = _Parser(
        prog="p2pdoubt",
        description="I Doubt It for 3 to 10 friends on one Wi-Fi. With no command, it lists the"
        " tables nearby: join one, open one, or practise.",
        parents=[common],
    )
    parser.add_argument("--version", action="version", version=f"p2pdoubt {__version__}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")

    def command(name: str, summary: str, *more: _Parser) -> argparse.ArgumentParser:
        return commands.add_parser(name, help=summary, description=summary, parents=[*more, common])

    host = command("host", "open a table", rules)
    host.add_argument("--table", type=_table_name, metavar="NAME", help="the table's name")
    host.add_argument("--seats", type=int, metavar="N", help="deal as soon as N seats are filled")
    host.add_argument("--port", type=_port, metavar="P", help="listen on this port")
    host.add_argument("--private", action="store_true", help="admit each player; no spectators")
    join = command("join", "join a table by name or address, or the only one nearby")
    solo = command("solo", "play against bots, with no network", rules)
    for table, bots in ((host, 0), (solo, 3)):
        table.add_argument("--bots", type=int, default=bots, metavar="N", help=f"default {bots}")
        table.add_argument("--level", choices=LEVELS, default="normal", help="of the bots")
    tables = command("tables", "list the tables nearby")
    tables.add_argument("--wait", type=_seconds, default=2.5, metavar="SECONDS", help="default 2.5")
    command("resume", "take your seat again in the unfinished game")
    watch = command("watch", "watch a game, checking every proof and seeing no hand")
    for visit in (join, watch):
        visit.add_argument("target", nargs="?", metavar="NAME | ADDRESS[:PORT]")
    command("verify", "check a game record offline").add_argument("file", metavar="FILE")
    command("replay", "step through a game record").add_argument("file", metavar="FILE")
    command("doctor", "say why laptops might not find each other")
    arena = command("arena", "fast games between bots, on the rules alone", rules)
    arena.add_argument("--games", type=_count, required=True, metavar="N")
    arena.add_argument("--seed", type=int, metavar="S", help="the same seed gives the same games")
    arena.add_argument("players", nargs="+", metavar="PLAYER", help="a level, or cmd:COMMAND")
    return parser


def _common_options() -> _Parser:
    # Suppressed defaults, so that an option before the command is not undone after it.
    parser = _Parser(add_help=False, argument_default=argparse.SUPPRESS)
    add = parser.add_argument_group("options for any command").add_argument
    add("--name", type=_player_name, help="your name at the table")
    add("--home", metavar="DIR", help="the folder for settings and records (or P2PDOUBT_HOME)")
    add("--interface", type=_address, metavar="ADDRESS", help="use only this address of mine")
    add("--plain", action="store_true", help="lines and typed prompts, as for a screen reader")
    add("--json", action="store_true", help="JSON lines, for programs")
    add("--auto", choices=LEVELS, help="a bot plays my seat")
    add("--pace", type=_seconds, metavar="SECONDS", help="how long a bot seems to think")
    add(
        "--drop-after",
        type=_seconds,
        metavar="SECONDS",
        help="go on without a seat unheard so long",
    )
    return parser


def _rule_options() -> _Parser:
    parser = _Parser(add_help=False)
    add = parser.add_argument_group("house rules").add_argument
    add("--rules", choices=("doubt", "bs"), type=str.lower, help="bs is --start-rank 2 --places")
    add("--start-rank", choices=("A", "2"), type=str.upper, help="the first rank (default A)")
    add("--first", choices=("left", "ace"), help="the dealer's left starts, or the ace of spades")
    add("--decks", type=int, metavar="1|2", help="default: two from 7 players")
    add("--max-cards", type=int, metavar="N", help="most cards in one play (default 4 a deck)")
    add("--skip", action="store_true", default=None, help="with no card of the rank, you may skip")
    add("--teams", type=int, metavar="N", help="N teams; teammates cannot doubt each other")
    add("--sequence", choices=("strict", "flexible"), help="flexible: any rank after a pick-up")
    add("--places", action="store_true", default=None, help="play on for every place")
    add("--max-plays", type=int, metavar="N", help="end after N plays; fewest cards wins")
    add("--doubt-time", type=float, metavar="SECONDS", help="least time to doubt (default 4)")
    add("--turn-time", type=float, metavar="SECONDS", help="then a bot makes the move")
    return parser


def _seconds(text: str) -> float:
    try:
        seconds = float(text)
    except ValueError:
        seconds = math.nan
    if not 0 <= seconds <= 86_400:
        raise argparse.ArgumentTypeError(f"{text!r} is not a number of seconds from 0 to 86400")
    return seconds


def _count(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from 1 up")
    return int(text)


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65_535:
        raise argparse.ArgumentTypeError(f"{text!r} is not a port from 0 to 65535")
    return int(text)


def _address(text: str) -> str:
    try:
        address = ipaddress.IPv4Address(text)
    except ValueError:
        address = None
    if address is None or address.is_unspecified or address.is_multicast:
        raise argparse.ArgumentTypeError(f"{text!r} is not a laptop's address, like 192.168.1.20")
    return str(address)


def _player_name(text: str, limit: int = PLAYER_NAME_LIMIT) -> str:
    with contextlib.suppress(UnicodeError):
        # In an ASCII locale, UTF-8 from the keyboard arrives as escaped bytes.
        text = text.encode("utf-8", "surrogateescape").decode()
    if name := clean_name(text, limit):
        return name
    raise argparse.ArgumentTypeError("a name needs at least one visible character")


def _table_name(text: str) -> str:
    return _player_name(text, TABLE_NAME_LIMIT)
