"""`auto` against a direct search on freshly edited forks, for the suites `edits` and `headline`."""

from dataclasses import dataclass
from math import ceil
from typing import Sequence

from .bench import Bench
from .ground import PAINTS, WALLS, Changes, Ground, Terrain
from .maps import GAME_MAPS, Map, trips_of
from .server import Answers, Server
from .table import Goal, Row, faster, mean_row

MAPS = GAME_MAPS | {"Berlin_0_1024", "16room_000"}
TRIPS = 200  # On each fork.
# A few changes may or may not lie on a busy route, so forks are added until there are enough.
ENOUGH_CHANGES = 24
MOST_FORKS = 6
PATIENCE_SECONDS = 20


@dataclass(frozen=True)
class Kind:
    name: str
    title: str
    terrains: Sequence[Terrain]
    direct: str
    targets: dict[float, float]  # Times as fast, by the percentage of open ground changed.


PAINTED_TARGETS = {0.01: 40.0, 0.1: 25, 1: 10, 10: 3}
WALLED = Kind("walls", "walls built and removed", WALLS, "jps", {0.01: 10, 0.1: 6, 1: 2, 10: 1})
PAINTED = Kind("painted", "mud, roads and walls painted", PAINTS, "astar", PAINTED_TARGETS)
WEIGHTED = Kind("weighted", "weighted maps, edited", PAINTS, "astar", {0: 0, **PAINTED_TARGETS})


def ask_forks(bench: Bench, server: Server, map_: Map, ground: Ground, kind: Kind,
              percent: float) -> tuple[Answers, Answers]:
    count = max(1, round(ground.open_cells * percent / 100 / 9)) if percent else 0
    forks = min(MOST_FORKS, ceil(ENOUGH_CHANGES / count)) if count and not bench.quick else 1
    ours, theirs = Answers(), Answers()
    for seed in range(forks):
        changes = Changes(ground, kind.terrains, seed + round(percent * 6000))
        edits = changes.edits(count)
        trips = changes.trips(trips_of(map_.scenarios), bench.pick(TRIPS // 2, TRIPS, 5 * TRIPS))
        server.fork("fork", "base")
        if edits:
            server.edit("fork", edits)
        ours.extend(server.paths("fork", trips))
        theirs.extend(server.paths("fork", trips, algorithm=kind.direct))
        server.call("DELETE", "fork")
    return ours.checked(theirs.costs()).routed(), theirs.routed()


def measure_map(bench: Bench, map_: Map, kind: Kind, rule: str) -> dict[float, Row]:
    ground = Ground.of(map_).with_blobs() if kind is WEIGHTED else Ground.of(map_)
    rows = {}
    with bench.serve_on_one_thread() as server:
        server.upload("base", ground.body(rule), bench.pick(5, PATIENCE_SECONDS, 150))
        for percent in kind.targets:
            ours, theirs = ask_forks(bench, server, map_, ground, kind, percent)
            rows[percent] = Row(f"{kind.name}, {rule}, {percent:g}%", map_.name, ours.time(),
                                f"our {kind.direct}", theirs.time(), faster(0))
            bench.detail(rows[percent], ours)
    return rows


_measured: dict[tuple[str, str], list[dict[float, Row]]] = {}


def mean_on_edited(bench: Bench, kind: Kind, rule: str, percent: float, goal: Goal) -> Row | None:
    """The geometric means over the chosen maps, which are measured once a run."""
    if (kind.name, rule) not in _measured:
        _measured[kind.name, rule] = [measure_map(bench, map_, kind, rule) for map_ in bench.maps
                                      if map_.name in MAPS and bench.wants(kind.name, rule)]
    rows = [by_share[percent] for by_share in _measured[kind.name, rule]]
    return mean_row(rows, goal) if rows else None
