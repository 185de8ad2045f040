"""Runs splinebake on the drawing as it now is, saved or not."""

import json
import platform
import shutil
import subprocess
from pathlib import Path
from typing import Any, Dict, List, Optional, Sequence

import inkex

Report = Dict[str, Any]
CANNOT_READ = 2
# A Flatpak has a /usr of its own, and finds the system's under this.
FLATPAK_HOST = Path("/run/host")


def on_flatpak_host(words: List[str]) -> List[str]:
    """The same command from within a Flatpak, with the system's own loader and libraries. Empty outside one."""
    paths = [FLATPAK_HOST / word[1:] if word.startswith("/usr/") else Path(word) for word in words]
    patterns = (f"usr/lib/{platform.machine()}-*/ld-linux*", "usr/lib64/ld-linux*")
    loaders = [loader for pattern in patterns for loader in sorted(FLATPAK_HOST.glob(pattern))]
    if not paths or not loaders or not all(path.exists() for path in paths):
        return []
    return [str(loaders[0]), "--library-path", str(loaders[0].parent), *map(str, paths)]


def command() -> List[str]:
    """The program that installed the extension or, if that has gone, the one on the PATH."""
    record = Path(__file__).with_name("command.json")
    words: List[str] = json.loads(record.read_text(encoding="utf-8")) if record.exists() else []
    if words and all(Path(word).exists() for word in words):
        return words
    if on_flatpak_host(words):
        return on_flatpak_host(words)
    found = shutil.which("splinebake")
    if found is None:
        raise inkex.AbortExtension('splinebake has moved. Run "splinebake install-inkscape" again.')
    return [found]


def run(words: Sequence[str], svg: bytes, document: Optional[str]) -> "subprocess.CompletedProcess[bytes]":
    """In the drawing's folder, where its references start, and with the nearest splinebake.toml."""
    folder = Path(document).resolve().parent if document else Path(__file__).parent
    configs = [each / "splinebake.toml" for each in (folder, *folder.parents)] if document else []
    config = [f"--config={path}" for path in configs if path.is_file()][:1]
    try:
        return subprocess.run([*command(), *words, "-", "--watch=false", *config], input=svg, capture_output=True,
                              cwd=folder, creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0), check=False)
    except OSError as error:
        raise inkex.AbortExtension(f"splinebake cannot be started: {error}") from error


def check(svg: bytes, document: Optional[str], flags: Sequence[str] = ()) -> Report:
    """The drawing's part of the report."""
    ran = run(["check", "--format=json", *flags], svg, document)
    if not ran.stdout:
        raise inkex.AbortExtension(ran.stderr.decode(errors="replace"))
    report: Report = json.loads(ran.stdout)["files"][0]
    if ran.returncode == CANNOT_READ:
        raise inkex.AbortExtension(describe(report["diagnostics"][-1]))
    return report


def describe(diagnostic: Report) -> str:
    """With no line number, since that counts in a copy that the designer never sees."""
    return f"{diagnostic['severity']}: {diagnostic['message']} [{diagnostic['code']}]"
