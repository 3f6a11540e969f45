"""A laptop's front desk: it takes its viewers' commands to the table, and tells them the news."""

import contextlib
from dataclasses import replace

from p2pdoubt.api.commands import (
    AnswerVote,
    AskForStandIn,
    ChangeLook,
    Command,
    GameCommand,
    HostCommand,
    RemarkCommand,
    Rematch,
    Rename,
    RoleCommand,
    SeatingCommand,
    SitOut,
    StillHere,
)
from p2pdoubt.api.evening import Evening
from p2pdoubt.api.events import Closed, Ended, Event, HostChanged, Left, Said, Update
from p2pdoubt.api.views import Result, TableView
from p2pdoubt.node.display import Display, TableSnapshot, game_view
from p2pdoubt.node.effects import Effect, Notify
from p2pdoubt.node.game.live_game import LiveGame, Told
from p2pdoubt.node.lobby.lobby import LobbyNews
from p2pdoubt.node.lobby.plan import with_result
from p2pdoubt.node.peers import Peers
from p2pdoubt.node.removal.poll import Poll
from p2pdoubt.node.talk.remarks import Speaker
from p2pdoubt.node.viewers import Viewer, Viewers
from p2pdoubt.protocol.wire.notices import Board
from p2pdoubt.rules.cards import IllegalMove


class Reception:
    """Commands come in by `obey`, and updates for each viewer go out by `take`."""

    def __init__(self, laptop: bytes, viewers: Viewers, peers: Peers, practice: bool) -> None:
        self.seems_gone_on = False
        self._laptop = laptop
        self._viewers = viewers
        self._peers = peers
        self._practice = practice
        self._display = Display()
        self._poll = Poll()
        self._effects: list[Effect] = []
        self._evening = Evening()
        self._evening_at_the_deal = Evening()
        self._counted: Result | None = None  # the result that `_evening` already holds
        self._host = b""  # as the viewers were last told
        self._departed: set[int] = set()  # the seats of which they have been told
        self._left_out_of: int | None = None  # a game's number

    @property
    def evening(self) -> Evening:
        """The evening so far: the lobby's, or else the one at the deal with this game's result."""
        lobby = self._peers.lobby
        live_game = self._peers.live_game
        if lobby:
            self._evening = lobby.evening or self._evening
        elif live_game and live_game.result is not self._counted:
            self._counted = live_game.result
            self._evening = with_result(
                self._evening_at_the_deal, live_game.roster, live_game.result
            )
        return self._evening

    def begin(self, live_game: LiveGame, board: Board) -> None:
        self._evening = board.evening
        self._evening_at_the_deal = board.evening
        self._counted = None
        self._departed = set()
        self._poll.end()
        if self._left_out_of != live_game.roster.number:
            self._left_out_of = None
        for viewer in self._viewers.values():
            viewer.is_ready = False
        self._adapt(live_game)

    def leave_the_game_behind(self) -> None:
        live_game = self._peers.live_game
        self._left_out_of = live_game.roster.number if live_game and live_game.seats else None
        self._poll.end()

    def attend_to(self, live_game: LiveGame, now: float) -> None:
        """Brings a game up to date with the people here, and seats the stand-ins that are due."""
        self._adapt(live_game)
        if live_game.result:
            self._poll.end()
            return
        late = live_game.seats_for_a_stand_in(now)
        for viewer in self._viewers.values():
            if late and viewer.seat_in(live_game) in late:
                viewer.role = viewer.role.with_a_stand_in()
                self._adapt(live_game)
        if self._poll.seats and not live_game.absences.may_go_on_without(self._poll.seats, now):
            self._poll.end()
        self._count_the_poll(live_game, now)

    # These methods do what the viewers ask.

    def obey(self, handle: str, command: Command, number: int, now: float) -> None:
        """Hands a viewer's command to the part that it is for, which may raise IllegalMove.

        `number` is that of the game which is on, or is being gathered.
        """
        viewer = self._viewers[handle]
        lobby = self._peers.lobby
        live_game = self._peers.live_game
        if isinstance(command, RoleCommand):
            had_a_stand_in = viewer.role.stand_in
            viewer.role = viewer.role.after(command)
            if had_a_stand_in and not viewer.role.stand_in:
                # This puts their countdown off, or the bot would at once sit down again.
                self._peers.remark(StillHere(), self._speaker(viewer), now)
        elif viewer.person is None and not viewer.role.runs_the_party:
            raise IllegalMove("The big screen only watches.")
        elif isinstance(command, RemarkCommand):
            self._peers.remark(command, self._speaker(viewer), now)
        elif isinstance(command, SeatingCommand):
            self._obey_about_a_seat(viewer, command, number)
        elif isinstance(command, HostCommand):
            if lobby is None:
                raise IllegalMove("The game has already started.")
            lobby.command(command, viewer.id)
        elif live_game is None:
            raise IllegalMove("The game has not started yet.")
        elif isinstance(command, AnswerVote | AskForStandIn):
            self._obey_about_the_late(handle, command, live_game, now)
        elif isinstance(command, GameCommand):
            self._adapt(live_game)
            live_game.command(viewer.seat_in(live_game), command, now)

    def obey_a_bot(self, seat: int, command: Command, now: float) -> None:
        live_game = self._peers.live_game
        if live_game is None or seat not in live_game.seats:
            return
        # The table may have moved on while the bot was thinking, and then it is told afresh.
        with contextlib.suppress(IllegalMove):
            if isinstance(command, RemarkCommand):
                roster = live_game.roster
                speaker = Speaker(roster.ids[seat], roster.people[seat].name, seat)
                self._peers.remark(command, speaker, now)
            elif isinstance(command, GameCommand):
                live_game.command(seat, command, now)

    def _obey_about_a_seat(self, viewer: Viewer, command: SeatingCommand, number: int) -> None:
        lobby = self._peers.lobby
        live_game = self._peers.live_game
        is_playing = live_game is not None and live_game.result is None
        if isinstance(command, Rematch):
            is_seated = viewer.seat_in(live_game) is not None
            is_before_any_game = live_game is None and number == 1
            if (is_playing and is_seated) or is_before_any_game or not viewer.person:
                raise IllegalMove("There is no finished game to play again.")
            viewer.role = replace(viewer.role, wants_seat=True, is_absent=False)
            viewer.sits_out = 0
            viewer.is_ready = not is_playing
        elif lobby is None:
            raise IllegalMove("The game has already started.")
        elif isinstance(command, Rename | ChangeLook):
            viewer.change(command)
        elif isinstance(command, SitOut):
            if number == 1 or (lobby.board and lobby.board.roster.private):
                raise IllegalMove("Nobody sits out a first game, or any at a private table.")
            viewer.role = replace(viewer.role, may_watch=True)
            viewer.sits_out = number
            viewer.is_ready = False

    def _obey_about_the_late(
        self, handle: str, command: AnswerVote | AskForStandIn, live_game: LiveGame, now: float
    ) -> None:
        viewer = self._viewers[handle]
        has_a_say = viewer.role.runs_the_party or viewer.seat_in(live_game) is not None
        if not live_game.seats or not (has_a_say or handle in self._viewers.voters(live_game)):
            raise IllegalMove("You are only watching.")
        if not all(0 <= seat < len(live_game.roster.chairs) for seat in command.seats):
            raise IllegalMove("There is no such seat.")
        self._adapt(live_game)
        if isinstance(command, AskForStandIn):
            if not live_game.absences.ask_for_stand_ins(command.seats, now):
                raise IllegalMove("A bot stands in only for someone whose countdown has ended.")
        elif not command.agree:
            self._poll.wait(handle, now)
            live_game.absences.answer_vote(command.seats, False, now)
        elif self._poll.is_held_by_a_sleeper(self._viewers.voters(live_game), now):
            raise IllegalMove("Someone here asked to wait, and their phone has locked since.")
        elif live_game.absences.may_go_on_without(command.seats, now):
            self._poll.agree(handle, command.seats, now)
            self._count_the_poll(live_game, now)
        else:
            raise IllegalMove("Only a player who is away or holds the game up can be removed.")

    def _count_the_poll(self, live_game: LiveGame, now: float) -> None:
        if self._poll.has_carried(self._viewers.voters(live_game), now):
            live_game.absences.answer_vote(self._poll.seats, True, now)
            self._poll.end()
            self._peers.stop_catching_up()  # The people here will not wait for those laptops.

    def _speaker(self, viewer: Viewer) -> Speaker:
        live_game = self._peers.live_game
        person = self._snapshot().person_of(viewer)
        seat = viewer.seat_in(live_game)
        if live_game and seat is not None:
            return Speaker(viewer.id, live_game.roster.people[seat].name, seat)
        return Speaker(viewer.id, person.called if person else "", None)

    def _adapt(self, live_game: LiveGame) -> None:
        show_hands = self._evening_at_the_deal.settings.show_hands
        live_game.adapt(
            self._viewers.local_people(live_game, practice=self._practice, show_hands=show_hands)
        )

    # These methods tell the viewers what has happened.

    def take(self, now: float) -> list[Effect]:
        self._collect(now)
        effects = self._effects
        self._effects = []
        return effects

    def greet(self, handle: str, now: float) -> None:
        """Whoever comes in the middle of a game is told all of it, for their log."""
        self._display.forget(handle)
        live_game = self._peers.live_game
        if live_game is None:
            return
        self._adapt(live_game)
        snapshot = self._snapshot()
        seat = self._viewers[handle].seat_in(live_game)
        story = live_game.retell(seat, now)
        if live_game.result:
            story.append((live_game.view(seat, now), Ended()))
        for game, event in story:
            self._effects.append(self._display.tell(snapshot, handle, event, game, past=True))

    def wake_the_bots(self, now: float) -> None:
        """Nobody acts on old history, so after a resume each bot is shown how things stand."""
        self._collect(now)
        live_game = self._peers.live_game
        if live_game is None:
            return
        for seat in live_game.seats:
            if level := live_game.roster.chairs[seat].level:
                update = Update(TableView(game=live_game.view(seat, now)))
                self._effects.append(Notify(update, to=None, bot_level=level))

    def tell(self, handle: str, event: Event, now: float) -> None:
        self._collect(now)
        self._tell(self._snapshot(), handle, event, now)

    def dismiss(self, handle: str, closed: Closed, now: float) -> None:
        self.tell(handle, closed, now)
        self._display.forget(handle)
        del self._viewers[handle]

    def refresh(self, now: float) -> None:
        self._collect(now)
        snapshot = self._snapshot()
        self._tell_who_has_left(snapshot, now)
        self._tell_who_hosts(snapshot, now)
        self._effects += self._display.refresh(snapshot, now)

    def _tell(self, snapshot: TableSnapshot, handle: str, event: Event, now: float) -> None:
        game = game_view(snapshot.live_game, self._viewers[handle], now)
        self._effects.append(self._display.tell(snapshot, handle, event, game))

    def _tell_who_has_left(self, snapshot: TableSnapshot, now: float) -> None:
        live_game = snapshot.live_game
        if live_game is None or live_game.result:
            return
        for seat in sorted(set(snapshot.departed) - self._departed):
            self._departed.add(seat)
            if live_game.has_left(seat):
                continue  # Their whole laptop said farewell, and the game has told of that.
            for handle in self._viewers:
                self._tell(snapshot, handle, Left(seat), now)

    def _tell_who_hosts(self, snapshot: TableSnapshot, now: float) -> None:
        lobby = snapshot.lobby
        host = snapshot.evening.host
        if lobby is None or lobby.host is None or host == self._host:
            return
        if self._host:  # A table's first host is no change.
            for handle, viewer in self._viewers.items():
                event = HostChanged(lobby.players[lobby.host].name, mine=viewer.id == host)
                self._tell(snapshot, handle, event, now)
        self._host = host

    def _collect(self, now: float) -> None:
        """Turns all that the game, the lobby and the remarks have to hand over into effects."""
        peers = self._peers
        told: list[Told] = []
        if peers.live_game:
            entries, told = peers.live_game.take()
            self._effects += entries
        frames: list[bytes] = []
        lobby_news: list[LobbyNews] = []
        if peers.lobby:
            frames, lobby_news = peers.lobby.take()
        remarks, heard = peers.remarks.take()
        self._effects += peers.send(frames, remarks)
        if not (told or lobby_news or heard):
            return
        snapshot = self._snapshot()
        for game, event, past in told:
            self._effects += self._display.pass_on(snapshot, game, event, past)
        for handle, viewer in self._viewers.items():
            for event, person in lobby_news:
                if person is None or (person == viewer.id and snapshot.holds_the_controls(viewer)):
                    self._tell(snapshot, handle, event, now)
            for event, speaker in heard:
                if isinstance(event, Said) and viewer.person and speaker == viewer.id:
                    event = replace(event, mine=True)
                self._tell(snapshot, handle, event, now)

    def _snapshot(self) -> TableSnapshot:
        peers = self._peers
        return TableSnapshot(
            laptop=self._laptop,
            viewers=self._viewers,
            attendees={
                **peers.remarks.who_is_here.people,
                self._laptop: self._viewers.here().people,
            },
            evening=self.evening,
            board=peers.board,
            lobby=peers.lobby.view(peers.own_address, peers.presence) if peers.lobby else None,
            live_game=peers.live_game,
            evening_at_the_deal=self._evening_at_the_deal,
            poll=self._poll,
            practice=self._practice,
            seems_gone_on=self.seems_gone_on,
            was_left_out=self._left_out_of is not None and not (peers.lobby and peers.live_game),
        )
