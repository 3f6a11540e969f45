"""The command line's grammar. It imports nothing heavy, so that `--help` is instant."""

import argparse
import sys
from argparse import SUPPRESS, ArgumentTypeError, Namespace
from dataclasses import replace
from functools import partial
from typing import Any, NoReturn

from p2pdoubt import __version__
from p2pdoubt.api.limits import MOST_EXTRA_DOUBT_S, MOST_FIRST_TO
from p2pdoubt.app import retyping, values
from p2pdoubt.rules.house import LEVELS, MAX_SEATS, MIN_SEATS, NO_CLOCK, PRESETS, USUAL, BadRules
from p2pdoubt.rules.length import QUICK_MINUTES, quickened
from p2pdoubt.rules.options import OPTIONS
from p2pdoubt.rules.spelling import keyword
from p2pdoubt.terminal.abilities import has_screen

_COMMANDS_WITH_FRIENDS = ("host", "party", "join", "watch", "resume")
_COMMANDS_WITH_RULES = ("host", "party", "solo", "arena")
_COMMANDS_WITH_WORDS = ("arena", "join", "watch")  # Each takes any number of words after it.


class _Parser(argparse.ArgumentParser):
    """A parser that takes no abbreviations, and reports wrong usage in one line."""

    def __init__(self, **settings: Any) -> None:
        # An abbreviation that works today could be broken by tomorrow's flag.
        super().__init__(allow_abbrev=False, **settings)

    def error(self, message: str) -> NoReturn:
        self.exit(2, f"p2pdoubt: {message.rstrip('.')}. See `{self.prog} --help`.\n")

    def flags(self) -> dict[str, bool]:
        """Maps each of this parser's flags to whether it takes a value."""
        return {flag: each.nargs != 0 for each in self._actions for flag in each.option_strings}


def parse(argv: list[str] | None) -> Namespace:
    """Reads a command line. It raises SystemExit after `--help`, `--version` or wrong usage.

    A command that takes rules also gets `house_rules`, and `rules_given`, which says whether any
    flag chose a rule.
    """
    parser, commands = _parsers()
    flags = parser.flags()
    for command_parser in commands.values():
        flags.update(command_parser.flags())
    words = retyping.tidy(sys.argv[1:] if argv is None else argv, commands, flags)
    args, rest = parser.parse_known_args(words)
    _fill_in_common_defaults(args)
    try:
        _join_words(args, rest)
        _check_output(args)
        if args.command in _COMMANDS_WITH_RULES:
            _settle_rules(args)
            _check_seats(args)
    except (BadRules, ArgumentTypeError) as error:
        commands.get(args.command, parser).error(str(error))
    return args


def _fill_in_common_defaults(args: Namespace) -> None:
    for action in _common_options()._actions:
        is_switch = action.nargs == 0
        vars(args).setdefault(action.dest, False if is_switch else None)


def _join_words(args: Namespace, rest: list[str]) -> None:
    """Reads the arguments that may be several words long.

    argparse stops a list of words at the first option among them, and leaves the `rest`.
    """
    unknown_flags = [word for word in rest if word.startswith("-") and word != "-"]
    if unknown_flags or (rest and args.command not in _COMMANDS_WITH_WORDS):
        raise ArgumentTypeError(f"unrecognized arguments: {' '.join(rest)}")
    if args.command == "arena":
        args.players = [values.player(word) for word in (*args.players, *rest)]
    elif args.command in ("join", "watch"):
        words = [*args.target, *rest]
        args.target = values.target(" ".join(words)) if words else None
    elif args.command in ("host", "party") and args.table:
        args.table = values.table_name(" ".join(args.table))


def _check_output(args: Namespace) -> None:
    ways = [f"--{way}" for way in ("json", "plain", "browser") if getattr(args, way)]
    if len(ways) > 1:
        raise ArgumentTypeError(f"{ways[0]} and {ways[1]} cannot be used together")
    if args.phones and args.command not in _COMMANDS_WITH_FRIENDS:
        raise ArgumentTypeError("--phones goes with host, join or watch")
    if args.browser and args.command not in (*_COMMANDS_WITH_FRIENDS, "solo", "lesson", None):
        raise ArgumentTypeError(
            "--browser goes by itself, or with host, join, watch, solo, lesson or resume"
        )
    if args.json and args.command in (None, "lesson"):
        raise ArgumentTypeError("--json needs a command, such as host, join or solo")


def _settle_rules(args: Namespace) -> None:
    given = {option.name: getattr(args, option.name) for option in OPTIONS if option.name in args}
    args.rules_given = bool(given or args.rules)
    if args.quick and given.keys() & {"hand_size", "max_plays"}:
        raise BadRules("--quick chooses --hand-size and --max-plays itself: leave those out")
    is_unhurried = args.command == "solo" and reads_lines(args)
    usual = NO_CLOCK if is_unhurried else USUAL
    preset = PRESETS[args.rules or "doubt"]
    args.house_rules = replace(preset.applied(usual), **given)
    if args.quick and args.command == "arena":
        args.house_rules = quickened(args.house_rules, len(args.players))


def wants_screen(args: Namespace) -> bool:
    return not (args.plain or args.json or args.browser) and has_screen()


def reads_lines(args: Namespace) -> bool:
    """Says whether a person plays in plain mode."""
    return not (args.json or args.auto or args.browser or wants_screen(args))


def _check_seats(args: Namespace) -> None:
    if args.command == "arena":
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
    elif args.json and args.command == "host":
        raise BadRules("host --json deals only through --seats: say how many will play")


def _parsers() -> tuple[_Parser, dict[str, _Parser]]:
    """Builds the main parser, and each command's parser by the command's name."""
    common = _common_options()
    rules = _rule_options()
    parser = _Parser(
        prog="p2pdoubt",
        description=f"I Doubt It for {MIN_SEATS} to {MAX_SEATS} friends on one Wi-Fi. With no"
        " command, it lists the tables nearby: join one, open one, or practise.",
        parents=[common],
    )
    parser.add_argument("--version", action="version", version=f"p2pdoubt {__version__}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")

    def command(name: str, summary: str, *more: _Parser) -> _Parser:
        return commands.add_parser(name, help=summary, description=summary, parents=[*more, common])

    host = command("host", "open a table", rules)
    party = command("party", "the table on this laptop's big screen, the hands on phones", rules)
    for table in (host, party):
        add = table.add_argument
        wins = partial(values.count, most=MOST_FIRST_TO)
        add("--table", nargs="+", metavar="NAME", help="the table's name")
        add("--seats", type=int, metavar="N", help="deal as soon as N seats are filled")
        add("--first-to", type=wins, metavar="N", help="N wins take the match")
    host.add_argument("--private", action="store_true", help="admit each player; no spectators")
    party.set_defaults(private=False, port=None)
    join = command("join", "join a table by name or address, or the only one nearby")
    solo = command("solo", "play against bots, with no network", rules)
    for table, bots in ((host, 0), (party, 0), (solo, 3)):
        add = table.add_argument
        add("--bots", type=int, default=bots, metavar="N", help=f"default {bots}")
        add("--level", choices=LEVELS, type=keyword, default="normal", help="of the bots")
    command("lesson", "learn the game in two minutes")
    tables = command("tables", "list the tables nearby")
    tables.add_argument(
        "--wait", type=values.seconds, default=2.5, metavar="SECONDS", help="default 2.5"
    )
    resume = command("resume", "take your seat again in the unfinished game")
    for table in (host, resume):
        table.add_argument("--port", type=values.port, metavar="P", help="listen on this port")
    watch = command("watch", "watch a game, checking every proof and seeing no hand")
    for table in (join, watch):
        table.add_argument("target", nargs="*", metavar="NAME | ADDRESS[:PORT]")
    command("stats", "show the league, from the records of past games")
    command("verify", "check a game record offline").add_argument("file", metavar="FILE")
    command("replay", "step through a game record").add_argument("file", metavar="FILE")
    command("doctor", "say why laptops might not find each other")
    arena = command("arena", "fast games between bots, on the rules alone", rules)
    arena.add_argument("--games", type=values.count, required=True, metavar="N")
    arena.add_argument("players", nargs="+", metavar="PLAYER", help="a level, or cmd:COMMAND")
    bot = command("bot", "be a bot that speaks JSON lines, for an arena or for --auto")
    bot.add_argument("level", choices=LEVELS, type=keyword, metavar="LEVEL", help=", ".join(LEVELS))
    for seeded in (arena, bot):
        seeded.add_argument("--seed", type=int, metavar="S", help="the same seed plays the same")
    return parser, dict(commands.choices)


def _common_options() -> _Parser:
    # The defaults are suppressed, or a command's parser would undo an option given before it.
    parser = _Parser(add_help=False, argument_default=SUPPRESS)
    add = parser.add_argument_group("options for any command").add_argument
    add_seconds = partial(add, type=values.seconds, metavar="SECONDS")
    add("--name", type=values.player_name, help="your name at the table")
    add("--home", metavar="DIR", help="the folder for settings and records (or P2PDOUBT_HOME)")
    add("--interface", type=values.interface, metavar="ADDRESS", help="use only this address")
    add("--plain", action="store_true", help="lines and typed prompts, as for a screen reader")
    add("--json", action="store_true", help="JSON lines, for programs")
    add("--auto", type=values.player, metavar="PLAYER", help="a level or cmd:COMMAND plays for me")
    add("--open", action="store_true", help="show everyone my cards after each game")
    add("--phones", action="store_true", help="let phones join through this laptop")
    add("--browser", action="store_true", help="play or watch in this laptop's browser")
    add("--web-port", type=values.port, metavar="P", help="serve the page on this port")
    add_seconds("--pace", help="how long a bot seems to think")
    add_seconds("--drop-after", help="go on without a seat unheard so long")
    add_seconds(
        "--extra-time",
        type=partial(values.seconds, most=MOST_EXTRA_DOUBT_S),
        help=f"more time for me to doubt, up to {MOST_EXTRA_DOUBT_S:g}; plain mode has some",
    )
    return parser


def _rule_options() -> _Parser:
    parser = _Parser(add_help=False)
    add = parser.add_argument_group("house rules").add_argument
    presets = " ".join(f"{name}: {preset.line}" for name, preset in PRESETS.items())
    add("--rules", choices=PRESETS, type=keyword, help=presets)
    add(
        "--quick",
        action="store_true",
        help=f"small hands, for about {QUICK_MINUTES} minutes a game",
    )
    for option in OPTIONS:
        add_rule = partial(add, option.flag, default=SUPPRESS, help=option.explanation)
        if option.metavar:
            add_rule(type=values.rule(option), metavar=option.metavar)
        else:
            add_rule(action="store_true")
    return parser
