"""The JSON-lines spelling of events and moves, shared by `--json` and the arena."""

import json
from collections.abc import Iterable, Sequence
from typing import Any

from p2pdoubt.rules.cards import RANKS, Card, IllegalMove, card_name, parse_card, parse_rank
from p2pdoubt.rules.events import Doubted, GameEvent, Out, PickedUp, Played, Removed, Skipped
from p2pdoubt.rules.house import HouseRules
from p2pdoubt.rules.moves import Doubt, Move, Pass, Play, SeatView, Skip

Line = dict[str, Any]

_EXAMPLE = '{"do": "play", "cards": ["7H"]}'
_COMMANDS = "play, doubt, pass or skip"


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
    return {"event": "turn", "rank": rank, "max": view.most_cards, "skip": view.may_skip}


def event_line(event: GameEvent, may_doubt: bool) -> Line | None:
    """None for an event that has no line."""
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
                line["plays"] = [_claim(p) | {"cards": _names(p.cards or ())} for p in event.plays]
            return line
        case Skipped():
            return {"event": "skipped", "seat": event.seat, "rank": RANKS[event.rank]}
        case Out():
            return {"event": "out", "seat": event.seat, "place": event.place}
        case Removed():
            return {"event": "removed", "seat": event.seat}
    return None


def over_line(places: Sequence[int], head: str | None, record: str | None) -> Line:
    return {"event": "over", "places": list(places), "head": head, "record": record}


def error_line(message: str) -> Line:
    return {"event": "error", "message": message}


def read_object(line: bytes) -> Line:
    """One line of input as a JSON object. Raises IllegalMove."""
    try:
        value = json.loads(line.decode("utf-8-sig"))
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
    return value


def parse_move(command: Line) -> Move:
    """The move that a command spells, whether or not the game allows it. Raises IllegalMove."""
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
            raise IllegalMove(f"There is no command {unknown[:20]!r}: use {_COMMANDS}.")
    raise IllegalMove(f'A command needs "do", set to {_COMMANDS}.')


def _parse_play(command: Line) -> Play:
    cards, rank = command.get("cards"), command.get("rank")
    if not isinstance(cards, list) or not all(isinstance(card, str) for card in cards):
        raise IllegalMove('A play needs "cards", a list of strings like ["7H", "KD"].')
    if rank is not None and not isinstance(rank, str):
        raise IllegalMove('"rank" must be a string, like "7" or "K".')
    return Play(tuple(map(parse_card, cards)), None if rank is None else parse_rank(rank))


def _play_number(command: Line) -> int:
    number = command.get("play")
    # Not isinstance: to Python, true is the number 1.
    if type(number) is not int:
        raise IllegalMove(f'A {command["do"]} needs "play", the whole number of the play.')
    return number


def _claim(play: Played) -> Line:
    return {"play": play.play, "seat": play.seat, "rank": RANKS[play.rank], "count": play.count}


def _names(cards: Iterable[Card]) -> list[str]:
    return [card_name(card) for card in cards]
