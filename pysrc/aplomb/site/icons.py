"""Draws the icons as CSS clip paths. As SVG images, each would be a document to load at start."""

from itertools import pairwise
from math import hypot

_GRID = 24  # the icons are designed on a square of this side
_PIXELS = 20  # and shown at this size
# Each icon's lines, separated by commas. A line is the x and y of each point that it goes through.
_STROKES = {
    "down": "6 9 12 15 18 9",
    "up": "6 15 12 9 18 15",
    "minus": "5 12 19 12",
    "plus": "5 12 19 12, 12 5 12 19",
    "close": "6 6 18 18, 18 6 6 18",
    "bars": "4 6 20 6, 4 12 20 12, 4 18 20 18",
    "dots": "5 12 5.6 12, 11.7 12 12.3 12, 18.4 12 19 12",
    "roll": "12 2 21 7 21 17 12 22 3 17 3 7 12 2, 12 7 17 16 7 16 12 7",
    "fight": "3 3 20 20, 21 3 4 20, 14 20 20 14, 4 14 10 20",
    "odds": "4 20 4 14, 9 20 9 5, 15 20 15 9, 20 20 20 16",
    "log": "4 6 5 6, 9 6 20 6, 4 12 5 12, 9 12 20 12, 4 18 5 18, 9 18 20 18",
    "rules": "12 6 8 4.4 3 5 3 19 8 18.4 12 20 16 18.4 21 19 21 5 16 4.4 12 6 12 20",
}
_USUAL_WIDTH = 2.2
_OTHER_WIDTHS = {"dots": 3.5}


def _outline(line: str, width: float) -> str:
    """Give the SVG path around a line, in which each segment is a bar with round ends.

    Every bar is traced in the same direction, so that overlaps stay filled.
    """
    scale = _PIXELS / _GRID
    radius = width * scale / 2
    numbers = [float(number) * scale for number in line.split()]
    points = zip(numbers[::2], numbers[1::2], strict=True)
    bars = []
    for (x, y), (to_x, to_y) in pairwise(points):
        dx, dy = to_x - x, to_y - y
        length = hypot(dx, dy)
        # This is the way from the middle of the bar out to one of its edges.
        out_x, out_y = -dy * radius / length, dx * radius / length
        # SVG enlarges an arc that is too small to reach its end, so each is a half circle.
        bars.append(
            f"M{x + out_x:.2f} {y + out_y:.2f}"
            f"l{dx:.2f} {dy:.2f}a.5 .5 0 0 0 {-2 * out_x:.2f} {-2 * out_y:.2f}"
            f"l{-dx:.2f} {-dy:.2f}a.5 .5 0 0 0 {2 * out_x:.2f} {2 * out_y:.2f}z"
        )
    return "".join(bars)


def styles() -> str:
    """Write a CSS rule for each icon."""
    rules = []
    for name, lines in _STROKES.items():
        width = _OTHER_WIDTHS.get(name, _USUAL_WIDTH)
        path = "".join(_outline(line, width) for line in lines.split(","))
        rules.append(f'.icon.{name} {{ clip-path: path("{path}"); }}\n')
    return "".join(rules)
