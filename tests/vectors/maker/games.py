"""Sound records. Between them they use every rule, and a removal in every phase."""

from p2pdoubt.api.views import Stage
from tests.vectors.maker.table import Table, roster_for


def games():
    for make in (_first_release, _later_rules, _removals, _short_records):
        yield from make()


def _first_release():
    table = Table(3, ["AS AH", "5D", "3S"], max_cards=18)
    table.play(0, "AS AH", "A").play(1, "5D", "2", doubters=[0, 2])
    table.play(2, "3S", "3", doubters=[0]).play(0, "all", "4").end(opened=[0, 1, 2])
    yield "a lie, a truth and three openings", table.result("finished", [0, 2, 1], [0])

    table = Table(3, ["5D"], start_rank=1, sequence="flexible", places=True, max_cards=18)
    table.play(0, "5D", "2", doubters=[1]).play(1, "all", "9").play(2, "all", "10")
    table.end(countersigned=[0, 2], opened=[1])
    yield "twos first, flexible, places", table.result("finished", [1, 2, 0], [1])

    table = Table(3).resign(0).resign(1).end()
    yield "two resign under a version 1 roster", table.result("finished", [2, 1, 0], [2])


def _later_rules():
    rules = {"decks": 2, "jokers": True, "ranks": "down", "first": "ace", "max_plays": 3}
    table = Table(2, ["AS KS WR", "AS 7D WB"], dealer=0, hand_size=3, **rules)
    table.play(1, "AS WB", "A", doubters=[0]).play(0, "KS WR", "K", doubters=[1])
    # The last pile counts against seat 1, which makes the hands equal.
    table.play(1, "7D WR", "Q", doubters=[0]).end(opened=[0])
    yield "down, jokers, two aces, max plays", table.result("finished", [1, 0], [1])

    table = Table(2, ["2S WR", "2H 3S"], hand_size=2, skip=True, jokers=True, first="ace")
    table.skip(0).play(1, "2H", "2").skip(0).play(1, "3S", "4", doubters=[0])
    table.play(0, "all", "5").end()
    yield "skips, and the ace is undealt", table.result("finished", [0, 1], [0])

    table = Table(3, ["5S", "AS", "AH"], hand_size=1, first="ace", ranks="near", places=True)
    table.play(1, "AS", "K", doubters=[0]).play(2, "AH", "A", doubters=[1])
    table.play(0, "5S", "A").end()
    yield "near, and a hand of one does not hide", table.result("finished", [2, 0, 1], [2])

    rules = {"ranks": "near", "sequence": "flexible", "lead": "winner", "tells": False}
    table = Table(2, ["7S 7H 2D", "6S JD QD"], hand_size=3, **rules)
    table.play(0, "7S", "7").play(1, "6S", "6", doubters=[0])
    table.play(1, "JD", "J").play(0, "2D", "Q", doubters=[1]).play(1, "QD", "3").end()
    yield "near, flexible, the winner leads", table.result("finished", [1, 0], [1])

    hands = ["9S 9H 4D", "WR 2S 3S", "KS KH 5C"]
    table = Table(3, hands, hand_size=3, ranks="same", lead="winner", jokers=True)
    table.play(0, "9S", "9").skip(1).play(2, "5C", "9").skip(0).skip(1)
    table.play(2, "KS", "K").skip(0).play(1, "WR", "K", doubters=[0])
    table.play(1, "2S", "8", doubters=[0]).play(0, "all", "2").end(opened=[1, 2])
    yield "same, with a cleared pile", table.result("finished", [0, 2, 1], [0])

    table = Table(3, ["", "JS"], hand_size=2, ranks="same", places=True)
    table.play(0, "all", "5").skip(1).skip(2).play(1, "JS", "J").resign(2).end()
    yield "same, cleared for a seat that is out", table.result("finished", [0, 1, 2], [0])

    table = Table(4, ["AS 5S 8S", "2S", "3S 6S", "4S 7S"], hand_size=3, teams=2)
    table.play(0, "AS", "A").play(1, "2S", "2").play(2, "3S", "3").play(3, "4S", "4")
    table.play(0, "5S", "5").resign(1).play(2, "6S", "6", doubters=[3])
    table.play(3, "7S", "7").play(0, "8S", "8").end()
    yield "teams, and a resigned seat hands over", table.result("finished", [0, 2, 3, 1], [0, 2])


def _removals():
    table = Table(3, ["AS"], max_plays=1).until(Stage.SHUFFLE).remove(1, proposer=2)
    table.play(0, "AS", "A").end(opened=[2])
    yield "removal in the deal", table.result("finished", [0, 2, 1], [0])

    table = Table(4, ["", "AS"], hand_size=2, first="ace").until(Stage.LEAD).remove(3)
    table.until(Stage.HIDE).remove(1).play(0, "all", "A").end()
    yield "removals at lead and at hide", table.result("finished", [0, 2, 1, 3], [0])

    table = Table(4, ["AS 9D", "2H", "2S"], hand_size=2)
    table.play(0, "AS", "A").play(1, "2H", "2", until=Stage.CALL).remove(1)
    table.play(2, "2S", "2", doubters=[3], until=Stage.SHOW).remove(3)
    table.play(0, "9D", "3", doubters=[2]).play(2, "all", "4").end()
    yield "removals of a player and a doubter", table.result("finished", [2, 0, 3, 1], [2])

    table = Table(4, ["AS 4D", "2S", "3S", "9S"], hand_size=2, sequence="flexible")
    table.play(0, "AS", "A").play(1, "2S", "2")
    table.play(2, "3S", "3", doubters=[3], until=Stage.HAND_OVER).remove(2, proposer=3)
    table.play(3, "9S", "9").play(0, "4D", "10", doubters=[1], until=Stage.HAND_OVER).remove(0)
    table.play(1, "all", "J").end()
    yield "removals at hand-over", table.result("finished", [1, 3, 0, 2], [1])

    table = Table(4, ["7S", "", "8S"], hand_size=2, ranks="near", teams=2)
    table.play(0, "7S", "7", until=Stage.CALL).remove(1).call()
    table.play(2, "8S", "8", doubters=[3], until=Stage.SHOW).remove(2)
    table.play(3, "all", "9").end()
    yield "removals at call and show, in teams", table.result("finished", [3, 0, 2, 1], [3])

    table = Table(3, hand_size=1, places=True).play(0, "all", "A").remove(0, 1).end()
    yield "abandoned after a seat went out", table.result("abandoned", [0, 2, 1], [0])

    table = Table(3).remove(1, 2).end()
    yield "abandoned before the deal", table.result("abandoned", [0, 2, 1])

    table = Table(4, teams=2).remove(1, 3).end(countersigned=[])
    yield "a whole team is removed", table.result("finished", [2, 0, 3, 1], [2, 0])


def _short_records():
    table = Table(2, ["AS", "2S 2H"]).play(0, "AS", "A").play(1, "2S 2H", "2", until=Stage.CALL)
    yield "two players stop at a call", table.result("unfinished", [1, 0])

    table = Table(3).until(Stage.SHUFFLE)
    yield "it stops after the reveal", table.result("unfinished", [1, 2, 0])

    table = Table(3).step().remove(proposer=1, leap=7).step()
    yield "a removal of nobody, after dead proposals", table.result("unfinished", [1, 2, 0])

    table = Table(3, ["AS AH", "5D", "3S"], laptops=[0, 0, 1], max_cards=18)
    table.play(0, "AS AH", "A").play(1, "5D", "2", doubters=[0, 2])
    table.play(2, "3S", "3", doubters=[0]).play(0, "all", "4").end(opened=[1])
    yield "version 3, with two seats on one laptop", table.result("finished", [0, 2, 1], [0])

    table = Table(3).step()
    table.version = 2
    yield "version 2 with no feature", table.result("unfinished", [1, 2, 0])

    roster = roster_for(3)
    roster[5] = {"start_rank": 2.0, "doubt_time": 4}
    table = Table(3, roster=roster).step()
    yield "rules left out, and a start rank of 2.0", table.result("unfinished", [1, 2, 0])

    roster = roster_for(10)
    for bot in roster[6][1:]:
        bot[3:5] = roster[6][0][1], "expert"
    table = Table(10, roster=roster)
    yield "a roster alone, with nine bots", table.result("unfinished", [*range(1, 10), 0])
