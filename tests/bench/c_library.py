"""Times a bake through the C library, in memory."""

import ctypes
import time
from pathlib import Path


class Bytes(ctypes.Structure):
    _fields_ = [("data", ctypes.c_char_p), ("size", ctypes.c_size_t)]


class Request(ctypes.Structure):
    _fields_ = [("source", Bytes), ("name", ctypes.c_char_p), ("options", ctypes.POINTER(ctypes.c_char_p)),
                ("option_count", ctypes.c_size_t), ("read_file", ctypes.c_void_p), ("context", ctypes.c_void_p),
                ("skip_play_area", ctypes.c_bool)]


def seconds(library: Path, level: Path, flags: list[str]) -> float:
    """With its defaults, and so on one thread. `flags` is one flag of the command line, or none."""
    baker = ctypes.CDLL(str(library))
    source = level.read_bytes()
    words = [word.removeprefix("--").encode() for word in [*flags, "true"][:2]] if flags else []
    request = Request(Bytes(source, len(source)), level.name.encode(), (ctypes.c_char_p * 2)(*words), len(words) // 2)
    result = ctypes.c_void_p()
    start = time.perf_counter()
    if baker.sb_bake(ctypes.byref(request), ctypes.byref(result)) != 0 or \
            baker.sb_result_output(result, b"glb", ctypes.byref(Bytes())) != 0:
        raise RuntimeError(f"the library did not bake {level}")
    baker.sb_result_destroy(result)
    return time.perf_counter() - start
