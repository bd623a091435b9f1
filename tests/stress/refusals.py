"""Each default limit, tried just past it, on a server with a cap on its memory and time."""

import gzip
import json
import time

from harness import Server
from measures import MIB, bounded, scattered_map
from raw_http import Wire, head, post
from rig import Row
from workloads import ACROSS, TINY, TINY_PATH

WORK = "just past each limit: time to the refusal"
CAPS = ["prlimit", f"--data={1024 * MIB}", "--cpu=120"]
AT_ONCE_MS = 1000
SEARCH_LIMIT_MS = 10_000
NEW_GRID = "/v1/grids/new"
GZIP = "Content-Encoding: gzip"


def too_much() -> dict[str, tuple[bytes, int, str]]:
    """Each request, with the status and code that it must get."""
    def sized(width: int, height: int) -> bytes:
        return post(NEW_GRID, {"width": width, "height": height, "blocked": []})

    def packed(size: int) -> bytes:
        return gzip.compress(b"." * size, compresslevel=6)

    def promising(target: str, size: int) -> bytes:
        return head("POST", target, f"Content-Length: {size}")

    large = {
        "an upload of 256 MiB": promising(NEW_GRID, 256 * MIB + 1),
        "the same, as gzip": post(NEW_GRID, packed(256 * MIB + 1), GZIP),
        "a query of 16 MiB": promising(TINY_PATH, 16 * MIB + 1),
        "the same query, as gzip": post(TINY_PATH, packed(16 * MIB + 1), GZIP),
        "16,384 cells a side": sized(16_385, 1),
        "67,108,864 cells": sized(8193, 8192),
        "the same, in a header": post(NEW_GRID, b"type octile\nheight 8193\nwidth 8192\nmap\n"),
        "10,000 queries a batch": post("/v1/grids/tiny/paths", {"queries": [ACROSS] * 10_001}),
        "an answer of 64 MiB": post("/v1/grids/plain/flow-field", {"goals": [[0, 0]]}),
    }
    nested = json.dumps(ACROSS)[:-1] + ', "via": ' + "[" * 32 + "]" * 32 + "}"
    return {
        **{name: (request, 413, "too_large") for name, request in large.items()},
        "JSON 32 deep": (post(TINY_PATH, nested.encode()), 400, "bad_json"),
        "a header of 32 KiB": (head("GET", "/healthz", "Note: " + "x" * 32_768), 431, "too_large"),
    }


def time_to_refuse(server: Server, request: bytes, status: int, code: str) -> float:
    began = time.perf_counter()
    with Wire(server, request) as wire:
        wire.answer().problem(status, code)
    return (time.perf_counter() - began) * 1000


def overrun_of_an_endless_search(server: Server) -> float:
    server.upload("maze", scattered_map(2048, seed=4), index=False)
    began = time.perf_counter()
    answer = server.path("maze", [0, 0], [0, 0], via=[[2047, 2047], [0, 0]] * 120,
                         algorithm="dijkstra", shape="none")
    assert (answer["status"], answer["reason"]) == ("gave_up", "timeout"), answer
    return (time.perf_counter() - began) * 1000 - SEARCH_LIMIT_MS


def run() -> list[Row]:
    with Server("--threads", 2, "--io-threads", 1, wrapper=CAPS) as server:
        server.upload("tiny", TINY)
        server.upload("plain", {"width": 8192, "height": 8192, "blocked": []}, index=False)
        rows = [bounded(WORK, name, time_to_refuse(server, *case), "ms", AT_ONCE_MS)
                for name, case in too_much().items()]
        overrun = overrun_of_an_endless_search(server)
    return [*rows, bounded(WORK, "a search of 10 s, after those 10 s", overrun, "ms", AT_ONCE_MS)]
