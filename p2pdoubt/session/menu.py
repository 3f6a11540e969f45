"""The menu of what concerns me alone: my name and look, the bell, time, my cards, and mutes."""

from collections.abc import Iterator, Sequence
from functools import partial

from p2pdoubt.api.commands import AskMoreTime, ChangeLook
from p2pdoubt.api.limits import MOST_EXTRA_DOUBT_S
from p2pdoubt.api.people import COLOURS, FACES
from p2pdoubt.rules.cards import IllegalMove
from p2pdoubt.rules.options import next_choice
from p2pdoubt.session.context import Context
from p2pdoubt.session.intents import Intent
from p2pdoubt.session.questions import OpenQuestion, Replies, nothing, rename_me
from p2pdoubt.session.state import Row
from p2pdoubt.session.talk import Talk

NAME_ROW = "name"
MUTE = "mute:"  # and a name
_EXTRA_S = (0.0, 5.0, 10.0, MOST_EXTRA_DOUBT_S)
_MY_CARDS = {
    "usual": "Your cards open after a game if the table shows hands.",
    "closed": "Your cards stay secret until you open them.",
    "shown": "Your cards open after every game.",
}


def switched(intent: Intent, now: bool) -> bool:
    if intent.text not in ("", "on", "off"):
        raise IllegalMove(f"That can be on or off, not {intent.text[:20]!r}.")
    return intent.text == "on" if intent.text else not now


class Menu:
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
        for name in self._talk.others:
            heard = "muted" if self._talk.is_muted(name) else "shown"
            yield Row(MUTE + name, f"Talk from {name}", heard)
        yield Row("cards", "My cards after a game", self._my_cards, _MY_CARDS[self._my_cards])
        view = self._context.view
        if view.person and view.lobby and view.lobby.me is not None:
            yield Row(NAME_ROW, "My name", view.person.called)
            yield Row("face", "My face", view.person.face)
            yield Row("colour", "My colour", view.person.colour)

    def rename(self, typed: str) -> OpenQuestion | None:
        """With nothing typed, gives the question that asks. Raises IllegalMove or Problem."""
        if typed or self._context.view.lobby is None:
            rename_me(self._context, typed or "?")
            return None
        replies: Replies = {"yes": ("Use this name", nothing), "no": ("Keep my name", nothing)}
        rename = partial(rename_me, self._context)
        return OpenQuestion(
            "rename", "Your name", "What shall the table call you?", replies, takes_text=rename
        )

    def has(self, name: str) -> bool:
        return any(row.name == name for row in self.rows())

    def set(self, intent: Intent) -> None:
        """Raises IllegalMove."""
        context, step = self._context, intent.number or 1
        if intent.name == "bell":
            bell = switched(intent, context.profile.preferences.bell)
            context.say(f"The bell is {'on' if bell else 'off'}.")
            context.remember(bell=bell)
        elif intent.name == "time":
            seconds = self._seconds(intent.text, step)
            context.send(AskMoreTime(seconds))
            context.say(f"You have {seconds:g} s more than the table's time to doubt.")
        elif intent.name in ("face", "colour"):
            choices = FACES if intent.name == "face" else COLOURS
            change = {intent.name: self._free_look(intent, choices)}
            context.send(ChangeLook(**change))
            context.remember(**change)
        elif intent.name == "cards":
            ways = list(_MY_CARDS)
            way = intent.text or next_choice(ways, self._my_cards, step)
            if way not in ways:
                raise IllegalMove(f"Your cards can be {', '.join(ways)}.")
            context.say(_MY_CARDS[way])
            context.remember(always_open=way == "shown", keeps_closed=way == "closed")
        else:
            name = intent.name.removeprefix(MUTE)
            context.say(self._talk.mute(name, switched(intent, self._talk.is_muted(name))))

    def _free_look(self, intent: Intent, choices: Sequence[str]) -> str:
        """The face or colour that was typed, or else the next that nobody at the table has."""
        view = self._context.view
        mine: str = getattr(view.person, intent.name)
        people = (player.person for player in view.lobby.players) if view.lobby else ()
        taken = {getattr(person, intent.name) for person in people if person} - {mine}
        free = [choice for choice in choices if choice not in taken]
        if intent.text and intent.text not in free:
            raise IllegalMove(f"Your {intent.name} can be {', '.join(free)}.")
        return intent.text or next_choice(free, mine, intent.number or 1)

    def _seconds(self, text: str, step: int) -> float:
        now_s = self._context.view.extra_doubt_s
        if not text:
            return next_choice(sorted({now_s, *_EXTRA_S}), now_s, step)
        try:
            return float(text)
        except ValueError:
            raise IllegalMove(f"{text[:20]!r} is not a number of seconds.") from None
