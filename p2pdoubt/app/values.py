"""A reader for each kind of value on the command line. A bad value raises ArgumentTypeError."""

import contextlib
import ipaddress
import math
import re
from argparse import ArgumentTypeError
from collections.abc import Callable
from typing import Any

from p2pdoubt.rules.house import LEVELS, BadRules
from p2pdoubt.rules.names import PLAYER_NAME_LIMIT, TABLE_NAME_LIMIT, clean_name, why_no_name
from p2pdoubt.rules.options import Option
from p2pdoubt.rules.spelling import keyword


def seconds(text: str, most: float = 86_400) -> float:
    try:
        number = float(keyword(text).removesuffix("s"))
    except ValueError:
        number = math.nan
    if not 0 <= number <= most:
        raise ArgumentTypeError(f"{text!r} is not a number of seconds from 0 to {most:g}")
    return number


def count(text: str, most: float = math.inf) -> int:
    if not text.strip().isdecimal() or int(text) < 1:
        raise ArgumentTypeError(f"{text!r} is not a whole number from 1 up")
    if int(text) > most:
        raise ArgumentTypeError(f"the most is {most:g}, not {int(text)}")
    return int(text)


def port(text: str) -> int:
    if not text.strip().isdecimal() or int(text) > 65_535:
        raise ArgumentTypeError(f"{text!r} is not a port from 0 to 65535")
    return int(text)


def interface(text: str) -> str:
    try:
        address = ipaddress.IPv4Address(keyword(text).removesuffix("."))
    except ValueError:
        address = None
    if address is None or address.is_unspecified or address.is_multicast:
        raise ArgumentTypeError(f"{text!r} is not a laptop's address, like 192.168.1.20")
    return str(address)


def player(text: str) -> str:
    """Reads who plays a seat, which is a bot's level, or `cmd:` and a command."""
    if keyword(text) in LEVELS:
        return keyword(text)
    if program := re.fullmatch(r"\s*cmd:(\s*\S.*)", text, re.IGNORECASE | re.DOTALL):
        return f"cmd:{program[1]}"
    raise ArgumentTypeError(f"{text!r:.30} is no player: use {', '.join(LEVELS)} or cmd:COMMAND")


def player_name(text: str) -> str:
    name = _name(text, PLAYER_NAME_LIMIT)
    if why_no_name(name):
        raise ArgumentTypeError('nobody may be called "You", which each screen calls its player')
    return name


def _name(text: str, limit: int) -> str:
    if name := clean_name(_decoded(text), limit):
        return name
    raise ArgumentTypeError("a name needs at least one visible character")


def table_name(text: str) -> str:
    return _name(text, TABLE_NAME_LIMIT)


def target(text: str) -> str:
    """Reads the table to join, which is a table's name or a well-formed address."""
    from p2pdoubt.net.addresses import parse_address

    try:
        parse_address(text)
    except ValueError as error:
        raise ArgumentTypeError(str(error)) from None
    return _decoded(text)


def rule(option: Option) -> Callable[[str], Any]:
    """Makes the reader for one house rule's value."""

    def read(text: str) -> Any:
        try:
            return option.parse(keyword(text))
        except BadRules as error:
            raise ArgumentTypeError(str(error)) from None

    return read


def _decoded(text: str) -> str:
    with contextlib.suppress(UnicodeError):
        # In an ASCII locale, UTF-8 from the keyboard arrives as escaped bytes.
        return text.encode("utf-8", "surrogateescape").decode()
    return text
