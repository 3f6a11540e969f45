"""One node's whole stay at a table, as a state machine:

    Lobby -> Match -> GameEnd -> Lobby -> ...      and from any of them, closed

Frames, commands and the time go in. Each part keeps its own effects, and `take` collects them.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace

from p2pdoubt.api.commands import (
    AnswerVote,
    Command,
    HostCommand,
    Leave,
    RemarkCommand,
    Rematch,
    Rename,
    RoleCommand,
    SitOut,
)
from p2pdoubt.api.events import Closed, Event, Refused
from p2pdoubt.api.views import Ending, TableView
from p2pdoubt.node.display import Display
from p2pdoubt.node.effects import Credentials, Effect, JournalEntry, Notify, Report
from p2pdoubt.node.game.ending import GameEnd, save_record
from p2pdoubt.node.game.match import Match
from p2pdoubt.node.game.seats import own_seats
from p2pdoubt.node.journalling import Journalling
from p2pdoubt.node.lobby.hosting import Succession
from p2pdoubt.node.lobby.lobby import Lobby
from p2pdoubt.node.lobby.rematch import succession
from p2pdoubt.node.peers import Peers
from p2pdoubt.node.presence import Status
from p2pdoubt.node.role import Role
from p2pdoubt.protocol.crypto.entropy import Entropy
from p2pdoubt.protocol.crypto.signing import Signer
from p2pdoubt.protocol.ledger.checks import Checks
from p2pdoubt.protocol.wire import notices
from p2pdoubt.protocol.wire.notices import Board
from p2pdoubt.protocol.wire.roster import Roster
from p2pdoubt.rules.cards import IllegalMove
from p2pdoubt.rules.names import NEEDS_A_NAME, clean_name

GIVE_UP_AFTER_S = 600.0

_WENT_ON = "The table went on without you."
_NOBODY_HEARD = "Nobody else was heard for ten minutes, so the game was given up."
_PRIVATE = "That table is private: nobody watches, or joins after the deal."
_STARTED = "That table has already started."


class Participant:
    def __init__(
        self,
        credentials: Credentials,
        role: Role,
        entropy: Entropy,
        now: float,
        *,
        start: Succession | None = None,
        contacts: Sequence[bytes] = (),
        checks: Checks | None = None,
    ) -> None:
        """A host gives `start`. Anyone else believes the first board that a contact sends."""
        self.role = role
        self.key = Signer(credentials.identity_seed).key
        self.peers = Peers(credentials, self.key, contacts)  # the network's inputs go here
        self._entropy = entropy
        self._checks = checks
        self._plan: Roster | None = None  # that the latest game was gathered from
        self._sits_out = False
        self._heard_at = now  # when another node last took part in my game
        self._next_game_at: str | None = None
        self._journal = Journalling(credentials)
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
        return self.peers.match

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
        latest = {entry.kind: entry.data for entry in entries}
        if self.lobby and latest.get("lobby"):
            self.lobby.on_board(Board.read(latest["lobby"]), now)
        self.peers.remember(latest.get("remarks", b""), now)
        # Nobody acts on old history, so each bot is shown how things stand now.
        for seat in self.match.seats.keys() - {self.match.me} if self.match else ():
            self._tell(None, now, seat)

    def command(self, command: Command, now: float, bot: int | None = None) -> None:
        try:
            self._obey(command, now, bot)
        except IllegalMove as refusal:
            self._tell(Refused(str(refusal)), now, bot)

    def work(self, now: float) -> bool:
        """Does one step. True if there may be more to do at once."""
        state, match = self._state, self.match
        busy = bool(state and match and self._play(match, now))
        if isinstance(state, Lobby):
            self._gather(state, now)
        elif isinstance(state, Match) and not busy:
            self._await_the_end(state, now)
        elif isinstance(state, GameEnd) and not busy:
            self._settle(state, now)
        if self.closed:
            return False
        self.peers.pump(self.role, now)
        self._collect(now)
        self._effects += self._journal.note("remarks", self.peers.memory())
        self._effects += self._journal.note_addresses(self.peers.presence, self.peers.members)
        self._effects += self._display.refresh(self._view(now))
        return busy or self._state is not state

    def take(self, now: float) -> list[Effect]:
        self._collect(now)
        effects, self._effects = self._effects, []
        return effects

    def report(self) -> Report:
        mine, peers, lobby, match = self._journal.credentials, self.peers, self.lobby, self.match
        head = match.ledger.tip.head if match else b""
        attended, counting = self.role.can_be_asked, bool(lobby and lobby.taking_attendance)
        status = Status(mine.table_id, peers.members, mine.incarnation, head, attended, counting)
        table = status, mine.table, mine.number
        if match and not lobby:
            return Report(*table, frozenset(match.others), peers.board, match.needs)
        needs = lobby.needs if lobby else frozenset()
        return Report(*table, peers.members - {self.key}, peers.board, needs)

    def deadline(self, now: float) -> float:
        state = self._state
        due = math.inf if state is None or self.peers.is_catching_up else state.deadline(now)
        return min(due, self.peers.deadline(now))

    # The states, in the order of a stay.

    def _open_lobby(self, start: Succession | None, now: float) -> Lobby:
        wish = notices.READY if isinstance(self._asked, Rematch) else notices.SEAT
        if self.role.wants_seat and self._asked != Leave():
            # Before any seat is asked for, so that a disk that fails costs the table nothing.
            self._effects += self._journal.open()
        mine = self._journal.credentials
        asks_for, is_carried = wish if self.role.wants_seat else None, bool(self.role.carried_by)
        lobby = Lobby(mine, asks_for, start, self._entropy, now, is_carried=is_carried)
        self.peers.gather_in(lobby, mine.number)
        return lobby

    def _gather(self, lobby: Lobby, now: float) -> None:
        lobby.learn(self.peers.features())
        lobby.first_to = self.peers.remarks.customs.first_to
        lobby.tick(self.peers.presence, self.match.ledger.tip.head if self.match else b"", now)
        self._effects += self._journal.note("lobby", lobby.own_board)
        board, seated = lobby.board, lobby.seated
        started = board is not None and board.status == notices.STARTED
        only_looks = not seated and (started or not self.role.wants_seat)
        opened_it = board and board.host == self.key and board.roster.number == 1
        if self.peers.seem_to_have_gone_on(now) and not opened_it:
            self._close(Closed(_WENT_ON, self.peers.an_address()), now, keep_journal=True)
        elif lobby.failure:
            self._quit(Closed(lobby.failure), now)
        elif board and board.roster.private and only_looks:
            self._quit(Closed(_PRIVATE), now)
        elif started and not seated and not self.role.may_watch:
            self._quit(Closed(_STARTED, self.peers.an_address()), now)
        elif board and started:
            self._effects += [JournalEntry("board", board.signed, sync=True)] if seated else []
            self._tell(None, now)  # the last view of the lobby names everyone who is dealt in
            self._plan = lobby.plan
            self._begin(board, seated, now)

    def _begin(self, board: Board, seated: bool, now: float) -> None:
        seats = own_seats(board.roster, self._journal.credentials, self._entropy) if seated else {}
        self._effects += [] if seated else self._journal.drop()
        if self._sits_out:
            self.role, self._sits_out = replace(self.role, wants_seat=True), False
        self._state = Match(board.packed_roster, seats, self.role, now, self._checks)
        self._asked = self._ending = None
        self._heard_at = now
        self.peers.play_in(self._state, board, self._entropy(8), now)

    def _play(self, match: Match, now: float) -> bool:
        """Also after the game's end, since cards may be opened until the next deal."""
        self._adapt(match)
        busy = self.peers.catch_up(now) and match.work(now)
        if self._ending and (record := self._ending.record_to_save(now)):
            self._collect(now)
            self._effects.append(record)
            return True
        return busy

    def _await_the_end(self, match: Match, now: float) -> None:
        peers, went_on = self.peers, self.peers.in_later_games(now)
        if not match.others or match.others - went_on - match.removers - peers.presence.away.keys():
            self._heard_at = now
        seems_over = not match.result and peers.seem_to_have_gone_on(now)
        self._next_game_at = peers.an_address() if seems_over else None
        if match.result:
            self._state = self._ending = GameEnd(match, match.result, now)
        elif seems_over and not match.seats:
            self._quit(Closed(_WENT_ON, peers.an_address()), now)
        elif self.role.acts_alone and went_on and went_on >= match.others:
            # Neither this nor silence is proof, so the seat is kept.
            self._close(Closed(_WENT_ON, peers.an_address()), now, keep_journal=True)
        elif self.role.acts_alone and now >= self._heard_at + GIVE_UP_AFTER_S:
            self._close(Closed(_NOBODY_HEARD), now, keep_journal=True)

    def _settle(self, ending: GameEnd, now: float) -> None:
        match, result = ending.match, ending.match.result
        if result and result.ending is Ending.REMOVED:
            # With others who were left behind too, the game may yet go on apart.
            has_company = bool(match.others - match.removers)
            self._close(Closed(_WENT_ON, self.peers.an_address()), now, keep_journal=has_company)
        elif result and ending.is_settled(now):
            match.close(now)
            self._collect(now)
            start = succession(match, result, self._plan)
            self._effects += self._journal.turn_to(start.plan.number, self._entropy(32))
            self._state = self._open_lobby(start, now)
            if isinstance(self._asked, Leave):
                self._leave(now)

    def _leave(self, now: float) -> None:
        # Before its first game a table is nothing to come back to.
        has_begun = self.match or self._journal.credentials.number > 1
        if self._asked == Leave(keep_seat=True) and has_begun:
            self._keep_the_record(now)
            self._effects += self._journal.note_addresses(self.peers.presence, self.peers.members)
            self._close(Closed(), now, keep_journal=True)
        else:
            self._quit(Closed(), now)

    def _keep_the_record(self, now: float) -> None:
        if self._ending and (record := self._ending.record_to_save(now, leaving=True)):
            self._effects.append(record)

    def _quit(self, closed: Closed, now: float) -> None:
        """Gives the seat up."""
        if isinstance(match := self._state, Match):
            match.say_farewell(now)
            self._collect(now)
            self._effects.append(save_record(match))
        self._keep_the_record(now)
        if self.lobby:
            self.lobby.leave(now)
        self._close(closed, now)

    def _close(self, closed: Closed, now: float, keep_journal: bool = False) -> None:
        self.peers.pump(self.role, now, hurry=True)
        self._tell(closed, now)
        self._effects += [] if keep_journal else self._journal.drop()
        self._state = None

    # What the player asks, and is shown.

    def _obey(self, command: Command, now: float, bot: int | None) -> None:
        match, lobby = self.match, self.lobby
        playing = match is not None and match.result is None
        if isinstance(command, Leave):
            if self._asked != Leave():  # stopping does not take back a seat that was given up
                self._asked = command
            if playing or lobby:
                self._leave(now)
        elif isinstance(command, RoleCommand):
            self.role = self.role.after(command)
        elif isinstance(command, RemarkCommand):
            self.peers.remark(command, bot, now)
        elif isinstance(command, Rematch):
            self._ask_for_a_rematch(playing, now)
        elif isinstance(command, HostCommand | SitOut | Rename):
            if lobby is None:
                raise IllegalMove("The game has already started.")
            self._obey_in_lobby(lobby, command, now)
        elif match:
            self._adapt(match)
            match.command(match.me if bot is None else bot, command, now)
            if isinstance(command, AnswerVote) and command.agree:
                self.peers.stop_catching_up()  # my player will not wait for them
        else:
            raise IllegalMove("The game has not started yet.")

    def _obey_in_lobby(
        self, lobby: Lobby, command: HostCommand | SitOut | Rename, now: float
    ) -> None:
        if isinstance(command, Rename):
            if not (name := clean_name(command.name)):
                raise IllegalMove(NEEDS_A_NAME)
            self._effects += self._journal.rename(name)
            self.peers.remarks.relay.name = name
            lobby.rename(name, now)
        elif isinstance(command, SitOut):
            if self._journal.credentials.number == 1 or (
                lobby.board and lobby.board.roster.private
            ):
                raise IllegalMove("Nobody sits out a first game, or any at a private table.")
            self.role = replace(self.role, wants_seat=False, may_watch=True)
            self._sits_out, self._asked = True, None
            lobby.sit_out(now)
        else:
            lobby.command(command)

    def _ask_for_a_rematch(self, playing: bool, now: float) -> None:
        if playing or (self.match is None and self._journal.credentials.number == 1):
            raise IllegalMove("There is no finished game to play again.")
        self.role, self._asked = replace(self.role, wants_seat=True), self._asked or Rematch()
        if self.lobby:
            self._effects += self._journal.open()
            self.lobby.wish(notices.READY, now)

    def _adapt(self, match: Match) -> None:
        practice, why = self._journal.credentials.offline, self.peers.why_no_resigning(match)
        match.adapt(self.role, practice=practice, no_resigning=why)

    def _around_the_game(self) -> TableView:
        match, role = self.match, self.role
        return TableView(
            bot_plays=role.bot_level is not None,
            onlookers=self.peers.onlookers,
            in_next_game=role.wants_seat and match is not None and not match.seats,
            extra_doubt_s=role.extra_doubt_s,
            practice=self._journal.credentials.offline,
            name=self._journal.credentials.name,
            opens_cards=role.opens_cards,
            is_host=self.peers.board is not None and self.peers.board.host == self.key,
            customs=self.peers.remarks.customs,
            notes=self.peers.notes,
            next_game_at=self._next_game_at,
        )

    def _view(self, now: float, seat: int | None = None) -> TableView:
        match, lobby = self.match, self.lobby
        game = match.view(match.me if seat is None else seat, now) if match else None
        view = lobby.view(self.peers.own_address, self.peers.presence) if lobby else None
        return replace(self._around_the_game(), lobby=view, game=game)

    def _tell(self, event: Event | None, now: float, bot: int | None = None) -> None:
        self._collect(now)
        self._effects.append(self._display.tell(self._view(now, bot), event, bot))

    def _collect(self, now: float) -> None:
        for effect in self.match.take() if self.match else ():
            if isinstance(effect, Notify):
                effect = self._display.frame(effect, self._around_the_game())
            self._effects.append(effect)
        sends, events = self.peers.take()
        self._effects += [*sends, *(self._display.tell(self._view(now), each) for each in events)]
