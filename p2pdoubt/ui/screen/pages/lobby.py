"""The lobby: who is here and the rules, and for the host, the keys that change both."""

import time
from collections.abc import Callable

from p2pdoubt.api.commands import AddBot, Admit, Command, Deal, MoveSeat, Rematch, SetRules, Unseat
from p2pdoubt.api.views import LobbyView
from p2pdoubt.rules.house import LEVELS, MAX_SEATS, BadRules, HouseRules
from p2pdoubt.ui.screen.toolkit import art, widgets
from p2pdoubt.ui.screen.toolkit.canvas import Canvas, Span, length
from p2pdoubt.ui.screen.toolkit.navigator import Cue
from p2pdoubt.ui.screen.toolkit.text import fit, short_names
from p2pdoubt.ui.screen.toolkit.widgets import Button
from p2pdoubt.ui.words import table_status
from p2pdoubt.ui.words.rule_menu import SETTINGS
from p2pdoubt.ui.words.voice import Voice, counted, team_letter

_BOT_KEYS = {"b": "normal"} | {str(number): level for number, level in enumerate(LEVELS, 1)}
_ECHO_S = 1.0
_TWO_PANES_FROM = 72


class LobbyPanel:
    def __init__(self, view: LobbyView, send: Callable[[Command], None], cue: Cue) -> None:
        self.view = view
        self.editing = False
        self._send = send
        self._cue = cue
        self._seat = 0
        self._setting = 0
        self._digits = ""
        self._wanted = (view.rules, 0.0)

    @property
    def rules(self) -> HouseRules:
        """Quick presses build on each other, before the table has echoed the first."""
        wanted, until = self._wanted
        return wanted if time.monotonic() < until else self.view.rules

    def press(self, key: str) -> None:
        view = self.view
        self._seat = min(self._seat, len(view.players) - 1)
        if key == "r" and view.number > 1:
            self._send(Rematch())
        elif not view.hosting:
            if key in ("enter", "tab", "x", *_BOT_KEYS):
                self._cue.say(f"Only the host, {_voice(view).name(view.host)}, can do that.")
        elif view.knocks and key in ("y", "n"):
            self._send(Admit(view.knocks[0].ticket, key == "y"))
        elif key == "tab" or (self.editing and key in ("escape", "enter")):
            self.editing, self._digits = not self.editing, ""
        elif key.startswith("seat:"):
            self._seat, self.editing = int(key[5:]), False
        elif self.editing:
            self._edit_rules(key)
        else:
            self._arrange(key)

    def _arrange(self, key: str) -> None:
        seats = len(self.view.players)
        if key == "enter":
            self._send(Deal())
        elif key in _BOT_KEYS:
            self._send(AddBot(_BOT_KEYS[key]))
        elif key in ("x", "delete"):
            self._send(Unseat(self._seat))
        elif key in widgets.UP_DOWN:
            self._seat = (self._seat + widgets.UP_DOWN[key]) % seats
        elif key in widgets.SIDEWAYS:
            to = (self._seat + widgets.SIDEWAYS[key]) % seats
            self._send(MoveSeat(self._seat, to))
            self._seat = to

    def _edit_rules(self, key: str) -> None:
        digits, self._digits = self._digits, ""
        setting = SETTINGS[self._setting]
        if key in widgets.UP_DOWN:
            self._setting = (self._setting + widgets.UP_DOWN[key]) % len(SETTINGS)
        elif key.startswith("rule:") and int(key[5:]) != self._setting:
            self._setting = int(key[5:])
        elif key in widgets.SIDEWAYS or key.startswith("rule:"):
            self._set(setting.stepped(self.rules, widgets.SIDEWAYS.get(key, 1)))
        elif key.isdigit():
            try:
                self._set(setting.typed(self.rules, digits + key))
                self._digits = digits + key
            except BadRules as refusal:
                self._cue.say(str(refusal))

    def _set(self, rules: HouseRules) -> None:
        self._wanted = (rules, time.monotonic() + _ECHO_S)
        self._send(SetRules(rules))

    def draw(self, canvas: Canvas, notice: str, *, over_results: bool) -> None:
        view = self.view
        facts = [f"Game {view.number}"] * (view.number > 1) + ["private"] * view.private
        widgets.header(canvas, view.table, *facts, helps=True)
        widgets.footer(canvas, *self._keys("back" if over_results else "leave"))
        body = canvas.rows(1, canvas.height - 2).middle(104, 24).inset(1)
        roomy = body.height >= 20
        top = _draw_invitation(body.rows(roomy), view) + 2 * roomy
        band = body.rows(body.height - (4 if roomy else 2))
        panes = body.rows(top, body.height - band.height - top).inset(1)
        if body.width >= _TWO_PANES_FROM:
            split = panes.width * 11 // 20
            self._draw_seats(panes.part(0, 0, split - 1, panes.height))
            self._draw_rules(panes.part(split + 1, 0, panes.width, panes.height))
        elif self.editing:
            self._draw_rules(panes)
        else:
            self._draw_seats(panes.rows(0, len(view.players) + 1))
            self._draw_rules(panes.rows(len(view.players) + 1))
        if notice and roomy and not self.editing:
            panes.rows(panes.height - 2).fill("page").paragraph(0, notice, "loud", centred=True)
        self._draw_status(art.felt(band) if roomy else band.fill("felt"))

    def _draw_seats(self, canvas: Canvas) -> None:
        view, voice, teams = self.view, _voice(self.view), self.rules.teams
        widgets.heading(canvas, 0, f"Players: {len(view.players)}")
        chosen = min(self._seat, len(view.players) - 1)
        for y, seat in enumerate(widgets.window(MAX_SEATS, chosen, canvas.height - 1), 1):
            lit = view.hosting and not self.editing and seat == chosen
            row = widgets.menu_row(canvas, y, lit, f"seat:{seat}")
            if seat >= len(view.players):
                row.put(0, 0, f"{seat + 1:2} ·", "faint")
                continue
            person = view.players[seat]
            facts = ["you"] * (seat == view.me) + ["host"] * (seat == view.host)
            facts += [counted(person.wins, "win")] * bool(person.wins) + ["ready"] * person.ready
            lead: list[Span] = [("dim", f"{seat + 1:2} ")]
            lead += [("team", f"[{team_letter(seat, teams)}] ")] if teams else []
            if person.level:
                fits = length(lead) + length(f"{person.name} {voice.bot(person)}") <= row.width
                facts = [voice.bot(person) if fits else f"{person.level} bot"]
            detail = fit(", ".join(facts), row.width - 12)
            room = row.width - length(lead) - length(detail) - 1
            row.put(0, 0, [*lead, ("strong", short_names(voice.names, room)[seat])])
            row.right(0, detail, "dim")

    def _draw_rules(self, canvas: Canvas) -> None:
        widgets.heading(canvas, 0, "House rules")
        if not self.editing:
            canvas.on_click("tab")
            y = 1
            for line in self.rules.describe():
                canvas.put(0, y, "·", "accent")
                y = canvas.part(2, 0, canvas.width, canvas.height).paragraph(y, line)
            if y > canvas.height:
                canvas.rows(canvas.height - 1).fill("page").put(2, 0, "? shows the rest.", "dim")
            return
        for y, place in enumerate(widgets.window(len(SETTINGS), self._setting, canvas.height - 1)):
            setting, lit = SETTINGS[place], place == self._setting
            row = widgets.menu_row(canvas, y + 1, lit, f"rule:{place}")
            row.put(0, 0, setting.label)
            value = setting.shown(self.rules)
            row.right(0, f"◄ {value} ►" if lit else f"{value}  ", "strong")

    def _draw_status(self, canvas: Canvas) -> None:
        view = self.view
        cue = self._cue.read(canvas)
        if view.knocks:
            canvas.centre(0, cue or f"{view.knocks[0].name} asks to join.", "loud")
            widgets.buttons(canvas, 1, [Button("Y", "let in"), Button("N", "turn away")])
        elif cue or self.editing:
            text = cue or SETTINGS[self._setting].explanation
            if canvas.paragraph(0, text, "loud" if cue else "strong", centred=True) == 1:
                canvas.centre(1, view.problem or "", "dim")
        else:
            status = table_status.lobby_status(view, _voice(view))
            if view.starts_at is not None and not view.problem:
                status = (
                    f"The next deal starts in {widgets.seconds_left(canvas, view.starts_at)} s."
                )
            canvas.centre(0, status, "strong")
            if view.hosting:
                deal = [] if view.problem else [Button("Enter", "deal")]
                widgets.buttons(
                    canvas, 1, [*deal, Button("B", "add a bot"), Button("Tab", "rules")]
                )

    def _keys(self, way_out: str) -> list[Button]:
        leave = Button("Esc", way_out, "escape")
        if not self.view.hosting:
            return [Button("R", "ready")] * (self.view.number > 1) + [leave]
        if self.editing:
            choose = [Button("↑↓", "choose", "down"), Button("←→", "change", "right")]
            return [*choose, Button("0-9", "type a number", "-"), Button("Tab", "done")]
        return [
            Button("↑↓", "choose", "down"),
            Button("←→", "move seat", "right"),
            Button("X", "remove"),
            Button("1 2 3", "easy, normal, expert bot", "b"),
            leave,
        ]


def _draw_invitation(canvas: Canvas, view: LobbyView) -> int:
    """Returns the rows used."""
    parts = table_status.invitation(view)
    whole = " ".join(parts)
    y = 0
    for line in (whole,) if length(whole) <= canvas.width else parts:
        y = canvas.paragraph(y, line, "strong", centred=True)
    return y


def _voice(view: LobbyView) -> Voice:
    return Voice(tuple(person.name for person in view.players), view.me)
