"""The icons, as CSS clip paths. As SVG images, each would cost a start a whole document."""

from itertools import pairwise
from math import hypot

_GRID, _PIXELS = 24, 20
# Lines through points on the grid, apart by commas.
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
_WIDTH = {"dots": 3.5}


def _outline(line: str, width: float) -> str:
    """Each stretch as a bar with round ends. All turn the same way, so overlaps stay filled."""
    scale = _PIXELS / _GRID
    numbers, r = [float(each) * scale for each in line.split()], width * scale / 2
    bars = []
    for (x, y), (to_x, to_y) in pairwise(zip(numbers[::2], numbers[1::2], strict=True)):
        dx, dy = to_x - x, to_y - y
        sx, sy = -dy * r / hypot(dx, dy), dx * r / hypot(dx, dy)
        bars.append(
            f"M{x + sx:.2f} {y + sy:.2f}l{dx:.2f} {dy:.2f}a.5 .5 0 0 0 {-2 * sx:.2f} {-2 * sy:.2f}"
            f"l{-dx:.2f} {-dy:.2f}a.5 .5 0 0 0 {2 * sx:.2f} {2 * sy:.2f}z"
        )
    return "".join(bars)


def styles() -> str:
    outlines = {
        name: "".join(_outline(line, _WIDTH.get(name, 2.2)) for line in lines.split(","))
        for name, lines in _STROKES.items()
    }
    return "".join(f'.icon.{name} {{ clip-path: path("{d}"); }}\n' for name, d in outlines.items())
