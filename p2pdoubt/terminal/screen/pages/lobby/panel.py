"""The lobby: who is here and the rules, and for the host, the keys that change both."""

from p2pdoubt.rules.house import LEVELS
from p2pdoubt.session import intents as do
from p2pdoubt.session.lobby_state import LobbyState
from p2pdoubt.session.state import State
from p2pdoubt.session.words.narration import LogLine
from p2pdoubt.session.words.rule_menu import LENGTH_ROW
from p2pdoubt.terminal.screen.chat import TALK
from p2pdoubt.terminal.screen.game import table_layout
from p2pdoubt.terminal.screen.pages.lobby import rule_editor, seat_list
from p2pdoubt.terminal.screen.pages.lobby.rule_editor import RuleEditor
from p2pdoubt.terminal.screen.toolkit import art, widgets
from p2pdoubt.terminal.screen.toolkit.canvas import Canvas, length
from p2pdoubt.terminal.screen.toolkit.text import wrap
from p2pdoubt.terminal.screen.toolkit.widgets import Button

_BOT_KEYS = {"b": "normal"} | {str(number): level for number, level in enumerate(LEVELS, 1)}
_TWO_PANES_FROM = 72
_ROOMY = 18  # rows
_ASK_FOR_THE_PAGE = "A friend with nothing installed? Q shows what to open in any browser."
_SEAT_ROWS = 11  # a heading and a full table


class LobbyPanel:
    """Draws the lobby and takes its keys. It keeps the host's chosen seat, and any open menu."""

    def __init__(self, notice: str) -> None:
        self._notice = notice  # This is about the network, so it goes once that is seen to work.
        self._editor: RuleEditor | None = None
        self._seat = 0

    @property
    def is_editing(self) -> bool:
        return self._editor is not None

    def close(self) -> None:
        self._editor = None

    def press(self, key: str, lobby: LobbyState) -> do.Intent | None:
        if self._editor and (key in ("tab", "escape", "enter") or key.startswith("seat:")):
            self._editor = None
            return do.Edited()
        if self._editor:
            return self._editor.press(key, lobby)
        seats = max(len(lobby.seats), 1)
        self._seat = min(self._seat, seats - 1)
        seat = self._seat
        if key == "tab":
            self._editor = RuleEditor() if lobby.hosting else None
            return do.Edit()
        if key in _BOT_KEYS:
            return do.AddBot(_BOT_KEYS[key])
        if key == "k" or key.startswith("length:"):
            return do.Set(LENGTH_ROW, key.partition(":")[2])
        if key in ("x", "delete"):
            return do.Unseat(seat)
        if key.startswith("seat:"):
            self._seat = min(int(key.removeprefix("seat:")), seats - 1)
        elif key in widgets.UP_DOWN:
            self._seat = (seat + widgets.UP_DOWN[key]) % seats
        elif key in widgets.SIDEWAYS and lobby.hosting:
            self._seat = (seat + widgets.SIDEWAYS[key]) % seats
            return do.MoveSeat(seat, self._seat)
        return do.Deal() if key == "enter" else None

    def draw(self, canvas: Canvas, state: State, lobby: LobbyState) -> None:
        has_company = sum(not seat.bot for seat in lobby.seats) > 1
        if state.results or not lobby.hosting or has_company:
            self._notice = ""
        table_layout.header(canvas, state)
        widgets.footer(canvas, *self._keys(state, lobby))
        body = canvas.rows(1, canvas.height - 2).middle(104, 30).inset(1)
        gap = 1 if body.height >= 20 else 0
        top = _draw_invitation(body.rows(gap), state, lobby) + 2 * gap
        band = body.rows(body.height - 2 - 2 * gap)
        panes = body.rows(top, body.height - band.height - top).inset(1)
        above_the_news = self._draw_news(panes, state)
        self._draw_panes(above_the_news, state, lobby)
        if gap:
            band = art.felt(band)
        else:
            band.fill("felt")
        self._draw_status(band, state, lobby)

    def _draw_news(self, canvas: Canvas, state: State) -> Canvas:
        """Draws talk and notices in as many of the last rows as they need. Returns those above."""
        lines = [LogLine(self._notice, "loud")] if self._notice else []
        if not state.results:
            lines += state.log[-canvas.height :]
        if state.onlookers:
            canvas.put(0, canvas.height - 1, state.onlookers, "dim")
            canvas = canvas.rows(0, canvas.height - 1)
        needed = sum(len(wrap(line.text, canvas.width)) for line in lines)
        spare = min(canvas.height - _SEAT_ROWS - 1, 6)
        rows = min(needed, max(spare, 2))
        widgets.recent(canvas.rows(canvas.height - rows), lines)
        return canvas.rows(0, canvas.height - rows)

    def _draw_panes(self, canvas: Canvas, state: State, lobby: LobbyState) -> None:
        editor = self._editor
        if canvas.width + 2 >= _TWO_PANES_FROM:
            split = canvas.width * (11 if editor else 9) // 20
            left = canvas.part(0, 0, split - 1, canvas.height)
            right = canvas.part(split + 1, 0, canvas.width, canvas.height)
        else:
            rows = 0 if editor else len(lobby.seats) + 1
            left = canvas.rows(0, rows)
            right = canvas.rows(rows)
        if editor and editor.on_presets:
            rule_editor.draw_games(left, lobby)
        else:
            chosen = None
            if lobby.hosting and not editor:
                chosen = min(self._seat, len(lobby.seats) - 1)
            seat_list.draw(left, lobby.seats, chosen)
        if editor:
            editor.draw(right, lobby)
        else:
            _draw_rules(right, state, lobby)

    def _draw_status(self, canvas: Canvas, state: State, lobby: LobbyState) -> None:
        text = state.notice.text
        if not text and self._editor:
            text = self._editor.row(lobby).explanation
        if text:
            ink = "loud" if state.notice.text else "strong"
            rows_used = canvas.paragraph(0, text, ink, centred=True)
            if rows_used == 1:
                canvas.centre(1, lobby.problem, "dim")
            return
        canvas.centre(0, lobby.status, "strong")
        keys = [Button("Enter", "deal")] if state.may(do.Deal) else []
        if lobby.hosting:
            keys += [Button("B", "add a bot"), Button("Tab", "rules")]
        if lobby.hosting and canvas.width > 60:
            keys.append(Button("K", "classic" if lobby.lengths[1].chosen else "quick"))
        if state.action(do.InvitePhones) and canvas.width > 70:
            keys.append(Button("Q", "phones"))
        widgets.buttons(canvas, 1, widgets.quieted(keys, but=1 if lobby.hosting else 0))

    def _keys(self, state: State, lobby: LobbyState) -> list[Button]:
        leave = Button("Esc", "back" if state.results else "leave", "escape")
        if not lobby.hosting:
            ready = [Button("R", "ready")] if state.action(do.Rematch) else []
            return [*ready, TALK, Button("M", "menu"), leave]
        if self._editor:
            return list(rule_editor.KEYS)
        return [
            widgets.CHOOSE,
            Button("←→", "move seat", "right"),
            Button("X", "remove"),
            Button("1 2 3", "easy to expert bot", "b"),
            TALK,
            leave,
        ]


def _draw_invitation(canvas: Canvas, state: State, lobby: LobbyState) -> int:
    """Draws how others can join, and returns the rows used."""
    whole = " ".join(lobby.invitation)
    lines = (whole,) if length(whole) <= canvas.width else lobby.invitation
    y = 0
    for line in lines:
        y = canvas.paragraph(y, line, "strong", centred=True)
    if state.action(do.InvitePhones) and canvas.height >= _ROOMY:
        y = canvas.paragraph(y, lobby.browser_invitation or _ASK_FOR_THE_PAGE, "dim", centred=True)
    return y


def _draw_rules(canvas: Canvas, state: State, lobby: LobbyState) -> None:
    """Draws the game in brief, its length, and as much of tonight's other news as fits."""
    widgets.heading(canvas, 0, f"Tonight: {state.game}")
    canvas.on_click("tab")
    y = 1
    for number, line in enumerate(state.in_brief, 1):
        canvas.put(0, y, str(number), "accent")
        y = canvas.part(2, 0, canvas.width, canvas.height).paragraph(y, line)
    for each in lobby.lengths:
        mark = ("accent", "● ") if each.chosen else ("faint", "○ ")
        canvas.put(0, y, [mark, ("strong" if each.chosen else "dim", f"{each.title}, {each.line}")])
        canvas.rows(y, 1).on_click(f"length:{each.value}")
        y += 1
    text = canvas.part(2, 0, canvas.width, canvas.height)
    for line in (state.tonight, *lobby.notes):
        if y + len(wrap(line, text.width)) <= text.height:
            canvas.put(0, y, "·", "accent")
            y = text.paragraph(y, line, "loud" if line is state.tonight else "dim")
