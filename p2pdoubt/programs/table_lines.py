"""The JSON lines of a real table: all that `lines` spells, and the lobby, talk and votes too."""

from collections.abc import Iterator
from typing import Any

from p2pdoubt.api import events
from p2pdoubt.api.commands import Admit, AnswerVote, Command, LetBotPlay, Lift, Pause, Say
from p2pdoubt.api.events import Event, Started, Update, YourTurn
from p2pdoubt.api.views import Ending, GameView, Knock, LobbyView, Replay, Result, Vote
from p2pdoubt.programs import lines
from p2pdoubt.programs.lines import Line
from p2pdoubt.rules.cards import Cards, IllegalMove, card_name
from p2pdoubt.rules.events import GameEvent, Played
from p2pdoubt.rules.game import Phase
from p2pdoubt.rules.moves import Resign
from p2pdoubt.rules.spelling import keyword

_VERBS = "play, doubt, pass, skip, resign, lift, say, pause, unpause, admit, decline, vote or bot"


def parse_command(line: bytes) -> Command:
    """Gives the command that a line spells. A line that spells none raises IllegalMove."""
    command = lines.read_object(line)

    def needs(field: str, kind: type, what: str) -> Any:
        if type(command.get(field)) is not kind:
            raise IllegalMove(f'"{command["do"]}" needs "{field}", {what}.')
        return command[field]

    match command.get("do"):
        case "resign":
            return Resign()
        case "lift":
            if needs("count", int, "a whole number of cards") < 0:
                raise IllegalMove('"count" cannot be less than 0.')
            return Lift(command["count"])
        case "say":
            return Say(needs("text", str, "a string"))
        case "pause" | "unpause" as verb:
            return Pause(verb == "pause")
        case "admit" | "decline" as verb:
            return Admit(needs("ticket", int, "the number of a knock"), verb == "admit")
        case "vote":
            seats = needs("seats", list, "a list of numbers")
            if {type(seat) for seat in seats} != {int}:
                raise IllegalMove('"vote" needs "seats", a list of numbers.')
            return AnswerVote(tuple(seats), needs("agree", bool, "true or false"))
        case "bot":
            return LetBotPlay(keyword(str(command.get("level", "normal"))))
    return lines.parse_move(command, _VERBS)


class EventLines:
    """Turns updates into lines, saying each thing once."""

    def __init__(self, *, retells: bool = False) -> None:
        """A seat that resumes is told how things stand, or with `retells`, the whole game."""
        self._retells = retells
        self._lobby: Line | None = None
        self._knocks: tuple[Knock, ...] = ()
        self._onlookers: list[dict[str, object]] = []
        self._hand: Cards | None = None
        self._vote: Vote | None = None
        self._catching_up = False

    def of(self, update: Update) -> Iterator[Line]:
        view = update.view
        if view.game:
            yield from self._of_game(view.game, update.event, update.past)
        else:
            if view.lobby:
                yield from self._of_lobby(view.lobby)
            yield from _of_table(update.event)
        is_current = view.game is None or not (view.game.result or update.past)
        people = [{"name": person.name, "waiting": person.waiting} for person in view.onlookers]
        if people != self._onlookers and is_current:
            self._onlookers = people
            yield {"event": "onlookers", "people": people}

    def _of_game(self, game: GameView, event: Event | None, past: bool) -> Iterator[Line]:
        if isinstance(event, Started):
            self._hand = None
            names = [player.name for player in game.players]
            yield lines.start_line(game.me, names, game.dealer or 0, game.words, game.game.rules)
        if past and game.me is not None:
            self._catching_up = True
            if not self._retells:
                return
        elif self._catching_up:
            self._catching_up = False
            yield from self._of_hand(game)
            yield from _of_owed_answer(game, event)
        if isinstance(event, GameEvent):
            line = lines.event_line(event, game.may_doubt and not past)
            if line:
                yield line
        yield from _of_table(event)
        yield from self._of_hand(game)
        if isinstance(event, YourTurn) and game.seat_view and not past:
            yield lines.turn_line(game.seat_view) | {"resign": game.may_resign}
        if game.vote and (self._vote is None or self._vote.seats != game.vote.seats):
            yield {"event": "vote", "seats": list(game.vote.seats), "stalled": game.vote.stalled}
        self._vote = game.vote

    def _of_lobby(self, lobby: LobbyView) -> Iterator[Line]:
        names = [player.name for player in lobby.players]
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


def end_lines(result: Result | None, record: str | None) -> Iterator[Line]:
    if result is None or result.ending in (Ending.REMOVED, Ending.UNFINISHED):
        return
    if result.cheat is not None:
        yield {"event": "cheat", "seat": result.cheat, "reason": result.reason}
    more = {"ending": result.ending.value, "winners": list(result.winners)}
    yield lines.over_line(result.places, result.head, record) | more


def replay_lines(replay: Replay, record: str) -> Iterator[Line]:
    """Tells a record as a spectator would have heard it, with each play's cards where known."""
    names = [player.name for player in replay.players]
    dealer = replay.moments[-1].game.dealer if replay.moments else 0
    yield lines.start_line(None, names, dealer, replay.words, replay.rules)
    for event in (moment.event for moment in replay.moments):
        if line := lines.event_line(event, False):
            if isinstance(event, Played) and event.cards:
                line["cards"] = [card_name(card) for card in event.cards]
            yield line
    yield from end_lines(replay.result, record)


def _of_owed_answer(game: GameView, event: Event | None) -> Iterator[Line]:
    """Repeats the latest play for a seat that has resumed, if it has yet to answer that play."""
    claim = game.game.claim
    owed = game.may_doubt and not isinstance(event, Played)
    if claim and owed and (line := lines.event_line(claim, True)):
        yield line


def _of_table(event: Event | None) -> Iterator[Line]:
    """Gives the line for an event that is not part of the card game itself."""
    match event:
        case events.Refused(message):
            yield lines.error_line(message)
        case events.Away(seat):
            yield {"event": "away", "seat": seat}
        case events.Back(seat):
            yield {"event": "back", "seat": seat}
        case events.Left(seat):
            yield {"event": "left", "seat": seat}
        case events.Said(seat, name, text):
            yield {"event": "said", "seat": seat, "name": name, "text": text}
        case events.Lifted(seat, count):
            yield {"event": "lifted", "seat": seat, "count": count}
        case events.Hesitated(seat, seconds, put_back):
            yield {"event": "hesitated", "seat": seat, "seconds": seconds, "put_back": put_back}
        case events.Paused(paused, seat, name):
            yield {"event": "paused" if paused else "unpaused", "seat": seat, "name": name or None}
        case events.RulesChanged(after=rules):
            yield {"event": "rules", "rules": rules.as_dict()}
        case events.TurnedAway(address):
            yield {"event": "turned_away", "address": address}
