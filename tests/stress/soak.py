"""Uploads, forks, edits, queries and streams, on SQLite, watching memory."""

import random
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from statistics import median
from typing import Any

from harness import Client, Server, Stream
from measures import MIB, bounded, scattered_map
from rig import Figure, Row, at_least, within

SIDE = 256
BASES = 4
PLAYERS = 3
PAUSE_S = 0.25  # Between one player's matches.
MEMORY_LIMIT = 128 * MIB
CORNER = [SIDE - 1, SIDE - 1]


def play_match(client: Client, name: str, source: random.Random) -> None:
    def anywhere() -> list[int]:
        return [source.randrange(1, SIDE - 1), source.randrange(1, SIDE - 1)]

    def trip() -> dict[str, Any]:
        return {"start": anywhere(), "goal": anywhere()}

    client.upload(name, {"from": f"base{source.randrange(BASES)}"}, ttl_s=2)
    with Stream(client.port) as stream:
        assert "result" in stream.call("watch", name, trip())
        for _ in range(10):
            towers = [{"at": anywhere(), "to": "wall"} for _ in range(3)]
            lane = [{"from": [0, 0], "to": CORNER}]
            client.patch(f"/v1/grids/{name}", {"edits": towers, "keep_connected": lane}).ok()
            assert "result" in stream.call("paths", name, {"queries": [trip() for _ in range(10)]})
            client.query(name, "path", **trip(), size=source.choice([1, 2]))
    client.query(name, "flow-field", goals=[CORNER])
    client.get(f"/v1/grids/{name}/export", headers={"Accept-Encoding": "gzip"})
    client.post(f"/v1/grids/{name}/path", "{").problem(400, "bad_json")
    if source.random() < 0.8:  # The others crash, and are left to their ttl_s.
        client.delete(f"/v1/grids/{name}").ok()


def keep_playing(port: int, player: int, stop: threading.Event) -> int:
    source = random.Random(player)
    matches = 0
    while not stop.wait(PAUSE_S):
        client = Client(port)
        if matches % 5 == 0:
            client.upload(f"base{source.randrange(BASES)}",
                          scattered_map(SIDE, seed=source.getrandbits(32)))
        play_match(client, f"match-{player}-{matches}", source)
        client.close()
        matches += 1
    return matches


def run(seconds: int) -> list[Row]:
    work = f"{seconds} s of uploads, forks, edits and queries"
    stop = threading.Event()
    samples = []
    with Server("--store", "sqlite:soak.db", "--memory-limit", MEMORY_LIMIT) as server:
        for base in range(BASES):
            server.upload(f"base{base}", scattered_map(SIDE, seed=base))
        with ThreadPoolExecutor(PLAYERS) as threads:
            players = [threads.submit(keep_playing, server.port, n, stop) for n in range(PLAYERS)]
            try:
                end = time.monotonic() + seconds
                while time.monotonic() < end and not any(player.done() for player in players):
                    time.sleep(0.5)
                    samples.append(server.memory() / MIB)
            finally:
                stop.set()
            matches = sum(player.result() for player in players)
        peak = server.memory("VmHWM") / MIB

    # The first quarter fills the caches.
    quarter = len(samples) // 4
    early, late = median(samples[quarter:2 * quarter]), median(samples[-quarter:])
    return [
        Row(work, "memory in the last quarter", Figure(late, "MiB"), "the second",
            Figure(early, "MiB"), within(1.1)),
        bounded(work, "peak memory", peak, "MiB", MEMORY_LIMIT / MIB),
        Row(work, "matches played", Figure(matches, ""), goal=at_least(seconds / 2)),
    ]
