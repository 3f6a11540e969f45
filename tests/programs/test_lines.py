import io
import json

import pytest

from p2pdoubt.programs import lines
from p2pdoubt.rules import events
from p2pdoubt.rules.cards import RANKS, RED_JOKER, IllegalMove, parse_card
from p2pdoubt.rules.game import Game, Phase
from p2pdoubt.rules.house import HouseRules
from p2pdoubt.rules.moves import Doubt, Pass, Play, SeatView, Skip

SEVEN, TEN, KING = map(parse_card, ("7H", "10S", "KD"))
PLAY = events.Played(12, seat=1, rank=6, count=2, cards=(SEVEN, KING))
CLAIM = {"play": 12, "seat": 1, "rank": "7", "count": 2}


def read(line):
    return lines.parse_move(lines.read_object(line))


@pytest.mark.parametrize(
    ("line", "move"),
    [
        (b'{"do": "play", "cards": ["7H", "KD"]}\n', Play((SEVEN, KING))),
        (b'{"do": "play", "cards": ["10s"], "rank": "q"}', Play((TEN,), 11)),
        (b'{"do": "play", "cards": ["7H"], "rank": null}', Play((SEVEN,))),
        (b'{"do": "doubt", "play": 12, "because": [1]}', Doubt(12)),
        (b'{"do": "pass", "play": 3}\r\n', Pass(3)),
        (b'\xef\xbb\xbf{"do": "skip"}', Skip()),
        (b'{"Do": " Play ", "CARDS": ["wr"], "Rank": "k"}', Play((RED_JOKER,), 12)),
        ("{“do”: “pass”, “play”: 3}".encode(), Pass(3)),
    ],
)
def test_commands(line, move):
    assert read(line) == move


BAD_LINES = {
    "latin-1": (b'{"do": "pl\xe4y"}', "not UTF-8"),
    "utf-16": ('{"do": "skip"}'.encode("utf-16"), "not UTF-8"),
    "words": (b"play 7H", "not JSON"),
    "empty": (b"", "not JSON"),
    "two objects": (b'{"do": "skip"} {}', "not JSON, from character 16"),
    "deep": (b"[" * 60_000, "too deeply|not JSON"),
    "long": (b" " * 70_000, "longer than 65536 bytes"),
    "long number": (b'{"do": "pass", "play": ' + b"9" * 9000 + b"}", "too long"),
    "list": (b'["skip"]', "must be a JSON object"),
    "no do": (b"{}", 'needs "do"'),
    "do is a list": (b'{"do": ["play"]}', 'needs "do"'),
    "unknown do": (b'{"do": "fold\\n\\u001b"}', "no command 'fold"),
    "no cards": (b'{"do": "play"}', 'needs "cards"'),
    "cards is a string": (b'{"do": "play", "cards": "7H"}', 'needs "cards"'),
    "card is a number": (b'{"do": "play", "cards": [7]}', 'needs "cards"'),
    "bad card": (b'{"do": "play", "cards": ["1H"]}', "'1H' is not a card"),
    "blank card": (b'{"do": "play", "cards": [""]}', "is not a card"),
    "rank is a number": (b'{"do": "play", "cards": ["7H"], "rank": 7}', "must be a string"),
    "bad rank": (b'{"do": "play", "cards": ["7H"], "rank": "11"}', "'11' is not a rank"),
    "no play": (b'{"do": "doubt"}', 'A doubt needs "play"'),
    "play is true": (b'{"do": "pass", "play": true}', 'A pass needs "play"'),
    "play is a string": (b'{"do": "pass", "play": "3"}', "whole number"),
    "play is NaN": (b'{"do": "pass", "play": NaN}', "whole number"),
}


@pytest.mark.parametrize("name", BAD_LINES)
def test_a_bad_line_gets_one_sentence_that_names_the_cause(name):
    line, cause = BAD_LINES[name]
    with pytest.raises(IllegalMove, match=cause) as refusal:
        read(line)
    assert str(refusal.value).isprintable()
    assert str(refusal.value).endswith(".")


@pytest.mark.parametrize(
    ("event", "line"),
    [
        (PLAY, {"event": "played", **CLAIM, "may_doubt": True}),
        (events.PickedUp(2, 5), {"event": "picked_up", "seat": 2, "count": 5}),
        (
            events.PickedUp(2, 2, (PLAY,)),
            {
                "event": "picked_up",
                "seat": 2,
                "count": 2,
                "plays": [{**CLAIM, "cards": ["7H", "KD"]}],
            },
        ),
        (
            events.Doubted(12, seat=1, rank=6, by=3, cards=(TEN,), lied=True, picker=1, pile=9),
            {
                "event": "doubted",
                "play": 12,
                "by": 3,
                "cards": ["10S"],
                "lied": True,
                "picker": 1,
                "pile": 9,
            },
        ),
        (events.Skipped(0, 12), {"event": "skipped", "seat": 0, "rank": "K"}),
        (events.Cleared(7), {"event": "cleared", "count": 7}),
        (events.Resigned(3, 4), {"event": "resigned", "seat": 3, "place": 4}),
        (events.Out(3, 1), {"event": "out", "seat": 3, "place": 1}),
        (events.Removed(2, 11), {"event": "removed", "seat": 2}),
        (events.Dealt(0), None),
        (events.LetGo(12, 1), None),
    ],
)
def test_events(event, line):
    assert lines.event_line(event, may_doubt=True) == line


@pytest.mark.parametrize(
    ("rank", "spelt", "skip"), [(6, "7", False), (0, "A", True), (None, None, False)]
)
def test_turn(rank, spelt, skip):
    game = Game(HouseRules(skip=True).for_seats(3), (2, 25, 25), Phase.PLAY, rank=rank)
    line = lines.turn_line(SeatView(0, game, (SEVEN, KING)))
    ranks = [spelt] if spelt else list(RANKS)
    assert line == {"event": "turn", "rank": spelt, "ranks": ranks, "max": 2, "skip": skip}


def test_start_carries_rules_that_can_be_read_back():
    rules = HouseRules(start_rank=1, teams=2).for_seats(4)
    line = json.loads(json.dumps(lines.start_line(None, ("Ann", "Bo"), 1, "oak fig", rules)))
    assert HouseRules.from_dict(line.pop("rules")) == rules
    assert line == {
        "event": "start",
        "you": None,
        "players": ["Ann", "Bo"],
        "dealer": 1,
        "words": "oak fig",
    }


def test_hand_over_and_error():
    assert lines.hand_line((SEVEN, TEN)) == {"event": "hand", "cards": ["7H", "10S"]}
    over = {"event": "over", "places": [2, 0, 1], "head": "ab", "record": "game.json"}
    assert lines.over_line((2, 0, 1), "ab", "game.json") == over
    assert lines.error_line("No.") == {"event": "error", "message": "No."}


def test_a_line_that_is_too_long_is_given_before_its_end_and_costs_no_other():
    source = io.BytesIO(b"x" * 10_000_000 + b"\nnext\n")
    found = lines.read_lines(source)
    assert len(next(found)) == source.tell() == lines.LONGEST_LINE_BYTES + 1
    assert list(found) == [b"next\n"]
