"""The league: which records count, what they add up to, and the cache."""

import json
import os
import shutil

import pytest

from p2pdoubt.api.commands import AnswerVote, Leave, OpenCards
from p2pdoubt.api.league import League, Nemesis
from p2pdoubt.api.ports import Problem
from p2pdoubt.app.run_options import RunOptions
from p2pdoubt.app.services import RealServices
from p2pdoubt.rules.cards import is_lie
from p2pdoubt.rules.moves import Play
from p2pdoubt.store import own_games, records, summaries
from p2pdoubt.store.own_games import OwnGame
from p2pdoubt.store.summaries import CheckedRecord, GameSummary, SeatSummary
from p2pdoubt.store.writer import Writer
from tests.sim.world import World, dealt
from tests.test_samples import SAMPLES


def played(seed, people, bots):
    world = World(seed)
    machines = world.table(people, bots=bots, hand_size=6, max_plays=14)
    world.play_out(machines)
    return world, machines


def as_file(record):
    return b"".join(records.encode(record.roster, record.messages))


@pytest.fixture(scope="module")
def evening():
    """Gives three copies of one game, and its result.

    The first copy is as the game ended, the second has P0's opened cards, and the third only P1's.
    """
    world, machines = played(3, people=2, bots=1)
    closed = machines[0].record
    for machine in machines:
        machine.send(OpenCards())
    world.until(lambda: len(machines[0].record.messages) == len(closed.messages) + 3)
    *game, first, bots, last = machines[0].record.messages
    copies = (game, [*game, first, bots], [*game, last])
    files = [b"".join(records.encode(closed.roster, copy)) for copy in copies]
    return files, machines[0].result


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "records").mkdir()
    return tmp_path / "records"


def services(folder, name="P0"):
    return RealServices(RunOptions(folder.parent, name))


def test_copies_count_once_and_pool_their_openings(folder, evening):
    files, result = evening
    (folder / "mine.p2pdoubt").write_bytes(files[0])
    assert all(row.known_plays < row.plays for row in services(folder).league().friends)
    (folder / "from Ann.P2PDOUBT").write_bytes(files[1])
    (folder / "from Bo (1).p2pdoubt").write_bytes(files[2])
    league = services(folder).league()
    rows = {row.name: row for row in league.friends}
    assert (set(rows), league.practice, league.skipped) == ({"P0", "P1"}, (), ())
    lies = [play for play in result.plays if play.cards and is_lie(play.cards, play.rank)]
    assert any(play.doubter is None for play in lies)
    for name, seat in (("P0", 0), ("P1", 2)):
        row = rows[name]
        won = seat in result.winners
        assert (row.games, row.wins, row.form) == (1, won, (won,))
        assert row.plays == row.known_plays == sum(play.seat == seat for play in result.plays)
        assert row.lies == sum(play.seat == seat for play in lies)
        assert row.caught == sum(play.seat == seat and play.doubter is not None for play in lies)
        assert row.doubts == sum(play.doubter == seat for play in result.plays)
        assert row.right_doubts == sum(play.doubter == seat for play in lies)
    assert len(services(folder).past_games()) == 1


def test_practice_is_kept_apart(folder):
    _, machines = played(1, people=1, bots=1)
    (folder / "solo.p2pdoubt").write_bytes(as_file(machines[0].record))
    league = services(folder).league()
    assert (league.friends, league.nemesis) == ((), None)
    assert sorted((row.bot, row.games) for row in league.practice) == [(False, 1), (True, 1)]
    assert services(folder).past_games()[0].practice


def test_stats_counts_a_record_of_0_1_0_and_names_the_bad_ones(run, folder, evening):
    shutil.copy(SAMPLES / "record-1.p2pdoubt", folder)
    shutil.copy(SAMPLES / "record-1-cheat.p2pdoubt", folder)
    (folder / "._twin.p2pdoubt").write_bytes(bytes(99))
    (folder / "cut.p2pdoubt").write_bytes(evening[0][0][:-99])
    with open(SAMPLES / "record-1.p2pdoubt", "rb") as file:
        roster, entries, _ = records.split(file, folder)
    forged = records.encode(roster.replace(b"P1", b"Me"), entries)
    (folder / "forged.p2pdoubt").write_bytes(b"".join(forged))
    status, out, error = run("stats", "--json", "--name", "Nobody")
    rows = [json.loads(line) for line in out.splitlines()]
    assert [(row["event"], row["name"], row["games"], row["wins"]) for row in rows] == [
        ("player", "P1", 1, 1),
        ("player", "P0", 1, 0),
        ("player", "P2", 1, 0),
    ]
    assert {"plays", "lies", "caught", "doubts", "right_doubts"} < rows[0].keys()
    named = [line.split()[1] for line in error.splitlines()]
    assert (status, named) == (0, ["cut.p2pdoubt", "forged.p2pdoubt"])
    status, out, _ = run("stats")
    assert (status, "P1" in out, "forged.p2pdoubt" in out) == (0, True, True)
    winners = {game.path.name: game.winners for game in services(folder).past_games()}
    assert (winners["record-1.p2pdoubt"], winners["forged.p2pdoubt"]) == (("P1",), ())


def test_the_cache_saves_every_check_and_can_be_lost(folder, evening, monkeypatch):
    checks = []
    real_check = records.check

    def counted_check(*record):
        checks.append(record)
        return real_check(*record)

    monkeypatch.setattr(records, "check", counted_check)
    (folder / "a.p2pdoubt").write_bytes(evening[0][0])
    league = services(folder).league()
    shutil.copy(folder / "a.p2pdoubt", folder / "b.p2pdoubt")
    assert (services(folder).league(), len(checks)) == (league, 1)
    cache = folder.parent / "league.cache"
    cache.write_bytes(cache.read_bytes().replace(b"P1", b"Me"))
    assert (services(folder).league(), len(checks)) == (league, 2)
    cache.unlink()
    cache.mkdir()
    assert (services(folder).league(), len(checks)) == (league, 3)


def test_a_record_that_changes_or_goes_is_noticed(folder, evening):
    path = folder / "a.p2pdoubt"
    path.write_bytes(evening[0][0])
    assert services(folder).league().friends
    path.write_bytes(evening[0][0].replace(b"P1", b"Me"))
    os.utime(path, (0, 1))
    assert not services(folder).league().friends
    path.unlink()
    assert services(folder).league() == League()


def test_a_check_that_is_stopped_keeps_what_it_found(folder, evening):
    def stop_at_the_second(done, total):
        if done:
            raise Problem("Stopped.")

    for name, data in zip("ab", evening[0], strict=False):
        (folder / f"{name}.p2pdoubt").write_bytes(data)
    with pytest.raises(Problem):
        services(folder).league(stop_at_the_second)
    heard = []
    services(folder).league(lambda *progress: heard.append(progress))
    assert heard == [(0, 1)]


def test_names_form_and_nemesis_over_many_games(folder, monkeypatch):
    def game(day, me, winner, catchers):
        seats = [
            SeatSummary(
                name, name == "Bolt", name == winner, 9, 3, 3, 0, 0, caught_by, True, f"{day}{name}"
            )
            for name, caught_by in ((me, catchers), ("Bo", [0]), ("Cy", []), ("Bolt", []))
        ]
        path = folder / f"2020-01-{day:02}-2000.p2pdoubt"
        path.touch()
        return path, CheckedRecord("", "", GameSummary(str(day), "", 4, 36, seats))

    games = [game(day, "ana", "Bo", [3]) for day in range(2, 7)]
    games += [game(7, "Ana", "Ana", [2, 2]), game(1, "ANA", "ANA", [1])]
    monkeypatch.setattr(summaries, "check_all", lambda home, progress: dict(games))
    league = services(folder, "aNa").league()
    assert [(row.name, row.games, row.wins) for row in league.friends] == [
        ("Bo", 7, 5),
        ("Ana", 7, 2),
        ("Cy", 7, 0),
    ]
    assert league.friends[1].form == (False, False, False, False, True)
    assert league.nemesis == Nemesis("Cy", 2)


def honest_seat(name, *, won, person):
    """Makes the summary of a person who played three times, and neither lied nor doubted."""
    return SeatSummary(name, False, won, 3, 3, 0, 0, 0, [], True, person)


def keep(folder, machine, name):
    """Stores the machine's record as its laptop's own writer would."""
    Writer(folder.parent, name.encode()).keep([machine.record])


def test_of_two_whoever_quits_has_lost_and_the_other_has_won_in_both_leagues(folder):
    world, (first, second) = dealt(2)
    first.send(Play(first.game.hand[:1]))
    world.wait(1)
    second.send(Leave())
    world.until(lambda: first.record)
    for machine in (first, second):
        home = folder.parent / machine.name / "records"
        keep(home, machine, machine.name)
        standings = {row.name: (row.games, row.wins) for row in services(home).league().friends}
        assert standings == {first.name: (1, 1), second.name: (1, 0)}


def test_a_lost_link_is_no_quitting_and_a_game_with_no_play_is_none(folder):
    for plays in (1, 0):
        world, (first, second) = dealt(2, seed=plays)
        if plays:
            first.send(Play(first.game.hand[:1]))
            world.wait(1)
            second.crash()
            world.wait(15)
            first.send(AnswerVote((second.seat,), True))
        else:
            second.send(Leave())
        world.until(lambda first=first: first.record)
        keep(folder, first, first.name)
    assert services(folder).league().friends == ()


def test_my_own_record_stands_against_one_dropped_in_and_the_conflict_is_named(folder, monkeypatch):
    def copy(name, head, winner, countersigned):
        seats = [
            honest_seat(player, won=player == winner, person=player) for player in ("Al", "Bo")
        ]
        (folder / name).touch()
        return folder / name, CheckedRecord(
            "", "", GameSummary("game", head, countersigned, 6, seats)
        )

    copies = dict([copy("a.p2pdoubt", "theirs", "Bo", 2), copy("b.p2pdoubt", "mine", "Al", 1)])
    monkeypatch.setattr(summaries, "check_all", lambda home, progress: copies)
    own_games.save(folder.parent, "game", OwnGame("mine"))
    league = services(folder).league()
    assert [(row.name, row.wins) for row in league.friends] == [("Al", 1), ("Bo", 0)]
    assert [line.split()[0] for line in league.skipped] == ["a.p2pdoubt"]


def test_two_sams_are_told_apart_whichever_of_them_hosts(folder, monkeypatch):
    def game(day, *ids):
        seats = [honest_seat("Sam", won=person == "winner", person=person) for person in ids]
        path = folder / f"2020-01-{day:02}-2000.p2pdoubt"
        path.touch()
        return path, CheckedRecord("", "", GameSummary(str(day), "", 2, 6, seats))

    games = [game(1, "winner", "loser"), game(2, "loser", "winner")]
    monkeypatch.setattr(summaries, "check_all", lambda home, progress: dict(games))
    assert [(row.games, row.wins) for row in services(folder).league().friends] == [(2, 2), (2, 0)]
