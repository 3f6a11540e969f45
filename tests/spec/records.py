"""Judges a whole record: its framing, its chain and its ending."""

import re
import zlib
from collections import deque
from copy import deepcopy
from pathlib import Path

from .evidence import check_message, judge_evidence
from .game import Game
from .messages import COUNTERSIGN, MOVE, OPEN, read_message
from .moves import check_with_round
from .notation import Damaged, Invalid, Newer, require
from .roster import read_roster

PROTOCOL = Path(__file__).parents[2] / "docs" / "protocol.md"
FRAMING, STRUCTURE = Damaged("framing"), Damaged("structure")


def judge(data):
    """The verdict on any bytes, with the keys of tests/vectors/records.json."""
    try:
        return replay(*read_entries(data))
    except Newer:
        return {"verdict": "newer"}
    except Damaged as damaged:
        return {"verdict": "damaged", "reason": damaged.args[0]}
    except Invalid:
        return {"verdict": "damaged", "reason": "invalid"}


def read_entries(data):
    """Gives the record's version, and its entries but the empty one."""
    first_line = re.match(rb"p2pdoubt record ([1-9][0-9]{0,8})\n", data)
    require(first_line and len(data) <= 128 * 2**20, FRAMING)
    version, at, entries = int(first_line[1]), first_line.end(), []
    require(version <= 3, Newer)
    while not entries or entries[-1]:
        length, checksum = data[at : at + 4], data[at + 4 : at + 8]
        end = at + 8 + int.from_bytes(length, "big")
        require(end <= len(data), FRAMING)
        entries.append(data[at + 8 : end])
        require(zlib.crc32(length + entries[-1]) == int.from_bytes(checksum, "big"), FRAMING)
        at = end
    require(at == len(data), FRAMING)
    return version, entries[:-1]


def replay(version, entries):
    require(entries, Damaged("roster"))
    roster = read_roster(entries[0])
    require(version >= roster.version, Damaged("roster"))
    marker = entries.index(b"evidence") if b"evidence" in entries else len(entries)
    messages = [read_message(signed, roster) for signed in entries[1:marker]]
    evidence = [read_message(signed, roster) for signed in entries[marker + 1 :]]

    game, unread, states = Game(roster, may_resign=version >= 2), deque(messages), {}
    accused_heads = {message.head for message in evidence}
    while True:
        if game.head in accused_heads:
            states[game.head] = deepcopy(game)
        if game.is_over or not unread:
            break
        take_step(game, unread)

    if marker == len(entries):
        return plain_ending(game, unread)
    require(not unread, STRUCTURE)
    cheat, reason = judge_evidence(evidence, messages, states, game)
    require(cheat in game.remaining, STRUCTURE)
    places = [seat for seat in game.places() if seat != cheat] + [cheat]
    return result(game, "cheat") | {
        "seat": cheat,
        "reason": reason,
        "places": places,
        "winners": [],
    }


def take_message(game, unread):
    """The next entry, which must be valid at the head reached."""
    require(unread, STRUCTURE)
    message = unread.popleft()
    require((message.game, message.head) == (game.id, game.head), STRUCTURE)
    require(message.author in game.remaining, STRUCTURE)
    check_message(message, game)
    return message


def take_step(game, unread):
    first = take_message(game, unread)
    if first.slot == MOVE:
        take_round(game, first, unread)
    else:
        take_removal(game, first, unread)


def take_round(game, first, unread):
    moves = [first, *(take_message(game, unread) for _ in game.authors()[1:])]
    require([(m.author, m.slot) for m in moves] == [(s, MOVE) for s in game.authors()], STRUCTURE)
    for move in moves:
        check_with_round(move, game)
    game.complete_round(moves)


def take_removal(game, proposal, unread):
    require(proposal.is_proposal and proposal.round == game.round, STRUCTURE)
    mask = proposal.slot[3]
    voters = [seat for seat in game.remaining if not mask >> seat & 1]
    require(not any(mask >> seat & 1 for seat in game.removed), STRUCTURE)
    voters.remove(proposal.author)
    for voter in voters:
        yes = take_message(game, unread)
        require((yes.author, yes.slot, yes.round) == (voter, proposal.slot, game.round), STRUCTURE)
        require(yes.body, STRUCTURE)
    game.remove(mask)


def plain_ending(game, unread):
    ending = [take_message(game, unread) for _ in range(len(unread))]
    countersigned = sorted({message.author for message in ending if message.slot == COUNTERSIGN})
    opened = sorted({message.author for message in ending if message.slot == OPEN})
    expected = [(COUNTERSIGN, seat) for seat in countersigned] + [(OPEN, seat) for seat in opened]
    require([(message.slot, message.author) for message in ending] == expected, STRUCTURE)
    for opening in ending[len(countersigned) :]:
        require(game.deal.is_opened_by(opening.author, opening.body), STRUCTURE)
    if not game.is_over:
        return result(game, "unfinished")
    verdict = "abandoned" if len(game.remaining) == 1 else "finished"
    return result(game, verdict) | {"countersigned": countersigned, "opened": opened}


def result(game, verdict):
    return {
        "verdict": verdict,
        "head": game.head.hex(),
        "places": game.places(),
        "winners": game.winners(),
        "plays": game.plays,
        "words": check_words(game.deal.seed),
        "removed": sorted(game.removed),
        "countersigned": [],
        "opened": [],
    }


def check_words(seed):
    words = PROTOCOL.read_text(encoding="utf-8").split("sixteen to a line.")[1].split()
    return "-".join(words[index] for index in seed[:4]) if seed else ""
