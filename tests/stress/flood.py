"""Offers four times the searches that the server can do, whether or not it keeps up."""

import asyncio
import json
import sys
import time
from collections import deque
from dataclasses import dataclass

from harness import Server
from measures import MIB, bounded, p99_row, scattered_map
from raw_http import post
from rig import Figure, Row, at_least, reaches

WORK = "four times what it can serve"
THREADS = 2
MEMORY_LIMIT = 256 * MIB
SIDE = 1024
SEARCH = post("/v1/grids/field/path", {"start": [0, 0], "goal": [SIDE - 1, 0], "shape": "none",
                                       "algorithm": "dijkstra"})
PEAK_S = 8
FLOOD_S = 20
PATIENCE_S = 30


@dataclass
class Outcome:
    kind: str  # "found", "refused", or what went wrong.
    sent_at: float
    ended_at: float


class Callers:
    """Sends each search on an idle connection, or on a new one if all are waiting."""

    def __init__(self, port: int) -> None:
        self._port = port
        self._idle: deque[tuple[asyncio.StreamReader, asyncio.StreamWriter]] = deque()

    async def search(self) -> Outcome:
        sent_at = time.perf_counter()
        try:
            async with asyncio.timeout(PATIENCE_S):
                kind = await self._exchange()
        except (OSError, EOFError) as failure:
            kind = repr(failure)
        return Outcome(kind, sent_at, time.perf_counter())

    async def _exchange(self) -> str:
        reader, writer = (self._idle.pop() if self._idle
                          else await asyncio.open_connection("127.0.0.1", self._port))
        writer.write(SEARCH)
        header = await reader.readuntil(b"\r\n\r\n")
        length = int(header.split(b"Content-Length: ")[1].split()[0])
        answer = json.loads(await reader.readexactly(length))
        self._idle.append((reader, writer))
        if answer.get("code") == "overloaded":
            return "refused"
        return "found" if answer.get("cost") == SIDE - 1 else str(answer)

    def close(self) -> None:
        for _, writer in self._idle:
            writer.close()


async def peak_rate(callers: Callers) -> float:
    """Searches a second when there is always one waiting for each worker."""
    began = time.perf_counter()

    async def keep_asking() -> int:
        found = 0
        while time.perf_counter() < began + PEAK_S:
            found += (await callers.search()).kind == "found"
        return found

    counts = await asyncio.gather(*(keep_asking() for _ in range(2 * THREADS)))
    return sum(counts) / (time.perf_counter() - began)


async def offer(callers: Callers, rate: float) -> list[Outcome]:
    began = time.perf_counter()
    searches = []
    for number in range(int(rate * FLOOD_S)):
        await asyncio.sleep(began + number / rate - time.perf_counter())
        searches.append(asyncio.create_task(callers.search()))
    return await asyncio.gather(*searches)


async def measure(port: int) -> list[Row]:
    callers = Callers(port)
    before = await peak_rate(callers)
    outcomes = await offer(callers, 4 * before)
    peak = (before + await peak_rate(callers)) / 2  # A shared machine's speed drifts.
    callers.close()

    found = [each for each in outcomes if each.kind == "found"]
    refused = [each.ended_at - each.sent_at for each in outcomes if each.kind == "refused"]
    for each in outcomes:
        if each.kind not in ("found", "refused"):
            print(f"after {each.ended_at - each.sent_at:.1f} s: {each.kind}", file=sys.stderr)
    useful = sum(each.ended_at <= outcomes[0].sent_at + FLOOD_S for each in found) / FLOOD_S
    return [
        bounded(WORK, "neither answered nor refused", len(outcomes) - len(found) - len(refused),
                "", 0),
        Row(WORK, "useful searches", Figure(useful, "/s"), "peak", Figure(peak, "/s"),
            reaches(0.8)),
        Row(WORK, "refused with 503", Figure(len(refused), ""), goal=at_least(1)),
        p99_row(WORK, "time to a 503", refused or [0], 100),
        p99_row(WORK, "time to an answer", [each.ended_at - each.sent_at for each in found],
                10_000),
    ]


def run() -> list[Row]:
    with Server("--threads", THREADS, "--memory-limit", MEMORY_LIMIT) as server:
        server.upload("field", scattered_map(SIDE, seed=1), index=False)
        rows = asyncio.run(measure(server.port))
        peak_memory = server.memory("VmHWM")
    return [*rows, bounded(WORK, "peak memory", peak_memory / MIB, "MiB", MEMORY_LIMIT / MIB)]
