"""Before a game against bots: how to play it, and the choice of level, size and rules."""

from p2pdoubt.api.ports import TableOptions
from p2pdoubt.rules.cards import IllegalMove
from p2pdoubt.rules.house import LEVELS, NO_CLOCK, PRESETS, BadRules
from p2pdoubt.session.practice import Practice
from p2pdoubt.session.words import guide
from p2pdoubt.terminal.plain.console import Console
from p2pdoubt.terminal.plain.typed import QUIT, NotUnderstood, no_such_rule, tidy

_HELP = (
    'Enter deals. Or first type a level like "easy", a number of bots, "rules" for the list, '
    '"set jokers on" to change one, or "back".'
)


class PracticeSetup:
    """Asks for the choices of a practice game, and keeps them from one practice to the next."""

    def __init__(self, console: Console) -> None:
        self._console = console
        self._say = console.say
        self._practice = Practice(rules=NO_CLOCK)

    def ask(self, first_line: str, *, unattended: bool = False) -> TableOptions | None:
        """Gives the chosen options, or None if the player goes back.

        It raises EOFError if the player wants to stop. With `unattended` nothing is asked, so
        choices that do not go together raise BadRules.
        """
        if tidy(first_line):
            self._change(tidy(first_line))
        if unattended:
            self._say(self._summary())
            return self._practice.options()
        self._say(*guide.how_to_play(self._practice.rules), f"{self._summary()} {_HELP}")
        while (line := self._console.ask("")) is not None:
            line = tidy(line)
            if line in ("back", "no", *QUIT):
                return None
            if line in ("", "deal", "start", "yes"):
                try:
                    return self._practice.options()
                except BadRules as refusal:
                    self._say(str(refusal))
            elif line in ("help", "?"):
                self._say(_HELP)
            elif line == "rules":
                choices = self._practice.choices()
                self._say(*(f"{each.name} is {each.value}. {each.explanation}" for each in choices))
            elif self._change(line):
                self._say(f"{self._summary()} Enter deals.")
        raise EOFError

    def _summary(self) -> str:
        practice = self._practice
        game = "a quick game against " if practice.quick else ""
        return (
            f"You play {game}{practice.opponents}. {practice.rules.differences(practice.bots + 1)}"
        )

    def _change(self, line: str) -> bool:
        """Makes the change that the line asks for, and says whether it was understood."""
        try:
            self._practice = _changed(self._practice, line.replace(",", " ").split())
        except (BadRules, IllegalMove, NotUnderstood) as refusal:
            self._say(str(refusal))
            return False
        return True


def _changed(practice: Practice, words: list[str]) -> Practice:
    """Takes "set RULE VALUE", or words such as "5 easy bots"."""
    if len(words) > 1 and words[0] == "set":
        flag = words[1].removeprefix("--")
        if flag not in (row.name for row in practice.choices()):
            raise no_such_rule(flag)
        return practice.typed(flag, " ".join(words[2:]))
    for word in words:
        if word in LEVELS:
            practice = practice.typed("level", word)
        elif word in PRESETS:
            practice = practice.typed("rules", word)
        elif word.isdigit():
            practice = practice.typed("bots", word)
        elif word in ("quick", "classic"):
            practice = practice.typed("length", word)
        elif word not in ("bot", "bots", "level"):
            raise BadRules(f"{word[:20]!r} is not a choice here. {_HELP}")
    return practice
