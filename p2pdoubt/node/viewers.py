"""Everyone at this laptop who has a screen: its own player, its phones, and its big screens."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Self

from p2pdoubt.api.commands import ChangeLook, Rename
from p2pdoubt.api.people import COLOURS, FACES, Person
from p2pdoubt.node.game.live_game import LiveGame
from p2pdoubt.node.game.seats import LocalPeople
from p2pdoubt.node.removal.policy import VotingMode
from p2pdoubt.node.role import Role
from p2pdoubt.protocol.wire import codec, notices
from p2pdoubt.protocol.wire.people import person_fields, read_person
from p2pdoubt.protocol.wire.remarks import Attendee, Here
from p2pdoubt.rules.cards import IllegalMove
from p2pdoubt.rules.names import clean_name, why_no_name

OWN_PLAYER = "me"  # the handle of whoever sits at the laptop itself


@dataclass
class Viewer:
    """One screen at this laptop, and whoever is at it."""

    person: Person | None  # as they asked to be seated, or None for a big screen
    role: Role
    label: bytes = b""  # stored with them, so that a phone's page finds them again after a crash
    sits_out: int = 0  # the number of the game that they sit out
    is_ready: bool = False  # for the rematch
    is_leaving: bool = False

    @property
    def id(self) -> bytes:
        return self.person.id if self.person else b""

    @property
    def state(self) -> str:
        if self.role.acts_alone:
            return notices.SCRIPTED
        return notices.ASLEEP if self.role.asleep else notices.AWAKE

    def wants_a_seat_in(self, number: int) -> bool:
        return self.role.asks_for_seats and self.sits_out != number and not self.is_leaving

    def seat_in(self, live_game: LiveGame | None) -> int | None:
        if live_game is None or self.person is None:
            return None
        ids = live_game.roster.ids
        return next((seat for seat in live_game.seats if ids[seat] == self.id), None)

    def change(self, command: Rename | ChangeLook) -> None:
        """Takes a new name, face or colour, and raises IllegalMove for one that is not allowed."""
        if self.person is None:
            raise IllegalMove("The big screen has no name or face.")
        if isinstance(command, Rename):
            if why_not := why_no_name(command.name):
                raise IllegalMove(why_not)
            self.person = replace(self.person, name=clean_name(command.name))
        elif command.face not in ("", *FACES) or command.colour not in ("", *COLOURS):
            raise IllegalMove("There is no such face or colour.")
        else:
            face = command.face or self.person.face
            colour = command.colour or self.person.colour
            self.person = replace(self.person, face=face, colour=colour)


class Viewers(dict[str, Viewer]):
    """This laptop's viewers, each by a handle that means nothing to any other laptop."""

    def people(self) -> Iterator[tuple[str, Viewer, Person]]:
        return ((handle, each, each.person) for handle, each in self.items() if each.person)

    @property
    def has_people(self) -> bool:
        return any(viewer.person for viewer in self.values())

    @property
    def acts_alone(self) -> bool:
        """Whether only bots and programs are here."""
        return self.has_people and all(each.role.acts_alone for _, each, _ in self.people())

    @property
    def have_something_to_resume(self) -> bool:
        return any(each.role.wants_seat for _, each, _ in self.people())

    def voters(self, live_game: LiveGame | None) -> list[str]:
        """The handles of those who speak for this laptop in a vote.

        They are its players who are awake, or if there are none, its other people who are.
        """
        awake = [(handle, each) for handle, each, _ in self.people() if each.role.can_be_asked]
        seated = [handle for handle, each in awake if each.seat_in(live_game) is not None]
        return seated or [handle for handle, _ in awake]

    def voting_mode(self, live_game: LiveGame | None) -> VotingMode:
        limits = (viewer.role.drop_after for viewer in self.values())
        drop_after = next((limit for limit in limits if limit is not None), None)
        return VotingMode(bool(self.voters(live_game)), self.acts_alone, drop_after)

    def local_people(self, live_game: LiveGame, *, practice: bool, show_hands: bool) -> LocalPeople:
        places = [(viewer.seat_in(live_game), viewer.role) for viewer in self.values()]
        roles = {seat: role for seat, role in places if seat is not None}
        chairs = live_game.roster.chairs
        departed = [
            seat for seat in live_game.seats if seat not in roles and not chairs[seat].level
        ]
        has_watchers = len(roles) < len(places)
        return LocalPeople(
            roles, departed, self.voting_mode(live_game), has_watchers, practice, show_hands
        )

    def here(self) -> Here:
        """Who is at this laptop, as the other laptops are told."""

        def attendee(role: Role, person: Person) -> Attendee:
            asleep = role.asleep or role.is_absent
            return Attendee(person.id, person.name, role.asks_for_seats, asleep, role.stand_in)

        return Here(tuple(attendee(each.role, person) for _, each, person in self.people()))

    def pack(self) -> bytes:
        """The people, as the journal keeps them."""
        rows = []
        for handle, viewer, person in self.people():
            role = viewer.role
            flags = [role.wants_seat, role.stand_in, role.is_absent]
            about = [handle, person_fields(person), role.carried_by, viewer.label, viewer.sits_out]
            rows.append(about + flags)
        return codec.pack(rows)

    @classmethod
    def unpack(cls, packed: bytes, own_role: Role) -> Self:
        """Reads the people back from a journal, and raises Malformed if it cannot.

        `own_role` is what this run asks for the laptop's own player.
        """
        viewers = cls()
        for row in codec.items(codec.unpack(packed)):
            handle, person, carried_by, label, sits_out, *flags = codec.fields(row, 8)
            wants_seat, stand_in, is_absent = map(codec.flag, flags)
            phone = Role(may_watch=True, carried_by=codec.text(carried_by), asleep=True)
            role = own_role if handle == OWN_PLAYER else phone
            role = replace(role, wants_seat=wants_seat, is_absent=is_absent and not role.acts_alone)
            if stand_in and not role.acts_alone:
                role = role.with_a_stand_in()
            viewer = Viewer(read_person(person), role, codec.blob(label), codec.number(sits_out))
            viewers[codec.text(handle)] = viewer
        return viewers
