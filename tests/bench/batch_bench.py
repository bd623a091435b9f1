"""Batches of 1,000 over HTTP, on one connection and one search thread, against SGCH in-process."""

import json
import time
from contextlib import closing
from http.client import HTTPConnection
from itertools import cycle, islice

from rig import Bench, Figure, Map, Row, reaches

WORK = "batches of 1,000 over HTTP, `turns`, `--threads 1`"
PEER = "2019-SGCH-JPD"
GAME_MAPS = {"ht_mansion_n", "den520d", "AR0011SR", "brc202d", "Aftershock", "TheFrozenSea"}
BATCH = 1000


def post(connection: HTTPConnection, target: str, body: bytes) -> bytes:
    connection.request("POST", target, body)
    response = connection.getresponse()
    answer = response.read()
    if response.status >= 300:
        raise RuntimeError(f"{target}: {answer[:300]!r}")
    return answer


def paths_a_second(connection: HTTPConnection, map_: Map, seconds: float) -> float:
    """From the first byte sent to the last byte read. Answers are parsed and checked later."""
    post(connection, "/v1/grids/map?wait=index", map_.file.read_bytes())
    count = -(-len(map_.scenarios) // BATCH) * BATCH
    scenarios = list(islice(cycle(map_.scenarios), count))
    queries = [{"start": scenario.start, "goal": scenario.goal} for scenario in scenarios]
    bodies = [json.dumps({"shape": "turns", "queries": queries[first:first + BATCH]}).encode()
              for first in range(0, count, BATCH)]

    passes = 0
    began = time.perf_counter()
    while passes == 0 or time.perf_counter() - began < seconds:
        answers = [post(connection, "/v1/grids/map/paths", body) for body in bodies]
        passes += 1
    rate = passes * count / (time.perf_counter() - began)

    results = [result for answer in answers for result in json.loads(answer)["results"]]
    for scenario, result in zip(scenarios, results, strict=True):
        if not scenario.costs(result.get("cost")):
            raise RuntimeError(f"{map_.name}: {result} for {scenario.line}")
    return rate


def run(bench: Bench) -> None:
    with bench.serve("--threads", "1") as server:
        for map_ in (map_ for map_ in bench.maps if map_.name in GAME_MAPS):
            peer = bench.peer(PEER, map_)
            with closing(HTTPConnection("127.0.0.1", server.port)) as connection:
                rate = paths_a_second(connection, map_, 3 if bench.full else 0.6)
            theirs = Figure(1e6 / peer.query.value, "paths/s") if peer else None
            bench.report(Row(WORK, map_.name, Figure(rate, "paths/s"), PEER, theirs, reaches(2)))
    bench.report_mean(WORK, reaches(2))
