"""Gives each viewer the table as they may see it: with each event, and after any other change."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from p2pdoubt.api.evening import Evening
from p2pdoubt.api.events import Event, Update
from p2pdoubt.api.people import Person
from p2pdoubt.api.views import GameView, LobbyView, Onlooker, Player, TableView
from p2pdoubt.node.effects import Notify
from p2pdoubt.node.game.live_game import LiveGame
from p2pdoubt.node.lobby.host_controls import holds_the_controls
from p2pdoubt.node.removal.poll import Poll
from p2pdoubt.node.viewers import Viewer, Viewers
from p2pdoubt.protocol.wire.notices import Board, Place
from p2pdoubt.protocol.wire.remarks import Attendee
from p2pdoubt.protocol.wire.roster import Roster


@dataclass
class TableSnapshot:
    """The table at one moment, from which each viewer's own view is made."""

    laptop: bytes
    viewers: Viewers
    attendees: Mapping[bytes, Sequence[Attendee]]  # by laptop
    evening: Evening
    board: Board | None  # the latest
    lobby: LobbyView | None
    live_game: LiveGame | None
    evening_at_the_deal: Evening
    poll: Poll
    practice: bool
    seems_gone_on: bool
    was_left_out: bool

    @cached_property
    def departed(self) -> tuple[int, ...]:
        """The players whose laptops have said who is at them, and did not name them."""
        if self.live_game is None:
            return ()
        return tuple(
            seat
            for seat, chair in enumerate(self.live_game.roster.chairs)
            if not chair.level
            and chair.laptop in self.attendees
            and not self._attendee(chair.laptop, chair.person.id)
        )

    def view_for(self, handle: str, game: GameView | None) -> TableView:
        viewer = self.viewers[handle]
        role = viewer.role
        is_host = self.holds_the_controls(viewer)
        own_place = self.laptop, viewer.id
        return TableView(
            lobby=self._lobby_for(viewer, is_host),
            game=self._game_for(handle, game) if game else None,
            bot_plays=role.bot_level is not None,
            onlookers=tuple(each for place, each in self._onlookers.items() if place != own_place),
            in_next_game=role.asks_for_seats and game is not None and game.me is None,
            extra_doubt_s=role.extra_doubt_s,
            practice=self.practice,
            person=self.person_of(viewer),
            opens_cards=role.opens_cards,
            is_host=is_host,
            evening=self.evening,
            stand_in=role.stand_in,
            is_absent=role.is_absent,
            seems_gone_on=self.seems_gone_on,
            was_left_out=self.was_left_out,
        )

    def holds_the_controls(self, viewer: Viewer) -> bool:
        may_hold = viewer.person is not None or viewer.role.runs_the_party
        return bool(
            may_hold and self.board and holds_the_controls(self.board, self.laptop, viewer.id)
        )

    def person_of(self, viewer: Viewer) -> Person | None:
        """The viewer's name and looks: as the host has given them, or else as they asked."""
        seat = self._seat_on_the_board(viewer)
        if self.board and seat is not None:
            return self.board.roster.chairs[seat].person
        known = self.evening.person(viewer.id)
        is_current = known and viewer.person and known.name == viewer.person.name
        return known if is_current else viewer.person

    def _seat_on_the_board(self, viewer: Viewer) -> int | None:
        return self.board.roster.seat_of(self.laptop, viewer.id) if self.board else None

    def _lobby_for(self, viewer: Viewer, is_host: bool) -> LobbyView | None:
        if self.lobby is None:
            return None
        return replace(
            self.lobby,
            players=self._lobby_players,
            me=self._seat_on_the_board(viewer),
            hosting=is_host,
            knocks=self.lobby.knocks if is_host else (),
        )

    def _game_for(self, handle: str, game: GameView) -> GameView:
        has_seats = bool(self.live_game and self.live_game.seats)
        is_asked = has_seats and handle in self._voters
        return replace(
            game,
            players=self._game_players,
            left=tuple(sorted({*game.left, *self.departed})),
            vote=self.poll.as_seen_by(handle, game.vote, is_asked=is_asked),
            may_vote=is_asked or (has_seats and self.viewers[handle].role.runs_the_party),
        )

    @cached_property
    def _voters(self) -> list[str]:
        return self.viewers.voters(self.live_game)

    @cached_property
    def _lobby_players(self) -> tuple[Player, ...]:
        if self.lobby is None or self.board is None:
            return ()
        return self._as_they_are(self.lobby.players, self.board.roster, self.evening)

    @cached_property
    def _game_players(self) -> tuple[Player, ...]:
        if self.live_game is None:
            return ()
        roster = self.live_game.roster
        return self._as_they_are(roster.people, roster, self.evening_at_the_deal)

    def _as_they_are(
        self, players: Sequence[Player], roster: Roster, evening: Evening
    ) -> tuple[Player, ...]:
        """The players, with their wins and with what their laptops last said of them."""

        def updated(player: Player, laptop: bytes, person_id: bytes) -> Player:
            player = replace(player, wins=evening.score[person_id])
            if attendee := self._attendee(laptop, person_id):
                return replace(player, asleep=attendee.asleep, stand_in=attendee.stand_in)
            return player

        return tuple(map(updated, players, roster.laptop_of, roster.ids))

    def _attendee(self, laptop: bytes, person_id: bytes) -> Attendee | None:
        return next((each for each in self.attendees.get(laptop, ()) if each.id == person_id), None)

    @cached_property
    def _onlookers(self) -> dict[Place, Onlooker]:
        roster = self.board.roster if self.board else None
        seated = set(zip(roster.laptop_of, roster.ids, strict=True)) if roster else set()
        return {
            (laptop, each.id): Onlooker(each.name, each.waiting, each.asleep)
            for laptop, people in self.attendees.items()
            for each in people
            if (laptop, each.id) not in seated
        }


class Display:
    """It remembers what each viewer was last shown, so that an unchanged view is not repeated."""

    def __init__(self) -> None:
        self._shown: dict[str, TableView | None] = {}

    def tell(
        self,
        snapshot: TableSnapshot,
        handle: str,
        event: Event | None,
        game: GameView | None,
        past: bool = False,
    ) -> Notify:
        return self._notice(snapshot, handle, Update(snapshot.view_for(handle, game), event, past))

    def pass_on(
        self, snapshot: TableSnapshot, game: GameView, event: Event | None, past: bool
    ) -> Iterator[Notify]:
        """An event of the game goes to whoever has that view's seat."""
        if game.me is not None and (level := game.players[game.me].level):
            yield Notify(Update(TableView(game=game), event, past), None, level)
            return
        for handle, viewer in snapshot.viewers.items():
            if viewer.seat_in(snapshot.live_game) == game.me:
                yield self.tell(snapshot, handle, event, game, past)

    def refresh(self, snapshot: TableSnapshot, now: float) -> Iterator[Notify]:
        for handle, viewer in snapshot.viewers.items():
            view = snapshot.view_for(handle, game_view(snapshot.live_game, viewer, now))
            if view != self._shown.get(handle, TableView()):
                yield self._notice(snapshot, handle, Update(view))

    def forget(self, handle: str) -> None:
        self._shown.pop(handle, None)

    def _notice(self, snapshot: TableSnapshot, handle: str, update: Update) -> Notify:
        # After old history, one live view must follow even if nothing changes.
        self._shown[handle] = None if update.past else update.view
        return Notify(update, handle, snapshot.viewers[handle].role.bot_level)


def game_view(live_game: LiveGame | None, viewer: Viewer, now: float) -> GameView | None:
    return live_game.view(viewer.seat_in(live_game), now) if live_game else None
