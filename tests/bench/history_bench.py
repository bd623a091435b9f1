"""What history costs an edit and the disk, and how soon a past version answers."""

import json
import sqlite3
import time
from contextlib import closing
from functools import partial
from pathlib import Path
from random import Random
from statistics import median
from typing import Callable

from rig import Bench, Figure, Row, reaches, within
from rig.server import Json, Server
from store_bench import CLIENTS, edit_rate, postgres, rate, upload_base

SIDE = 1024
SUBJECT = f"{SIDE}×{SIDE}"
EDITS = 1000
RECENT = 20
MOVE = {"waypoints": [[0, 0], [40, 0]]}

VALIDATE = """
local turn = 0
request = function()
  turn = turn + 1
  return wrk.format("POST", "/v1/grids/field/validate", nil, bodies[turn % #bodies + 1])
end"""


def upload_field(server: Server) -> None:
    """A tenth of it is wall, but for the top row."""
    chance = Random(1)
    rows = ["".join(chance.choices(".#", (9, 1), k=SIDE)) for _ in range(SIDE - 1)]
    server.call("PUT", "field", {"rows": ["." * SIDE, *rows], "index": False})


def build_towers(server: Server, count: int, chance: Random) -> list[Json]:
    """The summary after each."""
    cells = [[chance.randrange(SIDE), chance.randrange(1, SIDE)] for _ in range(count)]
    return [server.edit("field", [{"at": at, "to": "wall"}]) for at in cells]


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def median_pair(measure: Callable[[], tuple[float, float]], count: int) -> tuple[float, float]:
    """The machine's pace drifts, so only figures that were taken back to back are compared."""
    return sorted((measure() for _ in range(count)), key=lambda pair: pair[0] / pair[1])[count // 2]


def measure_edits(bench: Bench, engine: str, stores: list[str]) -> None:
    rivals = {"--history 0": bench.serve("--store", stores[1], "--history", "0")}
    for older in bench.servers()[1:]:
        rivals[older] = bench.serve("--store", stores[2], program=older)
    with bench.serve("--store", stores[0]) as keeping:
        upload_base(keeping)
        for name, starting in rivals.items():
            with starting as rival:
                upload_base(rival)
                ours, theirs = median_pair(
                    lambda: (edit_rate(bench, keeping).value, edit_rate(bench, rival).value),
                    bench.pick(3, 11, 11))
            bench.report(Row(f"durable edits, {CLIENTS} clients", engine, Figure(ours, "/s"), name,
                             Figure(theirs, "/s"), reaches(0.9)))


def validate(server: Server, version: int | None = None) -> None:
    answer = server.call("POST", "field/validate", MOVE | {"at_version": version})
    if not answer["valid"] or version not in (None, answer["version"]):
        raise RuntimeError(f"validate at version {version} answered {answer}")


def measure_recent(bench: Bench, server: Server) -> None:
    work, chance = f"validate on one of the last {RECENT} versions", Random(3)
    past, present = [], []
    for back in range(1, RECENT + 1):
        server.call("DELETE", "field")
        upload_field(server)
        latest = build_towers(server, RECENT + 1, chance)[-1]["version"]
        present.append(seconds(partial(validate, server)))
        past.append(seconds(partial(validate, server, latest - back)))
    bench.report(Row(work, "after a quiet time", Figure(median(past) * 1e6, "µs"),
                     "the current one", Figure(median(present) * 1e6, "µs"), within(0)))

    past, present = [], []
    for _ in range(bench.pick(3, 25, 100)):
        latest = build_towers(server, RECENT + 1, chance)[-1]["version"]
        for version in chance.sample(range(latest - RECENT, latest), RECENT):
            past.append(seconds(partial(validate, server, version)))
            present.append(seconds(partial(validate, server)))
    bench.report(Row(work, "each asked once", Figure(median(past) * 1e6, "µs"),
                     "the current one", Figure(median(present) * 1e6, "µs"), within(2)))

    def microseconds_each(bodies: list[Json]) -> float:
        listed = ", ".join(f"'{json.dumps(body)}'" for body in bodies)
        return 1e6 / rate(bench, server.url, f"local bodies = {{{listed}}}{VALIDATE}")

    asked = [MOVE | {"at_version": latest - back} for back in range(1, RECENT + 1)]
    ours, theirs = median_pair(lambda: (microseconds_each(asked), microseconds_each([MOVE])),
                               bench.pick(1, 5, 5))
    bench.report(Row(work, f"{CLIENTS} clients", Figure(ours, "µs"), "the current one",
                     Figure(theirs, "µs"), within(2)))


def measure_oldest(bench: Bench, store: str, open_cells: dict[int, int]) -> None:
    """Each round starts a server, which loads the grid and then makes every version in turn."""
    loads: list[float] = []
    times: dict[int, list[float]] = {version: [] for version in open_cells}
    for _ in range(bench.pick(1, 5, 9)):
        with bench.serve("--store", store) as server:
            server.call("GET", "")
            loads.append(seconds(partial(validate, server)))
            for version, expected in open_cells.items():
                times[version].append(seconds(partial(validate, server, version)))
                if server.call("GET", f"field?at_version={version}")["open_cells"] != expected:
                    raise RuntimeError(f"version {version} is not as it was")
    each = [median(taken) * 1000 for taken in times.values()]
    for subject, ours in [("the median", median(each)), ("the slowest", max(each))]:
        bench.report(Row(f"each of the {EDITS:,} kept versions of {SUBJECT}, from SQLite", subject,
                         Figure(ours, "ms"), "loading the grid", Figure(median(loads) * 1000, "ms"),
                         within(5)))


def measure_stored(bench: Bench) -> None:
    """The versions span a replacement, so that half of them share nothing with what is loaded."""
    store, chance = f"sqlite:{bench.scratch / 'past.db'}", Random(2)
    with bench.serve("--store", store) as server:
        summaries = []
        for _ in range(2):
            upload_field(server)
            summaries += [server.call("GET", "field"), *build_towers(server, EDITS // 2, chance)]
    measure_oldest(bench, store,
                   {each["version"]: each["open_cells"] for each in summaries[-EDITS - 1:-1]})
    with bench.serve("--store", store) as server:
        measure_recent(bench, server)


def kibibytes_of(file: Path) -> tuple[float, float]:
    """The whole file, and that less the free pages, which later writes use."""
    with closing(sqlite3.connect(file)) as database:
        pages, free, size = (database.execute(f"PRAGMA {count}").fetchone()[0]
                             for count in ("page_count", "freelist_count", "page_size"))
    return pages * size / 1024, (pages - free) * size / 1024


def disk_for_edits(bench: Bench, history: int) -> list[Figure]:
    file = bench.scratch / f"disk-{history}.db"
    flags = ("--store", f"sqlite:{file}", "--history", str(history))
    with bench.serve(*flags) as server:
        upload_field(server)
    before = kibibytes_of(file)
    with bench.serve(*flags) as server:
        build_towers(server, EDITS, Random(4))
    return [Figure(now - then, "KiB") for then, now in zip(before, kibibytes_of(file))]


def run(bench: Bench) -> None:
    if bench.wants("sqlite"):
        measure_edits(bench, "SQLite", [f"sqlite:{bench.scratch}/{each}.db" for each in "abc"])
    if bench.wants("postgresql") and postgres.programs():
        with postgres.Postgres(durable=True) as database:
            measure_edits(bench, "PostgreSQL", [database.new_database() for _ in range(3)])
    if bench.wants("past"):
        measure_stored(bench)
        for subject, ours, theirs in zip(("the file", "its pages in use"),
                                         disk_for_edits(bench, EDITS), disk_for_edits(bench, 0)):
            bench.report(Row(f"disk for {EDITS:,} one-cell edits in SQLite", subject, ours,
                             "--history 0", theirs))
