"""`--json`: one game as JSON lines, events on standard output and commands on standard input."""

import json
import queue
import threading
from collections.abc import Iterator
from dataclasses import dataclass
from typing import BinaryIO

from p2pdoubt.api.commands import Admit, AnswerVote, Command, Leave, LetBotPlay
from p2pdoubt.api.events import Away, Back, Closed, Ended, Refused, Started, Update, YourTurn
from p2pdoubt.api.ports import Opener, Table
from p2pdoubt.api.views import Ending, GameView, Knock, LobbyView, Replay, Result, Vote
from p2pdoubt.programs import lines
from p2pdoubt.programs.lines import Line
from p2pdoubt.rules.cards import Cards, IllegalMove, card_name
from p2pdoubt.rules.events import GameEvent, Played
from p2pdoubt.rules.game import Phase

_LONGEST_LINE = 64 * 1024
_MOST_UNANSWERED = 64


@dataclass(frozen=True)
class _Input:
    line: bytes | None  # None at the end


def write_line(output: BinaryIO, line: Line) -> None:
    text = json.dumps(line, ensure_ascii=False)
    # A path may hold bytes that are not UTF-8; the escape is still valid JSON.
    output.write(text.encode("utf-8", "backslashreplace") + b"\n")
    output.flush()


def run(opener: Opener, source: BinaryIO, output: BinaryIO, *, unattended: bool) -> str | None:
    """Plays one game. Returns the problem, if it failed."""
    inbox: queue.SimpleQueue[Update | _Input] = queue.SimpleQueue()
    room = threading.Semaphore(_MOST_UNANSWERED)
    table, teller = opener(inbox.put), _Teller()
    reader = threading.Thread(target=_read, args=(source, inbox, room), daemon=True)
    while True:
        try:
            # With a timeout, so that Ctrl-C is seen on Windows too.
            item = inbox.get(timeout=1)
        except queue.Empty:
            continue
        if isinstance(item, _Input):
            room.release()
            out = _obey(item.line, table, unattended)
        else:
            # Not sooner, or an empty input would pass a table that was never found off as left.
            if reader.ident is None and not isinstance(item.event, Closed):
                reader.start()
            out = list(teller.tell(item))
            if isinstance(item.event, Ended):
                table.send(Leave())
        for line in out:
            write_line(output, line)
        if isinstance(item, Update) and isinstance(item.event, Closed):
            return item.event.problem


def replay_lines(replay: Replay, record: str) -> Iterator[Line]:
    """A record as a spectator would have heard it, with the cards of each play where known."""
    names = [person.name for person in replay.players]
    dealer = replay.moments[-1].game.dealer if replay.moments else 0
    yield lines.start_line(None, names, dealer, replay.words, replay.rules)
    for event in (moment.event for moment in replay.moments):
        if line := lines.event_line(event, False):
            known = event.cards if isinstance(event, Played) else None
            yield line | ({"cards": [card_name(card) for card in known]} if known else {})
    yield from _of_end(replay.result, record)


def _read(
    source: BinaryIO, inbox: queue.SimpleQueue[Update | _Input], room: threading.Semaphore
) -> None:
    try:
        while room.acquire() and (line := source.readline(_LONGEST_LINE + 1)):
            rest = line
            while len(rest) > _LONGEST_LINE and not rest.endswith(b"\n"):
                rest = source.readline(_LONGEST_LINE + 1)
            inbox.put(_Input(line))
    except (OSError, ValueError):
        pass  # input that cannot be read has ended
    inbox.put(_Input(None))


def _obey(line: bytes | None, table: Table, unattended: bool) -> list[Line]:
    try:
        if line is None and not unattended:
            table.send(Leave())
        elif line and len(line) > _LONGEST_LINE:
            raise IllegalMove(f"That line is longer than {_LONGEST_LINE} bytes.")
        elif line and line.strip():
            table.send(_parse(lines.read_object(line)))
    except IllegalMove as refusal:
        return [lines.error_line(str(refusal))]
    return []


def _parse(command: Line) -> Command:
    match command.get("do"):
        case "admit" | "decline" as verb:
            if type(command.get("ticket")) is not int:
                raise IllegalMove(f'To {verb} someone, give the "ticket" of their knock.')
            return Admit(command["ticket"], verb == "admit")
        case "vote":
            seats, agree = command.get("seats"), command.get("agree")
            if (
                type(seats) is not list
                or {type(s) for s in seats} != {int}
                or type(agree) is not bool
            ):
                raise IllegalMove('A vote needs "seats", a list of numbers, and "agree".')
            return AnswerVote(tuple(seats), agree)
        case "bot":
            return LetBotPlay(str(command.get("level", "normal")))
    return lines.parse_move(command)


class _Teller:
    """Turns updates into lines, saying each thing once."""

    def __init__(self) -> None:
        self._lobby: Line | None = None
        self._knocks: tuple[Knock, ...] = ()
        self._hand: Cards | None = None
        self._vote: Vote | None = None
        self._catching_up = False

    def tell(self, update: Update) -> Iterator[Line]:
        event, game, lobby = update.event, update.view.game, update.view.lobby
        if isinstance(event, Refused):
            yield lines.error_line(event.message)
        if game is None:
            yield from self._of_lobby(lobby) if lobby else ()
            return
        if isinstance(event, Started):
            names = [person.name for person in game.players]
            yield lines.start_line(game.me, names, game.dealer or 0, game.words, game.game.rules)
        # A seat that resumes is told how things stand; a spectator is told the whole game.
        if update.past and game.me is not None:
            self._catching_up = True
            return
        if self._catching_up:
            self._catching_up = False
            yield from self._of_hand(game)
            yield from self._of_resume(game, event)
        if isinstance(event, GameEvent) and (line := lines.event_line(event, game.may_doubt)):
            yield line
        elif isinstance(event, Away | Back):
            yield {"event": "away" if isinstance(event, Away) else "back", "seat": event.seat}
        yield from self._of_hand(game)
        if isinstance(event, YourTurn) and game.seat_view:
            yield lines.turn_line(game.seat_view)
        if game.vote and (self._vote is None or self._vote.seats != game.vote.seats):
            yield {"event": "vote", "seats": list(game.vote.seats), "stalled": game.vote.stalled}
        self._vote = game.vote
        if isinstance(event, Closed):
            yield from _of_end(game.result, game.record)

    def _of_lobby(self, lobby: LobbyView) -> Iterator[Line]:
        names = [person.name for person in lobby.players]
        line = {"event": "lobby", "table": lobby.table, "address": lobby.address, "players": names}
        if line != self._lobby:
            self._lobby = line
            yield line
        for knock in lobby.knocks:
            if knock not in self._knocks:
                yield {"event": "knock", "ticket": knock.ticket, "name": knock.name}
        self._knocks = lobby.knocks

    def _of_hand(self, game: GameView) -> Iterator[Line]:
        dealt = game.game.phase is not Phase.DEAL and any(game.game.counts)
        if game.me is not None and dealt and game.hand != self._hand:
            self._hand = game.hand
            yield lines.hand_line(game.hand)

    def _of_resume(self, game: GameView, event: object) -> Iterator[Line]:
        claim = game.game.claim
        owed = claim and game.may_doubt and not isinstance(event, Played)
        if claim and owed and (line := lines.event_line(claim, True)):
            yield line


def _of_end(result: Result | None, record: str | None) -> Iterator[Line]:
    if result is None or result.ending in (Ending.REMOVED, Ending.UNFINISHED):
        return
    if result.cheat is not None:
        yield {"event": "cheat", "seat": result.cheat, "reason": result.reason}
    more = {"ending": result.ending.value, "winners": list(result.winners)}
    yield lines.over_line(result.places, result.head, record) | more
