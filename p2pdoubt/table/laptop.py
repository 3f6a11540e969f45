"""One laptop's whole stay at a table: lobby, game, results, and the next lobby.

Frames, commands and the time go in; `take` gives the effects, in the order to carry them out.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from p2pdoubt.api.commands import (
    AskMoreTime,
    Command,
    HostCommand,
    Leave,
    LetBotPlay,
    Rematch,
    TalkCommand,
)
from p2pdoubt.api.events import Closed, Event, Refused, Update
from p2pdoubt.api.views import Ending, GameView, Result, TableView
from p2pdoubt.crypto.entropy import Entropy
from p2pdoubt.crypto.signing import Signer
from p2pdoubt.poker.secrets import Secrets
from p2pdoubt.rules.cards import IllegalMove
from p2pdoubt.rules.house import LEVELS
from p2pdoubt.table.effects import (
    Credentials,
    DropJournal,
    Effect,
    JournalEntry,
    OpenJournal,
    SaveRecord,
    Tell,
)
from p2pdoubt.table.exchange import Exchange
from p2pdoubt.table.lobby.gathering import Lobby, Succession, bot_signer
from p2pdoubt.table.lobby.rematch import succession
from p2pdoubt.table.match import Match
from p2pdoubt.table.presence import Hearing, Status
from p2pdoubt.wire import codec, notices
from p2pdoubt.wire.addresses import Address
from p2pdoubt.wire.notices import Board, Join

LINGER_S = 10.0
GIVE_UP_AFTER_S = 600.0
_LINGER_UNCONFIRMABLE_S = 2.0
# Or a peer could fill my disk by moving. After that, `resume` finds the others by mDNS.
MAX_ADDRESS_NOTES = 200


@dataclass(frozen=True)
class Role:
    """How this laptop takes part."""

    wants_seat: bool = True
    may_watch: bool = False
    attended: bool = True  # a person answers questions
    bot_level: str | None = None  # a bot plays the person's seat
    drop_after: float | None = None
    opens_cards: bool = False  # with each countersignature


class Laptop:
    def __init__(
        self,
        credentials: Credentials,
        role: Role,
        entropy: Entropy,
        now: float,
        *,
        start: Succession | None = None,
        contacts: Sequence[bytes] = (),
    ) -> None:
        """A host gives `start`. Anyone else believes the first board that a contact sends."""
        self.role = role
        self.key = Signer(credentials.identity_seed).key
        self.address = ""
        self.closed = False
        self.match: Match | None = None
        self._entropy = entropy
        self._contacts = frozenset(contacts)
        self._credentials = credentials
        self._effects: list[Effect] = []
        self._exchange = Exchange(self._effects)
        self._hearing = Hearing()
        self._noted_addresses: dict[bytes, tuple[Address, ...]] = {}
        self._address_notes = 0
        self._wish = notices.SEAT if role.wants_seat else None
        self.lobby: Lobby | None = Lobby(credentials, self._wish, start, entropy, now)
        self._board: Board | None = None  # the one that started the match
        self._journalled = credentials.incarnation > 0
        self._leaving = False
        self._linger_until: float | None = None
        self._saved: Result | None = None
        self._shown = TableView()

    def take(self) -> list[Effect]:
        effects, self._effects[:] = list(self._effects), []
        return effects

    @property
    def members(self) -> frozenset[bytes]:
        if self.lobby:
            return frozenset(self.lobby.members or self._contacts)
        return frozenset(self.match.roster.laptops if self.match else ())

    @property
    def wanted(self) -> frozenset[bytes]:
        """The laptops worth dialling."""
        gone = set()
        if self.match and not self.lobby:
            ledger, keys = self.match.ledger, self.match.roster.keys
            gone = {keys[seat] for seat in (*ledger.farewells, *ledger.tip.state.game.removed)}
        return self.members - gone - {self.key}

    @property
    def board(self) -> Board | None:
        return (self.lobby and self.lobby.board) or self._board

    def status(self) -> Status:
        head = self.match.ledger.tip.head if self.match else b""
        return Status(
            self._credentials.table_id,
            self.members,
            self._credentials.incarnation,
            head,
            self._attended,
        )

    def restore(self, notes: Sequence[JournalEntry], now: float, flush: Callable[[], None]) -> None:
        """Takes up a journal, calling `flush` as it goes so that effects do not pile up."""
        for note in notes:
            if note.kind == "board":
                self._begin(Board.read(note.data), seated=True, now=now)
            elif note.kind == "message" and self.match:
                self.match.restore(note.data, now)
                flush()
        if self.match:
            self._exchange.serve(self.match, self._entropy(8))
            # Nobody acts on old history, so each bot is shown how things stand now.
            for seat in self.match.seats.keys() - {self.match.me}:
                self._tell(None, now, seat)

    def link_up(self, peer: bytes) -> None:
        self._exchange.link_up(peer, self._credentials.table_id)
        if peer in self._contacts and self.lobby:
            # Its own request may have come while this laptop was still choosing a table.
            self._exchange.follow(peer, self.lobby.frames())

    def link_down(self, peer: bytes) -> None:
        self._exchange.link_down(peer)

    def hear(self, hearing: Hearing, now: float) -> None:
        self._hearing = hearing
        if self.match:
            self.match.hear(hearing, now)

    def receive(self, peer: bytes, frame: Sequence[Any], now: float) -> None:
        """Raises Malformed, which costs the sender its link and proves nothing."""
        kind, *values = frame
        if kind == "follow":
            if codec.blob(codec.fields(values, 1)[0]) == self._credentials.table_id:
                started = [codec.pack(["board", self._board.signed])] if self._board else []
                self._exchange.follow(peer, self.lobby.frames() if self.lobby else started)
        elif kind == "join":
            join = Join.read(codec.blob(codec.fields(values, 1)[0]))
            if self.lobby and (join.key == peer or peer in self.members):
                self.lobby.on_join(join, now)
        elif kind == "board":
            board = Board.read(codec.blob(codec.fields(values, 1)[0]))
            if self.lobby and peer in self.members | self._contacts:
                self.lobby.on_board(board, now)
        else:
            self._exchange.receive(peer, kind, values, now)

    def command(self, command: Command, now: float, bot: int | None = None) -> None:
        try:
            self._obey(command, now, bot)
        except IllegalMove as refusal:
            self._tell(Refused(str(refusal)), now, bot)

    def saved(self, path: str) -> None:
        if self.match:
            self.match.record_path = path

    def work(self, now: float) -> bool:
        """Does one step. True if there may be more to do at once."""
        if self.closed:
            return False
        busy = False
        if self.match:
            if self.match.removal:
                self.match.removal.attended = self._attended
            busy = self.match.work(now) or self._wind_up(self.match, now)
        if self.lobby and not self.closed:
            busy = self._gather(self.lobby, now) or busy
        if not self.closed:
            self._note_addresses()
            self._exchange.pump(self._hearing, now)
            if self._view(now) != self._shown:
                self._tell(None, now)
        return busy

    def deadline(self, now: float) -> float:
        return min(
            self._exchange.deadline,
            self.match.deadline(now) if self.match else math.inf,
            self.lobby.deadline(self._hearing, now)
            if self.lobby
            else self._linger_until or math.inf,
        )

    @property
    def _attended(self) -> bool:
        return self.role.attended and self.role.bot_level is None

    def _obey(self, command: Command, now: float, bot: int | None) -> None:
        match, playing = self.match, self.match and not self.match.result
        if isinstance(command, Leave):
            self._leaving = True
            if command.keep_seat and playing:
                self._close(None, now, keep_journal=True)
            elif playing or self.lobby:
                self._quit(None, now)
        elif isinstance(command, LetBotPlay):
            if command.level not in (None, *LEVELS):
                raise IllegalMove(f"A bot's level is one of {', '.join(LEVELS)}.")
            self.role = replace(self.role, bot_level=command.level)
        elif isinstance(command, Rematch):
            if not match or playing:
                raise IllegalMove("There is no finished game to play again.")
            self._wish = notices.READY
            if self.lobby:
                self.lobby.wish(self._wish, now)
        elif isinstance(command, HostCommand):
            if not self.lobby:
                raise IllegalMove("The game has already started.")
            self.lobby.command(command)
        elif isinstance(command, TalkCommand | AskMoreTime):
            pass
        elif match:
            match.command(match.me if bot is None else bot, command, now)
        else:
            raise IllegalMove("The game has not started yet.")

    def _gather(self, lobby: Lobby, now: float) -> bool:
        lobby.tick(self._hearing, now)
        board, seated = lobby.board, lobby.seated
        if board and seated and not self._journalled:
            self._journalled, self._noted_addresses, self._address_notes = True, {}, 0
            self._effects.append(OpenJournal(replace(lobby.credentials, table=board.roster.table)))
        started = board is not None and board.status == notices.STARTED
        if board and started and seated:
            self._effects.append(JournalEntry("board", board.signed, sync=True))
        self._exchange.spread(lobby.outbox)
        if lobby.failure or board is None:
            failure = lobby.failure
        elif board.roster.private and not seated and (started or not self._wish):
            failure = "That table is private: nobody watches, or joins after the deal."
        elif started and not seated and not self.role.may_watch:
            failure = "That table has already started: run `p2pdoubt` and choose it, to play next."
        elif started:
            # The last view of the lobby names everyone who is dealt in.
            self._tell(None, now)
            self._exchange.serve(self._begin(board, seated, now), self._entropy(8))
            return True
        else:
            failure = None
        if failure:
            self._quit(failure, now)
        return False

    def _begin(self, board: Board, seated: bool, now: float) -> Match:
        credentials, chairs, seats = self._credentials, board.roster.chairs, {}
        for index in board.roster.seats_on(self.key) if seated else ():
            seed, chair = credentials.identity_seed, chairs[index]
            signer = bot_signer(seed, chair.nonce) if chair.level else Signer(seed)
            seats[index] = Secrets(index, signer, credentials.card_seed, self._entropy)
        drop_after = self.role.drop_after
        self.match = Match(board.packed_roster, seats, drop_after, self._effects, self._narrate)
        self.lobby, self._board, self._linger_until, self._saved = None, board, None, None
        self._wish = self._wish and notices.SEAT
        self.match.hear(self._hearing, now)
        return self.match

    def _wind_up(self, match: Match, now: float) -> bool:
        """After the end: keeps the record fresh, and stays until all hold the final head."""
        result = match.result
        if result is None:
            if not self._attended and now >= match.alone_since() + GIVE_UP_AFTER_S:
                self._quit("Nobody else was heard for ten minutes, so the game was given up.", now)
            return False
        if self._linger_until is None:
            confirmable = result.ending is not Ending.CHEAT and match.seats
            self._linger_until = now + (LINGER_S if confirmable else _LINGER_UNCONFIRMABLE_S)
        ledger = match.ledger
        silent = set(ledger.tip.state.remaining).difference(result.confirmed, ledger.farewells)
        settled = not silent or now >= self._linger_until
        if self._saved is None or (settled and result != self._saved):
            self._saved = result
            self._effects.append(SaveRecord(match.packed_roster, match.game_record.record()))
            return True
        if result.ending is Ending.REMOVED:
            self._close("The table went on without you: its next game is in p2pdoubt's list.", now)
        elif settled and not self.lobby:
            self._next_lobby(match, result, now)
            return True
        return False

    def _next_lobby(self, match: Match, result: Result, now: float) -> None:
        if result.ending is Ending.CHEAT:
            # For any seat that removed the cheat in time, and so plays on.
            match.say_farewell(now)
        self._drop_journal()
        match.ledger.closed = True
        start = succession(match, result)
        self._credentials = replace(
            self._credentials, number=start.plan.number, card_seed=self._entropy(32)
        )
        self.lobby = Lobby(self._credentials, self._wish, start, self._entropy, now)
        if self._leaving:
            self._quit(None, now)
        else:
            self._exchange.ask_to_follow(self._credentials.table_id)

    def _quit(self, problem: str | None, now: float) -> None:
        match = self.match
        if match and (not match.result or match.result != self._saved):
            if not match.result:
                match.say_farewell(now)
            self._effects.append(SaveRecord(match.packed_roster, match.game_record.record()))
        if self.lobby:
            self.lobby.leave(now)
            self._exchange.spread(self.lobby.outbox)
        self._close(problem, now)

    def _close(self, problem: str | None, now: float, keep_journal: bool = False) -> None:
        self._exchange.pump(self._hearing, now, hurry=True)
        if not keep_journal:
            self._drop_journal()
        self.closed = True
        self._tell(Closed(problem), now)

    def _drop_journal(self) -> None:
        if self._journalled:
            self._journalled = False
            self._effects.append(DropJournal())

    def _note_addresses(self) -> None:
        addresses = {**self._noted_addresses, **self._hearing.addresses}
        addresses = {key: addresses[key] for key in sorted(self.members) if key in addresses}
        room = self._journalled and self._address_notes < MAX_ADDRESS_NOTES
        if room and addresses != self._noted_addresses:
            self._address_notes += 1
            self._noted_addresses = addresses
            self._effects.append(JournalEntry("addresses", codec.pack(list(addresses.items()))))

    def _view(self, now: float, seat: int | None = None) -> TableView:
        match = self.match
        game = match.view(match.me if seat is None else seat, now) if match else None
        lobby = self.lobby.view(self.address) if self.lobby else None
        return TableView(lobby, game, self.role.bot_level is not None)

    def _tell(self, event: Event | None, now: float, bot: int | None = None) -> None:
        self._publish(Update(self._view(now, bot), event), bot)

    def _narrate(self, game: GameView, event: Event, past: bool) -> None:
        bot = game.me if game.me is not None and game.players[game.me].level else None
        view = TableView(None, game, self.role.bot_level is not None)
        self._publish(Update(view, event, past), bot)

    def _publish(self, update: Update, bot: int | None) -> None:
        if bot is None:
            # After old history, one live view must follow even if nothing changes.
            self._shown = TableView() if update.past else update.view
        self._effects.append(Tell(update, bot))
