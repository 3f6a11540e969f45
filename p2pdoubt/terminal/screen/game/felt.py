"""The middle of the table: the claim, the pile, a doubt and its cards, or the deal."""

from dataclasses import replace

from p2pdoubt.rules.cards import RANKS, Card, Cards, is_lie, rank_of
from p2pdoubt.rules.events import Played
from p2pdoubt.rules.game import Game, Phase
from p2pdoubt.session.words import narration, table_status
from p2pdoubt.session.words.voice import Voice, claim, counted, listed
from p2pdoubt.terminal.screen.game.scene import TURN_OVER_S, Reveal, Scene
from p2pdoubt.terminal.screen.toolkit import art, widgets
from p2pdoubt.terminal.screen.toolkit.canvas import Canvas, Line, Span, length
from p2pdoubt.terminal.screen.toolkit.widgets import Button

HEIGHT = 8
_PANE_ROWS = 5
_TALL_PANE_ROWS = 12
_UNDER_TALL_CARDS = 8
TALL_HEIGHT = _TALL_PANE_ROWS + 4
_PILE_CARDS_DRAWN = 4


def draw(canvas: Canvas, scene: Scene, face_up: Cards | None = None) -> None:
    """`face_up` gives the cards of the claim, where a replay knows them."""
    inside = art.felt(canvas, 3 if canvas.height <= HEIGHT else 6)
    if inside.height > _TALL_PANE_ROWS + 2:
        inside = inside.middle(inside.width, _TALL_PANE_ROWS + 2)
    if scene.view.game.phase in (Phase.DEAL, Phase.LEAD):
        _deal(inside, scene)
        return
    action(inside.rows(inside.height - 1), scene)
    panes = inside.rows(0, inside.height - 1)
    if panes.height < _TALL_PANE_ROWS:
        panes = panes.middle(panes.width, _PANE_ROWS)
    reveal = scene.reveal(canvas.frame.now)
    if reveal is None:
        _present(panes, scene, face_up)
    elif reveal.event.play == scene.view.game.plays:
        _reveal(panes, scene, reveal)
    else:
        half = panes.width // 2
        _reveal(panes.part(0, 0, half - 1, panes.height), scene, reveal)
        for y in range(min(panes.height, _TALL_PANE_ROWS)):
            panes.put(half - 1, y, "│", "faint")
        _present(panes.part(half + 1, 0, half, panes.height), scene, face_up)


def action(canvas: Canvas, scene: Scene) -> None:
    """One row: the chance to doubt, or my turn, or whom the game waits for."""
    view, rules = scene.view, scene.view.game.rules
    clock: list[Span] = []
    if view.turn_deadline is not None and rules.turn_time:
        clock = widgets.countdown(canvas, view.turn_deadline, rules.turn_time)
    if scene.controls.may_doubt:
        if view.doubt_deadline is not None:
            total_s = rules.doubt_time + scene.table.extra_doubt_s
            clock = widgets.countdown(canvas, view.doubt_deadline, total_s)
        roomy = canvas.width >= 48
        keys = [
            Button("D", "I doubt it!" if roomy else "doubt"),
            Button("Space", "let it go" if roomy else "let go", " "),
        ]
        if scene.chat.typing:  # D and Space are text just now
            keys = [Button("Ctrl-D", keys[0].label, "c-d"), *[widgets.ESCAPE] * roomy]
        widgets.buttons(canvas, 0, keys, clock if roomy else clock[-1:])
    elif view.my_turn and not scene.controls.bot_plays:
        turn = [("key", " YOUR TURN "), ("", " Play ")]
        gap = ("", "  " if clock else "")
        lines = (
            [*turn, due, gap, *tail] for due in _due(view.game) for tail in (clock, clock[-1:])
        )
        canvas.centre(0, canvas.best_fit(*lines))
    elif view.result is None:
        canvas.centre(0, table_status.waiting_for(view, scene.voice), "dim")


def due_line(canvas: Canvas, scene: Scene) -> list[Span]:
    game = scene.view.game
    who = "Now for" if game.turn == scene.view.me else f"{scene.voice.name(game.turn)} to play"
    words, *figures = ([("", f"{who} "), due] for due in _due(game))
    return figures[0] if figures and length(words) > canvas.width else words


def _due(game: Game) -> list[Span]:
    """What may be claimed in words, and where that is a few ranks, in figures too."""
    wordings = [table_status.ranks_due(game).upper()]
    if 1 < len(game.ranks) < len(RANKS):
        wordings.append(listed([RANKS[rank] for rank in game.ranks], "or"))
    return [("accent", wording) for wording in wordings]


def claim_line(scene: Scene, played: Played) -> list[Span]:
    said = claim(played.count, played.rank).upper()
    return [("", f"{scene.voice.does(played.seat, 'say')}: "), ("accent", said)]


def verdict(lied: bool) -> Span:
    return ("alarm", " LIE! ") if lied else ("safe", " TRUE! ")


def outcome(reveal: Reveal, voice: Voice) -> list[Span]:
    """The verdict, and who takes the pile. A number is given only for cards that have moved."""
    event = reveal.event
    taking = f"{voice.does(event.picker, 'take')} the pile."
    if reveal.taken is not None:
        taking = narration.taking(replace(event, pile=reveal.taken), voice)
    return [verdict(event.lied), ("strong", f" {taking}")]


def _briefly(reveal: Reveal, voice: Voice) -> list[Span]:
    taker = f" {voice.name(reveal.event.picker)} +{reveal.taken}" if reveal.taken else ""
    return [verdict(reveal.event.lied), ("strong", taker)]


def _deal(canvas: Canvas, scene: Scene) -> None:
    view = scene.view
    size, cards, _, foot = _measures(canvas)
    step = f"{table_status.deal_step(view)}…"
    canvas.centre(0, step, "strong")
    art.spread(cards.middle(48), [None] * (1 + round(view.progress * 11)), size)
    canvas.centre(
        min(foot, _UNDER_TALL_CARDS),
        [*widgets.meter(view.progress, 30), ("dim", f" {view.progress:4.0%}")],
    )
    canvas.centre(canvas.height - 1, table_status.waiting_for(view, scene.voice), "dim")


def _measures(canvas: Canvas) -> tuple[art.CardSize, Canvas, Canvas | None, int]:
    """The card size, the rows for cards, those for big letters if any, and the last row."""
    if canvas.height >= _TALL_PANE_ROWS:
        letters = canvas.rows(_UNDER_TALL_CARDS, art.BIG_HEIGHT)
        return art.LARGE, canvas.rows(2, art.LARGE.height), letters, _TALL_PANE_ROWS - 1
    return art.SMALL, canvas.rows(1, art.SMALL.height), None, _PANE_ROWS - 1


def _present(canvas: Canvas, scene: Scene, face_up: Cards | None) -> None:
    if played := scene.view.game.claim:
        _claim(canvas, scene, played, face_up)
    else:
        _pile(canvas, scene)


def _pile(canvas: Canvas, scene: Scene) -> None:
    """With the cards that the player on turn has lifted, and a gap for each one put back."""
    game = scene.view.game
    size, cards, letters, foot = _measures(canvas)
    caption = _pile_line(game)
    if scene.cleared:
        gone = f"{counted(scene.cleared, 'card')} left the game"
        caption = canvas.best_fit(f"All passed: {gone}.", gone)
    canvas.centre(_UNDER_TALL_CARDS if letters else foot, caption, "loud")
    if game.phase is Phase.PLAY:
        canvas.centre(0, due_line(canvas, scene))
    heap = min(game.pile_size, _PILE_CARDS_DRAWN)
    x = (cards.width - size.width - heap) // 2
    for place in range(heap):
        art.back(cards.part(x + place, 0, *size))
    if not heap:
        cards.part(x, 0, *size).outline()
    if game.phase is Phase.PLAY and game.turn != scene.view.me:
        _lifted(cards.part(x + size.width + heap + 2, 0, cards.width, size.height), scene, size)


def _lifted(canvas: Canvas, scene: Scene, size: art.CardSize) -> None:
    lifted = scene.view.lifted
    places = range(min(lifted + scene.lifts.put_back, (canvas.width - size.width) // 2 + 1))
    for place in reversed(places):
        card = canvas.part(2 * place, 0, *size)
        art.back(card) if place < lifted else card.fill("felt").outline("dim")


def _pile_line(game: Game) -> Line:
    return [("dim", "Pile: "), ("strong", counted(game.pile_size, "card"))]


def _claim(canvas: Canvas, scene: Scene, played: Played, face_up: Cards | None) -> None:
    view, game, voice = scene.view, scene.view.game, scene.voice
    size, cards, letters, foot = _measures(canvas)
    pile = _pile_line(game)
    canvas.centre(0, claim_line(scene, played))
    if letters:
        canvas.centre(_UNDER_TALL_CARDS, pile)
    else:
        cards = _make_room_for_pile(cards, played.count, game.pile_size)
    art.spread(cards, face_up or [None] * played.count, size)
    last = game.counts[played.seat] == 0
    doubter = view.me if scene.controls.is_doubting else game.doubter
    if doubter is not None:
        shout = [("strong", f"{voice.name(doubter)}: "), ("alarm", " I DOUBT IT! ")]
        canvas.centre(foot, shout)
    elif last:
        warning = canvas.best_fit(" LAST CARD! Doubt now or never ", " LAST CARD! ")
        canvas.centre(foot, warning, "alarm")
    elif view.hand and played.seat != view.me and not scene.hand_hidden:
        held = sum(rank_of(card) == played.rank for card in view.hand)
        holding = canvas.best_fit(table_status.holding(view, played.rank), f"You hold {held}.")
        canvas.centre(_UNDER_TALL_CARDS + 1 if letters else foot, holding, "dim")
    if letters and (last or doubter is not None):
        canvas.centre(_UNDER_TALL_CARDS - 1, pile)
        art.big(letters.fill("felt"), "LAST CARD" if doubter is None else "DOUBT!", "loud")


def _make_room_for_pile(canvas: Canvas, count: int, pile: int) -> Canvas:
    label = 11
    room = art.spread_width(count, art.SMALL, canvas.width - label)
    both = canvas.middle(room + label)
    both.put(room + 2, 1, [("dim", "Pile: "), ("strong", str(pile))])
    return both.part(0, 0, room, canvas.height)


def _reveal(canvas: Canvas, scene: Scene, reveal: Reveal) -> None:
    event, voice, frame = reveal.event, scene.voice, canvas.frame
    size, cards, letters, foot = _measures(canvas)
    brief = f"{voice.name(event.by)} doubted {claim(len(event.cards), event.rank)}"
    briefest = f"{voice.name(event.by)} doubted"
    canvas.centre(0, canvas.best_fit(narration.doubted(event, voice), brief, briefest), "strong")
    word, ink = ("LIE", "lie") if event.lied else ("TRUE", "true")
    if letters is None:
        # The same room for either word, or the layout would tell before the cards do.
        beside = art.big_width("TRUE") + 2
        if not frame.blocks or canvas.width - beside < art.CORNER * len(event.cards) + 2:
            beside = 8
        room = art.spread_width(len(event.cards), size, canvas.width - beside)
        both = cards.middle(room + beside)
        cards, letters = both.part(0, 0, room, 3), both.part(room + 1, 0, beside - 1, 3)

    # False cards come first, in case there is no room for all.
    order = sorted(event.cards, key=lambda card: not is_lie([card], event.rank))
    step = TURN_OVER_S / (len(order) + 1)
    turned = int(min((frame.now - reveal.at) / step, len(order) + 1))
    shown: list[Card | None] = [card if n < turned else None for n, card in enumerate(order)]
    art.spread(cards, shown, size)
    if turned <= len(order):
        frame.redraw_at(reveal.at + (turned + 1) * step + 0.001)
        return
    art.big(letters, word, ink)
    told = outcome(reveal, voice)
    late = [("dim", f" {narration.too_late(reveal.late, voice)}")] if reveal.late else []
    canvas.centre(foot, canvas.best_fit(told + late, told, _briefly(reveal, voice)))
