"""What one game hands on to the next: the seats, the tally, and who hosts."""

from dataclasses import replace

from p2pdoubt.api.views import Ending, Result
from p2pdoubt.table.lobby.hosting import Succession
from p2pdoubt.table.match import Match
from p2pdoubt.wire.roster import MOST_GAMES


def succession(match: Match, result: Result) -> Succession:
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
    return Succession(
        replace(roster, number=min(roster.number + 1, MOST_GAMES), chairs=chairs),
        tuple(key for key in stayed if key in roster.laptops and key not in banned),
        banned,
    )
