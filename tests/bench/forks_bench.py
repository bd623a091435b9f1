"""The memory of 1,000 edited forks of an indexed map, each of which has answered a query."""

from random import Random

from rig import Bench, Figure, Row, at_most
from rig.ground import Ground
from rig.maps import trips_of
from rig.processes import resident_bytes
from rig.server import Answers

FORKS = 1000
EDITS = 10


def run(bench: Bench) -> None:
    map_ = bench.find_map("TheFrozenSea")
    if map_ is None:
        return
    ground, chance = Ground.of(map_), Random(1)
    trips = trips_of(chance.choices(map_.scenarios, k=FORKS))
    ours, direct = Answers(), Answers()
    with bench.serve() as server:
        server.upload("base", ground.body())
        before = resident_bytes(server.pid)
        for number, trip in enumerate(trips):
            server.fork(f"fork{number}", "base")
            for _ in range(EDITS):
                server.edit(f"fork{number}", [{"at": ground.open_cell(chance), "to": "wall"}])
            ours.extend(server.paths(f"fork{number}", [trip]))
        grown = resident_bytes(server.pid) - before
        for number, trip in enumerate(trips):
            direct.extend(server.paths(f"fork{number}", [trip], algorithm="jps"))
    row = Row(f"{FORKS:,} forks, {EDITS} edits and a query each", map_.name,
              Figure(grown / 2**20, "MiB"), goal=at_most(256))
    bench.report(row, ours.checked(direct.costs()))
