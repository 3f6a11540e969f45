"""The host's side of a lobby: who sits where, and when to deal. After that the host is nobody."""

from collections.abc import Callable, Collection
from dataclasses import replace
from itertools import count

from p2pdoubt.api.commands import AddBot, Admit, Deal, HostCommand, MoveSeat, SetRules, Unseat
from p2pdoubt.api.views import Knock
from p2pdoubt.rules.cards import IllegalMove
from p2pdoubt.rules.house import LEVELS, MAX_SEATS, MIN_SEATS, BadRules
from p2pdoubt.rules.names import folded
from p2pdoubt.wire import notices
from p2pdoubt.wire.notices import Join
from p2pdoubt.wire.roster import Chair, Roster

REMATCH_COUNTDOWN_S = 10.0
_KNOCK_LASTS_S = 6.0
_MOST_KNOCKS = 16
_BOT_NAMES = ("Bolt", "Cog", "Dynamo", "Fuse", "Gizmo", "Pixel", "Rivet", "Sprocket", "Widget")


def problem_with(roster: Roster) -> str | None:
    """Why the deal cannot start yet."""
    missing = MIN_SEATS - len(roster.chairs)
    if missing > 0:
        return f"A game needs {MIN_SEATS} players: wait for {missing} more, or add a bot."
    try:
        roster.check_playable()
    except BadRules as error:
        return str(error)
    return None


class Hosting:
    def __init__(
        self,
        plan: Roster,
        me: Join,
        new_bot: Callable[[str, str], Chair],
        seats_wanted: int | None,
        banned: Collection[bytes],
    ) -> None:
        """People in `plan` keep their place and tally if they ask again. Its bots move here."""
        self.seats_wanted = seats_wanted
        self.refusals = dict.fromkeys(banned, notices.UNSEATED)
        self.started = False
        self.starts_at: float | None = None
        self._plan = plan
        self._me = me.key
        self._new_bot = new_bot
        self._chairs = [
            replace(new_bot(c.name, c.level), wins=c.wins) if c.level else c for c in plan.chairs
        ]
        self._welcome = {me.key, *plan.laptops}
        self._seated: dict[bytes, Join] = {}
        self._knocks: dict[int, tuple[Join, float]] = {}
        self._tickets = count(1)
        self._seat(me)

    @property
    def roster(self) -> Roster:
        return replace(self._plan, chairs=tuple(self._taken()))

    @property
    def ready(self) -> tuple[bytes, ...]:
        return tuple(key for key, join in self._seated.items() if join.wish == notices.READY)

    @property
    def knocks(self) -> tuple[Knock, ...]:
        return tuple(Knock(n, join.name or "Player") for n, (join, _) in self._knocks.items())

    def on_join(self, join: Join, now: float) -> None:
        ticket = next((n for n, (j, _) in self._knocks.items() if j.key == join.key), None)
        if self.started or self.refusals.get(join.key, notices.FULL) != notices.FULL:
            return
        if join.wish == notices.GONE:
            self._seated.pop(join.key, None)
            self._knocks.pop(ticket or 0, None)
        elif join.key in self._welcome or not self._plan.private:
            self._seat(join)
        elif ticket or len(self._knocks) < _MOST_KNOCKS:
            self._knocks[ticket or next(self._tickets)] = join, now + _KNOCK_LASTS_S

    def command(self, command: HostCommand) -> None:
        """Raises IllegalMove, and then changes nothing."""
        taken = self._taken()
        if isinstance(command, Unseat | MoveSeat) and not 0 <= command.seat < len(taken):
            raise IllegalMove("There is no such seat.")
        match command:
            case AddBot(level):
                self._add_bot(level)
            case Unseat(seat) if taken[seat].key == self._me:
                raise IllegalMove("The host cannot be removed: leave to close the table.")
            case Unseat(seat):
                self._chairs.remove(taken[seat])
                if self._seated.pop(taken[seat].key, None):
                    self._refuse(taken[seat].key, notices.UNSEATED)
            case MoveSeat(seat, to):
                absent = [chair for chair in self._chairs if chair not in taken]
                taken.insert(max(to, 0), taken.pop(seat))
                self._chairs = taken + absent
            case SetRules(rules):
                self._plan = replace(self._plan, rules=rules)
            case Admit(ticket, welcome):
                self._admit(ticket, welcome)
            case Deal():
                if problem := problem_with(self.roster):
                    raise IllegalMove(problem)
                self.started = True

    def tick(self, now: float, lost: Collection[bytes], expected: Collection[bytes]) -> None:
        """`lost` have been silent too long. `expected` played the last game and are still here."""
        if self.started:
            return
        self._seated = {key: join for key, join in self._seated.items() if key not in lost}
        self._knocks = {n: knock for n, knock in self._knocks.items() if now < knock[1]}
        ready = set(self.ready)
        if problem_with(self.roster) or not ready:
            self.starts_at = None
        elif self.starts_at is None:
            self.starts_at = now + REMATCH_COUNTDOWN_S
        if self.starts_at is not None:
            everyone = {*self._seated, *expected}.difference(self.refusals)
            self.started = everyone <= ready or now >= self.starts_at
        elif len(self._taken()) == self.seats_wanted:
            self.started = not problem_with(self.roster)

    def _taken(self) -> list[Chair]:
        return [chair for chair in self._chairs if chair.level or chair.key in self._seated]

    def _is_full(self) -> bool:
        return len(self._taken()) >= (self.seats_wanted or MAX_SEATS)

    def _seat(self, join: Join) -> None:
        if join.key not in self._seated and self._is_full():
            self._refuse(join.key, notices.FULL)
            return
        old = next((chair for chair in self._chairs if chair.key == join.key), None)
        chair = Chair(join.name, join.key, join.nonce, join.key, wins=old.wins if old else 0)
        if old:
            self._chairs[self._chairs.index(old)] = chair
        else:
            # Forget passers-by, so that strangers cannot make the list grow.
            known = (c for c in self._chairs if c.key in self._welcome or c in self._taken())
            self._chairs = [*known, chair]
        self._seated[join.key] = join
        self.refusals.pop(join.key, None)

    def _add_bot(self, level: str) -> None:
        if level not in LEVELS:
            raise IllegalMove(f"A bot's level is one of {', '.join(LEVELS)}.")
        if self._is_full():
            raise IllegalMove("The table is full.")
        used = {folded(chair.name) for chair in self._taken()}
        name = next((name for name in _BOT_NAMES if folded(name) not in used), "Bot")
        self._chairs.append(self._new_bot(name, level))

    def _admit(self, ticket: int, welcome: bool) -> None:
        if ticket not in self._knocks:
            raise IllegalMove("That player is no longer waiting.")
        if welcome and self._is_full():
            raise IllegalMove("The table is full.")
        join, _ = self._knocks.pop(ticket)
        if welcome:
            self._welcome.add(join.key)
            self._seat(join)
        else:
            self._refuse(join.key, notices.DECLINED)

    def _refuse(self, key: bytes, reason: str) -> None:
        self.refusals[key] = reason
        if len(self.refusals) > notices.MAX_REFUSALS:
            # A full table is the refusal least worth remembering.
            del self.refusals[min(self.refusals, key=lambda k: self.refusals[k] != notices.FULL)]
