"""One laptop's whole stay at a table, as a state machine:

    Lobby -> LiveGame -> GameEnd -> Lobby -> ...      and from any of them, closed

A laptop that the table has left behind goes back to a lobby, and follows the table from there.
Frames, commands and the time go in. Each part keeps its own effects, and `take` collects them.
"""

import itertools
import math
from collections.abc import Callable, Mapping
from dataclasses import replace

from p2pdoubt.api.commands import Command, Leave, Rejoin
from p2pdoubt.api.events import Closed, Refused
from p2pdoubt.api.people import ID_SIZE
from p2pdoubt.api.views import Ending
from p2pdoubt.node.arrival import Arrival
from p2pdoubt.node.effects import Effect, Report
from p2pdoubt.node.game.ending import GameEnd, save_record
from p2pdoubt.node.game.live_game import LiveGame
from p2pdoubt.node.game.seats import own_seats
from p2pdoubt.node.journalling import Journalling, started_board
from p2pdoubt.node.lobby.lobby import Lobby
from p2pdoubt.node.lobby.plan import LobbyPlan, after_the_game
from p2pdoubt.node.peers import Peers
from p2pdoubt.node.reception import Reception
from p2pdoubt.node.sending_away import HOST_LOST, NOBODY_HEARD, WENT_ON, who_must_go
from p2pdoubt.node.viewers import OWN_PLAYER, Viewer, Viewers
from p2pdoubt.protocol.crypto.entropy import Entropy
from p2pdoubt.protocol.crypto.signing import Signer
from p2pdoubt.protocol.wire import notices
from p2pdoubt.protocol.wire.notices import Board
from p2pdoubt.rules.cards import IllegalMove
from p2pdoubt.rules.game import Phase

GIVE_UP_AFTER_S = 600.0


class Participant:
    """It moves the laptop from state to state, and leaves the work of each to its parts."""

    def __init__(self, arrival: Arrival, entropy: Entropy, now: float) -> None:
        credentials = arrival.credentials
        self.key = Signer(credentials.identity_seed).key
        self.viewers = Viewers()
        if arrival.person:
            self.viewers[OWN_PLAYER] = Viewer(arrival.person, arrival.role)
        self.peers = Peers(credentials, self.key, list(arrival.contacts))
        self._reception = Reception(self.key, self.viewers, self.peers, credentials.offline)
        self._entropy = entropy
        self._journal = Journalling(credentials)
        self._counter = itertools.count((credentials.incarnation << 32) + 1)
        self._effects: list[Effect] = []
        self._heard_at = now  # when another laptop last took part in my game
        self.ending: Closed | None = None  # once the whole laptop has left
        self._is_stopping = False  # it is about to close, and keep its seats
        self._is_quitting = False  # it is about to close, and give them up
        self._has_had_company = False  # Guests who have dropped off may still be waiting for it.
        self._game_end: GameEnd | None = None
        self._state: Lobby | LiveGame | GameEnd | None = None
        self._open_lobby(arrival.plan, now, was_away=credentials.incarnation > 0)

    @property
    def closed(self) -> bool:
        return self._state is None

    @property
    def lobby(self) -> Lobby | None:
        return self._state if isinstance(self._state, Lobby) else None

    @property
    def live_game(self) -> LiveGame | None:
        """The latest game, which is still shown in the lobby of the next."""
        return self.peers.live_game

    @property
    def gives_a_party(self) -> bool:
        """Whether this laptop hosts a party, and so stays at its table even with nobody at it."""
        return self._reception.evening.party_laptop == self.key

    def restore(self, arrival: Arrival, now: float, flush: Callable[[], None]) -> None:
        """Takes up a journal, calling `flush` as it goes so that effects do not pile up."""
        notes = self._journal.restore(arrival.history)
        if "people" in notes:
            self.viewers.update(Viewers.unpack(notes["people"], arrival.role))
        if notes.get("plan"):
            self._open_lobby(LobbyPlan.unpack(notes["plan"]), now, was_away=True)
        if board := started_board(notes):
            live_game = self._begin(board, "board" in notes, now)
            for entry in arrival.history:
                if entry.kind == "message":
                    live_game.restore(entry.data, now)
                    flush()
        self.peers.remember(notes.get("pauses", b""), now)
        self._reception.wake_the_bots(now)

    def arrive(self, handle: str, viewer: Viewer, now: float) -> None:
        """Someone comes to a screen. If the journal knows that handle, they are who they were."""
        if handle in self.viewers:
            known = self.viewers[handle]
            known.role = replace(known.role, asleep=False)
        else:
            if viewer.person and any(other.id == viewer.id for other in self.viewers.values()):
                viewer.person = replace(viewer.person, id=self._entropy(ID_SIZE))
            self.viewers[handle] = viewer
        if not self._send_away(now):
            self._reception.greet(handle, now)

    def command(self, handle: str, command: Command, now: float) -> None:
        if handle not in self.viewers:
            return
        try:
            if isinstance(command, Leave) and command.keep_seat:
                self._is_stopping = True
            elif isinstance(command, Leave):
                self.viewers[handle].is_leaving = True
            elif isinstance(command, Rejoin):
                if not self._reception.seems_gone_on:
                    raise IllegalMove("The table has not gone on without you.")
                self._rejoin(now)
            else:
                self._reception.obey(handle, command, self._journal.credentials.number, now)
        except IllegalMove as refusal:
            self._reception.tell(handle, Refused(str(refusal)), now)

    def bot_command(self, seat: int, command: Command, now: float) -> None:
        self._reception.obey_a_bot(seat, command, now)

    def shut_down(self, *, keep_seats: bool) -> None:
        """The whole laptop leaves: until it is resumed, or for good."""
        if keep_seats:
            self._is_stopping = True
        else:
            self._is_quitting = True

    def work(self, now: float) -> bool:
        """Does one step. True if there may be more to do at once."""
        self._see_people_off(now)
        state = self._state
        live_game = self.live_game
        busy = False
        if state and live_game:
            busy = self._play(live_game, now)
        if isinstance(state, Lobby):
            self._gather(state, now)
        elif isinstance(state, LiveGame) and not busy:
            self._await_the_end(state, now)
        elif isinstance(state, GameEnd) and not busy:
            self._settle(state, now)
        if self.closed:
            return False
        self.peers.pump(self.viewers.here(), now)
        self._write_notes()
        # Nobody could read the steps within one play, but a deal is long enough to be watched.
        if not busy or (live_game and live_game.game.phase is Phase.DEAL):
            self._reception.refresh(now)
        return busy or self._state is not state

    def take(self, now: float) -> list[Effect]:
        self._effects += self._reception.take(now)
        effects = self._effects
        self._effects = []
        return effects

    def report(self) -> Report:
        voting_mode = self.viewers.voting_mode(self.live_game)
        return self.peers.report(self._journal.credentials, self.lobby, voting_mode)

    def deadline(self, now: float) -> float:
        state = self._state
        due = math.inf if state is None or self.peers.is_catching_up else state.deadline(now)
        return min(due, self.peers.deadline(now))

    # These methods run the states, in the order of a stay.

    def _open_lobby(self, plan: LobbyPlan | None, now: float, *, was_away: bool) -> None:
        credentials = self._journal.credentials
        self._state = Lobby(credentials, plan, self._counter, now, was_away=was_away)
        self._reception.seems_gone_on = False
        self.peers.gather_in(self._state, credentials.number)

    def _turn_to(self, number: int, plan: LobbyPlan | None, now: float) -> None:
        """Opens the lobby of that game. With no `plan`, it waits to be told by the others."""
        self._effects += self._reception.take(now)
        self._effects += self._journal.note("people", self.viewers.pack())
        packed = plan.pack() if plan else b""
        self._effects += self._journal.turn_to(number, self._entropy(32), packed)
        self._open_lobby(plan, now, was_away=plan is None)

    def _gather(self, lobby: Lobby, now: float) -> None:
        # The journal comes before any seat, so that a disk that fails costs the table nothing.
        self._write_notes()
        lobby.ask_for(self.viewers.values(), now)
        lobby.tick(self.peers.presence, self.live_game, now)
        board = lobby.board
        opened_it = board and board.host == self.key and board.roster.number == 1
        if self.peers.seem_to_have_gone_on(now) and not opened_it:
            self._be_left_behind(now, keep_journal=True)
        elif lobby.failure and self.gives_a_party and (plan := lobby.plan):
            roster = replace(plan.roster, number=plan.roster.number + 1, chairs=())
            self._turn_to(roster.number, LobbyPlan(roster, (self.key,), plan.evening), now)
        elif lobby.failure:
            self._quit(Closed(lobby.failure), now)
        elif lobby.has_lost_its_host and self.viewers.acts_alone:
            self._quit(Closed(HOST_LOST), now)
        elif board:
            if sum(not chair.level for chair in board.roster.chairs) > 1:
                self._has_had_company = True
            self._change_the_ids_of_twins(lobby)
            self._send_away(now)
            if board.status == notices.STARTED and not self.closed:
                kind = "board" if lobby.seated else "watched"
                self._effects += self._journal.note(kind, board.signed)
                self._reception.refresh(now)  # The lobby's last view names everyone dealt in.
                self._begin(board, lobby.seated, now)

    def _change_the_ids_of_twins(self, lobby: Lobby) -> None:
        """Two programs that share one home folder are still two people."""
        for _, viewer, person in self.viewers.people():
            if lobby.refusals.get(person.id) == notices.TWIN:
                viewer.person = replace(person, id=self._entropy(ID_SIZE))

    def _begin(self, board: Board, seated: bool, now: float) -> LiveGame:
        self._effects += self._reception.take(now)
        seats = own_seats(board.roster, self._journal.credentials, self._entropy) if seated else {}
        live_game = LiveGame(board.packed_roster, seats, now)
        self._state = live_game
        self._game_end = None
        self._heard_at = now
        self.peers.play_in(live_game, board, self._entropy(8), now)
        self._reception.begin(live_game, board)
        return live_game

    def _play(self, live_game: LiveGame, now: float) -> bool:
        """Does one step of the game, even after its end: cards may open until the next deal."""
        self._reception.attend_to(live_game, now)
        busy = False
        if self.peers.catch_up(now):
            busy = live_game.work(now)
        if self._game_end and (record := self._game_end.record_to_save(now)):
            self._effects += [*self._reception.take(now), record]
            return True
        return busy

    def _await_the_end(self, live_game: LiveGame, now: float) -> None:
        peers = self.peers
        went_on = peers.in_later_games(now)
        still_in_this_game = live_game.others - went_on - live_game.absences.removers
        if not live_game.others or still_in_this_game - peers.presence.away.keys():
            self._heard_at = now
        seems_over = not live_game.result and peers.seem_to_have_gone_on(now)
        self._reception.seems_gone_on = seems_over
        if live_game.result:
            self._game_end = GameEnd(live_game, live_game.result, now)
            self._state = self._game_end
        elif seems_over and not live_game.seats:
            self._be_left_behind(now, keep_journal=False)
        elif self.viewers.acts_alone and went_on and went_on >= live_game.others:
            # Neither their boards nor their silence is proof, so the seat is kept.
            self._close(Closed(WENT_ON), now, keep_journal=True)
        elif self.viewers.acts_alone and now >= self._heard_at + GIVE_UP_AFTER_S:
            self._close(Closed(NOBODY_HEARD), now, keep_journal=True)

    def _settle(self, ending: GameEnd, now: float) -> None:
        live_game = ending.live_game
        result = ending.live_game.result
        board = self.peers.board
        if result and result.ending is Ending.REMOVED:
            # With others who were left behind too, the game may yet go on apart.
            has_company = bool(live_game.others - live_game.absences.removers)
            if has_company and not self.viewers.acts_alone:
                self._reception.seems_gone_on = True
            else:
                self._be_left_behind(now, keep_journal=has_company)
        elif result and board and ending.is_settled(now):
            live_game.close(now)
            for viewer in self.viewers.values():
                viewer.role = viewer.role.after_the_game()
            plan = after_the_game(live_game, result, board, self._reception.evening)
            self._turn_to(plan.roster.number, plan, now)

    def _be_left_behind(self, now: float, *, keep_journal: bool) -> None:
        """Follows the table to its next game. A program plays only one, so it is told and stops."""
        board = self.peers.board
        if self.viewers.acts_alone or (board and board.roster.private and not self.lobby):
            self._close(Closed(WENT_ON), now, keep_journal=keep_journal)
        else:
            self._rejoin(now)

    def _rejoin(self, now: float) -> None:
        self._keep_the_record(now)
        for handle, viewer, _ in list(self.viewers.people()):
            viewer.role = replace(viewer.role.after_the_game(), may_watch=True)
            if viewer.role.acts_alone:
                self._reception.dismiss(handle, Closed(WENT_ON), now)
        self._effects += self._reception.take(now)
        self._reception.leave_the_game_behind()
        self._game_end = None
        # The fresh seed matters: with the old one, I could be dealt into the same game twice.
        self._turn_to(self.peers.follow_those_who_went_on(now), None, now)

    # These methods are the ways out, for one person or for the whole laptop.

    def _send_away(self, now: float) -> bool:
        """Dismisses whoever cannot stay at this table, and says whether anyone had to go."""
        board = self.peers.board
        if board is None:
            return False
        problems = who_must_go(self.viewers, self.key, board, self.lobby, self.live_game)
        self._let_go(problems, now)
        return bool(problems)

    def _see_people_off(self, now: float) -> None:
        """Lets go whoever asked to leave, but after a game only once its result is whole."""
        state = self._state
        if state is None or (isinstance(state, GameEnd) and not self._reception.seems_gone_on):
            return
        leavers = [handle for handle, viewer in self.viewers.items() if viewer.is_leaving]
        self._let_go(dict.fromkeys(leavers), now)
        if self.closed or not (self._is_stopping or self._is_quitting):
            return
        if self._is_quitting or not self._is_worth_resuming():
            self._quit(Closed(), now)
        else:
            self._keep_the_record(now)
            self._write_notes()
            self._close(Closed(), now, keep_journal=True)

    def _is_worth_resuming(self) -> bool:
        """Every stay is worth it, except a first lobby of programs or one that nobody came to."""
        if self.live_game or self._journal.credentials.number > 1 or self.gives_a_party:
            return True
        was_resumed = self._journal.credentials.incarnation > 0
        return (self._has_had_company or was_resumed) and not self.viewers.acts_alone

    def _let_go(self, problems: Mapping[str, str | None], now: float) -> None:
        """Dismisses these viewers, each with any reason, and closes the laptop after the last.

        While the laptop stays for others, a seat that its person has left resigns at its turn.
        """
        remaining = (handle for handle, _, _ in self.viewers.people() if handle not in problems)
        is_the_end = bool(problems) and not any(remaining) and not self.gives_a_party
        if is_the_end:
            self._give_up_the_seats(now)
        for handle, problem in problems.items():
            self._reception.dismiss(handle, Closed(problem), now)
        if is_the_end:
            self._close(Closed(next(iter(problems.values()))), now)

    def _quit(self, closed: Closed, now: float) -> None:
        self._give_up_the_seats(now)
        self._close(closed, now)

    def _give_up_the_seats(self, now: float) -> None:
        if isinstance(live_game := self._state, LiveGame):
            live_game.say_farewell(now)
            self._effects += [*self._reception.take(now), save_record(live_game)]
        self._keep_the_record(now)
        if self.lobby:
            self.lobby.leave(now)

    def _keep_the_record(self, now: float) -> None:
        if self._game_end and (record := self._game_end.record_to_save(now, leaving=True)):
            self._effects.append(record)

    def _close(self, closed: Closed, now: float, keep_journal: bool = False) -> None:
        closed = replace(closed, is_kept=keep_journal)
        self.ending = closed
        self.peers.pump(self.viewers.here(), now, hurry=True)
        for handle in list(self.viewers):
            self._reception.dismiss(handle, closed, now)
        self._effects += self._reception.take(now)
        if not keep_journal:
            self._effects += self._journal.drop()
        self._state = None

    def _write_notes(self) -> None:
        notes = self._journal.take_notes(self.viewers, self.peers, gives_a_party=self.gives_a_party)
        self._effects += notes
