"""Turns a typed line into a command for the lobby or the game."""

from p2pdoubt.api.commands import (
    AddBot,
    Admit,
    AnswerVote,
    Command,
    Deal,
    LetBotPlay,
    MoveSeat,
    PlayAhead,
    SetRules,
    TakeBack,
    Unseat,
)
from p2pdoubt.api.views import GameView, LobbyView
from p2pdoubt.rules.cards import IllegalMove, rank_plural
from p2pdoubt.rules.house import LEVELS
from p2pdoubt.rules.moves import Doubt, Pass, Play, Skip
from p2pdoubt.ui.plain.reports import voice_of
from p2pdoubt.ui.plain.typed import typed_cards
from p2pdoubt.ui.words import table_status
from p2pdoubt.ui.words.rule_menu import SETTINGS

ANSWERS = {"y": True, "yes": True, "n": False, "no": False}


class NotUnderstood(ValueError):
    """The text is a sentence that names the cause."""


def lobby_order(line: str, lobby: LobbyView) -> Command:
    """Raises NotUnderstood or BadRules."""
    match line.split():
        case [answer] if answer in ANSWERS and lobby.knocks:
            return Admit(lobby.knocks[0].ticket, ANSWERS[answer])
        case ["deal" | "start"]:
            return Deal()
        case ["bot", *level]:
            return AddBot(_level(level))
        case ["remove", seat]:
            return Unseat(_seat(seat, lobby))
        case ["move", seat, to]:
            return MoveSeat(_seat(seat, lobby), _seat(to, lobby))
        case ["set", flag, *value]:
            for setting in SETTINGS:
                if setting.flag == flag.removeprefix("--"):
                    return SetRules(setting.typed(lobby.rules, " ".join(value)))
            raise NotUnderstood(f"There is no rule called {flag[:20]!r}. Type rules for the list.")
    raise NotUnderstood(f"{line[:20]!r} is not a command here. Type help for the list.")


def game_order(line: str, view: GameView) -> Command | None:
    """None for a line that asks for nothing. Raises NotUnderstood or IllegalMove."""
    voice = voice_of(view)
    match line.rstrip("!").split():
        case [] | ["p" | "pass"]:
            return Pass(view.game.plays) if view.may_doubt else None
        case ["d" | "doubt" | "cheat" | "bs"] | ["i", "doubt", "it"]:
            if not view.may_doubt:
                raise IllegalMove(table_status.why_no_doubt(view, voice))
            return Doubt(view.game.plays)
        case [answer] if answer in ANSWERS:
            if not (view.vote and view.vote.asking):
                raise NotUnderstood("Nothing was asked that takes a yes or a no. Type help.")
            return AnswerVote(view.vote.seats, ANSWERS[answer])
        case ["drop"]:
            if not table_status.absent(view):
                raise NotUnderstood("Nobody is away.")
            return AnswerVote(table_status.absent(view), True)
        case ["s" | "skip"]:
            return Skip()
        case ["back"]:
            return TakeBack()
        case ["bot", *level]:
            return LetBotPlay(_level(level))
        case ["me"]:
            return LetBotPlay(None)
    return _play(line.removeprefix("play "), view)


def _play(line: str, view: GameView) -> Command:
    rank, seat = view.game.rank, view.seat_view
    if line != "true":
        cards = typed_cards(line, view.hand)
    if seat is None or not (view.my_turn or table_status.is_next(view)):
        raise IllegalMove(table_status.why_no_play(view, voice_of(view)))
    if line == "true":
        if rank is None:
            raise IllegalMove(f"{table_status.NO_RANK_DUE} Type the cards to play.")
        cards = seat.holding(rank)[: seat.most_cards]
        if not cards:
            raise IllegalMove(f"You have no {rank_plural(rank)}. Type any cards, and bluff!")
    if len(cards) > seat.most_cards:
        raise IllegalMove(f"The most in one play is {seat.most_cards}, not {len(cards)}.")
    return Play(cards) if view.my_turn else PlayAhead(Play(cards))


def _level(words: list[str]) -> str:
    level = " ".join(words) or "normal"
    if level not in LEVELS:
        raise NotUnderstood(f"A bot is {' or '.join(LEVELS)}, not {level[:20]!r}.")
    return level


def _seat(word: str, lobby: LobbyView) -> int:
    numbers = [str(seat + 1) for seat in range(len(lobby.players))]
    if word not in numbers:
        raise NotUnderstood(f"Give a seat's number, from 1 to {len(numbers)}.")
    return numbers.index(word)
