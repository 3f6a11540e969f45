"""Who sits where, who waits at the door, and who was refused."""

from collections.abc import Callable, Collection
from dataclasses import replace
from itertools import count

from p2pdoubt.api.characters import BOT_NAMES
from p2pdoubt.api.views import Knock
from p2pdoubt.protocol.wire import notices
from p2pdoubt.protocol.wire.notices import Join
from p2pdoubt.protocol.wire.roster import Chair, Roster
from p2pdoubt.rules.cards import IllegalMove
from p2pdoubt.rules.house import MAX_SEATS, checked_level
from p2pdoubt.rules.names import folded

_KNOCK_LASTS_S = 6.0
_MOST_AT_THE_DOOR = 16

NewBot = Callable[[str, str], Chair]  # from a name and a level


class Seating:
    def __init__(
        self, plan: Roster, me: Join, new_bot: NewBot, most: int | None, banned: Collection[bytes]
    ) -> None:
        """People in `plan` keep their place and tally if they ask again. Its bots move here.

        All this may come from another host's board, so it is made to fit on one of mine.
        """
        self.refusals: dict[bytes, str] = {}
        for key in banned:
            self._refuse(key, notices.UNSEATED)
        self.seated: dict[bytes, Join] = {}
        # Their chair or their name is taken, perhaps by a laptop that has died.
        self.waiting: dict[bytes, Join] = {}
        self._private = plan.private
        self._most = most or MAX_SEATS
        self._me = me.key
        self._new_bot = new_bot
        self._chairs = [
            replace(new_bot(c.name, c.level), wins=c.wins) if c.level else c for c in plan.chairs
        ]
        for bot in self.taken[self._most - 1 :]:
            self._chairs.remove(bot)
        self._welcome = {me.key, *plan.laptops}
        self._unseated_names: set[str] = set()
        self._knocks: dict[int, tuple[Join, float]] = {}
        self._tickets = count(1)
        self._seat(me)

    @property
    def taken(self) -> list[Chair]:
        return [chair for chair in self._chairs if chair.level or chair.key in self.seated]

    @property
    def knocks(self) -> tuple[Knock, ...]:
        return tuple(Knock(n, join.name or "Player") for n, (join, _) in self._knocks.items())

    def on_join(self, join: Join, now: float) -> None:
        ticket = next((n for n, (j, _) in self._knocks.items() if j.key == join.key), None)
        if self.refusals.get(join.key, notices.FULL) != notices.FULL:
            return
        # Keys are new with each start of the program, so only the name shows who is back.
        must_ask = self._private or folded(join.name) in self._unseated_names
        if join.wish == notices.GONE:
            self.drop([join.key])
            self._knocks.pop(ticket or 0, None)
        elif join.key in self._welcome or join.key in self.seated or not must_ask:
            self._let_in(join)
        elif ticket or len(self._knocks) < _MOST_AT_THE_DOOR:
            self._knocks[ticket or next(self._tickets)] = join, now + _KNOCK_LASTS_S

    def tick(self, now: float) -> None:
        self._knocks = {n: knock for n, knock in self._knocks.items() if now < knock[1]}

    def drop(self, keys: Collection[bytes]) -> None:
        """Their chairs are remembered, should they come back."""
        for key in keys:
            self.seated.pop(key, None)
            self.waiting.pop(key, None)

    def seat_the_waiting(self) -> None:
        """After taking attendance, when every chair that is still taken is known to be alive."""
        waiting, self.waiting = self.waiting, {}
        for join in waiting.values():
            self._seat(join)

    def add_bot(self, level: str) -> None:
        self._check_room()
        used = {folded(chair.name) for chair in self.taken}
        name = next((name for name in BOT_NAMES if folded(name) not in used), "Bot")
        self._chairs.append(self._new_bot(name, checked_level(level)))

    def unseat(self, seat: int) -> None:
        chair = self._chair(seat)
        if chair.key == self._me:
            raise IllegalMove("The host cannot be removed: leave to close the table.")
        self._chairs.remove(chair)
        if self.seated.pop(chair.key, None):
            self._unseated_names.add(folded(chair.name))
            self._refuse(chair.key, notices.UNSEATED)

    def move(self, seat: int, to: int) -> None:
        chair, taken = self._chair(seat), self.taken
        absent = [other for other in self._chairs if other not in taken]
        taken.remove(chair)
        taken.insert(min(max(to, 0), len(taken)), chair)
        self._chairs = taken + absent

    def admit(self, ticket: int, welcome: bool) -> None:
        if ticket not in self._knocks:
            raise IllegalMove("That player is no longer waiting.")
        if welcome and not self._has_name(self._knocks[ticket][0]):
            self._check_room()
        join, _ = self._knocks.pop(ticket)
        if welcome:
            self._welcome.add(join.key)
            self._unseated_names.discard(folded(join.name))
            self._let_in(join)
        else:
            self._refuse(join.key, notices.DECLINED)

    def _chair(self, seat: int) -> Chair:
        if not 0 <= seat < len(self.taken):
            raise IllegalMove("There is no such seat.")
        return self.taken[seat]

    def _is_full(self) -> bool:
        return len(self.taken) >= self._most

    def _check_room(self) -> None:
        if self._is_full():
            raise IllegalMove("The table is full.")

    def _has_name(self, join: Join) -> bool:
        return any(folded(other.name) == folded(join.name) for other in self.seated.values())

    def _let_in(self, join: Join) -> None:
        is_contested = self._is_full() or self._has_name(join)
        if join.key in self.seated or not is_contested or len(self.waiting) >= _MOST_AT_THE_DOOR:
            self._seat(join)
        else:
            self.waiting[join.key] = join

    def _seat(self, join: Join) -> None:
        self.waiting.pop(join.key, None)
        if join.key not in self.seated and self._is_full():
            self._refuse(join.key, notices.FULL)
            return
        taken = self.taken
        own = [chair for chair in self._chairs if chair.key == join.key]
        own += (c for c in self._chairs if c not in taken and folded(c.name) == folded(join.name))
        chair = Chair(join.name, join.key, join.nonce, join.key, wins=own[0].wins if own else 0)
        if own:
            self._chairs[self._chairs.index(own[0])] = chair
        else:
            # Forget passers-by, so that strangers cannot make the list grow.
            self._chairs = [c for c in self._chairs if c.key in self._welcome or c in taken]
            self._chairs.append(chair)
        self.seated[join.key] = join
        self.refusals.pop(join.key, None)

    def _refuse(self, key: bytes, reason: str) -> None:
        self.refusals[key] = reason
        if len(self.refusals) > notices.MAX_REFUSALS:
            # A full table is the refusal least worth remembering.
            del self.refusals[min(self.refusals, key=lambda k: self.refusals[k] != notices.FULL)]
