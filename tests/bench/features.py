"""A level for each feature, with so many things that use it, and the flags to bake it with."""

import json
import math
import random

import make_level


def drawing(shapes: list[str]) -> str:
    return f'<svg xmlns="http://www.w3.org/2000/svg" width="9000" height="9000">{"".join(shapes)}</svg>'


def colour() -> str:
    return f"#{random.randrange(1 << 24):06x}"


def blobs(count: int, attributes: str = "") -> list[str]:
    return [make_level.ring(x, y, 50, 10, 8).replace("/>", f" {attributes.replace('NUMBER', str(number))}/>")
            for number, (x, y) in enumerate(make_level.grid(count, 150, 150, 100))]


def streets(count: int, grade: float, shift: float = 0) -> str:
    """Crossroads that lie apart from each other. With a shift, no two roads meet."""
    lines = []
    for x, y in make_level.grid(count, 90, 50, 0):
        for ends in ([[x - 20, y, -20 * grade], [x + 20, y, 20 * grade]], [[x + shift, y - 20], [x + shift, y + 20]]):
            lines.append({"role": "floor", "renderWidth": 6, "points": ends})
    return json.dumps({"lines": lines})


def street_grid(count: int, apart: bool) -> str:
    """Straight roads 50 m from each other, half of which cross the rest, or lie beside them if they are apart."""
    side = round(math.sqrt(count))
    end = 50 * side
    shift = (end + 50) * apart
    roads = [[[0, at], [end, at]] for at in range(25, end, 50)]
    roads += [[[at + shift, 0], [at + shift, end]] for at in range(25, end, 50)]
    return json.dumps({"lines": [{"role": "floor", "renderWidth": 6, "points": ends} for ends in roads]})


def painted_road(count: int) -> str:
    points = [{"position": [30 * i, 9 * math.sin(i), math.cos(i)], "tangent1": [-10, 0, 0], "tangent2": [10, 0, 0]}
              for i in range(count)]
    return json.dumps({"lines": [
        {"name": "road", "role": "floor", "renderWidth": 8, "tolerance": 0.01, "points": points},
        {"role": "decor", "alongLine": "road", "renderWidth": 0.2, "dashes": [2, 2], "color": "white"}]})


def levels(count: int) -> dict[str, tuple[str, list[str]]]:
    random.seed(2)
    plain = drawing(blobs(count))
    radials = [f'<radialGradient id="p{i}"><stop stop-color="{colour()}"/><stop offset="1" stop-color="{colour()}"/>'
               "</radialGradient>" for i in range(count)]
    patterns = [f'<pattern id="p{i}" width="20" height="20" patternUnits="userSpaceOnUse">'
                f'<circle cx="10" cy="10" r="7" fill="{colour()}"/></pattern>' for i in range(count)]
    clones = [f'<use href="#a" x="{x}" y="{y}"/>' for x, y in make_level.grid(count, 150, 150, 100)]
    holes = [f'<circle data-role="cutout" cx="{x + 40}" cy="{y}" r="20"/>'
             for x, y in make_level.grid(count, 150, 150, 100)]
    return {
        "fills": (plain, []),
        "compressed": (plain, ["--compress"]),
        "merged": (plain, ["--merge-render"]),
        "convex": (plain, ["--colliders", "convex"]),
        "bevels": (drawing(blobs(count, 'data-render-depth="1" data-render-bevel="0.1"')), []),
        "radial gradients": (drawing(radials + blobs(count, 'fill="url(#pNUMBER)"')), []),
        "patterns": (drawing(patterns + blobs(count, 'fill="url(#pNUMBER)"')), []),
        "clones": (drawing(["<defs>", *blobs(1, 'id="a"'), "</defs>", *clones]), []),
        "cut-outs": (drawing(blobs(count) + holes), []),
        "crossroads": (streets(count, 0), []),
        "sloping crossroads": (streets(count, 0.03), []),
        "painted road": (painted_road(count), []),
    }
