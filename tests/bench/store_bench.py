"""What a store costs: queries, durable edits, start-up, the size of a match, and replicas' lag."""

import json
import mmap
import random
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from statistics import median
from typing import Any

from rig import Bench, Figure, Row, reaches, summarise, within
from rig.bench import Server
from rig.wrk import requests_a_second

sys.path.append(str(Path(__file__).resolve().parents[1] / "e2e"))
import postgres  # noqa: E402

SIDE = 256
CLIENTS = 32
PAIRS = 21
STORED_GRIDS = 10_000
SUBJECT = f"{SIDE}×{SIDE}"

# Towers of random terrains, spread over one fork for each client.
EDITS = f"""
request = function()
  local body = string.format('{{"edits":[{{"at":[%d,%d],"to":"%s"}}]}}', math.random(1, {SIDE - 2}),
                             math.random(1, {SIDE - 2}), math.random() < 0.5 and "wall" or "open")
  turn = (turn or 0) + 1
  return wrk.format("PATCH", "/v1/grids/match" .. turn % {CLIENTS}, nil, body)
end"""


class Api:
    def __init__(self, server: Server) -> None:
        self._connection = HTTPConnection("127.0.0.1", server.port)

    def __call__(self, method: str, target: str, body: Any = None) -> Any:
        self._connection.request(method, "/v1/grids" + target, body and json.dumps(body))
        answer = self._connection.getresponse()
        text = answer.read()
        if answer.status >= 300:
            raise RuntimeError(f"{method} {target}: {text!r}")
        return json.loads(text)

    def close(self) -> None:
        self._connection.close()


def set_up_matches(server: Server, matches: int) -> None:
    chance = random.Random(1)
    blocked = [[x, y] for x in range(1, SIDE - 1) for y in range(1, SIDE - 1)
               if chance.random() < 0.05]
    with closing(Api(server)) as api:
        api("PUT", "/base?wait=index", {"width": SIDE, "height": SIDE, "blocked": blocked})
        for number in range(matches):
            api("PUT", f"/match{number}", {"from": "base"})


def rate(bench: Bench, url: str, lua: str, connections: int = CLIENTS) -> float:
    script = bench.scratch / "store.lua"
    script.write_text(lua)
    return requests_a_second(url, script, 4 if bench.full else 1, connections)


def measure_queries(bench: Bench, stored: Server, unstored: Server) -> None:
    query = f"/v1/grids/base/path?start=0,0&goal={SIDE - 1},{SIDE // 2}&shape=turns"
    # The machine's pace drifts, so only rates that were taken back to back are compared.
    pairs = [[rate(bench, each.url + query, "") for each in (stored, unstored)]
             for _ in range(PAIRS)]
    pairs.sort(key=lambda pair: pair[0] / pair[1])
    ours, theirs = (Figure(value, "/s") for value in pairs[PAIRS // 2])
    bench.report(Row("paths with SQLite", SUBJECT, ours, "no store", theirs, reaches(0.95)))


def measure_edits(bench: Bench, stored: Server, unstored: Server) -> None:
    together, alone, in_memory = (
        Figure(rate(bench, server.url, EDITS, clients), "/s")
        for server, clients in [(stored, CLIENTS), (stored, 1), (unstored, CLIENTS)])
    # Either target will do: the first suits a slow disk, and the second a fast one.
    rivals = [("one commit per edit", alone, 5.0), ("no store", in_memory, 0.5)]
    nearest = min(rivals, key=lambda rival: rival[1].value * rival[2])
    for rival in rivals:
        name, theirs, times = rival
        bench.report(Row(f"durable edits, {CLIENTS} clients", "SQLite", together, name, theirs,
                         reaches(times if rival is nearest else 0)))


def measure_start(bench: Bench) -> None:
    full, empty = (f"sqlite:{bench.scratch / name}" for name in ("full.db", "empty.db"))
    with bench.serve("--store", full) as server, ThreadPoolExecutor(CLIENTS) as threads:
        def upload_share(first: int) -> None:
            with closing(Api(server)) as api:
                for number in range(first, STORED_GRIDS, CLIENTS):
                    api("PUT", f"/g{number}", {"rows": ["..", ".#"], "index": False})

        list(threads.map(upload_share, range(CLIENTS)))
    program = str(bench.program("gridpath"))

    def milliseconds(store: str) -> float:
        start = time.perf_counter()
        with subprocess.Popen([program, "serve", "--port=0", "--log-level=warn", "--store", store],
                              stdout=subprocess.PIPE) as process:
            ready = process.stdout and process.stdout.readline()
            took = time.perf_counter() - start
            process.terminate()
        if not ready:
            raise RuntimeError("the server did not start")
        return took * 1000

    rounds = [[milliseconds(store) for store in (full, empty)] for _ in range(7)]
    ours, theirs = (Figure(median(times), "ms") for times in zip(*rounds))
    bench.report(Row("time until ready", f"{STORED_GRIDS:,} grids", ours, "an empty store", theirs,
                     within(2)))


def measure_match_size(bench: Bench) -> None:
    matches, towers = 64, 30
    file = bench.scratch / "matches.db"
    with bench.serve("--store", f"sqlite:{file}") as server:
        set_up_matches(server, 0)
    disk = file.stat().st_size
    chance = random.Random(2)
    with bench.serve("--store", f"sqlite:{file}") as server, closing(Api(server)) as api:
        def resident() -> int:
            return int(Path(f"/proc/{server.pid}/statm").read_text().split()[1]) * mmap.PAGESIZE

        api("GET", "/base?wait=index")
        memory = resident()
        for number in range(matches):
            api("PUT", f"/match{number}", {"from": "base"})
            for _ in range(towers):
                at = [chance.randrange(SIDE), chance.randrange(SIDE)]
                api("PATCH", f"/match{number}", {"edits": [{"at": at, "to": "wall"}]})
        memory = resident() - memory
    for where, size in [("memory", memory), ("disk", file.stat().st_size - disk)]:
        bench.report(Row(f"a fork of {SUBJECT} with {towers} towers", where,
                         Figure(size / matches / 1024, "KiB")))


def measure_replicas(bench: Bench) -> None:
    with postgres.Postgres(durable=True) as database, \
            bench.serve("--store", database.url()) as one, \
            bench.serve("--store", database.url()) as two, \
            closing(Api(one)) as writer, closing(Api(two)) as reader:
        set_up_matches(one, CLIENTS)
        bench.report(Row(f"durable edits, {CLIENTS} clients", "PostgreSQL",
                         Figure(rate(bench, one.url, EDITS), "/s")))
        reader("GET", "/base")
        lags = []
        for number in range(2000 if bench.full else 200):
            edit = {"at": [0, 0], "to": ["wall", "open"][number % 2]}
            version = writer("PATCH", "/base", {"edits": [edit]})["version"]
            acknowledged = time.perf_counter()
            while reader("GET", "/base")["version"] < version:
                pass
            lags.append(time.perf_counter() - acknowledged)
    bench.report(Row("from an edit's answer until the other replica shows it", "median",
                     Figure(median(lags) * 1e6, "µs", summarise(lags).p99)))


def run(bench: Bench) -> None:
    with bench.serve("--store", f"sqlite:{bench.scratch / 'edits.db'}") as stored, \
            bench.serve() as unstored:
        for server in (stored, unstored):
            set_up_matches(server, CLIENTS)
        measure_queries(bench, stored, unstored)
        measure_edits(bench, stored, unstored)
    measure_start(bench)
    measure_match_size(bench)
    if postgres.programs():
        measure_replicas(bench)
    else:
        print(f"  {postgres.MISSING}, so replicas are not measured", file=sys.stderr)
