"""Times whole programs, start-up included."""

import os
import shutil
import statistics
import subprocess
import time
from collections.abc import Callable, Sequence
from pathlib import Path

Command = Sequence[object]


def run(command: Command, status: int = 0) -> float:
    """Seconds of wall time. Raises unless the command exits with `status`."""
    words = [str(word) for word in command]
    silence = [(os.POSIX_SPAWN_OPEN, stream, os.devnull, os.O_WRONLY, 0) for stream in (1, 2)]
    start = time.perf_counter()
    _, result = os.waitpid(os.posix_spawnp(words[0], words, os.environ, file_actions=silence), 0)
    seconds = time.perf_counter() - start
    if os.waitstatus_to_exitcode(result) != status:
        raise RuntimeError(f"{' '.join(words)} did not exit with {status}")
    return seconds


def median(sample: Callable[[], float]) -> float:
    """Of at least three samples, and as many as fit in two seconds."""
    deadline = time.perf_counter() + 2
    samples: list[float] = []
    while len(samples) < 3 or time.perf_counter() < deadline:
        samples.append(sample())
    return statistics.median(samples)


def run_afresh(command: Command, output: Path | None, status: int = 0) -> float:
    if output and output.is_dir():
        shutil.rmtree(output)
    elif output:
        output.unlink(missing_ok=True)
    return run(command, status)


def seconds(command: Command, output: Path | None = None, status: int = 0) -> float:
    """The median time, with `output` removed before each run."""
    return median(lambda: run_afresh(command, output, status))


def seconds_in_turn(commands: Sequence[Command], output: Path) -> list[float]:
    """The median times of seven rounds. Taking turns keeps a busy spell of the machine out of their ratio."""
    rounds = [[run_afresh(command, output) for command in commands] for _ in range(7)]
    return [statistics.median(times) for times in zip(*rounds)]


def seconds_to_rewrite(path: Path) -> float:
    """The floor for any baker: writing the file's bytes afresh, from memory."""
    data = path.read_bytes()

    def sample() -> float:
        path.unlink()
        start = time.perf_counter()
        path.write_bytes(data)
        return time.perf_counter() - start

    return median(sample)


def peak_mib(command: Command, output: Path) -> float:
    """By GNU time: a child of Python would inherit Python's own peak."""
    output.unlink(missing_ok=True)
    words = ["/usr/bin/time", "--format=%M", *map(str, command)]
    return int(subprocess.run(words, check=True, capture_output=True, text=True).stderr.split()[-1]) / 1024
