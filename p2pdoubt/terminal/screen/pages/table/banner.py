"""What must be seen whichever page of a table shows. It is drawn over the top rows."""

from p2pdoubt.api.events import Update
from p2pdoubt.api.views import TableView
from p2pdoubt.session.words import table_status
from p2pdoubt.session.words.narration import narrate_table
from p2pdoubt.terminal.screen.toolkit import widgets
from p2pdoubt.terminal.screen.toolkit.canvas import Canvas, length
from p2pdoubt.terminal.screen.toolkit.navigator import Cue
from p2pdoubt.terminal.screen.toolkit.text import fit, wrap
from p2pdoubt.terminal.screen.toolkit.widgets import Button

_NEWS_S = 7


class Banner:
    def __init__(self) -> None:
        self._view = TableView()
        self._news = Cue()

    def follow(self, update: Update) -> None:
        self._view = update.view
        for line in narrate_table(update.event, update.view.game.me if update.view.game else None):
            self._news.say(line.text, _NEWS_S)

    def draw(self, canvas: Canvas, *, with_news: bool) -> None:
        """`with_news` adds the latest talk or change of rules, for a page with no log."""
        lobby, game, now = self._view.lobby, self._view.game, canvas.frame.now
        rows: list[tuple[str, list[Button]]] = []
        if game and game.pause and not game.result:
            widgets.seconds_left(canvas, game.pause.ends_at)
            go_on = [] if game.me is None else [Button("P", "go on")]
            rows.append((table_status.pause_text(game.pause, game, now), go_on))
        if lobby and (countdown := table_status.countdown(lobby, now)):
            widgets.seconds_left(canvas, lobby.starts_at or now)
            rows.append((countdown, []))
        if lobby and lobby.knocks:
            answers = [Button("Y", "let in"), Button("N", "turn away")]
            rows.append((f"{lobby.knocks[0].name} asks to join.", answers))
        for y, (text, keys) in enumerate(rows):
            _draw_row(canvas.rows(y, 1).fill("active"), text, keys)
        if with_news and (news := self._news.read(canvas)):
            box = canvas.rows(len(rows), min(len(wrap(news, canvas.width - 2)), 2))
            box.fill("bubble").inset(1).paragraph(0, news, centred=True)


def _draw_row(canvas: Canvas, text: str, keys: list[Button]) -> None:
    key_cells = sum(length(f" {key.cap}  {key.label}   ") for key in keys)
    text = fit(text, canvas.width - key_cells)
    row = canvas.middle(length(text) + key_cells)
    x = row.put(0, 0, text, "strong")
    widgets.buttons(row.part(x, 0, key_cells, 1), 0, keys)
