"""Draws a terminal's cells as an SVG picture."""

from itertools import groupby
from xml.sax.saxutils import escape

WIDE, HIGH, MARGIN = 9, 18, 12
# Drawn as shapes (x, y, width, height, in cells), since fonts leave gaps between them.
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


def rectangle(x, y, width, height, colour):
    return (
        f'<rect x="{x * WIDE:g}" y="{y * HIGH:g}" width="{width * WIDE:g}" '
        f'height="{height * HIGH:g}" fill="{colour}"/>'
    )


def svg(rows):
    """`rows` are lists of pyte's Char."""
    shapes, letters = [], []
    for y, row in enumerate(rows):
        x = 0
        for ground, same in groupby(colours(char)[1] for char in row):
            run = len(list(same))
            shapes.append(rectangle(x, y, run, 1, ground))
            x += run
        for x, char in enumerate(row):
            ink = colours(char)[0]
            if char.data in BLOCKS:
                left, top, width, height = BLOCKS[char.data]
                shapes.append(rectangle(x + left, y + top, width, height, ink))
            elif char.data.strip():
                bold = ' font-weight="bold"' if char.bold else ""
                place = f'x="{x * WIDE}" y="{y * HIGH + 14}"'
                letters.append(f'<text {place} fill="{ink}"{bold}>{escape(char.data)}</text>')
    width, height = len(rows[0]) * WIDE + 2 * MARGIN, len(rows) * HIGH + 2 * MARGIN
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        'font-family="DejaVu Sans Mono, Menlo, Consolas, monospace" font-size="15">'
        f'<rect width="{width}" height="{height}" rx="10" fill="#0a0c0d"/>'
        f'<g transform="translate({MARGIN} {MARGIN})">'
        f'<g shape-rendering="crispEdges">{"".join(shapes)}</g>{"".join(letters)}</g></svg>\n'
    )
