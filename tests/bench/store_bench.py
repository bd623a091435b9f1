"""What a store costs: queries, durable edits, start-up, the size of a match, and replicas' lag."""

import random
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from statistics import median

from rig import Bench, Figure, Row, reaches, summarise, within
from rig.processes import resident_bytes
from rig.server import Server
from rig.wrk import requests_a_second

sys.path.append(str(Path(__file__).resolve().parents[1] / "e2e"))
import postgres  # noqa: E402

SIDE = 256
CLIENTS = 32
PAIRS = 21
STORED_GRIDS = 10_000
SUBJECT = f"{SIDE}×{SIDE}"

# Towers on the even rows, which start open, spread over one fork for each client. No cell is built
# on twice, as 7919 is prime to their number.
EDITS = f"""
local turn = 0
request = function()
  turn = turn + 1
  local cell = math.floor(turn / {CLIENTS}) * 7919 % {SIDE * SIDE // 2}
  local body = string.format('{{"edits":[{{"at":[%d,%d],"to":"wall"}}]}}', cell % {SIDE},
                             2 * math.floor(cell / {SIDE}))
  return wrk.format("PATCH", "/v1/grids/match" .. turn % {CLIENTS}, nil, body)
end"""


def upload_base(server: Server) -> None:
    chance = random.Random(1)
    blocked = [[x, y] for x in range(1, SIDE - 1) for y in range(1, SIDE - 1, 2)
               if chance.random() < 0.1]
    server.call("PUT", "base?wait=index", {"width": SIDE, "height": SIDE, "blocked": blocked})


def wrk_seconds(bench: Bench) -> int:
    return 4 if bench.full else 1


def rate(bench: Bench, url: str, lua: str, connections: int = CLIENTS) -> float:
    script = bench.scratch / "store.lua"
    script.write_text(lua)
    return requests_a_second(url, script, wrk_seconds(bench), connections)


def edit_rate(bench: Bench, server: Server, clients: int = CLIENTS) -> Figure:
    """On new forks. Raises unless the edits changed as many cells as were counted."""
    forks = [f"match{number}" for number in range(CLIENTS)]
    for fork in forks:
        server.fork(fork, "base")
    edits_a_second = rate(bench, server.url, EDITS, clients)
    at_first = server.call("GET", "base")["open_cells"]
    built = sum(at_first - server.call("GET", fork)["open_cells"] for fork in forks)
    if built < edits_a_second * wrk_seconds(bench) - 1:
        raise RuntimeError(f"{edits_a_second} edits a second built only {built} towers")
    return Figure(edits_a_second, "/s")


def measure_queries(bench: Bench, stored: Server, unstored: Server) -> None:
    query = f"/v1/grids/base/path?start=0,0&goal={SIDE - 1},{SIDE // 2}&shape=turns"
    # The machine's pace drifts, so only rates that were taken back to back are compared.
    pairs = [[rate(bench, each.url + query, "") for each in (stored, unstored)]
             for _ in range(PAIRS)]
    pairs.sort(key=lambda pair: pair[0] / pair[1])
    ours, theirs = (Figure(value, "/s") for value in pairs[PAIRS // 2])
    bench.report(Row("paths with SQLite", SUBJECT, ours, "no store", theirs, reaches(0.95)))


def measure_edits(bench: Bench, stored: Server, unstored: Server) -> None:
    work = f"durable edits, {CLIENTS} clients"
    together = edit_rate(bench, stored)
    bench.report(Row(work, "SQLite", together, "one commit per edit", edit_rate(bench, stored, 1),
                     reaches(5)))
    bench.report(Row(work, "SQLite", together, "no store", edit_rate(bench, unstored), reaches(0)))


def measure_start(bench: Bench) -> None:
    full, empty = (f"sqlite:{bench.scratch / name}" for name in ("full.db", "empty.db"))
    with bench.serve("--store", full) as server, ThreadPoolExecutor(CLIENTS) as threads:
        def upload_share(first: int) -> None:
            with closing(Server(server.port, server.pid)) as own:
                for number in range(first, STORED_GRIDS, CLIENTS):
                    own.call("PUT", f"g{number}", {"rows": ["..", ".#"], "index": False})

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
        upload_base(server)
    disk = file.stat().st_size
    chance = random.Random(2)
    with bench.serve("--store", f"sqlite:{file}") as server:
        server.call("GET", "base?wait=index")
        memory = resident_bytes(server.pid)
        for number in range(matches):
            server.fork(f"match{number}", "base")
            for _ in range(towers):
                at = [chance.randrange(SIDE), chance.randrange(SIDE)]
                server.edit(f"match{number}", [{"at": at, "to": "wall"}])
        memory = resident_bytes(server.pid) - memory
    for where, size in [("memory", memory), ("disk", file.stat().st_size - disk)]:
        bench.report(Row(f"a fork of {SUBJECT} with {towers} towers", where,
                         Figure(size / matches / 1024, "KiB")))


def measure_replicas(bench: Bench) -> None:
    with postgres.Postgres(durable=True) as database, \
            bench.serve("--store", database.url()) as writer, \
            bench.serve("--store", database.url()) as reader:
        upload_base(writer)
        bench.report(Row(f"durable edits, {CLIENTS} clients", "PostgreSQL",
                         edit_rate(bench, writer)))
        reader.call("GET", "base")
        lags = []
        for number in range(2000 if bench.full else 200):
            edit = {"at": [0, 0], "to": ["wall", "open"][number % 2]}
            version = writer.edit("base", [edit])["version"]
            acknowledged = time.perf_counter()
            while reader.call("GET", "base")["version"] < version:
                pass
            lags.append(time.perf_counter() - acknowledged)
    bench.report(Row("from an edit's answer until the other replica shows it", "median",
                     Figure(median(lags) * 1e6, "µs", summarise(lags).p99)))


def run(bench: Bench) -> None:
    with bench.serve("--store", f"sqlite:{bench.scratch / 'edits.db'}") as stored, \
            bench.serve() as unstored:
        for server in (stored, unstored):
            upload_base(server)
        measure_edits(bench, stored, unstored)
        measure_queries(bench, stored, unstored)
    measure_start(bench)
    measure_match_size(bench)
    if postgres.programs():
        measure_replicas(bench)
    else:
        print(f"  {postgres.MISSING}, so replicas are not measured", file=sys.stderr)
