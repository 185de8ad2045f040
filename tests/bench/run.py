"""Runs splinebake beside its peers and prints Markdown tables: run.py BUILD_FOLDER [SECTION ...]"""

import json
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

import c_library
import features
import make_level
import measure

HERE = Path(__file__).parent


class Bench:
    def __init__(self, build: Path, folder: Path) -> None:
        self.build = build
        self.folder = folder
        self.output = folder / "out.glb"

    def level(self, shape: str, curves: int) -> Path:
        path = self.folder / f"{shape}-{curves}.svg"
        if not path.exists():
            path.write_text(make_level.svg(shape, curves))
        return path

    def bake(self, shape: str, curves: int, *flags: object) -> measure.Command:
        """As the peers bake: 16 segments a curve, and a collider twice the stroke's width."""
        width = 1.2 if shape == "wide" else 0.12
        return [self.build / "splinebake", "bake", self.level(shape, curves), "-o", self.output,
                "--resolution", 16, "--collider-width", width, *flags]

    def three(self) -> None:
        heading("Level", "splinebake", "three.js", "Faster", "Memory", "three.js memory", "Share", "Writing alone")
        for shape, curves in [("scatter", 100), ("scatter", 10000), ("scatter", 100000), ("loop", 10000),
                              ("wide", 10000), ("tangle", 10000)]:
            ours = self.bake(shape, curves)
            peer = ["node", HERE / "peer_three.mjs", self.level(shape, curves), self.output, 16]
            time = measure.seconds(ours, self.output)
            writing = measure.seconds_to_rewrite(self.output)
            peer_time = measure.seconds(peer, self.output)
            memory, peer_memory = (measure.peak_mib(command, self.output) for command in (ours, peer))
            row(f"{shape} {curves}", ms(time), ms(peer_time), f"{peer_time / time:.1f}x",
                f"{memory:.0f} MiB", f"{peer_memory:.0f} MiB", f"{memory / peer_memory:.2f}", ms(writing))

    def sweep(self) -> None:
        def track(curves: int) -> Path:
            path = self.folder / f"track-{curves}.json"
            path.write_text(make_level.track(curves))
            return path

        small, large = ([self.build / "splinebake", "-q", track(curves), "-o", self.output, "--plane", "xz",
                         "--resolution", 8] for curves in (10000, 100000))
        peer = ["node", HERE / "peer_extrude.mjs", track(10000), self.output, 8]
        report = json.loads(subprocess.check_output([*map(str, small), "--report", "-"]))
        triangles = sum(report["files"][0]["triangles"].values())
        peer_triangles = int(subprocess.check_output([*map(str, peer)]))
        time, large_time = measure.seconds_in_turn([small, large], self.output)
        peer_time = measure.seconds(peer, self.output)
        heading("A sweep of 10,000 curves", "Triangles", "ExtrudeGeometry", "Triangles", "Faster", "100,000 curves",
                "Growth")
        row(ms(time), f"{triangles}", ms(peer_time), f"{peer_triangles}", f"{peer_time / time:.1f}x", ms(large_time),
            f"{large_time / time:.1f}x")

    def blender(self) -> None:
        heading("Level", "splinebake", "Blender", "Faster")
        for shape, curves in [("scatter", 100), ("scatter", 10000), ("loop", 10000)]:
            # Blender finds its Python by the PATH, where another one may come first.
            peer = ["env", f"PATH=/usr/bin:{os.environ['PATH']}", "blender", "-b", "--factory-startup",
                    "--python-exit-code", 1, "-P", HERE / "peer_blender.py", "--",
                    self.level(shape, curves), self.output, 16]
            time, peer_time = measure.seconds(self.bake(shape, curves), self.output), measure.run(peer)
            row(f"{shape} {curves}", ms(time), ms(peer_time), f"{peer_time / time:.0f}x")

    def check(self, level: Path) -> measure.Command:
        return [self.build / "splinebake", "check", level, "--require-enclosed"]

    def growth(self) -> None:
        heading("Work", "10,000 curves", "100,000 curves", "Growth")
        works: dict[str, Callable[[int], measure.Command]] = {
            "wide": lambda curves: self.bake("wide", curves),
            "tangle, merged": lambda curves: self.bake("tangle", curves, "--colliders", "merged"),
            "arena, baked and checked": lambda curves: self.bake("arena", curves, "--require-enclosed"),
            "arena, checked": lambda curves: self.check(self.level("arena", curves)),
        }
        for name, command in works.items():
            small, large = measure.seconds_in_turn([command(10000), command(100000)], self.output)
            row(name, ms(small), ms(large), f"{large / small:.1f}x")

    def skins(self) -> None:
        heading("Level", "Plain", "Skinned", "Slower", "Skinned, 100,000 curves", "Growth")
        skin = ["--terrain-skin", "skins.json#meadow", "-I", HERE.parent.parent / "fixtures/skins"]
        for shape, depth in [("scatter", 0), ("loop", 0), ("arena", 0), ("arena", 1)]:
            small, large = ([self.build / "splinebake", self.level(shape, curves), "-o", self.output,
                             "--render-depth", depth] for curves in (10000, 100000))
            plain, time, large_time = measure.seconds_in_turn([small, small + skin, large + skin], self.output)
            row(f"{shape} 10000{', with depth' if depth else ''}", ms(plain), ms(time), f"{time / plain:.1f}x",
                ms(large_time), f"{large_time / time:.1f}x")

    def hard_shapes(self) -> None:
        heading("Level", "2,000 curves", "20,000 curves", "Growth")
        for shape, status in [("rings", 0), ("gaps", 1), ("clipped", 0)]:
            small, large = (measure.seconds([self.build / "splinebake", self.level(shape, curves), "-o", self.output],
                                            self.output, status) for curves in (2000, 20000))
            row(shape, ms(small), ms(large), f"{large / small:.1f}x")
        heading("Checking arena 10000 with an agent radius of", "Time")
        for radius in (0.25, 1, 2, 5):
            command = [*self.check(self.level("arena", 10000)), "--agent-radius", radius]
            row(f"{radius} m", ms(measure.seconds(command)))

    def peers(self, *words: object) -> list[float]:
        command = [self.build / "tests/bench/bench_peers", *map(str, words)]
        return [float(number) for number in subprocess.check_output(command).split()]

    def enclosure(self) -> None:
        sealed, leaking = self.level("arena", 100000), self.folder / "leaking.svg"
        # Without its last curve, the outer wall has a gap.
        leaking.write_text(re.sub(r"<path d=\"([^\"]*)C[^C\"]*Z", r'<path data-role="arena" d="\1',
                                  sealed.read_text(), count=1))
        time, located = measure.seconds(self.check(sealed)), measure.seconds(self.check(leaking), status=1)
        union = self.peers("union", sealed)[0]
        heading("Checking arena 100000", "GEOS's union", "Faster", "With a leak to locate", "Slower")
        row(ms(time), ms(union), f"{union / time:.1f}x", ms(located), f"{located / time:.2f}x")

    def queries(self) -> None:
        heading("Arena", "inside", "GEOS", "Faster", "Differ", "sweep", "Box2D", "Faster", "Differ")
        for curves in (1000, 10000, 100000):
            inside, geos, unlike, sweep, box2d, apart, sweeps = self.peers("queries", self.level("arena", curves))
            row(f"{curves}", f"{inside:.0f} ns", f"{geos:.0f} ns", f"{geos / inside:.0f}x", f"{unlike:.0f}",
                f"{sweep:.0f} ns", f"{box2d:.0f} ns", f"{box2d / sweep:.1f}x", f"{apart:.0f} of {sweeps:.0f}")

    def paths(self) -> None:
        heading("Arena", "Preparing", "Recast", "Detour's path", "Radius 0", "Radius 0.2 m", "steer",
                "10,000 steers to a new goal", "Detour's excess length")
        for curves in (1000, 10000):
            command = [self.build / "tests/bench/bench_paths", self.level("arena", curves), "0.2"]
            recast, prepare, detour, point, circle, swarm, steer, median, worst = map(
                float, subprocess.check_output(command).split())
            row(f"{curves}", f"{ms(prepare)} (1/{recast / prepare:.0f})", ms(recast), f"{detour * 1e6:.0f} µs",
                *(f"{time * 1e6:.0f} µs ({time / detour:.2f}x)" for time in (point, circle)),
                f"{steer * 1e9:.0f} ns (1/{detour / steer:.0f})", ms(swarm), f"{median:.1%}, {worst:.1%}")

    def crowds(self) -> None:
        heading("Arena", "A frame", "DetourCrowd's", "Deepest overlap", "DetourCrowd's", "A door", "A new bake")
        for curves in (1000, 10000):
            side = make_level.level("arena", curves)[0] / 2
            door = f'<path id="gate" data-body-type="door" stroke="red" stroke-width="20" d="M{side} {side}h300"/>'
            level = self.folder / "door.svg"
            level.write_text(self.level("arena", curves).read_text().replace("</svg>", door + "</svg>"))
            ours, theirs, overlap, their_overlap, opening, baking = map(
                float, subprocess.check_output([self.build / "tests/bench/bench_crowds", level]).split())
            row(f"{curves}", f"{ms(ours)} ({ours / theirs:.2f}x)", ms(theirs), f"{overlap:.0%}", f"{their_overlap:.0%}",
                f"{ms(opening)} ({opening / baking:.3f}x)", ms(baking))

    def routes(self) -> None:
        heading("nearest, for", "1,000 curves", "100,000 curves", "Growth")
        small, large = (self.peers("routes", self.level("loop", curves)) for curves in (1000, 100000))
        for name, few, many in zip(("16 cars that drive along", "random places"), small, large):
            row(name, f"{few:.0f} ns", f"{many:.0f} ns", f"{many / few:.1f}x")

    def batch(self) -> None:
        levels, baked = self.folder / "levels", self.folder / "baked"
        levels.mkdir()
        for seed in range(1000):
            (levels / f"{seed}.svg").write_text(make_level.svg("scatter", 100, seed))
        command = [self.build / "splinebake", levels, "-o", baked, "--resolution", 16, "--collider-width", 0.12]
        one, two = measure.seconds_in_turn([[*command, "-j", jobs] for jobs in (1, 2)], baked)
        unchanged = measure.seconds([*command, "-j", 2])
        heading("1,000 levels, -j 1", "-j 2", "Faster", "Unchanged", "Faster again")
        row(ms(one), ms(two), f"{one / two:.2f}x", ms(unchanged), f"{two / unchanged:.1f}x")

    def triangles(self) -> None:
        def count(level: Path, *flags: str) -> int:
            command = [self.build / "splinebake", "-q", level, "-o", self.output, "--collider-width", "0.12",
                       "--report", "-", *flags]
            return sum(json.loads(subprocess.check_output(command))["files"][0]["triangles"].values())

        heading("Level", "Triangles at the default tolerance", "At resolution 16", "Share")
        for shape in ("scatter", "loop"):
            level = self.level(shape, 10000)
            usual, fixed = count(level), count(level, "--resolution", "16")
            row(f"{shape} 10000", f"{usual}", f"{fixed}", f"{usual / fixed:.3f}")

    def junctions(self) -> None:
        heading("Roads", "1,000 junctions", "10,000", "Growth", "The same roads apart", "Slower")
        for name, level in [("Separate crossroads", lambda count, apart: features.streets(count, 0, 40 * apart)),
                            ("A grid of long roads", features.street_grid)]:
            commands = []
            for count, apart in [(1000, False), (10000, False), (10000, True)]:
                path = self.folder / f"streets-{count}-{apart}.json"
                path.write_text(level(count, apart))
                commands.append([self.build / "splinebake", path, "-o", self.output])
            small, large, alone = measure.seconds_in_turn(commands, self.output)
            row(name, ms(small), ms(large), f"{large / small:.1f}x", ms(alone), f"{large / alone:.1f}x")

    def package(self) -> Path:
        subprocess.check_call(["tar", "-xf", max(self.build.glob("dist/splinebake-*.tgz")), "-C", self.folder])
        return self.folder / "package"

    def interfaces(self) -> None:
        heading("Feature", "Things", "Command line", "C library", "npx", "`bake`", "Vite", "Editor")
        package = self.package()
        os.environ["SPLINEBAKE"] = str(self.build / "splinebake")
        for count in (10, 300):
            for name, (text, flags) in features.levels(count).items():
                path = self.folder / ("feature.svg" if text.startswith("<") else "feature.json")
                path.write_text(text)
                native, npx = (min(measure.run_afresh([*program, path, "-o", self.output, *flags], self.output)
                                   for _ in range(3))
                               for program in ([self.build / "splinebake"], ["node", package / "node/main.js"]))
                library = min(c_library.seconds(self.build / "libsplinebake.so", path, flags) for _ in range(3))
                others = figures("node", HERE / "interfaces.mjs", package, path, *flags)
                row(name, f"{count}", *map(ms, [native, library, npx, *others]))

    def wasm(self) -> None:
        package = ["node", HERE / "wasm.mjs", self.package()]
        alone, with_world = figures(*package, "bake", self.level("scatter", 10000))
        peer = measure.seconds(["node", HERE / "peer_three.mjs", self.level("scatter", 10000), self.output, 16])
        command = measure.seconds(["node", self.folder / "package/node/main.js", *self.bake("scatter", 10000)[1:]],
                                  self.output)
        heading("Baking scatter 10000", "WebAssembly", "three.js", "Faster")
        for name, time in [("`bake`, warm", with_world), ("`bake` with `world: false`, warm", alone),
                           ("The command line, start-up included", command)]:
            row(name, ms(time), ms(peer), f"{peer / time:.1f}x")

        heading("10,000 moves in", "Step", "`moveAll`", "Native", "Slower")
        files = [self.folder / "moves.world", self.folder / "moves"]
        for level in (HERE.parents[1] / "fixtures/iceberg-arena.svg", self.level("arena", 10000)):
            for step in (0.05, 1):
                time, bounces = figures(*package, "moves", level, step, *files)
                native, native_bounces = figures(self.build / "tests/bench/bench_moves", *files)
                if bounces != native_bounces:
                    raise RuntimeError("the two made different moves")
                row(level.stem, f"{step} m", f"{time:.0f} ns", f"{native:.0f} ns", f"{time / native:.2f}x")


USUAL = [Bench.three, Bench.sweep, Bench.blender, Bench.growth, Bench.skins, Bench.hard_shapes, Bench.enclosure,
         Bench.queries, Bench.paths, Bench.crowds, Bench.routes, Bench.batch, Bench.triangles, Bench.junctions]
# The last two need the npm package.
SECTIONS = {section.__name__: section for section in (*USUAL, Bench.wasm, Bench.interfaces)}


def figures(*command: object) -> list[float]:
    return [float(number) for number in subprocess.check_output([str(word) for word in command]).split()]


def ms(seconds: float) -> str:
    return f"{seconds * 1000:.{1 if seconds < 0.1 else 0}f} ms"


def row(*cells: str) -> None:
    print("|", " | ".join(cells), "|", flush=True)


def heading(*cells: str) -> None:
    print()
    row(*cells)
    row(*["---"] * len(cells))


if __name__ == "__main__":
    if len(sys.argv) < 2 or not set(sys.argv[2:]) <= set(SECTIONS):
        sys.exit(f"{__doc__}\nSections: {', '.join(SECTIONS)}")
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["SPLINEBAKE_CACHE"] = f"{scratch}/cache"
        for section in sys.argv[2:] or [usual.__name__ for usual in USUAL]:
            SECTIONS[section](Bench(Path(sys.argv[1]).resolve(), Path(scratch)))
