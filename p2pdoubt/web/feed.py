"""Turns states into a page's events, so that their sizes and times tell a listener nothing.

Sealing hides what an event says, but not its size, or that it was sent. So a state is cut in two.
The public fields could be worked out from the big screen: they are sent when they change. The
private fields depend on the seat's cards: they ride in every event, never cause one, and are
padded to a size that public facts decide. Of the log, only the new lines are sent.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from p2pdoubt.session.state import State
from p2pdoubt.session.words.narration import LogLine
from p2pdoubt.web.messages import padded, to_json

_PRIVATE = (
    "actions",
    "hand",
    "holding",
    "in_the_pile",
    "instruction",
    "notice",
    "results",
    "seen_to_take",
    "tip",
)
NEVER_SENT = ("house_rules", "record", "spoken", "stale_at")
_MOST_LINES_AT_ONCE = 80

# "Room" is a size in bytes. Each of these is more than that part of the private fields can take.
_ROOM_FOR_WORDS = 3600
_ROOM_FOR_A_SEAT = 150
_ROOM_FOR_A_HELD_CARD = 125
_ROOM_FOR_A_TRACKED_CARD = 12
_ROOM_FOR_A_TRACKED_PLAY = 200
_ROOM_FOR_RESULTS = 20_000


@dataclass(frozen=True)
class PublicField:
    """One public field of a state, already encoded."""

    json: bytes
    room: int  # the bytes that it takes in an event


@dataclass(frozen=True)
class Snapshot:
    """One state, encoded once for any number of pages."""

    public: Mapping[str, PublicField]
    log: tuple[LogLine, ...]
    private: bytes  # a JSON object
    private_room: int

    @classmethod
    def of(cls, state: State, taps: int, seat_words: str = "") -> "Snapshot":
        fields = {**vars(state), "taps": taps}
        for name in NEVER_SENT:
            del fields[name]
        private = {name: fields.pop(name) for name in _PRIVATE}
        public = {name: _public_field(value) for name, value in fields.items() if name != "log"}
        private["seat_words"] = seat_words
        return cls(public, state.log, to_json(private), _private_room(state))


NOTHING_YET = Snapshot(public={}, log=(), private=b"null", private_room=len(b"null"))


class Feed:
    """Makes the events for one page, and remembers what that page already has."""

    def __init__(self) -> None:
        self._sent = NOTHING_YET

    def is_news(self, snapshot: Snapshot) -> bool:
        return snapshot.public != self._sent.public or snapshot.log != self._sent.log

    def event(self, snapshot: Snapshot, now: float) -> bytes:
        sent = self._sent.public
        changed = {
            name: field for name, field in snapshot.public.items() if sent.get(name) != field
        }
        changed |= self._news_of_the_log(snapshot.log)
        self._sent = snapshot
        pairs = (b'"%s":%s' % (name.encode(), field.json) for name, field in changed.items())
        event = b'{"now":%.3f,"public":{%s},"private":%s}' % (
            now,
            b",".join(pairs),
            padded(snapshot.private, snapshot.private_room),
        )
        unused_room = sum(field.room - len(field.json) for field in changed.values())
        return event + b" " * unused_room

    def _news_of_the_log(self, log: tuple[LogLine, ...]) -> dict[str, PublicField]:
        """Gives "new_lines" for a log that has only grown, and otherwise a "log" to replace it."""
        known = self._sent.log
        if self._sent is NOTHING_YET or log[: len(known)] != known:
            return {"log": _log_field(log)}
        new_lines = log[len(known) :]
        return {"new_lines": _log_field(new_lines)} if new_lines else {}


def _public_field(value: object) -> PublicField:
    text = to_json(value)
    return PublicField(text, len(text))


def _log_field(log: tuple[LogLine, ...]) -> PublicField:
    """Encodes the latest lines. A private one takes the room of its longest possible text."""
    lines = log[-_MOST_LINES_AT_ONCE:]
    blanked = [replace(line, text="") if line.private else line for line in lines]
    room = len(to_json(blanked)) + sum(line.most_bytes for line in lines)
    return PublicField(to_json(lines), room)


def _private_room(state: State) -> int:
    """Works out the padded size of the private fields, from counts that everyone can see."""
    held = len(state.hand.cards) if state.hand else 0
    in_hands = sum(seat.cards or 0 for seat in state.seats)
    in_pile = state.felt.pile if state.felt else 0
    in_play = in_hands + in_pile
    return (
        _ROOM_FOR_WORDS
        + _ROOM_FOR_A_SEAT * len(state.seats)
        + _ROOM_FOR_A_HELD_CARD * held
        + _ROOM_FOR_A_TRACKED_CARD * in_play
        + _ROOM_FOR_A_TRACKED_PLAY * len(state.in_the_pile)
        + (_ROOM_FOR_RESULTS if state.results else 0)
    )
