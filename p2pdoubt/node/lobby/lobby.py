"""Gathering one game. Notices are relayed, so a guest need not reach the host itself.

The host is the first of the heirs who is still here. A new table has one heir, or at a party
everyone seated. A rematch has all who finished the last game, in seat order.
"""

import math
from collections.abc import Collection
from dataclasses import replace

from p2pdoubt.api.commands import HostCommand
from p2pdoubt.api.events import Event, RulesChanged, TurnedAway
from p2pdoubt.api.rate_limit import RateLimit
from p2pdoubt.api.views import LobbyView
from p2pdoubt.node.effects import Credentials
from p2pdoubt.node.game.seats import bot_signer
from p2pdoubt.node.lobby.boards import LOST_AFTER_S, Boards
from p2pdoubt.node.lobby.hosting import Features, Hosting, Succession, is_called_for, problem_with
from p2pdoubt.node.lobby.rematch import carried_on
from p2pdoubt.node.presence import Presence
from p2pdoubt.protocol.crypto import entropy as draw
from p2pdoubt.protocol.crypto.entropy import Entropy
from p2pdoubt.protocol.crypto.signing import Signer
from p2pdoubt.protocol.wire import notices
from p2pdoubt.protocol.wire.addresses import spelled
from p2pdoubt.protocol.wire.notices import Board, Join
from p2pdoubt.protocol.wire.roster import NONCE_SIZE, Chair, Roster
from p2pdoubt.rules.cards import IllegalMove
from p2pdoubt.rules.house import MAX_SEATS

_ASK_EVERY_S = 1.5
_HOST_LOST_AFTER_S = 30.0
_NO_BOARD_AFTER_S = 20.0
_MOST_JOINS = 64

_NO_ANSWER = "That table did not answer: it may have closed."
_REFUSALS = {
    notices.FULL: "That table is full: join another, or open your own.",
    notices.UNSEATED: "The host has taken you off that table: join another, or open your own.",
    notices.DECLINED: "The host of that table did not let you in: ask them first.",
}


class Lobby:
    def __init__(
        self,
        credentials: Credentials,
        wish: str | None,
        start: Succession | None,
        entropy: Entropy,
        now: float,
        *,
        is_carried: bool = False,
    ) -> None:
        """With no `wish`, this laptop only watches."""
        self.board: Board | None = None
        self.failure: str | None = None
        self.first_to: int | None = None
        self._credentials = credentials
        self._signer = Signer(credentials.identity_seed)
        # From the seed of this game alone, so it is the same after a crash and never again.
        self._nonce = draw.derived(credentials.card_seed, b"nonce")(NONCE_SIZE)
        self._wish = wish
        self._start = start
        self._is_carried = is_carried
        self._entropy = entropy
        resumed = credentials.incarnation and not start
        self._boards = Boards(start.heirs if start else (), now if resumed else -math.inf)
        self._hosting: Hosting | None = None
        self._joins: dict[bytes, Join] = {}
        self._features: Features = {}
        self._count = credentials.incarnation << 32
        self._opened_at = self._ask_at = now
        self._is_anyone_away = False
        self._published: object = None
        # A released laptop dials again and again, just to list the table.
        self._turned_away = RateLimit(burst=1, each_s=120)
        self._frames: list[bytes] = []
        self._events: list[Event] = []

    @property
    def members(self) -> set[bytes]:
        return {*self._boards.heirs, *(self.board.roster.laptops if self.board else ())}

    @property
    def seated(self) -> bool:
        """Whether the board has my key with my own nonce, and no bots of mine that I never made."""
        me, seed = self._signer.key, self._credentials.identity_seed
        chairs = [c for c in self.board.roster.chairs if c.laptop == me] if self.board else []
        return bool(chairs) and all(
            bot_signer(seed, c.nonce).key == c.key if c.level else c.nonce == self._nonce
            for c in chairs
        )

    @property
    def needs(self) -> frozenset[str]:
        """The features without which nobody can sit at this table."""
        board = self.board
        return board.roster.rules.features(board.seats_wanted) if board else frozenset()

    @property
    def taking_attendance(self) -> bool:
        return bool(self._hosting and self._hosting.attendance.is_on)

    def take(self) -> tuple[list[bytes], list[Event]]:
        """Frames for everyone who follows the table, and what my player must be told."""
        taken = self._frames, self._events
        self._frames, self._events = [], []
        return taken

    @property
    def own_board(self) -> bytes:
        """If I host: all that is needed to gather this game again after a crash."""
        board = self.board
        return board.signed if board and self._hosting and board.status == notices.OPEN else b""

    @property
    def plan(self) -> Roster | None:
        """With the chairs, and so the wins, of those who are not here now."""
        start = carried_on(self._start, self._boards.all())
        return start.plan if start else None

    def to_ask(self, now: float) -> list[bytes]:
        """Who should be made to answer, to take attendance."""
        return self._hosting.attendance.to_ask(now) if self._hosting else []

    def frames(self) -> list[bytes]:
        """All that a laptop which has just linked up must hear."""
        joins = [j for j in self._joins.values() if j.key in self.members | {self._signer.key}]
        earlier = [
            b for b in self._boards.all() if b.status == notices.OPEN and b is not self.board
        ]
        boards = [*earlier, self.board] if self.board else []
        return [board.frame for board in boards] + [join.frame for join in joins]

    def wish(self, wish: str, now: float) -> None:
        self._wish = wish
        if wish == notices.GONE:
            self._hosting = None
        self._ask(now)

    def sit_out(self, now: float) -> None:
        self.wish(notices.GONE, now)
        self._wish = None

    def rename(self, name: str, now: float) -> None:
        self._credentials = replace(self._credentials, name=name)
        if self._wish:
            self._ask(now)

    def leave(self, now: float) -> None:
        if self._hosting and self._boards.heirs == (self._signer.key,):
            self._publish(self._hosting, now, notices.CLOSED)
        elif self._wish:
            self.wish(notices.GONE, now)

    def learn(self, features: Features) -> None:
        self._features = features
        if self._hosting:
            self._hosting.learn(features)

    def turned_away(self, address: str, now: float) -> None:
        if self._hosting and self._turned_away.take(address, now):
            self._events.append(TurnedAway(address))

    def on_join(self, join: Join, now: float, *, first_hand: bool = False) -> None:
        known = self._joins.get(join.key)
        # Only a node that is still in this lobby answers with its request for a seat in it.
        if first_hand and self._hosting and self._is_this_game(join):
            self._hosting.attendance.heard(join.key, now)
        if not self._is_this_game(join) or (known and join.count <= known.count):
            return
        self._joins[join.key] = join
        if len(self._joins) > _MOST_JOINS:
            del self._joins[next(key for key in self._joins if key not in self.members)]
        self._frames.append(join.frame)
        if self._hosting:
            self._hosting.on_join(join, now)

    def on_board(self, board: Board, now: float) -> None:
        """The caller vouches for the first board; later ones must come from its heirs."""
        is_news = self._is_this_game(board.roster) and self._boards.add(board, now)
        # A start is passed on only once I have accepted it.
        if is_news and board.status != notices.STARTED:
            self._frames.append(board.frame)

    def on_newer_board(self) -> None:
        self.failure = "That table plays by rules that this p2pdoubt does not know: upgrade it."

    def command(self, command: HostCommand) -> None:
        if self._hosting is None:
            raise IllegalMove("Only the host can do that.")
        self._hosting.command(command)

    def tick(self, presence: Presence, last_head: bytes, now: float) -> None:
        """`last_head` ends the game before, if I saw one."""
        gone = {key for key, join in self._joins.items() if join.wish == notices.GONE}
        here = self._boards.here(gone, presence, now)
        unknown = self._signer.key not in self._joins
        if self._wish and now >= self._ask_at and (unknown or self._may_get_a_seat()):
            self._ask(now)
        self._adopt(self._boards.current(here, gone))
        if here[:1] != [self._signer.key]:
            self._hosting = None
        elif not self.board or self.board.status != notices.STARTED:
            self._host(presence, here, last_head, now)
            self._adopt(self._boards.current(here, gone))
        self.failure = self.failure or self._failure(gone, presence, now)
        self._is_anyone_away = bool(presence.away)

    def deadline(self, now: float) -> float:
        is_busy = self._hosting and self._hosting.is_waiting
        return now + 0.25 if is_busy or self._is_anyone_away or not self.seated else math.inf

    def view(self, address: str, presence: Presence) -> LobbyView | None:
        if self.board is None:
            return None
        board, roster, hosting = self.board, self.board.roster, self._hosting
        starts_at = None
        if board.countdown_ms is not None:
            starts_at = self._boards.came_at(board) + board.countdown_ms / 1000
        people = zip(roster.people, roster.keys, strict=True)
        problem = hosting.problem if hosting else problem_with(roster, self._features, [board.host])
        is_called = is_called_for(board.ready, board.host, roster.laptops)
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
            hosting.seating.knocks if hosting else (),
            problem,
            starts_at,
            held=is_called and starts_at is None and not problem,
            hosts_address=next(map(spelled, presence.addresses.get(board.host, ())), ""),
        )

    def _is_this_game(self, notice: Join | Roster) -> bool:
        mine = self._credentials
        return (notice.table_id, notice.number) == (mine.table_id, mine.number)

    def _may_get_a_seat(self) -> bool:
        """To ask a full table again would only have it take attendance, over and over."""
        board = self.board
        was_refused = board and board.refusals.get(self._signer.key) == notices.FULL
        is_full = board and len(board.roster.chairs) >= (board.seats_wanted or MAX_SEATS)
        return not (self.seated or (was_refused and is_full))

    def _ask(self, now: float) -> None:
        self._count += 1
        self._ask_at = now + _ASK_EVERY_S
        mine, wish = self._credentials, self._wish or notices.GONE
        head = (mine.table_id, mine.number, self._signer.key, self._count)
        self.on_join(Join(*head, mine.name, self._nonce, wish).sign(self._signer), now)

    def _adopt(self, board: Board | None) -> None:
        before, self.board = self.board, board or self.board
        if board is None or board is before:
            return
        if board.status == notices.STARTED:
            self._frames.append(board.frame)
        elif board.roster.number == 1:
            self._boards.heirs = board.heirs
        if before and before.roster.rules != board.roster.rules:
            self._events.append(RulesChanged(before.roster.rules, board.roster.rules))

    def _failure(self, gone: Collection[bytes], presence: Presence, now: float) -> str | None:
        board, heirs = self.board, set(self._boards.heirs).difference(gone)
        if board is None:
            is_late = not self._start and now >= self._opened_at + _NO_BOARD_AFTER_S
            return _NO_ANSWER if is_late else None
        refusal = board.refusals.get(self._signer.key) if self._wish else None
        if refusal and not (refusal == notices.FULL and self._is_carried):  # a phone watches
            return _REFUSALS[refusal]
        if board.status == notices.CLOSED or not heirs:
            return "The host closed the table: join another, or open your own."
        if all(now >= presence.away.get(key, now) + _HOST_LOST_AFTER_S for key in heirs):
            return "The host can no longer be reached: check the Wi-Fi, then join again."
        return None

    def _host(
        self, presence: Presence, here: Collection[bytes], last_head: bytes, now: float
    ) -> None:
        me = self._joins.get(self._signer.key)
        if self._hosting is None and me and (start := carried_on(self._start, self._boards.all())):
            self._hosting = Hosting(start, me, self._new_bot)
            self._hosting.learn(self._features)
            for join in self._joins.values():
                self._hosting.on_join(join, now)
        if hosting := self._hosting:
            for key, at in presence.heard_at.items():
                if not last_head or presence.heads.get(key) in (b"", last_head):  # in no later game
                    hosting.attendance.heard(key, at)
            hosting.first_to = self.first_to
            lost = [key for key, since in presence.away.items() if now >= since + LOST_AFTER_S]
            self._events += hosting.tick(now, lost, here)
            self._publish(hosting, now, notices.STARTED if hosting.started else notices.OPEN)

    def _publish(self, hosting: Hosting, now: float, status: str) -> None:
        refusals, starts_at = dict(hosting.seating.refusals), hosting.starts_at
        heirs = self._boards.heirs
        if self._credentials.number == 1 and (self._is_carried or len(heirs) > 1):
            heirs = tuple(dict.fromkeys([self._signer.key, *hosting.seating.seated]))
        news = (hosting.roster.pack(), status, heirs, refusals, hosting.ready)
        if (news, starts_at) != self._published:
            self._published = news, starts_at
            self._count += 1
            countdown = None if starts_at is None else max(0, int(1000 * (starts_at - now)))
            board = Board(self._signer.key, self._count, *news, hosting.seats_wanted, countdown)
            self.on_board(board.sign(self._signer), now)

    def _new_bot(self, name: str, level: str) -> Chair:
        nonce = self._entropy(NONCE_SIZE)
        key = bot_signer(self._credentials.identity_seed, nonce).key
        return Chair(name, key, nonce, self._signer.key, level)
