"""The processor time of all threads while edits and queries take turns, against an older gridpath.

Both servers get each request in turn, so that the machine's drift falls on both.
"""

from contextlib import ExitStack, contextmanager
from itertools import groupby
from pathlib import Path
from typing import Iterator, Sequence

from rig import OLDER, Bench, Figure, Map, Row, Scenario, within
from rig.edited import PAINTED, WALLED, Kind
from rig.ground import Changes, Ground, plain_row
from rig.maps import trips_of
from rig.processes import processor_seconds
from rig.server import Answers, Json, Server

QUERIES = 20
CHECKED_ROUNDS = 3  # With no older gridpath to check them all.


@contextmanager
def metered(bench: Bench, work: str, subject: str, base: Json) -> Iterator[list[Server]]:
    """Servers that hold `base` with its index, and a fork "map". Reports the time that they use."""
    with ExitStack() as stack:
        servers = [stack.enter_context(bench.serve(program=name)) for name in bench.servers()]
        for server in servers:
            server.upload("base", base)
            server.fork("map", "base")
        before = [processor_seconds(server.pid) for server in servers]
        yield servers
        ours, *older = (Figure(processor_seconds(server.pid) - start, "s")
                        for server, start in zip(servers, before))
    bench.report(Row(work, subject, ours, OLDER, older[0] if older else None, within(1)))


def check_directly(bench: Bench, base: Json, kind: Kind,
                   rounds: Sequence[tuple[list[Json], list[Json], Answers]]) -> None:
    """On a server of its own, whose time does not count."""
    with bench.serve() as server:
        server.upload("map", base | {"index": False})
        for number, (edits, trips, answers) in enumerate(rounds, 1):
            server.edit("map", edits)
            if number % max(1, len(rounds) // CHECKED_ROUNDS) == 0:
                answers.checked(server.paths("map", trips, algorithm=kind.direct).costs())


def measure_rounds(bench: Bench, map_: Map, kind: Kind, count: int) -> None:
    ground = Ground.of(map_)
    changes = Changes(ground, kind.terrains, 0)
    every_trip = trips_of(map_.scenarios)
    work = f"processor time of {count} rounds of an edit and {QUERIES} paths: {kind.title}"
    rounds = []
    with metered(bench, work, map_.name, ground.body()) as servers:
        for _ in range(count):
            edits, trips = changes.edits(1), changes.trips(every_trip, QUERIES)
            answers = []
            for server in servers:
                server.edit("map", edits)
                answers.append(server.paths("map", trips))
            rounds.append((edits, trips, answers[0].checked(answers[-1].costs())))
    if len(servers) == 1:
        check_directly(bench, ground.body(), kind, rounds)


def read_blocks(file: Path) -> list[list[str]]:
    blocks = (text.split("\nmap\n")[1] for text in file.read_text().split("\npatch ")[1:])
    return [[plain_row(row).decode() for row in block.split()] for block in blocks]


def measure_dynamic_run(bench: Bench, file: Path) -> None:
    """Each block is a version, and the queries between two blocks are a batch."""
    blocks = read_blocks(file.with_suffix(".patch"))
    lines = [line.split() for line in file.read_text().splitlines() if line.strip()]
    size = {line[0]: int(line[1]) for line in lines if line[0] in ("width", "height")}
    blank = Ground([b"." * size["width"]] * size["height"])
    with metered(bench, "processor time of a dynamic run", file.stem, blank.body()) as servers:
        for command, run_of_lines in groupby(lines, lambda line: line[0]):
            if command == "P":
                for _, _, block, x, y in run_of_lines:
                    for server in servers:
                        server.edit("map", [{"at": [int(x), int(y)], "rows": blocks[int(block)]}])
            elif command == "Q":
                scenarios = [Scenario.parse(" ".join(line)) for line in run_of_lines]
                for server in servers:
                    server.paths("map", trips_of(scenarios)).published(scenarios)


def run(bench: Bench) -> None:
    # The older gridpath has only A* for painted ground, so fewer rounds take as long.
    for kind, count in [(WALLED, bench.pick(50, 200, 1000)), (PAINTED, bench.pick(10, 30, 300))]:
        for map_ in bench.maps if bench.wants(kind.name) else []:
            measure_rounds(bench, map_, kind, count)
    if bench.maps_folder and bench.wants("dynamic"):
        for file in sorted(bench.maps_folder.glob("dynamic/*.scen")):
            measure_dynamic_run(bench, file)
