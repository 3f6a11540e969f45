"""Who sits where, who waits at the door, and who was refused."""

from collections.abc import Callable, Collection, Sequence
from itertools import count

from p2pdoubt.api.characters import BOT_NAMES
from p2pdoubt.api.people import Person, bot_id
from p2pdoubt.api.views import Knock
from p2pdoubt.node.lobby.looks import with_distinct_looks
from p2pdoubt.node.lobby.plan import LobbyPlan
from p2pdoubt.protocol.wire import notices
from p2pdoubt.protocol.wire.notices import Applicant, Place
from p2pdoubt.protocol.wire.roster import Chair
from p2pdoubt.rules.cards import IllegalMove
from p2pdoubt.rules.house import MAX_SEATS, checked_level
from p2pdoubt.rules.names import folded

_KNOCK_LASTS_S = 6.0
_MOST_CHAIRS = 2 * MAX_SEATS  # with those that are kept for people out of reach

# This makes a chair on this laptop for a bot of a given level.
BotChair = Callable[[Person, str], Chair]


class Seating:
    """The chairs of one lobby, as the hosting laptop arranges them.

    A chair is *taken* by a bot or by a person who has asked for it. Any other is only kept, for
    someone who played before or is out of reach.
    """

    def __init__(self, plan: LobbyPlan, laptop: bytes, bot_chair: BotChair) -> None:
        """The plan's people keep their places if they ask again. Its bots move to this laptop."""
        self.seated: dict[bytes, Applicant] = {}  # by id
        self.refusals: dict[Place, str] = {}
        # These wait for attendance: the last chair, or their id or name, may be a dead laptop's.
        self.waiting: dict[Place, Applicant] = {}
        self._plan = plan
        self._laptop = laptop
        self._most = plan.seats_wanted or MAX_SEATS
        self._bot_chair = bot_chair
        self._chairs = [
            bot_chair(chair.person, chair.level) if chair.level else chair
            for chair in plan.roster.chairs
        ]
        # Another laptop's board may have left no room for any person.
        for bot in self.taken[self._most - 1 :]:
            self._chairs.remove(bot)
        self._welcome = {(chair.laptop, chair.person.id) for chair in plan.roster.chairs}
        self._unseated: list[Person] = []
        self._knocks: dict[int, tuple[Applicant, float]] = {}  # by ticket, with when each lapses
        self._tickets = count(1)

    @property
    def taken(self) -> list[Chair]:
        return [chair for chair in self._chairs if chair.level or chair.person.id in self.seated]

    @property
    def laptops(self) -> set[bytes]:
        return {applicant.laptop for applicant in self.seated.values()}

    @property
    def knocks(self) -> tuple[Knock, ...]:
        return tuple(Knock(ticket, each.person.name) for ticket, (each, _) in self._knocks.items())

    def has_a_chair(self, person_id: bytes) -> bool:
        """Whether that person has a chair, even one that is only kept for them."""
        return any(chair.person.id == person_id for chair in self._chairs)

    def expected(self, laptops: Collection[bytes]) -> set[bytes]:
        """Those who are seated, and those at these laptops who have yet to ask for their chairs."""
        people = (chair for chair in self._chairs if not chair.level)
        kept = (chair.person.id for chair in people if chair.laptop in laptops)
        return {*self.seated, *kept}

    def on_join(self, laptop: bytes, applicants: Sequence[Applicant], now: float) -> None:
        """Takes a laptop's list of who wants a seat. Anyone not on it has left, or sits out."""
        listed = {applicant.place for applicant in applicants}

        def has_left(place: Place) -> bool:
            return place[0] == laptop and place not in listed

        for chair in list(self._chairs):
            if not chair.level and has_left((chair.laptop, chair.person.id)):
                self._remove(chair)
        self.waiting = {place: each for place, each in self.waiting.items() if not has_left(place)}
        self.refusals = {place: why for place, why in self.refusals.items() if not has_left(place)}
        self._knocks = {
            ticket: (applicant, lapses_at)
            for ticket, (applicant, lapses_at) in self._knocks.items()
            if not has_left(applicant.place)
        }
        for applicant in applicants:
            self._consider(applicant, now)

    def tick(self, now: float) -> None:
        self._knocks = {
            ticket: (applicant, lapses_at)
            for ticket, (applicant, lapses_at) in self._knocks.items()
            if now < lapses_at
        }

    def drop(self, laptops: Collection[bytes]) -> None:
        """Unseats the people of laptops that are out of reach, and keeps their chairs for them."""
        self.seated = {id: each for id, each in self.seated.items() if each.laptop not in laptops}
        self.waiting = {at: each for at, each in self.waiting.items() if each.laptop not in laptops}

    def seat_the_waiting(self) -> None:
        """Seats or refuses those who waited, now that attendance has shown who is really here."""
        waiting = self.waiting
        self.waiting = {}
        for applicant in waiting.values():
            self._seat(applicant)

    def add_bot(self, level: str) -> None:
        self._check_room()
        level = checked_level(level)
        used = {folded(chair.person.name) for chair in self.taken}
        # Anyone may claim any id, so a bot's can be taken too.
        free = [name for name in BOT_NAMES if not self.has_a_chair(bot_id(name))]
        if not free:
            raise IllegalMove("There are no more bots.")
        name = min(free, key=lambda name: folded(name) in used)
        bot = self._with_distinct_looks(Person(bot_id(name), name), is_bot=True)
        self._chairs.append(self._bot_chair(bot, level))

    def unseat(self, seat: int, by: bytes) -> None:
        chair = self._chair(seat)
        if chair.person.id == by:
            raise IllegalMove("The host cannot be removed: leave instead.")
        self._remove(chair)
        if not chair.level:
            self._unseated.append(chair.person)
            self._welcome.discard((chair.laptop, chair.person.id))
            self._refuse((chair.laptop, chair.person.id), notices.UNSEATED)

    def move(self, seat: int, to: int) -> None:
        chair = self._chair(seat)
        taken = self.taken
        kept = [other for other in self._chairs if other not in taken]
        taken.remove(chair)
        taken.insert(min(max(to, 0), len(taken)), chair)
        self._chairs = taken + kept

    def admit(self, ticket: int, welcome: bool) -> None:
        if ticket not in self._knocks:
            raise IllegalMove("That player is no longer waiting.")
        applicant = self._knocks[ticket][0]
        if welcome and not self._has_a_double(applicant):
            self._check_room()
        del self._knocks[ticket]
        if welcome:
            self._welcome.add(applicant.place)
            self._let_in(applicant)
        else:
            self._refuse(applicant.place, notices.DECLINED)

    def _consider(self, applicant: Applicant, now: float) -> None:
        if applicant.laptop in self._plan.banned:
            self._refuse(applicant.place, notices.UNSEATED)
        if self.refusals.get(applicant.place, notices.FULL) != notices.FULL:
            return  # Only a refusal for want of room is thought over again.
        if not self._must_knock(applicant):
            self._let_in(applicant)
            return
        knocks = self._knocks.items()
        tickets = (ticket for ticket, (other, _) in knocks if other.place == applicant.place)
        ticket = next(tickets, None)
        if ticket is None and len(self._knocks) < notices.MAX_KNOCKS:
            ticket = next(self._tickets)
        if ticket is not None:
            self._knocks[ticket] = applicant, now + _KNOCK_LASTS_S

    def _must_knock(self, applicant: Applicant) -> bool:
        is_own_player = applicant.laptop == self._laptop and not applicant.via
        if is_own_player or applicant.place in self._welcome or self._is_seated(applicant):
            return False
        was_unseated = any(_seem_alike(applicant.person, other) for other in self._unseated)
        return self._plan.roster.private or was_unseated

    def _is_seated(self, applicant: Applicant) -> bool:
        seated = self.seated.get(applicant.person.id)
        return seated is not None and seated.laptop == applicant.laptop

    def _has_a_double(self, applicant: Applicant) -> bool:
        return any(_seem_alike(applicant.person, other.person) for other in self.seated.values())

    def _let_in(self, applicant: Applicant) -> None:
        is_contested = self._is_full() or self._has_a_double(applicant)
        has_room_to_wait = len(self.waiting) < notices.MAX_KNOCKS
        if is_contested and has_room_to_wait and not self._is_seated(applicant):
            self.waiting[applicant.place] = applicant
        else:
            self._seat(applicant)

    def _seat(self, applicant: Applicant) -> None:
        self.waiting.pop(applicant.place, None)
        person_id = applicant.person.id
        if not self._is_seated(applicant):
            if any(chair.person.id == person_id for chair in self.taken):
                self._refuse(applicant.place, notices.TWIN)
                return
            if self._is_full():
                self._refuse(applicant.place, notices.FULL)
                return
        person = self._with_distinct_looks(applicant.person, is_bot=False)
        chair = Chair(person, applicant.laptop, applicant.nonce, via=applicant.via)
        ids = [each.person.id for each in self._chairs]
        if person_id in ids:
            self._chairs[ids.index(person_id)] = chair
        else:
            self._chairs.append(chair)
        self.seated[person_id] = applicant
        self.refusals.pop(applicant.place, None)
        if len(self._chairs) > _MOST_CHAIRS:
            self._chairs.remove(next(each for each in self._chairs if each not in self.taken))

    def _with_distinct_looks(self, wanted: Person, is_bot: bool) -> Person:
        here = [chair.person for chair in self.taken if chair.person.id != wanted.id]
        own = [chair.person for chair in self._chairs if chair.person.id == wanted.id]
        return with_distinct_looks(wanted, here, [*own, *self._plan.evening.people], is_bot=is_bot)

    def _remove(self, chair: Chair) -> None:
        self._chairs.remove(chair)
        self.seated.pop(chair.person.id, None)

    def _chair(self, seat: int) -> Chair:
        if not 0 <= seat < len(self.taken):
            raise IllegalMove("There is no such seat.")
        return self.taken[seat]

    def _is_full(self) -> bool:
        return len(self.taken) >= self._most

    def _check_room(self) -> None:
        if self._is_full():
            raise IllegalMove("The table is full.")

    def _refuse(self, place: Place, reason: str) -> None:
        self.refusals[place] = reason
        if len(self.refusals) > notices.MAX_REFUSALS:
            # A full table is the refusal least worth remembering.
            del self.refusals[min(self.refusals, key=lambda at: self.refusals[at] != notices.FULL)]


def _seem_alike(one: Person, other: Person) -> bool:
    return one.id == other.id or folded(one.name) == folded(other.name)
