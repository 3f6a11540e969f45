"""Works out the league from the records in the home folder, by player name.

The folder may hold several copies of one game, from different laptops, and the game counts once.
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

Seats = Sequence[SeatSummary]  # all the seats of one game


def build(
    home: Path, my_name: str, progress: Callable[[int, int], None], my_id: bytes = b""
) -> League:
    checked = summaries.check_all(home, progress)
    copies: dict[str, dict[Path, GameSummary]] = defaultdict(dict)
    for path in sorted(checked, key=records.ended_at):
        summary = checked[path].summary
        if summary and summary.plays:
            copies[summary.game_id][path] = summary
    skipped = [f"{path.name} {entry.fault}" for path, entry in checked.items() if entry.fault]
    games: list[Seats] = []
    for game_id, of_one_game in copies.items():
        seats, conflicts = _reconcile(of_one_game, own_games.load(home, game_id))
        if seats:
            games.append(seats)
        skipped += (f"{path.name} {_CONFLICT}" for path in conflicts)
    games = _with_namesakes_apart(games)
    practice = [game for game in games if len(_people(game)) == 1]
    friends = [game for game in games if len(_people(game)) > 1]
    return League(
        _standings(seat for game in friends for seat in _people(game)),
        _standings(seat for game in practice for seat in game),
        _nemesis(friends, _my_name_in(friends, my_name, my_id)),
        tuple(skipped),
    )


def past_games(home: Path) -> tuple[PastGame, ...]:
    """Lists each game once, using a copy that is known to reach the end if there is one."""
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


def _people(game: Seats) -> Seats:
    return [seat for seat in game if not seat.bot]


def _reconcile(copies: dict[Path, GameSummary], own: OwnGame | None) -> tuple[Seats, list[Path]]:
    """Works out one game's result from its copies, which come oldest first.

    It gives the game's seats, or none if the game does not count, and the paths of the copies
    that tell another result. `own` is this laptop's note on the game, if it played in it.
    """
    finished = {path: copy for path, copy in copies.items() if copy.winners}
    mine = [copy for copy in copies.values() if own and copy.head == own.head]
    if own and own.quitters and mine and not mine[0].winners:
        # My record stops short because someone quit, so no copy in which they won is believed.
        won_by_quitters = {copy.head for copy in finished.values() if _any_won(copy, own.quitters)}
        finished = {
            path: copy for path, copy in finished.items() if copy.head not in won_by_quitters
        }
        if not finished:
            return _after_quitting(mine[0].seats, own.quitters), []
    if not finished:
        return [], []
    # My own copy stands, or else the most countersigned. Of equals the oldest stands, so that a
    # file dropped in later overturns nothing.
    best = max(finished.values(), key=lambda copy: (copy in mine, copy.countersigned))
    agreeing = [copy for copy in finished.values() if copy.head == best.head]
    conflicts = [path for path, copy in finished.items() if copy.head != best.head]
    return _fullest_seats(agreeing), conflicts


def _fullest_seats(copies: Sequence[GameSummary]) -> Seats:
    """Takes each seat from the copy that knows most of its cards.

    Copies that agree on the result may still differ in whose opened cards reached them.
    """
    by_seat = zip(*(copy.seats for copy in copies), strict=True)
    return [max(versions, key=lambda seat: (seat.opened, seat.known_plays)) for versions in by_seat]


def _with_namesakes_apart(games: list[Seats]) -> list[Seats]:
    """Numbers the people who have sat at one table under one name, as in "Sam" and "Sam 2".

    The first of them keeps the plain name, and with it every game under that name that is not
    known to be one of the others'.
    """
    numbers: dict[str, dict[str, int]] = defaultdict(dict)  # by name, and then by id
    for game in games:
        people = _people(game)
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
    """Gives my name as the league has it, with its number if I am not the first of that name."""
    my_names = (seat.name for game in games for seat in game if seat.person == my_id.hex())
    for name in my_names:
        without_number = name.rpartition(" ")[0]
        if folded(without_number) == folded(my_name):
            return name
    return my_name


def _any_won(game: GameSummary, seats: Iterable[int]) -> bool:
    return any(game.seats[seat].won for seat in seats)


def _after_quitting(seats: Seats, quitters: Sequence[int]) -> Seats:
    """Whoever quit has lost, and a person left alone has won. Of the others nothing is known."""
    stayed = [
        number for number, seat in enumerate(seats) if number not in quitters and not seat.bot
    ]
    alone = stayed if len(stayed) == 1 else []
    return [
        replace(seat, won=number in alone, counts=number in (*quitters, *alone))
        for number, seat in enumerate(seats)
    ]


def _standings(seats: Iterable[SeatSummary]) -> tuple[Standing, ...]:
    careers: dict[tuple[str, bool], list[SeatSummary]] = defaultdict(list)
    for seat in seats:
        if seat.counts:
            careers[folded(seat.name), seat.bot].append(seat)
    standings = map(_standing, careers.values())
    return tuple(sorted(standings, key=lambda row: (-row.wins, row.games, folded(row.name))))


def _standing(career: Sequence[SeatSummary]) -> Standing:
    """Adds up one player's seats, from all of their games, into one row of the league."""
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
    """Finds the person who has caught most of my lies."""
    catchers: list[str] = []  # a name for each lie of mine that a person caught
    for game in games:
        for seat in _people(game):
            if folded(seat.name) == folded(my_name):
                doubters = (game[doubter] for doubter in seat.caught_by)
                catchers += (doubter.name for doubter in doubters if not doubter.bot)
    if not catchers:
        return None
    spelling = {folded(name): name for name in catchers}
    name, catches = Counter(map(folded, catchers)).most_common(1)[0]
    return Nemesis(spelling[name], catches)
