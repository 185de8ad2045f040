"""Runs splinebake beside its peers and prints Markdown tables: run.py BUILD_FOLDER [SECTION ...]"""

import sys
import tempfile
from pathlib import Path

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
        heading("Level", "splinebake", "three.js", "Faster", "Memory", "three.js memory", "Share")
        for shape, curves in [("scatter", 100), ("scatter", 10000), ("loop", 10000), ("wide", 10000)]:
            ours = self.bake(shape, curves)
            peer = ["node", HERE / "peer_three.mjs", self.level(shape, curves), self.output, 16]
            time, peer_time = (measure.seconds(command, self.output) for command in (ours, peer))
            memory, peer_memory = (measure.peak_mib(command, self.output) for command in (ours, peer))
            row(f"{shape} {curves}", ms(time), ms(peer_time), f"{peer_time / time:.1f}x",
                f"{memory:.0f} MiB", f"{peer_memory:.0f} MiB", f"{memory / peer_memory:.2f}")


SECTIONS = {"three": Bench.three}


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
        for section in sys.argv[2:] or SECTIONS:
            SECTIONS[section](Bench(Path(sys.argv[1]).resolve(), Path(scratch)))
