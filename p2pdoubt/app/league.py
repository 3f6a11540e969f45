"""Adds the records in the home folder up to the league, by player name."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from p2pdoubt.api.league import League, Nemesis, Standing
from p2pdoubt.api.ports import PastGame
from p2pdoubt.rules.names import folded
from p2pdoubt.store import records, summaries
from p2pdoubt.store.summaries import GameSummary, SeatSummary

_FORM_GAMES = 5

Seats = Sequence[SeatSummary]  # one game


def build(home: Path, my_name: str, progress: Callable[[int, int], None]) -> League:
    checked = summaries.check_all(home, progress)
    copies: dict[str, list[GameSummary]] = defaultdict(list)
    for path in sorted(checked, key=records.ended_at):
        if (summary := checked[path].summary) and summary.winners:
            copies[summary.game_id].append(summary)
    games = [_merged(game) for game in copies.values()]
    practice = [game for game in games if sum(not seat.bot for seat in game) == 1]
    friends = [game for game in games if sum(not seat.bot for seat in game) > 1]
    return League(
        _table(seat for game in friends for seat in game if not seat.bot),
        _table(seat for game in practice for seat in game),
        _nemesis(friends, my_name),
        tuple(f"{path.name} {entry.fault}" for path, entry in checked.items() if entry.fault),
    )


def past_games(home: Path) -> tuple[PastGame, ...]:
    """Each game once, by a copy that is known to reach the end if there is one."""
    checked = summaries.cached(home)
    games: dict[str, PastGame] = {}
    for path, roster, game_id in records.listed(home):
        summary = checked[path].summary if path in checked else None
        if game_id not in games or (summary and not games[game_id].winners):
            games[game_id] = PastGame(
                path,
                roster.table,
                tuple(player.name for player in roster.people),
                records.ended_at(path),
                summary.winners if summary else (),
                practice=len(roster.laptops) == 1,
            )
    return tuple(games.values())


def _merged(copies: Sequence[GameSummary]) -> Seats:
    """Copies differ in whose openings reached them, so each seat comes from its fullest."""
    head = max(copies, key=lambda copy: (copy.countersigned, copy.head)).head
    versions = zip(*(copy.seats for copy in copies if copy.head == head), strict=True)
    return [max(seat, key=lambda version: version.known_plays) for seat in versions]


def _table(seats: Iterable[SeatSummary]) -> tuple[Standing, ...]:
    careers: dict[tuple[str, bool], list[SeatSummary]] = defaultdict(list)
    for seat in seats:
        careers[folded(seat.name), seat.bot].append(seat)
    standings = map(_standing, careers.values())
    return tuple(sorted(standings, key=lambda row: (-row.wins, row.games, folded(row.name))))


def _standing(career: Sequence[SeatSummary]) -> Standing:
    return Standing(
        career[-1].name,
        games=len(career),
        wins=sum(game.won for game in career),
        plays=sum(game.plays for game in career),
        known_plays=sum(game.known_plays for game in career),
        lies=sum(game.lies for game in career),
        caught=sum(len(game.caught_by) for game in career),
        doubts=sum(game.doubts for game in career),
        right_doubts=sum(game.right_doubts for game in career),
        form=tuple(game.won for game in career[-_FORM_GAMES:]),
        bot=career[-1].bot,
    )


def _nemesis(games: Iterable[Seats], my_name: str) -> Nemesis | None:
    catchers = [
        game[doubter].name
        for game in games
        for seat in game
        if not seat.bot and folded(seat.name) == folded(my_name)
        for doubter in seat.caught_by
        if not game[doubter].bot
    ]
    spelling = {folded(name): name for name in catchers}
    for name, catches in Counter(map(folded, catchers)).most_common(1):
        return Nemesis(spelling[name], catches)
    return None
