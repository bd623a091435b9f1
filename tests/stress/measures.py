"""What the stress scenarios share: maps, timing, and rows for the table."""

import random
import time
from collections.abc import Callable, Sequence

from rig import Figure, Row, at_most, summarise

MIB = 1 << 20

# A fifth of a 20 Hz tick.
SMALL_QUERY_MS = 10


def scattered_map(side: int, seed: int) -> bytes:
    """Text rows in which a cell in sixteen is a wall. The outermost cells are open."""
    symbols = b"#" * 16 + b"." * 240
    source = random.Random(seed)
    inner = [b"." + source.randbytes(side - 2).translate(symbols) + b"." for _ in range(side - 2)]
    return b"\n".join([b"." * side, *inner, b"." * side])


def seconds_of(action: Callable[[], object]) -> float:
    began = time.perf_counter()
    action()
    return time.perf_counter() - began


def paced(action: Callable[[], object], times: int, pause_s: float) -> list[float]:
    """How long each of a series of calls took."""
    durations = []
    for _ in range(times):
        durations.append(seconds_of(action))
        time.sleep(pause_s)
    return durations


def bounded(work: str, subject: str, value: float, unit: str, most: float) -> Row:
    return Row(work, subject, Figure(value, unit), goal=at_most(most))


def p99_row(work: str, subject: str, seconds: Sequence[float], most_ms: float) -> Row:
    return bounded(work, f"{subject}, p99", (summarise(seconds).p99 or 0) / 1000, "ms", most_ms)
