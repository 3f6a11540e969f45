"""The middle of the table: the claim, the pile, a doubt and its cards, or the deal."""

from p2pdoubt.rules.cards import Cards
from p2pdoubt.session.state import Felt, LatestPlay, Reveal, State
from p2pdoubt.session.words.voice import counted
from p2pdoubt.terminal.screen.toolkit import art, widgets
from p2pdoubt.terminal.screen.toolkit.canvas import Canvas, Line, Span, length
from p2pdoubt.terminal.screen.toolkit.widgets import Button

HEIGHT = 8
_PANE_ROWS = 5
_TALL_PANE_ROWS = 12
_UNDER_TALL_CARDS = 8
TALL_HEIGHT = _TALL_PANE_ROWS + 4
_PILE_CARDS_DRAWN = 4


def draw(
    canvas: Canvas, state: State, *, typing: bool = False, face_up: Cards | None = None
) -> None:
    """`face_up` gives the cards of the claim, where a replay knows them."""
    inside, felt = art.felt(canvas, 3 if canvas.height <= HEIGHT else 6), state.felt
    if inside.height > _TALL_PANE_ROWS + 2:
        inside = inside.middle(inside.width, _TALL_PANE_ROWS + 2)
    if felt is None:
        return
    if felt.dealing:
        _deal(inside, felt)
        return
    action(inside.rows(inside.height - 1), felt, state.shout, typing=typing)
    panes = inside.rows(0, inside.height - 1)
    if panes.height < _TALL_PANE_ROWS:
        panes = panes.middle(panes.width, _PANE_ROWS)
    if felt.reveal and felt.claim and felt.claim.play != felt.reveal.play:
        half = panes.width // 2
        _reveal(panes.part(0, 0, half - 1, panes.height), felt.reveal)
        for y in range(min(panes.height, _TALL_PANE_ROWS)):
            panes.put(half - 1, y, "│", "faint")
        _claim(panes.part(half + 1, 0, half, panes.height), state, felt, felt.claim, face_up)
    elif felt.reveal:
        _reveal(panes, felt.reveal)
    elif felt.claim:
        _claim(panes, state, felt, felt.claim, face_up)
    else:
        _pile(panes, felt)


def action(canvas: Canvas, felt: Felt, shout: str, *, typing: bool) -> None:
    """One row: the chance to doubt, or my turn, or whom the game waits for."""
    clock = widgets.countdown(canvas, felt.clock.ends_at, felt.clock.total_s) if felt.clock else []
    if felt.asks_doubt:
        roomy = canvas.width >= 48
        label = shout if roomy else "doubt"
        keys = [Button("D", label), Button("Space", "let it go" if roomy else "let go", " ")]
        if typing:  # D and Space are text just now
            keys = [Button("Ctrl-D", label, "c-d"), *([widgets.ESCAPE] if roomy else [])]
        widgets.buttons(canvas, 0, keys, clock if roomy else clock[-1:])
    elif felt.my_turn:
        turn = [("key", " YOUR TURN "), ("", " Play ")]
        gap = ("", "  " if clock else "")
        lines = ([*turn, due, gap, *tail] for due in _due(felt) for tail in (clock, clock[-1:]))
        canvas.centre(0, canvas.best_fit(*lines))
    else:
        canvas.centre(0, felt.waiting, "dim")


def due_line(canvas: Canvas, felt: Felt) -> list[Span]:
    words, *figures = ([("", f"{felt.next_up} "), due] for due in _due(felt))
    return figures[0] if figures and length(words) > canvas.width else words


def _due(felt: Felt) -> list[Span]:
    figures = [felt.due_figures] if felt.due_figures else []
    return [("accent", wording) for wording in (felt.due.upper(), *figures)]


def claim_line(claim: LatestPlay) -> list[Span]:
    return [("", f"{claim.who}: "), ("accent", claim.text.upper())]


def verdict(reveal: Reveal) -> list[Span]:
    if reveal.lied is None:
        return []
    word = ("alarm", " LIE! ") if reveal.lied else ("safe", " TRUE! ")
    return [word, ("strong", f" {reveal.outcome}")]


def turned(canvas: Canvas, reveal: Reveal, size: art.CardSize) -> None:
    art.spread(canvas, [face.card if face else None for face in reveal.cards], size)


def _deal(canvas: Canvas, felt: Felt) -> None:
    size, cards, _, foot = _measures(canvas)
    canvas.centre(0, f"{felt.dealing}…", "strong")
    art.spread(cards.middle(48), [None] * (1 + round(felt.progress * 11)), size)
    meter = [*widgets.meter(felt.progress, 30), ("dim", f" {felt.progress:4.0%}")]
    canvas.centre(min(foot, _UNDER_TALL_CARDS), meter)
    canvas.centre(canvas.height - 1, felt.waiting, "dim")


def _measures(canvas: Canvas) -> tuple[art.CardSize, Canvas, Canvas | None, int]:
    """The card size, the rows for cards, those for big letters if any, and the last row."""
    if canvas.height >= _TALL_PANE_ROWS:
        letters = canvas.rows(_UNDER_TALL_CARDS, art.BIG_HEIGHT)
        return art.LARGE, canvas.rows(2, art.LARGE.height), letters, _TALL_PANE_ROWS - 1
    return art.SMALL, canvas.rows(1, art.SMALL.height), None, _PANE_ROWS - 1


def _pile(canvas: Canvas, felt: Felt) -> None:
    """With the cards that the player on turn has lifted, and a gap for each one put back."""
    size, cards, letters, foot = _measures(canvas)
    caption = _pile_line(felt)
    if felt.cleared:
        caption = canvas.best_fit(felt.cleared, felt.cleared.partition(": ")[2])
    canvas.centre(_UNDER_TALL_CARDS if letters else foot, caption, "loud")
    canvas.centre(0, due_line(canvas, felt))
    heap = min(felt.pile, _PILE_CARDS_DRAWN)
    x = (cards.width - size.width - heap) // 2
    for place in range(heap):
        art.back(cards.part(x + place, 0, *size))
    if not heap:
        cards.part(x, 0, *size).outline()
    beside = cards.part(x + size.width + heap + 2, 0, cards.width, size.height)
    places = range(min(felt.lifted + felt.put_back, (beside.width - size.width) // 2 + 1))
    for place in reversed(places):
        card = beside.part(2 * place, 0, *size)
        if place < felt.lifted:
            art.back(card)
        else:
            card.fill("felt").outline("dim")


def _pile_line(felt: Felt) -> Line:
    return [("dim", "Pile: "), ("strong", counted(felt.pile, "card"))]


def _claim(
    canvas: Canvas, state: State, felt: Felt, claim: LatestPlay, face_up: Cards | None
) -> None:
    size, cards, letters, foot = _measures(canvas)
    canvas.centre(0, claim_line(claim))
    if letters:
        canvas.centre(_UNDER_TALL_CARDS, _pile_line(felt))
    else:
        cards = _make_room_for_pile(cards, claim.count, felt.pile)
    art.spread(cards, face_up or [None] * claim.count, size)
    if felt.doubter:
        canvas.centre(
            foot, [("strong", f"{felt.doubter}: "), ("alarm", f" {state.shout.upper()} ")]
        )
    elif claim.last:
        warning = canvas.best_fit(" LAST CARD! Doubt now or never ", " LAST CARD! ")
        canvas.centre(foot, warning, "alarm")
    else:
        holding = canvas.best_fit(state.holding, state.holding.partition(" of the")[0] + ".")
        canvas.centre(_UNDER_TALL_CARDS + 1 if letters else foot, holding, "dim")
    if letters and (claim.last or felt.doubter):
        canvas.centre(_UNDER_TALL_CARDS - 1, _pile_line(felt))
        art.big(letters.fill("felt"), "DOUBT!" if felt.doubter else "LAST CARD", "loud")


def _make_room_for_pile(canvas: Canvas, count: int, pile: int) -> Canvas:
    label = 11
    room = art.spread_width(count, art.SMALL, canvas.width - label)
    both = canvas.middle(room + label)
    both.put(room + 2, 1, [("dim", "Pile: "), ("strong", str(pile))])
    return both.part(0, 0, room, canvas.height)


def _reveal(canvas: Canvas, reveal: Reveal) -> None:
    size, cards, letters, foot = _measures(canvas)
    canvas.centre(0, canvas.best_fit(reveal.title, reveal.brief), "strong")
    if letters is None:
        # The same room for either word, or the layout would tell before the cards do.
        beside = art.big_width("TRUE") + 2
        if not canvas.frame.blocks or canvas.width - beside < art.CORNER * len(reveal.cards) + 2:
            beside = 8
        room = art.spread_width(len(reveal.cards), size, canvas.width - beside)
        both = cards.middle(room + beside)
        cards, letters = both.part(0, 0, room, 3), both.part(room + 1, 0, beside - 1, 3)
    turned(cards, reveal, size)
    if told := verdict(reveal):
        art.big(letters, *(("LIE", "lie") if reveal.lied else ("TRUE", "true")))
        late = [("dim", f" {reveal.aside}")] if reveal.aside else []
        canvas.centre(foot, canvas.best_fit(told + late, told))
