"""The menu of what concerns me alone: my name and look, the bell, time, my cards, and mutes."""

from collections.abc import Iterator, Sequence
from functools import partial

from p2pdoubt.api.commands import AskMoreTime, ChangeLook
from p2pdoubt.api.limits import MOST_EXTRA_DOUBT_S
from p2pdoubt.api.people import COLOURS, FACES
from p2pdoubt.rules.cards import IllegalMove
from p2pdoubt.rules.options import next_choice
from p2pdoubt.session import intents as do
from p2pdoubt.session.context import Context
from p2pdoubt.session.lobby_state import Row
from p2pdoubt.session.questions import OpenQuestion, Replies, nothing, rename_me
from p2pdoubt.session.talk import Talk

NAME_ROW = "name"
MUTE = "mute:"  # The row that mutes someone is named by this and then their name.
_EXTRA_S = (0.0, 5.0, 10.0, MOST_EXTRA_DOUBT_S)
_MY_CARDS = {
    "usual": "Your cards open after a game if the table shows hands.",
    "closed": "Your cards stay secret until you open them.",
    "shown": "Your cards open after every game.",
}


def switched(intent: do.Set, is_on: bool) -> bool:
    """Gives the new value of an on-or-off row: the one that was typed, or else the opposite."""
    if intent.value not in ("", "on", "off"):
        raise IllegalMove(f"That can be on or off, not {intent.value[:20]!r}.")
    return intent.value == "on" if intent.value else not is_on


class Menu:
    """Gives the rows of my own menu, and changes them."""

    def __init__(self, context: Context, talk: Talk) -> None:
        self._context = context
        self._talk = talk

    @property
    def _my_cards(self) -> str:
        preferences = self._context.profile.preferences
        if preferences.always_open:
            return "shown"
        return "closed" if preferences.keeps_closed else "usual"

    def rows(self) -> Iterator[Row]:
        extra_s = self._context.view.extra_doubt_s
        yield Row("bell", "The bell", "on" if self._context.profile.preferences.bell else "silent")
        yield Row("time", "More time to doubt", f"+{extra_s:g} s" if extra_s else "none")
        yield Row("cards", "My cards after a game", self._my_cards, _MY_CARDS[self._my_cards])
        view = self._context.view
        if view.person and view.lobby and view.lobby.me is not None:
            yield Row(NAME_ROW, "My name", view.person.called)
            yield Row("face", "My face", view.person.face)
            yield Row("colour", "My colour", view.person.colour)

    def mutes(self) -> Iterator[Row]:
        talk = self._talk
        for name in talk.others:
            is_muted = talk.is_muted(name)
            is_silent = not (is_muted or talk.has_spoken(name))
            yield Row(MUTE + name, f"Mute {name}", "on" if is_muted else "off", folded=is_silent)

    def rename(self, typed: str) -> OpenQuestion | None:
        """Takes the typed name or, with nothing typed, gives the question that asks for one.

        It raises IllegalMove or Problem if the name cannot be taken.
        """
        if typed or self._context.view.lobby is None:
            # With no lobby this is refused. The "?" lets it say so, and not that a name is empty.
            rename_me(self._context, typed or "?")
            return None
        replies: Replies = {"yes": ("Use this name", nothing), "no": ("Keep my name", nothing)}
        rename = partial(rename_me, self._context)
        return OpenQuestion(
            "rename", "Your name", "What shall the table call you?", replies, takes_text=rename
        )

    def has(self, name: str) -> bool:
        return any(row.name == name for row in (*self.rows(), *self.mutes()))

    def set(self, intent: do.Set) -> None:
        """Changes one row, or raises IllegalMove for a value that the row cannot have."""
        context = self._context
        step = intent.step
        if intent.row == "bell":
            bell = switched(intent, context.profile.preferences.bell)
            context.say(f"The bell is {'on' if bell else 'off'}.")
            context.remember(bell=bell)
        elif intent.row == "time":
            seconds = self._seconds(intent.value, step)
            context.send(AskMoreTime(seconds))
            context.say(f"You have {seconds:g} s more than the table's time to doubt.")
        elif intent.row in ("face", "colour"):
            choices = FACES if intent.row == "face" else COLOURS
            change = {intent.row: self._free_look(intent, choices)}
            context.send(ChangeLook(**change))
            context.remember(**change)
        elif intent.row == "cards":
            ways = list(_MY_CARDS)
            way = intent.value or next_choice(ways, self._my_cards, step)
            if way not in ways:
                raise IllegalMove(f"Your cards can be {', '.join(ways)}.")
            context.say(_MY_CARDS[way])
            context.remember(always_open=way == "shown", keeps_closed=way == "closed")
        else:
            name = intent.row.removeprefix(MUTE)
            context.say(self._talk.mute(name, switched(intent, self._talk.is_muted(name))))

    def _free_look(self, intent: do.Set, choices: Sequence[str]) -> str:
        """The face or colour that was typed, or else the next that nobody at the table has."""
        view = self._context.view
        mine: str = getattr(view.person, intent.row)
        people = (player.person for player in view.lobby.players) if view.lobby else ()
        taken = {getattr(person, intent.row) for person in people if person} - {mine}
        free = [choice for choice in choices if choice not in taken]
        if intent.value and intent.value not in free:
            raise IllegalMove(f"Your {intent.row} can be {', '.join(free)}.")
        return intent.value or next_choice(free, mine, intent.step)

    def _seconds(self, text: str, step: int) -> float:
        current_s = self._context.view.extra_doubt_s
        if not text:
            return next_choice(sorted({current_s, *_EXTRA_S}), current_s, step)
        try:
            return float(text)
        except ValueError:
            raise IllegalMove(f"{text[:20]!r} is not a number of seconds.") from None
