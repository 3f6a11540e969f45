"""Draws a terminal's frames as an SVG picture that moves, with no script, so GitHub shows it."""

from itertools import accumulate, groupby, product
from xml.sax.saxutils import escape

WIDE, HIGH, MARGIN = 9, 18, 12
# These glyphs are drawn as shapes (x, y, width, height, in cells), since fonts leave gaps.
BLOCKS = {
    "█": (0, 0, 1, 1),
    "▀": (0, 0, 1, 0.5),
    "▄": (0, 0.5, 1, 0.5),
    "▌": (0, 0, 0.5, 1),
    "▐": (0.5, 0, 0.5, 1),
    "▏": (0, 0, 0.125, 1),
    "▗": (0.5, 0.5, 0.5, 0.5),
    "▖": (0, 0.5, 0.5, 0.5),
    "▝": (0.5, 0, 0.5, 0.5),
    "▘": (0, 0, 0.5, 0.5),
}


def colours(char):
    ink = "#cccccc" if char.fg == "default" else f"#{char.fg}"
    ground = "#000000" if char.bg == "default" else f"#{char.bg}"
    return (ground, ink) if char.reverse else (ink, ground)


def runs(items, key):
    """Gives each stretch of items with one key: the key, where it starts, and its items."""
    start = 0
    for same, run in groupby(items, key):
        run = list(run)
        yield same, start, run
        start += len(run)


def shapes(row):
    boxes = [(ground, x, 0, len(run), 1) for ground, x, run in runs(row, lambda c: colours(c)[1])]
    for (glyph, ink), x, run in runs(row, lambda char: (char.data, colours(char)[0])):
        if glyph in BLOCKS:
            left, top, width, height = BLOCKS[glyph]
            joined = [(x, len(run))] if width == 1 else [(x + n, width) for n in range(len(run))]
            boxes += [(ink, at + left, top, across, height) for at, across in joined]
    for colour, same in groupby(boxes, lambda box: box[0]):
        outline = "".join(
            f"M{x * WIDE:g} {y * HIGH:g}h{w * WIDE:g}v{h * HIGH:g}h-{w * WIDE:g}z"
            for _, x, y, w, h in same
        )
        yield f'<path fill="{colour}" d="{outline}"/>'


def letters(row):
    """Each glyph is given its own column, so that any font keeps the grid."""
    for (ink, bold), x, run in runs(row, lambda char: (colours(char)[0], char.bold)):
        drawn = {n: c.data for n, c in enumerate(run, x) if c.data.strip() and c.data not in BLOCKS}
        if drawn:
            columns, weight = " ".join(str(n * WIDE) for n in drawn), ' class="b"' * bold
            text = escape("".join(drawn.values()))
            yield f'<text x="{columns}" y="14" fill="{ink}"{weight}>{text}</text>'


def svg(frames):
    """A frame is how many seconds it shows, and its rows of pyte's Char.

    A row's shapes, and its letters, are drawn once and show for as long as they stay the same.
    """
    width, height = len(frames[0][1][0]) * WIDE, len(frames[0][1]) * HIGH
    times = [0, *accumulate(seconds for seconds, _ in frames)]
    drawings, spans, uses = {}, {}, []
    for layer, y in product((shapes, letters), range(len(frames[0][1]))):
        for drawing, first, same in runs(["".join(layer(rows[y])) for _, rows in frames], str):
            if not drawing:
                continue
            row = drawings.setdefault(drawing, f"r{len(drawings)}")
            span = spans.setdefault((first, first + len(same)), f"s{len(spans)}")
            # Where nothing may move, the first frame stays.
            hidden = ' visibility="hidden"' * (first > 0)
            uses.append(f'<use href="#{row}" y="{y * HIGH}" class="{span}"{hidden}/>')
    rows = "".join(f'<g id="{row}">{drawing}</g>' for drawing, row in drawings.items())
    style = f"use{{animation:{times[-1]:.1f}s step-end infinite}}"
    style += ".b{font-weight:bold}path{shape-rendering:crispEdges}"
    for (first, end), span in spans.items():
        shows, hides = (f"{times[frame] / times[-1]:.2%}" for frame in (first, end))
        steps = f"0%,{hides}{{visibility:hidden}}{shows}{{visibility:visible}}"
        style += f".{span}{{animation-name:{span}}}@keyframes {span}{{{steps}}}"
    outer = width + 2 * MARGIN, height + 2 * MARGIN
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {outer[0]} {outer[1]}" '
        f'width="{outer[0]}" font-family="DejaVu Sans Mono, Menlo, Consolas, monospace" '
        f'font-size="15"><style>{style}</style><defs>{rows}</defs>'
        '<rect width="100%" height="100%" rx="10" fill="#0a0c0d"/>'
        f'<g transform="translate({MARGIN} {MARGIN})">{"".join(uses)}</g></svg>\n'
    )
