"""The JSON-lines spelling of events and moves, shared by `--json` and the arena."""

import json
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, BinaryIO

from p2pdoubt.rules.cards import RANKS, Card, IllegalMove, card_name, parse_card, parse_rank
from p2pdoubt.rules.events import (
    Cleared,
    Doubted,
    GameEvent,
    Out,
    PickedUp,
    Played,
    Removed,
    Resigned,
    Skipped,
)
from p2pdoubt.rules.house import HouseRules
from p2pdoubt.rules.moves import Doubt, Move, Pass, Play, SeatView, Skip
from p2pdoubt.rules.spelling import key_name, keyword, loose_json

Line = dict[str, Any]

LONGEST_LINE_BYTES = 65536
_EXAMPLE = '{"do": "play", "cards": ["7H"]}'


def start_line(
    you: int | None, players: Sequence[str], dealer: int, words: str, rules: HouseRules
) -> Line:
    return {
        "event": "start",
        "you": you,
        "players": list(players),
        "dealer": dealer,
        "words": words,
        "rules": rules.as_dict(),
    }


def hand_line(cards: Iterable[Card]) -> Line:
    return {"event": "hand", "cards": _names(cards)}


def turn_line(view: SeatView) -> Line:
    rank = None if view.game.rank is None else RANKS[view.game.rank]
    ranks = [RANKS[rank] for rank in view.game.ranks]
    return {
        "event": "turn",
        "rank": rank,
        "ranks": ranks,
        "max": view.most_cards,
        "skip": view.may_skip,
    }


def event_line(event: GameEvent, may_doubt: bool) -> Line | None:
    """Gives the event's line, or None for an event that has no line."""
    match event:
        case Played():
            return {"event": "played", **_claim(event), "may_doubt": may_doubt}
        case Doubted():
            return {
                "event": "doubted",
                "play": event.play,
                "by": event.by,
                "cards": _names(event.cards),
                "lied": event.lied,
                "picker": event.picker,
                "pile": event.pile,
            }
        case PickedUp():
            line: Line = {"event": "picked_up", "seat": event.picker, "count": event.count}
            if event.plays is not None:
                line["plays"] = [
                    _claim(play) | {"cards": _names(play.cards or ())} for play in event.plays
                ]
            return line
        case Skipped():
            return {"event": "skipped", "seat": event.seat, "rank": RANKS[event.rank]}
        case Cleared():
            return {"event": "cleared", "count": event.count}
        case Resigned():
            return {"event": "resigned", "seat": event.seat, "place": event.place}
        case Out():
            return {"event": "out", "seat": event.seat, "place": event.place}
        case Removed():
            return {"event": "removed", "seat": event.seat}
    return None


def move_line(move: Move) -> Line:
    match move:
        case Play(cards, rank):
            claim = {} if rank is None else {"rank": RANKS[rank]}
            return {"do": "play", "cards": _names(cards), **claim}
        case Skip():
            return {"do": "skip"}
    return {"do": "doubt" if isinstance(move, Doubt) else "pass", "play": move.play}


def over_line(places: Sequence[int], head: str | None, record: str | None) -> Line:
    return {"event": "over", "places": list(places), "head": head, "record": record}


def error_line(message: str) -> Line:
    return {"event": "error", "message": message}


def encode(line: Line) -> bytes:
    # A path may hold bytes that are not UTF-8; the escape is still valid JSON.
    return json.dumps(line, ensure_ascii=False).encode("utf-8", "backslashreplace") + b"\n"


def write_line(output: BinaryIO, line: Line) -> None:
    output.write(encode(line))
    output.flush()


def read_lines(source: BinaryIO) -> Iterator[bytes]:
    """A line that is too long is given at once, cut short, and the rest of it is dropped."""
    while line := source.readline(LONGEST_LINE_BYTES + 1):
        yield line
        while len(line) > LONGEST_LINE_BYTES and not line.endswith(b"\n"):
            line = source.readline(LONGEST_LINE_BYTES + 1)


def is_blank(line: bytes) -> bool:
    return len(line) <= LONGEST_LINE_BYTES and not line.strip()


def read_object(line: bytes) -> Line:
    """Reads a line as a JSON object, and tidies its keys and verb. Bad input raises IllegalMove."""
    if len(line) > LONGEST_LINE_BYTES:
        raise IllegalMove(f"That line is longer than {LONGEST_LINE_BYTES} bytes.")
    try:
        value = loose_json(line.decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise IllegalMove("That line is not UTF-8 text.") from None
    except json.JSONDecodeError as error:
        raise IllegalMove(
            f"That line is not JSON, from character {error.pos + 1}: write it like {_EXAMPLE}."
        ) from None
    except RecursionError:
        raise IllegalMove("That line is nested too deeply.") from None
    except ValueError:
        raise IllegalMove("That line holds a number that is too long.") from None
    if not isinstance(value, dict):
        raise IllegalMove(f"A command must be a JSON object, like {_EXAMPLE}.")
    tidied = {key_name(key): item for key, item in value.items()}
    if isinstance(tidied.get("do"), str):
        tidied["do"] = keyword(tidied["do"])
    return tidied


def parse_move(command: Line, verbs: str = "play, doubt, pass or skip") -> Move:
    """Gives the move that a command spells, legal or not. Any other command raises IllegalMove."""
    match command.get("do"):
        case "play":
            return _parse_play(command)
        case "doubt":
            return Doubt(_play_number(command))
        case "pass":
            return Pass(_play_number(command))
        case "skip":
            return Skip()
        case str(unknown):
            raise IllegalMove(f"There is no command {unknown[:20]!r}: use {verbs}.")
    raise IllegalMove(f'A command needs "do", set to {verbs}.')


def _parse_play(command: Line) -> Play:
    cards = command.get("cards")
    rank = command.get("rank")
    if not isinstance(cards, list) or not all(isinstance(card, str) for card in cards):
        raise IllegalMove('A play needs "cards", a list of strings like ["7H", "KD"].')
    if rank is not None and not isinstance(rank, str):
        raise IllegalMove('"rank" must be a string, like "7" or "K".')
    return Play(tuple(map(parse_card, cards)), None if rank is None else parse_rank(rank))


def _play_number(command: Line) -> int:
    number = command.get("play")
    # `isinstance` would let `true` through, since to Python that is the number 1.
    if type(number) is not int:
        raise IllegalMove(f'A {command["do"]} needs "play", the whole number of the play.')
    return number


def _claim(play: Played) -> Line:
    return {"play": play.play, "seat": play.seat, "rank": RANKS[play.rank], "count": play.count}


def _names(cards: Iterable[Card]) -> list[str]:
    return [card_name(card) for card in cards]
