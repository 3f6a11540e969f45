"""The lobby: who is here and the rules, and for the host, the keys that change both."""

from p2pdoubt.api.commands import AddBot, Deal, Editing, MoveSeat, Rematch, Unseat
from p2pdoubt.api.events import RulesChanged, Update
from p2pdoubt.api.views import LobbyView, TableView
from p2pdoubt.rules.house import LEVELS, USUAL, preset_of
from p2pdoubt.session.words import table_status
from p2pdoubt.session.words.narration import LogLine, narrate_table
from p2pdoubt.session.words.voice import voice_of
from p2pdoubt.terminal.screen.chat import TALK
from p2pdoubt.terminal.screen.pages.lobby import rule_editor, seat_list
from p2pdoubt.terminal.screen.pages.lobby.rule_editor import RuleEditor
from p2pdoubt.terminal.screen.pages.stay import Stay
from p2pdoubt.terminal.screen.toolkit import art, widgets
from p2pdoubt.terminal.screen.toolkit.canvas import Canvas, length
from p2pdoubt.terminal.screen.toolkit.text import wrap
from p2pdoubt.terminal.screen.toolkit.widgets import Button

_BOT_KEYS = {"b": "normal"} | {str(number): level for number, level in enumerate(LEVELS, 1)}
_REST = "? shows the rest."
_TWO_PANES_FROM = 72
_SEAT_ROWS = 11  # a heading and a full table


class LobbyPanel:
    """One for each stay. It draws nothing, and takes no key, while the table has no lobby."""

    def __init__(self, stay: Stay, notice: str) -> None:
        self.log: list[LogLine] = []
        self._notice = notice  # about the network, so it goes once that is seen to work
        self._stay = stay
        self._table = TableView()
        self._editor: RuleEditor | None = None
        self._seat = 0

    @property
    def has_guests(self) -> bool:
        view = self._table.lobby
        return bool(view and view.hosting and sum(not p.level for p in view.players) > 1)

    def follow(self, update: Update) -> None:
        self._table, view = update.view, update.view.lobby
        if update.view.game or self.has_guests or (view and not view.hosting):
            self._notice = ""
        if view is None:
            self._editor = None
            self.log = [] if update.view.game else self.log
            return
        self._seat = min(self._seat, len(view.players) - 1)
        if not (view.hosting and isinstance(update.event, RulesChanged)):
            self.log.extend(narrate_table(update.event))
        if not view.hosting:
            self._editor = None
        elif self._editor:
            self._editor.follow(view.rules)

    def press(self, key: str) -> bool:
        """Says whether it took the key."""
        view = self._table.lobby
        if view is None:
            return False
        if self._editor and (key in ("tab", "escape", "enter") or key.startswith("seat:")):
            self._editor = None
            self._stay.send(Editing(False))
        elif key in ("escape", "c-c"):
            return False
        elif key == "r" and view.number > 1:
            self._stay.send(Rematch())
        elif self._editor:
            self._editor.press(key)
        elif view.hosting:
            self._arrange(view, key)
        elif key in ("enter", "tab", "x", *_BOT_KEYS):
            self._stay.cue.say(f"Only the host, {voice_of(view).name(view.host)}, can do that.")
        return True

    def _arrange(self, view: LobbyView, key: str) -> None:
        send, seats = self._stay.send, len(view.players)
        if key == "enter":
            send(Deal())
        elif key == "tab":
            self._editor = RuleEditor(self._stay, view.rules)
            send(Editing(True))
        elif key in _BOT_KEYS:
            send(AddBot(_BOT_KEYS[key]))
        elif key in ("x", "delete"):
            send(Unseat(self._seat))
        elif key.startswith("seat:"):
            self._seat = min(int(key.removeprefix("seat:")), seats - 1)
        elif key in widgets.UP_DOWN:
            self._seat = (self._seat + widgets.UP_DOWN[key]) % seats
        elif key in widgets.SIDEWAYS:
            to = (self._seat + widgets.SIDEWAYS[key]) % seats
            send(MoveSeat(self._seat, to))
            self._seat = to

    def draw(self, canvas: Canvas, cue: str, *, over_results: bool) -> None:
        view = self._table.lobby
        if view is None:
            return
        facts = [f"Game {view.number}"] * (view.number > 1) + ["private"] * view.private
        widgets.header(canvas, view.table, *facts, helps=True)
        widgets.footer(canvas, *self._keys(view, "back" if over_results else "leave"))
        body = canvas.rows(1, canvas.height - 2).middle(104, 30).inset(1)
        roomy = body.height >= 20
        top = _draw_invitation(body.rows(roomy), view) + 2 * roomy
        band = body.rows(body.height - (4 if roomy else 2))
        panes = body.rows(top, body.height - band.height - top).inset(1)
        self._draw_panes(self._draw_news(panes), view)
        self._draw_status(art.felt(band) if roomy else band.fill("felt"), view, cue)

    def _draw_news(self, canvas: Canvas) -> Canvas:
        """Talk and notices take the last rows, as they need them. Returns the rows above."""
        lines = [LogLine(self._notice, "loud")] * bool(self._notice) + self.log[-canvas.height :]
        if onlookers := table_status.onlookers_text(self._table):
            canvas.put(0, canvas.height - 1, onlookers, "dim")
            canvas = canvas.rows(0, canvas.height - 1)
        needed = sum(len(wrap(line.text, canvas.width)) for line in lines)
        rows = min(needed, max(min(canvas.height - _SEAT_ROWS - 1, 6), 2))
        widgets.recent(canvas.rows(canvas.height - rows), lines)
        return canvas.rows(0, canvas.height - rows)

    def _draw_panes(self, canvas: Canvas, view: LobbyView) -> None:
        editor = self._editor
        if canvas.width + 2 >= _TWO_PANES_FROM:
            split = canvas.width * 11 // 20
            left = canvas.part(0, 0, split - 1, canvas.height)
            right = canvas.part(split + 1, 0, canvas.width, canvas.height)
        else:
            rows = 0 if editor else len(view.players) + 1
            left, right = canvas.rows(0, rows), canvas.rows(rows)
        if editor and editor.on_presets:
            editor.draw_presets(left)
        else:
            chosen = self._seat if view.hosting and not editor else None
            seat_list.draw(left, view, chosen, self._stay.bubbles)
        editor.draw(right) if editor else _draw_rules(right, view)

    def _draw_status(self, canvas: Canvas, view: LobbyView, cue: str) -> None:
        if text := cue or (self._editor and self._editor.explanation):
            if canvas.paragraph(0, text, "loud" if cue else "strong", centred=True) == 1:
                canvas.centre(1, view.problem or "", "dim")
            return
        status = table_status.lobby_status(view, voice_of(view))
        if view.starts_at is not None and not view.problem:
            status = "The rematch is on."
        canvas.centre(0, status, "strong")
        if view.hosting:
            deal = [] if view.problem else [Button("Enter", "deal")]
            widgets.buttons(canvas, 1, [*deal, Button("B", "add a bot"), Button("Tab", "rules")])

    def _keys(self, view: LobbyView, way_out: str) -> list[Button]:
        leave = Button("Esc", way_out, "escape")
        if not view.hosting:
            return [*[Button("R", "ready")] * (view.number > 1), TALK, leave]
        if self._editor:
            return list(rule_editor.KEYS)
        return [
            Button("↑↓", "choose", "down"),
            Button("←→", "move seat", "right"),
            Button("X", "remove"),
            Button("1 2 3", "easy to expert bot", "b"),
            TALK,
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


def _draw_rules(canvas: Canvas, view: LobbyView) -> None:
    """A guest first reads how tonight differs, which is all that an old hand needs."""
    preset = preset_of(view.rules)
    named = f": {preset.title}" if preset and preset.values else ""
    widgets.heading(canvas, 0, "House rules" + named)
    canvas.on_click("tab")
    y, lines = 1, view.rules.describe()
    text = canvas.part(2, 0, canvas.width, canvas.height)
    rows = [len(wrap(line, text.width)) for line in lines]
    differs = not view.hosting and view.rules != USUAL
    if differs:
        y = canvas.paragraph(y, view.rules.differences(len(view.players)), "loud") + 1
    all_fit = y + sum(rows) <= canvas.height
    for line, needed in zip(lines, rows, strict=True):
        if not all_fit and (differs or y + needed >= canvas.height):
            canvas.rows(min(y, canvas.height - 1)).fill("page").put(0, 0, _REST, "dim")
            return
        canvas.put(0, y, "·", "accent")
        y = text.paragraph(y, line)
