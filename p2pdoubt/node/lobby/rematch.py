"""What one game hands on to the next, and one host to another: seats, tally and succession."""

from collections.abc import Sequence
from dataclasses import replace

from p2pdoubt.api.views import Ending, Result
from p2pdoubt.node.game.match import Match
from p2pdoubt.node.lobby.hosting import Succession
from p2pdoubt.protocol.wire.notices import FULL, OPEN, Board
from p2pdoubt.protocol.wire.roster import MOST_GAMES, Roster
from p2pdoubt.rules.house import MAX_SEATS
from p2pdoubt.rules.names import folded


def succession(match: Match, result: Result, plan: Roster | None) -> Succession:
    """`plan` is what that game was gathered from, and has the wins of any who sat it out."""
    roster, ledger = match.roster, match.ledger
    banned = () if result.cheat is None else (roster.chairs[result.cheat].laptop,)
    # After a cheat everyone says farewell to that game, and not to the table.
    left = set() if result.ending is Ending.CHEAT else ledger.farewells
    stayed = (roster.keys[seat] for seat in ledger.tip.state.remaining if seat not in left)
    chairs = tuple(
        replace(chair, wins=min(chair.wins + (seat in result.winners), MOST_GAMES))
        for seat, chair in enumerate(roster.chairs)
        if chair.key not in banned
    )
    names = {folded(chair.name) for chair in roster.chairs}
    earlier = (chair for chair in plan.chairs if chair.wins and not chair.level) if plan else ()
    sat_out = [chair for chair in earlier if folded(chair.name) not in names][:MAX_SEATS]
    return Succession(
        replace(roster, number=min(roster.number + 1, MOST_GAMES), chairs=(*chairs, *sat_out)),
        tuple(key for key in stayed if key in roster.laptops and key not in banned),
        banned,
    )


def carried_on(start: Succession | None, boards: Sequence[Board]) -> Succession | None:
    """The table as its latest host left it, who may be me before a crash."""
    boards = [board for board in boards if board.status == OPEN]
    if not boards:
        return start
    latest = boards[-1]
    # A board names only those who were there, and the others must not lose their tally.
    earlier = [*(board.roster for board in boards), *([start.plan] if start else [])]
    people = {c.key: c for roster in earlier for c in roster.chairs if not c.level}
    missing = (chair for key, chair in people.items() if key not in latest.roster.keys)
    plan = replace(latest.roster, chairs=(*latest.roster.chairs, *missing))
    refused = (key for key, why in latest.refusals.items() if why != FULL)
    banned = (*refused, *(start.banned if start else ()))
    return Succession(plan, latest.heirs, banned, latest.seats_wanted)
