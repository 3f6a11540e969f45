"""The league and its games, as tables to look at and as sentences to listen to."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence

from wcwidth import wcswidth

from p2pdoubt.api.league import League, Standing
from p2pdoubt.api.ports import PastGame
from p2pdoubt.session.words.voice import counted, listed

EMPTY = "No game has been finished on this laptop yet. The league starts with the first."
ONLY_KNOWN = "Lies are counted only in games after which that player opened their cards."
COLUMNS = ("Wins", "Games", "Lies", "Gets away", "Doubts right", "Form")
_FORM_GAMES = 5


def tables(league: League) -> list[tuple[str, Sequence[Standing]]]:
    both = ("Among friends", league.friends), ("In practice", league.practice)
    return [(title, standings) for title, standings in both if standings]


def name(standing: Standing) -> str:
    return f"{standing.name} (bot)" if standing.bot else standing.name


def figures(standing: Standing) -> tuple[str, ...]:
    """Gives a player's figure for each of COLUMNS."""
    return (
        str(standing.wins),
        str(standing.games),
        _share(standing.opened_lies, standing.opened_plays),
        _share(standing.opened_lies - standing.opened_caught, standing.opened_lies),
        _share(standing.right_doubts, standing.doubts),
        "".join("W" if won else "L" for won in standing.form[-_FORM_GAMES:]),
    )


def notes(league: League) -> Iterator[str]:
    """Gives the lines that go under the tables, after the nemesis."""
    yield ONLY_KNOWN if tables(league) else EMPTY
    yield from league.skipped


def champion(league: League) -> str:
    most = league.friends[0].wins if league.friends else 0
    leaders = [standing.name for standing in league.friends if standing.wins == most]
    if not most or len(leaders) > 2:
        return ""
    title = "champion is" if len(leaders) == 1 else "champions are"
    return f"The league's {title} {listed(leaders)}, with {counted(most, 'win')}."


def nemesis(league: League) -> str:
    if league.nemesis is None:
        return ""
    caught = f"{league.nemesis.caught_me} times" if league.nemesis.caught_me > 1 else "once"
    return f"Your nemesis is {league.nemesis.name}, who has caught you lying {caught}."


def past_game(game: PastGame) -> str:
    """Tells of a game in one line. The winners come first, since a narrow window cuts the end."""
    when = time.strftime("%Y-%m-%d %H:%M", time.localtime(game.ended_at))
    others = [player for player in game.players if player not in game.winners]
    who = f"{listed(game.winners)} beat {listed(others)}" if game.winners else listed(others)
    return f"{when}  {'Practice' if game.practice else game.table}: {who}"


def checking(done: int, total: int) -> str:
    return f"Checking the proofs of new games: {done} of {total} done."


def league_lines(league: League) -> list[str]:
    return _told(league, _table)


def league_sentences(league: League) -> list[str]:
    return _told(league, _sentences)


def _told(league: League, tell: Callable[[str, Sequence[Standing]], Iterable[str]]) -> list[str]:
    lines = [line for table in tables(league) for line in tell(*table)]
    if league.nemesis:
        lines.append(nemesis(league))
    return [*lines, *notes(league)]


def _table(title: str, standings: Sequence[Standing]) -> Iterator[str]:
    """Lines up the columns, measuring names in cells since some letters are two cells wide."""
    rows: list[tuple[str, ...]] = [(title, *COLUMNS)]
    rows += [(name(standing), *figures(standing)) for standing in standings]
    columns = zip(*rows, strict=True)
    name_width, *widths = (max(map(wcswidth, column)) for column in columns)
    for first, *cells in rows:
        padded_name = first + " " * (name_width - wcswidth(first))
        padded_cells = (cell.rjust(width) for cell, width in zip(cells, widths, strict=True))
        yield "  ".join((padded_name, *padded_cells))
    yield ""


def _sentences(title: str, standings: Sequence[Standing]) -> Iterator[str]:
    yield f"{title}:"
    for standing in standings:
        _, _, lies, gets_away, doubts, form = figures(standing)
        facts = [f"{counted(standing.wins, 'win')} in {counted(standing.games, 'game')}"]
        if standing.games > len(form):
            facts[0] += f", {form.count('W')} in the last {len(form)}"
        if standing.opened_lies:
            facts.append(f"Lies in {lies} plays, and gets away with {gets_away}")
        if standing.doubts:
            facts.append(f"Right in {doubts} doubts")
        yield f"{name(standing)}: {'. '.join(facts)}."


def _share(part: int, whole: int) -> str:
    return f"{part} of {whole}" if whole else "-"
