"""One client's small queries, beside another's huge uploads and slowest searches."""

import multiprocessing
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from multiprocessing.synchronize import Event

from harness import Client, Server
from measures import SMALL_QUERY_MS, p99_row, paced, scattered_map
from rig import Figure, Row, at_least

WORK = "beside 4096×4096 uploads and the slowest searches"
SIDE = 4096
ARENA = 64
QUERIES = 1000

SLOWEST = {"start": [0, 0], "goal": [SIDE - 1, SIDE - 1], "algorithm": "dijkstra"}


def hog(port: int, huge_map: bytes, stop: Event) -> None:
    """Runs in its own process, so that it does not hold the timing client's interpreter."""
    def repeat(action: Callable[[Client], object]) -> None:
        client = Client(port)
        while not stop.is_set():
            action(client)

    actions: list[Callable[[Client], object]] = [
        lambda client: client.upload("replaced", huge_map),
        lambda client: client.query("huge", "paths", queries=[SLOWEST] * 4),
        lambda client: client.query("huge", "path", **SLOWEST),
        lambda client: client.query("huge", "path", **SLOWEST, diagonal="always"),
    ]
    with ThreadPoolExecutor(len(actions)) as threads:
        list(threads.map(repeat, actions))


def small_queries(server: Server) -> dict[str, Callable[[], object]]:
    """The first is answered on the I/O thread, and the others need a worker."""
    across = {"start": [0, 0], "goal": [ARENA - 1, ARENA - 1]}
    wall = [{"at": [9, 9], "to": "wall"}, {"at": [9, 9], "to": "open"}]
    edit = {"edits": wall, "keep_connected": [{"from": across["start"], "to": across["goal"]}]}
    return {
        "a short path": lambda: server.path("arena", [0, 0], [8, 0]),
        "Dijkstra on 64×64": lambda: server.query("arena", "path", **across, algorithm="dijkstra"),
        "a batch of 10": lambda: server.query("arena", "paths", queries=[across] * 10),
        "a guarded edit": lambda: server.patch("/v1/grids/arena", edit).ok(),
    }


def run() -> list[Row]:
    huge_map = scattered_map(SIDE, seed=2)
    with Server() as server:
        server.upload("arena", scattered_map(ARENA, seed=3), wait="index")
        server.upload("huge", huge_map, index=False)
        stop = multiprocessing.Event()
        other = multiprocessing.Process(target=hog, args=(server.port, huge_map, stop))
        other.start()
        try:
            time.sleep(1)
            rows = [p99_row(WORK, name, paced(query, QUERIES, pause_s=0.004), SMALL_QUERY_MS)
                    for name, query in small_queries(server).items()]
        finally:
            stop.set()
            other.join()
        assert other.exitcode == 0, "the other client's requests failed"
        uploads = server.get("/v1/grids/replaced").ok()["version"]
    return [*rows, Row(WORK, "uploads done meanwhile", Figure(uploads, ""), goal=at_least(2))]
