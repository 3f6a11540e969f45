"""The hosting laptop's side of a lobby: the evening, the rules, and when to deal."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from p2pdoubt.api.commands import (
    AddBot,
    Admit,
    Deal,
    Editing,
    HostCommand,
    MoveSeat,
    SetEveningSettings,
    SetRules,
    Unseat,
)
from p2pdoubt.node.lobby.attendance import Attendance
from p2pdoubt.node.lobby.host_controls import HostControls
from p2pdoubt.node.lobby.plan import LobbyPlan
from p2pdoubt.node.lobby.seating import BotChair, Seating
from p2pdoubt.protocol.wire import notices
from p2pdoubt.protocol.wire.notices import Board, Complaint, Join
from p2pdoubt.protocol.wire.roster import Roster
from p2pdoubt.rules.cards import IllegalMove
from p2pdoubt.rules.house import MIN_SEATS, BadRules
from p2pdoubt.rules.length import quickened

REMATCH_COUNTDOWN_S = 10.0


@dataclass(frozen=True)
class Reach:
    """Which laptops the hosting one can hear."""

    heirs: Collection[bytes]  # those that are in reach
    lost: Collection[bytes]  # any that have been silent too long
    has_majority: bool  # so no other part of the table can be dealing by itself


def problem_with(roster: Roster) -> str | None:
    """Why the deal cannot start yet, or None if it can."""
    if len(roster.chairs) < MIN_SEATS:
        return f"A game needs {MIN_SEATS} players: wait for a friend, or add a bot."
    if all(chair.level for chair in roster.chairs):
        return "A game needs a person: wait for a friend."
    try:
        roster.check_playable()
    except BadRules as error:
        return str(error)
    return None


class Hosting:
    """The table as the hosting laptop decides it, from which each board is made."""

    def __init__(self, plan: LobbyPlan, mine: Join, bot_chair: BotChair, now: float) -> None:
        self.seats_wanted = plan.seats_wanted
        self.seating = Seating(plan, mine.key, bot_chair)
        self.attendance = Attendance()
        self.evening = plan.evening
        self.started = False
        self.starts_at: float | None = None
        self.held_by = ""
        self.complaint: Complaint | None = None
        self._roster = plan.roster
        self._laptop = mine.key
        self._controls = HostControls(mine.key)
        self._editing = False
        self._rules_are_news = False  # changed after someone asked to play again
        self._dealer: bytes | None = None  # who has said to deal
        self._was_due = False
        self.seating.on_join(mine.key, mine.applicants, now)
        for level in plan.bots:
            self.seating.add_bot(level)

    @property
    def roster(self) -> Roster:
        chairs = tuple(self.seating.taken)
        rules = self._roster.rules
        if self.evening.settings.quick:
            rules = quickened(rules, self.seats_wanted or len(chairs))
        return replace(self._roster, chairs=chairs, rules=rules)

    @property
    def ready(self) -> tuple[bytes, ...]:
        return tuple(person for person, each in self.seating.seated.items() if each.is_ready)

    @property
    def is_waiting(self) -> bool:
        """Whether something will happen with time alone."""
        is_counting = self.starts_at or self.attendance.is_on or self._controls.is_waiting
        return bool(is_counting or self.seating.knocks or self._was_due)

    def board(self, status: str, heirs: tuple[bytes, ...]) -> Board:
        """The table as it stands, yet to be given its count, its countdown and its signature."""
        return Board(
            self._laptop,
            0,
            self.roster.pack(),
            status,
            heirs,
            self.evening,
            dict(self.seating.refusals),
            self.ready,
            self.seats_wanted,
            held_by=self.held_by,
            knocks=self.seating.knocks,
            complaint=self.complaint,
        )

    def on_join(self, join: Join, now: float) -> None:
        if not self.started:
            self.seating.on_join(join.key, join.applicants, now)

    def complain(self, person: bytes, text: str) -> None:
        number = self.complaint.number + 1 if self.complaint else 1
        self.complaint = notices.complaint_of(number, person, text)

    def obey(self, command: HostCommand, person: bytes) -> None:
        """Does what the holder of the controls asks, or raises IllegalMove and changes nothing."""
        if self.started:
            raise IllegalMove("The game has already started.")
        match command:
            case AddBot(level):
                self.seating.add_bot(level)
            case Unseat(seat):
                self.seating.unseat(seat, by=person)
            case MoveSeat(seat, to):
                self.seating.move(seat, to)
            case Admit(ticket, welcome):
                self.seating.admit(ticket, welcome)
            case SetRules(rules) if rules != self._roster.rules:
                self._roster = replace(self._roster, rules=rules)
                self._rules_are_news = bool(self.ready)
                self.starts_at = None
            case SetEveningSettings(settings):
                self.evening = replace(self.evening, settings=settings)
            case Editing(editing):
                self._editing = editing
            case Deal():
                if problem := problem_with(self.roster):
                    raise IllegalMove(problem)
                self._dealer = person

    def tick(self, reach: Reach, now: float) -> None:
        seating = self.seating
        seating.tick(now)
        seating.drop(reach.lost)
        self._follow_the_people(now)
        is_due = self._is_deal_due(reach, now)
        if is_due and not self._was_due:
            self.attendance.begin(now)
        self._was_due = is_due
        if not is_due and not seating.waiting:
            self.attendance.end()
            return
        silent = self.attendance.silent(seating.laptops - {self._laptop}, now)
        if silent is not None:
            self._act_on_attendance(silent, is_due, now)

    def _follow_the_people(self, now: float) -> None:
        seating = self.seating
        before = self.evening.host
        has_left = not seating.has_a_chair(before)
        host = self._controls.holder(before, seating.seated, has_left=has_left, now=now)
        if host != before:
            self.evening = replace(self.evening, host=host)
            self._editing = False
        self.evening = self.evening.knowing(chair.person for chair in seating.taken)

    def _act_on_attendance(self, silent: Collection[bytes], is_due: bool, now: float) -> None:
        seating = self.seating
        before = seating.taken
        seating.drop(silent)
        seating.seat_the_waiting()
        self._follow_the_people(now)
        if is_due and seating.taken == before:
            self.started = True
            self.evening = self.evening.at_the_deal()
        elif silent and self._dealer is not None:
            names = " and ".join(chair.person.called for chair in before if chair.laptop in silent)
            text = f"No answer from {names}, so nothing was dealt: wait, or deal again."
            self.complain(self._dealer, text)
            self._dealer = None

    def _is_deal_due(self, reach: Reach, now: float) -> bool:
        """Starts or stops the rematch's countdown, and says whether it is time to deal."""
        ready = set(self.ready)
        everyone = self.seating.expected(reach.heirs)
        # One eager guest must not deal everyone in.
        is_called_for = self.evening.host in ready or 2 * len(ready) > len(everyone)
        # A deal begins the next match, so every screen first has a countdown's time to crown.
        must_crown = bool(self.evening.champions) and reach.has_majority
        if must_crown and self._dealer is not None:
            is_called_for = True
        self.held_by = ""
        if problem_with(self.roster):
            self._dealer = None
            self.starts_at = None
            return False
        if not reach.has_majority:
            self.held_by = notices.OUT_OF_REACH
        elif is_called_for and self._editing:
            self.held_by = notices.EDITING
        if self.held_by or not is_called_for:
            self.starts_at = None
        elif self.starts_at is None:
            self.starts_at = now + REMATCH_COUNTDOWN_S
        if self._dealer is not None and not must_crown:
            return True
        if self.starts_at is None:
            return len(self.seating.taken) == self.seats_wanted
        may_hurry = everyone <= ready and not (self._rules_are_news or must_crown)
        return may_hurry or now >= self.starts_at
