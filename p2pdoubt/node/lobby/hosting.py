"""The host's side of a lobby: the rules, and when to deal. After that the host is nobody."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace

from p2pdoubt.api.commands import (
    AddBot,
    Admit,
    Deal,
    Editing,
    HostCommand,
    MoveSeat,
    SetRules,
    Unseat,
)
from p2pdoubt.api.events import Event, Refused
from p2pdoubt.node.lobby.attendance import Attendance
from p2pdoubt.node.lobby.seating import NewBot, Seating
from p2pdoubt.protocol.wire import notices
from p2pdoubt.protocol.wire.notices import Join
from p2pdoubt.protocol.wire.roster import Roster
from p2pdoubt.rules.cards import IllegalMove
from p2pdoubt.rules.house import MIN_SEATS, BadRules

REMATCH_COUNTDOWN_S = 10.0

# What each laptop is known to speak. One that is not here knows no feature.
Features = Mapping[bytes, frozenset[str]]


@dataclass(frozen=True)
class Succession:
    """What a lobby starts from, unless it is a newcomer's and must be told."""

    plan: Roster
    heirs: tuple[bytes, ...]
    banned: tuple[bytes, ...] = ()
    seats_wanted: int | None = None
    bots: tuple[str, ...] = ()  # their levels


def problem_with(roster: Roster, features: Features, others: Collection[bytes]) -> str | None:
    """Why the deal cannot start yet. `others` are the seated nodes that may be too old for it."""
    if len(roster.chairs) < MIN_SEATS:
        return f"A game needs {MIN_SEATS} players: wait for a friend, or add a bot."
    try:
        roster.dealt().check_playable()
    except BadRules as error:
        return str(error)
    for key in others:
        name = roster.people[roster.keys.index(key)].name
        if not roster.dealt().features <= features.get(key, frozenset()):
            if key not in features:
                return f"Waiting to hear from {name}."
            return f"{name} has an older p2pdoubt, which needs 3 players: add a bot, or upgrade."
    return None


def is_called_for(ready: Collection[bytes], host: bytes, people: Collection[bytes]) -> bool:
    """Whether the rematch's countdown may run: one eager guest must not deal everyone in."""
    return host in ready or 2 * len(ready) > len(people)


class Hosting:
    def __init__(self, start: Succession, me: Join, new_bot: NewBot) -> None:
        self.seats_wanted = start.seats_wanted
        self.seating = Seating(start.plan, me, new_bot, start.seats_wanted, start.banned)
        self.attendance = Attendance()
        self.first_to: int | None = None
        self.started = False
        self.starts_at: float | None = None
        self._plan = replace(start.plan, for_two=False)
        self._me = me.key
        self._features: Features = {}
        self._editing = False
        self._rules_are_news = False  # changed after someone asked to play again
        self._told_to_deal = False
        self._was_due = False
        for level in start.bots:
            self.seating.add_bot(level)

    @property
    def roster(self) -> Roster:
        chairs = self.seating.taken
        if self.started and self.first_to and max(c.wins for c in chairs) >= self.first_to:
            chairs = [replace(chair, wins=0) for chair in chairs]  # a new match begins
        roster = replace(self._plan, chairs=tuple(chairs))
        return roster.dealt() if self.started else roster

    @property
    def ready(self) -> tuple[bytes, ...]:
        return tuple(key for key, join in self.seating.seated.items() if join.wish == notices.READY)

    @property
    def problem(self) -> str | None:
        return problem_with(self.roster, self._features, self.seating.seated.keys() - {self._me})

    @property
    def is_waiting(self) -> bool:
        """Whether something will happen with time alone."""
        return bool(self.starts_at or self.seating.knocks or self.attendance.is_on or self._was_due)

    def learn(self, features: Features) -> None:
        self._features = features

    def on_join(self, join: Join, now: float) -> None:
        able = self._knows(join.key, self._plan.rules.features(self.seats_wanted))
        # One that is heard only through others may not have said yet what it knows.
        if not self.started and (able or join.wish == notices.GONE):
            self.seating.on_join(join, now)

    def command(self, command: HostCommand) -> None:
        """Raises IllegalMove, and then changes nothing."""
        match command:
            case AddBot(level):
                self.seating.add_bot(level)
            case Unseat(seat):
                self.seating.unseat(seat)
            case MoveSeat(seat, to):
                self.seating.move(seat, to)
            case Admit(ticket, welcome):
                self.seating.admit(ticket, welcome)
            case SetRules(rules) if rules != self._plan.rules:
                if old := self._lacking(rules.features()):
                    raise IllegalMove(f"{old} has an older p2pdoubt: that rule needs an upgrade.")
                self._plan = replace(self._plan, rules=rules)
                self.starts_at, self._rules_are_news = None, bool(self.ready)
            case Editing(editing):
                self._editing = editing
            case Deal():
                if problem := self.problem:
                    raise IllegalMove(problem)
                self._told_to_deal = True

    def tick(self, now: float, lost: Collection[bytes], expected: Collection[bytes]) -> list[Event]:
        """`lost` have been silent too long. `expected` played the last game and are still here."""
        seating = self.seating
        seating.tick(now)
        seating.drop(lost)
        is_due = self._is_deal_due(now, expected)
        if is_due and not self._was_due:
            self.attendance.begin(now)
        self._was_due = is_due
        if not is_due and not seating.waiting:
            self.attendance.end()
            return []
        before = seating.taken
        silent = self.attendance.silent(seating.seated.keys() - {self._me}, now)
        if silent is None:
            return []
        seating.drop(silent)
        seating.seat_the_waiting()
        self.started = is_due and seating.taken == before
        if silent and self._told_to_deal:
            self._told_to_deal = False
            names = " and ".join(chair.name for chair in before if chair.key in silent)
            return [Refused(f"No answer from {names}, so nothing was dealt: wait, or deal again.")]
        return []

    def _is_deal_due(self, now: float, expected: Collection[bytes]) -> bool:
        ready, problem = set(self.ready), self.problem
        self._told_to_deal &= not problem
        everyone = {*self.seating.seated, *expected}.difference(self.seating.refusals)
        if problem or not is_called_for(ready, self._me, everyone) or self._editing:
            self.starts_at = None
        elif self.starts_at is None:
            self.starts_at = now + REMATCH_COUNTDOWN_S
        if self.starts_at is None:
            is_full = len(self.seating.taken) == self.seats_wanted
            return self._told_to_deal or (is_full and not problem)
        all_ready = everyone <= ready and not self._rules_are_news
        return self._told_to_deal or all_ready or now >= self.starts_at

    def _knows(self, key: bytes, features: frozenset[str]) -> bool:
        return key == self._me or features <= self._features.get(key, frozenset())

    def _lacking(self, features: frozenset[str]) -> str | None:
        """The name of someone seated who does not know them all."""
        old = (join for key, join in self.seating.seated.items() if not self._knows(key, features))
        return next((join.name or "Player" for join in old), None)
