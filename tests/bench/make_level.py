"""Prints a benchmark level as SVG: make_level.py SHAPE CURVES [SEED]

scatter  separate open ribbons of ten curves each
loop     one closed wavy wall
wide     the same wall, ten times as thick: wider than its bends
tangle   ribbons of ten curves, each crossing a few neighbours
arena    a wavy wall around islands of ten curves each
rings    concentric square arenas
gaps     one arena of straight lines, with a gap after each
clipped  filled squares under one clip path, which has as many corners
"""

import json
import math
import random
import sys

Point = tuple[float, float]


def spline(points: list[Point], closed: bool) -> str:
    """A Catmull-Rom curve through the points, as one path of cubics."""
    last = len(points) - 1

    def at(i: int) -> Point:
        return points[i % len(points)] if closed else points[min(max(i, 0), last)]

    data = [f"M{points[0][0]:.2f} {points[0][1]:.2f}"]
    for i in range(last + closed):
        (ax, ay), (bx, by), (cx, cy), (dx, dy) = at(i - 1), at(i), at(i + 1), at(i + 2)
        numbers = bx + (cx - ax) / 6, by + (cy - ay) / 6, cx - (dx - bx) / 6, cy - (dy - by) / 6, cx, cy
        data.append("C" + " ".join(f"{n:.2f}" for n in numbers))
    return f'<path d="{"".join(data)}{"Z" * closed}"/>'


def ring(x: float, y: float, radius: float, wobble: float, count: int) -> str:
    radii = [radius + random.uniform(-wobble, wobble) for _ in range(count)]
    step = math.tau / count
    return spline([(x + r * math.cos(i * step), y + r * math.sin(i * step)) for i, r in enumerate(radii)], True)


def ribbon(x: float, y: float, angle: float) -> str:
    local = [(i * 30 - 150, random.uniform(-12, 12)) for i in range(11)]
    c, s = math.cos(angle), math.sin(angle)
    return spline([(x + u * c - v * s, y + u * s + v * c) for u, v in local], False)


def grid(count: int, dx: float, dy: float, margin: float) -> list[Point]:
    columns = max(1, round(math.sqrt(count * dy / dx)))
    return [(margin + i % columns * dx, margin + i // columns * dy) for i in range(count)]


def on_circle(middle: float, radius: float, angle: float) -> str:
    return f"{middle + radius * math.cos(angle):.2f} {middle + radius * math.sin(angle):.2f}"


def level(shape: str, curves: int) -> tuple[float, list[str]]:
    """The page's side and its paths."""
    count = max(1, curves // 10)
    if shape == "scatter":
        return math.sqrt(count * 330 * 50) + 700, [ribbon(x, y, 0) for x, y in grid(count, 330, 50, 200)]
    if shape == "tangle":
        paths = [ribbon(x, y, random.uniform(0, math.pi)) for x, y in grid(count, 120, 120, 200)]
        return math.sqrt(count) * 120 + 520, paths
    if shape in ("loop", "wide"):
        radius = curves * 30 / math.tau + 20
        return 2 * radius + 120, [ring(radius + 60, radius + 60, radius, 12, curves)]
    if shape == "arena":
        side = math.sqrt(count) * 200 + 200
        wall = ring(side, side, 0.9 * side, 20, max(10, int(side / 20)))
        return 2 * side, [wall] + [ring(x, y, 50, 10, 10) for x, y in grid(count, 200, 200, side / 2 + 100)]
    if shape == "rings":
        side = curves * 25 + 100
        squares = [f'<rect x="{k}" y="{k}" width="{side - 2 * k}" height="{side - 2 * k}"/>'
                   for k in range(10, int(side) // 2 - 40, 50)]
        return side, ['<g id="Arena">', *squares, "</g>"]
    if shape == "gaps":
        radius, step = curves * 100 / math.tau, math.tau / curves
        lines = [f'<path d="M{on_circle(radius, radius, i * step)}L{on_circle(radius, radius, (i + 0.8) * step)}"/>'
                 for i in range(curves)]
        return 2 * radius, ['<g id="Arena">', *lines, "</g>"]
    if shape == "clipped":
        radius, step = math.sqrt(curves) * 25, math.tau / curves
        edge = " ".join(on_circle(radius, radius + i % 2 * 9, i * step) for i in range(curves))
        squares = [f'<rect x="{x}" y="{y}" width="30" height="30"/>' for x, y in grid(curves, 50, 50, 0)]
        return 2 * radius, [f'<clipPath id="c"><polygon points="{edge}"/></clipPath>',
                            '<g clip-path="url(#c)" fill="#345" stroke="none">', *squares, "</g>"]
    sys.exit(__doc__)


def track(curves: int) -> str:
    """A JSON level with one long road that winds and climbs, and has a section of eight points."""
    random.seed(1)
    places = [(x * 0.1, y * 0.1 + random.uniform(-0.6, 0.6), random.uniform(0, 1))
              for x, y in spiral(curves + 1)]
    points = []
    for i, place in enumerate(places):
        handle = [(b - a) / 6 for a, b in zip(places[max(i - 1, 0)], places[min(i + 1, curves)])]
        points.append({"position": [round(n, 3) for n in place], "tangent1": [round(-n, 3) for n in handle],
                       "tangent2": [round(n, 3) for n in handle]})
    section = [[-1, 0.3], [-0.9, 0.3], [-0.8, 0], [0.8, 0], [0.9, 0.3], [1, 0.3], [1, -0.2], [-1, -0.2]]
    return json.dumps({"lines": [{"name": "road", "role": "floor", "crossSection": section, "points": points}]})


def spiral(count: int) -> list[Point]:
    """Points 60 apart, on turns that are 50 apart."""
    angles = [math.sqrt(400 + i * 2 * 60 * math.tau / 50) for i in range(count)]
    return [(50 * angle / math.tau * math.cos(angle), 50 * angle / math.tau * math.sin(angle)) for angle in angles]


def svg(shape: str, curves: int, seed: int = 1) -> str:
    random.seed(seed)
    side, paths = level(shape, curves)
    width = 60 if shape == "wide" else 6
    return "\n".join([
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{side:.0f}" height="{side:.0f}">',
        f'<g fill="none" stroke="#345" stroke-width="{width}">', *paths, "</g></svg>\n",
    ])


if __name__ == "__main__":
    if len(sys.argv) not in (3, 4):
        sys.exit(__doc__)
    sys.stdout.write(svg(sys.argv[1], *map(int, sys.argv[2:])))
