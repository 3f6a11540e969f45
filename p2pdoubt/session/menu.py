"""The menu of what concerns me alone: the bell, more time, my cards after a game, and mutes."""

from collections.abc import Iterator

from p2pdoubt.api.commands import AskMoreTime
from p2pdoubt.api.limits import MOST_EXTRA_DOUBT_S
from p2pdoubt.rules.cards import IllegalMove
from p2pdoubt.rules.options import next_choice
from p2pdoubt.session.context import Context
from p2pdoubt.session.intents import Intent
from p2pdoubt.session.state import Row
from p2pdoubt.session.talk import Talk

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

    def _seconds(self, text: str, step: int) -> float:
        now_s = self._context.view.extra_doubt_s
        if not text:
            return next_choice(sorted({now_s, *_EXTRA_S}), now_s, step)
        try:
            return float(text)
        except ValueError:
            raise IllegalMove(f"{text[:20]!r} is not a number of seconds.") from None
