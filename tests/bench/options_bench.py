"""Queries with options, and a matrix after an edit, against their plain indexed kin."""

import time
from random import Random
from typing import Sequence

from rig import Bench, Figure, Map, Row, within
from rig.ground import Ground
from rig.maps import trips_of
from rig.server import Answers, Json, Server, same_cost

WORK = "options, against a plain indexed path"
STEADY_SECONDS = 10
AVOIDED_CELLS = 1400
MATRIX_SIDE = 20


def compare(bench: Bench, subject: str, answers: Answers, plain: Figure, times: float) -> None:
    row = Row(WORK, subject, answers.time(), "plain", plain, within(times))
    bench.report(row, answers)


def time_in_steady_use(server: Server, map_: Map, direct: str, fields: Json) -> Answers:
    """Half of the trips run until an index answers them. The other half are timed, once each."""
    warming, timed = trips_of(map_.scenarios[::2]), trips_of(map_.scenarios[1::2])
    expected = server.paths("map", timed, algorithm=direct, **fields).costs()
    deadline = time.monotonic() + STEADY_SECONDS
    while time.monotonic() < deadline:
        if server.paths("map", warming, **fields).algorithms()["index"] > len(warming) / 2:
            break
    return server.paths("map", timed, **fields).checked(expected).routed()


def measure_steady(bench: Bench, server: Server, map_: Map, direct: str,
                   options: dict[str, Json]) -> Figure:
    """Returns the time of a plain query."""
    plain = time_in_steady_use(server, map_, direct, {}).time()
    for name, fields in options.items():
        if bench.wants(*fields):
            answers = time_in_steady_use(server, map_, direct, fields)
            compare(bench, f"{map_.name}, {name}", answers, plain, 3)
    return plain


def short_moves(ground: Ground, count: int) -> list[Json]:
    """Two steps, among units that stand all over the map and have moved since the last query."""
    chance = Random(1)
    crowd = [ground.open_cell(chance) for _ in range(20 * AVOIDED_CELLS)]
    moves: list[Json] = []
    while len(moves) < count:
        x, y = ground.open_cell(chance)
        way = {(x + 1, y), (x + 2, y)}
        avoid = chance.sample(crowd, AVOIDED_CELLS)
        if all(ground.is_open(*cell) for cell in way) and way.isdisjoint(avoid):
            moves.append({"start": (x, y), "goal": (x + 2, y), "avoid": avoid})
    return moves


def moves_to_walls(ground: Ground, count: int) -> list[Json]:
    chance = Random(2)
    moves: list[Json] = []
    while len(moves) < count:
        x, y = ground.wall_by_open_ground(chance)
        dx, dy = chance.choice([(1, 0), (-1, 0), (0, 1), (0, -1)])
        if all(ground.is_open(x + step * dx, y + step * dy) for step in range(1, 6)):
            moves.append({"start": (x + 5 * dx, y + 5 * dy), "goal": (x, y), "partial": True})
    return moves


def ask_and_check(server: Server, grid: str, queries: Sequence[Json]) -> Answers:
    return server.paths(grid, queries).checked(
        server.paths(grid, queries, algorithm="astar").costs())


def fork_with_one_edit(server: Server, ground: Ground, to: str | int, chance: Random) -> None:
    server.fork("fork", "map")
    server.edit("fork", [{"at": ground.open_cell(chance), "to": to}])


def measure_short_trips(bench: Bench, server: Server, map_: Map, plain: Figure) -> None:
    ground, count = Ground.of(map_), bench.pick(30, 100, 500)
    if bench.wants("avoid"):
        answers = ask_and_check(server, "map", short_moves(ground, count))
        compare(bench, f"{map_.name}, two steps with {AVOIDED_CELLS:,} cells in `avoid`", answers,
                plain, 20)
    if bench.wants("partial"):
        moves = moves_to_walls(ground, count)
        subject = f"{map_.name}, `partial` to a wall five cells away"
        compare(bench, subject, ask_and_check(server, "map", moves), plain, 20)
        fork_with_one_edit(server, ground, 3, Random(3))
        compare(bench, f"{subject}, after a cost-3 edit", ask_and_check(server, "fork", moves),
                plain, 20)


def measure_matrix(bench: Bench, server: Server, map_: Map, to: str | int, edit: str) -> None:
    """A* checks each matrix's diagonal, which also cools the caches before the indexed one."""
    ground, chance = Ground.of(map_), Random(edit)
    edited, indexed = Answers(), Answers()
    for _ in range(bench.pick(2, 6, 30)):
        trips = trips_of(chance.sample(map_.scenarios, MATRIX_SIDE))
        query = {"sources": [trip["start"] for trip in trips],
                 "targets": [trip["goal"] for trip in trips]}
        fork_with_one_edit(server, ground, to, chance)
        edited.results.append(server.call("POST", "fork/matrix", query))
        for at, cost in enumerate(server.paths("fork", trips, algorithm="astar").costs()):
            if not same_cost(edited.results[-1]["costs"][at][at], cost):
                raise RuntimeError(f"the matrix does not have {cost} for {trips[at]}")
        indexed.results.append(server.call("POST", "map/matrix", query))
    row = Row(f"{MATRIX_SIDE}×{MATRIX_SIDE} matrix just after an edit", f"{map_.name}, {edit}",
              edited.time(), "unedited", indexed.time(), within(30))
    bench.report(row, edited)


def run(bench: Bench) -> None:
    if map_ := bench.find_map("TheFrozenSea"):
        with bench.serve_on_one_thread() as server:
            server.send("PUT", "map?wait=index", map_.file.read_bytes())
            plain = measure_steady(bench, server, map_, "jps", {
                "`size` 2": {"size": 2}, "`size` 3": {"size": 3},
                "`costs` that open the trees": {"costs": {"T": 1}},
                "`range` 1": {"range": 1}, "`range` 8": {"range": 8}})
            measure_short_trips(bench, server, map_, plain)
            if bench.wants("matrix"):
                measure_matrix(bench, server, map_, "wall", "one wall")
                measure_matrix(bench, server, map_, 3, "one cell of cost 3")
    if (map_ := bench.find_map("den520d")) and bench.wants("costs"):
        with bench.serve_on_one_thread() as server:
            server.upload("map", Ground.of(map_).with_blobs().body())
            measure_steady(bench, server, map_, "astar",
                           {"weighted, with other `costs`": {"costs": {"2": 4, "5": 1}}})
