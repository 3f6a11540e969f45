"""Gathering one game. Notices are relayed, so a guest need not reach the host itself.

The host is the first of the heirs who is still here. A new table has one heir; a rematch has
all who finished the last game, in seat order.
"""

import math
from collections.abc import Collection
from dataclasses import dataclass, replace

from p2pdoubt.api.commands import AddBot, HostCommand
from p2pdoubt.api.views import LobbyView
from p2pdoubt.crypto import entropy as draw
from p2pdoubt.crypto.entropy import Entropy
from p2pdoubt.crypto.signing import Signer
from p2pdoubt.rules.cards import IllegalMove
from p2pdoubt.table.effects import Credentials
from p2pdoubt.table.lobby.hosting import Hosting, problem_with
from p2pdoubt.table.presence import Hearing
from p2pdoubt.wire import codec, notices
from p2pdoubt.wire.notices import Board, Join
from p2pdoubt.wire.roster import NONCE_SIZE, Chair, Roster

_ASK_EVERY_S = 1.5
_UNSEAT_AFTER_S = 6.0
_HOST_LOST_AFTER_S = 30.0
_NO_BOARD_AFTER_S = 20.0
_MOST_JOINS = 64

_REFUSALS = {
    notices.FULL: "That table is full: join another, or open your own.",
    notices.UNSEATED: "The host has taken you off that table: join another, or open your own.",
    notices.DECLINED: "The host of that private table did not let you in: ask them first.",
}


def bot_signer(identity_seed: bytes, nonce: bytes) -> Signer:
    return Signer(draw.derived(identity_seed, b"bot", nonce)(32))


@dataclass(frozen=True)
class Succession:
    """What a lobby starts from, unless it is a newcomer's and must be told."""

    plan: Roster
    heirs: tuple[bytes, ...]
    banned: tuple[bytes, ...] = ()
    seats_wanted: int | None = None
    bots: tuple[str, ...] = ()  # their levels


class Lobby:
    def __init__(
        self,
        credentials: Credentials,
        wish: str | None,
        start: Succession | None,
        entropy: Entropy,
        now: float,
    ) -> None:
        """With no `wish`, this laptop only watches."""
        self.credentials = credentials
        self.board: Board | None = None
        self.failure: str | None = None
        self.outbox: list[bytes] = []  # frames for everyone who follows the table
        self._signer = Signer(credentials.identity_seed)
        # From the seed of this game alone, so it is the same after a crash and never again.
        self._nonce = draw.derived(credentials.card_seed, b"nonce")(NONCE_SIZE)
        self._wish = wish
        self._start = start
        self._entropy = entropy
        self._heirs = start.heirs if start else ()
        self._hosting: Hosting | None = None
        self._boards: dict[bytes, tuple[Board, float]] = {}
        self._joins: dict[bytes, Join] = {}
        self._count = credentials.incarnation << 32
        self._opened_at = self._ask_at = now

    @property
    def members(self) -> set[bytes]:
        return {*self._heirs, *(self.board.roster.laptops if self.board else ())}

    @property
    def seated(self) -> bool:
        """Whether the board has my key with my own nonce, and no bots of mine that I never made."""
        me, seed = self._signer.key, self.credentials.identity_seed
        chairs = [c for c in self.board.roster.chairs if c.laptop == me] if self.board else []
        return bool(chairs) and all(
            bot_signer(seed, c.nonce).key == c.key if c.level else c.nonce == self._nonce
            for c in chairs
        )

    def frames(self) -> list[bytes]:
        """All that a laptop which has just linked up must hear."""
        boards = [self.board] if self.board else []
        joins = [j for j in self._joins.values() if j.key in self.members | {self._signer.key}]
        return [*(_frame(board) for board in boards), *(_frame(join) for join in joins)]

    def wish(self, wish: str, now: float) -> None:
        self._wish = wish
        self._ask(now)

    def leave(self, now: float) -> None:
        if self._hosting and self._heirs == (self._signer.key,):
            self._publish(self._hosting, now, notices.CLOSED)
        elif self._wish:
            self.wish(notices.GONE, now)

    def on_join(self, join: Join, now: float) -> None:
        known = self._joins.get(join.key)
        if not self._is_this_game(join) or (known and join.count <= known.count):
            return
        self._joins[join.key] = join
        if len(self._joins) > _MOST_JOINS:
            del self._joins[next(key for key in self._joins if key not in self.members)]
        self.outbox.append(_frame(join))
        if self._hosting:
            self._hosting.on_join(join, now)

    def on_board(self, board: Board, now: float) -> None:
        """The caller vouches for the first board; later ones must come from its heirs."""
        known = self._boards.get(board.host)
        if not self._is_this_game(board.roster) or (known and board.count <= known[0].count):
            return
        self._heirs = self._heirs or board.heirs
        if board.host in self._heirs:
            self._boards[board.host] = board, now
            self.outbox.append(_frame(board))

    def command(self, command: HostCommand) -> None:
        if self._hosting is None:
            raise IllegalMove("Only the host can do that.")
        self._hosting.command(command)

    def tick(self, hearing: Hearing, now: float) -> None:
        me = self._signer.key
        gone = {key for key, join in self._joins.items() if join.wish == notices.GONE}
        lost = {key for key, since in hearing.away.items() if now >= since + _UNSEAT_AFTER_S}
        here = [key for key in self._heirs if key not in gone | lost]
        if self._wish and now >= self._ask_at and not self.seated:
            self._ask(now)
        if here[:1] == [me]:
            self._host(now, lost, here)
        else:
            self._hosting = None
        boards = {host: board for host, (board, _) in self._boards.items()}
        dealt = (b for b in boards.values() if b.status == notices.STARTED and me in b.roster.keys)
        self.board = next(dealt, None) or boards.get(here[0] if here else b"") or self.board
        if self.board is None:
            if not self._start and now >= self._opened_at + _NO_BOARD_AFTER_S:
                self.failure = "That table did not answer: see `p2pdoubt tables` for what is open."
        elif self._wish and me in self.board.refusals:
            self.failure = _REFUSALS[self.board.refusals[me]]
        elif self.board.status == notices.CLOSED or set(self._heirs) <= gone:
            self.failure = "The host closed the table: join another, or open your own."
        elif all(
            now >= hearing.away.get(key, now) + _HOST_LOST_AFTER_S
            for key in set(self._heirs) - gone
        ):
            self.failure = "The host can no longer be reached: check the Wi-Fi, then join again."

    def deadline(self, hearing: Hearing, now: float) -> float:
        counting = self._hosting and (self._hosting.starts_at or self._hosting.knocks)
        return now + 0.25 if counting or hearing.away or not self.seated else math.inf

    def view(self, address: str) -> LobbyView | None:
        if self.board is None:
            return None
        board, roster = self.board, self.board.roster
        starts_at = None
        if board.countdown_ms is not None:
            starts_at = self._boards[board.host][1] + board.countdown_ms / 1000
        people = zip(roster.people, roster.keys, strict=True)
        return LobbyView(
            roster.table,
            roster.number,
            address,
            tuple(replace(person, ready=key in board.ready) for person, key in people),
            roster.keys.index(self._signer.key) if self.seated else None,
            roster.keys.index(board.host),
            roster.rules,
            roster.private,
            board.seats_wanted,
            self._hosting.knocks if self._hosting else (),
            problem_with(roster),
            starts_at,
        )

    def _is_this_game(self, notice: Join | Roster) -> bool:
        return (notice.table_id, notice.number) == (
            self.credentials.table_id,
            self.credentials.number,
        )

    def _ask(self, now: float) -> None:
        self._count += 1
        self._ask_at = now + _ASK_EVERY_S
        credentials, wish = self.credentials, self._wish or notices.GONE
        head = (credentials.table_id, credentials.number, self._signer.key, self._count)
        self.on_join(Join(*head, credentials.name, self._nonce, wish).sign(self._signer), now)

    def _host(self, now: float, lost: Collection[bytes], here: Collection[bytes]) -> None:
        if self._start is None:
            self.failure = "That table was never dealt, and has closed: open a new one."
            return
        if self._hosting is None:
            start, me = self._start, self._joins[self._signer.key]
            plan = self.board.roster if self.board else start.plan
            self._hosting = Hosting(plan, me, self._new_bot, start.seats_wanted, start.banned)
            for level in start.bots:
                self._hosting.command(AddBot(level))
            for join in self._joins.values():
                self._hosting.on_join(join, now)
        self._hosting.tick(now, lost, here)
        self._publish(
            self._hosting, now, notices.STARTED if self._hosting.started else notices.OPEN
        )

    def _publish(self, hosting: Hosting, now: float, status: str) -> None:
        me = self._signer.key
        countdown = (
            None if hosting.starts_at is None else max(0, int(1000 * (hosting.starts_at - now)))
        )
        news = (hosting.roster.pack(), status, self._heirs, dict(hosting.refusals), hosting.ready)
        board = Board(me, self._count + 1, *news, hosting.seats_wanted, countdown)
        if me in self._boards:
            old = self._boards[me][0]
            same_clock = (old.countdown_ms is None) == (countdown is None)
            if same_clock and old == replace(
                board, count=old.count, countdown_ms=old.countdown_ms, signed=old.signed
            ):
                return
        self._count += 1
        self.on_board(board.sign(self._signer), now)

    def _new_bot(self, name: str, level: str) -> Chair:
        nonce = self._entropy(NONCE_SIZE)
        key = bot_signer(self.credentials.identity_seed, nonce).key
        return Chair(name, key, nonce, self._signer.key, level)


def _frame(notice: Join | Board) -> bytes:
    return codec.pack(["join" if isinstance(notice, Join) else "board", notice.signed])
