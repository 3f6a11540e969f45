"""Adds the records in the home folder up to the league, by player name.

Two people who have sat at one table under one name are told apart by their ids.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from p2pdoubt.api.league import League, Nemesis, Standing
from p2pdoubt.api.ports import PastGame
from p2pdoubt.rules.names import folded
from p2pdoubt.store import own_games, records, summaries
from p2pdoubt.store.own_games import OwnGame
from p2pdoubt.store.summaries import GameSummary, SeatSummary

_FORM_GAMES = 5
_CONFLICT = "is not counted: it gives another result than the record of that game which stands."

Seats = Sequence[SeatSummary]  # one game


def build(
    home: Path, my_name: str, progress: Callable[[int, int], None], my_id: bytes = b""
) -> League:
    checked = summaries.check_all(home, progress)
    copies: dict[str, dict[Path, GameSummary]] = defaultdict(dict)
    for path in sorted(checked, key=records.ended_at):
        if (summary := checked[path].summary) and summary.plays:
            copies[summary.game_id][path] = summary
    skipped = [f"{path.name} {entry.fault}" for path, entry in checked.items() if entry.fault]
    games: list[Seats] = []
    for game_id, of_one_game in copies.items():
        seats, conflicts = _settled(of_one_game, own_games.load(home, game_id))
        games += [seats] if seats else []
        skipped += (f"{path.name} {_CONFLICT}" for path in conflicts)
    games = _with_namesakes_apart(games)
    practice = [game for game in games if sum(not seat.bot for seat in game) == 1]
    friends = [game for game in games if sum(not seat.bot for seat in game) > 1]
    return League(
        _table(seat for game in friends for seat in game if not seat.bot),
        _table(seat for game in practice for seat in game),
        _nemesis(friends, _my_name_in(friends, my_name, my_id)),
        tuple(skipped),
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
                practice=sum(not chair.level for chair in roster.chairs) == 1,
            )
    return tuple(games.values())


def _settled(copies: dict[Path, GameSummary], own: OwnGame | None) -> tuple[Seats, list[Path]]:
    """One game's seats, if it counts, and the records that tell it otherwise."""
    finished = {path: copy for path, copy in copies.items() if copy.winners}
    mine = [copy for copy in copies.values() if own and copy.head == own.head]
    if own and own.quitters and mine and not mine[0].winners:
        won_by_quitters = {copy.head for copy in finished.values() if _any_won(copy, own.quitters)}
        finished = {p: copy for p, copy in finished.items() if copy.head not in won_by_quitters}
        if not finished:
            return _after_quitting(mine[0].seats, own.quitters), []
    if not finished:
        return [], []
    # Of equals the oldest stands, so that a file dropped in later overturns nothing.
    best = max(finished.values(), key=lambda copy: (copy in mine, copy.countersigned))
    versions = zip(*(c.seats for c in finished.values() if c.head == best.head), strict=True)
    # Copies differ in whose openings reached them, so each seat comes from its fullest.
    seats = [max(seat, key=lambda each: (each.opened, each.known_plays)) for seat in versions]
    return seats, [path for path, copy in finished.items() if copy.head != best.head]


def _with_namesakes_apart(games: list[Seats]) -> list[Seats]:
    """The first to have shared a name keeps it, with every game of that name that is no other's."""
    numbers: dict[str, dict[str, int]] = defaultdict(dict)  # by name, and then by id
    for game in games:
        people = [seat for seat in game if not seat.bot]
        seats_called = Counter(folded(seat.name) for seat in people)
        for seat in people:
            if seats_called[folded(seat.name)] > 1:
                namesakes = numbers[folded(seat.name)]
                namesakes.setdefault(seat.person, len(namesakes) + 1)

    def named(seat: SeatSummary) -> SeatSummary:
        number = numbers[folded(seat.name)].get(seat.person, 1)
        return seat if number == 1 else replace(seat, name=f"{seat.name} {number}")

    return [[named(seat) for seat in game] for game in games]


def _my_name_in(games: Iterable[Seats], my_name: str, my_id: bytes) -> str:
    """With its number, if I am not the first of that name."""
    mine = (seat.name for game in games for seat in game if seat.person == my_id.hex())
    return next(
        (name for name in mine if folded(name.rpartition(" ")[0]) == folded(my_name)), my_name
    )


def _any_won(game: GameSummary, seats: Iterable[int]) -> bool:
    return any(game.seats[seat].won for seat in seats)


def _after_quitting(seats: Seats, quitters: Sequence[int]) -> Seats:
    """Whoever quit has lost, and a person left alone has won. Of the others nothing is known."""
    stayed = [n for n, seat in enumerate(seats) if n not in quitters and not seat.bot]
    alone = stayed if len(stayed) == 1 else []
    return [
        replace(seat, won=number in alone, counts=number in (*quitters, *alone))
        for number, seat in enumerate(seats)
    ]


def _table(seats: Iterable[SeatSummary]) -> tuple[Standing, ...]:
    careers: dict[tuple[str, bool], list[SeatSummary]] = defaultdict(list)
    for seat in (seat for seat in seats if seat.counts):
        careers[folded(seat.name), seat.bot].append(seat)
    standings = map(_standing, careers.values())
    return tuple(sorted(standings, key=lambda row: (-row.wins, row.games, folded(row.name))))


def _standing(career: Sequence[SeatSummary]) -> Standing:
    opened = [game for game in career if game.opened]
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
        opened_plays=sum(game.plays for game in opened),
        opened_lies=sum(game.lies for game in opened),
        opened_caught=sum(len(game.caught_by) for game in opened),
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
