"""The commands and events that only a real table has."""

from dataclasses import replace

import pytest

from p2pdoubt.api import commands, events
from p2pdoubt.api.events import Update
from p2pdoubt.api.views import GameView, Onlooker, Player, TableView
from p2pdoubt.programs.table_lines import EventLines, parse_command
from p2pdoubt.rules.cards import IllegalMove
from p2pdoubt.rules.game import Game
from p2pdoubt.rules.house import USUAL, HouseRules
from p2pdoubt.rules.moves import Resign

JOKERS = HouseRules(jokers=True)
PLAYERS = (Player("Ann", 0), Player("Bo", 1))
GAME = GameView("Den", 1, PLAYERS, 0, Game.new(USUAL, 2).deal(0), (0, 1), dealer=0)


@pytest.mark.parametrize(
    ("line", "command"),
    [
        ('{"do": "resign"}', Resign()),
        ('{"do": "Lift", "count": 2}', commands.Lift(2)),
        ('{"do": "say", "text": "“Oh” NO"}', commands.Say("“Oh” NO")),
        ('{"do": "pause"}', commands.Pause(True)),
        ('{"do": "unpause"}', commands.Pause(False)),
        ('{"do": "DECLINE", "ticket": 1}', commands.Admit(1, False)),
        ('{"do": "vote", "seats": [2], "agree": true}', commands.AnswerVote((2,), True)),
        ('{"do": "bot", "level": "Expert"}', commands.LetBotPlay("expert")),
    ],
)
def test_commands(line, command):
    assert parse_command(line.encode()) == command


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b'{"do": "lift"}', '"lift" needs "count"'),
        (b'{"do": "lift", "count": true}', "whole number"),
        (b'{"do": "lift", "count": -1}', "less than 0"),
        (b'{"do": "say", "text": 5}', '"say" needs "text"'),
        (b'{"do": "admit"}', '"admit" needs "ticket"'),
        (b'{"do": "vote", "seats": ["2"], "agree": true}', "a list of numbers"),
        (b'{"do": "vote", "seats": [2]}', '"vote" needs "agree"'),
        (b'{"do": "shout"}', "no command 'shout'.*say"),
    ],
)
def test_a_bad_command_names_its_cause(line, cause):
    with pytest.raises(IllegalMove, match=cause):
        parse_command(line)


@pytest.mark.parametrize("game", [None, replace(GAME, me=None)], ids=["lobby", "game"])
@pytest.mark.parametrize(
    ("event", "name", "fields"),
    [
        (events.Said(None, "Cy", "Hi"), "said", {"seat": None, "name": "Cy", "text": "Hi"}),
        (events.Lifted(1, 2), "lifted", {"seat": 1, "count": 2}),
        (events.Hesitated(1, 20, 3), "hesitated", {"seat": 1, "seconds": 20, "put_back": 3}),
        (events.Paused(True, 1, "Bo"), "paused", {"seat": 1, "name": "Bo"}),
        (events.Paused(False), "unpaused", {"seat": None, "name": None}),
        (events.Left(1), "left", {"seat": 1}),
        (events.RulesChanged(USUAL, JOKERS), "rules", {"rules": JOKERS.as_dict()}),
        (events.TurnedAway("10.0.0.2"), "turned_away", {"address": "10.0.0.2"}),
    ],
)
def test_events(game, event, name, fields):
    assert list(EventLines().of(Update(TableView(game=game), event))) == [{"event": name, **fields}]


def test_onlookers_are_told_when_they_change():
    event_lines, view = EventLines(), TableView(onlookers=(Onlooker("Cy", waiting=True),))
    told = [list(event_lines.of(Update(each))) for each in (view, view, TableView())]
    people = [{"name": "Cy", "waiting": True}]
    assert told == [
        [{"event": "onlookers", "people": people}],
        [],
        [{"event": "onlookers", "people": []}],
    ]


@pytest.mark.parametrize(
    ("retells", "story"),
    [(False, "start hand played"), (True, "start hand played played")],
)
def test_a_seat_that_resumes_is_asked_only_what_it_owes_now(retells, story):
    event_lines, game = EventLines(retells=retells), GAME.game.play(1, 1)
    owing = TableView(game=replace(GAME, game=game, may_doubt=True))
    updates = [
        Update(TableView(game=GAME), events.Started(), past=True),
        Update(TableView(game=GAME), events.YourTurn(), past=True),
        Update(owing, game.events[0], past=True),
        Update(owing),
    ]
    told = [line for update in updates for line in event_lines.of(update)]
    assert " ".join(line["event"] for line in told) == story
    assert [line for line in told if line.get("may_doubt")] == told[-1:]
