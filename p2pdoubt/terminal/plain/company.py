"""What can be typed at any time, and plays no card: talk, muting, the clocks and the bell."""

from collections.abc import Callable

from p2pdoubt.api.commands import MOST_EXTRA_DOUBT_S, AskMoreTime, Command, Pause
from p2pdoubt.api.ports import Services
from p2pdoubt.session.preferences import remember
from p2pdoubt.session.talk import TAUNTS, Talk
from p2pdoubt.session.words.voice import listed
from p2pdoubt.terminal.plain.tells import SpokenTells
from p2pdoubt.terminal.plain.typed import NotUnderstood, tidy, typed_seconds

_TAUNTS = {tidy(text).replace("-", " "): text for text in TAUNTS.values()} | TAUNTS
HELP = (
    f'"say TEXT" talks, and so do {listed([tidy(text) for text in TAUNTS.values()])}.',
    '"mute NAME" and "unmute NAME" choose whom you hear. "who" tells who is here.',
    '"repeat" says the question again, and "log" the latest events. "bell off" silences the bell.',
)


class Company:
    def __init__(
        self, talk: Talk, tells: SpokenTells, send: Callable[[Command], None], services: Services
    ) -> None:
        self._talk = talk
        self._tells = tells
        self._send = send
        self._services = services

    def obey(self, typed: str) -> str | None:
        """Gives the reply, or None for a line that is not one of these."""
        line = tidy(typed)
        match line.split():
            case ["say" | "say:" | "chat", *_] if len(typed.split()) > 1:
                self._talk.say(typed.split(maxsplit=1)[1])
            case ["say" | "chat" | "taunt" | "taunts"]:
                return HELP[0]
            case _ if taunt := _TAUNTS.get(line.replace("-", " ")):
                self._talk.say(taunt)
            case ["popcorn" | "!"]:
                self._talk.popcorn()
            case [("mute" | "unmute") as word, *name]:
                return self._mute(" ".join(name), muted=word == "mute")
            case ["pause"]:
                self._send(Pause())
            case ["unpause" | "resume" | "continue"] | ["go", "on"]:
                self._send(Pause(False))
            case ["time", *seconds] | ["more", "time", *seconds]:
                return self._ask_more_time(" ".join(seconds))
            case ["bell", *switch]:
                bell = _switched("bell", switch, self._services.preferences.bell)
                return remember(self._services, bell=bell) or f"The bell is {_state(bell)}."
            case ["tells", *switch]:
                self._tells.wanted = _switched("tells", switch, self._tells.wanted)
                return f"Lines about lifted cards are {_state(self._tells.wanted)}."
            case _:
                return None
        return ""

    def _mute(self, name: str, *, muted: bool) -> str:
        others = self._talk.others
        meant = [other for other in others if tidy(other) == name]
        meant = meant or [other for other in others if name and tidy(other).startswith(name)]
        if len(meant) != 1:
            choice = listed(meant or others, "or")
            raise NotUnderstood(f"Say whom: {choice}." if choice else "Nobody else is here.")
        return self._talk.mute(meant[0], muted)

    def _ask_more_time(self, text: str) -> str:
        seconds = typed_seconds(text, MOST_EXTRA_DOUBT_S) if text else MOST_EXTRA_DOUBT_S
        self._send(AskMoreTime(seconds))
        return f"You have {seconds:g} s more than the table's time to doubt."


def _switched(what: str, words: list[str], now: bool) -> bool:
    if words not in ([], ["on"], ["off"]):
        raise NotUnderstood(f"Type {what} on, or {what} off.")
    return words == ["on"] if words else not now


def _state(on: bool) -> str:
    return "on" if on else "off"
