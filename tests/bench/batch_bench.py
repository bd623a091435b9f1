"""Batches of 1,000 over HTTP, on one connection and one search thread, against SGCH in-process."""

import json
import time
from itertools import cycle, islice

from rig import Bench, Figure, Map, Row, reaches
from rig.maps import GAME_MAPS, trips_of
from rig.server import Answers, Server

WORK = "batches of 1,000 over HTTP, `turns`, `--threads 1`"
PEER = "2019-SGCH-JPD"
BATCH = 1000


def paths_a_second(server: Server, map_: Map, seconds: float) -> float:
    """From the first byte sent to the last byte read. Answers are parsed and checked later."""
    server.send("PUT", "map?wait=index", map_.file.read_bytes())
    count = -(-len(map_.scenarios) // BATCH) * BATCH
    scenarios = list(islice(cycle(map_.scenarios), count))
    queries = trips_of(scenarios)
    bodies = [json.dumps({"shape": "turns", "queries": queries[first:first + BATCH]}).encode()
              for first in range(0, count, BATCH)]

    passes = 0
    began = time.perf_counter()
    while passes == 0 or time.perf_counter() - began < seconds:
        answers = [server.send("POST", "map/paths", body) for body in bodies]
        passes += 1
    rate = passes * count / (time.perf_counter() - began)

    results = [result for answer in answers for result in json.loads(answer)["results"]]
    Answers(results).published(scenarios)
    return rate


def run(bench: Bench) -> None:
    for map_ in (map_ for map_ in bench.maps if map_.name in GAME_MAPS):
        peer = bench.peer(PEER, map_)
        with bench.serve_on_one_thread() as server:
            rate = paths_a_second(server, map_, 3 if bench.full else 0.6)
        theirs = Figure(1e6 / peer.best.value, "paths/s") if peer else None
        bench.report(Row(WORK, map_.name, Figure(rate, "paths/s"), PEER, theirs, reaches(2)))
    bench.report_mean(WORK, reaches(2))
