"""One laptop's whole stay at a table, as a state machine:

    Lobby -> Match -> GameEnd -> Lobby -> ...      and from any of them, closed

Frames, commands and the time go in. Each part keeps its own effects, and `take` collects them.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from p2pdoubt.api.commands import (
    AnswerVote,
    Command,
    HostCommand,
    Leave,
    Rematch,
    RoleCommand,
    TalkCommand,
)
from p2pdoubt.api.events import Closed, Event, Refused
from p2pdoubt.api.views import Ending, TableView
from p2pdoubt.crypto.entropy import Entropy
from p2pdoubt.crypto.signing import Signer
from p2pdoubt.rules.cards import IllegalMove
from p2pdoubt.table.display import Display
from p2pdoubt.table.effects import Credentials, Effect, JournalEntry, Report, Tell
from p2pdoubt.table.ending import GameEnd, save_record
from p2pdoubt.table.exchange import GAME_FRAMES, Exchange
from p2pdoubt.table.journalling import Journalling
from p2pdoubt.table.later_games import LaterGames
from p2pdoubt.table.lobby.gathering import Lobby
from p2pdoubt.table.lobby.hosting import Succession
from p2pdoubt.table.lobby.rematch import succession
from p2pdoubt.table.match import Match
from p2pdoubt.table.presence import Hearing, Status
from p2pdoubt.table.role import Role as Role
from p2pdoubt.table.seats import own_seats
from p2pdoubt.table.talk.channel import Audience
from p2pdoubt.table.talk.conversation import Conversation, Room
from p2pdoubt.wire import codec, features, notices
from p2pdoubt.wire.notices import Board, Join
from p2pdoubt.wire.roster import NewerRoster

GIVE_UP_AFTER_S = 600.0

_WENT_ON = "The table went on without you: its next game is in p2pdoubt's list."
_NOBODY_HEARD = "Nobody else was heard for ten minutes, so the game was given up."
_PRIVATE = "That table is private: nobody watches, or joins after the deal."
_STARTED = "That table has already started: run `p2pdoubt` and choose it, to play next."
_TOO_OLD = "That table plays by rules that this p2pdoubt does not know: you must upgrade."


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
        self._entropy = entropy
        self._contacts = frozenset(contacts)
        self._address = ""
        self._hearing = Hearing()
        self._journal = Journalling(credentials)
        self._exchange = Exchange(credentials.table_id, resumed=credentials.incarnation > 0)
        self._talk = Conversation(credentials)
        self._later_games = LaterGames()
        self._display = Display()
        self._effects: list[Effect] = []
        self._asked: Rematch | Leave | None = None  # for when the game's end is settled
        self._ending: GameEnd | None = None
        self._state: Lobby | Match | GameEnd | None = self._open_lobby(start, now)

    @property
    def closed(self) -> bool:
        return self._state is None

    @property
    def lobby(self) -> Lobby | None:
        return self._state if isinstance(self._state, Lobby) else None

    @property
    def match(self) -> Match | None:
        """The latest game, which is still shown in the lobby of the next."""
        return self._exchange.match

    @property
    def board(self) -> Board | None:
        return (self.lobby and self.lobby.board) or self._exchange.board

    def take(self) -> list[Effect]:
        self._collect()
        effects, self._effects = self._effects, []
        return effects

    def report(self) -> Report:
        mine, lobby, match, members = (
            self._journal.credentials,
            self.lobby,
            self.match,
            self._members,
        )
        head = match.ledger.tip.head if match else b""
        calling_roll = bool(lobby and lobby.calling_roll)
        status = Status(
            mine.table_id, members, mine.incarnation, head, self.role.can_be_asked, calling_roll
        )
        if match and not lobby:
            return Report(status, frozenset(match.others), self.board, match.needs)
        needs = lobby.needs if lobby else frozenset()
        return Report(status, members - {self.key}, self.board, needs)

    def restore(
        self, entries: Sequence[JournalEntry], now: float, flush: Callable[[], None]
    ) -> None:
        """Takes up a journal, calling `flush` as it goes so that effects do not pile up."""
        for entry in entries:
            if entry.kind == "board":
                self._begin(Board.read(entry.data), seated=True, now=now)
            elif entry.kind == "message" and self.match:
                self.match.restore(entry.data, now)
                flush()
        if match := self.match:
            # Nobody acts on old history, so each bot is shown how things stand now.
            for seat in match.seats.keys() - {match.me}:
                self._tell(None, now, seat)

    def link_up(self, peer: bytes, knows: frozenset[str] = frozenset()) -> None:
        self._talk.link_down(peer)
        self._exchange.link_up(peer, knows)
        if peer in self._contacts and self.lobby:
            # Its own request may have come while this laptop was still choosing a table.
            self._exchange.follow(peer, self.lobby.frames())

    def link_down(self, peer: bytes) -> None:
        self._exchange.link_down(peer)
        self._talk.link_down(peer)

    def hear(self, hearing: Hearing, now: float) -> None:
        self._hearing = hearing
        if self.match:
            self.match.hear(hearing, now)

    def set_address(self, address: str) -> None:
        self._address = address

    def turned_away(self, address: str, now: float) -> None:
        if self.lobby:
            self.lobby.turned_away(address, now)

    def saved(self, path: str) -> None:
        if self.match:
            self.match.saved(path)

    def receive(self, peer: bytes, frame: Sequence[Any], now: float) -> None:
        """Raises Malformed, which costs the sender its link. An unknown kind is ignored."""
        (kind, *values), lobby = frame, self.lobby
        if lobby:
            lobby.heard(peer, now)
        if kind in GAME_FRAMES:
            self._exchange.receive(peer, kind, values, now)
        elif kind == "follow" and _only_field(values) == self._journal.credentials.table_id:
            self._exchange.follow(peer, lobby.frames() if lobby else None)
        elif kind == "join":
            join = Join.read(_only_field(values))
            if lobby and (join.key == peer or peer in self._members):
                lobby.learn(self._features())
                lobby.on_join(join, now)
        elif kind == "board":
            self._on_board(peer, _only_field(values), now)
        elif kind == "talk":
            self._talk.receive(peer, _only_field(values), self._room(), now)
            self._collect(now)

    def command(self, command: Command, now: float, bot: int | None = None) -> None:
        try:
            self._obey(command, now, bot)
        except IllegalMove as refusal:
            self._tell(Refused(str(refusal)), now, bot)
        self._collect(now)

    def work(self, now: float) -> bool:
        """Does one step. True if there may be more to do at once."""
        state, busy = self._state, False
        if self.match and state:
            busy = self._work_on_the_match(self.match, now)
        match state:
            case Lobby():
                self._gather(state, now)
            case Match() if not busy:
                self._await_the_end(state, now)
            case GameEnd() if not busy:
                self._settle(state, now)
        if self.closed:
            return False
        self._talk.tick(self._room(), self.role.wants_seat, now)
        self._exchange.pump(self._hearing, now)
        self._collect(now)
        self._effects += self._journal.note_addresses(self._hearing, self._members)
        self._effects += self._display.refresh(self._view(now))
        return busy or self._state is not state

    def deadline(self, now: float) -> float:
        state, number = self._state, self._journal.credentials.number
        if isinstance(state, Lobby):
            due = state.deadline(self._hearing, now)
        else:
            due = state.deadline(now) if state and not self._exchange.is_catching_up else math.inf
        later = self._later_games.deadline(number, now)
        return min(due, later, self._exchange.deadline(now), self._talk.deadline)

    # The states, in the order of a stay.

    def _open_lobby(self, start: Succession | None, now: float) -> Lobby:
        wish = notices.READY if isinstance(self._asked, Rematch) else notices.SEAT
        if self.role.wants_seat and not isinstance(self._asked, Leave):
            # Before any seat is asked for, so that a disk that fails costs the table nothing.
            self._effects += self._journal.open()
        mine = self._journal.credentials
        return Lobby(mine, wish if self.role.wants_seat else None, start, self._entropy, now)

    def _gather(self, lobby: Lobby, now: float) -> None:
        lobby.learn(self._features())
        lobby.tick(self._hearing, now)
        self._exchange.ask_to_follow(lobby.to_call(now))  # every release answers that at once
        board, seated = lobby.board, lobby.seated
        started = board is not None and board.status == notices.STARTED
        if board and started and seated:
            self._effects.append(JournalEntry("board", board.signed, sync=True))
        self._collect(now)
        if self._all_went_on(now):
            self._quit(self._went_on(), now)
        elif lobby.failure:
            self._quit(Closed(lobby.failure), now)
        elif (
            board and board.roster.private and not seated and (started or not self.role.wants_seat)
        ):
            self._quit(Closed(_PRIVATE), now)
        elif started and not seated and not self.role.may_watch:
            self._quit(Closed(_STARTED, self._address_of_a_peer()), now)
        elif board and started:
            # The last view of the lobby names everyone who is dealt in.
            self._tell(None, now)
            self._begin(board, seated, now)

    def _begin(self, board: Board, seated: bool, now: float) -> None:
        seats = own_seats(board.roster, self._journal.credentials, self._entropy) if seated else {}
        if not seated:
            self._effects += self._journal.drop()
        self._state = match = Match(board.packed_roster, seats, self.role, now)
        self._asked = self._ending = None
        self._exchange.serve(match, board, self._entropy(8))
        match.hear(self._hearing, now)

    def _work_on_the_match(self, match: Match, now: float) -> bool:
        """Also after its end, since cards may be opened until the next deal."""
        self._adapt(match)
        for laptop in self._later_games.went_on(match.roster.number, now):
            match.went_on(laptop)
        busy = self._exchange.catch_up(self._hearing, now) and match.work(now)
        if self._ending and (record := self._ending.record_to_save(now)):
            self._collect(now)
            self._effects.append(record)
            return True
        return busy

    def _await_the_end(self, match: Match, now: float) -> None:
        silent_since = [self._hearing.away.get(key, now) for key in match.others]
        if match.result:
            self._state = self._ending = GameEnd(match, match.result, now)
        elif not match.seats and self._all_went_on(now):
            self._quit(self._went_on(), now)
        elif not self.role.can_be_asked and now >= max(silent_since, default=now) + GIVE_UP_AFTER_S:
            self._quit(Closed(_NOBODY_HEARD), now)

    def _settle(self, ending: GameEnd, now: float) -> None:
        match, result = ending.match, ending.match.result
        if result and result.ending is Ending.REMOVED:
            self._close(self._went_on(), now)
        elif result and ending.is_settled(now):
            match.close(now)
            self._collect(now)
            start = succession(match, result)
            self._effects += self._journal.turn_to(start.plan.number, self._entropy(32))
            self._state = self._open_lobby(start, now)
            if isinstance(self._asked, Leave):
                self._quit(Closed(), now)
            else:
                self._exchange.ask_to_follow(self._exchange.links)

    def _quit(self, closed: Closed, now: float) -> None:
        """Gives the seat up."""
        if isinstance(match := self._state, Match):
            match.say_farewell(now)
            self._collect(now)
            self._effects.append(save_record(match))
        elif self._ending and (record := self._ending.record_to_save(now, leaving=True)):
            self._effects.append(record)
        if self.lobby:
            self.lobby.leave(now)
        self._close(closed, now)

    def _close(self, closed: Closed, now: float, keep_journal: bool = False) -> None:
        self._exchange.pump(self._hearing, now, hurry=True)
        self._tell(closed, now)
        self._effects += [] if keep_journal else self._journal.drop()
        self._state = None

    # Commands and frames.

    def _obey(self, command: Command, now: float, bot: int | None) -> None:
        match, lobby = self.match, self.lobby
        playing = match is not None and match.result is None
        if isinstance(command, Leave):
            self._asked = command
            if command.keep_seat and playing:
                self._close(Closed(), now, keep_journal=True)
            elif playing or lobby:
                self._quit(Closed(), now)
        elif isinstance(command, RoleCommand):
            self.role = self.role.after(command)
        elif isinstance(command, TalkCommand):
            self._talk.command(command, bot, self._room(), now)
        elif isinstance(command, Rematch):
            self._ask_for_a_rematch(playing, now)
        elif isinstance(command, HostCommand):
            if lobby is None:
                raise IllegalMove("The game has already started.")
            lobby.command(command)
        elif match:
            self._adapt(match)
            match.command(match.me if bot is None else bot, command, now)
            if isinstance(command, AnswerVote) and command.agree:
                self._exchange.stop_catching_up()  # my player will not wait for them
        else:
            raise IllegalMove("The game has not started yet.")

    def _ask_for_a_rematch(self, playing: bool, now: float) -> None:
        if playing or (self.match is None and self._journal.credentials.number == 1):
            raise IllegalMove("There is no finished game to play again.")
        self.role, self._asked = replace(self.role, wants_seat=True), self._asked or Rematch()
        if self.lobby:
            self._effects += self._journal.open()
            self.lobby.wish(notices.READY, now)

    def _on_board(self, peer: bytes, signed: bytes, now: float) -> None:
        is_trusted = peer in self._members | self._contacts
        try:
            board = Board.read(signed)
        except NewerRoster:
            if self.lobby and self.lobby.is_hosted_by(peer, self._contacts):
                self._quit(Closed(_TOO_OLD), now)
            return
        if is_trusted and board.roster.table_id == self._journal.credentials.table_id:
            self._later_games.note(peer, board.roster.number, now)
            if self.lobby:
                self.lobby.on_board(board, now)

    def _adapt(self, match: Match) -> None:
        known, laptops = self._features(), {*match.others, *self._exchange.followers}
        all_know = all(features.RESIGN in known.get(key, ()) for key in laptops)
        match.adapt(self.role, practice=self._journal.credentials.offline, all_know_resign=all_know)

    # How things stand.

    @property
    def _members(self) -> frozenset[bytes]:
        if self.lobby:
            return frozenset(self.lobby.members or self._contacts)
        return frozenset(self.match.roster.laptops if self.match else ())

    def _features(self) -> Mapping[bytes, frozenset[str]]:
        return self._exchange.features(self._talk.features(), self._members)

    def _all_went_on(self, now: float) -> bool:
        heard = self._members - {self.key, *self._hearing.away}
        return self._later_games.all_went_on(self._journal.credentials.number, heard, now)

    def _went_on(self) -> Closed:
        return Closed(_WENT_ON, self._address_of_a_peer())

    def _address_of_a_peer(self) -> str | None:
        addresses = self._hearing.addresses
        found = (at for peer in self._exchange.links for at in addresses.get(peer, ()))
        return next((f"{host}:{port}" for host, port in found), None)

    def _room(self) -> Room:
        match, board, members = self.match, self.board, self._members
        private = bool(board and board.roster.private)
        listeners = self._exchange.listeners(members, private)
        roster = match.roster if match else board.roster if board else None
        audience = Audience(members, listeners, self._hearing.deaf, private)
        return Room(audience, roster, match if match and not match.result else None)

    def _around_the_game(self) -> TableView:
        match, role = self.match, self.role
        return TableView(
            bot_plays=role.bot_level is not None,
            onlookers=self._talk.onlookers(self._members),
            in_next_game=role.wants_seat and match is not None and not match.seats,
            extra_doubt_s=role.extra_doubt_s,
            practice=self._journal.credentials.offline,
        )

    def _view(self, now: float, seat: int | None = None) -> TableView:
        match, lobby = self.match, self.lobby
        game = match.view(match.me if seat is None else seat, now) if match else None
        view = lobby.view(self._address) if lobby else None
        return replace(self._around_the_game(), lobby=view, game=game)

    def _tell(self, event: Event | None, now: float, bot: int | None = None) -> None:
        self._collect(now)
        self._effects.append(self._display.tell(self._view(now, bot), event, bot))

    def _collect(self, now: float | None = None) -> None:
        """Takes each part's effects. Only with the time are bare events given their view."""
        for effect in self.match.take() if self.match else ():
            if isinstance(effect, Tell):
                effect = self._display.frame(effect, self._around_the_game())
            self._effects.append(effect)
        if now is not None:
            frames, events = self.lobby.take() if self.lobby else ([], [])
            sends, said = self._talk.take()
            self._exchange.spread(frames)
            self._effects += sends
            self._effects += (
                self._display.tell(self._view(now), each) for each in [*events, *said]
            )
        self._effects += self._exchange.take()


def _only_field(values: Sequence[Any]) -> bytes:
    return codec.blob(codec.fields(values, 1)[0])
