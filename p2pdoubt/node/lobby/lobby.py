"""Gathering one game, with no server.

Each laptop floods a *join*, which lists who at it wants a seat. One laptop hosts: it answers the
joins with a *board*, which is the roster so far. A board that says "started" begins the game.

The host's lid may close like any other, and an election would need the very agreement that is
missing then. So there is none. The *heirs* are a list of laptops that is fixed for the whole lobby,
and each laptop takes for its host the first of them that is still in reach. Whoever finds itself
first starts hosting, from the latest board, and stops when an earlier heir is heard again. Two
hosts thus become one as soon as they hear each other. A new table has one heir. A rematch has every
laptop that stayed to the end of the last game.

Two hosts do no harm until one deals, since a deal cannot be taken back. So while the table is
split, only the part with most of the heirs deals by itself. Any other part needs a person to say
so, and an evening forks only where people choose that it should.
"""

import math
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace

from p2pdoubt.api.commands import HostCommand, SetEveningSettings
from p2pdoubt.api.evening import Evening
from p2pdoubt.api.events import Event, Refused, RulesChanged, TurnedAway
from p2pdoubt.api.limits import MOST_FIRST_TO
from p2pdoubt.api.people import Person
from p2pdoubt.api.rate_limit import RateLimit
from p2pdoubt.api.views import LobbyView
from p2pdoubt.node.effects import Credentials
from p2pdoubt.node.game.live_game import LiveGame
from p2pdoubt.node.lobby.boards import LOST_AFTER_S, Boards
from p2pdoubt.node.lobby.host_controls import holds_the_controls
from p2pdoubt.node.lobby.hosting import Hosting, Reach
from p2pdoubt.node.lobby.plan import LobbyPlan, carried_on, with_result
from p2pdoubt.node.presence import Presence
from p2pdoubt.node.viewers import Viewer
from p2pdoubt.protocol.crypto import entropy as draw
from p2pdoubt.protocol.crypto.signing import Signer
from p2pdoubt.protocol.wire import notices
from p2pdoubt.protocol.wire.codec import Malformed
from p2pdoubt.protocol.wire.notices import Applicant, Board, Join, Order
from p2pdoubt.protocol.wire.roster import NONCE_SIZE, Chair, Roster
from p2pdoubt.rules.cards import IllegalMove
from p2pdoubt.rules.house import MAX_SEATS

_ASK_EVERY_S = 1.5
_HOST_LOST_AFTER_S = 30.0
_NO_BOARD_AFTER_S = 20.0
_MOST_JOINS = 64

# News is an event, with the id of the one person here whom it is for, or None for everyone.
LobbyNews = tuple[Event, bytes | None]


class Lobby:
    """One laptop's part in gathering one game: it asks for seats, and hosts if it is its turn."""

    def __init__(
        self,
        credentials: Credentials,
        plan: LobbyPlan | None,
        counter: Iterator[int],
        now: float,
        *,
        was_away: bool,
    ) -> None:
        """With no `plan`, the first board is believed. `was_away` follows a resume or a rejoin.

        `counter` numbers what this laptop signs. It outlasts the lobby, since a laptop that rejoins
        may come to the same game's lobby twice.
        """
        self.board: Board | None = None
        self.failure: str | None = None
        self.has_lost_its_host = False
        self._credentials = credentials
        self._signer = Signer(credentials.identity_seed)
        self._plan = plan
        self._packed_plan: bytes | None = None
        self._boards = Boards(plan.heirs if plan else (), now if was_away else -math.inf)
        self._was_away = was_away
        self._hosting: Hosting | None = None
        self._applicants: tuple[Applicant, ...] = ()
        self._joins: dict[bytes, Join] = {}
        self._latest_orders: dict[bytes, int] = {}  # each laptop's count
        self._counter = counter
        self._opened_at = now
        self._ask_at = now
        self._is_anyone_away = False
        self._published: tuple[Board, float | None] | None = None
        # An earlier release dials again and again, just to list the table.
        self._turned_away = RateLimit(burst=1, each_s=120)
        self._frames: list[bytes] = []
        self._news: list[LobbyNews] = []

    @property
    def members(self) -> set[bytes]:
        return {*self._boards.heirs, *(self.board.roster.laptops if self.board else ())}

    @property
    def seated(self) -> bool:
        """Whether the board has chairs on this laptop, and only ones that it asked for."""
        chairs = self.board.roster.chairs if self.board else ()
        mine = [chair for chair in chairs if chair.laptop == self._signer.key]
        is_asked_for = (chair.nonce == self._nonce(chair.person.id, chair.level) for chair in mine)
        return bool(mine) and all(is_asked_for)

    @property
    def refusals(self) -> dict[bytes, str]:
        """Why each of this laptop's people was refused, by id."""
        refusals = self.board.refusals.items() if self.board else ()
        return {person: why for (laptop, person), why in refusals if laptop == self._signer.key}

    @property
    def taking_attendance(self) -> bool:
        return bool(self._hosting and self._hosting.attendance.is_on)

    @property
    def plan(self) -> LobbyPlan | None:
        """All that is needed to gather this game again, after a crash or as the next host."""
        return carried_on(self._plan, [self.board] if self.board else [])

    @property
    def packed_plan(self) -> bytes:
        if self._packed_plan is None:
            self._packed_plan = self.plan.pack() if self.plan else b""
        return self._packed_plan

    @property
    def evening(self) -> Evening | None:
        latest = self.board or self._plan
        return latest.evening if latest else None

    def take(self) -> tuple[list[bytes], list[LobbyNews]]:
        """Hands over the frames for all who follow the table, and the news for the people here."""
        frames = self._frames
        self._frames = []
        news = self._news
        self._news = []
        return frames, news

    def to_ask(self, now: float) -> list[bytes]:
        """The laptops that should now be made to answer, to take attendance."""
        return self._hosting.attendance.to_ask(now) if self._hosting else []

    def frames(self) -> list[bytes]:
        """All that a laptop which has just linked up must hear."""
        boards = []
        if self.board:
            others = (board for board in self._boards.all() if board is not self.board)
            boards = [*(board for board in others if board.status == notices.OPEN), self.board]
        members = self.members | {self._signer.key}
        joins = [join for join in self._joins.values() if join.key in members]
        return [board.frame for board in boards] + [join.frame for join in joins]

    def ask_for(self, viewers: Iterable[Viewer], now: float) -> None:
        """Asks for a seat for each of these who wants one, and asks again until they have it."""
        key = self._signer.key
        number = self._credentials.number
        applicants = tuple(
            self._applicant(viewer, viewer.person)
            for viewer in viewers
            if viewer.person and viewer.wants_a_seat_in(number)
        )
        is_news = applicants != self._applicants or (key in self.members and key not in self._joins)
        self._applicants = applicants
        if is_news or (now >= self._ask_at and self._may_get_a_seat()):
            self._ask(now)

    def leave(self, now: float) -> None:
        self._applicants = ()
        if self._hosting and self._boards.heirs == (self._signer.key,):
            self._publish(self._hosting, notices.CLOSED, self._boards.heirs, now)
        elif self._signer.key in self._joins:
            self._ask(now, is_gone=True)

    def turned_away(self, address: str, now: float) -> None:
        if self._hosting and self._turned_away.take(address, now):
            self._news.append((TurnedAway(address), None))

    def on_join(self, join: Join, now: float, *, first_hand: bool = False) -> None:
        known = self._joins.get(join.key)
        # Only a laptop that is still in this lobby answers with its request for seats in it.
        if first_hand and self._hosting and self._is_this_game(join):
            self._hosting.attendance.heard(join.key, now)
        if not self._is_this_game(join) or (known and join.count <= known.count):
            return
        self._joins[join.key] = join
        if len(self._joins) > _MOST_JOINS:
            kept = self.members | {self._signer.key}
            del self._joins[next(key for key in self._joins if key not in kept)]
        self._frames.append(join.frame)
        if self._hosting:
            self._hosting.on_join(join, now)

    def on_board(self, board: Board, now: float) -> None:
        """The caller vouches for the first board; later ones must come from its heirs."""
        is_news = self._is_this_game(board.roster) and self._boards.add(board, now)
        # A start is passed on only once I have accepted it.
        if is_news and board.status != notices.STARTED:
            self._frames.append(board.frame)

    def on_order(self, order: Order) -> None:
        is_news = self._is_this_game(order) and order.count > self._latest_orders.get(order.key, 0)
        if not (is_news and self.board and holds_the_controls(self.board, order.key, order.person)):
            return
        self._latest_orders[order.key] = order.count
        if self._hosting is None:
            self._frames.append(order.frame)
            return
        try:
            self._hosting.obey(order.command, order.person)
        except IllegalMove as refusal:
            self._hosting.complain(order.person, str(refusal))

    def on_newer_board(self) -> None:
        self.failure = "That table plays by rules that this p2pdoubt does not know: upgrade it."

    def command(self, command: HostCommand, person: bytes) -> None:
        """Obeys a host's command or sends it to the laptop that hosts, or raises IllegalMove."""
        mine = self._credentials
        key = self._signer.key
        if not (self.board and holds_the_controls(self.board, key, person)):
            raise IllegalMove("Only the host can do that.")
        first_to = command.settings.first_to if isinstance(command, SetEveningSettings) else None
        if first_to and first_to > MOST_FIRST_TO:
            raise IllegalMove(f"A match is to at most {MOST_FIRST_TO} wins.")
        if self._hosting:
            self._hosting.obey(command, person)
            return
        order = Order(mine.table_id, mine.number, key, next(self._counter), person, command)
        try:
            # It is read back first, since a frame that others cannot read would cost me my links.
            self.on_order(Order.read(order.sign(self._signer).signed))
        except (Malformed, OverflowError):
            raise IllegalMove("There is no such seat.") from None

    def tick(self, presence: Presence, last_game: LiveGame | None, now: float) -> None:
        """Works out whose turn it is to host, and takes its board or makes my own."""
        gone = {key for key, join in self._joins.items() if join.is_gone}
        here = self._boards.here(gone, presence, now)
        self._adopt(self._boards.current(here, gone))
        is_my_turn = bool(here) and here[0] == self._signer.key
        if not is_my_turn:
            self._hosting = None
        elif not self.board or self.board.status != notices.STARTED:
            self._host(presence, self._reach(here, gone, presence, now), last_game, now)
            self._adopt(self._boards.current(here, gone))
        self.failure = self.failure or self._failure(gone, now)
        self.has_lost_its_host = self._has_lost_its_host(gone, presence, now)
        self._is_anyone_away = bool(presence.away)

    def deadline(self, now: float) -> float:
        is_busy = self._hosting and self._hosting.is_waiting
        is_unsettled = self.board is None or self._is_anyone_away or self._may_get_a_seat()
        return now + 0.25 if is_busy or is_unsettled else math.inf

    def view(self, address: str, presence: Presence) -> LobbyView | None:
        return self._boards.view_of(self.board, address, presence) if self.board else None

    def _applicant(self, viewer: Viewer, person: Person) -> Applicant:
        nonce = self._nonce(person.id, None)
        via = viewer.role.carried_by
        return Applicant(self._signer.key, person, nonce, via, viewer.is_ready, viewer.state)

    def _nonce(self, person_id: bytes, level: str | None) -> bytes:
        """A chair's nonce. It comes from this game's seed, so it lasts a crash but not a game."""
        purpose = b"nonce", person_id, (level or "").encode()
        return draw.derived(self._credentials.card_seed, *purpose)(NONCE_SIZE)

    def _bot_chair(self, bot: Person, level: str) -> Chair:
        nonce = self._nonce(bot.id, level)
        return Chair(bot, self._signer.key, nonce, level, self._credentials.name)

    def _is_this_game(self, notice: Join | Order | Roster) -> bool:
        mine = self._credentials
        return (notice.table_id, notice.number) == (mine.table_id, mine.number)

    def _may_get_a_seat(self) -> bool:
        """Whether to ask again. A full table would only take attendance, over and over."""
        board = self.board
        if board is None:
            return bool(self._applicants)
        nonces = {chair.nonce for chair in board.roster.chairs}
        standing = [each for each in self._applicants if each.nonce not in nonces]
        is_full = len(board.roster.chairs) >= (board.seats_wanted or MAX_SEATS)
        return any(not (is_full and each.place in board.refusals) for each in standing)

    def _ask(self, now: float, *, is_gone: bool = False) -> None:
        self._ask_at = now + _ASK_EVERY_S
        mine = self._credentials
        key = self._signer.key
        join = Join(mine.table_id, mine.number, key, next(self._counter), self._applicants, is_gone)
        self.on_join(join.sign(self._signer), now)

    def _adopt(self, board: Board | None) -> None:
        before = self.board
        if board is None or board is before:
            return
        self._plan = self.plan
        self._packed_plan = None
        self.board = board
        if board.status == notices.STARTED:
            self._frames.append(board.frame)
        if before and before.roster.rules != board.roster.rules:
            self._news.append((RulesChanged(before.roster.rules, board.roster.rules), None))
        is_same_host = before is not None and before.host == board.host
        if before and is_same_host and board.complaint and board.complaint != before.complaint:
            self._news.append((Refused(board.complaint.text), board.complaint.person))

    def _failure(self, gone: Collection[bytes], now: float) -> str | None:
        if self.board is None:
            is_new_here = not (self._plan or self._was_away)
            is_late = is_new_here and now >= self._opened_at + _NO_BOARD_AFTER_S
            return "That table did not answer: it may have closed." if is_late else None
        if self.board.status == notices.CLOSED or set(self._boards.heirs) <= set(gone):
            return "The host closed the table: join another, or open your own."
        return None

    def _has_lost_its_host(self, gone: Collection[bytes], presence: Presence, now: float) -> bool:
        heirs = set(self._boards.heirs).difference(gone)
        if not heirs:
            return now >= self._opened_at + _HOST_LOST_AFTER_S
        return all(now >= presence.away.get(key, now) + _HOST_LOST_AFTER_S for key in heirs)

    def _reach(
        self, here: list[bytes], gone: Collection[bytes], presence: Presence, now: float
    ) -> Reach:
        lost = [key for key, since in presence.away.items() if now >= since + LOST_AFTER_S]
        return Reach(here, lost, self._boards.are_most_heard(here, gone, presence))

    def _host(
        self, presence: Presence, reach: Reach, last_game: LiveGame | None, now: float
    ) -> None:
        mine = self._joins.get(self._signer.key)
        if self._hosting is None and mine and (plan := carried_on(self._plan, self._boards.all())):
            self._hosting = Hosting(plan, mine, self._bot_chair, now)
            for join in self._joins.values():
                self._hosting.on_join(join, now)
        hosting = self._hosting
        if hosting is None:
            return
        hosting.attendance.hear_beats(presence, last_game.ledger.tip.head if last_game else b"")
        if last_game:
            hosting.evening = with_result(hosting.evening, last_game.roster, last_game.result)
        hosting.tick(reach, now)
        if hosting.started:
            heirs = dict.fromkeys([*reach.heirs, *hosting.roster.laptops])
            self._publish(hosting, notices.STARTED, tuple(heirs)[: notices.MAX_HEIRS], now)
        else:
            self._publish(hosting, notices.OPEN, self._boards.heirs, now)

    def _publish(self, hosting: Hosting, status: str, heirs: tuple[bytes, ...], now: float) -> None:
        """Signs and floods a new board, if it would say anything new."""
        board = hosting.board(status, heirs)
        if (board, hosting.starts_at) == self._published:
            return
        self._published = board, hosting.starts_at
        if hosting.starts_at is not None:
            board = replace(board, countdown_ms=max(0, int(1000 * (hosting.starts_at - now))))
        self.on_board(replace(board, count=next(self._counter)).sign(self._signer), now)
