"""What one game hands on to the next lobby, and one hosting laptop to another."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from p2pdoubt.api.evening import Evening, Finish, PlayedGame
from p2pdoubt.api.views import Ending, Result
from p2pdoubt.node.game.live_game import LiveGame
from p2pdoubt.protocol.wire import codec, notices
from p2pdoubt.protocol.wire.notices import Board
from p2pdoubt.protocol.wire.people import pack_evening, read_evening
from p2pdoubt.protocol.wire.roster import MOST_GAMES, Roster
from p2pdoubt.rules.cards import is_lie
from p2pdoubt.rules.house import MAX_SEATS


@dataclass(frozen=True)
class LobbyPlan:
    """What a lobby starts from, unless it is a newcomer's and must be told."""

    roster: Roster  # whose people keep their places if they ask again
    heirs: tuple[bytes, ...]
    evening: Evening
    banned: tuple[bytes, ...] = ()  # laptops
    seats_wanted: int | None = None
    bots: tuple[str, ...] = ()  # the levels of those to add to a new table

    def pack(self) -> bytes:
        roster = replace(self.roster, chairs=self.roster.chairs[:MAX_SEATS]).pack()
        evening = pack_evening(self.evening)
        return codec.pack([roster, self.heirs, evening, self.banned, self.seats_wanted])

    @classmethod
    def unpack(cls, packed: bytes) -> Self:
        """Reads a plan back from a journal, and raises Malformed if it cannot."""
        roster, heirs, evening, banned, wanted = codec.fields(codec.unpack(packed), 5)
        return cls(
            Roster.unpack(codec.blob(roster)),
            notices.read_heirs(heirs),
            read_evening(codec.blob(evening)),
            notices.read_heirs(banned),
            None if wanted is None else codec.number(wanted, MAX_SEATS + 1),
        )


def with_result(evening: Evening, roster: Roster, result: Result | None) -> Evening:
    """The evening with that game added. `result` holds only the cards that every laptop knows."""
    if result is None or not result.winners:
        return evening
    lies = [play for play in result.plays if play.cards and is_lie(play.cards, play.rank)]

    def finish(seat: int) -> Finish:
        caught = sum(play.seat == seat and play.doubter is not None for play in lies)
        unseen = sum(play.seat == seat and play.doubter is None for play in lies)
        right_doubts = sum(play.doubter == seat for play in lies)
        known_unseen = unseen if seat in result.opened else None
        return Finish(roster.ids[seat], seat in result.winners, right_doubts, caught, known_unseen)

    game = PlayedGame(roster.number, tuple(map(finish, result.places)))
    return evening.after(game, (chair.person for chair in roster.chairs))


def after_the_game(
    live_game: LiveGame, result: Result, board: Board, evening: Evening
) -> LobbyPlan:
    """The plan of the rematch. `board` started the game, and `evening` already has its result."""
    roster = live_game.roster
    ledger = live_game.ledger
    banned = () if result.cheat is None else (roster.laptop_of[result.cheat],)
    # After a cheat everyone says farewell to that game, and not to the table.
    left = set() if result.ending is Ending.CHEAT else ledger.farewells
    staying = (seat for seat in live_game.game.remaining if roster.people[seat].run_by not in left)
    gone = set(roster.laptops) - {roster.laptop_of[seat] for seat in staying}
    gone.update(banned)
    heirs = [key for key in dict.fromkeys([*board.heirs, *roster.laptops]) if key not in gone]
    chairs = tuple(chair for chair in roster.chairs if chair.level or chair.laptop not in gone)
    number = min(roster.number + 1, MOST_GAMES)
    following = Roster(roster.table_id, number, roster.table, roster.private, roster.rules, chairs)
    return LobbyPlan(following, tuple(heirs[: notices.MAX_HEIRS]), evening, banned)


def carried_on(plan: LobbyPlan | None, boards: Sequence[Board]) -> LobbyPlan | None:
    """The table as the latest laptop to host it left it."""
    boards = [board for board in boards if board.status == notices.OPEN]
    if not boards:
        return plan
    latest = boards[-1]
    # A board names only those who were in reach, and the others keep their places too.
    earlier = plan.roster.chairs if plan else ()
    people = (chair for chair in earlier if not chair.level)
    unheard = (chair for chair in people if chair.laptop not in latest.roster.laptops)
    missing = (chair for chair in unheard if chair.person.id not in latest.roster.ids)
    roster = replace(latest.roster, chairs=(*latest.roster.chairs, *missing)[: 2 * MAX_SEATS])
    heirs = plan.heirs if plan else latest.heirs
    banned = plan.banned if plan else ()
    return LobbyPlan(roster, heirs, latest.evening, banned, latest.seats_wanted)
